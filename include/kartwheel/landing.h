/// @file
/// Predictive landing: look along a jump's arc, find where and when it ends, and turn the body so
/// that it comes down on its wheels. Only torques are used, so the arc itself is left alone.
///
/// Vehicles do this by themselves. kw_flight_plan does the same for a game's own bodies and casts.
#ifndef KARTWHEEL_LANDING_H
#define KARTWHEEL_LANDING_H

#include "kartwheel/geometry.h"
#include "kartwheel/turn_plan.h"

typedef struct kw_landing_def {
    /// 0 leaves a flight to plain physics, with no prediction, air control or tricks.
    int32_t enabled;
    /// A KW_TURN_ value. A flight too low to tumble in always gets a recovery.
    int32_t style;
    /// The hardest that it is turned, 1 to 10000 rad/s^2.
    float max_acceleration;
    /// Time in the air before it first looks ahead, 0 to 10 s. Shorter hops cost no casts.
    float delay;
    /// Flights shorter than this are left alone, 0 to 10 s.
    float min_air_time;
    /// A fall from rest of less than this is left alone, 0 to 1000 m.
    float min_drop;
    /// Steeper ground is a wall, unless the wheels faced it at take-off: 0 to pi rad.
    float max_slope;
    /// How far ahead it looks, 0.5 to 60 s. With no ground in that time it levels out.
    float look_ahead;
    /// How long a trick takes for each turn, 0.1 to 10 s. It is hurried if the ground comes sooner.
    float trick_time;
    /// How fast a full stick turns it while there is room, each 0 to 20 rad/s.
    struct {
        float pitch_rate, roll_rate, yaw_rate;
    } air_control;
} kw_landing_def;

/// How a flight ends.
enum {
    KW_LANDING_UNKNOWN = 0, ///< It is on the ground, on a hop, or has not looked yet.
    KW_LANDING_GROUND = 1,  ///< On ground that it can stand on.
    KW_LANDING_WALL = 2,    ///< Among faces too steep for that. It arrives upright.
    KW_LANDING_VOID = 3     ///< Not within `look_ahead`. The prediction is of that moment.
};

/// Times are in seconds from now.
typedef struct kw_landing_prediction {
    /// Of the body as its wheels touch.
    kw_pose pose;
    /// On the ground, between the wheels: the place for a marker.
    kw_point point;
    /// Out of the ground.
    kw_vec3 normal;
    /// Of the centre of mass, as it arrives.
    kw_vec3 velocity;
    /// A KW_LANDING_ value. If it is unknown, all the rest is zero.
    int32_t type;
    uint32_t surface;
    /// Until the wheels touch.
    float time;
    /// Until the hull first meets anything. It is well before `time` if a wall or a ceiling is in
    /// the way, and the rest of the flight is then taken to slide along that.
    float contact_time;
    /// Between these the hull strikes nothing however it is turned, so a tumble must end by
    /// `clear_until`. Both are 0 if it never gets that far from the ground.
    float clear_from, clear_until;
} kw_landing_prediction;

/// What lands, in the body's own frame: +X left, +Y up, +Z forward. Each is within 1000 m.
typedef struct kw_landing_hull {
    /// The corners of the box round the chassis and the wheels at full droop.
    kw_vec3 lower, upper;
    kw_vec3 center_of_mass;
    /// Where the wheels stand, as (x, z): front left, front right, rear left, rear right.
    kw_vec2 feet[4];
} kw_landing_hull;

/// A game's own body in the air.
typedef struct kw_flight_def {
    uint32_t size;
    /// kw_flight_plan uses `style`, `max_acceleration`, `max_slope` and `look_ahead`.
    kw_landing_def landing;
    kw_landing_hull hull;
    kw_pose pose;
    /// As it left the ground. This tells flying backwards from flying forwards in mid-tumble.
    kw_quat takeoff_rotation;
    /// Of the centre of mass, up to 2000 m/s on each axis.
    kw_vec3 velocity;
    /// In world axes, up to 400 rad/s about each.
    kw_vec3 angular_velocity;
    /// Up to 1000 m/s^2 on each axis.
    kw_vec3 gravity;
    /// The step of an integrator that updates velocity and then position, 0 to 1 s. 0 is a
    /// parabola.
    float step;
} kw_flight_def;

/// What one of the game's casts found.
typedef struct kw_flight_hit {
    /// On the surface.
    kw_point point;
    /// Out of the surface, of any length but zero.
    kw_vec3 normal;
    /// Of the surface there. It may be left at zero.
    kw_vec3 velocity;
    /// Share of the travel done, 0 to 1. It is 0 for a shape that overlaps from the start.
    float fraction;
    uint32_t surface;
} kw_flight_hit;

/// Slides `shape`, a box or a sphere, along `travel` from `pose`, or casts a ray if `shape` is
/// NULL. Fills `hit` and returns 1 for the first thing met other than the body itself, or returns
/// 0. The pointers live only during the call.
typedef int32_t kw_flight_cast(void *context, const kw_shape *shape, const kw_pose *pose,
                               kw_vec3 travel, kw_flight_hit *hit);

/// A car of 2 x 1.2 x 4 m, at rest at the origin, under 9.81 m/s^2.
KW_API kw_flight_def kw_flight_defaults(void);
KW_API const kw_field_table *kw_flight_fields(void);

/// Predicts the landing, in about four casts for each second of flight and twelve more, and plans
/// the turn onto it. Follow that with kw_turn_plan_track. `plan` may be NULL.
KW_API kw_status kw_flight_plan(const kw_flight_def *flight, kw_flight_cast *cast, void *context,
                                kw_landing_prediction *prediction, kw_turn_plan *plan,
                                kw_error *error);

#endif
