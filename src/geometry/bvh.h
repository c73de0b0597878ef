// A tree of boxes with four children to a node, built once by the surface area heuristic.
#ifndef KW_GEOMETRY_BVH_H
#define KW_GEOMETRY_BVH_H

#include "geometry/store.h"

#include "geometry/passage.h"

// No tree of up to KW_MAX_TRIANGLES items is deeper, whatever they are.
#define KW_BVH_DEPTH 40
// A search keeps at most three children waiting at each level.
#define KW_BVH_STACK (3 * KW_BVH_DEPTH + 1)

// A child is a node's index, or a leaf: this bit, its first item times 4, and its count.
#define KW_BVH_LEAF 0x80000000U
// The most items in a leaf.
#define KW_BVH_LEAF_SIZE 2

// Indexed by axis, then child. A missing child has KW_NO_BOUNDS. The root is node 0.
typedef struct kw_bvh_node {
    float lower[3][4];
    float upper[3][4];
    uint32_t children[4];
} kw_bvh_node;

static inline uint32_t kw_leaf_first(uint32_t leaf) {
    return (leaf - KW_BVH_LEAF) / 4;
}

static inline uint32_t kw_leaf_end(uint32_t leaf) {
    return kw_leaf_first(leaf) + leaf % 4;
}

typedef struct kw_bvh_item {
    kw_bounds bounds;
    uint32_t source;
} kw_bvh_item;

// Puts `items` in the order of the leaves, and gives nodes that are freed with `owner`.
kw_status kw_bvh_build(kw_geometry *owner, kw_bvh_item *items, uint32_t count,
                       const kw_bvh_node **nodes, kw_error *error);

// The deepest node that has under it all the leaves which meet `box`, or KW_NONE if it is plain
// that none does.
uint32_t kw_bvh_descend(const kw_bvh_node *nodes, const kw_bounds *box);

#define KW_BVH_FEW 24

// Lists the leaves under `root` that meet `box`, as 4 * node + child, and returns their count. Any
// two come in the same order whatever the box. If there are more than a few it gives up and returns
// KW_NONE: kw_bvh_sweep is then the better search.
uint32_t kw_bvh_gather(const kw_bvh_node *nodes, uint32_t root, const kw_bounds *box,
                       uint32_t places[KW_BVH_FEW]);

#define KW_MEMO_NODES 24

// The nodes that have leaves near one body, kept from tick to tick so that its searches need not
// start at the root. It never changes what a search finds. All zero is empty.
typedef struct kw_bvh_memo {
    // The hash of the mesh, and the box in it that `nodes` cover.
    uint64_t mesh;
    kw_bounds roomy;
    // The box that was last asked about.
    kw_bounds last;
    // KW_NONE if there are too many.
    uint32_t count;
    uint32_t nodes[KW_MEMO_NODES];
    // Of each node, a bit for each child that is a leaf in the box.
    uint8_t leaves[KW_MEMO_NODES];
} kw_bvh_memo;

// As kw_bvh_gather from the root of the mesh with this hash. `memo` may be NULL.
uint32_t kw_bvh_recall(const kw_bvh_node *nodes, uint64_t mesh, const kw_bounds *box,
                       kw_bvh_memo *memo, uint32_t places[KW_BVH_FEW]);

static inline uint32_t kw_leaf_at(const kw_bvh_node *nodes, uint32_t place) {
    return nodes[place / 4].children[place % 4];
}

// Returns the share of the travel that is still of interest.
typedef double kw_leaf_visitor(void *context, uint32_t leaf);

// Visits the leaves under `root` that a moving box meets within `limit` of its travel, taking the
// nearer child first.
void kw_bvh_sweep(const kw_bvh_node *nodes, uint32_t root, const kw_passage *passage, double limit,
                  kw_leaf_visitor *visit, void *context);

#endif
