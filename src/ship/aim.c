// The behaviours that turn a ship. All but the last only move its aim, the carrot that it chases.
#include "ship/ship.h"

kw_quat kw_ship_goal(const kw_ship_shared *shared) {
    kw_quat level = kw_quat_facing(shared->aim, shared->up);
    return kw_quat_turn(level, kw_scale(shared->aim, shared->bank));
}

void kw_ship_square_aim(kw_ship_shared *shared) {
    shared->aim = kw_snap3(kw_direction(shared->aim, KW_FORWARD));
    kw_vec3 left = kw_direction(kw_flatten(kw_cross(shared->up, shared->aim), shared->aim),
                                kw_perpendicular(shared->aim));
    shared->up = kw_snap3(kw_cross(shared->aim, left));
}

static void turn_aim(kw_ship_shared *shared, kw_vec3 turn) {
    if (!kw_is_zero(turn)) {
        kw_quat rotation = kw_quat_exp(turn);
        shared->aim = kw_rotate(rotation, shared->aim);
        shared->up = kw_rotate(rotation, shared->up);
    }
}

// To the right and nose up, in rad/s.
static kw_vec2 rates_toward(kw_vec3 target, const kw_ship_shared *shared,
                            const kw_ship_steering_def *steering, float seconds) {
    kw_vec3 way = kw_direction(target, shared->aim);
    float right = kw_dot(way, kw_cross(shared->aim, shared->up)), ahead = kw_dot(way, shared->aim);
    float yaw = kw_atan2(right, ahead);
    float pitch = kw_atan2(kw_dot(way, shared->up), sqrtf(right * right + ahead * ahead));
    return (kw_vec2){kw_approach(0.0f, yaw / seconds, steering->yaw_rate),
                     kw_approach(0.0f, pitch / seconds, steering->pitch_rate)};
}

// Of the turn from the ship's axes to its goal's. The dot products of their like axes add up to
// 1 + 2 cos.
static float cosine_of_lead(const kw_mat3 *axes, const kw_ship_shared *shared) {
    kw_sine_cosine bank = kw_sin_cos(shared->bank);
    kw_vec3 up = shared->up, left = kw_cross(up, shared->aim);
    float trace = kw_dot(shared->aim, axes->z) +
                  bank.cosine * (kw_dot(up, axes->y) + kw_dot(left, axes->x)) +
                  bank.sine * (kw_dot(up, axes->x) - kw_dot(left, axes->y));
    return 0.5f * (trace - 1.0f);
}

void kw_ship_steer(const kw_ship_tick *tick, const kw_ship_settings *settings, kw_ship_flow *flow) {
    // The cosine of the most that the aim runs ahead of a ship that cannot follow.
    static const float leash = 0.5f;

    const kw_ship_steering_def *steering = &settings->steering;
    kw_ship_shared *shared = &flow->shared;
    const float *sticks = shared->parameters;
    kw_vec2 rates = {sticks[KW_SHIP_PARAM_STEER] * steering->yaw_rate,
                     sticks[KW_SHIP_PARAM_PITCH] * steering->pitch_rate};
    if (!kw_is_zero(tick->now.input.aim)) {
        rates = rates_toward(tick->now.input.aim, shared, steering, tick->now.seconds);
    }
    kw_vec3 right = kw_cross(shared->aim, shared->up);
    kw_vec3 spin = kw_add_scaled(kw_scale(shared->up, -rates.x), right, rates.y);
    spin = kw_add_scaled(spin, shared->aim, sticks[KW_SHIP_PARAM_ROLL] * steering->roll_rate);
    flow->wanted_spin = spin;
    flow->yaw_rate = steering->yaw_rate;
    flow->pitch_rate = steering->pitch_rate;
    shared->parameters[KW_SHIP_PARAM_TURN] =
        steering->yaw_rate > 0.0f ? rates.x / steering->yaw_rate : 0.0f;

    bool strains =
        cosine_of_lead(&tick->axes, shared) < leash &&
        kw_dot(kw_turn_between(tick->now.pose.rotation, kw_ship_goal(shared)), spin) > 0.0f;
    turn_aim(shared, strains ? KW_ZERO : kw_scale(spin, tick->now.seconds));
}

