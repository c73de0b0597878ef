// A boat: the chassis box floats, and is driven and steered level, whatever the waves do to it.
#include "arcade/craft.h"

#include "dynamics/buoyancy.h"

static kw_buoyancy_def buoyancy_of(const kw_boat_def *boat) {
    return (kw_buoyancy_def){.rest_height = boat->rest_height,
                             .frequency = boat->frequency,
                             .damping = boat->damping,
                             .wave_push = boat->wave_push,
                             .tilt_frequency = boat->tilt_frequency,
                             .tilt_damping = boat->tilt_damping};
}

// The hull in the water, in one tick.
typedef struct hull {
    kw_buoyancy_def buoyancy;
    kw_float_box box;
    kw_immersion immersion;
    float wetness;
    // Whether it lies on its keel on dry ground.
    bool aground;
    // Level with the horizon.
    kw_vec3 forward, left;
} hull;

static hull hull_in(const kw_view *view, const kw_water_sample *water) {
    // The cosine of 60 degrees. Beyond that it is on its side.
    static const float least_upright = 0.5f;

    const kw_vehicle_def *def = view->def;
    const kw_mat3 *axes = &view->body->axes;
    hull h = {.buoyancy = buoyancy_of(&def->boat),
              .box = kw_float_box_of(view->body, KW_ZERO, def->chassis.size)};
    h.immersion = kw_immerse(&h.box, water, view->tick->gravity);
    h.wetness = kw_wetness(&h.buoyancy, &h.immersion);
    h.aground = h.immersion.keel_depth <= 0.0f &&
                kw_dot(view->body->state.pressed, h.immersion.up) > 0.0f &&
                kw_dot(axes->y, h.immersion.up) > least_upright;
    h.forward = kw_direction(kw_flatten(axes->z, h.immersion.up), axes->y);
    h.left = kw_cross(h.immersion.up, h.forward);
    return h;
}

// Moves the depth that it is to hold, and returns how fast that sinks. `depth` is the real one.
static float aim_dive(const kw_view *view, float depth, kw_arcade_state *state) {
    // The aim leads by no more than this, in hull heights, so it does not run on under a sea bed.
    static const float longest_lead = 1.5f;

    const kw_vehicle_def *def = view->def;
    float stick = view->input->pitch == 0.0f && !def->boat.dive.holds ? 1.0f : view->input->pitch;
    float before = state->dive_depth;
    float wanted = kw_clamp(before - stick * def->boat.dive.speed * view->tick->seconds, 0.0f,
                            def->boat.dive.max_depth);
    float lead = longest_lead * def->chassis.size.y;
    state->dive_depth =
        kw_snap(stick < 0.0f ? kw_min(wanted, kw_max(before, depth + lead)) : wanted);
    return kw_clamp((state->dive_depth - before) / view->tick->seconds, -def->boat.dive.speed,
                    def->boat.dive.speed);
}

// Buoyancy gives way to holding a depth over the first hull height of a dive. Depth is measured
// from the still level, so a submarine runs level under waves. Sets `sinking` to the rate of dive.
static float lift_of(const kw_view *view, const hull *h, const kw_water_sample *water,
                     kw_arcade_state *state, float *sinking) {
    // In seconds: an error of depth is made good in about the first, and of speed in the second.
    static const float depth_time = 0.6f, speed_time = 0.15f;

    const kw_vehicle_def *def = view->def;
    float floating = kw_lift(&h->buoyancy, &h->box, &h->immersion, view->tick);
    float height = def->chassis.size.y;
    float depth = kw_dot(kw_offset(h->box.center, water->point), h->immersion.up) - water->swell -
                  (def->boat.rest_height - 0.5f) * height;
    *sinking = aim_dive(view, depth, state);
    if (state->dive_depth == 0.0f) {
        return floating;
    }
    float speed = def->boat.dive.speed;
    float wanted = kw_clamp(*sinking + (state->dive_depth - depth) / depth_time, -speed, speed);
    float error = wanted + kw_dot(h->box.velocity, h->immersion.up);
    float holding =
        kw_length(view->tick->gravity) - error / kw_max(speed_time, view->tick->seconds);
    float handover = kw_min(height, def->boat.dive.max_depth);
    return kw_lerp(floating, holding * h->wetness, kw_min(state->dive_depth / handover, 1.0f));
}

