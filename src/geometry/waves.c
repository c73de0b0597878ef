// Gerstner waves, four to a set of lanes.
//
// The water that would rest at p is at p - sum(sway direction sin(phase)), and sum(amplitude
// cos(phase)) high, with each phase taken at p. So the height over a spot needs the p that lands
// there, which Newton's method finds.
#include "geometry/waves.h"

#include "base/lanes.h"

_Static_assert(KW_MAX_WAVES % KW_LANES == 0, "waves must fill whole sets of lanes");

kw_waves kw_waves_of(const kw_water_def *def) {
    kw_waves waves = {.count = def->wave_count};
    for (uint32_t i = 0; i < def->wave_count; i++) {
        const kw_wave *wave = &def->waves[i];
        kw_sine_cosine way = kw_sin_cos(wave->heading);
        double length = (double)wave->wavelength;
        double speed = wave->speed > 0.0f
                           ? (double)wave->speed
                           : sqrt((double)KW_STANDARD_GRAVITY * length / KW_TAU_DOUBLE);
        waves.per_x[i] = (double)way.sine / length;
        waves.per_z[i] = (double)way.cosine / length;
        waves.per_second[i] = -speed / length;
        waves.start[i] = (double)wave->phase / KW_TAU_DOUBLE;
        waves.x[i] = way.sine;
        waves.z[i] = way.cosine;
        waves.wavenumber[i] = KW_TAU / wave->wavelength;
        waves.rate[i] = waves.wavenumber[i] * (float)speed;
        waves.amplitude[i] = wave->amplitude;
        waves.sway[i] = wave->steepness / waves.wavenumber[i];
    }
    return waves;
}

float kw_wave_phase(const kw_waves *waves, uint32_t wave, kw_water_spot spot) {
    // A double this large has no fraction, so adding it rounds to a whole number.
    static const double whole = 6755399441055744.0;
    double turns = (waves->per_x[wave] * spot.x + waves->per_z[wave] * spot.z) +
                   (waves->per_second[wave] * spot.time + waves->start[wave]);
    return (float)(turns - ((turns + whole) - whole));
}

typedef struct wide_angle {
    kw_wide sine, cosine;
} wide_angle;

// terms[0] + terms[1] x + ... + terms[5] x^5
static inline kw_wide quintic(const float terms[6], kw_wide x) {
    kw_wide sum = kw_wadd_scaled(kw_wide_of(terms[4]), kw_wide_of(terms[5]), x);
    sum = kw_wadd_scaled(kw_wide_of(terms[3]), sum, x);
    sum = kw_wadd_scaled(kw_wide_of(terms[2]), sum, x);
    sum = kw_wadd_scaled(kw_wide_of(terms[1]), sum, x);
    return kw_wadd_scaled(kw_wide_of(terms[0]), sum, x);
}

// Good to 1e-6: Taylor series of the half angle, which lies within a quarter turn, then doubled.
static inline wide_angle angle_of(kw_wide turns) {
    static const float sine_terms[] = {1.0f,         -1.0f / 6,     1.0f / 120,
                                       -1.0f / 5040, 1.0f / 362880, -1.0f / 39916800.0f};
    static const float cosine_terms[] = {1.0f,        -1.0f / 2,    1.0f / 24,
                                         -1.0f / 720, 1.0f / 40320, -1.0f / 3628800};
    const kw_wide whole = kw_wide_of(12582912.0f);

    kw_wide rest = kw_wsub(turns, kw_wsub(kw_wadd(turns, whole), whole));
    kw_wide half = kw_wmul(rest, kw_wide_of(KW_PI));
    kw_wide square = kw_wmul(half, half);
    kw_wide sine = kw_wmul(half, quintic(sine_terms, square));
    kw_wide twice = kw_wadd(sine, sine);
    return (wide_angle){kw_wmul(twice, quintic(cosine_terms, square)),
                        kw_wsub(kw_wide_of(1.0f), kw_wmul(twice, sine))};
}

// Adds the lanes of each of four values to its own sum.
static inline void add_lanes(kw_wide a, kw_wide b, kw_wide c, kw_wide d, float sums[KW_LANES]) {
    kw_wide_transpose(&a, &b, &c, &d);
    kw_wide_store(sums, kw_wadd(kw_wide_load(sums), kw_wadd(kw_wadd(a, b), kw_wadd(c, d))));
}

// The water that rests `shift` from the spot.
typedef struct particle {
    kw_vec2 shift;
    wide_angle angles[KW_MAX_WAVES / KW_LANES];
    // From the spot to where the waves have put it.
    kw_vec2 miss;
    // How `miss` changes with `shift`. The matrix is symmetric, and positive while the steepness
    // is under 1.
    float xx, xz, zz;
} particle;

