// Which triangles a convex piece may reach, and in which order, found for four at a time. The exact
// routines are dear, and this spares them nearly every triangle but the one that is hit.
#ifndef KW_GEOMETRY_ARRIVAL_H
#define KW_GEOMETRY_ARRIVAL_H

#include "geometry/convex.h"

#define KW_MAX_ARRIVALS 64

typedef struct kw_arrival {
    uint32_t triangle;
    // The piece does not touch it before this share of the travel. If it may from the start, this
    // is instead a gap in metres, 0 or less, which the overlap is no deeper than.
    float lateness;
} kw_arrival;

// Lists, in a fixed order, all that `piece` may come within `margin` of along `travel`, and returns
// their count, or KW_NONE if there are too many. The piece is about `origin`, in the shape's axes.
// A lateness is within the margin and rounding of the truth for a box and for a sphere.
uint32_t kw_list_arrivals(const kw_shape *shape, kw_point origin, const kw_convex *piece,
                          kw_point travel, double margin, kw_arrival arrivals[KW_MAX_ARRIVALS]);

// As kw_visit_triangles, for the same triangles, however many they are.
void kw_visit_nearby(const kw_shape *shape, kw_point origin, const kw_convex *piece,
                     kw_point travel, double margin, kw_triangle_visitor *visit, void *context);

#endif
