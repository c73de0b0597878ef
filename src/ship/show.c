// What animators, AI and debug drawing read. None of it acts on the body.
#include "ship/ship.h"

enum {
    AIM_COLOR = 0xffff40,
    OFFSET_COLOR = 0xff8040,
    LEDGE_COLOR = 0xff40ff,
    PLAN_COLOR = 0x40ff40,
    OTHER_WAY_COLOR = 0x807020,
    PLOW_COLOR = 0x8080ff
};

static void move_flap(float *flap, float *rate, float effort, float seconds) {
    static const float frequency = 4.0f, damping_ratio = 0.5f;
    kw_spring_follow(flap, rate, kw_clamp(effort, -1.0f, 1.0f), frequency, damping_ratio, seconds);
}

void kw_ship_move_flaps(const kw_ship_tick *tick) {
    // A flap shows the spin of this many seconds from now, and is at its stop at this many rad/s.
    static const float lead_time = 0.15f, full_spin = 2.0f;

    kw_ship *ship = tick->ship;
    const kw_ship_shared *shared = &ship->flow.shared;
    const kw_drive_def *drive = &tick->tuning->settings.drive;
    float seconds = tick->now.seconds;
    kw_vec3 spin =
        kw_add_scaled(tick->now.angular_velocity, shared->angular_acceleration, lead_time);
    kw_vec3 effort = kw_scale(kw_mat3_unapply(&tick->axes, spin), 1.0f / full_spin);
    float thrust =
        kw_dot(shared->acceleration, tick->axes.z) * drive->time_to_top_speed / drive->top_speed;
    move_flap(&ship->flaps.pitch, &ship->flap_rates.pitch, -effort.x, seconds);
    move_flap(&ship->flaps.roll, &ship->flap_rates.roll, effort.z, seconds);
    move_flap(&ship->flaps.yaw, &ship->flap_rates.yaw, -effort.y, seconds);
    move_flap(&ship->flaps.thrust, &ship->flap_rates.thrust, thrust, seconds);
}

// The four pads share the repulsor's load while it has hold of the ground.
void kw_ship_stand(const kw_ship_tick *tick, kw_footing *footing) {
    const kw_ship_flow *flow = &tick->ship->flow;
    const kw_ship_repulsor_def *repulsor = &tick->tuning->settings.repulsor;
    bool holds = flow->hold > 0.0f;
    float droop =
        flow->shared.parameters[KW_SHIP_PARAM_CLEARANCE] / (repulsor->height + repulsor->reach);
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        footing->grounds[i] = holds ? tick->ground.body : (kw_body){0};
        footing->normals[i] = tick->ground.normal;
        footing->surfaces[i] = tick->ground.surface;
        footing->loads[i] = flow->push / KW_WHEEL_COUNT;
        footing->compressions[i] = holds ? kw_clamp(1.0f - droop, 0.0f, 1.0f) : 0.0f;
    }
    footing->traction = kw_add_scaled(flow->shared.acceleration, tick->ground.normal, -flow->push);
    footing->ground_velocity = flow->ground_velocity;
}

static int32_t move_of(const kw_ship *ship, const kw_footing *footing,
                       const kw_vehicle_state *state) {
    // In m/s, and shares of full effort: less than these is too little to show.
    static const float walking_speed = 0.3f, least_effort = 0.25f;

    const float *parameters = ship->flow.shared.parameters;
    bool moving = fabsf(state->speed) > walking_speed;
    bool flies = kw_ship_flies(ship);
    if (ship->recovery.phase != KW_SHIP_PHASE_IN_CONTROL ||
        (!flies && footing->air_time >= KW_SHORTEST_JUMP)) {
        return KW_MOVE_AIRBORNE;
    }
    if (footing->landing_time > 0.0f) {
        return KW_MOVE_LANDING;
    }
    if (moving && !flies && parameters[KW_SHIP_PARAM_DRIFT] > 0.0f) {
        return KW_MOVE_DRIFTING;
    }
    if (moving && (state->input.brake > 0.0f || state->input.throttle * state->speed < 0.0f)) {
        return KW_MOVE_BRAKING;
    }
    if (state->speed < -walking_speed) {
        return KW_MOVE_REVERSING;
    }
    if (fabsf(parameters[KW_SHIP_PARAM_TURN]) > least_effort) {
        return KW_MOVE_TURNING;
    }
    if (state->input.throttle > 0.0f && ship->flaps.thrust > least_effort) {
        return KW_MOVE_ACCELERATING;
    }
    return moving ? KW_MOVE_CRUISING : KW_MOVE_IDLE;
}

