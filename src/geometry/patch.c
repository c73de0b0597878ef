#include "geometry/patch.h"

// A patch narrower than this share of its length is a line.
#define THIN 1e-3f
// In metres. A point this much deeper than those of the outline is kept in place of one.
#define DEEPER 1e-3f
// In metres.
#define SAME_POINT 1e-4f

void kw_patch_start(kw_patch *patch, kw_point normal, bool on_face) {
    patch->normal = kw_narrow(normal);
    patch->on_face = on_face;
    patch->count = 0;
    patch->lowest = FLT_MAX;
}

static uint32_t farthest_along(const kw_patch *patch, kw_vec3 direction) {
    uint32_t farthest = 0;
    float most = -FLT_MAX;
    for (uint32_t i = 0; i < patch->count; i++) {
        float reach = kw_dot(patch->points[i].on_a, direction);
        if (reach > most) {
            most = reach;
            farthest = i;
        }
    }
    return farthest;
}

static float squared_between(const kw_patch *patch, uint32_t i, uint32_t j) {
    kw_vec3 between = kw_sub(patch->points[i].on_a, patch->points[j].on_a);
    return kw_length_squared(kw_flatten(between, patch->normal));
}

static uint32_t farthest_from(const kw_patch *patch, uint32_t from) {
    uint32_t farthest = from;
    float most = 0.0f;
    for (uint32_t i = 0; i < patch->count; i++) {
        float squared = squared_between(patch, i, from);
        if (squared > most) {
            most = squared;
            farthest = i;
        }
    }
    return farthest;
}

static uint32_t deepest_point(const kw_patch *patch) {
    uint32_t deepest = 0;
    for (uint32_t i = 1; i < patch->count; i++) {
        if (patch->points[i].separation < patch->points[deepest].separation) {
            deepest = i;
        }
    }
    return deepest;
}

// `kept` has a bit for each point.
static void keep_only(kw_patch *patch, uint32_t kept) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < patch->count; i++) {
        if ((kept >> i & 1U) != 0) {
            patch->points[count++] = patch->points[i];
        }
    }
    patch->count = count;
}

// A direction across the normal that is square to no edge which is likely in a level, so that the
// point farthest along it does not flicker between the ends of one.
static kw_vec3 skew_direction(kw_vec3 normal) {
    const float cosine = 0.96f, sine = 0.28f;
    kw_vec3 side = kw_perpendicular(normal);
    return kw_add_scaled(kw_scale(side, cosine), kw_cross(normal, side), sine);
}

// Keeps the farthest point in each of eight directions. No corner that turns by more than 45
// degrees is ever lost, in whatever order the points come.
static void keep_outline(kw_patch *patch) {
    kw_vec3 u = skew_direction(patch->normal);
    kw_vec3 v = kw_cross(patch->normal, u);
    const kw_vec3 directions[] = {u, v, kw_add(u, v), kw_sub(u, v)};
    uint32_t kept = 1U << deepest_point(patch);
    for (uint32_t i = 0; i < KW_COUNT_OF(directions); i++) {
        kept |= 1U << farthest_along(patch, directions[i]);
        kept |= 1U << farthest_along(patch, kw_neg(directions[i]));
    }
    keep_only(patch, kept);
}

void kw_patch_add(kw_patch *patch, kw_manifold_point point) {
    if (patch->count == KW_PATCH_POINTS) {
        keep_outline(patch);
    }
    patch->points[patch->count++] = point;
    patch->lowest = kw_min(patch->lowest, point.separation);
}

void kw_patch_merge(kw_patch *patch, const kw_patch *other) {
    for (uint32_t k = 0; k < other->count; k++) {
        bool known = false;
        for (uint32_t i = 0; i < patch->count && !known; i++) {
            kw_vec3 between = kw_sub(patch->points[i].on_a, other->points[k].on_a);
            known = kw_length_squared(between) < SAME_POINT * SAME_POINT;
        }
        if (!known) {
            kw_patch_add(patch, other->points[k]);
        }
    }
}

// The corners of the widest quadrilateral, as a bit for each point. A thin patch has fewer.
static uint32_t widest_corners(const kw_patch *patch) {
    uint32_t first = farthest_from(patch, farthest_along(patch, skew_direction(patch->normal)));
    uint32_t second = farthest_from(patch, first);
    kw_vec3 from = patch->points[first].on_a;
    kw_vec3 aside = kw_cross(patch->normal, kw_sub(patch->points[second].on_a, from));
    uint32_t kept = 1U << first | 1U << second;
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t corner = farthest_along(patch, aside);
        float area = kw_dot(kw_sub(patch->points[corner].on_a, from), aside);
        kept |= area > THIN * kw_length_squared(aside) ? 1U << corner : 0;
        aside = kw_neg(aside);
    }
    return kept;
}

void kw_patch_reduce(kw_patch *patch) {
    if (patch->count <= KW_MANIFOLD_POINTS) {
        return;
    }
    uint32_t kept = widest_corners(patch);
    uint32_t deepest = deepest_point(patch);
    uint32_t nearest = KW_NONE, kept_count = 0;
    float lowest_kept = FLT_MAX;
    for (uint32_t i = 0; i < patch->count; i++) {
        if ((kept >> i & 1U) == 0) {
            continue;
        }
        kept_count++;
        lowest_kept = kw_min(lowest_kept, patch->points[i].separation);
        if (nearest == KW_NONE ||
            squared_between(patch, i, deepest) < squared_between(patch, nearest, deepest)) {
            nearest = i;
        }
    }
    if (patch->lowest < lowest_kept - DEEPER) {
        kept &= kept_count == KW_MANIFOLD_POINTS ? ~(1U << nearest) : ~0U;
        kept |= 1U << deepest;
    }
    keep_only(patch, kept);
}
