#include "support/jelly.h"

#include <stdlib.h>

static uint32_t count_at(const kw_jelly *world, double x, double y, uint32_t mask) {
    uint32_t count = 0;
    assert_ok(kw_jelly_overlap_point(world, (kw_point2){x, y}, mask, NULL, 0, &count, &error));
    return count;
}

static kw_jelly_hit cast(const kw_jelly *world, kw_point2 from, kw_point2 to) {
    kw_jelly_hit hit;
    kw_vec2 travel = {(float)(to.x - from.x), (float)(to.y - from.y)};
    assert_ok(kw_jelly_cast_ray(world, from, travel, UINT32_MAX, &hit, &error));
    return hit;
}

// |x| + |y| <= 3.5, with a corner above and below every whole x.
static kw_jelly_body add_diamond(kw_jelly *world, float winding) {
    const kw_vec2 corners[] = {
        {3.5f, 0},  {3, winding / 2},     {0, 3.5f * winding}, {-2, 1.5f * winding},
        {-3.5f, 0}, {0, -3.5f * winding}, {1, -2.5f * winding}};
    kw_jelly_shape shape;
    assert_ok(kw_jelly_shape_polygon(&shape, corners, KW_COUNT_OF(corners), 0.0f, &error));
    return jelly_add(world, NULL, &shape, jelly_at(0, 0));
}

TEST(points_in_line_with_corners_are_placed_rightly_in_either_winding) {
    for (int winding = -1; winding <= 1; winding += 2) {
        kw_jelly *world = jelly_world(0.0f);
        add_diamond(world, (float)winding);
        for (int x = -4; x <= 4; x++) {
            for (int y = -4; y <= 4; y++) {
                assert_int_equal(count_at(world, x, y, 1), abs(x) + abs(y) <= 3);
            }
        }
        assert_int_equal(count_at(world, 0, 0, 2), 0);
        kw_jelly_destroy(world);
    }
}

TEST(a_point_query_counts_all_and_writes_what_fits) {
    kw_jelly *world = jelly_world(0.0f);
    kw_jelly_body first = add_diamond(world, 1.0f), found[2] = {{0, 0}, {9, 9}};
    add_diamond(world, 1.0f);
    uint32_t count = 0;
    assert_ok(kw_jelly_overlap_point(world, (kw_point2){0, 0}, 1, found, 1, &count, &error));
    assert_int_equal(count, 2);
    assert_int_equal(found[0].generation, first.generation);
    assert_int_equal(found[1].index, 9);
    kw_jelly_destroy(world);
}

TEST(a_ray_finds_where_it_first_enters) {
    random_source random = {1};
    for (int winding = -1; winding <= 1; winding += 2) {
        kw_jelly *world = jelly_world(0.0f);
        kw_jelly_body floor = jelly_floor(world), diamond = add_diamond(world, (float)winding);
        for (int trial = 0; trial < 50; trial++) {
            double x = trial < 7 ? trial - 3.0 : (double)random_between(&random, -3.4f, 3.4f);
            kw_jelly_hit hit = cast(world, (kw_point2){x, 10}, (kw_point2){x, -10});
            assert_int_equal(hit.body.index, diamond.index);
            assert_near(hit.point.y, 3.5 - fabs(x), 1e-6);
            assert_near(hit.fraction, (6.5 + fabs(x)) / 20.0, 1e-6);
            assert_near(hit.normal.y, sqrt(0.5), 1e-6);
        }
        assert_int_equal(cast(world, (kw_point2){0, 1}, (kw_point2){0, -9}).body.index,
                         floor.index);
        assert_int_equal(cast(world, (kw_point2){0, 9}, (kw_point2){0, 4}).body.generation, 0);
        assert_int_equal(cast(world, (kw_point2){0, 9}, (kw_point2){0, 9}).body.generation, 0);
        kw_jelly_destroy(world);
    }
}

TEST(outlines_move_evenly_between_ticks_as_offsets_from_the_camera) {
    for (int32_t mode = KW_CLOCK_WHOLE_TICK; mode <= KW_CLOCK_NEAREST_TICK; mode++) {
        kw_jelly_def def = kw_jelly_defaults();
        def.gravity = (kw_vec2){0, 0};
        def.clock_mode = mode;
        kw_jelly *world = kw_jelly_create(&def, NULL);
        jelly_throw(world, jelly_ring(world, NULL, 1.0f, 8, jelly_at(1e5, 0)), 6.0f, 0.0f, 0.0f);
        kw_jelly_outline outline;
        kw_vec2 points[8];
        kw_jelly_picture picture = {{1e5, 0}, &outline, points, 1, 8, 0};
        double lag = mode == KW_CLOCK_WHOLE_TICK ? 1.0 / 60.0 : 0.0;
        assert_ok(kw_jelly_advance(world, 0.02, &error));
        for (int frame = 1; frame <= 30; frame++) {
            assert_ok(kw_jelly_advance(world, 0.007, &error));
            assert_ok(kw_jelly_display_outlines(world, &picture, &error));
            assert_near(points[0].x, 1.0 + 6.0 * (0.02 + 0.007 * frame - lag), 1e-4);
        }
        picture.point_capacity = 7;
        assert_refused(kw_jelly_display_outlines(world, &picture, &error), KW_ERROR_CAPACITY,
                       "needs 1 and 8");
        kw_jelly_destroy(world);
    }
}

static void count_line(void *context, kw_point from, kw_point to, uint32_t color) {
    (void)color;
    assert_true(from.z == 0.0 && to.z == 0.0);
    ++*(int *)context;
}

TEST(each_layer_draws_its_own_lines) {
    kw_jelly *world = jelly_world(9.81f);
    jelly_floor(world);
    jelly_box(world, NULL, (kw_vec2){2, 1}, 1.0f, jelly_at(0, 0.51));
    jelly_run(world, 1.0f);
    const uint32_t layers[] = {KW_DRAW_STATIC, KW_DRAW_MOVING, KW_DRAW_CONTACTS, KW_DRAW_BOUNDS};
    const int expected[] = {4, 6, 3, 8};
    for (size_t i = 0; i < KW_COUNT_OF(layers); i++) {
        int lines = 0;
        kw_drawer drawer = {.line = count_line, .context = &lines, .layers = layers[i]};
        assert_ok(kw_jelly_draw(world, &drawer, &error));
        assert_int_equal(lines, expected[i]);
    }
    kw_jelly_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_in_line_with_corners_are_placed_rightly_in_either_winding),
        cmocka_unit_test(a_point_query_counts_all_and_writes_what_fits),
        cmocka_unit_test(a_ray_finds_where_it_first_enters),
        cmocka_unit_test(outlines_move_evenly_between_ticks_as_offsets_from_the_camera),
        cmocka_unit_test(each_layer_draws_its_own_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
