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
    MOST_TRIANGLES = 8
};

// The rays in the mesh's unscaled axes, about a point that a float holds exactly.
typedef struct sight {
    kw_wide3 anchor;
    kw_wide_ray ray;
    kw_wide length;
    kw_wide longest_squared;
} sight;

// The triangles near each ray. Short lists are filled up with triangle 0, whose answer is ignored.
typedef struct shortlist {
    uint32_t indices[MOST_TRIANGLES][KW_LANES];
    // A bit for each lane that has a triangle in that round.
    uint8_t lanes[MOST_TRIANGLES + 1];
    uint32_t crowded;
} shortlist;

typedef struct findings {
    kw_wide fraction, round;
    // Toward the front, at any length.
    kw_wide3 area;
    uint32_t unsure;
} findings;

static inline void list_triangles(shortlist *list, uint32_t lane, const uint32_t *leaves,
                                  uint32_t leaf_count) {
    uint32_t round = 0;
    for (uint32_t i = 0; i < leaf_count; i++) {
        for (uint32_t index = kw_leaf_first(leaves[i]); index < kw_leaf_end(leaves[i]); index++) {
            if (round == MOST_TRIANGLES) {
                list->crowded |= 1U << lane;
                return;
            }
            list->indices[round][lane] = index;
            list->lanes[round++] |= (uint8_t)(1U << lane);
        }
    }
}

static inline void search_tree(shortlist *list, const kw_bvh_node *nodes, const sight *s,
                               uint32_t wanted) {
    // Rounding keeps order, so these meet every box of floats that the rays do.
    kw_wide3 from = kw_wadd3(s->anchor, s->ray.start);
    kw_wide3 to = kw_wadd3(s->anchor, kw_wadd3(s->ray.start, s->ray.travel));
    kw_wide lower[KW_LANES] = {kw_wmin(from.x, to.x), kw_wmin(from.y, to.y), kw_wmin(from.z, to.z),
                               to.z};
    kw_wide upper[KW_LANES] = {kw_wmax(from.x, to.x), kw_wmax(from.y, to.y), kw_wmax(from.z, to.z),
                               to.z};
    kw_wide_transpose(&lower[0], &lower[1], &lower[2], &lower[3]);
    kw_wide_transpose(&upper[0], &upper[1], &upper[2], &upper[3]);
    kw_bounds all = {kw_vec3_of(kw_wmin(kw_wmin(lower[0], lower[1]), kw_wmin(lower[2], lower[3]))),
                     kw_vec3_of(kw_wmax(kw_wmax(upper[0], upper[1]), kw_wmax(upper[2], upper[3])))};
    // The rays go down the tree together for as long as their ways are the same.
    uint32_t root = kw_bvh_descend(nodes, &all);
    for (; root != KW_NONE && wanted != 0; wanted &= wanted - 1) {
        uint32_t lane = kw_first_lane(wanted), leaves[KW_BVH_FEW];
        kw_bounds box = {kw_vec3_of(lower[lane]), kw_vec3_of(upper[lane])};
        uint32_t count = kw_bvh_gather(nodes, root, &box, leaves);
        if (count == KW_NONE) {
            list->crowded |= 1U << lane;
        } else {
            list_triangles(list, lane, leaves, count);
        }
    }
}

static inline kw_wide3 corner_of(const kw_mesh_triangle *triangles, const uint32_t *indices,
                                 int corner) {
    return kw_wide3_from(kw_load_corner(&triangles[indices[0]], corner),
                         kw_load_corner(&triangles[indices[1]], corner),
                         kw_load_corner(&triangles[indices[2]], corner),
                         kw_load_corner(&triangles[indices[3]], corner));
}

static inline void try_round(const sight *s, const kw_mesh_triangle *triangles,
                             const shortlist *list, uint32_t round, findings *found) {
    const kw_wide half = kw_wide_of(0.5f);
    kw_wide3 first = corner_of(triangles, list->indices[round], 0);
    kw_wide3 u = kw_wsub3(corner_of(triangles, list->indices[round], 1), first);
    kw_wide3 v = kw_wsub3(corner_of(triangles, list->indices[round], 2), first);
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
    uint32_t near = list->lanes[round] & ~kw_wbits(kw_wless(inset, kw_wneg(error)));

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
    found->round = kw_wselect(nearer, kw_wide_of((float)(int32_t)round), found->round);
    found->area = kw_wselect3(nearer, area, found->area);
}

static void smooth(const kw_shape *shape, const kw_point *origin, uint32_t index,
                   const kw_cast *cast, kw_cast_hit *hit) {
    kw_vec3 facet = kw_facet_normal(shape, index);
    kw_vec3 blended = kw_triangle_normal(shape, index, *origin, hit->point);
    kw_smooth_hit(cast, kw_scale(blended, kw_sign(kw_dot(facet, hit->normal))), hit);
}

kw_settled kw_settle_on_mesh(const kw_shape *shape, const kw_point *origin, const kw_cast *casts,
                             kw_cast_hit *hits, uint32_t wanted) {
    const kw_mesh *mesh = shape->geometry->mesh;
    kw_point shrink = kw_dreciprocal(kw_widen(shape->scale)), at = kw_dmul(*origin, shrink);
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

    shortlist list = {0};
    search_tree(&list, mesh->nodes, &s, wanted);
    findings found = {.fraction = kw_wide_of(KW_CAST_MISS), .unsure = list.crowded};
    for (uint32_t round = 0; list.lanes[round] != 0; round++) {
        try_round(&s, mesh->triangles, &list, round, &found);
    }

    kw_wide side = kw_wide_sign(kw_wneg(kw_wdot(found.area, s.ray.travel)));
    kw_wide3 normal = kw_wide3_unit(kw_wide3_stretch(kw_wscale3(found.area, side), factor));
    uint32_t hit = kw_wbits(kw_wless(found.fraction, kw_wide_of(KW_CAST_MISS)));
    // A ray goes on through a surface that it refuses, and may find another.
    uint32_t sure = wanted & ~(found.unsure | (hit & kw_rays_refusing(casts, normal)));
    uint32_t replaced =
        kw_report_rays(&given, found.fraction, normal, shape->surface, sure & hit, hits);
    for (uint32_t left = replaced; left != 0; left &= left - 1) {
        uint32_t lane = kw_first_lane(left);
        uint32_t index = list.indices[(int32_t)kw_lane(found.round, lane)][lane];
        hits[lane].surface += mesh->triangles[index].surface;
        if (mesh->normals != NULL) {
            smooth(shape, origin, index, &casts[lane], &hits[lane]);
        }
    }
    return (kw_settled){sure, replaced};
}
