// Each function reduces its argument and sums a Taylor series in double, far enough that only the
// final rounding to float is left.
#include "base/scalar.h"

#include <string.h>

static const double half_pi = KW_TAU_DOUBLE / 4.0;

// coefficients[0] + coefficients[1] x + ...
static inline double polynomial(const double *coefficients, size_t count, double x) {
    double sum = coefficients[count - 1];
    for (size_t i = count - 1; i > 0; i--) {
        sum = sum * x + coefficients[i - 1];
    }
    return sum;
}

static inline int64_t nearest_integer(double value) {
    return (int64_t)(value < 0.0 ? value - 0.5 : value + 0.5);
}

kw_sine_cosine kw_sin_cos(float angle) {
    static const double sine_terms[] = {1.0,           -1.0 / 6.0,     1.0 / 120.0,
                                        -1.0 / 5040.0, 1.0 / 362880.0, -1.0 / 39916800.0};
    static const double cosine_terms[] = {1.0,          -1.0 / 2.0,    1.0 / 24.0,
                                          -1.0 / 720.0, 1.0 / 40320.0, -1.0 / 3628800.0};
    // pi / 2 in two parts, the first with so few bits that its product with the count is exact.
    static const double half_pi_high = 1.5707963267341256;
    static const double half_pi_low = 6.077100506506192e-11;
    static const float largest_angle = 1e15f;

    if (!(fabsf(angle) < largest_angle)) {
        return (kw_sine_cosine){0.0f, 1.0f};
    }
    int64_t quarters = nearest_integer((double)angle * (1.0 / half_pi));
    double x = ((double)angle - (double)quarters * half_pi_high) - (double)quarters * half_pi_low;
    float sine = (float)(x * polynomial(sine_terms, KW_COUNT_OF(sine_terms), x * x));
    float cosine = (float)polynomial(cosine_terms, KW_COUNT_OF(cosine_terms), x * x);
    switch ((uint64_t)quarters & 3U) {
    case 0:
        return (kw_sine_cosine){sine, cosine};
    case 1:
        return (kw_sine_cosine){cosine, -sine};
    case 2:
        return (kw_sine_cosine){-sine, -cosine};
    default:
        return (kw_sine_cosine){-cosine, sine};
    }
}

// For a ratio of 0 to 1.
static double arctangent(double ratio) {
    static const double terms[] = {1.0,         -1.0 / 3.0, 1.0 / 5.0,   -1.0 / 7.0, 1.0 / 9.0,
                                   -1.0 / 11.0, 1.0 / 13.0, -1.0 / 15.0, 1.0 / 17.0, -1.0 / 19.0};
    static const double tan_eighth_pi = 0.41421356237309503;

    // atan(r) = pi / 4 + atan((r - 1) / (r + 1)) keeps the series' argument small.
    bool shifted = ratio > tan_eighth_pi;
    double x = shifted ? (ratio - 1.0) / (ratio + 1.0) : ratio;
    return (shifted ? half_pi / 2.0 : 0.0) + x * polynomial(terms, KW_COUNT_OF(terms), x * x);
}

float kw_atan2(float y, float x) {
    double rise = fabs((double)y);
    double run = fabs((double)x);
    if (rise == 0.0 && run == 0.0) {
        return 0.0f;
    }
    double angle = rise > run ? half_pi - arctangent(run / rise) : arctangent(rise / run);
    if (x < 0.0f) {
        angle = 2.0 * half_pi - angle;
    }
    return (float)(y < 0.0f ? -angle : angle);
}

float kw_exp(float x) {
    static const double terms[] = {1.0,         1.0,         1.0 / 2.0,    1.0 / 6.0,    1.0 / 24.0,
                                   1.0 / 120.0, 1.0 / 720.0, 1.0 / 5040.0, 1.0 / 40320.0};
    static const double ln2 = 0.6931471805599453;
    // Outside these the result is not a normal float.
    static const float lowest = -87.0f;
    static const float highest = 88.0f;
    enum {
        EXPONENT_BIAS = 1023,
        MANTISSA_BITS = 52
    };

    if (!(x > lowest)) {
        return 0.0f;
    }
    double clamped = (double)kw_min(x, highest);
    int64_t doublings = nearest_integer(clamped * (1.0 / ln2));
    uint64_t bits = (uint64_t)(doublings + EXPONENT_BIAS) << MANTISSA_BITS;
    double power_of_two;
    memcpy(&power_of_two, &bits, sizeof power_of_two);
    double rest = clamped - (double)doublings * ln2;
    return (float)(power_of_two * polynomial(terms, KW_COUNT_OF(terms), rest));
}
