#include "support/fair.h"

#include "support/dice.h"
#include "support/health.h"

enum {
    SIDE = 9,
    BOOST_PAD = 1
};

fair_geometry fair_geometry_create(const kw_allocator *allocator) {
    static const kw_vec3 corners[] = {{-3, 0, 0}, {-3, 1.5f, 6}, {3, 1.5f, 6}, {3, 0, 0}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    static const kw_vec3 points[] = {{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {0, 1, 0}, {0, -1, 0}};
    float heights[SIDE * SIDE];
    random_source random = {3};
    for (size_t i = 0; i < KW_COUNT_OF(heights); i++) {
        heights[i] = random_between(&random, -0.5f, 0.0f);
    }
    kw_height_field_def hills = kw_height_field_defaults();
    hills.heights = heights;
    hills.columns = hills.rows = SIDE;
    hills.spacing = (kw_vec2){12.0f, 12.0f};
    kw_mesh_def ramp = kw_mesh_defaults();
    ramp.vertices = corners;
    ramp.vertex_count = KW_COUNT_OF(corners);
    ramp.indices = indices;
    ramp.triangle_count = KW_COUNT_OF(indices) / 3;
    kw_part parts[] = {{kw_shape_sphere(0.5f), KW_LEFT, KW_NO_ROTATION},
                       {kw_shape_box(kw_v3(2.0f, 0.4f, 0.4f)), KW_ZERO, KW_NO_ROTATION}};

    fair_geometry made;
    insist(made.items[FAIR_HILLS] = kw_height_field_create(&hills, allocator, &error));
    insist(made.items[FAIR_RAMP] = kw_mesh_create(&ramp, allocator, &error));
    insist(made.items[FAIR_ROCK] = kw_hull_create(points, KW_COUNT_OF(points), allocator, &error));
    insist(made.items[FAIR_DUMBBELL] = kw_compound_create(parts, 2, allocator, &error));
    return made;
}

void fair_geometry_release(fair_geometry *geometry) {
    for (int i = 0; i < FAIR_GEOMETRIES; i++) {
        kw_geometry_release((kw_geometry *)geometry->items[i]);
    }
}

static kw_body add_body(kw_world *world, int32_t motion, kw_shape shape, kw_point at) {
    kw_body_def def = kw_body_defaults();
    def.motion = motion;
    def.shape = shape;
    def.mass = 30.0f;
    kw_body body;
    insist(body = kw_body_create(world, &def, &(kw_pose){at, KW_NO_ROTATION}, &error));
    return body;
}

// It starts at 10 m/s, so that things happen within a second.
static kw_vehicle add_vehicle(kw_world *world, uint32_t preset, kw_point at) {
    any_def def = any_preset(preset);
    kw_vehicle vehicle;
    insist(vehicle = any_create(world, &def, (kw_pose){at, KW_NO_ROTATION}, &error));
    rig_launch(world, vehicle, kw_v3(0.0f, 0.0f, 10.0f), KW_ZERO);
    return vehicle;
}

static void add_land(kw_world *world, const fair_geometry *geometry) {
    kw_shape ramp = kw_shape_geometry(geometry->items[FAIR_RAMP]);
    ramp.surface = BOOST_PAD;
    add_body(world, KW_MOTION_STATIC, ramp, (kw_point){0, -0.3, 2});
    kw_surface_def pad = kw_surface_defaults();
    pad.boost = 0.5f;
    pad.roughness = 0.05f;
    insist(kw_world_set_surface(world, BOOST_PAD, &pad, &error));
    kw_vehicle kart = add_vehicle(world, KW_PRESET_KART, (kw_point){0, 0.4, 0});
    kw_vehicle buggy = add_vehicle(world, KW_PRESET_BUGGY, (kw_point){0.5, 0.8, -3.5});
    kw_modifier star = {1, 5.0f, 1.2f, 2.0f, 1.0f};
    insist(kw_vehicle_add_modifier(world, kart, &star, &error));
    insist(kw_vehicle_spin_out(world, buggy, 1.0f, 1, &error));
    insist(kw_vehicle_set_gravity(world, buggy, &(kw_vec3){0, -15, 0}, &error));
    insist(kw_vehicle_resize(world, buggy, 1.1f, &error));
}

static void add_sea_and_air(kw_world *world) {
    kw_water_def pool = kw_water_defaults();
    pool.position = (kw_point){30, 0, 0};
    pool.level = 3.0;
    pool.width = 20.0f;
    pool.length = 80.0f;
    pool.wave_count = 1;
    pool.waves[0] = (kw_wave){.amplitude = 0.3f, .wavelength = 12.0f, .steepness = 0.2f};
    insist(kw_water_create(world, &pool, &error));
    add_vehicle(world, KW_PRESET_SUBMARINE, (kw_point){30, 3, 0});
    add_vehicle(world, KW_PRESET_PLANE, (kw_point){15, 6, 0});
    kw_body buoy =
        add_body(world, KW_MOTION_DYNAMIC, kw_shape_sphere(0.6f), (kw_point){30, 3.5, 5});
    kw_buoyancy_def floating = kw_buoyancy_defaults();
    insist(kw_body_set_buoyancy(world, buoy, &floating, &error));
}

static void add_ship(kw_world *world) {
    kw_vehicle ship = add_vehicle(world, ANY_SKIMMER, (kw_point){-15, 2, 0});
    insist(kw_ship_detach(world, ship, "left wing", &error));
    insist(kw_ship_set_status(world, ship, "frozen", 2.0f, &error));
    insist(kw_ship_play(world, ship, "shudder", 1.0f, &error));
    insist(kw_ship_hit(world, ship, kw_v3(9000.0f, 0.0f, 0.0f), &(kw_point){-15, 2, 1}, &error));
}

static void add_props(kw_world *world, const fair_geometry *geometry) {
    kw_shape rock = kw_shape_geometry(geometry->items[FAIR_ROCK]);
    kw_shape dumbbell = kw_shape_geometry(geometry->items[FAIR_DUMBBELL]);
    add_body(world, KW_MOTION_DYNAMIC, rock, (kw_point){-7, 0.8, 4});
    add_body(world, KW_MOTION_DYNAMIC, dumbbell, (kw_point){0, 1.2, 4});
    add_body(world, KW_MOTION_DYNAMIC, kw_shape_capsule(0.3f, 1.0f), (kw_point){6, 1, 0});
    kw_shape slab = kw_shape_box(kw_v3(4.0f, 0.4f, 4.0f));
    kw_body turntable = add_body(world, KW_MOTION_KINEMATIC, slab, (kw_point){6, 0, 0});
    insist(kw_body_set_velocity(world, turntable, KW_ZERO, KW_UP, &error));
    kw_body_def gate = kw_body_defaults();
    gate.trigger = 1;
    gate.shape = kw_shape_box(kw_v3(80.0f, 10.0f, 4.0f));
    insist(kw_body_create(world, &gate, NULL, &error));
}

static void add_rules(kw_world *world) {
    kw_rule rules[] = {kw_rule_defaults(), kw_rule_defaults()};
    rules[0].when.source = rules[1].when.source = KW_KIND_VEHICLE;
    rules[0].when.target = KW_KIND_LOOSE;
    rules[0].then.target.knock_speed = 8.0f;
    rules[0].then.source.align_time = 0.3f;
    rules[1].priority = 1;
    rules[1].when.relation = KW_RELATION_ENEMY;
    rules[1].then.ignore = 1;
    kw_rule_set set = {sizeof set, KW_SCOPE_MODE, "derby", .rules = rules, .count = 2};
    insist(kw_world_set_rules(world, &set, &error));
    insist(kw_world_set_mode(world, "derby", &error));

    kw_body ghost = add_body(world, KW_MOTION_STATIC, kw_shape_sphere(2), (kw_point){8, 1, -17});
    kw_vehicle bike = add_vehicle(world, KW_PRESET_BIKE, (kw_point){8, 0.6, -20});
    kw_body vase = add_body(world, KW_MOTION_DYNAMIC, kw_shape_sphere(1), (kw_point){8, 1, -12});
    kw_identity red = {sizeof red, .team = 1, .tags = "a b"}, blue = {sizeof blue, .team = 2};
    insist(kw_body_set_identity(world, kw_vehicle_body(world, bike, NULL), &red, &error));
    insist(kw_body_set_identity(world, ghost, &blue, &error));
    rules[0].then.target.remove = 1;
    set = (kw_rule_set){sizeof set, KW_SCOPE_ENTITY, .body = vase, .rules = rules, .count = 1};
    insist(kw_world_set_rules(world, &set, &error));
}

static void add_items(kw_world *world) {
    kw_vehicle tank = add_vehicle(world, KW_PRESET_TANK, (kw_point){-30, 1, -10});
    kw_body shell =
        add_body(world, KW_MOTION_DYNAMIC, kw_shape_sphere(0.3f), (kw_point){-30, 1, -9});
    kw_item_def item = kw_item_defaults();
    item.report_hits = 1;
    item.owner = kw_vehicle_body(world, tank, NULL);
    item.owner_time = 0.5f;
    item.target = body_in_slot(world, 1);
    item.hug.height = 0.5f;
    item.hug.speed = 20.0f;
    item.hug.turn_rate = 2.0f;
    insist(kw_body_set_item(world, shell, &item, &error));
    kw_blast_def blast = kw_blast_defaults();
    insist(kw_world_blast(world, &blast, (kw_point){-33, 0, -10}, NULL, 0, NULL, &error));
}

void fair_build(kw_world *world, const fair_geometry *geometry, uint32_t parts) {
    add_body(world, KW_MOTION_STATIC, kw_shape_geometry(geometry->items[FAIR_HILLS]),
             (kw_point){0});
    if (parts & FAIR_LAND) {
        add_land(world, geometry);
    }
    if (parts & FAIR_SEA_AND_AIR) {
        add_sea_and_air(world);
    }
    if (parts & FAIR_SHIP) {
        add_ship(world);
    }
    if (parts & FAIR_RALLY) {
        add_vehicle(world, ANY_RALLY, (kw_point){-7, 0.9, 0});
    }
    if (parts & FAIR_PROPS) {
        add_props(world, geometry);
    }
    if (parts & FAIR_RULES) {
        add_rules(world);
    }
    if (parts & FAIR_ITEMS) {
        add_items(world);
    }
}

void fair_run(kw_world *world, int ticks) {
    const uint64_t ticks_held = 20;
    for (int i = 0; i < ticks; i++) {
        kw_world_state state;
        assert_ok(kw_world_read(world, &state, &error));
        for (uint32_t slot = 0; slot < state.vehicles; slot++) {
            dice d = dice_from_seed(state.tick / ticks_held * state.vehicles + slot);
            kw_input input = state.tick < ticks_held ? (kw_input){.throttle = 1} : dice_input(&d);
            rig_input(world, vehicle_in_slot(world, slot), input);
        }
        insist(kw_world_step(world, &error));
    }
}

static kw_jelly_body add_jelly(kw_jelly *world, int32_t motion, kw_vec2 size, kw_point2 at) {
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.motion = motion;
    kw_jelly_shape shape;
    if (size.y > 0.0f) {
        assert_ok(kw_jelly_shape_box(&shape, size, 0.0f, &error));
        shape.springs[shape.spring_count++] = (kw_jelly_spring){0, 2};
    } else {
        assert_ok(kw_jelly_shape_ring(&shape, size.x, 6, &error));
        def.gas.frequency = 10.0f;
    }
    kw_jelly_body body;
    insist(body = kw_jelly_body_create(world, &def, &shape, &(kw_jelly_pose){at, 0}, &error));
    return body;
}

void fair_build_jelly(kw_jelly *world, bool with_car) {
    add_jelly(world, KW_MOTION_STATIC, (kw_vec2){60, 2}, (kw_point2){0, -1});
    kw_jelly_body lift = add_jelly(world, KW_MOTION_KINEMATIC, (kw_vec2){2, 1}, (kw_point2){-4, 0});
    insist(kw_jelly_body_set_velocity(world, lift, (kw_vec2){0, 0.5f}, 0.1f, &error));
    add_jelly(world, KW_MOTION_DYNAMIC, (kw_vec2){0.5f, 0}, (kw_point2){-4, 1});
    kw_jelly_body a = add_jelly(world, KW_MOTION_DYNAMIC, (kw_vec2){1, 1}, (kw_point2){2, 0.5});
    kw_jelly_body b = add_jelly(world, KW_MOTION_DYNAMIC, (kw_vec2){1, 1}, (kw_point2){3, 1.5});
    insist(kw_jelly_weld_create(world, a, 2, b, 0, &error));
    insist(kw_jelly_set_material_pair(world, 0, 1, 0.5f, 0.2f, &error));
    if (with_car) {
        kw_jelly_car_def def = kw_jelly_car_defaults();
        kw_jelly_car car;
        insist(car = kw_jelly_car_create(world, &def, &(kw_jelly_pose){{0, 0.4}, 0}, &error));
        insist(kw_jelly_car_set_input(world, car, &(kw_jelly_input){.throttle = 1}, &error));
    }
}
