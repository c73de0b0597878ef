#include "unit/rally/twin.h"

static twin rally;

// Faces +Z and -Z: in bounds is on the left of each.
static const kw_float_boundary fence[] = {{50, 0, -50, 0}, {-50, 0, 50, 0}};

static void start_among(bool fixed, const kw_float_boundary *walls, uint32_t count, kw_point at,
                        float heading, kw_vec3 velocity) {
    kw_rally_def def = kw_rally_defaults();
    twin_init(&rally, fixed,
              (kw_float_course){.boundaries = walls, .boundary_count = count, .gravity = 9.81f});
    at.y = rest_height(&def);
    twin_add(&rally, &def,
             (car_start){.position = at,
                         .forward = {sinf(heading), 0.0f, cosf(heading)},
                         .velocity = velocity});
}

static double least_z(const car_view *car, double sign) {
    double least = DBL_MAX;
    for (int i = 0; i < KW_RALLY_POINTS; i++) {
        least = fmin(least, sign * car->points[i].z);
    }
    return least;
}

TWIN_TEST(no_point_passes_a_fence_at_any_speed_or_angle) {
    random_source random = {1};
    for (int i = 0; i < 100; i++) {
        double side = i % 2 == 0 ? 1.0 : -1.0;
        float speed = random_between(&random, 2.0f, 80.0f);
        float heading = random_between(&random, -KW_PI, KW_PI);
        kw_vec3 velocity = {random_between(&random, -15.0f, 15.0f), 0.0f, (float)-side * speed};
        start_among(fixed, fence, 2, (kw_point){0, 0, 2.5 * side}, heading, velocity);
        for (int tick = 0; tick < TICKS; tick++) {
            twin_run(&rally, 1);
            car_view car = twin_read(&rally, 0);
            assert_at_least(least_z(&car, side), -0.002);
        }
    }
}

TWIN_TEST(a_car_astride_a_fence_or_a_thin_wall_leaves_by_the_nearer_side) {
    random_source random = {2};
    for (int i = 0; i < 100; i++) {
        double half = i % 2 == 0 ? 0.0 : random_between(&random, 0.0f, 0.4f);
        const kw_float_boundary wall[] = {{50, half, -50, half}, {-50, -half, 50, -half}};
        double side = i % 4 < 2 ? 1.0 : -1.0;
        double offset = side * random_between(&random, 0.05f, 0.6f);
        start_among(fixed, wall, 2, (kw_point){0, 0, offset}, random_between(&random, 0, KW_TAU),
                    KW_ZERO);
        twin_run(&rally, 4 * TICKS);
        car_view car = twin_read(&rally, 0);
        assert_at_least(least_z(&car, side), half);
        assert_true(car.boundary_repairs > 0);
        assert_at_most(kw_length(car.velocity), 5.0);
    }
}

TWIN_TEST(a_car_that_is_mostly_out_of_bounds_is_brought_back_in) {
    start_among(fixed, fence, 1, (kw_point){0, 0, -1.0}, 0.3f, KW_ZERO);
    twin_run(&rally, 4 * TICKS);
    car_view car = twin_read(&rally, 0);
    assert_at_least(least_z(&car, 1.0), 0.0);
}

TWIN_TEST(the_end_of_a_fence_does_not_pass_between_the_wheels) {
    for (int speed = 5; speed <= 80; speed += 15) {
        start_among(fixed, fence, 2, (kw_point){54, 0, 0.1}, -KW_PI / 2,
                    kw_v3((float)-speed, 0, 0));
        twin_run(&rally, TICKS / 2 + 3 * TICKS / speed);
        assert_at_least(twin_read(&rally, 0).position.x, 50.8);
    }
}

TWIN_TEST(the_joints_of_a_straight_boundary_are_not_felt) {
    kw_float_boundary pieces[100];
    for (int i = 0; i < 100; i++) {
        pieces[i] = (kw_float_boundary){50 - i, 0, 49 - i, 0};
    }
    float speeds[2];
    for (int i = 0; i < 2; i++) {
        start_among(fixed, i == 0 ? fence : pieces, i == 0 ? 1 : 100, (kw_point){-45, 0, 1.5},
                    1.65f, kw_v3(30.0f, 0.0f, -2.4f));
        twin_input(&rally, 0, (kw_float_rally_input){.throttle = 0.8f, .steer = -0.6f});
        twin_run(&rally, 5 * TICKS / 2);
        car_view car = twin_read(&rally, 0);
        assert_at_most(least_z(&car, 1.0), 0.06);
        speeds[i] = kw_length(car.velocity);
    }
    assert_near(speeds[1], speeds[0], 0.15);
}

TWIN_TEST(the_ground_is_the_bilinear_surface_through_its_heights) {
    static const float heights[] = {0, 1, 4, 2, 5, 3};
    twin_init(&rally, fixed, (kw_float_course){heights, NULL, 3, 2, 0, 3.0f, 9.81f, 0});
    assert_near(twin_ground(&rally, 3.0, 3.0), 5.0, 0.001);
    assert_near(twin_ground(&rally, 4.5, 0.75), 0.75 * 2.5 + 0.25 * 4.0, 0.001);
    assert_near(twin_ground(&rally, -100.5, 1.5), 1.0, 0.001);
    assert_near(twin_ground(&rally, 100.0, 100.0), 3.0, 0.001);
}

