/// @file
/// The arcade vehicle: a rigid chassis that does what its numbers say. Start from a preset and
/// edit it. Each parameter changes one thing, and mass decides only who wins a collision.
///
/// Offsets are in the chassis's frame, from the centre of its box: +X left, +Y up, +Z forward.
#ifndef KARTWHEEL_ARCADE_H
#define KARTWHEEL_ARCADE_H

#include "kartwheel/curve.h"
#include "kartwheel/effects.h"
#include "kartwheel/vehicle.h"

enum {
    KW_PRESET_KART = 0,      ///< Small, stiff and eager. It darts, and barely slides.
    KW_PRESET_BUGGY = 1,     ///< Long soft springs and a loose tail, for rough ground.
    KW_PRESET_TRUCK = 2,     ///< Slow to wind up and slow to turn. It wallows, and climbs anything.
    KW_PRESET_SPEEDBOAT = 3, ///< Skips over waves, or ducks through them. It has no wheels.
    KW_PRESET_SUBMARINE = 4, ///< Floats low, dives to 50 m and holds its depth.
    KW_PRESET_AMPHIBIAN = 5, ///< A car that sails, at a little over half of its speed on land.
    KW_PRESET_PLANE = 6,     ///< Takes off from its wheels, loops, and levels itself.
    KW_PRESET_BIKE = 7,      ///< Narrow and quick, and leans into its turns.
    KW_PRESET_TANK = 8,      ///< Slow and heavy, and turns on the spot.
    KW_PRESET_HOVER_RACER = 9 ///< Holds a magnetic track at 150 m/s.
};

/// How a wheel feels for the ground.
enum {
    KW_PROBE_RAY = 0,      ///< Cheapest. Drops into holes narrower than the wheel.
    KW_PROBE_CYLINDER = 1, ///< The wheel's own shape: rolls over cracks and up kerbs.
    KW_PROBE_AXLE = 2      ///< Left and right cylinders joined, so that no ridge passes between.
};

typedef struct kw_chassis_def {
    /// The box that collides: width, height and length, each 0.05 to 100 m.
    kw_vec3 size;
    /// Between the wheels, seen from above.
    kw_vec3 center_of_mass;
    /// Of the box against what it scrapes, 0 to 10.
    float friction;
    /// Share of the closing speed that comes back from a crash, 0 to 1.
    float bounce;
} kw_chassis_def;

typedef struct kw_drive_def {
    /// At full throttle on level ground, above 0 and at most 1000 m/s.
    float top_speed;
    /// From rest, 0.05 to 1000 s.
    float time_to_top_speed;
    /// How it gets there: keys of (time, speed) as shares of those two, ending at (1, 1). Keys
    /// below speed 0 say how throttle checks a backward roll; without them the brake does.
    kw_curve curve;
    /// Top speed backwards, 0 to 1000 m/s. It follows the same curve.
    float reverse_speed;
    /// 0.05 to 1000 s.
    float time_to_reverse_speed;
    /// From top speed to rest under full brake, 0.05 to 1000 s.
    float time_to_stop;
    /// Speed lost each second with the throttle lifted, 0 to 1000 m/s^2. 0 rolls for ever.
    float coasting;
    /// Speed above the top, from a hill or a blast, fades to a third in about this: 0.05 to 1000 s.
    float overspeed_time;
    /// Share of a slope's pull that is felt under throttle, 0 to 1. It can always pull away uphill.
    float hill_effect;
} kw_drive_def;

typedef struct kw_steering_def {
    /// Of the chassis centre's path at full lock while the tyres hold, 0.1 to 100000 m, over speed
    /// in m/s. Use kw_curve_constant for one radius at every speed.
    kw_curve turn_radius;
    /// From straight to the full rate of turn, and back, 0.01 to 10 s.
    float time_to_full_turn;
    /// How it gets there: keys of (time, rate of turn) as shares, ending at (1, 1).
    kw_curve curve;
    /// The point that it turns about, in metres ahead of the chassis's centre. Behind the centre
    /// the nose leads into a turn; ahead of it the tail swings out. Within half the turn radius.
    float pivot;
    /// The least rate of turn at full lock, even at rest, 0 to 20 rad/s. 0 needs speed to turn.
    float spot_turn_rate;
} kw_steering_def;

