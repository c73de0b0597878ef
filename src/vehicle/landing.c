// One tick of a flight: notice hits, carry the search on, keep the plan true to what it finds, take
// the player's tricks and sticks, and track the plan.
#include "vehicle/landing.h"

#include <limits.h>

// Slower than these, in m/s and rad/s, a flight begins at rest.
#define REST_SPEED 1.0f
#define REST_SPIN 0.5f
// Further than these from what was expected, it has been hit.
#define HIT_SPEED 0.25f
#define HIT_SPIN 0.5f
// Ground that moves sends no word, so it looks again each time this share of the rest has passed,
// and at most this often, in seconds.
#define RECHECK_SHARE 0.25f
#define MIN_RECHECK_TIME 0.05f
// Ground nearer than this, in seconds, is too near to plan for.
#define LAST_MOMENT 0.08f
// Held this long at the last moment, it is lying on its chassis, and is let go.
#define MAX_OVERDUE 0.25f
// More wheels than this, or a touch of more seconds, is a landing on something unforeseen.
#define MAX_BRUSH_WHEELS 2
#define MAX_BRUSH_TIME 0.15f
#define MOST_COUNTED 1e9f
// A plan stands until its goal moves by this, in radians, or its deadline comes this much sooner.
#define GOAL_TOLERANCE 0.005f
#define DEADLINE_TOLERANCE 0.03f
// The shares of the acceleration limit for a plan with tricks, and for each stick.
#define TRICK_SHARE 0.85f
#define STICK_SHARE 0.25f
// A stick that is let go comes back to a whole turn in at most this many seconds.
#define MAX_RETURN_TIME 2.0f

static int32_t whole_turns(float turns, float most) {
    return (int32_t)floorf(kw_clamp(turns, -most, most) + 0.5f);
}

static int32_t requested_turns(const kw_landing *landing, int trick) {
    int32_t byte = (int32_t)(landing->requested >> (CHAR_BIT * (uint32_t)trick) & UINT8_MAX);
    return byte > INT8_MAX ? byte - (UINT8_MAX + 1) : byte;
}

static bool is_guided(const kw_landing *landing) {
    return landing->plan.duration > 0.0f;
}

static void take_off(kw_landing *landing, const kw_airborne *now, float delay) {
    bool at_rest = kw_length(now->velocity) < REST_SPEED &&
                   kw_length(now->attitude.angular_velocity) < REST_SPIN;
    *landing = (kw_landing){.flight = at_rest ? KW_FLIGHT_DROPPED : KW_FLIGHT_THROWN,
                            .requested = landing->requested,
                            .wait = delay,
                            .search.takeoff_rotation = now->attitude.rotation,
                            .expected_velocity = now->velocity,
                            .expected_spin = now->attitude.angular_velocity};
}

static void let_go(kw_landing *landing) {
    landing->trick_left = 0.0f;
    landing->plan = (kw_turn_plan){0};
    landing->forecast = (kw_forecast){0};
}

void kw_landing_end(kw_landing *landing) {
    landing->flight = KW_FLIGHT_NONE;
    landing->requested = 0;
    let_go(landing);
}

bool kw_landing_brushes(kw_landing *landing, int32_t wheels_down, float tick) {
    if (!is_guided(landing) || wheels_down > MAX_BRUSH_WHEELS ||
        landing->forecast.time < MAX_BRUSH_TIME || landing->brushed >= MAX_BRUSH_TIME) {
        return false;
    }
    landing->brushed += tick;
    // The touch was reported as a landing, so the whole turns so far have been counted.
    for (int i = 0; i < KW_TRICK_COUNT; i++) {
        landing->turned[i] -=
            KW_TAU * (float)whole_turns(landing->turned[i] / KW_TAU, MOST_COUNTED);
    }
    return true;
}

static bool differs(kw_vec3 a, kw_vec3 b, float tolerance) {
    return kw_length_squared(kw_sub(a, b)) > tolerance * tolerance;
}

static void replan(const kw_landing_def *def, kw_landing *landing, kw_attitude now) {
    landing->deadline = kw_landing_deadline(&landing->forecast);
    kw_attitude goal = {landing->forecast.rotation, KW_ZERO};
    kw_attitude base = kw_tricks_remove(&landing->plan, now);
    float seconds = kw_landing_turn_time(def, &landing->forecast, base);
    kw_turn_revise(&landing->plan, now, goal, seconds);
    if (kw_tricks_time_left(&landing->plan) > 0.0f &&
        kw_turn_peak(&landing->plan) > def->max_acceleration) {
        // The wheels come first: what is left of the tricks becomes a tumble like any other.
        landing->plan = kw_landing_first_plan(def, &landing->forecast, now);
        landing->trick_left = 0.0f;
    }
}

