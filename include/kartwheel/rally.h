/// @file
/// The rally car: eight point masses and 28 springs, which wallow, flex and roll over. In a world
/// it is a vehicle like any other (vehicle.h). rally_fixed.h runs it with no world.
#ifndef KARTWHEEL_RALLY_H
#define KARTWHEEL_RALLY_H

#include "kartwheel/curve.h"
#include "kartwheel/effects.h"
#include "kartwheel/rally_types.h"
#include "kartwheel/vehicle.h"

typedef struct kw_rally_def {
    uint32_t size;
    /// 1 to 100000 kg. It decides who wins a collision, and nothing else.
    float mass;
    struct {
        /// Width, height and length, each 0.2 to 8 m. The wheels stand under its corners.
        kw_vec3 size;
        /// Of each of its springs, were that alone between two points: 4 to 40 Hz. Lower flexes
        /// more.
        float frequency;
        /// 0.05 to 1. At 1 such a spring just fails to swing.
        float damping;
    } chassis;
    struct {
        /// From level ground to the underside of the chassis at rest, 0.1 to 2 m.
        float ride_height;
        /// From full droop to the bump stop, 0.02 to 2 m. Half of it is above the rest position, or
        /// as much as keeps the chassis off the ground.
        float travel;
        /// Of the bounce, 0.5 to 6 Hz.
        float frequency;
        /// While compressing and while extending, 0.05 to 2. At 1 the bounce is just gone.
        float damping;
        float rebound_damping;
        /// 0.05 to 2 m.
        float wheel_radius;
    } suspension;
    /// How a point meets the ground, a boundary or another car.
    struct {
        /// Of one point on the spring that pushes it out, 5 to 40 Hz, and its damping, 0.05 to 2.
        float frequency;
        float damping;
        /// For all but a rolling tyre: speed lost a second as a share of the speed, 0 to 60 /s, and
        /// the coefficients of friction at rest and while sliding, 0 to 4.
        float viscous_friction;
        float static_friction;
        float kinetic_friction;
    } contact;
    struct {
        /// At full throttle on level ground, 1 to 150 m/s.
        float top_speed;
        /// From rest, through the gears, while the tyres hold: 0.5 to 100 s. It sizes the engine.
        float time_to_top_speed;
        /// 0 to 150 m/s.
        float reverse_speed;
        /// From top speed to rest under full brake, while the tyres hold: 0.5 to 100 s. A hard turn
        /// eases the brakes by half, so that the car still steers.
        float time_to_stop;
        /// Speed lost each second with the throttle lifted, 0 to 50 m/s^2.
        float coasting;
    } drive;
    struct {
        /// Keys of (engine speed, torque): speed from 0 to 1 at the red line, torque 0.05 to 1.
        kw_curve torque;
        /// For sound, in a world: at rest and at the red line, each 0 to 100000.
        float idle_rpm, max_rpm;
    } engine;
    struct {
        /// Forward gears, 1 to KW_RALLY_MAX_GEARS.
        int32_t gears;
        /// Share of top speed at which first gear reaches the red line, 0.1 to 1. The other gears
        /// are spaced evenly from there.
        float first_gear;
        /// With no drive, at each change: 0 to 2 s.
        float shift_time;
        /// 0 leaves the forward gears to the driver.
        int32_t automatic;
    } gearbox;
    struct {
        /// Share of the torque that goes to the front axle, 0 to 1.
        float front_share;
        /// 0 gives an axle's wheels equal torque; 1 shares it by their loads, so that none is lost
        /// to a wheel in the air.
        float lock;
    } axles;
    struct {
        /// Of the centre's path at full lock and low speed: from the car's length to 1000 m.
        float turn_radius;
        /// At speed the lock is eased so that it asks for no more than this pull, 0.1 to 100 g.
        float max_pull;
        /// From straight to full lock, 0.01 to 10 s.
        float time_to_full_turn;
    } steering;
    struct {
        /// A KW_RALLY_TIRES_ value.
        int32_t model;
        /// The pull that they hold, and what is left while they spin or slide, 0 to 4 g.
        float grip;
        float sliding_grip;
        /// The rear tyres' grip as a share of those, 0.25 to 2. Below 1 the tail lets go first.
        float rear_grip;
        /// Slip tyres: the slip, as a share of the rolling speed, at which they let go: 0.01 to 1.
        float peak_slip;
        /// Viscous tyres: sideways speed lost a second as a share of that speed, 1 to 200 /s.
        float side_friction;
    } tires;
    struct {
        /// 1 rolls a car that lies on its side, roof or nose back onto its wheels.
        int32_t enabled;
        /// How long it lies there first, 0 to 60 s.
        float delay;
    } righting;
    /// In a world.
    kw_boost_def boost;
    kw_slipstream_def slipstream;
    kw_filter filter;
    uint64_t user_data;
} kw_rally_def;

/// The car that files call the preset `rally`.
KW_API kw_rally_def kw_rally_defaults(void);
KW_API const kw_field_table *kw_rally_fields(void);

/// Makes a rally car with the centre of its chassis at `pose`, or at the origin if that is NULL.
/// Springs too stiff for the world's substep are given shorter ones of their own.
KW_API kw_vehicle kw_rally_create(kw_world *world, const kw_rally_def *def, const kw_pose *pose,
                                  kw_error *error);
KW_API kw_status kw_rally_get_def(const kw_world *world, kw_vehicle vehicle, kw_rally_def *def,
                                  kw_error *error);
/// Retunes a car as it moves.
KW_API kw_status kw_rally_set_def(kw_world *world, kw_vehicle vehicle, const kw_rally_def *def,
                                  kw_error *error);

/// Lets a world that has never made a rally car restore a snapshot that holds one.
KW_API kw_status kw_rally_enable(kw_world *world, kw_error *error);

/// What a rally car has beyond kw_vehicle_state.
typedef struct kw_rally_state {
    /// At the last tick, in the chassis's frame: skin a mesh to them, and it flexes.
    kw_vec3 points[KW_RALLY_POINTS];
    /// Times so far that a crash crushed the box, and it was put back in shape.
    uint32_t shape_repairs;
} kw_rally_state;

KW_API kw_status kw_rally_read(const kw_world *world, kw_vehicle vehicle, kw_rally_state *state,
                               kw_error *error);

#endif
