// The operations of base/lanes.h, for NEON on AArch64. Its own min and max treat signed zero
// differently from SSE's, so they are not used.
#ifndef KW_BASE_LANES_NEON_H
#define KW_BASE_LANES_NEON_H

#include "base/strict.h"

#include <arm_neon.h>

typedef float32x4_t kw_wide;
typedef uint32x4_t kw_mask;

static inline kw_wide kw_wide_of(float value) {
    return vdupq_n_f32(value);
}

static inline kw_wide kw_wide_of4(float a, float b, float c, float d) {
    const float lanes[4] = {a, b, c, d};
    return vld1q_f32(lanes);
}

static inline kw_wide kw_wide_load(const void *floats) {
    return vld1q_f32((const float *)floats);
}

static inline void kw_wide_store(void *floats, kw_wide a) {
    vst1q_f32((float *)floats, a);
}

static inline kw_wide kw_wadd(kw_wide a, kw_wide b) {
    return vaddq_f32(a, b);
}

static inline kw_wide kw_wsub(kw_wide a, kw_wide b) {
    return vsubq_f32(a, b);
}

static inline kw_wide kw_wmul(kw_wide a, kw_wide b) {
    return vmulq_f32(a, b);
}

static inline kw_wide kw_wdiv(kw_wide a, kw_wide b) {
    return vdivq_f32(a, b);
}

static inline kw_wide kw_wsqrt(kw_wide a) {
    return vsqrtq_f32(a);
}

static inline kw_wide kw_wmin(kw_wide a, kw_wide b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

static inline kw_wide kw_wmax(kw_wide a, kw_wide b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

static inline kw_wide kw_wabs(kw_wide a) {
    return vabsq_f32(a);
}

static inline kw_mask kw_wless(kw_wide a, kw_wide b) {
    return vcltq_f32(a, b);
}

static inline kw_mask kw_wboth(kw_mask a, kw_mask b) {
    return vandq_u32(a, b);
}

static inline kw_wide kw_wselect(kw_mask mask, kw_wide yes, kw_wide no) {
    return vbslq_f32(mask, yes, no);
}

static inline bool kw_wany(kw_mask mask) {
    return vmaxvq_u32(mask) != 0;
}

// Bit i is lane i.
static inline uint32_t kw_wbits(kw_mask mask) {
    static const uint32_t weights[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(weights)));
}

static inline void kw_wide_transpose(kw_wide *a, kw_wide *b, kw_wide *c, kw_wide *d) {
    kw_wide ac_low = vzip1q_f32(*a, *c), ac_high = vzip2q_f32(*a, *c);
    kw_wide bd_low = vzip1q_f32(*b, *d), bd_high = vzip2q_f32(*b, *d);
    *a = vzip1q_f32(ac_low, bd_low);
    *b = vzip2q_f32(ac_low, bd_low);
    *c = vzip1q_f32(ac_high, bd_high);
    *d = vzip2q_f32(ac_high, bd_high);
}

#endif
