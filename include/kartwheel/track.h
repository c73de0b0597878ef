/// @file
/// A track: a centre line with widths. It touches no world and never changes, and any number of
/// threads may use it at once.
///
/// Places on a track are a `distance` along its centre line from the first point, an `offset` to
/// the left of that line (negative is to the right) and a `height` above the road, all in metres.
#ifndef KARTWHEEL_TRACK_H
#define KARTWHEEL_TRACK_H

#include "kartwheel/draw.h"
#include "kartwheel/fields.h"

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

#endif
