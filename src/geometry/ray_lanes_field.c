// A ray that falls faster than any slope of the field can cross the ground only once. So it is met
// with the plane of any triangle near it, and if that point lies in that triangle, it is the hit.
// If not, it is a better guess. Rays that this does not settle are left to the walk.
#include "geometry/ray_lanes.h"

#include "geometry/facets.h"

// Positions are floats, in cells from the one under the casts' origin. These limits keep their
// rounding near a micrometre.
#define LARGEST_CELL 8.0
#define REACH_IN_CELLS 16.0f

// Stands in for the fall of a ray that does not close on a plane, and so puts the hit far off.
#define SLOWEST 1e-20f

// A wheel at rest finds the ground about this far along its ray.
#define FIRST_GUESS 0.7f
#define GUESSES 3

// The field, about the cell under the casts' origin.
typedef struct patch {
    const kw_height_field *field;
    uint32_t column, row;
    kw_wide3 factor;
    // The casts' origin. Its height is `level` plus `origin.y`, which keeps a double's precision.
    kw_wide3 origin;
    kw_wide level;
    // The cells that may be read.
    kw_wide first_x, last_x, first_z, last_z;
} patch;

// A triangle for each lane, as the plane through its right-angled corner.
typedef struct facets {
    kw_wide cell_x, cell_z;
    // Along which its legs run: 1 for half 0, and -1 for half 1.
    kw_wide way;
    kw_wide3 corner;
    // The rise along each leg.
    kw_wide rise_x, rise_z;
} facets;

// Two samples side by side for each lane, as `x` and `y`.
static inline kw_wide3 pairs_at(const float *base, const ptrdiff_t steps[KW_LANES]) {
    return kw_wide3_from(kw_wide_load(base + steps[0]), kw_wide_load(base + steps[1]),
                         kw_wide_load(base + steps[2]), kw_wide_load(base + steps[3]));
}

static inline facets facets_under(const patch *p, kw_wide3 at) {
    const kw_wide one = kw_wide_of(1.0f);
    uint32_t columns = p->field->columns;
    kw_wide x = kw_cell_of(at.x, p->first_x, p->last_x),
            z = kw_cell_of(at.z, p->first_z, p->last_z);
    float at_cell[KW_LANES];
    kw_wide_store(at_cell, kw_wadd_scaled(x, z, kw_wide_of((float)(int32_t)columns)));
    const ptrdiff_t steps[KW_LANES] = {(ptrdiff_t)at_cell[0], (ptrdiff_t)at_cell[1],
                                       (ptrdiff_t)at_cell[2], (ptrdiff_t)at_cell[3]};
    const float *base = &p->field->heights[p->row * columns + p->column];
    kw_wide3 near = pairs_at(base, steps), far = pairs_at(base + columns, steps);
    kw_wide own = near.x, next_x = near.y, next_z = far.x, opposite = far.y;

    kw_mask second = kw_wless(one, kw_wadd(kw_wsub(at.x, x), kw_wsub(at.z, z)));
    kw_wide half = kw_wselect(second, one, kw_wide_of(0.0f));
    kw_wide height = kw_wselect(second, opposite, own);
    return (facets){x,
                    z,
                    kw_wsub(one, kw_wadd(half, half)),
                    {kw_wadd(x, half), kw_wsub(height, p->level), kw_wadd(z, half)},
                    kw_wsub(kw_wselect(second, next_z, next_x), height),
                    kw_wsub(kw_wselect(second, next_x, next_z), height)};
}

// An offset from the corner as (share of the X leg, gap above the plane, share of the Z leg).
static inline kw_wide3 over_facets(const facets *f, kw_wide3 offset) {
    kw_wide x = kw_wmul(offset.x, f->way), z = kw_wmul(offset.z, f->way);
    return (kw_wide3){x, kw_wsub(offset.y, kw_wadd_scaled(kw_wmul(x, f->rise_x), z, f->rise_z)), z};
}

// Not negative within the triangle.
static inline kw_wide inset(kw_wide3 at) {
    return kw_wmin(kw_wmin(at.x, at.z), kw_wsub(kw_wide_of(1.0f), kw_wadd(at.x, at.z)));
}

// Where the rays meet the planes of the triangles that were guessed.
typedef struct findings {
    facets facets;
    // Outside 0 to 1 for a miss.
    kw_wide fraction;
    // The nearest share within 0 to 1, and where the ray is then, as over_facets gives it.
    kw_wide nearest;
    kw_wide3 at;
    kw_mask unsure;
} findings;

static inline findings try_guess(const patch *p, const kw_wide_ray *ray, kw_mask steep,
                                 kw_wide guess) {
    const kw_wide zero = kw_wide_of(0.0f), one = kw_wide_of(1.0f);
    facets f = facets_under(p, kw_wadd_scaled3(ray->start, ray->travel, guess));
    kw_wide3 from = over_facets(&f, kw_wsub3(ray->start, f.corner));
    kw_wide3 rate = over_facets(&f, ray->travel);
    kw_wide fraction = kw_wdiv(from.y, kw_wmax(kw_wneg(rate.y), kw_wide_of(SLOWEST)));
    kw_wide nearest = kw_wclamp(fraction, zero, one);
    kw_wide3 at = kw_wadd_scaled3(from, rate, nearest);
    kw_wide room = inset(at);
    if (kw_wbits(steep) != KW_ALL_LANES) {
        // A ray that is not steep enough is settled only if all of it lies over this one triangle,
        // and it does not start on it.
        kw_wide whole = kw_wmin(inset(from), inset(kw_wadd3(from, rate)));
        room =
            kw_wselect(steep, room, kw_wmin(whole, kw_wsub(kw_wabs(from.y), kw_wide_of(SLOWEST))));
    }
    return (findings){f, fraction, nearest, at, kw_wless(room, zero)};
}

