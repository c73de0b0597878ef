// A jelly car grows, shrinks and flies through a heap of soft bodies that a paddle stirs.
#include "determinism/scene.h"

#include "kartwheel/jelly.h"

enum {
    TICKS = 300,
    JELLIES = 12
};

static kw_jelly_body add(kw_jelly *world, const kw_jelly_body_def *def, const kw_jelly_shape *shape,
                         double x, double y, kw_error *error) {
    return kw_jelly_body_create(world, def, shape, &(kw_jelly_pose){{x, y}, 0.05f}, error);
}

static kw_status build(kw_jelly *world, kw_error *error) {
    kw_jelly_shape shape;
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.motion = KW_MOTION_STATIC;
    KW_TRY(kw_jelly_shape_box(&shape, (kw_vec2){100.0f, 2.0f}, 5.0f, error));
    (void)add(world, &def, &shape, 0.0, -1.0, error);
    def.motion = KW_MOTION_KINEMATIC;
    KW_TRY(kw_jelly_shape_box(&shape, (kw_vec2){2.0f, 0.4f}, 0.5f, error));
    kw_jelly_body last = add(world, &def, &shape, 9.0, 1.5, error);
    KW_TRY(kw_jelly_body_set_velocity(world, last, (kw_vec2){0.0f, 0.0f}, 3.0f, error));
    for (uint32_t i = 0; i < JELLIES; i++) {
        def = kw_jelly_body_defaults();
        def.gas.frequency = i % 2 == 0 ? 10.0f : 0.0f;
        def.bounce = i % 3 == 0 ? 0.5f : 0.0f;
        KW_TRY(kw_jelly_shape_ring(&shape, 0.5f, 5 + i, error));
        shape.springs[shape.spring_count++] = (kw_jelly_spring){0, 3};
        // They start inside each other, and every fourth is welded to the one before.
        kw_jelly_body body = add(world, &def, &shape, 5.0 + 0.3 * i, 1.0 + 0.4 * i, error);
        KW_TRY(kw_jelly_body_set_velocity(world, body, (kw_vec2){0.0f, -3.0f * (float)i}, 1.0f,
                                          error));
        if (i % 4 == 3) {
            (void)kw_jelly_weld_create(world, last, 0, body, 4, error);
        }
        last = body;
    }
    return KW_OK;
}

static kw_status drive(kw_jelly *world, kw_hasher *hasher, kw_error *error) {
    kw_jelly_car_def def = kw_jelly_car_defaults();
    kw_jelly_car car = kw_jelly_car_create(world, &def, &(kw_jelly_pose){{0.0, 0.5}, 0.0f}, error);
    for (int tick = 0; tick < TICKS; tick++) {
        kw_jelly_input input = {.throttle = 1.0f,
                                .lean = kw_sin(0.1f * (float)tick),
                                .grow = kw_sin(0.03f * (float)tick),
                                .balloon = tick > 180 && tick < 260};
        KW_TRY(kw_jelly_car_set_input(world, car, &input, error));
        KW_TRY(kw_jelly_step(world, error));
    }
    uint64_t hash = kw_jelly_hash(world);
    kw_hash_add(hasher, &hash, sizeof hash);
    return KW_OK;
}

kw_status play_scene(const scene_host *host, kw_hasher *hasher, kw_error *error) {
    (void)host;
    kw_jelly_def def = kw_jelly_defaults();
    kw_jelly *world = kw_jelly_create(&def, error);
    kw_status status = world != NULL ? build(world, error) : KW_ERROR_MEMORY;
    status = status == KW_OK ? drive(world, hasher, error) : status;
    kw_jelly_destroy(world);
    return status;
}
