// Arithmetic on lanes that is the same however many they are. Include base/lanes.h, which has four,
// or base/lanes_avx.h, which has eight: both end by including this.
#ifndef KW_BASE_LANES_ANY_H
#define KW_BASE_LANES_ANY_H

#include "base/rotation.h"

static inline kw_wide kw_wclamp(kw_wide value, kw_wide low, kw_wide high) {
    return kw_wmin(kw_wmax(value, low), high);
}

static inline kw_wide kw_wneg(kw_wide value) {
    return kw_wsub(kw_wide_of(0.0f), value);
}

// As kw_snap.
static inline kw_wide kw_wsnap(kw_wide value) {
    return kw_wselect(kw_wless(kw_wabs(value), kw_wide_of(KW_TINY)), kw_wide_of(0.0f), value);
}

// Within -most to most.
static inline kw_wide kw_wlimit(kw_wide value, kw_wide most) {
    return kw_wclamp(value, kw_wneg(most), most);
}

// a + b * factor
static inline kw_wide kw_wadd_scaled(kw_wide a, kw_wide b, kw_wide factor) {
    return kw_wadd(a, kw_wmul(b, factor));
}

typedef struct kw_wide3 {
    kw_wide x, y, z;
} kw_wide3;

static inline kw_wide3 kw_wide3_of(kw_vec3 v) {
    return (kw_wide3){kw_wide_of(v.x), kw_wide_of(v.y), kw_wide_of(v.z)};
}

static inline kw_wide3 kw_wadd3(kw_wide3 a, kw_wide3 b) {
    return (kw_wide3){kw_wadd(a.x, b.x), kw_wadd(a.y, b.y), kw_wadd(a.z, b.z)};
}

static inline kw_wide3 kw_wsub3(kw_wide3 a, kw_wide3 b) {
    return (kw_wide3){kw_wsub(a.x, b.x), kw_wsub(a.y, b.y), kw_wsub(a.z, b.z)};
}

static inline kw_wide3 kw_wscale3(kw_wide3 v, kw_wide factor) {
    return (kw_wide3){kw_wmul(v.x, factor), kw_wmul(v.y, factor), kw_wmul(v.z, factor)};
}

static inline kw_wide3 kw_wadd_scaled3(kw_wide3 a, kw_wide3 b, kw_wide factor) {
    return kw_wadd3(a, kw_wscale3(b, factor));
}

static inline kw_wide3 kw_wide3_abs(kw_wide3 v) {
    return (kw_wide3){kw_wabs(v.x), kw_wabs(v.y), kw_wabs(v.z)};
}

// As kw_mat3_apply.
static inline kw_wide3 kw_wide3_transform(const kw_mat3 *m, kw_wide3 v) {
    kw_wide3 sum = kw_wadd_scaled3(kw_wscale3(kw_wide3_of(m->x), v.x), kw_wide3_of(m->y), v.y);
    return kw_wadd_scaled3(sum, kw_wide3_of(m->z), v.z);
}

static inline kw_wide kw_wdot(kw_wide3 a, kw_wide3 b) {
    return kw_wadd(kw_wadd(kw_wmul(a.x, b.x), kw_wmul(a.y, b.y)), kw_wmul(a.z, b.z));
}

static inline kw_wide3 kw_wcross(kw_wide3 a, kw_wide3 b) {
    return (kw_wide3){kw_wsub(kw_wmul(a.y, b.z), kw_wmul(a.z, b.y)),
                      kw_wsub(kw_wmul(a.z, b.x), kw_wmul(a.x, b.z)),
                      kw_wsub(kw_wmul(a.x, b.y), kw_wmul(a.y, b.x))};
}

static inline kw_wide3 kw_wselect3(kw_mask mask, kw_wide3 yes, kw_wide3 no) {
    return (kw_wide3){kw_wselect(mask, yes.x, no.x), kw_wselect(mask, yes.y, no.y),
                      kw_wselect(mask, yes.z, no.z)};
}

// A transpose turns squares of this many floats a side.
#define KW_SQUARE 4

// Turns one struct of floats for each lane into one struct of lanes with the same members.
// `size` is that of the plain struct, and a multiple of KW_SQUARE floats.
static inline void kw_wide_gather(void *wide, const void *const plain[KW_LANES], size_t size) {
    for (size_t at = 0; at < size; at += KW_SQUARE * sizeof(float)) {
        kw_wide a = kw_load_square_row(&plain[0], at), b = kw_load_square_row(&plain[1], at);
        kw_wide c = kw_load_square_row(&plain[2], at), d = kw_load_square_row(&plain[3], at);
        kw_wide_transpose(&a, &b, &c, &d);
        char *out = (char *)wide + at * KW_LANES;
        kw_wide_store(out, a);
        kw_wide_store(out + sizeof(kw_wide), b);
        kw_wide_store(out + 2 * sizeof(kw_wide), c);
        kw_wide_store(out + 3 * sizeof(kw_wide), d);
    }
}

// The reverse of kw_wide_gather.
static inline void kw_wide_scatter(const void *wide, void *const plain[KW_LANES], size_t size) {
    for (size_t at = 0; at < size; at += KW_SQUARE * sizeof(float)) {
        const char *in = (const char *)wide + at * KW_LANES;
        kw_wide a = kw_wide_load(in);
        kw_wide b = kw_wide_load(in + sizeof(kw_wide));
        kw_wide c = kw_wide_load(in + 2 * sizeof(kw_wide));
        kw_wide d = kw_wide_load(in + 3 * sizeof(kw_wide));
        kw_wide_transpose(&a, &b, &c, &d);
        kw_store_square_row(&plain[0], at, a);
        kw_store_square_row(&plain[1], at, b);
        kw_store_square_row(&plain[2], at, c);
        kw_store_square_row(&plain[3], at, d);
    }
}

#endif
