/// @file
/// What a ship's built-in behaviours are tuned by, and the named sets that change those settings
/// for a mode, a status or a build. kw_ship_fields gives every range.
#ifndef KARTWHEEL_SHIP_SETTINGS_H
#define KARTWHEEL_SHIP_SETTINGS_H

#include "kartwheel/arcade.h"

/// Room for the name of a part, a set, a clip or a behaviour, with its terminating zero.
#define KW_SHIP_NAME_SIZE 32

/// Drives along the nose by kw_ship_def::drive, and brings the path round to the nose.
typedef struct kw_ship_thruster_def {
    /// Share of all its work that it does, 0 to 1.
    float power;
    /// Share of the nose's turning that the path follows at once, 0 to 1. Less drifts.
    float carve;
    /// Sideways speed fades to about a third in this many seconds.
    float slide_time;
    /// Share of gravity that it cancels, 0 to 1.
    float lift;
} kw_ship_thruster_def;

/// How fast the aim moves at full stick, or toward kw_input::aim, in rad/s.
typedef struct kw_ship_steering_def {
    float yaw_rate, pitch_rate, roll_rate;
} kw_ship_steering_def;

/// Turns the ship to its aim, on a spring.
typedef struct kw_ship_align_def {
    /// In hertz. Lower is smoother, and lags more.
    float frequency;
    /// At 1 it just does not overshoot.
    float damping;
    /// In rad/s^2.
    float max_acceleration;
} kw_ship_align_def;

/// Holds the ship off the ground, which five sphere casts feel for.
typedef struct kw_ship_repulsor_def {
    /// From flat ground to the ship's origin at rest, in metres, whatever the gravity.
    float height;
    /// Of the bounce, in hertz, and its damping ratio.
    float frequency, damping;
    /// The hardest that it pulls down on top of gravity, in m/s^2. 0 lets the ship take jumps.
    float pull;
    /// How far above `height` it still has hold of the ground, in metres.
    float reach;
    /// The highest that it rises once it has lost that hold, in metres. 0 is no limit.
    float max_jump;
    /// The front and rear casts move out by the travel of this many seconds.
    float spread;
    /// Share of its force that it gives, 0 to 1.
    float power;
} kw_ship_repulsor_def;

/// Tilts the aim to the ground that the repulsor has hold of.
typedef struct kw_ship_terrain_def {
    /// Share of the slope that it takes on, 0 to 1.
    float share;
    /// Two thirds of a change of slope is followed in this many seconds.
    float time;
} kw_ship_terrain_def;

/// Rolls the ship into its turns. The path is not affected.
typedef struct kw_ship_bank_def {
    /// At top speed and the full rate of turn, in radians.
    float angle;
    /// Two thirds of a change is followed in this many seconds.
    float time;
} kw_ship_bank_def;

/// A quick step aside or up, which leaves the speed as it was.
typedef struct kw_ship_dash_def {
    /// To the side and upward, in metres.
    float distance, height;
    /// How long it takes, and the wait after it, in seconds.
    float time, cooldown;
} kw_ship_dash_def;

/// Lifts the ship over what stands in its way.
typedef struct kw_ship_look_ahead_def {
    /// How far it looks, in seconds of travel. 0 turns it off.
    float time;
    /// It does not try for a top that is further above the ship than this, in metres.
    float max_height;
    /// Left between the hull and the top, in metres.
    float clearance;
    /// In m/s^2.
    float max_acceleration;
} kw_ship_look_ahead_def;

/// Brings the wings, and the nose, into a plane while the sticks are let go: each in rad/s.
typedef struct kw_ship_level_def {
    float roll_rate, pitch_rate;
} kw_ship_level_def;

/// One change to one setting. The tweaks with the same `set` make up a set, which a behaviour, a
/// status or a part brings in by that name.
typedef struct kw_ship_tweak {
    char set[KW_SHIP_NAME_SIZE];
    /// The path of a single number, from "drive.top_speed" to "ecliptic.pitch_rate".
    char setting[KW_SHIP_NAME_SIZE];
    float value;
    /// 1 multiplies the setting by `value`, within its range. 0 replaces it.
    int32_t multiply;
} kw_ship_tweak;

#endif
