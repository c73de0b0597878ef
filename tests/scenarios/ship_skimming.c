#include "support/ships.h"

#include <math.h>

static const kw_input full_throttle = {.throttle = 1.0f};

TEST(it_hovers_at_its_height_whatever_the_gravity_mass_and_tick_rate) {
    static const struct {
        float gravity, mass, tick_hz;
    } cases[] = {{1.6f, 0.0f, 60.0f}, {9.81f, 5.0f, 20.0f}, {80.0f, 1e6f, 240.0f}};
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        kw_world_def world_def = kw_world_defaults();
        world_def.gravity.y = -cases[i].gravity;
        world_def.tick_hz = cases[i].tick_hz;
        kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
        def.mass = cases[i].mass;
        def.repulsor.height = 2.3f;
        flight f = {rig_world_from(&world_def), {0}};
        rig_floor(f.world);
        f.ship = ship_add(f.world, &def, kw_pose_at(0.0, 4.0, 0.0, 0.0f));
        kw_vehicle_state end = flight_run(f, (kw_input){0}, 5.0f);
        assert_near(end.pose.position.y, 2.3, 0.002);
        assert_at_most(kw_length(end.velocity), 0.001);
        assert_int_equal(end.grounded, KW_WHEEL_COUNT);
        assert_near(end.wheels[0].load / flight_state(f).mass, cases[i].gravity / 4.0f, 0.01);
        kw_world_destroy(f.world);
    }
}

TEST(the_thruster_follows_its_velocity_curve) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    def.drive.top_speed = 60.0f;
    def.drive.time_to_top_speed = 4.0f;
    def.drive.curve = (kw_curve){2, {{0.0f, 0.0f}, {1.0f, 1.0f}}};
    flight f = flight_hovering(&def);
    assert_near(flight_run(f, full_throttle, 1.0f).speed, 15.0, 0.05);
    assert_near(flight_run(f, full_throttle, 2.0f).speed, 45.0, 0.05);
    assert_near(flight_run(f, full_throttle, 3.0f).speed, 60.0, 0.01);
    assert_near(flight_run(f, (kw_input){.brake = 1.0f}, 0.5f * def.drive.time_to_stop).speed, 30.0,
                0.1);
    kw_world_destroy(f.world);
}

static double hill_at(double z) {
    return z > 100.0 && z < 160.0 ? 1.5 * (1.0 - cos(KW_TAU_DOUBLE * (z - 100.0) / 60.0)) : 0.0;
}

// At 90 m/s, toward a smooth hill 3 m high and 60 m long.
static flight toward_the_hill(uint32_t buttons) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    def.drive.top_speed = 90.0f;
    flight f = flight_at(&def, (double)def.repulsor.height);
    kw_vec2 profile[63] = {{-50.0f, 0.0f}, [62] = {900.0f, 0.0f}};
    for (int i = 0; i <= 60; i++) {
        profile[i + 1] = (kw_vec2){100.0f + (float)i, (float)hill_at(100.0 + i)};
    }
    rig_strip(f.world, profile, KW_COUNT_OF(profile), 100.0f);
    rig_launch(f.world, f.ship, kw_v3(0.0f, 0.0f, 90.0f), KW_ZERO);
    rig_input(f.world, f.ship, (kw_input){.throttle = 1.0f, .buttons = buttons});
    return f;
}

TEST(a_tight_repulsor_follows_a_hill_at_90_metres_a_second) {
    flight f = toward_the_hill(KW_SHIP_BUTTON_COMBAT);
    for (int i = 0; i < 240; i++) {
        kw_point at = flight_step(f).pose.position;
        assert_between(at.y - hill_at(at.z), 1.0, 2.5);
    }
    assert_int_equal(rig_count_events(f.world, KW_EVENT_COLLISION), 0);
    kw_world_destroy(f.world);
}

