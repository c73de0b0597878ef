#include "support/jelly.h"

kw_jelly *jelly_world(float gravity) {
    kw_jelly_def def = kw_jelly_defaults();
    def.gravity = (kw_vec2){0.0f, -gravity};
    kw_jelly *world = kw_jelly_create(&def, NULL);
    assert_non_null(world);
    return world;
}

void jelly_run(kw_jelly *world, float seconds) {
    kw_jelly_def def;
    assert_ok(kw_jelly_get_def(world, &def, &error));
    for (long tick = lroundf(seconds * def.tick_hz); tick > 0; tick--) {
        assert_ok(kw_jelly_step(world, &error));
    }
}

kw_jelly_body_def jelly_def(int32_t motion) {
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.motion = motion;
    return def;
}

kw_jelly_body jelly_add(kw_jelly *world, const kw_jelly_body_def *def, const kw_jelly_shape *shape,
                        kw_jelly_pose pose) {
    kw_jelly_body_def plain = kw_jelly_body_defaults();
    kw_jelly_body body;
    assert_ok((body = kw_jelly_body_create(world, def != NULL ? def : &plain, shape, &pose, &error),
               error.status));
    return body;
}

kw_jelly_body jelly_ring(kw_jelly *world, const kw_jelly_body_def *def, float radius,
                         uint32_t count, kw_jelly_pose pose) {
    kw_jelly_shape shape;
    assert_ok(kw_jelly_shape_ring(&shape, radius, count, &error));
    return jelly_add(world, def, &shape, pose);
}

kw_jelly_body jelly_box(kw_jelly *world, const kw_jelly_body_def *def, kw_vec2 size, float spacing,
                        kw_jelly_pose pose) {
    kw_jelly_shape shape;
    assert_ok(kw_jelly_shape_box(&shape, size, spacing, &error));
    return jelly_add(world, def, &shape, pose);
}

kw_jelly_body jelly_floor(kw_jelly *world) {
    kw_jelly_body_def def = jelly_def(KW_MOTION_STATIC);
    return jelly_box(world, &def, (kw_vec2){1000.0f, 2.0f}, 0.0f, jelly_at(0.0, -1.0));
}

kw_jelly_body_state jelly_read(const kw_jelly *world, kw_jelly_body body) {
    kw_jelly_body_state state;
    assert_ok(kw_jelly_body_read(world, body, &state, &error));
    return state;
}

void jelly_throw(kw_jelly *world, kw_jelly_body body, float x, float y, float spin) {
    assert_ok(kw_jelly_body_set_velocity(world, body, (kw_vec2){x, y}, spin, &error));
}

float jelly_fullness(const kw_jelly *world, kw_jelly_body body) {
    kw_jelly_body_state state = jelly_read(world, body);
    return state.area / state.rest_area;
}

typedef struct polygon {
    const kw_vec2 *points;
    uint32_t count;
    kw_vec2 low, high;
} polygon;

static double turn(kw_vec2 a, kw_vec2 b, kw_vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

// By the even-odd rule, with a ray to the right.
static uint32_t count_inside(const polygon *a, const polygon *b) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < a->count; i++) {
        bool inside = false;
        for (uint32_t j = 0; j < b->count; j++) {
            kw_vec2 p = a->points[i], from = b->points[j], to = b->points[(j + 1) % b->count];
            if ((from.y > p.y) != (to.y > p.y) && (turn(from, to, p) > 0.0) == (to.y > from.y)) {
                inside = !inside;
            }
        }
        count += inside;
    }
    return count;
}

static uint32_t count_crossings(const polygon *a, const polygon *b) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < a->count; i++) {
        for (uint32_t j = 0; j < b->count; j++) {
            kw_vec2 p = a->points[i], q = a->points[(i + 1) % a->count];
            kw_vec2 r = b->points[j], s = b->points[(j + 1) % b->count];
            count += turn(p, q, r) * turn(p, q, s) < 0.0 && turn(r, s, p) * turn(r, s, q) < 0.0;
        }
    }
    return count;
}

static polygon polygon_of(const kw_jelly_picture *picture, uint32_t index) {
    polygon shape = {picture->points + picture->outlines[index].first,
                     picture->outlines[index].count,
                     {INFINITY, INFINITY},
                     {-INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < shape.count; i++) {
        kw_vec2 p = shape.points[i];
        assert_true(isfinite(p.x) && isfinite(p.y));
        shape.low = (kw_vec2){kw_min(shape.low.x, p.x), kw_min(shape.low.y, p.y)};
        shape.high = (kw_vec2){kw_max(shape.high.x, p.x), kw_max(shape.high.y, p.y)};
    }
    return shape;
}

static bool may_overlap(const kw_jelly *world, kw_jelly_outline a, kw_jelly_outline b) {
    kw_jelly_body_def def_a, def_b;
    assert_ok(kw_jelly_body_get_def(world, a.body, &def_a, &error));
    assert_ok(kw_jelly_body_get_def(world, b.body, &def_b, &error));
    return (a.user_data != 0 && a.user_data == b.user_data) ||
           (def_a.motion != KW_MOTION_DYNAMIC && def_b.motion != KW_MOTION_DYNAMIC);
}

jelly_faults jelly_find_faults(const kw_jelly *world) {
    kw_jelly_state state;
    assert_ok(kw_jelly_read(world, &state, &error));
    kw_jelly_picture picture = {.outlines = test_calloc(state.bodies, sizeof(kw_jelly_outline)),
                                .points = test_calloc(state.points, sizeof(kw_vec2)),
                                .outline_capacity = state.bodies,
                                .point_capacity = state.points};
    assert_ok(kw_jelly_display_outlines(world, &picture, &error));
    jelly_faults faults = {0, 0};
    for (uint32_t i = 0; i < picture.outline_count; i++) {
        polygon a = polygon_of(&picture, i);
        faults.crossings += count_crossings(&a, &a) / 2;
        for (uint32_t j = 0; j < i; j++) {
            polygon b = polygon_of(&picture, j);
            if (a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y &&
                b.low.y <= a.high.y &&
                !may_overlap(world, picture.outlines[i], picture.outlines[j])) {
                faults.inside += count_inside(&a, &b) + count_inside(&b, &a);
                faults.crossings += count_crossings(&a, &b);
            }
        }
    }
    test_free(picture.outlines);
    test_free(picture.points);
    return faults;
}
