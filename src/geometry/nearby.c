// This runs for every vehicle in every tick, so it reads the stored corners in place and in float:
// one affine map takes them into the axes of the box that the piece sweeps.
#include "geometry/nearby.h"

#include "geometry/facets.h"

// The most samples of a height field that are culled here, along each side.
#define WINDOW 8
// Of the largest coordinate: more than the map can lose to rounding.
#define ROUNDING (16.0f * FLT_EPSILON)

typedef struct sieve {
    const kw_shape *shape;
    kw_point origin;
    kw_triangle_visitor *visit;
    void *context;
    // A stored point p is at transpose(map) p - offset from the centre of the swept box.
    kw_mat3 map;
    kw_vec3 offset;
    kw_vec3 half;
} sieve;

// `stretch` takes stored coordinates to the shape's own, and `zero` is where their zero is.
static void aim_sieve(sieve *s, const kw_convex *piece, kw_vec3 travel, float margin,
                      kw_vec3 stretch, kw_vec3 zero) {
    kw_mat3 axes = kw_convex_axes(piece);
    kw_bounds own = kw_bounds_sweep(kw_convex_own_bounds(piece), kw_mat3_unapply(&axes, travel));
    kw_vec3 center = kw_sub(kw_narrow(kw_dadd(s->origin, piece->center)), zero);
    const kw_bounds *stored = &s->shape->geometry->bounds;
    kw_vec3 far = kw_mul(kw_max3(kw_neg(stored->lower), stored->upper), s->shape->scale);
    float rounding = ROUNDING * (far.x + far.y + far.z + (float)piece->size);
    s->map = (kw_mat3){kw_mul(axes.x, stretch), kw_mul(axes.y, stretch), kw_mul(axes.z, stretch)};
    s->offset = kw_add(kw_mat3_unapply(&axes, center), kw_bounds_center(own));
    s->half = kw_add(kw_bounds_half_size(own), kw_splat(margin + rounding));
}

static bool lie_beyond(float a, float b, float c, float reach) {
    return kw_max(a, kw_max(b, c)) < -reach || kw_min(a, kw_min(b, c)) > reach;
}

static kw_vec3 shadow_on(const kw_vec3 corners[3], kw_vec3 axis, float offset) {
    return kw_v3(kw_dot(corners[0], axis) - offset, kw_dot(corners[1], axis) - offset,
                 kw_dot(corners[2], axis) - offset);
}

// By the box's three axes and the triangle's normal.
static bool is_clear(const sieve *s, const kw_vec3 corners[3]) {
    kw_vec3 y = shadow_on(corners, s->map.y, s->offset.y);
    if (lie_beyond(y.x, y.y, y.z, s->half.y)) {
        return true;
    }
    kw_vec3 x = shadow_on(corners, s->map.x, s->offset.x);
    if (lie_beyond(x.x, x.y, x.z, s->half.x)) {
        return true;
    }
    kw_vec3 z = shadow_on(corners, s->map.z, s->offset.z);
    if (lie_beyond(z.x, z.y, z.z, s->half.z)) {
        return true;
    }
    // All three corners are projected, so this holds even where rounding has bent the normal.
    const kw_vec3 local[3] = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
    kw_vec3 normal = kw_cross(kw_sub(local[1], local[0]), kw_sub(local[2], local[0]));
    kw_vec3 along = shadow_on(local, normal, 0.0f);
    return lie_beyond(along.x, along.y, along.z, kw_dot(kw_abs3(normal), s->half));
}

// False once the visitor has asked to stop.
static bool sift(const sieve *s, const kw_vec3 corners[3], uint32_t index) {
    if (is_clear(s, corners)) {
        return true;
    }
    kw_triangle triangle = kw_triangle_at(s->shape, s->origin, index);
    return s->visit(s->context, &triangle) >= 0.0f;
}

// Each of these two is false, and has visited nothing, if `swept` covers too many triangles.
static bool sift_mesh(sieve *s, const kw_convex *piece, kw_vec3 travel, float margin,
                      kw_bounds swept) {
    const kw_mesh *mesh = s->shape->geometry->mesh;
    kw_point shrink = kw_dreciprocal(kw_widen(s->shape->scale));
    kw_bounds box = {kw_narrow(kw_dmul(kw_move(s->origin, swept.lower), shrink)),
                     kw_narrow(kw_dmul(kw_move(s->origin, swept.upper), shrink))};
    uint32_t leaves[KW_BVH_FEW];
    uint32_t count = kw_bvh_gather(mesh->nodes, 0, &box, leaves);
    if (count == KW_NONE || count == 0) {
        return count == 0;
    }
    aim_sieve(s, piece, travel, margin, s->shape->scale, KW_ZERO);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t index = kw_leaf_first(leaves[i]); index < kw_leaf_end(leaves[i]); index++) {
            if (!sift(s, mesh->triangles[index].corners, index)) {
                return true;
            }
        }
    }
    return true;
}

