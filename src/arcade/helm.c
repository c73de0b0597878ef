// The drive and steering curves, where there is no ground to push against.
#include "arcade/craft.h"

#include "dynamics/buoyancy.h"
#include "vehicle/drive.h"
#include "vehicle/steering.h"

float kw_passage_speed(kw_vec3 forward, kw_vec3 velocity) {
    float along = kw_dot(velocity, forward);
    float across = kw_length(kw_flatten(velocity, forward));
    return along * kw_length(velocity) / kw_max(kw_max(fabsf(along), across), FLT_EPSILON);
}

// What the drive adds to the speed in this tick, beyond what the pull does.
static float drive(const kw_view *view, const kw_passage *passage, kw_factors factors,
                   kw_arcade_state *state) {
    const kw_vehicle_def *def = view->def;
    const kw_arcade_tuning *tuning = view->tuning;
    float seconds = view->tick->seconds, share = passage->speed_share;
    factors.thrust /= share;
    kw_drive_request request = {.throttle = passage->throttle,
                                .brake = passage->brake,
                                .speed = passage->speed / share,
                                .pull = passage->pull / share,
                                .seconds = seconds,
                                .factors = &factors};
    kw_drive_plan plan;
    kw_plan_drive(&def->drive, &tuning->drive_curve, &request, &plan);
    if (passage->throttle == 0.0f && passage->brake == 0.0f && !factors.boosting) {
        plan.resistance = kw_min(plan.resistance, passage->idle_drag * fabsf(request.speed));
    }
    float next_speed = kw_planned_speed(&plan, &request);
    state->gain = share * (fabsf(next_speed) - fabsf(request.speed)) / seconds;
    return share * (next_speed - request.speed) - passage->pull * seconds;
}

kw_vec3 kw_propel(const kw_view *view, const kw_passage *passage, kw_arcade_state *state) {
    float along = kw_dot(passage->velocity, passage->forward);
    kw_vec3 across = kw_flatten(passage->velocity, passage->forward);
    static const kw_footing off_the_ground = {0};
    kw_factors factors = kw_factors_of(view, &off_the_ground);
    float lost = kw_drag_share(passage->grip * factors.grip, view->tick->seconds);
    float gain = drive(view, passage, factors, state);

    // Under power the drag only bends the path, so that a turn keeps the speed that was asked for.
    float slip = kw_length_squared(across);
    if ((passage->throttle != 0.0f || factors.boosting) && along * along > slip) {
        gain += kw_sign(along) * sqrtf(along * along + slip * lost * (2.0f - lost)) - along;
    }
    return kw_scale(kw_add_scaled(kw_scale(passage->forward, gain), across, -lost),
                    1.0f / view->tick->seconds);
}

float kw_full_rate(const kw_view *view, const kw_curve *radius, float speed) {
    float least = ((const kw_vehicle_def *)view->def)->steering.spot_turn_rate;
    float rate = speed / kw_curve_evaluate(radius, fabsf(speed));
    return kw_snap(fabsf(rate) >= least ? rate : kw_sign(view->input->throttle) * least);
}

float kw_follow_stick(const kw_view *view, float rate, float full, float stick) {
    // Spin beyond full stick comes from a blow, and is stopped at this many rad/s^2.
    static const float recovery = 12.0f;
    // Below this rate at full stick, in rad/s, the share of it that is measured is noise.
    static const float least_rate = 1e-3f;

    const kw_vehicle_def *def = view->def;
    const kw_arcade_tuning *tuning = view->tuning;
    float seconds = view->tick->seconds;
    float share = fabsf(full) > least_rate ? kw_clamp(rate / full, -1.0f, 1.0f) : 0.0f;
    float next = kw_steer_toward(&tuning->steering_curve, share, stick,
                                 seconds / def->steering.time_to_full_turn);
    return kw_approach(rate, next * full, kw_max(fabsf((next - share) * full), recovery * seconds));
}

float kw_spin_out_rate(const kw_view *view) {
    const kw_conditions *conditions = view->conditions;
    float seconds = view->tick->seconds;
    float before = conditions->spin_out.left / conditions->spin_out.seconds;
    float after = kw_count_down(conditions->spin_out.left, seconds) / conditions->spin_out.seconds;
    return KW_TAU * (float)conditions->spin_out.turns * (before * before - after * after) / seconds;
}