static void start_pair(bool fixed, int32_t method, float mass_ratio, car_start a, car_start b) {
    kw_rally_def def = kw_rally_defaults();
    twin_init(&rally, fixed, (kw_float_course){.crash = method});
    twin_add(&rally, &def, a);
    def.mass *= mass_ratio;
    twin_add(&rally, &def, b);
}

TWIN_TEST(a_crash_keeps_momentum_loses_energy_and_parts_the_cars) {
    random_source random = {3};
    for (int i = 0; i < 200; i++) {
        float ratio = random_between(&random, 0.25f, 4.0f);
        float speed = random_between(&random, 3.0f, 80.0f);
        kw_quat turn = i % 4 < 2 ? random_rotation(&random) : kw_quat_exp(kw_v3(0, (float)i, 0));
        car_start a = {.position = {random_between(&random, -0.5f, 0.5f), 50, -4.5},
                       .velocity = {0, 0, speed}};
        car_start b = {
            {0, 50, 0}, kw_rotate(turn, KW_FORWARD), kw_rotate(turn, KW_UP), KW_ZERO, KW_ZERO};
        start_pair(fixed, i % 2, ratio, a, b);
        twin_run(&rally, TICKS);
        kw_vec3 after_a = twin_read(&rally, 0).velocity, after_b = twin_read(&rally, 1).velocity;
        assert_near3(kw_add_scaled(after_a, after_b, ratio), a.velocity, 0.05);
        assert_at_most(kw_length_squared(after_a) + ratio * kw_length_squared(after_b),
                       speed * speed);
        // A crash with no bounce, at the centres, would give b this share. One at a corner gives
        // less.
        assert_at_least(after_b.z, 0.2f * speed / (1.0f + ratio));
    }
}

TWIN_TEST(like_cars_that_meet_head_on_stop_each_other) {
    for (int i = 0; i < 16; i++) {
        float speed = 10.0f + 5.0f * (float)(i & ~1);
        start_pair(
            fixed, i % 2, 1.0f, (car_start){.position = {0, 50, -3}, .velocity = {0, 0, speed}},
            (car_start){.position = {0, 50, 3}, .forward = {0, 0, -1}, .velocity = {0, 0, -speed}});
        twin_run(&rally, TICKS / 2);
        assert_between(twin_read(&rally, 0).velocity.z, -0.3f * speed, 0.01);
        assert_at_most(twin_read(&rally, 0).position.z, -1.0);
    }
}

TWIN_TEST(boxes_that_cross_with_no_corner_in_the_other_still_meet) {
    for (int32_t method = 0; method < 2; method++) {
        start_pair(fixed, method, 1.0f, (car_start){.position = {0, 52, 0}, .velocity = {0, -4, 0}},
                   (car_start){.position = {0, 50, 0}, .forward = {1, 0, 0}});
        twin_run(&rally, TICKS);
        assert_at_most(twin_read(&rally, 1).velocity.y, -1.99);
    }
}

TWIN_TEST(cars_far_apart_never_touch) {
    // Their squared distances wrap to nothing, or below it, in 32 bits.
    const double distances[] = {800, 1024, 4096, 65536};
    for (size_t i = 0; i < KW_COUNT_OF(distances); i++) {
        start_pair(fixed, 0, 1.0f, (car_start){.position = {0, 50, 0}},
                   (car_start){.position = {0, 50 + distances[i], 0}});
        twin_run(&rally, 4);
        assert_near3(twin_read(&rally, 0).velocity, KW_ZERO, 1e-6);
    }
}

TWIN_TEST(cars_made_in_one_place_come_apart_gently) {
    for (int32_t method = 0; method < 2; method++) {
        start_pair(fixed, method, 1.0f, (car_start){.position = {0, 50, 0}},
                   (car_start){.position = {0, 50, 0}});
        twin_run(&rally, 2 * TICKS);
        kw_vec3 apart = kw_offset(twin_read(&rally, 0).position, twin_read(&rally, 1).position);
        assert_between(kw_length(apart), 1.1, 8.0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_point_passes_a_fence_at_any_speed_or_angle),
        cmocka_unit_test(a_car_astride_a_fence_or_a_thin_wall_leaves_by_the_nearer_side),
        cmocka_unit_test(a_car_that_is_mostly_out_of_bounds_is_brought_back_in),
        cmocka_unit_test(the_end_of_a_fence_does_not_pass_between_the_wheels),
        cmocka_unit_test(the_joints_of_a_straight_boundary_are_not_felt),
        cmocka_unit_test(the_ground_is_the_bilinear_surface_through_its_heights),
        cmocka_unit_test(a_crash_keeps_momentum_loses_energy_and_parts_the_cars),
        cmocka_unit_test(like_cars_that_meet_head_on_stop_each_other),
        cmocka_unit_test(boxes_that_cross_with_no_corner_in_the_other_still_meet),
        cmocka_unit_test(cars_far_apart_never_touch),
        cmocka_unit_test(cars_made_in_one_place_come_apart_gently),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
