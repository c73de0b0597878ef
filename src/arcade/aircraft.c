// An aircraft: the car's drive and steering, with pitch added. It turns about its own axes and
// never by Euler angles, so a loop is no special case.
#include "arcade/craft.h"

#include "dynamics/buoyancy.h"

// Whether the pedals ask for more than its take-off speed.
static bool is_powered(const kw_vehicle_def *def, float throttle, float brake) {
    return brake == 0.0f && throttle * def->drive.top_speed > def->aircraft.takeoff_speed;
}

bool kw_takes_wing(const kw_view *view, const kw_arcade_state *state, const kw_footing *footing) {
    // A shorter time off the ground, in seconds, is a bounce on the runway.
    static const float longest_bounce = 0.3f;

    const kw_vehicle_def *def = view->def;
    const kw_input *input = view->input;
    bool winged = state->medium == KW_MEDIUM_AIR;
    if (kw_footing_count(footing) == 0 && !footing->afloat) {
        return winged || input->pitch > 0.0f || !footing->has_touched || view->body->state.fresh ||
               footing->air_time > longest_bounce;
    }
    return fabsf(state->speed) >= def->aircraft.takeoff_speed &&
           (input->pitch > 0.0f || (winged && is_powered(def, input->throttle, input->brake)));
}

// How it lies to the horizon.
typedef struct attitude {
    kw_vec3 sky;
    // The sky in the aircraft's axes: z is the sine of the nose's elevation.
    kw_vec3 seen;
    float elevation;
} attitude;

static attitude attitude_of(const kw_view *view) {
    attitude a = {.sky = kw_direction(kw_neg(view->tick->gravity), view->body->axes.y)};
    a.seen = kw_mat3_unapply(&view->body->axes, a.sky);
    a.elevation = kw_atan2(a.seen.z, sqrtf(a.seen.x * a.seen.x + a.seen.y * a.seen.y));
    return a;
}

// 1 with a stick at rest, and 0 once it is plainly in use.
static float hands_off(float stick) {
    static const float in_use = 0.05f;
    return kw_max(1.0f - fabsf(stick) / in_use, 0.0f);
}

// The rate that makes good an angle in about `time`, or 0 if that is 0.
static float levelling(const kw_view *view, float angle, float time) {
    return time > 0.0f ? -angle / kw_max(time, 2.0f * view->tick->seconds) : 0.0f;
}

static float headroom(const kw_view *view, kw_vec3 sky) {
    kw_point at = view->body->state.center;
    double height = at.x * (double)sky.x + at.y * (double)sky.y + at.z * (double)sky.z;
    return (float)((double)((const kw_vehicle_def *)view->def)->aircraft.ceiling - height);
}

// The fastest that the nose may rise, in rad/s, if it is to level out under the ceiling.
static float most_nose_rise(const kw_view *view, const attitude *a, float speed, float full_rate) {
    static const float ease_time = 0.25f;
    // In seconds: it closes the last of the gap no faster than this.
    static const float approach_time = 0.6f;

    const kw_vehicle_def *def = view->def;
    float lag = 1.0f / def->aircraft.grip + def->steering.time_to_full_turn;
    float room = headroom(view, a->sky) - lag * kw_dot(view->body->state.velocity, a->sky);
    float distance = kw_max(fabsf(speed), 1.0f);
    // Levelling from an elevation e on a circle of radius r climbs r e^2 / 2. This allows twice
    // that.
    float on_circle = sqrtf(fabsf(room * full_rate) / distance);
    float steepest = kw_sign(room) * kw_min(on_circle, fabsf(room) / (distance * approach_time));
    return steepest > 0.5f * KW_PI ? FLT_MAX
                                   : (kw_max(steepest, -0.25f * KW_PI) - a->elevation) / ease_time;
}

// The stick, with what auto-level and the ceiling add to it.
static float pitch_stick(const kw_view *view, const attitude *a, float speed, float full_rate) {
    const kw_aircraft_def *def = &((const kw_vehicle_def *)view->def)->aircraft;
    if (full_rate == 0.0f) {
        return 0.0f;
    }
    // Upside down, pulling back lowers the nose.
    float sense = kw_sign(a->seen.y);
    float rise = sense * view->input->pitch * full_rate +
                 hands_off(view->input->pitch) * (1.0f - a->seen.x * a->seen.x) *
                     levelling(view, a->elevation, def->pitch_level_time);
    rise = kw_min(rise, most_nose_rise(view, a, speed, full_rate));
    return kw_clamp(sense * rise / full_rate, -1.0f, 1.0f);
}

