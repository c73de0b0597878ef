// Throttle, brake and steering do what the designer's numbers say.
#include "support/rig.h"

typedef struct test_drive {
    kw_world *world;
    kw_vehicle car;
} test_drive;

// On a slope that rises along +Z, already moving up it.
static test_drive start_on(const kw_vehicle_def *def, float slope, float speed, kw_input input) {
    kw_pose ground = {.rotation = kw_quat_exp(kw_scale(KW_LEFT, -slope))};
    test_drive run = {.world = rig_world(60.0f)};
    rig_floor_at(run.world, ground);
    run.car = rig_vehicle(run.world, def, rig_standing(def, ground));
    rig_launch(run.world, run.car, kw_rotate(ground.rotation, kw_v3(0, 0, speed)), KW_ZERO);
    rig_input(run.world, run.car, input);
    return run;
}

static test_drive start(const kw_vehicle_def *def, float speed, kw_input input) {
    return start_on(def, 0.0f, speed, input);
}

static kw_vehicle_state after(test_drive run, float seconds) {
    rig_run(run.world, seconds);
    return rig_read(run.world, run.car);
}

static kw_vehicle_state finish(test_drive run, float seconds) {
    kw_vehicle_state state = after(run, seconds);
    kw_world_destroy(run.world);
    return state;
}

static const kw_input full_throttle = {.throttle = 1.0f};

static float zippy(float u) {
    return 1.0f - (1.0f - u) * (1.0f - u);
}

static float lumbering(float u) {
    return u * u;
}

static float s_shaped(float u) {
    return u * u * (3.0f - 2.0f * u);
}

TEST(speed_follows_the_designers_curve) {
    float (*const shapes[])(float) = {zippy, lumbering, s_shaped};
    for (int i = 0; i < LAND_PRESETS * 3; i++) {
        kw_vehicle_def def = rig_linear(i / 3, 28.0f, 5.0f);
        def.drive.curve.count = 16;
        for (int k = 0; k < 16; k++) {
            def.drive.curve.keys[k] = (kw_vec2){(float)k / 15.0f, shapes[i % 3]((float)k / 15.0f)};
        }
        test_drive run = start(&def, 0.0f, full_throttle);
        for (int quarter = 1; quarter <= 28; quarter++) {
            float expected = 28.0f * shapes[i % 3](fminf((float)quarter / 20.0f, 1.0f));
            assert_near(after(run, 0.25f).speed, expected, 0.02f * 28.0f);
        }
        kw_world_destroy(run.world);
    }
}

TEST(the_throttle_sets_a_share_of_top_speed_from_above_and_below) {
    kw_vehicle_def def = rig_linear(KW_PRESET_KART, 20.0f, 2.0f);
    kw_input half = {.throttle = 0.5f};
    assert_near(finish(start(&def, 0.0f, half), 3.0f).speed, 10.0f, 0.01f);
    assert_near(finish(start(&def, 20.0f, half), 6.0f).speed, 10.0f, 0.01f);
}

TEST(reverse_brakes_first_and_then_has_its_own_speed_and_time) {
    kw_vehicle_def def = rig_linear(KW_PRESET_BUGGY, 20.0f, 4.0f);
    def.drive.time_to_stop = 2.0f;
    def.drive.reverse_speed = 6.0f;
    def.drive.time_to_reverse_speed = 3.0f;
    test_drive run = start(&def, 10.0f, (kw_input){.throttle = -1.0f});
    assert_near(after(run, 1.0f).speed, 0.0f, 0.05f);
    assert_near(after(run, 1.5f).speed, -3.0f, 0.05f);
    assert_near(finish(run, 3.0f).speed, -6.0f, 0.01f);
}

TEST(keys_below_zero_say_how_throttle_checks_a_backward_roll) {
    kw_vehicle_def def = rig_linear(KW_PRESET_KART, 20.0f, 4.0f);
    def.drive.curve = (kw_curve){3, {{-0.5f, -0.5f}, {0.0f, 0.0f}, {1.0f, 1.0f}}};
    assert_near(finish(start(&def, -8.0f, full_throttle), 1.0f).speed, -3.0f, 0.05f);
}

TEST(the_brake_stops_in_its_time_and_never_reverses) {
    for (int preset = 0; preset < LAND_PRESETS; preset++) {
        kw_vehicle_def def = kw_vehicle_preset(preset);
        float top = def.drive.top_speed;
        kw_vehicle_state end = finish(start(&def, top, (kw_input){.brake = 1.0f}), 5.0f);
        float distance = 0.5f * top * def.drive.time_to_stop;
        assert_near(end.pose.position.z, distance, 0.02f * distance);
        assert_near(end.speed, 0.0f, 1e-4f);
    }
}

