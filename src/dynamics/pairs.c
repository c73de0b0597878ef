// Which pairs are near, and which bodies are awake.
#include "dynamics/pairs.h"

void kw_pair_list_free(kw_pair_list *list, kw_memory *memory) {
    KW_FREE(memory, list->pairs);
    KW_FREE(memory, list->contacts);
}

void kw_nearness_free(kw_nearness *near, kw_memory *memory) {
    kw_pair_list_free(&near->list, memory);
    KW_FREE(memory, near->trigger_pairs);
    KW_FREE(memory, near->presences);
    KW_FREE(memory, near->neighbours);
    KW_FREE(memory, near->active);
}

kw_status kw_nearness_reserve(kw_nearness *near, kw_memory *memory, uint32_t slots, uint32_t pairs,
                              kw_error *error) {
    KW_TRY(KW_RESERVE(memory, near->presences, slots, error));
    KW_TRY(KW_RESERVE(memory, near->active, slots, error));
    KW_TRY(KW_RESERVE(memory, near->list.pairs, pairs, error));
    return KW_RESERVE(memory, near->neighbours, 2 * (size_t)pairs, error);
}

static kw_status add_pair(kw_nearness *near, const kw_bodies *bodies, uint32_t a, uint32_t b,
                          kw_memory *memory, kw_error *error) {
    const kw_rigid *rigids = bodies->rigids.items;
    if (!kw_rigid_is_dynamic(&rigids[a])) {
        KW_SWAP(uint32_t, a, b);
    }
    bool unseen =
        rigids[a].state.detail == KW_DETAIL_UNSEEN && rigids[b].state.detail == KW_DETAIL_UNSEEN;
    if (!kw_rigid_is_dynamic(&rigids[a]) || unseen ||
        !kw_filters_meet(rigids[a].def.filter, rigids[b].def.filter)) {
        return KW_OK;
    }
    if (rigids[b].def.trigger) {
        KW_TRY(KW_RESERVE(memory, near->trigger_pairs, near->trigger_pairs.count + 1, error));
        *KW_PUSH(near->trigger_pairs) = (kw_pair){.a = a, .b = b};
    } else {
        KW_TRY(KW_RESERVE(memory, near->list.pairs, near->list.pairs.count + 1, error));
        *KW_PUSH(near->list.pairs) = (kw_pair){.a = a, .b = b};
    }
    return KW_OK;
}

static uint32_t find_group(kw_presence *presences, uint32_t body) {
    while (presences[body].group != body) {
        presences[body].group = presences[presences[body].group].group;
        body = presences[body].group;
    }
    return body;
}

static bool is_moving(const kw_rigid *body) {
    return !kw_is_zero(body->state.velocity) || !kw_is_zero(body->state.spin);
}

// Joins near dynamic bodies into groups, and marks as active each group with a member that is
// awake or beside a moving platform.
static void wake_groups(kw_nearness *near, const kw_bodies *bodies) {
    const kw_rigid *rigids = bodies->rigids.items;
    kw_presence *presences = near->presences.items;
    for (uint32_t i = 0; i < near->list.pairs.count; i++) {
        const kw_pair *pair = &near->list.pairs.items[i];
        uint32_t group = find_group(presences, pair->a);
        if (kw_rigid_is_dynamic(&rigids[pair->b])) {
            uint32_t other = find_group(presences, pair->b);
            bool active = presences[group].active || presences[other].active;
            presences[kw_max_u32(group, other)].group = kw_min_u32(group, other);
            presences[kw_min_u32(group, other)].active = active;
        } else if (is_moving(&rigids[pair->b])) {
            presences[group].active = true;
        }
    }
    for (uint32_t i = 0; i < near->presences.count; i++) {
        presences[i].group = presences[presences[i].group].group;
        presences[i].active = presences[presences[i].group].active;
    }
}

static void find_active(kw_nearness *near, const kw_bodies *bodies, const kw_tick *tick) {
    kw_presence *presences = near->presences.items;
    near->presences.count = kw_bodies_slots(bodies);
    for (uint32_t i = 0; i < near->presences.count; i++) {
        const kw_proxy *proxy = &bodies->broad.proxies.items[i];
        bool moves = proxy->filed && proxy->tree == KW_MOVING_TREE;
        bool awake = moves && !(tick->sleeping && bodies->rigids.items[i].state.asleep);
        presences[i] = (kw_presence){.group = i, .active = awake, .drowsy = true};
    }
    if (tick->sleeping) {
        wake_groups(near, bodies);
    }
    near->active.count = 0;
    for (uint32_t i = 0; i < near->presences.count; i++) {
        if (presences[i].active) {
            *KW_PUSH(near->active) = i;
        }
    }
}

