// A triangle is clear of a box if all its corners are beyond one side. The underside is tried
// first, since that is nearly always enough, and the four walls only for what it leaves.
#include "geometry/clearance.h"

#include "base/prefetch.h"
#include "geometry/window.h"

// Samples of a height field are kept as bits, this many to a row.
#define ROW 8

// All that a box passes through along one of its axes, for points in the ground's stored
// coordinates: they are within it while dot(rate, point) is from `low` to `high`.
typedef struct slab {
    kw_wide3 rate;
    kw_wide low, high;
} slab;

// Of each box. `upright` has its `low` as the underside, whichever way up the box is.
typedef struct cages {
    slab upright, across, along;
} cages;

static inline slab slabs_of(const kw_moving_boxes *boxes, kw_wide3 axis, kw_wide half,
                            kw_vec3 stretch) {
    kw_wide move = kw_wmul(kw_wdot(axis, boxes->travel), kw_wide_of(0.5f));
    kw_wide middle = kw_wadd(kw_wdot(axis, boxes->center), move);
    kw_wide reach = kw_wadd_scaled(half, kw_wabs(move), kw_wide_of(1.0f + KW_TURN_ROUNDING));
    return (slab){kw_wide3_stretch(axis, kw_wide3_of(stretch)), kw_wsub(middle, reach),
                  kw_wadd(middle, reach)};
}

// `stretch` takes stored coordinates to the ground's own, and their zero is at `-center`.
static inline void build_cages(const kw_moving_boxes *boxes, kw_vec3 stretch, cages *all) {
    kw_wide3 up = kw_wscale3(boxes->axes.y, kw_wide_sign(boxes->axes.y.y));
    all->upright = slabs_of(boxes, up, boxes->half.y, stretch);
    all->across = slabs_of(boxes, boxes->axes.x, boxes->half.x, stretch);
    all->along = slabs_of(boxes, boxes->axes.z, boxes->half.z, stretch);
}

// One box's slab, in every lane.
static inline slab slab_in(const slab *all, uint32_t lane) {
    return (slab){kw_wide3_of(kw_v3(kw_lane_at(&all->rate.x, lane), kw_lane_at(&all->rate.y, lane),
                                    kw_lane_at(&all->rate.z, lane))),
                  kw_wide_of(kw_lane_at(&all->low, lane)),
                  kw_wide_of(kw_lane_at(&all->high, lane))};
}

typedef struct spans {
    kw_wide3 lower, upper;
} spans;

// All that each box passes through, in stored coordinates.
static inline spans swept_by(const kw_moving_boxes *boxes, kw_vec3 stretch) {
    kw_wide3 middle = kw_wadd_scaled3(boxes->center, boxes->travel, kw_wide_of(0.5f));
    kw_wide3 extent =
        kw_wadd_scaled3(kw_wrotated_extent(boxes->axes, boxes->half), kw_wide3_abs(boxes->travel),
                        kw_wide_of(0.5f + KW_TURN_ROUNDING));
    kw_wide3 shrink = kw_wide3_of(kw_v3(1.0f / stretch.x, 1.0f / stretch.y, 1.0f / stretch.z));
    return (spans){kw_wide3_stretch(kw_wsub3(middle, extent), shrink),
                   kw_wide3_stretch(kw_wadd3(middle, extent), shrink)};
}

static inline bool all_beside(const slab *s, kw_wide3 corners) {
    kw_wide along = kw_wdot(s->rate, corners);
    return kw_wbits(kw_wless(along, s->low)) == KW_ALL_LANES ||
           kw_wbits(kw_wless(s->high, along)) == KW_ALL_LANES;
}

static bool is_beside_walls(const cages *all, uint32_t lane, kw_wide3 corners) {
    slab x = slab_in(&all->across, lane), z = slab_in(&all->along, lane);
    return all_beside(&x, corners) || all_beside(&z, corners);
}

static bool is_clear_of_mesh(const cages *all, uint32_t lane, const kw_mesh *mesh,
                             const uint32_t *places, uint32_t count) {
    if (count == KW_NONE) {
        return false;
    }
    slab upright = slab_in(&all->upright, lane);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t leaf = kw_leaf_at(mesh->nodes, places[i]);
        for (uint32_t index = kw_leaf_first(leaf); index < kw_leaf_end(leaf); index++) {
            const kw_mesh_triangle *triangle = &mesh->triangles[index];
            kw_wide last = kw_load_corner(triangle, 2);
            kw_wide3 corners =
                kw_wide3_from(kw_load_corner(triangle, 0), kw_load_corner(triangle, 1), last, last);
            if (!all_beside(&upright, corners) && !is_beside_walls(all, lane, corners)) {
                return false;
            }
        }
    }
    return true;
}

static uint32_t clear_of_mesh(const kw_moving_boxes *boxes, uint32_t count, const kw_shape *ground,
                              kw_bvh_memo *const memos[KW_LANES]) {
    spans swept = swept_by(boxes, ground->scale);
    cages all;
    build_cages(boxes, ground->scale, &all);
    // All the searches come first, so that triangles are on their way while the later ones run.
    const kw_mesh *mesh = ground->geometry->mesh;
    uint32_t places[KW_LANES][KW_BVH_FEW], counts[KW_LANES];
    for (uint32_t lane = 0; lane < count; lane++) {
        kw_bounds box = {kw_vector_in(swept.lower, lane), kw_vector_in(swept.upper, lane)};
        counts[lane] =
            kw_bvh_recall(mesh->nodes, ground->geometry->hash, &box, memos[lane], places[lane]);
        for (uint32_t i = 0; counts[lane] != KW_NONE && i < counts[lane]; i++) {
            kw_prefetch_leaf(mesh, kw_leaf_at(mesh->nodes, places[lane][i]));
        }
    }
    uint32_t clear = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        clear |= (uint32_t)is_clear_of_mesh(&all, lane, mesh, places[lane], counts[lane]) << lane;
    }
    return clear;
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

