// A triangle is clear of a box if all its corners are beyond one side. The underside is tried
// first, since that is nearly always enough, and the four walls only for what it leaves.
#include "geometry/clearance.h"

#include "base/prefetch.h"
#include "geometry/window.h"

// Samples of a height field are kept as bits, this many to a row.
#define ROW 8

// The box round `a`, with its margin, about the ground's origin.
typedef struct chassis {
    const kw_mat3 *axes;
    kw_vec3 center, half, travel;
} chassis;

// All that the box passes through along one of its axes, for points in the ground's stored
// coordinates: they are within it while dot(rate, point) is from `low` to `high`.
typedef struct slab {
    kw_wide3 rate;
    kw_wide low, high;
} slab;

// `stretch` takes stored coordinates to the ground's own, and their zero is at `-center`.
static inline slab slab_of(const chassis *c, kw_vec3 axis, float half, kw_vec3 stretch) {
    float move = 0.5f * kw_dot(axis, c->travel), middle = kw_dot(axis, c->center) + move;
    float reach = half + fabsf(move) * (1.0f + KW_TURN_ROUNDING);
    return (slab){kw_wide3_of(kw_mul(axis, stretch)), kw_wide_of(middle - reach),
                  kw_wide_of(middle + reach)};
}

// With its `low` as the underside, whichever way up the box is.
static inline slab upright_slab(const chassis *c, kw_vec3 stretch) {
    kw_vec3 up = c->axes->y.y < 0.0f ? kw_neg(c->axes->y) : c->axes->y;
    return slab_of(c, up, c->half.y, stretch);
}

static inline kw_spread_bounds swept_by(const chassis *c) {
    kw_wide extent = kw_spread_apply(kw_wide3_abs(kw_spread_columns(c->axes)), c->half);
    return kw_spread_sweep(kw_spread(c->center), extent, kw_spread(c->travel));
}

static inline bool all_beside(const slab *s, kw_wide3 corners) {
    kw_wide along = kw_wdot(s->rate, corners);
    return kw_wbits(kw_wless(along, s->low)) == KW_ALL_LANES ||
           kw_wbits(kw_wless(s->high, along)) == KW_ALL_LANES;
}

static bool is_beside_walls(const chassis *c, kw_vec3 stretch, kw_wide3 corners) {
    slab x = slab_of(c, c->axes->x, c->half.x, stretch);
    slab z = slab_of(c, c->axes->z, c->half.z, stretch);
    return all_beside(&x, corners) || all_beside(&z, corners);
}

static inline bool is_clear_of_mesh(const chassis *c, const kw_shape *ground, kw_bvh_memo *memo) {
    const kw_mesh *mesh = ground->geometry->mesh;
    uint32_t places[KW_BVH_FEW], count = kw_leaves_under(ground, swept_by(c), memo, places);
    if (count == KW_NONE) {
        return false;
    }
    slab upright = upright_slab(c, ground->scale);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t leaf = kw_leaf_at(mesh->nodes, places[i]);
        for (uint32_t index = kw_leaf_first(leaf); index < kw_leaf_end(leaf); index++) {
            const kw_mesh_triangle *triangle = &mesh->triangles[index];
            kw_wide last = kw_load_corner(triangle, 2);
            kw_wide3 corners =
                kw_wide3_from(kw_load_corner(triangle, 0), kw_load_corner(triangle, 1), last, last);
            if (!all_beside(&upright, corners) && !is_beside_walls(c, ground->scale, corners)) {
                return false;
            }
        }
    }
    return true;
}

// A bit for each sample of a window, ROW to a row: those below a slab, and those above it.
typedef struct sides {
    uint64_t below, above;
} sides;

static inline sides sort_samples(const kw_height_field *field, kw_window w, const slab *s) {
    sides found = {0, 0};
    kw_wide columns = kw_wide_of4(0.0f, 1.0f, 2.0f, 3.0f);
    for (int32_t column = 0; column <= w.columns; column += KW_LANES) {
        const float *heights = kw_first_sample(field, w) + column;
        kw_wide level = kw_wmul(columns, s->rate.x);
        for (int32_t bit = column; bit < ROW * (w.rows + 1); bit += ROW) {
            kw_wide along = kw_wadd_scaled(level, kw_wide_load(heights), s->rate.y);
            found.below |= (uint64_t)kw_wbits(kw_wless(along, s->low)) << (uint32_t)bit;
            found.above |= (uint64_t)kw_wbits(kw_wless(s->high, along)) << (uint32_t)bit;
            level = kw_wadd(level, s->rate.z);
            heights += bit < ROW * w.rows ? field->columns : 0;
        }
        columns = kw_wadd(columns, kw_wide_of((float)KW_LANES));
    }
    return found;
}

// A bit for each cell, at its first sample, for each of its two triangles.
typedef struct halves {
    uint64_t first, second;
} halves;

