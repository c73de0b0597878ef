// A world's water, and what each body has to do with it. A world that has neither water nor
// buoyancy holds no memory for them, and its ticks skip all of this.
#ifndef KW_WORLD_WATERS_H
#define KW_WORLD_WATERS_H

#include "base/codec.h"
#include "base/pool.h"
#include "geometry/waves.h"

#include "kartwheel/buoyancy.h"

// All zero is a dry body that does not float.
typedef struct kw_bather {
    // Its `size` is 0 if it has none.
    kw_buoyancy_def buoyancy;
    // The water that it is in, or null, and that water's user data.
    kw_water water;
    uint64_t user_data;
} kw_bather;

typedef struct kw_waters {
    kw_pool pool;
    KW_ARRAY(kw_sea) seas;
    // By body slot. Slots past the capacity are as if zero.
    KW_ARRAY(kw_bather) bathers;
    // Scratch, by vehicle slot: the water near each as the tick began.
    KW_ARRAY(kw_water_sample) samples;
} kw_waters;

void kw_waters_free(kw_waters *waters, kw_memory *memory);

// Makes room for a tick with this many slots.
kw_status kw_waters_reserve(kw_waters *waters, kw_memory *memory, uint32_t bodies,
                            uint32_t vehicles, kw_error *error);

static inline bool kw_waters_exist(const kw_waters *waters) {
    return waters->pool.generations.count > 0;
}

// For a slot whose body is destroyed.
static inline void kw_waters_forget(kw_waters *waters, uint32_t body) {
    if (body < waters->bathers.capacity) {
        waters->bathers.items[body] = (kw_bather){0};
    }
}

// kw_sea_sample over all of them, into samples that it clears first.
void kw_waters_sample(const kw_waters *waters, double time, const kw_point *points,
                      const float *reaches, uint32_t count, kw_water_sample *samples);

// What the game gave the body in a slot, or NULL.
const kw_buoyancy_def *kw_buoyancy_of(const kw_world *world, uint32_t body);

// The box that meets the water, in the shape's frame.
kw_bounds kw_wet_box(const kw_world *world, uint32_t body);

// How far above the highest crest the body's centre of mass may be while water still matters to it.
float kw_water_reach(const kw_world *world, uint32_t body);

// Before the vehicles act: samples the water at every awake body, reports those that have gone in
// or come out, and pushes those that float.
void kw_bathe_bodies(kw_world *world);

// For a far cast of a vehicle that floats: meets the water as it will be when the body comes down.
// It replaces `hit`, and returns true, only if that is nearer.
bool kw_cast_at_water(const kw_world *world, uint32_t body, const kw_cast *cast, kw_cast_hit *hit);

// They write and read no section for a world that has never had water or buoyancy. Callbacks are
// taken from `present`.
void kw_waters_write(kw_writer *writer, const kw_waters *waters);
kw_status kw_waters_read(const kw_reader *sections, const kw_waters *present, const kw_pool *bodies,
                         kw_memory *memory, kw_waters *waters, kw_error *error);

void kw_draw_waters(const kw_world *world, const kw_drawer *drawer);

#endif
