#include "support/check.h"

#include "kartwheel/clock.h"

static kw_clock started(float tick_hz, int32_t mode) {
    kw_clock_def def = kw_clock_defaults();
    def.tick_hz = tick_hz;
    def.mode = mode;
    kw_clock clock;
    assert_ok(kw_clock_start(&clock, &def, &error));
    return clock;
}

static kw_frame advance(kw_clock *clock, double seconds) {
    kw_frame frame;
    assert_ok(kw_clock_advance(clock, seconds, &frame, &error));
    return frame;
}

TEST(a_frame_of_one_tick_is_always_one_tick) {
    for (int hz = 10; hz <= 1000; hz++) {
        kw_clock clock = started((float)hz, KW_CLOCK_WHOLE_TICK);
        for (int i = 0; i < 50; i++) {
            assert_int_equal(advance(&clock, 1.0 / hz).ticks, 1);
            assert_int_equal(advance(&clock, 1.0f / (float)hz).ticks, 1);
        }
    }
}

TEST(every_second_has_its_ticks_at_any_frame_rate) {
    for (int fps = 5; fps <= 360; fps++) {
        kw_clock exact = started(60.0f, KW_CLOCK_WHOLE_TICK);
        kw_clock rounded = exact;
        for (int second = 1; second <= 3; second++) {
            for (int i = 0; i < fps; i++) {
                advance(&exact, 1.0 / fps);
                advance(&rounded, 1.0f / (float)fps);
            }
            assert_int_equal(exact.tick, 60 * second);
            assert_int_equal(rounded.tick, 60 * second);
        }
    }
}

TEST(ticks_and_remainder_add_up_to_the_time_given) {
    random_source random = {1};
    for (int32_t mode = KW_CLOCK_WHOLE_TICK; mode <= KW_CLOCK_NEAREST_TICK; mode++) {
        kw_clock clock = started(60.0f, mode);
        double lowest = mode == KW_CLOCK_NEAREST_TICK ? -0.5 : 0.0;
        for (int i = 0; i < 10000; i++) {
            double seconds = random_between(&random, 0.0f, 0.07f);
            double due = (double)clock.tick + clock.remainder + seconds * 60.0;
            assert_between(advance(&clock, seconds).remainder, lowest, lowest + 1.0);
            // No time is lost, and no more is gained than the slack that rounding is allowed.
            assert_between((double)clock.tick + clock.remainder - due, -1e-9, 1.01e-4);
        }
    }
}

TEST(a_long_frame_is_capped_and_the_rest_reported) {
    kw_clock clock = started(60.0f, KW_CLOCK_WHOLE_TICK);
    kw_frame frame = advance(&clock, 10.0);
    assert_int_equal(frame.ticks, 15);
    assert_near(frame.dropped, 9.75, 0.0);
    clock.def.max_catch_up = 1e-6f;
    assert_int_equal(advance(&clock, 1e300).ticks, 1);
}

TEST(bad_input_is_named_and_changes_nothing) {
    kw_clock clock = started(60.0f, KW_CLOCK_WHOLE_TICK);
    kw_frame frame = advance(&clock, 0.025);
    assert_refused(kw_clock_advance(&clock, NAN, &frame, &error), KW_ERROR_ARGUMENT, "seconds");
    assert_refused(kw_clock_advance(&clock, -1.0, &frame, &error), KW_ERROR_ARGUMENT, "seconds");
    assert_refused(kw_clock_advance(&clock, 1.0, NULL, &error), KW_ERROR_ARGUMENT, "frame");
    kw_clock_def def = kw_clock_defaults();
    def.substeps = 0;
    assert_refused(kw_clock_start(&clock, &def, &error), KW_ERROR_ARGUMENT, "substeps is 0");
    assert_int_equal(clock.tick, 1);
    assert_near(clock.remainder, 0.5, 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_of_one_tick_is_always_one_tick),
        cmocka_unit_test(every_second_has_its_ticks_at_any_frame_rate),
        cmocka_unit_test(ticks_and_remainder_add_up_to_the_time_given),
        cmocka_unit_test(a_long_frame_is_capped_and_the_rest_reported),
        cmocka_unit_test(bad_input_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
