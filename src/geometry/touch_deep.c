// The way out of an overlap, by growing a polytope inside the difference b - a until its face
// nearest to zero is a face of the difference too.
#include "geometry/touch.h"

#define MAX_VERTICES 96
#define MAX_FACES (2 * MAX_VERTICES)
// In metres.
#define TOLERANCE 1e-6
#define THIN 1e-9

typedef struct face {
    kw_plane plane;
    uint8_t corners[3];
} face;

typedef struct polytope {
    uint32_t vertex_count, face_count;
    kw_point vertices[MAX_VERTICES];
    face faces[MAX_FACES];
} polytope;

// The edges round the faces that have been taken away.
typedef struct horizon {
    uint32_t count;
    uint8_t from[3 * MAX_FACES], to[3 * MAX_FACES];
} horizon;

static kw_point support(const kw_convex *a, const kw_convex *b, kw_point direction) {
    return kw_dsub(kw_convex_support(b, direction), kw_convex_support(a, kw_dneg(direction)));
}

// False if there is no room, or the face has no area.
static bool add_face(polytope *p, uint32_t i, uint32_t j, uint32_t k) {
    kw_point normal = kw_dunit(kw_area_vector(p->vertices[i], p->vertices[j], p->vertices[k]));
    if (p->face_count == MAX_FACES || kw_ddot(normal, normal) == 0.0) {
        return false;
    }
    p->faces[p->face_count++] =
        (face){{normal, kw_ddot(normal, p->vertices[i])}, {(uint8_t)i, (uint8_t)j, (uint8_t)k}};
    return true;
}

// Adds the vertex that stands farthest from the first, either way along any of `directions`.
// False if the difference has no thickness in them.
static bool add_dimension(polytope *p, const kw_convex *a, const kw_convex *b,
                          const kw_point *directions, uint32_t count) {
    double most = THIN;
    for (uint32_t i = 0; i < 2 * count; i++) {
        kw_point direction = i % 2 == 0 ? directions[i / 2] : kw_dneg(directions[i / 2]);
        kw_point vertex = support(a, b, direction);
        double reach = kw_ddot(direction, kw_dsub(vertex, p->vertices[0]));
        if (reach > most) {
            most = reach;
            p->vertices[p->vertex_count] = vertex;
        }
    }
    p->vertex_count++;
    return most > THIN;
}

// A first tetrahedron, which need not hold zero. If the difference is flat, gives its normal.
static bool start(polytope *p, const kw_convex *a, const kw_convex *b, kw_point *flat) {
    const kw_point axes[3] = {{0.0, 1.0, 0.0}, {1.0, 0.0, 0.0}, {0.0, 0.0, 1.0}};
    p->vertices[0] = support(a, b, axes[0]);
    p->vertex_count = 1;
    p->face_count = 0;
    *flat = axes[0];
    if (!add_dimension(p, a, b, axes, 3)) {
        return false;
    }
    kw_point line = kw_dunit(kw_dsub(p->vertices[1], p->vertices[0]));
    kw_point side = kw_dunit(kw_dcross(line, fabs(line.y) < 0.5 ? axes[0] : axes[1]));
    const kw_point across[2] = {side, kw_dcross(side, line)};
    *flat = across[1];
    if (!add_dimension(p, a, b, across, 2)) {
        return false;
    }
    *flat = kw_dunit(kw_area_vector(p->vertices[0], p->vertices[1], p->vertices[2]));
    if (!add_dimension(p, a, b, flat, 1)) {
        return false;
    }
    uint32_t i = kw_ddot(*flat, kw_dsub(p->vertices[3], p->vertices[0])) < 0.0 ? 1 : 2;
    uint32_t j = 3 - i;
    return add_face(p, 0, i, j) && add_face(p, i, 0, 3) && add_face(p, j, i, 3) &&
           add_face(p, 0, j, 3);
}

// An edge between two faces that are both gone is no part of the horizon.
static void cross_edge(horizon *h, uint8_t from, uint8_t to) {
    for (uint32_t i = 0; i < h->count; i++) {
        if (h->from[i] == to && h->to[i] == from) {
            h->count--;
            h->from[i] = h->from[h->count];
            h->to[i] = h->to[h->count];
            return;
        }
    }
    h->from[h->count] = from;
    h->to[h->count++] = to;
}

static bool grow(polytope *p, kw_point vertex) {
    if (p->vertex_count == MAX_VERTICES) {
        return false;
    }
    horizon h;
    h.count = 0;
    for (uint32_t i = p->face_count; i-- > 0;) {
        if (kw_plane_height(p->faces[i].plane, vertex) > THIN) {
            for (uint32_t k = 0; k < 3; k++) {
                cross_edge(&h, p->faces[i].corners[k], p->faces[i].corners[(k + 1) % 3]);
            }
            p->faces[i] = p->faces[--p->face_count];
        }
    }
    uint32_t tip = p->vertex_count++;
    p->vertices[tip] = vertex;
    for (uint32_t i = 0; i < h.count; i++) {
        if (!add_face(p, h.from[i], h.to[i], tip)) {
            return false;
        }
    }
    return h.count > 0;
}

static kw_plane nearest_face(const polytope *p) {
    kw_plane nearest = p->faces[0].plane;
    for (uint32_t i = 1; i < p->face_count; i++) {
        if (p->faces[i].plane.offset < nearest.offset) {
            nearest = p->faces[i].plane;
        }
    }
    return nearest;
}

kw_plane kw_way_out(const kw_convex *a, const kw_convex *b) {
    polytope p;
    kw_point flat;
    if (!start(&p, a, b, &flat)) {
        kw_point out = b->type == KW_CONVEX_TRIANGLE ? b->front : kw_dsub(a->center, b->center);
        flat = kw_ddot(flat, out) < 0.0 ? kw_dneg(flat) : flat;
        return (kw_plane){flat, kw_ddot(flat, support(a, b, flat))};
    }
    // Every direction tried is a way out, so stopping early still gives a true one.
    kw_plane shortest = {flat, DBL_MAX};
    for (;;) {
        kw_plane nearest = nearest_face(&p);
        kw_point vertex = support(a, b, nearest.normal);
        double length = kw_ddot(nearest.normal, vertex);
        if (length < shortest.offset) {
            shortest = (kw_plane){nearest.normal, length};
        }
        if (length - nearest.offset < TOLERANCE || !grow(&p, vertex)) {
            return shortest;
        }
    }
}
