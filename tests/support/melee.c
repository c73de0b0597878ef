#include "support/melee.h"

#include "base/error.h"

enum {
    SIDE = 33,
    ROW = 12
};

kw_geometry *melee_ground(void) {
    float heights[SIDE * SIDE];
    random_source random = {5};
    for (size_t i = 0; i < KW_COUNT_OF(heights); i++) {
        heights[i] = random_between(&random, -0.4f, 0.0f);
    }
    kw_height_field_def def = kw_height_field_defaults();
    def.heights = heights;
    def.columns = def.rows = SIDE;
    def.spacing = (kw_vec2){3.0f, 3.0f};
    kw_geometry *ground = NULL;
    assert_ok((ground = kw_height_field_create(&def, NULL, &error), error.status));
    return ground;
}

static kw_status add(kw_world *world, const kw_body_def *def, kw_pose pose, kw_error *error) {
    return kw_body_create(world, def, &pose, error).generation != 0 ? KW_OK : error->status;
}

static kw_status build_arena(kw_world *world, const kw_geometry *ground, kw_error *error) {
    kw_body_def def = kw_body_defaults();
    def.shape = kw_shape_geometry(ground);
    KW_TRY(add(world, &def, kw_pose_at(0.0, 0.0, 0.0, 0.0f), error));
    def.shape = kw_shape_box(kw_v3(96.0f, 30.0f, 2.0f));
    for (int i = 0; i < 4; i++) {
        kw_pose turned = kw_pose_at(0.0, 0.0, 0.0, 0.5f * KW_PI * (float)i);
        kw_pose wall = kw_pose_at(0.0, 0.0, 45.0, 0.0f);
        KW_TRY(add(world, &def, kw_pose_compose(&turned, &wall), error));
    }
    def.trigger = 1;
    KW_TRY(add(world, &def, kw_pose_at(0.0, 0.0, -30.0, 0.0f), error));

    def = kw_body_defaults();
    def.motion = KW_MOTION_KINEMATIC;
    def.shape = kw_shape_box(kw_v3(8.0f, 0.2f, 8.0f));
    kw_pose place = kw_pose_at(-20.0, 0.0, -26.0, 0.0f);
    kw_body turntable = kw_body_create(world, &def, &place, error);
    KW_TRY(turntable.generation != 0 ? KW_OK : error->status);
    KW_TRY(kw_body_set_velocity(world, turntable, KW_ZERO, KW_UP, error));

    def.motion = KW_MOTION_DYNAMIC;
    def.shape = kw_shape_box(kw_splat(1.0f));
    for (int i = 0; i < 12; i++) {
        KW_TRY(
            add(world, &def, kw_pose_at(-33.0 + 3.0 * (i - i % 2), 0.6 + i % 2, -31.0, 0), error));
    }
    return KW_OK;
}

kw_status melee_build(kw_world *world, const kw_geometry *ground, uint32_t vehicles,
                      kw_error *error) {
    KW_TRY(build_arena(world, ground, error));
    for (uint32_t i = 0; i < vehicles; i++) {
        kw_vehicle_def def = kw_vehicle_preset((int32_t)(i % LAND_PRESETS));
        def.user_data = 1000 + i;
        uint32_t row = i / ROW;
        kw_pose pose = kw_pose_at(-33.0 + 6.0 * (i % ROW), 1.6, -36.0 + 7.0 * row, 0.0f);
        KW_TRY(kw_vehicle_create(world, &def, &pose, error).generation != 0 ? KW_OK
                                                                            : error->status);
    }
    return KW_OK;
}

kw_status melee_step(kw_world *world, kw_error *error) {
    kw_world_state state;
    KW_TRY(kw_world_read(world, &state, error));
    for (uint32_t i = 0; i < state.vehicles; i++) {
        random_source random = {state.tick / 40 * 1000 + i};
        kw_input input = {.throttle = random_between(&random, -0.3f, 1.5f)};
        input.steer = random_between(&random, -1.0f, 1.0f);
        KW_TRY(kw_vehicle_set_input(world, (kw_vehicle){i, 1}, &input, error));
    }
    return kw_world_step(world, error);
}

void melee_run(kw_world *world, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(melee_step(world, &error));
    }
}
