// Random convex shapes, and plain formulas to judge the narrow phase by. A plane that parts two
// shapes proves that they are no nearer than is claimed, and a point of both that they are no
// farther.
#ifndef KW_TESTS_SOLIDS_H
#define KW_TESTS_SOLIDS_H

#include "geometry/shape.h"
#include "support/check.h"

kw_placed solid_at(const kw_shape *shape, double x, double y, double z, kw_quat rotation);

// Of a convex KW_SHAPE_ type, 0.2 to 3 m across. The caller releases it with solid_release.
kw_shape solid_random(random_source *random, int32_t type);
void solid_release(const kw_shape *shape);

// A hull with the corners of a box.
kw_shape solid_box_hull(kw_vec3 size);

// The most that dot(direction, p - from) is for any point p of a convex shape.
double solid_reach(const kw_placed *solid, kw_point from, kw_vec3 direction);

// How far `a` lies beyond `b` along a unit normal. Negative is overlap.
double solid_gap_along(const kw_placed *a, const kw_placed *b, kw_vec3 normal);

// Positive outside a convex shape, zero on its surface and negative inside.
double solid_outside(const kw_placed *solid, kw_point point);

kw_point solid_random_point(random_source *random, const kw_placed *solid);

// A mesh of `columns` by `rows` squares in the plane y = 0, centred on the origin. They are
// `pitch` apart and `width` wide, so they are welded only if the two are equal.
kw_shape solid_tiles(uint32_t columns, uint32_t rows, float pitch, float width);

// A square height field, centred on the origin. A NULL `height` makes it flat.
kw_shape solid_terrain(uint32_t samples, float spacing, float (*height)(float x, float z));

// A mesh that runs from x = -width / 2 to width / 2, along a profile of (z, y) points.
kw_shape solid_strip(const kw_vec2 *profile, uint32_t count, float width);

#endif
