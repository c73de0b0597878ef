// Runs the tree of behaviours: sequences, blends and state machines.
#include "ship/ship.h"

#include "base/lanes.h"

#include <string.h>

enum {
    FLOW_NUMBERS = sizeof(kw_ship_flow) / sizeof(float),
    SHARED_NUMBERS = sizeof(kw_ship_shared) / sizeof(float)
};

typedef struct walk {
    const kw_ship_tick *tick;
    // The states of the machines that have run.
    uint64_t visited;
    bool has_status;
} walk;

static kw_ship_unit *const units[KW_SHIP_BEHAVIOR_CUSTOM] = {
    [KW_SHIP_BEHAVIOR_STEERING] = kw_ship_steer,
    [KW_SHIP_BEHAVIOR_TERRAIN] = kw_ship_follow_terrain,
    [KW_SHIP_BEHAVIOR_HORIZON] = kw_ship_level_to_horizon,
    [KW_SHIP_BEHAVIOR_ECLIPTIC] = kw_ship_level_to_ecliptic,
    [KW_SHIP_BEHAVIOR_BANK] = kw_ship_bank,
    [KW_SHIP_BEHAVIOR_ALIGN] = kw_ship_align,
    [KW_SHIP_BEHAVIOR_THRUSTER] = kw_ship_thrust,
    [KW_SHIP_BEHAVIOR_REPULSOR] = kw_ship_repel,
    [KW_SHIP_BEHAVIOR_LOOK_AHEAD] = kw_ship_look_ahead,
    [KW_SHIP_BEHAVIOR_DASH] = kw_ship_dash,
};

static uint64_t bit(uint32_t index) {
    return (uint64_t)1 << index;
}

static void mix(kw_ship_flow *flow, const kw_ship_flow *other, float share) {
    float from[FLOW_NUMBERS + KW_LANES] = {0}, to[FLOW_NUMBERS + KW_LANES] = {0};
    memcpy(from, flow, sizeof *flow);
    memcpy(to, other, sizeof *other);
    for (int i = 0; i < FLOW_NUMBERS; i += KW_LANES) {
        kw_wide start = kw_wide_load(&from[i]), way = kw_wsub(kw_wide_load(&to[i]), start);
        kw_wide_store(&from[i], kw_wsnap(kw_wadd_scaled(start, way, kw_wide_of(share))));
    }
    memcpy(flow, from, sizeof *flow);
    kw_ship_square_aim(&flow->shared);
}

static void run_custom(const kw_ship_tick *tick, uint32_t index, kw_ship_shared *shared) {
    uint32_t place = tick->tuning->nodes[index].custom;
    const kw_ship_binding *custom = tick->tuning->customs[place];
    kw_ship_shared changed = *shared;
    custom->update(custom->context, &tick->def->behaviors[index], &tick->now, &changed,
                   tick->ship->memories[place]);
    float numbers[SHARED_NUMBERS];
    memcpy(numbers, &changed, sizeof numbers);
    for (int i = 0; i < SHARED_NUMBERS; i++) {
        if (!(fabsf(numbers[i]) <= KW_SHIP_FAR)) {
            return;
        }
    }
    *shared = changed;
    kw_ship_square_aim(shared);
}

// Statuses go on last, so that no mode's set can undo one.
static void run_unit(const walk *w, kw_ship_unit *unit, const kw_ship_settings *settings,
                     kw_ship_flow *flow) {
    if (!w->has_status) {
        unit(w->tick, settings, flow);
        return;
    }
    const kw_ship *ship = w->tick->ship;
    kw_ship_settings afflicted = *settings;
    for (int i = KW_SHIP_STATUS_SLOTS; i-- > 0;) {
        kw_ship_tweak_settings(w->tick->tuning, ship->statuses.names[i], ship->statuses.shares[i],
                               &afflicted);
    }
    unit(w->tick, &afflicted, flow);
}

static bool holds(const kw_ship_behavior *state, const float *parameters, bool in_force) {
    float margin = in_force ? state->margin : 0.0f, value = parameters[state->when];
    return state->when == KW_SHIP_PARAM_NOTHING ||
           (value >= state->between.x - margin && value <= state->between.y + margin);
}

