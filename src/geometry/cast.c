#include "geometry/cast.h"

#include "geometry/ray.h"
#include "geometry/sweep.h"

// Most ground is not turned. For a rotation, these five entries fix the rest.
static bool is_turned(const kw_mat3 *axes) {
    return axes->x.y != 0.0f || axes->x.z != 0.0f || axes->y.z != 0.0f || axes->x.x != 1.0f ||
           axes->y.y != 1.0f;
}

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
    bool turned = is_turned(&target->axes);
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

uint32_t kw_cast_against(const kw_placed *target, kw_point origin, const kw_cast *casts,
                         uint32_t count, kw_cast_hit *hits) {
    uint32_t rays = 0, ray_count = 0, replaced = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (casts[i].shape == NULL) {
            rays |= 1U << i;
            ray_count++;
        }
    }
    if (ray_count < count) {
        replaced = kw_cast_shapes_against(target, origin, casts, count, hits);
    }
    kw_point offset = kw_dsub(origin, target->origin);
    if (rays != 0 && target->shape->type == KW_SHAPE_HEIGHT_FIELD && !is_turned(&target->axes)) {
        replaced |= kw_settle_rays(target->shape, offset, casts, count, hits, &rays);
    }
    return rays != 0 ? replaced | cast_rays(target, offset, casts, rays, hits) : replaced;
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
