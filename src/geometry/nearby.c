#include "geometry/nearby.h"

#include "geometry/facets.h"

// The most samples of a height field that are looked at here, along each side.
#define WINDOW 16
// Of the largest coordinate: more than a change of axes can lose to rounding.
#define ROUNDING (16.0f * FLT_EPSILON)

// The mover's half size, with room for every rounding on the way to its axes.
static inline kw_vec3 generous_half(const kw_shape *shape, const kw_mover *mover) {
    kw_vec3 half = mover->half;
    float far = kw_dot(shape->geometry->reach, shape->scale) + (half.x + half.y + half.z);
    return kw_add(half, kw_splat(ROUNDING * far));
}

// Spread, in the ground's axes.
typedef struct spread_bounds {
    kw_wide lower, upper;
} spread_bounds;

// All that a box of this extent passes through.
static inline spread_bounds sweep_bounds(kw_wide center, kw_wide extent, kw_wide travel) {
    const kw_wide zero = kw_wide_of(0.0f);
    extent = kw_wadd_scaled(extent, kw_wabs(travel), kw_wide_of(ROUNDING));
    return (spread_bounds){kw_wadd(kw_wsub(center, extent), kw_wmin(travel, zero)),
                           kw_wadd(kw_wadd(center, extent), kw_wmax(travel, zero))};
}

static inline spread_bounds swept_by(const kw_mover *mover, kw_wide3 axes, kw_vec3 half) {
    return sweep_bounds(kw_spread(kw_narrow(mover->center)),
                        kw_spread_apply(kw_wide3_abs(axes), half), kw_spread(mover->travel));
}

// The cells under a box, or the nearest ones: the first, and the count from it.
typedef struct window {
    int32_t column, row;
    int32_t columns, rows;
} window;

// What takes a step along the grid's axes to one along the shape's.
static inline kw_vec3 cell_size(const kw_shape *shape) {
    const kw_height_field *field = shape->geometry->height_field;
    return kw_v3(field->spacing.x * shape->scale.x, shape->scale.y,
                 field->spacing.y * shape->scale.z);
}

static inline window window_under(const kw_height_field *field, kw_vec3 cell, spread_bounds box) {
    const kw_wide zero = kw_wide_of(0.0f);
    kw_wide size = kw_wide_of4(cell.x, cell.x, cell.z, cell.z);
    kw_wide last = kw_wide_of4(field->last_cell.x, 0.0f, field->last_cell.y, 0.0f);
    kw_wide center = kw_wmul(kw_wadd(last, kw_wide_of(1.0f)), kw_wide_of(0.5f));
    kw_vec3 lower = kw_vec3_of(kw_wclamp(kw_wadd(kw_wdiv(box.lower, size), center), zero, last));
    kw_vec3 upper = kw_vec3_of(kw_wclamp(kw_wadd(kw_wdiv(box.upper, size), center), zero, last));
    int32_t column = (int32_t)lower.x, row = (int32_t)lower.z;
    return (window){column, row, (int32_t)upper.x + 1 - column, (int32_t)upper.z + 1 - row};
}

static inline const float *first_sample(const kw_height_field *field, window w) {
    return &field->heights[(uint32_t)w.row * field->columns + (uint32_t)w.column];
}

// From the mover's centre to the window's first sample, were that at `height`.
static inline kw_vec3 to_first_sample(const kw_shape *shape, const kw_mover *mover, window w,
                                      float height) {
    const kw_height_field *field = shape->geometry->height_field;
    kw_point sample = {(w.column - field->center.x) * (double)field->spacing.x, (double)height,
                       (w.row - field->center.z) * (double)field->spacing.y};
    return kw_offset(mover->center, kw_dmul(sample, kw_widen(shape->scale)));
}

