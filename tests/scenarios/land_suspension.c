// Springs, bump stops, probes and self-righting.
#include "support/rig.h"

static kw_body thin_floor(kw_world *world) {
    return rig_strip(world, (kw_vec2[]){{-500.0f, 0.0f}, {500.0f, 0.0f}}, 2, 1000.0f);
}

// How far the chassis box reaches from its centre along `direction`.
static float reach(const kw_vehicle_def *def, kw_pose pose, kw_vec3 direction) {
    kw_vec3 local = kw_rotate(kw_quat_inverse(pose.rotation), direction);
    return 0.5f * kw_dot(kw_abs3(local), def->chassis.size);
}

TEST(ride_height_holds_whatever_the_springs_the_weight_the_gravity_and_the_probe) {
    random_source random = {1};
    for (int i = 0; i < 36; i++) {
        kw_vehicle_def def = kw_vehicle_preset(i % LAND_PRESETS);
        def.suspension.probe = i / 3 % 3;
        def.suspension.ride_height = random_between(&random, 0.1f, 1.0f);
        def.suspension.frequency = random_between(&random, 0.8f, 6.0f);
        def.chassis.center_of_mass.x = random_between(&random, -0.2f, 0.2f);
        def.chassis.center_of_mass.z = random_between(&random, -0.3f, 0.3f);
        kw_world_def world_def = kw_world_defaults();
        world_def.sleeping = 0;
        world_def.gravity.y = -random_between(&random, 2.0f, 30.0f);
        kw_world *world = rig_world_from(&world_def);
        rig_floor(world);
        kw_vehicle car = rig_vehicle(world, &def, kw_pose_at(0.0, 2.0, 0.0, 0.0f));
        rig_run(world, 8.0f);
        kw_vehicle_state state = rig_read(world, car);
        assert_near(state.pose.position.y, rig_rest_height(&def), 0.001);
        assert_at_most(rig_tilt(state.pose), 0.001f);
        kw_world_destroy(world);
    }
}

TEST(the_bounce_has_the_stated_frequency_and_damping) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_BUGGY);
    def.suspension.frequency = 1.2f;
    def.suspension.damping = def.suspension.rebound_damping = 0.1f;
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    kw_vehicle car = rig_parked(world, &def);
    rig_launch(world, car, kw_v3(0.0f, -0.5f, 0.0f), KW_ZERO);
    float natural = 2.0f * KW_PI * 1.2f;
    float damped = natural * sqrtf(1.0f - 0.1f * 0.1f);
    for (int tick = 1; tick <= 180; tick++) {
        rig_step(world);
        float time = (float)tick / 60.0f;
        float expected = -0.5f / damped * expf(-0.1f * natural * time) * sinf(damped * time);
        assert_near(rig_read(world, car).pose.position.y, rig_rest_height(&def) + expected, 0.002);
    }
    kw_world_destroy(world);
}

TEST(the_bump_stops_take_a_landing_at_100_m_s_without_the_chassis_touching) {
    for (int i = 0; i < 27; i++) {
        kw_vehicle_def def = kw_vehicle_preset(i % LAND_PRESETS);
        def.suspension.probe = i / 3 % 3;
        kw_world *world = rig_world(30.0f * (float)(1 << (i / 9)));
        thin_floor(world);
        kw_vehicle car = rig_vehicle(world, &def, kw_pose_at(0.0, 10.0 + 0.13 * i, 0.0, 0.0f));
        rig_launch(world, car, kw_v3(0.0f, -100.0f, 0.0f), KW_ZERO);
        bool landed = false;
        for (int left = rig_ticks(world, 2.0f); left > 0; left--) {
            rig_step(world);
            kw_vehicle_state state = rig_read(world, car);
            assert_at_least(state.pose.position.y, reach(&def, state.pose, KW_UP) + 0.01f);
            assert_true(!landed || state.grounded == 4);
            landed = state.grounded > 0;
        }
        assert_true(landed);
        assert_int_equal(rig_count_events(world, KW_EVENT_COLLISION), 0);
        kw_world_destroy(world);
    }
}

