// What goes wrong with soft bodies: they merge, turn inside out, tunnel, or move by themselves.
#include "support/jelly.h"

enum {
    MATCHED,
    GAS_ONLY,
    MATCHED_WITH_GAS,
    KINDS
};

static kw_jelly_body_def of_kind(int kind) {
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.gas.frequency = kind == MATCHED ? 0.0f : 10.0f;
    def.matching.frequency = kind == GAS_ONLY ? 0.0f : def.matching.frequency;
    return def;
}

static void assert_whole(const kw_jelly *world, kw_jelly_body a, kw_jelly_body b) {
    assert_jelly_clean(world);
    assert_near(jelly_fullness(world, a), 1.0, 0.05);
    assert_near(jelly_fullness(world, b), 1.0, 0.05);
}

// A glancing blow leaves a ring spinning, which rightly stretches it. It is of 1 kg and 0.5 m.
static void stop_spin(kw_jelly *world, kw_jelly_body ring) {
    float momentum = 0.5f * 0.5f * jelly_read(world, ring).angular_velocity;
    assert_ok(kw_jelly_body_add_impulse(world, ring, (kw_vec2){0, 0}, -momentum, &error));
}

TEST(rings_that_meet_at_30_m_s_do_not_merge) {
    random_source random = {1};
    for (int trial = 0; trial < (int)case_count(90); trial++) {
        kw_jelly *world = jelly_world(0.0f);
        kw_jelly_body_def def = of_kind(trial % KINDS);
        float spread = trial < KINDS ? 0.0f : 1.0f;
        float aside = spread * random_between(&random, -0.5f, 0.5f);
        float angle = spread * random_between(&random, 0.0f, 1.0f);
        kw_jelly_body a = jelly_ring(world, &def, 0.5f, 16, jelly_at(-1.0 - angle, 0.0));
        kw_jelly_body b = jelly_ring(world, &def, 0.5f, 16, jelly_turned(1.0, aside, angle));
        jelly_throw(world, a, 15.0f, 0.0f, 0.0f);
        jelly_throw(world, b, -15.0f, 0.0f, 0.0f);
        jelly_run(world, 0.5f);
        stop_spin(world, a);
        stop_spin(world, b);
        jelly_run(world, 0.5f);
        assert_whole(world, a, b);
        kw_jelly_body_state first = jelly_read(world, a), second = jelly_read(world, b);
        assert_near(first.velocity.x + second.velocity.x, 0.0, 1e-3);
        assert_at_most(hypotf(first.velocity.x, first.velocity.y), 15.0);
        if (fabsf(aside) < 0.05f) {
            assert_true(first.center.x < second.center.x);
        }
        kw_jelly_destroy(world);
    }
}

TEST(rings_made_inside_each_other_part_gently) {
    static const float distances[] = {0.9f, 0.5f, 0.2f, 0.0f};
    random_source random = {2};
    for (int trial = 0; trial < (int)case_count(96); trial++) {
        kw_jelly *world = jelly_world(0.0f);
        kw_jelly_body_def def = of_kind(trial % KINDS);
        float angle = trial < 12 ? 0.0f : random_between(&random, 0.0f, 1.0f);
        float radius = trial % 96 < 48 ? 0.5f : 0.25f;
        kw_jelly_body a = jelly_ring(world, &def, 0.5f, 16, jelly_turned(0.0, 0.0, 2.0f * angle));
        kw_jelly_body b =
            jelly_ring(world, &def, radius, 16, jelly_turned(distances[trial % 4], 0.0, angle));
        jelly_run(world, 1.0f);
        assert_whole(world, a, b);
        kw_vec2 va = jelly_read(world, a).velocity, vb = jelly_read(world, b).velocity;
        assert_at_most(hypotf(va.x - vb.x, va.y - vb.y),
                       1.25f * kw_jelly_defaults().push_out_speed);
        kw_jelly_destroy(world);
    }
}

