// The field table of kw_water_def, and the queries that need no world.
#include "geometry/waves.h"

#include "base/fields.h"
#include "base/float_mode.h"

#include <string.h>

#define WAVE_ROWS(i)                                                                              \
    KW_FLOAT(waves[i].amplitude, "m", 0, 100, "From the still level to a crest."),                \
        KW_FLOAT(waves[i].wavelength, "m", 0.1, 1e4, "From crest to crest."),                     \
        KW_FLOAT(waves[i].heading, "rad", -1000, 1000,                                            \
                 "The way that it travels, turned about +Y from +Z."),                            \
        KW_FLOAT(waves[i].steepness, "", 0, 1,                                                    \
                 "Sharpens the crests. 0 is a sine wave. All together have at most 0.95."),       \
        KW_FLOAT(waves[i].speed, "m/s", 0, 1000, "Of the crests. 0 takes that of the deep sea."), \
        KW_FLOAT(waves[i].phase, "rad", -1000, 1000, "At 0 a crest passes the origin at time 0.")

#define KW_DEF kw_water_def
static const kw_field fields[] = {
    KW_UINT(wave_count, 0, KW_MAX_WAVES, "How many of the waves are used."),
    KW_DOUBLE(position, "m", -KW_MAX_COORDINATE, KW_MAX_COORDINATE,
              "The origin of its own frame: the middle of a pool."),
    KW_ROTATION(rotation, "Of its own frame, which has +Y out of the water."),
    KW_DOUBLE(level, "m", -KW_MAX_COORDINATE, KW_MAX_COORDINATE,
              "Of the still surface above its position."),
    KW_FLOAT(width, "m", 0, 1e7, "Along its own X. 0 is endless."),
    KW_FLOAT(length, "m", 0, 1e7, "Along its own Z. 0 is endless."),
    KW_FLOAT(depth, "m", 0, 1e7, "Down to where the water ends. 0 is bottomless."),
    KW_FLOAT(current, "m/s", -1000, 1000, "Along its own X and Z."),
    WAVE_ROWS(0),
    WAVE_ROWS(1),
    WAVE_ROWS(2),
    WAVE_ROWS(3),
    WAVE_ROWS(4),
    WAVE_ROWS(5),
    WAVE_ROWS(6),
    WAVE_ROWS(7),
    KW_BITS(surface, "The game's number for what it is made of."),
    KW_UINT64(user_data, "The game's own. Events carry it."),
};

static kw_status check(const void *record, kw_error *error) {
    // At 1 a crest is a cusp, and past that the surface folds over and has no one height.
    static const float steepest = 0.95f;
    static const float rounding = 1e-6f;

    const kw_water_def *def = record;
    float steepness = 0.0f;
    for (uint32_t i = 0; i < def->wave_count; i++) {
        steepness += def->waves[i].steepness;
    }
    return steepness <= steepest + rounding
               ? KW_OK
               : kw_fail(error, KW_ERROR_ARGUMENT,
                         "the steepness of the waves adds up to %g, but must be at most %g",
                         (double)steepness, (double)steepest);
}

const kw_field_table *kw_water_fields(void) {
    static const kw_field_table table = KW_TABLE("water", fields, check);
    return &table;
}

kw_water_def kw_water_defaults(void) {
    kw_water_def def = {.size = sizeof def, .rotation = KW_NO_ROTATION};
    for (int i = 0; i < KW_MAX_WAVES; i++) {
        def.waves[i].wavelength = 20.0f;
    }
    return def;
}

// Three years, in which even the shortest and fastest wave keeps its phase to a thousandth.
static kw_status check_time(double time, kw_error *error) {
    return kw_check_number(time, -1e8, 1e8, "time", error);
}

kw_status kw_check_water_query(double time, const kw_point *points, uint32_t count,
                               const kw_water_sample *samples, kw_error *error) {
    KW_TRY(check_time(time, error));
    if (count > 0) {
        KW_TRY(kw_require(points, "points", error));
        KW_TRY(kw_require(samples, "samples", error));
    }
    for (uint32_t i = 0; i < count; i++) {
        if (kw_check_point(points[i], "", error) != KW_OK) {
            kw_error_prefix(error, "points[%u]", (unsigned)i);
            return KW_ERROR_ARGUMENT;
        }
    }
    return KW_OK;
}

kw_status kw_water_evaluate(const kw_water_def *def, double time, const kw_point *points,
                            uint32_t count, kw_water_sample *samples, kw_error *error) {
    KW_TRY(kw_def_validate(kw_water_fields(), def, error));
    KW_TRY(kw_check_water_query(time, points, count, samples, error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_sea sea = kw_sea_of(def);
    for (uint32_t i = 0; i < count; i += KW_SEA_BATCH) {
        uint32_t batch = kw_min_u32(count - i, KW_SEA_BATCH);
        memset(&samples[i], 0, batch * sizeof *samples);
        kw_sea_sample(&sea, (kw_water){0}, time, &points[i], NULL, batch, &samples[i]);
    }
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_water_uniforms(const kw_water_def *def, double time, kw_point origin,
                            kw_wave_uniform uniforms[KW_MAX_WAVES], kw_error *error) {
    KW_TRY(kw_def_validate(kw_water_fields(), def, error));
    KW_TRY(check_time(time, error));
    KW_TRY(kw_check_point(origin, "origin", error));
    KW_TRY(kw_require(uniforms, "uniforms", error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_sea sea = kw_sea_of(def);
    const kw_waves *waves = &sea.waves;
    kw_point local = kw_sea_local(&sea, origin);
    for (uint32_t i = 0; i < KW_MAX_WAVES; i++) {
        uniforms[i] = (kw_wave_uniform){
            .direction = {waves->x[i], waves->z[i]},
            .wavenumber = waves->wavenumber[i],
            .phase = KW_TAU * kw_wave_phase(waves, i, (kw_water_spot){local.x, local.z, time}),
            .amplitude = waves->amplitude[i],
            .sway = waves->sway[i]};
    }
    kw_float_mode_leave(mode);
    return KW_OK;
}
