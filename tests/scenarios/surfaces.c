// Grip, speed, drag, bumps, pads and magnets, by surface.
#include "support/rig.h"

static const kw_input full_throttle = {.throttle = 1.0f};

// The rig's ground is all of surface 0.
static kw_world *world_of(kw_surface_def surface) {
    kw_world *world = rig_world(60.0f);
    assert_ok(kw_world_set_surface(world, 0, &surface, &error));
    return world;
}

TEST(a_slow_surface_has_its_own_top_speed_and_drag) {
    kw_surface_def sand = kw_surface_defaults();
    sand.top_speed = 0.5f;
    sand.drag = 4.0f;
    kw_vehicle_def def = rig_linear(KW_PRESET_KART, 20.0f, 2.0f);
    kw_world *world = world_of(sand);
    rig_floor(world);
    kw_vehicle car = rig_parked(world, &def);
    assert_near(rig_hold(world, car, full_throttle, 0.5f).speed, 5.0f, 0.01f);
    assert_near(rig_hold(world, car, full_throttle, 3.0f).speed, 10.0f, 0.01f);
    assert_near(rig_hold(world, car, (kw_input){0}, 1.0f).speed, 10.0f - def.drive.coasting - 4.0f,
                0.01f);
    kw_world_destroy(world);
}

TEST(ice_takes_its_share_of_cornering_and_braking) {
    kw_surface_def ice = kw_surface_defaults();
    ice.grip = 0.1f;
    kw_vehicle_def def = rig_linear(KW_PRESET_KART, 20.0f, 2.0f);
    def.tires.drift_angle = 0.05f;
    float grip = 0.1f * def.tires.grip * KW_STANDARD_GRAVITY;
    kw_world *world = world_of(ice);
    rig_floor(world);
    kw_vehicle car = rig_parked(world, &def);
    rig_hold(world, car, full_throttle, 10.0f);
    kw_vehicle_state state = rig_hold(world, car, (kw_input){.throttle = 1.0f, .steer = 1.0f}, 4);
    assert_near(-state.angular_velocity.y * state.speed, grip, 0.03f * grip);
    float speed = rig_hold(world, car, full_throttle, 2.0f).speed;
    assert_near(rig_hold(world, car, (kw_input){.brake = 1.0f}, 2.0f).speed, speed - 2.0f * grip,
                0.05f);
    kw_world_destroy(world);
}

TEST(a_rough_surface_works_the_springs_but_leaves_a_parked_vehicle_still) {
    kw_surface_def cobbles = kw_surface_defaults();
    cobbles.roughness = 0.06f;
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_world *world = world_of(cobbles);
    rig_floor(world);
    kw_vehicle car = rig_parked(world, &def);
    rig_hold(world, car, full_throttle, 1.0f);
    float least = 1.0f, most = 0.0f;
    for (int tick = 0; tick < 300; tick++) {
        kw_vehicle_state state = rig_hold(world, car, full_throttle, 1.0f / 60.0f);
        least = fminf(least, state.wheels[0].compression);
        most = fmaxf(most, state.wheels[0].compression);
        assert_at_least(state.grounded, 1);
    }
    assert_between((most - least) * def.suspension.travel, 0.5f * 0.06f, 1.5f * 0.06f);
    assert_near(rig_read(world, car).speed, def.drive.top_speed, 0.1f);
    kw_vehicle_state parked = rig_hold(world, car, (kw_input){.brake = 1.0f}, 4.0f);
    assert_at_most(kw_length(parked.velocity), 1e-4f);
    kw_world_destroy(world);
}

TEST(a_pad_boosts_whether_it_is_ground_or_a_trigger) {
    for (int32_t trigger = 0; trigger < 2; trigger++) {
        kw_vehicle_def def = rig_linear(KW_PRESET_KART, 20.0f, 1.0f);
        kw_world *world = rig_world(60.0f);
        rig_floor(world);
        kw_surface_def fast = kw_surface_defaults();
        fast.boost = 2.0f;
        assert_ok(kw_world_set_surface(world, 900, &fast, &error));
        kw_body_def pad = kw_body_defaults();
        pad.shape = kw_shape_box(kw_v3(4.0f, 0.01f, 2.0f));
        pad.shape.surface = 900;
        pad.trigger = trigger;
        rig_body(world, &pad, kw_pose_at(0.0, 0.0, 30.0, 0.0f));
        kw_vehicle car = rig_parked(world, &def);
        assert_near(rig_hold(world, car, full_throttle, 1.5f).speed, 20.0f, 0.01f);
        kw_vehicle_state state = rig_hold(world, car, full_throttle, 1.5f);
        assert_near(state.speed, 20.0f * def.boost.top_speed, 0.01f);
        assert_near(state.boost_time, 1.0f, 0.12f);
        assert_int_equal(rig_count_events(world, KW_EVENT_BOOST), 1);
        kw_world_destroy(world);
    }
}

// A pipe along Z, from 0 to `length`, whose axis is `radius` above the origin.
static kw_world *pipe(int32_t magnetic, float radius, float length, size_t facets) {
    kw_surface_def steel = kw_surface_defaults();
    steel.magnetic = magnetic;
    kw_world *world = world_of(steel);
    kw_vec3 *corners = test_calloc(4 * facets, sizeof *corners);
    for (size_t i = 0; i < 4 * facets; i++) {
        size_t edge = i / 4 + i % 4 / 2;
        float angle = KW_TAU * ((float)(edge % facets) - 0.5f) / (float)facets;
        corners[i] = kw_v3(radius * sinf(angle), radius * (1.0f - cosf(angle)),
                           i % 4 == 1 || i % 4 == 2 ? length : 0.0f);
    }
    rig_quads(world, corners, (uint32_t)(4 * facets));
    test_free(corners);
    return world;
}

