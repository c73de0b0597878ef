// The look along a flight's arc. It goes in rounds, each a few casts and then their hits, so that a
// vehicle can run one round a tick and a game can run them all at once.
//
//     sweep   chords of the arc, with the sphere that holds the hull however it turns, and with the
//             hull itself wherever that sphere is not clear
//     fit     a ray under each wheel, for the plane that they will stand on; again if that moves it
#ifndef KW_VEHICLE_LANDING_SEARCH_H
#define KW_VEHICLE_LANDING_SEARCH_H

#include "geometry/cast.h"
#include "motion/turn.h"

#include "kartwheel/landing.h"

#define KW_LANDING_MAX_CASTS 6

// What is derived from a def and a hull. Offsets are from the centre of mass, in the body's axes.
typedef struct kw_landing_tuning {
    kw_landing_def def;
    kw_shape box, sphere;
    kw_vec3 box_center;
    kw_vec3 origin;
    // At the bottom of the box.
    kw_vec3 feet[4];
    // The cosine of the steepest ground.
    float min_level;
} kw_landing_tuning;

kw_landing_tuning kw_landing_tune(const kw_landing_def *def, const kw_landing_hull *hull);

// The path of a centre of mass.
typedef struct kw_arc {
    kw_point start;
    kw_vec3 velocity, gravity;
} kw_arc;

// The arc that passes through every position of an integrator that updates velocity and then
// position: it is ahead of the parabola by gravity * step * t / 2.
static inline kw_arc kw_arc_stepped(kw_point start, kw_vec3 velocity, kw_vec3 gravity, float step) {
    return (kw_arc){start, kw_add_scaled(velocity, gravity, 0.5f * step), gravity};
}

static inline kw_vec3 kw_arc_travel(const kw_arc *arc, float time) {
    return kw_scale(kw_add_scaled(arc->velocity, arc->gravity, 0.5f * time), time);
}

static inline kw_point kw_arc_position(const kw_arc *arc, float time) {
    return kw_move(arc->start, kw_arc_travel(arc, time));
}

static inline kw_vec3 kw_arc_velocity(const kw_arc *arc, float time) {
    return kw_add_scaled(arc->velocity, arc->gravity, time);
}

// The answer to one cast. Its fraction is above 1 for a miss.
typedef struct kw_landing_hit {
    kw_cast_hit cast;
    // Of the surface that was hit.
    kw_vec3 velocity;
} kw_landing_hit;

enum {
    KW_SEARCH_IDLE = 0,
    KW_SEARCH_SWEEP = 1,
    KW_SEARCH_FIT = 2,
    KW_SEARCH_REFIT = 3
};

// Where the sphere is, as of the last chord.
enum {
    KW_ROOM_NOT_YET = 0,
    KW_ROOM_OPEN = 1,
    KW_ROOM_CLOSED = 2
};

// When a flight ends and how the body is turned then, as in kw_landing_prediction. The rotation's
// up is the ground's normal.
typedef struct kw_forecast {
    kw_quat rotation;
    int32_t type;
    uint32_t surface;
    float time, contact_time, clear_from, clear_until;
} kw_forecast;

// All zero is idle. Times count from the search's start.
typedef struct kw_landing_search {
    kw_arc arc;
    // So far.
    kw_forecast found;
    kw_vec3 ground_velocity;
    kw_quat takeoff_rotation;
    // The present. Whoever lets time pass between rounds adds it here.
    float age;
    // The end of the last chord.
    float swept;
    // Ground met before this ends the search with nothing found.
    float hop_time;
    int32_t stage, room, deflections;
} kw_landing_search;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KW_FORECAST_ROWS(at)                                                         \
    KW_STATE(at.rotation), KW_INT(at.type, KW_LANDING_UNKNOWN, KW_LANDING_VOID, ""), \
        KW_BITS(at.surface, ""), KW_STATE(at.time), KW_STATE(at.contact_time),       \
        KW_STATE(at.clear_from), KW_STATE(at.clear_until)

#define KW_LANDING_SEARCH_ROWS(at)                                                               \
    KW_PLACE(at.arc.start), KW_STATE(at.arc.velocity), KW_STATE(at.arc.gravity),                 \
        KW_FORECAST_ROWS(at.found), KW_STATE(at.ground_velocity), KW_STATE(at.takeoff_rotation), \
        KW_STATE(at.age), KW_STATE(at.swept), KW_STATE(at.hop_time),                             \
        KW_INT(at.stage, KW_SEARCH_IDLE, KW_SEARCH_REFIT, ""),                                   \
        KW_INT(at.room, KW_ROOM_NOT_YET, KW_ROOM_CLOSED, ""), KW_INT(at.deflections, 0, 16, "")
// NOLINTEND(bugprone-macro-parentheses)

// `expected` is the rotation that it is thought to land in, or NULL if there is no guess yet.
kw_landing_search kw_search_start(kw_arc arc, kw_quat takeoff_rotation, const kw_quat *expected,
                                  float hop_time);

uint32_t kw_search_cast_count(const kw_landing_search *search);

// Writes the casts of the next round, about `origin`, and returns how many. `rotation` is the
// body's own, now.
uint32_t kw_search_casts(const kw_landing_tuning *tuning, const kw_landing_search *search,
                         kw_point origin, kw_quat rotation, kw_cast casts[KW_LANDING_MAX_CASTS]);

// Takes their hits. The search is over when its stage is idle again.
void kw_search_take(const kw_landing_tuning *tuning, kw_landing_search *search, kw_point origin,
                    const kw_landing_hit *hits);

// What a finished search found, with times from the present.
kw_forecast kw_search_result(const kw_landing_search *search);

void kw_forecast_age(kw_forecast *forecast, float seconds);

// For a forecast whose type is known, and a centre of mass that arrives at `center`.
kw_landing_prediction kw_prediction_of(const kw_landing_tuning *tuning, const kw_forecast *forecast,
                                       kw_point center, kw_vec3 velocity);

// Wheels to `normal`, and nose or tail along `velocity`, which is relative to the ground.
kw_quat kw_landing_rotation(kw_quat takeoff_rotation, kw_vec3 up, kw_vec3 normal, kw_vec3 velocity);

// The time by which a turn should have ended.
float kw_landing_deadline(const kw_forecast *forecast);

// How long to take over the turn from `now`: until the deadline, or longer if it needs that.
float kw_landing_turn_time(const kw_landing_def *def, const kw_forecast *forecast, kw_attitude now);

// The first plan of a flight: in the def's style if there is room and strength for that.
kw_turn_plan kw_landing_first_plan(const kw_landing_def *def, const kw_forecast *forecast,
                                   kw_attitude now);

#endif