TEST(a_loose_repulsor_jumps_no_higher_than_a_ballistic_launch) {
    double slope = 1.5 * KW_TAU_DOUBLE / 60.0, rise = 90.0 * sin(atan(slope));
    double ballistic = 1.6 + 1.5 + rise * rise / (2.0 * 9.81), highest = 0.0;
    flight f = toward_the_hill(0);
    for (int i = 0; i < 480; i++) {
        highest = fmax(highest, flight_step(f).pose.position.y);
    }
    assert_between(highest, 8.0, ballistic);
    assert_near(flight_read(f).pose.position.y, 1.6, 0.01);
    assert_int_equal(rig_count_events(f.world, KW_EVENT_COLLISION), 0);
    kw_world_destroy(f.world);
}

// How far above its hold on the crest it rises, off a ramp 60 m high at top speed.
static double jump_off(float slope, float max_jump) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    def.repulsor.max_jump = max_jump;
    flight f = flight_cruising(&def);
    const kw_vec2 ramp[] = {{80.0f, 0.0f}, {80.0f + 60.0f / tanf(slope), 60.0f}};
    rig_strip(f.world, ramp, KW_COUNT_OF(ramp), 100.0f);
    double left_at = 0.0, highest = 0.0;
    for (int tick = 0; tick < 600; tick++) {
        kw_vehicle_state state = flight_step(f);
        float clearance = flight_state(f).shared.parameters[KW_SHIP_PARAM_CLEARANCE];
        if (clearance < def.repulsor.height + def.repulsor.reach) {
            left_at = fmax(left_at, state.pose.position.y);
        }
        highest = fmax(highest, state.pose.position.y);
    }
    kw_world_destroy(f.world);
    return highest - left_at;
}

TEST(a_steep_crest_throws_it_to_its_greatest_jump_and_no_higher) {
    for (int degrees = 25; degrees <= 45; degrees += 10) {
        float slope = (float)degrees * DEGREES, climb = 55.0f * sinf(slope);
        // Hold is lost somewhere within a tick.
        float margin = climb * SHIP_TICK, ballistic = climb * climb / (2.0f * 9.81f);
        assert_near(jump_off(slope, 5.0f), 5.0, margin);
        assert_near(jump_off(slope, 20.0f), 20.0, margin);
        assert_between(jump_off(slope, 0.0f), 0.8f * ballistic, ballistic + margin);
    }
}

TEST(the_repulsor_stops_a_fall_of_100_metres_a_second_untouched) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    flight f = flight_at(&def, 200.0);
    rig_floor(f.world);
    rig_launch(f.world, f.ship, kw_v3(0.0f, -100.0f, 0.0f), KW_ZERO);
    for (int i = 0; i < 360; i++) {
        assert_at_least(flight_step(f).pose.position.y, 0.46);
    }
    assert_near(flight_read(f).pose.position.y, 1.6, 0.01);
    kw_world_destroy(f.world);
}

TEST(it_lies_square_to_a_slope_and_stays_put) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    flight f = flight_at(&def, 2.5);
    kw_quat tilt = kw_quat_from_axis_angle(kw_v3(1.0f, 0.0f, 2.0f), 25.0f * DEGREES);
    rig_floor_at(f.world, (kw_pose){.rotation = tilt});
    kw_vehicle_state end = flight_run(f, (kw_input){0}, 5.0f);
    kw_vec3 normal = kw_rotate(tilt, KW_UP);
    assert_near3(roof_of(end), normal, 0.002);
    assert_near(kw_dot(kw_offset((kw_point){0}, end.pose.position), normal), 1.6, 0.005);
    assert_at_most(kw_length(end.velocity), 0.01);
    kw_world_destroy(f.world);
}

TEST(it_rides_a_platform_that_moves) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    flight f = flight_at(&def, 2.1);
    kw_body deck = rig_box(f.world, KW_MOTION_KINEMATIC, kw_v3(60.0f, 1.0f, 60.0f),
                           kw_pose_at(0.0, 0.0, 0.0, 0.0f));
    assert_ok(kw_body_set_velocity(f.world, deck, kw_v3(3.0f, 2.0f, -4.0f), KW_ZERO, &error));
    kw_vehicle_state end = flight_run(f, (kw_input){0}, 4.0f);
    assert_near3(end.velocity, kw_v3(3.0f, 2.0f, -4.0f), 0.01);
    assert_near(end.pose.position.y, 2.1 + 2.0 * 4.0, 0.01);
    kw_world_destroy(f.world);
}

