// In a host, vehicles still do what the designer's numbers say.
#include "hosts/suite.h"

#include "kartwheel/rally.h"
#include "kartwheel/ship.h"

static const kw_input full_throttle = {.throttle = 1.0f};

static float zippy(float u) {
    return 1.0f - (1.0f - u) * (1.0f - u);
}

TEST(a_kart_follows_its_speed_curve_within_2_percent) {
    for (int rate = 0; rate < RATES; rate++) {
        kw_vehicle_def def = rig_linear(KW_PRESET_KART, 28.0f, 3.75f);
        def.drive.curve.count = 16;
        for (int k = 0; k < 16; k++) {
            def.drive.curve.keys[k] = (kw_vec2){(float)k / 15.0f, zippy((float)k / 15.0f)};
        }
        venue v = venue_open(rate);
        venue_floor(v);
        kw_vehicle kart = venue_parked(v, &def);
        rig_input(v.world, kart, full_throttle);
        float worst = 0.0f;
        for (int key = 1; key <= 20; key++) {
            venue_run(v, 0.25f);
            float expected = 28.0f * zippy(fminf((float)key / 15.0f, 1.0f));
            worst = fmaxf(worst, fabsf(venue_read(v, kart).velocity.z / expected - 1.0f));
        }
        print_message("%.0f Hz: speed is off by %.2f%% at worst\n", v.tick_hz, 100.0f * worst);
        assert_at_most(worst, 0.02);
        venue_close(v);
    }
}

TEST(it_holds_its_turn_radius_within_3_percent) {
    for (int i = 0; i < 2 * RATES; i++) {
        float speed = i < RATES ? 7.0f : 20.0f, radius = i < RATES ? 6.0f : 25.0f;
        kw_vehicle_def def = rig_linear(KW_PRESET_KART, speed, 1.0f);
        def.steering.turn_radius = kw_curve_constant(radius);
        venue v = venue_open(i % RATES);
        venue_floor(v);
        kw_vehicle kart = venue_parked(v, &def);
        rig_input(v.world, kart, (kw_input){.throttle = 1.0f, .steer = i < RATES ? 1.0f : -1.0f});
        venue_run(v, 2.0f);
        kw_point at[3];
        for (int k = 0; k < 3; k++) {
            venue_run(v, 1.0f);
            at[k] = venue_read(v, kart).pose.position;
        }
        float twice_area = kw_length(kw_cross(kw_offset(at[0], at[1]), kw_offset(at[0], at[2])));
        float driven = rig_distance(at[0], at[1]) * rig_distance(at[1], at[2]) *
                       rig_distance(at[0], at[2]) / (2.0f * twice_area);
        print_message("%.0f Hz: asked %.0f m, drove %.3f m\n", v.tick_hz, radius, driven);
        assert_near(driven, radius, 0.03f * radius);
        venue_close(v);
    }
}

TEST(it_parks_on_30_degrees_whichever_way_it_faces) {
    for (int i = 0; i < 3 * RATES; i++) {
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
        kw_pose slope = {.rotation = kw_quat_exp(kw_scale(KW_LEFT, -30.0f * DEGREES))};
        int way = i / RATES;
        kw_pose facing = kw_pose_at(0.0, 0.0, 0.0, 75.0f * DEGREES * (float)way);
        venue v = venue_open(i % RATES);
        venue_floor_at(v, slope);
        kw_vehicle kart =
            venue_vehicle(v, &def, rig_standing(&def, kw_pose_compose(&slope, &facing)));
        rig_input(v.world, kart, (kw_input){.brake = 1.0f});
        venue_run(v, 2.0f);
        kw_point parked = venue_read(v, kart).pose.position;
        venue_run(v, 10.0f);
        float creep = rig_distance(parked, venue_read(v, kart).pose.position);
        print_message("%.0f Hz: crept %.3f mm in 10 s\n", v.tick_hz, 1000.0f * creep);
        assert_at_most(creep, 0.001);
        assert_at_most(rig_distance(parked, slope.position), 0.5);
        venue_close(v);
    }
}

TEST(every_kind_of_wheel_probe_rests_at_its_ride_height) {
    for (int i = 0; i < LAND_PRESETS * RATES; i++) {
        kw_vehicle_def def = kw_vehicle_preset(i / RATES);
        venue v = venue_open(i % RATES);
        venue_floor(v);
        kw_vehicle car =
            venue_vehicle(v, &def, kw_pose_at(0.0, rig_rest_height(&def) + 0.3, 0.0, 0));
        venue_run(v, 4.0f);
        assert_near(venue_read(v, car).pose.position.y, venue_rest_height(&def), 0.005);
        assert_int_equal(rig_read(v.world, car).grounded, KW_WHEEL_COUNT);
        venue_close(v);
    }
}

TEST(no_wheel_feels_the_seams_between_tiles) {
    for (int i = 0; i < LAND_PRESETS * RATES; i++) {
        kw_vehicle_def def = kw_vehicle_preset(i / RATES);
        venue v = venue_open(i % RATES);
        for (int k = 0; k < 20; k++) {
            venue_box(v, KW_MOTION_STATIC, kw_v3(10.0f, 1.0f, 4.0f), kw_pose_at(0, -0.5, 4 * k, 0));
        }
        kw_vehicle car = venue_parked(v, &def);
        rig_input(v.world, car, full_throttle);
        for (int tick = rig_ticks(v.world, 3.0f); tick > 0; tick--) {
            venue_step(v);
            assert_near(venue_read(v, car).pose.position.y, venue_rest_height(&def), 0.005);
        }
        assert_at_least(venue_read(v, car).pose.position.z, 8.0);
        venue_close(v);
    }
}

