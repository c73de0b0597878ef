/// @file
/// Water: endless seas, pools and rivers. Its shape depends only on place and time, so a renderer
/// or another machine finds the same waves from the def alone. buoyancy.h makes things float in it.
#ifndef KARTWHEEL_WATER_H
#define KARTWHEEL_WATER_H

#include "kartwheel/fields.h"

/// A body of water in one world. A generation of zero is the null handle.
typedef struct kw_water {
    uint32_t index, generation;
} kw_water;

#define KW_MAX_WAVES 8

/// A Gerstner wave.
typedef struct kw_wave {
    /// From the still level to a crest, 0 to 100 m.
    float amplitude;
    /// From crest to crest, 0.1 to 10000 m.
    float wavelength;
    /// The way that it travels, turned about +Y from +Z, in radians.
    float heading;
    /// Gathers the water into sharp crests. 0 is a sine wave. All waves together have at most 0.95.
    float steepness;
    /// Of the crests, 0 to 1000 m/s. 0 takes that of a wave of this length on Earth's deep sea.
    float speed;
    /// In radians. At 0 a crest passes the water's origin at time 0.
    float phase;
} kw_wave;

/// A place in the water's own frame, in metres, and a time in seconds.
typedef struct kw_water_spot {
    double x, z, time;
} kw_water_spot;

/// The game's own waves: writes the height above the still level at each of `count` spots. It must
/// depend on nothing else, and must not call the world. With a `parallel_for` it is called from
/// several threads at once. The pointers live only during the call.
typedef void kw_water_heights(void *context, const kw_water_spot *spots, uint32_t count,
                              float *heights);

typedef struct kw_water_def {
    uint32_t size;
    /// How many of `waves` are used.
    uint32_t wave_count;
    /// The water's own frame, with +Y out of it. Turn it to aim a river, to slope it, or to suit
    /// another gravity.
    kw_point position;
    kw_quat rotation;
    /// Of the still surface above `position`, in metres.
    double level;
    /// Full sizes along its own X and Z, about `position`, each 0 to 1e7 m. 0 is endless.
    float width, length;
    /// From the still surface down to where the water ends, 0 to 1e7 m. 0 is bottomless. It holds
    /// nothing up: a bed is a body.
    float depth;
    /// Along its own X and Z, each up to 1000 m/s. It carries what floats, but not the waves.
    kw_vec2 current;
    kw_wave waves[KW_MAX_WAVES];
    /// The game's number for what it is made of.
    uint32_t surface;
    uint64_t user_data;
    /// Optional. Its heights add to those of `waves`. One that is not finite counts as 0.
    kw_water_heights *heights;
    void *heights_context;
} kw_water_def;

/// A calm and endless sea at level 0.
KW_API kw_water_def kw_water_defaults(void);
KW_API const kw_field_table *kw_water_fields(void);

/// Where waters overlap, a point belongs to the one that is highest above it.
KW_API kw_water kw_water_create(kw_world *world, const kw_water_def *def, kw_error *error);
KW_API kw_status kw_water_destroy(kw_world *world, kw_water water, kw_error *error);

KW_API kw_status kw_water_get_def(const kw_world *world, kw_water water, kw_water_def *def,
                                  kw_error *error);
/// Changes anything about it. Call it each tick for a tide or a rising storm.
KW_API kw_status kw_water_set_def(kw_world *world, kw_water water, const kw_water_def *def,
                                  kw_error *error);

/// The surface above or below a point, along the water's own Y.
typedef struct kw_water_sample {
    /// On the surface. Its `y` is the height.
    kw_point point;
    kw_vec3 normal;
    /// Of the water there, and the part of that which is the current.
    kw_vec3 velocity, current;
    /// Of the point that was asked about. It is negative above the surface.
    float depth;
    /// Of the surface above the still level.
    float swell;
    /// The water's own `surface`.
    uint32_t surface;
    /// 0 if there is no water there, and then all the rest is zero.
    int32_t found;
    /// Null in a sample that was taken from a def.
    kw_water water;
} kw_water_sample;

/// Samples a world's water at `count` points and at any `time`, as kw_world_state counts it.
KW_API kw_status kw_world_sample_water(const kw_world *world, double time, const kw_point *points,
                                       uint32_t count, kw_water_sample *samples, kw_error *error);

/// The same from a def alone. Any thread may call it.
KW_API kw_status kw_water_evaluate(const kw_water_def *def, double time, const kw_point *points,
                                   uint32_t count, kw_water_sample *samples, kw_error *error);

/// One wave for the shader function of docs/water.md: two vec4.
typedef struct kw_wave_uniform {
    /// The way that it travels, along the water's own X and Z.
    kw_vec2 direction;
    /// In radians for each metre, and in radians.
    float wavenumber, phase;
    /// How far it moves the surface up, and along `direction`, in metres.
    float amplitude, sway;
    float unused[2];
} kw_wave_uniform;

/// Writes the waves at `time` as seen from `origin`, a point near the camera. The large numbers
/// cancel here, in double, so a shader's floats stay exact. Unused waves are all zero.
KW_API kw_status kw_water_uniforms(const kw_water_def *def, double time, kw_point origin,
                                   kw_wave_uniform uniforms[KW_MAX_WAVES], kw_error *error);

#endif
