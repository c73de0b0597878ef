// Chassis against the host's bodies, through both phases of the rules.
#include "hosts/suite.h"

#include <string.h>

static void set_rule(venue v, kw_rule rule, kw_body target) {
    memcpy(rule.name, "test", sizeof "test");
    rule.when.source = KW_KIND_VEHICLE;
    memcpy(rule.when.target_tags, "marked", sizeof "marked");
    kw_rule_set set = kw_rule_set_defaults();
    set.rules = &rule;
    set.count = 1;
    assert_ok(kw_world_set_rules(v.world, &set, &error));
    kw_identity identity = kw_identity_defaults();
    memcpy(identity.tags, "marked", sizeof "marked");
    assert_ok(kw_body_set_identity(v.world, target, &identity, &error));
}

// On a floor, rolling along +Z with nothing to slow it.
static kw_vehicle coasting_kart(venue v, float speed) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    def.mass = 200.0f;
    def.drive.coasting = 0.0f;
    venue_floor(v);
    kw_vehicle kart = venue_parked(v, &def);
    venue_launch(v, kart, kw_v3(0.0f, 0.0f, speed), KW_ZERO);
    return kart;
}

// Steps until there is one.
static kw_event first_collision(venue v) {
    kw_event event = {0};
    for (int i = rig_ticks(v.world, 3.0f); i > 0; i--) {
        venue_step(v);
        while (kw_world_poll_events(v.world, &event, 1) == 1) {
            if (event.type == KW_EVENT_COLLISION) {
                return event;
            }
        }
    }
    fail_msg("there was no collision");
    return event;
}

TEST(an_ignore_rule_lets_a_kart_through_one_wall_and_not_the_next) {
    for (int rate = 0; rate < RATES; rate++) {
        venue v = venue_open(rate);
        kw_vehicle kart = coasting_kart(v, 20.0f);
        kw_vec3 size = {10.0f, 3.0f, 3.0f};
        kw_body ghost = venue_box(v, KW_MOTION_STATIC, size, kw_pose_at(0.0, 1.5, 10.0, 0.0f));
        kw_body wall = venue_box(v, KW_MOTION_STATIC, size, kw_pose_at(0.0, 1.5, 30.0, 0.0f));
        kw_rule rule = kw_rule_defaults();
        rule.then.ignore = 1;
        set_rule(v, rule, ghost);

        kw_event event = first_collision(v);
        assert_string_equal(event.rule, "test");
        assert_near(event.impulse, 0.0, 0.0);
        venue_run(v, 0.5f);
        assert_at_least(venue_read(v, kart).pose.position.z, 15.0);
        assert_near3(venue_read(v, kart).velocity, kw_v3(0.0f, 0.0f, 20.0f), 0.02);

        event = first_collision(v);
        assert_int_equal(event.target.body.index, wall.index);
        assert_string_equal(event.rule, "wall");
        assert_near(event.speed, 20.0, 0.1);
        assert_near(event.impulse, 200.0 * 20.0, 0.02 * 200.0 * 20.0);
        venue_run(v, 0.5f);
        float nose = 0.5f * kw_vehicle_preset(KW_PRESET_KART).chassis.size.z;
        assert_near(rig_read(v.world, kart).pose.position.z + nose, 28.5, 0.05);
        assert_at_most(rig_tilt(venue_read(v, kart).pose), 1.0f * DEGREES);
        venue_close(v);
    }
}

TEST(wheels_ride_over_a_slab_unless_a_rule_ignores_it) {
    for (int i = 0; i < 2 * RATES; i++) {
        venue v = venue_open(i % RATES);
        kw_vehicle kart = coasting_kart(v, 5.0f);
        double rest = venue_read(v, kart).pose.position.y;
        kw_body slab =
            venue_box(v, KW_MOTION_STATIC, kw_v3(10.0f, 1.0f, 20.0f), kw_pose_at(0, -0.4, 13, 0));
        kw_rule rule = kw_rule_defaults();
        rule.then.ignore = i < RATES;
        set_rule(v, rule, slab);
        venue_run(v, 2.5f);
        assert_near(venue_read(v, kart).pose.position.y - rest, i < RATES ? 0.0 : 0.1, 0.005);
        venue_close(v);
    }
}

// It slides freely and meets the kart squarely, so nothing else takes a share of the blow.
static kw_body heavy_block(venue v, float mass) {
    kw_body_def def = kw_body_defaults();
    def.motion = KW_MOTION_DYNAMIC;
    def.shape = kw_shape_box(kw_v3(3.0f, 0.7f, 3.0f));
    def.mass = mass;
    def.friction = 0.0f;
    return engine_add_box(v.host, &def, kw_pose_at(0.0, 0.35, 5.0, 0.0f), KW_ZERO);
}

