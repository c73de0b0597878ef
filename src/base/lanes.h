// Several floats worked on at once: SSE2, NEON, or plain C. Every operation is one IEEE operation
// or a select, so all three give the same bits, and no lane affects another.
#ifndef KW_BASE_LANES_H
#define KW_BASE_LANES_H

#include "base/scalar.h"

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

// Within -most to most.
static inline kw_wide kw_wlimit(kw_wide value, kw_wide most) {
    return kw_wclamp(value, kw_wsub(kw_wide_of(0.0f), most), most);
}

// a + b * factor
static inline kw_wide kw_wadd_scaled(kw_wide a, kw_wide b, kw_wide factor) {
    return kw_wadd(a, kw_wmul(b, factor));
}

typedef struct kw_wide3 {
    kw_wide x, y, z;
} kw_wide3;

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
