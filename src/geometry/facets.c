#include "geometry/facets.h"

// A corner's normal takes in this many triangles each way, which bounds the work at a pole.
#define FAN_LIMIT 32

typedef struct grid_triangle {
    uint32_t column, row, half;
} grid_triangle;

static grid_triangle locate(const kw_height_field *field, uint32_t index) {
    uint32_t cell = index / 2;
    return (grid_triangle){cell % (field->columns - 1), cell / (field->columns - 1), index % 2};
}

// Corner 0 has the right angle, corner 1 lies along Z from it and corner 2 along X.
static uint32_t corner_column(grid_triangle t, uint32_t corner) {
    return t.column + (corner == 2 ? 1 - t.half : t.half);
}

static uint32_t corner_row(grid_triangle t, uint32_t corner) {
    return t.row + (corner == 1 ? 1 - t.half : t.half);
}

static inline kw_point grid_corner(const kw_height_field *field, grid_triangle t, uint32_t corner) {
    uint32_t column = corner_column(t, corner), row = corner_row(t, corner);
    return (kw_point){(column - 0.5 * (field->columns - 1)) * (double)field->spacing.x,
                      (double)field->heights[row * field->columns + column],
                      (row - 0.5 * (field->rows - 1)) * (double)field->spacing.y};
}

void kw_facet_samples(const kw_height_field *field, uint32_t index, uint32_t samples[3]) {
    grid_triangle t = locate(field, index);
    for (uint32_t k = 0; k < 3; k++) {
        samples[k] = corner_row(t, k) * field->columns + corner_column(t, k);
    }
}

void kw_facet_corners(const kw_geometry *geometry, uint32_t index, kw_point corners[3]) {
    if (geometry->type == KW_SHAPE_MESH) {
        for (uint32_t k = 0; k < 3; k++) {
            corners[k] = kw_widen(geometry->mesh->triangles[index].corners[k]);
        }
        return;
    }
    grid_triangle t = locate(geometry->height_field, index);
    for (uint32_t k = 0; k < 3; k++) {
        corners[k] = grid_corner(geometry->height_field, t, k);
    }
}

kw_vec3 kw_facet_normal(const kw_shape *shape, uint32_t index) {
    kw_vec3 area, scale = shape->scale;
    if (shape->type == KW_SHAPE_MESH) {
        const kw_vec3 *c = shape->geometry->mesh->triangles[index].corners;
        area = kw_cross(kw_mul(kw_sub(c[1], c[0]), scale), kw_mul(kw_sub(c[2], c[0]), scale));
    } else {
        const kw_height_field *field = shape->geometry->height_field;
        grid_triangle t = locate(field, index);
        const float *corner =
            &field->heights[(t.row + t.half) * field->columns + t.column + t.half];
        ptrdiff_t way = 1 - 2 * (ptrdiff_t)t.half;
        float rise = (float)way * scale.y;
        area = kw_v3((corner[0] - corner[way]) * rise / (field->spacing.x * scale.x), 1.0f,
                     (corner[0] - corner[way * (ptrdiff_t)field->columns]) * rise /
                         (field->spacing.y * scale.z));
    }
    float length = kw_max(kw_length(area), FLT_MIN);
    return kw_v3(area.x / length, area.y / length, area.z / length);
}

kw_point kw_facet_apex(const kw_geometry *geometry, uint32_t link) {
    uint32_t index = link / 3, corner = (link + 2) % 3;
    if (geometry->type == KW_SHAPE_MESH) {
        return kw_widen(geometry->mesh->triangles[index].corners[corner]);
    }
    return grid_corner(geometry->height_field, locate(geometry->height_field, index), corner);
}

uint32_t kw_facet_link(const kw_geometry *geometry, uint32_t index, uint32_t edge) {
    if (geometry->type == KW_SHAPE_MESH) {
        return geometry->mesh->links[3 * index + edge];
    }
    // Each edge meets the edge of the same number in a triangle of the other half.
    const kw_height_field *field = geometry->height_field;
    grid_triangle t = locate(field, index);
    uint32_t step = t.half == 0 ? UINT32_MAX : 1;
    uint32_t column = t.column + (edge == 0 ? step : 0), row = t.row + (edge == 2 ? step : 0);
    if (column >= field->columns - 1 || row >= field->rows - 1) {
        return KW_NONE;
    }
    return 3 * (2 * (row * (field->columns - 1) + column) + 1 - t.half) + edge;
}

kw_bend kw_bend_at(const kw_point corners[3], uint32_t edge, kw_point apex) {
    kw_point from = corners[edge], to = corners[(edge + 1) % 3];
    kw_point own = kw_area_vector(corners[0], corners[1], corners[2]);
    kw_point other = kw_area_vector(to, from, apex);
    double sizes = sqrt(kw_ddot(own, own) * kw_ddot(other, other));
    double cosine = sizes > 0.0 ? kw_ddot(own, other) / sizes : -1.0;
    if (cosine >= KW_FLAT_COSINE) {
        return (kw_bend){cosine, 0};
    }
    if (cosine <= KW_FOLDED_COSINE) {
        return (kw_bend){-1.0, KW_ACTIVE_BOTH};
    }
    bool falls_away = kw_ddot(own, kw_dsub(apex, from)) < 0.0;
    return (kw_bend){cosine, falls_away ? KW_ACTIVE_FRONT : KW_ACTIVE_BACK};
}

