/// @file
/// A fixed-step clock: it turns frames of any length into ticks of one length. It needs no world.
/// A clock is plain data, and belongs to one thread at a time.
#ifndef KARTWHEEL_CLOCK_H
#define KARTWHEEL_CLOCK_H

#include "kartwheel/fields.h"

/// How frames map to ticks, and so how a frame is drawn.
enum {
    /// Run only ticks that have wholly passed. Draw between the last two: exact, one tick late.
    KW_CLOCK_WHOLE_TICK = 0,
    /// Run to the tick nearest the present. Draw by predicting up to half a tick forward or back.
    KW_CLOCK_NEAREST_TICK = 1
};

typedef struct kw_clock_def {
    uint32_t size;
    /// Ticks a second, 10 to 1000.
    float tick_hz;
    /// Substeps in a tick, 1 to 64. Springs and contacts are solved at this finer rate.
    int32_t substeps;
    /// The most time that one frame may simulate, above 0 and at most 60 s. The rest is dropped.
    /// One tick is always allowed.
    float max_catch_up;
    /// A KW_CLOCK_ value.
    int32_t mode;
} kw_clock_def;

typedef struct kw_clock {
    kw_clock_def def;
    /// Ticks handed out so far.
    uint64_t tick;
    /// How far the present is past the last tick, in ticks: 0 to 1, or -0.5 to 0.5 when nearest.
    double remainder;
} kw_clock;

/// What one frame came to.
typedef struct kw_frame {
    /// Ticks to run, or that were run.
    uint32_t ticks;
    /// The clock's remainder after them.
    float remainder;
    /// Seconds thrown away because the frame was longer than `max_catch_up`.
    double dropped;
} kw_frame;

/// 60 Hz, 4 substeps, 0.25 s of catch-up, whole ticks.
KW_API kw_clock_def kw_clock_defaults(void);
KW_API const kw_field_table *kw_clock_fields(void);

/// Sets `clock` to tick 0.
KW_API kw_status kw_clock_start(kw_clock *clock, const kw_clock_def *def, kw_error *error);

/// Adds a frame of `seconds`, 0 or more, and says in `frame` how many ticks are due.
KW_API kw_status kw_clock_advance(kw_clock *clock, double seconds, kw_frame *frame,
                                  kw_error *error);

#endif
