// A rotation in each lane. Each function gives the bits of its namesake in base/rotation.h.
#ifndef KW_BASE_LANES_ROTATION_H
#define KW_BASE_LANES_ROTATION_H

#include "base/lanes.h"

typedef struct kw_wide_quat {
    kw_wide3 axis;
    kw_wide w;
} kw_wide_quat;

typedef struct kw_wide_mat3 {
    kw_wide3 x, y, z;
} kw_wide_mat3;

static inline kw_wide_quat kw_wquat_mul(kw_wide_quat a, kw_wide_quat b) {
    kw_wide3 scaled = kw_wadd_scaled3(kw_wscale3(b.axis, a.w), a.axis, b.w);
    return (kw_wide_quat){kw_wadd3(scaled, kw_wcross(a.axis, b.axis)),
                          kw_wsub(kw_wmul(a.w, b.w), kw_wdot(a.axis, b.axis))};
}

static inline kw_wide_quat kw_wquat_normalize(kw_wide_quat q) {
    kw_wide one = kw_wide_of(1.0f), squared = kw_wadd_scaled(kw_wdot(q.axis, q.axis), q.w, q.w);
    kw_mask off = kw_wless(kw_wide_of(KW_UNIT_ROUNDING), kw_wabs(kw_wsub(squared, one)));
    kw_wide factor = kw_wselect(off, kw_wdiv(one, kw_wsqrt(squared)), one);
    return (kw_wide_quat){kw_wscale3(q.axis, factor), kw_wmul(q.w, factor)};
}

// first - x (second - x third)
static inline kw_wide kw_wseries(kw_wide x, float first, float second, float third) {
    kw_wide rest = kw_wsub(kw_wide_of(second), kw_wmul(x, kw_wide_of(third)));
    return kw_wsub(kw_wide_of(first), kw_wmul(x, rest));
}

static inline kw_wide_quat kw_wquat_exp(kw_wide3 turn) {
    kw_wide squared = kw_wdot(turn, turn);
    if (kw_wbits(kw_wless(squared, kw_wide_of(KW_SMALL_TURN_SQUARED))) == KW_ALL_LANES) {
        return (kw_wide_quat){
            kw_wscale3(turn, kw_wseries(squared, 0.5f, 1.0f / 48.0f, 1.0f / 3840.0f)),
            kw_wseries(squared, 1.0f, 1.0f / 8.0f, 1.0f / 384.0f)};
    }
    kw_quat each[KW_LANES];
    kw_wide3_scatter(each, sizeof *each, turn, squared);
    for (int lane = 0; lane < KW_LANES; lane++) {
        each[lane] = kw_quat_exp(kw_v3(each[lane].x, each[lane].y, each[lane].z));
    }
    kw_wide_quat q;
    q.axis = kw_wide3_gather(each, sizeof *each, &q.w);
    return q;
}

static inline kw_wide_quat kw_wquat_turn(kw_wide_quat q, kw_wide3 turn) {
    return kw_wquat_normalize(kw_wquat_mul(kw_wquat_exp(turn), q));
}

static inline kw_wide kw_wtwice(kw_wide value) {
    return kw_wadd(value, value);
}

static inline kw_wide_mat3 kw_wmat3_from_quat(kw_wide_quat q) {
    kw_wide one = kw_wide_of(1.0f);
    kw_wide3 x = kw_wscale3(q.axis, q.axis.x), w = kw_wscale3(q.axis, q.w);
    kw_wide yy = kw_wmul(q.axis.y, q.axis.y), zz = kw_wmul(q.axis.z, q.axis.z);
    kw_wide yz = kw_wmul(q.axis.y, q.axis.z);
    return (kw_wide_mat3){{kw_wsub(one, kw_wtwice(kw_wadd(yy, zz))), kw_wtwice(kw_wadd(x.y, w.z)),
                           kw_wtwice(kw_wsub(x.z, w.y))},
                          {kw_wtwice(kw_wsub(x.y, w.z)), kw_wsub(one, kw_wtwice(kw_wadd(x.x, zz))),
                           kw_wtwice(kw_wadd(yz, w.x))},
                          {kw_wtwice(kw_wadd(x.z, w.y)), kw_wtwice(kw_wsub(yz, w.x)),
                           kw_wsub(one, kw_wtwice(kw_wadd(x.x, yy)))}};
}

static inline kw_wide3 kw_wmat3_apply(kw_wide_mat3 m, kw_wide3 v) {
    return kw_wadd_scaled3(kw_wadd_scaled3(kw_wscale3(m.x, v.x), m.y, v.y), m.z, v.z);
}

static inline kw_wide3 kw_wrotated_extent(kw_wide_mat3 m, kw_wide3 half_size) {
    return kw_wmat3_apply((kw_wide_mat3){kw_wide3_abs(m.x), kw_wide3_abs(m.y), kw_wide3_abs(m.z)},
                          half_size);
}

#endif
