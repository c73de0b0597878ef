#include "support/jelly.h"

TEST(damping_slows_neither_a_fall_nor_a_spin) {
    kw_jelly *world = jelly_world(10.0f);
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.edges.damping = def.matching.damping = def.gas.damping = 1.0f;
    def.gas.frequency = 10.0f;
    kw_jelly_body ring = jelly_ring(world, &def, 0.5f, 16, jelly_at(0, 0));
    jelly_throw(world, ring, 3.0f, 0.0f, 1.0f);
    jelly_run(world, 2.0f);
    kw_jelly_body_state state = jelly_read(world, ring);
    assert_near(state.velocity.x, 3.0, 1e-3);
    assert_near(state.velocity.y, -20.0, 1e-3);
    assert_near(state.pose.angle, 2.0, 5e-3);
    kw_jelly_destroy(world);
}

static void stretch(kw_jelly *world, kw_jelly_body body, double x, double y) {
    kw_point2 points[KW_JELLY_MAX_POINTS];
    uint32_t count = jelly_read(world, body).point_count;
    assert_ok(kw_jelly_body_get_points(world, body, points, NULL, count, &error));
    for (uint32_t i = 0; i < count; i++) {
        points[i] = (kw_point2){points[i].x * x, points[i].y * y};
    }
    assert_ok(kw_jelly_body_set_points(world, body, points, NULL, count, &error));
}

TEST(it_breathes_at_the_frequency_asked_whatever_its_mass) {
    for (int trial = 0; trial < 4; trial++) {
        kw_jelly *world = jelly_world(0.0f);
        kw_jelly_body_def def = kw_jelly_body_defaults();
        def.mass = trial < 2 ? 0.1f : 500.0f;
        def.edges.frequency = def.gas.damping = 0.0f;
        def.matching = (kw_jelly_stiffness){trial % 2 == 0 ? 2.0f : 0.0f, 0.0f};
        def.gas.frequency = 2.0f - def.matching.frequency;
        kw_jelly_body ring = jelly_ring(world, &def, 1.0f, 16, jelly_at(0, 0));
        stretch(world, ring, 1.005, 1.005);
        jelly_run(world, 1.25f);
        assert_near(jelly_fullness(world, ring), 0.99, 5e-4);
        kw_jelly_destroy(world);
    }
}

TEST(inner_springs_hold_a_box_that_its_edges_alone_would_not) {
    for (uint32_t springs = 0; springs <= 2; springs += 2) {
        kw_jelly *world = jelly_world(9.81f);
        jelly_floor(world);
        kw_jelly_shape shape;
        assert_ok(kw_jelly_shape_box(&shape, (kw_vec2){1, 1}, 0.0f, &error));
        shape.spring_count = springs;
        shape.springs[0] = (kw_jelly_spring){0, 2};
        shape.springs[1] = (kw_jelly_spring){1, 3};
        kw_jelly_body_def def = kw_jelly_body_defaults();
        def.matching.frequency = 0.0f;
        kw_jelly_body box = jelly_add(world, &def, &shape, jelly_turned(0.0, 0.7, 0.2f));
        float least = 1.0f;
        for (int tick = 0; tick < 180; tick++) {
            assert_ok(kw_jelly_step(world, &error));
            least = kw_min(least, jelly_fullness(world, box));
        }
        assert_true(springs > 0 ? least > 0.9f : least < 0.2f);
        kw_jelly_destroy(world);
    }
}

TEST(a_frame_pulls_no_harder_beyond_its_reach) {
    kw_jelly *world = jelly_world(0.0f);
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.edges.frequency = 0.0f;
    def.matching = (kw_jelly_stiffness){1.0f, 0.0f};
    def.matching_reach = 0.1f;
    kw_jelly_body ring = jelly_ring(world, &def, 1.0f, 8, jelly_at(0, 0));
    stretch(world, ring, 5.0, 5.0);
    jelly_run(world, 0.1f);
    kw_vec2 velocities[8];
    assert_ok(kw_jelly_body_get_points(world, ring, NULL, velocities, 8, &error));
    assert_near(velocities[0].x, -KW_TAU * KW_TAU * 0.1f * 0.1f, 1e-4);
    kw_jelly_destroy(world);
}

