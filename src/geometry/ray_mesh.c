// Rays against a mesh, by the test of Woop, Benthin and Wald (2013). Space is sheared so that the
// ray becomes an axis, and the ray hits a triangle if it is on the same side of all three edges.
// A vertex lands on the same spot in every triangle that has it, and the side of an edge is one
// difference of two products, whose sign rounding can erase but never flip. So there is no gap.
#include "geometry/ray.h"

#include "geometry/facets.h"

#include <string.h>

// A ray within this angle of a plane runs along it.
#define EDGE_ON 1e-12

// One ray, in the mesh's unscaled axes. They are renamed so that it runs mostly along the third.
typedef struct sight {
    const kw_shape *shape;
    const kw_mesh_triangle *triangles;
    kw_ray *ray;
    kw_point shrink;
    // The offset in a kw_vec3 of each renamed axis.
    size_t axes[3];
    kw_point start;
    // The travel along the first two axes for each unit of the third, and 1 / that along the third.
    kw_point shear;
} sight;

// False if the ray has no length.
static bool aim(sight *s, kw_point start, kw_point travel) {
    const size_t x = offsetof(kw_vec3, x), y = offsetof(kw_vec3, y), z = offsetof(kw_vec3, z);
    size_t first = x, second = y, third = z;
    if (fabs(travel.y) >= kw_dmax(fabs(travel.x), fabs(travel.z))) {
        first = z, second = x, third = y;
        start = (kw_point){start.z, start.x, start.y};
        travel = (kw_point){travel.z, travel.x, travel.y};
    } else if (fabs(travel.x) > fabs(travel.z)) {
        first = y, second = z, third = x;
        start = (kw_point){start.y, start.z, start.x};
        travel = (kw_point){travel.y, travel.z, travel.x};
    }
    if (travel.z == 0.0) {
        return false;
    }
    double pace = 1.0 / travel.z;
    s->axes[0] = first, s->axes[1] = second, s->axes[2] = third;
    s->start = start;
    s->shear = (kw_point){travel.x * pace, travel.y * pace, pace};
    return true;
}

static inline double coordinate(const kw_vec3 *v, size_t axis) {
    float value;
    memcpy(&value, (const char *)v + axis, sizeof value);
    return (double)value;
}

// X and Y are across the ray, and Z is the distance along its main axis.
static inline kw_point project(const sight *s, const kw_vec3 *corner) {
    double depth = coordinate(corner, s->axes[2]) - s->start.z;
    return (kw_point){coordinate(corner, s->axes[0]) - s->start.x - s->shear.x * depth,
                      coordinate(corner, s->axes[1]) - s->start.y - s->shear.y * depth, depth};
}

static void take_hit(const sight *s, uint32_t index, double fraction, kw_point weights) {
    const kw_mesh_triangle *triangle = &s->triangles[index];
    const kw_vec3 *c = triangle->corners;
    kw_point front =
        kw_dmul(kw_area_vector(kw_widen(c[0]), kw_widen(c[1]), kw_widen(c[2])), s->shrink);
    // Seen edge-on, a triangle's sides are only rounding, and can agree for a ray that misses it.
    double climb = kw_ddot(front, s->ray->travel);
    if (climb * climb <=
        EDGE_ON * EDGE_ON * kw_ddot(front, front) * kw_ddot(s->ray->travel, s->ray->travel)) {
        return;
    }
    double side = climb > 0.0 ? -1.0 : 1.0;
    if (kw_ray_take(s->ray, fraction, kw_dscale(front, side), triangle->surface) &&
        s->shape->geometry->mesh->normals != NULL) {
        kw_ray_smooth(s->ray, kw_scale(kw_blend_normal(s->shape, index, weights), (float)side));
    }
}

static double test_leaf(void *context, uint32_t leaf) {
    const sight *s = context;
    for (uint32_t index = kw_leaf_first(leaf); index < kw_leaf_end(leaf); index++) {
        const kw_vec3 *corners = s->triangles[index].corners;
        kw_point a = project(s, &corners[0]), b = project(s, &corners[1]);
        kw_point c = project(s, &corners[2]);
        kw_point sides = {b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x};
        double least = kw_dmin(sides.x, kw_dmin(sides.y, sides.z));
        double most = kw_dmax(sides.x, kw_dmax(sides.y, sides.z));
        double sum = sides.x + sides.y + sides.z;
        if (kw_dmin(-least, most) > 0.0 || sum == 0.0) {
            continue;
        }
        kw_point weights = kw_dscale(sides, 1.0 / sum);
        double fraction = kw_ddot(weights, (kw_point){a.z, b.z, c.z}) * s->shear.z;
        if (kw_ray_wants(s->ray, fraction)) {
            take_hit(s, index, fraction, weights);
        }
    }
    return kw_dmin(s->ray->fraction, 1.0);
}

static void trace(sight *s, uint32_t root, const kw_bounds *box) {
    const kw_bvh_node *nodes = s->shape->geometry->mesh->nodes;
    uint32_t leaves[KW_BVH_FEW];
    uint32_t count = kw_bvh_gather(nodes, root, box, leaves);
    kw_point start = kw_dmul(s->ray->start, s->shrink), travel = kw_dmul(s->ray->travel, s->shrink);
    if (count == 0 || !aim(s, start, travel)) {
        return;
    }
    if (count == KW_NONE) {
        kw_passage passage = kw_passage_of(start, start, travel);
        kw_bvh_sweep(nodes, root, &passage, kw_dmin(s->ray->fraction, 1.0), test_leaf, s);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        (void)test_leaf(s, kw_leaf_at(nodes, leaves[i]));
    }
}

void kw_rays_at_mesh(const kw_shape *shape, kw_ray *rays, uint32_t count) {
    sight s;
    s.shape = shape;
    s.triangles = shape->geometry->mesh->triangles;
    s.shrink = kw_dreciprocal(kw_widen(shape->scale));
    kw_bounds boxes[KW_MAX_CASTS], all = KW_NO_BOUNDS;
    for (uint32_t i = 0; i < count; i++) {
        boxes[i] =
            kw_segment_bounds(kw_dmul(rays[i].start, s.shrink), kw_dmul(rays[i].travel, s.shrink));
        all = kw_bounds_join(all, boxes[i]);
    }
    // The rays go down the tree together for as long as their ways are the same.
    uint32_t root = kw_bvh_descend(shape->geometry->mesh->nodes, &all);
    for (uint32_t i = 0; root != KW_NONE && i < count; i++) {
        s.ray = &rays[i];
        trace(&s, root, &boxes[i]);
    }
}
