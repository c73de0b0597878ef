// The triangles of a mesh or a height field that a moving box may come near. This runs for every
// vehicle in every tick, so it reads the stored corners in place, in float and in lanes.
#ifndef KW_GEOMETRY_NEARBY_H
#define KW_GEOMETRY_NEARBY_H

#include "geometry/convex.h"
#include "geometry/wide.h"

// A box that moves in a straight line, in the axes of the ground and about its origin.
typedef struct kw_mover {
    kw_point center;
    const kw_mat3 *axes;
    kw_vec3 half;
    kw_vec3 travel;
} kw_mover;

#define KW_MAX_NEARBY 64

// Triangles in the mover's own axes, about where its centre starts. They are in a fixed order.
typedef struct kw_nearby {
    uint32_t count;
    // In those axes too.
    kw_vec3 travel;
    uint32_t indices[KW_MAX_NEARBY];
    // Each is spread. The last triangle is repeated up to a multiple of KW_LANES.
    kw_wide corners[KW_MAX_NEARBY][3];
} kw_nearby;

// Lists those that reach into the box, turned like the mover, round all that it passes through.
// False if there are too many: kw_visit_triangles is then the better search.
bool kw_gather_nearby(const kw_shape *shape, const kw_mover *mover, kw_nearby *nearby);

// A triangle in each lane.
typedef struct kw_wide_triangle {
    kw_wide3 corners[3];
} kw_wide_triangle;

static inline kw_wide3 kw_nearby_corners(const kw_nearby *nearby, uint32_t first, int corner) {
    return kw_wide3_from(nearby->corners[first][corner], nearby->corners[first + 1][corner],
                         nearby->corners[first + 2][corner], nearby->corners[first + 3][corner]);
}

static inline kw_wide_triangle kw_nearby_triangles(const kw_nearby *nearby, uint32_t first) {
    return (kw_wide_triangle){{kw_nearby_corners(nearby, first, 0),
                               kw_nearby_corners(nearby, first, 1),
                               kw_nearby_corners(nearby, first, 2)}};
}

#endif
