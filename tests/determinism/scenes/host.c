// Vehicles and crates in a valley that only a host's ray casts tell of.
#include "determinism/scene.h"

enum {
    CARS = 6,
    PRESETS = 3,
    PLANES = 3,
    TICKS = 240
};

typedef struct valley {
    kw_body level;
    kw_vehicle cars[CARS];
} valley;

static uint32_t cast(void *context, const kw_host_cast *ray, kw_host_hit *hits) {
    // A floor, a bank and a wall, each as a normal and its distance behind the origin.
    static const kw_vec3 normals[PLANES] = {{0, 1, 0}, {0, 0.96f, -0.28f}, {-0.8f, 0, -0.6f}};
    static const float distances[PLANES] = {0.0f, 4.0f, 30.0f};
    kw_vec3 start = kw_offset((kw_point){0.0, 0.0, 0.0}, ray->start.position);
    uint32_t count = 0;
    for (uint32_t i = 0; i < PLANES; i++) {
        float height = kw_dot(normals[i], start) + distances[i];
        float closing = -kw_dot(normals[i], ray->travel);
        if (height >= 0.0f && height < closing) {
            hits[count++] = (kw_host_hit){.body = ((const valley *)context)->level,
                                          .normal = normals[i],
                                          .fraction = height / closing};
        }
    }
    return count;
}

static kw_status build(kw_world *world, void *context, kw_error *error) {
    valley *v = context;
    kw_body_def level = kw_host_body_defaults();
    KW_TRY(scene_add_body(world, &level, kw_pose_at(0.0, 0.0, 0.0, 0.0f), &v->level, error));
    kw_body_def crate = kw_body_defaults();
    crate.motion = KW_MOTION_DYNAMIC;
    for (int i = 0; i < CARS; i++) {
        kw_vehicle_def def = kw_vehicle_preset(i % PRESETS);
        kw_pose pose = kw_pose_at(5.0 * i - 12.0, 2.0 + i, 0.0, 0.0f);
        v->cars[i] = kw_vehicle_create(world, &def, &pose, error);
        KW_TRY(kw_vehicle_set_input(world, v->cars[i], &(kw_input){.throttle = 1.0f}, error));
        KW_TRY(
            scene_add_body(world, &crate, kw_pose_at(5.0 * i - 12.3, 1.0, 9.0, 0.3f), NULL, error));
    }
    kw_host_def host = kw_host_defaults();
    host.rays_only = 1;
    host.cast = cast;
    host.context = v;
    return kw_world_set_host(world, &host, error);
}

static kw_status steer(kw_world *world, void *context, uint32_t tick, kw_error *error) {
    const valley *v = context;
    kw_input input = {.throttle = 1.0f, .steer = tick > TICKS / 2 ? -0.3f : 0.0f};
    return kw_vehicle_set_input(world, v->cars[tick % CARS], &input, error);
}

kw_status play_scene(const scene_host *host, kw_hasher *hasher, kw_error *error) {
    valley v = {0};
    world_scene scene = {build, steer, &v, TICKS};
    return play_world(host, &scene, hasher, error);
}
