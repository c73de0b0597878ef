// What each response of a rule does.
#include "support/rules.h"

#include <string.h>

// So that the sums of a collision are those of two points.
static kw_rule without_spin(const char *name) {
    kw_rule rule = rule_named(name, 0);
    rule.then.source.rotation = rule.then.target.rotation = 0.0f;
    rule.then.friction = 0.0f;
    return rule;
}

// The speeds put the first touch at every stage of a tick.
TEST(scaled_masses_and_bounce_share_a_blow_as_the_formula_says) {
    for (int i = 0; i < 12; i++) {
        kw_rule rule = without_spin("heavy");
        rule.when.min_speed_ratio = 0.45f;
        rule.then.source.mass_scale = 5.0f;
        rule.then.target.mass_scale = 2.0f;
        rule.then.bounce = i % 2 == 0 ? 0.0f : 0.5f;
        float speed = 10.0f + 0.04f * (float)i;
        lane l = rules_lane(KW_MOTION_DYNAMIC, speed, &rule);
        kw_event event = rules_await(l.world, 1.0f);
        rig_run(l.world, 0.1f);

        float masses[2] = {5.0f * rules_kart().mass, 2.0f * LANE_CRATE_MASS};
        float impulse = (1.0f + rule.then.bounce) * speed / (1.0f / masses[0] + 1.0f / masses[1]);
        assert_near(event.impulse / impulse, 1.0f, 0.01f);
        assert_near(rig_read(l.world, l.car).velocity.z, speed - impulse / masses[0], 0.05f);
        assert_near(rig_read_body(l.world, l.crate).velocity.z, impulse / masses[1], 0.05f);
        kw_world_destroy(l.world);
    }
}

TEST(rotation_scales_the_spin_from_a_blow_off_centre) {
    float spins[3];
    for (int i = 0; i < 3; i++) {
        kw_rule rule = without_spin("spin");
        rule.then.source.mass_scale = 1000.0f;
        rule.then.target.rotation = 0.5f * (float)i;
        lane l = rules_lane(KW_MOTION_DYNAMIC, 2.0f, &rule);
        kw_pose aside = kw_pose_at(1.6, 0.4, 5.5, 0.0f);
        assert_ok(kw_body_teleport(l.world, l.crate, &aside, &error));
        (void)rules_await(l.world, 3.0f);
        spins[i] = -rig_read_body(l.world, l.crate).angular_velocity.y;
        // The kart's corner pushes 0.95 m from the middle of a plate 2 m by 1 m.
        float give = rule.then.target.rotation * 12.0f / 5.0f, arm = 0.95f;
        assert_near(spins[i], -2.0f * give * arm / (1.0f + give * arm * arm), 0.05f);
        kw_world_destroy(l.world);
    }
}

TEST(a_changed_normal_pushes_the_way_that_it_says) {
    const kw_vec3 plow = kw_direction(kw_v3(1, 0, 1), KW_ZERO);
    for (int32_t normal = KW_NORMAL_CENTERS; normal <= KW_NORMAL_TARGET_AXES; normal++) {
        kw_rule rule = without_spin("plow");
        rule.then.normal = normal;
        rule.then.direction = normal == KW_NORMAL_TARGET_AXES ? kw_neg(plow) : plow;
        lane l = rules_lane(KW_MOTION_DYNAMIC, 3.0f, &rule);
        // The centres are then 1.5 m apart both ways as they touch.
        kw_pose aside = kw_pose_at(1.5, 0.4, 5.5, 0.0f);
        assert_ok(kw_body_teleport(l.world, l.crate, &aside, &error));
        assert_near3(rules_await(l.world, 2.0f).normal, kw_neg(plow), 0.05f);
        kw_vec3 velocity = rig_read_body(l.world, l.crate).velocity;
        assert_near3(kw_direction(kw_flatten(velocity, KW_UP), KW_ZERO), plow, 0.02f);
        kw_world_destroy(l.world);
    }
}

TEST(friction_takes_its_share_of_the_blow_from_the_slide) {
    kw_rule rule = without_spin("rough");
    rule.then.friction = 0.3f;
    lane l = rules_lane(KW_MOTION_STATIC, 0.0f, &rule);
    kw_pose close = rig_read(l.world, l.car).pose;
    close.position.z = 3.99;
    assert_ok(kw_body_teleport(l.world, l.body, &close, &error));
    rig_launch(l.world, l.car, kw_v3(10, 0, 10), KW_ZERO);
    rig_step(l.world);
    float tires = rules_kart().tires.grip * KW_STANDARD_GRAVITY / 60.0f;
    assert_near(rig_read(l.world, l.car).velocity.x, 10.0f - 0.3f * 10.0f - tires, 0.1f);
    kw_world_destroy(l.world);
}

