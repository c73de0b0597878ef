// A world from the inside.
#ifndef KW_WORLD_WORLD_H
#define KW_WORLD_WORLD_H

#include "base/queue.h"
#include "base/tape.h"
#include "dynamics/islands.h"
#include "dynamics/solver.h"
#include "world/effects.h"
#include "world/items.h"
#include "world/referee.h"
#include "world/vehicles.h"
#include "world/waters.h"

#include "kartwheel/events.h"
#include "kartwheel/world.h"

// A body inside a trigger. It keeps both names, to report an exit after either is gone.
typedef struct kw_visit {
    kw_party visitor, trigger;
    kw_point position;
} kw_visit;

typedef KW_ARRAY(kw_visit) kw_visit_array;

// Everything in a world that a snapshot replaces.
typedef struct kw_stage {
    kw_bodies bodies;
    kw_vehicles vehicles;
    kw_waters waters;
    kw_effects effects;
    kw_items items;
    // As the last tick left them.
    kw_pair_list pairs;
    // In order of pair key.
    kw_visit_array visits;
    kw_referee referee;
} kw_stage;

// Used within one tick.
typedef struct kw_scratch {
    kw_nearness near;
    // By body slot. Only those of active bodies mean anything.
    KW_ARRAY(kw_mover) movers;
    // The active bodies that have contacts, and the slots of the vehicles' bodies that have none.
    kw_islands islands;
    kw_index_array free_vehicles;
    // For parcels too large for the stack. The rows are bytes, because lanes may need a stricter
    // alignment than an allocator gives.
    KW_ARRAY(kw_constraint) constraints;
    KW_ARRAY(unsigned char) batches;
    kw_visit_array visits;
    kw_docket docket;
} kw_scratch;

typedef struct kw_host kw_host;

struct kw_world {
    kw_memory memory;
    kw_world_def def;
    kw_clock clock;
    // The tick that is next, or being run.
    kw_tick tick;
    kw_stage stage;
    kw_garage garage;
    kw_scratch scratch;
    kw_queue events;
    kw_rule_hooks hooks;
    // NULL unless the game has given it one.
    kw_host *host;
    // NULL unless it is being recorded.
    kw_tape *tape;
    kw_frame frame;
    // How many ticks before the last one the frame is drawn at. Negative is after it.
    float display_lag;
    bool has_avx;
    // A tick or one of the game's callbacks is running.
    bool stepping;
    uint32_t awake_bodies, touching_vehicle_pairs;
};

// The part of the world's def that decides how things move, and so is in snapshots.
const kw_field_table *kw_world_physics_fields(void);

// What a tick needs to know of a def.
kw_tick kw_tick_of(const kw_world_def *def, uint64_t number);

kw_stage kw_stage_empty(void);
void kw_stage_free(kw_stage *stage, kw_world *world);
// Makes the room that the def asks for.
kw_status kw_stage_reserve(kw_stage *stage, const kw_world_def *def, kw_memory *memory,
                           kw_error *error);

// Takes on a valid def, whose room has been made.
void kw_world_adopt_def(kw_world *world, const kw_world_def *def);

static inline kw_workers kw_world_workers(const kw_world *world) {
    return (kw_workers){world->def.parallel_for, world->def.parallel_context};
}

static inline kw_rigid *kw_world_rigid(const kw_world *world, uint32_t index) {
    return &world->stage.bodies.rigids.items[index];
}

static inline kw_vehicle_slot *kw_world_vehicle(const kw_world *world, uint32_t index) {
    return &world->stage.vehicles.slots.items[index];
}

// Each checks the world too.
static inline kw_status kw_check_body(const kw_world *world, kw_body body, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    return kw_pool_check(&world->stage.bodies.pool, body.index, body.generation, "body", error);
}

static inline kw_status kw_check_vehicle(const kw_world *world, kw_vehicle vehicle,
                                         kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    return kw_pool_check(&world->stage.vehicles.pool, vehicle.index, vehicle.generation, "vehicle",
                         error);
}

// How events and reads name the body in a slot.
kw_party kw_party_of(const kw_world *world, uint32_t body);

// `room` takes the tick of a vehicle whose gravity is not the world's.
static inline kw_view kw_view_in(const kw_world *world, const kw_vehicle_slot *vehicle,
                                 kw_tick *room) {
    static const kw_input hands_off = {0};
    const kw_tuning *tuning = vehicle->tuning;
    const kw_conditions *conditions = &vehicle->conditions;
    const kw_tick *tick = &world->tick;
    if (kw_has_special_gravity(conditions)) {
        *room = *tick;
        room->gravity = kw_conditions_gravity(conditions, tick->gravity);
        tick = room;
    }
    bool in_control = conditions->spin_out.left == 0.0f;
    return (kw_view){tuning->def,
                     tuning->derived,
                     &tuning->chassis,
                     kw_world_rigid(world, vehicle->body),
                     in_control ? &vehicle->input : &hands_off,
                     in_control ? vehicle->presses : 0,
                     tick,
                     conditions,
                     &world->stage.effects.surfaces,
                     NULL};
}

// What a vehicle's model sees of it, until the end of the caller's block.
#define kw_view_of(world, vehicle) kw_view_in((world), (vehicle), &(kw_tick){0})

// What each model's public create, get and set functions come to.
kw_vehicle kw_world_add_vehicle(kw_world *world, const kw_model *model, const void *def,
                                const kw_pose *pose, kw_error *error);
kw_status kw_world_get_vehicle_def(const kw_world *world, kw_vehicle vehicle, const kw_model *model,
                                   void *def, kw_error *error);
kw_status kw_world_set_vehicle_def(kw_world *world, kw_vehicle vehicle, const kw_model *model,
                                   const void *def, kw_error *error);

// For a model's other public calls: checks the handle, and that the vehicle is of that model.
kw_status kw_check_model(const kw_world *world, kw_vehicle vehicle, const kw_model *model,
                         kw_error *error);

// Destroys the body in a live slot, with its vehicle if it has one.
void kw_world_remove_body(kw_world *world, uint32_t body);

#endif
