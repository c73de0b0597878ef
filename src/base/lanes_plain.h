// The operations of base/lanes.h, in plain C.
#ifndef KW_BASE_LANES_PLAIN_H
#define KW_BASE_LANES_PLAIN_H

#include "base/scalar.h"

#include <string.h>

typedef struct kw_wide {
    float lane[4];
} kw_wide;

typedef struct kw_mask {
    bool lane[4];
} kw_mask;

static inline kw_wide kw_wide_of(float value) {
    return (kw_wide){{value, value, value, value}};
}

static inline kw_wide kw_wide_of4(float a, float b, float c, float d) {
    return (kw_wide){{a, b, c, d}};
}

static inline kw_wide kw_wide_load(const void *floats) {
    kw_wide a;
    memcpy(&a, floats, sizeof a);
    return a;
}

static inline void kw_wide_store(void *floats, kw_wide a) {
    memcpy(floats, &a, sizeof a);
}

static inline kw_wide kw_wadd(kw_wide a, kw_wide b) {
    return (kw_wide){{a.lane[0] + b.lane[0], a.lane[1] + b.lane[1], a.lane[2] + b.lane[2],
                      a.lane[3] + b.lane[3]}};
}

static inline kw_wide kw_wsub(kw_wide a, kw_wide b) {
    return (kw_wide){{a.lane[0] - b.lane[0], a.lane[1] - b.lane[1], a.lane[2] - b.lane[2],
                      a.lane[3] - b.lane[3]}};
}

static inline kw_wide kw_wmul(kw_wide a, kw_wide b) {
    return (kw_wide){{a.lane[0] * b.lane[0], a.lane[1] * b.lane[1], a.lane[2] * b.lane[2],
                      a.lane[3] * b.lane[3]}};
}

static inline kw_wide kw_wdiv(kw_wide a, kw_wide b) {
    return (kw_wide){{a.lane[0] / b.lane[0], a.lane[1] / b.lane[1], a.lane[2] / b.lane[2],
                      a.lane[3] / b.lane[3]}};
}

static inline kw_wide kw_wsqrt(kw_wide a) {
    return (kw_wide){{sqrtf(a.lane[0]), sqrtf(a.lane[1]), sqrtf(a.lane[2]), sqrtf(a.lane[3])}};
}

static inline kw_wide kw_wmin(kw_wide a, kw_wide b) {
    return (kw_wide){{kw_min(a.lane[0], b.lane[0]), kw_min(a.lane[1], b.lane[1]),
                      kw_min(a.lane[2], b.lane[2]), kw_min(a.lane[3], b.lane[3])}};
}

static inline kw_wide kw_wmax(kw_wide a, kw_wide b) {
    return (kw_wide){{kw_max(a.lane[0], b.lane[0]), kw_max(a.lane[1], b.lane[1]),
                      kw_max(a.lane[2], b.lane[2]), kw_max(a.lane[3], b.lane[3])}};
}

static inline kw_wide kw_wabs(kw_wide a) {
    return (kw_wide){{fabsf(a.lane[0]), fabsf(a.lane[1]), fabsf(a.lane[2]), fabsf(a.lane[3])}};
}

static inline kw_mask kw_wless(kw_wide a, kw_wide b) {
    return (kw_mask){{a.lane[0] < b.lane[0], a.lane[1] < b.lane[1], a.lane[2] < b.lane[2],
                      a.lane[3] < b.lane[3]}};
}

static inline kw_mask kw_wboth(kw_mask a, kw_mask b) {
    return (kw_mask){{a.lane[0] && b.lane[0], a.lane[1] && b.lane[1], a.lane[2] && b.lane[2],
                      a.lane[3] && b.lane[3]}};
}

static inline kw_wide kw_wselect(kw_mask mask, kw_wide yes, kw_wide no) {
    return (kw_wide){
        {mask.lane[0] ? yes.lane[0] : no.lane[0], mask.lane[1] ? yes.lane[1] : no.lane[1],
         mask.lane[2] ? yes.lane[2] : no.lane[2], mask.lane[3] ? yes.lane[3] : no.lane[3]}};
}

static inline bool kw_wany(kw_mask mask) {
    return mask.lane[0] || mask.lane[1] || mask.lane[2] || mask.lane[3];
}

// Bit i is lane i.
static inline uint32_t kw_wbits(kw_mask mask) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < 4; i++) {
        bits |= mask.lane[i] ? 1U << i : 0U;
    }
    return bits;
}

static inline void kw_wide_transpose(kw_wide *a, kw_wide *b, kw_wide *c, kw_wide *d) {
    const kw_wide in[4] = {*a, *b, *c, *d};
    kw_wide *const out[4] = {a, b, c, d};
    for (int i = 0; i < 4; i++) {
        *out[i] = (kw_wide){{in[0].lane[i], in[1].lane[i], in[2].lane[i], in[3].lane[i]}};
    }
}

#endif
