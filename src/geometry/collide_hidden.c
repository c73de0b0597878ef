#include "geometry/collide.h"

#include "geometry/convex.h"

// Faces whose cosine is above this hold a shape together, and neither hides the other.
#define SIDE_BY_SIDE 0.999f

bool kw_manifold_is_hidden(const kw_manifold *manifold, const kw_placed *b,
                           const kw_manifold *support, kw_point support_origin) {
    if (manifold->on_face && kw_dot(manifold->normal, support->normal) > SIDE_BY_SIDE) {
        return false;
    }
    kw_point on_plane = kw_move(support_origin, support->points[0].on_b);
    kw_vec3 to_b = kw_offset(on_plane, b->origin);
    for (uint32_t i = 0; i < manifold->point_count; i++) {
        if (kw_dot(kw_add(to_b, manifold->points[i].on_b), support->normal) > support->shallow) {
            return false;
        }
    }
    kw_point origin = kw_placed_local(b, on_plane);
    kw_convex piece;
    if (kw_shape_is_solid(b->shape)) {
        kw_convex_from_piece(&piece, b->shape, manifold->piece_b, kw_dneg(origin), &KW_OWN_AXES);
    } else {
        kw_triangle triangle = kw_triangle_at(b->shape, origin, manifold->piece_b);
        kw_convex_from_triangle(&piece, &triangle, false);
    }
    kw_plane downward = {kw_dunapply(&b->axes, kw_widen(kw_neg(support->normal))), 0.0};
    return kw_convex_height(&piece, downward) >= -(double)support->shallow;
}
