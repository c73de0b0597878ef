#include "support/check.h"

#include "kartwheel/pose.h"

enum {
    CASES = 2000
};

static const double rounding = 2e-6;

// Rodrigues' formula in double, which needs no quaternion.
static kw_vec3 turned(kw_vec3 v, kw_vec3 axis, double angle) {
    const double k[3] = {axis.x, axis.y, axis.z};
    const double p[3] = {v.x, v.y, v.z};
    double along = (k[0] * p[0] + k[1] * p[1] + k[2] * p[2]) * (1.0 - cos(angle));
    float out[3];
    for (int i = 0; i < 3; i++) {
        double across = k[(i + 1) % 3] * p[(i + 2) % 3] - k[(i + 2) % 3] * p[(i + 1) % 3];
        out[i] = (float)(p[i] * cos(angle) + across * sin(angle) + k[i] * along);
    }
    return kw_v3(out[0], out[1], out[2]);
}

static void assert_same_rotation(kw_quat a, kw_quat b) {
    assert_near3(kw_rotate(a, KW_UP), kw_rotate(b, KW_UP), rounding);
    assert_near3(kw_rotate(a, KW_FORWARD), kw_rotate(b, KW_FORWARD), rounding);
}

TEST(a_quaternion_and_its_matrix_turn_vectors_as_rodrigues_formula_does) {
    random_source random = {1};
    for (int i = 0; i < CASES; i++) {
        kw_vec3 axis = random_direction(&random);
        kw_vec3 v = random_direction(&random);
        // Every other angle is near where the series hands over to the sine.
        float angle = random_between(&random, 0.0f, i % 2 == 0 ? 0.4f : KW_TAU);
        kw_quat q = kw_quat_from_axis_angle(kw_scale(axis, 7.0f), angle);
        kw_mat3 m = kw_mat3_from_quat(q);
        assert_near3(kw_quat_rotate(q, v), turned(v, axis, angle), rounding);
        assert_near3(kw_mat3_apply(&m, v), turned(v, axis, angle), rounding);
        assert_near3(kw_unrotate(q, v), turned(v, axis, -angle), rounding);
        assert_near3(kw_mat3_unapply(&m, v), turned(v, axis, -angle), rounding);
    }
    assert_same_rotation(kw_quat_from_axis_angle(KW_ZERO, 1.0f), KW_NO_ROTATION);
}

TEST(a_product_turns_by_the_second_and_then_by_the_first) {
    random_source random = {2};
    for (int i = 0; i < CASES; i++) {
        kw_quat a = random_rotation(&random);
        kw_quat b = random_rotation(&random);
        kw_vec3 v = random_direction(&random);
        assert_near3(kw_rotate(kw_quat_mul(a, b), v), kw_rotate(a, kw_rotate(b, v)), rounding);
    }
}

TEST(the_logarithm_gives_back_any_turn_the_short_way_round) {
    random_source random = {3};
    for (int i = 0; i < CASES; i++) {
        kw_vec3 axis = random_direction(&random);
        float angle = expf(random_between(&random, -25.0f, 1.14f));
        kw_vec3 turn = kw_scale(axis, angle);
        assert_near3(kw_quat_log(kw_quat_exp(turn)), turn, rounding * angle);
        assert_near3(kw_quat_log(kw_quat_exp(kw_scale(axis, angle - KW_TAU))), turn, rounding);
    }
}

TEST(a_blend_turns_at_an_even_rate) {
    random_source random = {4};
    for (int i = 0; i < CASES; i++) {
        kw_quat from = random_rotation(&random);
        kw_vec3 axis = random_direction(&random);
        float angle = random_between(&random, 0.0f, 3.1f);
        float share = random_between(&random, 0.0f, 1.0f);
        kw_quat blend = kw_quat_blend(from, kw_quat_turn(from, kw_scale(axis, angle)), share);
        assert_near3(kw_rotate(blend, KW_UP), turned(kw_rotate(from, KW_UP), axis, angle * share),
                     rounding);
    }
}

TEST(a_matrix_gives_back_its_quaternion_even_at_a_half_turn) {
    random_source random = {5};
    for (int i = 0; i < CASES; i++) {
        kw_vec3 axis = random_direction(&random);
        float angle = i % 2 == 0 ? KW_PI : random_between(&random, 0.0f, KW_TAU);
        kw_quat q = kw_quat_from_axis_angle(axis, angle);
        kw_mat3 m = kw_mat3_from_quat(q);
        assert_same_rotation(kw_quat_from_mat3(&m), q);
    }
}

TEST(normalising_twice_changes_no_bit) {
    random_source random = {6};
    for (int i = 0; i < 100 * CASES; i++) {
        kw_vec3 v = random_direction(&random);
        kw_quat once = kw_quat_normalize((kw_quat){v.x, v.y, v.z, random_between(&random, -3, 3)});
        kw_quat twice = kw_quat_normalize(once);
        assert_near(kw_quat_dot(once, once), 1.0, 4.0 * FLT_EPSILON);
        assert_memory_equal(&once, &twice, sizeof once);
    }
}

