// A convex shape against triangles. Nearly every hit is inside a face, and has a closed form. The
// other triangles wait until the faces have been tried, since a hit then rules out most of them.
#include "geometry/arrival.h"
#include "geometry/sweep_piece.h"

#define MAX_WAITING 16
// In metres: an edge must be met this much sooner than a face to count as sooner.
#define SOONER 1e-6
// In kw_arrival::lateness.
#define WELL_AHEAD 1e-3f
// The squared sine below which an edge runs along the axis of a wheel.
#define PARALLEL 1e-10
// A hit inside a triangle has the face's normal; above this cosine the rest is rounding.
#define FACE_ON (1.0 - 1e-6)

typedef struct triangle_sweep {
    kw_sweep *sweep;
    const kw_shape *shape;
    uint32_t waiting_count;
    kw_triangle waiting[MAX_WAITING];
} triangle_sweep;

static bool is_one_sided(const triangle_sweep *s) {
    return s->shape->type == KW_SHAPE_HEIGHT_FIELD;
}

// Whether the shape starts behind a triangle that has two sides.
static bool is_behind(const triangle_sweep *s, const kw_triangle *triangle) {
    return !is_one_sided(s) &&
           kw_ddot(kw_widen(triangle->normal), s->sweep->moving.center) < (double)triangle->offset;
}

static kw_plane plane_of(const kw_triangle *triangle, bool flip) {
    kw_plane plane = {kw_widen(triangle->normal), (double)triangle->offset};
    return flip ? (kw_plane){kw_dneg(plane.normal), -plane.offset} : plane;
}

// Whether the shape stays wholly over a plane until the hit so far.
static bool stays_over(const kw_sweep *sweep, kw_plane plane) {
    double height = kw_convex_height(&sweep->moving, plane);
    double at_hit = height + kw_ddot(plane.normal, sweep->travel) * sweep->hit.fraction;
    return height > 0.0 && at_hit > (sweep->found ? -SOONER : 0.0);
}

static bool is_ruled_out(const kw_sweep *sweep, const kw_convex *triangle) {
    if (stays_over(sweep, kw_convex_plane(triangle, 0))) {
        return true;
    }
    if (sweep->found) {
        kw_point up = sweep->hit.normal;
        if (stays_over(sweep, (kw_plane){up, kw_ddot(up, kw_convex_support(triangle, up))})) {
            return true;
        }
    }
    for (uint32_t k = 0; k < 3; k++) {
        kw_point from = triangle->corners[k];
        kw_point edge = kw_dsub(triangle->corners[(k + 1) % 3], from);
        kw_point outward = kw_dunit(kw_dcross(edge, triangle->front));
        if (stays_over(sweep, (kw_plane){outward, kw_ddot(outward, from)})) {
            return true;
        }
    }
    return false;
}

typedef enum edge_outcome {
    EDGE_UNSURE,
    EDGE_MISSED,
    EDGE_HIT
} edge_outcome;

// The side of a cylinder or a capsule against one edge. The plane through the edge that runs along
// the axis parts the two until the side reaches it; if it does so on the edge, that is the hit.
static edge_outcome side_onto_edge(const kw_sweep *sweep, const kw_convex *triangle, uint32_t k,
                                   kw_touch *touch) {
    const kw_convex *wheel = &sweep->moving;
    kw_point from = triangle->corners[k];
    kw_point edge = kw_dsub(triangle->corners[(k + 1) % 3], from);
    kw_point across = kw_dcross(wheel->axes[1], edge);
    double squared = kw_ddot(across, across);
    if (squared <= PARALLEL * kw_ddot(edge, edge)) {
        return EDGE_UNSURE;
    }
    kw_point offset = kw_dsub(wheel->center, from);
    kw_point up = kw_dscale(across, (kw_ddot(across, offset) < 0.0 ? -1.0 : 1.0) / sqrt(squared));
    double height = kw_ddot(up, offset) - (wheel->half.x + wheel->radius);
    if (height <= 0.0 || kw_ddot(up, kw_dsub(triangle->corners[(k + 2) % 3], from)) > 0.0) {
        return EDGE_UNSURE;
    }
    double closing = -kw_ddot(up, sweep->travel);
    if (height > closing * sweep->hit.fraction) {
        return EDGE_MISSED;
    }
    double fraction = height / closing;
    kw_point turned = kw_dcross(kw_dadd_scaled(offset, sweep->travel, fraction), across);
    double along_edge = kw_ddot(turned, wheel->axes[1]) / squared;
    double along_axis = kw_ddot(turned, edge) / squared;
    if (along_edge < 0.0 || along_edge > 1.0 || fabs(along_axis) > wheel->half.y) {
        return EDGE_UNSURE;
    }
    *touch = (kw_touch){fraction, 0.0, up, kw_dadd_scaled(from, edge, along_edge)};
    return EDGE_HIT;
}

static bool find_touch(const kw_sweep *sweep, const kw_convex *triangle, kw_touch *touch) {
    bool has_side =
        sweep->moving.type == KW_SHAPE_CYLINDER || sweep->moving.type == KW_SHAPE_CAPSULE;
    for (uint32_t k = 0; has_side && k < 3; k++) {
        edge_outcome outcome = side_onto_edge(sweep, triangle, k, touch);
        if (outcome != EDGE_UNSURE) {
            return outcome == EDGE_HIT;
        }
    }
    return kw_sweep_search(sweep, triangle, touch);
}

