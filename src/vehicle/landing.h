// Predictive landing as a part of any vehicle model. The model embeds a def, a tuning and a state,
// passes on the casts, and adds the acceleration. Nothing here sees the world.
#ifndef KW_VEHICLE_LANDING_H
#define KW_VEHICLE_LANDING_H

#include "vehicle/landing_search.h"

extern const char *const kw_turn_style_names[KW_TURN_RECOVERY + 2];

// NOLINTBEGIN(bugprone-macro-parentheses)
// The rows of a field table for the kw_landing_def that is the member `at`.
#define KW_LANDING_DEF_ROWS(at)                                                               \
    KW_FLAG(at.enabled, "Turns it in the air so that it lands on its wheels."),               \
        KW_CHOICE(at.style, kw_turn_style_names, "How it turns on the way."),                 \
        KW_FLOAT(at.max_acceleration, "rad/s^2", 1, 10000, "The hardest that it is turned."), \
        KW_FLOAT(at.delay, "s", 0, 10, "Time in the air before it first looks ahead."),       \
        KW_FLOAT(at.min_air_time, "s", 0, 10, "Shorter flights are left alone."),             \
        KW_FLOAT(at.min_drop, "m", 0, 1000, "A shorter fall from rest is left alone."),       \
        KW_FLOAT(at.max_slope, "rad", 0, (double)KW_PI, "Steeper ground is a wall."),         \
        KW_FLOAT(at.look_ahead, "s", 0.5, 60, "With no ground in this time it levels out."),  \
        KW_FLOAT(at.trick_time, "s", 0.1, 10, "How long a trick takes for each turn."),       \
        KW_FLOAT(at.air_control.pitch_rate, "rad/s", 0, 20, "In the air, at full pitch."),    \
        KW_FLOAT(at.air_control.roll_rate, "rad/s", 0, 20, "In the air, at full roll."),      \
        KW_FLOAT(at.air_control.yaw_rate, "rad/s", 0, 20, "In the air, at full steer.")
// NOLINTEND(bugprone-macro-parentheses)

kw_landing_def kw_landing_default_def(void);

enum {
    KW_FLIGHT_NONE = 0,
    // It began at rest, and has not been hit.
    KW_FLIGHT_DROPPED = 1,
    KW_FLIGHT_THROWN = 2
};

// All zero is a vehicle on the ground. Times count from the start of the coming tick.
typedef struct kw_landing {
    // These two come first: they are all that a vehicle on the ground reads.
    int32_t flight;
    // The tricks that wait for room: a signed byte for each, from the lowest, as in kw_turns.
    uint32_t requested;
    float air_time;
    // Until the next search.
    float wait;
    // For how long searches have found it as good as down, and wheels have brushed something.
    float overdue, brushed;
    // The plan's deadline as it was predicted when the plan was made, and the end of the last
    // trick.
    float deadline, trick_left;
    // Of this flight or the last, in radians, in the order of kw_turns.
    float turned[KW_TRICK_COUNT];
    // What they will be if nothing hits it.
    kw_vec3 expected_velocity, expected_spin;
    // All zero unless it is being guided.
    kw_turn_plan plan;
    // What the last whole search found. The centre of mass arrives `arrival` from the start of
    // `search.arc`, whichever search that now belongs to.
    kw_forecast forecast;
    kw_vec3 arrival, arrival_velocity;
    // It keeps the rotation at take-off from one search to the next.
    kw_landing_search search;
} kw_landing;

// NOLINTBEGIN(bugprone-macro-parentheses)
// The rows of a field table for the kw_landing that is the member `at`.
#define KW_LANDING_ROWS(at)                                                                     \
    KW_INT(at.flight, KW_FLIGHT_NONE, KW_FLIGHT_THROWN, ""), KW_BITS(at.requested, ""),         \
        KW_STATE(at.air_time), KW_STATE(at.wait), KW_STATE(at.overdue), KW_STATE(at.brushed),   \
        KW_STATE(at.deadline), KW_STATE(at.trick_left), KW_STATE(at.turned),                    \
        KW_STATE(at.expected_velocity), KW_STATE(at.expected_spin), KW_TURN_PLAN_ROWS(at.plan), \
        KW_FORECAST_ROWS(at.forecast), KW_STATE(at.arrival), KW_STATE(at.arrival_velocity),     \
        KW_LANDING_SEARCH_ROWS(at.search)
// NOLINTEND(bugprone-macro-parentheses)

// A vehicle at the start of a tick in which nothing holds it up.
typedef struct kw_airborne {
    // Of the centre of mass.
    kw_point position;
    kw_vec3 velocity;
    kw_attitude attitude;
    kw_vec3 gravity;
    // In seconds.
    float tick, substep;
    // Each -1 to 1, in the order and with the signs of kw_turns.
    float sticks[KW_TRICK_COUNT];
} kw_airborne;

// Writes the casts wanted in this tick, about `origin`, and returns how many. They point into
// `tuning`. They should pass through vehicles and loose props, which will have moved on.
static inline uint32_t kw_landing_probe(const kw_landing_tuning *tuning, const kw_landing *landing,
                                        kw_point origin, kw_quat rotation,
                                        kw_cast casts[KW_LANDING_MAX_CASTS]) {
    return landing->flight != KW_FLIGHT_NONE
               ? kw_search_casts(tuning, &landing->search, origin, rotation, casts)
               : 0;
}

// Each tick calls one of the next two.

// Takes the hits of this tick's casts, whose origin was `now->position`, and returns the angular
// acceleration to add, in world axes.
kw_vec3 kw_landing_fly(const kw_landing_tuning *tuning, kw_landing *landing, const kw_airborne *now,
                       const kw_landing_hit *hits);

// Forgets all but the turns of the last flight. Call it through kw_landing_stand.
void kw_landing_end(kw_landing *landing);

// Something holds it up, or has taken it over: wheels, water, wings or self-righting.
static inline void kw_landing_stand(kw_landing *landing) {
    if (landing->flight != KW_FLIGHT_NONE || landing->requested != 0) {
        kw_landing_end(landing);
    }
}

// Whether a flight goes on through this tick although `wheels_down` wheels touch: so few, so
// briefly and so long before it was to end that they only brush something.
bool kw_landing_brushes(kw_landing *landing, int32_t wheels_down, float tick);

static inline bool kw_landing_is_aloft(kw_landing *landing, int32_t wheels_down, float tick) {
    return wheels_down == 0 ||
           (landing->flight != KW_FLIGHT_NONE && kw_landing_brushes(landing, wheels_down, tick));
}

// Leaves `prediction` alone if nothing is known.
static inline void kw_landing_predict(const kw_landing_tuning *tuning, const kw_landing *landing,
                                      kw_landing_prediction *prediction) {
    if (landing->flight != KW_FLIGHT_NONE && landing->forecast.type != KW_LANDING_UNKNOWN) {
        *prediction = kw_prediction_of(tuning, &landing->forecast,
                                       kw_move(landing->search.arc.start, landing->arrival),
                                       landing->arrival_velocity);
    }
}

// Adds to the tricks that wait for room. Those that the flight has no time for are dropped, and so
// are those that a tick finds on the ground.
void kw_landing_request(kw_landing *landing, kw_turns turns);

// Of this flight so far, or of the last one, each to the nearest whole turn.
kw_turns kw_landing_turns(const kw_landing *landing);

// The arc up to its first contact, and the hull as it will land.
void kw_landing_draw(const kw_landing_tuning *tuning, const kw_landing *landing, const kw_arc *arc,
                     const kw_drawer *drawer);

#endif
