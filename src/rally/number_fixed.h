// The kernel's numbers in fixed point. number_float.h has the same names over float.
//
// A `real` is 1.19.12: a place, a velocity, a rate. A `fine` is a real that counts 256ths: a length
// within a car, a direction, a share. A substep is 1/256 s, so a velocity in m/s is bit for bit the
// fine length that it covers in one, and no motion is too slow to move a point.
//
// Products take 64 bits and round half away from zero. A shift alone would round down, and every
// parked car would creep toward minus infinity.
#ifndef KW_RALLY_NUMBER_FIXED_H
#define KW_RALLY_NUMBER_FIXED_H

#include "base/strict.h"

#include "kartwheel/rally_fixed.h"

_Static_assert(((int64_t)-3 >> 1) == -2, "a right shift must keep the sign");

typedef int32_t real;
typedef int32_t fine;
typedef int32_t coordinate;
typedef kw_fixed_vec3 vec;
typedef kw_fixed_vec3 place;
typedef kw_fixed_rally_def car_def;

enum {
    REAL_BITS = 12,
    FINE_BITS = 20,
    FINES_PER_REAL = 1 << (FINE_BITS - REAL_BITS)
};

// Constants, as fractions of whole numbers that are not negative.
#define FRACTION(top, bottom, bits) \
    ((int32_t)((((int64_t)(top) << (bits)) + (bottom) / 2) / (bottom)))
#define REAL(top, bottom) FRACTION(top, bottom, REAL_BITS)
#define FINE(top, bottom) FRACTION(top, bottom, FINE_BITS)

static inline int32_t round_off(int64_t product, int bits) {
    return (int32_t)((product + ((int64_t)1 << (bits - 1)) + (product >> 63)) >> bits);
}

static inline int32_t saturate(int64_t value) {
    return value > INT32_MAX ? INT32_MAX : (int32_t)(value < -INT32_MAX ? -INT32_MAX : value);
}

// Each of the next four gives a result of the same kind as `value`. `over` and `divide` saturate,
// and their divisor is not zero. One number `over` another of its own kind is a fine.
static inline real mul(real value, fine factor) {
    return round_off((int64_t)value * factor, FINE_BITS);
}

static inline real times(real value, real factor) {
    return round_off((int64_t)value * factor, REAL_BITS);
}

static inline real over(real value, fine divisor) {
    return saturate((int64_t)value * (1 << FINE_BITS) / divisor);
}

static inline real divide(real value, real divisor) {
    return saturate((int64_t)value * (1 << REAL_BITS) / divisor);
}

// Saturates at 2048.
static inline fine refine(real value) {
    return saturate((int64_t)value * FINES_PER_REAL);
}

static inline real coarsen(fine value) {
    return round_off(value, FINE_BITS - REAL_BITS);
}

static inline fine from_whole(int32_t whole) {
    return whole * (1 << FINE_BITS);
}

static inline int32_t whole_below(fine value) {
    return value >> FINE_BITS;
}

static inline real snap(real value) {
    return value;
}

// `b` is fine, and the result is of the kind of `a`.
static inline real dot(vec a, vec b) {
    return round_off((int64_t)a.x * b.x + (int64_t)a.y * b.y + (int64_t)a.z * b.z, FINE_BITS);
}

static inline vec cross(vec a, vec b) {
    return (vec){round_off((int64_t)a.y * b.z - (int64_t)a.z * b.y, FINE_BITS),
                 round_off((int64_t)a.z * b.x - (int64_t)a.x * b.z, FINE_BITS),
                 round_off((int64_t)a.x * b.y - (int64_t)a.y * b.x, FINE_BITS)};
}

// Of a value that is not zero.
static inline int leading_zeros(uint64_t value) {
#if defined(__GNUC__)
    return __builtin_clzll(value);
#else
    int count = 0;
    for (int bits = 32; bits > 0; bits /= 2) {
        if (value >> (64 - bits) == 0) {
            value <<= bits;
            count += bits;
        }
    }
    return count;
#endif
}

