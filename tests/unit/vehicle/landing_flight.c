#include "planes.h"

// The default hull: its wheels hang 0.7 m below the centre, and its far corner is this far off.
#define DEPTH 0.7
#define RADIUS sqrt(1.0 + 0.7 * 0.7 + 4.0)

static kw_flight_def thrown(double height, kw_vec3 velocity) {
    kw_flight_def flight = kw_flight_defaults();
    flight.pose.position.y = height;
    flight.velocity = velocity;
    return flight;
}

static kw_landing_prediction predicted(const kw_flight_def *flight, planes *level) {
    kw_landing_prediction prediction;
    assert_ok(kw_flight_plan(flight, cast_at_planes, level, &prediction, NULL, &error));
    return prediction;
}

// When a throw upward at `rise` has come down by `drop`.
static double fall_time(double rise, double drop, double gravity) {
    return (rise + sqrt(rise * rise + 2.0 * gravity * drop)) / gravity;
}

TEST(a_jump_over_level_ground_ends_where_the_parabola_says) {
    planes level = floor_alone();
    kw_flight_def flight = thrown(0.8, kw_v3(6.0f, 12.0f, 8.0f));
    flight.pose.position.x = 1e5;
    kw_landing_prediction p = predicted(&flight, &level);
    double time = fall_time(12.0, 0.8 - DEPTH, 9.81);
    assert_int_equal(p.type, KW_LANDING_GROUND);
    assert_int_equal(p.surface, 1);
    assert_near(p.time, time, 1e-4);
    assert_near(p.pose.position.x, 1e5 + 6.0 * time, 1e-3);
    assert_near(p.pose.position.y, DEPTH, 1e-3);
    assert_near(p.point.y, 0.0, 1e-3);
    assert_near(p.velocity.y, 12.0 - 9.81 * time, 1e-3);
    assert_at_most(degrees_off(p.pose.rotation, KW_FORWARD, kw_v3(6.0f, 0.0f, 8.0f)), 0.01);
    assert_at_most(level.casts, 7.0 * time + 9.0 + 8.0);

    // Chords lie up to 0.1 m below the arc, so the room is never overstated.
    double clear_until = fall_time(12.0, 0.8 - RADIUS, 9.81);
    double clear_from = 2.0 * 12.0 / 9.81 - clear_until;
    assert_between(p.clear_from, clear_from, clear_from + 0.012);
    assert_between(p.clear_until, clear_until - 0.012, clear_until);
}

TEST(the_step_makes_the_prediction_match_the_games_integrator) {
    planes level = floor_alone();
    kw_flight_def flight = thrown(5.0, kw_v3(0.0f, 10.0f, 0.0f));
    flight.step = 1.0f / 30.0f;
    double height = 5.0, rise = 10.0, time = 0.0;
    while (height > DEPTH) {
        rise -= 9.81 * flight.step;
        height += rise * flight.step;
        time += flight.step;
    }
    assert_near(predicted(&flight, &level).time, time - (height - DEPTH) / rise, 2e-4);
}

TEST(on_any_bank_the_wheels_meet_it_square_and_the_plan_ends_in_the_clear) {
    random_source random = {1};
    for (int i = 0; i < 300; i++) {
        kw_vec3 tilt = kw_scale(kw_flatten(random_direction(&random), KW_UP), 0.5f);
        planes level = {.all = {{.normal = kw_rotate(kw_quat_exp(tilt), KW_UP)}}, .count = 1};
        kw_flight_def flight =
            thrown(12.0, kw_v3(0.0f, 8.0f, random_between(&random, 0.0f, 30.0f)));
        flight.pose.rotation = random_rotation(&random);
        flight.angular_velocity = kw_scale(random_direction(&random), 6.0f);
        flight.landing.style = i % 3;
        kw_landing_prediction p;
        kw_turn_plan plan;
        assert_ok(kw_flight_plan(&flight, cast_at_planes, &level, &p, &plan, &error));
        kw_vec3 normal = level.all[0].normal;
        assert_near(
            p.time,
            fall_time(kw_dot(flight.velocity, normal), 12.0 * normal.y - DEPTH, 9.81 * normal.y),
            1e-3);
        kw_attitude end;
        assert_ok(kw_turn_plan_sample(&plan, p.clear_until, &end, &error));
        assert_at_most(degrees_off(end.rotation, KW_UP, normal), 0.01);
        assert_at_most(degrees_off(end.rotation, KW_FORWARD, kw_flatten(KW_FORWARD, normal)), 27.0);
    }
}

