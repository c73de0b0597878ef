/// @file
/// Point masses joined by damped springs, and a spring that makes one number follow another. Both
/// are stable at any setting and any step. They need no world: the caller owns the plain data, and
/// any thread may call these on data of its own.
#ifndef KARTWHEEL_SPRING_H
#define KARTWHEEL_SPRING_H

#include "kartwheel/error.h"

typedef struct kw_particle {
    kw_point position;
    /// Up to 1e9 m/s on each axis.
    kw_vec3 velocity;
    /// Up to 1e12 N on each axis. Add to it between steps; each step uses it and clears it.
    kw_vec3 force;
    /// 1e-6 to 1e9 kg, or 0 for an anchor, which keeps its velocity whatever acts on it.
    float mass;
} kw_particle;

typedef struct kw_spring {
    /// The two particles, which must differ, as indices.
    uint32_t a, b;
    /// 0 to 1e6 m.
    float rest_length;
    /// 0 to 1e20 N/m.
    float stiffness;
    /// 0 to 1e20 N s/m. It resists stretching alone, so it slows neither flight nor spin.
    float damping;
} kw_spring;

/// Sets the stiffness and damping at which the spring's two particles, alone, would swing at
/// `frequency` (0 to 10000 Hz) with `damping_ratio` (0 to 100; 1 is the least with no overshoot).
KW_API kw_status kw_spring_tune(kw_spring *spring, const kw_particle *particles,
                                uint32_t particle_count, float frequency, float damping_ratio,
                                kw_error *error);

/// One step of semi-implicit Euler, 1e-6 to 60 s long: forces, gravity (up to 1000 m/s^2 on each
/// axis) and springs change the velocities, and the new velocities move the particles.
KW_API kw_status kw_particles_step(kw_particle *particles, uint32_t particle_count,
                                   const kw_spring *springs, uint32_t spring_count, kw_vec3 gravity,
                                   float seconds, kw_error *error);

/// A number on a spring: a camera's distance, a needle, a lean. Each is within 1e12 of zero.
typedef struct kw_follower {
    float value;
    /// The change in `value` a second.
    float rate;
} kw_follower;

/// Moves `follower` toward `target` for 0 to 60 `seconds`. Ranges are as for kw_spring_tune.
KW_API kw_status kw_follower_step(kw_follower *follower, float target, float frequency,
                                  float damping_ratio, float seconds, kw_error *error);

#endif
