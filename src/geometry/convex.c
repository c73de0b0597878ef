#include "geometry/convex.h"

static kw_point from_axes(const kw_convex *convex, kw_point v) {
    kw_point sum = kw_dadd_scaled(kw_dscale(convex->axes[0], v.x), convex->axes[1], v.y);
    return kw_dadd_scaled(sum, convex->axes[2], v.z);
}

static kw_point into_axes(const kw_convex *convex, kw_point v) {
    return (kw_point){kw_ddot(convex->axes[0], v), kw_ddot(convex->axes[1], v),
                      kw_ddot(convex->axes[2], v)};
}

static void set_shape(kw_convex *convex, const kw_shape *shape, kw_point center,
                      const kw_mat3 *axes) {
    double radius = (double)shape->radius;
    double half_length = 0.5 * (double)shape->length;
    convex->type = shape->type;
    convex->surface = shape->surface;
    convex->geometry = NULL;
    convex->center = center;
    convex->axes[0] = kw_widen(axes->x);
    convex->axes[1] = kw_widen(axes->y);
    convex->axes[2] = kw_widen(axes->z);
    convex->radius = 0.0;
    switch (shape->type) {
    case KW_SHAPE_BOX:
        convex->half = kw_dscale(kw_widen(shape->box), 0.5);
        break;
    case KW_SHAPE_CYLINDER:
        convex->half = (kw_point){radius, half_length, radius};
        break;
    case KW_SHAPE_HULL:
        convex->geometry = shape->geometry;
        convex->half = kw_widen(shape->scale);
        convex->center = kw_dadd(
            center,
            from_axes(convex, kw_dmul(kw_widen(shape->geometry->hull->middle), convex->half)));
        break;
    default:
        convex->half = (kw_point){0.0, shape->type == KW_SHAPE_CAPSULE ? half_length : 0.0, 0.0};
        convex->radius = radius;
    }
    kw_point half = convex->half;
    if (shape->type == KW_SHAPE_HULL) {
        half = kw_dmul(half, kw_widen(kw_bounds_half_size(shape->geometry->bounds)));
    }
    convex->size = kw_dmax(half.x, kw_dmax(half.y, half.z)) + convex->radius;
}

void kw_convex_from_piece(kw_convex *convex, const kw_shape *shape, uint32_t piece, kw_point origin,
                          const kw_mat3 *axes) {
    if (shape->type != KW_SHAPE_COMPOUND) {
        set_shape(convex, shape, origin, axes);
        return;
    }
    const kw_compound_part *part = &shape->geometry->parts[piece];
    kw_shape part_shape = kw_part_shape(shape, piece);
    kw_mat3 part_axes = kw_mat3_mul(axes, &part->axes);
    kw_vec3 offset = kw_mat3_apply(axes, kw_scale(part->offset, shape->scale.x));
    set_shape(convex, &part_shape, kw_dadd(origin, kw_widen(offset)), &part_axes);
}

kw_bounds kw_part_filter(const kw_shape *shape, const kw_convex *moving, kw_point travel,
                         double margin) {
    if (shape->type != KW_SHAPE_COMPOUND) {
        return KW_NO_BOUNDS;
    }
    return kw_bounds_sweep(kw_bounds_grow(kw_convex_bounds(moving), (float)margin),
                           kw_narrow(travel));
}

bool kw_piece_may_meet(const kw_shape *shape, uint32_t piece, kw_point origin,
                       const kw_bounds *filter) {
    if (shape->type != KW_SHAPE_COMPOUND) {
        return true;
    }
    kw_bounds own = shape->geometry->parts[piece].bounds;
    kw_bounds scaled = {kw_scale(own.lower, shape->scale.x), kw_scale(own.upper, shape->scale.x)};
    kw_bounds placed = kw_bounds_place(scaled, origin);
    return kw_bounds_overlap(&placed, filter);
}

void kw_convex_from_triangle(kw_convex *convex, const kw_triangle *triangle, bool flip) {
    kw_plane plane = {kw_widen(triangle->normal), (double)triangle->offset};
    convex->type = KW_CONVEX_TRIANGLE;
    convex->surface = triangle->surface;
    convex->geometry = NULL;
    convex->radius = 0.0;
    convex->size = 0.0;
    convex->front = flip ? kw_dneg(plane.normal) : plane.normal;
    // Far corners have been rounded off the plane, which is exact: put them back on it.
    for (uint32_t k = 0; k < 3; k++) {
        kw_point corner = kw_widen(triangle->corners[k]);
        convex->corners[flip ? 2 - k : k] =
            kw_dadd_scaled(corner, plane.normal, -kw_plane_height(plane, corner));
    }
    kw_point sum = kw_dadd(kw_dadd(convex->corners[0], convex->corners[1]), convex->corners[2]);
    convex->center = kw_dscale(sum, 1.0 / 3.0);
}

