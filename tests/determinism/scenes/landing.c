// Tumbling vehicles of every style, with tricks and sticks, over a rolling deck and at a wall.
#include "determinism/scene.h"

#include "kartwheel/kartwheel.h"

enum {
    CARS = 18,
    PRESETS = 3,
    STYLES = 3,
    BUTTONS = 6,
    TICKS = 240,
    CONTROLS_TICK = 10
};

static kw_status add_box(kw_world *world, kw_vec3 size, kw_pose pose, kw_vec3 spin,
                         kw_error *error) {
    kw_body_def def = kw_body_defaults();
    def.motion = KW_MOTION_KINEMATIC;
    def.shape = kw_shape_box(size);
    kw_body body = kw_body_create(world, &def, &pose, error);
    return kw_body_set_velocity(world, body, KW_ZERO, spin, error);
}

static kw_status throw_car(kw_world *world, int i, kw_vehicle *car, kw_error *error) {
    kw_vehicle_def def = kw_vehicle_preset(i % PRESETS);
    def.landing.style = i / PRESETS % STYLES;
    kw_pose pose = kw_pose_at(8.0 * i - 4.0 * CARS, 6.0, 0.0, 0.4f * (float)i);
    *car = kw_vehicle_create(world, &def, &pose, error);
    kw_vec3 velocity = {0.0f, 8.0f + 0.25f * (float)i, 2.0f * (float)i};
    kw_vec3 spin = {(float)(i % 7 - 3), (float)(i % 5 - 2), (float)(i % 4)};
    return kw_body_set_velocity(world, kw_vehicle_body(world, *car, error), velocity, spin, error);
}

static kw_input controls_of(int i) {
    return i % 2 == 0 ? (kw_input){.buttons = 1U << (i / 2 % BUTTONS)}
                      : (kw_input){.pitch = (float)(i % 3 - 1), .roll = 0.5f, .steer = -0.25f};
}

static kw_status build(kw_world *world, void *context, kw_error *error) {
    KW_TRY(add_box(world, kw_v3(300.0f, 2.0f, 300.0f), kw_pose_at(0.0, -1.0, 0.0, 0.0f),
                   kw_v3(0.02f, 0.0f, 0.01f), error));
    KW_TRY(add_box(world, kw_v3(60.0f, 60.0f, 1.0f), kw_pose_at(50.0, 0.0, 45.0, 0.3f), KW_ZERO,
                   error));
    kw_vehicle *cars = context;
    for (int i = 0; i < CARS; i++) {
        KW_TRY(throw_car(world, i, &cars[i], error));
    }
    return KW_OK;
}

static kw_status before_tick(kw_world *world, void *context, uint32_t tick, kw_error *error) {
    const kw_vehicle *cars = context;
    for (int i = 0; i < CARS && tick == CONTROLS_TICK; i++) {
        kw_input input = controls_of(i);
        KW_TRY(kw_vehicle_set_input(world, cars[i], &input, error));
    }
    return KW_OK;
}

kw_status play_scene(const scene_host *host, kw_hasher *hasher, kw_error *error) {
    kw_vehicle cars[CARS];
    return play_world(host, &(world_scene){build, before_tick, cars, TICKS}, hasher, error);
}