// Strikes out the triangles whose three corners are all among `samples`.
static inline halves without(halves left, uint64_t samples) {
    uint64_t diagonal = samples >> 1U & samples >> ROW;
    return (halves){left.first & ~(diagonal & samples),
                    left.second & ~(diagonal & samples >> (ROW + 1U))};
}

static halves outside_walls(const chassis *c, const kw_height_field *field, kw_window w,
                            kw_vec3 cell, halves left) {
    slab x = slab_of(c, c->axes->x, c->half.x, cell), z = slab_of(c, c->axes->z, c->half.z, cell);
    sides of_x = sort_samples(field, w, &x), of_z = sort_samples(field, w, &z);
    return without(without(without(without(left, of_x.below), of_x.above), of_z.below), of_z.above);
}

// Height along a slab is linear in the grid's coordinates, so it peaks at a sample.
static inline bool is_all_below(const kw_height_field *field, kw_window w, const slab *s) {
    kw_wide columns = kw_wide_of4(0.0f, 1.0f, 2.0f, 3.0f);
    for (int32_t column = 0; column <= w.columns; column += KW_LANES) {
        const float *heights = kw_first_sample(field, w) + column;
        kw_wide highest = kw_wmul(kw_wide_load(heights), s->rate.y), level = s->rate.z;
        for (int32_t row = 0; row < w.rows; row++) {
            heights += field->columns;
            highest = kw_wmax(highest, kw_wadd_scaled(level, kw_wide_load(heights), s->rate.y));
            level = kw_wadd(level, s->rate.z);
        }
        uint32_t high = kw_wbits(kw_wless(s->low, kw_wadd_scaled(highest, columns, s->rate.x)));
        if (high != 0 && column + (int32_t)kw_first_lane(high) <= w.columns) {
            return false;
        }
        columns = kw_wadd(columns, kw_wide_of((float)KW_LANES));
    }
    return true;
}

static inline bool is_clear_of_field(chassis *c, const kw_shape *ground) {
    const kw_height_field *field = ground->geometry->height_field;
    kw_vec3 cell = kw_cell_size(ground);
    kw_window w = kw_window_under(field, cell, swept_by(c));
    if (!kw_window_is_small(w)) {
        return false;
    }
    // From here on, coordinates count from the window's first sample.
    kw_vec3 middle = kw_vec3_of(kw_grid_middle(field));
    c->center.x += (middle.x - (float)w.column) * cell.x;
    c->center.z += (middle.z - (float)w.row) * cell.z;
    slab upright = upright_slab(c, cell);
    if (is_all_below(field, w, &upright)) {
        return true;
    }
    if (w.columns >= ROW || w.rows >= ROW) {
        return false;
    }
    const uint64_t each_row = 0x0101010101010101U;
    uint64_t cells =
        ((1U << (uint32_t)w.columns) - 1) * (each_row >> ROW * (uint32_t)(ROW - w.rows));
    halves left = without((halves){cells, cells}, sort_samples(field, w, &upright).below);
    left = outside_walls(c, field, w, cell, left);
    return (left.first | left.second) == 0;
}

bool kw_stays_clear(const kw_placed *a, const kw_placed *ground, const kw_approach_path *path) {
    if (kw_is_turned(&ground->axes)) {
        return false;
    }
    chassis c = {&a->axes, kw_offset(ground->origin, a->origin), kw_scale(a->shape->box, 0.5f),
                 path->travel};
    if (a->shape->type != KW_SHAPE_BOX) {
        kw_bounds own = kw_shape_bounds(a->shape);
        c.center = kw_add(c.center, kw_mat3_apply(&a->axes, kw_bounds_center(own)));
        c.half = kw_add(kw_bounds_half_size(own),
                        kw_splat(KW_TURN_ROUNDING * kw_length(kw_bounds_center(own))));
    }
    c.half = kw_generous_half(ground->shape, kw_add(c.half, kw_splat(path->margin)));
    return ground->shape->type == KW_SHAPE_MESH ? is_clear_of_mesh(&c, ground->shape, ground->memo)
                                                : is_clear_of_field(&c, ground->shape);
}

void kw_prefetch_ground(const kw_shape *ground, kw_vec3 place) {
    // About what a car covers of a usual field.
    enum {
        SAMPLES = 4
    };
    if (ground->type != KW_SHAPE_HEIGHT_FIELD) {
        return;
    }
    const kw_height_field *field = ground->geometry->height_field;
    kw_vec3 cell = kw_cell_size(ground);
    float back = 0.5f * (SAMPLES - 2);
    float column = place.x / cell.x + (float)field->center.x - back;
    float row = place.z / cell.z + (float)field->center.z - back;
    if (column >= 0.0f && row >= 0.0f && column + SAMPLES < field->last_cell.x &&
        row + SAMPLES < field->last_cell.y) {
        const float *first =
            kw_first_sample(field, (kw_window){(int32_t)column, (int32_t)row, 0, 0});
        for (size_t i = 0; i < SAMPLES; i++) {
            kw_prefetch(&first[i * field->columns], SAMPLES * sizeof *first);
        }
    }
}