TEST(a_kart_shares_its_momentum_with_the_hosts_body_as_the_rule_scales_its_mass) {
    for (int i = 0; i < 2 * RATES; i++) {
        float scale = i < RATES ? 1.0f : 9.0f;
        venue v = venue_open(i % RATES);
        kw_vehicle kart = coasting_kart(v, 20.0f);
        kw_body block = heavy_block(v, 200.0f);
        kw_rule rule = kw_rule_defaults();
        rule.then.source.mass_scale = scale;
        set_rule(v, rule, block);
        kw_event event = first_collision(v);
        float shared = 20.0f * scale / (scale + 1.0f);
        assert_near(venue_read(v, kart).velocity.z, shared, 0.3);
        assert_near(engine_read(v.host, block).velocity.z, shared, 0.3);
        assert_near(event.impulse, 200.0f * shared, 200.0 * 0.3);
        venue_close(v);
    }
}

TEST(a_knock_throws_the_hosts_body_as_high_as_the_rule_says) {
    for (int rate = 0; rate < RATES; rate++) {
        venue v = venue_open(rate);
        (void)coasting_kart(v, 10.0f);
        kw_body block = heavy_block(v, 20.0f);
        kw_rule rule = kw_rule_defaults();
        rule.then.target.knock_height = 3.0f;
        rule.then.target.knock_speed = 20.0f;
        rule.then.target.damage = 12.0f;
        set_rule(v, rule, block);
        assert_near(first_collision(v).on_target.damage, 12.0, 0.0);
        double start = engine_read(v.host, block).pose.position.y;
        venue_run(v, sqrtf(2.0f * 3.0f / 9.81f));
        assert_near(engine_read(v.host, block).pose.position.y - start, 3.0, 0.15);
        venue_close(v);
    }
}

TEST(a_rule_removes_the_hosts_body) {
    venue v = venue_open(0);
    (void)coasting_kart(v, 10.0f);
    kw_body block = heavy_block(v, 20.0f);
    kw_rule rule = kw_rule_defaults();
    rule.then.target.remove = 1;
    set_rule(v, rule, block);
    assert_true(engine_holds(v.host, block));
    assert_int_equal(first_collision(v).on_target.removed, 1);
    venue_run(v, 0.1f);
    assert_false(engine_holds(v.host, block));
    venue_close(v);
}

TEST(a_kart_that_glances_off_a_thin_wall_runs_on_along_it) {
    for (int rate = 0; rate < RATES; rate++) {
        venue v = venue_open(rate);
        kw_vehicle kart = coasting_kart(v, 25.0f);
        kw_pose pose = kw_pose_at(0.0, 1.0, 12.0, 25.0f * DEGREES);
        (void)venue_box(v, KW_MOTION_STATIC, kw_v3(0.1f, 4.0f, 120.0f), pose);
        assert_string_equal(first_collision(v).rule, "glance");
        venue_run(v, 1.0f);
        kw_host_state end = venue_read(v, kart);
        kw_vec3 along = kw_rotate(pose.rotation, KW_FORWARD);
        assert_at_most(kw_angle_between(kw_rotate(end.pose.rotation, KW_FORWARD), along),
                       3.0f * DEGREES);
        assert_between(kw_dot(end.velocity, along), 0.9f * 25.0f * cosf(25.0f * DEGREES), 25.0);
        assert_at_most(rig_tilt(end.pose), 1.0f * DEGREES);
        venue_close(v);
    }
}

TEST(two_karts_that_meet_head_on_stop_each_other_and_stay_level) {
    for (int rate = 0; rate < RATES; rate++) {
        venue v = venue_open(rate);
        kw_vehicle kart = coasting_kart(v, 20.0f);
        kw_vehicle_def def;
        assert_ok(kw_vehicle_get_def(v.world, kart, &def, &error));
        kw_vehicle other = venue_vehicle(v, &def, rig_standing(&def, kw_pose_at(0.3, 0, 9, KW_PI)));
        venue_launch(v, other, kw_v3(0.0f, 0.0f, -20.0f), KW_ZERO);
        kw_event event = first_collision(v);
        assert_string_equal(event.rule, "shove");
        assert_near(event.speed, 40.0, 0.1);
        venue_run(v, 0.5f);
        for (int i = 0; i < 2; i++) {
            kw_host_state end = venue_read(v, i == 0 ? kart : other);
            assert_at_most(kw_length(end.velocity), 0.5);
            assert_at_most(rig_tilt(end.pose), 1.0f * DEGREES);
        }
        venue_close(v);
    }
}

