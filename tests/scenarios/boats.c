// The speedboat, the submarine and the amphibian.
#include "support/sea.h"

static double rest_level(const kw_vehicle_def *def) {
    return (double)((0.5f - def->boat.rest_height) * def->chassis.size.y);
}

static kw_vehicle launch(kw_world *world, const kw_vehicle_def *def, kw_input input) {
    kw_vehicle boat = rig_vehicle(world, def, sea_at(rest_level(def)));
    rig_input(world, boat, input);
    return boat;
}

static float level_speed(kw_vehicle_state state) {
    return kw_length(kw_flatten(state.velocity, KW_UP));
}

TEST(a_boat_follows_the_drive_curve_whatever_its_mass_and_the_clock) {
    for (int i = 0; i < 3; i++) {
        kw_world *world = rig_world(30.0f * (float)(1 << i));
        (void)sea_add(world, kw_water_defaults());
        kw_vehicle_def def = rig_linear(KW_PRESET_SPEEDBOAT, 24.0f, 4.0f);
        def.mass = i == 1 ? 1e5f : 10.0f;
        kw_vehicle boat = launch(world, &def, (kw_input){.throttle = 1.0f});
        for (int second = 1; second <= 5; second++) {
            rig_run(world, 1.0f);
            assert_near(level_speed(rig_read(world, boat)), kw_min(6.0f * (float)second, 24.0f),
                        0.05);
        }
        rig_input(world, boat, (kw_input){.brake = 1.0f});
        rig_run(world, def.drive.time_to_stop + 0.05f);
        assert_at_most(level_speed(rig_read(world, boat)), 0.001);
        kw_world_destroy(world);
    }
}

TEST(it_turns_on_its_radius_at_full_speed_and_leans_into_the_turn) {
    kw_world *world = sea_world(kw_water_defaults());
    kw_vehicle_def def = rig_linear(KW_PRESET_SPEEDBOAT, 20.0f, 2.0f);
    def.steering.turn_radius = kw_curve_constant(25.0f);
    kw_vehicle boat = launch(world, &def, (kw_input){.throttle = 1.0f, .steer = 1.0f});
    rig_run(world, 5.0f);
    kw_vehicle_state before = rig_read(world, boat);
    rig_run(world, KW_PI * 25.0f / 20.0f);
    kw_vehicle_state after = rig_read(world, boat);
    assert_near(rig_distance(before.pose.position, after.pose.position), 50.0, 0.25);
    assert_near(level_speed(after), 20.0, 0.1);
    assert_at_most(after.angular_velocity.y, 0.0);
    assert_near(asinf(kw_rotate(after.pose.rotation, KW_LEFT).y), def.boat.lean, 0.01);
    kw_world_destroy(world);
}

TEST(at_rest_it_turns_about_its_centre) {
    kw_world *world = sea_world(kw_water_defaults());
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SPEEDBOAT);
    kw_vehicle boat = launch(world, &def, (kw_input){.steer = -1.0f});
    rig_run(world, 3.0f);
    kw_vehicle_state state = rig_read(world, boat);
    assert_near(state.angular_velocity.y, def.steering.spot_turn_rate, 1e-4);
    assert_at_most(rig_distance(state.pose.position, sea_at(rest_level(&def)).position), 0.001);
    kw_world_destroy(world);
}

TEST(a_current_adds_to_its_speed_through_the_water) {
    kw_water_def river = kw_water_defaults();
    river.current = (kw_vec2){2.0f, -5.0f};
    kw_world *world = sea_world(river);
    kw_vehicle_def def = rig_linear(KW_PRESET_SPEEDBOAT, 20.0f, 2.0f);
    kw_vehicle boat = launch(world, &def, (kw_input){.throttle = 1.0f});
    rig_run(world, 6.0f);
    assert_near3(rig_read(world, boat).velocity, kw_v3(2.0f, 0.0f, 15.0f), 0.02);
    assert_near(rig_read(world, boat).speed, 20.0, 0.1);
    kw_world_destroy(world);
}

