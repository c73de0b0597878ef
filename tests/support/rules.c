#include "support/rules.h"

#include <stdio.h>

kw_rule rule_named(const char *name, int32_t priority) {
    kw_rule rule = kw_rule_defaults();
    (void)snprintf(rule.name, sizeof rule.name, "%s", name);
    rule.priority = priority;
    rule.when.source = KW_KIND_VEHICLE;
    return rule;
}

kw_rule rule_smash(void) {
    kw_rule rule = rule_named("smash", 10);
    rule.when.min_speed_ratio = 0.2f;
    rule.then.ignore = 1;
    rule.then.target.damage = 25.0f;
    return rule;
}

kw_rule_set rule_set_of(int32_t scope, const char *name, const char *parent, const kw_rule *rules,
                        uint32_t count) {
    kw_rule_set set = {.size = sizeof set, .scope = scope, .rules = rules, .count = count};
    (void)snprintf(set.name, sizeof set.name, "%s", name);
    (void)snprintf(set.parent, sizeof set.parent, "%s", parent != NULL ? parent : "");
    return set;
}

void rules_add(kw_world *world, int32_t scope, const char *name, const char *parent,
               const kw_rule *rules, uint32_t count) {
    kw_rule_set set = rule_set_of(scope, name, parent, rules, count);
    assert_ok(kw_world_set_rules(world, &set, &error));
}

void rules_give(kw_world *world, kw_body body, const kw_rule *rules, uint32_t count) {
    kw_rule_set set = rule_set_of(KW_SCOPE_ENTITY, "", NULL, rules, count);
    set.body = body;
    assert_ok(kw_world_set_rules(world, &set, &error));
}

void rules_identify(kw_world *world, kw_body body, kw_identity identity) {
    identity.size = sizeof identity;
    assert_ok(kw_body_set_identity(world, body, &identity, &error));
}

kw_vehicle rules_roll(kw_world *world, const kw_vehicle_def *def, double x, double z, float heading,
                      float speed) {
    kw_pose pose = rig_standing(def, kw_pose_at(x, 0.0, z, heading));
    kw_vehicle vehicle = rig_vehicle(world, def, pose);
    rig_launch(world, vehicle, kw_scale(kw_rotate(pose.rotation, KW_FORWARD), speed), KW_ZERO);
    return vehicle;
}

kw_vehicle_def rules_kart(void) {
    kw_vehicle_def def = rig_linear(KW_PRESET_KART, 20.0f, 3.0f);
    def.drive.coasting = 0.0f;
    return def;
}

lane rules_lane(int32_t motion, float speed, const kw_rule *rule) {
    lane l = {.world = rig_world(60.0f)};
    (void)rig_floor(l.world);
    kw_vehicle_def def = rules_kart();
    l.car = rules_roll(l.world, &def, 0, 0, 0, speed);
    l.body = kw_vehicle_body(l.world, l.car, NULL);
    kw_body_def crate = kw_body_defaults();
    crate.motion = motion;
    crate.mass = LANE_CRATE_MASS;
    crate.friction = 0.0f;
    crate.shape = kw_shape_box(kw_v3(2.0f, 0.8f, 1.0f));
    l.crate = rig_body(l.world, &crate, kw_pose_at(0.0, 0.4, 5.5, 0.0f));
    rules_give(l.world, l.crate, rule, rule != NULL);
    return l;
}

uint32_t rules_collisions(kw_world *world, kw_event *last) {
    uint32_t count = 0;
    for (kw_event event; kw_world_poll_events(world, &event, 1) > 0;) {
        count += event.type == KW_EVENT_COLLISION;
        if (event.type == KW_EVENT_COLLISION && last != NULL) {
            *last = event;
        }
    }
    return count;
}

kw_event rules_await(kw_world *world, float seconds) {
    kw_event event = {0};
    for (int left = rig_ticks(world, seconds); left > 0 && event.tick == 0; left--) {
        rig_step(world);
        (void)rules_collisions(world, &event);
    }
    assert_true(event.tick > 0);
    return event;
}

float rules_heading(kw_pose pose) {
    kw_vec3 forward = kw_rotate(pose.rotation, KW_FORWARD);
    return kw_atan2(forward.x, forward.z);
}
