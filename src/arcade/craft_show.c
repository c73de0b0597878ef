// What a boat or an aircraft reports and draws. None of it acts on the body.
#include "arcade/craft.h"

#include "vehicle/move.h"

void kw_describe_craft(const kw_view *view, const kw_arcade_state *state, kw_vehicle_state *out) {
    const kw_vehicle_def *def = view->def;
    out->medium = state->medium;
    if (def->aircraft.enabled) {
        out->limits.pitch_radius =
            kw_curve_evaluate(&def->aircraft.pitch_radius, fabsf(out->speed));
    }
    if (state->medium == KW_MEDIUM_LAND) {
        return;
    }
    if (state->medium == KW_MEDIUM_AIR) {
        // Flight is no jump, and the slip in a turn is no drift.
        kw_gait gait = {state->speed, 0.0f, state->gain, state->full_yaw_rate};
        out->move = kw_move_of(view->input, gait, &(kw_footing){0});
    } else {
        out->limits.braking *= def->boat.speed_share;
    }
    // Nothing lets go, so it holds its turn radius at any speed.
    float top_speed = out->limits.top_speed;
    out->limits.cornering =
        top_speed * top_speed / kw_curve_evaluate(&def->steering.turn_radius, top_speed);
}

static void draw_loop(const kw_drawer *drawer, kw_point center, const kw_vec3 corners[4],
                      uint32_t color) {
    for (int i = 0; i < 4; i++) {
        drawer->line(drawer->context, kw_move(center, corners[i]),
                     kw_move(center, corners[(i + 1) % 4]), color);
    }
}

// A boat's waterline at rest. An aircraft's wings as they are banked for show, and its path.
void kw_draw_craft(const kw_view *view, const kw_arcade_state *state, const kw_drawer *drawer) {
    enum {
        WATERLINE_COLOR = 0xffa040,
        WING_COLOR = 0xffff80
    };
    // The path is drawn this many seconds ahead.
    static const float path_time = 0.25f;

    const kw_vehicle_def *def = view->def;
    const kw_rigid *body = view->body;
    kw_vec3 half = kw_scale(def->chassis.size, 0.5f);
    if (def->boat.enabled) {
        float y = (def->boat.rest_height - 0.5f) * def->chassis.size.y;
        const kw_vec3 corners[] = {kw_rigid_arm(body, kw_v3(half.x, y, half.z)),
                                   kw_rigid_arm(body, kw_v3(-half.x, y, half.z)),
                                   kw_rigid_arm(body, kw_v3(-half.x, y, -half.z)),
                                   kw_rigid_arm(body, kw_v3(half.x, y, -half.z))};
        draw_loop(drawer, body->state.center, corners, WATERLINE_COLOR);
    }
    if (state->medium == KW_MEDIUM_AIR) {
        kw_sine_cosine bank = kw_sin_cos(state->lean);
        kw_vec3 tip = {half.z * bank.cosine, half.z * bank.sine, 0.0f};
        const kw_vec3 corners[] = {kw_rigid_arm(body, tip),
                                   kw_rigid_arm(body, kw_v3(0.0f, 0.0f, half.z)),
                                   kw_rigid_arm(body, kw_neg(tip)), kw_rigid_arm(body, KW_ZERO)};
        draw_loop(drawer, body->state.center, corners, WING_COLOR);
        drawer->line(drawer->context, body->state.center,
                     kw_move(body->state.center, kw_scale(body->state.velocity, path_time)),
                     WING_COLOR);
    }
}
