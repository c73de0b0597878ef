/// @file
/// Jelly bodies, the shapes that they are made from and the joints between them. A body is a ring
/// of equal point masses. Threads and pointers are as in jelly_world.h; the shape helpers need no
/// world, and any thread may call them.
#ifndef KARTWHEEL_JELLY_BODY_H
#define KARTWHEEL_JELLY_BODY_H

#include "kartwheel/body.h"
#include "kartwheel/jelly_world.h"

#define KW_JELLY_MAX_POINTS 256
#define KW_JELLY_MAX_SPRINGS 512
#define KW_JELLY_MAX_FRAMES 8

/// The fastest that a point moves, in m/s.
#define KW_JELLY_MAX_SPEED 500.0f

typedef struct kw_jelly_point {
    /// At rest, in the shape's axes: within 10 km of its origin, and 1 mm or more from the next.
    kw_vec2 position;
    /// 1 nails the point to the world, where the body is placed.
    int32_t pinned;
    /// A bit for each of the KW_JELLY_MAX_FRAMES rigid frames that pull this point into shape. One
    /// frame for all makes one lump. Frames that overlap by two points or more let it bend.
    uint32_t frames;
} kw_jelly_point;

/// A spring across the inside of a body, between two different points.
typedef struct kw_jelly_spring {
    uint32_t a, b;
} kw_jelly_spring;

/// An outline of 3 points or more, in either winding, that does not cross or touch itself.
typedef struct kw_jelly_shape {
    uint32_t point_count;
    uint32_t spring_count;
    kw_jelly_point points[KW_JELLY_MAX_POINTS];
    kw_jelly_spring springs[KW_JELLY_MAX_SPRINGS];
} kw_jelly_shape;

/// `count` points on a circle about the origin, anticlockwise from +X, in one frame.
KW_API kw_status kw_jelly_shape_ring(kw_jelly_shape *shape, float radius, uint32_t count,
                                     kw_error *error);

/// A box of full `size` about the origin, anticlockwise from its lower left corner. `spacing` is
/// as for a polygon.
KW_API kw_status kw_jelly_shape_box(kw_jelly_shape *shape, kw_vec2 size, float spacing,
                                    kw_error *error);

/// The outline through `corners`, in one frame, with each side cut evenly into edges no longer
/// than `spacing` metres. A spacing of 0 leaves the sides whole.
KW_API kw_status kw_jelly_shape_polygon(kw_jelly_shape *shape, const kw_vec2 *corners,
                                        uint32_t count, float spacing, kw_error *error);

/// How one point swings on one spring, whatever the body's mass.
typedef struct kw_jelly_stiffness {
    /// 0, for no spring, to 1000 Hz. See kw_jelly_body_state::firmness.
    float frequency;
    /// 0 to 10. It acts on deformation alone, and slows neither flight nor spin.
    float damping;
} kw_jelly_stiffness;

typedef struct kw_jelly_body_def {
    uint32_t size;
    /// A KW_MOTION_ value, fixed at creation. Only dynamic bodies deform.
    int32_t motion;
    /// Of a dynamic body, 0.001 to 1e6 kg.
    float mass;
    /// The size that the body seeks, 0.01 to 100 times its shape's. It starts at this size.
    float scale;
    /// Seconds in which it doubles or halves toward a new `scale`, 0.01 to 100.
    float growth_time;
    /// -100 to 100 times the world's gravity.
    float gravity_scale;
    /// The springs along the outline, and the shape's inner springs.
    kw_jelly_stiffness edges;
    kw_jelly_stiffness springs;
    /// The pull of each point toward its place in each of its frames.
    kw_jelly_stiffness matching;
    /// The distance from that place beyond which the pull grows no more, above 0 and at most
    /// 1000 m. It grows with `scale`.
    float matching_reach;
    struct {
        /// How fast the body would breathe on its gas alone: 0, for no gas, to 1000 Hz.
        float frequency;
        /// How soon the gas stills any wobble, 0 to 1. It slows neither flight nor spin.
        float damping;
        /// The area at which the gas stops pushing, 0.25 to 4 times the shape's. Above 1 is taut.
        float inflation;
    } gas;
    /// 0 to 10.
    float friction;
    /// The slope, 0 to 1, on which a ball stays still. It acts on static and kinematic ground.
    float rolling_resistance;
    /// The least share of its closing speed that comes back from a hit, 0 to 1. A lightly damped
    /// body's own springs may give more.
    float bounce;
    /// Below KW_JELLY_MAX_MATERIALS. See kw_jelly_set_material_pair.
    uint32_t material;
    kw_filter filter;
    uint64_t user_data;
} kw_jelly_body_def;

/// A dynamic jelly of 1 kg, that meets everything.
KW_API kw_jelly_body_def kw_jelly_body_defaults(void);
KW_API const kw_field_table *kw_jelly_body_fields(void);

