// Rays against each kind of shape, in the shape's own axes. They are worked in double, so that a
// wheel on a slab that is kilometres wide finds it as exactly as one on a tile.
#ifndef KW_GEOMETRY_RAY_H
#define KW_GEOMETRY_RAY_H

#include "geometry/cast.h"
#include "geometry/precise.h"

typedef struct kw_ray {
    kw_point start, travel;
    // As in kw_cast.
    kw_vec3 facing;
    float min_facing;
    // The nearest hit so far. The rest is set only once one has been found.
    double fraction;
    kw_vec3 normal;
    // Without the shape's own.
    uint32_t surface;
} kw_ray;

static inline bool kw_ray_wants(const kw_ray *ray, double fraction) {
    return fraction >= 0.0 && fraction <= 1.0 && fraction < ray->fraction;
}

static inline bool kw_ray_faces(const kw_ray *ray, kw_vec3 normal) {
    return kw_dot(normal, ray->facing) >= ray->min_facing;
}

// Takes a hit that the ray wants, if it passes the facing filter. `outward` has any length.
static inline bool kw_ray_take(kw_ray *ray, double fraction, kw_point outward, uint32_t surface) {
    kw_vec3 normal = kw_narrow(kw_dunit(outward));
    if (!kw_ray_faces(ray, normal)) {
        return false;
    }
    ray->fraction = fraction;
    ray->normal = normal;
    ray->surface = surface;
    return true;
}

// The facet decides whether a ray hits. Its blended normal is reported if that passes too.
static inline void kw_ray_smooth(kw_ray *ray, kw_vec3 blended) {
    if (kw_ray_faces(ray, blended)) {
        ray->normal = blended;
    }
}

// Rounding keeps order, so this meets every box of floats that the segment does.
static inline kw_bounds kw_segment_bounds(kw_point start, kw_point travel) {
    kw_vec3 from = kw_narrow(start), to = kw_narrow(kw_dadd(start, travel));
    return (kw_bounds){kw_min3(from, to), kw_max3(from, to)};
}

// Each leaves the nearest hit in every ray. There are at most KW_MAX_CASTS.
void kw_rays_at_solid(const kw_shape *shape, kw_ray *rays, uint32_t count);
void kw_rays_at_mesh(const kw_shape *shape, kw_ray *rays, uint32_t count);
void kw_rays_at_height_field(const kw_shape *shape, kw_ray *rays, uint32_t count);

#endif
