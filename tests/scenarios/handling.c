// Drift, handbrake, downforce, forces at the wheels, the outputs for sound, and the presets that
// show them off.
#include "support/rig.h"

typedef struct test_drive {
    kw_world *world;
    kw_vehicle car;
} test_drive;

static test_drive start(const kw_vehicle_def *def, float speed) {
    test_drive run = {.world = rig_world(60.0f)};
    rig_floor(run.world);
    run.car = rig_parked(run.world, def);
    rig_launch(run.world, run.car, kw_v3(0.0f, 0.0f, speed), KW_ZERO);
    rig_hold(run.world, run.car, (kw_input){.throttle = speed / def->drive.top_speed}, 0.1f);
    return run;
}

static kw_vehicle_state hold(test_drive run, kw_input input, float seconds) {
    return rig_hold(run.world, run.car, input, seconds);
}

static kw_input drifting(float steer) {
    return (kw_input){.throttle = 1.0f, .steer = steer, .buttons = KW_BUTTON_DRIFT};
}

// From how far the path turns in a tenth of a second.
static float path_radius(test_drive run, kw_input input) {
    kw_vec3 before = rig_read(run.world, run.car).velocity;
    kw_vec3 after = hold(run, input, 0.1f).velocity;
    return 0.1f * kw_length(after) / kw_angle_between(before, after);
}

TEST(the_button_hops_to_the_stated_height) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    def.drift.hop_height = 0.5f;
    test_drive run = start(&def, 20.0f);
    double highest = 0.0;
    for (int tick = 0; tick < 120; tick++) {
        highest = fmax(highest, hold(run, drifting(0.0f), 1.0f / 60.0f).pose.position.y);
    }
    assert_near(highest, rig_rest_height(&def) + 0.5f, 0.025f);
    assert_int_equal(rig_count_events(run.world, KW_EVENT_TAKEOFF), 1);
    assert_int_equal(rig_read(run.world, run.car).drift.side, 0);
    kw_world_destroy(run.world);
}

TEST(a_drift_keeps_its_speed_and_angle_while_the_stick_tightens_and_widens_it) {
    for (int side = -1; side <= 1; side += 2) {
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
        test_drive run = start(&def, def.drive.top_speed);
        hold(run, drifting((float)side), 1.5f);
        for (int inward = 1; inward >= -1; inward -= 2) {
            kw_input input = drifting((float)(side * inward));
            kw_vehicle_state state = hold(run, input, 1.0f);
            float radius = inward > 0 ? def.drift.tight_radius : def.drift.wide_radius;
            assert_near(path_radius(run, input), radius, 0.02f * radius);
            assert_near(kw_length(state.velocity), def.drive.top_speed,
                        0.01f * def.drive.top_speed);
            assert_near(atan2f(state.side_speed, state.speed), (float)side * def.drift.angle,
                        0.02f);
            assert_int_equal(state.drift.side, side);
            assert_int_equal(state.move, KW_MOVE_DRIFTING);
            assert_at_least(state.wheels[KW_WHEEL_REAR_LEFT].slip, 10.0f);
        }
        kw_vehicle_state state = hold(run, (kw_input){.throttle = 1.0f}, 0.6f);
        assert_near(state.side_speed, 0.0f, 0.01f);
        assert_near(state.angular_velocity.y, 0.0f, 0.01f);
        kw_world_destroy(run.world);
    }
}

TEST(charge_builds_through_the_tiers_to_their_boosts) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    def.drift.hop_height = 0.0f;
    for (int tier = 0; tier <= KW_DRIFT_TIERS; tier++) {
        test_drive run = start(&def, def.drive.top_speed);
        float seconds =
            tier == 0 ? def.drift.tiers[0].charge - 0.1f : def.drift.tiers[tier - 1].charge + 0.1f;
        assert_int_equal(hold(run, drifting(1.0f), seconds).drift.tier, tier);
        kw_input straight = {.throttle = 1.0f};
        float boost = tier == 0 ? 0.0f : def.drift.tiers[tier - 1].boost;
        assert_near(hold(run, straight, 1.0f / 60.0f).boost_time, boost, 1e-6f);
        float speed = def.drive.top_speed * (tier == 0 ? 1.0f : def.boost.top_speed);
        assert_near(kw_length(hold(run, straight, 0.5f).velocity), speed, 0.02f * speed);
        assert_int_equal(rig_count_events(run.world, KW_EVENT_BOOST), tier > 0);
        kw_world_destroy(run.world);
    }
}

