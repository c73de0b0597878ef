// Rays against a height field. Along a ray, its gap above the ground is a broken line with a bend
// at each edge, and it hits where that falls through zero. Each stretch starts from the gap with
// which the last one ended, so no crossing can be lost between two triangles.
#include "geometry/ray.h"

#include "geometry/facets.h"

// One ray, in the grid's axes.
typedef struct probe {
    const kw_shape *shape;
    const kw_height_field *field;
    kw_grid grid;
    kw_ray *ray;
    kw_point start, travel;
} probe;

// One triangle, as the plane through its right-angled corner.
typedef struct facet {
    uint32_t cell, half;
    kw_point corner;
    // Along which its legs run: 1 for half 0, and -1 for half 1.
    double way;
    // The rise along each leg.
    double rise_x, rise_z;
} facet;

static inline facet facet_at(const kw_height_field *field, uint32_t column, uint32_t row,
                             uint32_t half) {
    const float *corner = &field->heights[(row + half) * field->columns + column + half];
    ptrdiff_t way = 1 - 2 * (ptrdiff_t)half;
    double height = (double)corner[0];
    return (facet){row * (field->columns - 1) + column,
                   half,
                   {column + half, height, row + half},
                   (double)way,
                   (double)corner[way] - height,
                   (double)corner[way * (ptrdiff_t)field->columns] - height};
}

// An offset from the corner as (share of the X leg, gap above the plane, share of the Z leg).
static inline kw_point over_facet(const facet *f, kw_point offset) {
    double x = offset.x * f->way, z = offset.z * f->way;
    return (kw_point){x, offset.y - x * f->rise_x - z * f->rise_z, z};
}

static inline kw_point probe_over(const probe *p, const facet *f, double fraction) {
    return over_facet(f, kw_dadd_scaled(kw_dsub(p->start, f->corner), p->travel, fraction));
}

static inline bool take_hit(const probe *p, const facet *f, double fraction) {
    kw_point slope = {-f->rise_x * f->way, 1.0, -f->rise_z * f->way};
    uint32_t surface = p->field->surfaces != NULL ? p->field->surfaces[f->cell] : 0;
    if (!kw_ray_wants(p->ray, fraction) ||
        !kw_ray_take(p->ray, fraction, kw_dmul(slope, p->grid.factor), surface)) {
        return false;
    }
    if (p->field->normals != NULL) {
        kw_point at = probe_over(p, f, fraction);
        kw_point weights = {1.0 - at.x - at.z, at.z, at.x};
        kw_ray_smooth(p->ray, kw_blend_normal(p->shape, 2 * f->cell + f->half, weights));
    }
    return true;
}

// The ray's way through the cells along one axis.
typedef struct stepper {
    uint32_t cell, cell_count;
    // 1, or -1 wrapped.
    uint32_t step;
    // The fractions at which it leaves this cell, and that each whole cell takes.
    double leave, per_cell;
} stepper;

static inline stepper stepper_at(double start, const kw_stride *stride, double fraction,
                                 uint32_t samples) {
    uint32_t cell = kw_grid_cell(start + stride->travel * fraction, samples);
    bool forward = stride->travel > 0.0;
    double border = cell + (forward ? 1.0 : 0.0);
    return (stepper){cell, samples - 1, forward ? 1 : UINT32_MAX,
                     stride->travel != 0.0 ? (border - start) * stride->pace : DBL_MAX,
                     fabs(stride->pace)};
}

// At the rim it stays in the last cell, whose planes serve for the sliver of the ray that is left.
static inline void advance(stepper *s) {
    bool more = s->cell + s->step < s->cell_count;
    s->cell += more ? s->step : 0;
    s->leave = more ? s->leave + s->per_cell : DBL_MAX;
}

// How far the walk has come, and the gap there once it is known.
typedef struct progress {
    double fraction, gap;
    bool started;
} progress;

static inline bool cross_facet(const probe *p, const facet *f, progress *at, double end) {
    double from = at->fraction;
    double before = at->started ? at->gap : probe_over(p, f, from).y;
    double after = probe_over(p, f, end).y;
    *at = (progress){end, after, true};
    return before >= 0.0 && after <= 0.0 && before > after &&
           take_hit(p, f, kw_dmin(from + (end - from) * (before / (before - after)), end));
}

static inline bool cross_cell(const probe *p, uint32_t column, uint32_t row, progress *at,
                              double end) {
    // How far the ray is past the diagonal, which is positive over half 1.
    double past = p->start.x + p->start.z - (column + row + 1), rate = p->travel.x + p->travel.z;
    double entering = past + rate * at->fraction, leaving = past + rate * end;
    if (entering * leaving < 0.0) {
        facet first = facet_at(p->field, column, row, entering > 0.0 ? 1 : 0);
        if (cross_facet(p, &first, at, kw_dmin(kw_dmax(past / -rate, at->fraction), end))) {
            return true;
        }
        entering = 0.0;
    }
    facet last = facet_at(p->field, column, row, entering + leaving > 0.0 ? 1 : 0);
    return cross_facet(p, &last, at, end);
}

static void walk(const probe *p) {
    kw_passage passage = kw_passage_of(p->start, p->start, p->travel);
    kw_period period =
        kw_period_over_grid(p->shape->geometry, &passage, kw_dmin(p->ray->fraction, 1.0));
    if (!(period.from < period.to)) {
        return;
    }
    stepper x = stepper_at(p->start.x, &passage.axes[0], period.from, p->field->columns);
    stepper z = stepper_at(p->start.z, &passage.axes[2], period.from, p->field->rows);
    progress at = {.fraction = period.from};
    while (at.fraction < period.to) {
        double end = kw_dmin(kw_dmin(x.leave, z.leave), period.to);
        if (end > at.fraction && cross_cell(p, x.cell, z.cell, &at, end)) {
            return;
        }
        if (x.leave <= z.leave) {
            advance(&x);
        } else {
            advance(&z);
        }
    }
}

void kw_rays_at_height_field(const kw_shape *shape, kw_ray *rays, uint32_t count) {
    probe p = {.shape = shape, .field = shape->geometry->height_field, .grid = kw_grid_of(shape)};
    for (uint32_t i = 0; i < count; i++) {
        p.ray = &rays[i];
        p.start = kw_grid_point(&p.grid, rays[i].start);
        p.travel = kw_dmul(rays[i].travel, p.grid.factor);
        walk(&p);
    }
}
