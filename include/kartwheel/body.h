/// @file
/// Rigid bodies: the level, moving platforms, loose props and triggers. Each vehicle has a body
/// too (kw_vehicle_body), which takes every call here but destroy and the def calls.
#ifndef KARTWHEEL_BODY_H
#define KARTWHEEL_BODY_H

#include "kartwheel/geometry.h"

enum {
    KW_MOTION_STATIC = 0,    ///< Never moves.
    KW_MOTION_KINEMATIC = 1, ///< Keeps the velocities that it is given, whatever it meets.
    KW_MOTION_DYNAMIC = 2    ///< Moved by gravity, forces and contacts.
};

/// Two things meet if each one's mask has a bit of the other's category.
typedef struct kw_filter {
    uint32_t category;
    uint32_t mask;
} kw_filter;

/// The fastest that anything moves, in m/s, and turns, in rad/s.
#define KW_MAX_SPEED 2000.0f
#define KW_MAX_SPIN 400.0f

typedef struct kw_body_def {
    uint32_t size;
    /// A KW_MOTION_ value.
    int32_t motion;
    kw_shape shape;
    /// Of a dynamic body, 0.001 to 1e9 kg, spread evenly through its shape.
    float mass;
    /// 0 to 10. A contact has the geometric mean of its two bodies' friction.
    float friction;
    /// Share of the closing speed that comes back, 0 to 1. A contact has the larger of the two.
    float bounce;
    /// How fast a dynamic body loses speed, and spin, to the air: 0 to 100 per second.
    float drag;
    float angular_drag;
    /// 1 makes a trigger: nothing hits it or drives on it, and it reports the vehicles and dynamic
    /// bodies that enter and leave. A trigger is static or kinematic.
    int32_t trigger;
    kw_filter filter;
    uint64_t user_data;
} kw_body_def;

/// A static box of 1 m, that meets everything.
KW_API kw_body_def kw_body_defaults(void);
KW_API const kw_field_table *kw_body_fields(void);

/// Places the shape's origin at `pose`, or at the world's origin if `pose` is NULL.
KW_API kw_body kw_body_create(kw_world *world, const kw_body_def *def, const kw_pose *pose,
                              kw_error *error);
/// Wakes whatever rests on it.
KW_API kw_status kw_body_destroy(kw_world *world, kw_body body, kw_error *error);

/// The def's geometry pointer lives as long as the body uses it.
KW_API kw_status kw_body_get_def(const kw_world *world, kw_body body, kw_body_def *def,
                                 kw_error *error);
/// Changes anything about a live body. It stays where it is and, unless made static, moves on.
KW_API kw_status kw_body_set_def(kw_world *world, kw_body body, const kw_body_def *def,
                                 kw_error *error);

/// Changes what any body meets, a vehicle's too, from the next tick. Its def reads back changed.
KW_API kw_status kw_body_set_filter(kw_world *world, kw_body body, kw_filter filter,
                                    kw_error *error);

typedef struct kw_body_state {
    /// Of the shape's origin, at the last tick.
    kw_pose pose;
    kw_point center_of_mass;
    uint64_t user_data;
    /// Of the centre of mass, in world axes.
    kw_vec3 velocity;
    kw_vec3 angular_velocity;
    /// The vehicle whose body this is, or null.
    kw_vehicle vehicle;
    int32_t asleep;
} kw_body_state;

KW_API kw_status kw_body_read(const kw_world *world, kw_body body, kw_body_state *state,
                              kw_error *error);

/// Moves a body at once. It keeps its velocities, crosses no trigger on the way, and is not drawn
/// in between.
KW_API kw_status kw_body_teleport(kw_world *world, kw_body body, const kw_pose *pose,
                                  kw_error *error);

/// Sets the velocity of the centre of mass and the angular velocity of a body that is not static.
KW_API kw_status kw_body_set_velocity(kw_world *world, kw_body body, kw_vec3 velocity,
                                      kw_vec3 angular_velocity, kw_error *error);

/// Pushes a dynamic body throughout the next tick, in newtons and newton-metres, in world axes.
/// The force acts at the point `at`, or through the centre of mass if that is NULL.
KW_API kw_status kw_body_add_force(kw_world *world, kw_body body, kw_vec3 force, kw_vec3 torque,
                                   const kw_point *at, kw_error *error);

/// Strikes a dynamic body at once, in N s and N m s. `at` is as for a force.
KW_API kw_status kw_body_add_impulse(kw_world *world, kw_body body, kw_vec3 impulse,
                                     kw_vec3 angular_impulse, const kw_point *at, kw_error *error);

/// Writes where to draw `count` bodies in this frame: between the last two ticks, or predicted
/// from the nearest, as the world's `clock_mode` says. After kw_world_step it is the tick's own
/// pose. kw_pose_matrix turns a pose into a float matrix about the camera.
KW_API kw_status kw_body_display_poses(const kw_world *world, const kw_body *bodies, uint32_t count,
                                       kw_pose *poses, kw_error *error);

#endif
