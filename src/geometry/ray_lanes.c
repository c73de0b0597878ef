// Short rays against a height field, four at a time: what a vehicle's wheels ask for every tick.
//
// A ray that falls faster than any slope of the field can cross the ground only once. So it is met
// with the plane of any triangle near it, and if that point lies in that triangle, it is the hit.
// If not, it is a better guess. Rays that this does not settle are left to the walk.
#include "geometry/ray.h"

#include "base/lanes.h"
#include "geometry/facets.h"

#include <string.h>

// Positions are floats, in cells from the one under the casts' origin. These limits keep their
// rounding near a micrometre.
#define LARGEST_CELL 8.0
#define REACH_IN_CELLS 16U

#define GUESSES 2

// The field, about the cell under the casts' origin.
typedef struct patch {
    const kw_shape *shape;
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

static inline kw_wide3 wide3_of(kw_vec3 v) {
    return (kw_wide3){kw_wide_of(v.x), kw_wide_of(v.y), kw_wide_of(v.z)};
}

static inline kw_wide3 multiply(kw_wide3 a, kw_wide3 b) {
    return (kw_wide3){kw_wmul(a.x, b.x), kw_wmul(a.y, b.y), kw_wmul(a.z, b.z)};
}

// The vector at `offset` in each cast. A float follows it there, which is read and dropped.
static inline kw_wide3 gather(const kw_cast *const casts[KW_LANES], size_t offset) {
    kw_wide x = kw_wide_load((const char *)casts[0] + offset);
    kw_wide y = kw_wide_load((const char *)casts[1] + offset);
    kw_wide z = kw_wide_load((const char *)casts[2] + offset);
    kw_wide spare = kw_wide_load((const char *)casts[3] + offset);
    kw_wide_transpose(&x, &y, &z, &spare);
    return (kw_wide3){x, y, z};
}

// A coordinate on a border may go to either cell.
static inline kw_wide cell_of(kw_wide coordinate, kw_wide first, kw_wide last) {
    // Floats of this size are whole numbers, so adding it rounds.
    const kw_wide rounder = kw_wide_of(1.5f / FLT_EPSILON);
    kw_wide middle = kw_wclamp(kw_wsub(coordinate, kw_wide_of(0.5f)), first, last);
    return kw_wsub(kw_wadd(middle, rounder), rounder);
}

static inline kw_wide cell_heights(const float *first, uint32_t columns) {
    float heights[4];
    memcpy(&heights[0], first, 2 * sizeof *first);
    memcpy(&heights[2], first + columns, 2 * sizeof *first);
    return kw_wide_load(heights);
}

static inline facets facets_under(const patch *p, kw_wide3 at) {
    const kw_wide one = kw_wide_of(1.0f);
    uint32_t columns = p->field->columns;
    kw_wide x = cell_of(at.x, p->first_x, p->last_x), z = cell_of(at.z, p->first_z, p->last_z);
    float steps[KW_LANES];
    kw_wide_store(steps, kw_wadd_scaled(x, z, kw_wide_of((float)(int32_t)columns)));
    const float *base = &p->field->heights[p->row * columns + p->column];
    kw_wide own = cell_heights(base + (ptrdiff_t)steps[0], columns);
    kw_wide next_x = cell_heights(base + (ptrdiff_t)steps[1], columns);
    kw_wide next_z = cell_heights(base + (ptrdiff_t)steps[2], columns);
    kw_wide opposite = cell_heights(base + (ptrdiff_t)steps[3], columns);
    kw_wide_transpose(&own, &next_x, &next_z, &opposite);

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

// What one guess found, lane by lane.
typedef struct findings {
    // Negative if the ray is not settled.
    float sure[KW_LANES];
    // Outside 0 to 1 for a miss.
    float fraction[KW_LANES];
    float outward_x[KW_LANES], outward_z[KW_LANES];
    float cell_x[KW_LANES], cell_z[KW_LANES], way[KW_LANES];
    float leg_x[KW_LANES], leg_z[KW_LANES];
} findings;

// Tries the triangles under the rays at `guess`, and returns a better guess.
static inline kw_wide try_guess(const patch *p, kw_wide3 start, kw_wide3 travel, kw_wide guess,
                                findings *found) {
    const kw_wide zero = kw_wide_of(0.0f), one = kw_wide_of(1.0f);
    kw_wide climb = kw_wadd_scaled(travel.y, kw_wabs(travel.x), kw_wide_of(p->field->steepest.x));
    climb = kw_wadd_scaled(climb, kw_wabs(travel.z), kw_wide_of(p->field->steepest.y));

    facets f = facets_under(p, kw_wadd_scaled3(start, travel, guess));
    kw_wide3 from = over_facets(&f, kw_wsub3(start, f.corner)), rate = over_facets(&f, travel);
    kw_mask closing = kw_wless(rate.y, zero);
    kw_wide fall = kw_wselect(closing, kw_wsub(zero, rate.y), one);
    kw_wide fraction = kw_wselect(closing, kw_wdiv(from.y, fall), kw_wide_of(KW_CAST_MISS));
    kw_wide nearest = kw_wclamp(fraction, zero, one);
    kw_wide3 at = kw_wadd_scaled3(from, rate, nearest);
    // A ray that is not steep enough is settled only if all of it lies over this one triangle.
    kw_wide whole = kw_wmin(inset(from), inset(kw_wadd3(from, rate)));

    kw_wide back = kw_wsub(zero, f.way);
    kw_wide_store(found->sure, kw_wselect(kw_wless(climb, zero), inset(at), whole));
    kw_wide_store(found->fraction, fraction);
    kw_wide_store(found->outward_x, kw_wmul(kw_wmul(f.rise_x, back), p->factor.x));
    kw_wide_store(found->outward_z, kw_wmul(kw_wmul(f.rise_z, back), p->factor.z));
    kw_wide_store(found->cell_x, f.cell_x);
    kw_wide_store(found->cell_z, f.cell_z);
    kw_wide_store(found->way, f.way);
    kw_wide_store(found->leg_x, at.x);
    kw_wide_store(found->leg_z, at.z);
    return nearest;
}

static inline bool faces(const kw_cast *cast, kw_vec3 normal) {
    return kw_dot(normal, cast->facing) >= cast->min_facing;
}

// Adds what only some fields have: surfaces, and blended normals.
static void add_detail(const patch *p, const findings *found, uint32_t lane, const kw_cast *cast,
                       kw_cast_hit *hit) {
    uint32_t column = p->column + (uint32_t)(int32_t)found->cell_x[lane];
    uint32_t row = p->row + (uint32_t)(int32_t)found->cell_z[lane];
    uint32_t cell = row * (p->field->columns - 1) + column;
    if (p->field->surfaces != NULL) {
        hit->surface += p->field->surfaces[cell];
    }
    if (p->field->normals != NULL) {
        double x = (double)found->leg_x[lane], z = (double)found->leg_z[lane];
        uint32_t index = 2 * cell + (found->way[lane] < 0.0f ? 1 : 0);
        kw_vec3 blended = kw_blend_normal(p->shape, index, (kw_point){1.0 - x - z, z, x});
        hit->normal = faces(cast, blended) ? blended : hit->normal;
    }
}

// Returns whether a settled ray replaced its hit. `up` is the grid's factor along Y.
static inline bool report(const patch *p, const findings *found, uint32_t lane, float up,
                          const kw_cast *cast, kw_cast_hit *hit) {
    float fraction = found->fraction[lane];
    if (!(fraction >= 0.0f && fraction <= 1.0f && fraction < hit->fraction)) {
        return false;
    }
    kw_vec3 outward = kw_v3(found->outward_x[lane], up, found->outward_z[lane]);
    kw_vec3 normal = kw_scale(outward, 1.0f / kw_length(outward));
    if (!faces(cast, normal)) {
        return false;
    }
    *hit = (kw_cast_hit){fraction, kw_add_scaled(cast->start, cast->travel, fraction), normal,
                         p->shape->surface, false};
    if (p->field->surfaces != NULL || p->field->normals != NULL) {
        add_detail(p, found, lane, cast, hit);
    }
    return true;
}

// The cells within reach on one side, where there are `available`.
static inline float reach_of(uint32_t available) {
    return (float)(int32_t)kw_min_u32(available, REACH_IN_CELLS);
}

static inline patch patch_at(const kw_shape *shape, const kw_grid *grid, kw_point origin) {
    const kw_height_field *field = shape->geometry->height_field;
    kw_point at = kw_grid_point(grid, origin);
    uint32_t column = kw_grid_cell(at.x, field->columns), row = kw_grid_cell(at.z, field->rows);
    float level = (float)at.y;
    return (patch){shape,
                   field,
                   column,
                   row,
                   wide3_of(kw_narrow(grid->factor)),
                   wide3_of(kw_offset((kw_point){column, (double)level, row}, at)),
                   kw_wide_of(level),
                   kw_wide_of(-reach_of(column)),
                   kw_wide_of(reach_of(field->columns - 2 - column)),
                   kw_wide_of(-reach_of(row)),
                   kw_wide_of(reach_of(field->rows - 2 - row))};
}

uint32_t kw_settle_rays(const kw_shape *shape, kw_point origin, const kw_cast *casts,
                        uint32_t count, kw_cast_hit *hits, uint32_t *pending) {
    kw_grid grid = kw_grid_of(shape);
    if (kw_dmin(grid.factor.x, grid.factor.z) < 1.0 / LARGEST_CELL) {
        return 0;
    }
    const patch p = patch_at(shape, &grid, origin);
    uint32_t replaced = 0, left = *pending;
    for (uint32_t first = 0; first < count; first += KW_LANES) {
        const kw_cast *group[KW_LANES];
        for (uint32_t lane = 0; lane < KW_LANES; lane++) {
            group[lane] = &casts[kw_min_u32(first + lane, count - 1)];
        }
        kw_wide3 start =
            kw_wadd3(multiply(gather(group, offsetof(kw_cast, start)), p.factor), p.origin);
        kw_wide3 travel = multiply(gather(group, offsetof(kw_cast, travel)), p.factor);
        kw_wide guess = kw_wide_of(0.5f);
        for (int round = 0; round < GUESSES && (left >> first) % (1U << KW_LANES) != 0; round++) {
            findings found;
            guess = try_guess(&p, start, travel, guess, &found);
            for (uint32_t lane = 0; lane < KW_LANES; lane++) {
                uint32_t i = first + lane, bit = 1U << i;
                if ((left & bit) != 0 && found.sure[lane] >= 0.0f) {
                    left &= ~bit;
                    bool hit = report(&p, &found, lane, (float)grid.factor.y, &casts[i], &hits[i]);
                    replaced |= hit ? bit : 0;
                }
            }
        }
    }
    *pending = left;
    return replaced;
}
