// The plane, and changing between car, boat and plane.
#include "support/sea.h"

#include <string.h>

static kw_vehicle cruise(kw_world *world, const kw_vehicle_def *def, kw_pose pose, kw_input input) {
    kw_vehicle plane = rig_vehicle(world, def, pose);
    rig_launch(world, plane, kw_scale(kw_rotate(pose.rotation, KW_FORWARD), def->drive.top_speed),
               KW_ZERO);
    rig_input(world, plane, input);
    return plane;
}

static kw_vec3 nose_of(kw_vehicle_state state) {
    return kw_rotate(state.pose.rotation, KW_FORWARD);
}

TEST(it_follows_the_drive_curve_in_level_flight) {
    kw_world *world = rig_world(60.0f);
    kw_vehicle_def def = rig_linear(KW_PRESET_PLANE, 60.0f, 6.0f);
    kw_vehicle plane = rig_vehicle(world, &def, sea_at(100.0));
    rig_launch(world, plane, kw_v3(0.0f, 0.0f, 20.0f), KW_ZERO);
    rig_input(world, plane, (kw_input){.throttle = 1.0f});
    rig_run(world, 3.0f);
    kw_vehicle_state state = rig_read(world, plane);
    assert_near3(state.velocity, kw_v3(0.0f, 0.0f, 50.0f), 0.01);
    assert_near(state.pose.position.y, 100.0, 1e-3);
    assert_int_equal(state.medium, KW_MEDIUM_AIR);
    assert_int_equal(state.move, KW_MOVE_ACCELERATING);
    kw_world_destroy(world);
}

TEST(a_level_turn_has_its_radius_and_banks_only_for_show) {
    for (int i = 0; i < 3; i++) {
        kw_world *world = rig_world(30.0f * (float)(1 << i));
        kw_vehicle_def def = rig_linear(KW_PRESET_PLANE, 50.0f, 6.0f);
        def.steering.turn_radius = kw_curve_constant(70.0f);
        kw_vehicle plane =
            cruise(world, &def, sea_at(100.0), (kw_input){.throttle = 1, .steer = 1});
        rig_run(world, 4.0f);
        kw_point from = rig_read(world, plane).pose.position;
        rig_run(world, KW_PI * 70.0f / 50.0f);
        kw_vehicle_state state = rig_read(world, plane);
        assert_near(rig_distance(from, state.pose.position), 140.0, 0.7);
        assert_near(kw_length(state.velocity), 50.0, 0.1);
        assert_near(state.pose.position.y, 100.0, 0.01);
        assert_at_most(rig_tilt(state.pose), 1e-4);
        assert_near(state.lean, def.aircraft.bank, 1e-3);
        kw_world_destroy(world);
    }
}

TEST(loops_have_their_radius_and_stay_in_their_plane_at_any_heading) {
    for (int i = 0; i < 8; i++) {
        kw_world *world = rig_world(60.0f);
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_PLANE);
        def.aircraft.pitch_radius = kw_curve_constant(40.0f);
        kw_pose start = kw_pose_at(0.0, 0.0, 0.0, 0.9f * (float)i);
        kw_vehicle plane =
            cruise(world, &def, start, (kw_input){.throttle = 1, .pitch = i % 2 ? -1.0f : 1.0f});
        rig_run(world, 1.0f);
        double low = DBL_MAX, high = -DBL_MAX;
        for (int tick = 0; tick < 600; tick++) {
            rig_step(world);
            kw_point at = rig_read(world, plane).pose.position;
            assert_near(kw_unrotate(start.rotation, kw_offset(start.position, at)).x, 0.0, 0.02);
            low = fmin(low, at.y);
            high = fmax(high, at.y);
        }
        assert_near(high - low, 80.0, 1.6);
        kw_world_destroy(world);
    }
}

