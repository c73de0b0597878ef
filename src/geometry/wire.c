// Shapes as wire frames.
#include "geometry/facets.h"

enum {
    LINES_PER_QUARTER = 6
};

typedef struct pen {
    const kw_placed *placed;
    const kw_drawer *drawer;
    uint32_t color;
} pen;

static void line(const pen *p, kw_vec3 from, kw_vec3 to) {
    const kw_placed *placed = p->placed;
    p->drawer->line(p->drawer->context, kw_move(placed->origin, kw_mat3_apply(&placed->axes, from)),
                    kw_move(placed->origin, kw_mat3_apply(&placed->axes, to)), p->color);
}

// Starts at center + u, and turns toward center + v.
static void arc(const pen *p, kw_vec3 center, kw_vec3 u, kw_vec3 v, int quarters) {
    kw_vec3 from = kw_add(center, u);
    for (int i = 1; i <= quarters * LINES_PER_QUARTER; i++) {
        kw_sine_cosine turn = kw_sin_cos((float)i * (0.5f * KW_PI / (float)LINES_PER_QUARTER));
        kw_vec3 to = kw_add_scaled(kw_add_scaled(center, u, turn.cosine), v, turn.sine);
        line(p, from, to);
        from = to;
    }
}

static kw_vec3 box_corner(kw_vec3 size, uint32_t bits) {
    return kw_mul(size, kw_v3((bits & 1U) != 0 ? 0.5f : -0.5f, (bits & 2U) != 0 ? 0.5f : -0.5f,
                              (bits & 4U) != 0 ? 0.5f : -0.5f));
}

static void draw_box(const pen *p, kw_vec3 size) {
    for (uint32_t corner = 0; corner < 8; corner++) {
        for (uint32_t axis = 1; axis < 8; axis *= 2) {
            if ((corner & axis) == 0) {
                line(p, box_corner(size, corner), box_corner(size, corner | axis));
            }
        }
    }
}

static void draw_round(const pen *p, float radius, float length, bool capped) {
    kw_vec3 top = kw_scale(KW_UP, 0.5f * length), up = kw_scale(KW_UP, radius);
    kw_vec3 sides[] = {kw_scale(KW_LEFT, radius), kw_scale(KW_FORWARD, radius)};
    arc(p, top, sides[0], sides[1], 4);
    if (length > 0.0f) {
        arc(p, kw_neg(top), sides[0], sides[1], 4);
    }
    for (size_t i = 0; i < KW_COUNT_OF(sides); i++) {
        if (length > 0.0f) {
            line(p, kw_add(sides[i], top), kw_sub(sides[i], top));
            line(p, kw_sub(top, sides[i]), kw_sub(kw_neg(top), sides[i]));
        }
        if (capped) {
            arc(p, top, sides[i], up, 2);
            arc(p, kw_neg(top), sides[i], kw_neg(up), 2);
        }
    }
}

static void draw_hull(const pen *p, const kw_hull *hull, kw_vec3 scale) {
    for (uint32_t i = 0; i < hull->edge_count; i++) {
        const uint8_t *ends = hull->edges[i].vertices;
        line(p, kw_mul(hull->vertices[ends[0]], scale), kw_mul(hull->vertices[ends[1]], scale));
    }
}

static void draw_convex(const pen *p) {
    const kw_shape *shape = p->placed->shape;
    if (shape->type == KW_SHAPE_BOX) {
        draw_box(p, shape->box);
    } else if (shape->type == KW_SHAPE_HULL) {
        draw_hull(p, shape->geometry->hull, shape->scale);
    } else {
        draw_round(p, shape->radius, shape->type == KW_SHAPE_SPHERE ? 0.0f : shape->length,
                   shape->type != KW_SHAPE_CYLINDER);
    }
}

static void draw_triangles(const pen *p) {
    const kw_shape *shape = p->placed->shape;
    for (uint32_t index = 0; index < shape->geometry->count; index++) {
        kw_point corners[3];
        kw_triangle_corners(shape, index, corners);
        for (uint32_t k = 0; k < 3; k++) {
            // Of two triangles that share an edge, the earlier draws it.
            if (kw_facet_link(shape->geometry, index, k) / 3 > index) {
                line(p, kw_narrow(corners[k]), kw_narrow(corners[(k + 1) % 3]));
            }
        }
    }
}

void kw_shape_draw(const kw_placed *placed, const kw_drawer *drawer, uint32_t color) {
    pen whole = {placed, drawer, color};
    if (kw_shape_is_convex(placed->shape)) {
        draw_convex(&whole);
    } else if (placed->shape->type == KW_SHAPE_COMPOUND) {
        for (uint32_t i = 0; i < placed->shape->geometry->count; i++) {
            kw_shape shape;
            kw_placed part = kw_place_part(placed, i, &shape);
            draw_convex(&(pen){&part, drawer, color});
        }
    } else {
        draw_triangles(&whole);
    }
}
