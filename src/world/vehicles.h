// Where a world keeps its vehicles and their tuning.
#ifndef KW_WORLD_VEHICLES_H
#define KW_WORLD_VEHICLES_H

#include "base/codebook.h"
#include "base/pool.h"
#include "vehicle/model.h"

#define KW_MAX_MODELS 4

// A def and all that is derived from it. It is immutable, and shared by the vehicles that have it.
typedef struct kw_tuning {
    const kw_model *model;
    // The model's place in the garage.
    uint32_t model_index;
    uint32_t users;
    uint64_t hash;
    // Both lie in the same block, after this. The def's user data is zero.
    void *def, *derived;
    kw_chassis chassis;
} kw_tuning;

// The models that a world knows, and the tunings in use. Snapshots are restored around it.
typedef struct kw_garage {
    const kw_model *models[KW_MAX_MODELS];
    // Each is NULL, or a block of its model's `kit_size`.
    void *kits[KW_MAX_MODELS];
    KW_ARRAY(kw_tuning *) tunings;
    // For snapshots: the tables of an empty world, and of each model that has had a tuning.
    kw_codebook codebook;
} kw_garage;

// Once no tuning is in use.
void kw_garage_free(kw_garage *garage, kw_memory *memory);

// Makes a model known, so that snapshots which hold its vehicles can be restored. Returns its
// place.
uint32_t kw_garage_admit(kw_garage *garage, const kw_model *model);

// The tuning for a valid def, with one more user, or NULL.
kw_tuning *kw_garage_acquire(kw_garage *garage, kw_memory *memory, const kw_model *model,
                             const void *def, kw_error *error);
// NULL is ignored.
void kw_garage_release(kw_garage *garage, kw_memory *memory, kw_tuning *tuning);

typedef struct kw_vehicle_slot {
    // NULL in a free slot.
    kw_tuning *tuning;
    uint32_t body;
    // Where its model's state is, in that model's fleet.
    uint32_t berth;
    kw_input input;
    uint32_t presses;
    kw_footing footing;
    kw_conditions conditions;
    // Within a tick: what its model had to tell, and how fast it was closing on the ground.
    kw_news news;
    kw_vec3 approach;
} kw_vehicle_slot;

// The states of all vehicles of one model.
typedef struct kw_fleet {
    kw_pool berths;
    KW_ARRAY(uint64_t) words;
    uint32_t words_each;
} kw_fleet;

typedef struct kw_vehicles {
    kw_pool pool;
    KW_ARRAY(kw_vehicle_slot) slots;
    kw_fleet fleets[KW_MAX_MODELS];
} kw_vehicles;

void kw_vehicles_free(kw_vehicles *vehicles, kw_garage *garage, kw_memory *memory);
kw_status kw_vehicles_reserve(kw_vehicles *vehicles, kw_memory *memory, uint32_t slots,
                              kw_error *error);

// Makes room for one more vehicle of the tuning's model.
kw_status kw_fleet_reserve(kw_vehicles *vehicles, kw_memory *memory, const kw_tuning *tuning,
                           kw_error *error);

// Puts a new vehicle in a slot that has been taken. It takes over one use of the tuning.
void kw_vehicles_fill(kw_vehicles *vehicles, uint32_t index, kw_tuning *tuning, uint32_t body);
void kw_vehicles_remove(kw_vehicles *vehicles, kw_garage *garage, kw_memory *memory,
                        uint32_t index);

// Makes a vehicle's input, footing and state as a new one's.
void kw_vehicles_forget(kw_vehicles *vehicles, uint32_t index);

static inline void *kw_vehicle_model_state(const kw_vehicles *vehicles,
                                           const kw_vehicle_slot *vehicle) {
    const kw_fleet *fleet = &vehicles->fleets[vehicle->tuning->model_index];
    return &fleet->words.items[(size_t)vehicle->berth * fleet->words_each];
}

#endif
