#include "geometry/bvh.h"

#include "geometry/wide.h"

// Between each child and a range along one axis: above zero if they are apart.
static inline kw_wide gaps(const kw_bvh_node *node, int axis, float lower, float upper) {
    return kw_wmax(kw_wsub(kw_wide_load(node->lower[axis]), kw_wide_of(upper)),
                   kw_wsub(kw_wide_of(lower), kw_wide_load(node->upper[axis])));
}

// A bit for each child that meets the box.
static inline uint32_t children_meeting(const kw_bvh_node *node, kw_bounds box) {
    kw_wide x = gaps(node, 0, box.lower.x, box.upper.x);
    kw_wide y = gaps(node, 1, box.lower.y, box.upper.y);
    kw_wide z = gaps(node, 2, box.lower.z, box.upper.z);
    return KW_ALL_LANES ^ kw_wbits(kw_wless(kw_wide_of(0.0f), kw_wmax(x, kw_wmax(y, z))));
}

static inline uint32_t first_child(const kw_bvh_node *node, uint32_t bits) {
    return node->children[kw_first_lane(bits)];
}

uint32_t kw_bvh_descend(const kw_bvh_node *nodes, const kw_bounds *box) {
    for (uint32_t index = 0;;) {
        uint32_t bits = children_meeting(&nodes[index], *box);
        if (bits == 0) {
            return KW_NONE;
        }
        uint32_t child = first_child(&nodes[index], bits);
        if ((bits & (bits - 1)) != 0 || child >= KW_BVH_LEAF) {
            return index;
        }
        index = child;
    }
}

uint32_t kw_bvh_gather(const kw_bvh_node *nodes, uint32_t root, const kw_bounds *box,
                       uint32_t places[KW_BVH_FEW]) {
    const kw_bounds wanted = *box;
    uint32_t stack[KW_BVH_STACK + 1], count = 0;
    uint32_t *top = stack;
    for (uint32_t index = root;; index = *--top) {
        const kw_bvh_node *node = &nodes[index];
        for (uint32_t bits = children_meeting(node, wanted); bits != 0; bits &= bits - 1) {
            uint32_t slot = kw_first_lane(bits), child = node->children[slot];
            if (child < KW_BVH_LEAF) {
                *top++ = child;
            } else if (count < KW_BVH_FEW) {
                places[count++] = 4 * index + slot;
            } else {
                return KW_NONE;
            }
        }
        if (top == stack) {
            return count;
        }
    }
}

// A vehicle asks about its chassis and its wheels by turns, so this has room for the last box too,
// unless that is far off. Most of the room lies the way that they have come.
static kw_bounds roomy_box(const kw_bvh_memo *memo, kw_bounds box) {
    // Of the greatest half size, and of that room.
    static const float room_share = 0.4f;
    static const float lead_share = 0.7f;
    kw_vec3 half = kw_bounds_half_size(box);
    float size = kw_max(half.x, kw_max(half.y, half.z));
    kw_bounds near = kw_bounds_grow(box, size);
    box = kw_bounds_contain(&near, &memo->last) ? kw_bounds_join(box, memo->last) : box;
    float room = room_share * size;
    kw_vec3 way = kw_limit(kw_sub(kw_bounds_center(box), kw_bounds_center(memo->roomy)), room);
    kw_bounds roomy = kw_bounds_around(kw_add_scaled(kw_bounds_center(box), way, lead_share),
                                       kw_add(kw_bounds_half_size(box), kw_splat(room)));
    return kw_bounds_join(box, roomy);
}

// Visits nodes in the order that kw_bvh_gather does.
static void memorise(const kw_bvh_node *nodes, const kw_bounds *box, kw_bvh_memo *memo) {
    memo->roomy = roomy_box(memo, *box);
    memo->count = 0;
    uint32_t stack[KW_BVH_STACK + 1];
    uint32_t *top = stack;
    for (uint32_t index = 0;; index = *--top) {
        uint32_t leaves = 0;
        for (uint32_t bits = children_meeting(&nodes[index], memo->roomy); bits != 0;
             bits &= bits - 1) {
            *top = first_child(&nodes[index], bits);
            if (*top < KW_BVH_LEAF) {
                top++;
            } else {
                leaves |= 1U << kw_first_lane(bits);
            }
        }
        if (leaves != 0 && memo->count == KW_MEMO_NODES) {
            memo->count = KW_NONE;
            return;
        }
        if (leaves != 0) {
            memo->leaves[memo->count] = (uint8_t)leaves;
            memo->nodes[memo->count++] = index;
        }
        if (top == stack) {
            return;
        }
    }
}

uint32_t kw_bvh_recall(const kw_bvh_node *nodes, uint64_t mesh, const kw_bounds *box,
                       kw_bvh_memo *memo, uint32_t places[KW_BVH_FEW]) {
    if (memo != NULL && (memo->mesh != mesh || !kw_bounds_contain(&memo->roomy, box))) {
        memo->mesh = mesh;
        memorise(nodes, box, memo);
    }
    if (memo != NULL) {
        memo->last = *box;
    }
    if (memo == NULL || memo->count == KW_NONE) {
        return kw_bvh_gather(nodes, 0, box, places);
    }
    // Nodes are tried eight at a time with no branch, since one there would be hard to predict.
    enum {
        NODES_IN_A_WORD = 32 / KW_LANES
    };
    const kw_bounds wanted = *box;
    uint32_t count = 0;
    for (uint32_t first = 0; first < memo->count; first += NODES_IN_A_WORD) {
        uint32_t met = 0;
        for (uint32_t i = kw_min_u32(memo->count, first + NODES_IN_A_WORD); i-- > first;) {
            met = met << KW_LANES |
                  (children_meeting(&nodes[memo->nodes[i]], wanted) & memo->leaves[i]);
        }
        for (; met != 0; met &= met - 1) {
            if (count == KW_BVH_FEW) {
                return KW_NONE;
            }
            uint32_t bit = kw_lowest_bit(met);
            places[count++] = KW_LANES * memo->nodes[first + bit / KW_LANES] + bit % KW_LANES;
        }
    }
    return count;
}

// A child, and the share of the travel at which it is reached.
typedef struct arrival {
    double when;
    uint32_t child;
} arrival;

// Lists the children that the passage meets, the nearest last. Returns their count.
static uint32_t list_arrivals(const kw_bvh_node *node, const kw_passage *passage, double limit,
                              arrival *list) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < 4 && node->children[i] != KW_BVH_LEAF; i++) {
        kw_period period = {0.0, limit};
        for (uint32_t axis = 0; axis < 3; axis++) {
            period = kw_period_within(period, &passage->axes[axis], (double)node->lower[axis][i],
                                      (double)node->upper[axis][i]);
        }
        if (period.from <= period.to) {
            uint32_t place = count++;
            for (; place > 0 && list[place - 1].when < period.from; place--) {
                list[place] = list[place - 1];
            }
            list[place] = (arrival){period.from, node->children[i]};
        }
    }
    return count;
}

void kw_bvh_sweep(const kw_bvh_node *nodes, uint32_t root, const kw_passage *passage, double limit,
                  kw_leaf_visitor *visit, void *context) {
    arrival stack[KW_BVH_STACK];
    stack[0] = (arrival){0.0, root};
    for (uint32_t waiting = 1; waiting > 0;) {
        arrival next = stack[--waiting];
        if (next.when > limit) {
            continue;
        }
        if (next.child >= KW_BVH_LEAF) {
            limit = visit(context, next.child);
        } else {
            waiting += list_arrivals(&nodes[next.child], passage, limit, &stack[waiting]);
        }
    }
}