static uint32_t choose_state(const kw_ship_tick *tick, uint32_t machine, const float *parameters) {
    const kw_ship_node *nodes = tick->tuning->nodes;
    uint32_t first = machine + 1, end = nodes[machine].end;
    uint32_t present = KW_NONE, present_bit = 0;
    for (uint32_t i = first, own_bit = 1; i < end; i = nodes[i].end, own_bit <<= 1U) {
        if ((tick->ship->chosen & bit(i)) != 0) {
            present = i;
            present_bit = own_bit;
        }
    }
    uint32_t choice = present != KW_NONE ? present : first;
    for (uint32_t i = first; i < end; i = nodes[i].end) {
        const kw_ship_behavior *state = &tick->def->behaviors[i];
        bool open = state->from == 0 || (state->from & present_bit) != 0 || i == present;
        choice = open && (i == first || holds(state, parameters, i == present)) ? i : choice;
    }
    return choice;
}

// The chosen state gains weight at its own pace, and the others keep their proportions, so a change
// that is interrupted carries on from the mix that it had. A machine that was not running starts
// in its state at once.
static void shift_weights(walk *w, uint32_t machine, uint32_t choice) {
    const kw_ship_node *nodes = w->tick->tuning->nodes;
    kw_ship *ship = w->tick->ship;
    w->visited |= nodes[machine].children;
    if ((ship->chosen & nodes[machine].children) == bit(choice) && ship->weights[choice] == 1.0f) {
        return;
    }
    float others = 0.0f;
    for (uint32_t i = machine + 1; i < nodes[machine].end; i = nodes[i].end) {
        others += i != choice ? ship->weights[i] : 0.0f;
    }
    float seconds = w->tick->now.seconds;
    float left =
        kw_max(others - seconds / kw_max(w->tick->def->behaviors[choice].seconds, seconds), 0.0f);
    for (uint32_t i = machine + 1; i < nodes[machine].end; i = nodes[i].end) {
        ship->weights[i] = left > 0.0f ? kw_snap(ship->weights[i] * (left / others)) : 0.0f;
    }
    ship->weights[choice] = 1.0f - left;
    ship->chosen = (ship->chosen & ~nodes[machine].children) | bit(choice);
}

// These recurse once for each level of the tree.
// NOLINTBEGIN(misc-no-recursion)
static void run(walk *w, uint32_t index, const kw_ship_settings *settings, kw_ship_flow *flow);

static void run_sequence(walk *w, uint32_t first, uint32_t end, const kw_ship_settings *settings,
                         kw_ship_flow *flow) {
    for (uint32_t i = first; i < end; i = w->tick->tuning->nodes[i].end) {
        run(w, i, settings, flow);
    }
}

static void run_blend(walk *w, uint32_t index, const kw_ship_settings *settings,
                      kw_ship_flow *flow) {
    const kw_ship_node *nodes = w->tick->tuning->nodes;
    const kw_ship_behavior *blend = &w->tick->def->behaviors[index];
    float along = (flow->shared.parameters[blend->parameter] - blend->span.x) /
                  (blend->span.y - blend->span.x);
    float share = kw_clamp(along, 0.0f, 1.0f);
    uint32_t first = index + 1;
    uint32_t second = nodes[first].end < nodes[index].end ? nodes[first].end : first;
    if (share == 1.0f) {
        run(w, second, settings, flow);
        return;
    }
    kw_ship_flow other = *flow;
    run_sequence(w, first, second, settings, flow);
    if (share > 0.0f) {
        run(w, second, settings, &other);
        mix(flow, &other, share);
    }
}

static void run_states(walk *w, uint32_t index, const kw_ship_settings *settings,
                       kw_ship_flow *flow) {
    const kw_ship_node *nodes = w->tick->tuning->nodes;
    const float *weights = w->tick->ship->weights;
    uint32_t choice = choose_state(w->tick, index, flow->shared.parameters);
    shift_weights(w, index, choice);
    float total = weights[choice];
    if (total == 1.0f) {
        run(w, choice, settings, flow);
        return;
    }
    const kw_ship_flow before = *flow;
    run(w, choice, settings, flow);
    for (uint32_t i = index + 1; i < nodes[index].end; i = nodes[i].end) {
        if (i != choice && weights[i] > 0.0f) {
            kw_ship_flow other = before;
            run(w, i, settings, &other);
            total += weights[i];
            mix(flow, &other, weights[i] / total);
        }
    }
}

