#include "support/check.h"

#include "base/bounds.h"

// A box with whole-number corners from 0 to 5, so that touching is common.
static kw_bounds random_box(random_source *random) {
    kw_bounds box = KW_NO_BOUNDS;
    for (int i = 0; i < 2; i++) {
        kw_vec3 corner;
        corner.x = (float)random_below(random, 6);
        corner.y = (float)random_below(random, 6);
        corner.z = (float)random_below(random, 6);
        box = kw_bounds_include(box, corner);
    }
    return box;
}

static bool holds(kw_bounds box, kw_vec3 point) {
    return kw_is_zero(kw_sub(kw_min3(kw_max3(point, box.lower), box.upper), point));
}

TEST(overlap_and_containment_agree_with_a_count_of_grid_points) {
    random_source random = {1};
    for (int i = 0; i < 2000; i++) {
        kw_bounds a = random_box(&random);
        kw_bounds b = random_box(&random);
        int in_b = 0, in_both = 0;
        for (int n = 0; n < 6 * 6 * 6; n++) {
            int x = n % 6, y = n / 6 % 6, z = n / 36;
            kw_vec3 point = kw_v3((float)x, (float)y, (float)z);
            in_b += holds(b, point);
            in_both += holds(a, point) && holds(b, point);
        }
        assert_int_equal(kw_bounds_overlap(&a, &b), in_both > 0);
        assert_int_equal(kw_bounds_contain(&a, &b), in_both == in_b);
        kw_bounds both = kw_bounds_join(a, b);
        assert_true(kw_bounds_contain(&both, &a) && kw_bounds_contain(&both, &b));
    }
}

TEST(a_swept_box_reaches_only_the_way_that_it_moves) {
    kw_bounds swept = kw_bounds_sweep(kw_bounds_around(KW_ZERO, kw_splat(1)), kw_v3(2, -3, 0));
    assert_near3(swept.lower, kw_v3(-1, -4, -1), 0);
    assert_near3(swept.upper, kw_v3(3, 1, 1), 0);
    assert_near(kw_bounds_area(swept), 4 * 5 + 5 * 2 + 2 * 4, 0);
}

TEST(a_placed_box_holds_all_that_it_held_however_far_out) {
    random_source random = {2};
    for (int i = 0; i < 20000; i++) {
        double x = random_between(&random, -1.0f, 1.0f) * pow(9.9, random_below(&random, 8));
        kw_bounds box = kw_bounds_around(random_direction(&random), kw_splat(0.01f));
        kw_bounds placed = kw_bounds_place(box, (kw_point){x, 0.0, 0.0});
        double slack = 1e-6 * (fabs(x) + 1.0);
        assert_between(x + box.lower.x - placed.lower.x, 0.0, slack);
        assert_between(placed.upper.x - (x + box.upper.x), 0.0, slack);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlap_and_containment_agree_with_a_count_of_grid_points),
        cmocka_unit_test(a_swept_box_reaches_only_the_way_that_it_moves),
        cmocka_unit_test(a_placed_box_holds_all_that_it_held_however_far_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
