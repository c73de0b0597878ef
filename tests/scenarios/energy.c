// A collision with no bounce adds no energy, whatever the shapes, masses and speeds.
#include "support/dice.h"
#include "support/fair.h"

static fair_geometry geometry;

// No gravity and no rules, so that only the contact acts.
static kw_world *empty_space(void) {
    kw_world_def def = kw_world_defaults();
    def.gravity = KW_ZERO;
    def.max_events = 8;
    kw_world *world = rig_world_from(&def);
    kw_rule_set none = {sizeof none, KW_SCOPE_GLOBAL, .name = "default"};
    assert_ok(kw_world_set_rules(world, &none, &error));
    return world;
}

static double energy_of(const kw_world *world, kw_body body) {
    kw_host_build build;
    if (kw_host_read_build(world, body, &build, NULL) != KW_OK) {
        return 0.0;
    }
    kw_body_state state = rig_read_body(world, body);
    kw_vec3 spin = kw_unrotate(state.pose.rotation, state.angular_velocity);
    kw_mat3 inertia = {build.inertia[0], build.inertia[1], build.inertia[2]};
    return 0.5 * build.mass * kw_length_squared(state.velocity) +
           0.5 * kw_dot(spin, kw_mat3_apply(&inertia, spin));
}

static kw_body add_prop(dice *d, kw_world *world, int32_t motion, kw_pose pose) {
    kw_vec3 size = kw_add(dice_vector(d, 1.3f), kw_splat(1.5f));
    const kw_shape shapes[] = {kw_shape_box(size),
                               kw_shape_sphere(0.5f * size.x),
                               kw_shape_capsule(0.5f * size.x, size.y),
                               kw_shape_geometry(geometry.items[FAIR_ROCK]),
                               kw_shape_geometry(geometry.items[FAIR_DUMBBELL]),
                               kw_shape_geometry(geometry.items[FAIR_RAMP])};
    kw_body_def def = kw_body_defaults();
    def.motion = motion;
    def.shape = shapes[dice_below(d, KW_COUNT_OF(shapes) - (motion == KW_MOTION_DYNAMIC))];
    def.mass = kw_exp(dice_between(d, 0.0f, 9.0f));
    def.friction = dice_between(d, 0.0f, 2.0f);
    def.bounce = def.drag = def.angular_drag = 0.0f;
    return rig_body(world, &def, pose);
}

// With all that turns or drives it of its own accord switched off.
static kw_body add_vehicle(dice *d, kw_world *world, kw_pose pose) {
    kw_vehicle_def def = kw_vehicle_preset((int32_t)dice_below(d, LAND_PRESETS));
    def.mass = kw_exp(dice_between(d, 0.0f, 9.0f));
    def.chassis.bounce = 0.0f;
    def.landing.enabled = def.righting.enabled = 0;
    def.suspension.retracted = 1;
    return kw_vehicle_body(world, rig_vehicle(world, &def, pose), NULL);
}

static uint32_t tried, collisions;

static void check_collision(dice *d) {
    const float distance = 11.0f;
    kw_world *world = empty_space();
    kw_body bodies[2];
    float speed = dice_between(d, 10.0f, 80.0f);
    for (int i = 0; i < 2; i++) {
        kw_pose pose = {.position =
                            kw_move((kw_point){0, 0, (double)distance * i}, dice_vector(d, 0.5f))};
        pose.rotation = random_rotation(&d->random);
        bool fixed = i == 0 && dice_one_in(d, 3);
        if (!fixed && dice_one_in(d, 2)) {
            bodies[i] = add_vehicle(d, world, pose);
        } else {
            bodies[i] = add_prop(d, world, fixed ? KW_MOTION_STATIC : KW_MOTION_DYNAMIC, pose);
        }
        if (!fixed) {
            assert_ok(kw_body_set_velocity(world, bodies[i], kw_v3(0, 0, -speed * (float)i),
                                           dice_vector(d, 4.0f), &error));
        }
    }
    double before = energy_of(world, bodies[0]) + energy_of(world, bodies[1]);
    double energy = before;
    for (int tick = rig_ticks(world, distance / speed + 0.2f); tick > 0; tick--) {
        rig_step(world);
        energy = energy_of(world, bodies[0]) + energy_of(world, bodies[1]);
        assert_at_most(energy / before, 1.0 + 1e-4);
    }
    tried++;
    collisions += energy < (1.0 - 1e-4) * before;
    kw_world_destroy(world);
}

TEST(props_and_vehicles_that_do_not_bounce_gain_no_energy) {
    geometry = fair_geometry_create(NULL);
    for_each_seed(1000, check_collision);
    assert_at_least(collisions, 0.7 * tried);
    fair_geometry_release(&geometry);
}

