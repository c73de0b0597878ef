#include "geometry/cast.h"

#include "geometry/ray.h"
#include "geometry/ray_lanes.h"
#include "geometry/sweep.h"

static void turn_rays(const kw_mat3 *axes, kw_ray *rays, uint32_t count) {
    for (kw_ray *ray = rays; ray < rays + count; ray++) {
        ray->start = kw_dunapply(axes, ray->start);
        ray->travel = kw_dunapply(axes, ray->travel);
        ray->facing = kw_mat3_unapply(axes, ray->facing);
    }
}

static void trace_rays(const kw_shape *shape, kw_ray *rays, uint32_t count) {
    if (shape->type == KW_SHAPE_HEIGHT_FIELD) {
        kw_rays_at_height_field(shape, rays, count);
    } else if (shape->type == KW_SHAPE_MESH) {
        kw_rays_at_mesh(shape, rays, count);
    } else {
        kw_rays_at_solid(shape, rays, count);
    }
}

// Runs the casts that have a bit in `chosen`, whose origin is at `offset` from the target's.
static uint32_t cast_rays(const kw_placed *target, kw_point offset, const kw_cast *casts,
                          uint32_t chosen, kw_cast_hit *hits) {
    kw_ray rays[KW_MAX_CASTS];
    uint32_t sources[KW_MAX_CASTS], count = 0, replaced = 0;
    for (uint32_t i = 0; chosen != 0; i++, chosen /= 2) {
        if (chosen % 2 == 1) {
            kw_ray *ray = &rays[count];
            ray->start = kw_move(offset, casts[i].start);
            ray->travel = kw_widen(casts[i].travel);
            ray->facing = casts[i].facing;
            ray->min_facing = casts[i].min_facing;
            ray->fraction = (double)hits[i].fraction;
            sources[count++] = i;
        }
    }
    bool turned = kw_is_turned(&target->axes);
    if (turned) {
        turn_rays(&target->axes, rays, count);
    }
    trace_rays(target->shape, rays, count);
    for (uint32_t r = 0; r < count; r++) {
        const kw_ray *ray = &rays[r];
        uint32_t i = sources[r];
        if ((float)ray->fraction < hits[i].fraction) {
            kw_point point =
                kw_dadd_scaled(kw_widen(casts[i].start), kw_widen(casts[i].travel), ray->fraction);
            kw_vec3 normal = turned ? kw_mat3_apply(&target->axes, ray->normal) : ray->normal;
            hits[i] = (kw_cast_hit){(float)ray->fraction, kw_narrow(point), normal,
                                    ray->surface + target->shape->surface, false};
            replaced |= 1U << i;
        }
    }
    return replaced;
}

static kw_settled settle_lanes(const kw_placed *target, const kw_point *offset,
                               const kw_cast *casts, kw_cast_hit *hits, uint32_t wanted) {
    return target->shape->type == KW_SHAPE_MESH
               ? kw_settle_on_mesh(target, offset, casts, hits, wanted)
               : kw_settle_on_field(target->shape, offset, casts, hits, wanted);
}

// For fewer casts than there are lanes.
static kw_settled settle_few(const kw_placed *target, const kw_point *offset, const kw_cast *casts,
                             uint32_t count, kw_cast_hit *hits, uint32_t wanted) {
    kw_cast padded[KW_LANES];
    kw_cast_hit found[KW_LANES];
    for (uint32_t lane = 0; lane < KW_LANES; lane++) {
        padded[lane] = casts[kw_min_u32(lane, count - 1)];
        found[lane] = hits[kw_min_u32(lane, count - 1)];
    }
    kw_settled settled = settle_lanes(target, offset, padded, found, wanted);
    for (uint32_t lane = 0; lane < count; lane++) {
        if ((settled.replaced >> lane & 1U) != 0) {
            hits[lane] = found[lane];
        }
    }
    return settled;
}

static inline uint32_t ray_bits(const kw_cast *casts, uint32_t count) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        bits |= casts[i].shape == NULL ? 1U << i : 0;
    }
    return bits;
}

static bool suits_lanes(const kw_placed *target) {
    return !kw_shape_is_solid(target->shape) && !kw_is_turned(&target->axes);
}

static uint32_t cast_mixture(const kw_placed *target, const kw_point *origin, const kw_cast *casts,
                             uint32_t count, kw_cast_hit *hits) {
    uint32_t rays = ray_bits(casts, count);
    uint32_t replaced = kw_cast_shapes_against(target, *origin, casts, count, hits);
    kw_point offset = kw_dsub(*origin, target->origin);
    for (uint32_t first = 0; first < count && rays != 0 && suits_lanes(target); first += KW_LANES) {
        uint32_t wanted = rays >> first & KW_ALL_LANES, left = count - first;
        if (wanted != 0) {
            kw_settled settled =
                left < KW_LANES
                    ? settle_few(target, &offset, &casts[first], left, &hits[first], wanted)
                    : settle_lanes(target, &offset, &casts[first], &hits[first], wanted);
            rays &= ~(settled.sure << first);
            replaced |= settled.replaced << first;
        }
    }
    return rays != 0 ? replaced | cast_rays(target, offset, casts, rays, hits) : replaced;
}

uint32_t kw_cast_against(const kw_placed *target, kw_point origin, const kw_cast *casts,
                         uint32_t count, kw_cast_hit *hits) {
    bool four_rays = count == KW_LANES && ray_bits(casts, KW_LANES) == KW_ALL_LANES;
    if (!four_rays || !suits_lanes(target)) {
        return cast_mixture(target, &origin, casts, count, hits);
    }
    kw_point offset = kw_dsub(origin, target->origin);
    kw_settled settled = settle_lanes(target, &offset, casts, hits, KW_ALL_LANES);
    uint32_t left = KW_ALL_LANES & ~settled.sure;
    return settled.replaced | (left != 0 ? cast_rays(target, offset, casts, left, hits) : 0);
}

kw_bounds kw_cast_bounds(const kw_cast *cast) {
    kw_bounds box = {cast->start, cast->start};
    if (cast->shape != NULL) {
        kw_mat3 axes = kw_mat3_from_quat(cast->rotation);
        kw_bounds turned = kw_shape_turned_bounds(cast->shape, &axes);
        box = (kw_bounds){kw_add(box.lower, turned.lower), kw_add(box.upper, turned.upper)};
    }
    return kw_bounds_sweep(box, cast->travel);
}
