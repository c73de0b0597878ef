// The spring formulas that the models share. None checks its arguments.
#ifndef KW_MOTION_SPRING_H
#define KW_MOTION_SPRING_H

#include "base/scalar.h"

// The mass that a spring between two points feels. 0 if neither can move.
static inline float kw_reduced_mass(float inverse_mass_a, float inverse_mass_b) {
    float sum = inverse_mass_a + inverse_mass_b;
    return sum > 0.0f ? 1.0f / sum : 0.0f;
}

// k = m w^2
static inline float kw_spring_stiffness(float mass, float frequency) {
    float omega = KW_TAU * frequency;
    return mass * omega * omega;
}

// c = 2 m zeta w
static inline float kw_spring_damping(float mass, float frequency, float damping_ratio) {
    return 2.0f * mass * damping_ratio * KW_TAU * frequency;
}

// A spring made ready for steps of one length.
typedef struct kw_spring_gains {
    float per_stretch, per_speed;
} kw_spring_gains;

// Over a step h the impulse is J = -h (k x + c v'), where v' = v + J / m is the speed after it, so
// J = -h (k x + c v) / (1 + h c / m). Backward Euler is the same with c + h k for c. Taking the
// larger of c and h k instead keeps its stability, since no impulse then carries the spring past
// its rest length, and adds no damping to a spring that has enough of its own.
//
// `inverse_mass` is the sum of both ends'. Springs that share a point must be applied one after
// another, each seeing the velocities that the last one left.
static inline kw_spring_gains kw_spring_prepare(float stiffness, float damping, float inverse_mass,
                                                float seconds) {
    float resistance = kw_max(damping, seconds * stiffness);
    float share = seconds / (1.0f + seconds * resistance * inverse_mass);
    return (kw_spring_gains){share * stiffness, share * resistance};
}

// The impulse that pulls the ends together, given how fast they are parting.
static inline float kw_spring_pull(kw_spring_gains gains, float stretch, float speed) {
    return gains.per_stretch * stretch + gains.per_speed * speed;
}

// What one step of a damped spring makes of an offset from its target, and of a rate.
typedef struct kw_spring_step {
    float offset_kept, offset_for_rate, rate_kept, rate_for_offset;
} kw_spring_step;

// The exact step multiplies (offset, rate) by exp(Z), with Z = h [0 1; -w^2 -2 zeta w]. This uses
// 1 / (1 - Z + Z^2 / 2), which is right to second order and goes to 0 as the step grows. Z obeys
// Z^2 = -c Z - k, with c = 2 zeta w h and k = (w h)^2, which leaves a single division.
static inline kw_spring_step kw_spring_step_of(float frequency, float damping_ratio,
                                               float seconds) {
    float omega = KW_TAU * frequency;
    float turn = omega * seconds;
    float c = 2.0f * damping_ratio * turn;
    float k = turn * turn;
    float scale = 1.0f / (1.0f + c + 0.5f * c * (c + k) + 0.25f * k * k);
    float keep = (1.0f - 0.5f * k) * scale;
    float trade = (1.0f + 0.5f * c) * scale;
    return (kw_spring_step){keep + trade * c, trade * seconds, keep, trade * turn * omega};
}

static inline void kw_spring_take(const kw_spring_step *step, float *value, float *rate,
                                  float target) {
    float offset = *value - target;
    *value = target + kw_snap(step->offset_kept * offset + step->offset_for_rate * *rate);
    *rate = kw_snap(step->rate_kept * *rate - step->rate_for_offset * offset);
}

// Moves `value` toward `target` on a damped spring.
static inline void kw_spring_follow(float *value, float *rate, float target, float frequency,
                                    float damping_ratio, float seconds) {
    kw_spring_step step = kw_spring_step_of(frequency, damping_ratio, seconds);
    kw_spring_take(&step, value, rate, target);
}

#endif