static kw_point hull_vertex(const kw_convex *convex, uint32_t index) {
    const kw_hull *hull = convex->geometry->hull;
    kw_point scaled =
        kw_dmul(kw_dsub(kw_widen(hull->vertices[index]), kw_widen(hull->middle)), convex->half);
    return kw_dadd(convex->center, from_axes(convex, scaled));
}

static uint32_t farthest_hull_vertex(const kw_convex *convex, kw_point direction) {
    kw_point local = kw_dmul(into_axes(convex, direction), convex->half);
    uint32_t farthest = 0;
    double most = -DBL_MAX;
    for (uint32_t i = 0; i < convex->geometry->hull->vertex_count; i++) {
        double reach = kw_ddot(kw_widen(convex->geometry->hull->vertices[i]), local);
        if (reach > most) {
            most = reach;
            farthest = i;
        }
    }
    return farthest;
}

static kw_point farthest_corner(const kw_point corners[3], kw_point direction) {
    double first = kw_ddot(corners[0], direction);
    double second = kw_ddot(corners[1], direction);
    if (kw_ddot(corners[2], direction) > kw_dmax(first, second)) {
        return corners[2];
    }
    return corners[second > first ? 1 : 0];
}

static double signed_as(double size, double sign) {
    return sign < 0.0 ? -size : size;
}

kw_point kw_convex_support(const kw_convex *convex, kw_point direction) {
    if (convex->type == KW_CONVEX_TRIANGLE) {
        return farthest_corner(convex->corners, direction);
    }
    if (convex->type == KW_SHAPE_HULL) {
        return hull_vertex(convex, farthest_hull_vertex(convex, direction));
    }
    kw_point local = into_axes(convex, direction);
    kw_point half = convex->half;
    kw_point point = {signed_as(half.x, local.x), signed_as(half.y, local.y),
                      signed_as(half.z, local.z)};
    if (convex->type == KW_SHAPE_CYLINDER) {
        double across = sqrt(local.x * local.x + local.z * local.z);
        double to_rim = across > 0.0 ? half.x / across : 0.0;
        point.x = local.x * to_rim;
        point.z = local.z * to_rim;
    }
    return kw_dadd(convex->center, from_axes(convex, point));
}

double kw_convex_height(const kw_convex *convex, kw_plane plane) {
    if (convex->type == KW_CONVEX_TRIANGLE || convex->type == KW_SHAPE_HULL) {
        return kw_plane_height(plane, kw_convex_support(convex, kw_dneg(plane.normal)));
    }
    kw_point local = kw_dmul(into_axes(convex, plane.normal), convex->half);
    double across = convex->type == KW_SHAPE_CYLINDER ? sqrt(local.x * local.x + local.z * local.z)
                                                      : fabs(local.x) + fabs(local.z);
    return kw_plane_height(plane, convex->center) - (across + fabs(local.y) + convex->radius);
}

static kw_bounds hull_bounds(const kw_convex *convex) {
    kw_bounds bounds = KW_NO_BOUNDS;
    for (uint32_t i = 0; i < convex->geometry->hull->vertex_count; i++) {
        bounds = kw_bounds_include(bounds, kw_narrow(hull_vertex(convex, i)));
    }
    return bounds;
}

kw_bounds kw_convex_bounds(const kw_convex *convex) {
    if (convex->type == KW_SHAPE_HULL) {
        return hull_bounds(convex);
    }
    kw_mat3 axes = kw_convex_axes(convex);
    kw_vec3 half = kw_narrow(convex->half);
    kw_vec3 extent;
    if (convex->type == KW_SHAPE_CYLINDER) {
        kw_vec3 disc = kw_add(kw_mul(axes.x, axes.x), kw_mul(axes.z, axes.z));
        extent = kw_add_scaled(kw_scale(kw_abs3(axes.y), half.y),
                               kw_v3(sqrtf(disc.x), sqrtf(disc.y), sqrtf(disc.z)), half.x);
    } else {
        extent = kw_add(kw_rotated_extent(&axes, half), kw_splat((float)convex->radius));
    }
    return kw_bounds_around(kw_narrow(convex->center), extent);
}

// A box's faces are +X, -X, +Y, -Y, +Z, -Z.
static double half_along(const kw_convex *box, uint32_t axis) {
    const double halves[3] = {box->half.x, box->half.y, box->half.z};
    return halves[axis];
}

