// Which rule wins, with no world.
#include "support/rules.h"

#include "rules/explain.h"

#include <string.h>

// Side 0 is a kart that drives up +Z at half its top speed, into side 1.
typedef struct court {
    kw_memory memory;
    kw_rulebook book;
    kw_meeting meeting;
    kw_vec3 normal;
    uint32_t surfaces[2];
} court;

static court open_court(const char *other_type) {
    kw_mat3 upright = kw_mat3_diagonal(kw_splat(1.0f));
    kw_side kart = {.vehicle_type = "land",
                    .axes = upright,
                    .velocity = {0, 0, 10},
                    .gravity = {0, -9.81f, 0},
                    .mass = 100,
                    .top_speed = 20};
    kw_side other = {.vehicle_type = other_type, .center = {0, 0, 2}, .axes = upright};
    if (other_type != NULL) {
        other.mass = kart.mass;
        other.top_speed = kart.top_speed;
    }
    return (court){.meeting.sides = {kart, other}, .normal = {0, 0, -1}, .surfaces = {0, 5}};
}

static void close_court(court *c) {
    kw_rulebook_free(&c->book, &c->memory);
    assert_int_equal(c->memory.bytes, 0);
}

// For an entity's set, `name` is the side: "0" or "1".
static void add(court *c, int32_t scope, const char *name, const char *parent, kw_rule rule) {
    kw_rule_set set = rule_set_of(scope, name, parent, &rule, 1);
    set.body.index = name[0] == '1';
    assert_ok(kw_rulebook_set(&c->book, &c->memory, &set, &error));
}

static void identify(court *c, uint32_t side, kw_identity identity) {
    identity.size = sizeof identity;
    assert_ok(kw_rulebook_identify(&c->book, &c->memory, side, &identity, &error));
}

static kw_facts facts_of(court *c) {
    c->meeting.sides[0].entity = kw_entity_of(&c->book, 0);
    c->meeting.sides[1].entity = kw_entity_of(&c->book, 1);
    kw_find_up(&c->meeting);
    const kw_vec3 arms[2] = {KW_ZERO, KW_ZERO};
    return kw_measure(&c->meeting, c->normal, arms, c->surfaces);
}

// Also checks that the answer is the same with the sides swapped.
static kw_candidate choose(court *c) {
    kw_facts facts = facts_of(c);
    kw_candidate winner = kw_choose_rule(&c->book, &c->meeting, &facts);
    kw_meeting swapped = {{c->meeting.sides[1], c->meeting.sides[0]}, c->meeting.up};
    const kw_vec3 arms[2] = {KW_ZERO, KW_ZERO};
    const uint32_t surfaces[2] = {c->surfaces[1], c->surfaces[0]};
    facts = kw_measure(&swapped, kw_neg(c->normal), arms, surfaces);
    kw_candidate again = kw_choose_rule(&c->book, &swapped, &facts);
    assert_ptr_equal(again.rule, winner.rule);
    assert_true(winner.rule == NULL || again.source != winner.source);
    return winner;
}

static const char *winner_of(court *c) {
    const kw_rule *rule = choose(c).rule;
    return rule != NULL ? rule->name : "none";
}

TEST(a_contact_is_measured_from_each_side) {
    court c = open_court("land");
    c.meeting.sides[1].velocity = kw_v3(3, 0, -4);
    c.meeting.sides[1].top_speed = 40.0f;
    c.meeting.sides[1].axes = kw_mat3_from_quat(kw_quat_from_axis_angle(KW_UP, 120 * DEGREES));
    kw_facts facts = facts_of(&c);
    assert_near(facts.speed, 14.0f, 1e-5f);
    assert_near(facts.speed_ratios[0], 0.5f, 1e-6f);
    assert_near(facts.speed_ratios[1], 0.1f, 1e-6f);
    assert_near(kw_value_of(&c.meeting, &facts, 0, KW_BY_ANGLE), 0.0f, 1e-6f);
    assert_near(kw_value_of(&c.meeting, &facts, 0, KW_BY_TARGET_ANGLE), 60 * DEGREES, 1e-5f);
    assert_near(facts.slopes[0], 90 * DEGREES, 1e-6f);

    // Catching up is as hard as the difference, and being caught is not hitting.
    c.meeting.sides[1].velocity = kw_v3(0, 0, 8);
    facts = facts_of(&c);
    assert_near(facts.speed_ratios[0], 0.1f, 1e-6f);
    assert_near(facts.speed_ratios[1], 0.0f, 0.0f);
}

