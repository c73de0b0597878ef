#include "geometry/bvh.h"

#include "base/lanes.h"

#include <string.h>

enum {
    BINS = 16,
    // Below this depth runs are simply quartered, which ends the longest within 13 more levels.
    HEURISTIC_DEPTH = KW_BVH_DEPTH - 14
};

// Bounds with the axes as lanes. The last lane means nothing.
typedef struct box {
    kw_wide lower, upper;
} box;

static inline box no_box(void) {
    return (box){kw_wide_of(FLT_MAX), kw_wide_of(-FLT_MAX)};
}

static inline box join(box a, box b) {
    return (box){kw_wmin(a.lower, b.lower), kw_wmax(a.upper, b.upper)};
}

static inline box box_of(const kw_bvh_item *item) {
    // What follows the bounds would read as a subnormal float, which is slow.
    kw_wide upper = kw_wselect(kw_wmask(7), kw_axes_of(&item->bounds.upper), kw_wide_of(0.0f));
    return (box){kw_axes_of(&item->bounds.lower), upper};
}

static inline kw_wide center_of(box b) {
    return kw_wmul(kw_wadd(b.lower, b.upper), kw_wide_of(0.5f));
}

static inline kw_bounds bounds_of(box b) {
    return (kw_bounds){kw_vec3_of(b.lower), kw_vec3_of(b.upper)};
}

// Items that lie together in the array.
typedef struct run {
    box bounds, centers;
    uint32_t first, count;
} run;

static inline run empty_run(uint32_t first) {
    return (run){no_box(), no_box(), first, 0};
}

static inline void add_to_run(run *r, box item) {
    r->bounds = join(r->bounds, item);
    r->centers = join(r->centers, (box){center_of(item), center_of(item)});
    r->count++;
}

static run run_of(const kw_bvh_item *items, uint32_t first, uint32_t count) {
    run made = empty_run(first);
    for (uint32_t i = first; i < first + count; i++) {
        add_to_run(&made, box_of(&items[i]));
    }
    return made;
}

// Sorts items into bins by their centres, along each axis.
typedef struct ruler {
    kw_wide start, bins_per_metre;
} ruler;

// Along an axis where the centres coincide, all go into the first bin.
static ruler ruler_for(const run *r) {
    kw_wide least_spread = kw_wide_of(1e-20f);
    kw_wide spread = kw_wsub(r->centers.upper, r->centers.lower);
    kw_wide scale = kw_wdiv(kw_wide_of((float)BINS), kw_wmax(spread, least_spread));
    return (ruler){r->centers.lower,
                   kw_wselect(kw_wless(spread, least_spread), kw_wide_of(0.0f), scale)};
}

// The whole part of each place is the number of the bin.
static inline kw_wide places_of(const ruler *r, box item) {
    return kw_wmin(kw_wmul(kw_wsub(center_of(item), r->start), r->bins_per_metre),
                   kw_wide_of((float)(BINS - 1)));
}

// The bins along one axis. Most runs are short, so only those with a bit in `filled` are set.
typedef struct shelf {
    box bounds[BINS];
    uint32_t counts[BINS];
    uint32_t filled;
} shelf;

static inline void shelve(shelf *s, uint32_t bin, box item) {
    bool filled = ((s->filled >> bin) & 1U) != 0;
    s->bounds[bin] = filled ? join(s->bounds[bin], item) : item;
    s->counts[bin] = filled ? s->counts[bin] + 1 : 1;
    s->filled |= 1U << bin;
}

// A way to cut a run: bins below `plane` go first. Its cost is the sum, over both sides, of the
// count times the chance that a search enters.
typedef struct cut {
    float cost;
    uint32_t axis, plane;
} cut;

static void try_planes(cut *best, uint32_t axis, const shelf *s) {
    uint32_t bins[BINS], count = 0;
    for (uint32_t b = 0; b < BINS; b++) {
        bins[count] = b;
        count += (s->filled >> b) & 1U;
    }
    float above[BINS];
    box side = no_box();
    for (uint32_t i = count, items = 0; i-- > 1;) {
        side = join(side, s->bounds[bins[i]]);
        items += s->counts[bins[i]];
        above[i] = (float)items * kw_bounds_area(bounds_of(side));
    }
    side = no_box();
    for (uint32_t i = 1, items = 0; i < count; i++) {
        side = join(side, s->bounds[bins[i - 1]]);
        items += s->counts[bins[i - 1]];
        float cost = (float)items * kw_bounds_area(bounds_of(side)) + above[i];
        if (cost < best->cost) {
            *best = (cut){cost, axis, bins[i]};
        }
    }
}