kw_plane kw_convex_plane(const kw_convex *convex, uint32_t face) {
    if (convex->type == KW_CONVEX_TRIANGLE) {
        return (kw_plane){convex->front, kw_ddot(convex->front, convex->corners[0])};
    }
    if (convex->type == KW_SHAPE_BOX) {
        kw_point normal = face % 2 == 0 ? convex->axes[face / 2] : kw_dneg(convex->axes[face / 2]);
        return (kw_plane){normal, kw_ddot(normal, convex->center) + half_along(convex, face / 2)};
    }
    const kw_hull_face *own = &convex->geometry->hull->faces[face];
    kw_point stretched = kw_dmul(kw_widen(own->normal), kw_dreciprocal(convex->half));
    double to_unit = 1.0 / kw_dlength(stretched);
    kw_point normal = from_axes(convex, kw_dscale(stretched, to_unit));
    double offset = (double)own->offset -
                    kw_ddot(kw_widen(own->normal), kw_widen(convex->geometry->hull->middle));
    return (kw_plane){normal, kw_ddot(normal, convex->center) + offset * to_unit};
}

static void box_face(const kw_convex *box, uint32_t face, kw_polygon *polygon) {
    uint32_t first = (face / 2 + 1 + face % 2) % 3;
    uint32_t second = (face / 2 + 2 - face % 2) % 3;
    kw_point middle = kw_dadd_scaled(box->center, polygon->plane.normal, half_along(box, face / 2));
    kw_point u = kw_dscale(box->axes[first], half_along(box, first));
    kw_point v = kw_dscale(box->axes[second], half_along(box, second));
    polygon->count = 4;
    polygon->points[0] = kw_dadd(middle, kw_dadd(u, v));
    polygon->points[1] = kw_dsub(middle, kw_dsub(u, v));
    polygon->points[2] = kw_dsub(middle, kw_dadd(u, v));
    polygon->points[3] = kw_dadd(middle, kw_dsub(u, v));
}

void kw_convex_face(const kw_convex *convex, uint32_t face, kw_polygon *polygon) {
    polygon->plane = kw_convex_plane(convex, face);
    if (convex->type == KW_SHAPE_BOX) {
        box_face(convex, face, polygon);
    } else if (convex->type == KW_SHAPE_HULL) {
        const kw_hull_face *own = &convex->geometry->hull->faces[face];
        polygon->count = own->count;
        for (uint32_t k = 0; k < own->count; k++) {
            polygon->points[k] = hull_vertex(convex, convex->geometry->hull->loops[own->first + k]);
        }
    } else {
        polygon->count = 3;
        for (uint32_t k = 0; k < 3; k++) {
            polygon->points[k] = convex->corners[k];
        }
    }
}

static uint32_t box_face_toward(const kw_convex *box, kw_point direction) {
    kw_point local = into_axes(box, direction);
    if (fabs(local.y) >= kw_dmax(fabs(local.x), fabs(local.z))) {
        return local.y < 0.0 ? 3 : 2;
    }
    if (fabs(local.x) >= fabs(local.z)) {
        return local.x < 0.0 ? 1 : 0;
    }
    return local.z < 0.0 ? 5 : 4;
}

static uint32_t hull_face_toward(const kw_convex *convex, kw_point direction) {
    uint32_t vertex = farthest_hull_vertex(convex, direction);
    uint32_t best = 0;
    double most = -DBL_MAX;
    for (uint32_t i = 0; i < convex->geometry->hull->edge_count; i++) {
        // Each face at the vertex has just one edge that leaves the vertex.
        const kw_hull_edge *edge = &convex->geometry->hull->edges[i];
        if (edge->vertices[0] != vertex && edge->vertices[1] != vertex) {
            continue;
        }
        uint32_t face = edge->faces[edge->vertices[0] == vertex ? 0 : 1];
        double alignment = kw_ddot(kw_convex_plane(convex, face).normal, direction);
        if (alignment > most) {
            most = alignment;
            best = face;
        }
    }
    return best;
}

static void round_side_toward(const kw_convex *convex, kw_point direction, kw_polygon *polygon) {
    kw_point farthest =
        kw_dadd_scaled(kw_convex_support(convex, direction), direction, convex->radius);
    double length = signed_as(2.0 * convex->half.y, kw_ddot(convex->axes[1], direction));
    kw_point other_end = kw_dadd_scaled(farthest, convex->axes[1], -length);
    polygon->plane = (kw_plane){{0.0, 0.0, 0.0}, 0.0};
    polygon->count = length != 0.0 ? 2 : 1;
    polygon->points[0] = length < 0.0 ? other_end : farthest;
    polygon->points[1] = length < 0.0 ? farthest : other_end;
}

void kw_convex_face_toward(const kw_convex *convex, kw_point direction, kw_polygon *polygon) {
    switch (convex->type) {
    case KW_SHAPE_BOX:
        kw_convex_face(convex, box_face_toward(convex, direction), polygon);
        break;
    case KW_SHAPE_HULL:
        kw_convex_face(convex, hull_face_toward(convex, direction), polygon);
        break;
    case KW_CONVEX_TRIANGLE:
        kw_convex_face(convex, 0, polygon);
        break;
    default:
        round_side_toward(convex, direction, polygon);
    }
}
