/// @file
/// Curves through a designer's keys, and velocity curves: speed over time, which a vehicle follows
/// by finding its present speed on the curve and stepping along from there. They need no world,
/// and any thread may call these.
#ifndef KARTWHEEL_CURVE_H
#define KARTWHEEL_CURVE_H

#include "kartwheel/error.h"

#define KW_MAX_CURVE_KEYS 32

/// Keys in order of rising x, joined by a monotone cubic: between two keys the curve stays between
/// their values. Beyond the first and last keys it is level.
typedef struct kw_curve {
    uint32_t count;
    kw_vec2 keys[KW_MAX_CURVE_KEYS];
} kw_curve;

/// The curve that is `value` everywhere.
KW_API kw_curve kw_curve_constant(float value);

/// The value at `x`. A curve with no keys is 0.
KW_API float kw_curve_evaluate(const kw_curve *curve, float x);

#define KW_VELOCITY_CURVE_POINTS 97

/// A velocity curve made ready to be read in both directions. Time and speed are shares: rest is
/// at time 0, and top speed, 1, at time 1. Times and speeds below 0 are motion against the drive.
typedef struct kw_velocity_curve {
    uint32_t count;
    /// Both rise strictly, and are joined by straight lines.
    float times[KW_VELOCITY_CURVE_POINTS];
    float speeds[KW_VELOCITY_CURVE_POINTS];
} kw_velocity_curve;

/// Prepares a velocity curve from keys of (time, speed) that start at or below speed 0, never
/// fall, and end at (1, 1). Speed may cross zero at any time: the time from there to the last key
/// becomes 1. Two per cent of a straight line is mixed in, so that a plateau has an inverse.
KW_API kw_status kw_velocity_curve_make(const kw_curve *keys, kw_velocity_curve *curve,
                                        kw_error *error);

/// The speed at `time`, which is clamped to the curve's range.
KW_API float kw_velocity_curve_speed(const kw_velocity_curve *curve, float time);

/// The time at which the curve reaches `speed`, which is clamped to the curve's range.
KW_API float kw_velocity_curve_time(const kw_velocity_curve *curve, float speed);

/// The speed that follows `speed` after `time` more, or before it if `time` is negative.
KW_API float kw_velocity_curve_step(const kw_velocity_curve *curve, float speed, float time);

#endif