TEST(an_idle_boat_skids_down_the_face_of_a_wave) {
    kw_water_def sea = sea_of(1.0f, 40.0f, 90 * DEGREES);
    sea.waves[0].phase = 90 * DEGREES;
    sea.waves[0].speed = 0.001f;
    kw_world *world = sea_world(sea);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SPEEDBOAT);
    kw_vehicle boat = rig_vehicle(world, &def, kw_pose_at(0.0, 0.2, 0.0, 90 * DEGREES));
    rig_run(world, 40.0f);
    assert_near(rig_read(world, boat).pose.position.x, 10.0, 0.5);
    kw_world_destroy(world);
}

TEST(slamming_through_waves_keeps_the_speed) {
    for (int heading = 0; heading < 360; heading += 45) {
        kw_world *world = sea_world(sea_of(0.5f, 20.0f, (float)heading * DEGREES));
        kw_vehicle_def def = rig_linear(KW_PRESET_SPEEDBOAT, 25.0f, 4.0f);
        kw_vehicle boat = launch(world, &def, (kw_input){.throttle = 1.0f});
        rig_run(world, 6.0f);
        double start = rig_read(world, boat).pose.position.z;
        for (int tick = 0; tick < 600; tick++) {
            rig_step(world);
            assert_at_most(rig_tilt(rig_read(world, boat).pose), 20 * DEGREES);
        }
        assert_between((rig_read(world, boat).pose.position.z - start) / 10.0, 0.85 * 25.0, 26.0);
        kw_world_destroy(world);
    }
}

TEST(a_three_metre_drop_keeps_the_speed) {
    for (int i = 0; i < 8; i++) {
        kw_water_def sea = sea_of(0.5f, 20.0f, KW_PI);
        sea.waves[0].phase = 45 * DEGREES * (float)i;
        kw_world *world = sea_world(sea);
        kw_vehicle_def def = rig_linear(KW_PRESET_SPEEDBOAT, 25.0f, 4.0f);
        kw_vehicle boat = rig_vehicle(world, &def, sea_at(3.4));
        rig_launch(world, boat, kw_v3(0.0f, 0.0f, 25.0f), KW_ZERO);
        rig_input(world, boat, (kw_input){.throttle = 1.0f});
        for (int tick = 0; tick < 180; tick++) {
            rig_step(world);
            assert_at_least(rig_read(world, boat).velocity.z, 0.8 * 25.0);
        }
        kw_world_destroy(world);
    }
}

TEST(heeled_or_capsized_it_is_upright_within_three_seconds) {
    for (int32_t preset = KW_PRESET_SPEEDBOAT; preset <= KW_PRESET_AMPHIBIAN; preset++) {
        for (int heel = 60; heel <= 180; heel += 60) {
            kw_world *world = sea_world(kw_water_defaults());
            kw_vehicle_def def = kw_vehicle_preset(preset);
            kw_quat heeled = kw_quat_exp(kw_scale(KW_FORWARD, (float)heel * DEGREES));
            kw_vehicle boat = rig_vehicle(world, &def, (kw_pose){{0, 0, 0}, heeled});
            rig_run(world, 3.0f);
            assert_at_most(rig_tilt(rig_read(world, boat).pose), 1 * DEGREES);
            kw_world_destroy(world);
        }
    }
}

TEST(it_jumps_off_a_big_wave) {
    kw_world *world = sea_world(sea_of(2.0f, 50.0f, KW_PI));
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SPEEDBOAT);
    (void)launch(world, &def, (kw_input){.throttle = 1.0f});
    rig_run(world, 15.0f);
    assert_at_least(rig_count_events(world, KW_EVENT_TAKEOFF), 3);
    kw_world_destroy(world);
}

TEST(a_tumbling_jump_lands_flat_on_the_wave_that_will_be_there) {
    random_source random = {1};
    for (int i = 0; i < 20; i++) {
        kw_world *world = sea_world(sea_of(1.0f, 40.0f, (float)i));
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SPEEDBOAT);
        kw_vehicle boat = rig_vehicle(world, &def, sea_at(5.0));
        rig_launch(world, boat, kw_v3(0.0f, 10.0f, 20.0f),
                   kw_scale(random_direction(&random), 5.0f));
        rig_run(world, 1.0f);
        kw_landing_prediction foreseen = rig_read(world, boat).landing;
        assert_int_equal(foreseen.type, KW_LANDING_GROUND);
        kw_vehicle_state state = rig_read(world, boat);
        int ticks = 0;
        for (; state.air_time > 0.0f && ticks < 300; ticks++) {
            rig_step(world);
            state = rig_read(world, boat);
        }
        kw_vec3 normal = sea_sample(world, state.pose.position).normal;
        assert_at_most(kw_angle_between(kw_rotate(state.pose.rotation, KW_UP), normal),
                       3 * DEGREES);
        assert_near((float)ticks / 60.0f, foreseen.time, 0.06);
        assert_int_equal(rig_count_events(world, KW_EVENT_LANDING), 1);
        kw_world_destroy(world);
    }
}

