// A ship's state, and the stages of its tick.
#ifndef KW_SHIP_SHIP_H
#define KW_SHIP_SHIP_H

#include "motion/spring.h"
#include "ship/tuning.h"

extern const kw_model kw_ship_model;

// KW_SHIP_PARAM_CLEARANCE with no ground, and the most that a shared number may be.
#define KW_SHIP_FAR 1e6f
// The set that a stall brings in. It has the first place among the statuses.
#define KW_SHIP_STALLED "stalled"

// All that behaviours hand on, and so all that a blend mixes: floats only.
typedef struct kw_ship_flow {
    kw_ship_shared shared;
    // Of the ground that it has hold of.
    kw_vec3 ground_velocity;
    // What a dash will be adding as the tick ends.
    kw_vec3 dash_velocity;
    // What the pilot asks for.
    kw_vec3 wanted_spin;
    // The repulsor's hold on the ground, 0 to 1, and its push in m/s^2.
    float hold, push;
    // The square of the fastest that the repulsor may send it upward. It lasts.
    float allowance;
    // What ends the climb of a jump at `max_jump`, on top of gravity, in m/s^2.
    float jump_pull;
    // As the settings in force have them.
    float top_speed, yaw_rate, pitch_rate;
} kw_ship_flow;

// A cast that depends on another, or on which behaviours run, waits a tick.
typedef struct kw_ship_senses {
    // The most that any behaviour asked for in the last tick. 0 makes no casts.
    struct {
        float range, spread, look_time, look_height;
    } wanted;
    // Of the last ground, or else the zenith.
    kw_vec3 normal;
    // Whether that ground was so smooth that rays could feel it as well as spheres, and whether
    // every ray met it.
    int32_t smooth, covered;
    // Until it next looks ahead.
    float look_wait;
    int32_t has_wall, has_ledge;
    // Where the way is blocked, and the top of that.
    kw_point wall, ledge;
} kw_ship_senses;

// The plane that the repulsor's casts found.
typedef struct kw_ship_ground {
    bool found;
    kw_body body;
    kw_point point;
    // What it moves over, and what it tilts to. They differ at a step.
    kw_vec3 normal, lie;
    kw_vec3 velocity;
    uint32_t surface;
} kw_ship_ground;

// A vector in world axes, and how fast it changes.
typedef struct kw_ship_trace {
    kw_vec3 value, rate;
} kw_ship_trace;

// From the pose that the behaviours fly: a shift of the centre of mass, and a rotation vector.
typedef struct kw_ship_offset {
    kw_ship_trace shift, turn;
} kw_ship_offset;

// The hits since the last tick.
typedef struct kw_ship_blows {
    // The changes of velocity and spin that the ship flinches by.
    kw_vec3 push, twist;
    // Those that it has yet to be given, if it tumbles.
    kw_vec3 kick, angular_kick;
    // Of the strongest, in m/s.
    float strength;
} kw_ship_blows;

typedef struct kw_ship_recovery {
    int32_t phase;
    // Seconds until the phase ends, until the next plan, and until the next search.
    float left, plan_wait, search_wait;
    // Until the hull may strike something, or 0 if nothing is known to hurry it.
    float deadline;
    // Of the ground that it will come down on, or zero.
    kw_vec3 normal;
    // The course that it had.
    kw_vec3 aim, up;
    kw_turn_plan plan;
    kw_landing_search search;
} kw_ship_recovery;

enum {
    KW_SHIP_STATUS_SLOTS = KW_SHIP_MAX_STATUSES + 1
};

// All zero is a new ship.
typedef struct kw_ship {
    uint64_t memories[KW_SHIP_MAX_CUSTOM][KW_SHIP_MEMORY_SIZE / sizeof(uint64_t)];
    // A bit for each behaviour that is the present state of its machine, and each one's weight.
    uint64_t chosen;
    float weights[KW_SHIP_MAX_BEHAVIORS];
    // The shape of tree that those three belong to.
    uint32_t tree;
    // 1 or -1 once a button has started or stopped the flight engines.
    int32_t engines;
    // The bits, 1 << type, of this tick's events.
    uint32_t events;
    kw_ship_flow flow;
    // What the spin will be if nothing knocks it.
    kw_vec3 expected_spin;
    struct {
        // The whole of its travel.
        kw_vec3 way;
        // Until it ends, and until the next may start.
        float left, wait, duration;
        int32_t rises;
    } dash;
    // Each is free where its name is 0.
    struct {
        uint32_t names[KW_SHIP_STATUS_SLOTS];
        float left[KW_SHIP_STATUS_SLOTS], shares[KW_SHIP_STATUS_SLOTS];
    } statuses;
    struct {
        uint32_t names[KW_SHIP_MAX_PLAYING];
        float times[KW_SHIP_MAX_PLAYING], weights[KW_SHIP_MAX_PLAYING];
    } playing;
    kw_ship_blows blows;
    // Where the hits so far would have it, and that, smoothed.
    kw_vec3 hit_shift, hit_turn;
    kw_ship_offset flinch;
    // What the body really has.
    kw_ship_offset offset;
    kw_ship_flaps flaps, flap_rates;
    kw_ship_senses senses;
    kw_ship_recovery recovery;
} kw_ship;

