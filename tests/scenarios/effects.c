// Boosts, modifiers, slipstream, spin-outs, gravity of its own, being stuck, and respawning.
#include "support/rig.h"

static const kw_input full_throttle = {.throttle = 1.0f};

static kw_world *flat_world(void) {
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    return world;
}

static void modify(kw_world *world, kw_vehicle car, kw_modifier modifier) {
    assert_ok(kw_vehicle_add_modifier(world, car, &modifier, &error));
}

TEST(a_boost_drives_by_itself_at_its_own_rate_to_its_own_speed_for_its_time) {
    kw_vehicle_def def = rig_linear(KW_PRESET_KART, 20.0f, 10.0f);
    def.boost = (kw_boost_def){.top_speed = 1.5f, .acceleration = 15.0f};
    kw_world *world = flat_world();
    kw_vehicle car = rig_parked(world, &def);
    assert_ok(kw_vehicle_boost(world, car, 3.0f, &error));
    assert_ok(kw_vehicle_boost(world, car, 1.0f, &error));
    assert_near(rig_hold(world, car, (kw_input){0}, 1.0f).speed, 15.0f, 0.01f);
    assert_near(rig_hold(world, car, (kw_input){0}, 2.0f).speed, 30.0f, 0.01f);
    assert_near(rig_hold(world, car, full_throttle, def.drive.overspeed_time).speed,
                20.0f + 10.0f * expf(-1.0f), 0.05f);
    assert_int_equal(rig_count_events(world, KW_EVENT_BOOST), 1);
    kw_world_destroy(world);
}

TEST(modifiers_stack_replace_by_id_and_run_out) {
    kw_vehicle_def def = rig_linear(KW_PRESET_KART, 20.0f, 4.0f);
    kw_world *world = flat_world();
    kw_vehicle car = rig_parked(world, &def);
    modify(world, car, (kw_modifier){0, 1.0f, 1.0f, 2.0f, 1.0f});
    modify(world, car, (kw_modifier){0, 100.0f, 1.5f, 1.0f, 0.5f});
    modify(world, car, (kw_modifier){7, 100.0f, 3.0f, 1.0f, 1.0f});
    modify(world, car, (kw_modifier){7, 100.0f, 0.5f, 1.0f, 1.0f});
    // Twice the acceleration for a second, whatever the top speed, and then the usual.
    assert_near(rig_hold(world, car, full_throttle, 1.5f).speed, 10.0f + 2.5f, 0.01f);
    kw_vehicle_state state = rig_hold(world, car, full_throttle, 3.0f);
    assert_near(state.speed, 20.0f * 1.5f * 0.5f, 0.01f);
    assert_near(state.limits.cornering, 0.5f * def.tires.grip * KW_STANDARD_GRAVITY, 0.01f);
    modify(world, car, (kw_modifier){.id = 7});
    assert_near(rig_hold(world, car, full_throttle, 5.0f).speed, 30.0f, 0.01f);

    assert_ok(kw_vehicle_destroy(world, car, &error));
    car = rig_parked(world, &def);
    modify(world, car, (kw_modifier){0, 1.0f, 1.0f, 1.0f, 1.0f});
    assert_near(rig_read(world, car).limits.top_speed, 20.0f, 0.0f);
    assert_refused(kw_vehicle_add_modifier(world, car, &(kw_modifier){.grip = -1.0f}, &error),
                   KW_ERROR_ARGUMENT, "grip is -1");
    kw_world_destroy(world);
}

TEST(only_a_vehicle_close_behind_and_in_line_gets_a_tow) {
    static const kw_vec2 places[] = {{0.5f, -18.0f}, {3.0f, -18.0f}, {0.0f, -25.0f}, {0.0f, 10.0f}};
    for (size_t i = 0; i < KW_COUNT_OF(places); i++) {
        kw_vehicle_def def = rig_linear(KW_PRESET_KART, 20.0f, 1.0f);
        kw_world *world = flat_world();
        rig_input(world, rig_parked(world, &def), full_throttle);
        def.slipstream = (kw_slipstream_def){20.0f, 3.0f, 1.0f, 1.1f};
        kw_pose pose = kw_pose_at(places[i].x, rig_rest_height(&def), places[i].y, 0.0f);
        kw_vehicle_state state = rig_hold(world, rig_vehicle(world, &def, pose), full_throttle, 3);
        assert_near(state.speed, i == 0 ? 22.0f : 20.0f, 0.01f);
        assert_near(state.slipstream, i == 0, 0.0f);
        kw_world_destroy(world);
    }
}

