/// @file
/// Racing: a track, the road along it, laps, and a driver. None of it touches a world.
///
/// A track and a road never change, and any number of threads may use them at once. A racer's
/// progress and its driver are plain data that the game owns: copy them beside a snapshot, and the
/// race restores exactly. Update both in kw_world_def::on_tick.
///
/// Places on a track are a `distance` along its centre line from the first point, an `offset` to
/// the left of that line (negative is to the right) and a `height` above the road, all in metres.
#ifndef KARTWHEEL_RACE_H
#define KARTWHEEL_RACE_H

#include "kartwheel/arcade.h"
#include "kartwheel/draw.h"

// ---- The track ----

typedef struct kw_track kw_track;

typedef struct kw_track_point {
    /// On the road's surface.
    kw_point position;
    /// From the centre line to each edge, along the surface: 0 to 1000 m, and 0.1 m or more in all.
    float left, right;
    /// -1.4 to 1.4 rad. Positive lifts the left edge, as a right turn wants.
    float banking;
} kw_track_point;

/// The most points that a track is made from, and the most pieces that it is cut into.
#define KW_MAX_TRACK_POINTS 1048576
#define KW_MAX_CHECKPOINTS 32

typedef struct kw_track_def {
    uint32_t size;
    /// At least 2, or 3 if closed.
    uint32_t point_count;
    /// In the order they are driven, at any spacing. A smooth line is drawn through them, and a
    /// point that repeats the one before is skipped.
    const kw_track_point *points;
    /// For loops and wall rides: at each point, roughly the way out of the road before it is
    /// banked. NULL means +Y everywhere, and slopes of at most 80 degrees.
    const kw_vec3 *ups;
    /// Optional places on the road, in the order they are driven, each of which makes a gate across
    /// it that racers must pass through. At most KW_MAX_CHECKPOINTS.
    const kw_point *checkpoints;
    /// Optional places on the road, in the order they are driven, that the racing line is bent to
    /// pass over: a few boost pads, say, or a whole recorded lap. At most KW_MAX_TRACK_POINTS.
    const kw_point *line;
    uint32_t checkpoint_count, line_count;
    /// 1 joins the last point to the first, which is then the start and the finish.
    int32_t closed;
    /// The longest straight piece that the line is cut into, 0.1 to 100 m.
    float spacing;
    /// An open track starts this far after its first point and finishes this far before its last,
    /// to leave room for the grid and for stopping: 0 to 10000 m, or a quarter of it if less.
    float run_out;
    /// Where the track crosses itself with less headroom than this, one leg is lifted into a
    /// bridge: 0 to 100 m. Leave it at 0 for a track that lies over the game's own meshes.
    float bridge_clearance;
    /// How far the racing line stays from the edges, unless it is bent, 0 to 100 m.
    float line_margin;
} kw_track_def;

/// A closed track with no points yet, in pieces of 2 m, with no bridges.
KW_API kw_track_def kw_track_defaults(void);
KW_API const kw_field_table *kw_track_fields(void);

/// `allocator` may be NULL.
KW_API kw_track *kw_track_create(const kw_track_def *def, const kw_allocator *allocator,
                                 kw_error *error);
/// NULL is ignored.
KW_API void kw_track_destroy(kw_track *track);

typedef struct kw_track_info {
    /// Of the centre line.
    double length;
    /// The distances of the start line and the finish line: 0 and `length` on a closed track.
    double start, finish;
    /// A box round the road.
    kw_point lower, upper;
    int32_t closed;
    /// How many were raised.
    uint32_t bridges;
    /// The distance of each checkpoint.
    double checkpoints[KW_MAX_CHECKPOINTS];
    uint32_t checkpoint_count;
} kw_track_info;

KW_API kw_status kw_track_read(const kw_track *track, kw_track_info *info, kw_error *error);

typedef struct kw_track_place {
    /// On the centre line, with +Z along it and +Y out of the road.
    kw_pose center;
    /// 0 to the track's length.
    double distance;
    /// Of the point that was located.
    float offset, height;
    /// From the centre line to each edge.
    float left, right;
    /// Of the centre line, within the road's surface, in 1/m. Positive bends right, as steer does.
    float curvature;
    /// The offset of the racing line.
    float line;
} kw_track_place;

/// The road at `distance`, which wraps round a closed track and is clamped to an open one.
KW_API kw_status kw_track_at(const kw_track *track, double distance, kw_track_place *place,
                             kw_error *error);

/// The place nearest to `point`. With a NULL `hint` the whole track is searched. Given the distance
/// found a moment ago, it follows the road from there: quicker, and true to one leg of a crossing.
KW_API kw_status kw_track_locate(const kw_track *track, kw_point point, const double *hint,
                                 kw_track_place *place, kw_error *error);

/// A pose that faces along the track and leans with the road.
KW_API kw_status kw_track_pose(const kw_track *track, double distance, float offset, float height,
                               kw_pose *pose, kw_error *error);

/// A place on the starting grid, with slot 0 in front. Slots lie left and right in turn, each
/// `gap` behind the one before (0.1 to 1000 m). One that the track has no room for is refused.
KW_API kw_status kw_track_grid(const kw_track *track, uint32_t slot, float gap, float height,
                               kw_pose *pose, kw_error *error);

/// Draws the edges, the centre line, the racing line, the start, the finish and the checkpoints,
/// whatever `layers`.
KW_API kw_status kw_track_draw(const kw_track *track, const kw_drawer *drawer, kw_error *error);

// ---- The road, for a game that has no meshes of its own ----