static halves outside_walls(const cages *all, uint32_t lane, const kw_height_field *field,
                            kw_window w, halves left) {
    slab x = slab_in(&all->across, lane), z = slab_in(&all->along, lane);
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

static inline bool is_clear_of_field(const cages *all, uint32_t lane, const kw_height_field *field,
                                     kw_window w) {
    if (!kw_window_is_small(w)) {
        return false;
    }
    slab upright = slab_in(&all->upright, lane);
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
    left = outside_walls(all, lane, field, w, left);
    return (left.first | left.second) == 0;
}

static uint32_t clear_of_field(kw_moving_boxes *boxes, uint32_t count, const kw_shape *ground) {
    const kw_height_field *field = ground->geometry->height_field;
    kw_vec3 cell = kw_cell_size(ground);
    spans swept = swept_by(boxes, cell);
    kw_wide zero = kw_wide_of(0.0f);
    kw_wide middle_x = kw_wide_of((float)field->center.x), last_x = kw_wide_of(field->last_cell.x);
    kw_wide middle_z = kw_wide_of((float)field->center.z), last_z = kw_wide_of(field->last_cell.y);
    const kw_wide first_column = kw_cell_of(kw_wadd(swept.lower.x, middle_x), zero, last_x);
    const kw_wide last_column = kw_cell_of(kw_wadd(swept.upper.x, middle_x), zero, last_x);
    const kw_wide first_row = kw_cell_of(kw_wadd(swept.lower.z, middle_z), zero, last_z);
    const kw_wide last_row = kw_cell_of(kw_wadd(swept.upper.z, middle_z), zero, last_z);
    kw_window windows[KW_LANES];
    for (uint32_t lane = 0; lane < count; lane++) {
        int32_t column = (int32_t)kw_lane_at(&first_column, lane);
        int32_t row = (int32_t)kw_lane_at(&first_row, lane);
        windows[lane] =
            (kw_window){column, row, (int32_t)kw_lane_at(&last_column, lane) + 1 - column,
                        (int32_t)kw_lane_at(&last_row, lane) + 1 - row};
    }

    // From here on, coordinates count from each window's first sample.
    boxes->center.x =
        kw_wadd_scaled(boxes->center.x, kw_wsub(middle_x, first_column), kw_wide_of(cell.x));
    boxes->center.z =
        kw_wadd_scaled(boxes->center.z, kw_wsub(middle_z, first_row), kw_wide_of(cell.z));
    cages all;
    build_cages(boxes, cell, &all);
    uint32_t clear = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        clear |= (uint32_t)is_clear_of_field(&all, lane, field, windows[lane]) << lane;
    }
    return clear;
}

uint32_t kw_boxes_stay_clear(const kw_moving_boxes *boxes, uint32_t count, const kw_shape *ground,
                             kw_bvh_memo *const memos[KW_LANES]) {
    // As kw_generous_half.
    kw_wide far = kw_wadd(kw_wide_of(kw_dot(ground->geometry->reach, ground->scale)),
                          kw_wadd(kw_wadd(boxes->half.x, boxes->half.y), boxes->half.z));
    kw_moving_boxes generous = *boxes;
    generous.half = kw_wadd_scaled3(boxes->half, kw_wide3_of(kw_splat(KW_TURN_ROUNDING)), far);
    return ground->type == KW_SHAPE_MESH ? clear_of_mesh(&generous, count, ground, memos)
                                         : clear_of_field(&generous, count, ground);
}

bool kw_stays_clear(const kw_placed *a, const kw_placed *ground, const kw_approach_path *path) {
    if (kw_is_turned(&ground->axes)) {
        return false;
    }
    kw_bounds own = kw_shape_bounds(a->shape);
    kw_vec3 middle = kw_bounds_center(own);
    float margin = path->margin + KW_TURN_ROUNDING * kw_length(middle);
    kw_moving_boxes box = {
        {kw_wide3_of(a->axes.x), kw_wide3_of(a->axes.y), kw_wide3_of(a->axes.z)},
        kw_wide3_of(kw_add(kw_offset(ground->origin, a->origin), kw_mat3_apply(&a->axes, middle))),
        kw_wide3_of(kw_add(kw_bounds_half_size(own), kw_splat(margin))),
        kw_wide3_of(path->travel)};
    return kw_boxes_stay_clear(&box, 1, ground->shape, (kw_bvh_memo *[KW_LANES]){ground->memo}) !=
           0;
}

void kw_prefetch_field(const kw_shape *ground, float x, float z) {
    // About what a car covers of a usual field.
    enum {
        SAMPLES = 4
    };
    const kw_height_field *field = ground->geometry->height_field;
    kw_vec3 cell = kw_cell_size(ground);
    float back = 0.5f * (SAMPLES - 2);
    float column = x / cell.x + (float)field->center.x - back;
    float row = z / cell.z + (float)field->center.z - back;
    if (column >= 0.0f && row >= 0.0f && column + SAMPLES < field->last_cell.x &&
        row + SAMPLES < field->last_cell.y) {
        const float *first =
            kw_first_sample(field, (kw_window){(int32_t)column, (int32_t)row, 0, 0});
        for (size_t i = 0; i < SAMPLES; i++) {
            kw_prefetch(&first[i * field->columns], SAMPLES * sizeof *first);
        }
    }
}