TEST(a_drift_needs_speed_and_earns_nothing_if_it_dies) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    test_drive run = start(&def, 5.0f);
    kw_input slow = drifting(1.0f);
    slow.throttle = 0.2f;
    assert_int_equal(hold(run, slow, 2.0f).drift.side, 0);
    assert_int_equal(hold(run, drifting(1.0f), 4.0f).drift.tier, KW_DRIFT_TIERS);
    slow.brake = 1.0f;
    assert_int_equal(hold(run, slow, 2.0f).drift.side, 0);
    assert_near(hold(run, (kw_input){0}, 0.1f).boost_time, 0.0f, 0.0f);
    kw_world_destroy(run.world);
}

TEST(the_handbrake_slows_by_its_share_and_swings_the_tail_out) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_BUGGY);
    def.drive.coasting = 0.0f;
    test_drive run = start(&def, 20.0f);
    kw_vehicle_state state = hold(run, (kw_input){.handbrake = 1.0f}, 1.0f);
    float braking = def.drive.top_speed / def.drive.time_to_stop;
    assert_near(state.speed, 20.0f - def.handbrake.brake * braking, 0.05f);
    assert_near(state.wheels[KW_WHEEL_REAR_LEFT].slip, state.speed, 0.01f);
    assert_near(state.wheels[KW_WHEEL_FRONT_LEFT].slip, 0.0f, 0.01f);
    state = hold(run, (kw_input){.steer = 1.0f, .handbrake = 1.0f}, 0.8f);
    assert_at_least(atan2f(state.side_speed, state.speed), def.tires.drift_angle + 0.2f);
    assert_near(hold(run, (kw_input){.throttle = 1.0f}, 2.0f).side_speed, 0.0f, 0.01f);
    kw_world_destroy(run.world);
}

TEST(downforce_adds_grip_by_the_square_of_speed_and_leaves_the_ride_height) {
    kw_vehicle_def def = rig_linear(KW_PRESET_KART, 40.0f, 1.0f);
    def.tires = (kw_tires_def){.grip = 1.0f, .drift_angle = 0.05f, .downforce = 4.0f};
    def.steering.turn_radius = kw_curve_constant(5.0f);
    def.steering.pivot = 0.0f;
    test_drive run = start(&def, 20.0f);
    kw_input turning = {.throttle = 0.5f, .steer = 1.0f};
    assert_near(hold(run, turning, 3.0f).pose.position.y, rig_rest_height(&def), 0.001f);
    float radius = 20.0f * 20.0f / ((1.0f + 4.0f * 0.25f) * KW_STANDARD_GRAVITY);
    assert_near(path_radius(run, turning), radius, 0.02f * radius);
    kw_world_destroy(run.world);
}

static float load_share(kw_vehicle_state state, int a, int b, float mass) {
    return (state.wheels[a].load + state.wheels[b].load) / (mass * KW_STANDARD_GRAVITY);
}

