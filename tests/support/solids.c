#include "support/solids.h"

#include "geometry/precise.h"
#include "geometry/store.h"

#include <stdlib.h>

kw_placed solid_at(const kw_shape *shape, double x, double y, double z, kw_quat rotation) {
    return (kw_placed){shape, {x, y, z}, kw_mat3_from_quat(rotation), NULL};
}

static kw_shape shape_of(const kw_geometry *geometry) {
    assert_non_null(geometry);
    return kw_shape_geometry(geometry);
}

static kw_vec3 random_sizes(random_source *random, float low, float high) {
    float x = random_between(random, low, high);
    float y = random_between(random, low, high);
    return kw_v3(x, y, random_between(random, low, high));
}

kw_shape solid_random(random_source *random, int32_t type) {
    kw_vec3 size = random_sizes(random, 0.2f, 2.0f);
    switch (type) {
    case KW_SHAPE_BOX:
        return kw_shape_box(size);
    case KW_SHAPE_SPHERE:
        return kw_shape_sphere(0.5f * size.x);
    case KW_SHAPE_CAPSULE:
        return kw_shape_capsule(0.5f * size.x, size.y);
    case KW_SHAPE_CYLINDER:
        return kw_shape_cylinder(0.5f * size.x, size.y);
    default:
        break;
    }
    // In opposite pairs, so that the origin is inside.
    kw_vec3 points[24];
    uint32_t count = 2 * (4 + random_below(random, 9));
    for (uint32_t i = 0; i < count; i += 2) {
        points[i] = random_direction(random);
        points[i + 1] = kw_scale(points[i], random_between(random, -1.0f, -0.5f));
    }
    kw_shape hull = shape_of(kw_hull_create(points, count, NULL, NULL));
    hull.scale = kw_add(kw_scale(size, 0.5f), kw_splat(0.2f));
    return hull;
}

void solid_release(const kw_shape *shape) {
    kw_geometry_drop(shape->geometry);
}

kw_shape solid_box_hull(kw_vec3 size) {
    kw_vec3 corners[8];
    for (uint32_t i = 0; i < 8; i++) {
        corners[i] = kw_mul(size, kw_v3((i & 1U) != 0 ? 0.5f : -0.5f, (i & 2U) != 0 ? 0.5f : -0.5f,
                                        (i & 4U) != 0 ? 0.5f : -0.5f));
    }
    return shape_of(kw_hull_create(corners, 8, NULL, NULL));
}

static double own_reach(const kw_shape *shape, kw_point d) {
    double along_axis = 0.5 * (double)shape->length * fabs(d.y);
    switch (shape->type) {
    case KW_SHAPE_BOX:
        return 0.5 * kw_ddot(kw_widen(shape->box), (kw_point){fabs(d.x), fabs(d.y), fabs(d.z)});
    case KW_SHAPE_SPHERE:
        return (double)shape->radius;
    case KW_SHAPE_CAPSULE:
        return along_axis + (double)shape->radius;
    case KW_SHAPE_CYLINDER:
        return along_axis + (double)shape->radius * hypot(d.x, d.z);
    default:
        break;
    }
    const kw_hull *hull = shape->geometry->hull;
    double most = -DBL_MAX;
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        most = fmax(most, kw_ddot(kw_widen(kw_mul(hull->vertices[i], shape->scale)), d));
    }
    return most;
}

double solid_reach(const kw_placed *solid, kw_point from, kw_vec3 direction) {
    return kw_ddot(kw_dsub(solid->origin, from), kw_widen(direction)) +
           own_reach(solid->shape, kw_dunapply(&solid->axes, kw_widen(direction)));
}

double solid_gap_along(const kw_placed *a, const kw_placed *b, kw_vec3 normal) {
    return -solid_reach(a, a->origin, kw_neg(normal)) - solid_reach(b, a->origin, normal);
}

static double outside_hull(const kw_shape *shape, kw_point p) {
    const kw_hull *hull = shape->geometry->hull;
    double most = -DBL_MAX;
    for (uint32_t i = 0; i < hull->face_count; i++) {
        kw_point normal =
            kw_dmul(kw_widen(hull->faces[i].normal), kw_dreciprocal(kw_widen(shape->scale)));
        most =
            fmax(most, (kw_ddot(normal, p) - (double)hull->faces[i].offset) / kw_dlength(normal));
    }
    return most;
}

