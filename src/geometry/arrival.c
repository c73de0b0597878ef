// Any axis gives a bound: nothing touches until the shadows on it overlap. All three corners are
// projected, so that holds even where rounding has bent the axis.
#include "geometry/arrival.h"

#include "geometry/nearby.h"

// Of the largest coordinate: more than a shadow can be out by.
#define ROUNDING (32.0f * FLT_EPSILON)
// Each takes a sphere up to the plane that parts it from the triangle, as in Newton's method.
#define SPHERE_STEPS 3

_Static_assert(KW_MAX_ARRIVALS == KW_MAX_NEARBY, "each nearby triangle may arrive");

// A piece at the origin of its own axes, and four triangles.
typedef struct approach {
    kw_wide_triangle triangle;
    kw_wide3 half, travel;
    // Added to the piece all round.
    kw_wide skin;
    // The shares of the travel between which they may touch, and the widest gap at the start.
    kw_wide enter, leave, gap;
} approach;

// `axis` is a unit vector or zero, and the piece's shadow on it has the half width `reach`.
static inline void take_axis(approach *s, kw_wide3 axis, kw_wide reach) {
    const kw_wide tiny = kw_wide_of(1e-12f);
    const kw_wide3 *corners = s->triangle.corners;
    kw_wide a = kw_wdot(axis, corners[0]), b = kw_wdot(axis, corners[1]);
    kw_wide c = kw_wdot(axis, corners[2]), rate = kw_wdot(axis, s->travel);
    reach = kw_wadd(reach, s->skin);
    kw_wide low = kw_wsub(kw_wmin(a, kw_wmin(b, c)), reach);
    kw_wide high = kw_wadd(kw_wmax(a, kw_wmax(b, c)), reach);
    kw_wide pace = kw_wdiv(kw_wide_of(1.0f), kw_wselect(kw_wless(kw_wabs(rate), tiny), tiny, rate));
    kw_wide at_low = kw_wmul(low, pace), at_high = kw_wmul(high, pace);
    s->enter = kw_wmax(s->enter, kw_wmin(at_low, at_high));
    s->leave = kw_wmin(s->leave, kw_wmax(at_low, at_high));
    s->gap = kw_wmax(s->gap, kw_wmax(low, kw_wneg(high)));
}

// One that is too short to have a direction gives way to X.
static inline kw_wide3 direction_of(kw_wide3 v) {
    const kw_wide one = kw_wide_of(1.0f);
    v.x = kw_wselect(kw_wless(kw_wdot(v, v), kw_wide_of(1e-24f)), one, v.x);
    return kw_wscale3(v, kw_wdiv(one, kw_wsqrt(kw_wdot(v, v))));
}

static inline void take_box_axis(approach *s, kw_wide3 across) {
    kw_wide3 axis = direction_of(across);
    take_axis(s, axis, kw_wdot(kw_wide3_abs(axis), s->half));
}

static inline bool all_miss(const approach *s) {
    return kw_wbits(kw_wless(s->leave, s->enter)) == KW_ALL_LANES;
}

static inline kw_wide3 edge_of(const kw_wide_triangle *triangle, int k) {
    return kw_wsub3(triangle->corners[(k + 1) % 3], triangle->corners[k]);
}

// By the 13 axes that can part a box from a triangle.
static void bound_box(approach *s) {
    const kw_wide zero = kw_wide_of(0.0f), one = kw_wide_of(1.0f);
    take_box_axis(s, kw_wcross(edge_of(&s->triangle, 0), edge_of(&s->triangle, 1)));
    if (all_miss(s)) {
        return;
    }
    take_axis(s, (kw_wide3){one, zero, zero}, s->half.x);
    take_axis(s, (kw_wide3){zero, one, zero}, s->half.y);
    take_axis(s, (kw_wide3){zero, zero, one}, s->half.z);
    for (int k = 0; k < 3 && !all_miss(s); k++) {
        kw_wide3 edge = edge_of(&s->triangle, k);
        take_box_axis(s, (kw_wide3){zero, kw_wneg(edge.z), edge.y});
        take_box_axis(s, (kw_wide3){edge.z, zero, kw_wneg(edge.x)});
        take_box_axis(s, (kw_wide3){kw_wneg(edge.y), edge.x, zero});
    }
}