TEST(coasting_loses_the_stated_speed_each_second) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    def.drive.coasting = 1.5f;
    assert_near(finish(start(&def, 20.0f, (kw_input){0}), 4.0f).speed, 14.0f, 0.02f);
    def.drive.coasting = 0.0f;
    assert_near(finish(start(&def, 20.0f, (kw_input){0}), 10.0f).speed, 20.0f, 0.001f);
}

TEST(speed_above_the_top_fades_over_the_overspeed_time) {
    kw_vehicle_def def = rig_linear(KW_PRESET_KART, 20.0f, 2.0f);
    def.drive.overspeed_time = 2.0f;
    assert_near(finish(start(&def, 40.0f, full_throttle), 2.0f).speed, 20.0f + 20.0f * expf(-1.0f),
                0.1f);
}

TEST(hills_are_felt_by_the_stated_share) {
    float pull = KW_STANDARD_GRAVITY * sinf(15.0f * DEGREES);
    for (int halves = 0; halves <= 2; halves++) {
        kw_vehicle_def def = rig_linear(KW_PRESET_KART, 30.0f, 5.0f);
        def.drive.hill_effect = 0.5f * (float)halves;
        float speed = finish(start_on(&def, 15.0f * DEGREES, 10.0f, full_throttle), 2.0f).speed;
        assert_near(speed, 10.0f + 2.0f * (6.0f - def.drive.hill_effect * pull), 0.1f);
    }
}

TEST(a_curve_that_eases_in_still_pulls_away_uphill) {
    kw_vehicle_def def = rig_linear(KW_PRESET_TRUCK, 20.0f, 10.0f);
    def.drive.curve = (kw_curve){3, {{0.0f, 0.0f}, {0.5f, 0.05f}, {1.0f, 1.0f}}};
    def.drive.hill_effect = 1.0f;
    assert_at_least(finish(start_on(&def, 25.0f * DEGREES, 0.0f, full_throttle), 4.0f).speed, 2.0f);
}

TEST(a_blow_is_felt_and_the_curve_goes_on_from_the_new_speed) {
    kw_vehicle_def def = rig_linear(KW_PRESET_KART, 20.0f, 4.0f);
    test_drive run = start(&def, 20.0f, full_throttle);
    kw_body body = after(run, 1.0f).body;
    kw_vec3 blow = kw_v3(0.0f, 0.0f, -12.0f * def.mass);
    assert_ok(kw_body_add_impulse(run.world, body, blow, KW_ZERO, NULL, &error));
    assert_near(finish(run, 1.0f).speed, 20.0f - 12.0f + 5.0f, 0.05f);
}

TEST(mass_changes_no_bit_of_the_handling) {
    kw_vehicle_state ends[2];
    for (int i = 0; i < 2; i++) {
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_BUGGY);
        def.mass = i == 0 ? 40.0f : 31000.0f;
        ends[i] = finish(start(&def, 3.0f, (kw_input){.throttle = 0.8f, .steer = 0.6f}), 6.0f);
    }
    assert_at_least(ends[0].speed, 10.0f);
    assert_memory_equal(&ends[0].pose, &ends[1].pose, sizeof(kw_pose));
}

// Of the circle through three places on the path of a settled turn.
static float driven_radius(const kw_vehicle_def *def, float throttle, float steer) {
    test_drive run = start(def, 0.0f, (kw_input){.throttle = throttle, .steer = steer});
    kw_point a = after(run, 6.0f).pose.position;
    kw_point b = after(run, 1.0f).pose.position;
    kw_point c = finish(run, 1.0f).pose.position;
    float turn = kw_cross(kw_offset(a, b), kw_offset(b, c)).y;
    assert_true(turn * steer * throttle < 0.0f);
    return rig_distance(a, b) * rig_distance(b, c) * rig_distance(a, c) / (2.0f * fabsf(turn));
}

TEST(the_turn_radius_holds_wherever_the_pivot_and_the_weight_are) {
    for (int i = 0; i < LAND_PRESETS * 3; i++) {
        kw_vehicle_def def = rig_linear(i / 3, 7.0f, 1.0f);
        def.steering.turn_radius = kw_curve_constant(9.0f);
        def.steering.pivot = 2.0f * (float)(i % 3 - 1);
        def.chassis.center_of_mass.x = 0.15f;
        def.chassis.center_of_mass.z = 0.3f * (float)(1 - i % 3);
        assert_near(driven_radius(&def, 1.0f, i % 2 == 0 ? 1.0f : -1.0f), 9.0f, 0.01f * 9.0f);
    }
}