TEST(a_kart_on_its_roof_is_held_up_with_its_own_weight) {
    for (int rate = 0; rate < RATES; rate++) {
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
        def.righting.enabled = def.landing.enabled = 0;
        venue v = venue_open(rate);
        venue_floor(v);
        kw_pose pose = {{0.0, 1.0, 0.0}, kw_quat_exp(kw_scale(KW_FORWARD, KW_PI))};
        kw_vehicle kart = venue_vehicle(v, &def, pose);
        venue_run(v, 2.0f);
        kw_vehicle_state state = rig_read(v.world, kart);
        assert_near(state.pose.position.y, 0.5f * def.chassis.size.y, 0.005);

        kw_body_contact contacts[KW_MAX_HOST_ANSWERS];
        uint32_t count;
        assert_ok(kw_body_read_contacts(v.world, state.body, contacts, KW_MAX_HOST_ANSWERS, &count,
                                        &error));
        float force = 0.0f;
        for (uint32_t i = 0; i < count; i++) {
            force += contacts[i].impulse * v.tick_hz;
        }
        assert_near(force, def.mass * 9.81f, 0.02f * def.mass * 9.81f);
        venue_close(v);
    }
}

TEST(a_kart_slides_on_its_roof_over_the_seams_between_tiles) {
    for (int rate = 0; rate < RATES; rate++) {
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
        def.righting.enabled = def.landing.enabled = 0;
        def.chassis.friction = 0.0f;
        venue v = venue_open(rate);
        for (int i = 0; i < 12; i++) {
            venue_box(v, KW_MOTION_STATIC, kw_v3(10.0f, 1.0f, 4.0f), kw_pose_at(0, -0.5, 4 * i, 0));
        }
        kw_pose pose = {{0.0, 1.0, 0.0}, kw_quat_exp(kw_scale(KW_FORWARD, KW_PI))};
        kw_vehicle kart = venue_vehicle(v, &def, pose);
        venue_launch(v, kart, kw_v3(0.0f, -3.0f, 20.0f), KW_ZERO);
        venue_run(v, 2.0f);
        assert_near3(venue_read(v, kart).velocity, kw_v3(0.0f, 0.0f, 20.0f), 0.2);
        venue_close(v);
    }
}

TEST(a_thin_post_stops_it) {
    for (int rate = 0; rate < RATES; rate++) {
        venue v = venue_open(rate);
        kw_vehicle kart = coasting_kart(v, 25.0f);
        double side = engine_finds_what_rays_miss() ? 0.3 : 0.0;
        (void)venue_box(v, KW_MOTION_STATIC, kw_v3(0.1f, 4.0f, 0.1f), kw_pose_at(side, 2, 10, 0));
        venue_run(v, 1.0f);
        float nose = 0.5f * kw_vehicle_preset(KW_PRESET_KART).chassis.size.z;
        assert_near(rig_read(v.world, kart).pose.position.z + nose, 9.95, 0.05);
        venue_close(v);
    }
}

TEST(it_rights_itself_from_its_roof) {
    for (int rate = 0; rate < RATES; rate++) {
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
        venue v = venue_open(rate);
        venue_floor(v);
        kw_pose pose = {{0.0, 0.3, 0.0}, kw_quat_exp(kw_scale(KW_FORWARD, KW_PI))};
        kw_vehicle kart = venue_vehicle(v, &def, pose);
        venue_run(v, 3.0f);
        assert_at_most(rig_tilt(venue_read(v, kart).pose), 1.0f * DEGREES);
        venue_close(v);
    }
}

TEST(the_worlds_own_triggers_see_it_pass) {
    venue v = venue_open(0);
    (void)coasting_kart(v, 20.0f);
    kw_body_def gate = kw_body_defaults();
    gate.trigger = 1;
    gate.shape = kw_shape_box(kw_v3(10.0f, 5.0f, 0.1f));
    (void)rig_body(v.world, &gate, kw_pose_at(0.0, 0.0, 10.0, 0.0f));
    venue_run(v, 1.0f);
    assert_int_equal(rig_count_events(v.world, KW_EVENT_ENTER), 1);
    venue_close(v);
}

int run_meeting_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ignore_rule_lets_a_kart_through_one_wall_and_not_the_next),
        cmocka_unit_test(wheels_ride_over_a_slab_unless_a_rule_ignores_it),
        cmocka_unit_test(
            a_kart_shares_its_momentum_with_the_hosts_body_as_the_rule_scales_its_mass),
        cmocka_unit_test(a_knock_throws_the_hosts_body_as_high_as_the_rule_says),
        cmocka_unit_test(a_rule_removes_the_hosts_body),
        cmocka_unit_test(a_kart_that_glances_off_a_thin_wall_runs_on_along_it),
        cmocka_unit_test(two_karts_that_meet_head_on_stop_each_other_and_stay_level),
        cmocka_unit_test(a_kart_on_its_roof_is_held_up_with_its_own_weight),
        cmocka_unit_test(a_kart_slides_on_its_roof_over_the_seams_between_tiles),
        cmocka_unit_test(a_thin_post_stops_it),
        cmocka_unit_test(it_rights_itself_from_its_roof),
        cmocka_unit_test(the_worlds_own_triggers_see_it_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
