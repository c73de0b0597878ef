#include "unit/rally/twin.h"

static twin rally;

static void drive(float throttle, float steer, float brake, int ticks) {
    twin_input(&rally, 0, (kw_float_rally_input){throttle, steer, brake, 0});
    twin_run(&rally, ticks);
}

static float speed(void) {
    return kw_length(twin_read(&rally, 0).velocity);
}

// Of the chassis centre's path over the next `ticks`, from its chord and its change of heading.
static double path_radius(int ticks) {
    car_view from = twin_read(&rally, 0);
    twin_run(&rally, ticks);
    car_view to = twin_read(&rally, 0);
    double turned = kw_angle_between(from.velocity, to.velocity);
    return kw_length(kw_offset(from.position, to.position)) / (2.0 * sin(turned / 2.0));
}

// Ground that rises along +Z, with a car parked on it at this heading.
static void park_on_slope(bool fixed, const kw_rally_def *def, float slope, float heading) {
    static float heights[4];
    heights[2] = heights[3] = 64.0f * tanf(slope);
    twin_init(&rally, fixed, (kw_float_course){heights, NULL, 2, 2, 0, 64.0f, 9.81f, 0});
    kw_vec3 up = kw_v3(0.0f, cosf(slope), -sinf(slope));
    kw_point ground = {32.0, 32.0 * tanf(slope), 32.0};
    twin_add(&rally, def,
             (car_start){.position = kw_move(ground, kw_scale(up, (float)rest_height(def))),
                         .forward = kw_flatten(kw_v3(sinf(heading), 0.0f, cosf(heading)), up),
                         .up = up});
}

TWIN_TEST(it_rests_at_its_ride_height_whatever_the_mass_springs_and_gravity) {
    random_source random = {1};
    for (int i = 0; i < 12; i++) {
        kw_rally_def def = kw_rally_defaults();
        def.mass = random_between(&random, 10.0f, 50000.0f);
        def.suspension.frequency = random_between(&random, 1.0f, 4.0f);
        def.suspension.ride_height = random_between(&random, 0.2f, 0.6f);
        twin_init(&rally, fixed, (kw_float_course){.gravity = random_between(&random, 5, 13)});
        twin_add(&rally, &def, (car_start){.position = {0, 2, 0}});
        twin_run(&rally, 6 * TICKS);
        assert_near(twin_read(&rally, 0).position.y, rest_height(&def), 0.003);
    }
}

TWIN_TEST(it_bounces_at_the_frequency_of_its_suspension) {
    for (int hertz = 1; hertz <= 2; hertz++) {
        kw_rally_def def = kw_rally_defaults();
        def.suspension.frequency = (float)hertz;
        def.suspension.damping = def.suspension.rebound_damping = 0.05f;
        twin_init(&rally, fixed, LEVEL_GROUND);
        twin_add(&rally, &def,
                 (car_start){.position = {0, rest_height(&def), 0}, .velocity = {0, -0.4f, 0}});
        int tick = 0;
        for (int crossings = 0; crossings < 6 && tick < 10 * TICKS; tick++) {
            twin_run(&rally, 1);
            bool above = twin_read(&rally, 0).position.y > rest_height(&def);
            crossings += above == (crossings % 2 == 0) ? 1 : 0;
        }
        assert_near(3.0 * TICKS / tick, hertz, 0.03 * hertz);
    }
}

TWIN_TEST(it_reaches_top_speed_on_time_with_any_gearbox) {
    random_source random = {2};
    for (int32_t gears = 1; gears <= KW_RALLY_MAX_GEARS; gears++) {
        kw_rally_def def = kw_rally_defaults();
        def.gearbox.gears = gears;
        def.tires.model = gears % 2;
        def.drive.top_speed = random_between(&random, 15.0f, 60.0f);
        def.drive.time_to_top_speed = def.drive.top_speed * random_between(&random, 0.35f, 0.5f);
        twin_start(&rally, fixed, &def, 0.0f);
        int tick = 0;
        for (; speed() < 0.998f * def.drive.top_speed && tick < 60 * TICKS; tick++) {
            drive(1.0f, 0.0f, 0.0f, 1);
        }
        assert_near((float)tick / TICKS / def.drive.time_to_top_speed, 1.0, 0.02);
        twin_run(&rally, 3 * TICKS);
        assert_near(speed() / def.drive.top_speed, 1.0, 0.002);
        assert_int_equal(twin_read(&rally, 0).gear, gears);
    }
}

