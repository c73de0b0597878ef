// A shape cast, for a host that has only rays.
//
// A plane that touches a shape cuts off a corner of the box round it, so a ray from the shape's
// middle to that corner hits the plane. When the shape meets that plane is then exact. What lies
// between the rays, such as a thin pole, is missed.
#include "world/host.h"

enum {
    CORNERS = 8
};

static kw_host_cast ray_from(const kw_host_cast *cast, kw_point start, kw_vec3 travel) {
    return (kw_host_cast){.start = {start, KW_NO_ROTATION},
                          .caster = cast->caster,
                          .travel = travel,
                          .is_ray = 1,
                          .level_only = cast->level_only};
}

uint32_t kw_rays_for_shape(const kw_question *question,
                           kw_host_cast rays[KW_MOST_RAYS_FOR_A_SHAPE]) {
    const kw_host_cast *cast = &question->cast;
    kw_bounds box = kw_shape_bounds(&cast->shape);
    kw_vec3 half = kw_bounds_half_size(box);
    kw_point middle =
        kw_move(cast->start.position, kw_rotate(cast->start.rotation, kw_bounds_center(box)));
    // Only the corners at the start find a plane that the shape overlaps and is leaving.
    bool sees_behind = question->min_facing <= 0.0f;
    uint32_t count = 0;
    rays[count++] = ray_from(cast, middle, cast->travel);
    for (uint32_t i = 0; i < CORNERS; i++) {
        kw_vec3 side = {(i & 1U) != 0 ? 1.0f : -1.0f, (i & 2U) != 0 ? 1.0f : -1.0f,
                        (i & 4U) != 0 ? 1.0f : -1.0f};
        kw_vec3 corner = kw_rotate(cast->start.rotation, kw_mul(half, side));
        rays[count++] = ray_from(cast, middle, kw_add(corner, cast->travel));
        if (sees_behind) {
            rays[count++] = ray_from(cast, middle, corner);
        }
    }
    return count;
}

bool kw_shape_meets_plane(const kw_host_cast *cast, kw_point origin, kw_cast_hit *hit) {
    // In axes whose Y is the normal, the shape's reach toward the plane is the floor of its box.
    kw_quat to_plane = kw_quat_inverse(kw_quat_facing(kw_perpendicular(hit->normal), hit->normal));
    kw_mat3 axes = kw_mat3_from_quat(kw_quat_mul(to_plane, cast->start.rotation));
    float reach = -kw_shape_turned_bounds(&cast->shape, &axes).lower.y;

    kw_vec3 start = kw_offset(origin, cast->start.position);
    float gap = kw_dot(hit->normal, kw_sub(start, hit->point)) - reach;
    float closing = -kw_dot(hit->normal, cast->travel);
    if (gap > 0.0f && gap > closing) {
        return false;
    }
    hit->fraction = gap > 0.0f ? gap / closing : 0.0f;
    kw_vec3 then = kw_add_scaled(start, cast->travel, hit->fraction);
    hit->point = kw_add(hit->point, kw_flatten(kw_sub(then, hit->point), hit->normal));
    return true;
}
