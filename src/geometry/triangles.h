// The triangles of a mesh or a height field, behind one interface. Everything is in the shape's own
// axes with its scale applied, and about an `origin` that the caller picks near the action (see
// kw_placed_local). Nothing here allocates, and any thread may call it.
#ifndef KW_GEOMETRY_TRIANGLES_H
#define KW_GEOMETRY_TRIANGLES_H

#include "geometry/precise.h"

typedef struct kw_triangle {
    // Counter-clockwise from the front, which for a height field is above. The corners of a large
    // triangle are rounded by their distance from the origin, so take heights from the plane.
    kw_vec3 corners[3];
    // The plane dot(normal, p) = offset, worked out in double. The normal is the front's.
    kw_vec3 normal;
    float offset;
    // Names it within its geometry.
    uint32_t index;
    // With the shape's own surface added.
    uint32_t surface;
    // Bit k stands for the edge from corner k to the next. It is set if that edge can be struck
    // from this side: it is a boundary, or a ridge of more than KW_ACTIVE_EDGE_ANGLE. A ridge from
    // the front is a valley from the back.
    uint8_t active_front, active_back;
} kw_triangle;

#define KW_ACTIVE_EDGE_ANGLE 0.02f

// Returns the share of the travel that is still of interest: 1 to see everything, the fraction of
// the best hit so far to skip what lies beyond it, or less than 0 to stop.
typedef float kw_triangle_visitor(void *context, const kw_triangle *triangle);

// Visits, once each, all triangles that `box` may meet as it moves by `travel`, which may be zero.
// The order is fixed, and along a long travel it is roughly from near to far.
void kw_visit_triangles(const kw_shape *shape, kw_point origin, kw_bounds box, kw_vec3 travel,
                        kw_triangle_visitor *visit, void *context);

// Any one triangle, for an index below the geometry's count.
kw_triangle kw_triangle_at(const kw_shape *shape, kw_point origin, uint32_t index);

// A triangle's corners in double, about the shape's own origin.
void kw_triangle_corners(const kw_shape *shape, uint32_t index, kw_point corners[3]);

// The unit normal of the triangle beyond an edge, on the side that continues this one's front
// however it is wound. False at a boundary.
bool kw_triangle_across(const kw_shape *shape, uint32_t index, uint32_t edge, kw_vec3 *normal);

// The front's unit normal at `point`, which is about `origin` and on or near the triangle: blended
// if the geometry has a smooth angle, and else the triangle's own.
kw_vec3 kw_triangle_normal(const kw_shape *shape, uint32_t index, kw_point origin, kw_vec3 point);

#endif