// A beam of 4 m, pinned at its left end.
static double droop(bool chained) {
    kw_jelly *world = jelly_world(9.81f);
    kw_jelly_shape shape;
    assert_ok(kw_jelly_shape_box(&shape, (kw_vec2){4, 1}, 1.0f, &error));
    for (uint32_t i = 0; i < shape.point_count; i++) {
        uint32_t column = (uint32_t)lroundf(shape.points[i].position.x + 2.0f);
        shape.points[i].pinned = column == 0;
        shape.points[i].frames = chained ? (3U << column >> 1U) & 15U : 1U;
    }
    kw_jelly_body beam = jelly_add(world, NULL, &shape, jelly_at(0, 0));
    jelly_run(world, 10.0f);
    kw_point2 points[10];
    assert_ok(kw_jelly_body_get_points(world, beam, points, NULL, 10, &error));
    assert_near(points[0].x, -2.0, 0.0);
    assert_near(points[0].y, -0.5, 0.0);
    kw_jelly_destroy(world);
    return -0.5 - points[4].y;
}

TEST(pinned_points_stay_and_several_frames_let_a_beam_bend) {
    assert_at_least(droop(true), 1.5 * droop(false));
}

TEST(friction_slows_a_box_by_its_load_and_a_material_pair_overrides_it) {
    for (int trial = 0; trial < 8; trial++) {
        float gravity = trial % 2 == 0 ? 5.0f : 15.0f;
        kw_jelly *world = jelly_world(gravity);
        jelly_floor(world);
        kw_jelly_body_def def = kw_jelly_body_defaults();
        def.mass = trial / 2 % 2 == 0 ? 1.0f : 300.0f;
        def.friction = 0.15f;
        def.material = 3;
        if (trial >= 4) {
            assert_ok(kw_jelly_set_material_pair(world, 3, 0, 0.1f, 0.0f, &error));
        }
        kw_jelly_body box = jelly_box(world, &def, (kw_vec2){2, 0.5f}, 0.5f, jelly_at(0, 0.26));
        jelly_run(world, 1.0f);
        jelly_throw(world, box, 10.0f, 0.0f, 0.0f);
        jelly_run(world, 1.0f);
        double friction = trial >= 4 ? 0.1 : sqrt(0.15 * 0.6);
        assert_near(10.0f - jelly_read(world, box).velocity.x, friction * gravity, 0.02);
        kw_jelly_destroy(world);
    }
}

TEST(bounce_gives_back_its_share_of_the_whole_bodys_speed) {
    for (int trial = 0; trial < 6; trial++) {
        float bounce = 0.6f + 0.2f * (float)(trial % 3);
        kw_jelly *world = jelly_world(0.0f);
        jelly_floor(world);
        assert_ok(kw_jelly_set_material_pair(world, 0, 0, 0.0f, bounce, &error));
        kw_jelly_body body = trial < 3
                                 ? jelly_ring(world, NULL, 0.5f, 16, jelly_at(0, 1))
                                 : jelly_box(world, NULL, (kw_vec2){1, 1}, 0.5f, jelly_at(0, 1));
        jelly_throw(world, body, 0.0f, -5.0f, 0.0f);
        jelly_run(world, 1.0f);
        assert_near(jelly_read(world, body).velocity.y, 5.0f * bounce, 0.1);
        kw_jelly_destroy(world);
    }
}

TEST(two_bodies_bounce_apart_by_their_masses) {
    kw_jelly *world = jelly_world(0.0f);
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.bounce = 0.8f;
    kw_jelly_body light = jelly_ring(world, &def, 0.5f, 16, jelly_at(0, 0));
    def.mass = 3.0f;
    kw_jelly_body heavy = jelly_box(world, &def, (kw_vec2){1, 2}, 0.5f, jelly_at(2, 0));
    jelly_throw(world, light, 4.0f, 0.0f, 0.0f);
    jelly_run(world, 1.0f);
    // Their centre moves at 1 m/s, and they part at 3.2.
    assert_near(jelly_read(world, light).velocity.x, 1.0 - 3.2 * 3 / 4, 0.1);
    assert_near(jelly_read(world, heavy).velocity.x, 1.0 + 3.2 / 4, 0.1);
    kw_jelly_destroy(world);
}

