#include "geometry/bvh.h"

#include <string.h>

enum {
    BINS = 16,
    // Below this depth runs are simply quartered, which ends the longest within 13 more levels.
    HEURISTIC_DEPTH = KW_BVH_DEPTH - 14
};

// Items that lie together in the array.
typedef struct run {
    uint32_t first, count;
    kw_bounds bounds;
} run;

typedef struct bin {
    uint32_t count;
    kw_bounds bounds;
} bin;

// Sorts items into bins by their centres along one axis.
typedef struct ruler {
    uint32_t axis;
    float start, bins_per_metre;
} ruler;

static float coordinate(kw_vec3 v, uint32_t axis) {
    const float coordinates[] = {v.x, v.y, v.z};
    return coordinates[axis];
}

static uint32_t bin_of(const ruler *r, kw_vec3 center) {
    float place = (coordinate(center, r->axis) - r->start) * r->bins_per_metre;
    return (uint32_t)kw_min(place, (float)(BINS - 1));
}

static run run_of(const kw_bvh_item *items, uint32_t first, uint32_t count) {
    run made = {first, count, KW_NO_BOUNDS};
    for (uint32_t i = first; i < first + count; i++) {
        made.bounds = kw_bounds_join(made.bounds, items[i].bounds);
    }
    return made;
}

// A way to cut a run: bins below `plane` go first. Its cost is the sum, over both sides, of the
// count times the chance that a search enters.
typedef struct cut {
    float cost;
    ruler ruler;
    uint32_t plane;
} cut;

static bin merge(bin a, bin b) {
    return (bin){a.count + b.count, kw_bounds_join(a.bounds, b.bounds)};
}

static void try_planes(cut *best, const ruler *r, const bin bins[BINS], uint32_t filled) {
    uint32_t places[BINS], count = 0;
    for (uint32_t b = 0; b < BINS; b++) {
        places[count] = b;
        count += (filled >> b) & 1U;
    }
    float above[BINS];
    bin side = {0, KW_NO_BOUNDS};
    for (uint32_t i = count; i-- > 1;) {
        side = merge(side, bins[places[i]]);
        above[i] = (float)side.count * kw_bounds_area(side.bounds);
    }
    side = (bin){0, KW_NO_BOUNDS};
    for (uint32_t i = 1; i < count; i++) {
        side = merge(side, bins[places[i - 1]]);
        float cost = (float)side.count * kw_bounds_area(side.bounds) + above[i];
        if (cost < best->cost) {
            *best = (cut){cost, *r, places[i]};
        }
    }
}

// Its plane is 0 if all centres coincide.
static cut cheapest_cut(const kw_bvh_item *items, uint32_t count) {
    const float least_spread = 1e-20f;
    kw_bounds centers = KW_NO_BOUNDS;
    for (uint32_t i = 0; i < count; i++) {
        centers = kw_bounds_include(centers, kw_bounds_center(items[i].bounds));
    }
    cut best = {.cost = FLT_MAX};
    for (uint32_t axis = 0; axis < 3; axis++) {
        float start = coordinate(centers.lower, axis);
        float spread = coordinate(centers.upper, axis) - start;
        if (spread < least_spread) {
            continue;
        }
        ruler r = {axis, start, (float)BINS / spread};
        // Most runs are short, so only the bins that get an item are touched.
        bin bins[BINS];
        uint32_t filled = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t b = bin_of(&r, kw_bounds_center(items[i].bounds));
            bin one = {1, items[i].bounds};
            bins[b] = ((filled >> b) & 1U) != 0 ? merge(bins[b], one) : one;
            filled |= 1U << b;
        }
        try_planes(&best, &r, bins, filled);
    }
    return best;
}

// Reorders the items, and returns how many go to the first side: never none or all.
static uint32_t divide(kw_bvh_item *items, uint32_t count) {
    cut best = cheapest_cut(items, count);
    if (best.plane == 0) {
        return count / 2;
    }
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (bin_of(&best.ruler, kw_bounds_center(items[i].bounds)) < best.plane) {
            KW_SWAP(kw_bvh_item, items[i], items[below]);
            below++;
        }
    }
    return below;
}

// Splits the longest run until there are four, or all are leaves. Returns their count.
static uint32_t split_in_four(kw_bvh_item *items, run runs[4], bool by_area) {
    uint32_t count = 1;
    for (; count < 4; count++) {
        run *longest = &runs[0];
        for (uint32_t i = 1; i < count; i++) {
            longest = runs[i].count > longest->count ? &runs[i] : longest;
        }
        run whole = *longest;
        if (whole.count <= KW_BVH_LEAF_SIZE) {
            break;
        }
        uint32_t below = by_area ? divide(&items[whole.first], whole.count) : whole.count / 2;
        *longest = run_of(items, whole.first, below);
        runs[count] = run_of(items, whole.first + below, whole.count - below);
    }
    return count;
}

// A node that has its place in the array, and is yet to be filled.
typedef struct task {
    uint32_t node, depth;
    run items;
} task;

typedef KW_ARRAY(kw_bvh_node) node_array;

static void set_child(kw_bvh_node *node, uint32_t slot, kw_bounds bounds, uint32_t child) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        node->lower[axis][slot] = coordinate(bounds.lower, axis);
        node->upper[axis][slot] = coordinate(bounds.upper, axis);
    }
    node->children[slot] = child;
}

static kw_status grow_tree(kw_memory *memory, node_array *nodes, kw_bvh_item *items, uint32_t count,
                           kw_error *error) {
    task tasks[KW_BVH_STACK] = {{0, 1, run_of(items, 0, count)}};
    nodes->count = 1;
    for (uint32_t waiting = 1; waiting > 0;) {
        KW_TRY(KW_RESERVE(memory, *nodes, nodes->count + 4, error));
        task next = tasks[--waiting];
        run runs[4] = {next.items};
        uint32_t run_count = split_in_four(items, runs, next.depth <= HEURISTIC_DEPTH);
        for (uint32_t slot = 0; slot < 4; slot++) {
            run part = slot < run_count ? runs[slot] : (run){0, 0, KW_NO_BOUNDS};
            uint32_t child = KW_BVH_LEAF + 4 * part.first + part.count;
            if (part.count > KW_BVH_LEAF_SIZE) {
                child = nodes->count++;
                tasks[waiting++] = (task){child, next.depth + 1, part};
            }
            set_child(&nodes->items[next.node], slot, part.bounds, child);
        }
    }
    return KW_OK;
}

kw_status kw_bvh_build(kw_geometry *owner, kw_bvh_item *items, uint32_t count,
                       const kw_bvh_node **nodes, kw_error *error) {
    node_array grown = {0};
    kw_status status = grow_tree(&owner->memory, &grown, items, count, error);
    if (status == KW_OK) {
        kw_bvh_node *kept = kw_geometry_allocate(owner, grown.count, sizeof *kept, error);
        if (kept != NULL) {
            *nodes = memcpy(kept, grown.items, grown.count * sizeof *kept);
        } else {
            status = KW_ERROR_MEMORY;
        }
    }
    KW_FREE(&owner->memory, grown);
    return status;
}
