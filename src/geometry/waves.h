// One body of water, made ready to be sampled. Any thread may call these.
#ifndef KW_GEOMETRY_WAVES_H
#define KW_GEOMETRY_WAVES_H

#include "geometry/cast.h"

#include "kartwheel/water.h"

// An array for each quantity. Unused waves are zero.
typedef struct kw_waves {
    // Each wave's phase, in turns, is per_x * x + per_z * z + per_second * time + start.
    double per_x[KW_MAX_WAVES], per_z[KW_MAX_WAVES], per_second[KW_MAX_WAVES], start[KW_MAX_WAVES];
    // The way that it travels.
    float x[KW_MAX_WAVES], z[KW_MAX_WAVES];
    // In radians for each metre and for each second.
    float wavenumber[KW_MAX_WAVES], rate[KW_MAX_WAVES];
    // How far it moves the water up, and along its way.
    float amplitude[KW_MAX_WAVES], sway[KW_MAX_WAVES];
    uint32_t count;
} kw_waves;

typedef struct kw_sea {
    kw_water_def def;
    kw_waves waves;
    kw_mat3 axes;
    // No crest is higher above the still level.
    float highest;
    // It has no wave and no current, so what floats in it may sleep.
    bool still;
} kw_sea;

// The surface over one spot, in the water's own frame.
typedef struct kw_swell {
    float height;
    // The rise for each metre along X and along Z.
    kw_vec2 slope;
    kw_vec3 velocity;
} kw_swell;

kw_waves kw_waves_of(const kw_water_def *def);

// The phase of one wave at a spot, in turns from -1/2 to 1/2.
float kw_wave_phase(const kw_waves *waves, uint32_t wave, kw_water_spot spot);

// No spot affects the answer for another.
void kw_waves_swells(const kw_waves *waves, const kw_water_spot *spots, uint32_t count,
                     kw_swell *swells);

// `def` is valid.
kw_sea kw_sea_of(const kw_water_def *def);

// A point in the water's own frame, with y measured from the still level.
kw_point kw_sea_local(const kw_sea *sea, kw_point point);

// The most points in one kw_sea_sample.
#define KW_SEA_BATCH 32

// Offers the water to each point that lies within its bounds and less than `reaches[i]` above its
// highest crest, or at any height if `reaches` is NULL. A sample is replaced, and named `handle`,
// if it had found nothing or a lower surface.
void kw_sea_sample(const kw_sea *sea, kw_water handle, double time, const kw_point *points,
                   const float *reaches, uint32_t count, kw_water_sample *samples);

// Where the lowest point of a cast goes under the surface as it is at `time`. It replaces `hit`,
// and returns true, only if that is nearer.
bool kw_sea_cast(const kw_sea *sea, double time, kw_point origin, const kw_cast *cast,
                 kw_cast_hit *hit);

// The checks of the public queries.
kw_status kw_check_water_query(double time, const kw_point *points, uint32_t count,
                               const kw_water_sample *samples, kw_error *error);

#endif
