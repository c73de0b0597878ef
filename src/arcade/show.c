// What animators, sound and AI read. None of it acts on the body.
#include "arcade/craft.h"

#include "motion/spring.h"
#include "vehicle/drive.h"
#include "vehicle/move.h"

// Returns whether the engine's speed is still changing.
static bool run_engine(const kw_view *view, const kw_footing *footing, kw_arcade_state *state) {
    // Shares: of the gear below's reach at which it changes down, and of full revs that the clutch
    // slips at. Then how much of their range the revs cover in a second.
    static const float change_down = 0.8f;
    static const float launch = 0.45f;
    static const float agility = 3.0f;

    const kw_vehicle_def *def = view->def;
    const float *reaches = ((const kw_arcade_tuning *)view->tuning)->gear_reaches;
    int32_t gears = def->engine.gears;
    int32_t gear = state->gear < gears ? state->gear : gears - 1;
    float share = state->speed / def->drive.top_speed;
    if (gear + 1 < gears && share > reaches[gear]) {
        gear++;
    } else if (gear > 0 && share < change_down * reaches[gear - 1]) {
        gear--;
    }
    float throttle = fabsf(view->input->throttle);
    bool unloaded = footing->air_time >= KW_SHORTEST_JUMP && state->medium != KW_MEDIUM_AIR;
    float target = kw_clamp(fabsf(share) / reaches[gear], launch * throttle, 1.0f);
    target = kw_snap(unloaded ? throttle : target);
    state->gear = gear;
    state->revs = kw_approach(state->revs, target, agility * view->tick->seconds);
    return state->revs != target;
}

static void spin_wheels(const kw_view *view, const kw_arcade_state *state, kw_footing *footing) {
    enum {
        FRONT_WHEELS = 1U << KW_WHEEL_FRONT_LEFT | 1U << KW_WHEEL_FRONT_RIGHT
    };
    const kw_arcade_tuning *tuning = view->tuning;
    kw_wide still = kw_wide_of(0.0f);
    kw_wide rolling = kw_wadd_scaled(kw_wide_of(state->speed), kw_wide_load(tuning->wheels.x),
                                     kw_wide_of(state->shown_steer * state->full_yaw_rate));
    // In the air a wheel spins on, unless it is braked.
    kw_wide flying = view->input->brake > 0.0f ? still : kw_wide_load(footing->roll_speeds);
    kw_wide speeds = kw_wselect(kw_wmask(kw_bodies_present(footing->grounds)), rolling, flying);
    if (view->input->handbrake > 0.0f) {
        speeds = kw_wselect(kw_wmask(FRONT_WHEELS), speeds, still);
    }
    kw_wide_store(footing->roll_speeds, speeds);
}

bool kw_animate(const kw_view *view, kw_arcade_state *state, kw_footing *footing) {
    static const float damping_ratio = 0.6f;
    // In g: a crash should not fold the drawn body over.
    static const float strongest_pull = 2.0f;
    static const float settled_angle = 1e-4f;

    const kw_vehicle_def *def = view->def;
    const kw_arcade_tuning *tuning = view->tuning;
    float seconds = view->tick->seconds;
    state->shown_steer = kw_approach(state->shown_steer, view->input->steer,
                                     seconds / def->steering.time_to_full_turn);
    if (view->body->state.detail != KW_DETAIL_FULL) {
        kw_wide_store(footing->roll_speeds, kw_wide_of(0.0f));
        return state->shown_steer != view->input->steer;
    }
    kw_vec3 pull =
        kw_scale(kw_mat3_unapply(&view->body->axes, footing->traction), 1.0f / KW_STANDARD_GRAVITY);
    float lean = def->visual.lean * kw_clamp(pull.x, -strongest_pull, strongest_pull);
    if (state->medium == KW_MEDIUM_AIR) {
        lean += def->aircraft.bank * state->shown_steer;
    }
    float squat = def->visual.squat * kw_clamp(pull.z, -strongest_pull, strongest_pull);
    kw_spring_step step = kw_spring_step_of(def->visual.frequency, damping_ratio, seconds);
    kw_spring_take(&step, &state->lean, &state->lean_rate, lean);
    kw_spring_take(&step, &state->squat, &state->squat_rate, squat);

    float radius = kw_curve_evaluate(&def->steering.turn_radius, fabsf(state->speed));
    footing->steer_slope = state->shown_steer * tuning->wheelbase / radius;
    spin_wheels(view, state, footing);
    return run_engine(view, footing, state) || state->shown_steer != view->input->steer ||
           fabsf(state->lean - lean) + fabsf(state->squat - squat) > settled_angle;
}