TEST(a_speedboat_ducks_through_waves_and_comes_back_up) {
    kw_world *world = sea_world(sea_of(1.0f, 30.0f, KW_PI));
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SPEEDBOAT);
    kw_vehicle boat = launch(world, &def, (kw_input){.throttle = 1.0f, .pitch = -1.0f});
    rig_run(world, 6.0f);
    for (int tick = 0; tick < 120; tick++) {
        rig_step(world);
        assert_near(rig_read(world, boat).pose.position.y, rest_level(&def) - 1.5, 0.05);
    }
    assert_near(level_speed(rig_read(world, boat)), def.drive.top_speed, 0.5);
    rig_input(world, boat, (kw_input){.brake = 1.0f});
    rig_run(world, 6.0f);
    kw_vehicle_state state = rig_read(world, boat);
    assert_int_equal(state.medium, KW_MEDIUM_WATER);
    assert_near(sea_sample(world, state.pose.position).depth, -rest_level(&def), 0.2);
    kw_world_destroy(world);
}

TEST(a_submarine_dives_holds_its_depth_under_waves_and_surfaces) {
    kw_world *world = sea_world(sea_of(0.5f, 20.0f, 2.0f));
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SUBMARINE);
    kw_vehicle sub = launch(world, &def, (kw_input){.throttle = 1.0f, .pitch = -1.0f});
    rig_run(world, 4.0f);
    assert_near(rig_read(world, sub).velocity.y, -def.boat.dive.speed, 0.01);
    rig_input(world, sub, (kw_input){.throttle = 1.0f, .steer = 0.5f});
    rig_run(world, 4.0f);
    double held = rig_read(world, sub).pose.position.y;
    assert_near(held, rest_level(&def) - 4.0 * (double)def.boat.dive.speed, 0.05);
    rig_run(world, 20.0f);
    assert_near(rig_read(world, sub).pose.position.y, held, 0.01);
    assert_int_equal(rig_read(world, sub).medium, KW_MEDIUM_UNDERWATER);
    rig_input(world, sub, (kw_input){.pitch = 1.0f, .brake = 1.0f});
    rig_run(world, 12.0f);
    kw_vehicle_state state = rig_read(world, sub);
    assert_near(sea_sample(world, state.pose.position).depth, -rest_level(&def), 0.25);
    kw_world_destroy(world);
}

TEST(a_submarine_leaves_the_sea_bed_at_once_however_long_it_pressed_on_it) {
    kw_world *world = sea_world(kw_water_defaults());
    (void)rig_floor_at(world, sea_at(-10.0));
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SUBMARINE);
    kw_vehicle sub = launch(world, &def, (kw_input){.pitch = -1.0f});
    rig_run(world, 15.0f);
    rig_input(world, sub, (kw_input){.pitch = 1.0f});
    rig_run(world, 1.2f);
    assert_at_least(rig_read(world, sub).velocity.y, 0.5f * def.boat.dive.speed);
    kw_world_destroy(world);
}

TEST(a_boat_cannot_race_over_low_land_but_can_shuffle_off_it) {
    kw_world *world = sea_world(kw_water_defaults());
    const kw_vec2 shore[] = {{10.0f, -3.0f}, {30.0f, 0.3f}, {900.0f, 0.3f}};
    (void)rig_strip(world, shore, KW_COUNT_OF(shore), 100.0f);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SPEEDBOAT);
    kw_vehicle boat = launch(world, &def, (kw_input){.throttle = 1.0f});
    rig_run(world, 12.0f);
    assert_at_most(level_speed(rig_read(world, boat)), 2.2);
    assert_at_most(rig_hold(world, boat, (kw_input){.throttle = -1.0f}, 4.0f).velocity.z, -0.5);
    kw_world_destroy(world);
}

