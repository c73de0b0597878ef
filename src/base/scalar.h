// Arithmetic on single numbers. The C library's transcendental functions differ between machines,
// so the library has its own; sqrt, fabs and floor are exact everywhere, and are used as they are.
#ifndef KW_BASE_SCALAR_H
#define KW_BASE_SCALAR_H

#include "base/strict.h"

#include <math.h>
#include <string.h>

#define KW_PI 3.14159265358979323846f
#define KW_TAU 6.28318530717958647692f
#define KW_TAU_DOUBLE 6.28318530717958647692

// The g in which designers state grip and lean, whatever a world's gravity is.
#define KW_STANDARD_GRAVITY 9.81f

// Compare and select, because the processors' own min and max disagree on signed zero.
static inline float kw_min(float a, float b) {
    return a < b ? a : b;
}

static inline float kw_max(float a, float b) {
    return a > b ? a : b;
}

static inline float kw_clamp(float value, float low, float high) {
    return kw_min(kw_max(value, low), high);
}

static inline float kw_lerp(float from, float to, float share) {
    return from + (to - from) * share;
}

// -1 for negative values, else 1.
static inline float kw_sign(float value) {
    return value < 0.0f ? -1.0f : 1.0f;
}

// `from`, moved toward `to` by no more than `most`.
static inline float kw_approach(float from, float to, float most) {
    return kw_clamp(to, from - most, from + most);
}

// What is `left` of a time after a tick of `seconds`. It ends at the tick nearest to when it is
// due.
static inline float kw_count_down(float left, float seconds) {
    return left > 1.5f * seconds ? left - seconds : 0.0f;
}

// For decaying state, which must reach zero before it reaches the subnormal numbers that some
// processors flush and others do not.
#define KW_TINY 1e-12f
static inline float kw_snap(float value) {
    return fabsf(value) < KW_TINY ? 0.0f : value;
}

static inline uint32_t kw_bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline bool kw_is_finite(double value) {
    return fabs(value) <= DBL_MAX;
}

static inline uint32_t kw_min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t kw_max_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

// The place of the lowest bit that is set. One must be.
static inline uint32_t kw_lowest_bit(uint32_t bits) {
#ifdef __GNUC__
    return (uint32_t)__builtin_ctz(bits);
#else
    uint32_t place = 0;
    for (; (bits & 1U) == 0; bits >>= 1U) {
        place++;
    }
    return place;
#endif
}

typedef struct kw_sine_cosine {
    float sine, cosine;
} kw_sine_cosine;

// Each is within one unit in the last place, for angles up to 1e6 rad.
kw_sine_cosine kw_sin_cos(float angle);
float kw_atan2(float y, float x);
float kw_exp(float x);

static inline float kw_sin(float angle) {
    return kw_sin_cos(angle).sine;
}

static inline float kw_cos(float angle) {
    return kw_sin_cos(angle).cosine;
}

#endif
