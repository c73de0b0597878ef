// Short rays against ground that is not turned, four at a time and in float: what a vehicle's
// wheels ask for every tick. Rays that this cannot settle are left to the searches of ray.h.
#ifndef KW_GEOMETRY_RAY_LANES_H
#define KW_GEOMETRY_RAY_LANES_H

#include "geometry/cast.h"
#include "geometry/wide.h"

// A bit for each lane.
typedef struct kw_settled {
    // Its answer is known, be it a hit or a miss.
    uint32_t sure;
    uint32_t replaced;
} kw_settled;

// Both read KW_LANES casts and hits, and answer only those with a bit in `wanted`. `origin` is
// taken from the shape's own. No ray's answer depends on the others.
kw_settled kw_settle_on_field(const kw_shape *shape, const kw_point *origin, const kw_cast *casts,
                              kw_cast_hit *hits, uint32_t wanted);
kw_settled kw_settle_on_mesh(const kw_placed *target, const kw_point *origin, const kw_cast *casts,
                             kw_cast_hit *hits, uint32_t wanted);

typedef struct kw_wide_ray {
    kw_wide3 start, travel;
} kw_wide_ray;

static inline kw_wide_ray kw_wide_ray_of(const kw_cast *casts) {
    kw_wide spare;
    kw_wide3 start = kw_wide3_gather(&casts->start, sizeof *casts, &spare);
    return (kw_wide_ray){start, kw_wide3_gather(&casts->travel, sizeof *casts, &spare)};
}

// A bit for each ray whose filter turns its normal away.
static inline uint32_t kw_rays_refusing(const kw_cast *casts, kw_wide3 normal) {
    kw_wide least;
    kw_wide3 facing = kw_wide3_gather(&casts->facing, sizeof *casts, &least);
    return kw_wbits(kw_wless(kw_wdot(normal, facing), least));
}

// Writes the hits with a bit in `found` that are nearer than those so far, and returns their bits.
static inline uint32_t kw_report_rays(const kw_wide_ray *ray, kw_wide fraction, kw_wide3 normal,
                                      uint32_t surface, uint32_t found, kw_cast_hit *hits) {
    found &= kw_wbits(kw_wless(fraction, kw_wide_of4(hits[0].fraction, hits[1].fraction,
                                                     hits[2].fraction, hits[3].fraction)));
    kw_wide3 point = kw_wadd_scaled3(ray->start, ray->travel, fraction);
    kw_wide places[KW_LANES] = {fraction, point.x, point.y, point.z};
    kw_wide normals[KW_LANES] = {normal.x, normal.y, normal.z, normal.z};
    kw_wide_transpose(&places[0], &places[1], &places[2], &places[3]);
    kw_wide_transpose(&normals[0], &normals[1], &normals[2], &normals[3]);
    for (uint32_t lane = 0; lane < KW_LANES; lane++) {
        if ((found >> lane & 1U) != 0) {
            char *bytes = (char *)&hits[lane];
            kw_wide_store(bytes + offsetof(kw_cast_hit, fraction), places[lane]);
            kw_wide_store(bytes + offsetof(kw_cast_hit, normal), normals[lane]);
            hits[lane].surface = surface;
            hits[lane].on_edge = false;
        }
    }
    return found;
}

// The facet decides whether a ray hits. Its blended normal is reported if that passes too.
static inline void kw_smooth_hit(const kw_cast *cast, kw_vec3 blended, kw_cast_hit *hit) {
    if (kw_dot(blended, cast->facing) >= cast->min_facing) {
        hit->normal = blended;
    }
}

#endif
