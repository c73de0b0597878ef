#include "dynamics/tree.h"

#include "base/prefetch.h"

static bool is_leaf(const kw_tree_node *node) {
    return node->children[0] == KW_NONE;
}

kw_status kw_tree_reserve(kw_tree *tree, kw_memory *memory, uint32_t leaves, kw_error *error) {
    return KW_RESERVE(memory, tree->nodes, 2 * (size_t)leaves, error);
}

static uint32_t take_node(kw_tree *tree) {
    if (tree->first_free == KW_NONE) {
        return tree->nodes.count++;
    }
    uint32_t index = tree->first_free;
    tree->first_free = tree->nodes.items[index].parent;
    return index;
}

static void free_node(kw_tree *tree, uint32_t index) {
    tree->nodes.items[index].parent = tree->first_free;
    tree->first_free = index;
}

// Hangs `child` from `parent`, or from the top, where `old` hung.
static void replace_child(kw_tree *tree, uint32_t parent, uint32_t old, uint32_t child) {
    kw_tree_node *nodes = tree->nodes.items;
    nodes[child].parent = parent;
    if (parent == KW_NONE) {
        tree->root = child;
    } else {
        nodes[parent].children[nodes[parent].children[0] == old ? 0 : 1] = child;
    }
}

static void refit(kw_tree_node *nodes, uint32_t index) {
    const kw_tree_node *first = &nodes[nodes[index].children[0]];
    const kw_tree_node *second = &nodes[nodes[index].children[1]];
    nodes[index].box = kw_bounds_join(first->box, second->box);
    nodes[index].leaves = first->leaves + second->leaves;
}

// Swaps a child with a grandchild on the other side, if that makes the node between them smaller.
// This keeps the tree shallow when items arrive in order, as the tiles of a road do.
static void rotate(kw_tree *tree, uint32_t index) {
    kw_tree_node *nodes = tree->nodes.items;
    float best_gain = 0.0f;
    uint32_t lowered = KW_NONE;
    uint32_t raised = KW_NONE;
    for (int side = 0; side < 2; side++) {
        uint32_t child = nodes[index].children[side];
        const kw_tree_node *other = &nodes[nodes[index].children[1 - side]];
        for (int i = 0; i < 2 && !is_leaf(other); i++) {
            kw_bounds joined = kw_bounds_join(nodes[child].box, nodes[other->children[1 - i]].box);
            float gain = kw_bounds_area(other->box) - kw_bounds_area(joined);
            if (gain > best_gain) {
                best_gain = gain;
                lowered = child;
                raised = other->children[i];
            }
        }
    }
    if (lowered != KW_NONE) {
        uint32_t between = nodes[raised].parent;
        replace_child(tree, index, lowered, raised);
        replace_child(tree, between, raised, lowered);
        refit(nodes, between);
    }
}

// The least area that the tree gains below `node` if `box` goes in there.
static float growth(const kw_tree_node *node, kw_bounds box) {
    float joined = kw_bounds_area(kw_bounds_join(node->box, box));
    return is_leaf(node) ? joined : joined - kw_bounds_area(node->box) + kw_bounds_area(box);
}

static uint32_t best_sibling(const kw_tree *tree, kw_bounds box) {
    const kw_tree_node *nodes = tree->nodes.items;
    uint32_t index = tree->root;
    while (!is_leaf(&nodes[index])) {
        const kw_tree_node *node = &nodes[index];
        const kw_tree_node *first = &nodes[node->children[0]];
        const kw_tree_node *second = &nodes[node->children[1]];
        float first_growth = growth(first, box);
        float second_growth = growth(second, box);
        // Pairing with this node adds one of the joined size; going lower widens this one to it.
        if (kw_bounds_area(node->box) < kw_min(first_growth, second_growth)) {
            break;
        }
        bool go_first = first_growth == second_growth ? first->leaves <= second->leaves
                                                      : first_growth < second_growth;
        index = node->children[go_first ? 0 : 1];
    }
    return index;
}

