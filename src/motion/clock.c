#include "base/fields.h"
#include "base/float_mode.h"
#include "base/scalar.h"

#include "kartwheel/clock.h"

static const char *const mode_names[] = {"whole_tick", "nearest_tick", NULL};

#define KW_DEF kw_clock_def
static const kw_field fields[] = {
    KW_FLOAT(tick_hz, "Hz", 10, 1000, "Ticks a second."),
    KW_INT(substeps, 1, 64, "Substeps in a tick. Springs and contacts are solved at this rate."),
    KW_POSITIVE(max_catch_up, "s", 60, "The most time that one frame may simulate."),
    KW_CHOICE(mode, mode_names, "Run the ticks that have wholly passed, or to the nearest."),
};
static const kw_field_table table = KW_TABLE("clock", fields, NULL);

kw_clock_def kw_clock_defaults(void) {
    return (kw_clock_def){.size = sizeof(kw_clock_def),
                          .tick_hz = 60.0f,
                          .substeps = 4,
                          .max_catch_up = 0.25f,
                          .mode = KW_CLOCK_WHOLE_TICK};
}

const kw_field_table *kw_clock_fields(void) {
    return &table;
}

kw_status kw_clock_start(kw_clock *clock, const kw_clock_def *def, kw_error *error) {
    KW_TRY(kw_require(clock, "clock", error));
    KW_TRY(kw_def_validate(&table, def, error));
    *clock = (kw_clock){.def = *def};
    return KW_OK;
}

static kw_frame add_frame(kw_clock *clock, double seconds) {
    double hz = (double)clock->def.tick_hz;
    double allowed = (double)kw_max(clock->def.max_catch_up, 1.0f / clock->def.tick_hz);
    double used = seconds < allowed ? seconds : allowed;
    double lowest = clock->def.mode == KW_CLOCK_NEAREST_TICK ? -0.5 : 0.0;
    double due = clock->remainder + used * hz;

    // Frames that should add up to a tick can fall short of it by rounding, above all when their
    // lengths were once floats. Such a tick is run now, and the shortfall is forgiven.
    static const double slack_ticks = 1e-4;
    double slack = slack_ticks + used * hz * (double)FLT_EPSILON;
    double ticks = floor(due - lowest + slack);
    ticks = ticks > 0.0 ? ticks : 0.0;

    clock->remainder = due - ticks > lowest ? due - ticks : lowest;
    clock->tick += (uint64_t)ticks;
    return (kw_frame){(uint32_t)ticks, (float)clock->remainder, seconds - used};
}

kw_status kw_clock_advance(kw_clock *clock, double seconds, kw_frame *frame, kw_error *error) {
    KW_TRY(kw_require(clock, "clock", error));
    KW_TRY(kw_require(frame, "frame", error));
    KW_TRY(kw_def_validate(&table, &clock->def, error));
    KW_TRY(kw_check_number(clock->remainder, -0.5, 1.0, "remainder", error));
    if (!(seconds >= 0.0 && kw_is_finite(seconds))) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "seconds is %g, but must be finite and 0 or more",
                       seconds);
    }
    kw_float_mode mode = kw_float_mode_enter();
    *frame = add_frame(clock, seconds);
    kw_float_mode_leave(mode);
    return KW_OK;
}
