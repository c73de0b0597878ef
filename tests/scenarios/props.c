// Loose bodies: falling, sliding, bouncing, stacking and sleeping.
#include "support/rig.h"

static kw_body_def loose(kw_shape shape) {
    kw_body_def def = kw_body_defaults();
    def.motion = KW_MOTION_DYNAMIC;
    def.shape = shape;
    def.drag = def.angular_drag = 0.0f;
    return def;
}

static kw_body_def crate(void) {
    return loose(kw_shape_box(kw_splat(1.0f)));
}

static void set_moving(kw_world *world, kw_body body, kw_vec3 velocity, kw_vec3 spin) {
    assert_ok(kw_body_set_velocity(world, body, velocity, spin, &error));
}

TEST(a_stack_of_five_crates_stands) {
    for (int doublings = 0; doublings < 3; doublings++) {
        kw_world *world = rig_world(30.0f * (float)(1 << doublings));
        rig_floor(world);
        kw_body_def def = crate();
        kw_body top = {0};
        for (int i = 0; i < 5; i++) {
            top = rig_body(world, &def,
                           kw_pose_at(0.05 * (i % 2), 0.51 + 1.01 * i, 0.0, 0.2f * (float)i));
        }
        rig_run(world, 20.0f);
        kw_body_state state = rig_read_body(world, top);
        assert_at_most(rig_distance(state.pose.position, (kw_point){0.0, 4.5, 0.0}), 0.02f);
        assert_at_most(kw_length(state.velocity), 0.005f);
        kw_world_destroy(world);
    }
}

TEST(every_kind_of_shape_comes_to_rest_on_every_kind_of_ground) {
    static const kw_vec3 pyramid[] = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 0.5f, 0}};
    kw_geometry *hull = kw_hull_create(pyramid, 5, NULL, NULL);
    kw_part parts[] = {{kw_shape_box(kw_v3(2.0f, 0.4f, 0.4f)), KW_ZERO, KW_NO_ROTATION},
                       {kw_shape_box(kw_v3(0.4f, 0.4f, 2.0f)), KW_ZERO, KW_NO_ROTATION}};
    kw_geometry *cross = kw_compound_create(parts, 2, NULL, NULL);
    static const float level[16] = {0};
    kw_height_field_def grid = kw_height_field_defaults();
    grid.heights = level;
    grid.columns = grid.rows = 4;
    grid.spacing = (kw_vec2){20.0f, 20.0f};
    kw_geometry *field = kw_height_field_create(&grid, NULL, NULL);
    const kw_shape shapes[] = {kw_shape_box(kw_splat(1.0f)), kw_shape_sphere(0.3f),
                               kw_shape_capsule(0.25f, 1.0f), kw_shape_geometry(hull),
                               kw_shape_geometry(cross)};
    static const double heights[] = {0.5, 0.3, 0.25, 0.0, 0.2};
    for (size_t i = 0; i < 3 * KW_COUNT_OF(shapes); i++) {
        kw_world *world = rig_world(60.0f);
        kw_body_def def = kw_body_defaults();
        def.shape = kw_shape_geometry(field);
        if (i % 3 == 0) {
            rig_floor(world);
        } else if (i % 3 == 1) {
            rig_strip(world, (kw_vec2[]){{-40, 0}, {25.1f, 0}, {80, 0}}, 3, 200.0f);
        } else {
            rig_body(world, &def, kw_pose_at(0.0, 0.0, 0.0, 0.0f));
        }
        def = loose(shapes[i / 3]);
        def.angular_drag = 3.0f;
        kw_pose start = {{25.0, 3.0, 25.0}, kw_quat_exp(kw_v3(0.3f, 0.2f, 0.25f))};
        kw_body body = rig_body(world, &def, start);
        rig_run(world, 10.0f);
        kw_body_state state = rig_read_body(world, body);
        assert_near(state.pose.position.y, heights[i / 3], 0.004);
        assert_at_most(kw_length(state.velocity), 0.01f);
        kw_world_destroy(world);
    }
    kw_geometry_release(hull);
    kw_geometry_release(cross);
    kw_geometry_release(field);
}