// The default rules are on, so some contacts may turn a body and others may not.
static void check_heap(dice *d) {
    enum {
        VEHICLES = 4
    };
    // In m/s. The overlap adds nothing, but springs that start on their stops throw a vehicle, and
    // ships and landings turn against their neighbours under power.
    const float own_doing = 25.0f;
    kw_world *world = rig_world(60.0f);
    fair_build(world, &geometry, 0);
    kw_vehicle vehicles[VEHICLES];
    for (int i = 0; i < VEHICLES; i++) {
        any_def def = any_preset(i == 0 ? ANY_SKIMMER : dice_below(d, ANY_RALLY));
        kw_pose pose = {.position = kw_move((kw_point){0.0, 0.6, 0.0}, dice_vector(d, 1.2f))};
        pose.rotation = random_rotation(&d->random);
        vehicles[i] = any_create(world, &def, pose, NULL);
    }
    for (int tick = 0; tick < 20; tick++) {
        rig_step(world);
        for (int i = 0; i < VEHICLES; i++) {
            assert_at_most(kw_length(rig_read(world, vehicles[i]).velocity), own_doing);
        }
    }
    kw_world_destroy(world);
}

TEST(vehicles_made_inside_each_other_and_the_ground_are_not_flung) {
    geometry = fair_geometry_create(NULL);
    for_each_seed(300, check_heap);
    fair_geometry_release(&geometry);
}

// Of the motion of its centre, which is all that a soft body's energy is until it is struck.
static double travel_energy(float mass, kw_vec3 velocity) {
    return 0.5 * mass * kw_length_squared(velocity);
}

static void check_rally_cars(dice *d) {
    kw_world *world = empty_space();
    kw_rally_def def = kw_rally_defaults();
    def.righting.enabled = 0;
    kw_vehicle cars[2];
    float masses[2];
    for (int i = 0; i < 2; i++) {
        masses[i] = def.mass = dice_between(d, 300.0f, 5000.0f);
        kw_pose pose = {.position = kw_move((kw_point){0, 0, 6.0 * i}, dice_vector(d, 0.3f))};
        pose.rotation = random_rotation(&d->random);
        cars[i] = kw_rally_create(world, &def, &pose, NULL);
    }
    kw_vec3 velocity = kw_v3(0.0f, 0.0f, dice_between(d, 10.0f, 50.0f));
    rig_launch(world, cars[0], velocity, KW_ZERO);
    rig_run(world, 0.8f);
    double after = 0.0;
    for (int i = 0; i < 2; i++) {
        after += energy_of(world, kw_vehicle_body(world, cars[i], NULL));
    }
    assert_at_most(after / travel_energy(masses[0], velocity), 0.999);
    kw_world_destroy(world);
}

TEST(rally_cars_that_crash_lose_energy) {
    for_each_seed(60, check_rally_cars);
}

static void check_jellies(dice *d) {
    enum {
        POINTS = 8
    };
    kw_jelly_def world_def = kw_jelly_defaults();
    world_def.gravity = (kw_vec2){0};
    kw_jelly *world = kw_jelly_create(&world_def, NULL);
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.bounce = 0.0f;
    kw_jelly_body bodies[2];
    float masses[2];
    for (int i = 0; i < 2; i++) {
        kw_jelly_shape shape;
        assert_ok(kw_jelly_shape_ring(&shape, dice_between(d, 0.4f, 1.0f), POINTS, &error));
        masses[i] = def.mass = dice_between(d, 0.5f, 20.0f);
        def.matching.frequency = dice_between(d, 3.0f, 30.0f);
        kw_jelly_pose pose = {.position = {2.5 * i, dice_between(d, -0.3f, 0.3f)}};
        pose.angle = dice_between(d, 0.0f, KW_TAU);
        bodies[i] = kw_jelly_body_create(world, &def, &shape, &pose, NULL);
    }
    float speed = dice_between(d, 5.0f, 30.0f);
    assert_ok(kw_jelly_body_set_velocity(world, bodies[0], (kw_vec2){speed, 0}, 0, &error));
    double share = 1.0;
    for (int tick = 0; tick < 40; tick++) {
        assert_ok(kw_jelly_step(world, &error));
        double energy = 0.0;
        for (int i = 0; i < 2; i++) {
            kw_vec2 v[POINTS];
            assert_ok(kw_jelly_body_get_points(world, bodies[i], NULL, v, POINTS, &error));
            for (int k = 0; k < POINTS; k++) {
                energy += travel_energy(masses[i] / POINTS, kw_v3(v[k].x, v[k].y, 0.0f));
            }
        }
        share = energy / travel_energy(masses[0], kw_v3(speed, 0.0f, 0.0f));
        assert_at_most(share, 1.0 + 1e-4);
    }
    assert_at_most(share, 0.999);
    kw_jelly_destroy(world);
}

TEST(jellies_that_do_not_bounce_gain_no_energy) {
    for_each_seed(60, check_jellies);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(props_and_vehicles_that_do_not_bounce_gain_no_energy),
        cmocka_unit_test(vehicles_made_inside_each_other_and_the_ground_are_not_flung),
        cmocka_unit_test(rally_cars_that_crash_lose_energy),
        cmocka_unit_test(jellies_that_do_not_bounce_gain_no_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
