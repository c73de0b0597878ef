// Two boxes touch just while their shadows overlap on all of 15 axes: the three of each, and the
// nine at right angles to an edge of each.
#include "geometry/touch.h"

// The squared sine below which two edges are parallel, and the face axes speak for them.
#define PARALLEL 1e-8
// A share beyond the end of the travel.
#define NEVER 2.0

// Shares of the travel.
typedef struct span {
    double enter, leave;
} span;

typedef struct search {
    double margin;
    span near, touching;
    double widest_gap;
    // Of the axis entered last, and of the one with the widest gap at the start, in b's axes.
    kw_point entered, widest;
} search;

// Takes in one unit axis, on which a's centre starts at `at` and moves by `rate`, and the boxes
// touch within `reach`. False once they are known to stay apart.
static inline bool take_axis(search *s, kw_point axis, double at, double rate, double reach) {
    double side = at < 0.0 ? -1.0 : 1.0;
    double gap = side * at - reach;
    double closing = -side * rate;
    if (gap - kw_dmax(closing, 0.0) > s->margin) {
        return false;
    }
    if (gap > s->widest_gap) {
        s->widest_gap = gap;
        s->widest = kw_dscale(axis, side);
    }
    if (gap > 0.0 && gap > closing * s->touching.enter) {
        s->touching.enter = gap <= closing ? gap / closing : NEVER;
        s->entered = kw_dscale(axis, side);
    }
    if (gap > s->margin) {
        s->near.enter = kw_dmax(s->near.enter, (gap - s->margin) / closing);
    }
    double speed = fabs(rate);
    double to_leave = closing > 0.0 ? gap + 2.0 * reach : -gap;
    if (speed > to_leave && speed > 0.0) {
        s->touching.leave = kw_dmin(s->touching.leave, to_leave / speed);
        s->near.leave = kw_dmin(s->near.leave, (to_leave + s->margin) / speed);
    }
    return s->near.enter <= s->near.leave;
}

static kw_point within(const kw_convex *box, kw_point v) {
    return (kw_point){kw_ddot(box->axes[0], v), kw_ddot(box->axes[1], v), kw_ddot(box->axes[2], v)};
}

static kw_point magnitudes(kw_point v) {
    return (kw_point){fabs(v.x), fabs(v.y), fabs(v.z)};
}

// Box a, in the axes of b and about its centre.
typedef struct relative_box {
    kw_point center, travel;
    kw_point axes[3];
    double half[3];
} relative_box;

static bool take_faces(search *s, const relative_box *a, kw_point half_b) {
    kw_point reach = half_b;
    for (uint32_t i = 0; i < 3; i++) {
        reach = kw_dadd_scaled(reach, magnitudes(a->axes[i]), a->half[i]);
    }
    bool near = take_axis(s, (kw_point){1.0, 0.0, 0.0}, a->center.x, a->travel.x, reach.x) &&
                take_axis(s, (kw_point){0.0, 0.0, 1.0}, a->center.z, a->travel.z, reach.z) &&
                take_axis(s, (kw_point){0.0, 1.0, 0.0}, a->center.y, a->travel.y, reach.y);
    for (uint32_t i = 0; near && i < 3; i++) {
        kw_point axis = a->axes[i];
        near = take_axis(s, axis, kw_ddot(axis, a->center), kw_ddot(axis, a->travel),
                         a->half[i] + kw_ddot(magnitudes(axis), half_b));
    }
    return near;
}

// The axis across an edge of each box, on which a's shadow has the half width `reach_a`.
static inline bool take_edges(search *s, const relative_box *a, kw_point half_b, kw_point across,
                              double reach_a) {
    double squared = kw_ddot(across, across);
    if (squared < PARALLEL) {
        return true;
    }
    double to_unit = 1.0 / sqrt(squared);
    kw_point axis = kw_dscale(across, to_unit);
    return take_axis(s, axis, kw_ddot(axis, a->center), kw_ddot(axis, a->travel),
                     reach_a * to_unit + kw_ddot(magnitudes(axis), half_b));
}

static bool take_all_edges(search *s, const relative_box *a, kw_point half_b) {
    bool near = true;
    for (uint32_t i = 0; near && i < 3; i++) {
        uint32_t j = (i + 1) % 3, k = (i + 2) % 3;
        kw_point edge = a->axes[i];
        kw_point reach = kw_dadd_scaled(kw_dscale(magnitudes(a->axes[k]), a->half[j]),
                                        magnitudes(a->axes[j]), a->half[k]);
        near = take_edges(s, a, half_b, (kw_point){0.0, -edge.z, edge.y}, reach.x) &&
               take_edges(s, a, half_b, (kw_point){edge.z, 0.0, -edge.x}, reach.y) &&
               take_edges(s, a, half_b, (kw_point){-edge.y, edge.x, 0.0}, reach.z);
    }
    return near;
}

kw_boxes_verdict kw_touch_boxes(const kw_convex *a, const kw_convex *b, kw_point travel,
                                double margin, kw_touch *touch) {
    relative_box box = {within(b, kw_dsub(a->center, b->center)),
                        within(b, travel),
                        {within(b, a->axes[0]), within(b, a->axes[1]), within(b, a->axes[2])},
                        {a->half.x, a->half.y, a->half.z}};
    search s = {margin, {0.0, 1.0}, {0.0, 1.0}, -DBL_MAX, {0.0, 1.0, 0.0}, {0.0, 1.0, 0.0}};
    if (!take_faces(&s, &box, b->half) || !take_all_edges(&s, &box, b->half)) {
        return KW_BOXES_APART;
    }
    if (s.touching.enter > s.touching.leave) {
        return KW_BOXES_NEAR;
    }
    kw_point axis = s.widest_gap > 0.0 ? s.entered : s.widest;
    kw_point normal = kw_dadd_scaled(kw_dscale(b->axes[0], axis.x), b->axes[1], axis.y);
    *touch = (kw_touch){s.touching.enter, kw_dmin(s.widest_gap, 0.0),
                        kw_dadd_scaled(normal, b->axes[2], axis.z), b->center};
    return KW_BOXES_TOUCH;
}
