// The crowd in Kartwheel, through its public API alone.
#include "bench/crowd.h"

#include "common/worker.h"

#include <math.h>
#include <stdlib.h>

typedef struct crowd_run {
    kw_world *world;
    worker *second_thread;
    uint32_t count;
    kw_vehicle *vehicles;
    crowd_car *seen;
    uint64_t bytes_without_cars;
} crowd_run;

static kw_geometry *create_geometry(const crowd_setup *setup, const crowd_ground *ground,
                                    kw_error *error) {
    if (setup->mesh) {
        kw_mesh_def def = kw_mesh_defaults();
        def.vertices = ground->vertices;
        def.vertex_count = ground->samples * ground->samples;
        def.indices = ground->indices;
        def.triangle_count = ground->triangles;
        return kw_mesh_create(&def, NULL, error);
    }
    kw_height_field_def def = kw_height_field_defaults();
    def.columns = def.rows = ground->samples;
    def.spacing = (kw_vec2){CROWD_CELL, CROWD_CELL};
    def.heights = ground->heights;
    return kw_height_field_create(&def, NULL, error);
}

static void add_ground(kw_world *world, const crowd_setup *setup) {
    kw_error error;
    crowd_ground ground = crowd_make_ground(setup);
    kw_geometry *geometry = create_geometry(setup, &ground, &error);
    crowd_free_ground(&ground);
    bench_require(geometry != NULL, &error);

    kw_body_def def = kw_body_defaults();
    def.shape = kw_shape_geometry(geometry);
    bench_require(kw_body_create(world, &def, NULL, &error).generation != 0, &error);
    kw_geometry_release(geometry);
}

static kw_vehicle_def buggy(int32_t probe) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_BUGGY);
    def.mass = CAR_MASS;
    def.chassis.size = (kw_vec3){CAR_WIDTH, CAR_HEIGHT, CAR_LENGTH};
    def.drive.top_speed = CAR_TOP_SPEED;
    def.drive.time_to_top_speed = 4.0f;
    def.steering.turn_radius = kw_curve_constant(CAR_WHEELBASE / tanf(CAR_FULL_LOCK));
    def.suspension.wheel_radius = CAR_WHEEL_RADIUS;
    def.suspension.frequency = 1.5f;
    def.suspension.probe = probe;
    const float left = CAR_TRACK / 2.0f, front = CAR_WHEELBASE / 2.0f;
    def.suspension.mounts[KW_WHEEL_FRONT_LEFT] = (kw_vec2){left, front};
    def.suspension.mounts[KW_WHEEL_FRONT_RIGHT] = (kw_vec2){-left, front};
    def.suspension.mounts[KW_WHEEL_REAR_LEFT] = (kw_vec2){left, -front};
    def.suspension.mounts[KW_WHEEL_REAR_RIGHT] = (kw_vec2){-left, -front};
    return def;
}

static void add_cars(crowd_run *run, const crowd_setup *setup) {
    kw_error error;
    kw_vehicle_def def = buggy(setup->probe);
    for (uint32_t i = 0; i < run->count; i++) {
        kw_point at = crowd_start(setup, i);
        kw_pose pose = kw_pose_at(at.x, at.y + CAR_DROP + CAR_HEIGHT / 2.0f, at.z, 0.0f);
        run->vehicles[i] = setup->create_car != NULL
                               ? setup->create_car(run->world, &pose, &error)
                               : kw_vehicle_create(run->world, &def, &pose, &error);
        bench_require(run->vehicles[i].generation != 0, &error);
    }
}

static kw_world_state read_world(const kw_world *world) {
    kw_error error;
    kw_world_state state;
    bench_require(kw_world_read(world, &state, &error) == KW_OK, &error);
    return state;
}

static void *start(const void *crowd) {
    const crowd_setup *setup = crowd;
    crowd_run *run = bench_allocate(1, sizeof *run);
    run->count = setup->cars;
    run->vehicles = bench_allocate(setup->cars, sizeof *run->vehicles);
    run->seen = bench_allocate(setup->cars, sizeof *run->seen);

    kw_world_def def = kw_world_defaults();
    def.tick_hz = CROWD_TICK_HZ;
    def.gravity = (kw_vec3){0.0f, -CROWD_GRAVITY, 0.0f};
    def.sleeping = 0;
    if (setup->two_threads) {
        run->second_thread = worker_start();
        bench_require(run->second_thread != NULL,
                      &(kw_error){KW_ERROR_STATE, "cannot start a second thread"});
        def.parallel_for = worker_parallel_for;
        def.parallel_context = run->second_thread;
    }
    kw_error error;
    run->world = kw_world_create(&def, &error);
    bench_require(run->world != NULL, &error);

    add_ground(run->world, setup);
    run->bytes_without_cars = read_world(run->world).bytes;
    def.reserve.vehicles = setup->cars;
    def.reserve.bodies = setup->cars + 1;
    bench_require(kw_world_set_def(run->world, &def, &error) == KW_OK, &error);
    add_cars(run, setup);
    return run;
}

void crowd_drive(kw_world *world, const kw_vehicle *vehicles, uint32_t count, uint32_t tick) {
    enum {
        EVENTS_AT_ONCE = 64
    };
    kw_error error;
    for (uint32_t i = 0; i < count; i++) {
        kw_input input = {.throttle = 1.0f, .steer = crowd_steer(i, tick)};
        bench_require(kw_vehicle_set_input(world, vehicles[i], &input, &error) == KW_OK, &error);
    }
    bench_require(kw_world_step(world, &error) == KW_OK, &error);

    // As a game would, so that the queue never fills and starts to drop events for nothing.
    kw_event events[EVENTS_AT_ONCE];
    while (kw_world_poll_events(world, events, EVENTS_AT_ONCE) == EVENTS_AT_ONCE) {
    }
}

static void tick(void *context, uint32_t number) {
    crowd_run *run = context;
    crowd_drive(run->world, run->vehicles, run->count, number);
}

static void observe(void *context, uint32_t ticks, double facts[BENCH_MAX_FACTS]) {
    crowd_run *run = context;
    for (uint32_t i = 0; i < run->count; i++) {
        kw_error error;
        kw_vehicle_state state;
        bench_require(kw_vehicle_read(run->world, run->vehicles[i], &state, &error) == KW_OK,
                      &error);
        run->seen[i].speed = hypotf(state.velocity.x, state.velocity.z);
        run->seen[i].uprightness = kw_quat_rotate(state.pose.rotation, (kw_vec3){0, 1, 0}).y;
        run->seen[i].airborne = state.grounded == 0;
    }
    kw_world_state world = read_world(run->world);
    crowd_tally(run->seen, run->count, world.touching_vehicle_pairs,
                (double)(world.bytes - run->bytes_without_cars), ticks, facts);
}

static void stop(void *context) {
    crowd_run *run = context;
    kw_world_destroy(run->world);
    worker_stop(run->second_thread);
    free(run->vehicles);
    free(run->seen);
    free(run);
}

const bench_engine crowd_kartwheel = {start, tick, observe, stop};

kw_world *crowd_world(void *run) {
    return ((crowd_run *)run)->world;
}