TEST(a_vertical_drop_keeps_its_heading_even_on_a_slope) {
    planes level = {.all = {{.normal = {0.0f, 0.8f, 0.6f}}}, .count = 1};
    kw_flight_def flight = thrown(20.0, kw_v3(0.3f, 0.0f, -0.4f));
    flight.takeoff_rotation = kw_quat_exp(kw_v3(0.0f, 0.5f * KW_PI, 0.0f));
    assert_at_most(degrees_off(predicted(&flight, &level).pose.rotation, KW_FORWARD, KW_LEFT),
                   0.01);
}

TEST(a_jump_taken_in_reverse_lands_in_reverse) {
    planes level = floor_alone();
    kw_flight_def flight = thrown(5.0, kw_v3(3.0f, 5.0f, -15.0f));
    kw_quat rotation = predicted(&flight, &level).pose.rotation;
    assert_at_most(degrees_off(rotation, KW_FORWARD, kw_v3(-3.0f, 0.0f, 15.0f)), 0.01);
}

TEST(a_wall_or_a_ceiling_ends_the_room_but_not_the_flight) {
    planes level = floor_alone();
    level.all[level.count++] = (plane){.point = {0.0, 0.0, 22.0}, .normal = {0.0f, 0.0f, -1.0f}};
    kw_flight_def flight = thrown(10.0, kw_v3(0.0f, 10.0f, 20.0f));
    kw_landing_prediction p = predicted(&flight, &level);
    assert_int_equal(p.type, KW_LANDING_GROUND);
    assert_near(p.contact_time, 1.0, 1e-3);
    assert_near(p.clear_until, (22.0 - RADIUS) / 20.0, 1e-3);
    assert_near(p.time, fall_time(10.0, 10.0 - DEPTH, 9.81), 1e-3);
    assert_near(p.pose.position.z, 20.0, 0.1);

    level.all[1] = (plane){.point = {0.0, 14.0, 0.0}, .normal = {0.0f, -1.0f, 0.0f}};
    p = predicted(&flight, &level);
    double to_ceiling = 20.0 / 9.81 - fall_time(10.0, -3.5, 9.81);
    assert_near(p.contact_time, to_ceiling, 0.025);
    assert_near(p.time, to_ceiling + fall_time(0.0, 13.5 - DEPTH, 9.81), 0.025);
    assert_at_most(degrees_off(p.pose.rotation, KW_UP, KW_UP), 0.01);
}

TEST(a_steep_face_is_ground_only_to_wheels_that_faced_it) {
    kw_vec3 normal = kw_rotate(kw_quat_exp(kw_v3(-75.0f * DEGREES, 0.0f, 0.0f)), KW_UP);
    planes level = {.all = {{.point = {0.0, 0.0, 10.0}, .normal = normal}}, .count = 1};
    kw_flight_def flight = thrown(0.0, kw_v3(0.0f, 10.0f, 15.0f));
    kw_landing_prediction p = predicted(&flight, &level);
    assert_int_equal(p.type, KW_LANDING_WALL);
    assert_at_most(degrees_off(p.pose.rotation, KW_UP, KW_UP), 0.01);

    flight.takeoff_rotation = kw_quat_exp(kw_v3(-60.0f * DEGREES, 0.0f, 0.0f));
    p = predicted(&flight, &level);
    assert_int_equal(p.type, KW_LANDING_GROUND);
    assert_at_most(degrees_off(p.pose.rotation, KW_UP, normal), 0.01);
}