typedef struct kw_tires_def {
    /// The sideways pull that the tyres hold, in g, 0 to 100. Also the steepest slope, as rise over
    /// run, on which the brake holds.
    float grip;
    /// How far the nose may point inside the path once the tyres let go, 0 to 1.4 rad.
    float drift_angle;
    /// Pressed down by this many g at top speed, and by the square of its share of that: 0 to 100.
    /// It adds grip and holds it over crests, and leaves the ride height alone.
    float downforce;
    /// 1 drives, brakes and corners at the wheels, each with its own angle and its own load, and
    /// not through the centre of mass. Then drive and brake are limited by grip too.
    int32_t at_wheels;
    /// Where those forces act: 0 level with the centre of mass, 1 at the ground. More makes the
    /// chassis really dive, squat and roll, and in the end roll over.
    float lurch;
} kw_tires_def;

/// What kw_input::handbrake does in full.
typedef struct kw_handbrake_def {
    /// Share of the tyres' grip that is left, 0 to 1.
    float grip;
    /// Share of the full brake, 0 to 1.
    float brake;
    /// Factor on the rate of turn, 1 to 10.
    float turn;
} kw_handbrake_def;

#define KW_DRIFT_TIERS 3

/// What KW_BUTTON_DRIFT does. The path of a drift has the radius that is asked for at any speed, on
/// any surface that leaves the tyres their full grip.
typedef struct kw_drift_def {
    /// 0 makes the button do nothing.
    int32_t enabled;
    /// 0 to 10 m. 0 drifts without a hop.
    float hop_height;
    /// A drift begins only from this speed, and dies at half of it: 0 to 1000 m/s.
    float min_speed;
    /// Of the path with the stick into the turn and out of it, 1 to 100000 m.
    float tight_radius;
    float wide_radius;
    /// How far the nose points inside the path, 0 to 1.4 rad.
    float angle;
    /// Letting go after `charge` seconds gives `boost` seconds of boost, each 0 to 60. Charges rise
    /// from tier to tier, and a tier with no boost ends the list.
    struct {
        float charge, boost;
    } tiers[KW_DRIFT_TIERS];
} kw_drift_def;

/// Sets kw_vehicle_state::gear and rpm, which are for sound only.
typedef struct kw_engine_def {
    /// 1 to 20.
    int32_t gears;
    /// 0 to 100000.
    float idle_rpm;
    float max_rpm;
} kw_engine_def;

typedef struct kw_suspension_def {
    /// Where each wheel stands, seen from above, as (x, z), in KW_WHEEL_FRONT_LEFT order.
    kw_vec2 mounts[KW_WHEEL_COUNT];
    /// 0.01 to 20 m.
    float wheel_radius;
    /// 0.01 to 20 m.
    float wheel_width;
    /// From level ground to the underside of the chassis at rest, 0.02 to 50 m. Holds whatever the
    /// mass, the springs and the gravity.
    float ride_height;
    /// From full droop to the bump stop, 0.01 to 50 m. Half of it is above the rest position, or as
    /// much as keeps the chassis a quarter of its ride height off the ground.
    float travel;
    /// Of the bounce, 0.1 to 10 Hz.
    float frequency;
    /// While compressing, 0 to 2. At 1 the bounce is just gone.
    float damping;
    /// While extending, 0 to 2. Near 1 a hard landing does not hop.
    float rebound_damping;
    /// A KW_PROBE_ value.
    int32_t probe;
    /// The most that a magnetic surface holds the wheels with, in g, 0 to 1000. At 0 such a surface
    /// is plain ground.
    float magnet;
    /// 1 takes the wheels away, and leaves the chassis to slide on whatever it meets.
    int32_t retracted;
} kw_suspension_def;

/// The chassis box floats. On water it follows `drive` and `steering`, and turns about its centre.
typedef struct kw_boat_def {
    /// 0 sinks.
    int32_t enabled;
    /// As in kw_buoyancy_def.
    float rest_height, frequency, damping, wave_push, tilt_frequency, tilt_damping;
    /// Scales the speeds of `drive` on water, 0.01 to 10. Its times stay as they are.
    float speed_share;
    /// How fast a sideways slide dies away, 0 to 100 per second. Less skids wider.
    float grip;
    /// Skipping from crest to crest, it still drives and steers this far clear of the water, 0 to
    /// 50 m. Higher is a jump. No more than half of the chassis's length counts.
    float skip_height;
    /// Roll into a turn at full lock and top speed, -1.2 to 1.2 rad.
    float lean;
    /// How far the bow lifts at top speed, -0.8 to 0.8 rad.
    float trim;
    /// A negative kw_input::pitch dives, and a positive one rises.
    struct {
        /// Below where it floats on still water, 0 to 10000 m. 0 cannot dive.
        float max_depth;
        /// Down or up at full stick, 0.01 to 100 m/s.
        float speed;
        /// How far the bow points that way meanwhile, 0 to 1.2 rad.
        float pitch;
        /// 1 stays at its depth when the stick is let go. 0 comes back up.
        int32_t holds;
    } dive;
} kw_boat_def;