TEST(rings_squeezed_to_a_fifth_and_let_go_recover) {
    for (int trial = 0; trial < 12; trial++) {
        kw_jelly *world = jelly_world(0.0f);
        jelly_floor(world);
        kw_jelly_body_def def = of_kind(trial % KINDS);
        kw_jelly_body a = jelly_ring(world, &def, 0.5f, 16, jelly_at(0.0, 0.52));
        kw_jelly_body b = jelly_ring(world, &def, 0.5f, 16,
                                     jelly_turned(0.005 * trial, 1.54, 0.1f * (float)trial));
        kw_jelly_body_def driven = jelly_def(KW_MOTION_KINEMATIC);
        kw_jelly_body press = jelly_box(world, &driven, (kw_vec2){20, 1}, 0.0f, jelly_at(0.0, 2.6));
        jelly_throw(world, press, 0.0f, -3.4f, 0.0f);
        jelly_run(world, 0.5f);
        jelly_throw(world, press, 0.0f, 0.0f, 0.0f);
        jelly_run(world, 0.5f);
        assert_near(jelly_read(world, press).center.y - 0.5, 0.2 * 2.0, 1e-4);
        assert_ok(kw_jelly_body_destroy(world, press, &error));
        jelly_run(world, 1.0f);
        assert_whole(world, a, b);
        kw_jelly_destroy(world);
    }
}

TEST(a_body_made_inside_the_ground_comes_out_on_top) {
    for (int trial = 0; trial < 9; trial++) {
        kw_jelly *world = jelly_world(9.81f);
        jelly_floor(world);
        kw_jelly_body_def def = of_kind(trial % KINDS);
        kw_jelly_body ring = jelly_ring(world, &def, 0.5f, 16, jelly_at(0.0, 0.2 - 0.12 * trial));
        jelly_run(world, 1.5f);
        assert_jelly_clean(world);
        assert_between(jelly_read(world, ring).center.y, 0.2, 0.6);
        kw_jelly_destroy(world);
    }
}

TEST(a_small_fine_ball_survives_a_corner_at_20_m_s) {
    random_source random = {3};
    for (int trial = 0; trial < (int)case_count(90); trial++) {
        kw_jelly *world = jelly_world(9.81f);
        kw_jelly_body_def fixed = jelly_def(KW_MOTION_STATIC);
        jelly_box(world, &fixed, (kw_vec2){2, 2}, 0.0f, jelly_turned(0.0, -sqrt(2.0), KW_PI / 4));
        kw_jelly_body_def def = of_kind(trial % KINDS);
        float aside = trial < KINDS ? 0.0f : random_between(&random, -0.15f, 0.15f);
        float height = random_between(&random, 0.5f, 1.0f);
        kw_jelly_body ball = jelly_ring(world, &def, 0.16f, 32, jelly_at(aside, height));
        jelly_throw(world, ball, 0.0f, -20.0f, 0.0f);
        jelly_run(world, 1.0f);
        // One that has bounced, and is in the middle of a second landing, may finish it.
        kw_jelly_body_state landing = jelly_read(world, ball);
        jelly_run(world, landing.touching != 0 && landing.velocity.y < -1.0f ? 0.3f : 0.0f);
        assert_jelly_clean(world);
        assert_at_least(jelly_fullness(world, ball), 0.5);
        // No faster than a fall would leave it.
        kw_jelly_body_state state = jelly_read(world, ball);
        assert_at_most(hypotf(state.velocity.x, state.velocity.y),
                       sqrt(20.0 * 20.0 + 2.0 * 9.81 * (height - state.center.y)));
        kw_jelly_destroy(world);
    }
}

TEST(a_ball_recovers_from_mirrored_flat_and_scrambled) {
    enum {
        POINTS = 32
    };
    static const kw_vec2 squashes[] = {{1, -1}, {1, 0}, {0, 0}, {-0.3f, 1}, {1, 0.01f}};
    random_source random = {4};
    for (int trial = 0; trial < (int)case_count(60); trial++) {
        kw_jelly *world = jelly_world(0.0f);
        kw_jelly_body_def def = of_kind(trial % KINDS);
        kw_jelly_body ball = jelly_ring(world, &def, 0.16f, POINTS, jelly_at(0.0, 0.0));
        kw_point2 points[POINTS];
        assert_ok(kw_jelly_body_get_points(world, ball, points, NULL, POINTS, &error));
        kw_vec2 squash = squashes[trial % 5];
        float noise = trial < 15 ? 0.0f : 0.002f * (float)(trial % 60);
        for (int i = 0; i < POINTS; i++) {
            points[i].x = points[i].x * squash.x + random_between(&random, -noise, noise);
            points[i].y = points[i].y * squash.y + random_between(&random, -noise, noise);
        }
        assert_ok(kw_jelly_body_set_points(world, ball, points, NULL, POINTS, &error));
        jelly_run(world, 1.0f);
        assert_whole(world, ball, ball);
        kw_vec2 velocity = jelly_read(world, ball).velocity;
        assert_at_most(hypotf(velocity.x, velocity.y), 1e-3);
        kw_jelly_destroy(world);
    }
}