TEST(let_go_it_levels_out_from_any_attitude) {
    random_source random = {1};
    for (int i = 0; i < 40; i++) {
        kw_world *world = rig_world(60.0f);
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_PLANE);
        kw_quat exact[] = {{0, 0, 1, 0}, {1, 0, 0, 1}, {-1, 0, 0, 1}};
        kw_pose pose = {{0, 0, 0}, i < 3 ? kw_quat_normalize(exact[i]) : random_rotation(&random)};
        kw_vehicle plane = cruise(world, &def, pose, (kw_input){.throttle = 1.0f});
        rig_run(world, 12.0f);
        kw_vehicle_state state = rig_read(world, plane);
        assert_at_most(rig_tilt(state.pose), 1 * DEGREES);
        assert_at_most(kw_angle_between(nose_of(state), state.velocity), 0.1f * DEGREES);
        kw_world_destroy(world);
    }
}

TEST(with_auto_level_off_it_rolls_at_its_rate_and_stays_as_it_is_left) {
    kw_world *world = rig_world(60.0f);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_PLANE);
    def.aircraft.roll_level_time = def.aircraft.pitch_level_time = 0.0f;
    kw_vehicle plane = cruise(world, &def, sea_at(0.0), (kw_input){.throttle = 1, .roll = 1});
    rig_run(world, 0.5f);
    assert_near(rig_read(world, plane).angular_velocity.z, def.aircraft.roll_rate, 1e-4);
    rig_input(world, plane, (kw_input){.throttle = 1.0f});
    rig_run(world, 1.0f);
    float tilt = rig_tilt(rig_read(world, plane).pose);
    rig_run(world, 5.0f);
    assert_near(rig_tilt(rig_read(world, plane).pose), tilt, 1e-4);
    assert_at_least(tilt, 1.0);
    kw_world_destroy(world);
}

TEST(neither_throttle_nor_brake_takes_it_below_its_minimum_speed) {
    static const kw_input inputs[] = {{.throttle = 0.0f}, {.brake = 1.0f}, {.throttle = -1.0f}};
    for (size_t i = 0; i < KW_COUNT_OF(inputs); i++) {
        kw_world *world = rig_world(60.0f);
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_PLANE);
        def.aircraft.min_speed = 25.0f;
        kw_vehicle plane = cruise(world, &def, sea_at(100.0), inputs[i]);
        for (int tick = 0; tick < 720; tick++) {
            rig_step(world);
            assert_at_least(rig_read(world, plane).speed, 24.999);
        }
        assert_near3(rig_read(world, plane).velocity, kw_v3(0.0f, 0.0f, 25.0f), 0.01);
        kw_world_destroy(world);
    }
}

TEST(no_stick_takes_it_through_its_ceiling) {
    random_source random = {2};
    for (int i = 0; i < 12; i++) {
        kw_world *world = rig_world(60.0f);
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_PLANE);
        def.aircraft.ceiling = 40.0f + 10.0f * (float)i;
        kw_input input = {.throttle = 1.0f, .pitch = 1.0f};
        kw_vehicle plane = cruise(world, &def, sea_at(0.0), input);
        for (int tick = 1; tick <= 900; tick++) {
            if (i % 2 == 1 && tick % 40 == 0) {
                input.steer = random_between(&random, -1.0f, 1.0f);
                input.roll = random_between(&random, -0.5f, 0.5f);
                rig_input(world, plane, input);
            }
            rig_step(world);
            assert_at_most(rig_read(world, plane).pose.position.y, def.aircraft.ceiling + 1.0f);
        }
        if (i == 0) {
            assert_near(rig_read(world, plane).pose.position.y, def.aircraft.ceiling, 0.5);
        }
        kw_world_destroy(world);
    }
}

TEST(with_no_take_off_speed_it_hovers) {
    kw_world *world = rig_world(60.0f);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_PLANE);
    def.aircraft.takeoff_speed = 0.0f;
    kw_vehicle plane = rig_vehicle(world, &def, sea_at(10.0));
    rig_run(world, 10.0f);
    assert_near(rig_read(world, plane).pose.position.y, 10.0, 1e-4);
    kw_world_destroy(world);
}