static bool plan_is_stale(const kw_landing *landing) {
    kw_vec3 moved = kw_turn_between(kw_turn_goal(&landing->plan), landing->forecast.rotation);
    float deadline = kw_landing_deadline(&landing->forecast);
    float latest = deadline * (1.0f + DEADLINE_TOLERANCE);
    bool too_late = landing->deadline > latest && kw_turn_time_left(&landing->plan) > latest;
    return too_late || kw_length(moved) > GOAL_TOLERANCE;
}

static bool is_a_mere_drop(const kw_landing_def *def, const kw_landing *landing, kw_vec3 gravity) {
    return landing->flight == KW_FLIGHT_DROPPED && kw_length_squared(landing->arrival_velocity) <=
                                                       2.0f * kw_length(gravity) * def->min_drop;
}

static void take_result(const kw_landing_tuning *tuning, kw_landing *landing,
                        const kw_airborne *now) {
    kw_forecast result = kw_search_result(&landing->search);
    if (result.type == KW_LANDING_UNKNOWN) {
        // It is nearly down. Look again only if it outlasts that.
        landing->wait = landing->search.found.contact_time + MIN_RECHECK_TIME;
        if (landing->overdue > MAX_OVERDUE) {
            let_go(landing);
        }
        landing->overdue += landing->search.age + landing->wait;
        return;
    }
    landing->wait = kw_max(RECHECK_SHARE * result.contact_time, MIN_RECHECK_TIME);
    landing->overdue = 0.0f;
    landing->forecast = result;
    landing->arrival = kw_arc_travel(&landing->search.arc, landing->search.found.time);
    landing->arrival_velocity = kw_arc_velocity(&landing->search.arc, landing->search.found.time);
    if (is_guided(landing)) {
        if (plan_is_stale(landing)) {
            replan(&tuning->def, landing, now->attitude);
        }
    } else if (!is_a_mere_drop(&tuning->def, landing, now->gravity)) {
        landing->plan = kw_landing_first_plan(&tuning->def, &result, now->attitude);
        landing->deadline = kw_landing_deadline(&result);
    }
}

static void keep_arrival(kw_landing *landing, kw_point earlier_start) {
    landing->arrival =
        kw_add(landing->arrival, kw_offset(landing->search.arc.start, earlier_start));
}

static void start_search(const kw_landing_def *def, kw_landing *landing, const kw_airborne *now) {
    kw_arc arc = kw_arc_stepped(now->position, now->velocity, now->gravity, now->substep);
    bool has_guess = landing->forecast.type != KW_LANDING_UNKNOWN;
    float hop_time = kw_max(def->min_air_time - landing->air_time, LAST_MOMENT);
    kw_point earlier_start = landing->search.arc.start;
    landing->search = kw_search_start(arc, landing->search.takeoff_rotation,
                                      has_guess ? &landing->forecast.rotation : NULL, hop_time);
    keep_arrival(landing, earlier_start);
    landing->expected_velocity = now->velocity;
}

// A search always runs to its end. One that began again at every hit would never finish while the
// hull scrapes along a wall.
static void look_ahead(const kw_landing_tuning *tuning, kw_landing *landing, const kw_airborne *now,
                       const kw_landing_hit *hits) {
    if (landing->search.stage != KW_SEARCH_IDLE) {
        kw_point earlier_start = landing->search.arc.start;
        kw_search_take(tuning, &landing->search, now->position, hits);
        keep_arrival(landing, earlier_start);
        if (landing->search.stage != KW_SEARCH_IDLE) {
            return;
        }
        take_result(tuning, landing, now);
    }
    bool knocked = differs(now->velocity, landing->expected_velocity, HIT_SPEED);
    if (knocked) {
        landing->flight = KW_FLIGHT_THROWN;
    }
    bool arc_is_stale = knocked && landing->forecast.type != KW_LANDING_UNKNOWN;
    if (arc_is_stale || landing->wait < 0.5f * now->tick) {
        start_search(&tuning->def, landing, now);
    }
}

static bool has_room(const kw_forecast *forecast) {
    return forecast->clear_from == 0.0f && forecast->clear_until > 0.0f;
}

static float most_turns(kw_turns turns) {
    return kw_max(fabsf((float)turns.flips),
                  kw_max(fabsf((float)turns.rolls), fabsf((float)turns.spins)));
}

static bool try_trick(const kw_landing_def *def, kw_landing *landing, kw_turns turns,
                      float seconds) {
    kw_turn_plan with_trick = landing->plan;
    kw_tricks_add(&with_trick, turns, seconds);
    if (kw_turn_peak(&with_trick) > TRICK_SHARE * def->max_acceleration) {
        return false;
    }
    landing->plan = with_trick;
    landing->trick_left = kw_max(landing->trick_left, seconds);
    landing->deadline = kw_max(landing->deadline, seconds);
    return true;
}

