// Progress and laps. There is one rule: on the road, a racer earns the distance from where it last
// earned any, unless that is much more than it drove. Reversing earns a negative distance, so it
// makes no lap, and a racer that cuts and carries on loses the lap. Nor does it earn past a
// checkpoint, unless it was on the road on both sides of that.
#include "race/progress.h"

#include "base/fields.h"
#include "base/float_mode.h"

#include <string.h>

#define MAX_TIME 1e12
// Clipping the inside of a sharp corner gains up to about this many widths of the road at once.
#define CORNER_WIDTHS 2.0f
// Coming forward by this share of `wrong_way_distance` is the right way again.
#define RIGHT_WAY_SHARE 0.25f

#define KW_DEF kw_progress_def
static const kw_field fields[] = {
    KW_FLOAT(margin, "m", 0, 1000, "How far beyond an edge still counts as on the road."),
    KW_POSITIVE(headroom, "m", 10000, "How far above or below the road still counts as on it."),
    KW_FLOAT(max_shortcut, "m", 0, 100000,
             "The most one short cut may save, past two road widths."),
    KW_POSITIVE(wrong_way_distance, "m", 10000, "How far backward is the wrong way."),
    KW_UINT(laps, 0, 1000000, "The length of the race. 0 never ends."),
};
static const kw_field_table table = KW_TABLE("progress", fields, NULL);

const kw_field_table *kw_progress_fields(void) {
    return &table;
}

kw_progress_def kw_progress_defaults(void) {
    return (kw_progress_def){.size = sizeof(kw_progress_def),
                             .margin = 3.0f,
                             .headroom = 20.0f,
                             .max_shortcut = 10.0f,
                             .wrong_way_distance = 12.0f};
}

static bool is_on_road(const kw_progress_def *def, const kw_fix *fix) {
    return fix->outside <= def->margin && fabsf(fix->height) <= def->headroom;
}

// Stays with the leg of the track that it was on, until it has left that and is on another.
static kw_fix follow(const kw_progress *progress, const kw_track *track, kw_point position) {
    kw_fix fix = kw_track_fix(track, position, &progress->last.hint);
    return is_on_road(&progress->def, &fix) ? fix : kw_track_fix(track, position, NULL);
}

// The ground earned in one update, and when.
typedef struct stride {
    double from, to, start, end;
} stride;

static double time_at(const stride *s, double distance) {
    double share = distance > s->from ? (distance - s->from) / (s->to - s->from) : 0.0;
    return s->start + (s->end - s->start) * share;
}

// Of the next checkpoint, or of the finish line after the last.
static double next_gate(const kw_progress *progress, const kw_track *track) {
    const kw_track_info *info = &track->info;
    double lap = kw_lap_length(track);
    return progress->checkpoints < info->checkpoint_count
               ? progress->laps * lap + (info->checkpoints[progress->checkpoints] - info->start)
               : (progress->laps + 1.0) * lap;
}

static void end_lap(kw_progress *progress, const kw_track *track, double time) {
    progress->last_lap = time - progress->lap_start;
    if (progress->laps == 0 || progress->last_lap < progress->best_lap) {
        progress->best_lap = progress->last_lap;
        memcpy(progress->best_splits, progress->splits, sizeof progress->splits);
    }
    progress->lap_start = time;
    progress->laps++;
    progress->checkpoints = 0;
    progress->finished = !track->info.closed || progress->laps == progress->def.laps;
}

static void pass_lines(kw_progress *progress, const kw_track *track, const stride *s) {
    // A stride is under a lap long, so it meets each line once at most.
    for (uint32_t i = 0; i <= track->info.checkpoint_count && !progress->finished; i++) {
        double gate = next_gate(progress, track);
        if (gate > s->to) {
            break;
        }
        if (progress->checkpoints < track->info.checkpoint_count) {
            progress->splits[progress->checkpoints++] =
                (float)(time_at(s, gate) - progress->lap_start);
        } else {
            end_lap(progress, track, time_at(s, gate));
        }
    }
    for (int i = 0; i < KW_TIMING_LINES; i++) {
        double line = (double)progress->last.lines * kw_lap_length(track) / KW_TIMING_LINES;
        if (line > s->to) {
            break;
        }
        progress->last.line_times[progress->last.lines++ % KW_TIMING_LINES] = time_at(s, line);
    }
}

static void watch_direction(kw_progress *progress) {
    double back = progress->last.furthest - progress->distance;
    double against = progress->wrong_way ? -back : back;
    float share = progress->wrong_way ? RIGHT_WAY_SHARE : 1.0f;
    bool has_turned = against > (double)(share * progress->def.wrong_way_distance);
    if (has_turned || against < 0.0) {
        progress->last.furthest = progress->distance;
    }
    progress->wrong_way = has_turned ? !progress->wrong_way : progress->wrong_way;
}

static void update(kw_progress *progress, const kw_track *track, kw_point position, double time) {
    bool was_earning = !progress->off_road && !progress->cutting && !progress->missed_checkpoint;
    kw_fix fix = follow(progress, track, position);
    progress->last.driven += (double)kw_length(kw_offset(progress->last.position, position));
    progress->last.position = position;
    progress->last.hint = fix.distance;
    progress->off_road = !is_on_road(&progress->def, &fix);
    if (progress->off_road) {
        return;
    }
    const kw_track_point *road = &track->sections.items[fix.station.piece].point;
    double clipping = (double)(CORNER_WIDTHS * (road->left + road->right));
    double gain = kw_track_gap(track, track->info.start + progress->distance, fix.distance);
    double saved = fabs(gain) - progress->last.driven;
    stride s = {progress->distance, progress->distance + gain, progress->last.time, time};
    progress->cutting = saved > (double)progress->def.max_shortcut + clipping;
    progress->missed_checkpoint = track->info.checkpoint_count > 0 &&
                                  s.to >= next_gate(progress, track) &&
                                  (!was_earning || saved > clipping);
    if (!progress->cutting && !progress->missed_checkpoint) {
        pass_lines(progress, track, &s);
        progress->distance = s.to;
        progress->last.time = time;
        progress->last.driven = 0.0;
        watch_direction(progress);
    }
}

kw_status kw_check_progress(const kw_progress *progress, const kw_track *track, kw_error *error) {
    if (progress->def.size == 0) {
        return kw_fail(error, KW_ERROR_STATE, "progress has not been through kw_progress_start");
    }
    KW_TRY(kw_def_validate(&table, &progress->def, error));
    KW_TRY(kw_check_number(progress->checkpoints, 0, track->info.checkpoint_count,
                           "progress checkpoints", error));
    KW_TRY(kw_check_distance(progress->distance, "progress distance", error));
    return kw_check_distance(progress->last.hint, "progress last.hint", error);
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
        .last = {.position = position, .hint = fix.distance, .time = time, .furthest = distance}};
    // What lies behind it counts as passed.
    pass_lines(progress, track, &(stride){distance, distance, time, time});
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_progress_update(kw_progress *progress, const kw_track *track, kw_point position,
                             double time, kw_error *error) {
    KW_TRY(check_call(progress, track, position, error));
    KW_TRY(kw_check_progress(progress, track, error));
    KW_TRY(kw_check_number(time, progress->last.time, MAX_TIME, "time", error));
    kw_float_mode mode = kw_float_mode_enter();
    if (!progress->finished) {
        update(progress, track, position, time);
    }
    kw_float_mode_leave(mode);
    return KW_OK;
}
