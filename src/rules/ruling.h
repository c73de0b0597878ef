// The first phase: a ruling on each contact, and what it changes before anything is solved.
#ifndef KW_RULES_RULING_H
#define KW_RULES_RULING_H

#include "dynamics/pairs.h"
#include "rules/match.h"

// Side 0 of a meeting is the manifold's a, and side 1 its b.
typedef struct kw_ruling {
    kw_facts facts;
    // From each side's centre of mass to where the two will touch first.
    kw_vec3 arms[2];
    kw_candidate winner;
    // No rule was tried, because the pair is being ignored.
    bool held;
    // Left alone, the two would meet in this tick.
    bool imminent;
    // The solver's part, for the second phase: whether the two really met here, whether they are
    // still as good as touching, and the impulse along the contact's normal.
    bool touched, close;
    float impulse;
} kw_ruling;

// Finds the facts of a contact, in a tick of `seconds`.
kw_ruling kw_open_ruling(const kw_meeting *meeting, const kw_manifold *manifold, float seconds);

// Edits the contact as its winner says.
void kw_apply_ruling(const kw_meeting *meeting, const kw_ruling *ruling, kw_contact *contact);

// Whether the contact is about to strike that side a blow which its rule turns it from.
bool kw_will_glance(const kw_ruling *ruling, const kw_contact *contact, int side);

// Takes note of how the contact went. `motions` say how each side moved and turned in the tick.
void kw_close_ruling(const kw_meeting *meeting, const kw_contact *contact,
                     const kw_motion motions[2], kw_ruling *ruling);

static inline const kw_rule_response *kw_response_of(const kw_candidate *winner, int side) {
    return side == winner->source ? &winner->rule->then.source : &winner->rule->then.target;
}

// A gap narrower than this, in metres, is as good as none.
#define KW_CLOSE_GAP 0.01f

// Slower than this, in m/s, is a touch and not a collision, unless a rule makes it matter.
#define KW_LEAST_COLLISION_SPEED 1.0f

#endif
