// The defaults and field tables of rules, sets and identities.
#include "rules/def.h"

#include "base/fields.h"
#include "base/vec.h"
#include "rules/tags.h"

static const char *const kinds[] = {"any",  "vehicle", "player", "ai",
                                    "prop", "fixed",   "loose",  NULL};
static const char *const owners[] = {"any", "source", "target", NULL};
static const char *const relations[] = {"any", "friend", "enemy", "neutral", NULL};
static const char *const normals[] = {"keep",        "flatten",     "centers",
                                      "source_axes", "target_axes", NULL};
static const char *const scopes[] = {"global", "mode", "vehicle_type", "archetype", "entity", NULL};

const char *kw_kind_name(int32_t kind) {
    return kinds[kind];
}

const char *kw_relation_name(int32_t relation) {
    return relations[relation];
}

const char *kw_scope_name(int32_t scope) {
    return scope == KW_SCOPE_VEHICLE_TYPE ? "vehicle type" : scopes[scope];
}

kw_rule kw_rule_defaults(void) {
    kw_rule_response none = {.mass_scale = 1.0f, .rotation = 1.0f, .flinch = 1.0f};
    return (kw_rule){
        .size = sizeof(kw_rule),
        .when = {.max_speed_ratio = KW_ANY_SPEED,
                 .max_speed = KW_ANY_SPEED,
                 .max_angle = KW_PI,
                 .max_target_angle = KW_PI,
                 .max_belly_angle = KW_PI,
                 .max_slope = KW_PI,
                 .surface = -1},
        .then = {.friction = -1.0f, .bounce = -1.0f, .source = none, .target = none},
    };
}

static kw_status check_order(float min, float max, const char *name, kw_error *error) {
    return min <= max ? KW_OK
                      : kw_fail(error, KW_ERROR_ARGUMENT,
                                "when.min_%s is %g, but must be at most when.max_%s, which is %g",
                                name, (double)min, name, (double)max);
}

static kw_status check_tags(const char *tags, const char *name, kw_error *error) {
    return kw_tags_clash(tags, tags)
               ? kw_fail(error, KW_ERROR_ARGUMENT,
                         "%s is \"%s\", but must not both ask for a tag and forbid it", name, tags)
               : KW_OK;
}

