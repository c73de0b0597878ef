// Each lane tries its own ray on the few triangles near it. A ray that passes within rounding of an
// edge is not settled here, so the watertight search decides every close call.
#include "geometry/ray_lanes.h"

#include "geometry/facets.h"

// Of the product of a triple product's three lengths: more than it can lose to rounding.
#define ROUNDING (16.0f * FLT_EPSILON)
// Hits are precise enough in float on triangles whose edges are shorter than this, in metres, and
// which the ray sees as wider than this share of their length.
#define LONGEST_EDGE 16.0f
#define THINNEST 0.03f
// A hit within this share of either end of a ray is a close call.
#define NEAR_END 1e-5f

enum {
    MOST_LEAVES = 6
};

_Static_assert(KW_BVH_LEAF_SIZE == 2, "a leaf is tried in two steps");

// The rays in the mesh's unscaled axes, about a point that a float holds exactly.
typedef struct sight {
    kw_wide3 anchor;
    kw_wide_ray ray;
    kw_wide length;
    kw_wide longest_squared;
} sight;

// The leaves near each ray, which take turns.
typedef struct shortlist {
    uint32_t counts[KW_LANES];
    uint32_t leaves[KW_BVH_FEW + 1][KW_LANES];
} shortlist;

// A bit for each lane that has a leaf in this turn.
static inline uint32_t lanes_in_turn(const shortlist *list, uint32_t turn) {
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < KW_LANES; lane++) {
        lanes |= (uint32_t)(list->counts[lane] > turn) << lane;
    }
    return lanes;
}

typedef struct findings {
    kw_wide fraction;
    uint32_t triangles[KW_LANES];
    // Toward the front, at any length.
    kw_wide3 area;
    uint32_t unsure;
} findings;

// Rounding keeps order, so these meet every box of floats that the rays do.
typedef struct ray_boxes {
    kw_wide3 lower, upper;
} ray_boxes;

static inline ray_boxes boxes_of(const sight *s) {
    kw_wide3 from = kw_wadd3(s->anchor, s->ray.start);
    kw_wide3 to = kw_wadd3(s->anchor, kw_wadd3(s->ray.start, s->ray.travel));
    return (ray_boxes){{kw_wmin(from.x, to.x), kw_wmin(from.y, to.y), kw_wmin(from.z, to.z)},
                       {kw_wmax(from.x, to.x), kw_wmax(from.y, to.y), kw_wmax(from.z, to.z)}};
}

static inline kw_bounds box_round_all(ray_boxes boxes) {
    kw_wide3 low = boxes.lower, high = boxes.upper;
    kw_wide low_w = low.z, high_w = high.z;
    kw_wide_transpose(&low.x, &low.y, &low.z, &low_w);
    kw_wide_transpose(&high.x, &high.y, &high.z, &high_w);
    return (kw_bounds){kw_vec3_of(kw_wmin(kw_wmin(low.x, low.y), kw_wmin(low.z, low_w))),
                       kw_vec3_of(kw_wmax(kw_wmax(high.x, high.y), kw_wmax(high.z, high_w)))};
}

// Along one axis: above zero if the child is apart from a ray's box.
static inline kw_wide gaps(const kw_bvh_node *node, uint32_t slot, int axis, kw_wide lower,
                           kw_wide upper) {
    return kw_wmax(kw_wsub(kw_wide_of(node->lower[axis][slot]), upper),
                   kw_wsub(lower, kw_wide_of(node->upper[axis][slot])));
}

// Gives each of these lanes the leaves in `box` that meet its own. False if there are too many.
static bool list_leaves(shortlist *list, const kw_geometry *mesh, kw_bvh_memo *memo,
                        const ray_boxes *boxes, const kw_bounds *box, uint32_t lanes) {
    const kw_bvh_node *nodes = mesh->mesh->nodes;
    uint32_t places[KW_BVH_FEW], count = kw_bvh_recall(nodes, mesh->hash, box, memo, places);
    for (uint32_t i = 0; count != KW_NONE && i < count; i++) {
        const kw_bvh_node *node = &nodes[places[i] / 4];
        uint32_t slot = places[i] % 4;
        kw_prefetch_leaf(mesh->mesh, node->children[slot]);
        kw_wide gap = kw_wmax(gaps(node, slot, 0, boxes->lower.x, boxes->upper.x),
                              kw_wmax(gaps(node, slot, 1, boxes->lower.y, boxes->upper.y),
                                      gaps(node, slot, 2, boxes->lower.z, boxes->upper.z)));
        uint32_t meeting = lanes & ~kw_wbits(kw_wless(kw_wide_of(0.0f), gap));
        // Each lane is given it, and only those that meet it count it: a branch would be a guess.
        for (uint32_t lane = 0; lane < KW_LANES; lane++) {
            list->leaves[list->counts[lane]][lane] = node->children[slot];
            list->counts[lane] += meeting >> lane & 1U;
        }
    }
    return count != KW_NONE;
}

