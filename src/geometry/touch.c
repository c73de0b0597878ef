// Gilbert, Johnson and Keerthi's search for the point of the difference a - b that is nearest to
// zero, and van den Bergen's ray cast on top of it.
#include "geometry/touch.h"

#define MAX_STEPS 64
// In metres. On a curved surface the normal is then good to sqrt(2 TOLERANCE / radius).
#define TOLERANCE 1e-8
// Cores any nearer than this give no direction that can be trusted.
#define TOUCHING 1e-7
// Short of convergence, a sweep that has come this near counts as a hit.
#define NEAR_ENOUGH 1e-4
// The squared sine below which a triangle or a tetrahedron is flat.
#define FLAT 1e-24

typedef struct vertex {
    kw_point difference;
    kw_point on_b;
    // How far along the travel `a` was.
    double fraction;
} vertex;

typedef struct simplex {
    uint32_t count;
    vertex vertices[4];
} simplex;

// The point of a simplex nearest to zero, and each vertex's share in it.
typedef struct blend {
    kw_point point;
    double squared;
    double weights[4];
} blend;

static blend blend_at(kw_point point) {
    return (blend){point, kw_ddot(point, point), {0.0, 0.0, 0.0, 0.0}};
}

static void keep_nearer(blend *best, blend other) {
    if (other.squared < best->squared) {
        *best = other;
    }
}

static blend nearest_of_vertex(const simplex *s, uint32_t i) {
    blend result = blend_at(s->vertices[i].difference);
    result.weights[i] = 1.0;
    return result;
}

static blend nearest_of_edge(const simplex *s, uint32_t i, uint32_t j) {
    kw_point from = s->vertices[i].difference;
    kw_point edge = kw_dsub(s->vertices[j].difference, from);
    double along = -kw_ddot(from, edge);
    double squared = kw_ddot(edge, edge);
    if (along <= 0.0 || along >= squared) {
        return nearest_of_vertex(s, along <= 0.0 ? i : j);
    }
    // By cross products, so that it is at right angles to the edge however short it is.
    double inverse = 1.0 / squared;
    blend result = blend_at(kw_dscale(kw_dcross(edge, kw_dcross(from, edge)), inverse));
    result.weights[j] = along * inverse;
    result.weights[i] = 1.0 - along * inverse;
    return result;
}

static blend nearest_of_triangle(const simplex *s, uint32_t i, uint32_t j, uint32_t k) {
    kw_point p = s->vertices[i].difference;
    kw_point u = kw_dsub(s->vertices[j].difference, p);
    kw_point v = kw_dsub(s->vertices[k].difference, p);
    kw_point normal = kw_dcross(u, v);
    double whole = kw_ddot(normal, normal);
    bool flat = whole <= FLAT * kw_ddot(u, u) * kw_ddot(v, v);
    kw_point turned = kw_dcross(normal, p);
    double share_j = -kw_ddot(turned, v);
    double share_k = kw_ddot(turned, u);
    double share_i = whole - share_j - share_k;
    blend best = {.squared = DBL_MAX};
    if (flat || share_i < 0.0) {
        keep_nearer(&best, nearest_of_edge(s, j, k));
    }
    if (flat || share_j < 0.0) {
        keep_nearer(&best, nearest_of_edge(s, i, k));
    }
    if (flat || share_k < 0.0) {
        keep_nearer(&best, nearest_of_edge(s, i, j));
    }
    if (best.squared == DBL_MAX) {
        double inverse = 1.0 / whole;
        best = blend_at(kw_dscale(normal, kw_ddot(normal, p) * inverse));
        best.weights[i] = share_i * inverse;
        best.weights[j] = share_j * inverse;
        best.weights[k] = share_k * inverse;
    }
    return best;
}

static blend nearest_of_tetrahedron(const simplex *s) {
    kw_point p = s->vertices[0].difference;
    kw_point u = kw_dsub(s->vertices[1].difference, p);
    kw_point v = kw_dsub(s->vertices[2].difference, p);
    kw_point w = kw_dsub(s->vertices[3].difference, p);
    double whole = kw_ddot(u, kw_dcross(v, w));
    bool flat = whole * whole <= FLAT * kw_ddot(u, u) * kw_ddot(v, v) * kw_ddot(w, w);
    double inverse = flat ? 0.0 : -1.0 / whole;
    blend inside = blend_at((kw_point){0.0, 0.0, 0.0});
    inside.weights[1] = kw_ddot(p, kw_dcross(v, w)) * inverse;
    inside.weights[2] = kw_ddot(p, kw_dcross(w, u)) * inverse;
    inside.weights[3] = kw_ddot(p, kw_dcross(u, v)) * inverse;
    inside.weights[0] = 1.0 - inside.weights[1] - inside.weights[2] - inside.weights[3];
    blend best = {.squared = DBL_MAX};
    for (uint32_t i = 0; i < 4; i++) {
        if (flat || inside.weights[i] < 0.0) {
            keep_nearer(&best, nearest_of_triangle(s, (i + 1) % 4, (i + 2) % 4, (i + 3) % 4));
        }
    }
    return best.squared == DBL_MAX ? inside : best;
}

// Adds a vertex, drops those that have no share in the nearest point, and returns that point.
static vertex improve(simplex *s, vertex next) {
    s->vertices[s->count++] = next;
    if (s->count == 1) {
        return next;
    }
    blend best;
    if (s->count == 2) {
        best = nearest_of_edge(s, 0, 1);
    } else {
        best = s->count == 3 ? nearest_of_triangle(s, 0, 1, 2) : nearest_of_tetrahedron(s);
    }
    vertex nearest = {.difference = best.point};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        if (best.weights[i] > 0.0) {
            nearest.on_b = kw_dadd_scaled(nearest.on_b, s->vertices[i].on_b, best.weights[i]);
            nearest.fraction += s->vertices[i].fraction * best.weights[i];
            s->vertices[kept++] = s->vertices[i];
        }
    }
    s->count = kept;
    return nearest;
}

