// Turns a host's points of contact into the pairs and manifolds that the rules and the solver take.
#include "world/host.h"

#include "base/sort.h"

kw_status kw_check_contact(const kw_world *world, const kw_host_contact *contact, kw_error *error) {
    static const double widest_separation = 1000.0;

    KW_TRY(kw_check_body(world, contact->a, error));
    KW_TRY(kw_check_body(world, contact->b, error));
    if (contact->a.index == contact->b.index) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "a and b are one body, but must be two");
    }
    KW_TRY(kw_check_point(contact->point, "point", error));
    KW_TRY(kw_check_normal(contact->normal, error));
    return kw_check_number((double)contact->separation, -widest_separation, widest_separation,
                           "separation", error);
}

static uint64_t key_of(const kw_host_contact *contact) {
    return kw_pair_key(contact->a.index, contact->b.index);
}

static uint32_t first_place_of(const kw_key_array *keys, uint64_t key) {
    uint32_t low = 0;
    uint32_t high = keys->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (keys->items[middle] < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Leaves the contacts' numbers in the low halves of `order`: by pair, and then as they were given.
static void sort_by_pair(kw_host *host, const kw_host_contact *contacts, uint32_t count) {
    host->keys.count = host->order.count = count;
    for (uint32_t i = 0; i < count; i++) {
        host->keys.items[i] = key_of(&contacts[i]);
    }
    kw_sort_keys(host->keys.items, count);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t rank = first_place_of(&host->keys, key_of(&contacts[i]));
        host->order.items[i] = rank << 32U | i;
    }
    kw_sort_keys(host->order.items, count);
}

// The last pair if it is of these two, or else a new one. NULL if neither body is dynamic.
static kw_pair *pair_for(kw_world *world, uint64_t key) {
    kw_pair_list *list = &world->scratch.near.list;
    if (list->pairs.count > world->host->first_pair) {
        kw_pair *last = &list->pairs.items[list->pairs.count - 1];
        if (kw_pair_key(last->a, last->b) == key) {
            return last;
        }
    }
    kw_pair pair = {
        .a = kw_key_lower(key), .b = kw_key_higher(key), .first_contact = list->contacts.count};
    if (!kw_rigid_is_dynamic(kw_world_rigid(world, pair.a))) {
        KW_SWAP(uint32_t, pair.a, pair.b);
    }
    if (!kw_rigid_is_dynamic(kw_world_rigid(world, pair.a))) {
        return NULL;
    }
    *KW_PUSH(list->pairs) = pair;
    return &list->pairs.items[list->pairs.count - 1];
}

// A manifold of one point, with the pair's own a and b.
static kw_manifold manifold_of(const kw_world *world, const kw_host_contact *given, bool reversed) {
    const kw_rigid *a = kw_world_rigid(world, given->a.index);
    const kw_rigid *b = kw_world_rigid(world, given->b.index);
    kw_vec3 normal = kw_direction(given->normal, KW_UP);
    kw_manifold_point point = {
        kw_offset(kw_rigid_origin(a), given->point),
        kw_add_scaled(kw_offset(kw_rigid_origin(b), given->point), normal, -given->separation),
        given->separation};
    // No piece of the world's own shapes, so that none of their faces takes it for a ghost.
    kw_manifold manifold = {.normal = reversed ? kw_neg(normal) : normal,
                            .point_count = 1,
                            .surface_a = a->def.shape.surface,
                            .surface_b = b->def.shape.surface + given->surface,
                            .piece_a = KW_NONE};
    if (reversed) {
        KW_SWAP(kw_vec3, point.on_a, point.on_b);
        KW_SWAP(uint32_t, manifold.surface_a, manifold.surface_b);
    }
    manifold.points[0] = point;
    return manifold;
}

static bool can_join(const kw_manifold *patch, const kw_manifold *single) {
    // The cosine of a quarter of a degree.
    static const float same_normal = 0.99999f;
    return patch->point_count < KW_MANIFOLD_POINTS && patch->surface_a == single->surface_a &&
           patch->surface_b == single->surface_b &&
           kw_dot(patch->normal, single->normal) > same_normal;
}

static kw_seat seat(kw_world *world, const kw_host_contact *given) {
    kw_pair_list *list = &world->scratch.near.list;
    kw_pair *pair = pair_for(world, key_of(given));
    if (pair == NULL) {
        return (kw_seat){.contact = KW_NONE};
    }
    bool reversed = pair->a != given->a.index;
    kw_manifold single = manifold_of(world, given, reversed);
    for (uint32_t i = pair->first_contact; i < list->contacts.count; i++) {
        kw_manifold *patch = &list->contacts.items[i].manifold;
        if (can_join(patch, &single)) {
            patch->points[patch->point_count] = single.points[0];
            return (kw_seat){i, patch->point_count++, reversed};
        }
    }
    if (pair->contact_count == KW_MAX_MANIFOLDS) {
        return (kw_seat){.contact = KW_NONE};
    }
    pair->contact_count++;
    *KW_PUSH(list->contacts) =
        kw_contact_of(&single, kw_world_rigid(world, pair->a), kw_world_rigid(world, pair->b));
    return (kw_seat){list->contacts.count - 1, 0, reversed};
}

kw_status kw_seat_contacts(kw_world *world, const kw_host_contact *contacts, uint32_t count,
                           kw_error *error) {
    kw_host *host = world->host;
    kw_memory *memory = &world->memory;
    kw_pair_list *list = &world->scratch.near.list;
    KW_TRY(KW_RESERVE(memory, host->seats, count, error));
    KW_TRY(KW_RESERVE(memory, host->keys, count, error));
    KW_TRY(KW_RESERVE(memory, host->order, count, error));
    KW_TRY(KW_RESERVE(memory, list->pairs, (size_t)list->pairs.count + count, error));
    KW_TRY(KW_RESERVE(memory, list->contacts, (size_t)list->contacts.count + count, error));
    host->first_pair = list->pairs.count;
    sort_by_pair(host, contacts, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = kw_key_higher(host->order.items[i]);
        host->seats.items[number] = seat(world, &contacts[number]);
    }
    return KW_OK;
}
