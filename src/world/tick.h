// The stages of a tick. tick.c runs them in order.
#ifndef KW_WORLD_TICK_H
#define KW_WORLD_TICK_H

#include "world/world.h"

kw_status kw_scratch_reserve(kw_scratch *scratch, const kw_world_def *def, kw_memory *memory,
                             kw_error *error);
void kw_scratch_free(kw_scratch *scratch, kw_memory *memory);

// A tick is these four, with kw_judge after the first. A host runs them one by one.
// Finds pairs and contacts.
kw_status kw_sense(kw_world *world, kw_error *error);
// Sorts the bodies into islands, and starts their movers.
kw_status kw_prepare(kw_world *world, kw_error *error);
// Runs the models and the substeps, and leaves each active body's motion in the movers.
void kw_act(kw_world *world);
// Moves the bodies as the movers say, reacts, and ends the tick.
void kw_conclude(kw_world *world);

// For kw_islands::large_seats and large_contacts.
kw_status kw_reserve_large_parcels(kw_scratch *scratch, kw_memory *memory, uint32_t seats,
                                   uint32_t contacts, kw_error *error);

// Adds to the tick's contacts those that plows make.
kw_status kw_add_plow_contacts(kw_world *world, kw_error *error);

// Asks a vehicle's model for its casts.
void kw_probe_vehicle(const kw_world *world, const kw_vehicle_slot *vehicle, kw_probes *probes);

// Answers them from the bodies that this tick found near it.
void kw_answer_probes(const kw_world *world, uint32_t body, const kw_probes *probes,
                      kw_answers *answers);

// Whether the wheels of `body` may stand on `ground`, and how that moves. `point` is from the
// body's centre of mass.
bool kw_can_stand_on(const kw_rigid *body, const kw_rigid *ground);
kw_ground_motion kw_motion_under(const kw_rigid *body, const kw_rigid *ground, kw_vec3 point);

// The share of a vehicle's push that a dynamic body under its wheels is given, and of that body's
// motion that the wheels feel. It is 1 unless the body is too light to carry the vehicle stably.
float kw_firmness(const kw_rigid *ground, kw_vec3 arm, float vehicle_mass);

// Takes every active body through the tick, and leaves its motion in the movers.
void kw_run_substeps(kw_world *world);

// Gives every active body the motion that the substeps found.
void kw_move_bodies(kw_world *world);

// Whether the solid `a` touches `b` now, or anywhere on `way` from where it is.
bool kw_visitor_touches(const kw_world *world, const kw_pair *pair, kw_vec3 way);

// These raise the events, and leave what the next tick is to remember.
void kw_report_triggers(kw_world *world);
void kw_report_contacts(kw_world *world);
void kw_report_vehicles(kw_world *world);

// The nearest hit of one cast on any body that `wanted` accepts, or KW_NONE. Of equal hits it is
// the lowest slot's.
typedef bool kw_body_test(const void *context, const kw_rigid *body, uint32_t index);
uint32_t kw_cast_through_world(const kw_world *world, kw_point origin, const kw_cast *cast,
                               kw_body_test *wanted, const void *context, kw_cast_hit *hit);

// The same for up to KW_MAX_CASTS casts that have one travel, in one walk of the broad phase.
// `level_only` promises that no dynamic body is wanted.
void kw_cast_bundle(const kw_world *world, kw_point origin, const kw_cast *casts, uint32_t count,
                    bool level_only, kw_body_test *wanted, const void *context, kw_cast_hit *hits,
                    uint32_t *nearest);

// A bundle from a vehicle, at bodies that are not dynamic, and through those that its rules ignore.
void kw_cast_far(const kw_world *world, uint32_t caster, const kw_cast *casts, uint32_t count,
                 kw_body_test *wanted, const void *context, kw_cast_hit *hits, uint32_t *nearest);

#endif
