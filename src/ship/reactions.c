// What hits do: a flinch, then a press onto the repulsor, a stall and a tumble. And statuses.
#include "ship/ship.h"

#include <string.h>

void kw_ship_nudge(const kw_rigid *body, kw_vec3 velocity, kw_vec3 arm, kw_ship *ship) {
    kw_ship_blows *blows = &ship->blows;
    blows->push = kw_limit(kw_add(blows->push, velocity), KW_MAX_SPEED);
    blows->twist = kw_limit(kw_add(blows->twist, kw_rigid_spin_from(body, kw_cross(arm, velocity))),
                            KW_MAX_SPIN);
}

void kw_ship_strike(const kw_rigid *body, kw_vec3 velocity, kw_vec3 arm, kw_ship *ship) {
    kw_ship_blows *blows = &ship->blows;
    kw_ship_nudge(body, velocity, arm, ship);
    blows->kick = kw_limit(kw_add(blows->kick, velocity), KW_MAX_SPEED);
    blows->angular_kick =
        kw_limit(kw_add(blows->angular_kick, kw_rigid_spin_from(body, kw_cross(arm, velocity))),
                 KW_MAX_SPIN);
    blows->strength = kw_max(blows->strength, kw_length(velocity));
}

// A ship that still aimed into a wall would grind along it. Head-on there is no way to choose.
static void glance_off(kw_vec3 normal, kw_ship *ship) {
    // The sine of the steepest angle that is a glance.
    static const float steepest = 0.9f;
    kw_ship_shared *shared = &ship->flow.shared;
    kw_vec3 wall = kw_direction(kw_flatten(normal, kw_direction(shared->plane, KW_ZERO)), KW_ZERO);
    float into = -kw_dot(shared->aim, wall);
    if (into > 0.0f && into < steepest) {
        shared->aim = kw_flatten(shared->aim, wall);
        kw_ship_square_aim(shared);
        ship->recovery.aim = shared->aim;
    }
}

// The solver has pushed it already. Rules may have kept it from spinning, and a tumble is owed
// that.
uint32_t kw_ship_collide(const kw_view *view, const kw_strike *strike, void *state) {
    kw_ship *ship = state;
    if (strike->flinch == 0.0f || ship->recovery.phase == KW_SHIP_PHASE_TUMBLING) {
        return 0;
    }
    float strength = kw_min(strike->speed * strike->share * strike->flinch, KW_MAX_SPEED);
    kw_vec3 kick = ship->blows.kick;
    kw_ship_strike(view->body, kw_scale(strike->normal, strength), strike->arm, ship);
    kw_vec3 given = kw_sub(view->body->state.spin, ship->expected_spin);
    ship->blows.kick = kick;
    ship->blows.angular_kick = kw_sub(ship->blows.angular_kick, given);
    if (strike->share > 0.5f) {
        glance_off(strike->normal, ship);
    }
    return 0;
}

static int slot_of(const kw_ship *ship, uint32_t name) {
    int slot = 1;
    while (slot < KW_SHIP_STATUS_SLOTS && ship->statuses.names[slot] != name) {
        slot++;
    }
    return slot;
}

bool kw_ship_start_status(kw_ship *ship, const char *set, float seconds) {
    uint32_t name = kw_ship_name(set);
    int slot = strcmp(set, KW_SHIP_STALLED) == 0 ? 0 : slot_of(ship, name);
    slot = slot < KW_SHIP_STATUS_SLOTS ? slot : slot_of(ship, 0);
    if (slot == KW_SHIP_STATUS_SLOTS) {
        return seconds == 0.0f;
    }
    ship->statuses.names[slot] = name;
    ship->statuses.left[slot] = seconds;
    return true;
}

void kw_ship_age_statuses(kw_ship *ship, float seconds) {
    // A status comes and goes over this many seconds.
    static const float easing_time = 0.1f;
    for (int i = 0; i < KW_SHIP_STATUS_SLOTS; i++) {
        float *left = &ship->statuses.left[i], *share = &ship->statuses.shares[i];
        *share = kw_approach(*share, *left > 0.0f ? 1.0f : 0.0f, seconds / easing_time);
        *left = kw_max(*left - seconds, 0.0f);
        ship->statuses.names[i] = *share > 0.0f ? ship->statuses.names[i] : 0;
    }
}

// Hits add to one target, which fades, so any number of them overlap. A spring that is critically
// damped never passes the furthest that its target has been, so the limit holds for the ship too.
static void flinch(const kw_ship_tick *tick, kw_vec3 added, float limit, kw_vec3 *target,
                   kw_ship_trace *trace) {
    static const float faded = 1e-5f;
    const kw_ship_reactions_def *reactions = &tick->def->reactions;
    float seconds = tick->now.seconds;
    *target = kw_limit(
        kw_add_scaled(added, *target, 1.0f - kw_ship_fading(reactions->fade_time, seconds)), limit);
    if (kw_length(*target) + kw_length(trace->value) < faded) {
        *target = KW_ZERO;
        *trace = (kw_ship_trace){0};
        return;
    }
    kw_spring_follow(&trace->value.x, &trace->rate.x, target->x, reactions->frequency, 1.0f,
                     seconds);
    kw_spring_follow(&trace->value.y, &trace->rate.y, target->y, reactions->frequency, 1.0f,
                     seconds);
    kw_spring_follow(&trace->value.z, &trace->rate.z, target->z, reactions->frequency, 1.0f,
                     seconds);
}

static void add_trace(kw_ship_trace *sum, const kw_ship_trace *more) {
    *sum = (kw_ship_trace){kw_add(sum->value, more->value), kw_add(sum->rate, more->rate)};
}

void kw_ship_react(const kw_ship_tick *tick, kw_ship_offset *wanted, kw_rows *rows) {
    const kw_ship_reactions_def *reactions = &tick->def->reactions;
    kw_ship *ship = tick->ship;
    kw_ship_blows blows = ship->blows;
    ship->blows = (kw_ship_blows){0};
    bool struck = blows.strength > 0.0f;
    if (struck && blows.strength >= reactions->tumble_speed) {
        kw_ship_start_tumble(tick);
    }
    if (ship->recovery.phase == KW_SHIP_PHASE_TUMBLING) {
        rows->kick = blows.kick;
        rows->angular_kick = kw_limit(blows.angular_kick, reactions->max_spin);
        return;
    }
    if (struck && blows.strength >= reactions->stall_speed) {
        (void)kw_ship_start_status(ship, KW_SHIP_STALLED, reactions->stall_time);
        ship->events |= 1U << KW_EVENT_STALL;
    } else if (blows.strength >= reactions->press_speed) {
        rows->kick =
            kw_scale(ship->senses.normal, -reactions->press * blows.strength * ship->flow.hold);
    }
    float space = kw_clamp(ship->flow.shared.parameters[KW_SHIP_PARAM_SPACE], 0.0f, 1.0f);
    flinch(tick, kw_scale(blows.push, reactions->shift_time),
           kw_lerp(reactions->planet.shift, reactions->space.shift, space), &ship->hit_shift,
           &ship->flinch.shift);
    flinch(tick, kw_scale(blows.twist, reactions->turn_time),
           kw_lerp(reactions->planet.turn, reactions->space.turn, space), &ship->hit_turn,
           &ship->flinch.turn);
    add_trace(&wanted->shift, &ship->flinch.shift);
    add_trace(&wanted->turn, &ship->flinch.turn);
}
