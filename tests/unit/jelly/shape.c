#include "support/jelly.h"

static float area_of(const kw_jelly_shape *shape) {
    kw_jelly *world = jelly_world(0.0f);
    kw_jelly_body_state state = jelly_read(world, jelly_add(world, NULL, shape, jelly_at(7, -3)));
    assert_near(state.area / state.rest_area, 1.0, 1e-5);
    kw_jelly_destroy(world);
    return state.area;
}

TEST(helpers_make_outlines_of_the_right_area_and_spacing) {
    kw_jelly_shape shape;
    assert_ok(kw_jelly_shape_ring(&shape, 2.0f, 12, &error));
    assert_near(area_of(&shape), 12 * 0.5 * 2.0 * 2.0 * sin(30.0 * DEGREES), 1e-4);
    assert_ok(kw_jelly_shape_box(&shape, (kw_vec2){3.0f, 1.1f}, 0.5f, &error));
    assert_int_equal(shape.point_count, 2 * (6 + 3));
    assert_near(area_of(&shape), 3.3, 1e-5);
    const kw_vec2 clockwise_ell[] = {{0, 0}, {0, 2}, {1, 2}, {1, 1}, {3, 1}, {3, 0}};
    assert_ok(kw_jelly_shape_polygon(&shape, clockwise_ell, 6, 0.0f, &error));
    assert_near(area_of(&shape), 4.0, 1e-5);
}

TEST(an_outline_that_crosses_or_touches_itself_is_refused) {
    const kw_vec2 bow[] = {{0, 0}, {2, 2}, {2, 0}, {0, 1}};
    const kw_vec2 pinched[] = {{0, 0}, {2, 0}, {2, 2}, {1, 0}, {0, 2}};
    const kw_vec2 line[] = {{0, 0}, {1, 0}, {2, 0}};
    const kw_vec2 doubled[] = {{0, 0}, {1, 0}, {1, 0}, {0, 1}};
    kw_jelly_shape shape = {.point_count = 77};
    assert_refused(kw_jelly_shape_polygon(&shape, bow, 4, 0, &error), KW_ERROR_ARGUMENT, "crosses");
    assert_refused(kw_jelly_shape_polygon(&shape, pinched, 5, 0, &error), KW_ERROR_ARGUMENT,
                   "crosses");
    assert_refused(kw_jelly_shape_polygon(&shape, line, 3, 0, &error), KW_ERROR_ARGUMENT,
                   "no area");
    assert_refused(kw_jelly_shape_polygon(&shape, doubled, 4, 0, &error), KW_ERROR_ARGUMENT,
                   "point 1");
    assert_int_equal(shape.point_count, 77);
}

TEST(bad_sizes_are_refused_by_name) {
    kw_jelly_shape shape;
    assert_refused(kw_jelly_shape_ring(&shape, NAN, 8, &error), KW_ERROR_ARGUMENT, "radius");
    assert_refused(kw_jelly_shape_ring(&shape, 1, 2, &error), KW_ERROR_ARGUMENT, "points");
    assert_refused(kw_jelly_shape_ring(&shape, 1, 257, &error), KW_ERROR_ARGUMENT, "256");
    assert_refused(kw_jelly_shape_ring(NULL, 1, 8, &error), KW_ERROR_ARGUMENT, "shape");
    assert_refused(kw_jelly_shape_box(&shape, (kw_vec2){1, -1}, 0, &error), KW_ERROR_ARGUMENT,
                   "height");
    assert_refused(kw_jelly_shape_box(&shape, (kw_vec2){9, 9}, 1e-30f, &error), KW_ERROR_ARGUMENT,
                   "spacing");
}

TEST(a_shape_edited_by_hand_is_checked_when_a_body_is_made) {
    static const char *const words[] = {"crosses", "spring 0", "point 2", "frames", "spring_count"};
    kw_jelly *world = jelly_world(0.0f);
    kw_jelly_body_def def = kw_jelly_body_defaults();
    uint64_t before = kw_jelly_hash(world);
    kw_jelly_shape *shapes = test_calloc(KW_COUNT_OF(words), sizeof *shapes);
    for (size_t i = 0; i < KW_COUNT_OF(words); i++) {
        assert_ok(kw_jelly_shape_ring(&shapes[i], 1.0f, 8, &error));
    }
    shapes[0].points[0].position.x = -2.0f;
    shapes[1].springs[shapes[1].spring_count++] = (kw_jelly_spring){3, 8};
    shapes[2].points[2].position.y = INFINITY;
    shapes[3].points[0].frames = 1U << KW_JELLY_MAX_FRAMES;
    shapes[4].spring_count = KW_JELLY_MAX_SPRINGS + 1;
    for (size_t i = 0; i < KW_COUNT_OF(words); i++) {
        assert_refused(kw_jelly_body_create(world, &def, &shapes[i], NULL, &error),
                       KW_ERROR_ARGUMENT, words[i]);
    }
    assert_true(kw_jelly_hash(world) == before);
    test_free(shapes);
    kw_jelly_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(helpers_make_outlines_of_the_right_area_and_spacing),
        cmocka_unit_test(an_outline_that_crosses_or_touches_itself_is_refused),
        cmocka_unit_test(bad_sizes_are_refused_by_name),
        cmocka_unit_test(a_shape_edited_by_hand_is_checked_when_a_body_is_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
