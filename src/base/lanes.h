// Several floats worked on at once: SSE2, NEON, or plain C. Every operation is one IEEE operation
// or a select, so all three give the same bits, and no lane affects another.
#ifndef KW_BASE_LANES_H
#define KW_BASE_LANES_H

#include "base/rotation.h"

#define KW_LANES 4

#if !defined(KW_NO_SIMD) && \
    (defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2))
#include "base/lanes_sse2.h"
#elif !defined(KW_NO_SIMD) && (defined(__aarch64__) || defined(_M_ARM64))
#include "base/lanes_neon.h"
#else
#include "base/lanes_plain.h"
#endif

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

// Lane i is set if bit i is.
static inline kw_mask kw_wmask(uint32_t bits) {
    static const float lanes[1U << KW_LANES][KW_LANES] = {
        {0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 1, 0},
        {0, 1, 1, 0}, {1, 1, 1, 0}, {0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1},
        {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1}};
    return kw_wless(kw_wide_of(0.0f), kw_wide_load(lanes[bits]));
}

// Both take lanes in pairs, so that mirror images round alike.
static inline float kw_wide_sum(kw_wide value) {
    float lanes[KW_LANES];
    kw_wide_store(lanes, value);
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

static inline float kw_wide_largest(kw_wide value) {
    float lanes[KW_LANES];
    kw_wide_store(lanes, value);
    return kw_max(kw_max(lanes[0], lanes[1]), kw_max(lanes[2], lanes[3]));
}

// Within -most to most.
static inline kw_wide kw_wlimit(kw_wide value, kw_wide most) {
    return kw_wclamp(value, kw_wneg(most), most);
}

// a + b * factor
static inline kw_wide kw_wadd_scaled(kw_wide a, kw_wide b, kw_wide factor) {
    return kw_wadd(a, kw_wmul(b, factor));
}

// One vector in the first three lanes, for work that is the same on each axis. A float must follow
// it in memory, and lands in the last lane.
static inline kw_wide kw_axes_of(const kw_vec3 *v) {
    return kw_wide_load(v);
}

static inline kw_vec3 kw_vec3_of(kw_wide v) {
    float lanes[KW_LANES];
    kw_wide_store(lanes, v);
    return kw_v3(lanes[0], lanes[1], lanes[2]);
}

// x v.x + y v.y + z v.z, as kw_mat3_apply.
static inline kw_wide kw_combine(kw_wide x, kw_wide y, kw_wide z, kw_vec3 v) {
    kw_wide sum = kw_wadd_scaled(kw_wmul(x, kw_wide_of(v.x)), y, kw_wide_of(v.y));
    return kw_wadd_scaled(sum, z, kw_wide_of(v.z));
}

typedef struct kw_wide3 {
    kw_wide x, y, z;
} kw_wide3;

static inline kw_wide3 kw_wide3_of(kw_vec3 v) {
    return (kw_wide3){kw_wide_of(v.x), kw_wide_of(v.y), kw_wide_of(v.z)};
}

// Reads a vector for each lane, `stride` bytes apart, and into `after` the float that follows each.
static inline kw_wide3 kw_wide3_gather(const void *first, size_t stride, kw_wide *after) {
    const char *bytes = first;
    kw_wide3 v = {kw_wide_load(bytes), kw_wide_load(bytes + stride),
                  kw_wide_load(bytes + 2 * stride)};
    *after = kw_wide_load(bytes + 3 * stride);
    kw_wide_transpose(&v.x, &v.y, &v.z, after);
    return v;
}

// The reverse. It writes in order, so with a stride of one vector only the last `after` stays.
static inline void kw_wide3_scatter(void *first, size_t stride, kw_wide3 v, kw_wide after) {
    char *bytes = first;
    kw_wide_transpose(&v.x, &v.y, &v.z, &after);
    kw_wide_store(bytes, v.x);
    kw_wide_store(bytes + stride, v.y);
    kw_wide_store(bytes + 2 * stride, v.z);
    kw_wide_store(bytes + 3 * stride, after);
}

// Of all lanes, in pairs.
static inline kw_vec3 kw_wide3_sum(kw_wide3 v) {
    kw_wide spare = v.z;
    kw_wide_transpose(&v.x, &v.y, &v.z, &spare);
    float sum[KW_LANES];
    kw_wide_store(sum, kw_wadd(kw_wadd(v.x, v.y), kw_wadd(v.z, spare)));
    return kw_v3(sum[0], sum[1], sum[2]);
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

// Turns one struct of floats for each lane into one struct of lanes with the same members.
// `size` is that of the plain struct, and a multiple of KW_LANES floats.
static inline void kw_wide_gather(void *wide, const void *const plain[KW_LANES], size_t size) {
    for (size_t at = 0; at < size; at += sizeof(kw_wide)) {
        kw_wide a = kw_wide_load((const char *)plain[0] + at);
        kw_wide b = kw_wide_load((const char *)plain[1] + at);
        kw_wide c = kw_wide_load((const char *)plain[2] + at);
        kw_wide d = kw_wide_load((const char *)plain[3] + at);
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
    for (size_t at = 0; at < size; at += sizeof(kw_wide)) {
        const char *in = (const char *)wide + at * KW_LANES;
        kw_wide a = kw_wide_load(in);
        kw_wide b = kw_wide_load(in + sizeof(kw_wide));
        kw_wide c = kw_wide_load(in + 2 * sizeof(kw_wide));
        kw_wide d = kw_wide_load(in + 3 * sizeof(kw_wide));
        kw_wide_transpose(&a, &b, &c, &d);
        kw_wide_store((char *)plain[0] + at, a);
        kw_wide_store((char *)plain[1] + at, b);
        kw_wide_store((char *)plain[2] + at, c);
        kw_wide_store((char *)plain[3] + at, d);
    }
}

#endif
