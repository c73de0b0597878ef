// A bounded queue of events of any one size. Adding never allocates.
#ifndef KW_BASE_QUEUE_H
#define KW_BASE_QUEUE_H

#include "base/memory.h"

// All zero is a queue with no room.
typedef struct kw_queue {
    unsigned char *ring;
    uint32_t item_size, capacity;
    uint32_t first, count;
    // Items that did not fit.
    uint64_t dropped;
} kw_queue;

// Keeps the oldest items that fit. Changes nothing if it fails.
kw_status kw_queue_resize(kw_queue *queue, kw_memory *memory, uint32_t capacity, uint32_t item_size,
                          kw_error *error);
void kw_queue_free(kw_queue *queue, kw_memory *memory);

void kw_queue_add(kw_queue *queue, const void *item);

// Moves out up to `most` items, oldest first, and returns how many.
uint32_t kw_queue_take(kw_queue *queue, void *items, uint32_t most);

#endif
