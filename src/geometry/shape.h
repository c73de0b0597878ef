// What the rest of the library needs to know of any shape.
#ifndef KW_GEOMETRY_SHAPE_H
#define KW_GEOMETRY_SHAPE_H

#include "base/bounds.h"
#include "base/error.h"
#include "base/rotation.h"

#include "kartwheel/draw.h"
#include "kartwheel/geometry.h"

// A shape in the world.
typedef struct kw_placed {
    const kw_shape *shape;
    kw_point origin;
    kw_mat3 axes;
    // For a mesh, or NULL. Searches may rewrite it, so it must be the calling thread's alone.
    struct kw_bvh_memo *memo;
} kw_placed;

static inline bool kw_shape_is_convex(const kw_shape *shape) {
    return shape->type <= KW_SHAPE_HULL;
}

// Convex, or a compound: it has an inside, and so a mass.
static inline bool kw_shape_is_solid(const kw_shape *shape) {
    return shape->type <= KW_SHAPE_COMPOUND;
}

static inline bool kw_shape_uses_geometry(const kw_shape *shape) {
    return shape->type >= KW_SHAPE_HULL;
}

// Checks the members that its type uses, and that its geometry is of that type. Messages name
// them as "shape.radius".
kw_status kw_shape_check(const kw_shape *shape, kw_error *error);

// In its own axes, about its origin.
kw_bounds kw_shape_bounds(const kw_shape *shape);

// Turned by `axes`, about its origin. Round shapes are bounded exactly.
kw_bounds kw_shape_turned_bounds(const kw_shape *shape, const kw_mat3 *axes);

// Of a solid shape of even density and a mass of 1.
typedef struct kw_mass_properties {
    kw_vec3 center;
    // About `center`, in the shape's axes.
    kw_mat3 inertia;
    float volume;
    // Half the thickness of its thinnest convex piece.
    float inner_radius;
} kw_mass_properties;

kw_mass_properties kw_shape_mass(const kw_shape *shape);

// As a wire frame.
void kw_shape_draw(const kw_placed *placed, const kw_drawer *drawer, uint32_t color);

// A world's hold on geometry. Both ignore NULL, and any thread may call them.
void kw_geometry_hold(const kw_geometry *geometry);
void kw_geometry_drop(const kw_geometry *geometry);

// kw_geometry_info::hash, or 0 for NULL.
uint64_t kw_geometry_hash(const kw_geometry *geometry);

#endif
