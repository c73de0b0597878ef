// Water and floating crates, for tests. Each call fails the test if the library refuses it.
#ifndef KW_TESTS_SEA_H
#define KW_TESTS_SEA_H

#include "support/rig.h"

// One sine wave. An amplitude of 0 is a calm.
static inline kw_water_def sea_of(float amplitude, float wavelength, float heading) {
    kw_water_def def = kw_water_defaults();
    def.wave_count = 1;
    def.waves[0] = (kw_wave){.amplitude = amplitude, .wavelength = wavelength, .heading = heading};
    return def;
}

static inline kw_water sea_add(kw_world *world, kw_water_def def) {
    kw_error error = {0};
    kw_water water = kw_water_create(world, &def, &error);
    check_ok(error.status, &error, __FILE__, __LINE__);
    return water;
}

// At 60 Hz.
static inline kw_world *sea_world(kw_water_def def) {
    kw_world *world = rig_world(60.0f);
    (void)sea_add(world, def);
    return world;
}

// Above or below `point`, now.
static inline kw_water_sample sea_sample(const kw_world *world, kw_point point) {
    kw_world_state state;
    kw_water_sample sample;
    assert_ok(kw_world_read(world, &state, &error));
    assert_ok(kw_world_sample_water(world, state.time, &point, 1, &sample, &error));
    return sample;
}

// 2 x 1 x 3 m.
static inline kw_body sea_crate(kw_world *world, const kw_buoyancy_def *buoyancy, float mass,
                                kw_pose pose) {
    kw_body_def def = kw_body_defaults();
    def.motion = KW_MOTION_DYNAMIC;
    def.shape = kw_shape_box(kw_v3(2.0f, 1.0f, 3.0f));
    def.mass = mass;
    kw_body crate = rig_body(world, &def, pose);
    assert_ok(kw_body_set_buoyancy(world, crate, buoyancy, &error));
    return crate;
}

static inline kw_pose sea_at(double height) {
    return kw_pose_at(0.0, height, 0.0, 0.0f);
}

#endif
