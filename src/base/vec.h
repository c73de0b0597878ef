// Vectors in float, and world points in double.
#ifndef KW_BASE_VEC_H
#define KW_BASE_VEC_H

#include "base/scalar.h"

#include "kartwheel/types.h"

#define KW_ZERO ((kw_vec3){0.0f, 0.0f, 0.0f})
#define KW_LEFT ((kw_vec3){1.0f, 0.0f, 0.0f})
#define KW_UP ((kw_vec3){0.0f, 1.0f, 0.0f})
#define KW_FORWARD ((kw_vec3){0.0f, 0.0f, 1.0f})

static inline kw_vec3 kw_v3(float x, float y, float z) {
    return (kw_vec3){x, y, z};
}

static inline kw_vec3 kw_splat(float value) {
    return kw_v3(value, value, value);
}

static inline kw_vec3 kw_add(kw_vec3 a, kw_vec3 b) {
    return kw_v3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline kw_vec3 kw_sub(kw_vec3 a, kw_vec3 b) {
    return kw_v3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline kw_vec3 kw_neg(kw_vec3 v) {
    return kw_v3(-v.x, -v.y, -v.z);
}

static inline kw_vec3 kw_scale(kw_vec3 v, float factor) {
    return kw_v3(v.x * factor, v.y * factor, v.z * factor);
}

// a + b * factor
static inline kw_vec3 kw_add_scaled(kw_vec3 a, kw_vec3 b, float factor) {
    return kw_add(a, kw_scale(b, factor));
}

// Axis by axis.
static inline kw_vec3 kw_mul(kw_vec3 a, kw_vec3 b) {
    return kw_v3(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline kw_vec3 kw_abs3(kw_vec3 v) {
    return kw_v3(fabsf(v.x), fabsf(v.y), fabsf(v.z));
}

static inline kw_vec3 kw_min3(kw_vec3 a, kw_vec3 b) {
    return kw_v3(kw_min(a.x, b.x), kw_min(a.y, b.y), kw_min(a.z, b.z));
}

static inline kw_vec3 kw_max3(kw_vec3 a, kw_vec3 b) {
    return kw_v3(kw_max(a.x, b.x), kw_max(a.y, b.y), kw_max(a.z, b.z));
}

static inline kw_vec3 kw_lerp3(kw_vec3 from, kw_vec3 to, float share) {
    return kw_add_scaled(from, kw_sub(to, from), share);
}

static inline kw_vec3 kw_snap3(kw_vec3 v) {
    return kw_v3(kw_snap(v.x), kw_snap(v.y), kw_snap(v.z));
}

static inline float kw_dot(kw_vec3 a, kw_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline kw_vec3 kw_cross(kw_vec3 a, kw_vec3 b) {
    return kw_v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float kw_length_squared(kw_vec3 v) {
    return kw_dot(v, v);
}

static inline float kw_length(kw_vec3 v) {
    return sqrtf(kw_dot(v, v));
}

// By the bits, less the signs, which takes one branch where three comparisons of floats take six.
static inline bool kw_is_zero(kw_vec3 v) {
    return (kw_bits_of(v.x) | kw_bits_of(v.y) | kw_bits_of(v.z)) << 1U == 0;
}

// The unit vector along `v`, or `fallback` if `v` is too short to have a direction.
static inline kw_vec3 kw_direction(kw_vec3 v, kw_vec3 fallback) {
    float squared = kw_dot(v, v);
    return squared > 1e-24f ? kw_scale(v, 1.0f / sqrtf(squared)) : fallback;
}

// `v` without its part along the unit vector `normal`.
static inline kw_vec3 kw_flatten(kw_vec3 v, kw_vec3 normal) {
    return kw_add_scaled(v, normal, -kw_dot(v, normal));
}

static inline kw_vec3 kw_limit(kw_vec3 v, float most) {
    float squared = kw_dot(v, v);
    return squared > most * most ? kw_scale(v, most / sqrtf(squared)) : v;
}

// Some unit vector at right angles to the unit vector `v`.
static inline kw_vec3 kw_perpendicular(kw_vec3 v) {
    kw_vec3 other = fabsf(v.x) < 0.5f ? KW_LEFT : KW_UP;
    return kw_direction(kw_cross(v, other), KW_FORWARD);
}

// 0 to pi, and accurate at both ends.
static inline float kw_angle_between(kw_vec3 a, kw_vec3 b) {
    return kw_atan2(kw_length(kw_cross(a, b)), kw_dot(a, b));
}

// The offset from `from` to `to`: subtracted in double, then narrowed.
static inline kw_vec3 kw_offset(kw_point from, kw_point to) {
    return kw_v3((float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z));
}

static inline kw_point kw_move(kw_point point, kw_vec3 offset) {
    return (kw_point){point.x + (double)offset.x, point.y + (double)offset.y,
                      point.z + (double)offset.z};
}

#endif
