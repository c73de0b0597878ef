/// @file
/// Hides the jump that a rollback makes on screen. A smoother keeps the gap between where a thing
/// was drawn and where it now is, and closes it. It changes no world, and any thread may use it.
#ifndef KARTWHEEL_SMOOTHER_H
#define KARTWHEEL_SMOOTHER_H

#include "kartwheel/error.h"

/// One for each thing that is drawn.
typedef struct kw_smoother {
    /// In which nineteen twentieths of a gap is closed, at any frame rate: 0.001 to 60 s.
    float time;
    /// A larger gap, such as a respawn makes, is not hidden at all: 0 to 1e6 m.
    float max_gap;
    /// The gap and how fast it changes, in world axes: a distance, and a turn in radians.
    kw_vec3 offset, offset_rate;
    kw_vec3 turn, turn_rate;
} kw_smoother;

/// With no gap. It closes one in 0.2 s, and hides up to 5 m.
KW_API kw_smoother kw_smoother_defaults(void);

/// Takes in a correction: the body's pose before a rollback, and at the same tick after it.
KW_API kw_status kw_smoother_correct(kw_smoother *smoother, const kw_pose *before,
                                     const kw_pose *after, kw_error *error);

/// Once a frame: closes the gap for `seconds`, and moves a display pose by what is left of it.
KW_API kw_status kw_smoother_apply(kw_smoother *smoother, float seconds, kw_pose *pose,
                                   kw_error *error);

#endif