// The samples under a box: the first, and the count of cells from it.
typedef struct window {
    uint32_t column, row;
    uint32_t columns, rows;
} window;

// A bit for each sample that is not below the box's underside, WINDOW to a row.
static uint64_t find_high_samples(const sieve *s, const kw_height_field *field, window w) {
    float upright = kw_sign(s->map.y.y);
    kw_vec3 up = kw_scale(s->map.y, upright);
    float underside = upright * s->offset.y - s->half.y;
    uint64_t high = 0;
    for (uint32_t row = 0; row <= w.rows; row++) {
        const float *heights = &field->heights[(w.row + row) * field->columns + w.column];
        float limit = underside - up.z * (float)(w.row + row) - up.x * (float)w.column;
        for (uint32_t column = 0; column <= w.columns; column++) {
            if (up.y * heights[column] >= limit) {
                high |= (uint64_t)1 << (WINDOW * row + column);
            }
            limit -= up.x;
        }
    }
    return high;
}

// `high` has the bits of the cell's own first sample and those after it.
static bool sift_cell(const sieve *s, const kw_height_field *field, uint32_t column, uint32_t row,
                      uint64_t high) {
    const uint64_t diagonal = 2U | 1U << WINDOW, first = 1U, last = 2U << WINDOW;
    if ((high & (first | diagonal | last)) == 0) {
        return true;
    }
    const float *near = &field->heights[row * field->columns + column];
    const float *far = near + field->columns;
    float x = (float)column, z = (float)row;
    const kw_vec3 strip[4] = {{x, near[0], z},
                              {x + 1.0f, near[1], z},
                              {x, far[0], z + 1.0f},
                              {x + 1.0f, far[1], z + 1.0f}};
    uint32_t index = 2 * (row * (field->columns - 1) + column);
    return ((high & (first | diagonal)) == 0 || sift(s, strip, index)) &&
           ((high & (diagonal | last)) == 0 || sift(s, strip + 1, index + 1));
}

static bool sift_field(sieve *s, const kw_convex *piece, kw_vec3 travel, float margin,
                       kw_bounds swept) {
    const kw_height_field *field = s->shape->geometry->height_field;
    kw_grid grid = kw_grid_of(s->shape);
    kw_point lower = kw_grid_point(&grid, kw_move(s->origin, swept.lower));
    kw_point upper = kw_grid_point(&grid, kw_move(s->origin, swept.upper));
    window w = {kw_grid_cell(lower.x, field->columns), kw_grid_cell(lower.z, field->rows), 0, 0};
    w.columns = kw_grid_cell(upper.x, field->columns) + 1 - w.column;
    w.rows = kw_grid_cell(upper.z, field->rows) + 1 - w.row;
    if (w.columns >= WINDOW || w.rows >= WINDOW) {
        return false;
    }
    kw_vec3 cell = kw_mul(kw_v3(field->spacing.x, 1.0f, field->spacing.y), s->shape->scale);
    aim_sieve(s, piece, travel, margin, cell, kw_neg(kw_mul(kw_narrow(grid.center), cell)));
    uint64_t high = find_high_samples(s, field, w);
    for (uint32_t row = 0; row < w.rows && high != 0; row++, high >>= WINDOW) {
        for (uint32_t column = 0; column < w.columns; column++) {
            if (!sift_cell(s, field, w.column + column, w.row + row, high >> column)) {
                return true;
            }
        }
    }
    return true;
}

void kw_visit_nearby(const kw_shape *shape, kw_point origin, const kw_convex *piece,
                     kw_point travel, double margin, kw_triangle_visitor *visit, void *context) {
    sieve s;
    s.shape = shape;
    s.origin = origin;
    s.visit = visit;
    s.context = context;
    kw_vec3 move = kw_narrow(travel);
    kw_bounds box = kw_bounds_grow(kw_convex_bounds(piece), (float)margin);
    kw_bounds swept = kw_bounds_sweep(box, move);
    bool done = shape->type == KW_SHAPE_MESH ? sift_mesh(&s, piece, move, (float)margin, swept)
                                             : sift_field(&s, piece, move, (float)margin, swept);
    if (!done) {
        kw_visit_triangles(shape, origin, box, move, visit, context);
    }
}