TEST(a_box_that_bounces_on_its_corners_never_climbs_above_its_start) {
    for (int trial = 0; trial < 8; trial++) {
        kw_jelly *world = jelly_world(9.81f);
        jelly_floor(world);
        kw_jelly_body_def def = kw_jelly_body_defaults();
        def.bounce = 1.0f;
        kw_jelly_body box = jelly_box(world, &def, (kw_vec2){1.5f, 0.6f}, 0.5f,
                                      jelly_turned(0, 3, 0.2f * (float)trial));
        for (int tick = 0; tick < 1200; tick++) {
            jelly_run(world, 1.0f / 60.0f);
            assert_at_most(jelly_read(world, box).center.y, 3.05);
        }
        kw_jelly_destroy(world);
    }
}

TEST(a_ball_stays_on_a_slope_below_its_rolling_resistance_and_rolls_on_one_above) {
    for (int steep = 0; steep < 2; steep++) {
        kw_jelly *world = jelly_world(9.81f);
        kw_jelly_body_def def = jelly_def(KW_MOTION_STATIC);
        jelly_box(world, &def, (kw_vec2){100, 2}, 0.0f,
                  jelly_turned(0, -1, steep ? -0.15f : -0.05f));
        def = kw_jelly_body_defaults();
        def.rolling_resistance = 0.1f;
        kw_jelly_body ball = jelly_ring(world, &def, 0.5f, 64, jelly_at(0.0, 0.52));
        jelly_run(world, 5.0f);
        double way = fabs(jelly_read(world, ball).center.x);
        assert_true(steep ? way > 0.5 : way < 0.05);
        kw_jelly_destroy(world);
    }
}

TEST(a_kinematic_platform_keeps_its_course_and_carries_its_load) {
    kw_jelly *world = jelly_world(9.81f);
    kw_jelly_body_def def = jelly_def(KW_MOTION_KINEMATIC);
    kw_jelly_body platform = jelly_box(world, &def, (kw_vec2){8, 1}, 0.0f, jelly_at(0, -0.5));
    kw_jelly_body box = jelly_box(world, NULL, (kw_vec2){1, 0.5f}, 0.5f, jelly_at(0, 0.26));
    jelly_throw(world, platform, 1.0f, 0.5f, 0.0f);
    jelly_run(world, 4.0f);
    assert_near(jelly_read(world, platform).center.x, 4.0, 1e-4);
    assert_near(jelly_read(world, box).velocity.x, 1.0, 1e-3);
    assert_near(jelly_read(world, box).velocity.y, 0.5, 1e-3);
    kw_jelly_destroy(world);
}

TEST(an_impulse_moves_it_by_its_mass_and_a_teleport_keeps_that_motion) {
    kw_jelly *world = jelly_world(0.0f);
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.mass = 4.0f;
    kw_jelly_body ring = jelly_ring(world, &def, 0.5f, 16, jelly_at(0, 0));
    assert_ok(kw_jelly_body_add_impulse(world, ring, (kw_vec2){8, 0}, 3.0f, &error));
    kw_jelly_pose far = jelly_turned(1e5, 2.0, 1.0f);
    assert_ok(kw_jelly_body_teleport(world, ring, &far, &error));
    kw_jelly_body_state state = jelly_read(world, ring);
    assert_near(state.pose.position.x, 1e5, 1e-5);
    assert_near(state.pose.angle, 1.0, 1e-5);
    assert_near(state.velocity.x, 2.0, 1e-5);
    assert_near(state.angular_velocity, 3.0 / (4.0 * 0.5 * 0.5), 1e-4);
    kw_jelly_destroy(world);
}

