// One convex piece of a cast, and the nearest hit that it has found so far.
#ifndef KW_GEOMETRY_SWEEP_PIECE_H
#define KW_GEOMETRY_SWEEP_PIECE_H

#include "geometry/touch.h"

// Where a shape that lies along a face touches it: from point + low * half_line to
// point + high * half_line, of a whole line that runs from -1 to 1.
typedef struct kw_touch_line {
    kw_point half_line;
    double low, high;
} kw_touch_line;

#define KW_POINT_OF_FACE ((kw_touch_line){{0.0, 0.0, 0.0}, 0.0, 0.0})

typedef struct kw_sweep {
    kw_convex moving;
    kw_point travel;
    kw_point facing;
    double min_facing;
    double slack;

    bool found, on_edge;
    // Until there is a hit, its fraction is the farthest of interest.
    kw_touch hit;
    kw_touch_line line;
    uint32_t surface;
    // KW_NONE unless the hit is on a triangle.
    uint32_t triangle;
} kw_sweep;

static inline bool kw_sweep_accepts(const kw_sweep *sweep, kw_point normal) {
    return kw_ddot(normal, sweep->facing) >= sweep->min_facing;
}

// Keeps a hit that passes the filter and is the nearest, or the deepest of those at the start.
// `line` is NULL on an edge.
void kw_sweep_offer(kw_sweep *sweep, const kw_touch *touch, const kw_touch_line *line,
                    uint32_t surface, uint32_t triangle);

// Finds the touch, in closed form, if the shape meets the plane of a face within that face. It
// starts `height` over the plane, and if that is positive it must reach the plane. `corners` run
// counter-clockwise about the plane's normal.
bool kw_sweep_onto_face(const kw_sweep *sweep, kw_plane plane, double height,
                        const kw_point *corners, uint32_t count, kw_touch *touch,
                        kw_touch_line *line);

// Finds a touch of any kind, no later than the hit so far.
bool kw_sweep_search(const kw_sweep *sweep, const kw_convex *target, kw_touch *touch);

// Against a mesh or a height field, about `origin` in its own axes.
void kw_sweep_triangles(kw_sweep *sweep, const kw_shape *shape, kw_point origin);

#endif
