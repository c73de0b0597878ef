#include "motion/spring.h"

#include "base/fields.h"
#include "base/float_mode.h"
#include "base/vec.h"

#include "kartwheel/spring.h"

#include <inttypes.h>

static const double lightest = 1e-6;
static const double longest_step = 60.0;

#define KW_DEF kw_particle
static const kw_field particle_fields[] = {
    KW_DOUBLE(position, "m", -KW_MAX_COORDINATE, KW_MAX_COORDINATE, ""),
    KW_FLOAT(velocity, "m/s", -1e9, 1e9, ""),
    KW_FLOAT(force, "N", -1e12, 1e12, ""),
    KW_FLOAT(mass, "kg", 0, 1e9, ""),
};

static kw_status check_mass(const void *record, kw_error *error) {
    float mass = ((const kw_particle *)record)->mass;
    if (mass > 0.0f && mass < (float)lightest) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "mass is %g, but must be 0 or at least %g kg",
                       (double)mass, lightest);
    }
    return KW_OK;
}

static const kw_field_table particle_table = KW_TABLE("particle", particle_fields, check_mass);
#undef KW_DEF

#define KW_DEF kw_spring
static const kw_field spring_fields[] = {
    KW_FLOAT(rest_length, "m", 0, 1e6, ""),
    KW_FLOAT(stiffness, "N/m", 0, 1e20, ""),
    KW_FLOAT(damping, "N s/m", 0, 1e20, ""),
};
static const kw_field_table spring_table = KW_TABLE("spring", spring_fields, NULL);
#undef KW_DEF

static kw_status check_particle(const kw_particle *particles, uint32_t index, kw_error *error) {
    kw_status status = kw_fields_check(&particle_table, &particles[index], error);
    if (status != KW_OK) {
        kw_error_prefix(error, "particle %" PRIu32 ": ", index);
    }
    return status;
}

static kw_status check_ends(const kw_spring *spring, uint32_t particle_count, kw_error *error) {
    if (spring->a >= particle_count || spring->b >= particle_count || spring->a == spring->b) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "a and b are %" PRIu32 " and %" PRIu32
                       ", but must be two different particles of the %" PRIu32,
                       spring->a, spring->b, particle_count);
    }
    return KW_OK;
}

static kw_status check_network(const kw_particle *particles, uint32_t particle_count,
                               const kw_spring *springs, uint32_t spring_count, kw_error *error) {
    for (uint32_t i = 0; i < particle_count; i++) {
        KW_TRY(kw_require(particles, "particles", error));
        KW_TRY(check_particle(particles, i, error));
    }
    for (uint32_t i = 0; i < spring_count; i++) {
        KW_TRY(kw_require(springs, "springs", error));
        if (check_ends(&springs[i], particle_count, error) != KW_OK ||
            kw_fields_check(&spring_table, &springs[i], error) != KW_OK) {
            kw_error_prefix(error, "spring %" PRIu32 ": ", i);
            return KW_ERROR_ARGUMENT;
        }
    }
    return KW_OK;
}

static kw_status check_tuning(float frequency, float damping_ratio, kw_error *error) {
    KW_TRY(kw_check_number((double)frequency, 0.0, 1e4, "frequency", error));
    return kw_check_number((double)damping_ratio, 0.0, 100.0, "damping_ratio", error);
}

static float inverse_mass(const kw_particle *particle) {
    return particle->mass > 0.0f ? 1.0f / particle->mass : 0.0f;
}

kw_status kw_spring_tune(kw_spring *spring, const kw_particle *particles, uint32_t particle_count,
                         float frequency, float damping_ratio, kw_error *error) {
    KW_TRY(kw_require(spring, "spring", error));
    KW_TRY(kw_require(particles, "particles", error));
    KW_TRY(check_ends(spring, particle_count, error));
    KW_TRY(check_particle(particles, spring->a, error));
    KW_TRY(check_particle(particles, spring->b, error));
    KW_TRY(check_tuning(frequency, damping_ratio, error));
    kw_float_mode mode = kw_float_mode_enter();
    float mass =
        kw_reduced_mass(inverse_mass(&particles[spring->a]), inverse_mass(&particles[spring->b]));
    spring->stiffness = kw_spring_stiffness(mass, frequency);
    spring->damping = kw_spring_damping(mass, frequency, damping_ratio);
    kw_float_mode_leave(mode);
    return KW_OK;
}

static void accelerate(kw_particle *particle, kw_vec3 gravity, float seconds) {
    if (particle->mass > 0.0f) {
        kw_vec3 acceleration = kw_add_scaled(gravity, particle->force, inverse_mass(particle));
        particle->velocity = kw_add_scaled(particle->velocity, acceleration, seconds);
    }
    particle->force = KW_ZERO;
}

// The impulse acts along the line between the two, so it keeps their momentum and their spin.
static void pull(const kw_spring *spring, kw_particle *a, kw_particle *b, float seconds) {
    float give_a = inverse_mass(a);
    float give_b = inverse_mass(b);
    if (give_a + give_b == 0.0f) {
        return;
    }
    kw_vec3 span = kw_offset(a->position, b->position);
    kw_vec3 along = kw_direction(span, KW_UP);
    kw_spring_gains gains =
        kw_spring_prepare(spring->stiffness, spring->damping, give_a + give_b, seconds);
    float impulse = kw_spring_pull(gains, kw_length(span) - spring->rest_length,
                                   kw_dot(kw_sub(b->velocity, a->velocity), along));
    a->velocity = kw_add_scaled(a->velocity, along, impulse * give_a);
    b->velocity = kw_add_scaled(b->velocity, along, -impulse * give_b);
}

kw_status kw_particles_step(kw_particle *particles, uint32_t particle_count,
                            const kw_spring *springs, uint32_t spring_count, kw_vec3 gravity,
                            float seconds, kw_error *error) {
    static const float shortest_step = 1e-6f;
    KW_TRY(check_network(particles, particle_count, springs, spring_count, error));
    KW_TRY(kw_check_vector(gravity, 1000.0, "gravity", error));
    KW_TRY(kw_check_number((double)seconds, (double)shortest_step, longest_step, "seconds", error));
    kw_float_mode mode = kw_float_mode_enter();
    for (uint32_t i = 0; i < particle_count; i++) {
        accelerate(&particles[i], gravity, seconds);
    }
    for (uint32_t i = 0; i < spring_count; i++) {
        pull(&springs[i], &particles[springs[i].a], &particles[springs[i].b], seconds);
    }
    for (uint32_t i = 0; i < particle_count; i++) {
        kw_particle *particle = &particles[i];
        particle->velocity = kw_snap3(particle->velocity);
        particle->position = kw_move(particle->position, kw_scale(particle->velocity, seconds));
    }
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_follower_step(kw_follower *follower, float target, float frequency,
                           float damping_ratio, float seconds, kw_error *error) {
    static const double largest = 1e12;
    KW_TRY(kw_require(follower, "follower", error));
    KW_TRY(kw_check_number((double)follower->value, -largest, largest, "value", error));
    KW_TRY(kw_check_number((double)follower->rate, -largest, largest, "rate", error));
    KW_TRY(kw_check_number((double)target, -largest, largest, "target", error));
    KW_TRY(check_tuning(frequency, damping_ratio, error));
    KW_TRY(kw_check_number((double)seconds, 0.0, longest_step, "seconds", error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_spring_follow(&follower->value, &follower->rate, target, frequency, damping_ratio, seconds);
    kw_float_mode_leave(mode);
    return KW_OK;
}
