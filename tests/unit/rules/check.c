// The check for rules that are shadowed, tied or ambiguous.
#include "support/rules.h"

#include "rules/region.h"

#include <stdio.h>
#include <string.h>

// `expected` lists the findings as "shadowed a<b", "tied a<b" or "ambiguous a", each with a ";".
static void assert_findings(const kw_world *world, const char *expected) {
    static const char *const types[] = {"shadowed", "tied", "ambiguous"};
    kw_rule_finding findings[8];
    uint32_t count = 0;
    assert_ok(kw_world_check_rules(world, findings, KW_COUNT_OF(findings), &count, &error));
    assert_true(count <= KW_COUNT_OF(findings));
    char text[KW_MESSAGE_SIZE] = "";
    for (uint32_t i = 0; i < count; i++) {
        const kw_rule *other = findings[i].other.rule;
        size_t used = strlen(text);
        (void)snprintf(text + used, sizeof text - used, "%s %s%s%s;", types[findings[i].type],
                       findings[i].rule.rule->name, other != NULL ? "<" : "",
                       other != NULL ? other->name : "");
        assert_non_null(strstr(findings[i].text, findings[i].rule.label));
    }
    assert_string_equal(text, expected);
}

static kw_rule on_loose(const char *name, int32_t priority, float min_speed, float max_speed) {
    kw_rule rule = rule_named(name, priority);
    rule.when.target = KW_KIND_LOOSE;
    rule.when.min_speed = min_speed;
    rule.when.max_speed = max_speed;
    rule.then.target.damage = (float)name[0];
    return rule;
}

static void add(kw_world *world, int32_t scope, const char *name, const char *parent,
                kw_rule rule) {
    rules_add(world, scope, name, parent, &rule, 1);
}

static kw_body add_prop(kw_world *world) {
    return rig_box(world, KW_MOTION_DYNAMIC, kw_splat(1.0f), kw_pose_at(0, 0, 0, 0));
}

TEST(the_defaults_and_a_field_of_like_crates_are_in_order) {
    kw_world *world = rig_world(60.0f);
    for (int i = 0; i < 20; i++) {
        kw_rule smash = rule_smash();
        smash.then.target.damage = (float)i;
        rules_give(world, add_prop(world), &smash, 1);
    }
    assert_findings(world, "");
    kw_world_destroy(world);
}

TEST(a_rule_is_shadowed_only_by_one_that_is_always_there_and_always_matches) {
    kw_world *world = rig_world(60.0f);
    kw_body crate = add_prop(world);
    kw_rule own = on_loose("own", 1, 5, 10);
    rules_give(world, crate, &own, 1);
    add(world, KW_SCOPE_MODE, "arena", NULL, on_loose("mode", 9, 0, 20));
    add(world, KW_SCOPE_GLOBAL, "game", NULL, on_loose("global", 2, 6, 30));
    add(world, KW_SCOPE_ARCHETYPE, "thing", NULL, on_loose("thing", 3, 0, 10));
    rules_add(world, KW_SCOPE_ARCHETYPE, "crate", "thing", NULL, 0);
    assert_findings(world, "");

    rules_identify(world, crate, (kw_identity){.archetype = "crate"});
    assert_findings(world, "shadowed own<thing;");
    rules_identify(world, crate, (kw_identity){0});

    // Written from the prop's side, it still matches the same contacts.
    kw_rule backwards = on_loose("global", 2, 5, 30);
    backwards.when.source = KW_KIND_LOOSE;
    backwards.when.target = KW_KIND_ANY;
    add(world, KW_SCOPE_GLOBAL, "game", NULL, backwards);
    assert_findings(world, "shadowed own<global;");
    kw_world_destroy(world);
}

