// The triangles that a convex piece may come near.
#ifndef KW_GEOMETRY_NEARBY_H
#define KW_GEOMETRY_NEARBY_H

#include "geometry/convex.h"

// As kw_visit_triangles, for all that `piece` may come within `margin` of along `travel`. It culls
// by a box that turns with the piece, so a chassis that follows the ground seldom visits any.
void kw_visit_nearby(const kw_shape *shape, kw_point origin, const kw_convex *piece,
                     kw_point travel, double margin, kw_triangle_visitor *visit, void *context);

#endif
