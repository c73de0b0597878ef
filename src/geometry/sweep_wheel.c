// All is in float and in the cylinder's own axes, in which it lies along Y. Its first touch is the
// soonest of those on a face, an edge and a vertex, and each has a closed form. Faces are tried
// four at a time. The three edges of a triangle follow, at once, only if it could still be sooner.
#include "geometry/sweep_wheel.h"

#include "geometry/cast.h"
#include "geometry/facets.h"

// Float is precise enough for triangles whose corners are within this many metres, and whose
// angle at the first has a greater squared sine than this.
#define FARTHEST 16.0f
#define THINNEST 1e-3f
// In metres: above the rounding. An edge must be met this much sooner than a face to count.
#define SOONER 4e-6f
// A point this share of a triangle's size outside it is on it, so that no seam has a gap.
#define SEAM 1e-5f
// The sine below which the cylinder lies level on a plane.
#define LEVEL 1e-4f
// The sine of the angle between a normal and the axis below which the end lands, not the rim.
#define END_ON 0.01f
// Within this angle, the normal at an edge is the face's own.
#define FACE_ON 1.4e-3f
// Keeps divisors off zero, without letting the quotients overflow.
#define TINY 1e-15f

typedef struct wheel {
    kw_wide radius, half_length;
    kw_wide3 travel;
    // SOONER, as a share of the travel.
    float sooner;
} wheel;

typedef struct touch {
    float fraction;
    kw_vec3 point, normal;
    // Its place among the nearby triangles, and a bit for each of that one's edges that it is on.
    uint32_t place, edges;
} touch;

// Keeps the soonest of the touches in the lanes that are `valid`. Returns its lane, or KW_NONE.
static inline uint32_t take_soonest(touch *best, uint32_t valid, kw_wide fraction, float by) {
    valid &= kw_wbits(kw_wless(fraction, kw_wide_of(best->fraction - by)));
    uint32_t soonest = KW_NONE;
    for (; valid != 0; valid &= valid - 1) {
        uint32_t lane = kw_first_lane(valid);
        if (kw_lane(fraction, lane) < best->fraction) {
            best->fraction = kw_lane(fraction, lane);
            soonest = lane;
        }
    }
    return soonest;
}

// Tries four faces, and stores when their planes are reached. False for a hard case.
static inline bool try_faces(const wheel *w, const kw_nearby *nearby, uint32_t first,
                             bool one_sided, touch *best, float *arrivals) {
    const kw_wide zero = kw_wide_of(0.0f);
    kw_wide3 corner = kw_nearby_corners(nearby, first, 0);
    kw_wide3 u = kw_wsub3(kw_nearby_corners(nearby, first, 1), corner);
    kw_wide3 v = kw_wsub3(kw_nearby_corners(nearby, first, 2), corner);
    kw_wide3 area = kw_wcross(u, v);
    kw_wide squared = kw_wdot(area, area), uu = kw_wdot(u, u), vv = kw_wdot(v, v);
    kw_mask precise = kw_wboth(kw_wless(kw_wmul(kw_wmul(uu, vv), kw_wide_of(THINNEST)), squared),
                               kw_wless(kw_wmax(uu, vv), kw_wide_of(FARTHEST * FARTHEST)));
    if (kw_wbits(precise) != KW_ALL_LANES) {
        return false;
    }
    kw_wide inverse = kw_wdiv(kw_wide_of(1.0f), kw_wsqrt(squared));
    if (!one_sided) {
        inverse = kw_wselect(kw_wless(zero, kw_wdot(area, corner)), kw_wneg(inverse), inverse);
    }
    kw_wide3 normal = kw_wscale3(area, inverse);
    kw_wide across = kw_wsqrt(kw_wadd_scaled(kw_wmul(normal.x, normal.x), normal.z, normal.z));
    kw_wide reach = kw_wadd_scaled(kw_wmul(w->radius, across), w->half_length, kw_wabs(normal.y));
    kw_wide height = kw_wneg(kw_wadd(kw_wdot(normal, corner), reach));
    kw_wide closing = kw_wmax(kw_wneg(kw_wdot(normal, w->travel)), kw_wide_of(TINY));
    kw_wide fraction = kw_wmin(kw_wdiv(height, closing), kw_wide_of(KW_CAST_MISS));
    kw_wide_store(arrivals + first, fraction);
    uint32_t reached = kw_wbits(kw_wless(fraction, kw_wide_of(KW_CAST_MISS)));
    if (kw_wany(kw_wless(height, kw_wide_of(SOONER))) ||
        (reached & kw_wbits(kw_wless(across, kw_wide_of(END_ON)))) != 0) {
        return false;
    }

    // The lowest point, when it reaches the plane, and its weights on `u` and `v` times `squared`.
    kw_wide to_rim = kw_wdiv(w->radius, kw_wmax(across, kw_wide_of(END_ON)));
    kw_wide end = kw_wselect(kw_wless(kw_wabs(normal.y), kw_wide_of(LEVEL)), zero,
                             kw_wmul(w->half_length, kw_wide_sign(normal.y)));
    kw_wide3 point =
        kw_wsub3(kw_wscale3(w->travel, fraction),
                 (kw_wide3){kw_wmul(normal.x, to_rim), end, kw_wmul(normal.z, to_rim)});
    kw_wide3 turned = kw_wcross(area, kw_wsub3(point, corner));
    kw_wide on_u = kw_wdot(turned, v), on_v = kw_wneg(kw_wdot(turned, u));
    kw_wide inset = kw_wmin(kw_wmin(on_u, on_v), kw_wsub(squared, kw_wadd(on_u, on_v)));
    uint32_t inside = kw_wbits(kw_wless(kw_wmul(squared, kw_wide_of(-SEAM)), inset));
    uint32_t lane = take_soonest(best, inside, fraction, 0.0f);
    if (lane != KW_NONE) {
        best->normal = kw_vector_in(normal, lane);
        // The middle of a line that is not quite level is a little above the plane.
        kw_vec3 from_corner = kw_sub(kw_vector_in(point, lane), kw_vector_in(corner, lane));
        best->point = kw_add_scaled(kw_vector_in(point, lane), best->normal,
                                    -kw_dot(from_corner, best->normal));
        best->place = first + lane;
        best->edges = 0;
    }
    return true;
}

