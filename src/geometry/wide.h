// What geometry does in lanes, beyond base/lanes.h.
#ifndef KW_GEOMETRY_WIDE_H
#define KW_GEOMETRY_WIDE_H

#include "base/lanes.h"

#include <string.h>

// One vector across the lanes, as X, Y, Z and 0.
static inline kw_wide kw_spread(kw_vec3 v) {
    return kw_wide_of4(v.x, v.y, v.z, 0.0f);
}

// A matrix whose columns are spread.
static inline kw_wide3 kw_spread_columns(const kw_mat3 *m) {
    return (kw_wide3){kw_spread(m->x), kw_spread(m->y), kw_spread(m->z)};
}

static inline kw_wide3 kw_spread_transpose(kw_wide3 m) {
    kw_wide spare = kw_wide_of(0.0f);
    kw_wide_transpose(&m.x, &m.y, &m.z, &spare);
    return m;
}

// As kw_mat3_apply.
static inline kw_wide kw_spread_apply(kw_wide3 m, kw_vec3 v) {
    return kw_combine(m.x, m.y, m.z, v);
}

// A vector in each lane, from four that are spread.
static inline kw_wide3 kw_wide3_from(kw_wide a, kw_wide b, kw_wide c, kw_wide d) {
    kw_wide_transpose(&a, &b, &c, &d);
    return (kw_wide3){a, b, c};
}

// Axis by axis.
static inline kw_wide3 kw_wide3_stretch(kw_wide3 a, kw_wide3 b) {
    return (kw_wide3){kw_wmul(a.x, b.x), kw_wmul(a.y, b.y), kw_wmul(a.z, b.z)};
}

// By division, so that a vector along an axis comes out exact.
static inline kw_wide3 kw_wide3_unit(kw_wide3 v) {
    kw_wide length = kw_wmax(kw_wsqrt(kw_wdot(v, v)), kw_wide_of(FLT_MIN));
    return (kw_wide3){kw_wdiv(v.x, length), kw_wdiv(v.y, length), kw_wdiv(v.z, length)};
}

// The cell of a grid that holds each coordinate, or the nearest. One on a border may go to either.
static inline kw_wide kw_cell_of(kw_wide coordinate, kw_wide first, kw_wide last) {
    // Floats of this size are whole numbers, so adding it rounds.
    const kw_wide rounder = kw_wide_of(1.5f / FLT_EPSILON);
    kw_wide middle = kw_wclamp(kw_wsub(coordinate, kw_wide_of(0.5f)), first, last);
    return kw_wsub(kw_wadd(middle, rounder), rounder);
}

// As kw_sign.
static inline kw_wide kw_wide_sign(kw_wide value) {
    return kw_wselect(kw_wless(value, kw_wide_of(0.0f)), kw_wide_of(-1.0f), kw_wide_of(1.0f));
}

static inline float kw_lane(kw_wide value, uint32_t lane) {
    float lanes[KW_LANES];
    kw_wide_store(lanes, value);
    return lanes[lane];
}

static inline kw_vec3 kw_vector_in(kw_wide3 v, uint32_t lane) {
    return kw_v3(kw_lane(v.x, lane), kw_lane(v.y, lane), kw_lane(v.z, lane));
}

// As kw_lane, for lanes that are in memory already.
static inline float kw_lane_at(const kw_wide *value, uint32_t lane) {
    float one;
    memcpy(&one, (const char *)value + lane * sizeof one, sizeof one);
    return one;
}

// Of bits that are not all clear.
static inline uint32_t kw_first_lane(uint32_t bits) {
    static const uint8_t lowest_bit[1U << KW_LANES] = {0, 0, 1, 0, 2, 0, 1, 0,
                                                       3, 0, 1, 0, 2, 0, 1, 0};
    return lowest_bit[bits];
}

#endif