bool kw_stays_above_field(const kw_shape *shape, const kw_mover *mover) {
    const kw_height_field *field = shape->geometry->height_field;
    kw_vec3 half = generous_half(shape, mover), cell = cell_size(shape);
    window w = window_under(field, cell, swept_by(mover, kw_spread_columns(mover->axes), half));
    if (w.columns >= WINDOW || w.rows >= WINDOW) {
        return false;
    }
    kw_vec3 up = mover->axes->y.y < 0.0f ? kw_neg(mover->axes->y) : mover->axes->y;
    float underside = kw_min(kw_dot(up, mover->travel), 0.0f) - half.y -
                      kw_dot(up, to_first_sample(shape, mover, w, 0.0f));
    // The height along `up` is linear in the grid's coordinates, so it peaks at a sample.
    const kw_wide3 rate = kw_wide3_of(kw_mul(up, cell));
    kw_wide columns = kw_wide_of4(0.0f, 1.0f, 2.0f, 3.0f);
    for (int32_t column = 0; column <= w.columns; column += KW_LANES) {
        const float *heights = first_sample(field, w) + column;
        kw_wide highest = kw_wmul(kw_wide_load(heights), rate.y), level = rate.z;
        for (int32_t row = 0; row < w.rows; row++) {
            heights += field->columns;
            highest = kw_wmax(highest, kw_wadd_scaled(level, kw_wide_load(heights), rate.y));
            level = kw_wadd(level, rate.z);
        }
        kw_mask high = kw_wless(kw_wide_of(underside), kw_wadd_scaled(highest, columns, rate.x));
        uint32_t within = (2U << (uint32_t)(w.columns - column)) - 1;
        if ((kw_wbits(high) & within) != 0) {
            return false;
        }
        columns = kw_wadd(columns, kw_wide_of((float)KW_LANES));
    }
    return true;
}

// A bit for each side of the box that a point is beyond. Corners that share one are clear of it.
static inline uint32_t sides_beyond(const spread_bounds *box, kw_wide point) {
    return kw_wbits(kw_wless(point, box->lower)) | kw_wbits(kw_wless(box->upper, point))
                                                       << KW_LANES;
}

static inline bool keep(kw_nearby *nearby, uint32_t index, kw_wide a, kw_wide b, kw_wide c) {
    uint32_t at = nearby->count;
    if (at == KW_MAX_NEARBY) {
        return false;
    }
    nearby->indices[at] = index;
    nearby->corners[at][0] = a;
    nearby->corners[at][1] = b;
    nearby->corners[at][2] = c;
    nearby->count = at + 1;
    return true;
}

// A mover, made ready for the search.
typedef struct sieve {
    // Takes the ground's axes to the mover's.
    kw_wide3 turn;
    // All that it passes through, in the ground's axes and in its own.
    spread_bounds swept, own;
} sieve;

static inline kw_wide3 stretch_columns(kw_wide3 map, kw_vec3 factors) {
    return kw_wide3_stretch(map, kw_wide3_of(factors));
}

typedef struct sample {
    kw_wide point;
    uint32_t sides;
} sample;

static inline sample sample_at(const sieve *s, kw_wide foot, kw_wide up, float height) {
    kw_wide point = kw_wadd_scaled(foot, up, kw_wide_of(height));
    return (sample){point, sides_beyond(&s->own, point)};
}

static inline bool keep_samples(kw_nearby *nearby, uint32_t index, sample a, sample b, sample c) {
    return (a.sides & b.sides & c.sides) != 0 || keep(nearby, index, a.point, b.point, c.point);
}