TEST(nothing_falls_through_a_floor_with_no_thickness) {
    enum {
        CARS = 20
    };
    static const float speeds[] = {20.0f, 50.0f, 100.0f, 150.0f};
    for (int i = 0; i < 24; i++) {
        kw_world *world = rig_world(30.0f * (float)(1 << (i % 3)));
        thin_floor(world);
        kw_vehicle cars[CARS];
        for (int k = 0; k < CARS; k++) {
            kw_vehicle_def def = kw_vehicle_preset(k % LAND_PRESETS);
            kw_pose pose = {{20.0 * k - 200.0, 6.0 + 0.25 * k, 0.0},
                            kw_quat_exp(kw_scale(KW_FORWARD, i < 12 ? 0.0f : KW_PI))};
            cars[k] = rig_vehicle(world, &def, pose);
            rig_launch(world, cars[k], kw_v3(0.0f, -speeds[i / 3 % 4], 0.0f), KW_ZERO);
        }
        for (int left = rig_ticks(world, 0.8f); left > 0; left--) {
            rig_step(world);
            for (int k = 0; k < CARS; k++) {
                kw_vehicle_def def = kw_vehicle_preset(k % LAND_PRESETS);
                kw_pose pose = rig_read(world, cars[k]).pose;
                assert_at_least(pose.position.y, reach(&def, pose, KW_UP) - 0.05f);
            }
        }
        kw_world_destroy(world);
    }
}

TEST(two_vehicles_that_meet_head_on_at_150_m_s_each_do_not_pass) {
    for (int i = 0; i < 20; i++) {
        kw_vehicle_def def = kw_vehicle_preset(i % LAND_PRESETS);
        kw_world *world = rig_world(i % 2 == 0 ? 60.0f : 30.0f);
        rig_floor(world);
        kw_vehicle south = rig_parked(world, &def);
        kw_pose far = kw_pose_at(0.02 * i, rig_rest_height(&def), 30.0 + 0.37 * i, KW_PI);
        kw_vehicle north = rig_vehicle(world, &def, far);
        rig_launch(world, south, kw_v3(0.0f, 0.0f, 150.0f), KW_ZERO);
        rig_launch(world, north, kw_v3(0.0f, 0.0f, -150.0f), KW_ZERO);
        rig_run(world, 0.2f);
        assert_at_least(rig_read(world, north).pose.position.z,
                        rig_read(world, south).pose.position.z + 0.5);
        kw_world_destroy(world);
    }
}

TEST(a_kart_rammed_by_a_truck_stays_on_its_side_of_a_thin_wall) {
    kw_vehicle_def kart = kw_vehicle_preset(KW_PRESET_KART);
    kw_vehicle_def truck = kw_vehicle_preset(KW_PRESET_TRUCK);
    truck.suspension.ride_height = kart.suspension.ride_height;
    for (int i = 0; i < 20; i++) {
        kw_world *world = rig_world(60.0f);
        rig_floor(world);
        float wall = 1.1f + 0.2f * (float)i;
        rig_strip(world, (kw_vec2[]){{wall, 0.0f}, {wall, 30.0f}}, 2, 200.0f);
        kw_vehicle victim = rig_parked(world, &kart);
        kw_pose behind = kw_pose_at(0.0, rig_rest_height(&truck), -15.0 - 0.1 * i, 0.0f);
        rig_launch(world, rig_vehicle(world, &truck, behind), kw_v3(0.0f, 0.0f, 120.0f), KW_ZERO);
        for (int tick = 0; tick < 60; tick++) {
            rig_step(world);
            assert_at_most(rig_read(world, victim).pose.position.z, wall);
        }
        kw_world_destroy(world);
    }
}

// Lays a vehicle on the floor at `rotation`, and returns its state `seconds` later.
static kw_vehicle_state fallen(const kw_vehicle_def *def, kw_vec3 rotation, float seconds) {
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    kw_pose pose = {.rotation = kw_quat_exp(rotation)};
    pose.position.y = (double)(reach(def, pose, KW_UP) + 0.01f);
    if (rig_tilt(pose) < 60.0f * DEGREES) {
        pose.position.y += (double)def->suspension.ride_height;
    }
    kw_vehicle car = rig_vehicle(world, def, pose);
    rig_run(world, seconds);
    kw_vehicle_state state = rig_read(world, car);
    kw_world_destroy(world);
    return state;
}

