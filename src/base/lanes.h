// Four floats worked on at once: SSE2, NEON, WebAssembly SIMD or plain C. Every operation is one
// IEEE operation or a select, so all give the same bits, and no lane affects another.
#ifndef KW_BASE_LANES_H
#define KW_BASE_LANES_H

#include "base/rotation.h"

#define KW_LANES 4
#define KW_ALL_LANES ((1U << KW_LANES) - 1)

#if !defined(KW_NO_SIMD) && \
    (defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2))
#include "base/lanes_sse2.h"
#elif !defined(KW_NO_SIMD) && (defined(__aarch64__) || defined(_M_ARM64))
#include "base/lanes_neon.h"
#elif !defined(KW_NO_SIMD) && defined(__wasm_simd128__)
#include "base/lanes_wasm.h"
#else
#include "base/lanes_plain.h"
#endif

// For kw_wide_gather: the four floats that lie `at` bytes into one lane's struct.
static inline kw_wide kw_load_square_row(const void *const *plain, size_t at) {
    return kw_wide_load((const char *)*plain + at);
}

static inline void kw_store_square_row(void *const *plain, size_t at, kw_wide row) {
    kw_wide_store((char *)*plain + at, row);
}

#include "base/lanes_any.h"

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

static inline kw_wide3 kw_wide3_of4(kw_vec3 a, kw_vec3 b, kw_vec3 c, kw_vec3 d) {
    return (kw_wide3){kw_wide_of4(a.x, b.x, c.x, d.x), kw_wide_of4(a.y, b.y, c.y, d.y),
                      kw_wide_of4(a.z, b.z, c.z, d.z)};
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

#endif
