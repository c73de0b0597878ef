// Every land preset and probe, among props and walls, on a height field and a mesh.
#include "determinism/scene.h"

enum {
    SIDE = 41,
    CARS = 72,
    ROW = 9
};

static kw_status build_level(kw_world *world, kw_error *error) {
    float heights[SIDE * SIDE];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            heights[row * SIDE + column] = kw_sin(0.5f * (float)row) * kw_cos(0.7f * (float)column);
        }
    }
    kw_height_field_def field = kw_height_field_defaults();
    field.columns = field.rows = SIDE;
    field.spacing = (kw_vec2){4.0f, 4.0f};
    field.heights = heights;
    kw_pose origin = kw_pose_at(0.0, 0.0, 0.0, 0.0f);
    KW_TRY(scene_add_level(world, kw_height_field_create(&field, NULL, error), origin, error));

    static const kw_vec3 ramp[] = {{-30, -1, 30}, {-30, 3, 44}, {0, 3, 44}, {0, -1, 30}};
    static const uint32_t corners[] = {0, 1, 2, 0, 2, 3};
    kw_mesh_def mesh = kw_mesh_defaults();
    mesh.vertices = ramp;
    mesh.vertex_count = 4;
    mesh.indices = corners;
    mesh.triangle_count = 2;
    KW_TRY(scene_add_level(world, kw_mesh_create(&mesh, NULL, error), origin, error));

    kw_body_def def = kw_body_defaults();
    def.shape = kw_shape_box(kw_v3(40.0f, 8.0f, 1.0f));
    KW_TRY(scene_add_body(world, &def, kw_pose_at(22.0, 0.0, 38.0, 0.3f), NULL, error));
    def.motion = KW_MOTION_DYNAMIC;
    const kw_shape props[] = {kw_shape_box(kw_splat(1.0f)), kw_shape_sphere(0.6f),
                              kw_shape_capsule(0.4f, 1.0f)};
    for (int i = 0; i < 9; i++) {
        def.shape = props[i % 3];
        KW_TRY(scene_add_body(world, &def, kw_pose_at(7.0 * i - 28.0, 2.0, 27.0, 0), NULL, error));
    }
    return KW_OK;
}

static kw_status build(kw_world *world, void *context, kw_error *error) {
    kw_vehicle *cars = context;
    KW_TRY(build_level(world, error));
    for (int i = 0; i < CARS; i++) {
        int row = i / ROW;
        kw_vehicle_def def = kw_vehicle_preset(i % 3);
        def.suspension.probe = row % 3;
        kw_pose pose = kw_pose_at(7.0 * (i % ROW) - 28.0, 2.6, 20.0 - 8.0 * row, 0.0f);
        cars[i] = kw_vehicle_create(world, &def, &pose, error);
        KW_TRY(cars[i].generation != 0 ? KW_OK : error->status);
    }
    return KW_OK;
}

static kw_status weave(kw_world *world, void *context, uint32_t tick, kw_error *error) {
    const kw_vehicle *cars = context;
    for (int i = 0; i < CARS; i++) {
        kw_input input = {.throttle = 1.0f, .steer = 0.5f * kw_sin(0.03f * (float)tick + (float)i)};
        KW_TRY(kw_vehicle_set_input(world, cars[i], &input, error));
    }
    return KW_OK;
}

kw_status play_scene(const scene_host *host, kw_hasher *hasher, kw_error *error) {
    kw_vehicle cars[CARS];
    return play_world(host, &(world_scene){build, weave, cars, 200}, hasher, error);
}
