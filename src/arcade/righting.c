// Getting a fallen vehicle back on its wheels, by torque alone: it rolls over its own edge.
#include "arcade/arcade.h"

// Cosines of the tilt beyond which a vehicle has fallen (35 degrees), within which it is up again
// (10 degrees), and beyond which it is on its roof (120 degrees).
static const float fallen = 0.82f;
static const float upright = 0.985f;
static const float on_roof = -0.5f;

static void turn_upright(const kw_view *view, kw_vec3 sky, kw_rows *rows) {
    // The turn slows to a stop over about this long, in seconds.
    static const float ease_time = 0.1f;
    // Enough to lift any chassis over its edge, in m/s^2 at its farthest point.
    static const float strength = 200.0f;

    const kw_vehicle_def *def = view->def;
    const kw_rigid *body = view->body;
    kw_vec3 axis = kw_cross(body->axes.y, sky);
    if (kw_dot(body->axes.y, sky) < on_roof) {
        // Every way is about as short from here, and a roll is lower than a somersault.
        axis = kw_scale(body->axes.z, kw_sign(kw_dot(axis, body->axes.z)));
    }
    float angle = kw_angle_between(body->axes.y, sky);
    float rate = kw_min(KW_PI / def->righting.time, angle / ease_time);
    kw_vec3 spin = kw_scale(kw_direction(axis, body->axes.z), rate);
    kw_vec3 wanted = kw_scale(kw_sub(spin, body->state.spin), 1.0f / view->tick->seconds);
    rows->angular_acceleration =
        kw_add(rows->angular_acceleration, kw_limit(wanted, strength / body->build.radius));
}

void kw_right_itself(const kw_view *view, int32_t wheels_down, kw_arcade_state *state,
                     kw_rows *rows) {
    const kw_righting_def *def = &((const kw_vehicle_def *)view->def)->righting;
    const kw_rigid *body = view->body;
    bool standing = wheels_down > 2;
    kw_vec3 sky = standing ? body->axes.y : kw_direction(kw_neg(view->tick->gravity), body->axes.y);
    if (standing || !def->enabled ||
        kw_dot(body->axes.y, sky) > (state->righting ? upright : fallen)) {
        state->righting = 0;
        state->lying_time = 0.0f;
        return;
    }
    // The wait runs while anything holds the vehicle up, and unwinds in a bounce or a fall.
    float seconds = view->tick->seconds;
    bool held = wheels_down > 0 || !kw_is_zero(body->state.pressed);
    state->lying_time = kw_clamp(state->lying_time + (held ? seconds : -0.25f * seconds), 0.0f,
                                 def->delay + seconds);
    state->righting = state->righting || state->lying_time > def->delay;
    if (state->righting) {
        turn_upright(view, sky, rows);
    }
}