// Sideways, what steering about the pivot does not explain. Lengthways, a locked wheel's skid, and
// the share of a hard stop that is more than half of the tyres' grip.
static float slip_of(const kw_view *view, const kw_footing *footing, int wheel,
                     const kw_vehicle_state *state) {
    const kw_vehicle_def *def = view->def;
    const kw_rigid *body = view->body;
    float yaw = kw_dot(body->state.spin, body->axes.y);
    float across = state->side_speed - yaw * (def->chassis.center_of_mass.z - def->steering.pivot);
    float strain = fabsf(kw_dot(footing->traction, body->axes.z)) /
                   kw_max(state->limits.cornering, FLT_EPSILON);
    bool locked = wheel >= KW_WHEEL_REAR_LEFT && view->input->handbrake > 0.0f;
    float along = state->speed * (locked ? 1.0f : kw_clamp(strain - 0.5f, 0.0f, 1.0f));
    return kw_footing_touches(footing, wheel) ? sqrtf(across * across + along * along) : 0.0f;
}

float kw_arcade_top_speed(const kw_view *view, const void *state, const kw_footing *footing) {
    const kw_vehicle_def *def = view->def;
    int32_t medium = def->boat.enabled ? ((const kw_arcade_state *)state)->medium : KW_MEDIUM_LAND;
    float speed = def->drive.top_speed * kw_factors_of(view, footing).top_speed;
    return medium == KW_MEDIUM_WATER || medium == KW_MEDIUM_UNDERWATER
               ? speed * def->boat.speed_share
               : speed;
}

void kw_arcade_describe(const kw_view *view, const void *state, const kw_footing *footing,
                        kw_vehicle_state *out) {
    const kw_vehicle_def *def = view->def;
    const kw_arcade_state *arcade = state;
    kw_gait gait = {arcade->speed, arcade->side_speed, arcade->gain, arcade->full_yaw_rate};
    out->move = kw_move_of(view->input, gait, footing);
    kw_landing_predict(&((const kw_arcade_tuning *)view->tuning)->landing, &arcade->landing,
                       &out->landing);
    out->righting = arcade->righting;
    out->lean = arcade->lean;
    out->squat = arcade->squat;
    out->move =
        arcade->slide.side != 0 && out->move != KW_MOVE_AIRBORNE ? KW_MOVE_DRIFTING : out->move;
    out->drift.side = arcade->slide.side;
    out->drift.tier = kw_drift_tier(&def->drift, &arcade->slide);
    out->drift.charge = arcade->slide.charge;
    out->gear = out->move == KW_MOVE_REVERSING ? -1 : arcade->gear + 1;
    out->rpm = kw_lerp(def->engine.idle_rpm, def->engine.max_rpm, arcade->revs);

    kw_factors factors = kw_factors_of(view, footing);
    out->limits.top_speed = kw_arcade_top_speed(view, state, footing);
    out->limits.turn_radius = kw_curve_evaluate(&def->steering.turn_radius, fabsf(out->speed));
    out->limits.cornering = def->tires.grip * factors.grip *
                            (kw_length(view->tick->gravity) + kw_downforce(def, out->speed));
    out->limits.braking = kw_drive_braking(&def->drive) * kw_min(factors.grip, 1.0f);
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        out->wheels[i].slip = slip_of(view, footing, i, out);
        if (def->tires.at_wheels) {
            float curvature = arcade->lock / out->limits.turn_radius;
            out->wheels[i].steer_angle = -kw_atan2(kw_wheel_slope(def, curvature, i), 1.0f);
        }
    }
    if (kw_is_craft(def)) {
        kw_describe_craft(view, arcade, out);
    }
}