TEST(rules_tie_only_if_one_contact_can_match_both) {
    kw_world *world = rig_world(60.0f);
    add(world, KW_SCOPE_MODE, "race", NULL, on_loose("race", 1, 0, 10));
    add(world, KW_SCOPE_MODE, "arena", NULL, on_loose("arena", 1, 0, 8));
    add(world, KW_SCOPE_GLOBAL, "game", NULL, on_loose("global", 1, 10, 30));
    assert_findings(world, "");

    add(world, KW_SCOPE_GLOBAL, "game", NULL, on_loose("global", 1, 9, 30));
    assert_findings(world, "tied global<race;");

    kw_rule alike = on_loose("global", 1, 9, 30);
    alike.then = on_loose("race", 1, 0, 10).then;
    add(world, KW_SCOPE_GLOBAL, "game", NULL, alike);
    assert_findings(world, "");
    kw_world_destroy(world);
}

TEST(a_vehicle_s_rule_can_tie_with_a_crate_s) {
    kw_world *world = rig_world(60.0f);
    kw_vehicle_def def = rules_kart();
    kw_rule rules[2] = {on_loose("plow", 1, 0, 10), on_loose("crate", 1, 5, 20)};
    rules_give(world, kw_vehicle_body(world, rig_parked(world, &def), NULL), &rules[0], 1);
    rules_give(world, add_prop(world), &rules[1], 1);
    assert_findings(world, "tied crate<plow;");
    kw_world_destroy(world);
}

TEST(a_lopsided_rule_is_ambiguous_until_something_tells_its_sides_apart) {
    kw_world *world = rig_world(60.0f);
    kw_rule ram = rule_named("ram", 1);
    ram.when.min_speed_ratio = 0.3f;
    ram.then.target.damage = 5.0f;
    add(world, KW_SCOPE_GLOBAL, "game", NULL, ram);
    assert_findings(world, "ambiguous ram;");

    kw_rule cures[5] = {ram, ram, ram, ram, ram};
    cures[0].then.source = ram.then.target;
    cures[1].when.source = KW_KIND_PLAYER;
    cures[1].when.target = KW_KIND_AI;
    cures[2].when.max_angle = cures[2].when.min_target_angle = 1.0f;
    cures[3].when.max_slope = 1.0f;
    memcpy(cures[4].when.source_tags, "big", sizeof "big");
    memcpy(cures[4].when.target_tags, "!big", sizeof "!big");
    for (size_t i = 0; i < KW_COUNT_OF(cures); i++) {
        add(world, KW_SCOPE_GLOBAL, "game", NULL, cures[i]);
        assert_findings(world, "");
    }

    kw_vehicle_def def = rules_kart();
    kw_body truck = kw_vehicle_body(world, rig_parked(world, &def), NULL);
    ram.priority = 2;
    rules_give(world, truck, &ram, 1);
    assert_findings(world, "ambiguous ram;");
    ram.when.owner = KW_OWNER_SOURCE;
    rules_give(world, truck, &ram, 1);
    assert_findings(world, "");
    kw_world_destroy(world);
}

TEST(an_angle_with_no_source_to_measure_it_from_is_ambiguous) {
    kw_world *world = rig_world(60.0f);
    kw_rule rule = rule_named("head-on", 1);
    rule.when.max_angle = 0.5f;
    add(world, KW_SCOPE_GLOBAL, "game", NULL, rule);
    assert_findings(world, "");
    rule.when.source = KW_KIND_ANY;
    add(world, KW_SCOPE_GLOBAL, "game", NULL, rule);
    assert_findings(world, "ambiguous head-on;");
    kw_world_destroy(world);
}

static void narrow(random_source *random, float *min, float *max, float most) {
    if (random_below(random, 4) == 0) {
        *(random_below(random, 2) == 0 ? min : max) =
            most * (float)(1 + random_below(random, 3)) / 4;
    }
}

