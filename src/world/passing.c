// Which pairs are passing through each other, by a rule that ignores.
#include "world/tick.h"

static bool has_ignored_contact(const kw_pair_list *list, const kw_pair *pair) {
    for (uint32_t k = 0; k < pair->contact_count; k++) {
        if (list->contacts.items[pair->first_contact + k].ignored) {
            return true;
        }
    }
    return false;
}

const kw_pair *kw_find_pair(const kw_nearness *near, uint32_t mover, uint32_t other) {
    const kw_presence *presence = &near->presences.items[mover];
    for (uint32_t i = 0; i < presence->neighbour_count; i++) {
        const kw_pair *pair =
            &near->list.pairs.items[near->neighbours.items[presence->first_neighbour + i]];
        if (kw_pair_other(pair, mover) == other) {
            return pair;
        }
    }
    return NULL;
}

bool kw_passes_through(const kw_world *world, uint32_t mover, uint32_t other) {
    const kw_pair *pair = kw_find_pair(&world->scratch.near, mover, other);
    return pair != NULL && has_ignored_contact(&world->scratch.near.list, pair);
}

kw_acquaintance kw_passing_of(const kw_world *world, const kw_pair *pair) {
    const kw_docket *docket = &world->scratch.docket;
    uint64_t key = kw_pair_key(pair->a, pair->b);
    uint32_t low = 0;
    uint32_t high = docket->hearings.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const kw_hearing *hearing = &docket->hearings.items[middle];
        const kw_pair *heard = &world->scratch.near.list.pairs.items[hearing->pair];
        if (kw_pair_key(heard->a, heard->b) == key) {
            return hearing->passing;
        }
        if (kw_pair_key(heard->a, heard->b) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (kw_acquaintance){0};
}
