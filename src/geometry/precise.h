// Vectors in double, for the few sums in which kilometres cancel and micrometres must remain.
#ifndef KW_GEOMETRY_PRECISE_H
#define KW_GEOMETRY_PRECISE_H

#include "geometry/shape.h"

static inline double kw_dmin(double a, double b) {
    return a < b ? a : b;
}

static inline double kw_dmax(double a, double b) {
    return a > b ? a : b;
}

static inline kw_point kw_widen(kw_vec3 v) {
    return (kw_point){(double)v.x, (double)v.y, (double)v.z};
}

static inline kw_vec3 kw_narrow(kw_point p) {
    return kw_v3((float)p.x, (float)p.y, (float)p.z);
}

static inline kw_point kw_dadd(kw_point a, kw_point b) {
    return (kw_point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline kw_point kw_dsub(kw_point a, kw_point b) {
    return (kw_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline kw_point kw_dscale(kw_point v, double factor) {
    return (kw_point){v.x * factor, v.y * factor, v.z * factor};
}

// a + b * factor
static inline kw_point kw_dadd_scaled(kw_point a, kw_point b, double factor) {
    return kw_dadd(a, kw_dscale(b, factor));
}

// Axis by axis.
static inline kw_point kw_dmul(kw_point a, kw_point b) {
    return (kw_point){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline kw_point kw_dreciprocal(kw_point v) {
    return (kw_point){1.0 / v.x, 1.0 / v.y, 1.0 / v.z};
}

static inline double kw_ddot(kw_point a, kw_point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline kw_point kw_dcross(kw_point a, kw_point b) {
    return (kw_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double kw_dlength(kw_point v) {
    return sqrt(kw_ddot(v, v));
}

// The unit vector along `v`, or zero for zero.
static inline kw_point kw_dunit(kw_point v) {
    double length = kw_dlength(v);
    return length > 0.0 ? kw_dscale(v, 1.0 / length) : v;
}

// At right angles to a triangle, toward the side from which it runs counter-clockwise, and as long
// as twice its area.
static inline kw_point kw_area_vector(kw_point a, kw_point b, kw_point c) {
    return kw_dcross(kw_dsub(b, a), kw_dsub(c, a));
}

// From world axes into those of the rotation `m`.
static inline kw_point kw_dunapply(const kw_mat3 *m, kw_point v) {
    return (kw_point){kw_ddot(kw_widen(m->x), v), kw_ddot(kw_widen(m->y), v),
                      kw_ddot(kw_widen(m->z), v)};
}

// Most ground is not turned. For a rotation, these five entries fix the rest.
static inline bool kw_is_turned(const kw_mat3 *axes) {
    return fabsf(axes->x.y) + fabsf(axes->x.z) + fabsf(axes->y.z) > 0.0f ||
           kw_min(axes->x.x, axes->y.y) < 1.0f;
}

// A point of the world in a placed shape's own axes, about its origin.
static inline kw_point kw_placed_local(const kw_placed *placed, kw_point world) {
    return kw_dunapply(&placed->axes, kw_dsub(world, placed->origin));
}

#endif
