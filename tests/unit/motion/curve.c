#include "support/check.h"

#include "kartwheel/curve.h"

TEST(a_curve_passes_through_its_keys_and_stays_between_them) {
    random_source random = {1};
    for (int trial = 0; trial < 200; trial++) {
        kw_curve curve = {.count = 2 + random_below(&random, KW_MAX_CURVE_KEYS - 1)};
        float x = -5.0f;
        for (uint32_t i = 0; i < curve.count; i++) {
            x += random_between(&random, 0.01f, 2.0f);
            curve.keys[i] = (kw_vec2){x, random_between(&random, -1.0f, 1.0f)};
        }
        for (uint32_t i = 0; i + 1 < curve.count; i++) {
            kw_vec2 from = curve.keys[i], to = curve.keys[i + 1];
            float last = kw_curve_evaluate(&curve, from.x);
            assert_near(last, from.y, 0.0);
            for (int step = 1; step < 20; step++) {
                float y = kw_curve_evaluate(&curve, kw_lerp(from.x, to.x, (float)step / 20.0f));
                assert_between(y, kw_min(last, to.y) - 1e-6f, kw_max(last, to.y) + 1e-6f);
                last = y;
            }
        }
    }
}

TEST(the_slope_does_not_jump_at_a_key) {
    kw_curve curve = {4, {{0.0f, 0.0f}, {1.0f, 3.0f}, {3.0f, 4.0f}, {4.0f, 1.0f}}};
    const float nudge = 1e-3f;
    for (uint32_t i = 1; i < 3; i++) {
        kw_vec2 key = curve.keys[i];
        float before = (key.y - kw_curve_evaluate(&curve, key.x - nudge)) / nudge;
        float after = (kw_curve_evaluate(&curve, key.x + nudge) - key.y) / nudge;
        assert_near(before, after, 0.02);
    }
}

TEST(a_curve_is_level_beyond_its_keys) {
    kw_curve line = {2, {{1.0f, 2.0f}, {3.0f, 6.0f}}};
    assert_near(kw_curve_evaluate(&line, -INFINITY), 2.0, 0.0);
    assert_near(kw_curve_evaluate(&line, 1.5f), 3.0, 0.0);
    assert_near(kw_curve_evaluate(&line, 9.0f), 6.0, 0.0);
    kw_curve flat = kw_curve_constant(7.0f);
    assert_near(kw_curve_evaluate(&flat, 1.0f), 7.0, 0.0);
    assert_near(kw_curve_evaluate(&(kw_curve){0}, 1.0f), 0.0, 0.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_curve_passes_through_its_keys_and_stays_between_them),
        cmocka_unit_test(the_slope_does_not_jump_at_a_key),
        cmocka_unit_test(a_curve_is_level_beyond_its_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