static void list_neighbours(kw_nearness *near) {
    kw_presence *presences = near->presences.items;
    const kw_pair *pairs = near->list.pairs.items;
    for (uint32_t i = 0; i < near->list.pairs.count; i++) {
        presences[pairs[i].a].neighbour_count += presences[pairs[i].a].active;
        presences[pairs[i].b].neighbour_count += presences[pairs[i].b].active;
    }
    uint32_t total = 0;
    for (uint32_t i = 0; i < near->active.count; i++) {
        kw_presence *presence = &presences[near->active.items[i]];
        presence->first_neighbour = total;
        total += presence->neighbour_count;
        presence->neighbour_count = 0;
    }
    for (uint32_t i = 0; i < near->list.pairs.count; i++) {
        kw_presence *sides[2] = {&presences[pairs[i].a], &presences[pairs[i].b]};
        for (int side = 0; side < 2; side++) {
            kw_presence *presence = sides[side];
            if (presence->active) {
                near->neighbours.items[presence->first_neighbour + presence->neighbour_count++] = i;
            }
        }
    }
}

// What add_pair reads of a pair that it will be given.
static inline void prefetch_candidate(const kw_bodies *bodies, uint64_t key) {
    const kw_proxy *proxies = bodies->broad.proxies.items;
    uint32_t a = kw_key_lower(key), b = kw_key_higher(key);
    if (kw_padded_bounds_overlap(&proxies[a].tight, &proxies[b].tight)) {
        kw_prefetch(&bodies->rigids.items[a].def, sizeof(kw_body_def));
        kw_prefetch(&bodies->rigids.items[b].def, sizeof(kw_body_def));
        kw_prefetch(&bodies->rigids.items[a].state.detail, 1);
        kw_prefetch(&bodies->rigids.items[b].state.detail, 1);
    }
}

kw_status kw_find_pairs(kw_nearness *near, kw_bodies *bodies, kw_memory *memory, kw_error *error) {
    enum {
        AHEAD = 16
    };
    const kw_broad_phase *broad = &bodies->broad;
    KW_TRY(kw_broad_phase_update(&bodies->broad, memory, error));
    near->list.pairs.count = 0;
    near->trigger_pairs.count = 0;
    uint32_t last_early = kw_bodies_outgrow_cache(bodies) ? broad->candidates.count : 0;
    for (uint32_t i = 0; i < broad->candidates.count; i++) {
        if (i + AHEAD < last_early) {
            prefetch_candidate(bodies, broad->candidates.items[i + AHEAD]);
        }
        uint32_t a = kw_key_lower(broad->candidates.items[i]);
        uint32_t b = kw_key_higher(broad->candidates.items[i]);
        if (kw_padded_bounds_overlap(&broad->proxies.items[a].tight,
                                     &broad->proxies.items[b].tight)) {
            KW_TRY(add_pair(near, bodies, a, b, memory, error));
        }
    }
    return kw_nearness_reserve(near, memory, kw_bodies_slots(bodies), near->list.pairs.count,
                               error);
}

void kw_group_pairs(kw_nearness *near, const kw_bodies *bodies, const kw_tick *tick) {
    find_active(near, bodies, tick);
    list_neighbours(near);
}

void kw_let_groups_sleep(kw_nearness *near, kw_bodies *bodies, const kw_tick *tick) {
    // Still means that no point of the body is faster than this, in m/s.
    static const float still_speed = 0.005f;
    static const float time_to_sleep = 0.5f;

    kw_presence *presences = near->presences.items;
    for (uint32_t i = 0; i < near->active.count; i++) {
        uint32_t index = near->active.items[i];
        kw_rigid *body = &bodies->rigids.items[index];
        kw_rigid_state *state = &body->state;
        // By how far it went, so that a body still being pushed out of an overlap stays awake.
        float distance = kw_length(state->moved) + kw_length(state->turned) * body->build.radius;
        bool still = kw_rigid_is_dynamic(body) && distance < still_speed * tick->seconds;
        state->still_time = still ? kw_min(state->still_time + tick->seconds, time_to_sleep) : 0.0f;
        if (state->still_time < time_to_sleep) {
            presences[presences[index].group].drowsy = false;
        }
    }
    for (uint32_t i = 0; i < near->active.count; i++) {
        uint32_t index = near->active.items[i];
        kw_rigid_state *state = &bodies->rigids.items[index].state;
        if (presences[presences[index].group].drowsy) {
            state->asleep = 1;
            state->velocity = state->spin = state->moved = state->turned = KW_ZERO;
            state->force = state->torque = KW_ZERO;
            kw_bodies_refresh(bodies, index, tick);
        }
    }
}