// Along the line from a point to the nearest of each triangle, either way and at any length.
static inline kw_wide3 toward_nearest(const kw_wide_triangle *triangle, kw_wide3 point) {
    const kw_wide zero = kw_wide_of(0.0f);
    kw_wide3 area = kw_wcross(edge_of(triangle, 0), edge_of(triangle, 1)), nearest = area;
    kw_wide least = kw_wide_of(FLT_MAX), inset = least;
    for (int k = 0; k < 3; k++) {
        kw_wide3 edge = edge_of(triangle, k), offset = kw_wsub3(point, triangle->corners[k]);
        kw_wide along =
            kw_wdiv(kw_wdot(offset, edge), kw_wmax(kw_wdot(edge, edge), kw_wide_of(FLT_MIN)));
        kw_wide3 between =
            kw_wsub3(offset, kw_wscale3(edge, kw_wclamp(along, zero, kw_wide_of(1.0f))));
        kw_wide squared = kw_wdot(between, between);
        nearest = kw_wselect3(kw_wless(squared, least), between, nearest);
        least = kw_wmin(least, squared);
        inset = kw_wmin(inset, kw_wdot(kw_wcross(edge, offset), area));
    }
    return kw_wselect3(kw_wless(zero, inset), area, nearest);
}

static void bound_sphere(approach *s) {
    for (int step = 0; step < SPHERE_STEPS; step++) {
        kw_wide3 center = kw_wscale3(s->travel, kw_wmin(s->enter, kw_wide_of(1.0f)));
        take_axis(s, direction_of(toward_nearest(&s->triangle, center)), s->half.x);
        uint32_t on_the_way = kw_wbits(kw_wless(kw_wide_of(0.0f), s->enter)) &
                              ~kw_wbits(kw_wless(s->leave, s->enter));
        if (on_the_way == 0) {
            return;
        }
    }
}

static inline kw_wide largest_coordinate(const kw_wide_triangle *triangle) {
    kw_wide largest = kw_wide_of(0.0f);
    for (int k = 0; k < 3; k++) {
        kw_wide3 size = kw_wide3_abs(triangle->corners[k]);
        largest = kw_wmax(kw_wmax(largest, size.x), kw_wmax(size.y, size.z));
    }
    return largest;
}

uint32_t kw_list_arrivals(const kw_shape *shape, kw_point origin, const kw_convex *piece,
                          kw_point travel, double margin, kw_arrival arrivals[KW_MAX_ARRIVALS]) {
    kw_mat3 axes = kw_convex_axes(piece);
    kw_bounds own = kw_convex_own_bounds(piece);
    kw_vec3 half = kw_bounds_half_size(own), move = kw_narrow(travel);
    kw_vec3 middle = kw_mat3_apply(&axes, kw_bounds_center(own));
    kw_mover mover = {kw_move(kw_dadd(origin, piece->center), middle), &axes,
                      kw_add(half, kw_splat((float)margin)), move};
    kw_nearby nearby;
    if (!kw_gather_nearby(shape, &mover, &nearby)) {
        return KW_NONE;
    }
    float skin = (float)margin + ROUNDING * ((float)piece->size + kw_length(move));
    uint32_t count = 0;
    for (uint32_t first = 0; first < nearby.count; first += KW_LANES) {
        approach s = {kw_nearby_triangles(&nearby, first),
                      kw_wide3_of(half),
                      kw_wide3_of(nearby.travel),
                      kw_wide_of(skin),
                      kw_wide_of(0.0f),
                      kw_wide_of(1.0f),
                      kw_wide_of(-FLT_MAX)};
        s.skin = kw_wadd_scaled(s.skin, largest_coordinate(&s.triangle), kw_wide_of(ROUNDING));
        if (piece->type == KW_SHAPE_SPHERE) {
            bound_sphere(&s);
        } else {
            bound_box(&s);
        }
        kw_wide lateness = kw_wselect(kw_wless(kw_wide_of(0.0f), s.gap), s.enter, s.gap);
        uint32_t reached = KW_ALL_LANES & ~kw_wbits(kw_wless(s.leave, s.enter));
        for (; reached != 0; reached &= reached - 1) {
            uint32_t lane = kw_first_lane(reached);
            if (first + lane < nearby.count) {
                arrivals[count++] =
                    (kw_arrival){nearby.indices[first + lane], kw_lane(lateness, lane)};
            }
        }
    }
    return count;
}

void kw_visit_nearby(const kw_shape *shape, kw_point origin, const kw_convex *piece,
                     kw_point travel, double margin, kw_triangle_visitor *visit, void *context) {
    kw_arrival arrivals[KW_MAX_ARRIVALS];
    uint32_t count = kw_list_arrivals(shape, origin, piece, travel, margin, arrivals);
    if (count == KW_NONE) {
        kw_visit_triangles(shape, origin, kw_bounds_grow(kw_convex_bounds(piece), (float)margin),
                           kw_narrow(travel), visit, context);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        kw_triangle triangle = kw_triangle_at(shape, origin, arrivals[i].triangle);
        if (visit(context, &triangle) < 0.0f) {
            return;
        }
    }
}
