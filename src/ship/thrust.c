// The behaviours that move a ship.
#include "ship/ship.h"

#include "vehicle/drive.h"

static void accelerate(kw_ship_flow *flow, kw_vec3 direction, float amount) {
    flow->shared.acceleration = kw_add_scaled(flow->shared.acceleration, direction, amount);
}

// Along `direction`, with gravity and all that the behaviours have done so far.
static float net_along(const kw_ship_tick *tick, const kw_ship_flow *flow, kw_vec3 direction) {
    return kw_dot(kw_add(flow->shared.acceleration, tick->now.gravity), direction);
}

void kw_ship_thrust(const kw_ship_tick *tick, const kw_ship_settings *settings,
                    kw_ship_flow *flow) {
    const kw_ship_thruster_def *thruster = &settings->thruster;
    const float *parameters = flow->shared.parameters;
    float seconds = tick->now.seconds;
    float lift = thruster->lift * thruster->power;
    accelerate(flow, tick->now.gravity, -lift);
    flow->top_speed = settings->drive.top_speed * tick->factors.top_speed;

    // While it skims, all of this is in the plane, and what leaves that is the repulsor's.
    kw_vec3 plane = kw_direction(flow->shared.plane, KW_ZERO);
    kw_vec3 forward = kw_direction(kw_flatten(tick->axes.z, plane), KW_ZERO);
    kw_vec3 velocity = kw_flatten(kw_sub(tick->now.velocity, flow->ground_velocity), plane);
    kw_vec3 pull = kw_flatten(kw_scale(tick->now.gravity, 1.0f - lift), plane);
    kw_vec3 spin = kw_is_zero(plane) ? tick->now.angular_velocity
                                     : kw_scale(plane, kw_dot(tick->now.angular_velocity, plane));

    kw_drive_request request = {.throttle =
                                    kw_clamp(parameters[KW_SHIP_PARAM_THROTTLE], -1.0f, 1.0f),
                                .brake = kw_clamp(parameters[KW_SHIP_PARAM_BRAKE], 0.0f, 1.0f),
                                .speed = kw_dot(velocity, forward),
                                .pull = kw_dot(pull, forward),
                                .seconds = seconds,
                                .factors = &tick->factors};
    kw_drive_plan plan;
    kw_plan_drive(&settings->drive, &tick->tuning->drive_curve, &request, &plan);
    float gain = kw_planned_speed(&plan, &request) - request.speed - request.pull * seconds;

    float carve = kw_min(thruster->carve * tick->factors.grip, 1.0f);
    kw_vec3 driven = kw_add_scaled(velocity, forward, gain);
    kw_vec3 gripped =
        kw_add_scaled(driven, kw_flatten(velocity, forward),
                      -kw_ship_fading(thruster->slide_time, tick->factors.grip * seconds));
    kw_vec3 carved = kw_rotate(kw_quat_exp(kw_scale(spin, carve * seconds)), gripped);
    float share = thruster->power * parameters[KW_SHIP_PARAM_CONTROL];
    accelerate(flow, kw_sub(carved, velocity), share / seconds);
    // It does not slide sideways down a slope.
    accelerate(flow, kw_flatten(pull, forward), -share * flow->hold);
}

// How far the hull reaches from its origin against `normal`.
static float depth_below(const kw_view *view, kw_vec3 normal) {
    kw_vec3 local = kw_mat3_unapply(&view->body->axes, normal);
    kw_bounds box = view->chassis->outline;
    return kw_dot(kw_abs3(local), kw_bounds_half_size(box)) - kw_dot(local, kw_bounds_center(box));
}

// The push that a fall needs to end within `gap`, once that is more than a spring should be left
// to.
static float stopping_push(float gap, float closing, float seconds) {
    static const float gentle_stop = 60.0f;
    if (closing <= 0.0f) {
        return -FLT_MAX;
    }
    float needed = closing * closing / kw_max(2.0f * gap, closing * seconds);
    return needed > gentle_stop ? needed : -FLT_MAX;
}

