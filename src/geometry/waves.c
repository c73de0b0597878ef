// Gerstner waves, over four spots at a time.
//
// The water that would rest at p is at p - sum(sway direction sin(phase)), and sum(amplitude
// cos(phase)) high, with each phase taken at p. So the height over a spot needs the p that lands
// there, which Newton's method finds.
#include "geometry/waves.h"

#include "geometry/wide.h"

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

// A step along X and along Z.
typedef struct wide_step {
    kw_wide x, z;
} wide_step;

static inline wide_step choose(kw_mask mask, wide_step yes, wide_step no) {
    return (wide_step){kw_wselect(mask, yes.x, no.x), kw_wselect(mask, yes.z, no.z)};
}

// For each of four spots, the water that rests `shift` from it.
typedef struct particles {
    // Of each wave at the spots, in turns.
    kw_wide phases[KW_MAX_WAVES];
    wide_step shift;
    wide_angle angles[KW_MAX_WAVES];
    // From the spot to where the waves have put it.
    wide_step miss;
    // How `miss` changes with `shift`. The matrix is symmetric, and positive while the steepness
    // is under 1.
    kw_wide xx, xz, zz;
} particles;

static void follow(const kw_waves *waves, wide_step shift, particles *p) {
    wide_step miss = shift;
    kw_wide xx = kw_wide_of(1.0f), xz = kw_wide_of(0.0f), zz = xx;
    for (uint32_t i = 0; i < waves->count; i++) {
        kw_wide x = kw_wide_of(waves->x[i]), z = kw_wide_of(waves->z[i]);
        kw_wide along = kw_wadd_scaled(kw_wmul(x, shift.x), z, shift.z);
        wide_angle angle = p->angles[i] = angle_of(kw_wadd_scaled(
            p->phases[i], along, kw_wide_of(waves->wavenumber[i] * (1.0f / KW_TAU))));

        kw_wide back = kw_wmul(kw_wide_of(waves->sway[i]), angle.sine);
        miss = (wide_step){kw_wsub(miss.x, kw_wmul(back, x)), kw_wsub(miss.z, kw_wmul(back, z))};
        kw_wide squeeze = kw_wmul(kw_wide_of(waves->sway[i] * waves->wavenumber[i]), angle.cosine);
        kw_wide squeeze_x = kw_wmul(squeeze, x);
        xx = kw_wsub(xx, kw_wmul(squeeze_x, x));
        xz = kw_wsub(xz, kw_wmul(squeeze_x, z));
        zz = kw_wsub(zz, kw_wmul(kw_wmul(squeeze, z), z));
    }
    p->shift = shift;
    p->miss = miss;
    p->xx = xx;
    p->xz = xz;
    p->zz = zz;
}

// The inverse of the particles' matrix, times `v`.
static inline wide_step solve(const particles *p, wide_step v) {
    kw_wide scale =
        kw_wdiv(kw_wide_of(1.0f), kw_wsub(kw_wmul(p->xx, p->zz), kw_wmul(p->xz, p->xz)));
    return (wide_step){kw_wmul(kw_wsub(kw_wmul(p->zz, v.x), kw_wmul(p->xz, v.z)), scale),
                       kw_wmul(kw_wsub(kw_wmul(p->xx, v.z), kw_wmul(p->xz, v.x)), scale)};
}

static inline kw_wide square_of(wide_step v) {
    return kw_wadd_scaled(kw_wmul(v.x, v.x), v.z, v.z);
}

// A step that does not bring it nearer is halved, which makes the search safe under sharp crests.
// A particle that is near enough stays where it is, however long the others take.
static void find_particles(const kw_waves *waves, particles *p) {
    enum {
        MOST_STEPS = 24
    };
    // In metres.
    static const float near_enough = 2e-4f;

    const kw_wide half = kw_wide_of(0.5f);
    follow(waves, (wide_step){kw_wide_of(0.0f), kw_wide_of(0.0f)}, p);
    wide_step best = p->shift, step = solve(p, p->miss);
    kw_wide least_miss = square_of(p->miss);
    for (int i = 0; i < MOST_STEPS; i++) {
        kw_mask astray = kw_wless(kw_wide_of(near_enough * near_enough), least_miss);
        if (!kw_wany(astray)) {
            return;
        }
        wide_step next = {kw_wsub(best.x, step.x), kw_wsub(best.z, step.z)};
        follow(waves, choose(astray, next, best), p);
        kw_mask nearer = kw_wless(square_of(p->miss), least_miss);
        best = choose(nearer, p->shift, best);
        step = choose(nearer, solve(p, p->miss),
                      (wide_step){kw_wmul(step.x, half), kw_wmul(step.z, half)});
        least_miss = kw_wmin(square_of(p->miss), least_miss);
    }
}

// Fills in `count` swells, which is no more than there are lanes.
static void read_swells(const kw_waves *waves, const particles *p, uint32_t count,
                        kw_swell *swells) {
    kw_wide height = kw_wide_of(0.0f);
    wide_step slope = {height, height};
    kw_wide3 velocity = {height, height, height};
    for (uint32_t i = 0; i < waves->count; i++) {
        kw_wide x = kw_wide_of(waves->x[i]), z = kw_wide_of(waves->z[i]);
        kw_wide amplitude = kw_wide_of(waves->amplitude[i]);
        kw_wide face = kw_wmul(amplitude, p->angles[i].sine);
        kw_wide fall = kw_wmul(face, kw_wide_of(waves->wavenumber[i]));
        kw_wide surge = kw_wmul(kw_wide_of(waves->sway[i] * waves->rate[i]), p->angles[i].cosine);
        height = kw_wadd_scaled(height, amplitude, p->angles[i].cosine);
        slope = (wide_step){kw_wsub(slope.x, kw_wmul(fall, x)), kw_wsub(slope.z, kw_wmul(fall, z))};
        velocity = kw_wadd3(velocity,
                            (kw_wide3){kw_wmul(surge, x), kw_wmul(face, kw_wide_of(waves->rate[i])),
                                       kw_wmul(surge, z)});
    }
    slope = solve(p, slope);
    for (uint32_t lane = 0; lane < count; lane++) {
        swells[lane] = (kw_swell){.height = kw_lane(height, lane),
                                  .slope = {kw_lane(slope.x, lane), kw_lane(slope.z, lane)},
                                  .velocity = kw_vector_in(velocity, lane)};
    }
}

void kw_waves_swells(const kw_waves *waves, const kw_water_spot *spots, uint32_t count,
                     kw_swell *swells) {
    for (uint32_t first = 0; first < count; first += KW_LANES) {
        // Spare lanes repeat the last spot.
        uint32_t last = kw_min_u32(first + KW_LANES, count) - 1;
        kw_water_spot second = spots[kw_min_u32(first + 1, last)];
        kw_water_spot third = spots[kw_min_u32(first + 2, last)];
        particles p;
        for (uint32_t i = 0; i < waves->count; i++) {
            p.phases[i] =
                kw_wide_of4(kw_wave_phase(waves, i, spots[first]), kw_wave_phase(waves, i, second),
                            kw_wave_phase(waves, i, third), kw_wave_phase(waves, i, spots[last]));
        }
        find_particles(waves, &p);
        read_swells(waves, &p, last + 1 - first, &swells[first]);
    }
}