// Three edges, and in the last lane the first again.
typedef struct edges {
    kw_wide3 from, along;
} edges;

// Across the axis, the cylinder is a circle. These two work in that plane.
static inline kw_wide flat_dot(kw_wide3 a, kw_wide3 b) {
    return kw_wadd_scaled(kw_wmul(a.x, b.x), a.z, b.z);
}

static inline kw_wide flat_cross(kw_wide3 a, kw_wide3 b) {
    return kw_wsub(kw_wmul(a.x, b.z), kw_wmul(a.z, b.x));
}

static inline kw_mask is_share(kw_wide value) {
    const kw_wide half = kw_wide_of(0.5f);
    return kw_wless(kw_wabs(kw_wsub(value, half)), half);
}

// The multiples of `way` between which `point + way` times that is in the circle.
typedef struct chord {
    kw_mask exists;
    kw_wide middle, half;
} chord;

static inline chord chord_of(const wheel *w, kw_wide3 point, kw_wide3 way) {
    kw_wide squared = kw_wmax(flat_dot(way, way), kw_wide_of(TINY)), aside = flat_cross(point, way);
    kw_wide room = kw_wsub(kw_wmul(kw_wmul(w->radius, w->radius), squared), kw_wmul(aside, aside));
    return (chord){kw_wless(kw_wide_of(0.0f), room),
                   kw_wdiv(kw_wneg(flat_dot(point, way)), squared),
                   kw_wdiv(kw_wsqrt(kw_wabs(room)), squared)};
}

// The round side against the vertices. False if one may come through an end instead.
static inline bool try_vertices(const wheel *w, const edges *e, uint32_t place, touch *best) {
    const kw_wide tiny = kw_wide_of(TINY);
    chord side = chord_of(w, e->from, kw_wscale3(w->travel, kw_wide_of(-1.0f)));
    kw_wide rate = kw_wselect(kw_wless(kw_wabs(w->travel.y), tiny), tiny, w->travel.y);
    kw_wide at_top = kw_wdiv(kw_wsub(e->from.y, w->half_length), rate);
    kw_wide at_foot = kw_wdiv(kw_wadd(e->from.y, w->half_length), rate);
    kw_wide at_side = kw_wsub(side.middle, side.half), at_end = kw_wmin(at_top, at_foot);
    kw_wide enter = kw_wmax(at_side, at_end);
    kw_wide leave = kw_wmin(kw_wadd(side.middle, side.half), kw_wmax(at_top, at_foot));
    kw_mask valid = kw_wboth(side.exists, kw_wless(kw_wmax(enter, kw_wide_of(0.0f)), leave));
    uint32_t lane = take_soonest(best, kw_wbits(valid), enter, w->sooner);
    if (lane == KW_NONE) {
        return true;
    }
    best->point = kw_vector_in(e->from, lane);
    kw_vec3 spoke = kw_add_scaled(best->point, kw_vector_in(w->travel, 0), -best->fraction);
    best->normal = kw_direction(kw_v3(-spoke.x, 0.0f, -spoke.z), KW_ZERO);
    best->place = place;
    best->edges = 1U << lane % 3 | 1U << (lane + 2) % 3;
    return best->fraction > 0.0f && kw_lane(at_side, lane) > kw_lane(at_end, lane);
}

