/// @file
/// What a game does to a vehicle of any model: boosts, modifiers, spin-outs, its own gravity and
/// respawns. kw_vehicle_reset ends them all.
#ifndef KARTWHEEL_EFFECTS_H
#define KARTWHEEL_EFFECTS_H

#include "kartwheel/fields.h"

/// What a boost does while it lasts. It drives on with the throttle lifted, but not under the
/// brake.
typedef struct kw_boost_def {
    /// Factor on top speed, 1 to 10.
    float top_speed;
    /// The least that it gains each second until then, 0 to 1000 m/s^2.
    float acceleration;
} kw_boost_def;

/// The tow behind another vehicle that goes the same way.
typedef struct kw_slipstream_def {
    /// How far behind it can be felt, centre to centre, 0 to 1000 m. 0 never feels it.
    float length;
    /// Of the lane behind that vehicle, 0.1 to 100 m.
    float width;
    /// To build in full, and to fade, 0.01 to 60 s.
    float time;
    /// Factor on top speed in full, 1 to 10.
    float top_speed;
} kw_slipstream_def;

/// Boosts for `seconds` from now, 0 to 3600, unless a boost has longer to run already.
KW_API kw_status kw_vehicle_boost(kw_world *world, kw_vehicle vehicle, float seconds,
                                  kw_error *error);

/// A timed change to a vehicle. All that it has multiply together.
typedef struct kw_modifier {
    /// One with the same id is replaced, so that an item renews itself. 0 always stacks.
    uint32_t id;
    /// 0 to 1e6. At 0 it only ends the one that it replaces.
    float seconds;
    /// Factors, 0 to 10. Their products are held to 10 too.
    float top_speed;
    float acceleration;
    float grip;
} kw_modifier;

KW_API kw_status kw_vehicle_add_modifier(kw_world *world, kw_vehicle vehicle,
                                         const kw_modifier *modifier, kw_error *error);

/// Takes the controls away for `seconds`, 0.1 to 60. An arcade vehicle on land slides straight on
/// and slows, makes `turns` whole turns (positive to the right, at most 4 a second), and ends
/// facing the way that it was. A vehicle that is spinning out already is left to finish.
KW_API kw_status kw_vehicle_spin_out(kw_world *world, kw_vehicle vehicle, float seconds,
                                     int32_t turns, kw_error *error);

/// Throws a vehicle `height` metres up, 0 to 1000, against its gravity and whatever its mass.
KW_API kw_status kw_vehicle_knock_up(kw_world *world, kw_vehicle vehicle, float height,
                                     kw_error *error);

/// Gives one vehicle its own gravity, up to 1000 m/s^2 on each axis. NULL gives it the world's.
KW_API kw_status kw_vehicle_set_gravity(kw_world *world, kw_vehicle vehicle, const kw_vec3 *gravity,
                                        kw_error *error);

/// Resets a vehicle at kw_vehicle_state::safe_pose.
KW_API kw_status kw_vehicle_respawn(kw_world *world, kw_vehicle vehicle, kw_error *error);

#endif
