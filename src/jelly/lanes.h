// Four vectors of the plane at once. Each operation is the one of plane.h with the same name.
#ifndef KW_JELLY_LANES_H
#define KW_JELLY_LANES_H

#include "base/lanes.h"
#include "jelly/plane.h"

#include "kartwheel/jelly_body.h"

// The sets of lanes that a body's points can fill.
#define KW_JELLY_MAX_SETS (KW_JELLY_MAX_POINTS / KW_LANES)

_Static_assert(KW_JELLY_MAX_POINTS % KW_LANES == 0, "points must fill whole sets of lanes");

typedef struct kw_wide2 {
    kw_wide x, y;
} kw_wide2;

static inline kw_wide2 kw_wide2_of(kw_vec2 v) {
    return (kw_wide2){kw_wide_of(v.x), kw_wide_of(v.y)};
}

static inline kw_wide2 kw_wide2_of4(kw_vec2 a, kw_vec2 b, kw_vec2 c, kw_vec2 d) {
    return (kw_wide2){kw_wide_of4(a.x, b.x, c.x, d.x), kw_wide_of4(a.y, b.y, c.y, d.y)};
}

static inline kw_vec2 kw_wide2_sum(kw_wide2 v) {
    return kw_v2(kw_wide_sum(v.x), kw_wide_sum(v.y));
}

static inline kw_wide2 kw_wadd2(kw_wide2 a, kw_wide2 b) {
    return (kw_wide2){kw_wadd(a.x, b.x), kw_wadd(a.y, b.y)};
}

static inline kw_wide2 kw_wsub2(kw_wide2 a, kw_wide2 b) {
    return (kw_wide2){kw_wsub(a.x, b.x), kw_wsub(a.y, b.y)};
}

static inline kw_wide2 kw_wscale2(kw_wide2 v, kw_wide factor) {
    return (kw_wide2){kw_wmul(v.x, factor), kw_wmul(v.y, factor)};
}

static inline kw_wide2 kw_wadd_scaled2(kw_wide2 a, kw_wide2 b, kw_wide factor) {
    return kw_wadd2(a, kw_wscale2(b, factor));
}

static inline kw_wide kw_wdot2(kw_wide2 a, kw_wide2 b) {
    return kw_wadd(kw_wmul(a.x, b.x), kw_wmul(a.y, b.y));
}

static inline kw_wide kw_wcross2(kw_wide2 a, kw_wide2 b) {
    return kw_wsub(kw_wmul(a.x, b.y), kw_wmul(a.y, b.x));
}

static inline kw_wide2 kw_wleft2(kw_wide2 v) {
    return (kw_wide2){kw_wneg(v.y), v.x};
}

static inline kw_wide2 kw_wrotate2(kw_vec2 turn, kw_wide2 v) {
    return kw_wadd_scaled2(kw_wscale2(v, kw_wide_of(turn.x)), kw_wleft2(v), kw_wide_of(turn.y));
}

static inline kw_wide2 kw_wlimit2(kw_wide2 v, float most) {
    kw_wide squared = kw_wdot2(v, v);
    kw_mask over = kw_wless(kw_wide_of(most * most), squared);
    if (!kw_wany(over)) {
        return v;
    }
    const kw_wide one = kw_wide_of(1.0f);
    kw_wide factor = kw_wdiv(kw_wide_of(most), kw_wsqrt(kw_wselect(over, squared, one)));
    return kw_wscale2(v, kw_wselect(over, factor, one));
}

// Adds each lane to its own of four vectors in a row.
static inline void kw_wide2_add_to(kw_vec2 four[KW_LANES], kw_wide2 v) {
    float x[KW_LANES], y[KW_LANES];
    kw_wide_store(x, v.x);
    kw_wide_store(y, v.y);
    kw_wide_store(four, kw_wadd(kw_wide_load(four), kw_wide_of4(x[0], y[0], x[1], y[1])));
    kw_wide_store(four + 2, kw_wadd(kw_wide_load(four + 2), kw_wide_of4(x[2], y[2], x[3], y[3])));
}

#endif
