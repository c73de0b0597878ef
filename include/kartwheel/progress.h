/// @file
/// Laps, checkpoints and standings on a track.
///
/// A racer's progress is plain data that the game owns: copy it beside a snapshot, and the race
/// restores exactly. Update it in kw_world_def::on_tick.
#ifndef KARTWHEEL_PROGRESS_H
#define KARTWHEEL_PROGRESS_H

#include "kartwheel/track.h"

typedef struct kw_progress_def {
    uint32_t size;
    /// How far beyond an edge still counts as on the road, 0 to 1000 m.
    float margin;
    /// How far above or below the road still counts as on it, above 0 and at most 10000 m.
    float headroom;
    /// The most that one short cut may save, beyond the two road widths that clipping a corner
    /// can: 0 to 100000 m.
    float max_shortcut;
    /// How far it must go backward to be going the wrong way, above 0 and at most 10000 m.
    float wrong_way_distance;
    /// The length of the race, 0 to 1000000. 0 never ends. An open track always has one.
    uint32_t laps;
} kw_progress_def;

/// Timing lines in a lap, from which gaps are found.
#define KW_TIMING_LINES 64

typedef struct kw_progress {
    kw_progress_def def;
    /// Finished laps. It never falls. The whole of an open track is one lap.
    uint32_t laps;
    /// 1 once it has done the def's laps, at the time `lap_start`. Nothing changes after that.
    int32_t finished;
    /// How many of this lap's checkpoints it has passed.
    uint32_t checkpoints;
    /// 1 after going round a checkpoint. `distance` waits until it has gone back and through.
    int32_t missed_checkpoint;
    /// 1 while it is off the road. `distance` waits for it to come back.
    int32_t off_road;
    /// 1 after too great a short cut. `distance` waits until it has driven the metres that it
    /// saved, or is back where it left the road.
    int32_t cutting;
    /// 1 once it has gone backward by the def's distance, until it has come forward by a quarter
    /// of that.
    int32_t wrong_way;
    /// Earned since the start line, over all laps: negative on the grid. It ranks the racers, and
    /// kw_track_info::start plus this is where to put back one that is lost.
    double distance;
    /// In seconds, found between updates: when this lap began, and how long the last and the
    /// quickest took, or 0 before there is one. The first lap begins at kw_progress_start.
    double lap_start, last_lap, best_lap;
    /// Seconds into the lap at each checkpoint: as last passed, and on the quickest lap.
    float splits[KW_MAX_CHECKPOINTS], best_splits[KW_MAX_CHECKPOINTS];
    /// Kept between updates.
    struct {
        kw_point position;
        /// Where on the track it was.
        double hint;
        /// When `distance` was last earned, and the metres driven since.
        double time, driven;
        /// The furthest that `distance` has been in the way that it is going.
        double furthest;
        /// Timing lines crossed, and when each of the latest was.
        uint64_t lines;
        double line_times[KW_TIMING_LINES];
    } last;
} kw_progress;

KW_API kw_progress_def kw_progress_defaults(void);
KW_API const kw_field_table *kw_progress_fields(void);

/// Begins a race at `time`, in seconds, from within half a lap of the start line. `def` may be NULL
/// for the defaults.
KW_API kw_status kw_progress_start(kw_progress *progress, const kw_progress_def *def,
                                   const kw_track *track, kw_point position, double time,
                                   kw_error *error);

/// Call it each tick. `time` never falls.
KW_API kw_status kw_progress_update(kw_progress *progress, const kw_track *track, kw_point position,
                                    double time, kw_error *error);

typedef struct kw_standing {
    /// Its index among the racers.
    uint32_t racer;
    /// Whole laps behind the leader.
    uint32_t laps_behind;
    /// Seconds behind the leader, and behind the one in front, at the last timing line that it
    /// crossed. Each is -1 where that is over a lap, and it has not finished.
    double gap, interval;
} kw_standing;

/// Writes `count` standings, with the leader first: those who have finished by their times, then
/// the rest by their distances. Ties keep the racers' order.
KW_API kw_status kw_race_standings(const kw_track *track, const kw_progress *racers, uint32_t count,
                                   kw_standing *standings, kw_error *error);

#endif
