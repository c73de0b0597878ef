// Measures of what a vehicle of any model does, for support/independence.h. Each takes the def
// itself, and drives a new vehicle from rest.
#ifndef KW_TESTS_ROAD_TRIAL_H
#define KW_TESTS_ROAD_TRIAL_H

#include "support/any_model.h"
#include "support/independence.h"

#define TRIAL_TICK (1.0f / 60.0f)

typedef enum venue {
    ON_LAND,
    AT_SEA,
    IN_THE_AIR
} venue;

// Runs assert_independent on `def`, with trials that take place there.
void assert_independent_at(dice *d, venue where, const any_def *def, const effect *effects,
                           size_t count);

// Ends the last trial and starts another, with the vehicle settled.
kw_vehicle_state trial_start(const void *def);
// The same, and then at top speed under full throttle.
kw_vehicle_state trial_cruise(const void *def);
kw_vehicle_state trial_hold(kw_input input, float seconds);
void trial_launch(kw_vec3 velocity, kw_vec3 spin);
void trial_boost(float seconds);

// The seconds until `read` passes `goal` under this input, found between ticks.
float trial_time_to(kw_input input, float (*read)(const kw_vehicle_state *), float goal);

float top_speed(const void *def);
float time_to_top_speed(const void *def);
float reverse_speed(const void *def);
float time_to_reverse_speed(const void *def);
float time_to_stop(const void *def);
float coasting(const void *def);
float overspeed_time(const void *def);
float boosted_share(const void *def);
float turn_radius(const void *def);
float time_to_full_turn(const void *def);
float bounce_frequency(const void *def);
float bounce_damping(const void *def);
float rebound_damping(const void *def);

#endif
