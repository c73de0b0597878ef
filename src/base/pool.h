// Hands out the slots that handles name. The owner keeps the items, in arrays of its own.
#ifndef KW_BASE_POOL_H
#define KW_BASE_POOL_H

#include "base/memory.h"

// A slot's generation is odd while it is in use, and rises when it is taken or freed. The lowest
// free slot is always the next one taken, so the generations are a pool's whole state.
typedef struct kw_pool {
    kw_index_array generations;
    uint32_t live;
    // No slot below this is free.
    uint32_t first_free;
} kw_pool;

// The slot that kw_pool_take will give. The owner makes room for it, there and in `generations`.
uint32_t kw_pool_next(const kw_pool *pool);
uint32_t kw_pool_take(kw_pool *pool);
void kw_pool_free(kw_pool *pool, uint32_t index);

// Works out the rest after `generations` has been read from a snapshot.
void kw_pool_recount(kw_pool *pool);

static inline bool kw_pool_is_live(const kw_pool *pool, uint32_t index) {
    return index < pool->generations.count && pool->generations.items[index] % 2 == 1;
}

static inline bool kw_pool_holds(const kw_pool *pool, uint32_t index, uint32_t generation) {
    return kw_pool_is_live(pool, index) && pool->generations.items[index] == generation;
}

// Says why a handle to a `kind` of thing is no good.
void kw_pool_explain(uint32_t index, uint32_t generation, const char *kind, kw_error *error);

static inline kw_status kw_pool_check(const kw_pool *pool, uint32_t index, uint32_t generation,
                                      const char *kind, kw_error *error) {
    if (kw_pool_holds(pool, index, generation)) {
        return KW_OK;
    }
    kw_pool_explain(index, generation, kind, error);
    return KW_ERROR_HANDLE;
}

#endif
