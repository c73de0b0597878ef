// The public calls on rules, identities and present contacts.
#include "world/world.h"

#include "base/float_mode.h"

// A vehicle that sleeps on a floor which it now ignores must fall.
static void wake_if_ignoring(kw_world *world) {
    const kw_vehicles *vehicles = &world->stage.vehicles;
    uint32_t ignoring = 0;
    for (int32_t scope = 0; scope <= KW_SCOPE_ENTITY; scope++) {
        ignoring += world->stage.referee.book.ignoring[scope];
    }
    for (uint32_t i = 0; ignoring > 0 && i < vehicles->pool.generations.count; i++) {
        if (kw_pool_is_live(&vehicles->pool, i)) {
            kw_rigid_wake(kw_world_rigid(world, vehicles->slots.items[i].body));
        }
    }
}

kw_status kw_world_set_rules(kw_world *world, const kw_rule_set *set, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_def_validate(kw_rule_set_fields(), set, error));
    if (set->scope == KW_SCOPE_ENTITY) {
        KW_TRY(kw_check_body(world, set->body, error));
    }
    KW_TRY(kw_rulebook_set(&world->stage.referee.book, &world->memory, set, error));
    wake_if_ignoring(world);
    return KW_OK;
}

kw_status kw_world_get_rules(const kw_world *world, kw_rule_set *set, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_def_validate(kw_rule_set_fields(), set, error));
    const kw_rulebook *book = &world->stage.referee.book;
    if (set->scope != KW_SCOPE_ENTITY) {
        KW_TRY(kw_rulebook_require(book, set->scope, set->name, "name", error));
        *set = kw_rulebook_find(book, set->scope, set->name)->set;
        return KW_OK;
    }
    KW_TRY(kw_check_body(world, set->body, error));
    const kw_chapter *own = kw_entity_of(book, set->body.index)->own;
    *set = own != NULL
               ? own->set
               : (kw_rule_set){.size = sizeof *set, .scope = KW_SCOPE_ENTITY, .body = set->body};
    return KW_OK;
}

kw_status kw_world_set_mode(kw_world *world, const char *mode, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_rulebook_set_mode(&world->stage.referee.book, mode, error));
    wake_if_ignoring(world);
    return KW_OK;
}

const char *kw_world_mode(const kw_world *world) {
    return world != NULL ? world->stage.referee.book.mode : "";
}

kw_status kw_body_set_identity(kw_world *world, kw_body body, const kw_identity *identity,
                               kw_error *error) {
    KW_TRY(kw_check_body(world, body, error));
    KW_TRY(kw_rulebook_identify(&world->stage.referee.book, &world->memory, body.index, identity,
                                error));
    wake_if_ignoring(world);
    return KW_OK;
}

kw_status kw_body_get_identity(const kw_world *world, kw_body body, kw_identity *identity,
                               kw_error *error) {
    KW_TRY(kw_check_body(world, body, error));
    KW_TRY(kw_require(identity, "identity", error));
    *identity = kw_entity_of(&world->stage.referee.book, body.index)->identity;
    return KW_OK;
}

kw_status kw_world_set_rule_hooks(kw_world *world, const kw_rule_hooks *hooks, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    world->hooks = hooks != NULL ? *hooks : (kw_rule_hooks){0};
    return KW_OK;
}

typedef struct contact_list {
    kw_body_contact *items;
    uint32_t capacity, count;
} contact_list;

static void list_points(const kw_world *world, const kw_pair *pair, const kw_contact *contact,
                        uint32_t slot, contact_list *out) {
    const kw_manifold *manifold = &contact->manifold;
    const kw_rigid *own = kw_world_rigid(world, slot);
    const kw_rigid *other = kw_world_rigid(world, kw_pair_other(pair, slot));
    bool is_a = pair->a == slot;
    kw_vec3 normal = is_a ? manifold->normal : kw_neg(manifold->normal);
    for (uint32_t i = 0; i < manifold->point_count; i++) {
        const kw_manifold_point *point = &manifold->points[i];
        kw_vec3 from_origin = is_a ? point->on_a : point->on_b;
        kw_point position = kw_move(kw_rigid_origin(own), from_origin);
        kw_vec3 velocity =
            kw_sub(kw_rigid_velocity_at(own, kw_offset(own->state.center, position)),
                   kw_rigid_velocity_at(other, kw_offset(other->state.center, position)));
        float gap = point->separation + kw_dot(velocity, normal) * world->tick.seconds;
        if (contact->total_impulses[i] <= 0.0f && gap >= KW_CLOSE_GAP) {
            continue;
        }
        if (out->count < out->capacity) {
            out->items[out->count] = (kw_body_contact){
                .other = kw_party_of(world, kw_pair_other(pair, slot)),
                .position = position,
                .normal = normal,
                .slide = kw_flatten(velocity, normal),
                .impulse = contact->total_impulses[i],
                .surface = is_a ? manifold->surface_b : manifold->surface_a,
            };
        }
        out->count++;
    }
}

static bool is_still_there(const kw_world *world, uint32_t slot) {
    return kw_is_undisturbed(world, kw_bodies_handle(&world->stage.bodies, slot));
}

kw_status kw_body_contacts(const kw_world *world, kw_body body, kw_body_contact *contacts,
                           uint32_t capacity, uint32_t *count, kw_error *error) {
    KW_TRY(kw_check_body(world, body, error));
    KW_TRY(kw_require(count, "count", error));
    if (capacity > 0) {
        KW_TRY(kw_require(contacts, "contacts", error));
    }
    kw_float_mode mode = kw_float_mode_enter();
    const kw_pair_list *list = &world->stage.pairs;
    contact_list out = {contacts, capacity, 0};
    for (uint32_t i = 0; i < list->pairs.count; i++) {
        const kw_pair *pair = &list->pairs.items[i];
        if ((pair->a != body.index && pair->b != body.index) || !is_still_there(world, pair->a) ||
            !is_still_there(world, pair->b)) {
            continue;
        }
        for (uint32_t k = 0; k < pair->contact_count; k++) {
            list_points(world, pair, &list->contacts.items[pair->first_contact + k], body.index,
                        &out);
        }
    }
    kw_float_mode_leave(mode);
    *count = out.count;
    return KW_OK;
}
