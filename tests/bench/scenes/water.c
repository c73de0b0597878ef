// Crates and boats on four Gerstner waves, against the crowd's cars on ray wheels.
#include "bench/crowd.h"

#include <math.h>
#include <stdlib.h>

enum {
    COUNT = 256
};

typedef struct sea_setup {
    bool boats;
} sea_setup;

typedef struct sea_run {
    kw_world *world;
    bool boats;
    kw_body bodies[COUNT];
    kw_vehicle vehicles[COUNT];
    crowd_car seen[COUNT];
    uint64_t empty_bytes;
} sea_run;

static kw_world_state read_world(const kw_world *world) {
    kw_error error;
    kw_world_state state;
    bench_require(kw_world_read(world, &state, &error) == KW_OK, &error);
    return state;
}

// A total steepness of 0.7, so that each height takes several steps to find.
static void add_sea(kw_world *world) {
    kw_error error;
    kw_water_def def = kw_water_defaults();
    def.wave_count = 4;
    def.waves[0] =
        (kw_wave){.amplitude = 0.6f, .wavelength = 31, .heading = 0.2f, .steepness = 0.25f};
    def.waves[1] =
        (kw_wave){.amplitude = 0.3f, .wavelength = 17, .heading = 1.1f, .steepness = 0.2f};
    def.waves[2] =
        (kw_wave){.amplitude = 0.15f, .wavelength = 9, .heading = 5.6f, .steepness = 0.15f};
    def.waves[3] =
        (kw_wave){.amplitude = 0.07f, .wavelength = 5, .heading = 2.3f, .steepness = 0.1f};
    bench_require(kw_water_create(world, &def, &error).generation != 0, &error);
}

static void launch(sea_run *run, uint32_t i) {
    kw_error error;
    kw_point at = crowd_start(&(crowd_setup){.cars = COUNT}, i);
    kw_pose pose = kw_pose_at(at.x, 0.5, at.z, 0.0f);
    if (run->boats) {
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SPEEDBOAT);
        def.drive.top_speed = CAR_TOP_SPEED;
        run->vehicles[i] = kw_vehicle_create(run->world, &def, &pose, &error);
        bench_require(run->vehicles[i].generation != 0, &error);
        run->bodies[i] = kw_vehicle_body(run->world, run->vehicles[i], &error);
        return;
    }
    kw_body_def def = kw_body_defaults();
    def.motion = KW_MOTION_DYNAMIC;
    kw_buoyancy_def buoyancy = kw_buoyancy_defaults();
    run->bodies[i] = kw_body_create(run->world, &def, &pose, &error);
    bench_require(kw_body_set_buoyancy(run->world, run->bodies[i], &buoyancy, &error) == KW_OK,
                  &error);
}

static void *start(const void *setup) {
    kw_error error;
    sea_run *run = bench_allocate(1, sizeof *run);
    kw_world_def def = kw_world_defaults();
    def.tick_hz = CROWD_TICK_HZ;
    def.sleeping = 0;
    run->boats = ((const sea_setup *)setup)->boats;
    run->world = kw_world_create(&def, &error);
    bench_require(run->world != NULL, &error);
    add_sea(run->world);
    run->empty_bytes = read_world(run->world).bytes;
    for (uint32_t i = 0; i < COUNT; i++) {
        launch(run, i);
    }
    return run;
}

static void tick(void *context, uint32_t number) {
    sea_run *run = context;
    crowd_drive(run->world, run->vehicles, run->boats ? COUNT : 0, number);
}

// A take-off is a centre that rises a metre clear of the surface.
static void observe(void *context, uint32_t ticks, double facts[BENCH_MAX_FACTS]) {
    sea_run *run = context;
    kw_world_state world = read_world(run->world);
    for (uint32_t i = 0; i < COUNT; i++) {
        kw_error error;
        kw_body_state body;
        kw_water_sample water = {0};
        bench_require(kw_body_read(run->world, run->bodies[i], &body, &error) == KW_OK &&
                          kw_world_sample_water(run->world, world.time, &body.center_of_mass, 1,
                                                &water, &error) == KW_OK,
                      &error);
        run->seen[i].speed = hypotf(body.velocity.x, body.velocity.z);
        run->seen[i].uprightness = kw_quat_rotate(body.pose.rotation, (kw_vec3){0, 1, 0}).y;
        run->seen[i].airborne = water.depth < -1.0f;
    }
    crowd_tally(run->seen, COUNT, world.touching_vehicle_pairs,
                (double)(world.bytes - run->empty_bytes), ticks, facts);
}

static void stop(void *context) {
    sea_run *run = context;
    kw_world_destroy(run->world);
    free(run);
}

void bench_main(bench_options *options) {
    static const bench_engine sea = {start, tick, observe, stop};
    const sea_setup crates = {false}, boats = {true};
    const crowd_setup cars = {.cars = COUNT, .probe = KW_PROBE_RAY};
    bench_run(options, &(bench_scene){"water-256", COUNT, "body", .facts = CROWD_FACTS,
                                      .contenders = {{"crate", &sea, &crates},
                                                     {"boat", &sea, &boats},
                                                     {"ray-car", &crowd_kartwheel, &cars}}});
}