// Where the hits are: in cells from a first one, and as in `facets` and over_facets.
typedef struct spots {
    float steps[KW_LANES], ways[KW_LANES], legs_x[KW_LANES], legs_z[KW_LANES];
} spots;

// Adds what only some fields have: surfaces, and blended normals.
static void add_detail(const kw_shape *shape, uint32_t first_cell, const spots *at,
                       uint32_t replaced, const kw_cast *casts, kw_cast_hit *hits) {
    const kw_height_field *field = shape->geometry->height_field;
    for (uint32_t lane = 0; lane < KW_LANES; lane++) {
        if ((replaced >> lane & 1U) == 0) {
            continue;
        }
        uint32_t cell = first_cell + (uint32_t)(int32_t)at->steps[lane];
        if (field->surfaces != NULL) {
            hits[lane].surface += field->surfaces[cell];
        }
        if (field->normals != NULL) {
            double x = (double)at->legs_x[lane], z = (double)at->legs_z[lane];
            uint32_t index = 2 * cell + (at->ways[lane] < 0.0f ? 1 : 0);
            kw_smooth_hit(&casts[lane],
                          kw_blend_normal(shape, index, (kw_point){1.0 - x - z, z, x}),
                          &hits[lane]);
        }
    }
}

static inline patch patch_at(const kw_height_field *field, const kw_grid *grid, kw_point origin) {
    kw_point at = kw_grid_point(grid, origin);
    kw_vec3 rounded = kw_narrow(at);
    kw_wide last = kw_wide_of4(field->last_cell.x, 0.0f, field->last_cell.y, 0.0f);
    kw_wide cell = kw_cell_of(kw_spread(rounded), kw_wide_of(0.0f), last);
    kw_vec3 first = kw_vec3_of(kw_wmax(kw_wneg(cell), kw_wide_of(-REACH_IN_CELLS)));
    kw_vec3 final = kw_vec3_of(kw_wmin(kw_wsub(last, cell), kw_wide_of(REACH_IN_CELLS)));
    kw_vec3 anchor = kw_v3(kw_lane(cell, 0), rounded.y, kw_lane(cell, 2));
    return (patch){field,
                   (uint32_t)(int32_t)anchor.x,
                   (uint32_t)(int32_t)anchor.z,
                   kw_wide3_of(kw_narrow(grid->factor)),
                   kw_wide3_of(kw_offset(kw_widen(anchor), at)),
                   kw_wide_of(anchor.y),
                   kw_wide_of(first.x),
                   kw_wide_of(final.x),
                   kw_wide_of(first.z),
                   kw_wide_of(final.z)};
}

static inline kw_mask outruns_slopes(const kw_height_field *field, kw_wide3 travel) {
    kw_wide climb = kw_wadd_scaled(travel.y, kw_wabs(travel.x), kw_wide_of(field->steepest.x));
    climb = kw_wadd_scaled(climb, kw_wabs(travel.z), kw_wide_of(field->steepest.y));
    return kw_wless(climb, kw_wide_of(0.0f));
}

kw_settled kw_settle_on_field(const kw_shape *shape, const kw_point *origin, const kw_cast *casts,
                              kw_cast_hit *hits, uint32_t wanted) {
    const kw_height_field *field = shape->geometry->height_field;
    kw_grid grid = kw_grid_of(shape);
    if (kw_dmin(grid.factor.x, grid.factor.z) < 1.0 / LARGEST_CELL) {
        return (kw_settled){0, 0};
    }
    const patch p = patch_at(field, &grid, *origin);
    const kw_wide_ray given = kw_wide_ray_of(casts);
    const kw_wide_ray ray = {kw_wadd3(kw_wide3_stretch(given.start, p.factor), p.origin),
                             kw_wide3_stretch(given.travel, p.factor)};
    kw_mask steep = outruns_slopes(field, ray.travel);
    kw_wide guess = kw_wide_of(FIRST_GUESS);
    findings found;
    for (int left = GUESSES;;) {
        found = try_guess(&p, &ray, steep, guess);
        if ((kw_wbits(found.unsure) & wanted) == 0 || --left == 0) {
            break;
        }
        guess = kw_wselect(found.unsure, found.nearest, guess);
    }

    const facets *f = &found.facets;
    kw_wide back = kw_wneg(f->way);
    kw_wide3 normal =
        kw_wide3_unit((kw_wide3){kw_wmul(kw_wmul(f->rise_x, back), p.factor.x), p.factor.y,
                                 kw_wmul(kw_wmul(f->rise_z, back), p.factor.z)});
    uint32_t sure = wanted & ~kw_wbits(found.unsure);
    uint32_t missed =
        kw_wbits(kw_wless(kw_wide_of(0.0f), kw_wabs(kw_wsub(found.fraction, found.nearest)))) |
        kw_rays_refusing(casts, normal);
    uint32_t replaced =
        kw_report_rays(&given, found.fraction, normal, shape->surface, sure & ~missed, hits);
    if (field->surfaces != NULL || field->normals != NULL) {
        uint32_t columns = field->columns - 1;
        spots at;
        kw_wide_store(at.steps, kw_wadd_scaled(f->cell_x, f->cell_z, kw_wide_of((float)columns)));
        kw_wide_store(at.ways, f->way);
        kw_wide_store(at.legs_x, found.at.x);
        kw_wide_store(at.legs_z, found.at.z);
        add_detail(shape, p.row * columns + p.column, &at, replaced, casts, hits);
    }
    return (kw_settled){sure, replaced};
}
