// Contacts between two placed shapes, for the whole of a tick. Nothing here allocates, and any
// thread may call it.
#ifndef KW_GEOMETRY_COLLIDE_H
#define KW_GEOMETRY_COLLIDE_H

#include "geometry/shape.h"

#define KW_MANIFOLD_POINTS 4

typedef struct kw_manifold_point {
    // The two points that meet, each from its own shape's origin, in world axes.
    kw_vec3 on_a, on_b;
    // Between them along the normal at the start of the tick. Negative is overlap.
    float separation;
} kw_manifold_point;

// A patch of contact between one convex piece of each shape.
typedef struct kw_manifold {
    // Out of b, toward a.
    kw_vec3 normal;
    uint32_t point_count;
    kw_manifold_point points[KW_MANIFOLD_POINTS];
    uint32_t surface_a, surface_b;
    // The part of a compound, or else 0; for b, also the triangle of a mesh or height field.
    uint32_t piece_a, piece_b;
    // The normal is that of a face of b, and a's piece starts wholly in front of that face.
    bool on_face;
    // A step or an overlap below this is a flaw of the ground, which a's piece rides over: 2 cm, or
    // less for a small piece.
    float shallow;
} kw_manifold;

// How a moves relative to b in the tick.
typedef struct kw_approach_path {
    kw_vec3 travel;
    // Pieces that come no nearer than this along the way make no contact. It covers turning, and
    // changes of velocity within the tick.
    float margin;
} kw_approach_path;

#define KW_MAX_MANIFOLDS 16

// Finds where `a`, a solid shape, meets `b`, of any kind, now or along `path`, and returns the
// number of manifolds. Contacts that have not happened yet are speculative: they have the normal
// and the points of the first touch, and a positive separation. If there would be too many, those
// that matter least are left out. No inner edge of a mesh or height field makes a contact.
uint32_t kw_collide(const kw_placed *a, const kw_placed *b, const kw_approach_path *path,
                    kw_manifold manifolds[KW_MAX_MANIFOLDS]);

// The same by the general method, with none of the short cuts that kw_collide tries first.
uint32_t kw_collide_pieces(const kw_placed *a, const kw_placed *b, kw_approach_path path,
                           kw_manifold manifolds[KW_MAX_MANIFOLDS]);

// Whether `manifold`, between some shape and `b`, is a ghost: the edge or side of a piece that
// lies flush with or under a face which already holds that shape, as where two tiles meet.
// `support` is an `on_face` manifold of the same piece of the same shape, with the body whose
// origin is `support_origin`. A support that is itself hidden by another must hide nothing.
bool kw_manifold_is_hidden(const kw_manifold *manifold, const kw_placed *b,
                           const kw_manifold *support, kw_point support_origin);

#endif
