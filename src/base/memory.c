#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

kw_status kw_memory_start(kw_memory *memory, const kw_allocator *allocator, kw_error *error) {
    if (allocator != NULL && (allocator->allocate == NULL) != (allocator->release == NULL)) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "allocator has only one of allocate and release, but needs both or neither");
    }
    *memory = (kw_memory){0};
    if (allocator != NULL) {
        memory->allocator = *allocator;
    }
    return KW_OK;
}

static size_t block_size(size_t count, size_t item_size) {
    size_t size = count * item_size;
    return size > 0 ? size : 1;
}

void *kw_allocate(kw_memory *memory, size_t count, size_t item_size, kw_error *error) {
    const kw_allocator *host = &memory->allocator;
    size_t size = block_size(count, item_size);
    void *block = NULL;
    if (item_size == 0 || count <= SIZE_MAX / item_size) {
        block = host->allocate != NULL ? host->allocate(host->context, size) : malloc(size);
    }
    if (block == NULL) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory: %.0f bytes were refused",
                     (double)count * (double)item_size);
        return NULL;
    }
    memory->bytes += size;
    return memset(block, 0, size);
}

void kw_release(kw_memory *memory, void *block, size_t count, size_t item_size) {
    if (block == NULL) {
        return;
    }
    kw_allocator host = memory->allocator;
    size_t size = block_size(count, item_size);
    memory->bytes -= size;
    if (host.release != NULL) {
        host.release(host.context, block, size);
    } else {
        free(block);
    }
}

kw_status kw_grow(kw_memory *memory, void *items_pointer, uint32_t *capacity, size_t wanted,
                  size_t item_size, kw_error *error) {
    static const size_t most = INT32_MAX;
    if (wanted > most) {
        return kw_fail(error, KW_ERROR_CAPACITY, "%.0f items are more than an array can hold",
                       (double)wanted);
    }
    // A large array grows in smaller steps, since its spare room is what counts.
    static const size_t large_bytes = (size_t)1 << 15U;
    size_t grown = (size_t)*capacity + *capacity / (*capacity * item_size < large_bytes ? 2 : 8);
    size_t room = grown > wanted && grown <= most ? grown : wanted;
    void *fresh = kw_allocate(memory, room, item_size, error);
    if (fresh == NULL) {
        return KW_ERROR_MEMORY;
    }
    // Through memcpy, because the pointer's own type is the caller's.
    void *old;
    memcpy((void *)&old, items_pointer, sizeof old);
    if (old != NULL) {
        memcpy(fresh, old, *capacity * item_size);
    }
    kw_release(memory, old, *capacity, item_size);
    memcpy(items_pointer, (const void *)&fresh, sizeof fresh);
    *capacity = (uint32_t)room;
    return KW_OK;
}
