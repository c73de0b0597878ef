// The props of a world that are items, and their parts of a tick.
#ifndef KW_WORLD_ITEMS_H
#define KW_WORLD_ITEMS_H

#include "base/codec.h"
#include "base/pool.h"

#include "kartwheel/draw.h"
#include "kartwheel/items.h"

typedef struct kw_held_item {
    // The slot of a live body.
    uint32_t body;
    // Its `owner_time` is what is left. Its handles may have gone stale.
    kw_item_def def;
    // Out of the ground that it hugs, or zero while it is free.
    kw_vec3 up;
} kw_held_item;

// In order of body slot. Only items are listed, so other bodies pay nothing.
typedef KW_ARRAY(kw_held_item) kw_items;

// The item that a body is, or NULL.
kw_held_item *kw_item_of(const kw_items *items, uint32_t body);
void kw_items_forget(kw_items *items, uint32_t body);

void kw_items_write(kw_writer *writer, const kw_items *items);
kw_status kw_items_read(const kw_reader *sections, const kw_pool *bodies, kw_memory *memory,
                        kw_items *items, kw_error *error);

// Between listing the near pairs and grouping them: drops those of an item and its owner, and
// moves those of a vehicle and an item that is a trigger. It writes only to scratch.
kw_status kw_sift_item_pairs(kw_world *world, kw_error *error);

// Before the substeps, and after them but before the bodies move.
void kw_drive_items(kw_world *world);
void kw_report_item_hits(kw_world *world);

// Changes the motion that an active dynamic item starts the tick with.
void kw_hug_ground(kw_world *world, kw_held_item *item);

void kw_draw_items(const kw_world *world, const kw_drawer *drawer);

#endif
