// Eight lanes, for x86 processors that have AVX. A source file includes this in place of
// base/lanes.h, and must run only where kw_has_avx holds. The bits are those of four lanes.
#ifndef KW_BASE_LANES_AVX_H
#define KW_BASE_LANES_AVX_H

#include "base/strict.h"

#include <immintrin.h>

#define KW_LANES 8

typedef __m256 kw_wide;
typedef __m256 kw_mask;

static inline kw_wide kw_wide_of(float value) {
    return _mm256_set1_ps(value);
}

static inline kw_wide kw_wide_load(const void *floats) {
    return _mm256_loadu_ps((const float *)floats);
}

static inline void kw_wide_store(void *floats, kw_wide a) {
    _mm256_storeu_ps((float *)floats, a);
}

static inline kw_wide kw_wadd(kw_wide a, kw_wide b) {
    return _mm256_add_ps(a, b);
}

static inline kw_wide kw_wsub(kw_wide a, kw_wide b) {
    return _mm256_sub_ps(a, b);
}

static inline kw_wide kw_wmul(kw_wide a, kw_wide b) {
    return _mm256_mul_ps(a, b);
}

static inline kw_wide kw_wdiv(kw_wide a, kw_wide b) {
    return _mm256_div_ps(a, b);
}

static inline kw_wide kw_wmin(kw_wide a, kw_wide b) {
    return _mm256_min_ps(a, b);
}

static inline kw_wide kw_wmax(kw_wide a, kw_wide b) {
    return _mm256_max_ps(a, b);
}

static inline kw_wide kw_wabs(kw_wide a) {
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0f), a);
}

static inline kw_mask kw_wless(kw_wide a, kw_wide b) {
    return _mm256_cmp_ps(a, b, _CMP_LT_OS);
}

static inline kw_mask kw_wboth(kw_mask a, kw_mask b) {
    return _mm256_and_ps(a, b);
}

static inline kw_wide kw_wselect(kw_mask mask, kw_wide yes, kw_wide no) {
    return _mm256_or_ps(_mm256_and_ps(mask, yes), _mm256_andnot_ps(mask, no));
}

static inline bool kw_wany(kw_mask mask) {
    return _mm256_movemask_ps(mask) != 0;
}

// Turns two squares: the first four lanes, and the last.
static inline void kw_wide_transpose(kw_wide *a, kw_wide *b, kw_wide *c, kw_wide *d) {
    kw_wide ab_low = _mm256_unpacklo_ps(*a, *b), ab_high = _mm256_unpackhi_ps(*a, *b);
    kw_wide cd_low = _mm256_unpacklo_ps(*c, *d), cd_high = _mm256_unpackhi_ps(*c, *d);
    *a = _mm256_shuffle_ps(ab_low, cd_low, _MM_SHUFFLE(1, 0, 1, 0));
    *b = _mm256_shuffle_ps(ab_low, cd_low, _MM_SHUFFLE(3, 2, 3, 2));
    *c = _mm256_shuffle_ps(ab_high, cd_high, _MM_SHUFFLE(1, 0, 1, 0));
    *d = _mm256_shuffle_ps(ab_high, cd_high, _MM_SHUFFLE(3, 2, 3, 2));
}

// A row of both squares: four floats from one lane's struct, and from that of the lane four on.
static inline kw_wide kw_load_square_row(const void *const *plain, size_t at) {
    const void *first = (const char *)plain[0] + at, *second = (const char *)plain[4] + at;
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(first)), _mm_loadu_ps(second),
                                1);
}

static inline void kw_store_square_row(void *const *plain, size_t at, kw_wide row) {
    void *first = (char *)plain[0] + at, *second = (char *)plain[4] + at;
    _mm_storeu_ps(first, _mm256_castps256_ps128(row));
    _mm_storeu_ps(second, _mm256_extractf128_ps(row, 1));
}

#include "base/lanes_any.h"

#endif