TEST(a_fallen_vehicle_is_drivable_within_two_seconds) {
    static const kw_vec3 falls[] = {{0, 0, 45},  {0, 0, 90}, {0, 0, -90}, {0, 0, 135},
                                    {0, 0, 180}, {90, 0, 0}, {-90, 0, 0}};
    for (size_t i = 0; i < LAND_PRESETS * KW_COUNT_OF(falls); i++) {
        kw_vehicle_def def = kw_vehicle_preset((int32_t)(i % LAND_PRESETS));
        kw_vehicle_state state = fallen(&def, kw_scale(falls[i / LAND_PRESETS], DEGREES), 2.0f);
        assert_at_most(rig_tilt(state.pose), 10.0f * DEGREES);
        assert_at_least(state.grounded, 2);
    }
}

TEST(without_self_righting_it_stays_on_its_roof) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_BUGGY);
    def.righting.enabled = 0;
    assert_near(rig_tilt(fallen(&def, kw_scale(KW_FORWARD, KW_PI), 4.0f).pose), KW_PI, 0.01f);
}

TEST(a_full_lock_slalom_at_30_m_s_rolls_it_less_than_15_degrees) {
    for (int preset = 0; preset < LAND_PRESETS; preset++) {
        kw_vehicle_def def = rig_linear(preset, 30.0f, 2.0f);
        kw_world *world = rig_world(60.0f);
        rig_floor(world);
        kw_vehicle car = rig_parked(world, &def);
        rig_launch(world, car, kw_v3(0.0f, 0.0f, 30.0f), KW_ZERO);
        float fastest_turn = 0.0f;
        for (int tick = 0; tick < 600; tick++) {
            rig_input(world, car, (kw_input){.throttle = 1, .steer = tick / 50 % 2 ? 1.0f : -1.0f});
            rig_step(world);
            kw_vehicle_state state = rig_read(world, car);
            assert_at_most(rig_tilt(state.pose), 15.0f * DEGREES);
            fastest_turn = fmaxf(fastest_turn, state.angular_velocity.y);
        }
        assert_at_least(fastest_turn, 0.3f);
        kw_world_destroy(world);
    }
}

TEST(an_axle_rides_a_ridge_that_beaches_other_wheels) {
    for (int32_t probe = KW_PROBE_CYLINDER; probe <= KW_PROBE_AXLE; probe++) {
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_BUGGY);
        def.suspension.probe = probe;
        kw_world *world = rig_world(60.0f);
        rig_floor(world);
        rig_box(world, KW_MOTION_STATIC, kw_v3(1.0f, 2.4f, 400.0f), kw_pose_at(0, 0, 0, 0));
        kw_vehicle car = rig_vehicle(world, &def, kw_pose_at(0.0, 2.2, 0.0, 0.0f));
        rig_input(world, car, (kw_input){.throttle = 0.3f});
        rig_run(world, 3.0f);
        assert_int_equal(rig_read(world, car).pose.position.z > 10.0, probe == KW_PROBE_AXLE);
        kw_world_destroy(world);
    }
}

TEST(a_cylinder_rolls_over_a_slot_that_a_ray_drops_into) {
    for (int32_t probe = KW_PROBE_RAY; probe <= KW_PROBE_CYLINDER; probe++) {
        kw_vehicle_def def = rig_linear(KW_PRESET_BUGGY, 0.5f, 0.2f);
        def.suspension.probe = probe;
        kw_world *world = rig_world(60.0f);
        rig_strip(world, (kw_vec2[]){{-20.0f, 0.0f}, {2.0f, 0.0f}}, 2, 20.0f);
        rig_strip(world, (kw_vec2[]){{2.2f, 0.0f}, {20.0f, 0.0f}}, 2, 20.0f);
        kw_vehicle car = rig_parked(world, &def);
        rig_input(world, car, (kw_input){.throttle = 1.0f});
        float steepest = 0.0f;
        for (int tick = 0; tick < 240; tick++) {
            rig_step(world);
            steepest = fmaxf(steepest, rig_tilt(rig_read(world, car).pose));
        }
        assert_int_equal(steepest < 1.0f * DEGREES, probe == KW_PROBE_CYLINDER);
        kw_world_destroy(world);
    }
}

