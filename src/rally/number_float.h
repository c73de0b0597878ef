// The kernel's numbers in floating point. number_fixed.h explains the names; here a real and a fine
// are the same thing.
#ifndef KW_RALLY_NUMBER_FLOAT_H
#define KW_RALLY_NUMBER_FLOAT_H

#include "base/vec.h"
#include "motion/spring.h"

#include "kartwheel/rally.h"

typedef float real;
typedef float fine;
typedef double coordinate;
typedef kw_vec3 vec;
typedef kw_point place;
typedef kw_rally_def car_def;
typedef kw_spring_gains spring_gains;

#define REAL(top, bottom) ((float)(top) / (float)(bottom))
#define FINE(top, bottom) REAL(top, bottom)

static inline real mul(real value, fine factor) {
    return value * factor;
}

static inline real times(real value, real factor) {
    return value * factor;
}

static inline real over(real value, fine divisor) {
    return value / divisor;
}

static inline real divide(real value, real divisor) {
    return value / divisor;
}

static inline fine refine(real value) {
    return value;
}

static inline real coarsen(fine value) {
    return value;
}

static inline fine from_whole(int32_t whole) {
    return (float)whole;
}

static inline int32_t whole_below(fine value) {
    int32_t toward_zero = (int32_t)value;
    return (float)toward_zero > value ? toward_zero - 1 : toward_zero;
}

static inline real snap(real value) {
    return kw_snap(value);
}

static inline real dot(vec a, vec b) {
    return kw_dot(a, b);
}

static inline vec cross(vec a, vec b) {
    return kw_cross(a, b);
}

static inline real measure(vec v, vec *direction) {
    float length = kw_length(v);
    *direction = length > 1e-12f ? kw_scale(v, 1.0f / length) : KW_ZERO;
    return length;
}

static inline fine offset_along(coordinate from, coordinate to) {
    return kw_clamp((float)(to - from), -256.0f, 256.0f);
}

static inline int32_t count_cells(coordinate at, real cell, fine *left) {
    double cells = at / (double)cell;
    int32_t whole = (int32_t)cells;
    *left = (float)(cells - whole);
    return whole;
}

static inline real spring_stiffness(real frequency) {
    return kw_spring_stiffness(1.0f, frequency);
}

static inline real spring_damping(real frequency, real damping_ratio) {
    return kw_spring_damping(1.0f, frequency, damping_ratio);
}

static inline spring_gains spring_prepare(real stiffness, real damping, fine inverse_mass,
                                          fine seconds) {
    return kw_spring_prepare(stiffness, damping, inverse_mass, seconds);
}

static inline real spring_pull(spring_gains gains, fine stretch, real speed) {
    return kw_spring_pull(gains, stretch, speed);
}

static inline real torque_sample(const car_def *def, int32_t index) {
    return kw_curve_evaluate(&def->engine.torque, REAL(index, KW_RALLY_TORQUE_SAMPLES - 1));
}

static inline void set_torque_sample(car_def *def, int32_t index, real torque) {
    def->engine.torque.count = (uint32_t)index + 1;
    def->engine.torque.keys[index] = (kw_vec2){REAL(index, KW_RALLY_TORQUE_SAMPLES - 1), torque};
}

#endif
