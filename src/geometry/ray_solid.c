// A convex shape is what a few half-spaces and round volumes have in common. Each shortens the
// chord that it cuts from the ray's line, and the ray hits where that chord begins.
#include "geometry/ray.h"

#include "geometry/store.h"

typedef struct chord {
    // Shares of the travel. There is no chord if `enter` is above `leave`.
    double enter, leave;
    // Out of the shape at `enter`, of any length.
    kw_point outward;
} chord;

#define WHOLE_LINE ((chord){-DBL_MAX, DBL_MAX, {0.0, 0.0, 0.0}})

static inline void enter_at(chord *c, double enter, kw_point outward) {
    if (enter > c->enter) {
        c->enter = enter;
        c->outward = outward;
    }
}

// `height` is that of the start above the plane, and `climb` its change over the travel.
static inline void cut_by_plane(chord *c, kw_point normal, double height, double climb) {
    if (climb < 0.0) {
        enter_at(c, height / -climb, normal);
    } else if (climb > 0.0) {
        c->leave = kw_dmin(c->leave, height / -climb);
    } else if (height > 0.0) {
        c->leave = -1.0;
    }
}

// `start` and `travel` are along `axis`.
static inline void cut_by_slab(chord *c, kw_point axis, double start, double travel, float size) {
    double half = 0.5 * (double)size;
    cut_by_plane(c, axis, start - half, travel);
    cut_by_plane(c, kw_dscale(axis, -1.0), -start - half, -travel);
}

// Works from the line's nearest point to the centre, which stays exact for a distant start where
// the quadratic formula does not.
static void cut_by_ball(chord *c, kw_point start, kw_point travel, float radius) {
    double squared = kw_ddot(travel, travel);
    double middle = squared > 0.0 ? -kw_ddot(start, travel) / squared : 0.0;
    kw_point nearest = kw_dadd_scaled(start, travel, middle);
    double room = (double)radius * (double)radius - kw_ddot(nearest, nearest);
    if (room < 0.0) {
        c->leave = -1.0;
    } else if (squared > 0.0) {
        double half = sqrt(room / squared);
        enter_at(c, middle - half, kw_dadd_scaled(nearest, travel, -half));
        c->leave = kw_dmin(c->leave, middle + half);
    }
}

static chord through_box(kw_vec3 size, kw_point start, kw_point travel) {
    chord c = WHOLE_LINE;
    cut_by_slab(&c, (kw_point){0.0, 1.0, 0.0}, start.y, travel.y, size.y);
    cut_by_slab(&c, (kw_point){1.0, 0.0, 0.0}, start.x, travel.x, size.x);
    cut_by_slab(&c, (kw_point){0.0, 0.0, 1.0}, start.z, travel.z, size.z);
    return c;
}

static chord through_ball(float radius, double height, kw_point start, kw_point travel) {
    chord c = WHOLE_LINE;
    cut_by_ball(&c, (kw_point){start.x, start.y - height, start.z}, travel, radius);
    return c;
}

static chord through_cylinder(const kw_shape *shape, kw_point start, kw_point travel) {
    const kw_point level = {1.0, 0.0, 1.0};
    chord c = WHOLE_LINE;
    cut_by_ball(&c, kw_dmul(start, level), kw_dmul(travel, level), shape->radius);
    cut_by_slab(&c, (kw_point){0.0, 1.0, 0.0}, start.y, travel.y, shape->length);
    return c;
}

// Of the chords that reach past the start, the one that begins first.
static chord earlier(chord a, chord b) {
    bool a_counts = kw_dmax(a.enter, 0.0) <= a.leave, b_counts = kw_dmax(b.enter, 0.0) <= b.leave;
    return b_counts && (!a_counts || b.enter < a.enter) ? b : a;
}

static chord through_capsule(const kw_shape *shape, kw_point start, kw_point travel) {
    double half = 0.5 * (double)shape->length;
    chord ends = earlier(through_ball(shape->radius, half, start, travel),
                         through_ball(shape->radius, -half, start, travel));
    return earlier(ends, through_cylinder(shape, start, travel));
}

static chord through_hull(const kw_shape *shape, kw_point start, kw_point travel) {
    const kw_hull *hull = shape->geometry->hull;
    kw_point shrink = kw_dreciprocal(kw_widen(shape->scale));
    kw_point from = kw_dmul(start, shrink), along = kw_dmul(travel, shrink);
    chord c = WHOLE_LINE;
    for (uint32_t f = 0; f < hull->face_count && c.enter <= c.leave; f++) {
        kw_point normal = kw_widen(hull->faces[f].normal);
        cut_by_plane(&c, normal, kw_ddot(normal, from) - (double)hull->faces[f].offset,
                     kw_ddot(normal, along));
    }
    c.outward = kw_dmul(c.outward, shrink);
    return c;
}

static chord through_convex(const kw_shape *shape, kw_point start, kw_point travel) {
    switch (shape->type) {
    case KW_SHAPE_BOX:
        return through_box(shape->box, start, travel);
    case KW_SHAPE_SPHERE:
        return through_ball(shape->radius, 0.0, start, travel);
    case KW_SHAPE_CAPSULE:
        return through_capsule(shape, start, travel);
    case KW_SHAPE_CYLINDER:
        return through_cylinder(shape, start, travel);
    default:
        return through_hull(shape, start, travel);
    }
}

static void ray_at_compound(const kw_shape *shape, kw_ray *ray) {
    // Fractions are the same at any scale, so the ray is shrunk and the parts are left as they are.
    double shrink = 1.0 / (double)shape->scale.x;
    kw_point start = kw_dscale(ray->start, shrink), travel = kw_dscale(ray->travel, shrink);
    kw_bounds reach = kw_segment_bounds(start, travel);
    for (uint32_t i = 0; i < shape->geometry->count; i++) {
        const kw_compound_part *part = &shape->geometry->parts[i];
        if (!kw_bounds_overlap(&reach, &part->bounds)) {
            continue;
        }
        chord c = through_convex(&part->shape,
                                 kw_dunapply(&part->axes, kw_dsub(start, kw_widen(part->offset))),
                                 kw_dunapply(&part->axes, travel));
        if (c.enter <= c.leave && kw_ray_wants(ray, c.enter)) {
            kw_mat3 back = kw_mat3_transpose(&part->axes);
            (void)kw_ray_take(ray, c.enter, kw_dunapply(&back, c.outward), part->shape.surface);
        }
    }
}

void kw_rays_at_solid(const kw_shape *shape, kw_ray *rays, uint32_t count) {
    for (kw_ray *ray = rays; ray < rays + count; ray++) {
        if (shape->type == KW_SHAPE_COMPOUND) {
            ray_at_compound(shape, ray);
            continue;
        }
        chord c = through_convex(shape, ray->start, ray->travel);
        if (c.enter <= c.leave && kw_ray_wants(ray, c.enter)) {
            (void)kw_ray_take(ray, c.enter, c.outward, 0);
        }
    }
}
