// Hop, drift and spin-out: whatever turns the nose away from the path on purpose. The tyres go on
// working in the frame of the path, so its radius and speed stay exactly as tuned.
#include "arcade/arcade.h"

// From straight to the full drift angle, and back, in seconds.
static const float swing_time = 0.3f;

int32_t kw_drift_tier(const kw_drift_def *def, const kw_slide *slide) {
    int32_t tier = 0;
    while (slide->side != 0 && tier < KW_DRIFT_TIERS && def->tiers[tier].boost > 0.0f &&
           slide->charge >= def->tiers[tier].charge) {
        tier++;
    }
    return tier;
}

static void hop(const kw_view *view, kw_vec3 up, kw_slide *slide, kw_rows *rows) {
    const kw_drift_def *def = &((const kw_vehicle_def *)view->def)->drift;
    float gravity = kw_length(view->tick->gravity);
    if (def->hop_height > 0.0f && gravity > 0.0f) {
        float speed = sqrtf(2.0f * gravity * def->hop_height);
        rows->kick = kw_add_scaled(rows->kick, up, speed);
        slide->hop_time = 2.0f * speed / gravity;
    }
}

static void end_drift(const kw_view *view, bool earned, kw_slide *slide) {
    const kw_drift_def *def = &((const kw_vehicle_def *)view->def)->drift;
    int32_t tier = earned ? kw_drift_tier(def, slide) : 0;
    slide->boost = tier > 0 ? def->tiers[tier - 1].boost : 0.0f;
    slide->side = 0;
    slide->charge = 0.0f;
}

static void follow_button(const kw_view *view, bool grounded, float speed, kw_slide *slide) {
    // Share of full lock that picks a side, and of the least speed at which a drift dies.
    static const float least_steer = 0.25f;
    static const float dying_share = 0.5f;

    const kw_drift_def *def = &((const kw_vehicle_def *)view->def)->drift;
    bool held = (view->input->buttons & KW_BUTTON_DRIFT) != 0;
    if (slide->side == 0) {
        bool begins = held && grounded && slide->hop_time == 0.0f && speed >= def->min_speed &&
                      fabsf(view->input->steer) >= least_steer;
        slide->side = begins ? (int32_t)kw_sign(view->input->steer) : 0;
    } else if (!held || speed < dying_share * def->min_speed) {
        end_drift(view, !held && view->conditions->spin_out.left == 0.0f, slide);
    } else if (grounded) {
        slide->charge += view->tick->seconds;
    }
}

// To the right, at the end of the tick. It starts at once and eases out, and its last tick brings
// it to a whole number of turns.
static float spun_angle(const kw_view *view) {
    float left = kw_count_down(view->conditions->spin_out.left, view->tick->seconds);
    float share = left / view->conditions->spin_out.seconds;
    return KW_TAU * (float)view->conditions->spin_out.turns * (1.0f - share * share);
}

void kw_update_slide(const kw_view *view, const kw_stance *stance, int32_t wheels_down,
                     kw_slide *slide, kw_rows *rows) {
    const kw_drift_def *def = &((const kw_vehicle_def *)view->def)->drift;
    bool asked = ((view->input->buttons | view->presses) & KW_BUTTON_DRIFT) != 0;
    bool spinning = view->conditions->spin_out.left > 0.0f;
    if (!asked && !spinning && slide->side == 0 && slide->swing == 0.0f && slide->rate == 0.0f &&
        slide->hop_time == 0.0f) {
        *slide = (kw_slide){0};
        return;
    }
    float seconds = view->tick->seconds;
    bool grounded = wheels_down >= 2 && stance->found > 0;
    slide->boost = 0.0f;
    slide->hop_time = kw_count_down(slide->hop_time, seconds);
    if (def->enabled && (view->presses & KW_BUTTON_DRIFT) != 0 && grounded &&
        slide->hop_time == 0.0f && !spinning) {
        hop(view, stance->up, slide, rows);
    }
    kw_vec3 over_ground = kw_sub(view->body->state.velocity, stance->motion.velocity);
    float speed = kw_sign(kw_dot(over_ground, view->body->axes.z)) * kw_length(over_ground);
    if (def->enabled) {
        follow_button(view, grounded, speed, slide);
    } else {
        end_drift(view, false, slide);
    }

    float last_swing = slide->swing;
    slide->swing = kw_approach(slide->swing, (float)slide->side, seconds / swing_time);
    float last_spun = spinning ? slide->spun : 0.0f;
    slide->spun = spinning ? spun_angle(view) : 0.0f;
    slide->last_rate = slide->rate;
    slide->rate = (def->angle * (slide->swing - last_swing) + (slide->spun - last_spun)) / seconds;
    slide->angle = 0.5f * (def->angle * (slide->swing + last_swing) + (slide->spun + last_spun));
}
