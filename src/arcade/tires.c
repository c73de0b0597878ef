// Drive, brake, steering and grip, on the ground. All act through the centre of mass, so handling
// is the same whichever wheel happens to be light.
#include "arcade/arcade.h"

#include "vehicle/drive.h"
#include "vehicle/steering.h"

// The vehicle's motion over the ground, in the ground's plane.
typedef struct course {
    float speed, side_speed, yaw;
    // The most that the tyres hold, and that the path can be bent by, in m/s^2.
    float grip, cornering;
    bool spinning;
    // It is drifting, or the handbrake is on.
    bool loose;
    kw_factors factors;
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
    return fabsf(slip) <= budget ? budget : budget * (1.0f / (float)tick->substeps);
}

// Returns the speed that the tick should end at.
static float drive(const kw_view *view, const kw_stance *stance, const course *now,
                   kw_arcade_state *state, kw_rows *rows) {
    // Share of the full brake that a spin-out slows by.
    static const float spinning_brake = 0.5f;

    const kw_vehicle_def *def = view->def;
    const kw_arcade_tuning *tuning = view->tuning;
    const kw_tick *tick = view->tick;
    float brake = now->spinning
                      ? spinning_brake
                      : kw_max(view->input->brake, view->input->handbrake * def->handbrake.brake);
    kw_drive_request request = {
        view->input->throttle, brake,        now->speed, kw_dot(tick->gravity, rows->tires.forward),
        tick->seconds,         &now->factors};
    kw_drive_plan plan;
    kw_plan_drive(&def->drive, &tuning->drive_curve, &request, &plan);
    // On a surface with less grip it pulls and stops as much worse.
    if (now->factors.grip < 1.0f) {
        float most = kw_max(now->grip, now->factors.grip * kw_drive_braking(&def->drive));
        plan.acceleration = kw_min(plan.acceleration, kw_max(most, now->factors.thrust));
        plan.acceleration = kw_max(plan.acceleration, -most);
        plan.resistance = brake > 0.0f ? kw_min(plan.resistance, most) : plan.resistance;
    }
    // The brake is as strong as the designer asked, unless the tyres cannot hold the slope at all.
    if (plan.resistance > now->grip &&
        kw_length_squared(kw_flatten(tick->gravity, stance->up)) > now->grip * now->grip) {
        plan.resistance = now->grip;
    }
    float next_speed = kw_planned_speed(&plan, &request);
    state->gain = (fabsf(next_speed) - fabsf(now->speed)) / tick->seconds;

    float refund = facet_refund(state, now->speed, stance->bend, tick->seconds);
    // Under throttle the drive makes up a loss by itself, and must not be pushed past its target.
    if (refund != 0.0f && plan.resistance == 0.0f && view->input->throttle != 0.0f) {
        float room =
            (def->drive.top_speed * now->factors.top_speed - fabsf(next_speed)) / tick->seconds;
        refund = kw_sign(refund) * kw_clamp(room, 0.0f, fabsf(refund));
    }
    rows->tires.drive = plan.acceleration + refund;
    rows->tires.brake_speed = plan.resting_speed;
    rows->tires.brake.budget = plan.resistance * tick->seconds;
    rows->tires.brake.step =
        friction_step(now->speed - plan.resting_speed, rows->tires.brake.budget, tick);
    return next_speed;
}

// A drift steers between its two radii, and never out of its turn.
static float drifting_stick(const kw_drift_def *def, int32_t side, float steer) {
    float inward = 0.5f + 0.5f * steer * (float)side;
    return (float)side * kw_lerp(def->tight_radius / def->wide_radius, 1.0f, inward);
}

// The yaw rate at full left lock, when the tick ends at `speed`.
static float full_rate(const kw_view *view, const course *now, float speed, const kw_slide *slide) {
    const kw_vehicle_def *def = view->def;
    float center_speed = speed + now->yaw * def->chassis.center_of_mass.x;
    float radius = kw_curve_evaluate(&def->steering.turn_radius, fabsf(center_speed));
    float rate = kw_full_yaw_rate(&def->steering, center_speed, radius, view->input->throttle);
    if (now->loose) {
        rate = kw_lerp(rate * kw_lerp(1.0f, def->handbrake.turn, view->input->handbrake),
                       center_speed / def->drift.tight_radius, fabsf(slide->swing));
    }
    return kw_snap(rate);
}