TEST(the_radius_follows_its_curve_over_speed_the_stick_and_reverse) {
    kw_vehicle_def def = rig_linear(KW_PRESET_KART, 20.0f, 1.0f);
    def.steering.turn_radius = (kw_curve){2, {{0.0f, 10.0f}, {20.0f, 30.0f}}};
    assert_near(driven_radius(&def, 1.0f, 1.0f), 30.0f, 0.3f);
    assert_near(driven_radius(&def, 0.5f, 1.0f), 20.0f, 0.2f);
    assert_near(driven_radius(&def, 0.5f, -0.5f), 40.0f, 0.4f);
    assert_near(driven_radius(&def, -1.0f, 1.0f), 10.0f + def.drive.reverse_speed, 0.2f);
}

TEST(a_turn_builds_and_unwinds_in_the_stated_time) {
    kw_vehicle_def def = rig_linear(KW_PRESET_BUGGY, 10.0f, 1.0f);
    def.steering.turn_radius = kw_curve_constant(20.0f);
    def.steering.time_to_full_turn = 1.0f;
    def.steering.pivot = 0.0f;
    test_drive run = start(&def, 10.0f, (kw_input){.throttle = 1.0f, .steer = -1.0f});
    assert_near(after(run, 0.5f).angular_velocity.y, 0.25f, 0.01f);
    assert_near(after(run, 1.0f).angular_velocity.y, 0.5f, 0.005f);
    rig_input(run.world, run.car, full_throttle);
    assert_near(after(run, 0.5f).angular_velocity.y, 0.25f, 0.01f);
    assert_near(finish(run, 0.6f).angular_velocity.y, 0.0f, 1e-4f);
}

TEST(it_turns_on_the_spot_only_if_asked) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_TRUCK);
    def.steering.pivot = 0.0f;
    kw_input right = {.steer = 1.0f};
    assert_near(finish(start(&def, 0.0f, right), 2.0f).angular_velocity.y, 0.0f, 1e-6f);
    def.steering.spot_turn_rate = 1.5f;
    kw_vehicle_state end = finish(start(&def, 0.0f, right), 5.0f);
    assert_near(end.angular_velocity.y, -1.5f, 0.01f);
    assert_near(hypot(end.pose.position.x, end.pose.position.z), 0.0, 0.01);
}

TEST(past_its_grip_it_slides_at_the_drift_angle_and_never_spins) {
    kw_vehicle_def def = rig_linear(KW_PRESET_BUGGY, 25.0f, 2.0f);
    def.steering.turn_radius = kw_curve_constant(8.0f);
    def.steering.pivot = 0.0f;
    def.tires.grip = 1.0f;
    def.tires.drift_angle = 0.4f;
    test_drive run = start(&def, 25.0f, (kw_input){.throttle = 1.0f, .steer = 1.0f});
    rig_run(run.world, 2.0f);
    for (int i = 0; i < 10; i++) {
        kw_vehicle_state state = after(run, 0.5f);
        assert_near(atan2f(state.side_speed, state.speed), 0.4f, 0.04f);
        assert_int_equal(state.move, KW_MOVE_DRIFTING);
    }
    kw_world_destroy(run.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_follows_the_designers_curve),
        cmocka_unit_test(the_throttle_sets_a_share_of_top_speed_from_above_and_below),
        cmocka_unit_test(reverse_brakes_first_and_then_has_its_own_speed_and_time),
        cmocka_unit_test(keys_below_zero_say_how_throttle_checks_a_backward_roll),
        cmocka_unit_test(the_brake_stops_in_its_time_and_never_reverses),
        cmocka_unit_test(coasting_loses_the_stated_speed_each_second),
        cmocka_unit_test(speed_above_the_top_fades_over_the_overspeed_time),
        cmocka_unit_test(hills_are_felt_by_the_stated_share),
        cmocka_unit_test(a_curve_that_eases_in_still_pulls_away_uphill),
        cmocka_unit_test(a_blow_is_felt_and_the_curve_goes_on_from_the_new_speed),
        cmocka_unit_test(mass_changes_no_bit_of_the_handling),
        cmocka_unit_test(the_turn_radius_holds_wherever_the_pivot_and_the_weight_are),
        cmocka_unit_test(the_radius_follows_its_curve_over_speed_the_stick_and_reverse),
        cmocka_unit_test(a_turn_builds_and_unwinds_in_the_stated_time),
        cmocka_unit_test(it_turns_on_the_spot_only_if_asked),
        cmocka_unit_test(past_its_grip_it_slides_at_the_drift_angle_and_never_spins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