TEST(forces_at_the_wheels_shift_the_load_as_statics_say_and_keep_the_numbers) {
    kw_vehicle_def def = rig_linear(KW_PRESET_BUGGY, 12.0f, 3.0f);
    def.steering.turn_radius = kw_curve_constant(30.0f);
    def.steering.pivot = -1.3f;
    def.suspension.frequency = 3.0f;
    def.tires.at_wheels = 1;
    def.tires.lurch = 1.0f;
    float height = rig_rest_height(&def) + def.chassis.center_of_mass.y;
    test_drive run = start(&def, 0.0f);
    kw_vehicle_state state = hold(run, (kw_input){.throttle = 1.0f}, 2.0f);
    assert_near(state.speed, 8.0f, 0.02f * 8.0f);
    assert_near(load_share(state, KW_WHEEL_REAR_LEFT, KW_WHEEL_REAR_RIGHT, def.mass),
                0.5f + 4.0f / KW_STANDARD_GRAVITY * height / 2.6f, 0.01f);

    kw_input right = {.throttle = 1.0f, .steer = 1.0f};
    state = hold(run, right, 4.0f);
    assert_near(path_radius(run, right), 30.0f, 0.03f * 30.0f);
    assert_near(load_share(state, KW_WHEEL_FRONT_LEFT, KW_WHEEL_REAR_LEFT, def.mass),
                0.5f + 12.0f * 12.0f / 30.0f / KW_STANDARD_GRAVITY * height / 1.84f, 0.015f);
    assert_at_least(rig_tilt(state.pose), 0.005f);
    // The inner wheel turns further, and the rear ones, abreast of the pivot, not at all.
    assert_near(state.wheels[KW_WHEEL_FRONT_RIGHT].steer_angle, atanf(2.6f / (30.0f - 0.92f)),
                0.001f);
    assert_near(state.wheels[KW_WHEEL_FRONT_LEFT].steer_angle, atanf(2.6f / (30.0f + 0.92f)),
                0.001f);
    assert_near(state.wheels[KW_WHEEL_REAR_LEFT].steer_angle, 0.0f, 1e-6f);
    assert_near(hold(run, (kw_input){.brake = 1.0f}, 5.0f).speed, 0.0f, 0.001f);
    kw_world_destroy(run.world);
}

TEST(with_forces_at_the_wheels_it_parks_on_a_slope_and_survives_a_slalom) {
    for (int preset = 0; preset < LAND_PRESETS; preset++) {
        kw_vehicle_def def = kw_vehicle_preset(preset);
        def.tires.at_wheels = 1;
        kw_world *world = rig_world(60.0f);
        kw_pose slope = {.rotation = kw_quat_exp(kw_v3(0.3f, 0.0f, 0.3f))};
        rig_floor_at(world, slope);
        kw_vehicle car = rig_vehicle(world, &def, rig_standing(&def, slope));
        kw_point parked = rig_hold(world, car, (kw_input){.brake = 1.0f}, 5.0f).pose.position;
        kw_point later = rig_hold(world, car, (kw_input){.brake = 1.0f}, 10.0f).pose.position;
        assert_at_most(rig_distance(parked, later), 0.001f);
        kw_world_destroy(world);

        test_drive run = start(&def, def.drive.top_speed);
        for (int i = 0; i < 100; i++) {
            kw_input input = {.throttle = 1.0f, .steer = i / 8 % 2 == 0 ? 1.0f : -1.0f};
            kw_vehicle_state state = hold(run, input, 0.1f);
            assert_at_most(rig_tilt(state.pose), 15.0f * DEGREES);
            assert_at_least(state.speed, 0.6f * def.drive.top_speed);
        }
        kw_world_destroy(run.world);
    }
}

TEST(the_revs_climb_through_each_gear_and_drop_at_each_change) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_BUGGY);
    test_drive run = start(&def, 0.0f);
    kw_vehicle_state last = rig_read(run.world, run.car);
    assert_near(last.rpm, def.engine.idle_rpm, 0.0f);
    int drops = 0;
    bool falling = false;
    for (int tick = 0; tick < 420; tick++) {
        kw_vehicle_state state = hold(run, (kw_input){.throttle = 1.0f}, 1.0f / 60.0f);
        assert_between(state.gear, last.gear, last.gear + 1);
        assert_between(state.rpm, def.engine.idle_rpm, def.engine.max_rpm);
        drops += !falling && state.rpm < last.rpm - 10.0f;
        falling = state.rpm < last.rpm - 10.0f;
        last = state;
    }
    assert_int_equal(last.gear, def.engine.gears);
    assert_int_equal(drops, def.engine.gears - 1);
    assert_int_equal(hold(run, (kw_input){.throttle = -1.0f}, 5.0f).gear, -1);
    kw_world_destroy(run.world);
}