TWIN_TEST(the_torque_curve_shapes_the_run) {
    // With one gear and torque 1 - v/2, speed is 2 (1 - exp(-t ln 2)) in shares of its ends.
    kw_rally_def def = kw_rally_defaults();
    def.gearbox.gears = 1;
    def.tires.model = KW_RALLY_TIRES_VISCOUS;
    def.engine.torque = (kw_curve){2, {{0.0f, 1.0f}, {1.0f, 0.5f}}};
    twin_start(&rally, fixed, &def, 0.0f);
    for (int second = 1; second < 10; second++) {
        drive(1.0f, 0.0f, 0.0f, TICKS);
        assert_near(speed() / def.drive.top_speed, 2.0 * (1.0 - pow(2.0, -second / 10.0)), 0.005);
    }
}

TWIN_TEST(the_brake_stops_it_on_time_and_never_reverses_it) {
    kw_rally_def def = kw_rally_defaults();
    twin_start(&rally, fixed, &def, def.drive.top_speed);
    drive(0.0f, 0.0f, 1.0f, (int)(def.drive.time_to_stop * TICKS / 2));
    assert_near(speed() / def.drive.top_speed, 0.5, 0.01);
    twin_run(&rally, 5 * TICKS);
    assert_at_most(speed(), 0.001);
}

TWIN_TEST(it_still_steers_under_full_brake) {
    kw_rally_def def = kw_rally_defaults();
    twin_start(&rally, fixed, &def, 30.0f);
    drive(0.0f, 1.0f, 1.0f, TICKS);
    float fast = speed();
    assert_at_least(fast * fast / path_radius(TICKS / 4), 0.6f * def.tires.grip * 9.81f);
    assert_at_most(fast, 30.0f - def.drive.top_speed / def.drive.time_to_stop / 2.0f);
}

TWIN_TEST(the_throttle_is_a_share_of_top_speed_in_either_direction) {
    kw_rally_def def = kw_rally_defaults();
    twin_start(&rally, fixed, &def, 0.0f);
    drive(0.4f, 0.0f, 0.0f, 6 * TICKS);
    assert_near(twin_read(&rally, 0).velocity.z, 0.4 * def.drive.top_speed, 0.05);
    drive(-1.0f, 0.0f, 0.0f, 8 * TICKS);
    assert_near(twin_read(&rally, 0).velocity.z, -def.drive.reverse_speed, 0.05);
    assert_int_equal(twin_read(&rally, 0).gear, -1);
    drive(0.0f, 0.0f, 0.0f, 2 * TICKS);
    assert_near(speed(), def.drive.reverse_speed - 2.0f * def.drive.coasting, 0.08);
}

TWIN_TEST(a_manual_gearbox_stays_in_the_gear_that_it_is_given) {
    kw_rally_def def = kw_rally_defaults();
    def.gearbox.automatic = 0;
    twin_start(&rally, fixed, &def, 0.0f);
    drive(1.0f, 0.0f, 0.0f, 8 * TICKS);
    assert_int_equal(twin_read(&rally, 0).gear, 1);
    // The limiter is at five quarters of the red line.
    assert_near(speed(), 1.25 * def.gearbox.first_gear * def.drive.top_speed, 0.2);
    twin_input(&rally, 0, (kw_float_rally_input){.throttle = 1.0f, .gear = 5});
    twin_run(&rally, 12 * TICKS);
    assert_int_equal(twin_read(&rally, 0).gear, 5);
    assert_near(speed(), def.drive.top_speed, 0.1);
}

TWIN_TEST(too_much_engine_spins_the_wheels_and_pulls_by_sliding_grip) {
    kw_rally_def def = kw_rally_defaults();
    def.tires.model = KW_RALLY_TIRES_VISCOUS;
    def.tires.grip = 0.3f;
    def.tires.sliding_grip = 0.2f;
    def.tires.rear_grip = 1.0f;
    twin_start(&rally, fixed, &def, 0.0f);
    drive(1.0f, 0.0f, 0.0f, 3 * TICKS);
    assert_near(speed(), 3.0 * 0.2 * 9.81, 0.05);
    for (int wheel = 0; wheel < KW_RALLY_WHEELS; wheel++) {
        assert_true(twin_read(&rally, 0).wheels[wheel].sliding);
    }

    def.axles.front_share = 0.0f;
    twin_start(&rally, fixed, &def, 0.0f);
    drive(1.0f, 0.0f, 0.0f, TICKS);
    assert_false(twin_read(&rally, 0).wheels[KW_WHEEL_FRONT_LEFT].sliding);
    assert_true(twin_read(&rally, 0).wheels[KW_WHEEL_REAR_LEFT].sliding);
}

