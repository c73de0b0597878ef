#include "support/check.h"

#include "kartwheel/curve.h"

static const kw_curve shapes[] = {
    {2, {{0, 0}, {1, 1}}},
    {3, {{0, 0}, {0.3f, 0.8f}, {1, 1}}},
    {3, {{0, 0}, {0.7f, 0.2f}, {1, 1}}},
    {3, {{0, 0}, {0.3f, 0}, {1, 1}}},
    {4, {{0, 0}, {0.3f, 0.5f}, {0.6f, 0.5f}, {1, 1}}},
    {3, {{0, 0}, {0.5f, 1}, {1, 1}}},
};

static kw_velocity_curve made(const kw_curve *keys) {
    kw_velocity_curve curve;
    assert_ok(kw_velocity_curve_make(keys, &curve, &error));
    return curve;
}

TEST(stepping_tick_by_tick_follows_the_tilted_curve) {
    for (size_t i = 0; i < KW_COUNT_OF(shapes); i++) {
        kw_velocity_curve curve = made(&shapes[i]);
        const int ticks = 600;
        float speed = 0.0f;
        for (int tick = 1; tick <= ticks; tick++) {
            speed = kw_velocity_curve_step(&curve, speed, 1.0f / (float)ticks);
            float time = (float)tick / (float)ticks;
            assert_near(speed, 0.98f * kw_curve_evaluate(&shapes[i], time) + 0.02f * time, 5e-4);
        }
        for (int tick = 0; tick < ticks / 2; tick++) {
            speed = kw_velocity_curve_step(&curve, speed, -1.0f / (float)ticks);
        }
        assert_near(kw_velocity_curve_time(&curve, speed), 0.5, 1e-3);
    }
}

TEST(a_straight_curve_is_two_points_and_clamps) {
    kw_velocity_curve curve = made(&shapes[0]);
    assert_int_equal(curve.count, 2);
    assert_near(kw_velocity_curve_step(&curve, 5.0f, -0.25f), 0.75, 0.0);
    assert_near(kw_velocity_curve_step(&curve, -5.0f, 0.25f), 0.25, 0.0);
    assert_near(kw_velocity_curve_step(&curve, 0.5f, 9.0f), 1.0, 0.0);
}

TEST(rest_may_fall_anywhere_in_a_signed_curve) {
    // Speed crosses zero at 0.8, so the way up from full reverse takes four times the way on.
    kw_velocity_curve curve = made(&(kw_curve){2, {{0, -4}, {1, 1}}});
    assert_near(kw_velocity_curve_time(&curve, 0.0f), 0.0, 0.0);
    assert_near(kw_velocity_curve_time(&curve, -4.0f), -4.0, 1e-5);
    assert_near(kw_velocity_curve_speed(&curve, 0.5f), 0.5, 1e-6);
    assert_near(kw_velocity_curve_step(&curve, -0.25f, 0.75f), 0.5, 1e-6);
}

// Built backward from (1, 1), with gaps and drops from the least that is allowed to the most.
static kw_curve extreme_keys(random_source *random) {
    static const float gaps[] = {2e-5f, 1e-3f, 0.1f, 3.0f};
    static const float drops[] = {0.0f, 1e-30f, 1e-7f, 0.01f, 0.5f, 1.0f, 1e4f};
    kw_curve keys = {.count = 2 + random_below(random, KW_MAX_CURVE_KEYS - 1)};
    kw_vec2 key = {1.0f, 1.0f};
    for (uint32_t i = keys.count; i-- > 0;) {
        keys.keys[i] = key;
        key.x -= gaps[random_below(random, KW_COUNT_OF(gaps))];
        key.y -= drops[random_below(random, KW_COUNT_OF(drops))];
    }
    keys.keys[0].y = kw_min(keys.keys[0].y, 0.0f);
    return keys;
}

TEST(extreme_keys_still_rise_strictly_and_invert) {
    random_source random = {1};
    for (int trial = 0; trial < 3000; trial++) {
        kw_curve keys = extreme_keys(&random);
        kw_velocity_curve curve = made(&keys);
        assert_between(curve.count, 2, KW_VELOCITY_CURVE_POINTS);
        assert_near(kw_velocity_curve_speed(&curve, 0.0f), 0.0, 0.0);
        assert_near(kw_velocity_curve_speed(&curve, 1.0f), 1.0, 0.0);
        for (uint32_t i = 1; i < curve.count; i++) {
            assert_true(curve.times[i] > curve.times[i - 1]);
            assert_true(curve.speeds[i] > curve.speeds[i - 1]);
            assert_near(kw_velocity_curve_time(&curve, curve.speeds[i]), curve.times[i], 0.0);
            assert_near(kw_velocity_curve_speed(&curve, curve.times[i]), curve.speeds[i], 0.0);
        }
        float speed = random_between(&random, -1.0f, 1.0f);
        float time = random_between(&random, -1.0f, 1.0f);
        assert_near(kw_velocity_curve_step(&curve, speed, time),
                    kw_velocity_curve_speed(&curve, kw_velocity_curve_time(&curve, speed) + time),
                    0.0);
    }
}

TEST(keys_that_fall_or_stop_short_are_refused) {
    kw_velocity_curve curve = made(&shapes[0]);
    kw_curve dip = {4, {{0, 0}, {0.3f, 0.6f}, {0.6f, 0.4f}, {1, 1}}};
    assert_refused(kw_velocity_curve_make(&dip, &curve, &error), KW_ERROR_ARGUMENT, "at key 2");
    kw_curve low = {2, {{0, 0}, {1, 0.5f}}};
    assert_refused(kw_velocity_curve_make(&low, &curve, &error), KW_ERROR_ARGUMENT, "(1, 1)");
    assert_int_equal(curve.count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stepping_tick_by_tick_follows_the_tilted_curve),
        cmocka_unit_test(a_straight_curve_is_two_points_and_clamps),
        cmocka_unit_test(rest_may_fall_anywhere_in_a_signed_curve),
        cmocka_unit_test(extreme_keys_still_rise_strictly_and_invert),
        cmocka_unit_test(keys_that_fall_or_stop_short_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
