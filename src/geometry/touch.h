// When and where two convex pieces touch, as `a` moves in a straight line and `b` stands still.
#ifndef KW_GEOMETRY_TOUCH_H
#define KW_GEOMETRY_TOUCH_H

#include "geometry/convex.h"

typedef struct kw_touch {
    // Share of the travel.
    double fraction;
    // Between the surfaces at that moment. Negative is overlap.
    double gap;
    // Out of b, toward a.
    kw_point normal;
    kw_point on_b;
} kw_touch;

// At the start: the nearest points, or the shortest way out of an overlap.
kw_touch kw_touch_at_start(const kw_convex *a, const kw_convex *b);

// The first touch, if there is one within the share `limit` of the travel. For pieces that touch
// from the start, only the fraction, 0, has meaning.
bool kw_touch_first(const kw_convex *a, const kw_convex *b, kw_point travel, double limit,
                    kw_touch *touch);

// The nearest approach of pieces that never touch, if it is within `margin`.
bool kw_touch_nearest(const kw_convex *a, const kw_convex *b, kw_point travel, double margin,
                      kw_touch *touch);

// The shortest move of `a` that parts two cores which overlap: its direction, and its length.
kw_plane kw_way_out(const kw_convex *a, const kw_convex *b);

typedef enum kw_boxes_verdict {
    KW_BOXES_APART,
    // They never touch, but may come within the margin.
    KW_BOXES_NEAR,
    // The touch is filled in, but for its point.
    KW_BOXES_TOUCH
} kw_boxes_verdict;

// The same questions for two boxes, by their 15 separating axes.
kw_boxes_verdict kw_touch_boxes(const kw_convex *a, const kw_convex *b, kw_point travel,
                                double margin, kw_touch *touch);

// What a touch on the rim of a triangle means for the surface that the triangle is part of.
typedef struct kw_edge_verdict {
    // The triangle's edges that the point lies on, as in kw_triangle::active_front.
    uint32_t edges;
    // A neighbour stands in the way of this normal, so the neighbour is touched first.
    bool blocked;
    // On a boundary or a crease, and not inside a flat stretch.
    bool sharp;
} kw_edge_verdict;

kw_edge_verdict kw_judge_edges(const kw_shape *shape, const kw_triangle *triangle,
                               const kw_touch *touch);

// Faces count as this much wider on every side, which closes the cracks between tiles.
static inline double kw_slack_for(double size) {
    const double widest = 1e-3, share_of_size = 0.01;
    return kw_dmin(widest, share_of_size * size);
}

static inline double kw_seam_slack(const kw_convex *moving) {
    return kw_slack_for(moving->size);
}

#endif
