/// @file
/// An AI that races land vehicles along a track. It never touches a world.
///
/// A driver is plain data that the game owns: copy it beside a snapshot, and the race restores
/// exactly. Update it in kw_world_def::on_tick.
#ifndef KARTWHEEL_DRIVER_H
#define KARTWHEEL_DRIVER_H

#include "kartwheel/arcade.h"
#include "kartwheel/track.h"

typedef struct kw_driver_def {
    uint32_t size;
    /// 0 to 1. At 1 it drives just as the fields below say. Lower, it is slower, brakes earlier,
    /// strays from its line, drifts less and takes longer to see a gap.
    float skill;
    /// Drivers with different seeds stray in different places.
    uint32_t seed;
    /// Share of top speed that it uses, 0 to 1.
    float pace;
    /// Share of the vehicle's cornering and braking that it counts on, 0.1 to 1.
    float daring;
    /// Where it keeps on the road, from -1 at the right edge to 1 at the left.
    float lane;
    /// How far it leaves that lane for the track's racing line, 0 to 1.
    float line;
    /// It steers for where it will be in this long, 0.05 to 5 s. Slow steering needs more.
    float look_ahead;
    /// The room that it leaves to edges and to rivals, 0 to 100 m.
    float clearance;
    /// How keen it is to drift, 0 to 1. At 1 it takes every bend that will earn a boost, and at 0.5
    /// those twice as long.
    float drifting;
    /// What it knows of its vehicle, beyond kw_vehicle_state::limits.
    struct {
        /// Each 0.05 to 100 m. Rivals are taken to be the same size.
        float width, length;
        /// Its usual gain in speed, 0.01 to 10000 m/s^2.
        float acceleration;
        /// From straight to the full rate of turn, 0 to 10 s.
        float steering_time;
        /// At full lock, 0.1 to 100000 m, over speed in m/s.
        kw_curve turn_radius;
        /// As in kw_steering_def, 0 to 20 rad/s.
        float spot_turn_rate;
        /// As in kw_drift_def, with the first tier's charge. A `tight_radius` of 0 cannot drift.
        struct {
            float hop_height, min_speed, tight_radius, wide_radius, charge;
        } drift;
    } vehicle;
} kw_driver_def;

/// The way that a driver has chosen through traffic.
typedef struct kw_driver_route {
    /// From its own line at 0 to the left edge at 1, or the right at -1.
    float side;
    /// At the distance `from` it was `shift` to the left of that, and leaving it at `slope`. It
    /// joins it `length` further on.
    float shift, slope, length;
    double from;
} kw_driver_route;

typedef struct kw_driver {
    /// May be changed at any time: `pace`, say, to keep a race close.
    kw_driver_def def;
    /// Seconds since it last gained ground. A game may put it back on the road after a few.
    float lost_time;
    /// For the game to set: a place ahead, such as a boost pad, that it goes through if that costs
    /// less than `worth` metres of its race, 0 to 1000.
    struct {
        double distance;
        float offset, worth;
    } goal;
    /// Kept between ticks.
    struct {
        /// Where on the track it was, and where it last gained ground.
        double hint, milestone;
        kw_driver_route route;
        /// Where something stopped it, the side that it is trying, and how many it has tried, or 0.
        double block;
        float detour;
        uint32_t detours;
        /// Seconds until it chooses a route again, and for which it has been waiting, pushing at
        /// something, and backing up.
        float thinking, waiting, stuck, backing;
        /// Metres that it still has to back up, and how often it has since it gained ground.
        float to_back;
        uint32_t attempts;

        /// The way that it is drifting, 1 right, -1 left or 0, and the seconds since that changed.
        int32_t drift;
        float drift_time;
    } last;
} kw_driver;

/// A quick and tidy driver for `vehicle`. If that is NULL, fill in the def's `vehicle` yourself.
KW_API kw_driver_def kw_driver_defaults(const kw_vehicle_def *vehicle);
KW_API const kw_field_table *kw_driver_fields(void);

/// Readies a driver whose vehicle is at `position`. Call it again after moving the vehicle.
KW_API kw_status kw_driver_start(kw_driver *driver, const kw_driver_def *def, const kw_track *track,
                                 kw_point position, kw_error *error);

/// Chooses the controls for the next tick, of `seconds`. `field` is what kw_vehicle_read gave for
/// `count` vehicles: it drives `field[self]`, and keeps clear of the others. An entry with only a
/// pose and a velocity is a hazard, which it steers round but never stops for.
KW_API kw_status kw_driver_update(kw_driver *driver, const kw_track *track,
                                  const kw_vehicle_state *field, uint32_t count, uint32_t self,
                                  float seconds, kw_input *input, kw_error *error);

#endif