static void steer(const kw_view *view, const course *now, float next_speed, kw_arcade_state *state,
                  kw_rows *rows) {
    // Below this yaw rate at full lock, in rad/s, the share of it that is measured is noise.
    static const float least_rate = 1e-3f;
    // How far the handbrake lets the nose point inside the path, in radians.
    static const float handbrake_angle = 1.4f;

    const kw_vehicle_def *def = view->def;
    const kw_arcade_tuning *tuning = view->tuning;
    const kw_tick *tick = view->tick;
    const kw_slide *slide = &state->slide;
    // Shares count to the left, as yaw does. Spin beyond full lock is not steering, and is left to
    // the tyres to stop.
    float share = fabsf(state->full_yaw_rate) > least_rate
                      ? kw_clamp(now->yaw / state->full_yaw_rate, -1.0f, 1.0f)
                      : -state->shown_steer;
    float from = share * state->full_yaw_rate;
    float stick = slide->side != 0 ? drifting_stick(&def->drift, slide->side, view->input->steer)
                                   : view->input->steer;
    share = kw_steer_toward(&tuning->steering_curve, share, -stick,
                            tick->seconds / def->steering.time_to_full_turn);
    state->full_yaw_rate = full_rate(view, now, next_speed, slide);
    float to =
        kw_limit_drift(share * state->full_yaw_rate, now->speed, now->side_speed, now->cornering,
                       kw_lerp(def->tires.drift_angle, handbrake_angle, view->input->handbrake));
    if (now->spinning) {
        from = to = 0.0f;
    }

    // The centre of mass swings round the pivot, and must be held to it or a turn changes the
    // speed.
    rows->tires.drive -= from * from * rows->tires.pivot;
    rows->tires.yaw = from - slide->rate;
    rows->tires.yaw_acceleration = (to - from) / tick->seconds;
    rows->tires.yaw_step =
        kw_max(tuning->yaw_grip * now->grip, fabsf(rows->tires.yaw_acceleration)) * tick->substep +
        fabsf(slide->rate - slide->last_rate);
}

// Takes the planned drive out of the rows, for kw_push_at_wheels. All that stays there is a check
// on the yaw, once the tail is further out than the drift angle.
static void hand_to_wheels(const kw_view *view, const kw_stance *stance, const kw_footing *footing,
                           const course *now, kw_arcade_state *state, kw_rows *rows) {
    const kw_vehicle_def *def = view->def;
    const kw_arcade_tuning *tuning = view->tuning;
    const kw_tick *tick = view->tick;
    state->lock = kw_steer_toward(&tuning->steering_curve, state->lock, -view->input->steer,
                                  tick->seconds / def->steering.time_to_full_turn);
    float radius = kw_curve_evaluate(&def->steering.turn_radius, fabsf(now->speed));
    float curvature = 1.0f / sqrtf(radius * radius - def->steering.pivot * def->steering.pivot);
    state->full_yaw_rate = kw_snap(now->speed * curvature);
    kw_wheel_drive *drive = view->notes;
    *drive = (kw_wheel_drive){
        .up = stance->up,
        .forward = rows->tires.forward,
        .ground_velocity = stance->motion.velocity,
        .ground_spin = stance->motion.spin,
        .grip = def->tires.grip * now->factors.grip,
        .curvature = state->lock * curvature,
        .acceleration = rows->tires.drive,
        .resistance = rows->tires.brake.budget / tick->seconds,
        .resting_speed = rows->tires.brake_speed,
    };
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        drive->loads[i] = kw_footing_touches(footing, i) ? kw_max(footing->loads[i], 0.0f) : 0.0f;
    }
    float allowed =
        kw_limit_drift(now->yaw, now->speed, now->side_speed, now->grip, def->tires.drift_angle);
    rows->tires.drive = rows->tires.brake.budget = rows->tires.side.budget = 0.0f;
    rows->tires.yaw = allowed;
    rows->tires.yaw_step =
        allowed != now->yaw ? tuning->yaw_grip * now->grip * tick->substep : 0.0f;
}