// 2^30 / sqrt(x / 2^32) for x from 2^30 up, to 2 parts in 10^7 and with no division: a table that
// is good to 1.6%, then two of Newton's steps, y <- y (3 - x y^2) / 2.
static inline uint32_t inverse_root(uint32_t x) {
    // 2^14 / sqrt((i + 16.5) / 64)
    static const uint16_t guesses[48] = {
        32268, 31332, 30474, 29682, 28949, 28268, 27632, 27038, 26481, 25956, 25462, 24994,
        24552, 24132, 23733, 23354, 22992, 22646, 22315, 21999, 21695, 21404, 21124, 20855,
        20596, 20346, 20106, 19873, 19649, 19431, 19221, 19018, 18821, 18630, 18444, 18264,
        18090, 17920, 17755, 17594, 17438, 17285, 17137, 16992, 16851, 16714, 16579, 16448};
    uint32_t y = (uint32_t)guesses[(x >> 26) - 16] << 16;
    for (int step = 0; step < 2; step++) {
        uint32_t root = (uint32_t)((uint64_t)x * y >> 32);
        uint32_t nearly_one = (uint32_t)((uint64_t)root * y >> 30);
        y = (uint32_t)((uint64_t)y * ((3U << 30) - nearly_one) >> 31);
    }
    return y;
}

// The length of `v`, of the same kind. `direction` is fine, and zero if `v` is. The square stays in
// 64 bits: in 32 it would overflow at 11.3 m.
static inline real measure(vec v, vec *direction) {
    uint64_t square = (uint64_t)((int64_t)v.x * v.x) + (uint64_t)((int64_t)v.y * v.y) +
                      (uint64_t)((int64_t)v.z * v.z);
    if (square == 0) {
        *direction = v;
        return 0;
    }
    int half_shift = leading_zeros(square) / 2;
    uint32_t top = (uint32_t)(square << (2 * half_shift) >> 32);
    int64_t inverse = inverse_root(top);
    int bits = 62 - FINE_BITS - half_shift;
    *direction = (vec){round_off(v.x * inverse, bits), round_off(v.y * inverse, bits),
                       round_off(v.z * inverse, bits)};
    return round_off(top * inverse, 30 + half_shift);
}

// The offset from `from` to `to`. It saturates at 256 m, where nothing touches a car, so that the
// sum of a few of them fits.
static inline fine offset_along(coordinate from, coordinate to) {
    int64_t most = REAL(256, 1);
    int64_t offset = (int64_t)to - from;
    return (fine)((offset > most ? most : (offset < -most ? -most : offset)) * FINES_PER_REAL);
}

// Splits a coordinate into whole cells, and what is left as a share of one.
static inline int32_t count_cells(coordinate at, real cell, fine *left) {
    *left = over(at % cell, cell);
    return at / cell;
}

// The gains and the law of motion/spring.h.
typedef struct spring_gains {
    real per_stretch;
    fine per_speed;
} spring_gains;

static inline real spring_stiffness(real frequency) {
    real omega = mul(frequency, FINE(710, 113));
    return times(omega, omega);
}

static inline real spring_damping(real frequency, real damping_ratio) {
    return 2 * times(mul(frequency, FINE(710, 113)), damping_ratio);
}

static inline spring_gains spring_prepare(real stiffness, real damping, fine inverse_mass,
                                          fine seconds) {
    real per_stretch = mul(stiffness, seconds);
    fine per_speed = times(seconds, damping > per_stretch ? damping : per_stretch);
    fine softening = FINE(1, 1) + mul(per_speed, inverse_mass);
    return (spring_gains){over(per_stretch, softening), over(per_speed, softening)};
}

static inline real spring_pull(spring_gains gains, fine stretch, real speed) {
    return round_off((int64_t)gains.per_stretch * stretch + (int64_t)gains.per_speed * speed,
                     FINE_BITS);
}

static inline real torque_sample(const car_def *def, int32_t index) {
    return def->engine.torque[index];
}

static inline void set_torque_sample(car_def *def, int32_t index, real torque) {
    def->engine.torque[index] = torque;
}

#endif
