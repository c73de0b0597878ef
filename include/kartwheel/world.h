/// @file
/// A world: bodies and vehicles, moved in fixed ticks.
///
/// A world belongs to one thread at a time. Calls that take it as const may run on many threads
/// at once while no other call does. Separate worlds share nothing that changes.
#ifndef KARTWHEEL_WORLD_H
#define KARTWHEEL_WORLD_H

#include "kartwheel/clock.h"

/// Does the items from `begin` up to `end` of a job.
typedef void kw_task(void *job, uint32_t begin, uint32_t end);

/// The host's thread pool. It must call `task` on ranges that cover 0 up to `count` once, on any
/// threads and in any order, and return when all are done. Results do not depend on the split.
typedef void kw_parallel_for(void *context, kw_task *task, void *job, uint32_t count);

/// Called before each tick, with the number of ticks run so far. Any call is legal here but those
/// that step or destroy the world. AI and scripted input belong here, so that they do not depend
/// on the frame rate.
typedef void kw_tick_callback(void *context, kw_world *world, uint64_t tick);

typedef struct kw_world_def {
    uint32_t size;
    /// As in kw_clock_def: ticks a second, substeps in each, the most seconds that one frame may
    /// simulate, and a KW_CLOCK_ value that also decides how display poses are made.
    float tick_hz;
    int32_t substeps;
    float max_catch_up;
    int32_t clock_mode;
    /// In any direction, up to 1000 m/s^2 on each axis.
    kw_vec3 gravity;
    /// 1 lets bodies that have come to rest cost nothing until they are disturbed.
    int32_t sleeping;
    /// The fastest that overlapping bodies are moved apart, above 0 and at most 100 m/s.
    float push_out_speed;
    /// Events kept until they are polled, 1 to 1048576. Later ones are counted and dropped.
    uint32_t max_events;
    /// Room made at once, so that no tick allocates. A world grows past these when it must.
    struct {
        /// Bodies, with those of vehicles.
        uint32_t bodies;
        uint32_t vehicles;
        /// Pairs of bodies near each other.
        uint32_t pairs;
        /// Patches of contact. A box on a mesh makes about one for each triangle that it touches.
        uint32_t contacts;
    } reserve;
    /// Used only from the thread that calls the world. Fixed at creation.
    kw_allocator allocator;
    /// Optional.
    kw_parallel_for *parallel_for;
    void *parallel_context;
    /// Optional.
    kw_tick_callback *on_tick;
    void *tick_context;
} kw_world_def;

KW_API kw_world_def kw_world_defaults(void);
KW_API const kw_field_table *kw_world_fields(void);

KW_API kw_world *kw_world_create(const kw_world_def *def, kw_error *error);
/// Frees the world and all in it. NULL is ignored.
KW_API void kw_world_destroy(kw_world *world);

KW_API kw_status kw_world_get_def(const kw_world *world, kw_world_def *def, kw_error *error);
/// Changes a running world: anything but its allocator.
KW_API kw_status kw_world_set_def(kw_world *world, const kw_world_def *def, kw_error *error);

/// Runs one tick. If memory runs out the tick is not run, and the world stays as it was.
KW_API kw_status kw_world_step(kw_world *world, kw_error *error);

/// Runs the ticks that are due after a frame of `seconds`, and carries the remainder.
KW_API kw_status kw_world_advance(kw_world *world, double seconds, kw_error *error);

typedef struct kw_world_state {
    /// Ticks run, and the seconds that they make.
    uint64_t tick;
    double time;
    /// What the last kw_world_advance did.
    kw_frame frame;
    /// How many ticks display poses are behind the last tick. Negative when they are predicted.
    float display_lag;
    /// Events lost to a full queue since the world was made.
    uint64_t dropped_events;
    /// Memory held, geometry apart.
    uint64_t bytes;
    /// Bodies, with those of vehicles.
    uint32_t bodies;
    uint32_t vehicles;
    /// In the last tick: dynamic bodies that were awake, pairs of bodies near each other, patches
    /// of contact, and pairs of vehicles that pushed on each other.
    uint32_t awake_bodies;
    uint32_t pairs;
    uint32_t contacts;
    uint32_t touching_vehicle_pairs;
} kw_world_state;

KW_API kw_status kw_world_read(const kw_world *world, kw_world_state *state, kw_error *error);

#endif
