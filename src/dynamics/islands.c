#include "dynamics/islands.h"

#include <string.h>

kw_status kw_islands_reserve(kw_islands *islands, kw_memory *memory, uint32_t pairs,
                             kw_error *error) {
    KW_TRY(KW_RESERVE(memory, islands->vehicles, 2 * (size_t)pairs, error));
    KW_TRY(KW_RESERVE(memory, islands->props, 2 * (size_t)pairs, error));
    // The second half holds them before they are sorted.
    KW_TRY(KW_RESERVE(memory, islands->pairs, 2 * (size_t)pairs, error));
    return KW_RESERVE(memory, islands->parcels, pairs, error);
}

void kw_islands_free(kw_islands *islands, kw_memory *memory) {
    KW_FREE(memory, islands->vehicles);
    KW_FREE(memory, islands->props);
    KW_FREE(memory, islands->pairs);
    KW_FREE(memory, islands->parcels);
}

static uint32_t count_solved(kw_pair_list *list, const kw_pair *pair) {
    uint32_t count = 0;
    for (uint32_t k = 0; k < pair->contact_count; k++) {
        kw_contact *contact = &list->contacts.items[pair->first_contact + k];
        if (kw_is_solved(contact)) {
            count++;
        } else {
            memset(contact->impulses, 0, sizeof contact->impulses);
            memset(contact->friction_impulses, 0, sizeof contact->friction_impulses);
        }
    }
    return count;
}

// Until islands are numbered, a coupled body's `island` is a body nearer to its island's root.
static uint32_t root_of(kw_presence *presences, uint32_t body) {
    if (!presences[body].coupled) {
        presences[body].coupled = true;
        presences[body].island = body;
    }
    while (presences[body].island != body) {
        presences[body].island = presences[presences[body].island].island;
        body = presences[body].island;
    }
    return body;
}

// Lists the pairs that are to be solved, and returns how many.
static uint32_t join_bodies(kw_nearness *near, uint32_t *solved) {
    kw_presence *presences = near->presences.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < near->list.pairs.count; i++) {
        const kw_pair *pair = &near->list.pairs.items[i];
        if (pair->contact_count == 0 || count_solved(&near->list, pair) == 0) {
            continue;
        }
        solved[count++] = i;
        uint32_t a = root_of(presences, pair->a);
        if (presences[pair->b].role != KW_ROLE_PLATFORM) {
            uint32_t b = root_of(presences, pair->b);
            presences[kw_max_u32(a, b)].island = kw_min_u32(a, b);
        }
    }
    return count;
}

static kw_run *run_for(kw_parcel *island, const kw_presence *body) {
    return body->role == KW_ROLE_VEHICLE ? &island->vehicles : &island->props;
}

// Makes a parcel of each island, with its counts, and gives each body its island's number. A root
// is the lowest slot of its island, so it is met before the rest.
static void count_islands(kw_islands *islands, kw_nearness *near) {
    kw_presence *presences = near->presences.items;
    for (uint32_t i = 0; i < near->active.count; i++) {
        uint32_t body = near->active.items[i];
        kw_presence *presence = &presences[body];
        if (!presence->coupled) {
            continue;
        }
        if (presence->island == body) {
            presence->island = islands->parcels.count;
            *KW_PUSH(islands->parcels) = (kw_parcel){0};
        } else {
            presence->island = presences[presence->island].island;
        }
        run_for(&islands->parcels.items[presence->island], presence)->count++;
    }
}

// Places an empty run at `*total`, with room for what it had counted.
static void place_run(kw_run *run, uint32_t *total) {
    run->first = *total;
    *total += run->count;
    run->count = 0;
}

static void fill_islands(kw_islands *islands, kw_nearness *near, const uint32_t *solved,
                         uint32_t solved_count) {
    const kw_presence *presences = near->presences.items;
    kw_parcel *parcels = islands->parcels.items;
    for (uint32_t i = 0; i < solved_count; i++) {
        const kw_pair *pair = &near->list.pairs.items[solved[i]];
        parcels[presences[pair->a].island].pairs.count++;
        parcels[presences[pair->a].island].contacts.count += count_solved(&near->list, pair);
    }
    islands->pairs.count = 0;
    for (uint32_t i = 0; i < islands->parcels.count; i++) {
        place_run(&parcels[i].vehicles, &islands->vehicles.count);
        place_run(&parcels[i].props, &islands->props.count);
        place_run(&parcels[i].pairs, &islands->pairs.count);
    }
    for (uint32_t i = 0; i < solved_count; i++) {
        kw_run *run = &parcels[presences[near->list.pairs.items[solved[i]].a].island].pairs;
        islands->pairs.items[run->first + run->count++] = solved[i];
    }
    for (uint32_t i = 0; i < near->active.count; i++) {
        uint32_t index = near->active.items[i];
        if (presences[index].coupled) {
            const kw_presence *body = &presences[index];
            kw_run *run = run_for(&parcels[presences[index].island], body);
            uint32_t *list =
                body->role == KW_ROLE_VEHICLE ? islands->vehicles.items : islands->props.items;
            list[run->first + run->count++] = index;
        }
    }
}

// Joins islands that follow each other while they stay small, so that their vehicles fill lanes.
static void pack_parcels(kw_islands *islands, uint32_t lanes) {
    kw_parcel *parcels = islands->parcels.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < islands->parcels.count; i++) {
        kw_parcel island = parcels[i];
        kw_parcel joined = count > 0 ? parcels[count - 1] : island;
        bool full = joined.vehicles.count > 0 && joined.vehicles.count % lanes == 0;
        joined.vehicles.count += island.vehicles.count;
        joined.props.count += island.props.count;
        joined.pairs.count += island.pairs.count;
        joined.contacts.count += island.contacts.count;
        if (count > 0 && !full && kw_parcel_is_small(&joined)) {
            parcels[count - 1] = joined;
            continue;
        }
        if (!kw_parcel_is_small(&island)) {
            island.contacts.first = islands->large_contacts;
            island.first_seat = islands->large_seats;
            islands->large_contacts += island.contacts.count;
            islands->large_seats += (island.vehicles.count + lanes - 1) / lanes * lanes;
        }
        parcels[count++] = island;
    }
    islands->parcels.count = count;
}

void kw_find_islands(kw_islands *islands, kw_nearness *near, uint32_t lanes) {
    islands->vehicles.count = islands->props.count = islands->parcels.count = 0;
    islands->large_contacts = islands->large_seats = 0;
    if (near->list.contacts.count == 0) {
        return;
    }
    uint32_t *solved = islands->pairs.items + islands->pairs.capacity / 2;
    uint32_t solved_count = join_bodies(near, solved);
    count_islands(islands, near);
    fill_islands(islands, near, solved, solved_count);
    pack_parcels(islands, lanes);
}