TWIN_TEST(full_lock_turns_right_in_the_turn_radius) {
    for (int32_t i = 0; i < 4; i++) {
        kw_rally_def def = kw_rally_defaults();
        def.tires.model = i % 2;
        def.steering.turn_radius = i < 2 ? 6.0f : 15.0f;
        twin_start(&rally, fixed, &def, 0.0f);
        drive(0.06f, 1.0f, 0.0f, 3 * TICKS);
        assert_at_most(twin_read(&rally, 0).position.x, -0.5);
        assert_near(path_radius(2 * TICKS) / def.steering.turn_radius, 1.0, 0.02);
    }
}

TWIN_TEST(it_corners_no_harder_than_its_grip_and_leans_out_of_the_turn) {
    kw_rally_def def = kw_rally_defaults();
    def.tires.grip = def.tires.sliding_grip = 0.7f;
    twin_start(&rally, fixed, &def, 20.0f);
    drive(20.0f / def.drive.top_speed, 1.0f, 0.0f, 4 * TICKS);
    double pull = 20.0 * 20.0 / path_radius(TICKS) / 9.81;
    assert_between(pull, 0.6, 0.7 * def.tires.rear_grip);
    // The upper half leans on the shocks: each way, mass * (pull + g lean) * height = stiffness *
    // lean * (width / 2)^2.
    double omega = KW_TAU * def.suspension.frequency, height = 1.1, half_width = 0.9;
    double lean = pull * 9.81 * height / (pow(omega * half_width, 2) - 9.81 * height);
    assert_near(-twin_read(&rally, 0).left.y / lean, 1.0, 0.15);
}

TWIN_TEST(a_tall_car_on_sticky_tyres_rolls_over_and_then_rights_itself) {
    kw_rally_def def = kw_rally_defaults();
    def.chassis.size.y = 1.5f;
    def.tires.grip = def.tires.sliding_grip = 1.6f;
    twin_start(&rally, fixed, &def, 20.0f);
    float lowest = 1.0f;
    for (int tick = 0; tick < 3 * TICKS; tick++) {
        drive(0.5f, 1.0f, 0.0f, 1);
        lowest = kw_min(lowest, twin_read(&rally, 0).up.y);
    }
    assert_at_most(lowest, 0.2);
    drive(0.0f, 0.0f, 1.0f, 12 * TICKS);
    assert_at_least(twin_read(&rally, 0).up.y, 0.999);
}

TWIN_TEST(it_gets_up_from_its_side_roof_or_nose_only_if_it_may) {
    const car_start falls[] = {{.position = {0, 1.0, 0}, .up = {1, 0, 0}},
                               {.position = {0, 0.5, 0}, .up = {0, -1, 0}},
                               {.position = {0, 1.8, 0}, .forward = {0, -1, 0}, .up = {0, 0, 1}}};
    for (size_t i = 0; i < 2 * KW_COUNT_OF(falls); i++) {
        kw_rally_def def = kw_rally_defaults();
        def.righting.enabled = (int32_t)(i % 2);
        twin_init(&rally, fixed, LEVEL_GROUND);
        twin_add(&rally, &def, falls[i / 2]);
        twin_run(&rally, 4 * TICKS);
        assert_int_equal(twin_read(&rally, 0).up.y > 0.95f, def.righting.enabled);
    }
}

TWIN_TEST(parked_on_any_slope_it_does_not_creep) {
    for (int i = 0; i < 16; i++) {
        kw_rally_def def = kw_rally_defaults();
        def.tires.model = i % 2;
        park_on_slope(fixed, &def, (float)(i % 4) * 10.0f * DEGREES, (float)i);
        drive(0.0f, 0.0f, 1.0f, 5 * TICKS);
        kw_point parked = twin_read(&rally, 0).position;
        twin_run(&rally, 30 * TICKS);
        assert_at_most(kw_length(kw_offset(parked, twin_read(&rally, 0).position)), 0.001);
    }
}

