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

// A crowd that is already at speed, and a snapshot of it.
enum {
    WARM_UP_TICKS = 300,
    REPLAYED_TICKS = 8
};

typedef struct rollback {
    void *crowd;
    void *snapshot;
    size_t size;
} rollback;

static void save(void *context, uint32_t tick) {
    (void)tick;
    rollback *run = context;
    kw_error error;
    kw_world *world = crowd_world(run->crowd);
    bench_require(kw_world_save(world, run->snapshot, run->size, &run->size, &error) == KW_OK,
                  &error);
}

static void *start(const void *setup) {
    rollback *run = bench_allocate(1, sizeof *run);
    run->crowd = crowd_kartwheel.start(setup);
    for (uint32_t tick = 0; tick < WARM_UP_TICKS; tick++) {
        crowd_kartwheel.tick(run->crowd, tick);
    }
    save(run, 0);
    run->snapshot = bench_allocate(1, run->size);
    save(run, 0);
    return run;
}

static void restore(void *context, uint32_t tick) {
    (void)tick;
    rollback *run = context;
    kw_error error;
    kw_world *world = crowd_world(run->crowd);
    bench_require(kw_world_restore(world, run->snapshot, run->size, NULL, 0, &error) == KW_OK,
                  &error);
}

static void replay(void *context, uint32_t tick) {
    restore(context, tick);
    for (uint32_t i = 0; i < REPLAYED_TICKS; i++) {
        crowd_kartwheel.tick(((rollback *)context)->crowd, WARM_UP_TICKS + i);
    }
}

static void observe(void *context, uint32_t ticks, double facts[BENCH_MAX_FACTS]) {
    enum {
        BYTES = 4
    };
    rollback *run = context;
    crowd_kartwheel.observe(run->crowd, ticks, facts);
    facts[BYTES] = (double)run->size;
}

static void stop(void *context) {
    rollback *run = context;
    crowd_kartwheel.stop(run->crowd);
    free(run->snapshot);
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
