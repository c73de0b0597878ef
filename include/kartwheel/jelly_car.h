/// @file
/// The jelly car: a soft chassis pinned to two gas-filled, driven tyres, with a balloon stowed on
/// its roof. It faces +X. Threads and pointers are as in jelly_world.h.
#ifndef KARTWHEEL_JELLY_CAR_H
#define KARTWHEEL_JELLY_CAR_H

#include "kartwheel/jelly_body.h"

/// A car in one jelly world. A generation of zero is the null handle.
typedef struct kw_jelly_car {
    uint32_t index, generation;
} kw_jelly_car;

typedef struct kw_jelly_car_def {
    uint32_t size;
    /// Of the whole car, 0.1 to 1e6 kg.
    float mass;
    struct {
        /// 0.5 to 10 m.
        float length;
        /// How it is pulled back into shape.
        kw_jelly_stiffness matching;
    } chassis;
    struct {
        /// 0.05 to 2 m, and from a tenth to a quarter of the chassis's length.
        float radius;
        kw_jelly_stiffness matching;
        /// 0 to 10.
        float friction;
        /// Below KW_JELLY_MAX_MATERIALS. The rest of the car is material 0.
        uint32_t material;
    } tires;
    struct {
        /// Of the tread, either way and at any size, above 0 and at most 50 m/s.
        float top_speed;
        /// From rest on level ground while the tyres hold, 0.1 to 100 s. It climbs any slope along
        /// which gravity is less than `top_speed / time_to_top_speed`.
        float time_to_top_speed;
    } drive;
    struct {
        /// The spin that full lean seeks while no tyre touches, 0 to 20 rad/s.
        float spin;
        /// Seconds to reach it, 0.02 to 10.
        float time;
    } lean;
    struct {
        /// The scales at `grow` of -1 (0.25 to 1) and of 1 (1 to 4). The mass stays the same.
        float smallest, largest;
        /// Seconds in which it doubles or halves, 0.05 to 100.
        float time;
    } growth;
    struct {
        /// When full, 0.1 to 5 m.
        float radius;
        /// The speed against gravity at which it carries the car, -20 to 20 m/s.
        float rise_speed;
    } balloon;
    /// Of all its bodies, which never meet each other.
    kw_filter filter;
    uint64_t user_data;
} kw_jelly_car_def;

/// A car of 2.4 m and 10 kg that drives well untouched.
KW_API kw_jelly_car_def kw_jelly_car_defaults(void);
KW_API const kw_field_table *kw_jelly_car_fields(void);

/// `pose` places the middle of the line between the axles. NULL is the world's origin.
KW_API kw_jelly_car kw_jelly_car_create(kw_jelly *world, const kw_jelly_car_def *def,
                                        const kw_jelly_pose *pose, kw_error *error);
KW_API kw_status kw_jelly_car_destroy(kw_jelly *world, kw_jelly_car car, kw_error *error);

KW_API kw_status kw_jelly_car_get_def(const kw_jelly *world, kw_jelly_car car,
                                      kw_jelly_car_def *def, kw_error *error);
/// Retunes a live car. It grows to new sizes.
KW_API kw_status kw_jelly_car_set_def(kw_jelly *world, kw_jelly_car car,
                                      const kw_jelly_car_def *def, kw_error *error);

/// Puts the whole car at `pose`, at rest and in shape. It keeps its input.
KW_API kw_status kw_jelly_car_reset(kw_jelly *world, kw_jelly_car car, const kw_jelly_pose *pose,
                                    kw_error *error);

/// All zero is a car of its ordinary size that rolls freely.
typedef struct kw_jelly_input {
    /// -1 to 1: the share of top speed to drive at. Positive is toward the car's nose.
    float throttle;
    /// 0 to 1. It stops and holds the tyres, and overrides the throttle.
    float brake;
    /// -1 to 1. Positive raises the nose.
    float lean;
    /// -1 (smallest) to 1 (largest).
    float grow;
    /// 1 inflates the balloon, and 0 stows it.
    int32_t balloon;
} kw_jelly_input;

KW_API const kw_field_table *kw_jelly_input_fields(void);

/// The input holds until it is set again. Sticks past the end of their range are clamped, and NaN
/// is refused.
KW_API kw_status kw_jelly_car_set_input(kw_jelly *world, kw_jelly_car car,
                                        const kw_jelly_input *input, kw_error *error);

typedef struct kw_jelly_car_state {
    /// Of the chassis.
    kw_jelly_pose pose;
    /// Of the whole car's centre of mass.
    kw_vec2 velocity;
    /// Its parts, to read, draw, strike or join. The rear tyre is first.
    kw_jelly_body chassis, tires[2], balloon;
    kw_jelly_input input;
    /// 1 at its ordinary size.
    float scale;
    /// 0 (stowed) to 1 (full).
    float inflation;
    /// Tyres that touched something in the last tick.
    int32_t grounded;
} kw_jelly_car_state;

KW_API kw_status kw_jelly_car_read(const kw_jelly *world, kw_jelly_car car,
                                   kw_jelly_car_state *state, kw_error *error);

#endif
