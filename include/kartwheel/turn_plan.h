/// @file
/// Turn plans: a path of orientations from a body's present rotation and spin to wanted ones, and
/// the angular acceleration that keeps the body on it. They need no world. A plan is plain data,
/// and belongs to one thread at a time.
#ifndef KARTWHEEL_TURN_PLAN_H
#define KARTWHEEL_TURN_PLAN_H

#include "kartwheel/fields.h"

enum {
    /// Tumbles on as it is, eases to a stop over the last 30%, and blends in what is missing.
    KW_TURN_SMOOTH = 0,
    /// Turns evenly about the one axis that joins the two rotations, with as many whole
    /// revolutions as come nearest to the present rate. The spin changes at the start.
    KW_TURN_SINGLE_AXIS = 1,
    /// Brakes the tumble from the start, on a Bezier curve. It goes the short or the long way
    /// round, whichever has the smaller peak angular acceleration.
    KW_TURN_RECOVERY = 2
};

/// How a body is turned, and how it is turning.
typedef struct kw_attitude {
    kw_quat rotation;
    /// In world axes, up to 1000 rad/s about each.
    kw_vec3 angular_velocity;
} kw_attitude;

/// Whole turns about a body's own axes.
typedef struct kw_turns {
    /// Positive lifts the nose: a back flip.
    int32_t flips;
    /// Positive drops the right side.
    int32_t rolls;
    /// Positive turns the nose to the right.
    int32_t spins;
} kw_turns;

/// The most turns about one axis that a call may ask for.
#define KW_MAX_TRICK_TURNS 16

/// Filled by kw_turn_plan_start. Copy and store it freely, and change it only through these calls.
typedef struct kw_turn_plan {
    /// A KW_TURN_ value.
    int32_t style;
    /// Seconds since the start, and from the start to the end.
    float time, duration;
    kw_quat start;
    /// Rotation vectors in world axes, applied to `start` in this order, each with an easing of its
    /// own: they carry the first spin, make up the difference, and build the last spin.
    kw_vec3 carry, correction, arrival;
    /// Extra turns on top, in the order of kw_turns.
    struct {
        /// From the whole turn that each will end on, in radians, and its rate in rad/s.
        float angle[3], rate[3];
        /// Seconds until each ends.
        float left[3];
    } tricks;
} kw_turn_plan;

/// Plans a turn in a KW_TURN_ style that takes `seconds`, 0.001 to 1000.
KW_API kw_status kw_turn_plan_start(kw_turn_plan *plan, int32_t style, const kw_attitude *from,
                                    const kw_attitude *to, float seconds, kw_error *error);

/// Plans again part of the way through, after a hit or for a new goal. The spin does not jump, and
/// tricks carry on and end within `seconds`. It takes the gentler of a smooth turn and a recovery.
KW_API kw_status kw_turn_plan_revise(kw_turn_plan *plan, const kw_attitude *from,
                                     const kw_attitude *to, float seconds, kw_error *error);

/// Adds whole turns that begin now and take `seconds`, 0.001 to 1000. Where the plan ends is not
/// changed.
KW_API kw_status kw_turn_plan_add_turns(kw_turn_plan *plan, kw_turns turns, float seconds,
                                        kw_error *error);

/// Where the plan will be `ahead` seconds from now, 0 to 1000. Past its end it keeps its last spin.
KW_API kw_status kw_turn_plan_sample(const kw_turn_plan *plan, float ahead, kw_attitude *attitude,
                                     kw_error *error);

/// Moves the plan on by a tick of `seconds`, 0.0001 to 1, and writes the angular acceleration, in
/// world axes and at most `max_acceleration` rad/s^2, to hold through that tick. It steers by where
/// the body is `now`, so it makes up for drag, gyroscopic motion and the game's own integrator.
/// The torque is the body's inertia tensor, in world axes, times this.
KW_API kw_status kw_turn_plan_track(kw_turn_plan *plan, const kw_attitude *now,
                                    float max_acceleration, float seconds, kw_vec3 *acceleration,
                                    kw_error *error);

#endif