static void sweep_rim(triangle_sweep *s, const kw_triangle *triangle) {
    kw_sweep *sweep = s->sweep;
    kw_convex target;
    kw_convex_from_triangle(&target, triangle, is_behind(s, triangle));
    kw_touch touch;
    if (is_ruled_out(sweep, &target) || !find_touch(sweep, &target, &touch)) {
        return;
    }
    kw_edge_verdict edges = kw_judge_edges(s->shape, triangle, &touch);
    double alignment = kw_ddot(touch.normal, target.front);
    bool from_below = is_one_sided(s) && alignment < 0.0;
    if (touch.fraction > 0.0 && (edges.blocked || from_below)) {
        return;
    }
    bool on_face = !edges.sharp || edges.blocked || from_below || alignment > FACE_ON;
    if (on_face) {
        bool from_behind = touch.fraction > 0.0 && alignment < 0.0;
        touch.normal = from_behind ? kw_dneg(target.front) : target.front;
    }
    kw_sweep_offer(sweep, &touch, on_face ? &KW_POINT_OF_FACE : NULL, triangle->surface,
                   triangle->index);
}

static void sweep_waiting(triangle_sweep *s) {
    for (uint32_t i = 0; i < s->waiting_count; i++) {
        sweep_rim(s, &s->waiting[i]);
    }
    s->waiting_count = 0;
}

// True if that is all there is to know of the triangle.
static bool sweep_face(triangle_sweep *s, const kw_triangle *triangle) {
    kw_sweep *sweep = s->sweep;
    bool flip = is_behind(s, triangle);
    kw_plane plane = plane_of(triangle, flip);
    double height = kw_convex_height(&sweep->moving, plane);
    double closing = -kw_ddot(plane.normal, sweep->travel);
    if (height > 0.0 && (closing <= 0.0 || height - SOONER > closing * sweep->hit.fraction)) {
        return true;
    }
    if (kw_plane_height(plane, sweep->moving.center) < 0.0) {
        return false;
    }
    const kw_point corners[3] = {kw_widen(triangle->corners[flip ? 2 : 0]),
                                 kw_widen(triangle->corners[1]),
                                 kw_widen(triangle->corners[flip ? 0 : 2])};
    kw_touch touch;
    kw_touch_line line;
    if (!kw_sweep_onto_face(sweep, plane, height, corners, 3, &touch, &line)) {
        return false;
    }
    kw_sweep_offer(sweep, &touch, &line, triangle->surface, triangle->index);
    return true;
}

static float visit(void *context, const kw_triangle *triangle) {
    triangle_sweep *s = context;
    if (!sweep_face(s, triangle)) {
        s->waiting[s->waiting_count++] = *triangle;
        if (s->waiting_count == MAX_WAITING) {
            sweep_waiting(s);
        }
    }
    return (float)s->sweep->hit.fraction;
}

// As kw_arrival::lateness, of the hit so far.
static double lateness_of(const kw_sweep *sweep) {
    return sweep->found && sweep->hit.fraction == 0.0 ? sweep->hit.gap : sweep->hit.fraction;
}

// Takes the soonest out of the list.
static kw_arrival next_arrival(kw_arrival *arrivals, uint32_t count) {
    uint32_t soonest = 0;
    for (uint32_t i = 1; i < count; i++) {
        soonest = arrivals[i].lateness < arrivals[soonest].lateness ? i : soonest;
    }
    kw_arrival next = arrivals[soonest];
    arrivals[soonest] = arrivals[count - 1];
    return next;
}

static void visit_in_order(triangle_sweep *s, kw_point origin, kw_arrival *arrivals,
                           uint32_t count) {
    // Where arrivals are nearly exact, an edge that is well ahead of every face need not wait.
    int32_t type = s->sweep->moving.type;
    bool exact = type == KW_SHAPE_BOX || type == KW_SHAPE_SPHERE;
    for (float waiting_since = 0.0f; count > 0; count--) {
        kw_arrival next = next_arrival(arrivals, count);
        if (exact && next.lateness > waiting_since + WELL_AHEAD) {
            sweep_waiting(s);
        }
        if ((double)next.lateness > lateness_of(s->sweep)) {
            return;
        }
        waiting_since = s->waiting_count == 0 ? next.lateness : waiting_since;
        kw_triangle triangle = kw_triangle_at(s->shape, origin, next.triangle);
        (void)visit(s, &triangle);
    }
}

void kw_sweep_triangles(kw_sweep *sweep, const kw_shape *shape, kw_point origin) {
    triangle_sweep s;
    s.sweep = sweep;
    s.shape = shape;
    s.waiting_count = 0;
    kw_arrival arrivals[KW_MAX_ARRIVALS];
    uint32_t count =
        kw_list_arrivals(shape, origin, &sweep->moving, sweep->travel, sweep->slack, arrivals);
    if (count != KW_NONE) {
        visit_in_order(&s, origin, arrivals, count);
    } else {
        kw_bounds box = kw_bounds_grow(kw_convex_bounds(&sweep->moving), (float)sweep->slack);
        kw_visit_triangles(shape, origin, box, kw_narrow(sweep->travel), visit, &s);
    }
    sweep_waiting(&s);
}