static inline bool sift_field(const kw_shape *shape, const kw_mover *mover, const sieve *s,
                              kw_nearby *nearby) {
    const kw_height_field *field = shape->geometry->height_field;
    kw_vec3 cell = cell_size(shape);
    window w = window_under(field, cell, s->swept);
    if (w.columns >= WINDOW || w.rows >= WINDOW) {
        return false;
    }
    // Heights count from the first, so that high ground loses no precision.
    const float *heights = first_sample(field, w);
    float level = heights[0];
    kw_wide3 step = stretch_columns(s->turn, cell);
    kw_wide start = kw_spread_apply(s->turn, to_first_sample(shape, mover, w, level));
    for (int32_t row = 0; row < w.rows; row++, heights += field->columns) {
        const float *behind = heights + field->columns;
        uint32_t index = 2 * ((uint32_t)(w.row + row) * (field->columns - 1) + (uint32_t)w.column);
        kw_wide foot = start;
        start = kw_wadd(start, step.z);
        sample own = sample_at(s, foot, step.y, heights[0] - level);
        sample next_z = sample_at(s, start, step.y, behind[0] - level);
        for (int32_t column = 1; column <= w.columns; column++, index += 2) {
            foot = kw_wadd(foot, step.x);
            sample next_x = sample_at(s, foot, step.y, heights[column] - level);
            sample opposite = sample_at(s, kw_wadd(foot, step.z), step.y, behind[column] - level);
            if (!keep_samples(nearby, index, own, next_z, next_x) ||
                !keep_samples(nearby, index + 1, opposite, next_x, next_z)) {
                return false;
            }
            own = next_x;
            next_z = opposite;
        }
    }
    return true;
}

static inline bool sift_mesh(const kw_shape *shape, const kw_mover *mover, const sieve *s,
                             kw_nearby *nearby) {
    const kw_mesh *mesh = shape->geometry->mesh;
    kw_wide scale = kw_wide_of4(shape->scale.x, shape->scale.y, shape->scale.z, 1.0f);
    kw_bounds box = {kw_vec3_of(kw_wdiv(s->swept.lower, scale)),
                     kw_vec3_of(kw_wdiv(s->swept.upper, scale))};
    uint32_t leaves[KW_BVH_FEW];
    uint32_t count = kw_bvh_gather(mesh->nodes, 0, &box, leaves);
    if (count == KW_NONE || count == 0) {
        return count == 0;
    }
    // Corners count from a stored point near the mover, so that far ground loses no precision.
    kw_vec3 anchor = kw_vec3_of(kw_wdiv(kw_spread(kw_narrow(mover->center)), scale));
    kw_wide start = kw_spread_apply(
        s->turn, kw_offset(mover->center, kw_dmul(kw_widen(anchor), kw_widen(shape->scale))));
    kw_wide3 step = stretch_columns(s->turn, shape->scale);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t index = kw_leaf_first(leaves[i]); index < kw_leaf_end(leaves[i]); index++) {
            sample c[3];
            for (int k = 0; k < 3; k++) {
                kw_wide from =
                    kw_wsub(kw_load_corner(&mesh->triangles[index], k), kw_spread(anchor));
                c[k].point = kw_wadd(start, kw_spread_apply(step, kw_vec3_of(from)));
                c[k].sides = sides_beyond(&s->own, c[k].point);
            }
            if (!keep_samples(nearby, index, c[0], c[1], c[2])) {
                return false;
            }
        }
    }
    return true;
}

bool kw_gather_nearby(const kw_shape *shape, const kw_mover *mover, kw_nearby *nearby) {
    kw_vec3 half = generous_half(shape, mover);
    kw_wide3 axes = kw_spread_columns(mover->axes), turn = kw_spread_transpose(axes);
    kw_wide travel = kw_spread_apply(turn, mover->travel);
    const sieve s = {turn, swept_by(mover, axes, half),
                     sweep_bounds(kw_wide_of(0.0f), kw_spread(half), travel)};
    nearby->count = 0;
    nearby->travel = kw_vec3_of(travel);
    if (!(shape->type == KW_SHAPE_MESH ? sift_mesh(shape, mover, &s, nearby)
                                       : sift_field(shape, mover, &s, nearby))) {
        return false;
    }
    for (uint32_t at = nearby->count; at % KW_LANES != 0; at++) {
        for (int k = 0; k < 3; k++) {
            nearby->corners[at][k] = nearby->corners[at - 1][k];
        }
    }
    return true;
}