TEST(the_bike_leans_in_and_the_tank_turns_on_the_spot) {
    kw_vehicle_def bike = kw_vehicle_preset(KW_PRESET_BIKE);
    test_drive run = start(&bike, bike.drive.top_speed);
    kw_vehicle_state state = hold(run, (kw_input){.throttle = 1.0f, .steer = 1.0f}, 3.0f);
    assert_between(state.lean, 35.0f * DEGREES, 60.0f * DEGREES);
    assert_at_most(rig_tilt(state.pose), 1.0f * DEGREES);
    kw_world_destroy(run.world);

    kw_vehicle_def tank = kw_vehicle_preset(KW_PRESET_TANK);
    run = start(&tank, 0.0f);
    state = hold(run, (kw_input){.steer = 1.0f}, 1.0f);
    assert_near(state.angular_velocity.y, -tank.steering.spot_turn_rate, 0.01f);
    assert_near(hypot(state.pose.position.x, state.pose.position.z), 0.0, 0.01);
    // Its tracks run opposite ways.
    kw_wheel_pose wheels[2];
    assert_ok(kw_vehicle_wheel_poses(run.world, run.car, NULL, 2, wheels, &error));
    assert_near(wheels[KW_WHEEL_FRONT_LEFT].spin, KW_TAU - wheels[KW_WHEEL_FRONT_RIGHT].spin,
                1e-3f);
    assert_between(wheels[KW_WHEEL_FRONT_LEFT].spin, 1.0f, 3.0f);
    kw_world_destroy(run.world);
}

TEST(a_resized_vehicle_stays_on_its_wheels_and_keeps_its_speed) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    test_drive run = start(&def, def.drive.top_speed);
    static const float factors[] = {3.0f, 0.125f};
    float scale = 1.0f;
    for (size_t i = 0; i < KW_COUNT_OF(factors); i++) {
        assert_ok(kw_vehicle_resize(run.world, run.car, factors[i], &error));
        scale *= factors[i];
        for (int tick = 0; tick < 30; tick++) {
            kw_vehicle_state state = hold(run, (kw_input){.throttle = 1.0f}, 1.0f / 60.0f);
            assert_near(state.pose.position.y, scale * rig_rest_height(&def), 0.001f);
            assert_near(state.speed, def.drive.top_speed, 0.01f);
        }
    }
    assert_refused(kw_vehicle_resize(run.world, run.car, 0.02f, &error), KW_ERROR_ARGUMENT, "mass");
    kw_world_destroy(run.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_button_hops_to_the_stated_height),
        cmocka_unit_test(a_drift_keeps_its_speed_and_angle_while_the_stick_tightens_and_widens_it),
        cmocka_unit_test(charge_builds_through_the_tiers_to_their_boosts),
        cmocka_unit_test(a_drift_needs_speed_and_earns_nothing_if_it_dies),
        cmocka_unit_test(the_handbrake_slows_by_its_share_and_swings_the_tail_out),
        cmocka_unit_test(downforce_adds_grip_by_the_square_of_speed_and_leaves_the_ride_height),
        cmocka_unit_test(forces_at_the_wheels_shift_the_load_as_statics_say_and_keep_the_numbers),
        cmocka_unit_test(with_forces_at_the_wheels_it_parks_on_a_slope_and_survives_a_slalom),
        cmocka_unit_test(the_revs_climb_through_each_gear_and_drop_at_each_change),
        cmocka_unit_test(the_bike_leans_in_and_the_tank_turns_on_the_spot),
        cmocka_unit_test(a_resized_vehicle_stays_on_its_wheels_and_keeps_its_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