static kw_jelly_body stiffest_ball(kw_jelly *world, uint32_t trial) {
    uint32_t count = 16U << (trial % 3);
    bool reversed = trial / 3 % 2 == 1;
    kw_jelly_shape shape;
    assert_ok(kw_jelly_shape_ring(&shape, 0.5f, count, &error));
    for (uint32_t i = 0; reversed && i < count; i++) {
        shape.points[i].position.x *= -1.0f;
    }
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.edges.frequency = def.matching.frequency = def.gas.frequency = 1000.0f;
    def.gas.inflation = 1.2f;
    // It stands on a point, or on an edge.
    float angle = trial < 6 ? 0.0f : KW_PI / (float)count;
    return jelly_add(world, &def, &shape, jelly_turned(0.0, 0.56, angle));
}

TEST(the_stiffest_ball_does_not_roll_by_itself) {
    for (uint32_t trial = 0; trial < 12; trial++) {
        kw_jelly *world = jelly_world(9.81f);
        jelly_floor(world);
        kw_jelly_body ball = stiffest_ball(world, trial);
        jelly_run(world, 60.0f);
        assert_near(jelly_read(world, ball).center.x, 0.0, 0.01);
        kw_jelly_destroy(world);
    }
}

static double angular_momentum(const kw_jelly *world, kw_jelly_body body) {
    kw_jelly_body_state state = jelly_read(world, body);
    kw_point2 points[KW_JELLY_MAX_POINTS];
    kw_vec2 velocities[KW_JELLY_MAX_POINTS];
    assert_ok(kw_jelly_body_get_points(world, body, points, velocities, state.point_count, &error));
    double sum = 0.0;
    for (uint32_t i = 0; i < state.point_count; i++) {
        sum += (points[i].x - state.center.x) * (velocities[i].y - state.velocity.y) -
               (points[i].y - state.center.y) * (velocities[i].x - state.velocity.x);
    }
    return sum;
}

TEST(a_ball_in_free_space_keeps_its_momentum_and_spin) {
    for (uint32_t trial = 0; trial < 6; trial++) {
        kw_jelly *world = jelly_world(0.0f);
        kw_jelly_body ball = stiffest_ball(world, trial);
        jelly_throw(world, ball, 3.0f, -4.0f, 10.0f);
        double spin = angular_momentum(world, ball);
        jelly_run(world, 60.0f);
        assert_near(angular_momentum(world, ball) / spin, 1.0, 1e-3);
        assert_near(jelly_read(world, ball).velocity.x / 3.0f, 1.0, 1e-3);
        assert_near(jelly_read(world, ball).velocity.y / -4.0f, 1.0, 1e-3);
        kw_jelly_destroy(world);
    }
}

TEST(nothing_passes_through_a_thin_wall_at_up_to_300_m_s) {
    static const float speeds[] = {20.0f, 50.0f, 150.0f, 300.0f};
    random_source random = {5};
    for (int trial = 0; trial < (int)case_count(160); trial++) {
        kw_jelly *world = jelly_world(0.0f);
        kw_jelly_body_def fixed = jelly_def(KW_MOTION_STATIC);
        float spacing = trial % 3 == 0 ? 0.0f : 2.0f;
        jelly_box(world, &fixed, (kw_vec2){0.01f, 200.0f}, spacing, jelly_at(0.0, 0.0));
        float start = random_between(&random, -4.0f, -2.0f);
        float heading = random_between(&random, -0.7f, 0.7f);
        kw_jelly_pose pose = jelly_turned(start, 0.0, random_between(&random, 0.0f, 1.0f));
        kw_jelly_body body = trial % 8 < 4 ? jelly_ring(world, NULL, 0.2f, 16, pose)
                                           : jelly_box(world, NULL, (kw_vec2){1, 0.2f}, 0.5f, pose);
        float speed = speeds[trial % 4];
        jelly_throw(world, body, speed * cosf(heading), speed * sinf(heading), 0.0f);
        jelly_run(world, 0.5f);
        assert_at_most(jelly_read(world, body).center.x, 0.0);
        assert_jelly_clean(world);
        kw_jelly_destroy(world);
    }
}