uint8_t kw_facet_active(const kw_geometry *geometry, uint32_t index, kw_point scale) {
    kw_point corners[3];
    kw_facet_corners(geometry, index, corners);
    for (uint32_t k = 0; k < 3; k++) {
        corners[k] = kw_dmul(corners[k], scale);
    }
    uint32_t active = 0;
    for (uint32_t edge = 0; edge < 3; edge++) {
        uint32_t link = kw_facet_link(geometry, index, edge), sides = KW_ACTIVE_BOTH;
        if (link != KW_NONE) {
            sides = kw_bend_at(corners, edge, kw_dmul(kw_facet_apex(geometry, link), scale)).active;
        }
        active |= sides << edge;
    }
    return (uint8_t)active;
}

uint32_t kw_facet_edges(const kw_shape *shape, uint32_t index) {
    const kw_geometry *geometry = shape->geometry;
    if (shape->type == KW_SHAPE_MESH) {
        return geometry->mesh->triangles[index].active;
    }
    // Heights are often stored from 0 to 1 and then stretched, which changes every angle.
    bool even = shape->scale.x == shape->scale.y && shape->scale.x == shape->scale.z;
    return even ? geometry->height_field->active[index]
                : kw_facet_active(geometry, index, kw_widen(shape->scale));
}

static bool same_point(kw_point a, kw_point b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// The triangles round one corner, as they are summed.
typedef struct fan {
    const kw_geometry *geometry;
    double smooth_cosine;
    uint32_t first;
    kw_point hub, first_normal;
    kw_point sum;
    bool creased;
} fan;

// The unit normal of the triangle (hub, a, b), and its angle at the hub.
static kw_point wedge(kw_point hub, kw_point a, kw_point b, double *angle) {
    kw_point u = kw_dsub(a, hub), v = kw_dsub(b, hub), area = kw_dcross(u, v);
    double size = kw_dlength(area);
    *angle = (double)kw_atan2((float)size, (float)kw_ddot(u, v));
    return size > 0.0 ? kw_dscale(area, 1.0 / size) : area;
}

// Goes round from the first triangle's `edge`, which ends at `spoke`: counter-clockwise if `turn`
// is 1, and clockwise if it is -1. Normals come from the order of the spokes, so the winding of
// the triangles does not matter. Returns whether it came full circle.
static bool walk_fan(fan *f, uint32_t edge, kw_point spoke, double turn) {
    uint32_t link = kw_facet_link(f->geometry, f->first, edge);
    kw_point last_normal = f->first_normal;
    for (int step = 0; step < FAN_LIMIT && link != KW_NONE; step++) {
        uint32_t index = link / 3, entry = link % 3;
        kw_point corners[3];
        kw_facet_corners(f->geometry, index, corners);
        kw_point apex = corners[(entry + 2) % 3];
        double angle;
        kw_point normal = kw_dscale(wedge(f->hub, spoke, apex, &angle), turn);
        if (kw_ddot(normal, last_normal) <= f->smooth_cosine) {
            f->creased = true;
            return false;
        }
        if (index == f->first) {
            return true;
        }
        f->sum = kw_dadd_scaled(f->sum, normal, angle);
        last_normal = normal;
        spoke = apex;
        uint32_t onward = same_point(corners[entry], f->hub) ? entry + 2 : entry + 1;
        link = kw_facet_link(f->geometry, index, onward % 3);
    }
    return false;
}

kw_vec3 kw_corner_normal(const kw_geometry *geometry, uint32_t index, uint32_t corner,
                         double smooth_cosine, bool *creased) {
    kw_point corners[3];
    kw_facet_corners(geometry, index, corners);
    uint32_t after = (corner + 1) % 3, before = (corner + 2) % 3;
    double angle;
    kw_point own = wedge(corners[corner], corners[after], corners[before], &angle);
    fan f = {geometry, smooth_cosine, index, corners[corner], own, kw_dscale(own, angle), false};
    if (!walk_fan(&f, before, corners[before], 1.0)) {
        (void)walk_fan(&f, corner, corners[after], -1.0);
    }
    *creased = f.creased;
    // A long fan that curls right over could turn the mean into the surface.
    return kw_narrow(kw_ddot(f.sum, own) > 0.0 ? kw_dunit(f.sum) : own);
}

static void grid_normals(const kw_geometry *geometry, uint32_t index, kw_vec3 normals[3]) {
    const kw_height_field *field = geometry->height_field;
    uint32_t samples[3];
    kw_facet_samples(field, index, samples);
    for (uint32_t k = 0; k < 3; k++) {
        normals[k] = field->normals[samples[k]];
        if (kw_is_zero(normals[k])) {
            bool creased;
            normals[k] = kw_corner_normal(geometry, index, k, field->smooth_cosine, &creased);
        }
    }
}

kw_vec3 kw_blend_normal(const kw_shape *shape, uint32_t index, kw_point weights) {
    kw_vec3 looked_up[3];
    const kw_vec3 *normals = looked_up;
    if (shape->type == KW_SHAPE_MESH) {
        normals = &shape->geometry->mesh->normals[3 * index];
    } else {
        grid_normals(shape->geometry, index, looked_up);
    }
    kw_mat3 columns = {normals[0], normals[1], normals[2]};
    kw_vec3 blend = kw_mat3_apply(&columns, kw_narrow(weights)), scale = shape->scale;
    // Stretching a surface shrinks its normals.
    return kw_direction(kw_v3(blend.x / scale.x, blend.y / scale.y, blend.z / scale.z), normals[0]);
}