TEST(a_boat_that_jumps_onto_low_land_lands_and_can_shuffle_off_it) {
    kw_world *world = sea_world(kw_water_defaults());
    const kw_vec2 shore[] = {{20.0f, -3.0f}, {30.0f, 1.2f}, {900.0f, 1.2f}};
    (void)rig_strip(world, shore, KW_COUNT_OF(shore), 100.0f);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SPEEDBOAT);
    kw_vehicle boat = launch(world, &def, (kw_input){0});
    rig_launch(world, boat, kw_scale(KW_FORWARD, def.drive.top_speed), KW_ZERO);
    assert_at_least(rig_hold(world, boat, (kw_input){0}, 8.0f).pose.position.z, 40.0);
    assert_at_least(rig_count_events(world, KW_EVENT_LANDING), 1);
    assert_at_most(rig_hold(world, boat, (kw_input){.throttle = -1.0f}, 60.0f).pose.position.z, 20);
    kw_world_destroy(world);
}

TEST(waves_and_a_current_do_not_move_a_boat_on_land_that_they_do_not_reach) {
    kw_water_def river = sea_of(0.4f, 8.0f, 1.0f);
    river.current.x = 3.0f;
    kw_world *world = sea_world(river);
    (void)rig_floor_at(world, sea_at(1.0));
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SPEEDBOAT);
    kw_pose start = sea_at(1.0 + 0.5 * (double)def.chassis.size.y);
    kw_vehicle boat = rig_vehicle(world, &def, start);
    for (int tick = 0; tick < 300; tick++) {
        rig_step(world);
        assert_at_most(rig_distance(rig_read(world, boat).pose.position, start.position), 0.01);
        assert_at_most(rig_tilt(rig_read(world, boat).pose), 0.1f * DEGREES);
    }
    kw_world_destroy(world);
}

TEST(an_idle_boat_rides_on_a_low_deck_as_a_crate_would) {
    kw_world *world = sea_world(kw_water_defaults());
    kw_body deck = rig_box(world, KW_MOTION_KINEMATIC, kw_v3(20.0f, 2.0f, 20.0f), sea_at(0.0));
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SPEEDBOAT);
    kw_vehicle boat = rig_vehicle(world, &def, sea_at(1.0 + 0.5 * (double)def.chassis.size.y));
    const kw_vec3 velocity = {4.0f, 0.0f, 0.0f}, spin = {0.0f, 0.1f, 0.0f};
    assert_ok(kw_body_set_velocity(world, deck, velocity, spin, &error));
    rig_launch(world, boat, velocity, spin);
    kw_vehicle_state state = rig_hold(world, boat, (kw_input){0}, 3.0f);
    assert_near(state.pose.position.x, 3.0f * velocity.x, 0.05);
    assert_near(state.angular_velocity.y, spin.y, 0.005);
    kw_world_destroy(world);
}

TEST(a_boat_does_not_shuffle_up_a_beach_to_where_it_would_be_stranded) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SPEEDBOAT);
    for (int degrees = 2; degrees <= 16; degrees *= 2) {
        for (int astern = 0; astern < 2; astern++) {
            float way = astern ? -1.0f : 1.0f;
            kw_world *world = sea_world(kw_water_defaults());
            float run = 1.0f / tanf((float)degrees * DEGREES);
            const kw_vec2 beach[] = {{10.0f - 3.0f * run, -3.0f}, {10.0f + 9.0f * run, 9.0f}};
            (void)rig_strip(world, beach, KW_COUNT_OF(beach), 100.0f);
            kw_pose start = kw_pose_at(0.0, rest_level(&def), -10.0, astern ? KW_PI : 0.0f);
            kw_vehicle boat = rig_vehicle(world, &def, start);
            kw_input uphill = {.throttle = astern ? -0.5f : 0.1f};
            assert_at_least(rig_hold(world, boat, uphill, 60.0f).pose.position.y, 0.6);
            assert_int_equal(rig_count_events(world, KW_EVENT_TAKEOFF), 0);
            assert_at_most(
                rig_hold(world, boat, (kw_input){.throttle = -way}, 40.0f).pose.position.z, 0.0);
            kw_world_destroy(world);
        }
    }
}

