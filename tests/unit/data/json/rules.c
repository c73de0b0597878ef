// Collision rules as JSON.
#include "support/rules.h"

#include "kartwheel/scene.h"

#include <string.h>

// With ' for ".
static kw_status load(kw_world *world, kw_body body, const char *text, kw_error *error) {
    char json[512];
    size_t size = 0;
    for (; text[size] != '\0'; size++) {
        json[size] = (char)(text[size] == '\'' ? '"' : text[size]);
    }
    return kw_rules_from_json(world, body, json, size, error);
}

static const kw_body nobody = {0};

static kw_rule_set read_back(const kw_world *world, int32_t scope, const char *name) {
    kw_rule_set set = rule_set_of(scope, name, NULL, NULL, 0);
    assert_ok(kw_world_get_rules(world, &set, &error));
    return set;
}

TEST(a_response_straight_under_then_is_the_target_s) {
    kw_world *world = rig_world(60.0f);
    assert_ok(load(world, nobody,
                   "{'rules': [{'when': {'max_angle_deg': 90}, 'then': {'ignore': true, 'damage': "
                   "25, 'knock_spin_deg': 180, 'source': {'damage': 1}}}]}",
                   &error));
    const kw_rule *rule = read_back(world, KW_SCOPE_GLOBAL, "game").rules;
    assert_true(rule->then.ignore && rule->then.target.damage == 25 &&
                rule->then.source.damage == 1);
    assert_near(rule->when.max_angle, 0.5f * KW_PI, 1e-6f);
    assert_near(rule->then.target.knock_spin, KW_PI, 1e-6f);
    kw_world_destroy(world);
}

TEST(rules_reloaded_into_a_running_world_decide_the_next_contact) {
    kw_world *world = rig_world(60.0f);
    (void)rig_floor(world);
    kw_body gates[2];
    for (int i = 0; i < 2; i++) {
        gates[i] = rig_box(world, KW_MOTION_STATIC, kw_splat(2), kw_pose_at(0, 1, 5 + 9 * i, 0));
    }
    kw_vehicle_def def = rules_kart();
    (void)rules_roll(world, &def, 0, 0, 0, 10.0f);
    assert_ok(load(world, nobody,
                   "{'rules': [{'name': 'a', 'when': {'min_speed': 1}, 'then': {'ignore': true}}]}",
                   &error));
    assert_string_equal(rules_await(world, 1.0f).rule, "a");
    assert_ok(load(world, nobody, "{'rules': []}", &error));
    assert_ok(load(world, gates[1], "{'rules': [{'name': 'b'}]}", &error));
    kw_event event = rules_await(world, 2.0f);
    assert_string_equal(event.rule, "b");
    assert_int_equal(event.target.body.index, gates[1].index);
    kw_world_destroy(world);
}

TEST(a_written_set_reads_back_exactly) {
    for (int32_t style = KW_SAVE_OVERRIDES; style <= KW_SAVE_WHOLE; style++) {
        kw_world *world = rig_world(60.0f);
        uint64_t hash = kw_world_hash(world);
        kw_rule_set set = read_back(world, KW_SCOPE_GLOBAL, "default");
        char text[8192];
        size_t size = 0;
        assert_ok(kw_rules_to_json(&set, style, text, sizeof text, &size, &error));
        assert_ok(load(world, nobody, "{'name': 'default'}", &error));
        assert_int_not_equal(kw_world_hash(world), hash);
        assert_ok(kw_rules_from_json(world, nobody, text, size - 1, &error));
        assert_int_equal(kw_world_hash(world), hash);
        kw_world_destroy(world);
    }
}

TEST(a_bad_file_is_refused_with_its_place_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"{'rules': [{},\n{'then': {'damge': 1}}]}", "line 2: rules[1].then.damge"},
        {"{'rules': [{'then': {'damge': 1}}]}", "nearest is \"damage\""},
        {"{'rules': [{'when': {'source': 'car'}}]}", "vehicle"},
        {"{'rules': [{'then': {'rotation': 2}}]}", "from 0 to 1"},
        {"{'rules': [{'then': {'damage': 1, 'target': {'damage': 2}}}]}", "repeats"},
        {"{'rules': [{'when': {'min_speed': 2, 'max_speed': 1}}]}", "when.min_speed is 2"},
        {"{'rules': {}}", "rules"},
        {"{'scope': 'entity'}", "no body"},
        {"{'version': 2}", "version"},
        {"[]", "an object"},
    };
    kw_world *world = rig_world(60.0f);
    uint64_t hash = kw_world_hash(world);
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        assert_refused(load(world, nobody, cases[i][0], &error), KW_ERROR_FORMAT, cases[i][1]);
    }
    assert_refused(load(world, nobody, "{'scope': 'mode', 'parent': 'nothing'}", &error),
                   KW_ERROR_ARGUMENT, "parent is \"nothing\"");
    assert_refused(load(world, (kw_body){3, 1}, "{}", &error), KW_ERROR_HANDLE, "body");
    assert_int_equal(kw_world_hash(world), hash);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_response_straight_under_then_is_the_target_s),
        cmocka_unit_test(rules_reloaded_into_a_running_world_decide_the_next_contact),
        cmocka_unit_test(a_written_set_reads_back_exactly),
        cmocka_unit_test(a_bad_file_is_refused_with_its_place_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
