// A tree of boxes that takes insertions and removals at any time. Its shape depends on history,
// so nothing that reaches the simulation may depend on the order in which it yields items.
#ifndef KW_DYNAMICS_TREE_H
#define KW_DYNAMICS_TREE_H

#include "base/bounds.h"
#include "base/lanes.h"
#include "base/memory.h"

// As kw_bounds_overlap, with one branch. Four bytes must follow each box in memory.
static inline bool kw_padded_bounds_overlap(const kw_bounds *a, const kw_bounds *b) {
    const uint32_t three_axes = 7;
    kw_wide lower = kw_wmax(kw_axes_of(&a->lower), kw_axes_of(&b->lower));
    kw_wide upper = kw_wmin(kw_axes_of(&a->upper), kw_axes_of(&b->upper));
    return (kw_wbits(kw_wless(upper, lower)) & three_axes) == 0;
}

typedef struct kw_tree_node {
    kw_bounds box;
    // For a free node, the next free one.
    uint32_t parent;
    // A leaf has KW_NONE, then its item.
    uint32_t children[2];
    uint32_t leaves;
} kw_tree_node;

typedef struct kw_tree {
    KW_ARRAY(kw_tree_node) nodes;
    uint32_t root, first_free;
} kw_tree;

#define KW_EMPTY_TREE ((kw_tree){.root = KW_NONE, .first_free = KW_NONE})

static inline uint32_t kw_tree_count(const kw_tree *tree) {
    return tree->root == KW_NONE ? 0 : tree->nodes.items[tree->root].leaves;
}

kw_status kw_tree_reserve(kw_tree *tree, kw_memory *memory, uint32_t leaves, kw_error *error);

// Needs room reserved. Returns the leaf.
uint32_t kw_tree_insert(kw_tree *tree, kw_bounds box, uint32_t item);
void kw_tree_remove(kw_tree *tree, uint32_t leaf);

// A walk over the items whose boxes meet `box` as it moves along `travel`.
typedef struct kw_tree_walk {
    const kw_tree *tree;
    uint32_t next;
    kw_bounds box, swept;
    kw_vec3 travel;
    // The share of the travel that still matters. Lower it as hits are found.
    float fraction;
} kw_tree_walk;

kw_tree_walk kw_tree_search(const kw_tree *tree, kw_bounds box, kw_vec3 travel);

// The next item, or KW_NONE.
uint32_t kw_tree_next(kw_tree_walk *walk);

#endif
