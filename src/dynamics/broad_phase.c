#include "dynamics/broad_phase.h"

#include "base/sort.h"

kw_broad_phase kw_broad_phase_empty(void) {
    return (kw_broad_phase){.trees = {KW_EMPTY_TREE, KW_EMPTY_TREE}};
}

void kw_broad_phase_free(kw_broad_phase *broad, kw_memory *memory) {
    for (int i = 0; i < KW_TREE_COUNT; i++) {
        KW_FREE(memory, broad->trees[i].nodes);
    }
    KW_FREE(memory, broad->proxies);
    KW_FREE(memory, broad->refiled);
    KW_FREE(memory, broad->candidates);
    KW_FREE(memory, broad->found);
}

kw_status kw_broad_phase_reserve(kw_broad_phase *broad, kw_memory *memory, uint32_t slots,
                                 uint8_t tree, uint32_t more, kw_error *error) {
    KW_TRY(KW_RESERVE(memory, broad->proxies, slots, error));
    KW_TRY(KW_RESERVE(memory, broad->refiled, slots, error));
    kw_tree *chosen = &broad->trees[tree];
    return kw_tree_reserve(chosen, memory, kw_tree_count(chosen) + more, error);
}

void kw_broad_phase_remove(kw_broad_phase *broad, uint32_t body) {
    kw_proxy *proxy = &broad->proxies.items[body];
    if (proxy->filed) {
        kw_tree_remove(&broad->trees[proxy->tree], proxy->leaf);
        proxy->filed = false;
    }
    if (!proxy->refiled) {
        proxy->refiled = true;
        *KW_PUSH(broad->refiled) = body;
    }
}

static kw_bounds roomy_box(kw_bounds tight, kw_vec3 travel, uint32_t body) {
    // Bodies that set off together run out of room in different ticks, so no tick has them all.
    enum {
        FEWEST_TICKS = 24,
        TICK_SPREAD = 16
    };
    static const float farthest = 16.0f;
    // Room to turn in, as a share of the box's half diagonal and of the way ahead.
    static const float slack_for_size = 0.2f;
    static const float slack_for_way = 0.1f;

    kw_vec3 way = kw_limit(kw_scale(travel, (float)(FEWEST_TICKS + body % TICK_SPREAD)), farthest);
    float slack =
        slack_for_size * kw_length(kw_bounds_half_size(tight)) + slack_for_way * kw_length(way);
    return kw_bounds_grow(kw_bounds_sweep(tight, way), slack);
}

void kw_broad_phase_file(kw_broad_phase *broad, uint32_t body, uint8_t tree, kw_vec3 travel) {
    kw_broad_phase_remove(broad, body);
    kw_proxy *proxy = &broad->proxies.items[body];
    kw_bounds box = tree == KW_STATIC_TREE ? proxy->tight : roomy_box(proxy->tight, travel, body);
    proxy->leaf = kw_tree_insert(&broad->trees[tree], box, body);
    proxy->tree = tree;
    proxy->filed = true;
}

kw_body_walk kw_broad_phase_search(const kw_broad_phase *broad, kw_bounds box, kw_vec3 travel) {
    return (kw_body_walk){broad, kw_tree_search(&broad->trees[KW_STATIC_TREE], box, travel), false};
}

uint32_t kw_broad_phase_next(kw_body_walk *search) {
    const kw_tree *moving = &search->broad->trees[KW_MOVING_TREE];
    uint32_t body = kw_tree_next(&search->walk);
    if (body == KW_NONE && search->walk.tree != moving && !search->static_only) {
        search->walk.tree = moving;
        search->walk.next = moving->root;
        body = kw_tree_next(&search->walk);
    }
    return body;
}

static kw_status find_neighbours(kw_broad_phase *broad, kw_memory *memory, uint32_t body,
                                 kw_error *error) {
    const kw_proxy *proxy = &broad->proxies.items[body];
    kw_bounds box = broad->trees[proxy->tree].nodes.items[proxy->leaf].box;
    int first_tree = proxy->tree == KW_STATIC_TREE ? KW_MOVING_TREE : KW_STATIC_TREE;
    for (int tree = first_tree; tree < KW_TREE_COUNT; tree++) {
        kw_tree_walk walk = kw_tree_search(&broad->trees[tree], box, KW_ZERO);
        for (uint32_t other = kw_tree_next(&walk); other != KW_NONE; other = kw_tree_next(&walk)) {
            // Two refiled bodies find each other, and only the lower one keeps the pair.
            if (other > body || !broad->proxies.items[other].refiled) {
                KW_TRY(KW_RESERVE(memory, broad->found, broad->found.count + 1, error));
                *KW_PUSH(broad->found) = kw_pair_key(body, other);
            }
        }
    }
    return KW_OK;
}

static void drop_stale_candidates(kw_broad_phase *broad) {
    const kw_proxy *proxies = broad->proxies.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < broad->candidates.count; i++) {
        uint64_t key = broad->candidates.items[i];
        broad->candidates.items[kept] = key;
        kept += !proxies[kw_key_lower(key)].refiled && !proxies[kw_key_higher(key)].refiled;
    }
    broad->candidates.count = kept;
}

// From the back, so that it needs no third array.
static void merge(kw_key_array *into, const kw_key_array *more) {
    uint32_t old = into->count;
    into->count += more->count;
    for (uint32_t left = more->count; left > 0;) {
        uint64_t *last = &into->items[old + left - 1];
        bool old_is_last = old > 0 && into->items[old - 1] > more->items[left - 1];
        *last = old_is_last ? into->items[--old] : more->items[--left];
    }
}

kw_status kw_broad_phase_update(kw_broad_phase *broad, kw_memory *memory, kw_error *error) {
    if (broad->refiled.count == 0) {
        return KW_OK;
    }
    broad->found.count = 0;
    for (uint32_t i = 0; i < broad->refiled.count; i++) {
        if (broad->proxies.items[broad->refiled.items[i]].filed) {
            KW_TRY(find_neighbours(broad, memory, broad->refiled.items[i], error));
        }
    }
    drop_stale_candidates(broad);
    KW_TRY(KW_RESERVE(memory, broad->candidates,
                      (size_t)broad->candidates.count + broad->found.count, error));
    kw_sort_keys(broad->found.items, broad->found.count);
    merge(&broad->candidates, &broad->found);
    for (uint32_t i = 0; i < broad->refiled.count; i++) {
        broad->proxies.items[broad->refiled.items[i]].refiled = false;
    }
    broad->refiled.count = 0;
    return KW_OK;
}
