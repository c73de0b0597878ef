#include "support/check.h"

#include "base/lanes_rotation.h"

enum {
    CASES = 2000
};

static kw_wide_quat gathered(const kw_quat each[KW_LANES]) {
    kw_wide_quat q;
    q.axis = kw_wide3_gather(each, sizeof *each, &q.w);
    return q;
}

static void assert_lanes_equal(kw_wide3 wide, const kw_vec3 expected[KW_LANES]) {
    kw_vec3 each[KW_LANES + 1];
    kw_wide3_scatter(each, sizeof *each, wide, wide.x);
    assert_memory_equal(each, expected, KW_LANES * sizeof *each);
}

TEST(each_lane_turns_to_the_bits_of_a_single_rotation) {
    random_source random = {1};
    for (int trial = 0; trial < CASES; trial++) {
        kw_quat from[KW_LANES], expected[KW_LANES], found[KW_LANES];
        kw_vec3 turns[KW_LANES];
        for (int lane = 0; lane < KW_LANES; lane++) {
            // In every other trial some lanes are beyond the series.
            float angle = random_between(&random, 0.0f, trial % 2 == 0 ? 0.19f : 0.5f);
            turns[lane] = kw_scale(random_direction(&random), angle);
            from[lane] = random_rotation(&random);
            from[lane].w *= lane == 0 ? 1.0001f : 1.0f;
            expected[lane] = kw_quat_turn(from[lane], turns[lane]);
        }
        kw_wide_quat turned =
            kw_wquat_turn(gathered(from), kw_wide3_of4(turns[0], turns[1], turns[2], turns[3]));
        kw_wide3_scatter(found, sizeof *found, turned.axis, turned.w);
        assert_memory_equal(found, expected, sizeof found);
    }
}

TEST(each_lane_has_the_axes_and_the_extent_of_a_single_rotation) {
    random_source random = {2};
    const kw_vec3 half_size = {0.9f, 0.35f, 2.0f};
    for (int trial = 0; trial < CASES; trial++) {
        kw_quat rotations[KW_LANES];
        kw_vec3 xs[KW_LANES], ys[KW_LANES], zs[KW_LANES], extents[KW_LANES];
        for (int lane = 0; lane < KW_LANES; lane++) {
            rotations[lane] = random_rotation(&random);
            kw_mat3 axes = kw_mat3_from_quat(rotations[lane]);
            xs[lane] = axes.x;
            ys[lane] = axes.y;
            zs[lane] = axes.z;
            extents[lane] = kw_rotated_extent(&axes, half_size);
        }
        kw_wide_mat3 axes = kw_wmat3_from_quat(gathered(rotations));
        assert_lanes_equal(axes.x, xs);
        assert_lanes_equal(axes.y, ys);
        assert_lanes_equal(axes.z, zs);
        assert_lanes_equal(kw_wrotated_extent(axes, kw_wide3_of(half_size)), extents);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lane_turns_to_the_bits_of_a_single_rotation),
        cmocka_unit_test(each_lane_has_the_axes_and_the_extent_of_a_single_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