TEST(it_takes_off_when_fast_enough_and_pulled_and_glides_back_onto_its_wheels) {
    kw_world *world = rig_world(60.0f);
    (void)rig_floor(world);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_PLANE);
    kw_vehicle plane = rig_parked(world, &def);
    rig_input(world, plane, (kw_input){.throttle = 0.25f, .pitch = 1.0f});
    rig_run(world, 4.0f);
    assert_int_equal(rig_read(world, plane).grounded, 4);
    rig_input(world, plane, (kw_input){.throttle = 0.7f});
    rig_run(world, 4.0f);
    assert_int_equal(rig_read(world, plane).grounded, 4);
    rig_input(world, plane, (kw_input){.throttle = 0.7f, .pitch = 0.4f});
    rig_run(world, 1.0f);
    rig_input(world, plane, (kw_input){0});
    rig_run(world, 3.0f);
    assert_at_least(rig_read(world, plane).pose.position.y, 10.0);
    rig_run(world, 30.0f);
    kw_vehicle_state state = rig_read(world, plane);
    assert_int_equal(state.grounded, 4);
    assert_int_equal(state.medium, KW_MEDIUM_LAND);
    assert_at_most(kw_length(state.velocity), 0.001);
    kw_event events[4];
    assert_int_equal(kw_world_poll_events(world, events, 4), 2);
    assert_int_equal(events[0].type, KW_EVENT_TAKEOFF);
    assert_int_equal(events[1].type, KW_EVENT_LANDING);
    kw_world_destroy(world);
}

// The plane flies at a surface from 15 m away, and meets it at `angle`.
static void check_glance(kw_quat attitude, kw_quat surface, float angle, int32_t retracted) {
    kw_world *world = rig_world(60.0f);
    kw_vec3 normal = kw_rotate(surface, KW_UP);
    (void)rig_floor_at(world,
                       (kw_pose){kw_move(sea_at(0.0).position, kw_scale(normal, -15.0f)), surface});
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_PLANE);
    def.suspension.retracted = retracted;
    def.aircraft.pitch_level_time = 0.0f;
    kw_vehicle plane =
        cruise(world, &def, (kw_pose){{0, 0, 0}, attitude}, (kw_input){.throttle = 1});
    for (int tick = 0; tick < 180; tick++) {
        rig_step(world);
        assert_at_least(kw_length(rig_read(world, plane).velocity),
                        0.75f * def.drive.top_speed * cosf(angle));
    }
    kw_vehicle_state state = rig_read(world, plane);
    assert_int_equal(state.medium, KW_MEDIUM_AIR);
    assert_between(kw_dot(nose_of(state), normal), -0.02, 0.35);
    assert_at_most(rig_tilt(state.pose), 20 * DEGREES);
    kw_world_destroy(world);
}

TEST(it_glances_off_the_ground_and_off_walls) {
    kw_quat wall = kw_quat_exp(kw_scale(KW_FORWARD, 90 * DEGREES));
    for (int degrees = 10; degrees <= 70; degrees += 15) {
        float angle = (float)degrees * DEGREES;
        check_glance(kw_quat_exp(kw_scale(KW_LEFT, angle)), KW_NO_ROTATION, angle, 0);
        check_glance(kw_quat_exp(kw_scale(KW_LEFT, angle)), KW_NO_ROTATION, angle, 1);
        check_glance(kw_quat_exp(kw_scale(KW_UP, angle)), wall, angle, 0);
    }
}