// One ship's tick.
typedef struct kw_ship_tick {
    const kw_view *view;
    const kw_ship_def *def;
    const kw_ship_tuning *tuning;
    kw_ship *ship;
    kw_ship_situation now;
    // Of `now.pose`.
    kw_mat3 axes;
    kw_ship_ground ground;
    // From boosts, modifiers and the surface.
    kw_factors factors;
} kw_ship_tick;

static inline bool kw_ship_flies(const kw_ship *ship) {
    return ship->flow.shared.parameters[KW_SHIP_PARAM_FLIGHT] >= 0.5f;
}

// The share of the way that a value which fades in `time` goes in a step. Stable at any step.
static inline float kw_ship_fading(float time, float seconds) {
    return seconds / (time + seconds);
}

// The acceleration of a spring `missing` short of its rest, to hold through a step of any length.
static inline float kw_ship_spring(float missing, float rate, float frequency, float damping,
                                   float seconds) {
    float place = 0.0f, next_rate = rate;
    kw_spring_follow(&place, &next_rate, missing, frequency, damping, seconds);
    return (next_rate - rate) / seconds;
}

// senses.c

// Away from the planet, or against the world's gravity.
kw_vec3 kw_ship_zenith(const kw_view *view);
// How far down the repulsor must feel, at `closing` m/s toward the ground.
float kw_ship_range(const kw_ship_repulsor_def *repulsor, float closing, float seconds);
void kw_ship_probe(const kw_view *view, const kw_ship *ship, kw_probes *probes);
// Returns how many of the answers were its own. The search's come after them.
uint32_t kw_ship_sense(kw_ship_tick *tick, const kw_answers *answers);

// The built-in behaviours, in aim.c and thrust.c, and the tree that runs them.

typedef void kw_ship_unit(const kw_ship_tick *tick, const kw_ship_settings *settings,
                          kw_ship_flow *flow);
kw_ship_unit kw_ship_steer, kw_ship_follow_terrain, kw_ship_level_to_horizon,
    kw_ship_level_to_ecliptic, kw_ship_bank, kw_ship_align, kw_ship_thrust, kw_ship_repel,
    kw_ship_look_ahead, kw_ship_dash;

// The rotation that the aim and the bank come to.
kw_quat kw_ship_goal(const kw_ship_shared *shared);
// Makes the aim and its up a pair of unit vectors at right angles again.
void kw_ship_square_aim(kw_ship_shared *shared);
void kw_ship_behave(const kw_ship_tick *tick);

// offset.c

// The body's attitude without the offset.
kw_attitude kw_ship_base(const kw_rigid *body, const kw_ship_offset *offset);
// Moves the clips on, and returns what they ask for as the tick ends.
kw_ship_offset kw_ship_animate(const kw_ship_tick *tick);
// Adds to the behaviours' accelerations in `rows` those that take the offset to `wanted`.
void kw_ship_follow(const kw_ship_tick *tick, const kw_ship_offset *wanted, kw_rows *rows);

// reactions.c

// `velocity` is an impulse for each kilogram of ship, and `arm` runs from the centre of mass.
// A nudge only makes it flinch, and a strike may do more.
void kw_ship_nudge(const kw_rigid *body, kw_vec3 velocity, kw_vec3 arm, kw_ship *ship);
void kw_ship_strike(const kw_rigid *body, kw_vec3 velocity, kw_vec3 arm, kw_ship *ship);
// For kw_model::struck.
uint32_t kw_ship_collide(const kw_view *view, const kw_strike *strike, void *state);
// False if there is no room for it.
bool kw_ship_start_status(kw_ship *ship, const char *set, float seconds);
void kw_ship_age_statuses(kw_ship *ship, float seconds);
// Takes the hits, and adds the flinch to `wanted`.
void kw_ship_react(const kw_ship_tick *tick, kw_ship_offset *wanted, kw_rows *rows);

// recovery.c

void kw_ship_start_tumble(const kw_ship_tick *tick);
// Before the behaviours: looks along the fall, and moves from phase to phase.
void kw_ship_watch_attitude(const kw_ship_tick *tick, const kw_answers *answers, uint32_t first);
// After them, while it recovers: replaces their turning with the plan's.
void kw_ship_recover(const kw_ship_tick *tick);

// show.c

void kw_ship_move_flaps(const kw_ship_tick *tick);
void kw_ship_stand(const kw_ship_tick *tick, kw_footing *footing);
void kw_ship_describe(const kw_view *view, const void *state, const kw_footing *footing,
                      kw_vehicle_state *out);
void kw_ship_draw(const kw_view *view, const void *state, const kw_drawer *drawer);

#endif