TEST(a_boat_that_runs_up_a_hillside_soon_stops_and_slides_back) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SPEEDBOAT);
    for (int degrees = 6; degrees <= 24; degrees *= 2) {
        kw_world *world = sea_world(kw_water_defaults());
        float slope = (float)degrees * DEGREES, speed = def.drive.top_speed, shore = 30.0f;
        const kw_vec2 hill[] = {{shore - 2.0f / tanf(slope), -2.0f},
                                {shore + 60.0f / tanf(slope), 60.0f}};
        (void)rig_strip(world, hill, KW_COUNT_OF(hill), 100.0f);
        kw_vehicle boat = launch(world, &def, (kw_input){.throttle = 1.0f});
        rig_launch(world, boat, kw_scale(KW_FORWARD, speed), KW_ZERO);
        rig_run(world, 1.5f);
        double farthest = 0.0;
        for (int tick = 0; tick < 1200; tick++) {
            farthest =
                fmax(farthest, rig_hold(world, boat, (kw_input){0}, 1.0f / 60.0f).pose.position.z);
        }
        // To where it is no longer afloat, a second more, and a stop at 2 g.
        float wet = (def.boat.skip_height + def.chassis.size.y) / tanf(slope) + speed;
        assert_at_most(farthest, shore + wet + speed * speed / (4.0f * 9.81f));
        assert_at_most(rig_read(world, boat).pose.position.z, shore);
        kw_world_destroy(world);
    }
}

// It keeps the part of its velocity that lies along the ramp, and pays for the climb out of that.
TEST(a_ramp_takes_only_the_speed_that_its_bend_and_its_height_must) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SPEEDBOAT);
    for (int degrees = 8; degrees <= 32; degrees += 8) {
        kw_world *world = sea_world(kw_water_defaults());
        float slope = (float)degrees * DEGREES, speed = def.drive.top_speed;
        const kw_vec2 ramp[] = {{30.0f - 2.0f / tanf(slope), -2.0f},
                                {30.0f + 3.0f / tanf(slope), 3.0f}};
        (void)rig_strip(world, ramp, KW_COUNT_OF(ramp), 20.0f);
        kw_vehicle boat = launch(world, &def, (kw_input){.throttle = 1.0f});
        rig_launch(world, boat, kw_scale(KW_FORWARD, speed), KW_ZERO);
        kw_vehicle_state state = rig_read(world, boat);
        for (int tick = 0; tick < 180 && state.pose.position.z < (double)ramp[1].x; tick++) {
            rig_step(world);
            state = rig_read(world, boat);
        }
        float climb = 2.0f * 9.81f * (float)state.pose.position.y, along = speed * cosf(slope);
        assert_at_least(state.pose.position.y, 3.0);
        assert_between(kw_length(state.velocity), sqrtf(along * along - climb), speed);
        kw_world_destroy(world);
    }
}

TEST(it_keeps_its_rate_of_turn_while_it_skips_over_a_chop) {
    kw_world *world = sea_world(sea_of(0.5f, 20.0f, KW_PI));
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SPEEDBOAT);
    def.steering.turn_radius = kw_curve_constant(40.0f);
    kw_vehicle boat = launch(world, &def, (kw_input){.throttle = 1.0f, .steer = 1.0f});
    rig_run(world, 6.0f);
    (void)rig_count_events(world, KW_EVENT_WATER_EXIT);
    for (int tick = 0; tick < 600; tick++) {
        rig_step(world);
        assert_near(rig_read(world, boat).angular_velocity.y, -def.drive.top_speed / 40.0f, 0.07);
    }
    assert_at_least(rig_count_events(world, KW_EVENT_WATER_EXIT), 2);
    kw_world_destroy(world);
}

