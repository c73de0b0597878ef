// The operations of base/lanes.h, for WebAssembly SIMD.
#ifndef KW_BASE_LANES_WASM_H
#define KW_BASE_LANES_WASM_H

#include "base/strict.h"

#include <wasm_simd128.h>

typedef v128_t kw_wide;
typedef v128_t kw_mask;

static inline kw_wide kw_wide_of(float value) {
    return wasm_f32x4_splat(value);
}

static inline kw_wide kw_wide_of4(float a, float b, float c, float d) {
    return wasm_f32x4_make(a, b, c, d);
}

static inline kw_wide kw_wide_load(const void *floats) {
    return wasm_v128_load(floats);
}

static inline void kw_wide_store(void *floats, kw_wide a) {
    wasm_v128_store(floats, a);
}

static inline kw_wide kw_wadd(kw_wide a, kw_wide b) {
    return wasm_f32x4_add(a, b);
}

static inline kw_wide kw_wsub(kw_wide a, kw_wide b) {
    return wasm_f32x4_sub(a, b);
}

static inline kw_wide kw_wmul(kw_wide a, kw_wide b) {
    return wasm_f32x4_mul(a, b);
}

static inline kw_wide kw_wdiv(kw_wide a, kw_wide b) {
    return wasm_f32x4_div(a, b);
}

static inline kw_wide kw_wsqrt(kw_wide a) {
    return wasm_f32x4_sqrt(a);
}

// pmin(b, a) is a < b ? a : b, as kw_min is, and pmax likewise.
static inline kw_wide kw_wmin(kw_wide a, kw_wide b) {
    return wasm_f32x4_pmin(b, a);
}

static inline kw_wide kw_wmax(kw_wide a, kw_wide b) {
    return wasm_f32x4_pmax(b, a);
}

static inline kw_wide kw_wabs(kw_wide a) {
    return wasm_f32x4_abs(a);
}

static inline kw_mask kw_wless(kw_wide a, kw_wide b) {
    return wasm_f32x4_lt(a, b);
}

static inline kw_mask kw_wboth(kw_mask a, kw_mask b) {
    return wasm_v128_and(a, b);
}

static inline kw_wide kw_wselect(kw_mask mask, kw_wide yes, kw_wide no) {
    return wasm_v128_bitselect(yes, no, mask);
}

static inline bool kw_wany(kw_mask mask) {
    return wasm_v128_any_true(mask);
}

// Bit i is lane i.
static inline uint32_t kw_wbits(kw_mask mask) {
    return (uint32_t)wasm_i32x4_bitmask(mask);
}

static inline void kw_wide_transpose(kw_wide *a, kw_wide *b, kw_wide *c, kw_wide *d) {
    kw_wide ab_low = wasm_i32x4_shuffle(*a, *b, 0, 4, 1, 5);
    kw_wide ab_high = wasm_i32x4_shuffle(*a, *b, 2, 6, 3, 7);
    kw_wide cd_low = wasm_i32x4_shuffle(*c, *d, 0, 4, 1, 5);
    kw_wide cd_high = wasm_i32x4_shuffle(*c, *d, 2, 6, 3, 7);
    *a = wasm_i64x2_shuffle(ab_low, cd_low, 0, 2);
    *b = wasm_i64x2_shuffle(ab_low, cd_low, 1, 3);
    *c = wasm_i64x2_shuffle(ab_high, cd_high, 0, 2);
    *d = wasm_i64x2_shuffle(ab_high, cd_high, 1, 3);
}

#endif
