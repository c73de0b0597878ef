#include "rules/explain.h"

#include <inttypes.h>
#include <stdio.h>

// For a range: the paths of its lower end and of its upper end.
static const char *const paths[KW_CRITERION_COUNT][2] = {
    [KW_BY_SOURCE] = {"when.source"},
    [KW_BY_TARGET] = {"when.target"},
    [KW_BY_OWNER] = {"when.owner"},
    [KW_BY_RELATION] = {"when.relation"},
    [KW_BY_SOURCE_TAGS] = {"when.source_tags"},
    [KW_BY_TARGET_TAGS] = {"when.target_tags"},
    [KW_BY_SURFACE] = {"when.surface"},
    [KW_BY_SLOPE] = {"when.min_slope", "when.max_slope"},
    [KW_BY_ANGLE] = {"when.min_angle", "when.max_angle"},
    [KW_BY_TARGET_ANGLE] = {"when.min_target_angle", "when.max_target_angle"},
    [KW_BY_BELLY_ANGLE] = {"when.min_belly_angle", "when.max_belly_angle"},
    [KW_BY_SPEED_RATIO] = {"when.min_speed_ratio", "when.max_speed_ratio"},
    [KW_BY_SPEED] = {"when.min_speed", "when.max_speed"},
};

const char *kw_ground_words(kw_ground ground) {
    static const char *const words[] = {
        [KW_ON_PRIORITY] = "its priority is higher",
        [KW_ON_SCOPE] = "its scope is narrower",
        [KW_ON_ANCESTORS] = "its set is further from the root",
        [KW_ON_SET_NAME] = "its set's name sorts first",
        [KW_ON_PLACE] = "it comes earlier in its set",
        [KW_ON_LEADER] = "its source leads into the contact",
        [KW_ON_OWNER] = "it is the target's own",
    };
    return words[ground];
}

kw_rule_place kw_place_of(const kw_candidate *candidate) {
    if (candidate->rule == NULL) {
        return (kw_rule_place){0};
    }
    kw_rule_place place = {.rule = candidate->rule, .set = &candidate->chapter->set};
    const kw_rule_set *set = place.set;
    char rule[KW_NAME_SIZE + 2];
    if (place.rule->name[0] != '\0') {
        (void)snprintf(rule, sizeof rule, "\"%s\"", place.rule->name);
    } else {
        (void)snprintf(rule, sizeof rule, "rules[%d]", (int)(place.rule - set->rules));
    }
    if (set->name[0] != '\0') {
        (void)snprintf(place.label, sizeof place.label, "%s of %s \"%s\"", rule,
                       kw_scope_name(set->scope), set->name);
    } else {
        (void)snprintf(place.label, sizeof place.label, "%s of body %" PRIu32, rule,
                       set->body.index);
    }
    return place;
}

static void explain_range(const kw_meeting *meeting, const kw_facts *facts,
                          const kw_candidate *candidate, kw_criterion by, kw_rule_trial *trial) {
    kw_range range = kw_range_of(&candidate->rule->when, by);
    float value = kw_value_of(meeting, facts, candidate->source, by);
    bool above = value > range.max;
    bool angle = by < KW_BY_SPEED_RATIO;
    double scale = angle ? 360.0 / KW_TAU_DOUBLE : 1.0;
    const char *speed_unit = by == KW_BY_SPEED ? " m/s" : "";
    const char *unit = angle ? " degrees" : speed_unit;
    trial->criterion = paths[by][above];
    (void)snprintf(trial->reason, sizeof trial->reason, "%s is %.4g%s, but the contact has %.4g%s",
                   trial->criterion, scale * (double)(above ? range.max : range.min), unit,
                   scale * (double)value, unit);
}

static void explain_failure(const kw_meeting *meeting, const kw_facts *facts,
                            const kw_candidate *candidate, kw_criterion by, kw_rule_trial *trial) {
    const kw_rule_criteria *when = &candidate->rule->when;
    bool of_source = by == KW_BY_SOURCE || by == KW_BY_SOURCE_TAGS;
    int index = of_source ? candidate->source : 1 - candidate->source;
    const kw_side *side = &meeting->sides[index];
    const char *role = of_source ? "source" : "target";
    const char *path = paths[by][0];
    char *text = trial->reason;
    trial->criterion = path;
    switch (by) {
    case KW_BY_SOURCE:
    case KW_BY_TARGET:
        (void)snprintf(text, KW_RULE_REASON_SIZE, "%s is %s, but the %s is %s", path,
                       kw_kind_name(of_source ? when->source : when->target), role,
                       kw_kind_name(kw_kind_of(side)));
        break;
    case KW_BY_OWNER:
        (void)snprintf(text, KW_RULE_REASON_SIZE,
                       "%s is %s, but the rule belongs to the other body", path,
                       when->owner == KW_OWNER_SOURCE ? "source" : "target");
        break;
    case KW_BY_RELATION:
        (void)snprintf(text, KW_RULE_REASON_SIZE, "%s is %s, but theirs is %s", path,
                       kw_relation_name(when->relation), kw_relation_name(kw_relation_of(meeting)));
        break;
    case KW_BY_SOURCE_TAGS:
    case KW_BY_TARGET_TAGS:
        (void)snprintf(text, KW_RULE_REASON_SIZE, "%s is \"%s\", but the %s's tags are \"%s\"",
                       path, of_source ? when->source_tags : when->target_tags, role,
                       side->entity->identity.tags);
        break;
    case KW_BY_SURFACE:
        (void)snprintf(text, KW_RULE_REASON_SIZE, "%s is %" PRId32 ", but the target's is %" PRIu32,
                       path, when->surface, facts->surfaces[index]);
        break;
    default:
        explain_range(meeting, facts, candidate, by, trial);
        break;
    }
}

void kw_explain(const kw_meeting *meeting, const kw_facts *facts, const kw_candidate *candidate,
                const kw_candidate *winner, kw_rule_trial *trial) {
    trial->tried = kw_place_of(candidate);
    trial->winner = kw_place_of(winner);
    trial->criterion = NULL;
    kw_criterion failure = kw_first_failure(candidate, meeting, facts);
    if (failure != KW_ALL_HOLD) {
        trial->outcome = KW_TRIAL_FAILED;
        explain_failure(meeting, facts, candidate, failure, trial);
    } else if (candidate->rule == winner->rule && candidate->source == winner->source) {
        trial->outcome = KW_TRIAL_WON;
        (void)snprintf(trial->reason, sizeof trial->reason, "it is the highest that matches");
    } else {
        const char *label = candidate->rule != winner->rule ? trial->winner.label
                                                            : "the same rule from the other side";
        trial->outcome = KW_TRIAL_BEATEN;
        (void)snprintf(trial->reason, sizeof trial->reason, "%s wins, because %s", label,
                       kw_ground_words(kw_rank(winner, candidate, facts->leader).ground));
    }
}

void kw_explain_held(kw_rule_trial *trial) {
    trial->outcome = KW_TRIAL_HELD;
    (void)snprintf(trial->reason, sizeof trial->reason, "the pair is ignored until it parts");
}
