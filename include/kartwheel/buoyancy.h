/// @file
/// Buoyancy boxes: one force through the centre of mass, from the share of a box that is under
/// water, and a spring that turns the body's +Y toward the water's normal.
#ifndef KARTWHEEL_BUOYANCY_H
#define KARTWHEEL_BUOYANCY_H

#include "kartwheel/water.h"

/// No parameter changes what another does, and mass changes none of them.
typedef struct kw_buoyancy_def {
    uint32_t size;
    /// Share of the box under water at rest, 0 to 1. It always draws at least 5 mm.
    float rest_height;
    /// Of the bob, 0.05 to 10 Hz.
    float frequency;
    /// Of the bob, against the water's own motion, 0 to 2. At 1 the bob is just gone.
    float damping;
    /// How much a wave's slope pushes it along, 0 to 1. At 1 the force is along the normal.
    float wave_push;
    /// How fast it takes on the water's drift and stops turning, 0 to 100 per second.
    float drag;
    /// Of the rocking, 0 to 10 Hz. 0 lets it lie any way up.
    float tilt_frequency;
    /// Of the rocking, 0 to 2.
    float tilt_damping;
    /// Full sizes, each 0.01 to 1000 m. All zero takes the box round the body's shape.
    kw_vec3 box;
    /// Of `box`, from the shape's origin, each within 1000 m.
    kw_vec3 center;
} kw_buoyancy_def;

/// A crate that floats half under.
KW_API kw_buoyancy_def kw_buoyancy_defaults(void);
KW_API const kw_field_table *kw_buoyancy_fields(void);

/// Makes a body float while it is dynamic, or with a NULL `def` sink again. It may be a vehicle's,
/// but one that is a boat floats by its own def instead.
KW_API kw_status kw_body_set_buoyancy(kw_world *world, kw_body body, const kw_buoyancy_def *def,
                                      kw_error *error);

/// Fails with KW_ERROR_STATE if the body has none.
KW_API kw_status kw_body_get_buoyancy(const kw_world *world, kw_body body, kw_buoyancy_def *def,
                                      kw_error *error);

/// A body of the game's own engine.
typedef struct kw_floating_body {
    /// Of the shape's origin.
    kw_pose pose;
    /// Of the centre of mass, in world axes.
    kw_vec3 velocity, angular_velocity;
    kw_vec3 gravity;
} kw_floating_body;

typedef struct kw_buoyancy_result {
    /// In world axes, without gravity. Times the mass and the inertia, they are force and torque.
    kw_vec3 acceleration, angular_acceleration;
    /// Share of the box that is under water.
    float submerged;
} kw_buoyancy_result;

/// What `water` does to a body through its next step of `seconds`, 0.0001 to 1, for an engine that
/// updates velocity and then position. `def` must have a box. Any thread may call it.
KW_API kw_status kw_buoyancy_evaluate(const kw_buoyancy_def *def, const kw_floating_body *body,
                                      const kw_water_sample *water, float seconds,
                                      kw_buoyancy_result *buoyancy, kw_error *error);

#endif
