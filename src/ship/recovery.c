// From a tumble back to control. The curve and the choice of way round are a turn plan's, and the
// look along the fall is predictive landing's.
#include "ship/ship.h"

// Seconds from one plan to the next, and from the end of one search to the next.
#define PLAN_INTERVAL 0.1f
#define SEARCH_INTERVAL 0.2f
// The share of the acceleration limit that a plan may use. The rest is for tracking it.
#define PLAN_SHARE 0.85f

static void leave_control(const kw_ship_tick *tick) {
    kw_ship *ship = tick->ship;
    ship->recovery = (kw_ship_recovery){.aim = ship->flow.shared.aim, .up = ship->flow.shared.up};
}

void kw_ship_start_tumble(const kw_ship_tick *tick) {
    kw_ship *ship = tick->ship;
    if (ship->recovery.phase != KW_SHIP_PHASE_TUMBLING) {
        ship->events |= 1U << KW_EVENT_TUMBLE;
    }
    leave_control(tick);
    ship->recovery.phase = KW_SHIP_PHASE_TUMBLING;
    ship->recovery.left = tick->def->reactions.tumble_time;
    // The body keeps all that these gave it. It is only no longer told apart.
    ship->offset = ship->flinch = (kw_ship_offset){0};
    ship->hit_shift = ship->hit_turn = ship->flow.dash_velocity = KW_ZERO;
    ship->dash.left = 0.0f;
    for (int i = 0; i < KW_SHIP_MAX_PLAYING; i++) {
        ship->playing.names[i] = 0;
    }
    ship->flow.hold = ship->flow.push = ship->flow.shared.parameters[KW_SHIP_PARAM_CONTROL] = 0.0f;
    ship->flow.shared.acceleration = ship->flow.shared.angular_acceleration = KW_ZERO;
}

static void start_recovery(const kw_ship_tick *tick) {
    kw_ship_recovery *recovery = &tick->ship->recovery;
    recovery->phase = KW_SHIP_PHASE_RECOVERING;
    recovery->left = tick->def->recovery.time;
    recovery->plan_wait = 0.0f;
}

// On its old course, and square to the ground that it will meet.
static kw_quat goal_of(const kw_ship_tick *tick) {
    const kw_ship_recovery *recovery = &tick->ship->recovery;
    kw_vec3 up = !kw_ship_flies(tick->ship) ? kw_direction(recovery->normal, tick->now.zenith)
                                            : recovery->up;
    return kw_quat_facing(recovery->aim, kw_direction(up, KW_UP));
}

static void take_search(const kw_ship_tick *tick, const kw_answers *answers, uint32_t first) {
    const kw_landing_tuning *tuning = &tick->tuning->landing;
    kw_ship_recovery *recovery = &tick->ship->recovery;
    kw_point center = tick->view->body->state.center;
    kw_landing_hit hits[KW_LANDING_MAX_CASTS] = {0};
    uint32_t count = kw_search_cast_count(&recovery->search);
    for (uint32_t i = 0; i < count; i++) {
        hits[i].cast.fraction = KW_CAST_MISS;
        if (answers->hits[first + i].fraction <= 1.0f) {
            hits[i] =
                (kw_landing_hit){answers->hits[first + i], answers->motions[first + i].velocity};
        }
    }
    kw_search_take(tuning, &recovery->search, center, hits);
    if (recovery->search.stage == KW_SEARCH_IDLE) {
        kw_forecast found = kw_search_result(&recovery->search);
        bool closes = found.type != KW_LANDING_VOID && found.clear_until > 0.0f;
        recovery->deadline = closes ? kw_landing_deadline(&found) : 0.0f;
        recovery->normal =
            found.type == KW_LANDING_GROUND ? kw_rotate(found.rotation, KW_UP) : KW_ZERO;
        recovery->search_wait = SEARCH_INTERVAL;
        recovery->plan_wait = 0.0f;
    }
}

static void look_along_the_fall(const kw_ship_tick *tick, const kw_answers *answers,
                                uint32_t first) {
    kw_ship_recovery *recovery = &tick->ship->recovery;
    const kw_rigid_state *body = &tick->view->body->state;
    if (recovery->search.stage != KW_SEARCH_IDLE) {
        take_search(tick, answers, first);
    } else if (recovery->search_wait == 0.0f) {
        // Once it recovers, a ship that flies stops falling.
        bool falls = !kw_ship_flies(tick->ship) || recovery->phase == KW_SHIP_PHASE_TUMBLING;
        kw_arc arc = kw_arc_stepped(body->center, body->velocity,
                                    falls ? tick->now.gravity : KW_ZERO, tick->view->tick->substep);
        kw_quat goal = goal_of(tick);
        recovery->search = kw_search_start(arc, goal, &goal, 0.0f);
    }
    recovery->search.age += recovery->search.stage != KW_SEARCH_IDLE ? tick->now.seconds : 0.0f;
}