typedef struct kw_road_def {
    uint32_t size;
    /// 0 to 100 m. 0 builds no walls.
    float wall_height;
    /// The surface ids of the triangles, each 0 to 65535.
    uint32_t road_surface, wall_surface;
} kw_road_def;

typedef struct kw_road {
    /// Ready for kw_mesh_create and for drawing: the road faces up, and the walls face the road.
    /// Its arrays live until the road is destroyed.
    kw_mesh_def mesh;
    /// Where the mesh's body goes. Vertices are measured from the middle of the track.
    kw_pose pose;
} kw_road;

/// Walls of 1.5 m. The road is surface 0, and the walls are surface 1.
KW_API kw_road_def kw_road_defaults(void);
KW_API const kw_field_table *kw_road_fields(void);

/// Builds triangles with the track's allocator. No wall stands on any part of the road, so level
/// crossings and hairpins stay open. The road does not need the track afterwards.
KW_API kw_road *kw_road_create(const kw_track *track, const kw_road_def *def, kw_error *error);
/// NULL is ignored.
KW_API void kw_road_destroy(kw_road *road);

// ---- Laps, checkpoints and standings ----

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

// ---- The driver ----

typedef struct kw_driver_def {
    uint32_t size;
    /// 0 to 1. At 1 it drives just as the fields below say. Lower, it is slower, brakes earlier,
    /// strays from its line, drifts less and takes longer to see a gap.
    float skill;
    /// Drivers with different seeds stray in different places.
    uint32_t seed;
    /// Share of top speed that it uses, 0 to 1.
    float pace;
    /// Share of the vehicle's cornering and braking that it counts on, 0.1 to 1.
    float daring;
    /// Where it keeps on the road, from -1 at the right edge to 1 at the left.
    float lane;
    /// How far it leaves that lane for the track's racing line, 0 to 1.
    float line;
    /// It steers for where it will be in this long, 0.05 to 5 s. Slow steering needs more.
    float look_ahead;
    /// The room that it leaves to edges and to rivals, 0 to 100 m.
    float clearance;
    /// How keen it is to drift, 0 to 1. At 1 it takes every bend that will earn a boost, and at 0.5
    /// those twice as long.
    float drifting;
    /// What it knows of its vehicle, beyond kw_vehicle_state::limits.
    struct {
        /// Each 0.05 to 100 m. Rivals are taken to be the same size.
        float width, length;
        /// Its usual gain in speed, 0.01 to 10000 m/s^2.
        float acceleration;
        /// From straight to the full rate of turn, 0 to 10 s.
        float steering_time;
        /// At full lock, 0.1 to 100000 m, over speed in m/s.
        kw_curve turn_radius;
        /// As in kw_steering_def, 0 to 20 rad/s.
        float spot_turn_rate;
        /// As in kw_drift_def, with the first tier's charge. A `tight_radius` of 0 cannot drift.
        struct {
            float hop_height, min_speed, tight_radius, wide_radius, charge;
        } drift;
    } vehicle;
} kw_driver_def;

/// The way that a driver has chosen through traffic.
typedef struct kw_driver_route {
    /// From its own line at 0 to the left edge at 1, or the right at -1.
    float side;
    /// At the distance `from` it was `shift` to the left of that, and leaving it at `slope`. It
    /// joins it `length` further on.
    float shift, slope, length;
    double from;
} kw_driver_route;

typedef struct kw_driver {
    /// May be changed at any time: `pace`, say, to keep a race close.
    kw_driver_def def;
    /// Seconds since it last gained ground. A game may put it back on the road after a few.
    float lost_time;
    /// For the game to set: a place ahead, such as a boost pad, that it goes through if that costs
    /// less than `worth` metres of its race, 0 to 1000.
    struct {
        double distance;
        float offset, worth;
    } goal;
    /// Kept between ticks.
    struct {
        /// Where on the track it was, and where it last gained ground.
        double hint, milestone;
        kw_driver_route route;
        /// Where something stopped it, the side that it is trying, and how many it has tried, or 0.
        double block;
        float detour;
        uint32_t detours;
        /// Seconds until it chooses a route again, and for which it has been waiting, pushing at
        /// something, and backing up.
        float thinking, waiting, stuck, backing;
        /// Metres that it still has to back up, and how often it has since it gained ground.
        float to_back;
        uint32_t attempts;

        /// The way that it is drifting, 1 right, -1 left or 0, and the seconds since that changed.
        int32_t drift;
        float drift_time;
    } last;
} kw_driver;

/// A quick and tidy driver for `vehicle`. If that is NULL, fill in the def's `vehicle` yourself.
KW_API kw_driver_def kw_driver_defaults(const kw_vehicle_def *vehicle);
KW_API const kw_field_table *kw_driver_fields(void);

/// Readies a driver whose vehicle is at `position`. Call it again after moving the vehicle.
KW_API kw_status kw_driver_start(kw_driver *driver, const kw_driver_def *def, const kw_track *track,
                                 kw_point position, kw_error *error);

/// Chooses the controls for the next tick, of `seconds`. `field` is what kw_vehicle_read gave for
/// `count` vehicles: it drives `field[self]`, and keeps clear of the others. An entry with only a
/// pose and a velocity is a hazard, which it steers round but never stops for.
KW_API kw_status kw_driver_update(kw_driver *driver, const kw_track *track,
                                  const kw_vehicle_state *field, uint32_t count, uint32_t self,
                                  float seconds, kw_input *input, kw_error *error);

#endif
