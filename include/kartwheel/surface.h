/// @file
/// What the ground is made of. Shapes, triangles and cells carry a surface id, and a world says
/// what each id does to the vehicles that drive on it. An id that is not set is plain road.
#ifndef KARTWHEEL_SURFACE_H
#define KARTWHEEL_SURFACE_H

#include "kartwheel/fields.h"

/// A vehicle with wheels on several surfaces feels their mean.
typedef struct kw_surface_def {
    uint32_t size;
    /// Factors on the tyres' grip and on top speed, 0 to 10.
    float grip;
    float top_speed;
    /// Speed lost each second while coasting or above that top speed, on top of the vehicle's own
    /// loss: 0 to 1000 m/s^2.
    float drag;
    /// Height of the bumps that wheels feel, from trough to crest, 0 to 1 m.
    float roughness;
    /// Seconds of boost for a vehicle that puts a wheel on it, or enters a trigger made of it, 0 to
    /// 60.
    float boost;
    /// 1 becomes the way down for a vehicle that stands on it: for loops, pipes and walls.
    int32_t magnetic;
    /// 1 is never taken as a place to respawn.
    int32_t unsafe;
} kw_surface_def;

/// Plain road.
KW_API kw_surface_def kw_surface_defaults(void);
KW_API const kw_field_table *kw_surface_fields(void);

/// Takes effect at the next tick, and wakes every vehicle.
KW_API kw_status kw_world_set_surface(kw_world *world, uint32_t id, const kw_surface_def *def,
                                      kw_error *error);
KW_API kw_status kw_world_get_surface(const kw_world *world, uint32_t id, kw_surface_def *def,
                                      kw_error *error);

#endif
