// Rally cars, a kart and a crate in a rough bowl; then the derby with no world, in fixed point.
#include "determinism/scene.h"

#include "fixed/derby.h"

#include "common/float_rally.h"
#include "kartwheel/kartwheel.h"

enum {
    GRID = 25,
    CARS = 6,
    TICKS = 360
};

#define CELL 3.0f
// From the bowl's corner to its middle.
#define MIDDLE (CELL * (GRID - 1) / 2.0f)

static void make_bowl(float heights[GRID * GRID]) {
    for (int row = 0; row < GRID; row++) {
        for (int column = 0; column < GRID; column++) {
            float x = CELL * (float)column - MIDDLE, z = CELL * (float)row - MIDDLE;
            heights[row * GRID + column] = 0.006f * (x * x + z * z) + 0.3f * kw_sin(x + 0.7f * z);
        }
    }
}

static kw_status add_scenery(kw_world *world, const float *heights, kw_error *error) {
    kw_height_field_def field = kw_height_field_defaults();
    field.columns = field.rows = GRID;
    field.spacing = (kw_vec2){CELL, CELL};
    field.heights = heights;
    kw_geometry *bowl = kw_height_field_create(&field, NULL, error);
    kw_body_def body = kw_body_defaults();
    body.shape = kw_shape_geometry(bowl);
    bool made = bowl != NULL && kw_body_create(world, &body, NULL, error).generation != 0;
    kw_geometry_release(bowl);

    body = kw_body_defaults();
    body.motion = KW_MOTION_DYNAMIC;
    kw_vehicle_def kart = kw_vehicle_preset(KW_PRESET_KART);
    kw_pose crate_pose = kw_pose_at(3.0, 1.0, 0.0, 0.0f),
            kart_pose = kw_pose_at(0.0, 1.5, 0.0, 1.0f);
    made = made && kw_body_create(world, &body, &crate_pose, error).generation != 0 &&
           kw_vehicle_create(world, &kart, &kart_pose, error).generation != 0;
    return made ? KW_OK : error->status;
}

// In a ring, facing its middle.
static kw_pose start_of(int car) {
    float angle = KW_TAU * (float)car / CARS;
    return kw_pose_at(-16.0f * kw_sin(angle), 3.5, -16.0f * kw_cos(angle), angle);
}

static kw_rally_def def_of(int car) {
    kw_rally_def def = kw_rally_defaults();
    def.tires.model = car % 2;
    def.mass += 100.0f * (float)car;
    return def;
}

static kw_status play_in_world(kw_world *world, const float *heights, kw_hasher *hasher,
                               kw_error *error) {
    KW_TRY(add_scenery(world, heights, error));
    for (int i = 0; i < CARS; i++) {
        kw_rally_def def = def_of(i);
        def.chassis.frequency += 3.0f * (float)i;
        kw_pose pose = start_of(i);
        kw_vehicle car = kw_rally_create(world, &def, &pose, error);
        KW_TRY(kw_vehicle_set_input(
            world, car, &(kw_input){.throttle = 0.5f, .steer = 0.03f * (float)i}, error));
    }
    for (int tick = 0; tick < TICKS; tick++) {
        KW_TRY(kw_world_step(world, error));
    }
    uint64_t hash = kw_world_hash(world);
    kw_hash_add(hasher, &hash, sizeof hash);
    return KW_OK;
}

static kw_status play_in_float(const float *heights, kw_hasher *hasher, kw_error *error) {
    uint64_t memory[KW_FLOAT_RALLY_WORDS(CARS)];
    kw_float_boundary fence = {MIDDLE - 9.0, MIDDLE + 20.0, MIDDLE + 9.0, MIDDLE + 20.0};
    kw_float_course course = {
        heights, &fence, GRID, GRID, 1, CELL, KW_STANDARD_GRAVITY, KW_RALLY_CRASH_VOLUME};
    kw_float_rally *rally = kw_float_rally_init(memory, KW_COUNT_OF(memory), &course, error);
    for (int i = 0; i < CARS; i++) {
        kw_rally_def def = def_of(i);
        kw_pose pose = start_of(i);
        kw_float_rally_start start = {.position =
                                          kw_move(pose.position, kw_v3(MIDDLE, 0.0f, MIDDLE)),
                                      .forward = kw_rotate(pose.rotation, KW_FORWARD)};
        KW_TRY(kw_float_rally_add(rally, &def, &start, error));
        KW_TRY(kw_float_rally_set_input(
            rally, (uint32_t)i, &(kw_float_rally_input){0.5f, 0.03f * (float)i, 0.0f, 0}, error));
    }
    for (int tick = 0; tick < TICKS; tick++) {
        kw_float_rally_step(rally);
    }
    uint64_t hash = kw_float_rally_hash(rally);
    kw_hash_add(hasher, &hash, sizeof hash);
    return KW_OK;
}

kw_status play_scene(const scene_host *host, kw_hasher *hasher, kw_error *error) {
    float heights[GRID * GRID];
    make_bowl(heights);
    kw_world *world = scene_create_world(host, error);
    kw_status status = world != NULL ? play_in_world(world, heights, hasher, error) : error->status;
    kw_world_destroy(world);
    KW_TRY(status);
    KW_TRY(play_in_float(heights, hasher, error));
    uint64_t hash;
    KW_TRY(play_derby(&hash, error));
    kw_hash_add(hasher, &hash, sizeof hash);
    return KW_OK;
}