uint32_t kw_tree_insert(kw_tree *tree, kw_bounds box, uint32_t item) {
    kw_tree_node *nodes = tree->nodes.items;
    uint32_t leaf = take_node(tree);
    nodes[leaf] = (kw_tree_node){box, KW_NONE, {KW_NONE, item}, 1};
    if (tree->root == KW_NONE) {
        tree->root = leaf;
        return leaf;
    }
    uint32_t sibling = best_sibling(tree, box);
    uint32_t pair = take_node(tree);
    replace_child(tree, nodes[sibling].parent, sibling, pair);
    nodes[pair].children[0] = sibling;
    nodes[pair].children[1] = leaf;
    nodes[sibling].parent = pair;
    nodes[leaf].parent = pair;
    for (uint32_t index = pair; index != KW_NONE; index = nodes[index].parent) {
        refit(nodes, index);
        rotate(tree, index);
    }
    return leaf;
}

void kw_tree_remove(kw_tree *tree, uint32_t leaf) {
    kw_tree_node *nodes = tree->nodes.items;
    uint32_t pair = nodes[leaf].parent;
    free_node(tree, leaf);
    if (pair == KW_NONE) {
        tree->root = KW_NONE;
        return;
    }
    uint32_t above = nodes[pair].parent;
    replace_child(tree, above, pair, nodes[pair].children[nodes[pair].children[0] == leaf ? 1 : 0]);
    free_node(tree, pair);
    for (uint32_t index = above; index != KW_NONE; index = nodes[index].parent) {
        refit(nodes, index);
    }
}

kw_tree_walk kw_tree_search(const kw_tree *tree, kw_bounds box, kw_vec3 travel) {
    return (kw_tree_walk){tree, tree->root, box, kw_bounds_sweep(box, travel), travel, 1.0f};
}

// Narrows the span of shares of the travel in which two intervals on one axis overlap.
static void clip(float nearest, float farthest, float travel, float *enter, float *leave) {
    static const float rounding = 1e-5f;
    if (travel != 0.0f) {
        float one = nearest / travel;
        float other = farthest / travel;
        *enter = kw_max(*enter, kw_min(one, other) - rounding);
        *leave = kw_min(*leave, kw_max(one, other) + rounding);
    }
}

static bool meets(const kw_tree_walk *walk, const kw_bounds *box) {
    if (!kw_padded_bounds_overlap(&walk->swept, box)) {
        return false;
    }
    if (kw_is_zero(walk->travel)) {
        return true;
    }
    kw_vec3 nearest = kw_sub(box->lower, walk->box.upper);
    kw_vec3 farthest = kw_sub(box->upper, walk->box.lower);
    float enter = 0.0f;
    float leave = walk->fraction;
    clip(nearest.x, farthest.x, walk->travel.x, &enter, &leave);
    clip(nearest.y, farthest.y, walk->travel.y, &enter, &leave);
    clip(nearest.z, farthest.z, walk->travel.z, &enter, &leave);
    return enter <= leave;
}

// The node that follows all of this one's descendants. Walking by parents needs no stack, so no
// depth of tree is too great.
static uint32_t after(const kw_tree_node *nodes, uint32_t index) {
    for (uint32_t parent = nodes[index].parent; parent != KW_NONE; parent = nodes[index].parent) {
        if (nodes[parent].children[0] == index) {
            return nodes[parent].children[1];
        }
        index = parent;
    }
    return KW_NONE;
}

uint32_t kw_tree_next(kw_tree_walk *walk) {
    const kw_tree_node *nodes = walk->tree->nodes.items;
    uint32_t index = walk->next;
    while (index != KW_NONE) {
        const kw_tree_node *node = &nodes[index];
        if (!meets(walk, &node->box)) {
            index = after(nodes, index);
        } else if (!is_leaf(node)) {
            kw_prefetch(&nodes[node->children[1]], sizeof *node);
            index = node->children[0];
        } else {
            walk->next = after(nodes, index);
            return node->children[1];
        }
    }
    walk->next = KW_NONE;
    return KW_NONE;
}