TEST(speed_and_slope_are_measured_from_the_ground_under_the_wheels) {
    court c = open_court(NULL);
    kw_vec3 deck = kw_v3(0, 0, -10);
    c.meeting.sides[0].velocity = KW_ZERO;
    c.meeting.sides[0].ground_velocity = c.meeting.sides[1].velocity = deck;
    c.meeting.sides[0].ground_normal = kw_v3(0, 1, -1);
    kw_facts facts = facts_of(&c);
    assert_near(facts.speed_ratios[0], 0.5f, 1e-6f);
    assert_near(facts.slopes[0], 45 * DEGREES, 1e-6f);
    assert_near(facts.slopes[1], 45 * DEGREES, 1e-6f);
    assert_near(kw_value_of(&c.meeting, &facts, 0, KW_BY_BELLY_ANGLE), 90 * DEGREES, 1e-6f);
}

static void set_field(kw_rule *rule, const char *path, const char *text, double number) {
    const kw_field *field = kw_field_find(kw_rule_fields(), path, NULL);
    assert_ok(text != NULL ? kw_field_set_text(field, rule, text, &error)
                           : kw_field_set(field, rule, &number, 1, &error));
}

TEST(each_criterion_alone_decides_a_match_and_is_named_when_it_fails) {
    static const struct {
        const char *path, *good_text, *bad_text;
        double good, bad;
        const char *words;
    } cases[] = {
        {"when.source", "player", "ai", 0, 0, "is ai, but the source is player"},
        {"when.target", "prop", "loose", 0, 0, "is loose, but the target is fixed"},
        {"when.owner", "target", "source", 0, 0, "belongs to the other body"},
        {"when.relation", "enemy", "friend", 0, 0, "is friend, but theirs is enemy"},
        {"when.source_tags", "!wood  red", "red armor", 0, 0, "tags are \"red armored\""},
        {"when.target_tags", "wood !red", "!wood", 0, 0, "tags are \"wood\""},
        {"when.surface", NULL, NULL, 5, 0, "is 0, but the target's is 5"},
        {"when.min_speed_ratio", NULL, NULL, 0.5, 0.51, "is 0.51, but the contact has 0.5"},
        {"when.max_speed_ratio", NULL, NULL, 0.5, 0.49, "is 0.49,"},
        {"when.min_speed", NULL, NULL, 10, 11, "has 10 m/s"},
        {"when.max_speed", NULL, NULL, 10, 9, "is 9 m/s"},
        {"when.min_angle", NULL, NULL, 0.5, 0.6, "has 30 degrees"},
        {"when.max_angle", NULL, NULL, 0.6, 0.5, "has 30 degrees"},
        {"when.min_target_angle", NULL, NULL, 2.3, 2.4, "has 135 degrees"},
        {"when.max_target_angle", NULL, NULL, 2.4, 2.3, "has 135 degrees"},
        {"when.min_belly_angle", NULL, NULL, 2.0, 2.2, "has 120 degrees"},
        {"when.max_belly_angle", NULL, NULL, 2.2, 2.0, "has 120 degrees"},
        {"when.min_slope", NULL, NULL, 1.5, 1.6, "has 90 degrees"},
        {"when.max_slope", NULL, NULL, 1.6, 1.5, "has 90 degrees"},
    };
    court c = open_court(NULL);
    c.meeting.sides[0].axes = kw_mat3_from_quat(kw_quat_from_axis_angle(KW_LEFT, 30 * DEGREES));
    c.meeting.sides[1].axes = kw_mat3_from_quat(kw_quat_from_axis_angle(KW_UP, 45 * DEGREES));
    identify(&c, 0, (kw_identity){.team = 1, .tags = "red armored"});
    identify(&c, 1, (kw_identity){.team = 2, .tags = "wood"});
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        kw_rule rule = rule_named("it", 0);
        set_field(&rule, cases[i].path, cases[i].good_text, cases[i].good);
        add(&c, KW_SCOPE_ENTITY, "1", NULL, rule);
        assert_string_equal(winner_of(&c), "it");

        set_field(&rule, cases[i].path, cases[i].bad_text, cases[i].bad);
        add(&c, KW_SCOPE_ENTITY, "1", NULL, rule);
        assert_string_equal(winner_of(&c), "none");
        const kw_chapter *own = kw_entity_of(&c.book, 1)->own;
        kw_candidate tried = {.rule = own->rules, .chapter = own, .owners = 2};
        kw_facts facts = facts_of(&c);
        kw_rule_trial trial;
        kw_explain(&c.meeting, &facts, &tried, &(kw_candidate){0}, &trial);
        assert_string_equal(trial.criterion, cases[i].path);
        assert_non_null(strstr(trial.reason, cases[i].words));
    }
    close_court(&c);
}

