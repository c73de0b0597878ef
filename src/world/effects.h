// A world's surfaces and modifiers, and its part in every vehicle's conditions.
#ifndef KW_WORLD_EFFECTS_H
#define KW_WORLD_EFFECTS_H

#include "base/codec.h"
#include "world/vehicles.h"

typedef struct kw_held_modifier {
    // The slot of a live vehicle.
    uint32_t vehicle;
    // Its `seconds` are those left.
    kw_modifier modifier;
} kw_held_modifier;

typedef struct kw_effects {
    kw_surfaces surfaces;
    // In the order that they were added.
    KW_ARRAY(kw_held_modifier) modifiers;
} kw_effects;

const kw_field_table *kw_modifier_fields(void);

void kw_effects_free(kw_effects *effects, kw_memory *memory);
void kw_effects_write(kw_writer *writer, const kw_effects *effects);
kw_status kw_effects_read(const kw_reader *sections, const kw_pool *vehicles, kw_memory *memory,
                          kw_effects *effects, kw_error *error);

// Ends a vehicle's modifiers that have this id, or all of them if it is 0.
void kw_end_modifiers(kw_world *world, uint32_t vehicle, uint32_t id);
// Brings a vehicle's conditions up to date with its modifiers.
void kw_multiply_modifiers(kw_world *world, uint32_t vehicle);
// Once a tick.
void kw_age_modifiers(kw_world *world);

// Takes a vehicle's conditions through the tick that its model has just settled, and adds to its
// news. It writes only to that vehicle.
void kw_update_conditions(const kw_world *world, kw_vehicle_slot *vehicle, const kw_motion *motion);

// Where a vehicle would respawn.
kw_pose kw_safe_pose(const kw_world *world, const kw_vehicle_slot *vehicle);

#endif