TEST(damage_jiggle_and_the_message_reach_the_game_once_for_many_contacts) {
    kw_rule rule = without_spin("bell");
    rule.then.source.damage = 1.0f;
    rule.then.source.jiggle = 4.0f;
    rule.then.target.damage = 3.0f;
    rule.then.target.damage_per_speed = 2.0f;
    memcpy(rule.then.message, "ding", sizeof "ding");
    lane l = rules_lane(KW_MOTION_STATIC, 5.0f, NULL);
    kw_part posts[2] = {{kw_shape_box(kw_v3(0.2f, 2, 1)), {-0.4f, 0, 0}, KW_NO_ROTATION},
                        {kw_shape_box(kw_v3(0.2f, 2, 1)), {0.4f, 0, 0}, KW_NO_ROTATION}};
    kw_geometry *compound = kw_compound_create(posts, 2, NULL, NULL);
    kw_body_def def = kw_body_defaults();
    def.shape = kw_shape_geometry(compound);
    assert_ok(kw_body_set_def(l.world, l.crate, &def, &error));
    kw_geometry_release(compound);
    rules_give(l.world, l.crate, &rule, 1);

    kw_event event = rules_await(l.world, 2.0f);
    assert_string_equal(event.message, "ding");
    assert_near(event.on_target.damage, 3.0f + 2.0f * 5.0f, 0.01f);
    assert_near(event.on_source.jiggle, 4.0f * 5.0f / 20.0f, 0.01f);
    assert_true(event.on_source.damage == 1.0f && event.on_target.jiggle == 0.0f);
    assert_near(event.impulse, rules_kart().mass * 5.0f, 5.0f);
    assert_near(event.position.z, 5.0, 1e-3);
    assert_between(event.position.x, -0.4, 0.4);
    rig_input(l.world, l.car, (kw_input){.throttle = 1.0f});
    rig_run(l.world, 2.0f);
    assert_int_equal(rules_collisions(l.world, NULL), 0);
    kw_world_destroy(l.world);
}

TEST(a_gentle_touch_is_reported_only_if_its_rule_has_consequences) {
    for (int bell = 0; bell < 2; bell++) {
        kw_rule rule = without_spin("touch");
        rule.then.message[0] = bell ? '!' : '\0';
        lane l = rules_lane(KW_MOTION_STATIC, 0.8f, &rule);
        rig_run(l.world, 6.0f);
        assert_int_equal(rules_collisions(l.world, NULL), bell);
        kw_world_destroy(l.world);
    }
}

TEST(a_crate_that_was_just_nudged_still_breaks) {
    kw_rule smash = rule_smash();
    lane l = rules_lane(KW_MOTION_STATIC, 3.0f, &smash);
    assert_string_equal(rules_await(l.world, 2.0f).rule, "wall");
    rig_launch(l.world, l.car, kw_v3(0, 0, 10), KW_ZERO);
    assert_string_equal(rules_await(l.world, 0.1f).rule, "smash");
    kw_world_destroy(l.world);
}

TEST(a_rebound_sends_the_vehicle_back_at_its_speed) {
    kw_rule rule = without_spin("bumper");
    rule.then.source.rebound = 7.0f;
    lane l = rules_lane(KW_MOTION_STATIC, 3.0f, &rule);
    (void)rules_await(l.world, 2.0f);
    assert_near3(rig_read(l.world, l.car).velocity, kw_v3(0, 0, -7), 0.01f);
    kw_world_destroy(l.world);
}

TEST(a_knock_throws_the_target_in_the_arc_that_was_asked_for) {
    kw_rule rule = rule_smash();
    rule.then.target.knock_speed = 12.0f;
    rule.then.target.knock_height = 3.0f;
    rule.then.target.knock_spin = 2.0f;
    lane l = rules_lane(KW_MOTION_DYNAMIC, 6.0f, &rule);
    (void)rules_await(l.world, 2.0f);
    kw_body_state start = rig_read_body(l.world, l.crate);
    assert_near3(start.angular_velocity, kw_v3(2, 0, 0), 0.01f);
    float rise_time = sqrtf(2.0f * 3.0f / KW_STANDARD_GRAVITY);
    rig_run(l.world, rise_time);
    kw_vec3 flown = kw_offset(start.pose.position, rig_read_body(l.world, l.crate).pose.position);
    assert_near3(flown, kw_v3(0.0f, 3.0f, 12.0f * rise_time), 0.05f);
    assert_near(rig_read(l.world, l.car).speed, 6.0f, 0.01f);
    kw_world_destroy(l.world);
}

TEST(removal_destroys_either_side_and_the_event_says_so) {
    kw_rule rule = rule_smash();
    rule.then.source.remove = rule.then.target.remove = 1;
    lane l = rules_lane(KW_MOTION_DYNAMIC, 10.0f, &rule);
    kw_vehicle_def def = rules_kart();
    (void)rules_roll(l.world, &def, 0.0, 11.0, KW_PI, 10.0f);
    kw_event event = rules_await(l.world, 2.0f);
    assert_true(event.on_source.removed && event.on_target.removed);
    rig_run(l.world, 0.5f);
    kw_world_state state;
    assert_ok(kw_world_read(l.world, &state, &error));
    assert_true(state.bodies == 1 && state.vehicles == 0);
    kw_world_destroy(l.world);
}

