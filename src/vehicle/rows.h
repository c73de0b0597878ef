// What a model asks of the substeps.
//
// Everything is for one kilogram of vehicle, which is why mass changes nothing about handling.
// Vectors are in world axes. The rows are linear through a tick: lever arms and ground planes
// stay as they were found, and gaps follow from how far the body has moved and turned.
#ifndef KW_VEHICLE_ROWS_H
#define KW_VEHICLE_ROWS_H

#include "dynamics/rigid.h"

#include "kartwheel/vehicle.h"

// Each struct is declared twice from one list: of floats for models, and of lanes for the kernel.
// NOLINTBEGIN(bugprone-macro-parentheses)

// The suspension points, each over a plane. A wheel that has found no ground has no normal and no
// share.
#define KW_WHEEL_ROWS(real)                                                                       \
    struct {                                                                                      \
        /* Of the plane; and from the centre of mass to where the ground pushes. */               \
        struct {                                                                                  \
            real x[KW_WHEEL_COUNT], y[KW_WHEEL_COUNT], z[KW_WHEEL_COUNT];                         \
        } normal, arm;                                                                            \
        /* Travel left before the bump stop, as the spring knows it, and how fast that changes */ \
        /* on its own as the wheel rolls from the last tick's ground onto this plane. */          \
        real gap[KW_WHEEL_COUNT], gap_rate[KW_WHEEL_COUNT];                                       \
        /* The same, measured to this plane. */                                                   \
        real stop_gap[KW_WHEEL_COUNT];                                                            \
        /* Of the ground, along the normal. */                                                    \
        real ground_speed[KW_WHEEL_COUNT];                                                        \
        /* Of the vehicle's weight. */                                                            \
        real share[KW_WHEEL_COUNT];                                                               \
    }

// Friction along one direction: it changes the speed by at most `step` in a substep and `budget`
// in the tick.
#define KW_FRICTION_ROW(real) \
    struct {                  \
        real step, budget;    \
    }

#define KW_ROWS(real, real3)                                                                    \
    /* Through the whole tick. The world adds gravity and the game's forces. */                 \
    real3 acceleration, angular_acceleration;                                                   \
    KW_WHEEL_ROWS(real) wheels;                                                                 \
    /* A wheel touches while its gap is under `travel`. It then pushes with its share of */     \
    /* preload + stiffness * (rest_gap - gap) - damping * rate of gap, but pulls no more   */   \
    /* than its share of `magnet`. */                                                           \
    struct {                                                                                    \
        real travel, rest_gap, preload, stiffness, damping, rebound_damping, magnet;            \
    } spring;                                                                                   \
    /* The tyres act through the centre of mass: in full on two wheels, by half on one. */      \
    struct {                                                                                    \
        real3 up, forward, left;                                                                \
        /* Of the ground under the centre of mass. */                                           \
        real3 ground_velocity, ground_acceleration;                                             \
        real ground_yaw;                                                                        \
        /* Acceleration along `forward`. */                                                     \
        real drive;                                                                             \
        /* `brake` pulls the forward speed toward this. */                                      \
        real brake_speed;                                                                       \
        /* `side` stops the sideways motion of the point this far behind the centre of mass. */ \
        real pivot;                                                                             \
        KW_FRICTION_ROW(real) brake, side;                                                      \
        /* The yaw rate over the ground follows yaw + yaw_acceleration * t, by at most */       \
        /* `yaw_step` a substep. */                                                             \
        real yaw, yaw_acceleration, yaw_step;                                                   \
    } tires;                                                                                    \
    /* The world fills this in. */                                                              \
    real3 inverse_inertia[3];

#define KW_ROWS_RESULT(real, real3)                                                        \
    /* Each wheel's impulse in the tick, and its gap at the end. */                        \
    real impulses[KW_WHEEL_COUNT], gaps[KW_WHEEL_COUNT];                                   \
    /* The tyres' impulse along the ground. */                                             \
    real3 traction;                                                                        \
    /* The energy that the wheels' impulses took from the motion of the centre of mass. */ \
    real absorbed;

// NOLINTEND(bugprone-macro-parentheses)

// All zero leaves a body in free flight.
typedef struct kw_rows {
    KW_ROWS(float, kw_vec3)
    // Changes of velocity and spin as the tick begins. The world applies them, not the kernel.
    kw_vec3 kick, angular_kick;
} kw_rows;

typedef struct kw_rows_result {
    KW_ROWS_RESULT(float, kw_vec3)
} kw_rows_result;

#endif