TEST(over_the_void_it_levels_out_against_whatever_gravity_there_is) {
    planes nothing = {0};
    kw_flight_def flight = thrown(0.0, kw_v3(0.0f, 0.0f, 10.0f));
    flight.gravity = kw_v3(-3.0f, 0.0f, 0.0f);
    kw_landing_prediction p = predicted(&flight, &nothing);
    assert_int_equal(p.type, KW_LANDING_VOID);
    assert_near(p.time, flight.landing.look_ahead, 0.0);
    assert_at_most(degrees_off(p.pose.rotation, KW_UP, KW_LEFT), 0.01);

    flight.gravity = KW_ZERO;
    assert_at_most(degrees_off(predicted(&flight, &nothing).pose.rotation, KW_UP, KW_UP), 0.01);
}

TEST(ground_that_moves_is_met_where_it_will_be) {
    planes lift = floor_alone();
    lift.all[0].velocity = kw_v3(9.0f, 3.0f, 0.0f);
    kw_flight_def flight = thrown(10.0, kw_v3(9.0f, 5.0f, 0.0f));
    kw_landing_prediction p = predicted(&flight, &lift);
    assert_near(p.time, fall_time(2.0, 10.0 - DEPTH, 9.81), 1e-3);
    assert_near(p.clear_until, fall_time(2.0, 10.0 - RADIUS, 9.81), 1e-3);
    assert_at_most(degrees_off(p.pose.rotation, KW_FORWARD, KW_FORWARD), 0.01);
}

TEST(a_flight_too_low_to_tumble_in_gets_a_recovery) {
    planes level = floor_alone();
    kw_flight_def flight = thrown(0.8, kw_v3(0.0f, 4.0f, 20.0f));
    kw_landing_prediction p;
    kw_turn_plan plan;
    assert_ok(kw_flight_plan(&flight, cast_at_planes, &level, &p, &plan, &error));
    assert_near(p.clear_until, 0.0, 0.0);
    assert_int_equal(plan.style, KW_TURN_RECOVERY);
    assert_between(plan.duration, 0.5f * p.time, 0.8f * p.time);
}

TEST(a_bad_flight_or_a_bad_hit_is_named_and_changes_nothing) {
    planes level = floor_alone();
    kw_landing_prediction p = {.time = 7.0f};
    kw_flight_def flight = thrown(5.0, kw_v3(NAN, 0.0f, 0.0f));
    assert_refused(kw_flight_plan(&flight, cast_at_planes, &level, &p, NULL, &error),
                   KW_ERROR_ARGUMENT, "velocity");
    flight = thrown(5.0, KW_ZERO);
    assert_refused(kw_flight_plan(&flight, NULL, &level, &p, NULL, &error), KW_ERROR_ARGUMENT,
                   "cast");
    level.all[0].velocity.x = NAN;
    assert_refused(kw_flight_plan(&flight, cast_at_planes, &level, &p, NULL, &error),
                   KW_ERROR_ARGUMENT, "hit.velocity");
    flight.hull.upper.y = flight.hull.lower.y;
    assert_refused(kw_flight_plan(&flight, cast_at_planes, &level, &p, NULL, &error),
                   KW_ERROR_ARGUMENT, "hull.upper");
    assert_near(p.time, 7.0, 0.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_over_level_ground_ends_where_the_parabola_says),
        cmocka_unit_test(the_step_makes_the_prediction_match_the_games_integrator),
        cmocka_unit_test(on_any_bank_the_wheels_meet_it_square_and_the_plan_ends_in_the_clear),
        cmocka_unit_test(a_vertical_drop_keeps_its_heading_even_on_a_slope),
        cmocka_unit_test(a_jump_taken_in_reverse_lands_in_reverse),
        cmocka_unit_test(a_wall_or_a_ceiling_ends_the_room_but_not_the_flight),
        cmocka_unit_test(a_steep_face_is_ground_only_to_wheels_that_faced_it),
        cmocka_unit_test(over_the_void_it_levels_out_against_whatever_gravity_there_is),
        cmocka_unit_test(ground_that_moves_is_met_where_it_will_be),
        cmocka_unit_test(a_flight_too_low_to_tumble_in_gets_a_recovery),
        cmocka_unit_test(a_bad_flight_or_a_bad_hit_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