TEST(a_magnetic_pipe_holds_all_the_way_round_and_lets_go_at_its_end) {
    for (int32_t magnetic = 0; magnetic < 2; magnetic++) {
        kw_vehicle_def def = rig_linear(KW_PRESET_KART, 20.0f, 1.0f);
        kw_world *world = pipe(magnetic, 10.0f, 200.0f, 64);
        // So shallow a spiral is far too slow to stay up by itself.
        kw_vehicle car = rig_vehicle(world, &def, kw_pose_at(0.0, 0.45, 5.0, 25.0f * DEGREES));
        double highest = 0.0;
        int lifted = 0;
        kw_vehicle_state state = rig_hold(world, car, full_throttle, 0.1f);
        for (int tick = 0; tick < 900 && state.pose.position.z < 198.0; tick++) {
            state = rig_hold(world, car, full_throttle, 1.0f / 60.0f);
            highest = fmax(highest, state.pose.position.y);
            lifted += state.grounded < 3;
            if (!magnetic) {
                assert_near3(state.gravity, kw_scale(KW_UP, -KW_STANDARD_GRAVITY), 0.0f);
            }
        }
        assert_int_equal(highest > 19.5 && lifted == 0, magnetic);
        assert_near3(rig_hold(world, car, full_throttle, 0.5f).gravity,
                     kw_scale(KW_UP, -KW_STANDARD_GRAVITY), 0.0f);
        kw_world_destroy(world);
    }
}

TEST(brushing_a_magnetic_underside_with_two_wheels_does_not_turn_gravity_over) {
    kw_surface_def steel = kw_surface_defaults();
    steel.magnetic = 1;
    kw_world *world = world_of(steel);
    rig_box(world, KW_MOTION_STATIC, kw_v3(10.0f, 1.0f, 100.0f), kw_pose_at(5.3, 0.5, 0.0, 0.0f));
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_pose under = {{0.0, -0.6, 0.0}, kw_quat_exp(kw_scale(KW_FORWARD, KW_PI))};
    kw_vehicle car = rig_vehicle(world, &def, under);
    rig_launch(world, car, kw_v3(0.0f, 3.0f, 20.0f), KW_ZERO);
    int touches = 0;
    for (int tick = 0; tick < 60; tick++) {
        kw_vehicle_state state = rig_hold(world, car, full_throttle, 1.0f / 60.0f);
        touches += state.grounded;
        assert_near(state.gravity.y, -KW_STANDARD_GRAVITY, 0.0f);
    }
    assert_at_least(touches, 2);
    kw_world_destroy(world);
}

TEST(the_hover_racer_holds_both_sides_of_a_magnetic_ring_at_150_m_s) {
    for (int outside = 0; outside < 2; outside++) {
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_HOVER_RACER);
        kw_world *world = pipe(1, 100.0f, 60.0f, 256);
        double clearance = rig_rest_height(&def);
        kw_pose start = kw_pose_at(0.0, outside ? 200.0 + clearance : clearance, 30.0, KW_PI / 2);
        kw_vehicle car = rig_vehicle(world, &def, start);
        kw_vehicle_state state;
        for (int tick = 0; tick < 900; tick++) {
            state = rig_hold(world, car, full_throttle, 1.0f / 60.0f);
            double radius = hypot(state.pose.position.x, state.pose.position.y - 100.0);
            assert_near(outside ? radius - 100.0 : 100.0 - radius, clearance, 0.6);
            assert_near(state.air_time, 0.0f, 0.0f);
        }
        assert_near(state.speed, 150.0f, 1.5f);
        assert_int_equal(rig_count_events(world, KW_EVENT_COLLISION), 0);
        kw_world_destroy(world);
    }
}

TEST(surfaces_read_back_and_bad_ones_are_refused) {
    kw_world *world = rig_world(60.0f);
    kw_surface_def def = kw_surface_defaults();
    for (uint32_t i = 0; i < 20; i++) {
        def.drag = (float)(i * 7 % 20);
        assert_ok(kw_world_set_surface(world, i * 7 % 20, &def, &error));
    }
    def.roughness = 2.0f;
    assert_refused(kw_world_set_surface(world, 3, &def, &error), KW_ERROR_ARGUMENT,
                   "roughness is 2");
    for (uint32_t id = 0; id <= 20; id++) {
        assert_ok(kw_world_get_surface(world, id, &def, &error));
        assert_near(def.drag + def.roughness, id % 20, 0.0f);
    }
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_surface_has_its_own_top_speed_and_drag),
        cmocka_unit_test(ice_takes_its_share_of_cornering_and_braking),
        cmocka_unit_test(a_rough_surface_works_the_springs_but_leaves_a_parked_vehicle_still),
        cmocka_unit_test(a_pad_boosts_whether_it_is_ground_or_a_trigger),
        cmocka_unit_test(a_magnetic_pipe_holds_all_the_way_round_and_lets_go_at_its_end),
        cmocka_unit_test(brushing_a_magnetic_underside_with_two_wheels_does_not_turn_gravity_over),
        cmocka_unit_test(the_hover_racer_holds_both_sides_of_a_magnetic_ring_at_150_m_s),
        cmocka_unit_test(surfaces_read_back_and_bad_ones_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