/// Where a shape's origin is, and how far it is turned, within 1e6 rad of zero.
typedef struct kw_jelly_pose {
    kw_point2 position;
    float angle;
} kw_jelly_pose;

/// A NULL `pose` is the world's origin.
KW_API kw_jelly_body kw_jelly_body_create(kw_jelly *world, const kw_jelly_body_def *def,
                                          const kw_jelly_shape *shape, const kw_jelly_pose *pose,
                                          kw_error *error);
/// Its joints go with it. A car's bodies go only with the car.
KW_API kw_status kw_jelly_body_destroy(kw_jelly *world, kw_jelly_body body, kw_error *error);

KW_API kw_status kw_jelly_body_get_def(const kw_jelly *world, kw_jelly_body body,
                                       kw_jelly_body_def *def, kw_error *error);
/// Retunes a live body without moving it. A car's bodies are tuned through the car.
KW_API kw_status kw_jelly_body_set_def(kw_jelly *world, kw_jelly_body body,
                                       const kw_jelly_body_def *def, kw_error *error);

typedef struct kw_jelly_body_state {
    /// The pose that fits the points best.
    kw_jelly_pose pose;
    /// The mean of the points.
    kw_point2 center;
    uint64_t user_data;
    /// Of the centre of a dynamic body, or of a kinematic body's origin.
    kw_vec2 velocity;
    /// In rad/s.
    float angular_velocity;
    /// The present scale, on its way to the def's.
    float scale;
    /// In m^2: now (negative if it is inside out), and of the shape at the present scale.
    float area, rest_area;
    /// The least share of any of the def's frequencies that the substep can carry: 1 if the body
    /// is as firm as asked.
    float firmness;
    uint32_t point_count;
    /// 1 if it pushed on another body in the last tick.
    int32_t touching;
} kw_jelly_body_state;

KW_API kw_status kw_jelly_body_read(const kw_jelly *world, kw_jelly_body body,
                                    kw_jelly_body_state *state, kw_error *error);

/// Puts a body at `pose` at once, in its rest shape. It keeps its velocity and spin.
KW_API kw_status kw_jelly_body_teleport(kw_jelly *world, kw_jelly_body body,
                                        const kw_jelly_pose *pose, kw_error *error);

/// Makes a body that is not static move as one piece. A dynamic body turns about its centre, and
/// a kinematic one about its shape's origin.
KW_API kw_status kw_jelly_body_set_velocity(kw_jelly *world, kw_jelly_body body, kw_vec2 velocity,
                                            float angular_velocity, kw_error *error);

/// Strikes a whole dynamic body at once, in N s and N m s.
KW_API kw_status kw_jelly_body_add_impulse(kw_jelly *world, kw_jelly_body body, kw_vec2 impulse,
                                           float angular_impulse, kw_error *error);

/// Reads the points at the last tick, in the shape's order. `count` must be the body's number of
/// points. Either array may be NULL.
KW_API kw_status kw_jelly_body_get_points(const kw_jelly *world, kw_jelly_body body,
                                          kw_point2 *positions, kw_vec2 *velocities, uint32_t count,
                                          kw_error *error);
/// Sets them, for a dynamic body. Pinned points move too, but take no velocity.
KW_API kw_status kw_jelly_body_set_points(kw_jelly *world, kw_jelly_body body,
                                          const kw_point2 *positions, const kw_vec2 *velocities,
                                          uint32_t count, kw_error *error);

/// A joint in one jelly world. A generation of zero is the null handle.
typedef struct kw_jelly_joint {
    uint32_t index, generation;
} kw_jelly_joint;

#define KW_JELLY_MAX_ANCHOR_POINTS 16

/// A place on a body: the weighted mean of some of its points.
typedef struct kw_jelly_anchor {
    /// Null for the world, which holds the other anchor where it is when the joint is made.
    kw_jelly_body body;
    /// At most KW_JELLY_MAX_ANCHOR_POINTS. 0 stands for all the body's points, equally: its centre.
    uint32_t count;
    /// All different.
    uint32_t points[KW_JELLY_MAX_ANCHOR_POINTS];
    /// Each 1e-6 to 1e6. Only their ratios matter.
    float weights[KW_JELLY_MAX_ANCHOR_POINTS];
} kw_jelly_anchor;

/// Holds anchors on two different bodies together, free to turn. Anchors that start apart close at
/// the world's `push_out_speed`. Joined bodies do not collide with each other.
KW_API kw_jelly_joint kw_jelly_pin_create(kw_jelly *world, const kw_jelly_anchor *a,
                                          const kw_jelly_anchor *b, kw_error *error);

/// A pin between one point of each body. One weld is a hinge, and two are a rigid seam.
KW_API kw_jelly_joint kw_jelly_weld_create(kw_jelly *world, kw_jelly_body a, uint32_t point_a,
                                           kw_jelly_body b, uint32_t point_b, kw_error *error);

KW_API kw_status kw_jelly_joint_destroy(kw_jelly *world, kw_jelly_joint joint, kw_error *error);

#endif