TEST(flown_head_on_into_a_wall_or_the_ground_it_turns_aside_and_flies_on) {
    static const float offsets[] = {0.0f, 0.5f * DEGREES, 10.0f * DEGREES};
    for (int i = 0; i < 12; i++) {
        kw_world *world = rig_world(i < 6 ? 30.0f : 120.0f);
        const kw_vec3 wall[] = {{-900, 0, 20}, {-900, 900, 20}, {900, 900, 20}, {900, 0, 20}};
        bool dives = i % 2 == 1;
        (void)(dives ? rig_floor(world) : rig_quads(world, wall, KW_COUNT_OF(wall)));
        float offset = offsets[i / 2 % 3];
        kw_pose pose = kw_pose_at(0.0, dives ? 20.0 : 200.0, 0.0, offset);
        if (dives) {
            pose.rotation = kw_quat_exp(kw_scale(KW_LEFT, 0.5f * KW_PI - offset));
        }
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_PLANE);
        kw_vehicle plane = cruise(world, &def, pose, (kw_input){.throttle = 1.0f});
        // Time to regain flying speed, and then to level out.
        rig_run(world, 2.0f + 3.0f * def.aircraft.pitch_level_time);
        kw_vehicle_state state = rig_read(world, plane);
        assert_at_least(dives ? state.pose.position.y : 20.0 - state.pose.position.z, 0.5);
        assert_at_least(state.speed, 2.0f * def.aircraft.takeoff_speed);
        assert_at_most(rig_tilt(state.pose), 10 * DEGREES);
        kw_world_destroy(world);
    }
}

// A moment after it has flown at full speed into a wall.
static kw_vehicle crash(kw_world *world, const kw_vehicle_def *def, float heading, float dip) {
    (void)rig_box(world, KW_MOTION_STATIC, kw_v3(900, 900, 10), kw_pose_at(0, 0, 15, 0));
    kw_pose pose = kw_pose_at(0.0, 0.0, 0.0, heading);
    pose.rotation = kw_quat_mul(pose.rotation, kw_quat_exp(kw_scale(KW_LEFT, dip)));
    kw_vehicle plane = cruise(world, def, pose, (kw_input){.throttle = 1.0f});
    rig_run(world, 0.3f);
    assert_at_most(rig_read(world, plane).speed, def->aircraft.takeoff_speed);
    return plane;
}

TEST(a_wall_met_head_on_turns_it_level_and_costs_it_no_height) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_PLANE);
    for (int i = 0; i < 24; i++) {
        kw_world *world = rig_world(i < 12 ? 30.0f : 120.0f);
        float dip = (float)(i % 3 - 1) * 5.0f * DEGREES;
        kw_vehicle plane = crash(world, &def, (float)(i % 4) * 3.0f * DEGREES, dip);
        for (int tick = rig_ticks(world, 3.0f); tick > 0; tick--) {
            rig_step(world);
            kw_pose pose = rig_read(world, plane).pose;
            // Its own slope may take it down, and so may the sink that it came with, as that fades.
            float way = rig_distance(pose.position, (kw_point){0}) +
                        def.drive.top_speed / def.aircraft.grip;
            assert_at_least(pose.position.y, -0.1f - way * kw_max(dip, 0.0f));
            assert_at_most(rig_tilt(pose), fabsf(dip) + DEGREES);
        }
        assert_at_least(rig_read(world, plane).speed, def.aircraft.takeoff_speed);
        kw_world_destroy(world);
    }
}

TEST(stopped_by_a_wall_it_falls_if_the_throttle_is_lifted) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_PLANE);
    kw_world *world = rig_world(60.0f);
    kw_vehicle plane = crash(world, &def, 0.0f, 0.0f);
    assert_near(rig_hold(world, plane, (kw_input){0}, 0.25f).velocity.y, -0.25 * 9.81, 0.1);
    kw_world_destroy(world);
}

TEST(on_its_back_on_the_ground_it_rights_itself) {
    kw_world *world = rig_world(60.0f);
    (void)rig_floor(world);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_PLANE);
    kw_vehicle plane = rig_vehicle(world, &def, (kw_pose){{0, 0.5, 0}, {0, 0, 1, 0}});
    rig_run(world, 4.0f);
    assert_int_equal(rig_read(world, plane).grounded, 4);
    kw_world_destroy(world);
}

