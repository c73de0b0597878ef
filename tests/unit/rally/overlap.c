// The solid that two boxes share, against counting the points of a grid.
#include "rally/quad_float.h"

#include "rally/kernel/overlap.h"
#include "support/check.h"

static rigid_box random_box(random_source *random) {
    kw_mat3 turn = kw_mat3_from_quat(random_rotation(random));
    rigid_box box = {.middle = kw_scale(random_direction(random), 0.5f),
                     .frame = {turn.x, turn.y, turn.z}};
    box.half_size = kw_add(kw_splat(0.5f), kw_abs3(random_direction(random)));
    return box;
}

static bool holds(const rigid_box *box, kw_vec3 point) {
    kw_vec3 local = kw_abs3(into_axes(&box->frame, kw_sub(point, box->middle)));
    return local.x < box->half_size.x && local.y < box->half_size.y && local.z < box->half_size.z;
}

TEST(the_shared_volume_and_its_centre_are_those_of_a_fine_grid) {
    enum {
        CELLS = 32
    };
    random_source random = {7};
    for (int trial = 0; trial < 30; trial++) {
        rigid_box a = random_box(&random);
        rigid_box b = random_box(&random);
        kw_vec3 cell = kw_scale(a.half_size, 2.0f / CELLS), sum = KW_ZERO;
        float inside = 0;
        for (int i = 0; i < CELLS * CELLS * CELLS; i++) {
            int x = i % CELLS, y = i / CELLS % CELLS, z = i / (CELLS * CELLS);
            kw_vec3 index = kw_add(kw_v3((float)x, (float)y, (float)z), kw_splat(0.5f));
            kw_vec3 point = out_of_box(&a, kw_sub(kw_mul(index, cell), a.half_size));
            if (holds(&b, point)) {
                sum = kw_add(sum, point);
                inside += 1;
            }
        }
        overlap solid = overlap_boxes(&a, &b);
        assert_near(solid.volume / 2 / (inside * cell.x * cell.y * cell.z), 1, 0.01);
        assert_near3(solid.centre, kw_scale(sum, 1 / inside), 0.01);
    }
}

TEST(its_area_is_the_rate_at_which_the_volume_grows_as_the_first_box_moves) {
    const float step = 0.004f;
    random_source random = {8};
    for (int trial = 0; trial < 100; trial++) {
        rigid_box a = random_box(&random);
        rigid_box b = random_box(&random);
        kw_vec3 way = random_direction(&random);
        rigid_box before = a, after = a;
        before.middle = kw_add_scaled(a.middle, way, -step);
        after.middle = kw_add_scaled(a.middle, way, step);
        float growth =
            (overlap_boxes(&after, &b).volume - overlap_boxes(&before, &b).volume) / (2 * step);
        assert_near(kw_dot(overlap_boxes(&a, &b).area, way), growth, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shared_volume_and_its_centre_are_those_of_a_fine_grid),
        cmocka_unit_test(its_area_is_the_rate_at_which_the_volume_grows_as_the_first_box_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