TEST(priority_comes_first_and_then_each_narrower_scope) {
    court c = open_court(NULL);
    add(&c, KW_SCOPE_GLOBAL, "b", NULL, rule_named("global b", 0));
    assert_string_equal(winner_of(&c), "global b");
    add(&c, KW_SCOPE_GLOBAL, "c", NULL, rule_named("global c", 0));
    add(&c, KW_SCOPE_GLOBAL, "a", NULL, rule_named("global a", 0));
    add(&c, KW_SCOPE_MODE, "race", NULL, rule_named("mode", 0));
    add(&c, KW_SCOPE_VEHICLE_TYPE, "air", NULL, rule_named("air", 0));
    add(&c, KW_SCOPE_ARCHETYPE, "breakable", NULL, rule_named("parent", 0));
    add(&c, KW_SCOPE_ARCHETYPE, "crate", "breakable", rule_named("child", 0));
    assert_string_equal(winner_of(&c), "global a");
    assert_ok(kw_rulebook_set_mode(&c.book, "race", &error));
    assert_string_equal(winner_of(&c), "mode");
    add(&c, KW_SCOPE_VEHICLE_TYPE, "land", NULL, rule_named("land", 0));
    assert_string_equal(winner_of(&c), "land");
    identify(&c, 0, (kw_identity){.vehicle_type = "air"});
    assert_string_equal(winner_of(&c), "air");
    identify(&c, 1, (kw_identity){.archetype = "crate"});
    assert_string_equal(winner_of(&c), "child");
    add(&c, KW_SCOPE_ENTITY, "0", NULL, rule_named("the source's", 0));
    assert_string_equal(winner_of(&c), "the source's");
    add(&c, KW_SCOPE_ENTITY, "1", NULL, rule_named("the target's", 0));
    assert_string_equal(winner_of(&c), "the target's");
    add(&c, KW_SCOPE_ARCHETYPE, "breakable", NULL, rule_named("inherited", 1));
    assert_string_equal(winner_of(&c), "inherited");
    add(&c, KW_SCOPE_GLOBAL, "c", NULL, rule_named("highest", 2));
    assert_string_equal(winner_of(&c), "highest");
    close_court(&c);
}

TEST(a_rule_that_fits_both_sides_takes_the_faster_then_the_heavier_then_the_lower) {
    court c = open_court("land");
    add(&c, KW_SCOPE_GLOBAL, "game", NULL, rule_named("ram", 0));
    assert_int_equal(choose(&c).source, 0);
    c.meeting.sides[1].velocity.z = -11.0f;
    assert_int_equal(choose(&c).source, 1);
    c.meeting.sides[1].velocity.z = -10.0f;
    assert_int_equal(choose(&c).source, 0);
    c.meeting.sides[1].mass *= 2.0f;
    assert_int_equal(choose(&c).source, 1);
    close_court(&c);
}

static void count_visit(void *context, const kw_candidate *candidate) {
    ((uint32_t *)context)[candidate->owners]++;
}

TEST(what_both_sides_inherit_is_tried_once_and_belongs_to_both) {
    court c = open_court("land");
    add(&c, KW_SCOPE_ARCHETYPE, "car", NULL, rule_named("", 0));
    add(&c, KW_SCOPE_ARCHETYPE, "kart", "car", rule_named("", 0));
    add(&c, KW_SCOPE_ARCHETYPE, "truck", "car", rule_named("", 0));
    add(&c, KW_SCOPE_ARCHETYPE, "plow", "truck", rule_named("", 0));
    identify(&c, 0, (kw_identity){.archetype = "kart"});
    identify(&c, 1, (kw_identity){.archetype = "plow"});
    (void)facts_of(&c);
    uint32_t by_owners[4] = {0};
    kw_visit_candidates(&c.book, &c.meeting, count_visit, by_owners);
    const uint32_t expected[4] = {0, 2, 4, 2};
    assert_memory_equal(by_owners, expected, sizeof expected);
    close_court(&c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_contact_is_measured_from_each_side),
        cmocka_unit_test(speed_and_slope_are_measured_from_the_ground_under_the_wheels),
        cmocka_unit_test(each_criterion_alone_decides_a_match_and_is_named_when_it_fails),
        cmocka_unit_test(priority_comes_first_and_then_each_narrower_scope),
        cmocka_unit_test(
            a_rule_that_fits_both_sides_takes_the_faster_then_the_heavier_then_the_lower),
        cmocka_unit_test(what_both_sides_inherit_is_tried_once_and_belongs_to_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