// The vertex that lies lowest along `up`, with `a` at a share of its travel.
static vertex lowest_vertex(const kw_convex *a, const kw_convex *b, kw_point up, kw_point travel,
                            double fraction) {
    kw_point on_a = kw_dadd_scaled(kw_convex_support(a, kw_dneg(up)), travel, fraction);
    kw_point on_b = kw_convex_support(b, up);
    return (vertex){kw_dsub(on_a, on_b), on_b, fraction};
}

static kw_point first_guess(const kw_convex *a, const kw_convex *b) {
    kw_point between = b->type == KW_CONVEX_TRIANGLE ? b->front : kw_dsub(a->center, b->center);
    return kw_ddot(between, between) > FLAT ? kw_dunit(between) : (kw_point){0.0, 1.0, 0.0};
}

// Between the core of `b` and all that the core of `a` passes through. It stops early once the
// distance is known to be above `enough`.
static vertex nearest_cores(const kw_convex *a, const kw_convex *b, kw_point travel,
                            double enough) {
    simplex s;
    s.count = 0;
    vertex nearest = improve(&s, lowest_vertex(a, b, first_guess(a, b), travel, 0.0));
    double distance = kw_dlength(nearest.difference);
    for (uint32_t step = 0; step < MAX_STEPS && distance > TOUCHING; step++) {
        kw_point up = kw_dscale(nearest.difference, 1.0 / distance);
        vertex next = lowest_vertex(a, b, up, travel, kw_ddot(up, travel) < -TOLERANCE ? 1.0 : 0.0);
        double at_least = kw_ddot(up, next.difference);
        if (at_least > enough || distance - at_least < TOLERANCE) {
            break;
        }
        vertex better = improve(&s, next);
        double shorter = kw_dlength(better.difference);
        if (shorter >= distance) {
            break;
        }
        nearest = better;
        distance = shorter;
    }
    return nearest;
}

static kw_touch touch_between(const kw_convex *a, const kw_convex *b, vertex nearest) {
    double distance = kw_dlength(nearest.difference);
    kw_point normal = distance > 0.0 ? kw_dunit(nearest.difference) : first_guess(a, b);
    return (kw_touch){nearest.fraction, distance - a->radius - b->radius, normal,
                      kw_dadd_scaled(nearest.on_b, normal, b->radius)};
}

kw_touch kw_touch_at_start(const kw_convex *a, const kw_convex *b) {
    const kw_point still = {0.0, 0.0, 0.0};
    vertex nearest = nearest_cores(a, b, still, DBL_MAX);
    if (kw_dlength(nearest.difference) > NEAR_ENOUGH) {
        return touch_between(a, b, nearest);
    }
    // The points that meet are those that are nearest once the cores have just been parted.
    kw_plane out = kw_way_out(a, b);
    kw_convex parted = *a;
    parted.center = kw_dadd_scaled(a->center, out.normal, out.offset + NEAR_ENOUGH);
    nearest = nearest_cores(&parted, b, still, DBL_MAX);
    return (kw_touch){0.0, -out.offset - a->radius - b->radius, out.normal,
                      kw_dadd_scaled(nearest.on_b, out.normal, b->radius)};
}

bool kw_touch_nearest(const kw_convex *a, const kw_convex *b, kw_point travel, double margin,
                      kw_touch *touch) {
    *touch = touch_between(a, b, nearest_cores(a, b, travel, margin + a->radius + b->radius));
    return touch->gap <= margin;
}

bool kw_touch_first(const kw_convex *a, const kw_convex *b, kw_point travel, double limit,
                    kw_touch *touch) {
    double radii = a->radius + b->radius;
    double fraction = 0.0;
    double distance = DBL_MAX;
    kw_point up = first_guess(a, b);
    kw_point parting = up;
    vertex nearest = {0};
    simplex s;
    s.count = 0;
    for (uint32_t step = 0; step < MAX_STEPS; step++) {
        vertex next = lowest_vertex(a, b, up, travel, fraction);
        double clear = kw_ddot(up, next.difference) - radii;
        if (clear > 0.0) {
            // A plane parts them, so nothing can touch until the travel has closed that gap.
            double closing = -kw_ddot(up, travel);
            if (clear > closing * (limit - fraction)) {
                return false;
            }
            kw_point advance = kw_dscale(travel, clear / closing);
            for (uint32_t i = 0; i < s.count; i++) {
                s.vertices[i].difference = kw_dadd(s.vertices[i].difference, advance);
            }
            next.difference = kw_dadd(next.difference, advance);
            fraction += clear / closing;
            parting = up;
        }
        double before = distance;
        nearest = improve(&s, next);
        distance = kw_dlength(nearest.difference);
        if (distance <= radii + TOLERANCE || (clear <= 0.0 && distance >= before)) {
            break;
        }
        up = kw_dscale(nearest.difference, 1.0 / distance);
    }
    kw_point normal = radii > 0.0 && distance > 0.0 ? kw_dunit(nearest.difference) : parting;
    *touch = (kw_touch){fraction, 0.0, normal, kw_dadd_scaled(nearest.on_b, normal, b->radius)};
    return distance <= radii + NEAR_ENOUGH;
}
