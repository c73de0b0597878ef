// A track inside: cross-sections at even steps along the centre line. The stretch from one
// section to the next is a piece, and has the index of the first.
#ifndef KW_RACE_TRACK_H
#define KW_RACE_TRACK_H

#include "base/bounds.h"
#include "base/memory.h"

#include "kartwheel/race.h"

typedef struct kw_section {
    kw_track_point point;
    // Unit vectors along the road and across it to the left.
    kw_vec3 forward, across;
    // Positive to the right.
    float curvature;
    // The racing line's offset.
    float line;
} kw_section;

// The count of pieces is a multiple of this, so that they can be taken in even strides.
#define KW_PIECE_GROUP 8U

struct kw_track {
    kw_memory memory;
    kw_track_info info;
    // The first point. The tree's boxes are measured from it.
    kw_point origin;
    double step;
    uint32_t pieces;
    // One more than the pieces. On a closed track the last repeats the first.
    KW_ARRAY(kw_section) sections;
    // A complete binary tree of boxes round the road: node n has children 2n and 2n + 1, the root
    // is 1, and the second half are the leaves, each round one group of pieces.
    KW_ARRAY(kw_bounds) tree;
};

// A place along the track: a piece, and the share of the way through it.
typedef struct kw_station {
    uint32_t piece;
    float share;
} kw_station;

// Where a point lies in the road's own terms.
typedef struct kw_fix {
    kw_station station;
    double distance;
    float offset, height;
    // How far it is outside the road, over an edge or past an end. Negative on the road.
    float outside;
} kw_fix;

// The index of the section `steps` on from `index`: round a closed track, clamped to an open one.
static inline uint32_t kw_track_index(const kw_track *track, uint32_t index, int32_t steps) {
    int32_t pieces = (int32_t)track->pieces;
    int32_t moved = (int32_t)index + steps;
    if (moved >= 0 && moved < pieces) {
        return (uint32_t)moved;
    }
    if (track->info.closed && pieces > 0) {
        return (uint32_t)((moved % pieces + pieces) % pieces);
    }
    return moved < 0 ? 0 : track->pieces;
}

static inline const kw_section *kw_track_section(const kw_track *track, uint32_t index,
                                                 int32_t steps) {
    return &track->sections.items[kw_track_index(track, index, steps)];
}

static inline kw_vec3 kw_section_up(const kw_section *section) {
    return kw_cross(section->forward, section->across);
}

static inline kw_point kw_section_point(const kw_section *section, float offset) {
    return kw_move(section->point.position, kw_scale(section->across, offset));
}

// Sets `across`, from the way out of the road before it is banked.
static inline void kw_section_face(kw_section *section, kw_vec3 up) {
    kw_vec3 level =
        kw_direction(kw_cross(up, section->forward), kw_perpendicular(section->forward));
    kw_sine_cosine bank = kw_sin_cos(section->point.banking);
    section->across =
        kw_add_scaled(kw_scale(level, bank.cosine), kw_cross(section->forward, level), bank.sine);
}

// Seen from above, how far `b` turns to the right of `a`, times both their lengths.
static inline float kw_plan_cross(kw_vec3 a, kw_vec3 b) {
    return a.x * b.z - a.z * b.x;
}

// Whether the lines from `a` to `a_end` and from `b` to `b_end` cross, seen from above, and at
// what share of each.
bool kw_plan_crossing(kw_point a, kw_point a_end, kw_point b, kw_point b_end, kw_vec2 *shares);

// Of the circle through three points, seen along `up`. Positive bends right.
float kw_curvature_through(kw_point before, kw_point at, kw_point after, kw_vec3 up);

// spline.c: cuts the smooth line through `points`, of which none repeats the one before, into the
// track's sections, and sets their `point` alone.
kw_status kw_track_cut(kw_track *track, const kw_track_point *points, uint32_t count, float spacing,
                       kw_error *error);

// tree.c
kw_status kw_track_build_tree(kw_track *track, kw_error *error);
uint32_t kw_track_nearest_piece(const kw_track *track, kw_point point);
// Calls `visit`, in order, for at least each piece whose road comes within `reach` of `point`, seen
// from above.
typedef void kw_piece_visitor(void *context, uint32_t piece);
void kw_track_visit(const kw_track *track, kw_point point, float reach, kw_piece_visitor *visit,
                    void *context);

// bridge.c: lifts sections, and counts the bridges. The track must then be cut again.
kw_status kw_track_raise_bridges(kw_track *track, float clearance, kw_error *error);

// line.c
// Sections cross at the centre of a bend, so lines stay within this share of the way there.
#define KW_INSIDE_LIMIT 0.7f
float kw_keep_on_road(const kw_section *section, float offset, float margin);
void kw_track_smooth_line(kw_track *track, float margin);

// guides.c: each takes its part of `def`, if that has one.
// Turns each section about its `forward`, so that before banking it faces as the def's ups say.
kw_status kw_track_take_ups(kw_track *track, const kw_track_def *def, kw_error *error);
kw_status kw_track_take_line(kw_track *track, const kw_track_def *def, kw_error *error);
kw_status kw_track_take_checkpoints(kw_track *track, const kw_track_def *def, kw_error *error);

// place.c
kw_station kw_track_station(const kw_track *track, double distance);
// Each member is blended along a straight line, so the vectors are a little short of unit length
// and an offset of the road's width lies exactly on the built road's edge.
kw_section kw_track_blend(const kw_track *track, kw_station station);
// Whether `point` lies between the two sections of `piece`. Either way `fix` is the nearest there.
bool kw_track_fix_in(const kw_track *track, uint32_t piece, kw_point point, kw_fix *fix);
kw_fix kw_track_fix(const kw_track *track, kw_point point, const double *hint);
// For a racer with no past: of two legs that cross under it, the one that leads to the start line.
kw_fix kw_track_fix_start(const kw_track *track, kw_point point);
// From one distance to another, the short way round a closed track.
double kw_track_gap(const kw_track *track, double from, double to);
kw_status kw_check_distance(double distance, const char *name, kw_error *error);

#endif
