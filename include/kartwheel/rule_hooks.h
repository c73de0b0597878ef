/// @file
/// Watching collision rules at work: the game's callback for an impact, a trace of why each rule
/// did or did not fire, and a check for likely mistakes.
#ifndef KARTWHEEL_RULE_HOOKS_H
#define KARTWHEEL_RULE_HOOKS_H

#include "kartwheel/rules.h"

/// How a rule fared on a contact.
enum {
    KW_TRIAL_WON = 0,
    KW_TRIAL_FAILED = 1, ///< A criterion did not hold.
    KW_TRIAL_BEATEN = 2, ///< It matched, but another ranks higher.
    KW_TRIAL_HELD = 3    ///< No rule was tried: the pair is ignored until it parts.
};

#define KW_RULE_LABEL_SIZE 160

/// Names a rule of a world. The pointers live as those of kw_world_get_rules do.
typedef struct kw_rule_place {
    const kw_rule *rule;
    const kw_rule_set *set;
    /// For people: "smash" of archetype "crate".
    char label[KW_RULE_LABEL_SIZE];
} kw_rule_place;

#define KW_RULE_REASON_SIZE 384

/// One rule, tried on one contact from one side.
typedef struct kw_rule_trial {
    uint64_t tick;
    kw_party source, target;
    kw_point position;
    /// Out of the target, before any rule changed it.
    kw_vec3 normal;
    /// Counts the contacts of this tick from 0. The trials of one come together.
    uint32_t contact;
    /// 1 if a collision event was raised for this contact's pair in this tick.
    int32_t reported;
    /// A KW_TRIAL_ value.
    int32_t outcome;
    /// Each is all zero where there is none.
    kw_rule_place tried, winner;
    /// The path of the first criterion that failed, as in kw_rule_fields, or NULL.
    const char *criterion;
    /// In words: "when.min_speed_ratio is 0.2, but the contact has 0.13".
    char reason[KW_RULE_REASON_SIZE];
} kw_rule_trial;

/// Both are optional, and run on the thread that steps the world. What they are handed lives until
/// they return.
typedef struct kw_rule_hooks {
    /// Called after the tick for each collision whose rule has `callback`. Any call is legal here
    /// but those that step or destroy the world. A body that a rule removed is gone already.
    void (*on_impact)(void *context, kw_world *world, const kw_event *event);
    void *impact_context;
    /// The trace. Called within the tick for each rule in scope, from both sides, at each contact
    /// that touched. It must not call the world.
    void (*on_trial)(void *context, const kw_rule_trial *trial);
    void *trial_context;
} kw_rule_hooks;

/// Replaces both hooks. NULL removes them. Snapshots leave them as they are.
KW_API kw_status kw_world_set_rule_hooks(kw_world *world, const kw_rule_hooks *hooks,
                                         kw_error *error);

enum {
    /// The rule can never win: `other` ranks higher and matches wherever it does.
    KW_FINDING_SHADOWED = 0,
    /// The two have one priority, can match one contact, and do different things.
    KW_FINDING_TIED = 1,
    /// The rule can match one contact from both sides, and measures or treats them differently.
    KW_FINDING_AMBIGUOUS = 2
};

typedef struct kw_rule_finding {
    /// `other` is all zero for an ambiguous rule.
    kw_rule_place rule, other;
    /// A KW_FINDING_ value.
    int32_t type;
    /// What is wrong and how to mend it, in one line.
    char text[KW_MESSAGE_SIZE];
} kw_rule_finding;

/// Looks through the world's rules for likely mistakes. Writes the first `capacity` findings, and
/// how many there are in all into `count`.
KW_API kw_status kw_world_check_rules(const kw_world *world, kw_rule_finding *findings,
                                      uint32_t capacity, uint32_t *count, kw_error *error);

#endif