TEST(a_spin_out_makes_its_turns_along_a_straight_line_and_ends_facing_ahead) {
    for (int32_t turns = -2; turns <= 3; turns++) {
        kw_vehicle_def def = kw_vehicle_preset(turns == 3 ? KW_PRESET_BUGGY : KW_PRESET_KART);
        kw_world *world = flat_world();
        kw_vehicle car = rig_parked(world, &def);
        float speed = rig_hold(world, car, full_throttle, 6.0f).speed;
        assert_ok(kw_vehicle_spin_out(world, car, 1.5f, turns, &error));
        float turned = 0.0f;
        kw_vehicle_state state;
        for (int tick = 0; tick < 90; tick++) {
            state = rig_hold(world, car, (kw_input){.throttle = 1.0f, .steer = 1.0f}, 1.0f / 60.0f);
            turned -= state.angular_velocity.y / 60.0f;
            assert_near(state.pose.position.x, 0.0, 0.3);
        }
        assert_near(turned, KW_TAU * (float)turns, 0.05f);
        assert_between(state.speed, 0.3f * speed, 0.7f * speed);
        state = rig_hold(world, car, full_throttle, 1.0f);
        assert_near3(kw_rotate(state.pose.rotation, KW_FORWARD), KW_FORWARD, 0.05f);
        assert_at_least(state.speed, 0.6f * speed);
        kw_world_destroy(world);
    }
}

TEST(a_knock_up_reaches_its_height_under_the_vehicles_own_gravity) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_TRUCK);
    kw_world *world = flat_world();
    kw_vehicle car = rig_parked(world, &def);
    assert_ok(kw_vehicle_set_gravity(world, car, &(kw_vec3){0.0f, -2.0f, 0.0f}, &error));
    assert_near(rig_hold(world, car, (kw_input){0}, 1.0f).pose.position.y, rig_rest_height(&def),
                0.001f);
    assert_ok(kw_vehicle_knock_up(world, car, 4.0f, &error));
    kw_vehicle_state top = rig_hold(world, car, (kw_input){0}, 2.0f);
    assert_near(top.pose.position.y, rig_rest_height(&def) + 4.0f, 0.05f);
    assert_near(top.velocity.y, 0.0f, 0.05f);
    assert_ok(kw_vehicle_set_gravity(world, car, NULL, &error));
    assert_near(rig_hold(world, car, (kw_input){0}, 0.5f).velocity.y,
                top.velocity.y - 0.5f * KW_STANDARD_GRAVITY, 0.01f);
    kw_world_destroy(world);
}

TEST(it_is_stuck_only_while_it_tries_and_gets_nowhere) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    def.righting.enabled = 0;
    kw_world_def sleepy = kw_world_defaults();
    kw_world *world = rig_world_from(&sleepy);
    rig_floor(world);
    kw_vehicle car = rig_parked(world, &def);
    for (int side = -1; side <= 1; side += 2) {
        rig_box(world, KW_MOTION_STATIC, kw_v3(1.0f, 2.0f, 9.0f), kw_pose_at(1.2 * side, 1, 0, 0));
    }
    rig_box(world, KW_MOTION_STATIC, kw_v3(4.0f, 2.0f, 1.0f), kw_pose_at(0.0, 1.0, 1.6, 0.0f));
    assert_near(rig_hold(world, car, (kw_input){0}, 2.0f).stuck_time, 0.0f, 0.0f);
    assert_near(rig_hold(world, car, full_throttle, 3.0f).stuck_time, 3.0f, 0.01f);
    assert_at_most(rig_hold(world, car, (kw_input){.throttle = -1.0f}, 2.0f).stuck_time, 0.2f);

    kw_pose on_roof = {{50.0, 0.2, 0.0}, kw_quat_exp(kw_scale(KW_FORWARD, KW_PI))};
    assert_ok(kw_vehicle_reset(world, car, &on_roof, &error));
    assert_near(rig_hold(world, car, (kw_input){0}, 4.0f).stuck_time, 4.0f, 0.1f);
    kw_world_destroy(world);
}

TEST(it_respawns_a_second_or_two_before_the_end_of_safe_ground) {
    kw_vehicle_def def = rig_linear(KW_PRESET_KART, 10.0f, 1.0f);
    kw_world *world = rig_world(60.0f);
    rig_box(world, KW_MOTION_STATIC, kw_v3(10.0f, 2.0f, 120.0f), kw_pose_at(0, -1, 0, 0));
    kw_body_def verge = kw_body_defaults();
    verge.shape = kw_shape_box(kw_v3(10.0f, 2.0f, 40.0f));
    verge.shape.surface = 3;
    rig_body(world, &verge, kw_pose_at(0.0, -1.0, 80.0, 0.0f));
    kw_surface_def unsafe = kw_surface_defaults();
    unsafe.unsafe = 1;
    assert_ok(kw_world_set_surface(world, 3, &unsafe, &error));
    kw_vehicle car = rig_parked(world, &def);
    assert_at_most(rig_hold(world, car, full_throttle, 14.0f).pose.position.y, -20.0);
    assert_ok(kw_vehicle_respawn(world, car, &error));
    kw_vehicle_state state = rig_hold(world, car, (kw_input){0}, 1.0f);
    assert_between(state.pose.position.z, 60.0 - 21.0, 60.0 - 10.0);
    assert_int_equal(state.grounded, 4);
    kw_world_destroy(world);
}

