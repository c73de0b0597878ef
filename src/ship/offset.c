// Clips and flinches are an offset from the pose that the behaviours fly. The body is driven to it
// by forces, and the same forces are summed here, so the behaviours can be shown the body without
// it. They never fight it, and when it has gone the ship is back on its course.
#include "ship/ship.h"

// The hardest that the offset is followed, in m/s^2 and rad/s^2.
#define MAX_ACCELERATION 400.0f
#define MAX_ANGULAR_ACCELERATION 200.0f
// Less than this, in metres or radians and per second, is no offset.
#define SETTLED 1e-5f

// The angular velocity of exp(r): r' + (1 - cos t) / t^2 r x r' + (t - sin t) / t^3 r x (r x r').
static kw_vec3 spin_of(const kw_ship_trace *turn) {
    static const float small_angle = 0.05f;
    float angle = kw_length(turn->value);
    float first = 1.0f / 2.0f, second = 1.0f / 6.0f;
    if (angle > small_angle) {
        kw_sine_cosine of = kw_sin_cos(angle);
        first = (1.0f - of.cosine) / (angle * angle);
        second = (angle - of.sine) / (angle * angle * angle);
    }
    kw_vec3 across = kw_cross(turn->value, turn->rate);
    return kw_add_scaled(kw_add_scaled(turn->rate, across, first), kw_cross(turn->value, across),
                         second);
}

static bool is_at_rest(const kw_ship_trace *trace) {
    return kw_is_zero(trace->value) && kw_is_zero(trace->rate);
}

kw_attitude kw_ship_base(const kw_rigid *body, const kw_ship_offset *offset) {
    if (is_at_rest(&offset->turn)) {
        return (kw_attitude){body->state.rotation, body->state.spin};
    }
    kw_quat back = kw_quat_exp(kw_neg(offset->turn.value));
    return (kw_attitude){kw_quat_normalize(kw_quat_mul(back, body->state.rotation)),
                         kw_rotate(back, kw_sub(body->state.spin, spin_of(&offset->turn)))};
}

// Key -1 is the rest that a clip starts from.
static kw_ship_key key_at(const kw_ship_clip *clip, int32_t index) {
    return index >= 0 ? clip->keys[index] : (kw_ship_key){0};
}

// From the keys on either side, and level at both ends of the clip. The result's time is unused.
static kw_ship_key slope_at(const kw_ship_clip *clip, int32_t index) {
    if (index < 0 || index + 1 == (int32_t)clip->key_count) {
        return (kw_ship_key){0};
    }
    kw_ship_key before = key_at(clip, index - 1), after = key_at(clip, index + 1);
    float rate = 1.0f / (after.time - before.time);
    return (kw_ship_key){0.0f, kw_scale(kw_sub(after.shift, before.shift), rate),
                         kw_scale(kw_sub(after.turn, before.turn), rate)};
}

// Hermite's cubic, a share `u` of the way through `span` seconds.
static kw_ship_trace between(kw_ship_trace from, kw_ship_trace to, float u, float span) {
    kw_vec3 mean = kw_scale(kw_sub(to.value, from.value), 1.0f / span);
    kw_vec3 early = kw_sub(from.rate, mean), late = kw_sub(to.rate, mean);
    float v = 1.0f - u;
    kw_vec3 bulge = kw_add_scaled(kw_scale(early, u * v * v), late, -u * u * v);
    return (kw_ship_trace){
        kw_add_scaled(kw_lerp3(from.value, to.value, u), bulge, span),
        kw_add_scaled(kw_add_scaled(mean, early, v * (v - 2.0f * u)), late, u * (u - 2.0f * v))};
}

static kw_ship_offset sample(const kw_ship_clip *clip, float time) {
    int32_t next = 0;
    while (next + 1 < (int32_t)clip->key_count && clip->keys[next].time < time) {
        next++;
    }
    kw_ship_key a = key_at(clip, next - 1), b = key_at(clip, next);
    kw_ship_key da = slope_at(clip, next - 1), db = slope_at(clip, next);
    float span = b.time - a.time, u = kw_clamp((time - a.time) / span, 0.0f, 1.0f);
    return (kw_ship_offset){
        between((kw_ship_trace){a.shift, da.shift}, (kw_ship_trace){b.shift, db.shift}, u, span),
        between((kw_ship_trace){a.turn, da.turn}, (kw_ship_trace){b.turn, db.turn}, u, span)};
}

// Adds a trace in the ship's own axes, which turn on through the tick.
static void add_local(const kw_ship_tick *tick, const kw_ship_trace *local, float weight,
                      kw_ship_trace *sum) {
    kw_quat rotation = kw_quat_turn(tick->now.pose.rotation,
                                    kw_scale(tick->now.angular_velocity, tick->now.seconds));
    kw_vec3 value = kw_scale(kw_rotate(rotation, local->value), weight);
    sum->value = kw_add(sum->value, value);
    sum->rate = kw_add(kw_add_scaled(sum->rate, kw_rotate(rotation, local->rate), weight),
                       kw_cross(tick->now.angular_velocity, value));
}

