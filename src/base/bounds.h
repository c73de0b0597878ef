// Axis-aligned boxes.
#ifndef KW_BASE_BOUNDS_H
#define KW_BASE_BOUNDS_H

#include "base/vec.h"

typedef struct kw_bounds {
    kw_vec3 lower, upper;
} kw_bounds;

// Holds nothing, and leaves any box that it is joined to as it was.
#define KW_NO_BOUNDS ((kw_bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

static inline kw_bounds kw_bounds_around(kw_vec3 center, kw_vec3 half_size) {
    return (kw_bounds){kw_sub(center, half_size), kw_add(center, half_size)};
}

static inline kw_vec3 kw_bounds_center(kw_bounds b) {
    return kw_scale(kw_add(b.lower, b.upper), 0.5f);
}

static inline kw_vec3 kw_bounds_half_size(kw_bounds b) {
    return kw_scale(kw_sub(b.upper, b.lower), 0.5f);
}

static inline kw_bounds kw_bounds_join(kw_bounds a, kw_bounds b) {
    return (kw_bounds){kw_min3(a.lower, b.lower), kw_max3(a.upper, b.upper)};
}

static inline kw_bounds kw_bounds_include(kw_bounds b, kw_vec3 point) {
    return (kw_bounds){kw_min3(b.lower, point), kw_max3(b.upper, point)};
}

static inline kw_bounds kw_bounds_grow(kw_bounds b, float margin) {
    return (kw_bounds){kw_sub(b.lower, kw_splat(margin)), kw_add(b.upper, kw_splat(margin))};
}

// All that the box passes through as it moves by `travel`.
static inline kw_bounds kw_bounds_sweep(kw_bounds b, kw_vec3 travel) {
    return (kw_bounds){kw_add(b.lower, kw_min3(travel, KW_ZERO)),
                       kw_add(b.upper, kw_max3(travel, KW_ZERO))};
}

// A box about `origin`, in world coordinates. It is widened by the rounding that narrowing to
// float brings, so it still holds all that it held.
static inline kw_bounds kw_bounds_place(kw_bounds b, kw_point origin) {
    kw_vec3 at = kw_v3((float)origin.x, (float)origin.y, (float)origin.z);
    kw_vec3 reach = kw_add(kw_abs3(at), kw_max3(kw_abs3(b.lower), kw_abs3(b.upper)));
    kw_vec3 rounding = kw_scale(reach, 2.0f * FLT_EPSILON);
    return (kw_bounds){kw_sub(kw_add(at, b.lower), rounding),
                       kw_add(kw_add(at, b.upper), rounding)};
}

static inline bool kw_bounds_overlap(const kw_bounds *a, const kw_bounds *b) {
    return a->lower.x <= b->upper.x && b->lower.x <= a->upper.x && a->lower.z <= b->upper.z &&
           b->lower.z <= a->upper.z && a->lower.y <= b->upper.y && b->lower.y <= a->upper.y;
}

static inline bool kw_bounds_contain(const kw_bounds *outer, const kw_bounds *inner) {
    return outer->lower.x <= inner->lower.x && outer->lower.y <= inner->lower.y &&
           outer->lower.z <= inner->lower.z && inner->upper.x <= outer->upper.x &&
           inner->upper.y <= outer->upper.y && inner->upper.z <= outer->upper.z;
}

// Half the surface area: the chance that a random ray meets the box is in proportion to it.
static inline float kw_bounds_area(kw_bounds b) {
    kw_vec3 size = kw_sub(b.upper, b.lower);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

#endif
