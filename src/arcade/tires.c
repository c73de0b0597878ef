// Drive, brake, steering and grip, on the ground. All act through the centre of mass, so handling
// is the same whichever wheel happens to be light.
#include "arcade/arcade.h"

#include "vehicle/drive.h"
#include "vehicle/steering.h"

// The vehicle's motion over the ground, in the ground's plane.
typedef struct course {
    float speed, side_speed, yaw;
    // The most that the tyres hold, in m/s^2.
    float grip;
} course;

// A true curve turns a vehicle without slowing it, but each bend between two facets is a small
// collision that costs v^2 angle^2 / 2: a quarter of the speed, round a loop of 64. This gives
// that back. It is never more than the springs really took, so it adds no energy.
static float facet_refund(kw_arcade_state *state, float speed, float bend, float seconds) {
    // How long a loss may wait to be matched with its bend, in seconds.
    static const float memory = 0.25f;
    static const float hardest_push = 40.0f;
    static const float least_speed = 1.0f;

    float keep = memory / (memory + seconds);
    state->energy_lost = kw_snap(state->energy_lost * keep);
    state->facet_loss = kw_snap(state->facet_loss * keep + speed * speed * bend);
    float distance = fabsf(speed) * seconds;
    float refund = kw_min(kw_min(state->energy_lost, state->facet_loss), hardest_push * distance);
    if (refund <= 0.0f || fabsf(speed) < least_speed) {
        return 0.0f;
    }
    state->energy_lost -= refund;
    state->facet_loss -= refund;
    return kw_sign(speed) * refund / distance;
}

// A slip that the whole tick's friction can cancel is cancelled at once. That is static friction,
// and it keeps a vehicle still on a deck whose velocity is set in steps.
static float friction_step(float slip, float budget, const kw_tick *tick) {
    return fabsf(slip) <= budget ? budget : budget / (float)tick->substeps;
}

// Returns the speed that the tick should end at.
static float drive(const kw_view *view, const kw_stance *stance, course now, kw_arcade_state *state,
                   kw_rows *rows) {
    const kw_vehicle_def *def = view->def;
    const kw_arcade_tuning *tuning = view->tuning;
    const kw_tick *tick = view->tick;
    kw_drive_request request = {view->input->throttle, view->input->brake, now.speed,
                                kw_dot(tick->gravity, rows->tires.forward), tick->seconds};
    kw_drive_plan plan = kw_plan_drive(&def->drive, &tuning->drive_curve, request);
    // The brake is as strong as the designer asked, unless the tyres cannot hold the slope at all.
    if (kw_length_squared(kw_flatten(tick->gravity, stance->up)) > now.grip * now.grip) {
        plan.resistance = kw_min(plan.resistance, now.grip);
    }
    float next_speed = kw_planned_speed(plan, request);
    state->gain = (fabsf(next_speed) - fabsf(now.speed)) / tick->seconds;

    float refund = facet_refund(state, now.speed, stance->bend, tick->seconds);
    // Under throttle the drive makes up a loss by itself, and must not be pushed past its target.
    float room = (def->drive.top_speed - fabsf(next_speed)) / tick->seconds;
    if (plan.resistance == 0.0f && view->input->throttle != 0.0f) {
        refund = kw_sign(refund) * kw_clamp(room, 0.0f, fabsf(refund));
    }
    rows->tires.drive = plan.acceleration + refund;
    rows->tires.brake_speed = plan.resting_speed;
    rows->tires.brake.budget = plan.resistance * tick->seconds;
    rows->tires.brake.step =
        friction_step(now.speed - plan.resting_speed, rows->tires.brake.budget, tick);
    return next_speed;
}

static void steer(const kw_view *view, course now, float next_speed, kw_arcade_state *state,
                  kw_rows *rows) {
    // Below this yaw rate at full lock, in rad/s, the share of it that is measured is noise.
    static const float least_rate = 1e-3f;

    const kw_vehicle_def *def = view->def;
    const kw_arcade_tuning *tuning = view->tuning;
    const kw_tick *tick = view->tick;
    // Shares count to the left, as yaw does. Spin beyond full lock is not steering, and is left to
    // the tyres to stop.
    float share = fabsf(state->full_yaw_rate) > least_rate
                      ? kw_clamp(now.yaw / state->full_yaw_rate, -1.0f, 1.0f)
                      : -state->shown_steer;
    float from = share * state->full_yaw_rate;
    share = kw_steer_toward(&tuning->steering_curve, share, -view->input->steer,
                            tick->seconds / def->steering.time_to_full_turn);

    float center_speed = next_speed + now.yaw * def->chassis.center_of_mass.x;
    float radius = kw_curve_evaluate(&def->steering.turn_radius, fabsf(center_speed));
    state->full_yaw_rate =
        kw_snap(kw_full_yaw_rate(&def->steering, center_speed, radius, view->input->throttle));
    float to = kw_limit_drift(share * state->full_yaw_rate, now.speed, now.side_speed, now.grip,
                              def->tires.drift_angle);

    // The centre of mass swings round the pivot, and must be held to it or a turn changes the
    // speed.
    rows->tires.drive -= from * from * rows->tires.pivot;
    rows->tires.yaw = from;
    rows->tires.yaw_acceleration = (to - from) / tick->seconds;
    rows->tires.yaw_step =
        kw_max(tuning->yaw_grip * now.grip, fabsf(rows->tires.yaw_acceleration)) * tick->substep;
}

void kw_make_tire_rows(const kw_view *view, const kw_stance *stance, const kw_footing *footing,
                       kw_arcade_state *state, kw_rows *rows) {
    const kw_vehicle_def *def = view->def;
    const kw_rigid *body = view->body;
    kw_vec3 up = stance->up;
    kw_vec3 forward = kw_direction(kw_cross(body->axes.x, up), body->axes.z);
    kw_vec3 left = kw_cross(up, forward);
    rows->tires.up = up;
    rows->tires.forward = forward;
    rows->tires.left = left;
    rows->tires.ground_velocity = stance->motion.velocity;
    rows->tires.ground_acceleration = stance->motion.acceleration;
    rows->tires.ground_yaw = kw_dot(stance->motion.spin, up);
    rows->tires.pivot = def->chassis.center_of_mass.z - def->steering.pivot;

    // A crest does not take grip away, but a banked turn or a loop adds to it.
    const float *loads = footing->loads;
    float load = kw_max(rows->spring.preload, (loads[0] + loads[1]) + (loads[2] + loads[3]));
    kw_vec3 slide = kw_sub(body->state.velocity, stance->motion.velocity);
    course now = {.speed = kw_dot(slide, forward),
                  .yaw = kw_dot(body->state.spin, up) - rows->tires.ground_yaw,
                  .grip = def->tires.grip * load};
    now.side_speed = kw_dot(slide, left) - now.yaw * rows->tires.pivot;

    rows->tires.side.budget = now.grip * view->tick->seconds;
    rows->tires.side.step = friction_step(now.side_speed, rows->tires.side.budget, view->tick);
    steer(view, now, drive(view, stance, now, state, rows), state, rows);
}
