// The arcade model: its tuning, its state, and the parts that make up its tick.
#ifndef KW_ARCADE_ARCADE_H
#define KW_ARCADE_ARCADE_H

#include "vehicle/landing_model.h"
#include "vehicle/model.h"

#include "kartwheel/arcade.h"

#define KW_MOST_GEARS 20

typedef struct kw_arcade_tuning {
    struct {
        // From the centre of mass, in the chassis's axes, to each wheel's lowest point when it is
        // on the bump stop.
        float x[KW_WHEEL_COUNT], z[KW_WHEEL_COUNT], y;
        // Of the vehicle's weight, at rest.
        float shares[KW_WHEEL_COUNT];
        // For cylinder and axle probes: how far the shape's middle is to the left of the wheel, and
        // half its length.
        float offsets[KW_WHEEL_COUNT], half_lengths[KW_WHEEL_COUNT];
        kw_shape shapes[KW_WHEEL_COUNT];
    } wheels;
    // From the bump stop to the rest position.
    float rest_gap;
    // From the bump stop up to where a cast starts, inside the chassis.
    float cast_height;
    // For one kilogram.
    float stiffness, damping, rebound_damping;
    // A sharp step closes a spring's gap at once only to the first, and then at the second, in m/s.
    float step_gap, step_speed;
    // How many times faster, squared, the springs rock the chassis than bounce it. At least 1.
    float rocking;
    // The yaw acceleration that the tyres can give, for each m/s^2 of grip.
    float yaw_grip;
    float wheelbase;
    // The share of top speed at which each gear runs out.
    float gear_reaches[KW_MOST_GEARS];
    kw_velocity_curve drive_curve, steering_curve;
    kw_landing_tuning landing;
} kw_arcade_tuning;

// The nose's angle to the path, in a drift or a spin-out. All count to the right.
typedef struct kw_slide {
    // Of the drift: 1, -1 or 0, and how far the nose has swung out to that side, -1 to 1.
    int32_t side;
    float swing;
    // In seconds: of the drift so far, and left of the hop.
    float charge, hop_time;
    // So far in a spin-out, in radians.
    float spun;
    // How fast the angle grows in this tick, and did in the last.
    float rate, last_rate;
    // Within a tick: the angle half way through it, and the seconds of boost just earned.
    float angle, boost;
} kw_slide;

// What tyres that push at the wheels are to do in this tick. They do nothing without loads.
typedef struct kw_wheel_drive {
    kw_vec3 up, forward, ground_velocity, ground_spin;
    float loads[KW_WHEEL_COUNT];
    // For each unit of load.
    float grip;
    // Of the path, to the left.
    float curvature;
    // As in kw_drive_plan.
    float acceleration, resistance, resting_speed;
    // Their impulse so far.
    kw_vec3 traction;
} kw_wheel_drive;

_Static_assert(sizeof(kw_wheel_drive) <= KW_NOTES_SIZE, "it is kept in the view's notes");

typedef struct kw_arcade_state {
    // Each wheel's travel left before the bump stop.
    float gaps[KW_WHEEL_COUNT];
    // A bit for each wheel whose cast missed, and which stands on the last tick's plane.
    uint32_t bridging;
    // In the last tick: the yaw rate at full lock, and where the drawn wheels pointed, -1 to 1.
    float full_yaw_rate, shown_steer;
    // Energy that the springs took from the forward motion, and how much of that the bends between
    // facets explain, each for one kilogram.
    float energy_lost, facet_loss;
    // Over the ground, along the nose and to the left.
    float speed, side_speed;
    // What the drive added to the speed, in m/s^2.
    float gain;
    float lean, lean_rate, squat, squat_rate;
    // How long it has lain off its wheels.
    float lying_time;
    int32_t righting;
    // A KW_MEDIUM_ value.
    int32_t medium;
    // What a diving boat is to hold, below where it floats.
    float dive_depth;
    // For sound: the gear, from 0, and how far the engine is from idle to its fastest.
    int32_t gear;
    float revs;
    // The share of full lock that tyres which push at the wheels are turned to, to the left.
    float lock;
    kw_slide slide;
    // Whether a blow has left an aircraft too slow to fly, and its wings carry it all the same.
    int32_t recovering;
    // Last, because on the ground only its first few bytes are read.
    kw_landing landing;
} kw_arcade_state;

extern const kw_model kw_arcade_model;

static inline bool kw_is_craft(const kw_vehicle_def *def) {
    return (def->boat.enabled | def->aircraft.enabled) != 0;
}

// How a vehicle's weight spreads over its wheels, so that it rests level. A share is 0 or less if
// the centre of mass is not between them.
void kw_weight_shares(const kw_vehicle_def *def, float shares[KW_WHEEL_COUNT]);

kw_status kw_arcade_derive(const void *def, const kw_allocator *allocator, void *tuning,
                           kw_chassis *chassis, kw_error *error);

// The ground under the wheels, taken together.
typedef struct kw_stance {
    // Wheels that have found ground. The rest is unset if none has.
    int32_t found;
    kw_vec3 up;
    kw_ground_motion motion;
    // The mean square of the angles, in radians, by which their planes turned since the last tick.
    float bend;
    // The spin about `up` that was roll or pitch before they turned, and so is no steering.
    float false_yaw;
    // What holds it down, in m/s^2: gravity's share along `up`, and downforce.
    float weight;
} kw_stance;

// In m/s^2.
float kw_downforce(const kw_vehicle_def *def, float speed);

// Adds one cast for each wheel, in order.
void kw_probe_wheels(const kw_view *view, const kw_arcade_state *state, const kw_footing *footing,
                     kw_probes *probes);
void kw_make_wheel_rows(const kw_view *view, const kw_answers *answers, kw_arcade_state *state,
                        kw_footing *footing, kw_stance *stance, kw_rows *rows);
void kw_settle_wheels(const kw_view *view, const kw_rows_result *result, kw_arcade_state *state,
                      kw_footing *footing);

// Once in every tick, on the ground or off it. `wheels_down` is from the last tick.
void kw_update_slide(const kw_view *view, const kw_stance *stance, int32_t wheels_down,
                     kw_slide *slide, kw_rows *rows);
int32_t kw_drift_tier(const kw_drift_def *def, const kw_slide *slide);

static inline bool kw_is_sliding(const kw_slide *slide) {
    return slide->angle != 0.0f || slide->swing != 0.0f;
}

// The tangent of a wheel's angle, on a path of this curvature. Both count to the left.
float kw_wheel_slope(const kw_vehicle_def *def, float curvature, int wheel);
// The model's `substep`.
void kw_push_at_wheels(const kw_view *view, void *state, kw_motion *motion, int32_t number);

// Drive, brake, steering and grip.
void kw_make_tire_rows(const kw_view *view, const kw_stance *stance, const kw_footing *footing,
                       kw_arcade_state *state, kw_rows *rows);

// `wheels_down` is from the last tick.
void kw_right_itself(const kw_view *view, int32_t wheels_down, kw_arcade_state *state,
                     kw_rows *rows);

// Moves on what is only for show. Returns whether any of it is still moving.
bool kw_animate(const kw_view *view, kw_arcade_state *state, kw_footing *footing);
float kw_arcade_top_speed(const kw_view *view, const void *state, const kw_footing *footing);
void kw_arcade_describe(const kw_view *view, const void *state, const kw_footing *footing,
                        kw_vehicle_state *out);

#endif