TEST(it_skims_over_water_as_over_land) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    flight f = flight_at(&def, 6.0);
    kw_water_def sea = kw_water_defaults();
    assert_ok(((void)kw_water_create(f.world, &sea, &error), error.status));
    kw_vehicle_state end = flight_run(f, full_throttle, 6.0f);
    assert_near(end.pose.position.y, def.repulsor.height, 0.01);
    assert_near(end.speed, def.drive.top_speed, 0.01);
    kw_world_destroy(f.world);
}

TEST(a_modifier_scales_its_top_speed) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    flight f = flight_cruising(&def);
    kw_modifier faster = {.seconds = 60.0f, .top_speed = 1.4f, .acceleration = 1.0f, .grip = 1.0f};
    assert_ok(kw_vehicle_add_modifier(f.world, f.ship, &faster, &error));
    assert_near(flight_run(f, full_throttle, 6.0f).speed, 1.4f * def.drive.top_speed, 0.01);
    kw_world_destroy(f.world);
}

TEST(it_turns_at_its_rate_and_banks_into_the_turn) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    flight f = flight_cruising(&def);
    kw_vehicle_state end = flight_run(f, (kw_input){.throttle = 1.0f, .steer = 1.0f}, 4.0f);
    assert_near3(end.angular_velocity, kw_v3(0.0f, -def.steering.yaw_rate, 0.0f), 0.01);
    assert_near(kw_length(end.velocity), def.drive.top_speed, 0.5);
    assert_near(asin((double)kw_rotate(end.pose.rotation, KW_LEFT).y), def.bank.angle, 0.02);
    assert_near(end.pose.position.y, def.repulsor.height, 0.01);
    assert_between(flight_state(f).flaps.yaw, 0.5, 1.0);
    assert_int_equal(end.move, KW_MOVE_TURNING);
    kw_world_destroy(f.world);
}

TEST(it_comes_round_to_an_aim_within_its_acceleration_limit) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    def.align.max_acceleration = 3.0f;
    flight f = flight_hovering(&def);
    rig_input(f.world, f.ship, (kw_input){.aim = {-30.0f, 10.0f, -40.0f}});
    kw_vec3 spin = KW_ZERO;
    for (int i = 0; i < 360; i++) {
        kw_vec3 next = flight_step(f).angular_velocity;
        assert_at_most(kw_length(kw_sub(next, spin)) / SHIP_TICK, 3.001);
        spin = next;
    }
    assert_near3(nose_of(flight_read(f)), kw_v3(-0.6f, 0.0f, -0.8f), 0.002);
    kw_world_destroy(f.world);
}

// Side speed fades at 1 / slide_time and is fed by the share of the turn that is not carved.
TEST(drifting_slides_by_the_angle_that_its_settings_give) {
    for (int drifts = 0; drifts < 2; drifts++) {
        kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
        def.bank.angle = 0.0f;
        flight f = flight_cruising(&def);
        kw_input input = {.throttle = 1.0f, .steer = 0.5f, .buttons = drifts ? KW_BUTTON_DRIFT : 0};
        kw_vehicle_state end = flight_run(f, input, 8.0f);
        double expected = drifts ? 0.7 * 0.9 * 0.7 : 0.1 * 0.75 * 0.2;
        assert_near(end.side_speed / end.speed, expected, 0.1 * expected);
        assert_int_equal(end.move, drifts ? KW_MOVE_DRIFTING : KW_MOVE_TURNING);
        kw_world_destroy(f.world);
    }
}