static void follow(const kw_waves *waves, const float phases[KW_MAX_WAVES], kw_vec2 shift,
                   particle *out) {
    float moved[KW_LANES] = {0}, squeezed[KW_LANES] = {0};
    for (uint32_t i = 0; i < waves->count; i += KW_LANES) {
        kw_wide x = kw_wide_load(&waves->x[i]), z = kw_wide_load(&waves->z[i]);
        kw_wide wavenumber = kw_wide_load(&waves->wavenumber[i]);
        kw_wide sway = kw_wide_load(&waves->sway[i]);
        kw_wide along = kw_wadd_scaled(kw_wmul(x, kw_wide_of(shift.x)), z, kw_wide_of(shift.y));
        wide_angle angle = angle_of(kw_wadd_scaled(
            kw_wide_load(&phases[i]), kw_wmul(wavenumber, along), kw_wide_of(1.0f / KW_TAU)));
        out->angles[i / KW_LANES] = angle;

        kw_wide back = kw_wmul(sway, angle.sine);
        kw_wide squeeze = kw_wmul(kw_wmul(sway, wavenumber), angle.cosine);
        kw_wide squeeze_x = kw_wmul(squeeze, x);
        add_lanes(kw_wmul(back, x), kw_wmul(back, z), back, back, moved);
        add_lanes(kw_wmul(squeeze_x, x), kw_wmul(squeeze_x, z), squeeze, squeeze, squeezed);
    }
    out->shift = shift;
    out->miss = (kw_vec2){shift.x - moved[0], shift.y - moved[1]};
    out->xx = 1.0f - squeezed[0];
    out->xz = -squeezed[1];
    out->zz = 1.0f - (squeezed[2] - squeezed[0]);
}

// The inverse of the particle's matrix, times `v`.
static kw_vec2 solve(const particle *p, kw_vec2 v) {
    float scale = 1.0f / (p->xx * p->zz - p->xz * p->xz);
    return (kw_vec2){(p->zz * v.x - p->xz * v.y) * scale, (p->xx * v.y - p->xz * v.x) * scale};
}

static float square_of(kw_vec2 v) {
    return v.x * v.x + v.y * v.y;
}

// A step that does not bring it nearer is halved, which makes the search safe under sharp crests.
static void find_particle(const kw_waves *waves, const float phases[KW_MAX_WAVES], particle *p) {
    enum {
        MOST_STEPS = 24
    };
    // In metres.
    static const float near_enough = 2e-4f;

    follow(waves, phases, (kw_vec2){0.0f, 0.0f}, p);
    kw_vec2 best = p->shift, step = solve(p, p->miss);
    float least_miss = square_of(p->miss);
    for (int i = 0; i < MOST_STEPS && least_miss > near_enough * near_enough; i++) {
        follow(waves, phases, (kw_vec2){best.x - step.x, best.y - step.y}, p);
        if (square_of(p->miss) < least_miss) {
            best = p->shift;
            step = solve(p, p->miss);
            least_miss = square_of(p->miss);
        } else {
            step = (kw_vec2){0.5f * step.x, 0.5f * step.y};
        }
    }
}

kw_swell kw_waves_swell(const kw_waves *waves, kw_water_spot spot) {
    if (waves->count == 0) {
        return (kw_swell){0};
    }
    float phases[KW_MAX_WAVES] = {0};
    for (uint32_t i = 0; i < waves->count; i++) {
        phases[i] = kw_wave_phase(waves, i, spot);
    }
    particle p;
    find_particle(waves, phases, &p);

    float shape[KW_LANES] = {0}, motion[KW_LANES] = {0};
    for (uint32_t i = 0; i < waves->count; i += KW_LANES) {
        wide_angle angle = p.angles[i / KW_LANES];
        kw_wide x = kw_wide_load(&waves->x[i]), z = kw_wide_load(&waves->z[i]);
        kw_wide amplitude = kw_wide_load(&waves->amplitude[i]);
        kw_wide rate = kw_wide_load(&waves->rate[i]);
        kw_wide face = kw_wmul(amplitude, angle.sine);
        kw_wide fall = kw_wmul(face, kw_wide_load(&waves->wavenumber[i]));
        kw_wide surge = kw_wmul(kw_wmul(kw_wide_load(&waves->sway[i]), rate), angle.cosine);
        add_lanes(kw_wmul(amplitude, angle.cosine), kw_wmul(fall, x), kw_wmul(fall, z), fall,
                  shape);
        add_lanes(kw_wmul(surge, x), kw_wmul(face, rate), kw_wmul(surge, z), surge, motion);
    }
    return (kw_swell){.height = shape[0],
                      .slope = solve(&p, (kw_vec2){-shape[1], -shape[2]}),
                      .velocity = {motion[0], motion[1], motion[2]}};
}
