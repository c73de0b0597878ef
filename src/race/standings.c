// The order of a race, and the gaps in it as timing lines measure them.
#include "race/progress.h"

#include "base/float_mode.h"

static bool is_ahead(const kw_progress *a, const kw_progress *b) {
    if (a->finished || b->finished) {
        return a->finished && (!b->finished || a->lap_start < b->lap_start);
    }
    return a->distance > b->distance;
}

// A pass since the line can make the difference negative, and shows as no gap until the next.
static double gap_between(const kw_progress *front, const kw_progress *back) {
    if (back->finished) {
        return back->lap_start - front->lap_start;
    }
    uint64_t lines = back->last.lines;
    if (lines == 0 || lines > front->last.lines) {
        return 0.0;
    }
    if (front->last.lines - lines >= KW_TIMING_LINES) {
        return -1.0;
    }
    size_t line = (size_t)((lines - 1) % KW_TIMING_LINES);
    double gap = back->last.line_times[line] - front->last.line_times[line];
    return gap > 0.0 ? gap : 0.0;
}

static uint32_t laps_between(const kw_track *track, const kw_progress *front,
                             const kw_progress *back) {
    double laps = (front->distance - back->distance) / kw_lap_length(track);
    return track->info.closed && laps > 0.0 && laps < UINT32_MAX ? (uint32_t)laps : 0;
}

kw_status kw_race_standings(const kw_track *track, const kw_progress *racers, uint32_t count,
                            kw_standing *standings, kw_error *error) {
    KW_TRY(kw_require(track, "track", error));
    KW_TRY(kw_require(racers, "racers", error));
    KW_TRY(kw_require(standings, "standings", error));
    for (uint32_t i = 0; i < count; i++) {
        kw_status status = kw_check_progress(&racers[i], track, error);
        if (status != KW_OK) {
            kw_error_prefix(error, "racers[%u]: ", (unsigned)i);
            return status;
        }
    }
    kw_float_mode mode = kw_float_mode_enter();
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = i;
        for (; place > 0 && is_ahead(&racers[i], &racers[standings[place - 1].racer]); place--) {
            standings[place] = standings[place - 1];
        }
        standings[place] = (kw_standing){.racer = i};
    }
    for (uint32_t place = 1; place < count; place++) {
        kw_standing *standing = &standings[place];
        const kw_progress *leader = &racers[standings[0].racer];
        const kw_progress *racer = &racers[standing->racer];
        standing->laps_behind = laps_between(track, leader, racer);
        standing->gap = gap_between(leader, racer);
        standing->interval = gap_between(&racers[standings[place - 1].racer], racer);
    }
    kw_float_mode_leave(mode);
    return KW_OK;
}