TEST(a_fast_body_that_only_passes_a_corner_is_not_deflected) {
    for (int trial = 0; trial < 20; trial++) {
        kw_jelly *world = jelly_world(0.0f);
        kw_jelly_body_def fixed = jelly_def(KW_MOTION_STATIC);
        jelly_box(world, &fixed, (kw_vec2){2, 2}, 0.0f,
                  jelly_turned(0.0, -sqrt(2.0), trial % 2 == 0 ? KW_PI / 4 : 0.7f));
        kw_jelly_body ring = jelly_ring(world, NULL, 0.5f, 16, jelly_at(-5.0 - 0.03 * trial, 0.54));
        jelly_throw(world, ring, 100.0f, 0.0f, 0.0f);
        jelly_run(world, 0.2f);
        assert_near(jelly_read(world, ring).velocity.x, 100.0, 1e-3);
        kw_jelly_destroy(world);
    }
}

TEST(thin_planks_made_crossed_come_apart) {
    random_source random = {6};
    for (int trial = 0; trial < (int)case_count(60); trial++) {
        kw_jelly *world = jelly_world(0.0f);
        kw_jelly_body_def def = jelly_def(trial % 2 == 0 ? KW_MOTION_DYNAMIC : KW_MOTION_STATIC);
        float spacing = trial % 3 == 0 ? 0.0f : 0.4f;
        float aside = random_between(&random, -0.7f, 0.7f);
        float angle = random_between(&random, 0.3f, 2.8f);
        kw_vec2 size = {2.0f, 0.05f};
        kw_jelly_body a = jelly_box(world, &def, size, spacing, jelly_at(0.0, 0.0));
        kw_jelly_body b = jelly_box(world, NULL, size, spacing, jelly_turned(aside, 0.1, angle));
        assert_at_least(jelly_find_faults(world).crossings, 2);
        jelly_run(world, 1.0f);
        assert_whole(world, a, b);
        kw_jelly_destroy(world);
    }
}

TEST(a_heavy_fast_hammer_drives_nothing_through_a_thin_floor) {
    for (int trial = 0; trial < 24; trial++) {
        kw_jelly *world = jelly_world(9.81f);
        kw_jelly_body_def def = jelly_def(KW_MOTION_STATIC);
        jelly_box(world, &def, (kw_vec2){100.0f, 0.01f}, 0.0f, jelly_at(0.0, 0.0));
        def = of_kind(trial % KINDS);
        kw_jelly_body ring = jelly_ring(world, &def, 0.3f, 16, jelly_at(0.0, 0.32 + 0.01 * trial));
        def = kw_jelly_body_defaults();
        def.mass = 1000.0f;
        kw_jelly_body hammer = jelly_box(world, &def, (kw_vec2){4, 1}, 0.0f, jelly_at(0.0, 3.0));
        jelly_throw(world, hammer, 0.0f, -5.0f - 2.0f * (float)trial, 0.0f);
        jelly_run(world, 0.7f);
        assert_ok(kw_jelly_body_destroy(world, hammer, &error));
        jelly_run(world, 1.0f);
        assert_at_least(jelly_read(world, ring).center.y, 0.0);
        assert_jelly_clean(world);
        kw_jelly_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rings_that_meet_at_30_m_s_do_not_merge),
        cmocka_unit_test(rings_made_inside_each_other_part_gently),
        cmocka_unit_test(rings_squeezed_to_a_fifth_and_let_go_recover),
        cmocka_unit_test(a_body_made_inside_the_ground_comes_out_on_top),
        cmocka_unit_test(a_small_fine_ball_survives_a_corner_at_20_m_s),
        cmocka_unit_test(a_ball_recovers_from_mirrored_flat_and_scrambled),
        cmocka_unit_test(the_stiffest_ball_does_not_roll_by_itself),
        cmocka_unit_test(a_ball_in_free_space_keeps_its_momentum_and_spin),
        cmocka_unit_test(nothing_passes_through_a_thin_wall_at_up_to_300_m_s),
        cmocka_unit_test(a_fast_body_that_only_passes_a_corner_is_not_deflected),
        cmocka_unit_test(thin_planks_made_crossed_come_apart),
        cmocka_unit_test(a_heavy_fast_hammer_drives_nothing_through_a_thin_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
