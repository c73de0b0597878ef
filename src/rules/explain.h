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

kw_rule_place kw_place_of(const kw_candidate *candidate);

#endif
