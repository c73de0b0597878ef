// Making outlines, and refusing those that no body could have.
#include "jelly/world.h"

#include "base/float_mode.h"

#include <inttypes.h>

static const float shortest_edge = 1e-3f;
static const double largest_size = 1e4;

// In double, where the products of these differences are as good as exact.
static double side_of(kw_vec2 from, kw_vec2 to, kw_vec2 point) {
    return ((double)to.x - (double)from.x) * ((double)point.y - (double)from.y) -
           ((double)to.y - (double)from.y) * ((double)point.x - (double)from.x);
}

// The test of the boxes settles the case in which all four points are in line.
static bool edges_meet(kw_vec2 a, kw_vec2 b, kw_vec2 c, kw_vec2 d) {
    return kw_box2_meets(kw_box2_between(a, b), kw_box2_between(c, d)) &&
           side_of(a, b, c) * side_of(a, b, d) <= 0.0 && side_of(c, d, a) * side_of(c, d, b) <= 0.0;
}

static kw_vec2 corner(const kw_jelly_shape *shape, uint32_t i) {
    return shape->points[i % shape->point_count].position;
}

static kw_status check_outline(const kw_jelly_shape *shape, kw_error *error) {
    uint32_t count = shape->point_count;
    for (uint32_t i = 0; i < count; i++) {
        float length = kw_length2(kw_sub2(corner(shape, i + 1), corner(shape, i)));
        if (length < shortest_edge) {
            return kw_fail(error, KW_ERROR_ARGUMENT,
                           "the edge from point %" PRIu32 " is %g m long, but must be at least %g",
                           i, (double)length, (double)shortest_edge);
        }
    }
    double twice_area = 0.0;
    for (uint32_t i = 0; i < count; i++) {
        kw_vec2 a = corner(shape, i);
        kw_vec2 b = corner(shape, i + 1);
        twice_area += side_of(corner(shape, 0), a, b);
        for (uint32_t j = i + 2; j < count - (i == 0); j++) {
            if (edges_meet(a, b, corner(shape, j), corner(shape, j + 1))) {
                return kw_fail(error, KW_ERROR_ARGUMENT,
                               "the outline crosses itself: the edges from points %" PRIu32
                               " and %" PRIu32 " meet",
                               i, j);
            }
        }
    }
    if (fabs(twice_area) < 0.5 * (double)(shortest_edge * shortest_edge)) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "the outline has no area");
    }
    return KW_OK;
}

static kw_status check_point_count(double count, kw_error *error) {
    return kw_check_number(count, 3, KW_JELLY_MAX_POINTS, "the number of points", error);
}

#define KW_DEF kw_jelly_point
static const kw_field point_fields[] = {
    KW_FLOAT(position, "m", -1e4, 1e4, ""),
    KW_FLAG(pinned, ""),
    KW_UINT(frames, 0, (1U << KW_JELLY_MAX_FRAMES) - 1, ""),
};

const kw_field_table *kw_jelly_point_fields(void) {
    static const kw_field_table table = KW_TABLE("jelly point", point_fields, NULL);
    return &table;
}

static kw_status check_point(const kw_jelly_point *point, uint32_t i, kw_error *error) {
    kw_status status = kw_fields_check(kw_jelly_point_fields(), point, error);
    if (status != KW_OK) {
        kw_error_prefix(error, "point %" PRIu32 ": ", i);
    }
    return status;
}

kw_status kw_jelly_check_shape(const kw_jelly_shape *shape, kw_error *error) {
    KW_TRY(kw_require(shape, "shape", error));
    KW_TRY(check_point_count(shape->point_count, error));
    KW_TRY(kw_check_number(shape->spring_count, 0, KW_JELLY_MAX_SPRINGS, "spring_count", error));
    for (uint32_t i = 0; i < shape->point_count; i++) {
        KW_TRY(check_point(&shape->points[i], i, error));
    }
    for (uint32_t i = 0; i < shape->spring_count; i++) {
        kw_jelly_spring ends = shape->springs[i];
        if (ends.a >= shape->point_count || ends.b >= shape->point_count || ends.a == ends.b) {
            return kw_fail(error, KW_ERROR_ARGUMENT,
                           "spring %" PRIu32 " joins points %" PRIu32 " and %" PRIu32
                           ", but must join two different points of the %" PRIu32,
                           i, ends.a, ends.b, shape->point_count);
        }
    }
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = check_outline(shape, error);
    kw_float_mode_leave(mode);
    return status;
}

