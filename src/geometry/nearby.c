#include "geometry/nearby.h"

#include "geometry/window.h"

// From the mover's centre to the window's first sample, were that at `height`.
static inline kw_vec3 to_first_sample(const kw_shape *shape, const kw_mover *mover, kw_window w,
                                      float height) {
    const kw_height_field *field = shape->geometry->height_field;
    kw_point sample = {(w.column - field->center.x) * (double)field->spacing.x, (double)height,
                       (w.row - field->center.z) * (double)field->spacing.y};
    return kw_offset(mover->center, kw_dmul(sample, kw_widen(shape->scale)));
}

// A bit for each side of the box that a point is beyond. Corners that share one are clear of it.
static inline uint32_t sides_beyond(const kw_spread_bounds *box, kw_wide point) {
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
    kw_spread_bounds swept, own;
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
    kw_vec3 cell = kw_cell_size(shape);
    kw_window w = kw_window_under(field, cell, s->swept);
    if (!kw_window_is_small(w)) {
        return false;
    }
    // Heights count from the first, so that high ground loses no precision.
    const float *heights = kw_first_sample(field, w);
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
    uint32_t leaves[KW_BVH_FEW];
    uint32_t count = kw_leaves_under(shape, s->swept, leaves);
    if (count == KW_NONE || count == 0) {
        return count == 0;
    }
    // Corners count from a stored point near the mover, so that far ground loses no precision.
    kw_vec3 anchor = kw_vec3_of(kw_unscale(shape, kw_spread(kw_narrow(mover->center))));
    kw_wide start = kw_spread_apply(
        s->turn, kw_offset(mover->center, kw_dmul(kw_widen(anchor), kw_widen(shape->scale))));
    kw_wide3 step = stretch_columns(s->turn, shape->scale);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t leaf = kw_leaf_at(mesh->nodes, leaves[i]);
        for (uint32_t index = kw_leaf_first(leaf); index < kw_leaf_end(leaf); index++) {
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
    kw_vec3 half = kw_generous_half(shape, mover->half);
    kw_wide3 axes = kw_spread_columns(mover->axes), turn = kw_spread_transpose(axes);
    kw_wide travel = kw_spread_apply(turn, mover->travel);
    const sieve s = {turn,
                     kw_spread_sweep(kw_spread(kw_narrow(mover->center)),
                                     kw_spread_apply(kw_wide3_abs(axes), half),
                                     kw_spread(mover->travel)),
                     kw_spread_sweep(kw_wide_of(0.0f), kw_spread(half), travel)};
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
