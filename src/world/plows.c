// The contacts of plows. They join their pair's own, so rules, the solver and events treat them as
// the chassis's.
#include "world/tick.h"

// No piece of a compound has this number, so a plow's contact is never taken for the hull's.
#define PLOW_PIECE KW_MAX_COMPOUND_PARTS

static const kw_plow *plow_for(const kw_world *world, const kw_rigid *body, const kw_rigid *other) {
    if (body->vehicle == KW_NONE) {
        return NULL;
    }
    const kw_plow *plow = &kw_world_vehicle(world, body->vehicle)->tuning->chassis.plow;
    return (plow->targets & other->def.filter.category) != 0 ? plow : NULL;
}

// A manifold's points are from the plow's origin, and must be from its body's.
static void hand_to_body(kw_manifold *manifold, int side, kw_vec3 shift) {
    for (uint32_t i = 0; i < manifold->point_count; i++) {
        kw_vec3 *point = side == 0 ? &manifold->points[i].on_a : &manifold->points[i].on_b;
        *point = kw_add(*point, shift);
    }
    *(side == 0 ? &manifold->piece_a : &manifold->piece_b) = PLOW_PIECE;
}

static kw_status plow_pair(kw_world *world, kw_pair *pair, int side, kw_error *error) {
    const kw_rigid *bodies[2] = {kw_world_rigid(world, pair->a), kw_world_rigid(world, pair->b)};
    const kw_plow *plow = plow_for(world, bodies[side], bodies[1 - side]);
    if (plow == NULL) {
        return KW_OK;
    }
    kw_placed placed[2] = {kw_rigid_placed(bodies[0]), kw_rigid_placed(bodies[1])};
    kw_vec3 shift = kw_mat3_apply(&bodies[side]->axes, plow->offset);
    placed[side].shape = &plow->shape;
    placed[side].origin = kw_move(placed[side].origin, shift);
    kw_manifold manifolds[KW_MAX_MANIFOLDS];
    kw_approach_path path = kw_path_between(bodies[0], bodies[1], &world->tick);
    uint32_t found = kw_collide(&placed[0], &placed[1], &path, manifolds);
    uint32_t count = kw_min_u32(found, KW_MAX_MANIFOLDS - pair->contact_count);
    if (count == 0) {
        return KW_OK;
    }
    // A pair's contacts lie together, so those that it has move to the end of the list.
    kw_pair_list *list = &world->scratch.near.list;
    uint32_t first = list->contacts.count;
    KW_TRY(KW_RESERVE(&world->memory, list->contacts, first + pair->contact_count + count, error));
    for (uint32_t i = 0; i < pair->contact_count; i++) {
        *KW_PUSH(list->contacts) = list->contacts.items[pair->first_contact + i];
    }
    for (uint32_t i = 0; i < count; i++) {
        hand_to_body(&manifolds[i], side, shift);
        *KW_PUSH(list->contacts) = kw_contact_of(&manifolds[i], bodies[0], bodies[1]);
    }
    pair->first_contact = first;
    pair->contact_count += count;
    return KW_OK;
}

static bool has_plows(const kw_garage *garage) {
    for (uint32_t i = 0; i < garage->tunings.count; i++) {
        if (garage->tunings.items[i]->chassis.plow.targets != 0) {
            return true;
        }
    }
    return false;
}

kw_status kw_add_plow_contacts(kw_world *world, kw_error *error) {
    kw_nearness *near = &world->scratch.near;
    uint32_t count = has_plows(&world->garage) ? near->list.pairs.count : 0;
    for (uint32_t i = 0; i < count; i++) {
        kw_pair *pair = &near->list.pairs.items[i];
        if (near->presences.items[pair->a].active) {
            KW_TRY(plow_pair(world, pair, 0, error));
            KW_TRY(plow_pair(world, pair, 1, error));
        }
    }
    return KW_OK;
}
