// Turn plans, for callers inside a tick: arguments are trusted, and the float mode is already set.
#ifndef KW_MOTION_TURN_H
#define KW_MOTION_TURN_H

#include "base/fields.h"
#include "base/rotation.h"

#include "kartwheel/turn_plan.h"

// Indices into kw_turn_plan::tricks.
enum {
    KW_TRICK_FLIP,
    KW_TRICK_ROLL,
    KW_TRICK_SPIN,
    KW_TRICK_COUNT
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KW_PATH_UNDER(at, member) at.member
// NOLINTEND(bugprone-macro-parentheses)

#define KW_TURN_PLAN_ROWS_BY(PATH, at)                                                        \
    KW_INT(PATH(at, style), KW_TURN_SMOOTH, KW_TURN_RECOVERY, "A KW_TURN_ value."),           \
        KW_FLOAT(PATH(at, time), "s", 0, 1e4, "Since the start."),                            \
        KW_FLOAT(PATH(at, duration), "s", 0, 1e4, "From the start to the end."),              \
        KW_FLOAT(PATH(at, start), "", -2, 2, "The rotation at the start."),                   \
        KW_FLOAT(PATH(at, carry), "rad", -1e9, 1e9, "The turn that carries the first spin."), \
        KW_FLOAT(PATH(at, correction), "rad", -1e9, 1e9, "The turn that makes up the rest."), \
        KW_FLOAT(PATH(at, arrival), "rad", -1e9, 1e9, "The turn that builds the last spin."), \
        KW_FLOAT(PATH(at, tricks.angle), "rad", -1e9, 1e9, "From the end of each trick."),    \
        KW_FLOAT(PATH(at, tricks.rate), "rad/s", -1e12, 1e12, "Of each trick."),              \
        KW_FLOAT(PATH(at, tricks.left), "s", 0, 1e4, "Until each trick ends.")

// The rows of a field table for the kw_turn_plan that is the member `at`. All zero passes.
#define KW_TURN_PLAN_ROWS(at) KW_TURN_PLAN_ROWS_BY(KW_PATH_UNDER, at)

kw_turn_plan kw_turn_start(int32_t style, kw_attitude from, kw_attitude to, float seconds);
void kw_turn_revise(kw_turn_plan *plan, kw_attitude from, kw_attitude to, float seconds);
kw_attitude kw_turn_sample(const kw_turn_plan *plan, float ahead);
float kw_turn_peak(const kw_turn_plan *plan);
void kw_turn_advance(kw_turn_plan *plan, float seconds);

// The rotation that it ends in.
kw_quat kw_turn_goal(const kw_turn_plan *plan);

// Seconds until the plan and all its tricks have ended.
float kw_turn_time_left(const kw_turn_plan *plan);

// A time in which a recovery that ends at rest surely stays within `acceleration`.
float kw_turn_time_needed(kw_attitude from, kw_quat to, float acceleration);

// The angular acceleration for one tick that takes a body from `now` toward `next`, where its plan
// is at the end of that tick.
kw_vec3 kw_turn_chase(kw_attitude now, kw_attitude next, float max_acceleration, float seconds);

// Tricks: three angles about the body's own axes, each on a cubic that ends on a whole turn.

void kw_tricks_add(kw_turn_plan *plan, kw_turns turns, float seconds);
void kw_tricks_advance(kw_turn_plan *plan, float seconds);

// The longest that any has left.
float kw_tricks_time_left(const kw_turn_plan *plan);

// Puts the tricks, as they will be `ahead` seconds from now, on top of `base`.
kw_attitude kw_tricks_apply(const kw_turn_plan *plan, float ahead, kw_attitude base);

// What a body's attitude would be now without the tricks.
kw_attitude kw_tricks_remove(const kw_turn_plan *plan, kw_attitude whole);

// How fast a body is flipping, rolling and spinning, in rad/s. Its tricks are counted apart from
// the rest of its spin, because a flip seen from a body that also rolls would sum to nothing.
void kw_tricks_measure(const kw_turn_plan *plan, kw_attitude whole, float rates[KW_TRICK_COUNT]);

// A player's hold on one of the angles.
typedef struct kw_trick_hold {
    // The rate to turn at, and the acceleration allowed for reaching it and for ending.
    float rate, acceleration;
    // From the end of this tick until the angle must be a whole turn again.
    float time_left;
} kw_trick_hold;

// `plan` is `before`, advanced by `seconds`. Redoes that step for one angle as `hold` asks, unless
// it could then no longer end in time.
void kw_tricks_steer(kw_turn_plan *plan, const kw_turn_plan *before, int trick, kw_trick_hold hold,
                     float seconds);

kw_status kw_check_turns(kw_turns turns, kw_error *error);

#endif
