#include "support/check.h"

// The spacing of floats at a value.
static double ulp(double value) {
    float size = fabsf((float)value);
    return nextafterf(size, INFINITY) - size;
}

TEST(sine_and_cosine_are_within_one_ulp_of_the_c_library_in_double) {
    random_source random = {1};
    for (int i = 0; i < 100000; i++) {
        float reach = i % 2 == 0 ? 7.0f : 1e6f;
        float angle = random_between(&random, -reach, reach);
        assert_near(kw_sin(angle), sin(angle), ulp(sin(angle)));
        assert_near(kw_cos(angle), cos(angle), ulp(cos(angle)));
    }
}

TEST(atan2_is_within_one_ulp_in_every_quadrant) {
    random_source random = {2};
    for (int i = 0; i < 100000; i++) {
        kw_vec3 v = random_direction(&random);
        assert_near(kw_atan2(v.y, v.x), atan2(v.y, v.x), ulp(atan2(v.y, v.x)));
    }
    assert_near(kw_atan2(0.0f, 0.0f), 0.0, 0.0);
}

TEST(exp_is_within_one_ulp_and_never_subnormal) {
    random_source random = {3};
    for (int i = 0; i < 100000; i++) {
        float x = random_between(&random, -86.0f, 88.0f);
        assert_near(kw_exp(x), exp(x), ulp(exp(x)));
    }
    assert_near(kw_exp(-100.0f), 0.0, 0.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_are_within_one_ulp_of_the_c_library_in_double),
        cmocka_unit_test(atan2_is_within_one_ulp_in_every_quadrant),
        cmocka_unit_test(exp_is_within_one_ulp_and_never_subnormal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