TEST(a_new_scale_is_reached_at_the_growth_time_and_a_new_filter_at_once) {
    kw_jelly *world = jelly_world(9.81f);
    jelly_floor(world);
    kw_jelly_body ring = jelly_ring(world, NULL, 0.5f, 16, jelly_at(0, 0.5));
    kw_jelly_body_def def;
    assert_ok(kw_jelly_body_get_def(world, ring, &def, &error));
    def.scale = 4.0f;
    assert_ok(kw_jelly_body_set_def(world, ring, &def, &error));
    jelly_run(world, def.growth_time);
    assert_near(jelly_read(world, ring).scale, 2.0, 1e-3);
    jelly_run(world, 3.0f);
    assert_near(jelly_fullness(world, ring), 1.0, 0.02);
    def.filter.mask = 0;
    assert_ok(kw_jelly_body_set_def(world, ring, &def, &error));
    jelly_run(world, 1.0f);
    assert_near(jelly_read(world, ring).velocity.y, -9.81, 0.1);
    kw_jelly_destroy(world);
}

TEST(any_def_within_its_ranges_stays_finite_and_above_the_floor) {
    random_source random = {8};
    for (int trial = 0; trial < (int)case_count(60); trial++) {
        kw_jelly *world = jelly_world(9.81f);
        jelly_floor(world);
        for (int i = 0; i < 3; i++) {
            kw_jelly_body_def def = kw_jelly_body_defaults();
            def.mass = powf(10.0f, random_between(&random, -2.9f, 6.0f));
            def.edges.frequency = powf(10.0f, random_between(&random, -1.0f, 3.0f));
            def.edges.damping = powf(10.0f, random_between(&random, -2.0f, 1.0f));
            def.matching.frequency = powf(10.0f, random_between(&random, -1.0f, 3.0f));
            def.matching.damping = powf(10.0f, random_between(&random, -2.0f, 1.0f));
            def.gas.frequency = powf(10.0f, random_between(&random, -1.0f, 3.0f));
            def.gas.inflation = random_between(&random, 0.25f, 4.0f);
            def.friction = random_between(&random, 0.0f, 10.0f);
            def.bounce = random_between(&random, 0.0f, 1.0f);
            jelly_ring(world, &def, 0.5f, 3 + random_below(&random, 30),
                       jelly_at(0.1 * i, 0.6 + 1.1 * i));
        }
        jelly_run(world, 1.0f);
        for (uint32_t i = 1; i <= 3; i++) {
            kw_jelly_body_state state = jelly_read(world, (kw_jelly_body){i, 1});
            assert_between(state.center.y, -0.01, 100.0);
            assert_between(state.firmness, 1e-6, 1.0);
        }
        kw_jelly_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damping_slows_neither_a_fall_nor_a_spin),
        cmocka_unit_test(it_breathes_at_the_frequency_asked_whatever_its_mass),
        cmocka_unit_test(inner_springs_hold_a_box_that_its_edges_alone_would_not),
        cmocka_unit_test(a_frame_pulls_no_harder_beyond_its_reach),
        cmocka_unit_test(pinned_points_stay_and_several_frames_let_a_beam_bend),
        cmocka_unit_test(friction_slows_a_box_by_its_load_and_a_material_pair_overrides_it),
        cmocka_unit_test(bounce_gives_back_its_share_of_the_whole_bodys_speed),
        cmocka_unit_test(two_bodies_bounce_apart_by_their_masses),
        cmocka_unit_test(a_box_that_bounces_on_its_corners_never_climbs_above_its_start),
        cmocka_unit_test(
            a_ball_stays_on_a_slope_below_its_rolling_resistance_and_rolls_on_one_above),
        cmocka_unit_test(a_kinematic_platform_keeps_its_course_and_carries_its_load),
        cmocka_unit_test(an_impulse_moves_it_by_its_mass_and_a_teleport_keeps_that_motion),
        cmocka_unit_test(a_new_scale_is_reached_at_the_growth_time_and_a_new_filter_at_once),
        cmocka_unit_test(any_def_within_its_ranges_stays_finite_and_above_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