TEST(facing_keeps_up_exactly_and_forward_as_nearly_as_it_can) {
    random_source random = {7};
    for (int i = 0; i < CASES; i++) {
        kw_vec3 up = random_direction(&random);
        kw_vec3 level = turned(kw_perpendicular(up), up, random_between(&random, 0.0f, KW_TAU));
        kw_quat q = kw_quat_facing(kw_add_scaled(level, up, random_between(&random, -2, 2)), up);
        assert_near3(kw_rotate(q, KW_UP), up, rounding);
        assert_near3(kw_rotate(q, KW_FORWARD), level, rounding);
        assert_near3(kw_rotate(kw_quat_facing(kw_scale(up, 3.0f), up), KW_UP), up, rounding);
    }
}

TEST(a_rotated_tensor_is_inverted_at_any_scale) {
    random_source random = {8};
    for (int i = 0; i < CASES; i++) {
        float scale = powf(10.0f, random_between(&random, -20.0f, 20.0f));
        kw_mat3 axes = kw_mat3_from_quat(random_rotation(&random));
        kw_mat3 own = kw_mat3_diagonal(kw_scale(kw_v3(1.0f, 2.0f, 4.0f), scale));
        kw_mat3 tensor = kw_mat3_rotate(&own, &axes);
        kw_mat3 inverse = kw_mat3_inverse(&tensor);
        // Each axis of the body is an eigenvector.
        assert_near3(kw_mat3_apply(&inverse, kw_scale(axes.x, scale)), axes.x, 2 * rounding);
        assert_near3(kw_mat3_apply(&inverse, kw_scale(axes.z, 4 * scale)), axes.z, 2 * rounding);
    }
}

TEST(a_lopsided_matrix_has_an_inverse_and_a_flat_one_gives_zero) {
    kw_mat3 shear = {{1, 0, 0}, {2, 1, 0}, {3, 4, 1}};
    kw_mat3 inverse = kw_mat3_inverse(&shear);
    assert_near3(inverse.y, kw_v3(-2, 1, 0), rounding);
    assert_near3(inverse.z, kw_v3(5, -4, 1), rounding);

    kw_mat3 flat = {{1, 2, 0}, {2, 1, 0}, {4, 4, 0}};
    inverse = kw_mat3_inverse(&flat);
    assert_true(kw_is_zero(inverse.x) && kw_is_zero(inverse.y) && kw_is_zero(inverse.z));
}

TEST(the_extent_of_a_rotated_box_is_that_of_its_corners) {
    random_source random = {9};
    const kw_vec3 half = {1.0f, 0.5f, 2.0f};
    for (int i = 0; i < CASES; i++) {
        kw_quat q = random_rotation(&random);
        kw_vec3 most = KW_ZERO;
        for (unsigned corner = 0; corner < 8; corner++) {
            kw_vec3 signs = {corner & 1U ? 1 : -1, corner & 2U ? 1 : -1, corner & 4U ? 1 : -1};
            most = kw_max3(most, kw_rotate(q, kw_mul(half, signs)));
        }
        kw_mat3 m = kw_mat3_from_quat(q);
        assert_near3(kw_rotated_extent(&m, half), most, rounding);
    }
}

TEST(poses_compose_and_draw_without_losing_precision_far_from_the_origin) {
    kw_pose car = kw_pose_at(1e6, 2.0, -1e6, KW_PI / 2.0f);
    kw_pose wheel = kw_pose_at(0.0, 0.0, 0.001, KW_PI / 2.0f);
    kw_pose placed = kw_pose_compose(&car, &wheel);
    assert_near(placed.position.x, 1e6 + 0.001, 1e-9);

    float matrix[16];
    kw_pose_matrix(&placed, (kw_point){1e6, 0.0, -1e6}, matrix);
    const double half_turn[16] = {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0.001, 2, 0, 1};
    for (int i = 0; i < 16; i++) {
        assert_near(matrix[i], half_turn[i], rounding);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quaternion_and_its_matrix_turn_vectors_as_rodrigues_formula_does),
        cmocka_unit_test(a_product_turns_by_the_second_and_then_by_the_first),
        cmocka_unit_test(the_logarithm_gives_back_any_turn_the_short_way_round),
        cmocka_unit_test(a_blend_turns_at_an_even_rate),
        cmocka_unit_test(a_matrix_gives_back_its_quaternion_even_at_a_half_turn),
        cmocka_unit_test(normalising_twice_changes_no_bit),
        cmocka_unit_test(facing_keeps_up_exactly_and_forward_as_nearly_as_it_can),
        cmocka_unit_test(a_rotated_tensor_is_inverted_at_any_scale),
        cmocka_unit_test(a_lopsided_matrix_has_an_inverse_and_a_flat_one_gives_zero),
        cmocka_unit_test(the_extent_of_a_rotated_box_is_that_of_its_corners),
        cmocka_unit_test(poses_compose_and_draw_without_losing_precision_far_from_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