// Its plane is 0 if all centres coincide.
static cut cheapest_cut(const kw_bvh_item *items, uint32_t count, const ruler *r) {
    shelf shelves[3];
    shelves[0].filled = shelves[1].filled = shelves[2].filled = 0;
    for (uint32_t i = 0; i < count; i++) {
        box item = box_of(&items[i]);
        kw_vec3 places = kw_vec3_of(places_of(r, item));
        shelve(&shelves[0], (uint32_t)places.x, item);
        shelve(&shelves[1], (uint32_t)places.y, item);
        shelve(&shelves[2], (uint32_t)places.z, item);
    }
    cut best = {.cost = FLT_MAX};
    for (uint32_t axis = 0; axis < 3; axis++) {
        try_planes(&best, axis, &shelves[axis]);
    }
    return best;
}

// Reorders the items of `whole`, leaves it the first side and returns the other. Neither is empty.
// This is done at every level of the tree, so it reads the items only twice.
static run divide(kw_bvh_item *items, run *whole, bool by_area) {
    uint32_t first = whole->first, count = whole->count;
    ruler r = ruler_for(whole);
    cut best = by_area ? cheapest_cut(&items[first], count, &r) : (cut){0};
    if (best.plane == 0) {
        *whole = run_of(items, first, count / 2);
        return run_of(items, first + count / 2, count - count / 2);
    }
    kw_wide plane = kw_wide_of((float)best.plane);
    run below = empty_run(first), above = empty_run(first);
    for (uint32_t i = first; i < first + count; i++) {
        box item = box_of(&items[i]);
        if (((kw_wbits(kw_wless(places_of(&r, item), plane)) >> best.axis) & 1U) != 0) {
            KW_SWAP(kw_bvh_item, items[i], items[above.first]);
            above.first++;
            add_to_run(&below, item);
        } else {
            add_to_run(&above, item);
        }
    }
    *whole = below;
    return above;
}

// Splits the longest run until there are four, or all are leaves.
static void split_in_four(kw_bvh_item *items, run runs[4], bool by_area) {
    for (uint32_t count = 1; count < 4; count++) {
        run *longest = &runs[0];
        for (uint32_t i = 1; i < count; i++) {
            longest = runs[i].count > longest->count ? &runs[i] : longest;
        }
        if (longest->count <= KW_BVH_LEAF_SIZE) {
            break;
        }
        runs[count] = divide(items, longest, by_area);
    }
}

// A node that has its place in the array, and is yet to be filled.
typedef struct task {
    run items;
    uint32_t node, depth;
} task;

static void set_child(kw_bvh_node *node, uint32_t slot, box bounds, uint32_t child) {
    float lower[KW_LANES], upper[KW_LANES];
    kw_wide_store(lower, bounds.lower);
    kw_wide_store(upper, bounds.upper);
    for (uint32_t axis = 0; axis < 3; axis++) {
        node->lower[axis][slot] = lower[axis];
        node->upper[axis][slot] = upper[axis];
    }
    node->children[slot] = child;
}

// Returns the count of nodes.
static uint32_t grow_tree(kw_bvh_node *nodes, kw_bvh_item *items, uint32_t count) {
    task tasks[KW_BVH_STACK];
    tasks[0] = (task){run_of(items, 0, count), 0, 1};
    uint32_t node_count = 1;
    for (uint32_t waiting = 1; waiting > 0;) {
        task next = tasks[--waiting];
        run runs[4] = {next.items, empty_run(0), empty_run(0), empty_run(0)};
        split_in_four(items, runs, next.depth <= HEURISTIC_DEPTH);
        for (uint32_t slot = 0; slot < 4; slot++) {
            const run *part = &runs[slot];
            uint32_t child = KW_BVH_LEAF + 4 * part->first + part->count;
            if (part->count > KW_BVH_LEAF_SIZE) {
                child = node_count++;
                tasks[waiting++] = (task){*part, child, next.depth + 1};
            }
            set_child(&nodes[next.node], slot, part->bounds, child);
        }
    }
    return node_count;
}

// With B nodes that have only leaves and U that have more, the U have four children each, so
// 3 U + 1 = B + L for their L leaves. Each of the B holds three items or more, so 3 B + L <= count.
// U + B is then at most 4/9 of the count, unless the root is all.
static uint32_t most_nodes(uint32_t count) {
    _Static_assert(KW_BVH_LEAF_SIZE >= 2, "a node holds three items or more");
    return 4 * count / 9 + 1;
}

kw_status kw_bvh_build(kw_geometry *owner, kw_bvh_item *items, uint32_t count,
                       const kw_bvh_node **nodes, kw_error *error) {
    kw_bvh_node *draft = kw_allocate(&owner->memory, most_nodes(count), sizeof *draft, error);
    if (draft == NULL) {
        return KW_ERROR_MEMORY;
    }
    uint32_t node_count = grow_tree(draft, items, count);
    kw_bvh_node *kept = kw_geometry_allocate(owner, node_count, sizeof *kept, error);
    if (kept != NULL) {
        *nodes = memcpy(kept, draft, node_count * sizeof *kept);
    }
    kw_release(&owner->memory, draft, most_nodes(count), sizeof *draft);
    return kept != NULL ? KW_OK : KW_ERROR_MEMORY;
}