// Fails if any tick changes the velocity by more than 4 g would.
static kw_vehicle_state become(kw_world *world, kw_vehicle vehicle, int32_t preset, kw_input input,
                               float seconds) {
    kw_vehicle_state state = rig_read(world, vehicle);
    kw_vehicle_def def = kw_vehicle_preset(preset);
    assert_ok(kw_vehicle_set_def(world, vehicle, &def, &error));
    assert_near3(rig_read(world, vehicle).velocity, state.velocity, 0.02);
    rig_input(world, vehicle, input);
    for (int tick = rig_ticks(world, seconds); tick > 0; tick--) {
        kw_vec3 before = state.velocity;
        rig_step(world);
        state = rig_read(world, vehicle);
        assert_at_most(kw_length(kw_sub(state.velocity, before)), 4.0f * 9.81f / 60.0f);
    }
    return state;
}

TEST(one_vehicle_is_a_car_a_plane_a_boat_and_a_plane_with_no_jump_in_velocity) {
    static const kw_vec2 pier[] = {{-20, 1}, {130, 1}};
    kw_world *world = sea_world(kw_water_defaults());
    (void)rig_strip(world, pier, KW_COUNT_OF(pier), 20.0f);
    kw_vehicle_def car = kw_vehicle_preset(KW_PRESET_BUGGY);
    kw_vehicle it = rig_vehicle(world, &car, rig_standing(&car, sea_at(1.0)));
    kw_input ahead = {.throttle = 1.0f};
    assert_int_equal(become(world, it, KW_PRESET_BUGGY, ahead, 5.0f).medium, KW_MEDIUM_LAND);
    assert_int_equal(become(world, it, KW_PRESET_PLANE, ahead, 0.5f).medium, KW_MEDIUM_LAND);
    kw_vehicle_state flying =
        become(world, it, KW_PRESET_PLANE, (kw_input){.throttle = 0.6f, .pitch = 0.06f}, 1.0f);
    assert_int_equal(flying.medium, KW_MEDIUM_AIR);
    assert_int_equal(become(world, it, KW_PRESET_SPEEDBOAT, ahead, 6.0f).medium, KW_MEDIUM_WATER);
    flying = become(world, it, KW_PRESET_PLANE, ahead, 3.0f);
    assert_int_equal(flying.medium, KW_MEDIUM_AIR);
    assert_at_least(flying.pose.position.y, 0.0);
    kw_world_destroy(world);
}

TEST(a_spin_out_rolls_it_and_leaves_it_on_course) {
    kw_world *world = rig_world(60.0f);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_PLANE);
    kw_vehicle plane = cruise(world, &def, sea_at(0.0), (kw_input){.throttle = 1.0f});
    assert_ok(kw_vehicle_spin_out(world, plane, 1.0f, 1, &error));
    rig_run(world, 1.0f - sqrtf(0.5f));
    assert_at_least(rig_tilt(rig_read(world, plane).pose), 170 * DEGREES);
    rig_run(world, 0.8f);
    assert_at_most(rig_tilt(rig_read(world, plane).pose), 1 * DEGREES);
    assert_at_most(kw_angle_between(rig_read(world, plane).velocity, KW_FORWARD), 1e-4);
    kw_world_destroy(world);
}

TEST(a_seaplane_takes_off_from_water_and_lands_on_it) {
    kw_world *world = sea_world(sea_of(0.2f, 15.0f, 3.0f));
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_PLANE);
    def.boat.enabled = def.suspension.retracted = 1;
    kw_vehicle plane = rig_vehicle(world, &def, sea_at(0.2));
    rig_input(world, plane, (kw_input){.throttle = 0.6f});
    rig_run(world, 5.0f);
    assert_int_equal(rig_read(world, plane).medium, KW_MEDIUM_WATER);
    rig_input(world, plane, (kw_input){.throttle = 0.6f, .pitch = 0.4f});
    rig_run(world, 1.0f);
    rig_input(world, plane, (kw_input){0});
    rig_run(world, 3.0f);
    assert_at_least(rig_read(world, plane).pose.position.y, 8.0);
    rig_run(world, 30.0f);
    kw_vehicle_state state = rig_read(world, plane);
    assert_int_equal(state.medium, KW_MEDIUM_WATER);
    assert_near(sea_sample(world, state.pose.position).depth, -0.1f * def.chassis.size.y, 0.1);
    kw_world_destroy(world);
}