static kw_status hand_over(kw_jelly_shape *shape, const kw_jelly_shape *draft, kw_error *error) {
    KW_TRY(kw_require(shape, "shape", error));
    KW_TRY(kw_jelly_check_shape(draft, error));
    *shape = *draft;
    return KW_OK;
}

kw_status kw_jelly_shape_ring(kw_jelly_shape *shape, float radius, uint32_t count,
                              kw_error *error) {
    KW_TRY(kw_check_number((double)radius, 1e-3, largest_size, "radius", error));
    KW_TRY(check_point_count(count, error));
    kw_jelly_shape draft = {.point_count = count};
    kw_float_mode mode = kw_float_mode_enter();
    for (uint32_t i = 0; i < count; i++) {
        kw_vec2 outward = kw_turn2(KW_TAU * (float)i / (float)count);
        draft.points[i] = (kw_jelly_point){kw_scale2(outward, radius), 0, 1};
    }
    kw_float_mode_leave(mode);
    return hand_over(shape, &draft, error);
}

kw_status kw_jelly_shape_box(kw_jelly_shape *shape, kw_vec2 size, float spacing, kw_error *error) {
    KW_TRY(kw_check_number((double)size.x, 1e-3, 2.0 * largest_size, "the box's width", error));
    KW_TRY(kw_check_number((double)size.y, 1e-3, 2.0 * largest_size, "the box's height", error));
    float x = 0.5f * size.x;
    float y = 0.5f * size.y;
    const kw_vec2 corners[] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    return kw_jelly_shape_polygon(shape, corners, KW_COUNT_OF(corners), spacing, error);
}

// A side that is a whole number of spacings long, but for rounding, gets no edge more.
static float edges_along(kw_vec2 from, kw_vec2 to, float spacing) {
    static const float rounding = 1e-3f;
    return spacing > 0.0f ? kw_max(ceilf(kw_length2(kw_sub2(to, from)) / spacing - rounding), 1.0f)
                          : 1.0f;
}

static kw_status subdivide(kw_jelly_shape *draft, const kw_vec2 *corners, uint32_t count,
                           float spacing, kw_error *error) {
    double total = 0.0;
    for (uint32_t i = 0; i < count; i++) {
        total += (double)edges_along(corners[i], corners[(i + 1) % count], spacing);
    }
    if (check_point_count(total, error) != KW_OK) {
        kw_error_prefix(error, "with a spacing of %g m, ", (double)spacing);
        return KW_ERROR_ARGUMENT;
    }
    for (uint32_t i = 0; i < count; i++) {
        kw_vec2 to = corners[(i + 1) % count];
        float edges = edges_along(corners[i], to, spacing);
        for (uint32_t j = 0; j < (uint32_t)edges; j++) {
            kw_vec2 position = kw_lerp2(corners[i], to, (float)j / edges);
            draft->points[draft->point_count++] = (kw_jelly_point){position, 0, 1};
        }
    }
    return KW_OK;
}

kw_status kw_jelly_shape_polygon(kw_jelly_shape *shape, const kw_vec2 *corners, uint32_t count,
                                 float spacing, kw_error *error) {
    KW_TRY(kw_require(corners, "corners", error));
    KW_TRY(check_point_count(count, error));
    KW_TRY(kw_check_number((double)spacing, 0.0, largest_size, "spacing", error));
    for (uint32_t i = 0; i < count; i++) {
        KW_TRY(check_point(&(kw_jelly_point){corners[i], 0, 1}, i, error));
    }
    kw_jelly_shape draft = {0};
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = subdivide(&draft, corners, count, spacing, error);
    kw_float_mode_leave(mode);
    return status == KW_OK ? hand_over(shape, &draft, error) : status;
}