static bool is_out_of_hand(const kw_ship_tick *tick) {
    // Cosines: of the furthest that the align behaviour is left to bring it back from, and of the
    // furthest from upright that a ship can skim.
    static const float least_agreement = 0.5f, least_upright = 0.0f;
    const kw_ship *ship = tick->ship;
    float jolt = kw_length(kw_sub(tick->view->body->state.spin, ship->expected_spin));
    bool skims = !kw_ship_flies(ship) && !kw_is_zero(ship->flow.shared.plane);
    return jolt > tick->def->recovery.jolt ||
           kw_dot(tick->axes.z, ship->flow.shared.aim) < -least_agreement ||
           (skims && kw_dot(tick->axes.y, ship->flow.shared.plane) < least_upright);
}

static float time_needed(const kw_ship_tick *tick) {
    kw_attitude now = {tick->now.pose.rotation, tick->now.angular_velocity};
    return kw_turn_time_needed(now, goal_of(tick),
                               PLAN_SHARE * tick->def->recovery.max_acceleration);
}

void kw_ship_watch_attitude(const kw_ship_tick *tick, const kw_answers *answers, uint32_t first) {
    kw_ship_recovery *recovery = &tick->ship->recovery;
    if (recovery->phase == KW_SHIP_PHASE_RECOVERING && recovery->left == 0.0f) {
        *recovery = (kw_ship_recovery){0};
        tick->ship->events |= 1U << KW_EVENT_RECOVERY;
    }
    if (recovery->phase == KW_SHIP_PHASE_IN_CONTROL) {
        if (!is_out_of_hand(tick)) {
            return;
        }
        leave_control(tick);
        start_recovery(tick);
    }
    look_along_the_fall(tick, answers, first);
    bool hurried = recovery->deadline > 0.0f && recovery->deadline <= time_needed(tick);
    if (recovery->phase == KW_SHIP_PHASE_TUMBLING && (recovery->left == 0.0f || hurried)) {
        start_recovery(tick);
    }
    if (recovery->phase == KW_SHIP_PHASE_TUMBLING) {
        recovery->left = kw_max(recovery->left - tick->now.seconds, 0.0f);
    }
    recovery->search_wait = kw_max(recovery->search_wait - tick->now.seconds, 0.0f);
    recovery->deadline = kw_max(recovery->deadline - tick->now.seconds, 0.0f);
}

// Counts its time down, so that it arrives. Only a turn that is too hard is given longer.
static void plan_again(const kw_ship_tick *tick) {
    static const float stretch = 1.15f;
    kw_ship_recovery *recovery = &tick->ship->recovery;
    kw_attitude now = {tick->now.pose.rotation, tick->now.angular_velocity};
    kw_attitude goal = {goal_of(tick), tick->ship->flow.wanted_spin};
    float limit = PLAN_SHARE * tick->def->recovery.max_acceleration;
    float enough = time_needed(tick);
    float seconds =
        recovery->deadline > 0.0f ? kw_min(recovery->left, recovery->deadline) : recovery->left;
    seconds = kw_max(seconds, kw_max(PLAN_INTERVAL, tick->now.seconds));
    recovery->plan = kw_turn_start(KW_TURN_RECOVERY, now, goal, seconds);
    while (seconds < enough && kw_turn_peak(&recovery->plan) > limit) {
        seconds = kw_min(seconds * stretch, enough);
        recovery->plan = kw_turn_start(KW_TURN_RECOVERY, now, goal, seconds);
    }
    recovery->left = seconds;
    recovery->plan_wait = PLAN_INTERVAL;
}

void kw_ship_recover(const kw_ship_tick *tick) {
    kw_ship_recovery *recovery = &tick->ship->recovery;
    kw_ship_shared *shared = &tick->ship->flow.shared;
    float seconds = tick->now.seconds;
    bool is_ending = recovery->plan.duration > 0.0f && recovery->left <= PLAN_INTERVAL;
    if (recovery->plan.duration == 0.0f || (recovery->plan_wait == 0.0f && !is_ending)) {
        plan_again(tick);
    }
    kw_turn_advance(&recovery->plan, seconds);
    kw_attitude now = {tick->now.pose.rotation, tick->now.angular_velocity};
    shared->angular_acceleration = kw_turn_chase(now, kw_turn_sample(&recovery->plan, 0.0f),
                                                 tick->def->recovery.max_acceleration, seconds);
    kw_quat goal = goal_of(tick);
    shared->aim = kw_rotate(goal, KW_FORWARD);
    shared->up = kw_rotate(goal, KW_UP);
    shared->bank = 0.0f;
    recovery->left = kw_max(recovery->left - seconds, 0.0f);
    recovery->plan_wait = kw_max(recovery->plan_wait - seconds, 0.0f);
}
