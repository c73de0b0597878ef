// Throttle and brake, by velocity curves.
#ifndef KW_VEHICLE_DRIVE_H
#define KW_VEHICLE_DRIVE_H

#include "base/fields.h"
#include "vehicle/conditions.h"

#include "kartwheel/arcade.h"

// The rows of a def's `drive` member.
#define KW_DRIVE_FIELDS                                                                            \
    KW_POSITIVE(drive.top_speed, "m/s", 1000, "Speed at full throttle on level ground."),          \
        KW_FLOAT(drive.time_to_top_speed, "s", 0.05, 1000, "From rest to top speed."),             \
        KW_VELOCITY_CURVE(drive.curve, "How it gets there: keys of (time, speed) as shares of "    \
                                       "those two, ending at (1, 1)."),                            \
        KW_FLOAT(drive.reverse_speed, "m/s", 0, 1000, "Top speed backwards, on the same curve."),  \
        KW_FLOAT(drive.time_to_reverse_speed, "s", 0.05, 1000, "From rest to that speed."),        \
        KW_FLOAT(drive.time_to_stop, "s", 0.05, 1000, "From top speed to rest under full brake."), \
        KW_FLOAT(drive.coasting, "m/s^2", 0, 1000,                                                 \
                 "Speed lost each second with the throttle lifted. 0 rolls for ever."),            \
        KW_FLOAT(drive.overspeed_time, "s", 0.05, 1000,                                            \
                 "Speed above the top fades to about a third in this time."),                      \
        KW_FLOAT(drive.hill_effect, "", 0, 1,                                                      \
                 "Share of a slope's pull that is felt under throttle.")

// All along the nose.
typedef struct kw_drive_request {
    float throttle, brake;
    // Over the ground or through the water.
    float speed;
    // Of gravity, in m/s^2.
    float pull;
    float seconds;
    // May be NULL.
    const kw_factors *factors;
} kw_drive_request;

typedef struct kw_drive_plan {
    float acceleration;
    // Friction of up to `resistance`, in m/s^2, takes the speed toward `resting_speed`.
    float resistance, resting_speed;
} kw_drive_plan;

void kw_plan_drive(const kw_drive_def *def, const kw_velocity_curve *curve,
                   const kw_drive_request *request, kw_drive_plan *plan);

// The speed that the plan leads to by the end of the tick, if nothing else interferes.
static inline float kw_planned_speed(const kw_drive_plan *plan, const kw_drive_request *request) {
    float free_speed = request->speed + (plan->acceleration + request->pull) * request->seconds;
    return kw_approach(free_speed, plan->resting_speed, plan->resistance * request->seconds);
}

// Under full brake on the level, in m/s^2.
static inline float kw_drive_braking(const kw_drive_def *def) {
    return def->top_speed / def->time_to_stop;
}

#endif
