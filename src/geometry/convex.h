// One convex piece of a shape, as the narrow phase sees it: a core, perhaps rounded by a radius.
//
// A pair of pieces is worked on in the target's axes, about the moving shape's origin, and in
// double. A box or a triangle that is kilometres wide then needs no special care.
#ifndef KW_GEOMETRY_CONVEX_H
#define KW_GEOMETRY_CONVEX_H

#include "geometry/store.h"
#include "geometry/triangles.h"

// The type of a triangle. The others are KW_SHAPE_ values.
#define KW_CONVEX_TRIANGLE KW_SHAPE_MESH

typedef struct kw_convex {
    int32_t type;
    uint32_t surface;
    // Of a hull.
    const kw_geometry *geometry;
    // Always inside it, so it tells which side of a triangle the piece is on.
    kw_point center;
    union {
        kw_point axes[3];
        // Of a triangle, counter-clockwise about `front`.
        kw_point corners[3];
    };
    union {
        // Half the sizes of the core, or a hull's scale.
        kw_point half;
        kw_point front;
    };
    double radius;
    // Its greatest half size along its own axes, or 0 for a triangle.
    double size;
} kw_convex;

// The points with dot(normal, p) = offset.
typedef struct kw_plane {
    kw_point normal;
    double offset;
} kw_plane;

// Counter-clockwise about its plane's normal. With one or two points it has no plane.
typedef struct kw_polygon {
    kw_plane plane;
    uint32_t count;
    // Room for one face of a hull, clipped by another.
    kw_point points[2 * KW_MAX_HULL_VERTICES];
} kw_polygon;

#define KW_OWN_AXES ((kw_mat3){{1.0f, 0.0f, 0.0f}, {0.0f, 1.0f, 0.0f}, {0.0f, 0.0f, 1.0f}})

static inline kw_point kw_dneg(kw_point v) {
    return (kw_point){-v.x, -v.y, -v.z};
}

static inline double kw_plane_height(kw_plane plane, kw_point point) {
    return kw_ddot(plane.normal, point) - plane.offset;
}

// The rotation `axes`, seen from `frame`.
static inline kw_mat3 kw_axes_within(const kw_mat3 *frame, const kw_mat3 *axes) {
    return (kw_mat3){kw_mat3_unapply(frame, axes->x), kw_mat3_unapply(frame, axes->y),
                     kw_mat3_unapply(frame, axes->z)};
}

// Of a solid shape.
static inline uint32_t kw_piece_count(const kw_shape *shape) {
    return shape->type == KW_SHAPE_COMPOUND ? shape->geometry->count : 1;
}

// A piece of a solid shape that has this origin and these axes.
void kw_convex_from_piece(kw_convex *convex, const kw_shape *shape, uint32_t piece, kw_point origin,
                          const kw_mat3 *axes);

// All that `moving` comes within `margin` of, if `shape` has parts to sort by it.
kw_bounds kw_part_filter(const kw_shape *shape, const kw_convex *moving, kw_point travel,
                         double margin);

// False only for a part that lies clear of the filter, with its compound unturned at `origin`.
bool kw_piece_may_meet(const kw_shape *shape, uint32_t piece, kw_point origin,
                       const kw_bounds *filter);

// A triangle whose front is its back, if `flip` is set.
void kw_convex_from_triangle(kw_convex *convex, const kw_triangle *triangle, bool flip);

// A point of the core that lies farthest along `direction`, which may have any length.
kw_point kw_convex_support(const kw_convex *convex, kw_point direction);

// The least height of any point over a plane.
double kw_convex_height(const kw_convex *convex, kw_plane plane);

// None of these three is for a triangle.
kw_bounds kw_convex_bounds(const kw_convex *convex);

static inline kw_mat3 kw_convex_axes(const kw_convex *convex) {
    return (kw_mat3){kw_narrow(convex->axes[0]), kw_narrow(convex->axes[1]),
                     kw_narrow(convex->axes[2])};
}

// In its own axes, about its centre.
static inline kw_bounds kw_convex_own_bounds(const kw_convex *convex) {
    kw_vec3 half = kw_narrow(convex->half);
    if (convex->type == KW_SHAPE_HULL) {
        const kw_bounds *unscaled = &convex->geometry->bounds;
        kw_vec3 middle = convex->geometry->hull->middle;
        return (kw_bounds){kw_mul(kw_sub(unscaled->lower, middle), half),
                           kw_mul(kw_sub(unscaled->upper, middle), half)};
    }
    return kw_bounds_around(KW_ZERO, kw_add(half, kw_splat((float)convex->radius)));
}

// Round shapes have no faces, and a triangle has only its front.
static inline uint32_t kw_convex_face_count(const kw_convex *convex) {
    switch (convex->type) {
    case KW_SHAPE_BOX:
        return 6;
    case KW_SHAPE_HULL:
        return convex->geometry->hull->face_count;
    default:
        return convex->type == KW_CONVEX_TRIANGLE ? 1 : 0;
    }
}

kw_plane kw_convex_plane(const kw_convex *convex, uint32_t face);
void kw_convex_face(const kw_convex *convex, uint32_t face, kw_polygon *polygon);

// What would land on a plane that lay along the unit vector `direction`: the face, line or point
// that looks most that way, and holds the farthest point.
void kw_convex_face_toward(const kw_convex *convex, kw_point direction, kw_polygon *polygon);

#endif