// The round side against the edges: the circle meets each edge's line.
static inline uint32_t try_side(const wheel *w, const edges *e, touch *best) {
    const kw_wide zero = kw_wide_of(0.0f), tiny = kw_wide_of(TINY);
    kw_wide squared = kw_wmax(flat_dot(e->along, e->along), tiny);
    kw_wide aside = flat_cross(e->along, e->from), rate = flat_cross(e->along, w->travel);
    kw_wide height = kw_wsub(kw_wabs(aside), kw_wmul(w->radius, kw_wsqrt(squared)));
    kw_wide closing = kw_wmax(kw_wmul(rate, kw_wide_sign(aside)), tiny);
    kw_wide fraction = kw_wmin(kw_wdiv(height, closing), kw_wide_of(KW_CAST_MISS));
    kw_wide3 from = kw_wsub3(e->from, kw_wscale3(w->travel, fraction));
    kw_wide share = kw_wdiv(kw_wneg(flat_dot(from, e->along)), squared);
    kw_mask valid =
        kw_wboth(kw_wboth(kw_wless(zero, fraction), is_share(share)),
                 kw_wless(kw_wabs(kw_wadd_scaled(from.y, e->along.y, share)), w->half_length));
    uint32_t lane = take_soonest(best, kw_wbits(valid), fraction, w->sooner);
    if (lane != KW_NONE) {
        kw_vec3 along = kw_vector_in(e->along, lane);
        best->point = kw_add_scaled(kw_vector_in(e->from, lane), along, kw_lane(share, lane));
        best->normal = kw_cross(along, KW_UP);
    }
    return lane;
}

// The rim at `end` along the axis. The shares of an edge and of the travel at which the edge
// crosses the rim's plane lie on a line, along which the crossing moves straight toward the circle.
static inline uint32_t try_rim(const wheel *w, const edges *e, kw_wide end, touch *best) {
    kw_wide rise = e->along.y, drift = w->travel.y;
    kw_wide squared = kw_wadd_scaled(kw_wmul(rise, rise), drift, drift);
    kw_wide to_plane = kw_wdiv(kw_wsub(end, e->from.y), kw_wmax(squared, kw_wide_of(TINY)));
    kw_wide share = kw_wmul(to_plane, rise), fraction = kw_wneg(kw_wmul(to_plane, drift));
    kw_wide3 crossing =
        kw_wsub3(kw_wadd_scaled3(e->from, e->along, share), kw_wscale3(w->travel, fraction));
    // Of unit speed in those shares, and forward in time.
    kw_wide to_unit = kw_wdiv(kw_wide_sign(rise), kw_wsqrt(kw_wmax(squared, kw_wide_of(TINY))));
    rise = kw_wmul(rise, to_unit);
    drift = kw_wmul(drift, to_unit);
    chord c =
        chord_of(w, crossing, kw_wsub3(kw_wscale3(e->along, drift), kw_wscale3(w->travel, rise)));
    kw_wide step = kw_wsub(c.middle, c.half);
    share = kw_wadd_scaled(share, drift, step);
    fraction = kw_wadd_scaled(fraction, rise, step);
    kw_mask valid = kw_wboth(kw_wboth(c.exists, kw_wless(kw_wide_of(TINY), squared)),
                             kw_wboth(kw_wless(kw_wide_of(0.0f), fraction), is_share(share)));
    uint32_t lane = take_soonest(best, kw_wbits(valid), fraction, w->sooner);
    if (lane != KW_NONE) {
        kw_vec3 along = kw_vector_in(e->along, lane);
        best->point = kw_add_scaled(kw_vector_in(e->from, lane), along, kw_lane(share, lane));
        kw_vec3 spoke = kw_add_scaled(best->point, kw_vector_in(w->travel, 0), -best->fraction);
        best->normal = kw_cross(along, kw_cross(spoke, KW_UP));
    }
    return lane;
}

