// The operations of base/lanes.h, for SSE2.
#ifndef KW_BASE_LANES_SSE2_H
#define KW_BASE_LANES_SSE2_H

#include "base/strict.h"

#include <emmintrin.h>

typedef __m128 kw_wide;
typedef __m128 kw_mask;

static inline kw_wide kw_wide_of(float value) {
    return _mm_set1_ps(value);
}

static inline kw_wide kw_wide_of4(float a, float b, float c, float d) {
    return _mm_setr_ps(a, b, c, d);
}

static inline kw_wide kw_wide_load(const void *floats) {
    return _mm_loadu_ps((const float *)floats);
}

static inline void kw_wide_store(void *floats, kw_wide a) {
    _mm_storeu_ps((float *)floats, a);
}

static inline kw_wide kw_wadd(kw_wide a, kw_wide b) {
    return _mm_add_ps(a, b);
}

static inline kw_wide kw_wsub(kw_wide a, kw_wide b) {
    return _mm_sub_ps(a, b);
}

static inline kw_wide kw_wmul(kw_wide a, kw_wide b) {
    return _mm_mul_ps(a, b);
}

static inline kw_wide kw_wdiv(kw_wide a, kw_wide b) {
    return _mm_div_ps(a, b);
}

static inline kw_wide kw_wsqrt(kw_wide a) {
    return _mm_sqrt_ps(a);
}

static inline kw_wide kw_wmin(kw_wide a, kw_wide b) {
    return _mm_min_ps(a, b);
}

static inline kw_wide kw_wmax(kw_wide a, kw_wide b) {
    return _mm_max_ps(a, b);
}

static inline kw_wide kw_wabs(kw_wide a) {
    return _mm_andnot_ps(_mm_set1_ps(-0.0f), a);
}

static inline kw_mask kw_wless(kw_wide a, kw_wide b) {
    return _mm_cmplt_ps(a, b);
}

static inline kw_mask kw_wboth(kw_mask a, kw_mask b) {
    return _mm_and_ps(a, b);
}

static inline kw_wide kw_wselect(kw_mask mask, kw_wide yes, kw_wide no) {
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}

static inline bool kw_wany(kw_mask mask) {
    return _mm_movemask_ps(mask) != 0;
}

// Bit i is lane i.
static inline uint32_t kw_wbits(kw_mask mask) {
    return (uint32_t)_mm_movemask_ps(mask);
}

static inline void kw_wide_transpose(kw_wide *a, kw_wide *b, kw_wide *c, kw_wide *d) {
    _MM_TRANSPOSE4_PS(*a, *b, *c, *d);
}

#endif