static void run(walk *w, uint32_t index, const kw_ship_settings *settings, kw_ship_flow *flow) {
    const kw_ship_behavior *behavior = &w->tick->def->behaviors[index];
    const kw_ship_node *node = &w->tick->tuning->nodes[index];
    kw_ship_settings tweaked;
    if (node->end_change != 0) {
        tweaked = *settings;
        kw_ship_tweak_for_node(w->tick->tuning, node, &tweaked);
        settings = &tweaked;
    }
    switch (behavior->type) {
    case KW_SHIP_BEHAVIOR_SEQUENCE:
        run_sequence(w, index + 1, node->end, settings, flow);
        break;
    case KW_SHIP_BEHAVIOR_BLEND:
        run_blend(w, index, settings, flow);
        break;
    case KW_SHIP_BEHAVIOR_STATES:
        run_states(w, index, settings, flow);
        break;
    case KW_SHIP_BEHAVIOR_CONSTANT:
        flow->shared.parameters[behavior->parameter] = behavior->values[0];
        break;
    case KW_SHIP_BEHAVIOR_CUSTOM:
        run_custom(w->tick, index, &flow->shared);
        break;
    default:
        run_unit(w, units[behavior->type], settings, flow);
    }
}
// NOLINTEND(misc-no-recursion)

static float altitude_of(const kw_ship_tick *tick) {
    const kw_ship_planet_def *planet = &tick->def->planet;
    return kw_dot(kw_offset(planet->center, tick->now.pose.position), tick->now.zenith) -
           planet->radius;
}

static kw_ship_flow start_flow(const kw_ship_tick *tick) {
    const kw_ship *ship = tick->ship;
    const kw_ship_shared *last = &ship->flow.shared;
    const kw_input *input = &tick->now.input;
    kw_ship_flow flow = {.shared = {.aim = last->aim, .up = last->up, .bank = last->bank},
                         .allowance = ship->flow.allowance};
    float *parameters = flow.shared.parameters;
    for (int i = KW_SHIP_PARAM_USER_0; i < KW_SHIP_PARAM_COUNT; i++) {
        parameters[i] = last->parameters[i];
    }
    parameters[KW_SHIP_PARAM_SPEED] = kw_length(tick->now.velocity);
    parameters[KW_SHIP_PARAM_THROTTLE] = input->throttle;
    parameters[KW_SHIP_PARAM_STEER] = input->steer;
    parameters[KW_SHIP_PARAM_BRAKE] = input->brake;
    parameters[KW_SHIP_PARAM_PITCH] = input->pitch;
    parameters[KW_SHIP_PARAM_ROLL] = input->roll;
    parameters[KW_SHIP_PARAM_ENGINES] =
        (float)(ship->engines != 0 ? ship->engines > 0 : tick->def->starts_flying);
    parameters[KW_SHIP_PARAM_DRIFT] = (float)((input->buttons & KW_BUTTON_DRIFT) != 0);
    parameters[KW_SHIP_PARAM_COMBAT] = (float)((input->buttons & KW_SHIP_BUTTON_COMBAT) != 0);
    parameters[KW_SHIP_PARAM_ALTITUDE] =
        kw_clamp(altitude_of(tick) / tick->def->planet.atmosphere, -KW_SHIP_FAR, KW_SHIP_FAR);
    parameters[KW_SHIP_PARAM_CLEARANCE] =
        tick->ground.found
            ? kw_dot(kw_offset(tick->ground.point, tick->now.pose.position), tick->ground.normal)
            : KW_SHIP_FAR;
    parameters[KW_SHIP_PARAM_CONTROL] = (float)(ship->recovery.phase == KW_SHIP_PHASE_IN_CONTROL);
    return flow;
}

void kw_ship_behave(const kw_ship_tick *tick) {
    kw_ship *ship = tick->ship;
    if (ship->tree != tick->tuning->tree) {
        ship->tree = tick->tuning->tree;
        ship->chosen = 0;
        memset(ship->weights, 0, sizeof ship->weights);
        memset(ship->memories, 0, sizeof ship->memories);
    }
    walk w = {.tick = tick};
    for (int i = 0; i < KW_SHIP_STATUS_SLOTS; i++) {
        w.has_status = w.has_status || ship->statuses.names[i] != 0;
    }
    memset(&ship->senses.wanted, 0, sizeof ship->senses.wanted);
    kw_ship_flow flow = start_flow(tick);
    run_sequence(&w, 0, tick->def->behavior_count, &tick->tuning->settings, &flow);
    kw_ship_square_aim(&flow.shared);
    ship->flow = flow;

    if ((ship->chosen & ~w.visited) != 0) {
        ship->chosen &= w.visited;
        for (uint32_t i = 0; i < KW_SHIP_MAX_BEHAVIORS; i++) {
            ship->weights[i] = (w.visited & bit(i)) != 0 ? ship->weights[i] : 0.0f;
        }
    }
}