// False for a hard case.
static bool try_edges(const wheel *w, const kw_wide corners[3], uint32_t place, touch *best) {
    edges e = {.from = kw_wide3_from(corners[0], corners[1], corners[2], corners[0])};
    e.along = kw_wsub3(kw_wide3_from(corners[1], corners[2], corners[0], corners[1]), e.from);
    uint32_t side = try_side(w, &e, best);
    uint32_t top = try_rim(w, &e, w->half_length, best);
    uint32_t foot = try_rim(w, &e, kw_wneg(w->half_length), best);
    uint32_t lane = foot != KW_NONE ? foot : (top != KW_NONE ? top : side);
    if (lane != KW_NONE) {
        kw_vec3 travel = kw_vector_in(w->travel, 0);
        kw_vec3 normal = kw_direction(best->normal, KW_ZERO);
        best->normal = kw_scale(normal, -kw_sign(kw_dot(normal, travel)));
        best->place = place;
        best->edges = 1U << lane % 3;
    }
    return try_vertices(w, &e, place, best);
}

// Whether a triangle is wholly under the plane of the touch so far, which the cylinder is over
// until then.
static inline bool lies_under(const kw_wide corners[3], const touch *best) {
    kw_wide3 points = kw_wide3_from(corners[0], corners[1], corners[2], corners[0]);
    kw_wide heights =
        kw_wdot(kw_wsub3(points, kw_wide3_of(best->point)), kw_wide3_of(best->normal));
    return !kw_wany(kw_wless(kw_wide_of(SOONER), heights));
}

static bool find_touch(const wheel *w, const kw_nearby *nearby, bool one_sided, touch *best) {
    float arrivals[KW_MAX_NEARBY];
    for (uint32_t first = 0; first < nearby->count; first += KW_LANES) {
        if (!try_faces(w, nearby, first, one_sided, best, arrivals)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < nearby->count; i++) {
        bool ruled_out =
            arrivals[i] >= best->fraction - w->sooner ||
            (best->place != KW_NONE && best->edges == 0 && lies_under(nearby->corners[i], best));
        if (!ruled_out && !try_edges(w, nearby->corners[i], i, best)) {
            return false;
        }
    }
    // Level on a face, but with its middle off it, the line of touch must be cut to what is held.
    bool level_on_edge = best->edges != 0 && fabsf(best->normal.y) < LEVEL;
    for (uint32_t i = 0; level_on_edge && i < nearby->count; i++) {
        if (fabsf(arrivals[i] - best->fraction) < w->sooner) {
            return false;
        }
    }
    return true;
}

bool kw_sweep_wheel(const kw_shape *ground, const kw_mover *mover, kw_wheel_hit *hit) {
    kw_nearby nearby;
    float length = kw_length(mover->travel);
    if (length + mover->half.x + mover->half.y > FARTHEST ||
        !kw_gather_nearby(ground, mover, &nearby)) {
        return false;
    }
    const wheel w = {kw_wide_of(mover->half.x), kw_wide_of(mover->half.y),
                     kw_wide3_of(nearby.travel), SOONER / kw_max(length, SOONER)};
    bool one_sided = ground->type == KW_SHAPE_HEIGHT_FIELD;
    touch best = {.fraction = 1.0f + 2.0f * w.sooner, .place = KW_NONE};
    if (!find_touch(&w, &nearby, one_sided, &best)) {
        return false;
    }
    hit->fraction = best.fraction;
    if (best.place == KW_NONE) {
        return true;
    }
    hit->triangle = nearby.indices[best.place];
    hit->point = kw_mat3_apply(mover->axes, best.point);
    kw_vec3 front = kw_facet_normal(ground, hit->triangle);
    // The cylinder closes on the plane of whatever it touches.
    hit->normal = kw_dot(front, mover->travel) > 0.0f ? kw_neg(front) : front;
    hit->on_edge = false;
    if (best.edges == 0) {
        return true;
    }
    kw_vec3 normal = kw_mat3_apply(mover->axes, best.normal);
    uint32_t active = kw_facet_edges(ground, hit->triangle);
    uint32_t of_front = active & best.edges, of_back = active / KW_ACTIVE_BACK & best.edges;
    if ((of_front & of_back) != 0 || kw_dot(normal, hit->normal) <= 0.0f) {
        return false;
    }
    if ((of_front | of_back) != 0 &&
        kw_length_squared(kw_sub(normal, hit->normal)) > FACE_ON * FACE_ON) {
        hit->normal = normal;
        hit->on_edge = true;
    }
    return true;
}
