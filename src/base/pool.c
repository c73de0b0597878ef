#include "base/pool.h"

#include <inttypes.h>

uint32_t kw_pool_next(const kw_pool *pool) {
    return pool->first_free;
}

static void skip_live_slots(kw_pool *pool) {
    if (pool->live == pool->generations.count) {
        pool->first_free = pool->live;
    }
    while (kw_pool_is_live(pool, pool->first_free)) {
        pool->first_free++;
    }
}

uint32_t kw_pool_take(kw_pool *pool) {
    uint32_t index = pool->first_free;
    if (index == pool->generations.count) {
        *KW_PUSH(pool->generations) = 0;
    }
    pool->generations.items[index]++;
    pool->live++;
    skip_live_slots(pool);
    return index;
}

void kw_pool_free(kw_pool *pool, uint32_t index) {
    pool->generations.items[index]++;
    pool->live--;
    if (index < pool->first_free) {
        pool->first_free = index;
    }
}

void kw_pool_recount(kw_pool *pool) {
    pool->live = 0;
    pool->first_free = 0;
    for (uint32_t i = 0; i < pool->generations.count; i++) {
        pool->live += pool->generations.items[i] % 2;
    }
    skip_live_slots(pool);
}

void kw_pool_explain(uint32_t index, uint32_t generation, const char *kind, kw_error *error) {
    if (generation == 0) {
        kw_error_set(error, KW_ERROR_HANDLE, "the %s handle is null", kind);
        return;
    }
    kw_error_set(error, KW_ERROR_HANDLE,
                 "the %s handle (index %" PRIu32 ", generation %" PRIu32
                 ") is stale: the %s was destroyed, or is not of this world",
                 kind, index, generation, kind);
}