TEST(wheels_do_not_climb_a_barrier_that_stops_the_chassis) {
    for (int i = 0; i < 4 * LAND_PRESETS; i++) {
        kw_vehicle_def def = rig_linear(i % LAND_PRESETS, 55.0f, 4.0f);
        def.suspension.probe = i / LAND_PRESETS % 2 == 0 ? KW_PROBE_CYLINDER : KW_PROBE_AXLE;
        kw_world *world = rig_world(60.0f);
        rig_floor(world);
        float height = def.suspension.ride_height + 0.08f;
        rig_box(world, KW_MOTION_STATIC, kw_v3(0.5f, 2.0f * height, 900.0f),
                kw_pose_at(4, 0, 0, 0));
        float angle = (i < 2 * LAND_PRESETS ? 8.0f : 20.0f) * DEGREES;
        kw_pose start = kw_pose_at(0.0, rig_rest_height(&def), 0.0, angle);
        kw_vehicle car = rig_vehicle(world, &def, start);
        rig_launch(world, car, kw_rotate(start.rotation, kw_v3(0.0f, 0.0f, 55.0f)), KW_ZERO);
        for (int tick = 0; tick < 120; tick++) {
            kw_vehicle_state state = rig_hold(world, car, (kw_input){.throttle = 1}, 1.0f / 60.0f);
            assert_at_most(rig_tilt(state.pose), 2.0f * DEGREES);
            assert_at_most(state.pose.position.x, 4.0);
        }
        assert_at_least(rig_count_events(world, KW_EVENT_COLLISION), 1);
        kw_world_destroy(world);
    }
}

TEST(a_kerb_at_speed_neither_launches_nor_stops_it) {
    for (int i = 0; i < 36; i++) {
        kw_vehicle_def def = rig_linear(i % LAND_PRESETS, 25.0f, 4.0f);
        def.suspension.probe = i / 3 % 3;
        kw_world *world = rig_world(60.0f);
        rig_floor(world);
        kw_pose kerb = kw_pose_at(0.0, 0.0, 110.0 + 0.1 * (i / 9.0), 0.0f);
        rig_box(world, KW_MOTION_STATIC, kw_v3(20.0f, 0.2f, 200.0f), kerb);
        kw_vehicle car = rig_parked(world, &def);
        rig_launch(world, car, kw_v3(0.0f, 0.0f, 25.0f), KW_ZERO);
        rig_input(world, car, (kw_input){.throttle = 1.0f});
        for (int tick = 0; tick < 120; tick++) {
            rig_step(world);
            kw_vehicle_state state = rig_read(world, car);
            assert_at_least(state.speed, 23.0f);
            assert_at_most(state.pose.position.y, rig_rest_height(&def) + 0.1f + 0.15f);
        }
        kw_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            ride_height_holds_whatever_the_springs_the_weight_the_gravity_and_the_probe),
        cmocka_unit_test(the_bounce_has_the_stated_frequency_and_damping),
        cmocka_unit_test(the_bump_stops_take_a_landing_at_100_m_s_without_the_chassis_touching),
        cmocka_unit_test(nothing_falls_through_a_floor_with_no_thickness),
        cmocka_unit_test(two_vehicles_that_meet_head_on_at_150_m_s_each_do_not_pass),
        cmocka_unit_test(a_kart_rammed_by_a_truck_stays_on_its_side_of_a_thin_wall),
        cmocka_unit_test(a_fallen_vehicle_is_drivable_within_two_seconds),
        cmocka_unit_test(without_self_righting_it_stays_on_its_roof),
        cmocka_unit_test(a_full_lock_slalom_at_30_m_s_rolls_it_less_than_15_degrees),
        cmocka_unit_test(an_axle_rides_a_ridge_that_beaches_other_wheels),
        cmocka_unit_test(a_cylinder_rolls_over_a_slot_that_a_ray_drops_into),
        cmocka_unit_test(wheels_do_not_climb_a_barrier_that_stops_the_chassis),
        cmocka_unit_test(a_kerb_at_speed_neither_launches_nor_stops_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