static kw_status check_rule(const void *def, kw_error *error) {
    static const float shortest_direction = 1e-3f;
    const kw_rule_criteria *when = &((const kw_rule *)def)->when;
    const kw_rule_consequences *then = &((const kw_rule *)def)->then;
    KW_TRY(check_order(when->min_speed_ratio, when->max_speed_ratio, "speed_ratio", error));
    KW_TRY(check_order(when->min_speed, when->max_speed, "speed", error));
    KW_TRY(check_order(when->min_angle, when->max_angle, "angle", error));
    KW_TRY(check_order(when->min_target_angle, when->max_target_angle, "target_angle", error));
    KW_TRY(check_order(when->min_belly_angle, when->max_belly_angle, "belly_angle", error));
    KW_TRY(check_order(when->min_slope, when->max_slope, "slope", error));
    KW_TRY(check_tags(when->source_tags, "when.source_tags", error));
    KW_TRY(check_tags(when->target_tags, "when.target_tags", error));
    if (((kw_kinds_in(when->source) | kw_kinds_in(when->target)) & KW_VEHICLE_KINDS) == 0) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "when.source is %s and when.target is %s, but one must allow a vehicle",
                       kinds[when->source], kinds[when->target]);
    }
    float length = kw_length(then->direction);
    if (then->normal >= KW_NORMAL_SOURCE_AXES && length < shortest_direction) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "then.direction is %g long, but must be at least %g when then.normal is %s",
                       (double)length, (double)shortest_direction, normals[then->normal]);
    }
    return KW_OK;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RESPONSE(side)                                                                          \
    KW_FLOAT(then.side.mass_scale, "", 0.001, 1000,                                             \
             "The " #side " weighs this many times its mass in the collision."),                \
        KW_FLOAT(then.side.rotation, "", 0, 1,                                                  \
                 "Share of the spin that the contact would give the " #side "."),               \
        KW_FLOAT(then.side.align_time, "s", 0, 10,                                              \
                 "Turns the " #side " to run along what it hit, two thirds of the way in this " \
                 "long. 0 does not."),                                                          \
        KW_FLOAT(then.side.damage, "", -1e9, 1e9, "Damage to the " #side ", for the event."),   \
        KW_FLOAT(then.side.damage_per_speed, "s/m", -1e9, 1e9,                                  \
                 "More damage for each m/s of closing speed."),                                 \
        KW_FLOAT(then.side.rebound, "m/s", 0, 1000,                                             \
                 "The " #side " leaves the other body at least this fast."),                    \
        KW_FLOAT(then.side.knock_speed, "m/s", 0, 1000,                                         \
                 "Throws the " #side " away at least this fast over the ground."),              \
        KW_FLOAT(then.side.knock_height, "m", 0, 1000,                                          \
                 "Throws the " #side " in an arc at least this high."),                         \
        KW_FLOAT(then.side.knock_spin, "rad/s", 0, 100, "Sets the " #side " tumbling away."),   \
        KW_FLOAT(then.side.jiggle, "", 0, 1000,                                                 \
                 "For the event: how much to shake the " #side " after a hit at top speed."),   \
        KW_FLOAT(then.side.flinch, "", 0, 100,                                                  \
                 "Scales the hit reaction of a " #side " that has one."),                       \
        KW_FLAG(then.side.remove, "Destroys the " #side " at the end of the tick.")
// NOLINTEND(bugprone-macro-parentheses)

#define ANGLE(member, help) KW_FLOAT(member, "rad", 0, 0.5 * KW_TAU_DOUBLE, help)

#define KW_DEF kw_rule
static const kw_field rule_rows[] = {
    KW_TEXT(name, "For events, traces and findings."),
    KW_INT(priority, -1e6, 1e6, "The highest that matches wins. The default rules are below 0."),
    KW_CHOICE(when.source, kinds, "What the source is."),
    KW_CHOICE(when.target, kinds, "What the target is."),
    KW_CHOICE(when.owner, owners, "The side of the entity, archetype or type that has the rule."),
    KW_CHOICE(when.relation, relations, "How the two bodies' teams stand."),
    KW_FLOAT(when.min_speed_ratio, "", 0, (double)KW_ANY_SPEED,
             "The source's own part of the closing speed, as a share of its top speed: the least."),
    KW_FLOAT(when.max_speed_ratio, "", 0, (double)KW_ANY_SPEED, "The greatest such share."),
    KW_FLOAT(when.min_speed, "m/s", 0, (double)KW_ANY_SPEED,
             "The least closing speed along the normal."),
    KW_FLOAT(when.max_speed, "m/s", 0, (double)KW_ANY_SPEED, "The greatest closing speed."),
    ANGLE(when.min_angle, "From the source's forward to the contact, 0 being head-on: the least."),
    ANGLE(when.max_angle, "The greatest such angle."),
    ANGLE(when.min_target_angle, "From the target's forward to the contact: the least."),
    ANGLE(when.max_target_angle, "The greatest such angle."),
    ANGLE(when.min_belly_angle,
          "From the source's down to the contact, 0 being under it: the least."),
    ANGLE(when.max_belly_angle, "The greatest such angle."),
    ANGLE(when.min_slope, "Of the prop, or else of the target, 0 being a floor: the least."),
    ANGLE(when.max_slope, "The greatest such slope."),
    KW_INT(when.surface, -1, INT32_MAX, "The target's surface where it is touched, or -1 for any."),
    KW_TEXT(when.source_tags, "Tags that the source must have, or as !tag must not."),
    KW_TEXT(when.target_tags, "Tags that the target must have, or as !tag must not."),
    KW_FLAG(then.ignore, "Lets the two pass through each other until they have parted."),
    KW_CHOICE(then.normal, normals, "The way that the contact pushes."),
    KW_FLOAT(then.direction, "", -1000, 1000,
             "The way that the other body is pushed, in the axes that `normal` names."),
    KW_FLOAT(then.friction, "", -1, 10, "Of the contact. Below 0 leaves the bodies' own."),
    KW_FLOAT(then.bounce, "", -1, 1, "Of the contact. Below 0 leaves the bodies' own."),
    KW_TEXT(then.message, "Handed to the game in the event."),
    KW_FLAG(then.callback, "Hands the event to the game's callback as well."),
    RESPONSE(source),
    RESPONSE(target),
};

const kw_field_table *kw_rule_fields(void) {
    static const kw_field_table table = KW_TABLE("rule", rule_rows, check_rule);
    return &table;
}
#undef KW_DEF

kw_rule_set kw_rule_set_defaults(void) {
    return (kw_rule_set){.size = sizeof(kw_rule_set), .name = "game"};
}

static kw_status check_set(const void *def, kw_error *error) {
    const kw_rule_set *set = def;
    if (set->scope != KW_SCOPE_ENTITY && set->name[0] == '\0') {
        return kw_fail(error, KW_ERROR_ARGUMENT, "name is empty, but a set of scope %s needs one",
                       scopes[set->scope]);
    }
    if ((set->scope == KW_SCOPE_GLOBAL || set->scope == KW_SCOPE_ENTITY) &&
        set->parent[0] != '\0') {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "parent is \"%s\", but must be empty in a set of scope %s", set->parent,
                       scopes[set->scope]);
    }
    return KW_OK;
}

#define KW_DEF kw_rule_set
static const kw_field set_rows[] = {
    KW_CHOICE(scope, scopes, "When the set's rules are tried."),
    KW_TEXT(name, "Of the set, and so of its mode, vehicle type or archetype."),
    KW_TEXT(parent, "A set of the same scope, whose rules this one inherits."),
};

const kw_field_table *kw_rule_set_fields(void) {
    static const kw_field_table table = KW_TABLE("rule set", set_rows, check_set);
    return &table;
}
#undef KW_DEF

kw_identity kw_identity_defaults(void) {
    return (kw_identity){.size = sizeof(kw_identity)};
}

#define KW_DEF kw_identity
static const kw_field identity_rows[] = {
    KW_BITS(team, "Bodies of one team are friends, and of two enemies. 0 is no team."),
    KW_FLAG(ai, "The vehicle is not a player's."),
    KW_TEXT(tags, "Words for rules to ask for, with spaces between them."),
    KW_TEXT(archetype, "The archetype whose rules it inherits."),
    KW_TEXT(vehicle_type, "Replaces the type that a vehicle's def gives it."),
};

const kw_field_table *kw_identity_fields(void) {
    static const kw_field_table table = KW_TABLE("identity", identity_rows, NULL);
    return &table;
}
