// Four of the kernel's numbers at once, in floating point: the lanes of base/lanes.h. quad_fixed.h
// explains the names.
#ifndef KW_RALLY_QUAD_FLOAT_H
#define KW_RALLY_QUAD_FLOAT_H

#include "base/lanes.h"
#include "rally/number_float.h"

typedef kw_wide quad;
typedef kw_wide3 vecs;

static inline quad quad_of(float value) {
    return kw_wide_of(value);
}

static inline quad quad_of4(float a, float b, float c, float d) {
    return kw_wide_of4(a, b, c, d);
}

static inline quad quad_add(quad a, quad b) {
    return kw_wadd(a, b);
}

static inline quad quad_sub(quad a, quad b) {
    return kw_wsub(a, b);
}

static inline quad quad_mul(quad value, quad factor) {
    return kw_wmul(value, factor);
}

static inline quad quad_times(quad value, quad factor) {
    return kw_wmul(value, factor);
}

static inline quad quad_lesser(quad a, quad b) {
    return kw_wmin(a, b);
}

static inline quad quad_greater(quad a, quad b) {
    return kw_wmax(a, b);
}

static inline quad quad_magnitude(quad value) {
    return kw_wabs(value);
}

static inline quad quad_snap(quad value) {
    return kw_wsnap(value);
}

static inline quad quad_if_positive(quad test, quad yes, quad no) {
    return kw_wselect(kw_wless(kw_wide_of(0.0f), test), yes, no);
}

static inline float quad_largest(quad value) {
    return kw_wide_largest(value);
}

// With constant places, compilers make a shuffle of this.
static inline quad quad_pick(quad low, quad high, int a, int b, int c, int d) {
    float lanes[2 * KW_LANES];
    kw_wide_store(lanes, low);
    kw_wide_store(lanes + KW_LANES, high);
    return kw_wide_of4(lanes[a], lanes[b], lanes[c], lanes[d]);
}

// Both reach the float that follows the four, and leave it as it is.
static inline vecs vecs_load(const kw_vec3 *four) {
    kw_wide after;
    return kw_wide3_gather(four, sizeof *four, &after);
}

static inline void vecs_store(kw_vec3 *four, vecs v) {
    kw_wide3_scatter(four, sizeof *four, v, kw_wide_load((const char *)four + 3 * sizeof *four));
}

static inline kw_vec3 vecs_sum(vecs v) {
    return kw_wide3_sum(v);
}

static inline quad vecs_dot(vecs a, vecs b) {
    return kw_wdot(a, b);
}

static inline quad vecs_measure(vecs v, vecs *direction) {
    kw_wide length = kw_wsqrt(kw_wdot(v, v));
    *direction = kw_wscale3(v, kw_wdiv(kw_wide_of(1.0f), kw_wmax(length, kw_wide_of(KW_TINY))));
    return length;
}

static inline quad quad_spring_pull(kw_spring_gains gains, quad stretch, quad speed) {
    return kw_wadd_scaled(kw_wmul(kw_wide_of(gains.per_stretch), stretch),
                          kw_wide_of(gains.per_speed), speed);
}

#endif