void kw_ship_follow_terrain(const kw_ship_tick *tick, const kw_ship_settings *settings,
                            kw_ship_flow *flow) {
    // Off the ground it levels out over this many seconds, so that a jump keeps its line a while.
    static const float time_in_the_air = 0.4f;

    kw_ship_shared *shared = &flow->shared;
    kw_vec3 zenith = tick->now.zenith;
    kw_vec3 plane = flow->hold > 0.0f ? tick->ground.lie : zenith;
    kw_vec3 target = kw_direction(kw_lerp3(zenith, plane, settings->terrain.share), zenith);
    kw_vec3 axis = kw_direction(kw_cross(shared->up, target), shared->aim);
    float time = kw_lerp(kw_max(time_in_the_air, settings->terrain.time), settings->terrain.time,
                         flow->hold);
    float angle = kw_angle_between(shared->up, target) * kw_ship_fading(time, tick->now.seconds);
    turn_aim(shared, kw_scale(axis, kw_snap(angle)));
}

static void level(const kw_ship_tick *tick, const kw_ship_level_def *rates, kw_vec3 normal,
                  kw_ship_shared *shared) {
    // The last of the way is eased over this many seconds.
    static const float easing_time = 0.3f;

    const float *sticks = shared->parameters;
    float freedom =
        1.0f - kw_min(fabsf(sticks[KW_SHIP_PARAM_PITCH]) + fabsf(sticks[KW_SHIP_PARAM_ROLL]), 1.0f);
    kw_vec3 right = kw_cross(shared->aim, shared->up);
    float sideways = kw_dot(normal, right), upward = kw_dot(normal, shared->up);
    // With the nose along the normal every roll is as level as another.
    float across = sqrtf(sideways * sideways + upward * upward);
    float ease = kw_ship_fading(easing_time, tick->now.seconds);
    float step = freedom * tick->now.seconds;
    float roll =
        kw_approach(0.0f, ease * kw_atan2(sideways, upward), rates->roll_rate * across * step);
    kw_vec3 turn = kw_scale(shared->aim, roll);
    if (kw_is_zero(tick->now.input.aim)) {
        float climb = kw_atan2(kw_dot(normal, shared->aim), across);
        kw_vec3 downward = kw_direction(kw_cross(normal, shared->aim), kw_neg(right));
        turn = kw_add_scaled(turn, downward,
                             kw_approach(0.0f, ease * climb, rates->pitch_rate * step));
    }
    turn_aim(shared, kw_snap3(turn));
}

void kw_ship_level_to_horizon(const kw_ship_tick *tick, const kw_ship_settings *settings,
                              kw_ship_flow *flow) {
    level(tick, &settings->horizon, tick->now.zenith, &flow->shared);
}

void kw_ship_level_to_ecliptic(const kw_ship_tick *tick, const kw_ship_settings *settings,
                               kw_ship_flow *flow) {
    level(tick, &settings->ecliptic, kw_direction(tick->def->planet.ecliptic, KW_UP),
          &flow->shared);
}

void kw_ship_bank(const kw_ship_tick *tick, const kw_ship_settings *settings, kw_ship_flow *flow) {
    // Of the angle, for a turn on the spot.
    static const float least_share = 0.3f;

    kw_ship_shared *shared = &flow->shared;
    float pace = kw_min(shared->parameters[KW_SHIP_PARAM_SPEED] / settings->drive.top_speed, 1.0f);
    float effort = shared->parameters[KW_SHIP_PARAM_TURN] * kw_lerp(least_share, 1.0f, pace);
    effort += settings->steering.roll_rate > 0.0f ? 0.0f : shared->parameters[KW_SHIP_PARAM_ROLL];
    float wanted = settings->bank.angle * kw_clamp(effort, -1.0f, 1.0f);
    shared->bank = kw_snap(
        kw_lerp(shared->bank, wanted, kw_ship_fading(settings->bank.time, tick->now.seconds)));
}

void kw_ship_align(const kw_ship_tick *tick, const kw_ship_settings *settings, kw_ship_flow *flow) {
    const kw_ship_align_def *align = &settings->align;
    float seconds = tick->now.seconds;
    kw_vec3 missing = kw_turn_between(tick->now.pose.rotation, kw_ship_goal(&flow->shared));
    float per_angle = kw_ship_spring(1.0f, 0.0f, align->frequency, align->damping, seconds);
    float per_spin = kw_ship_spring(0.0f, 1.0f, align->frequency, align->damping, seconds);
    // Far from the aim, it closes no faster than its limit can stop.
    float stoppable = sqrtf(align->max_acceleration * kw_length(missing));
    kw_vec3 pull = kw_limit(kw_scale(missing, per_angle), -per_spin * stoppable);
    kw_vec3 acceleration = kw_limit(kw_add_scaled(pull, tick->now.angular_velocity, per_spin),
                                    align->max_acceleration);
    flow->shared.angular_acceleration = kw_add(flow->shared.angular_acceleration, acceleration);
}