TEST(a_dash_goes_its_distance_and_keeps_the_speed) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    flight f = flight_cruising(&def);
    kw_vehicle_state end =
        flight_run(f, (kw_input){.throttle = 1.0f, .buttons = KW_SHIP_BUTTON_DASH_LEFT}, 0.5f);
    assert_near(end.pose.position.x, def.dash.distance, 0.03);
    assert_near3(end.velocity, kw_scale(KW_FORWARD, def.drive.top_speed), 0.01);

    const kw_input right = {.throttle = 1.0f, .buttons = KW_SHIP_BUTTON_DASH_RIGHT};
    assert_near(flight_run(f, right, 0.5f).pose.position.x, def.dash.distance, 0.03);
    flight_run(f, full_throttle, 0.1f);
    assert_near(flight_run(f, right, 1.0f).pose.position.x, 0.0, 0.03);

    end = flight_run(f, (kw_input){.throttle = 1.0f, .buttons = KW_SHIP_BUTTON_DASH_UP},
                     def.dash.time);
    assert_near(end.pose.position.y, def.repulsor.height + def.dash.height, 0.03);
    assert_near(flight_run(f, full_throttle, 4.0f).pose.position.y, def.repulsor.height, 0.01);
    kw_world_destroy(f.world);
}

// Returns how high it went.
static double meet_block(float speed, kw_vec3 size, float look_time, uint32_t collisions) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    def.drive.top_speed = speed;
    def.look_ahead.time = look_time;
    flight f = flight_cruising(&def);
    rig_box(f.world, KW_MOTION_STATIC, size,
            kw_pose_at(0.0, 0.5 * (double)size.y, 1.5 * (double)speed + 10.0, 0.0f));
    double highest = 0.0;
    for (int i = 0; i < 240; i++) {
        highest = fmax(highest, flight_step(f).pose.position.y);
    }
    assert_int_equal(kw_min_u32(rig_count_events(f.world, KW_EVENT_COLLISION), 1), collisions);
    kw_world_destroy(f.world);
    return highest;
}

TEST(look_ahead_lifts_it_over_what_it_would_hit) {
    random_source random = {6};
    for (int i = 0; i < 30; i++) {
        float speed = random_between(&random, 10.0f, 90.0f);
        kw_vec3 size = {random_between(&random, 1.0f, 20.0f), 0.0f, 0.0f};
        size.y = random_between(&random, 1.5f, 8.0f);
        size.z = random_between(&random, 0.2f, 10.0f);
        assert_between(meet_block(speed, size, 0.9f, 0), size.y, size.y + 6.0f);
        (void)meet_block(speed, size, 0.0f, 1);
    }
}

TEST(it_takes_a_sharp_ramp_of_any_slope_up_to_45_degrees_untouched) {
    for (int i = 0; i < 27; i++) {
        kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
        def.drive.top_speed = 20.0f + 30.0f * (float)(i % 3);
        float rise = tanf((5.0f + 5.0f * floorf((float)i / 3.0f)) * DEGREES);
        const kw_vec2 profile[] = {{-50.0f, 0.0f}, {80.0f, 0.0f}, {880.0f, 800.0f * rise}};
        flight f = flight_at(&def, (double)def.repulsor.height);
        rig_strip(f.world, profile, KW_COUNT_OF(profile), 100.0f);
        rig_launch(f.world, f.ship, kw_scale(KW_FORWARD, def.drive.top_speed), KW_ZERO);
        kw_vehicle_state end = flight_run(f, full_throttle, 80.0f / def.drive.top_speed + 4.0f);
        kw_vec3 normal = kw_direction(kw_v3(0.0f, 1.0f, -rise), KW_UP);
        kw_vec3 from_foot = kw_offset((kw_point){0.0, 0.0, 80.0}, end.pose.position);
        assert_int_equal(rig_count_events(f.world, KW_EVENT_COLLISION), 0);
        assert_near(kw_dot(from_foot, normal), def.repulsor.height, 0.1);
        kw_world_destroy(f.world);
    }
}

TEST(look_ahead_does_not_try_for_a_cliff) {
    assert_at_most(meet_block(15.0f, kw_v3(40.0f, 30.0f, 5.0f), 0.9f, 1), 2.5);
}

