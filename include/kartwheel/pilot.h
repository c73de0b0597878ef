/// @file
/// An AI that races boats, submarines and aircraft through waypoints, where there is no road to
/// follow. It never touches a world, and takes +Y as up.
///
/// A pilot is plain data that the game owns: copy it beside a snapshot, and the race restores
/// exactly. Update it in kw_world_def::on_tick.
#ifndef KARTWHEEL_PILOT_H
#define KARTWHEEL_PILOT_H

#include "kartwheel/vehicle.h"

/// A ball that the vehicle's centre must touch: a ring in the air, or a gate on or under water.
typedef struct kw_waypoint {
    kw_point position;
    /// 0.1 to 10000 m.
    float radius;
} kw_waypoint;

typedef struct kw_route {
    /// In order. It need only live during each call, and may move between them.
    const kw_waypoint *waypoints;
    /// At least 1, or 2 if closed.
    uint32_t count;
    /// 1 goes round again after the last.
    int32_t closed;
} kw_route;

typedef struct kw_pilot_def {
    uint32_t size;
    /// Share of top speed that it uses, 0 to 1.
    float pace;
    /// It turns so as to face its aim in about this long, 0.05 to 5 s. Slow steering needs more.
    float response_time;
    /// The distance that it tries to keep from rivals, centre to centre, 0 to 1000 m.
    float clearance;
} kw_pilot_def;

typedef struct kw_pilot {
    /// May be changed at any time.
    kw_pilot_def def;
    /// Waypoints passed, over all laps. With `distance` it ranks the racers.
    uint32_t passed;
    /// Finished laps. The whole of an open route is one, after which a boat stops and an aircraft
    /// circles the last waypoint.
    uint32_t laps;
    /// To the next waypoint, in metres.
    float distance;
    /// Kept between ticks.
    struct {
        kw_point position;
        /// Seconds for which it has been stuck, and for which it will still back up.
        float stuck, backing;
    } last;
} kw_pilot;

KW_API kw_pilot_def kw_pilot_defaults(void);
KW_API const kw_field_table *kw_pilot_fields(void);

/// Readies a pilot whose vehicle is at `position`, bound for the first waypoint. `def` may be NULL
/// for the defaults.
KW_API kw_status kw_pilot_start(kw_pilot *pilot, const kw_pilot_def *def, kw_point position,
                                kw_error *error);

/// Counts a waypoint that was passed, and chooses the controls for the next tick, of `seconds`.
/// `field` is what kw_vehicle_read gave for `count` vehicles: it steers `field[self]`, and keeps
/// clear of the others. To time a player, update a pilot and ignore its `input`.
KW_API kw_status kw_pilot_update(kw_pilot *pilot, const kw_route *route,
                                 const kw_vehicle_state *field, uint32_t count, uint32_t self,
                                 float seconds, kw_input *input, kw_error *error);

#endif