double solid_outside(const kw_placed *solid, kw_point point) {
    const kw_shape *shape = solid->shape;
    kw_point p = kw_placed_local(solid, point);
    kw_point half = kw_dscale(kw_widen(shape->box), 0.5);
    double past_end = fabs(p.y) - 0.5 * (double)shape->length;
    switch (shape->type) {
    case KW_SHAPE_BOX:
        return fmax(fabs(p.x) - half.x, fmax(fabs(p.y) - half.y, fabs(p.z) - half.z));
    case KW_SHAPE_SPHERE:
        return kw_dlength(p) - (double)shape->radius;
    case KW_SHAPE_CAPSULE:
        return hypot(hypot(p.x, p.z), fmax(past_end, 0.0)) - (double)shape->radius;
    case KW_SHAPE_CYLINDER:
        return fmax(hypot(p.x, p.z) - (double)shape->radius, past_end);
    default:
        return outside_hull(shape, p);
    }
}

kw_point solid_random_point(random_source *random, const kw_placed *solid) {
    kw_vec3 offset = random_sizes(random, -2.0f, 2.0f);
    while (solid_outside(solid, kw_move(solid->origin, offset)) > -1e-3) {
        offset = kw_scale(offset, 0.9f);
    }
    return kw_move(solid->origin, offset);
}

// Each four vertices make a quadrilateral. Frees them.
static kw_shape mesh_of_quads(kw_vec3 *vertices, uint32_t count) {
    static const uint32_t pattern[6] = {0, 1, 2, 0, 2, 3};
    uint32_t *indices = calloc(count + 1, sizeof pattern);
    assert_non_null(indices);
    for (uint32_t i = 0; i < 6 * count; i++) {
        indices[i] = 4 * (i / 6) + pattern[i % 6];
    }
    kw_mesh_def def = kw_mesh_defaults();
    def.vertices = vertices;
    def.vertex_count = 4 * count;
    def.indices = indices;
    def.triangle_count = 2 * count;
    def.smooth_angle = 0.0f;
    kw_geometry *mesh = kw_mesh_create(&def, NULL, NULL);
    free(indices);
    free(vertices);
    return shape_of(mesh);
}

kw_shape solid_tiles(uint32_t columns, uint32_t rows, float pitch, float width) {
    kw_vec3 *vertices = calloc(4 * (size_t)columns * rows, sizeof *vertices);
    assert_non_null(vertices);
    for (uint32_t i = 0; i < 4 * columns * rows; i++) {
        uint32_t column = i / 4 % columns, row = i / 4 / columns, corner = i % 4;
        float x = pitch * ((float)column - 0.5f * (float)(columns - 1));
        float z = pitch * ((float)row - 0.5f * (float)(rows - 1));
        vertices[i] = kw_v3(x + (corner >= 2 ? 0.5f : -0.5f) * width, 0.0f,
                            z + (corner == 1 || corner == 2 ? 0.5f : -0.5f) * width);
    }
    return mesh_of_quads(vertices, columns * rows);
}

kw_shape solid_strip(const kw_vec2 *profile, uint32_t count, float width) {
    kw_vec3 *vertices = calloc(4 * (size_t)count, sizeof *vertices);
    assert_non_null(vertices);
    for (uint32_t i = 0; i < 4 * (count - 1); i++) {
        uint32_t corner = i % 4;
        kw_vec2 at = profile[i / 4 + (corner == 1 || corner == 2 ? 1 : 0)];
        vertices[i] = kw_v3((corner >= 2 ? 0.5f : -0.5f) * width, at.y, at.x);
    }
    return mesh_of_quads(vertices, count - 1);
}

kw_shape solid_terrain(uint32_t samples, float spacing, float (*height)(float x, float z)) {
    float *heights = calloc((size_t)samples * samples, sizeof *heights);
    assert_non_null(heights);
    float middle = 0.5f * (float)(samples - 1);
    for (uint32_t i = 0; height != NULL && i < samples * samples; i++) {
        uint32_t column = i % samples, row = i / samples;
        heights[i] = height(spacing * ((float)column - middle), spacing * ((float)row - middle));
    }
    kw_height_field_def def = kw_height_field_defaults();
    def.columns = def.rows = samples;
    def.spacing = (kw_vec2){spacing, spacing};
    def.heights = heights;
    def.smooth_angle = 0.0f;
    kw_geometry *field = kw_height_field_create(&def, NULL, NULL);
    free(heights);
    return shape_of(field);
}
