// The second phase: what all the contacts of a pair come to, and what follows from it.
#ifndef KW_RULES_BLOW_H
#define KW_RULES_BLOW_H

#include "rules/ruling.h"

// The contacts that the pair's best rule won, averaged.
typedef struct kw_blow {
    // Some contact was hit, and was not merely held. If not, only `close` and `held` mean anything.
    bool landed;
    // Some contact is as good as touching, and some is of a pair that is being ignored.
    bool close, held;
    // Its source is set even where there is no rule.
    kw_candidate winner;
    // Out of side 1, as the contacts pushed.
    kw_vec3 normal;
    kw_point position;
    float speed, impulse;
    uint32_t surfaces[2];
} kw_blow;

kw_blow kw_sum_rulings(const kw_meeting *meeting, const kw_ruling *rulings,
                       const kw_contact *contacts, uint32_t count);

// What a pair remembers. All zero is a pair that has not met.
typedef struct kw_acquaintance {
    // How much longer the two count as in touch, in seconds, if they touch no more.
    float touch_time;
    // 1 once a rule with consequences has been reported in this meeting, and its priority.
    int32_t answered, priority;
    // 1 while they pass through each other.
    int32_t ignoring;
    // What they pass, as the rule's `source` meets it. A level is one body, so a rule that names a
    // surface or a slope must leave the rest of it solid.
    int32_t source, surface;
    kw_range slope;
} kw_acquaintance;

// For a winner that ignores.
void kw_begin_ignoring(kw_acquaintance *acquaintance, const kw_meeting *meeting,
                       const kw_candidate *winner);
bool kw_holds(const kw_acquaintance *acquaintance, const kw_facts *facts);

// Whether a rule's collisions matter to the game, however gentle. NULL stands for no rule.
bool kw_has_consequences(const kw_rule *rule);

// Takes a tick's blow into account. Returns whether it begins a collision, to be reported.
bool kw_acquaint(kw_acquaintance *acquaintance, const kw_meeting *meeting, const kw_blow *blow);

// For the event.
kw_rule_effect kw_effect_on(const kw_meeting *meeting, const kw_blow *blow, int side);

// The velocity and spin that a rebound or a knock adds to one side. `motions` are as the solver
// left them.
kw_motion kw_kick_on(const kw_meeting *meeting, const kw_blow *blow, int side,
                     const kw_motion motions[2]);

#endif
