// Cars against Bullet's: the crowd and the mesh, two threads, and rollback.
#include "bench/crowd.h"

#include <stdio.h>
#include <stdlib.h>

static void run_crowd(bench_options *options, uint32_t cars, bool mesh) {
    const crowd_setup ray = {.cars = cars, .mesh = mesh, .probe = KW_PROBE_RAY};
    const crowd_setup cylinder = {.cars = cars, .mesh = mesh, .probe = KW_PROBE_CYLINDER};
    const crowd_setup axle = {.cars = cars, .mesh = mesh, .probe = KW_PROBE_AXLE};
    char name[32];
    (void)snprintf(name, sizeof name, "%s-%u", mesh ? "mesh" : "crowd", (unsigned)cars);
    bench_run(options, &(bench_scene){name, cars, "car", .facts = CROWD_FACTS,
                                      .contenders = {{"ray", &crowd_kartwheel, &ray},
                                                     {"cylinder", &crowd_kartwheel, &cylinder},
                                                     {"axle", &crowd_kartwheel, &axle},
                                                     {"Bullet", CROWD_BULLET, &ray}}});
}

static void run_threads(bench_options *options) {
    const crowd_setup one = {.cars = 4096};
    const crowd_setup two = {.cars = 4096, .two_threads = true};
    bench_run(options,
              &(bench_scene){"threads-4096", 4096, "car", .wall_time = true, .facts = CROWD_FACTS,
                             .contenders = {{"two", &crowd_kartwheel, &two},
                                            {"one", &crowd_kartwheel, &one}}});
}

static void run_scale(bench_options *options) {
    const crowd_setup many = {.cars = 40960};
    const crowd_setup few = {.cars = 4096};
    bench_run(options, &(bench_scene){"scale-40960", many.cars, "car", .facts = CROWD_FACTS,
                                      .contenders = {{"40960", &crowd_kartwheel, &many},
                                                     {"4096", &crowd_kartwheel, &few}},
                                      .counts = {many.cars, few.cars}});
}

// A crowd, and snapshots that cut its whole run into stretches, so that the ticks replayed are the
// ones that the peer plays.
enum {
    REPLAYED_TICKS = 8,
    STRETCHES = 600 / REPLAYED_TICKS
};

typedef struct snapshot {
    void *bytes;
    size_t size;
} snapshot;

typedef struct rollback {
    void *crowd;
    snapshot stretches[STRETCHES];
    snapshot last;
} rollback;

static void save_in(const rollback *run, snapshot *into) {
    kw_error error;
    bench_require(kw_world_save(crowd_world(run->crowd), into->bytes, into->size, &into->size,
                                &error) == KW_OK,
                  &error);
}

static snapshot take(const rollback *run) {
    snapshot taken = {NULL, 0};
    save_in(run, &taken);
    taken.bytes = bench_allocate(1, taken.size);
    save_in(run, &taken);
    return taken;
}

static void play(const rollback *run, uint32_t stretch) {
    for (uint32_t i = 0; i < REPLAYED_TICKS; i++) {
        crowd_kartwheel.tick(run->crowd, stretch * REPLAYED_TICKS + i);
    }
}

static void *start(const void *setup) {
    rollback *run = bench_allocate(1, sizeof *run);
    run->crowd = crowd_kartwheel.start(setup);
    for (uint32_t stretch = 0; stretch < STRETCHES; stretch++) {
        run->stretches[stretch] = take(run);
        play(run, stretch);
    }
    run->last = take(run);
    return run;
}

static void save(void *context, uint32_t tick) {
    (void)tick;
    rollback *run = context;
    save_in(run, &run->last);
}

// Latest first, so that a restore goes back in time.
static uint32_t stretch_at(uint32_t tick) {
    return STRETCHES - 1 - tick % STRETCHES;
}

static void restore(void *context, uint32_t tick) {
    const rollback *run = context;
    const snapshot *from = &run->stretches[stretch_at(tick)];
    kw_error error;
    bench_require(kw_world_restore(crowd_world(run->crowd), from->bytes, from->size, NULL, 0,
                                   &error) == KW_OK,
                  &error);
}

static void replay(void *context, uint32_t tick) {
    restore(context, tick);
    play(context, stretch_at(tick));
}

static void observe(void *context, uint32_t ticks, double facts[BENCH_MAX_FACTS]) {
    enum {
        BYTES = 4
    };
    rollback *run = context;
    crowd_kartwheel.observe(run->crowd, ticks, facts);
    facts[BYTES] = (double)run->last.size;
}

static void stop(void *context) {
    rollback *run = context;
    crowd_kartwheel.stop(run->crowd);
    for (uint32_t stretch = 0; stretch < STRETCHES; stretch++) {
        free(run->stretches[stretch].bytes);
    }
    free(run->last.bytes);
    free(run);
}

static void run_rollback(bench_options *options) {
    static const bench_engine saving = {start, save, observe, stop};
    static const bench_engine restoring = {start, restore, observe, stop};
    static const bench_engine replaying = {start, replay, observe, stop};
    const crowd_setup cars = {.cars = 16};
    bench_run(options, &(bench_scene){"rollback-16", 16, "car", .facts = CROWD_FACTS,
                                      .contenders = {{"save", &saving, &cars},
                                                     {"restore", &restoring, &cars},
                                                     {"replay", &replaying, &cars},
                                                     {"Bullet", CROWD_BULLET, &cars}}});
}

void bench_main(bench_options *options) {
    static const uint32_t crowds[] = {16, 256, 1024, 4096};
    for (size_t i = 0; i < sizeof crowds / sizeof *crowds; i++) {
        run_crowd(options, crowds[i], false);
    }
    run_crowd(options, 16, true);
    run_crowd(options, 256, true);
    run_scale(options);
    run_threads(options);
    run_rollback(options);
}