// Returns a bit for each lane that has too many leaves.
static inline uint32_t search_tree(shortlist *list, const kw_placed *target, const sight *s,
                                   uint32_t wanted) {
    const ray_boxes boxes = boxes_of(s);
    uint32_t crowded = 0;
    const kw_geometry *mesh = target->shape->geometry;
    kw_bounds all = box_round_all(boxes);
    if (!list_leaves(list, mesh, target->memo, &boxes, &all, wanted)) {
        for (; wanted != 0; wanted &= wanted - 1) {
            uint32_t lane = kw_first_lane(wanted);
            kw_bounds box = {kw_vector_in(boxes.lower, lane), kw_vector_in(boxes.upper, lane)};
            crowded |= list_leaves(list, mesh, NULL, &boxes, &box, 1U << lane) ? 0 : 1U << lane;
        }
    }
    return crowded | lanes_in_turn(list, MOST_LEAVES);
}

static inline kw_wide3 corner_of(const kw_mesh_triangle *triangles, const uint32_t *indices,
                                 int corner) {
    return kw_wide3_from(kw_load_corner(&triangles[indices[0]], corner),
                         kw_load_corner(&triangles[indices[1]], corner),
                         kw_load_corner(&triangles[indices[2]], corner),
                         kw_load_corner(&triangles[indices[3]], corner));
}

// A triangle for each of the lanes with a bit in `lanes`.
static inline void try_triangles(const sight *s, const kw_mesh_triangle *triangles,
                                 const uint32_t indices[KW_LANES], uint32_t lanes,
                                 findings *found) {
    const kw_wide half = kw_wide_of(0.5f);
    kw_wide3 first = corner_of(triangles, indices, 0);
    kw_wide3 u = kw_wsub3(corner_of(triangles, indices, 1), first);
    kw_wide3 v = kw_wsub3(corner_of(triangles, indices, 2), first);
    first = kw_wsub3(kw_wsub3(first, s->anchor), s->ray.start);
    kw_wide3 area = kw_wcross(u, v), swept = kw_wcross(first, s->ray.travel);

    // The weights of the corners where the ray meets the plane, each times `climb`.
    kw_wide climb = kw_wdot(area, s->ray.travel);
    kw_wide b = kw_wdot(v, swept), c = kw_wneg(kw_wdot(u, swept));
    kw_wide a = kw_wsub(climb, kw_wadd(b, c));
    kw_wide inset = kw_wmax(kw_wmin(a, kw_wmin(b, c)), kw_wneg(kw_wmax(a, kw_wmax(b, c))));
    kw_wide squared = kw_wmax(kw_wdot(u, u), kw_wdot(v, v));
    kw_wide lengths = kw_wsqrt(kw_wmul(squared, kw_wadd(squared, kw_wdot(first, first))));
    kw_wide error = kw_wmul(kw_wmul(lengths, s->length), kw_wide_of(ROUNDING));
    uint32_t near = lanes & ~kw_wbits(kw_wless(inset, kw_wneg(error)));
    if (near == 0) {
        return;
    }

    kw_mask inside = kw_wless(error, inset);
    kw_wide fraction = kw_wdiv(kw_wdot(area, first), kw_wselect(inside, climb, half));
    kw_wide from_end = kw_wsub(half, kw_wabs(kw_wsub(fraction, half)));
    kw_mask wide_enough =
        kw_wless(kw_wmul(kw_wmul(squared, s->length), kw_wide_of(THINNEST)), kw_wabs(climb));
    kw_mask precise = kw_wboth(kw_wboth(wide_enough, kw_wless(squared, s->longest_squared)),
                               kw_wless(kw_wide_of(NEAR_END), kw_wabs(from_end)));
    found->unsure |= near & ~kw_wbits(kw_wboth(inside, precise));

    kw_mask nearer = kw_wboth(kw_wboth(kw_wmask(near), kw_wless(kw_wide_of(0.0f), from_end)),
                              kw_wless(fraction, found->fraction));
    found->fraction = kw_wselect(nearer, fraction, found->fraction);
    found->area = kw_wselect3(nearer, area, found->area);
    for (uint32_t lane = 0, bits = kw_wbits(nearer); lane < KW_LANES; lane++) {
        uint32_t taken = 0U - (bits >> lane & 1U);
        found->triangles[lane] = (indices[lane] & taken) | (found->triangles[lane] & ~taken);
    }
}