TEST(an_amphibian_drives_down_a_beach_sails_and_drives_out) {
    static const kw_vec2 bay[] = {{-20, 2}, {10, 2}, {35, -4}, {85, -4}, {110, 2}, {400, 2}};
    static const float throttles[] = {0.15f, 0.5f, 1.0f};
    for (size_t i = 0; i < KW_COUNT_OF(throttles); i++) {
        kw_world *world = sea_world(sea_of(0.15f, 12.0f, 3.0f));
        (void)rig_strip(world, bay, KW_COUNT_OF(bay), 100.0f);
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_AMPHIBIAN);
        kw_vehicle duck = rig_vehicle(world, &def, rig_standing(&def, sea_at(2.0)));
        rig_input(world, duck, (kw_input){.throttle = throttles[i]});
        kw_vehicle_state state = rig_read(world, duck);
        for (int tick = 0; state.pose.position.z < 160.0; tick++) {
            assert_at_most(tick, 5000);
            rig_step(world);
            state = rig_read(world, duck);
            assert_at_most(rig_tilt(state.pose), 25 * DEGREES);
            if (fabs(state.pose.position.z - 82.0) < 1.0) {
                assert_int_equal(state.medium, KW_MEDIUM_WATER);
                assert_near(state.speed, throttles[i] * def.drive.top_speed * def.boat.speed_share,
                            0.7);
            }
        }
        rig_run(world, 1.0f);
        state = rig_read(world, duck);
        assert_int_equal(state.medium, KW_MEDIUM_LAND);
        assert_int_equal(state.grounded, 4);
        assert_near(state.speed, throttles[i] * def.drive.top_speed, 0.1);
        kw_world_destroy(world);
    }
}

TEST(a_boost_and_a_spin_out_work_on_water) {
    kw_world *world = sea_world(kw_water_defaults());
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_AMPHIBIAN);
    kw_vehicle boat = launch(world, &def, (kw_input){.throttle = 1.0f});
    assert_ok(kw_vehicle_boost(world, boat, 3.0f, &error));
    rig_run(world, 0.5f);
    assert_near(level_speed(rig_read(world, boat)), 0.5f * def.boost.acceleration, 0.05);
    rig_run(world, 2.0f);
    float boosted = def.drive.top_speed * def.boat.speed_share * def.boost.top_speed;
    assert_near(level_speed(rig_read(world, boat)), boosted, 0.01);

    assert_ok(kw_vehicle_spin_out(world, boat, 1.0f, 1, &error));
    rig_run(world, 1.0f - sqrtf(0.5f));
    assert_at_most(kw_rotate(rig_read(world, boat).pose.rotation, KW_FORWARD).z, -0.95);
    rig_run(world, 2.0f);
    assert_at_most(kw_angle_between(rig_read(world, boat).velocity, KW_FORWARD), 2 * DEGREES);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_boat_follows_the_drive_curve_whatever_its_mass_and_the_clock),
        cmocka_unit_test(it_turns_on_its_radius_at_full_speed_and_leans_into_the_turn),
        cmocka_unit_test(at_rest_it_turns_about_its_centre),
        cmocka_unit_test(a_current_adds_to_its_speed_through_the_water),
        cmocka_unit_test(an_idle_boat_skids_down_the_face_of_a_wave),
        cmocka_unit_test(slamming_through_waves_keeps_the_speed),
        cmocka_unit_test(a_three_metre_drop_keeps_the_speed),
        cmocka_unit_test(heeled_or_capsized_it_is_upright_within_three_seconds),
        cmocka_unit_test(it_jumps_off_a_big_wave),
        cmocka_unit_test(a_tumbling_jump_lands_flat_on_the_wave_that_will_be_there),
        cmocka_unit_test(a_speedboat_ducks_through_waves_and_comes_back_up),
        cmocka_unit_test(a_submarine_dives_holds_its_depth_under_waves_and_surfaces),
        cmocka_unit_test(a_submarine_leaves_the_sea_bed_at_once_however_long_it_pressed_on_it),
        cmocka_unit_test(a_boat_cannot_race_over_low_land_but_can_shuffle_off_it),
        cmocka_unit_test(a_boat_that_jumps_onto_low_land_lands_and_can_shuffle_off_it),
        cmocka_unit_test(waves_and_a_current_do_not_move_a_boat_on_land_that_they_do_not_reach),
        cmocka_unit_test(an_idle_boat_rides_on_a_low_deck_as_a_crate_would),
        cmocka_unit_test(a_boat_does_not_shuffle_up_a_beach_to_where_it_would_be_stranded),
        cmocka_unit_test(a_boat_that_runs_up_a_hillside_soon_stops_and_slides_back),
        cmocka_unit_test(a_ramp_takes_only_the_speed_that_its_bend_and_its_height_must),
        cmocka_unit_test(it_keeps_its_rate_of_turn_while_it_skips_over_a_chop),
        cmocka_unit_test(an_amphibian_drives_down_a_beach_sails_and_drives_out),
        cmocka_unit_test(a_boost_and_a_spin_out_work_on_water),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