void kw_ship_describe(const kw_view *view, const void *state, const kw_footing *footing,
                      kw_vehicle_state *out) {
    // It turns on the spot, but an AI divides by its radius. In m/s and rad/s.
    static const float least_speed = 1.0f, least_rate = 0.001f;

    const kw_ship *ship = state;
    const kw_ship_settings *settings = &((const kw_ship_tuning *)view->tuning)->settings;
    bool has_flown = ship->flow.top_speed > 0.0f;
    float top_speed = has_flown ? ship->flow.top_speed : settings->drive.top_speed;
    float yaw_rate =
        kw_max(has_flown ? ship->flow.yaw_rate : settings->steering.yaw_rate, least_rate);
    bool flies = kw_ship_flies(ship);
    out->move = move_of(ship, footing, out);
    out->medium = flies ? KW_MEDIUM_AIR : KW_MEDIUM_LAND;
    out->righting = ship->recovery.phase == KW_SHIP_PHASE_RECOVERING;
    out->limits.top_speed = top_speed;
    out->limits.turn_radius = kw_max(fabsf(out->speed), least_speed) / yaw_rate;
    if (flies && ship->flow.pitch_rate > 0.0f) {
        out->limits.pitch_radius =
            kw_max(fabsf(out->speed), least_speed) / kw_max(ship->flow.pitch_rate, least_rate);
    }
    out->limits.cornering = top_speed * yaw_rate;
    out->limits.braking = top_speed / settings->drive.time_to_stop;
}

static void draw_line(const kw_drawer *drawer, kw_point from, kw_vec3 way, uint32_t color) {
    drawer->line(drawer->context, from, kw_move(from, way), color);
}

// The nose through the rest of a plan, along the path that the ship is on, with its tips joined.
static void draw_plan(const kw_rigid *body, const kw_turn_plan *plan, uint32_t color,
                      const kw_drawer *drawer) {
    enum {
        STEPS = 16
    };
    kw_point last = kw_move(body->state.center, kw_scale(body->axes.z, body->build.radius));
    for (int i = 1; i <= STEPS; i++) {
        float ahead = kw_turn_time_left(plan) * (float)i / STEPS;
        kw_point center = kw_move(body->state.center, kw_scale(body->state.velocity, ahead));
        kw_vec3 nose = kw_rotate(kw_turn_sample(plan, ahead).rotation, KW_FORWARD);
        kw_point tip = kw_move(center, kw_scale(nose, body->build.radius));
        drawer->line(drawer->context, center, tip, color);
        drawer->line(drawer->context, last, tip, color);
        last = tip;
    }
}

// The two ways round differ by a whole turn in their corrections.
static void draw_both_ways(const kw_rigid *body, const kw_turn_plan *plan,
                           const kw_drawer *drawer) {
    kw_turn_plan other = *plan;
    other.correction =
        kw_add_scaled(plan->correction, kw_direction(plan->correction, KW_UP), -KW_TAU);
    draw_plan(body, &other, OTHER_WAY_COLOR, drawer);
    draw_plan(body, plan, PLAN_COLOR, drawer);
}

void kw_ship_draw(const kw_view *view, const void *state, const kw_drawer *drawer) {
    const kw_ship *ship = state;
    const kw_ship_def *def = view->def;
    const kw_rigid *body = view->body;
    kw_point center = body->state.center;
    draw_line(drawer, center, kw_scale(ship->flow.shared.aim, 2.0f * body->build.radius),
              AIM_COLOR);
    draw_line(drawer, center, kw_scale(ship->flow.shared.up, body->build.radius), AIM_COLOR);
    draw_line(drawer, center, kw_neg(ship->offset.shift.value), OFFSET_COLOR);
    if (ship->senses.has_ledge) {
        drawer->line(drawer->context, center, ship->senses.ledge, LEDGE_COLOR);
    }
    if (ship->recovery.phase == KW_SHIP_PHASE_RECOVERING && ship->recovery.plan.duration > 0.0f) {
        draw_both_ways(body, &ship->recovery.plan, drawer);
    }
    if (def->plow.targets != 0) {
        kw_shape box = kw_shape_box(def->plow.size);
        kw_placed plow = {&box, kw_move(center, kw_rigid_arm(body, def->plow.offset)), body->axes,
                          NULL};
        kw_shape_draw(&plow, drawer, PLOW_COLOR);
    }
}