static const kw_ship_clip *clip_named(const kw_ship_tick *tick, uint32_t name) {
    for (uint32_t i = 0; name != 0 && i < tick->def->clip_count; i++) {
        if (tick->tuning->clip_names[i] == name) {
            return &tick->def->clips[i];
        }
    }
    return NULL;
}

kw_ship_offset kw_ship_animate(const kw_ship_tick *tick) {
    kw_ship *ship = tick->ship;
    kw_ship_offset sum = {0};
    for (int i = 0; i < KW_SHIP_MAX_PLAYING; i++) {
        const kw_ship_clip *clip = clip_named(tick, ship->playing.names[i]);
        float time = ship->playing.times[i] + tick->now.seconds;
        float length = clip != NULL ? clip->keys[clip->key_count - 1].time : 0.0f;
        if (clip == NULL || (time > length && !clip->loop)) {
            ship->playing.names[i] = 0;
            continue;
        }
        ship->playing.times[i] = time > length ? time - length * floorf(time / length) : time;
        kw_ship_offset local = sample(clip, ship->playing.times[i]);
        add_local(tick, &local.shift, ship->playing.weights[i], &sum.shift);
        add_local(tick, &local.turn, ship->playing.weights[i], &sum.turn);
    }
    return sum;
}

// Moves a trace through the tick as the substeps will move the body, and returns the acceleration.
static kw_vec3 chase(kw_ship_trace *trace, const kw_ship_trace *wanted, float most,
                     const kw_tick *tick) {
    float seconds = tick->seconds;
    // An acceleration a moves a body by a * seconds * lever.
    float lever = 0.5f * (seconds + tick->substep);
    kw_vec3 coasted = kw_add_scaled(trace->value, trace->rate, seconds);
    kw_vec3 missing = kw_sub(wanted->value, coasted);
    // Ends with rate = wanted rate + gain * (what is then missing), which half the limit can stop.
    float gain = kw_min(1.0f / seconds, sqrtf(most / kw_max(kw_length(missing), SETTLED)));
    kw_vec3 change = kw_add_scaled(kw_sub(wanted->rate, trace->rate), missing, gain);
    kw_vec3 acceleration =
        kw_limit(kw_scale(change, 1.0f / (seconds * (1.0f + gain * lever))), most);
    trace->value = kw_add_scaled(coasted, acceleration, seconds * lever);
    trace->rate = kw_add_scaled(trace->rate, acceleration, seconds);
    if (is_at_rest(wanted) && kw_length(trace->value) + kw_length(trace->rate) < SETTLED) {
        *trace = (kw_ship_trace){0};
    }
    return acceleration;
}

// A clip that ends on a whole turn has nothing to unwind.
static void drop_whole_turns(kw_ship_trace *turn, kw_vec3 wanted) {
    kw_vec3 axis = kw_direction(turn->value, KW_ZERO);
    float turns = floorf(kw_dot(kw_sub(turn->value, wanted), axis) / KW_TAU + 0.5f);
    if (turns > 0.0f && kw_length(turn->value) > KW_PI) {
        // Only the rate along the axis means the same spin a whole turn away.
        turn->value = kw_add_scaled(turn->value, axis, -KW_TAU * turns);
        turn->rate = kw_scale(axis, kw_dot(turn->rate, axis));
    }
}

void kw_ship_follow(const kw_ship_tick *tick, const kw_ship_offset *wanted, kw_rows *rows) {
    kw_ship_offset *offset = &tick->ship->offset;
    const kw_tick *clock = tick->view->tick;
    if (!is_at_rest(&offset->shift) || !is_at_rest(&wanted->shift)) {
        rows->acceleration = kw_add(rows->acceleration,
                                    chase(&offset->shift, &wanted->shift, MAX_ACCELERATION, clock));
    }
    if (is_at_rest(&offset->turn) && is_at_rest(&wanted->turn)) {
        return;
    }
    drop_whole_turns(&offset->turn, wanted->turn.value);
    (void)chase(&offset->turn, &wanted->turn, MAX_ANGULAR_ACCELERATION, clock);
    kw_vec3 base_spin =
        kw_add_scaled(tick->now.angular_velocity, rows->angular_acceleration, clock->seconds);
    kw_vec3 spin =
        kw_add(spin_of(&offset->turn), kw_rotate(kw_quat_exp(offset->turn.value), base_spin));
    rows->angular_acceleration =
        kw_scale(kw_sub(spin, tick->view->body->state.spin), 1.0f / clock->seconds);
}