// Sets about half of the boat's and the aircraft's fields to one end of their range.
static kw_vehicle_def extreme_craft(random_source *random) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SPEEDBOAT + (int32_t)random_below(random, 4));
    const kw_field_table *table = kw_vehicle_fields();
    for (uint32_t i = 0; i < table->count; i++) {
        const kw_field *field = &table->fields[i];
        bool ours =
            strncmp(field->path, "boat.", 5) == 0 || strncmp(field->path, "aircraft.", 9) == 0;
        uint32_t choice = random_below(random, 4);
        if (ours && choice < 2) {
            assert_ok(
                kw_field_set(field, &def, choice == 0 ? &field->min : &field->max, 1, &error));
        }
    }
    return def;
}

TEST(no_def_clock_gravity_or_input_makes_a_craft_run_away) {
    random_source random = {3};
    for (int i = 0; i < 200; i++) {
        kw_world_def world_def = kw_world_defaults();
        world_def.tick_hz = i % 2 == 0 ? 10.0f : 60.0f;
        world_def.gravity.y *= i % 10 < 2 ? 0.0f : 1.0f;
        kw_world *world = rig_world_from(&world_def);
        (void)sea_add(world, sea_of(1.0f, 20.0f, (float)i));
        kw_vehicle_def def = extreme_craft(&random);
        kw_vehicle craft = rig_vehicle(world, &def, (kw_pose){{0, 0, 0}, random_rotation(&random)});
        // Its top speed, and a fall for the whole run.
        float fastest =
            1.2f * def.drive.top_speed * kw_max(def.boat.speed_share, 1.0f) + 6.0f * 9.81f;
        for (int second = 0; second < 6; second++) {
            kw_vec3 sticks = random_direction(&random);
            rig_input(world, craft,
                      (kw_input){.throttle = second % 3 == 2 ? -1.0f : 1.0f,
                                 .steer = sticks.x,
                                 .pitch = sticks.y,
                                 .roll = sticks.z});
            rig_run(world, 1.0f);
            assert_at_most(kw_length(rig_read(world, craft).velocity),
                           fastest + def.boat.dive.speed);
        }
        kw_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_follows_the_drive_curve_in_level_flight),
        cmocka_unit_test(a_level_turn_has_its_radius_and_banks_only_for_show),
        cmocka_unit_test(loops_have_their_radius_and_stay_in_their_plane_at_any_heading),
        cmocka_unit_test(let_go_it_levels_out_from_any_attitude),
        cmocka_unit_test(with_auto_level_off_it_rolls_at_its_rate_and_stays_as_it_is_left),
        cmocka_unit_test(neither_throttle_nor_brake_takes_it_below_its_minimum_speed),
        cmocka_unit_test(no_stick_takes_it_through_its_ceiling),
        cmocka_unit_test(with_no_take_off_speed_it_hovers),
        cmocka_unit_test(it_takes_off_when_fast_enough_and_pulled_and_glides_back_onto_its_wheels),
        cmocka_unit_test(it_glances_off_the_ground_and_off_walls),
        cmocka_unit_test(flown_head_on_into_a_wall_or_the_ground_it_turns_aside_and_flies_on),
        cmocka_unit_test(a_wall_met_head_on_turns_it_level_and_costs_it_no_height),
        cmocka_unit_test(stopped_by_a_wall_it_falls_if_the_throttle_is_lifted),
        cmocka_unit_test(on_its_back_on_the_ground_it_rights_itself),
        cmocka_unit_test(one_vehicle_is_a_car_a_plane_a_boat_and_a_plane_with_no_jump_in_velocity),
        cmocka_unit_test(a_spin_out_rolls_it_and_leaves_it_on_course),
        cmocka_unit_test(a_seaplane_takes_off_from_water_and_lands_on_it),
        cmocka_unit_test(no_def_clock_gravity_or_input_makes_a_craft_run_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
