// Reading where a body touches others.
#include "world/world.h"

#include "base/float_mode.h"

#include "kartwheel/query.h"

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

kw_status kw_body_read_contacts(const kw_world *world, kw_body body, kw_body_contact *contacts,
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
