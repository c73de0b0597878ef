// Casts and overlaps against one placed shape. None allocates, and any thread may call them.
#ifndef KW_GEOMETRY_CAST_H
#define KW_GEOMETRY_CAST_H

#include "geometry/shape.h"

// A ray or a convex shape, moving in a straight line. Vectors are in world axes, and positions
// are offsets from an origin that is passed with it.
typedef struct kw_cast {
    // NULL for a ray.
    const kw_shape *shape;
    kw_quat rotation;
    kw_vec3 start;
    kw_vec3 travel;
    // Only surfaces with dot(normal, facing) >= min_facing are hit, and the cast goes on through
    // any other: that is how a wheel ignores a wall. All zero takes every surface.
    kw_vec3 facing;
    float min_facing;
} kw_cast;

typedef struct kw_cast_hit {
    // Share of the travel. A cast replaces a hit only with a strictly nearer one, so start it at
    // KW_CAST_MISS.
    float fraction;
    // On the target's surface, from the cast's origin.
    kw_vec3 point;
    // Out of the target. Smoothed, where the geometry asks for that.
    kw_vec3 normal;
    uint32_t surface;
    // A shape met an edge or a corner, so the plane of the hit does not go on past it.
    bool on_edge;
} kw_cast_hit;

#define KW_CAST_MISS 2.0f
#define KW_MAX_CASTS 32

// Runs up to KW_MAX_CASTS casts that lie near each other, such as one vehicle's, so that a mesh
// is searched once for them all. Returns a bit for each cast whose hit it replaced.
//
// A ray passes out of a solid that it starts in. A shape that overlaps the target from the start
// hits at fraction 0, with the normal and point of the shortest way out.
uint32_t kw_cast_against(const kw_placed *target, kw_point origin, const kw_cast *casts,
                         uint32_t count, kw_cast_hit *hits);

// All that a cast passes through, about its origin.
kw_bounds kw_cast_bounds(const kw_cast *cast);

// Whether the solid shape `moving` touches `target`, of any kind, anywhere along `travel`.
bool kw_sweep_touches(const kw_placed *moving, kw_vec3 travel, const kw_placed *target);

#endif