// Positive dips the right side.
static float roll_rate(const kw_view *view, const attitude *a, float yaw) {
    // Keeps the roll below finite when the nose points straight up.
    static const float near_vertical = 0.02f;
    // In rad/s.
    static const float fastest_levelling = 3.0f;

    const kw_aircraft_def *def = &((const kw_vehicle_def *)view->def)->aircraft;
    float asked = view->input->roll * def->roll_rate;
    if (def->roll_level_time == 0.0f) {
        return asked;
    }
    // In a loop the wings are held level whichever way up it is. Let go, it rolls upright.
    float level_part = sqrtf(a->seen.x * a->seen.x + a->seen.y * a->seen.y);
    float bank =
        kw_lerp(a->seen.x * kw_sign(a->seen.y), level_part * kw_atan2(a->seen.x, a->seen.y),
                hands_off(view->input->pitch));
    // Yaw about a tilted axis would bank it, so a climbing turn needs this much roll.
    float spiral = yaw * a->seen.z * a->seen.y / (a->seen.y * a->seen.y + near_vertical);
    float level = kw_clamp(levelling(view, bank, def->roll_level_time) + spiral, -fastest_levelling,
                           fastest_levelling);
    return asked + hands_off(view->input->roll) * level;
}

// Too slow to fly, the nose falls toward the path, so that it dives and gathers speed.
static kw_vec3 stall_spin(const kw_view *view, float lift) {
    static const float fastest = 1.5f;
    const kw_rigid *body = view->body;
    float takeoff_speed = ((const kw_vehicle_def *)view->def)->aircraft.takeoff_speed;
    if (lift >= 1.0f) {
        return KW_ZERO;
    }
    kw_vec3 path = kw_limit(kw_scale(body->state.velocity, 1.0f / takeoff_speed), 1.0f);
    return kw_scale(kw_cross(body->axes.z, path), fastest * (1.0f - lift));
}

// Wheels that meet the ground in flight swing the nose along it, as the rules do for the hull.
static float least_pitch_rate(const kw_view *view, const kw_footing *footing) {
    static const float swing_time = 0.08f;
    float least = -FLT_MAX;
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        if (kw_footing_touches(footing, i)) {
            float into = -kw_dot(view->body->axes.z, footing->normals[i]);
            least = kw_max(least, into / kw_max(swing_time, view->tick->seconds));
        }
    }
    return least;
}

static kw_vec3 turn(const kw_view *view, const kw_footing *footing, const attitude *a, float speed,
                    float lift, kw_arcade_state *state) {
    // In rad/s^2, for an aircraft whose own roll is slow.
    static const float least_roll_acceleration = 12.0f;

    const kw_vehicle_def *def = view->def;
    const kw_rigid *body = view->body;
    float seconds = view->tick->seconds;
    kw_vec3 spin = kw_mat3_unapply(&body->axes, kw_sub(body->state.spin, stall_spin(view, lift)));

    state->full_yaw_rate = kw_full_rate(view, &def->steering.turn_radius, speed);
    float yaw = kw_follow_stick(view, spin.y, state->full_yaw_rate, -view->input->steer);

    float full_pitch = fabsf(kw_full_rate(view, &def->aircraft.pitch_radius, speed));
    float pitch =
        kw_follow_stick(view, -spin.x, full_pitch, pitch_stick(view, a, speed, full_pitch));
    pitch = kw_max(pitch, least_pitch_rate(view, footing));

    float roll_acceleration =
        kw_max(def->aircraft.roll_rate / def->steering.time_to_full_turn, least_roll_acceleration);
    float roll = kw_approach(spin.z, roll_rate(view, a, yaw), roll_acceleration * seconds);

    kw_vec3 change = kw_sub(kw_v3(-pitch, yaw, roll), spin);
    return kw_scale(kw_mat3_apply(&body->axes, change), 1.0f / seconds);
}

