// Sorts the bodies that have contacts into islands, and packs those into parcels of work. Islands
// share no dynamic body, so how they are packed, and which thread takes a parcel, changes no bit.
#ifndef KW_DYNAMICS_ISLANDS_H
#define KW_DYNAMICS_ISLANDS_H

#include "dynamics/pairs.h"

// A parcel within both of these is small enough to be solved on the stack.
#define KW_PARCEL_VEHICLES 8
#define KW_PARCEL_CONTACTS 12

typedef struct kw_run {
    uint32_t first, count;
} kw_run;

// Runs of the lists in kw_islands.
typedef struct kw_parcel {
    kw_run vehicles, props, pairs;
    // The contacts to be solved. For a parcel that is not small, `first` is how many the earlier
    // such parcels have, and `first_seat` the same for vehicles, in whole batches of `lanes`.
    kw_run contacts;
    uint32_t first_seat;
} kw_parcel;

static inline bool kw_parcel_is_small(const kw_parcel *parcel) {
    return parcel->vehicles.count <= KW_PARCEL_VEHICLES &&
           parcel->contacts.count <= KW_PARCEL_CONTACTS;
}

// Scratch.
typedef struct kw_islands {
    // Body slots, and places in the list of pairs. Each island's pairs are in order.
    kw_index_array vehicles, props, pairs;
    KW_ARRAY(kw_parcel) parcels;
    // Of all the parcels that are not small.
    uint32_t large_contacts, large_seats;
} kw_islands;

static inline bool kw_is_solved(const kw_contact *contact) {
    return !contact->dropped && !contact->ignored;
}

// For this many pairs with contacts.
kw_status kw_islands_reserve(kw_islands *islands, kw_memory *memory, uint32_t pairs,
                             kw_error *error);
void kw_islands_free(kw_islands *islands, kw_memory *memory);

// Marks the dynamic bodies that are coupled too, and clears the impulses of contacts that will not
// be solved. There must be room.
void kw_find_islands(kw_islands *islands, kw_nearness *near, uint32_t lanes);

#endif
