// Collision rules on a rally car.
#include "scenarios/rally_rig.h"

#include "kartwheel/rules.h"

#include <string.h>

// A car at 25 m/s along +Z, and a wall that crosses its way 15 m on at this angle.
static kw_world *run_at_wall(float angle, const kw_rule *rule, kw_vehicle *car) {
    kw_world *world = rig_world(60);
    rig_floor(world);
    kw_pose pose = kw_pose_at(0, 0, 15, 0);
    pose.rotation = kw_quat_exp(kw_v3(0, angle, 0));
    rig_box(world, KW_MOTION_STATIC, kw_v3(0.5f, 6, 400), pose);
    if (rule != NULL) {
        kw_rule_set set = kw_rule_set_defaults();
        set.scope = KW_SCOPE_VEHICLE_TYPE;
        memcpy(set.name, "rally", sizeof "rally");
        set.rules = rule;
        set.count = 1;
        assert_ok(kw_world_set_rules(world, &set, &error));
    }
    *car = rally_parked(world, NULL);
    rig_launch(world, *car, kw_v3(0, 0, 25), KW_ZERO);
    rig_input(world, *car, (kw_input){.throttle = 25.0f / kw_rally_defaults().drive.top_speed});
    rig_run(world, 1.5f);
    return world;
}

TEST(by_default_it_glances_off_a_wall_and_runs_along_it) {
    for (int degrees = 15; degrees <= 45; degrees += 15) {
        float angle = (float)degrees * DEGREES;
        kw_vehicle car;
        kw_world *world = run_at_wall(angle, NULL, &car);
        kw_vehicle_state state = rig_read(world, car);
        kw_vec3 along = kw_v3(sinf(angle), 0, cosf(angle));
        assert_at_most(kw_angle_between(kw_rotate(state.pose.rotation, KW_FORWARD), along),
                       5 * DEGREES);
        assert_at_least(state.speed, 0.9f * 25 * cosf(angle));
        assert_at_most(rig_tilt(state.pose), 5 * DEGREES);
        assert_int_equal(rig_count_events(world, KW_EVENT_COLLISION), 1);
        kw_world_destroy(world);
    }
}

TEST(a_rule_for_its_type_lets_it_drive_through_a_wall) {
    kw_rule rule = kw_rule_defaults();
    rule.when.source = KW_KIND_VEHICLE;
    rule.when.min_slope = 60 * DEGREES;
    rule.then.ignore = 1;
    kw_vehicle car;
    kw_world *world = run_at_wall(90 * DEGREES, &rule, &car);
    assert_near3(rig_read(world, car).velocity, kw_v3(0, 0, 25), 0.1);
    kw_world_destroy(world);
}

TEST(a_rule_throws_the_whole_car_back) {
    kw_rule rule = kw_rule_defaults();
    rule.when.source = KW_KIND_VEHICLE;
    rule.then.source.rebound = 10;
    rule.then.source.rotation = 0;
    kw_vehicle car;
    kw_world *world = run_at_wall(90 * DEGREES, &rule, &car);
    // It met the wall after 0.52 s, and tyres of 1 g take longer than the rest to stop it.
    assert_at_most(rig_read(world, car).pose.position.z, 13 - 4.5);
    assert_at_most(rig_tilt(rig_read(world, car).pose), 5 * DEGREES);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_default_it_glances_off_a_wall_and_runs_along_it),
        cmocka_unit_test(a_rule_for_its_type_lets_it_drive_through_a_wall),
        cmocka_unit_test(a_rule_throws_the_whole_car_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
