// Finds which bodies are near each other.
//
// Each body has a tight box for the next tick, inside a roomy one that it is filed under in a
// tree. Only when it leaves the roomy box is it filed again and its neighbours looked up. The
// roomy boxes depend on history, but the pairs whose tight boxes overlap do not, so none of this
// needs to be in a snapshot.
#ifndef KW_DYNAMICS_BROAD_PHASE_H
#define KW_DYNAMICS_BROAD_PHASE_H

#include "dynamics/tree.h"

enum {
    KW_STATIC_TREE = 0,
    KW_MOVING_TREE = 1,
    KW_TREE_COUNT = 2
};

typedef struct kw_proxy {
    kw_bounds tight;
    uint32_t leaf;
    uint8_t tree;
    // Whether it is in a tree at all.
    bool filed;
    // Its candidates are out of date.
    bool refiled;
} kw_proxy;

typedef KW_ARRAY(uint64_t) kw_key_array;

typedef struct kw_broad_phase {
    kw_tree trees[KW_TREE_COUNT];
    // By body slot.
    KW_ARRAY(kw_proxy) proxies;
    kw_index_array refiled;
    // The keys of pairs whose roomy boxes overlap, in order. No pair is of two static bodies.
    kw_key_array candidates;
    kw_key_array found;
} kw_broad_phase;

static inline uint64_t kw_pair_key(uint32_t a, uint32_t b) {
    return (uint64_t)kw_min_u32(a, b) << 32U | kw_max_u32(a, b);
}

static inline uint32_t kw_key_lower(uint64_t key) {
    return (uint32_t)(key >> 32U);
}

static inline uint32_t kw_key_higher(uint64_t key) {
    return (uint32_t)key;
}

kw_broad_phase kw_broad_phase_empty(void);
void kw_broad_phase_free(kw_broad_phase *broad, kw_memory *memory);

// Makes room for `slots` bodies, and for `more` bodies in `tree` than it has.
kw_status kw_broad_phase_reserve(kw_broad_phase *broad, kw_memory *memory, uint32_t slots,
                                 uint8_t tree, uint32_t more, kw_error *error);

// Whether a filed body can take `tight` without being filed again.
static inline bool kw_broad_phase_fits(const kw_broad_phase *broad, uint32_t body,
                                       const kw_bounds *tight) {
    const kw_proxy *proxy = &broad->proxies.items[body];
    return kw_bounds_contain(&broad->trees[proxy->tree].nodes.items[proxy->leaf].box, tight);
}

// Files a body under its proxy's tight box, with room to go on by `travel` a tick for a while.
void kw_broad_phase_file(kw_broad_phase *broad, uint32_t body, uint8_t tree, kw_vec3 travel);
void kw_broad_phase_remove(kw_broad_phase *broad, uint32_t body);

// Brings `candidates` up to date. If it fails it can be called again.
kw_status kw_broad_phase_update(kw_broad_phase *broad, kw_memory *memory, kw_error *error);

// A walk over both trees. It yields at least every body whose tight box the moving box meets.
typedef struct kw_body_walk {
    const kw_broad_phase *broad;
    kw_tree_walk walk;
    // Set it to leave out the moving tree.
    bool static_only;
} kw_body_walk;

kw_body_walk kw_broad_phase_search(const kw_broad_phase *broad, kw_bounds box, kw_vec3 travel);
uint32_t kw_broad_phase_next(kw_body_walk *search);

#endif