// Rocks the hull toward the water's normal, leaning into the turn, with the bow lifted by speed.
static kw_vec3 rock(const kw_view *view, const hull *h, float speed, float sinking,
                    const kw_arcade_state *state) {
    const kw_vehicle_def *def = view->def;
    const kw_boat_def *boat = &def->boat;
    kw_vec3 up = h->immersion.up;
    float yaw = kw_dot(h->box.spin, up);
    float pace = kw_clamp(speed / (boat->speed_share * def->drive.top_speed), 0.0f, 1.0f);
    float turn =
        state->full_yaw_rate > 0.0f ? kw_clamp(yaw / state->full_yaw_rate, -1.0f, 1.0f) : 0.0f;
    float bow = boat->trim * pace - boat->dive.pitch * sinking / boat->dive.speed;
    kw_quat pose =
        kw_quat_exp(kw_add_scaled(kw_scale(h->forward, -boat->lean * turn * pace), h->left, -bow));

    // The turn itself is the helm's, and is neither damped nor driven here.
    kw_float_box box = h->box;
    box.spin = kw_flatten(box.spin, up);
    return kw_flatten(
        kw_tilt_kick(&h->buoyancy, &box, kw_rotate(pose, h->immersion.normal), view->tick->seconds),
        up);
}

// The world samples no water for a body that is much higher than this.
static float highest_skip(const kw_vehicle_def *def) {
    return kw_min(def->boat.skip_height, 0.5f * def->chassis.size.z);
}

// A boat at speed is off the water half of the time, and must not lose its helm for that. One with
// no wheels gets it back when it comes down on its keel on low land.
static bool is_afloat(const kw_view *view, const hull *h, int32_t wheels_down, bool was_afloat) {
    const kw_vehicle_def *def = view->def;
    bool beached = def->suspension.retracted && h->aground;
    bool skipping = (was_afloat || beached) && wheels_down == 0 && !view->body->state.fresh;
    return h->immersion.keel_depth > (skipping ? -highest_skip(def) : 0.0f);
}

// Skipping is for the air. A hull that slides on dry ground can only shuffle, and not uphill to
// within its own length of where it would be stranded.
static void run_aground(const kw_view *view, const hull *h, kw_passage *passage) {
    static const float shuffling_speed = 2.0f;

    if (!h->aground) {
        return;
    }
    const kw_vehicle_def *def = view->def;
    float way = kw_sign(passage->throttle);
    float climb = way * def->chassis.size.z * kw_dot(view->body->axes.z, h->immersion.up);
    if (way * passage->speed > shuffling_speed ||
        climb - h->immersion.keel_depth > highest_skip(def)) {
        passage->throttle = 0.0f;
        passage->idle_drag = 0.0f;
    }
}

// A hull that is left alone on dry ground belongs to that ground's friction.
static bool lies_idle(const kw_view *view, const hull *h) {
    const kw_input *input = view->input;
    return h->aground && input->throttle == 0.0f && input->brake == 0.0f && input->steer == 0.0f &&
           !kw_is_spinning_out(view);
}

