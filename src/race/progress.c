// Progress and laps. There is one rule: on the road, a racer earns the distance from where it last
// earned any, unless that is much more than it drove. Reversing earns a negative distance, so it
// makes no lap, and a racer that cuts and carries on loses the lap.
#include "race/track.h"

#include "base/fields.h"
#include "base/float_mode.h"

#define MAX_TIME 1e12
// Clipping the inside of a sharp corner gains up to about this many widths of the road at once.
#define CORNER_WIDTHS 2.0f

#define KW_DEF kw_progress_def
static const kw_field fields[] = {
    KW_FLOAT(margin, "m", 0, 1000, "How far beyond an edge still counts as on the road."),
    KW_POSITIVE(headroom, "m", 10000, "How far above or below the road still counts as on it."),
    KW_FLOAT(max_shortcut, "m", 0, 100000,
             "The most one short cut may save, past two road widths."),
};
static const kw_field_table table = KW_TABLE("progress", fields, NULL);

const kw_field_table *kw_progress_fields(void) {
    return &table;
}

kw_progress_def kw_progress_defaults(void) {
    return (kw_progress_def){
        .size = sizeof(kw_progress_def), .margin = 3.0f, .headroom = 20.0f, .max_shortcut = 10.0f};
}

static bool is_on_road(const kw_progress_def *def, const kw_fix *fix) {
    return fix->outside <= def->margin && fabsf(fix->height) <= def->headroom;
}

// Stays with the leg of the track that it was on, until it has left that and is on another.
static kw_fix follow(const kw_progress *progress, const kw_track *track, kw_point position) {
    kw_fix fix = kw_track_fix(track, position, &progress->last.hint);
    return is_on_road(&progress->def, &fix) ? fix : kw_track_fix(track, position, NULL);
}

// Moves on by `gain`, and times the finish line if that crosses it.
static void earn(kw_progress *progress, const kw_track *track, double gain, double time) {
    double to_line =
        (progress->laps + 1.0) * (track->info.finish - track->info.start) - progress->distance;
    if (gain > 0.0 && gain >= to_line && (track->info.closed || progress->laps == 0)) {
        double crossed = progress->last.time + (time - progress->last.time) * (to_line / gain);
        progress->last_lap = crossed - progress->lap_start;
        if (progress->laps == 0 || progress->last_lap < progress->best_lap) {
            progress->best_lap = progress->last_lap;
        }
        progress->lap_start = crossed;
        progress->laps++;
    }
    progress->distance += gain;
    progress->last.time = time;
    progress->last.driven = 0.0;
}

static void watch_direction(kw_progress *progress, double width) {
    double lead = progress->distance - progress->last.trail;
    if (fabs(lead) > width) {
        progress->last.trail = progress->distance - (lead > 0.0 ? width : -width);
    }
    progress->wrong_way = lead < (progress->wrong_way ? 0.0 : -width);
}

static void update(kw_progress *progress, const kw_track *track, kw_point position, double time) {
    kw_fix fix = follow(progress, track, position);
    progress->last.driven += (double)kw_length(kw_offset(progress->last.position, position));
    progress->last.position = position;
    progress->last.hint = fix.distance;
    progress->off_road = !is_on_road(&progress->def, &fix);
    if (progress->off_road) {
        return;
    }
    const kw_track_point *road = &track->sections.items[fix.station.piece].point;
    float width = road->left + road->right;
    double gain = kw_track_gap(track, track->info.start + progress->distance, fix.distance);
    double saved = fabs(gain) - progress->last.driven;
    progress->cutting = saved > (double)(progress->def.max_shortcut + CORNER_WIDTHS * width);
    if (!progress->cutting) {
        earn(progress, track, gain, time);
        watch_direction(progress, (double)width);
    }
}

static kw_status check_call(const kw_progress *progress, const kw_track *track, kw_point position,
                            kw_error *error) {
    KW_TRY(kw_require(progress, "progress", error));
    KW_TRY(kw_require(track, "track", error));
    return kw_check_point(position, "position", error);
}

kw_status kw_progress_start(kw_progress *progress, const kw_progress_def *def,
                            const kw_track *track, kw_point position, double time,
                            kw_error *error) {
    kw_progress_def chosen = kw_progress_defaults();
    KW_TRY(check_call(progress, track, position, error));
    KW_TRY(kw_check_number(time, -MAX_TIME, MAX_TIME, "time", error));
    if (def != NULL) {
        KW_TRY(kw_def_validate(&table, def, error));
        chosen = *def;
    }
    kw_float_mode mode = kw_float_mode_enter();
    kw_fix fix = kw_track_fix_start(track, position);
    double distance = kw_track_gap(track, track->info.start, fix.distance);
    *progress = (kw_progress){
        .def = chosen,
        .off_road = !is_on_road(&chosen, &fix),
        .distance = distance,
        .lap_start = time,
        .last = {.position = position, .hint = fix.distance, .time = time, .trail = distance}};
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_progress_update(kw_progress *progress, const kw_track *track, kw_point position,
                             double time, kw_error *error) {
    KW_TRY(check_call(progress, track, position, error));
    if (progress->def.size == 0) {
        return kw_fail(error, KW_ERROR_STATE, "progress has not been through kw_progress_start");
    }
    KW_TRY(kw_def_validate(&table, &progress->def, error));
    KW_TRY(kw_check_distance(progress->last.hint, "progress last.hint", error));
    KW_TRY(kw_check_number(time, progress->last.time, MAX_TIME, "time", error));
    kw_float_mode mode = kw_float_mode_enter();
    update(progress, track, position, time);
    kw_float_mode_leave(mode);
    return KW_OK;
}
