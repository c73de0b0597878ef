// A level of endless planes, cast against in closed form: ground for the landing planner that owes
// nothing to the library's own geometry.
#ifndef KW_TESTS_PLANES_H
#define KW_TESTS_PLANES_H

#include "support/check.h"

#include "kartwheel/landing.h"

typedef struct plane {
    kw_point point;
    kw_vec3 normal, velocity;
} plane;

typedef struct planes {
    plane all[3];
    uint32_t count;
    // Casts answered so far.
    uint32_t casts;
} planes;

static inline planes floor_alone(void) {
    return (planes){.all = {{.normal = KW_UP}}, .count = 1};
}

// The offset of the point of a box, a sphere or a ray that is furthest against `normal`.
static inline kw_vec3 lowest_point(const kw_shape *shape, kw_quat rotation, kw_vec3 normal) {
    if (shape == NULL) {
        return KW_ZERO;
    }
    if (shape->type == KW_SHAPE_SPHERE) {
        return kw_scale(normal, -shape->radius);
    }
    kw_vec3 own = kw_unrotate(rotation, normal);
    kw_vec3 sides = {kw_sign(own.x), kw_sign(own.y), kw_sign(own.z)};
    return kw_rotate(rotation, kw_scale(kw_mul(shape->box, sides), -0.5f));
}

static inline float gap_to(const plane *p, const kw_shape *shape, const kw_pose *pose) {
    kw_point lowest = kw_move(pose->position, lowest_point(shape, pose->rotation, p->normal));
    return kw_dot(kw_offset(p->point, lowest), p->normal);
}

static inline int32_t cast_at_planes(void *context, const kw_shape *shape, const kw_pose *pose,
                                     kw_vec3 travel, kw_flight_hit *hit) {
    planes *level = context;
    level->casts++;
    int32_t found = 0;
    for (uint32_t i = 0; i < level->count; i++) {
        const plane *p = &level->all[i];
        float gap = gap_to(p, shape, pose), closing = -kw_dot(travel, p->normal);
        if (gap > 0.0f && gap > closing) {
            continue;
        }
        float fraction = gap > 0.0f ? gap / closing : 0.0f;
        if (!found || fraction < hit->fraction) {
            kw_vec3 to_point =
                kw_add_scaled(lowest_point(shape, pose->rotation, p->normal), travel, fraction);
            to_point = kw_add_scaled(to_point, p->normal, -kw_min(gap, 0.0f));
            *hit = (kw_flight_hit){kw_move(pose->position, to_point), p->normal, p->velocity,
                                   fraction, i + 1};
            found = 1;
        }
    }
    return found;
}

static inline float degrees_off(kw_quat rotation, kw_vec3 own_axis, kw_vec3 wanted) {
    return kw_angle_between(kw_rotate(rotation, own_axis), wanted) / DEGREES;
}

#endif
