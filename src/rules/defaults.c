// The rules that a new world has. They keep the player in control, and a game can replace them.
#include "rules/book.h"

#include "base/scalar.h"

#include <string.h>

static const float degree = KW_PI / 180.0f;

// Far enough below 0 that a game can put defaults of its own above them.
enum {
    LOWEST_PRIORITY = -100
};

static kw_rule rule_for(const char *name, int32_t priority, int32_t target) {
    kw_rule rule = kw_rule_defaults();
    memcpy(rule.name, name, strlen(name) + 1);
    rule.priority = priority;
    rule.when.source = KW_KIND_VEHICLE;
    rule.when.target = target;
    rule.then.source.rotation = 0.0f;
    rule.then.source.jiggle = 1.0f;
    return rule;
}

// A wall is what is too steep for wheels to stand on.
static kw_rule wall(const char *name, int32_t priority) {
    kw_rule rule = rule_for(name, priority, KW_KIND_FIXED);
    rule.when.min_slope = 60.0f * degree;
    rule.when.max_slope = 135.0f * degree;
    rule.then.normal = KW_NORMAL_FLATTEN;
    return rule;
}

// The turn is quick because tyres that point across the path scrub off speed until it is made.
static void make_glancing(kw_rule *rule) {
    rule->then.friction = 0.01f;
    rule->then.source.align_time = 0.08f;
}

static kw_rule glance(void) {
    kw_rule rule = wall("glance", LOWEST_PRIORITY + 1);
    rule.when.min_angle = 25.0f * degree;
    rule.when.max_angle = 155.0f * degree;
    make_glancing(&rule);
    return rule;
}

static kw_rule shove(void) {
    kw_rule rule = rule_for("shove", LOWEST_PRIORITY, KW_KIND_VEHICLE);
    rule.when.min_slope = 45.0f * degree;
    rule.when.max_slope = 135.0f * degree;
    rule.then.normal = KW_NORMAL_FLATTEN;
    rule.then.friction = 0.0f;
    rule.then.target = rule.then.source;
    return rule;
}

// An aircraft can pitch away from the ground as a car turns away from a wall.
static kw_rule skim(void) {
    kw_rule rule = rule_for("skim", LOWEST_PRIORITY + 2, KW_KIND_FIXED);
    rule.when.max_angle = 89.0f * degree;
    make_glancing(&rule);
    return rule;
}

// A wet hull keeps its speed up a ramp, and slides back off a beach. Level ground still stops it.
static kw_rule slipway(void) {
    kw_rule rule = rule_for("slipway", LOWEST_PRIORITY + 2, KW_KIND_FIXED);
    rule.when.min_slope = 5.0f * degree;
    rule.when.max_slope = 59.0f * degree;
    rule.when.max_belly_angle = 60.0f * degree;
    rule.then.friction = 0.0f;
    rule.then.source.rotation = 1.0f;
    return rule;
}

// A ship that bottoms out slides on, and takes only a very hard blow for a crash.
static kw_rule belly(void) {
    kw_rule rule = rule_for("belly", LOWEST_PRIORITY + 3, KW_KIND_PROP);
    rule.when.max_speed = 20.0f;
    rule.when.max_belly_angle = 50.0f * degree;
    rule.then.friction = 0.0f;
    rule.then.source.flinch = 0.0f;
    return rule;
}

// Its own hit reactions turn it, so no rule does.
static kw_rule hull(void) {
    kw_rule rule = wall("hull", LOWEST_PRIORITY + 2);
    rule.then.friction = 0.01f;
    return rule;
}

kw_status kw_rulebook_add_defaults(kw_rulebook *book, kw_memory *memory, kw_error *error) {
    const kw_rule global_rules[] = {wall("wall", LOWEST_PRIORITY), glance(), shove()};
    const kw_rule sea_rules[] = {slipway()};
    const kw_rule air_rules[] = {skim()};
    const kw_rule ship_rules[] = {belly(), hull()};
    const kw_rule_set sets[] = {
        {.size = sizeof(kw_rule_set),
         .scope = KW_SCOPE_GLOBAL,
         .name = "default",
         .rules = global_rules,
         .count = KW_COUNT_OF(global_rules)},
        {.size = sizeof(kw_rule_set),
         .scope = KW_SCOPE_VEHICLE_TYPE,
         .name = "sea",
         .rules = sea_rules,
         .count = KW_COUNT_OF(sea_rules)},
        {.size = sizeof(kw_rule_set),
         .scope = KW_SCOPE_VEHICLE_TYPE,
         .name = "air",
         .rules = air_rules,
         .count = KW_COUNT_OF(air_rules)},
        {.size = sizeof(kw_rule_set),
         .scope = KW_SCOPE_VEHICLE_TYPE,
         .name = "ship",
         .rules = ship_rules,
         .count = KW_COUNT_OF(ship_rules)},
    };
    for (size_t i = 0; i < KW_COUNT_OF(sets); i++) {
        KW_TRY(kw_rulebook_set(book, memory, &sets[i], error));
    }
    return KW_OK;
}
