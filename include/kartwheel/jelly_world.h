/// @file
/// A jelly world: its clock, its materials, its events and its snapshots.
///
/// A world belongs to one thread at a time. Calls that take it as const may run on many threads
/// at once while no other call does. The library keeps no pointer to anything that it is given.
#ifndef KARTWHEEL_JELLY_WORLD_H
#define KARTWHEEL_JELLY_WORLD_H

#include "kartwheel/clock.h"

typedef struct kw_jelly kw_jelly;

/// A place in a jelly world, in metres. Each coordinate is within KW_MAX_COORDINATE of zero.
typedef struct kw_point2 {
    double x, y;
} kw_point2;

/// A body in one jelly world. A generation of zero is the null handle.
typedef struct kw_jelly_body {
    uint32_t index, generation;
} kw_jelly_body;

/// Called before each tick, with the number of ticks run so far. Any call is legal here but those
/// that step or destroy the world.
typedef void kw_jelly_tick_callback(void *context, kw_jelly *world, uint64_t tick);

typedef struct kw_jelly_def {
    uint32_t size;
    /// As in kw_clock_def. More substeps allow firmer bodies.
    float tick_hz;
    int32_t substeps;
    float max_catch_up;
    int32_t clock_mode;
    /// In any direction, up to 1000 m/s^2 on each axis.
    kw_vec2 gravity;
    /// The gap at which outlines rest against each other, 0.0001 to 1 m.
    float skin;
    /// The fastest that overlapping bodies are moved apart, above 0 and at most 100 m/s.
    float push_out_speed;
    /// Events kept until they are polled, 1 to 1048576. Later ones are counted and dropped.
    uint32_t max_events;
    /// Used when bodies, joints and cars are made, and never in a tick. Fixed at creation.
    kw_allocator allocator;
    /// Optional.
    kw_jelly_tick_callback *on_tick;
    void *tick_context;
} kw_jelly_def;

KW_API kw_jelly_def kw_jelly_defaults(void);
KW_API const kw_field_table *kw_jelly_fields(void);

KW_API kw_jelly *kw_jelly_create(const kw_jelly_def *def, kw_error *error);
/// Frees the world and all in it. NULL is ignored.
KW_API void kw_jelly_destroy(kw_jelly *world);

KW_API kw_status kw_jelly_get_def(const kw_jelly *world, kw_jelly_def *def, kw_error *error);
/// Changes a running world: anything but its allocator.
KW_API kw_status kw_jelly_set_def(kw_jelly *world, const kw_jelly_def *def, kw_error *error);

#define KW_JELLY_MAX_MATERIALS 16

/// Gives two materials, in either order, a friction (0 to 10) and a bounce (0 to 1) of their own.
/// Other pairs have the geometric mean of their bodies' friction and the larger bounce.
KW_API kw_status kw_jelly_set_material_pair(kw_jelly *world, uint32_t a, uint32_t b, float friction,
                                            float bounce, kw_error *error);
/// Reads them back. The friction is -1 for a pair that has no values of its own.
KW_API kw_status kw_jelly_get_material_pair(const kw_jelly *world, uint32_t a, uint32_t b,
                                            float *friction, float *bounce, kw_error *error);

/// Runs one tick.
KW_API kw_status kw_jelly_step(kw_jelly *world, kw_error *error);

/// Runs the ticks that are due after a frame of `seconds`, and carries the remainder.
KW_API kw_status kw_jelly_advance(kw_jelly *world, double seconds, kw_error *error);

typedef struct kw_jelly_state {
    /// Ticks run, and the seconds that they make.
    uint64_t tick;
    double time;
    /// What the last kw_jelly_advance did.
    kw_frame frame;
    /// Events lost to a full queue since the world was made.
    uint64_t dropped_events;
    /// Memory held.
    uint64_t bytes;
    /// With those of cars.
    uint32_t bodies;
    uint32_t points;
    uint32_t joints;
    uint32_t cars;
    /// Pairs of bodies that are in touch.
    uint32_t touching_pairs;
} kw_jelly_state;

KW_API kw_status kw_jelly_read(const kw_jelly *world, kw_jelly_state *state, kw_error *error);

enum {
    KW_JELLY_EVENT_TOUCH = 0, ///< Two bodies began to push on each other.
    /// They have been apart for a tenth of a second, or one of them was destroyed.
    KW_JELLY_EVENT_PART = 1
};

/// It stays readable after either body is destroyed.
typedef struct kw_jelly_event {
    /// The tick that it happened in. The first tick is 1.
    uint64_t tick;
    kw_jelly_body bodies[2];
    uint64_t user_data[2];
    /// Of a touch: where, the direction from the first body to the second, and the speed in m/s at
    /// which the two outlines closed there.
    kw_point2 position;
    kw_vec2 normal;
    float speed;
    /// A KW_JELLY_EVENT_ value.
    int32_t type;
} kw_jelly_event;

/// Moves up to `capacity` events out of the world, oldest first, and returns how many.
KW_API uint32_t kw_jelly_poll_events(kw_jelly *world, kw_jelly_event *events, uint32_t capacity);

/// Writes a snapshot of all that decides later ticks into `buffer`, and its length into `size`.
/// With a NULL buffer it only measures. If `capacity` is too small it fails with
/// KW_ERROR_CAPACITY, and still sets `size`. Callbacks, the allocator, `max_events`, unpolled
/// events and the part of a frame that has not made a tick yet are the host's, and are left out.
KW_API kw_status kw_jelly_save(const kw_jelly *world, void *buffer, size_t capacity, size_t *size,
                               kw_error *error);

/// Makes this world, or any other, the one that was saved. Handles from before the snapshot work
/// again, and those issued after it are void. A damaged snapshot is refused.
KW_API kw_status kw_jelly_restore(kw_jelly *world, const void *snapshot, size_t size,
                                  kw_error *error);

/// A hash of all that a snapshot would hold, equal on every machine. 0 for a NULL world.
KW_API uint64_t kw_jelly_hash(const kw_jelly *world);

#endif