// At the designer's pace if it can, or else spread over all the time that there is.
static void take_request(const kw_landing_def *def, kw_landing *landing, float tick) {
    kw_turns turns = {requested_turns(landing, KW_TRICK_FLIP),
                      requested_turns(landing, KW_TRICK_ROLL),
                      requested_turns(landing, KW_TRICK_SPIN)};
    float room = kw_landing_deadline(&landing->forecast);
    float wanted = landing->trick_left + def->trick_time * most_turns(turns);
    if (room > tick && !(wanted < room && try_trick(def, landing, turns, wanted))) {
        (void)try_trick(def, landing, turns, room);
    }
    landing->requested = 0;
}

static void take_sticks(const kw_landing_def *def, kw_landing *landing, const kw_turn_plan *before,
                        const kw_airborne *now) {
    const float rates[KW_TRICK_COUNT] = {def->air_control.pitch_rate, def->air_control.roll_rate,
                                         def->air_control.yaw_rate};
    float time_left = kw_min(kw_landing_deadline(&landing->forecast) - now->tick, MAX_RETURN_TIME);
    for (int i = 0; i < KW_TRICK_COUNT; i++) {
        kw_trick_hold hold = {now->sticks[i] * rates[i], STICK_SHARE * def->max_acceleration,
                              time_left};
        if (hold.rate != 0.0f) {
            kw_tricks_steer(&landing->plan, before, i, hold, now->tick);
            landing->deadline = kw_max(landing->deadline, time_left + now->tick);
        }
    }
}

static kw_vec3 guide(const kw_landing_def *def, kw_landing *landing, const kw_airborne *now) {
    if (differs(now->attitude.angular_velocity, landing->expected_spin, HIT_SPIN)) {
        replan(def, landing, now->attitude);
    }
    bool free_to_turn = has_room(&landing->forecast);
    if (free_to_turn && landing->requested != 0) {
        take_request(def, landing, now->tick);
    }
    kw_turn_plan before = landing->plan;
    kw_turn_advance(&landing->plan, now->tick);
    if (free_to_turn && landing->trick_left == 0.0f) {
        take_sticks(def, landing, &before, now);
    }
    return kw_turn_chase(now->attitude, kw_turn_sample(&landing->plan, 0.0f), def->max_acceleration,
                         now->tick);
}

static void count_turns(kw_landing *landing, const kw_airborne *now) {
    float rates[KW_TRICK_COUNT];
    kw_tricks_measure(&landing->plan, now->attitude, rates);
    for (int i = 0; i < KW_TRICK_COUNT; i++) {
        landing->turned[i] += rates[i] * now->tick;
    }
}

static void pass_time(kw_landing *landing, const kw_airborne *now, kw_vec3 acceleration) {
    float tick = now->tick;
    landing->air_time += tick;
    landing->search.age += tick;
    landing->wait = kw_max(landing->wait - tick, 0.0f);
    landing->deadline = kw_max(landing->deadline - tick, 0.0f);
    landing->trick_left = kw_max(landing->trick_left - tick, 0.0f);
    landing->expected_velocity = kw_add_scaled(landing->expected_velocity, now->gravity, tick);
    landing->expected_spin = kw_add_scaled(now->attitude.angular_velocity, acceleration, tick);
    kw_forecast_age(&landing->forecast, tick);
}

kw_vec3 kw_landing_fly(const kw_landing_tuning *tuning, kw_landing *landing, const kw_airborne *now,
                       const kw_landing_hit *hits) {
    const kw_landing_def *def = &tuning->def;
    if (landing->flight == KW_FLIGHT_NONE) {
        take_off(landing, now, def->delay);
    }
    count_turns(landing, now);
    if (def->enabled) {
        look_ahead(tuning, landing, now, hits);
    } else {
        landing->search.stage = KW_SEARCH_IDLE;
        landing->requested = 0;
        let_go(landing);
    }
    kw_vec3 acceleration = is_guided(landing) ? guide(def, landing, now) : KW_ZERO;
    pass_time(landing, now, acceleration);
    return acceleration;
}

void kw_landing_request(kw_landing *landing, kw_turns turns) {
    const int32_t more[KW_TRICK_COUNT] = {turns.flips, turns.rolls, turns.spins};
    uint32_t bytes = 0;
    for (int i = 0; i < KW_TRICK_COUNT; i++) {
        int32_t sum =
            whole_turns((float)(requested_turns(landing, i) + more[i]), KW_MAX_TRICK_TURNS);
        bytes |= ((uint32_t)sum & UINT8_MAX) << (CHAR_BIT * (uint32_t)i);
    }
    landing->requested = bytes;
}

kw_turns kw_landing_turns(const kw_landing *landing) {
    return (kw_turns){whole_turns(landing->turned[KW_TRICK_FLIP] / KW_TAU, MOST_COUNTED),
                      whole_turns(landing->turned[KW_TRICK_ROLL] / KW_TAU, MOST_COUNTED),
                      whole_turns(landing->turned[KW_TRICK_SPIN] / KW_TAU, MOST_COUNTED)};
}
