// What animators, sound and AI read. None of it acts on the body.
#include "arcade/arcade.h"

#include "motion/spring.h"
#include "vehicle/drive.h"

bool kw_animate(const kw_view *view, kw_arcade_state *state, kw_footing *footing) {
    static const float damping_ratio = 0.6f;
    // In g: a crash should not fold the drawn body over.
    static const float strongest_pull = 2.0f;
    static const float settled_angle = 1e-4f;

    const kw_vehicle_def *def = view->def;
    const kw_arcade_tuning *tuning = view->tuning;
    float seconds = view->tick->seconds;
    kw_vec3 pull =
        kw_scale(kw_mat3_unapply(&view->body->axes, footing->traction), 1.0f / KW_STANDARD_GRAVITY);
    float lean = def->visual.lean * kw_clamp(pull.x, -strongest_pull, strongest_pull);
    float squat = def->visual.squat * kw_clamp(pull.z, -strongest_pull, strongest_pull);
    kw_spring_follow(&state->lean, &state->lean_rate, lean, def->visual.frequency, damping_ratio,
                     seconds);
    kw_spring_follow(&state->squat, &state->squat_rate, squat, def->visual.frequency, damping_ratio,
                     seconds);

    state->shown_steer = kw_approach(state->shown_steer, view->input->steer,
                                     seconds / def->steering.time_to_full_turn);
    float radius = kw_curve_evaluate(&def->steering.turn_radius, fabsf(state->speed));
    footing->steer_slope = state->shown_steer * tuning->wheelbase / radius;
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        // In the air a wheel spins on, unless it is braked.
        float free_speed = view->input->brake > 0.0f ? 0.0f : footing->roll_speeds[i];
        footing->roll_speeds[i] = kw_footing_touches(footing, i) ? state->speed : free_speed;
    }
    return state->shown_steer != view->input->steer ||
           fabsf(state->lean - lean) + fabsf(state->squat - squat) > settled_angle;
}

static int32_t move_of(const kw_input *input, const kw_arcade_state *state,
                       const kw_footing *footing) {
    // In m/s, m/s^2 and shares of full lock: less than these is too little to show.
    static const float walking_speed = 0.3f;
    static const float sliding_speed = 1.5f;
    static const float least_gain = 0.2f;
    static const float least_steer = 0.25f;
    static const float drift_slope = 0.15f;

    bool moving = fabsf(state->speed) > walking_speed;
    if (footing->air_time >= KW_SHORTEST_JUMP) {
        return KW_MOVE_AIRBORNE;
    }
    if (footing->landing_time > 0.0f) {
        return KW_MOVE_LANDING;
    }
    if (fabsf(state->side_speed) > kw_max(sliding_speed, drift_slope * fabsf(state->speed))) {
        return KW_MOVE_DRIFTING;
    }
    if (moving && (input->brake > 0.0f || input->throttle * state->speed < 0.0f)) {
        return KW_MOVE_BRAKING;
    }
    if (state->speed < -walking_speed) {
        return KW_MOVE_REVERSING;
    }
    if (fabsf(input->steer) > least_steer &&
        (moving || fabsf(state->full_yaw_rate) > least_steer)) {
        return KW_MOVE_TURNING;
    }
    if (input->throttle > 0.0f && state->gain > least_gain) {
        return KW_MOVE_ACCELERATING;
    }
    return moving ? KW_MOVE_CRUISING : KW_MOVE_IDLE;
}

void kw_arcade_describe(const kw_view *view, const void *state, const kw_footing *footing,
                        kw_vehicle_state *out) {
    const kw_vehicle_def *def = view->def;
    const kw_arcade_state *arcade = state;
    out->move = move_of(view->input, arcade, footing);
    out->landing = arcade->landing.prediction;
    out->righting = arcade->righting;
    out->lean = arcade->lean;
    out->squat = arcade->squat;
    out->limits.top_speed = def->drive.top_speed;
    out->limits.turn_radius = kw_curve_evaluate(&def->steering.turn_radius, fabsf(out->speed));
    out->limits.cornering = def->tires.grip * kw_length(view->tick->gravity);
    out->limits.braking = kw_drive_braking(&def->drive);
}