// Sets the frame that the tyres work in: the nose's, or in a slide the path's.
static void face_the_path(const kw_view *view, const kw_stance *stance, const kw_slide *slide,
                          kw_rows *rows) {
    const kw_vehicle_def *def = view->def;
    kw_vec3 up = stance->up;
    kw_vec3 forward = kw_direction(kw_cross(view->body->axes.x, up), view->body->axes.z);
    rows->tires.pivot = def->chassis.center_of_mass.z - def->steering.pivot;
    if (kw_is_sliding(slide)) {
        kw_sine_cosine turn = kw_sin_cos(slide->angle);
        forward = kw_add_scaled(kw_scale(forward, turn.cosine), kw_cross(up, forward), turn.sine);
        rows->tires.pivot = 0.0f;
    }
    rows->tires.up = up;
    rows->tires.forward = forward;
    rows->tires.left = kw_cross(up, forward);
    rows->tires.ground_velocity = stance->motion.velocity;
    rows->tires.ground_acceleration = stance->motion.acceleration;
    rows->tires.ground_yaw = kw_dot(stance->motion.spin, up);
}

static void find_course(const kw_view *view, const kw_stance *stance, const kw_footing *footing,
                        const kw_slide *slide, const kw_rows *rows, course *now) {
    // A drift has this much more grip than its tightest turn needs, for hills and bumps.
    static const float drift_margin = 1.25f;

    const kw_vehicle_def *def = view->def;
    const kw_rigid *body = view->body;
    // A crest does not take grip away, but a banked turn or a loop adds to it.
    const float *loads = footing->loads;
    float load = kw_max(stance->weight, (loads[0] + loads[1]) + (loads[2] + loads[3]));
    kw_vec3 over_ground = kw_sub(body->state.velocity, stance->motion.velocity);
    now->speed = kw_dot(over_ground, rows->tires.forward);
    now->yaw = kw_dot(body->state.spin, stance->up) - stance->false_yaw - rows->tires.ground_yaw +
               slide->last_rate;
    now->spinning = view->conditions->spin_out.left > 0.0f;
    kw_conditions_factors(view->conditions, &view->chassis->susceptibility, view->surfaces, footing,
                          &now->factors);
    now->side_speed = kw_dot(over_ground, rows->tires.left) - now->yaw * rows->tires.pivot;
    now->grip = def->tires.grip * load * now->factors.grip;
    now->cornering = now->grip;
    now->loose = slide->swing != 0.0f || view->input->handbrake > 0.0f;
    if (now->loose) {
        float drifting =
            fabsf(slide->swing) * drift_margin * now->speed * now->speed / def->drift.tight_radius;
        // At a standstill the handbrake holds, and loosens nothing.
        float held = fabsf(now->speed) > 1.0f
                         ? kw_lerp(1.0f, def->handbrake.grip, view->input->handbrake)
                         : 1.0f;
        now->cornering = kw_max(now->grip * held, drifting * now->factors.grip);
    }
}

void kw_make_tire_rows(const kw_view *view, const kw_stance *stance, const kw_footing *footing,
                       kw_arcade_state *state, kw_rows *rows) {
    const kw_vehicle_def *def = view->def;
    face_the_path(view, stance, &state->slide, rows);
    course now;
    find_course(view, stance, footing, &state->slide, rows, &now);
    rows->tires.side.budget = now.cornering * view->tick->seconds;
    rows->tires.side.step = friction_step(now.side_speed, rows->tires.side.budget, view->tick);
    float next_speed = drive(view, stance, &now, state, rows);

    // Slides and turns on the spot are tricks that rolling tyres cannot do.
    bool rolls = !kw_is_sliding(&state->slide) && view->input->handbrake == 0.0f &&
                 def->steering.spot_turn_rate == 0.0f;
    if (def->tires.at_wheels && rolls) {
        hand_to_wheels(view, stance, footing, &now, state, rows);
    } else {
        steer(view, &now, next_speed, state, rows);
    }
}