TWIN_TEST(on_a_slope_too_steep_for_its_tyres_it_slides_by_kinetic_friction) {
    kw_rally_def def = kw_rally_defaults();
    def.tires.model = KW_RALLY_TIRES_VISCOUS;
    def.tires.grip = 0.2f;
    def.tires.sliding_grip = 0.1f;
    def.tires.rear_grip = 1.0f;
    float slope = 20.0f * DEGREES;
    park_on_slope(fixed, &def, slope, 0.0f);
    drive(0.0f, 0.0f, 1.0f, 3 * TICKS);
    assert_near(speed(), 3.0f * 9.81f * (sinf(slope) - 0.1f * cosf(slope)), 0.05);
}

TWIN_TEST(on_its_roof_it_slows_by_kinetic_and_viscous_friction) {
    kw_rally_def def = kw_rally_defaults();
    def.righting.enabled = 0;
    twin_init(&rally, fixed, LEVEL_GROUND);
    twin_add(&rally, &def,
             (car_start){.position = {0, 0.446, 0}, .up = {0, -1, 0}, .velocity = {0, 0, 20}});
    twin_run(&rally, 2 * TICKS);
    // dv/dt = -mu g - b v, where half the points touch.
    double mu_g = def.contact.kinetic_friction * 9.81, b = def.contact.viscous_friction / 2.0;
    assert_near(speed(), (20.0 + mu_g / b) * exp(-2.0 * b) - mu_g / b, 0.1);
}

TWIN_TEST(its_wheels_are_drawn_on_the_ground_and_turn_as_it_rolls) {
    kw_rally_def def = kw_rally_defaults();
    twin_start(&rally, fixed, &def, 20.0f);
    drive(0.5f, 0.7f, 0.0f, 2 * TICKS);
    car_view car = twin_read(&rally, 0);
    kw_mat3 axes = {car.left, car.up, car.forward};
    for (int wheel = 0; wheel < KW_RALLY_WHEELS; wheel++) {
        kw_point hub = kw_move(car.position, kw_mat3_apply(&axes, car.wheels[wheel].hub));
        assert_near(hub.y, def.suspension.wheel_radius, 0.015);
    }
    def.drive.coasting = 0.0f;
    twin_start(&rally, fixed, &def, 1.0f);
    twin_run(&rally, TICKS);
    assert_near(twin_read(&rally, 0).wheels[0].turns, 1.0f / (KW_TAU * def.suspension.wheel_radius),
                0.002);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_rests_at_its_ride_height_whatever_the_mass_springs_and_gravity),
        cmocka_unit_test(it_bounces_at_the_frequency_of_its_suspension),
        cmocka_unit_test(it_reaches_top_speed_on_time_with_any_gearbox),
        cmocka_unit_test(the_torque_curve_shapes_the_run),
        cmocka_unit_test(the_brake_stops_it_on_time_and_never_reverses_it),
        cmocka_unit_test(it_still_steers_under_full_brake),
        cmocka_unit_test(the_throttle_is_a_share_of_top_speed_in_either_direction),
        cmocka_unit_test(a_manual_gearbox_stays_in_the_gear_that_it_is_given),
        cmocka_unit_test(too_much_engine_spins_the_wheels_and_pulls_by_sliding_grip),
        cmocka_unit_test(full_lock_turns_right_in_the_turn_radius),
        cmocka_unit_test(it_corners_no_harder_than_its_grip_and_leans_out_of_the_turn),
        cmocka_unit_test(a_tall_car_on_sticky_tyres_rolls_over_and_then_rights_itself),
        cmocka_unit_test(it_gets_up_from_its_side_roof_or_nose_only_if_it_may),
        cmocka_unit_test(parked_on_any_slope_it_does_not_creep),
        cmocka_unit_test(on_a_slope_too_steep_for_its_tyres_it_slides_by_kinetic_friction),
        cmocka_unit_test(on_its_roof_it_slows_by_kinetic_and_viscous_friction),
        cmocka_unit_test(its_wheels_are_drawn_on_the_ground_and_turn_as_it_rolls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