static void break_into_planks(void *context, kw_world *world, const kw_event *event) {
    ++*(int *)context;
    kw_pose pose = rig_read_body(world, event->target.body).pose;
    assert_ok(kw_body_destroy(world, event->target.body, &error));
    for (int i = 0; i < 50; i++) {
        pose.position.y += 1.0;
        (void)rig_box(world, KW_MOTION_DYNAMIC, kw_splat(0.2f), pose);
    }
    kw_world_def def;
    assert_ok(kw_world_get_def(world, &def, &error));
    def.reserve.vehicles = def.reserve.pairs = def.reserve.contacts = 100;
    assert_ok(kw_world_set_def(world, &def, &error));
    rules_add(world, KW_SCOPE_GLOBAL, "default", NULL, NULL, 0);
    assert_string_equal(event->rule, "smash");
    assert_refused(kw_world_step(world, &error), KW_ERROR_STATE, "callback");
}

TEST(the_callback_may_create_and_destroy_bodies_and_change_rules) {
    kw_rule rule = rule_smash();
    rule.then.callback = 1;
    lane l = rules_lane(KW_MOTION_STATIC, 10.0f, &rule);
    rules_give(l.world, rig_box(l.world, KW_MOTION_STATIC, kw_splat(1), kw_pose_at(1, 0.5, 5.5, 0)),
               &rule, 1);
    int calls = 0;
    kw_rule_hooks hooks = {.on_impact = break_into_planks, .impact_context = &calls};
    assert_ok(kw_world_set_rule_hooks(l.world, &hooks, &error));
    rig_run(l.world, 0.6f);
    kw_world_state state;
    assert_ok(kw_world_read(l.world, &state, &error));
    assert_int_equal(calls, 2);
    assert_int_equal(state.bodies, 2 + 2 * 50);
    kw_world_destroy(l.world);
}

static uint32_t contacts_of(const lane *l, kw_body body, kw_body_contact *first) {
    uint32_t count = 0;
    assert_ok(kw_body_read_contacts(l->world, body, first, first != NULL, &count, &error));
    return count;
}

TEST(contacts_can_be_read_in_every_tick_of_a_scrape_and_in_no_other) {
    lane l = rules_lane(KW_MOTION_STATIC, 10.0f, NULL);
    kw_body_def wall = kw_body_defaults();
    wall.shape = kw_shape_box(kw_v3(1, 2, 90));
    wall.shape.surface = 3;
    wall.user_data = 42;
    kw_pose beside = kw_pose_at(1.3, 1.0, 0.0, 0.0f);
    assert_ok(kw_body_set_def(l.world, l.crate, &wall, &error));
    assert_ok(kw_body_teleport(l.world, l.crate, &beside, &error));
    rig_step(l.world);
    assert_int_equal(contacts_of(&l, l.body, NULL), 0);

    rig_input(l.world, l.car, (kw_input){.throttle = 0.5f, .steer = -0.5f});
    rig_run(l.world, 0.5f);
    for (int tick = 0; tick < 60; tick++) {
        rig_step(l.world);
        kw_body_contact spark, mirror;
        assert_at_least(contacts_of(&l, l.body, &spark), 1);
        assert_true(spark.other.user_data == 42 && spark.surface == 3);
        assert_near(spark.position.x, 0.8, 0.015);
        assert_near(spark.position.z, rig_read(l.world, l.car).pose.position.z, 1.03);
        assert_near3(spark.normal, kw_v3(-1, 0, 0), 1e-3f);
        assert_near3(spark.slide, kw_v3(0, 0, 10), 0.4f);
        assert_at_least(contacts_of(&l, l.crate, &mirror), 1);
        assert_near3(mirror.slide, kw_neg(spark.slide), 0.05f);
    }
    assert_ok(kw_body_destroy(l.world, l.crate, &error));
    assert_int_equal(contacts_of(&l, l.body, NULL), 0);
    kw_world_destroy(l.world);

    kw_rule smash = rule_smash();
    l = rules_lane(KW_MOTION_STATIC, 10.0f, &smash);
    (void)rules_await(l.world, 1.0f);
    rig_step(l.world);
    assert_int_equal(contacts_of(&l, l.body, NULL), 0);
    kw_world_destroy(l.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scaled_masses_and_bounce_share_a_blow_as_the_formula_says),
        cmocka_unit_test(rotation_scales_the_spin_from_a_blow_off_centre),
        cmocka_unit_test(a_changed_normal_pushes_the_way_that_it_says),
        cmocka_unit_test(friction_takes_its_share_of_the_blow_from_the_slide),
        cmocka_unit_test(damage_jiggle_and_the_message_reach_the_game_once_for_many_contacts),
        cmocka_unit_test(a_gentle_touch_is_reported_only_if_its_rule_has_consequences),
        cmocka_unit_test(a_crate_that_was_just_nudged_still_breaks),
        cmocka_unit_test(a_rebound_sends_the_vehicle_back_at_its_speed),
        cmocka_unit_test(a_knock_throws_the_target_in_the_arc_that_was_asked_for),
        cmocka_unit_test(removal_destroys_either_side_and_the_event_says_so),
        cmocka_unit_test(the_callback_may_create_and_destroy_bodies_and_change_rules),
        cmocka_unit_test(contacts_can_be_read_in_every_tick_of_a_scrape_and_in_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
