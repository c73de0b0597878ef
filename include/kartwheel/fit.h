/// @file
/// kartwheel::data: fitting a vehicle to an artist's model. Any thread may call it.
#ifndef KARTWHEEL_FIT_H
#define KARTWHEEL_FIT_H

#include "kartwheel/arcade.h"

/// An artist's vehicle as it stands at rest, in its own frame: +X left, +Y up and +Z forward.
typedef struct kw_model_measures {
    /// The bounds of its body, with or without the wheels.
    kw_vec3 lower, upper;
    /// The centres of 2 to 64 wheels, in any order.
    const kw_vec3 *hubs;
    uint32_t hub_count;
    float wheel_radius;
    /// 0 keeps the def's ratio of width to radius.
    float wheel_width;
} kw_model_measures;

/// Gives `def` the model's box, wheels and ride height, and leaves how it drives alone. `origin`,
/// unless NULL, gets the place in the chassis's frame at which to draw the model.
KW_API kw_status kw_vehicle_fit(kw_vehicle_def *def, const kw_model_measures *model,
                                kw_vec3 *origin, kw_error *error);

#endif