TEST(a_boost_goes_by_the_ships_own_def_skimming_or_flying) {
    for (int32_t flying = 0; flying < 2; flying++) {
        kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
        def.boost.top_speed = 2.0f;
        def.starts_flying = flying;
        flight f = flight_cruising(&def);
        float usual = flight_run(f, full_throttle, 6.0f).speed;
        assert_ok(kw_vehicle_boost(f.world, f.ship, 10.0f, &error));
        assert_near(flight_run(f, (kw_input){0}, 6.0f).speed, 2.0f * usual, 0.1);
        kw_world_destroy(f.world);
    }
}

TEST(it_gains_from_the_slipstream_of_a_ship_ahead) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    def.slipstream.length = 200.0f;
    flight f = flight_cruising(&def);
    kw_vehicle leader = ship_add(f.world, &def, kw_pose_at(0, def.repulsor.height, 100, 0));
    rig_launch(f.world, leader, kw_scale(KW_FORWARD, def.drive.top_speed), KW_ZERO);
    rig_input(f.world, leader, full_throttle);
    assert_near(flight_run(f, full_throttle, 5.0f).speed,
                def.slipstream.top_speed * def.drive.top_speed, 0.1);
    kw_world_destroy(f.world);
}

TEST(it_stays_level_over_slats_that_a_ray_would_fall_between) {
    for (int trial = 0; trial < 6; trial++) {
        kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
        flight f = flight_at(&def, (double)def.repulsor.height);
        rig_floor_at(f.world, kw_pose_at(0, trial % 2 == 0 ? -0.5 : -50, 0, 0));
        rig_box(f.world, KW_MOTION_STATIC, kw_v3(20, 0.2f, 20), kw_pose_at(0, -0.1, 0, 0));
        for (int slat = -12; slat <= 12; slat++) {
            rig_box(f.world, KW_MOTION_STATIC, kw_v3(0.2f, 0.2f, 400),
                    kw_pose_at(0.3 * slat + 0.05 * trial, -0.1, 210, 0));
        }
        rig_input(f.world, f.ship, (kw_input){.throttle = 0.3f});
        for (int tick = 0; tick < 240; tick++) {
            kw_vehicle_state state = flight_step(f);
            assert_at_most(rig_tilt(state.pose), 2 * DEGREES);
            assert_near(state.pose.position.y, def.repulsor.height, 0.03);
        }
        assert_at_least(flight_read(f).pose.position.z, 40);
        kw_world_destroy(f.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_hovers_at_its_height_whatever_the_gravity_mass_and_tick_rate),
        cmocka_unit_test(the_thruster_follows_its_velocity_curve),
        cmocka_unit_test(a_tight_repulsor_follows_a_hill_at_90_metres_a_second),
        cmocka_unit_test(a_loose_repulsor_jumps_no_higher_than_a_ballistic_launch),
        cmocka_unit_test(a_steep_crest_throws_it_to_its_greatest_jump_and_no_higher),
        cmocka_unit_test(the_repulsor_stops_a_fall_of_100_metres_a_second_untouched),
        cmocka_unit_test(it_lies_square_to_a_slope_and_stays_put),
        cmocka_unit_test(it_rides_a_platform_that_moves),
        cmocka_unit_test(it_skims_over_water_as_over_land),
        cmocka_unit_test(a_modifier_scales_its_top_speed),
        cmocka_unit_test(it_turns_at_its_rate_and_banks_into_the_turn),
        cmocka_unit_test(it_comes_round_to_an_aim_within_its_acceleration_limit),
        cmocka_unit_test(drifting_slides_by_the_angle_that_its_settings_give),
        cmocka_unit_test(a_dash_goes_its_distance_and_keeps_the_speed),
        cmocka_unit_test(look_ahead_lifts_it_over_what_it_would_hit),
        cmocka_unit_test(it_takes_a_sharp_ramp_of_any_slope_up_to_45_degrees_untouched),
        cmocka_unit_test(look_ahead_does_not_try_for_a_cliff),
        cmocka_unit_test(a_boost_goes_by_the_ships_own_def_skimming_or_flying),
        cmocka_unit_test(it_gains_from_the_slipstream_of_a_ship_ahead),
        cmocka_unit_test(it_stays_level_over_slats_that_a_ray_would_fall_between),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
