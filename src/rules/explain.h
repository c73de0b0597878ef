// Says why a rule did or did not win.
#ifndef KW_RULES_EXPLAIN_H
#define KW_RULES_EXPLAIN_H

#include "rules/match.h"

// Fills in the trial's outcome, places, criterion and reason.
void kw_explain(const kw_meeting *meeting, const kw_facts *facts, const kw_candidate *candidate,
                const kw_candidate *winner, kw_rule_trial *trial);

// The same for a contact on which no rule was tried.
void kw_explain_held(kw_rule_trial *trial);

// Completes "it wins because": "its scope is narrower".
const char *kw_ground_words(kw_ground ground);

// Room for the longest label.
#define KW_LABEL_SIZE (2 * KW_NAME_SIZE + 32)

// Names a rule and its set: "\"smash\" of archetype \"crate\"".
void kw_label_rule(kw_rule_place place, char label[KW_LABEL_SIZE]);

static inline kw_rule_place kw_place_of(const kw_candidate *candidate) {
    return (kw_rule_place){candidate->rule,
                           candidate->rule != NULL ? &candidate->chapter->set : NULL};
}

#endif