static void get_into_trouble(kw_world *world, kw_vehicle car, int trouble) {
    rig_hold(world, car, full_throttle, 3.0f);
    modify(world, car, (kw_modifier){0, 100.0f, 2.0f, 2.0f, 2.0f});
    if (trouble == 0) {
        kw_input drift = {.throttle = 1.0f, .steer = 1.0f, .buttons = KW_BUTTON_DRIFT};
        assert_int_equal(rig_hold(world, car, drift, 1.5f).drift.tier, 1);
    } else if (trouble == 1) {
        assert_ok(kw_vehicle_boost(world, car, 10.0f, &error));
        assert_ok(kw_vehicle_set_gravity(world, car, &(kw_vec3){0.0f, -30.0f, 0.0f}, &error));
    } else if (trouble == 2) {
        assert_ok(kw_vehicle_knock_up(world, car, 10.0f, &error));
        rig_run(world, 0.3f);
        kw_input flip = {.buttons = KW_BUTTON_BACK_FLIP};
        assert_at_least(rig_tilt(rig_hold(world, car, flip, 0.4f).pose), 1.0f);
    } else {
        assert_ok(kw_vehicle_spin_out(world, car, 5.0f, 2, &error));
        rig_launch(world, car, kw_v3(0.0f, -50.0f, 0.0f), KW_ZERO);
        rig_step(world);
        assert_near(rig_read(world, car).wheels[0].compression, 1.0f, 0.01f);
    }
}

TEST(a_reset_leaves_nothing_over_fires_no_trigger_and_draws_no_streak) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_pose far = kw_pose_at(1000.0, 1.0, 0.0, 1.0f);
    kw_body_def gate = kw_body_defaults();
    gate.shape = kw_shape_box(kw_v3(1.0f, 100.0f, 2000.0f));
    gate.trigger = 1;
    for (int trouble = 0; trouble < 4; trouble++) {
        kw_world *worlds[2] = {flat_world(), flat_world()};
        rig_body(worlds[0], &gate, kw_pose_at(500.0, 0.0, 0.0, 0.0f));
        kw_vehicle used = rig_parked(worlds[0], &def);
        kw_vehicle unused = rig_vehicle(worlds[1], &def, far);
        get_into_trouble(worlds[0], used, trouble);
        assert_ok(kw_world_advance(worlds[0], 0.005, &error));
        assert_ok(kw_vehicle_reset(worlds[0], used, &far, &error));
        kw_body body = kw_vehicle_body(worlds[0], used, NULL);
        kw_pose shown;
        assert_ok(kw_body_display_poses(worlds[0], &body, 1, &shown, &error));
        assert_at_most(rig_distance(shown.position, far.position), 1e-6f);
        for (int tick = 0; tick < 120; tick++) {
            kw_input input = {.throttle = 1.0f, .steer = 0.3f};
            kw_vehicle_state a = rig_hold(worlds[0], used, input, 1.0f / 60.0f);
            kw_vehicle_state b = rig_hold(worlds[1], unused, input, 1.0f / 60.0f);
            assert_memory_equal(&a.pose, &b.pose, sizeof(kw_pose));
            assert_near(a.rpm + a.lean, b.rpm + b.lean, 0.0f);
        }
        assert_int_equal(rig_count_events(worlds[0], KW_EVENT_ENTER), 0);
        kw_world_destroy(worlds[0]);
        kw_world_destroy(worlds[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_boost_drives_by_itself_at_its_own_rate_to_its_own_speed_for_its_time),
        cmocka_unit_test(modifiers_stack_replace_by_id_and_run_out),
        cmocka_unit_test(only_a_vehicle_close_behind_and_in_line_gets_a_tow),
        cmocka_unit_test(a_spin_out_makes_its_turns_along_a_straight_line_and_ends_facing_ahead),
        cmocka_unit_test(a_knock_up_reaches_its_height_under_the_vehicles_own_gravity),
        cmocka_unit_test(it_is_stuck_only_while_it_tries_and_gets_nowhere),
        cmocka_unit_test(it_respawns_a_second_or_two_before_the_end_of_safe_ground),
        cmocka_unit_test(a_reset_leaves_nothing_over_fires_no_trigger_and_draws_no_streak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
