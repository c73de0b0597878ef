// The part of a mesh or a height field that is near a box, found in float and in lanes.
#ifndef KW_GEOMETRY_WINDOW_H
#define KW_GEOMETRY_WINDOW_H

#include "geometry/facets.h"

// Of the largest coordinate: more than a change of axes can lose to rounding.
#define KW_TURN_ROUNDING (16.0f * FLT_EPSILON)

// A half size, with room for every rounding between the axes of the ground and those of a box.
static inline kw_vec3 kw_generous_half(const kw_shape *ground, kw_vec3 half) {
    float far = kw_dot(ground->geometry->reach, ground->scale) + (half.x + half.y + half.z);
    return kw_add(half, kw_splat(KW_TURN_ROUNDING * far));
}

typedef struct kw_spread_bounds {
    kw_wide lower, upper;
} kw_spread_bounds;

// All that a box of this half size passes through.
static inline kw_spread_bounds kw_spread_sweep(kw_wide center, kw_wide half, kw_wide travel) {
    const kw_wide zero = kw_wide_of(0.0f);
    half = kw_wadd_scaled(half, kw_wabs(travel), kw_wide_of(KW_TURN_ROUNDING));
    return (kw_spread_bounds){kw_wadd(kw_wsub(center, half), kw_wmin(travel, zero)),
                              kw_wadd(kw_wadd(center, half), kw_wmax(travel, zero))};
}

static inline kw_wide kw_unscale(const kw_shape *shape, kw_wide v) {
    return kw_wdiv(v, kw_wide_of4(shape->scale.x, shape->scale.y, shape->scale.z, 1.0f));
}

// As kw_bvh_gather, for a box in a mesh's own axes.
static inline uint32_t kw_leaves_under(const kw_shape *mesh, kw_spread_bounds box,
                                       uint32_t places[KW_BVH_FEW]) {
    kw_bounds unscaled = {kw_vec3_of(kw_unscale(mesh, box.lower)),
                          kw_vec3_of(kw_unscale(mesh, box.upper))};
    return kw_bvh_gather(mesh->geometry->mesh->nodes, 0, &unscaled, places);
}

// The cells of a height field under a box, or the nearest ones: the first, and the count from it.
typedef struct kw_window {
    int32_t column, row;
    int32_t columns, rows;
} kw_window;

// What takes a step along the grid's axes to one along the shape's.
static inline kw_vec3 kw_cell_size(const kw_shape *shape) {
    const kw_height_field *field = shape->geometry->height_field;
    return kw_v3(field->spacing.x * shape->scale.x, shape->scale.y,
                 field->spacing.y * shape->scale.z);
}

// The middle of the grid, in cells.
static inline kw_wide kw_grid_middle(const kw_height_field *field) {
    kw_wide last = kw_wide_of4(field->last_cell.x, 0.0f, field->last_cell.y, 0.0f);
    return kw_wadd_scaled(kw_wide_of4(0.5f, 0.0f, 0.5f, 0.0f), last, kw_wide_of(0.5f));
}

static inline kw_window kw_window_under(const kw_height_field *field, kw_vec3 cell,
                                        kw_spread_bounds box) {
    const kw_wide zero = kw_wide_of(0.0f);
    kw_wide size = kw_wide_of4(cell.x, cell.x, cell.z, cell.z), middle = kw_grid_middle(field);
    kw_wide last = kw_wide_of4(field->last_cell.x, 0.0f, field->last_cell.y, 0.0f);
    kw_vec3 lower = kw_vec3_of(kw_wclamp(kw_wadd(kw_wdiv(box.lower, size), middle), zero, last));
    kw_vec3 upper = kw_vec3_of(kw_wclamp(kw_wadd(kw_wdiv(box.upper, size), middle), zero, last));
    int32_t column = (int32_t)lower.x, row = (int32_t)lower.z;
    return (kw_window){column, row, (int32_t)upper.x + 1 - column, (int32_t)upper.z + 1 - row};
}

// A larger one is better searched by kw_visit_triangles, which follows the travel.
static inline bool kw_window_is_small(kw_window w) {
    const int32_t most_cells = 30;
    return w.columns + w.rows <= most_cells;
}

static inline const float *kw_first_sample(const kw_height_field *field, kw_window w) {
    return &field->heights[(uint32_t)w.row * field->columns + (uint32_t)w.column];
}

#endif