// A spring that a hill has squeezed would throw the ship higher than the hill itself. So it may
// climb only to where it could from some point of its path at the right height, or with the speed
// that it came down at. Returns the hardest push that keeps to this.
static float allowed_push(const kw_ship_tick *tick, float missing, float rate, float pull,
                          kw_ship_flow *flow) {
    // In m/s^2, so that it finds its height with no gravity too. And how long a fall counts for.
    static const float least_gravity = 1.0f, memory_time = 0.3f;

    kw_vec3 zenith = tick->now.zenith;
    float seconds = tick->now.seconds;
    float gravity = kw_max(-kw_dot(tick->now.gravity, zenith), least_gravity) + pull;
    float level = kw_dot(tick->ground.normal, zenith);
    float climb = kw_dot(tick->now.velocity, zenith);
    float rise = kw_max(climb - rate * level, 0.0f);
    float kept = climb > 0.0f ? flow->allowance - 2.0f * gravity * climb * seconds
                              : flow->allowance * (1.0f - kw_ship_fading(memory_time, seconds));
    flow->allowance =
        kw_snap(kw_max(kw_max(kept, climb * climb), rise * rise + 2.0f * gravity * missing));
    return (sqrtf(flow->allowance) - climb) / (seconds * kw_max(level, FLT_EPSILON));
}

// The thruster keeps its speed up any hill, and a steep crest would throw it for many seconds. So a
// jump that would pass `max_jump` climbs as if gravity were just strong enough to end it there.
static void limit_jump(const kw_ship_tick *tick, const kw_ship_repulsor_def *repulsor, bool holds,
                       kw_ship_flow *flow) {
    kw_vec3 zenith = tick->now.zenith;
    float climb = kw_dot(tick->now.velocity, zenith);
    if (climb <= 0.0f || repulsor->max_jump == 0.0f) {
        return;
    }
    if (holds) {
        float slowing =
            kw_min(0.5f * climb * climb / repulsor->max_jump, climb / tick->now.seconds);
        flow->jump_pull = kw_max(slowing + kw_dot(tick->now.gravity, zenith), 0.0f);
        return;
    }
    flow->jump_pull = tick->ship->flow.jump_pull;
    accelerate(flow, zenith, -repulsor->power * kw_min(flow->jump_pull, climb / tick->now.seconds));
}

void kw_ship_repel(const kw_ship_tick *tick, const kw_ship_settings *settings, kw_ship_flow *flow) {
    // The least that is kept under the hull, in metres.
    static const float keel_room = 0.1f;
    // A recovery is given room to turn in until it has this many seconds left.
    static const float settling_time = 0.3f;

    const kw_ship_repulsor_def *repulsor = &settings->repulsor;
    const kw_ship_ground *ground = &tick->ground;
    const kw_rigid *body = tick->view->body;
    kw_ship *ship = tick->ship;
    float seconds = tick->now.seconds;
    float turning_room =
        ship->recovery.phase == KW_SHIP_PHASE_RECOVERING && ship->recovery.left > settling_time
            ? body->build.radius + kw_length(body->build.center)
            : 0.0f;
    kw_vec3 normal = ship->senses.normal;
    float closing = -kw_dot(kw_sub(body->state.velocity, ground->velocity), normal);
    // Lifted over a steep hill, it must still find that hill to settle on.
    float lifted = ship->senses.has_ledge ? settings->look_ahead.max_height : 0.0f;
    float range = kw_ship_range(repulsor, closing, seconds) + turning_room + lifted;
    ship->senses.wanted.range = kw_max(ship->senses.wanted.range, range);
    ship->senses.wanted.spread = kw_max(ship->senses.wanted.spread, repulsor->spread);
    flow->shared.plane = tick->now.zenith;
    if (!ground->found) {
        limit_jump(tick, repulsor, false, flow);
        return;
    }

    float depth = depth_below(tick->view, normal);
    float height = kw_max(repulsor->height, kw_max(depth, turning_room) + keel_room);
    float clearance = kw_dot(kw_offset(ground->point, tick->now.pose.position), normal);
    float rate = kw_dot(kw_sub(tick->now.velocity, ground->velocity), normal);
    float gap = kw_dot(kw_offset(ground->point, kw_rigid_origin(body)), normal) - depth - keel_room;
    float spring =
        kw_ship_spring(height - clearance, rate, repulsor->frequency, repulsor->damping, seconds);
    float allowed = allowed_push(tick, height - clearance, rate, repulsor->pull, flow);
    float wanted = kw_max(kw_min(spring, allowed), stopping_push(gap, closing, seconds));
    bool holds = clearance < height + repulsor->reach;
    float push = repulsor->power *
                 kw_max(wanted - kw_dot(tick->now.gravity, normal), holds ? -repulsor->pull : 0.0f);
    accelerate(flow, normal, push);
    limit_jump(tick, repulsor, holds, flow);
    flow->push = kw_max(push, 0.0f);
    if (holds) {
        flow->hold = 1.0f;
        flow->shared.plane = normal;
        flow->ground_velocity = ground->velocity;
    }
}