TEST(friction_stops_a_crate_in_the_distance_that_coulomb_gives) {
    kw_world *world = rig_world(60.0f);
    kw_body_def def = kw_body_defaults();
    def.friction = 0.8f;
    def.shape = kw_shape_box(kw_v3(200.0f, 2.0f, 200.0f));
    rig_body(world, &def, kw_pose_at(0.0, -1.0, 0.0, 0.0f));
    def = crate();
    def.friction = 0.2f;
    kw_body body = rig_body(world, &def, kw_pose_at(0.0, 0.5, 0.0, 0.0f));
    set_moving(world, body, kw_v3(6.0f, 0.0f, 8.0f), KW_ZERO);
    rig_run(world, 4.0f);
    float distance = 10.0f * 10.0f / (2.0f * 0.4f * KW_STANDARD_GRAVITY);
    kw_vec3 end = kw_offset((kw_point){0, 0, 0}, rig_read_body(world, body).pose.position);
    assert_near3(end, kw_v3(0.6f * distance, 0.5f, 0.8f * distance), 0.01f * distance);
    kw_world_destroy(world);
}

TEST(two_balls_part_as_momentum_and_their_bounce_say) {
    for (int halves = 0; halves <= 2; halves++) {
        kw_world_def space = kw_world_defaults();
        space.gravity = KW_ZERO;
        kw_world *world = rig_world_from(&space);
        kw_body_def def = loose(kw_shape_sphere(0.5f));
        def.bounce = 0.5f * (float)halves;
        def.mass = 1.0f;
        kw_body light = rig_body(world, &def, kw_pose_at(-3.1, 0.0, 0.0, 0.0f));
        def.mass = 3.0f;
        kw_body heavy = rig_body(world, &def, kw_pose_at(0.0, 0.0, 0.0, 0.0f));
        set_moving(world, light, kw_v3(8.0f, 0.0f, 0.0f), KW_ZERO);
        rig_run(world, 1.0f);
        assert_near(rig_read_body(world, light).velocity.x, 2.0f - 6.0f * def.bounce, 0.01f);
        assert_near(rig_read_body(world, heavy).velocity.x, 2.0f + 2.0f * def.bounce, 0.01f);
        kw_world_destroy(world);
    }
}

TEST(overlap_is_undone_no_faster_than_the_cap_and_adds_no_speed) {
    kw_world_def world_def = kw_world_defaults();
    world_def.push_out_speed = 0.5f;
    kw_world *world = rig_world_from(&world_def);
    rig_floor(world);
    kw_body_def def = crate();
    kw_body body = rig_body(world, &def, kw_pose_at(0.0, 0.1, 0.0, 0.0f));
    double last = 0.1;
    for (int tick = 0; tick < 90; tick++) {
        rig_step(world);
        kw_body_state state = rig_read_body(world, body);
        assert_at_most(state.pose.position.y - last, 1.05 * 0.5 / 60.0);
        assert_at_most(kw_length(state.velocity), 0.01f);
        last = state.pose.position.y;
    }
    assert_near(last, 0.5, 0.003);
    kw_world_destroy(world);
}

TEST(small_fast_props_do_not_pass_a_sheet) {
    random_source random = {7};
    for (int i = 0; i < 60; i++) {
        kw_world *world = rig_world(60.0f);
        rig_strip(world, (kw_vec2[]){{-300, 0}, {300, 0}}, 2, 600.0f);
        kw_body_def def = loose(i % 2 == 0 ? kw_shape_sphere(0.1f) : kw_shape_box(kw_splat(0.2f)));
        kw_pose start = {{0.0, 5.0 + 0.05 * i, 0.0}, random_rotation(&random)};
        kw_body body = rig_body(world, &def, start);
        set_moving(world, body, kw_v3((float)i, -150.0f, 0.0f), random_direction(&random));
        for (int tick = 0; tick < 30; tick++) {
            rig_step(world);
            assert_at_least(rig_read_body(world, body).pose.position.y, 0.02);
        }
        kw_world_destroy(world);
    }
}