/// In the air it follows `drive` and `steering`, and pitches as it steers.
typedef struct kw_aircraft_def {
    /// 0 only jumps.
    int32_t enabled;
    /// From this speed the wings carry all of its weight, and pulling back lifts it off: 0 to
    /// 1000 m/s. Slower, it sinks and drops its nose. 0 hovers.
    float takeoff_speed;
    /// In flight neither throttle nor brake takes it below this, 0 to 1000 m/s.
    float min_speed;
    /// Of a loop at full stick, 0.1 to 100000 m, over speed in m/s.
    kw_curve pitch_radius;
    /// How fast the path comes round to the nose, 0.1 to 100 per second.
    float grip;
    /// At full stick, 0 to 20 rad/s.
    float roll_rate;
    /// With the stick let go, bank and climb fade to about a third in these, 0 to 100 s. 0 leaves
    /// them as they are.
    float roll_level_time, pitch_level_time;
    /// Adds to kw_vehicle_state::lean at full steer, for show only: -1.5 to 1.5 rad into the turn.
    float bank;
    /// The height that it levels out under, from the origin and against gravity, within 1e7 m.
    float ceiling;
} kw_aircraft_def;

typedef struct kw_righting_def {
    /// 1 turns a vehicle that lies on its side, roof or nose back onto its wheels.
    int32_t enabled;
    /// How long it lies there first, 0 to 60 s.
    float delay;
    /// About how long a half turn takes, 0.2 to 10 s.
    float time;
} kw_righting_def;

/// Sets kw_vehicle_state::lean and squat, which are for show only.
typedef struct kw_visual_def {
    /// Roll at 1 g of cornering, -1.5 to 1.5 rad. Positive leans out of the turn, negative into it.
    float lean;
    /// Pitch at 1 g of acceleration, -1.5 to 1.5 rad. Positive lifts the nose.
    float squat;
    /// How quickly both follow, 0.1 to 20 Hz.
    float frequency;
} kw_visual_def;

typedef struct kw_vehicle_def {
    uint32_t size;
    /// 0.001 to 1e9 kg.
    float mass;
    kw_chassis_def chassis;
    kw_drive_def drive;
    kw_steering_def steering;
    kw_tires_def tires;
    kw_handbrake_def handbrake;
    kw_drift_def drift;
    kw_boost_def boost;
    kw_slipstream_def slipstream;
    kw_suspension_def suspension;
    kw_boat_def boat;
    kw_aircraft_def aircraft;
    kw_landing_def landing;
    kw_righting_def righting;
    kw_visual_def visual;
    kw_engine_def engine;
    /// For the chassis and the wheels.
    kw_filter filter;
    uint64_t user_data;
} kw_vehicle_def;

/// A KW_PRESET_ vehicle. Any other number gives a def that is refused.
KW_API kw_vehicle_def kw_vehicle_preset(int32_t preset);
/// "kart" and so on, or NULL past the last preset. The text lives for ever.
KW_API const char *kw_vehicle_preset_name(int32_t preset);
KW_API const kw_field_table *kw_vehicle_fields(void);

/// Places the centre of the chassis at `pose`, or at the origin if that is NULL. At rest it is
/// `suspension.ride_height + chassis.size.y / 2` above the ground.
KW_API kw_vehicle kw_vehicle_create(kw_world *world, const kw_vehicle_def *def, const kw_pose *pose,
                                    kw_error *error);

KW_API kw_status kw_vehicle_get_def(const kw_world *world, kw_vehicle vehicle, kw_vehicle_def *def,
                                    kw_error *error);
/// Retunes a live vehicle, without disturbing its motion. A car may become a boat or a plane.
KW_API kw_status kw_vehicle_set_def(kw_world *world, kw_vehicle vehicle, const kw_vehicle_def *def,
                                    kw_error *error);

/// Makes a live vehicle `factor` times its size, 0.01 to 100, about the ground under it. Chassis,
/// wheels and springs scale, and mass by the cube. Speeds and turns stay as they are.
KW_API kw_status kw_vehicle_resize(kw_world *world, kw_vehicle vehicle, float factor,
                                   kw_error *error);

#endif