void kw_ship_look_ahead(const kw_ship_tick *tick, const kw_ship_settings *settings,
                        kw_ship_flow *flow) {
    // It takes on the climb that it needs in about this many seconds, or ticks.
    static const float least_time = 0.15f, least_ticks = 5.0f;

    const kw_ship_look_ahead_def *look = &settings->look_ahead;
    kw_ship_senses *senses = &tick->ship->senses;
    senses->wanted.look_time = kw_max(senses->wanted.look_time, look->time);
    senses->wanted.look_height = kw_max(senses->wanted.look_height, look->max_height);
    if (!senses->has_ledge || look->time == 0.0f) {
        return;
    }
    kw_vec3 up = tick->now.zenith;
    kw_vec3 ledge = kw_offset(tick->now.pose.position, senses->ledge);
    kw_vec3 course = kw_flatten(tick->now.velocity, up);
    float distance =
        kw_dot(ledge, kw_direction(course, KW_ZERO)) - tick->view->chassis->outline.upper.z;
    float response = kw_max(least_time, least_ticks * tick->now.seconds);
    float time = kw_max(distance / kw_max(kw_length(course), 1.0f), response);
    float rise = kw_dot(ledge, up) + depth_below(tick->view, up) + look->clearance;
    // The parabola that arrives level, unless that needs more than gravity to slow the climb.
    float slowing = kw_clamp(2.0f * rise / (time * time), 0.0f, kw_length(tick->now.gravity));
    float climb = rise / time + 0.5f * slowing * time;
    float needed = (climb - kw_dot(tick->now.velocity, up)) / response - slowing;
    accelerate(flow, up,
               kw_max(kw_min(needed, look->max_acceleration) - net_along(tick, flow, up), 0.0f));
}

static void start_dash(const kw_ship_tick *tick, const kw_ship_dash_def *dash,
                       const kw_ship_shared *shared) {
    uint32_t presses = tick->now.presses;
    float leftward = (float)((presses & KW_SHIP_BUTTON_DASH_LEFT) != 0) -
                     (float)((presses & KW_SHIP_BUTTON_DASH_RIGHT) != 0);
    bool rises = (presses & KW_SHIP_BUTTON_DASH_UP) != 0;
    kw_ship *ship = tick->ship;
    if ((leftward != 0.0f || rises) && ship->dash.wait == 0.0f &&
        shared->parameters[KW_SHIP_PARAM_CONTROL] > 0.0f) {
        kw_vec3 aside = kw_scale(kw_cross(shared->up, shared->aim), leftward * dash->distance);
        ship->dash.way = kw_add_scaled(aside, shared->up, rises ? dash->height : 0.0f);
        ship->dash.rises = rises;
        ship->dash.left = dash->time;
        ship->dash.duration = dash->time;
        ship->dash.wait = dash->time + dash->cooldown;
    }
}

// The other behaviours do not see a dash's velocity, so they do not fight it.
void kw_ship_dash(const kw_ship_tick *tick, const kw_ship_settings *settings, kw_ship_flow *flow) {
    const kw_ship *ship = tick->ship;
    float seconds = tick->now.seconds;
    if (settings->thruster.power > 0.0f) {
        start_dash(tick, &settings->dash, &flow->shared);
    }
    if (ship->dash.left == 0.0f) {
        return;
    }
    if (ship->dash.rises) {
        accelerate(flow, flow->shared.up, kw_max(-net_along(tick, flow, flow->shared.up), 0.0f));
    }
    // The slope of a smoothstep, as the tick ends.
    float duration = kw_max(ship->dash.duration, seconds);
    float rest = kw_max(ship->dash.left - seconds, 0.0f) / duration;
    flow->dash_velocity = kw_scale(ship->dash.way, 6.0f * rest * (1.0f - rest) / duration);
    accelerate(flow, kw_sub(flow->dash_velocity, ship->flow.dash_velocity), 1.0f / seconds);
}