TEST(it_rides_the_hosts_moving_platform_and_knows_its_surface) {
    for (int rate = 0; rate < RATES; rate++) {
        kw_vec3 velocity = {3.0f, 0.5f, -2.0f};
        kw_body_def deck = kw_body_defaults();
        deck.motion = KW_MOTION_KINEMATIC;
        deck.shape = kw_shape_box(kw_v3(20.0f, 1.0f, 20.0f));
        deck.shape.surface = 7;
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
        venue v = venue_open(rate);
        kw_body platform = engine_add_box(v.host, &deck, kw_pose_at(0.0, -0.5, 0.0, 0), velocity);
        kw_vehicle kart = venue_parked(v, &def);
        rig_input(v.world, kart, (kw_input){.brake = 1.0f});
        venue_run(v, 3.0f);
        assert_near3(venue_read(v, kart).velocity, velocity, 0.01);
        kw_wheel_state wheel = rig_read(v.world, kart).wheels[0];
        assert_int_equal(wheel.ground.index, platform.index);
        assert_int_equal(wheel.surface, 7);
        venue_close(v);
    }
}

TEST(a_boat_and_a_crate_of_the_hosts_float_as_deep_as_asked) {
    for (int rate = 0; rate < RATES; rate++) {
        venue v = venue_open(rate);
        kw_water_def water = kw_water_defaults();
        assert_int_not_equal(kw_water_create(v.world, &water, NULL).generation, 0);
        kw_body crate = venue_box(v, KW_MOTION_DYNAMIC, kw_splat(1.0f), kw_pose_at(20, 1, 0, 0));
        kw_buoyancy_def buoyancy = kw_buoyancy_defaults();
        buoyancy.rest_height = 0.25f;
        assert_ok(kw_body_set_buoyancy(v.world, crate, &buoyancy, &error));
        kw_vehicle_def def = rig_linear(KW_PRESET_SPEEDBOAT, 24.0f, 4.0f);
        kw_vehicle boat = venue_vehicle(v, &def, kw_pose_at(0.0, 1.0, 0.0, 0.0f));
        venue_run(v, 8.0f);

        assert_near(engine_read(v.host, crate).pose.position.y, 0.5 - 0.25, 0.005);
        float afloat = (0.5f - def.boat.rest_height) * def.chassis.size.y;
        assert_near(venue_read(v, boat).pose.position.y, afloat + def.chassis.center_of_mass.y,
                    0.005);
        rig_input(v.world, boat, full_throttle);
        venue_run(v, 2.0f);
        assert_near(venue_read(v, boat).velocity.z, 12.0, 0.02 * 12.0);
        venue_close(v);
    }
}

TEST(a_ship_hovers_at_its_height_and_follows_its_curve) {
    for (int rate = 0; rate < RATES; rate++) {
        kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
        def.repulsor.height = 2.3f;
        def.drive.top_speed = 60.0f;
        def.drive.time_to_top_speed = 4.0f;
        def.drive.curve = (kw_curve){2, {{0.0f, 0.0f}, {1.0f, 1.0f}}};
        venue v = venue_open(rate);
        venue_floor(v);
        kw_pose start = kw_pose_at(0.0, 4.0, 0.0, 0.0f);
        kw_vehicle ship = kw_ship_create(v.world, &def, &start, NULL);
        engine_adopt(v.host, ship);
        venue_run(v, 4.0f);
        assert_near(rig_read(v.world, ship).pose.position.y, 2.3, 0.01);
        rig_input(v.world, ship, full_throttle);
        venue_run(v, 3.0f);
        assert_near(venue_read(v, ship).velocity.z, 45.0, 0.02 * 45.0);
        assert_near(rig_read(v.world, ship).pose.position.y, 2.3, 0.05);
        venue_close(v);
    }
}

static kw_vehicle rally_at_full_throttle(kw_world *world) {
    kw_rally_def def = kw_rally_defaults();
    kw_pose start = kw_pose_at(0.0, 0.75, 0.0, 0.0f);
    kw_vehicle car = kw_rally_create(world, &def, &start, NULL);
    rig_input(world, car, full_throttle);
    return car;
}

TEST(a_rally_car_goes_as_far_as_in_a_world_of_its_own) {
    kw_world *own = rig_world(60.0f);
    rig_floor(own);
    kw_vehicle twin = rally_at_full_throttle(own);
    rig_run(own, 4.0f);
    double distance = rig_read(own, twin).pose.position.z;
    assert_at_least(distance, 20.0);
    kw_world_destroy(own);
    for (int rate = 0; rate < RATES; rate++) {
        venue v = venue_open(rate);
        venue_floor(v);
        kw_vehicle car = rally_at_full_throttle(v.world);
        engine_adopt(v.host, car);
        venue_run(v, 4.0f);
        assert_near(venue_read(v, car).pose.position.z, distance, 0.02 * distance);
        venue_close(v);
    }
}

int run_driving_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kart_follows_its_speed_curve_within_2_percent),
        cmocka_unit_test(it_holds_its_turn_radius_within_3_percent),
        cmocka_unit_test(it_parks_on_30_degrees_whichever_way_it_faces),
        cmocka_unit_test(every_kind_of_wheel_probe_rests_at_its_ride_height),
        cmocka_unit_test(no_wheel_feels_the_seams_between_tiles),
        cmocka_unit_test(it_rides_the_hosts_moving_platform_and_knows_its_surface),
        cmocka_unit_test(a_boat_and_a_crate_of_the_hosts_float_as_deep_as_asked),
        cmocka_unit_test(a_ship_hovers_at_its_height_and_follows_its_curve),
        cmocka_unit_test(a_rally_car_goes_as_far_as_in_a_world_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