// Lanes that have no leaf in a turn try the mesh's first triangle, and the answer is ignored.
static inline void try_leaves(const sight *s, const kw_mesh_triangle *triangles,
                              const shortlist *list, findings *found) {
    for (uint32_t turn = 0; turn < MOST_LEAVES; turn++) {
        uint32_t lanes = lanes_in_turn(list, turn), pairs = 0, indices[KW_LANES];
        if (lanes == 0) {
            return;
        }
        for (uint32_t lane = 0; lane < KW_LANES; lane++) {
            uint32_t leaf = list->leaves[turn][lane] & (0U - (lanes >> lane & 1U));
            leaf |= KW_BVH_LEAF;
            indices[lane] = kw_leaf_first(leaf);
            pairs |= (uint32_t)(kw_leaf_end(leaf) - kw_leaf_first(leaf) == 2) << lane;
        }
        for (uint32_t step = pairs; lanes != 0; lanes = step, step = 0) {
            try_triangles(s, triangles, indices, lanes, found);
            for (uint32_t lane = 0; lane < KW_LANES; lane++) {
                indices[lane] += step >> lane & 1U;
            }
        }
    }
}

static void smooth(const kw_shape *shape, const kw_point *origin, uint32_t index,
                   const kw_cast *cast, kw_cast_hit *hit) {
    kw_vec3 facet = kw_facet_normal(shape, index);
    kw_vec3 blended = kw_triangle_normal(shape, index, *origin, hit->point);
    kw_smooth_hit(cast, kw_scale(blended, kw_sign(kw_dot(facet, hit->normal))), hit);
}

kw_settled kw_settle_on_mesh(const kw_placed *target, const kw_point *origin, const kw_cast *casts,
                             kw_cast_hit *hits, uint32_t wanted) {
    const kw_shape *shape = target->shape;
    const kw_mesh *mesh = shape->geometry->mesh;
    kw_point shrink =
        kw_is_unscaled(shape) ? (kw_point){1.0, 1.0, 1.0} : kw_dreciprocal(kw_widen(shape->scale));
    kw_point at = kw_dmul(*origin, shrink);
    kw_vec3 anchor = kw_narrow(at);
    kw_wide3 factor = kw_wide3_of(kw_narrow(shrink));
    float longest = LONGEST_EDGE / kw_max(shape->scale.x, kw_max(shape->scale.y, shape->scale.z));
    const kw_wide_ray given = kw_wide_ray_of(casts);
    sight s = {.anchor = kw_wide3_of(anchor),
               .ray = {kw_wadd3(kw_wide3_stretch(given.start, factor),
                                kw_wide3_of(kw_offset(kw_widen(anchor), at))),
                       kw_wide3_stretch(given.travel, factor)}};
    s.length = kw_wsqrt(kw_wdot(s.ray.travel, s.ray.travel));
    s.longest_squared = kw_wide_of(longest * longest);

    shortlist list;
    memset(list.counts, 0, sizeof list.counts);
    memset(list.leaves, 0, MOST_LEAVES * sizeof *list.leaves);
    findings found = {.fraction = kw_wide_of(KW_CAST_MISS),
                      .unsure = search_tree(&list, target, &s, wanted)};
    try_leaves(&s, mesh->triangles, &list, &found);

    kw_wide side = kw_wide_sign(kw_wneg(kw_wdot(found.area, s.ray.travel)));
    kw_wide3 normal = kw_wide3_unit(kw_wide3_stretch(kw_wscale3(found.area, side), factor));
    uint32_t hit = kw_wbits(kw_wless(found.fraction, kw_wide_of(KW_CAST_MISS)));
    // A ray goes on through a surface that it refuses, and may find another.
    uint32_t sure = wanted & ~(found.unsure | (hit & kw_rays_refusing(casts, normal)));
    uint32_t replaced =
        kw_report_rays(&given, found.fraction, normal, shape->surface, sure & hit, hits);
    for (uint32_t left = replaced; left != 0; left &= left - 1) {
        uint32_t lane = kw_first_lane(left);
        uint32_t index = found.triangles[lane];
        hits[lane].surface += mesh->triangles[index].surface;
        if (mesh->normals != NULL) {
            smooth(shape, origin, index, &casts[lane], &hits[lane]);
        }
    }
    return (kw_settled){sure, replaced};
}