static kw_rule random_rule(random_source *random) {
    static const char *const tags[] = {"", "", "", "a", "!a"};
    kw_rule rule = kw_rule_defaults();
    kw_rule_criteria *when = &rule.when;
    when->source = (int32_t)random_below(random, KW_KIND_PROP);
    when->target = (int32_t)(random_below(random, 2) * random_below(random, KW_KIND_LOOSE + 1));
    when->relation = random_below(random, 5) == 0 ? KW_RELATION_ENEMY : KW_RELATION_ANY;
    when->surface = random_below(random, 8) == 0 ? 1 : -1;
    (void)snprintf(when->target_tags, KW_NAME_SIZE, "%s", tags[random_below(random, 5)]);
    narrow(random, &when->min_angle, &when->max_angle, KW_PI);
    narrow(random, &when->min_target_angle, &when->max_target_angle, KW_PI);
    narrow(random, &when->min_slope, &when->max_slope, KW_PI);
    narrow(random, &when->min_speed_ratio, &when->max_speed_ratio, 1.0f);
    return rule;
}

static kw_facts random_contact(random_source *random, kw_entity entities[2], kw_meeting *meeting) {
    for (int i = 0; i < 2; i++) {
        entities[i] = (kw_entity){0};
        entities[i].identity.team = random_below(random, 3);
        entities[i].identity.ai = (int32_t)random_below(random, 2);
        entities[i].identity.tags[0] = random_below(random, 2) == 0 ? 'a' : '\0';
        kw_side *side = &meeting->sides[i];
        *side = (kw_side){.entity = &entities[i], .top_speed = 1.0f};
        side->vehicle_type = i == 0 || random_below(random, 2) == 0 ? "land" : NULL;
        side->mass = (float)random_below(random, 2);
        side->axes = kw_mat3_from_quat(random_rotation(random));
        side->velocity = random_direction(random);
    }
    meeting->up = KW_UP;
    const kw_vec3 arms[2] = {KW_ZERO, KW_ZERO};
    uint32_t bits = random_below(random, 4);
    const uint32_t surfaces[2] = {bits % 2, bits / 2};
    return kw_measure(meeting, random_direction(random), arms, surfaces);
}

static bool matches(const kw_rule *rule, int source, const kw_meeting *meeting,
                    const kw_facts *facts) {
    kw_candidate candidate = {.rule = rule, .source = source};
    return kw_first_failure(&candidate, meeting, facts) == KW_ALL_HOLD;
}

TEST(regions_agree_with_trying_the_rules_on_random_contacts) {
    random_source random = {4};
    uint32_t covered = 0, disjoint = 0;
    for (int round = 0; round < 3000; round++) {
        kw_rule inner = random_rule(&random), outer = random_rule(&random);
        int flipped = round % 2;
        kw_region region = kw_region_of(&inner.when, 0), other = kw_region_of(&outer.when, 0);
        other = flipped ? kw_mirror(&other) : other;
        bool covers = kw_region_covers(&other, &region);
        bool overlaps = kw_regions_overlap(&region, &other, (kw_kinship){true, true});
        for (int i = 0; i < 50 && (covers || !overlaps); i++) {
            kw_entity entities[2];
            kw_meeting meeting;
            kw_facts facts = random_contact(&random, entities, &meeting);
            if (matches(&inner, i % 2, &meeting, &facts)) {
                assert_int_equal(matches(&outer, (i + flipped) % 2, &meeting, &facts), covers);
                covered += covers;
                disjoint += !covers;
            }
        }
    }
    assert_true(covered > 100 && disjoint > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_and_a_field_of_like_crates_are_in_order),
        cmocka_unit_test(a_rule_is_shadowed_only_by_one_that_is_always_there_and_always_matches),
        cmocka_unit_test(rules_tie_only_if_one_contact_can_match_both),
        cmocka_unit_test(a_vehicle_s_rule_can_tie_with_a_crate_s),
        cmocka_unit_test(a_lopsided_rule_is_ambiguous_until_something_tells_its_sides_apart),
        cmocka_unit_test(an_angle_with_no_source_to_measure_it_from_is_ambiguous),
        cmocka_unit_test(regions_agree_with_trying_the_rules_on_random_contacts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
