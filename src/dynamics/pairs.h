// The pairs of bodies that are near each other in one tick, and the contacts between them.
#ifndef KW_DYNAMICS_PAIRS_H
#define KW_DYNAMICS_PAIRS_H

#include "base/jobs.h"
#include "dynamics/bodies.h"
#include "geometry/collide.h"

typedef struct kw_pair {
    // Body slots. `a` is dynamic, and the lower of the two if both are.
    uint32_t a, b;
    uint32_t first_contact, contact_count;
    // A rule may ignore what wheels find on it.
    bool screened;
} kw_pair;

// How one side of a contact answers it, as factors on its inverse mass and inverse inertia.
typedef struct kw_give {
    float linear, angular;
} kw_give;

typedef struct kw_contact {
    kw_manifold manifold;
    // At each point: the impulses of one substep, which the next starts from.
    float impulses[KW_MANIFOLD_POINTS];
    kw_vec3 friction_impulses[KW_MANIFOLD_POINTS];
    // At each point: how fast it closed as the tick began, and its normal impulse in all the tick.
    float closing_speeds[KW_MANIFOLD_POINTS];
    float total_impulses[KW_MANIFOLD_POINTS];
    // These may be edited between finding the contact and solving it.
    float friction, bounce;
    kw_give give_a, give_b;
    bool ignored;
    // A blow that begins in this tick is to end in it.
    bool decisive;
    // It may be a ghost, the hidden edge of a piece of the level, and it is one.
    bool doubted, dropped;
} kw_contact;

typedef struct kw_pair_list {
    // In order of key. Their contacts lie in no order, so go through the pairs.
    KW_ARRAY(kw_pair) pairs;
    KW_ARRAY(kw_contact) contacts;
} kw_pair_list;

// Kept beside the tick's other notes, so that its serial steps need not read each body.
enum {
    // Kinematic, or not active.
    KW_ROLE_PLATFORM,
    KW_ROLE_PROP,
    KW_ROLE_VEHICLE
};

// What a tick works out about one body.
typedef struct kw_presence {
    // Its run of kw_nearness::neighbours.
    uint32_t first_neighbour, neighbour_count;
    // Dynamic bodies that are near each other sleep and wake as a group, named by its lowest slot.
    uint32_t group;
    // If it is coupled.
    uint32_t island;
    // Moves in this tick: kinematic, or dynamic and in a group that is awake.
    bool active;
    // On a group's lowest slot: all of it is ready to sleep.
    bool drowsy;
    // Once the tick is prepared: a KW_ROLE_ value.
    uint8_t role;
    // Is dynamic, and has a contact to be solved.
    bool coupled;
    // A vehicle that a wall is turning, or is about to.
    bool glancing;
    // Once it has settled: it is a vehicle with something to report, and one that must stay awake.
    bool has_news, busy;
    // Once it has moved: it has left its roomy box.
    bool strayed;
} kw_presence;

// Scratch. Filling it in changes nothing else that lasts, so a tick can still be abandoned.
typedef struct kw_nearness {
    kw_pair_list list;
    // Dynamic bodies (`a`) near triggers (`b`), in order of key.
    KW_ARRAY(kw_pair) trigger_pairs;
    // By body slot.
    KW_ARRAY(kw_presence) presences;
    // For each active dynamic body, the pairs that it is in, in order.
    kw_index_array neighbours;
    // Active bodies, in order.
    kw_index_array active;
} kw_nearness;

static inline uint32_t kw_pair_other(const kw_pair *pair, uint32_t body) {
    return pair->a == body ? pair->b : pair->a;
}

// The memo that the pair's `a` keeps for `b`, or NULL. No two pairs have the same.
static inline kw_bvh_memo *kw_memo_of(const kw_nearness *near, const kw_bodies *bodies,
                                      const kw_pair *pair) {
    const kw_rigid *rigids = bodies->rigids.items;
    if (rigids[pair->b].def.shape.type != KW_SHAPE_MESH || pair->a >= bodies->memos.capacity) {
        return NULL;
    }
    const kw_presence *presence = &near->presences.items[pair->a];
    for (uint32_t i = 0; i < presence->neighbour_count; i++) {
        const kw_pair *other =
            &near->list.pairs.items[near->neighbours.items[presence->first_neighbour + i]];
        if (rigids[other->b].def.shape.type == KW_SHAPE_MESH) {
            return other == pair ? &bodies->memos.items[pair->a] : NULL;
        }
    }
    return NULL;
}

// Asks for the ground that the pair's `a` is over. Both bodies should be in the cache already.
void kw_prefetch_pair(const kw_bodies *bodies, const kw_pair *pair);

void kw_pair_list_free(kw_pair_list *list, kw_memory *memory);
void kw_nearness_free(kw_nearness *near, kw_memory *memory);
kw_status kw_nearness_reserve(kw_nearness *near, kw_memory *memory, uint32_t slots, uint32_t pairs,
                              kw_error *error);

// Lists the pairs whose boxes overlap.
kw_status kw_find_pairs(kw_nearness *near, kw_bodies *bodies, kw_memory *memory, kw_error *error);
// Then lists the bodies that move, and their neighbours.
void kw_group_pairs(kw_nearness *near, const kw_bodies *bodies, const kw_tick *tick);

// How `a` is expected to move past `b` in the tick.
static inline kw_approach_path kw_path_between(const kw_rigid *a, const kw_rigid *b,
                                               const kw_tick *tick) {
    float margin = kw_contact_margin(tick) + a->swing;
    if (b->def.motion != KW_MOTION_KINEMATIC) {
        return (kw_approach_path){kw_sub(a->travel, b->travel), margin + b->swing};
    }
    // A platform may be huge, so only its motion where `a` is counts.
    kw_vec3 arm = kw_offset(b->state.center, a->state.center);
    float turn = kw_min(kw_length(b->state.spin) * tick->seconds, 1.0f);
    return (kw_approach_path){
        kw_add_scaled(a->travel, kw_rigid_velocity_at(b, arm), -tick->seconds),
        margin + turn * a->build.radius};
}

// A new contact between the two, before any rule has changed it.
kw_contact kw_contact_of(const kw_manifold *manifold, const kw_rigid *a, const kw_rigid *b);

// Finds the contacts of those pairs, and starts them from the impulses in `last`.
kw_status kw_find_contacts(kw_nearness *near, const kw_bodies *bodies, const kw_pair_list *last,
                           const kw_tick *tick, const kw_workers *workers, kw_memory *memory,
                           kw_error *error);

// Starts the contacts of `pair` from the impulses of `old`, the same two bodies' pair in `last`.
void kw_remember_pair(kw_nearness *near, const kw_bodies *bodies, kw_pair *pair,
                      const kw_pair_list *last, const kw_pair *old);

// Drops the contacts that other faces hide. kw_find_contacts has done it, but without knowing
// which faces are ignored.
void kw_drop_ghosts(kw_nearness *near, const kw_bodies *bodies);

// After the bodies have moved: puts to sleep each group that has been still for long enough.
void kw_let_groups_sleep(kw_nearness *near, kw_bodies *bodies, const kw_tick *tick);

#endif
