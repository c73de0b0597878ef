// From a forecast to a turn: the rotation to land in, and how long to take over it.
#include "vehicle/landing_search.h"

// Below this speed over the ground, in m/s, the velocity says nothing about the heading.
#define MIN_COURSE_SPEED 2.0f
// The tangent of the most that a bank may turn the heading off its course.
#define MAX_SWERVE 0.5f
// A nose nearer to the normal than this cosine gives no heading.
#define NOSE_ON 0.95f
// A turn ends within this share of the room that it has, so that small corrections still fit.
#define ROOM_SHARE 0.95f
// A flight with no room to tumble turns within this share of its time.
#define LOW_FLIGHT_SHARE 0.7f
// No turn is rushed into less than this, in seconds, only because its room is closing.
#define UNHURRIED_TIME 0.5f
// With no ground in sight it levels out in this many seconds.
#define LEVELLING_TIME 2.0f
// The share of the acceleration limit that a plan may use. The rest is for tracking it.
#define PLAN_SHARE 0.7f
#define MIN_TURN_TIME 0.02f

static kw_vec3 kept_heading(kw_quat takeoff_rotation, kw_vec3 normal) {
    kw_vec3 nose = kw_rotate(takeoff_rotation, KW_FORWARD);
    float nose_up = kw_dot(nose, normal);
    // Standing on its tail or its nose, it comes down by the shortest pitch.
    return fabsf(nose_up) < NOSE_ON ? nose : kw_scale(kw_rotate(takeoff_rotation, KW_UP), -nose_up);
}

kw_quat kw_landing_rotation(kw_quat takeoff_rotation, kw_vec3 up, kw_vec3 normal,
                            kw_vec3 velocity) {
    kw_vec3 course = kw_flatten(kw_flatten(velocity, up), normal);
    if (kw_length_squared(course) < MIN_COURSE_SPEED * MIN_COURSE_SPEED) {
        return kw_quat_facing(kept_heading(takeoff_rotation, normal), normal);
    }
    // On a bank the fall itself carries it downhill. Pointing that way lets the tyres roll rather
    // than skid, but only so far: a steep drop onto a slope must not turn the player round.
    kw_vec3 ahead = kw_direction(course, KW_FORWARD);
    kw_vec3 aside = kw_cross(normal, ahead);
    float most = MAX_SWERVE * kw_max(kw_dot(velocity, ahead), 0.0f);
    float drift = kw_clamp(kw_dot(velocity, aside), -most, most);
    kw_vec3 travel =
        kw_add_scaled(ahead, aside, drift / kw_max(most / MAX_SWERVE, MIN_COURSE_SPEED));

    bool backwards =
        kw_dot(kw_rotate(takeoff_rotation, KW_FORWARD), kw_flatten(velocity, up)) < 0.0f;
    return kw_quat_facing(backwards ? kw_neg(travel) : travel, normal);
}

float kw_landing_deadline(const kw_forecast *forecast) {
    if (forecast->clear_until == 0.0f) {
        return LOW_FLIGHT_SHARE * forecast->time;
    }
    float deadline = ROOM_SHARE * forecast->clear_until;
    return forecast->type == KW_LANDING_VOID ? kw_min(deadline, LEVELLING_TIME) : deadline;
}

float kw_landing_turn_time(const kw_landing_def *def, const kw_forecast *forecast,
                           kw_attitude now) {
    float needed = kw_turn_time_needed(now, forecast->rotation, PLAN_SHARE * def->max_acceleration);
    float unhurried = kw_min(LOW_FLIGHT_SHARE * forecast->time, UNHURRIED_TIME);
    float wanted = kw_max(kw_landing_deadline(forecast), kw_max(needed, unhurried));
    return kw_max(kw_min(wanted, forecast->time), MIN_TURN_TIME);
}

kw_turn_plan kw_landing_first_plan(const kw_landing_def *def, const kw_forecast *forecast,
                                   kw_attitude now) {
    kw_attitude goal = {forecast->rotation, KW_ZERO};
    float seconds = kw_landing_turn_time(def, forecast, now);
    if (seconds <= forecast->clear_until) {
        kw_turn_plan plan = kw_turn_start(def->style, now, goal, seconds);
        if (kw_turn_peak(&plan) <= PLAN_SHARE * def->max_acceleration) {
            return plan;
        }
    }
    return kw_turn_start(KW_TURN_RECOVERY, now, goal, seconds);
}
