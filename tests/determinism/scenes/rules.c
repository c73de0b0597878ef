// A derby in a pen: walls that guide, karts that shove and ram, and crates that break.
#include "determinism/scene.h"

enum {
    CARS = 12,
    CRATES = 16,
    TICKS = 360
};

static kw_status add_rules(kw_world *world, kw_error *error) {
    kw_rule smash = kw_rule_defaults();
    smash.when.source = KW_KIND_VEHICLE;
    smash.when.min_speed_ratio = 0.3f;
    smash.then.ignore = 1;
    smash.then.target.damage_per_speed = 1.5f;
    smash.then.target.knock_height = 2.0f;
    smash.then.target.knock_spin = 3.0f;
    kw_rule ram = kw_rule_defaults();
    ram.priority = 1;
    ram.when.relation = KW_RELATION_ENEMY;
    ram.when.min_speed_ratio = 0.2f;
    ram.then.normal = KW_NORMAL_CENTERS;
    ram.then.source.mass_scale = 4.0f;
    ram.then.source.rotation = 0.3f;
    ram.then.target.rebound = 6.0f;
    const kw_rule_set sets[] = {
        {sizeof(kw_rule_set), KW_SCOPE_ARCHETYPE, "crate", .rules = &smash, .count = 1},
        {sizeof(kw_rule_set), KW_SCOPE_MODE, "derby", .rules = &ram, .count = 1},
    };
    KW_TRY(kw_world_set_rules(world, &sets[0], error));
    return kw_world_set_rules(world, &sets[1], error);
}

static kw_pose on_circle(double radius, double height, float angle, float heading) {
    kw_sine_cosine way = kw_sin_cos(angle);
    return kw_pose_at(radius * (double)way.sine, height, radius * (double)way.cosine, heading);
}

static kw_status add_pen(kw_world *world, kw_error *error) {
    enum {
        WALLS = 6
    };
    kw_body_def def = kw_body_defaults();
    def.shape = kw_shape_box(kw_v3(200, 1, 200));
    KW_TRY(scene_add_body(world, &def, kw_pose_at(0, -0.5, 0, 0), NULL, error));
    def.shape = kw_shape_box(kw_v3(40, 8, 1));
    for (int i = 0; i < WALLS; i++) {
        float angle = KW_TAU * (float)i / WALLS;
        KW_TRY(scene_add_body(world, &def, on_circle(22, 4, angle, angle), NULL, error));
    }
    def.shape = kw_shape_box(kw_splat(1));
    def.motion = KW_MOTION_DYNAMIC;
    kw_identity identity = {.size = sizeof identity, .archetype = "crate"};
    for (int i = 0; i < CRATES; i++) {
        kw_body crate;
        kw_pose pose = on_circle(i % 2 == 0 ? 8 : 19, 0.5, KW_TAU * (float)i / CRATES, 0);
        KW_TRY(scene_add_body(world, &def, pose, &crate, error));
        KW_TRY(kw_body_set_identity(world, crate, &identity, error));
    }
    return KW_OK;
}

static kw_status build(kw_world *world, void *context, kw_error *error) {
    (void)context;
    KW_TRY(add_rules(world, error));
    KW_TRY(add_pen(world, error));
    for (uint32_t i = 0; i < CARS; i++) {
        kw_vehicle_def def = kw_vehicle_preset((int32_t)(i % 3));
        float angle = KW_TAU * (float)i / CARS;
        kw_pose pose = on_circle(14, 1.5, angle, angle + 2.2f + 0.1f * (float)i);
        kw_vehicle car = kw_vehicle_create(world, &def, &pose, error);
        if (car.generation == 0) {
            return error->status;
        }
        kw_identity identity = {.size = sizeof identity, .team = i % 4};
        KW_TRY(kw_body_set_identity(world, kw_vehicle_body(world, car, NULL), &identity, error));
        kw_input input = {.throttle = 1.0f, .steer = 0.1f * (float)(i % 3)};
        KW_TRY(kw_vehicle_set_input(world, car, &input, error));
    }
    return KW_OK;
}

static kw_status before_tick(kw_world *world, void *context, uint32_t tick, kw_error *error) {
    (void)context;
    return tick == TICKS / 3 ? kw_world_set_mode(world, "derby", error) : KW_OK;
}

kw_status play_scene(const scene_host *host, kw_hasher *hasher, kw_error *error) {
    return play_world(host, &(world_scene){build, before_tick, NULL, TICKS}, hasher, error);
}