TEST(forces_and_impulses_act_by_mass_and_inertia) {
    kw_world_def space = kw_world_defaults();
    space.gravity = KW_ZERO;
    kw_world *world = rig_world_from(&space);
    kw_body_def def = loose(kw_shape_sphere(2.0f));
    def.mass = 5.0f;
    kw_body ball = rig_body(world, &def, kw_pose_at(0.0, 0.0, 0.0, 0.0f));
    kw_point rim = {0.0, 0.0, 2.0};
    float inertia = 0.4f * 5.0f * 2.0f * 2.0f;
    assert_ok(kw_body_add_impulse(world, ball, kw_v3(10, 0, 0), KW_ZERO, &rim, &error));
    assert_ok(kw_body_add_force(world, ball, kw_v3(0, 300, 0), kw_v3(0, 0, 480), NULL, &error));
    rig_run(world, 0.5f);
    kw_body_state state = rig_read_body(world, ball);
    assert_near3(state.velocity, kw_v3(2.0f, 1.0f, 0.0f), 1e-4f);
    assert_near3(state.angular_velocity, kw_v3(0.0f, 20.0f / inertia, 8.0f / inertia), 1e-4f);
    kw_world_destroy(world);
}

TEST(what_rests_sleeps_and_wakes_when_struck_or_when_its_floor_goes) {
    kw_world_def world_def = kw_world_defaults();
    kw_world *world = rig_world_from(&world_def);
    kw_body floor = rig_floor(world);
    kw_body_def def = crate();
    kw_body lower = rig_body(world, &def, kw_pose_at(0.0, 0.5, 0.0, 0.0f));
    kw_body upper = rig_body(world, &def, kw_pose_at(0.0, 1.5, 0.0, 0.0f));
    kw_vehicle_def kart = kw_vehicle_preset(KW_PRESET_KART);
    kw_vehicle car = rig_vehicle(world, &kart, kw_pose_at(0.0, 1.0, -10.0, 0.0f));
    rig_run(world, 4.0f);
    kw_world_state state;
    assert_ok(kw_world_read(world, &state, &error));
    assert_int_equal(state.awake_bodies, 0);

    rig_input(world, car, (kw_input){.throttle = 0.3f});
    rig_run(world, 2.5f);
    assert_at_least(rig_read_body(world, lower).pose.position.z, 1.0);
    rig_input(world, car, (kw_input){.brake = 1.0f});
    rig_run(world, 8.0f);
    assert_true(rig_read_body(world, upper).asleep);

    assert_ok(kw_body_destroy(world, floor, &error));
    rig_run(world, 1.0f);
    assert_at_most(rig_read_body(world, upper).pose.position.y, -3.0);
    assert_at_most(rig_read(world, car).pose.position.y, -3.0);
    kw_world_destroy(world);
}

TEST(filters_let_bodies_pass) {
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    kw_body_def def = crate();
    def.filter.mask = 0;
    kw_body ghost = rig_body(world, &def, kw_pose_at(0.0, 0.5, 0.0, 0.0f));
    rig_run(world, 1.0f);
    assert_near(rig_read_body(world, ghost).velocity.y, -KW_STANDARD_GRAVITY, 1e-3f);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stack_of_five_crates_stands),
        cmocka_unit_test(every_kind_of_shape_comes_to_rest_on_every_kind_of_ground),
        cmocka_unit_test(friction_stops_a_crate_in_the_distance_that_coulomb_gives),
        cmocka_unit_test(two_balls_part_as_momentum_and_their_bounce_say),
        cmocka_unit_test(overlap_is_undone_no_faster_than_the_cap_and_adds_no_speed),
        cmocka_unit_test(small_fast_props_do_not_pass_a_sheet),
        cmocka_unit_test(forces_and_impulses_act_by_mass_and_inertia),
        cmocka_unit_test(what_rests_sleeps_and_wakes_when_struck_or_when_its_floor_goes),
        cmocka_unit_test(filters_let_bodies_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