// Tyres drive in full on two wheels and by half on one. The helm has the rest.
static void take_helm(const kw_view *view, const hull *h, const kw_passage *passage, float share,
                      kw_arcade_state *state, kw_rows *rows) {
    const kw_vehicle_def *def = view->def;
    kw_vec3 up = h->immersion.up;
    float yaw = kw_dot(h->box.spin, up);
    if (kw_is_spinning_out(view)) {
        // It slides straight on meanwhile, and so comes out of it on course.
        rows->angular_kick =
            kw_add_scaled(rows->angular_kick, up, -share * (kw_spin_out_rate(view) + yaw));
        state->full_yaw_rate = 0.0f;
        return;
    }
    state->full_yaw_rate = kw_full_rate(view, &def->steering.turn_radius, passage->speed);
    float next_yaw = kw_follow_stick(view, yaw, state->full_yaw_rate, -view->input->steer);
    rows->acceleration = kw_add_scaled(rows->acceleration, kw_propel(view, passage, state), share);
    rows->angular_acceleration = kw_add_scaled(rows->angular_acceleration, up,
                                               share * (next_yaw - yaw) / view->tick->seconds);
}

// A landing event tells of the rear right wheel's ground if no wheel is down.
static void stand_on_water(const kw_water_sample *water, kw_vec3 current, kw_footing *footing) {
    footing->ground_velocity = current;
    footing->normals[KW_WHEEL_REAR_RIGHT] = water->normal;
    footing->surfaces[KW_WHEEL_REAR_RIGHT] = water->surface;
}

void kw_sail(const kw_view *view, const kw_water_sample *water, int32_t wheels_down, bool winged,
             kw_arcade_state *state, kw_footing *footing, kw_rows *rows) {
    const kw_boat_def *boat = &((const kw_vehicle_def *)view->def)->boat;
    hull h = hull_in(view, water);
    footing->afloat = is_afloat(view, &h, wheels_down, footing->afloat && !winged);
    if (!footing->afloat) {
        return;
    }
    float sinking;
    float lift = lift_of(view, &h, water, state, &sinking);
    kw_vec3 push = kw_wave_push(&h.buoyancy, &h.immersion, lift);
    rows->acceleration = kw_add(rows->acceleration, kw_add_scaled(push, h.immersion.up, lift));
    kw_vec3 current = h.aground ? KW_ZERO : water->current;
    if (kw_footing_count(footing) == 0) {
        stand_on_water(water, current, footing);
    }
    if (winged) {
        return;
    }
    kw_passage passage = {.forward = h.forward,
                          .velocity = kw_flatten(kw_sub(h.box.velocity, current), h.immersion.up),
                          .throttle = view->input->throttle,
                          .brake = view->input->brake,
                          .pull = kw_dot(push, h.forward),
                          .speed_share = boat->speed_share,
                          .idle_drag = KW_IDLE_DRAG,
                          .grip = boat->grip};
    passage.speed = kw_passage_speed(passage.forward, passage.velocity);
    run_aground(view, &h, &passage);
    float share = kw_max(1.0f - 0.5f * (float)wheels_down, 0.0f);
    if (share > 0.0f) {
        take_helm(view, &h, &passage, lies_idle(view, &h) ? 0.0f : share, state, rows);
    }
    if (!h.aground) {
        kw_vec3 kick = rock(view, &h, passage.speed, sinking, state);
        rows->angular_kick = kw_add_scaled(rows->angular_kick, kick, kw_max(share, h.wetness));
    }
}

// The default rules let a hull slide on a slope, for the sake of ramps and of getting off again.
// Without this it would coast up a hillside for as long as its speed lasted.
void kw_drag_dry_hull(const kw_view *view, const kw_footing *footing, kw_rows *rows) {
    // In seconds, longer than any ramp takes; and in m/s^2.
    static const float drying_time = 1.0f;
    static const float drag = 2.0f * KW_STANDARD_GRAVITY;

    const kw_rigid_state *state = &view->body->state;
    kw_vec3 gravity = view->tick->gravity;
    if (footing->air_time > drying_time && kw_dot(state->pressed, gravity) < 0.0f &&
        kw_dot(state->velocity, gravity) < 0.0f) {
        kw_vec3 slide = kw_flatten(state->velocity, kw_direction(state->pressed, KW_UP));
        rows->acceleration =
            kw_sub(rows->acceleration, kw_limit(kw_scale(slide, 1.0f / view->tick->seconds), drag));
    }
}
