// What animators, sound and AI read. None of it acts on the body.
#include "arcade/craft.h"

#include "motion/spring.h"
#include "vehicle/drive.h"
#include "vehicle/move.h"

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
    if (state->medium == KW_MEDIUM_AIR) {
        lean += def->aircraft.bank * state->shown_steer;
    }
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

void kw_arcade_describe(const kw_view *view, const void *state, const kw_footing *footing,
                        kw_vehicle_state *out) {
    const kw_vehicle_def *def = view->def;
    const kw_arcade_state *arcade = state;
    kw_gait gait = {arcade->speed, arcade->side_speed, arcade->gain, arcade->full_yaw_rate};
    out->move = kw_move_of(view->input, gait, footing);
    out->landing = arcade->landing.prediction;
    out->righting = arcade->righting;
    out->lean = arcade->lean;
    out->squat = arcade->squat;
    out->limits.top_speed = def->drive.top_speed;
    out->limits.turn_radius = kw_curve_evaluate(&def->steering.turn_radius, fabsf(out->speed));
    out->limits.cornering = def->tires.grip * kw_length(view->tick->gravity);
    out->limits.braking = kw_drive_braking(&def->drive);
    if (kw_is_craft(def)) {
        kw_describe_craft(view, arcade, out);
    }
}
