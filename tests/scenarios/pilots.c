// The AI that races through waypoints.
#include "support/sea.h"

#include "kartwheel/pilot.h"

// Returns the seconds that one lap took, and destroys the world.
static float lap_time(kw_world *world, int32_t preset, kw_route route, kw_vehicle_state *end) {
    kw_vehicle_def def = kw_vehicle_preset(preset);
    kw_vehicle vehicle = rig_vehicle(world, &def, sea_at(1.0));
    kw_pilot pilot;
    assert_ok(kw_pilot_start(&pilot, NULL, sea_at(1.0).position, &error));
    int ticks = 0;
    for (int after = 0; after<240; after += pilot.laps> 0) {
        ticks += pilot.laps == 0;
        assert_at_most(ticks, 20000);
        kw_input input;
        *end = rig_read(world, vehicle);
        assert_ok(kw_pilot_update(&pilot, &route, end, 1, 0, 1.0f / 60.0f, &input, &error));
        rig_input(world, vehicle, input);
        rig_step(world);
    }
    kw_world_destroy(world);
    return (float)ticks / 60.0f;
}

// The time is held to that of straight legs at top speed, and a whole circle at each waypoint.
static void check_random_routes(int32_t preset, float spread, float low, float high, float radius) {
    enum {
        WAYPOINTS = 6
    };
    random_source random = {(uint64_t)preset};
    kw_vehicle_def def = kw_vehicle_preset(preset);
    float speed = def.drive.top_speed * (def.boat.enabled ? def.boat.speed_share : 1.0f);
    for (int i = 0; i < 6; i++) {
        kw_waypoint waypoints[WAYPOINTS];
        float length = WAYPOINTS * KW_TAU * kw_curve_evaluate(&def.steering.turn_radius, speed);
        for (int k = 0; k < WAYPOINTS; k++) {
            kw_point *at = &waypoints[k].position;
            at->x = (double)random_between(&random, -spread, spread);
            at->y = (double)random_between(&random, low, high);
            at->z = (double)random_between(&random, -spread, spread);
            waypoints[k].radius = radius;
            length += rig_distance(k > 0 ? waypoints[k - 1].position : sea_at(1.0).position, *at);
        }
        kw_world *world =
            def.boat.enabled ? sea_world(sea_of(0.5f, 25.0f, (float)i)) : rig_world(60.0f);
        if (!def.boat.enabled) {
            (void)rig_floor(world);
        }
        kw_vehicle_state end;
        assert_at_most(lap_time(world, preset, (kw_route){waypoints, WAYPOINTS, 0}, &end),
                       length / speed);
        assert_true(def.boat.enabled ? fabsf(end.speed) < 0.5f : end.medium == KW_MEDIUM_AIR);
    }
}

TEST(boats_finish_any_route_however_tight_and_then_stop) {
    check_random_routes(KW_PRESET_SPEEDBOAT, 60.0f, 0.0f, 0.0f, 3.0f);
    check_random_routes(KW_PRESET_AMPHIBIAN, 40.0f, 0.0f, 0.0f, 3.0f);
}

TEST(a_submarine_dives_for_deep_waypoints) {
    check_random_routes(KW_PRESET_SUBMARINE, 80.0f, -15.0f, 0.0f, 4.0f);
}

TEST(a_plane_takes_off_and_finishes_any_route) {
    check_random_routes(KW_PRESET_PLANE, 200.0f, 20.0f, 200.0f, 8.0f);
}

TEST(planes_that_meet_head_on_pass_each_other) {
    kw_world *world = rig_world(60.0f);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_PLANE);
    kw_vehicle planes[2];
    kw_pilot pilots[2];
    for (int i = 0; i < 2; i++) {
        kw_pose pose = kw_pose_at(0.0, 100.0, 300.0 * i, KW_PI * (float)i);
        planes[i] = rig_vehicle(world, &def, pose);
        rig_launch(world, planes[i], kw_v3(0.0f, 0.0f, i ? -60.0f : 60.0f), KW_ZERO);
        assert_ok(kw_pilot_start(&pilots[i], NULL, pose.position, &error));
    }
    for (int tick = 0; tick < 420; tick++) {
        kw_vehicle_state field[2] = {rig_read(world, planes[0]), rig_read(world, planes[1])};
        for (uint32_t i = 0; i < 2; i++) {
            kw_waypoint goal = {{0.0, 100.0, i ? -50.0 : 350.0}, 10.0f};
            kw_input input;
            assert_ok(kw_pilot_update(&pilots[i], &(kw_route){&goal, 1, 0}, field, 2, i,
                                      1.0f / 60.0f, &input, &error));
            rig_input(world, planes[i], input);
        }
        rig_step(world);
    }
    assert_int_equal(pilots[0].laps + pilots[1].laps, 2);
    assert_int_equal(rig_count_events(world, KW_EVENT_COLLISION), 0);
    kw_world_destroy(world);
}

TEST(a_bad_route_is_refused) {
    kw_pilot pilot;
    kw_input input;
    kw_vehicle_state own = {.pose = sea_at(0.0)};
    kw_waypoint waypoints[] = {{{0, 0, 0}, 5.0f}, {{0, 0, 9}, 0.0f}};
    assert_ok(kw_pilot_start(&pilot, NULL, own.pose.position, &error));
    assert_refused(
        kw_pilot_update(&pilot, &(kw_route){waypoints, 2, 1}, &own, 1, 0, 0.01f, &input, &error),
        KW_ERROR_ARGUMENT, "waypoints[1].radius");
    assert_refused(
        kw_pilot_update(&pilot, &(kw_route){waypoints, 0, 0}, &own, 1, 0, 0.01f, &input, &error),
        KW_ERROR_ARGUMENT, "route.count");
    assert_refused(
        kw_pilot_update(&pilot, &(kw_route){waypoints, 1, 0}, &own, 1, 1, 0.01f, &input, &error),
        KW_ERROR_ARGUMENT, "self");
    assert_int_equal(pilot.passed, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boats_finish_any_route_however_tight_and_then_stop),
        cmocka_unit_test(a_submarine_dives_for_deep_waypoints),
        cmocka_unit_test(a_plane_takes_off_and_finishes_any_route),
        cmocka_unit_test(planes_that_meet_head_on_pass_each_other),
        cmocka_unit_test(a_bad_route_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
