#include "base/queue.h"

#include <string.h>

static unsigned char *item_at(const kw_queue *queue, uint32_t place) {
    return queue->ring + (size_t)((queue->first + place) % queue->capacity) * queue->item_size;
}

kw_status kw_queue_resize(kw_queue *queue, kw_memory *memory, uint32_t capacity, uint32_t item_size,
                          kw_error *error) {
    if (capacity == queue->capacity) {
        return KW_OK;
    }
    unsigned char *ring = kw_allocate(memory, capacity, item_size, error);
    if (ring == NULL) {
        return KW_ERROR_MEMORY;
    }
    uint32_t kept = kw_queue_take(queue, ring, capacity);
    uint64_t dropped = queue->dropped + queue->count;
    kw_queue_free(queue, memory);
    *queue = (kw_queue){ring, item_size, capacity, 0, kept, dropped};
    return KW_OK;
}

void kw_queue_free(kw_queue *queue, kw_memory *memory) {
    kw_release(memory, queue->ring, queue->capacity, queue->item_size);
    *queue = (kw_queue){0};
}

void kw_queue_add(kw_queue *queue, const void *item) {
    if (queue->count == queue->capacity) {
        queue->dropped++;
        return;
    }
    memcpy(item_at(queue, queue->count++), item, queue->item_size);
}

uint32_t kw_queue_take(kw_queue *queue, void *items, uint32_t most) {
    uint32_t taken = 0;
    for (; taken < most && queue->count > 0; taken++, queue->count--) {
        memcpy((unsigned char *)items + (size_t)taken * queue->item_size, item_at(queue, 0),
               queue->item_size);
        queue->first = (queue->first + 1) % queue->capacity;
    }
    return taken;
}