static kw_passage passage_of(const kw_view *view) {
    const kw_vehicle_def *def = view->def;
    kw_passage passage = {.forward = view->body->axes.z,
                          .velocity = view->body->state.velocity,
                          .throttle = view->input->throttle,
                          .brake = view->input->brake,
                          .pull = kw_dot(view->tick->gravity, view->body->axes.z),
                          .speed_share = 1.0f};
    passage.speed = kw_passage_speed(passage.forward, passage.velocity);
    if (def->aircraft.min_speed > 0.0f) {
        // The brake is eased off so as to arrive just at that speed.
        float spare = passage.speed - def->aircraft.min_speed;
        float step = view->tick->seconds * def->drive.top_speed / def->drive.time_to_stop;
        float least = kw_min(def->aircraft.min_speed / def->drive.top_speed, 1.0f);
        passage.throttle = kw_max(passage.throttle * (1.0f - passage.brake), least);
        passage.brake = spare > step ? passage.brake : 0.0f;
    }
    return passage;
}

// Turning the nose is enough for a climb that it flew into. This stops one that it was thrown into,
// or that a turn on its side makes.
static float ceiling_push(const kw_view *view, kw_vec3 sky, kw_vec3 acceleration) {
    static const float ease_time = 0.2f;
    static const float hardest = 5.0f * KW_STANDARD_GRAVITY;
    float time = kw_max(ease_time, view->tick->seconds);
    float room = kw_max(headroom(view, sky), 0.0f);
    float fastest = kw_min(room / time, sqrtf(hardest * room));
    float excess = kw_dot(view->body->state.velocity, sky) - fastest;
    float gain = kw_dot(acceleration, sky);
    return kw_max(gain + kw_min(excess / view->tick->seconds, hardest), 0.0f);
}

// A blow that takes away its flying speed does not stall it, for as long as the pilot asks for
// that speed back.
static bool is_recovering(const kw_view *view, const kw_passage *passage, bool was_recovering) {
    const kw_vehicle_def *def = view->def;
    float takeoff_speed = def->aircraft.takeoff_speed;
    if (fabsf(passage->speed) >= takeoff_speed ||
        !is_powered(def, passage->throttle, passage->brake)) {
        return false;
    }
    kw_vec3 before = kw_sub(passage->velocity, view->body->state.pressed);
    return was_recovering || kw_passage_speed(passage->forward, before) >= takeoff_speed;
}

float kw_fly(const kw_view *view, const kw_footing *footing, kw_arcade_state *state,
             kw_rows *rows) {
    // Below its take-off speed it all but stops slowing, and so glides down instead of dropping.
    static const float gliding_drag = 0.08f;

    const kw_aircraft_def *def = &((const kw_vehicle_def *)view->def)->aircraft;
    kw_passage passage = passage_of(view);
    float speed = passage.speed;
    state->recovering = is_recovering(view, &passage, state->recovering != 0);
    float flying = fabsf(speed) < def->takeoff_speed ? speed / def->takeoff_speed : 1.0f;
    float lift = state->recovering ? 1.0f : flying * flying;
    passage.grip = def->grip * (flying * flying);
    passage.idle_drag = flying < 1.0f ? gliding_drag : KW_IDLE_DRAG;

    // The wings carry the weight across the nose. Along it, gravity is a hill like any other.
    attitude a = attitude_of(view);
    kw_vec3 weight = kw_flatten(view->tick->gravity, passage.forward);
    kw_vec3 push = kw_add_scaled(kw_propel(view, &passage, state), weight, -lift);
    if (state->recovering) {
        // They stop a sink too, but let it slide along what it hit.
        float sink = -kw_dot(kw_flatten(passage.velocity, passage.forward), a.sky);
        float rate =
            kw_drag_share(def->grip - passage.grip, view->tick->seconds) / view->tick->seconds;
        push = kw_add_scaled(push, kw_flatten(a.sky, passage.forward), rate * sink);
    }
    float held_down = ceiling_push(view, a.sky, kw_add(push, view->tick->gravity));
    rows->acceleration = kw_add(rows->acceleration, kw_add_scaled(push, a.sky, -held_down));
    if (kw_is_spinning_out(view)) {
        // An aircraft spins about its nose, and flies straight on.
        kw_vec3 spin = kw_scale(passage.forward, kw_spin_out_rate(view));
        rows->angular_kick = kw_add(rows->angular_kick, kw_sub(spin, view->body->state.spin));
    } else if (!state->righting) {
        rows->angular_acceleration =
            kw_add(rows->angular_acceleration, turn(view, footing, &a, speed, lift, state));
    }
    return lift;
}
