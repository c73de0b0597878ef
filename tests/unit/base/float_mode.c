#include "support/check.h"

#include "base/float_mode.h"

#include <fenv.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#define HAS_SSE
#endif

// Through volatiles, so that it is worked out now and in the present mode.
static float quotient(float above, float below) {
    volatile float numerator = above, denominator = below;
    volatile float result = numerator / denominator;
    return result;
}

TEST(the_library_rounds_to_nearest_and_the_game_gets_its_rounding_back) {
    // In binary a third goes on 1010..., so the nearest float is the one above.
    const float above = 0x1.555556p-2f, below = 0x1.555554p-2f;
    assert_int_equal(fesetround(FE_DOWNWARD), 0);
    kw_float_mode outer = kw_float_mode_enter();
    float inside = quotient(1.0f, 3.0f);
    kw_float_mode_leave(kw_float_mode_enter());
    float after_nested_call = quotient(1.0f, 3.0f);
    kw_float_mode_leave(outer);
    float outside = quotient(1.0f, 3.0f);
    assert_int_equal(fesetround(FE_TONEAREST), 0);

    assert_near(inside, above, 0.0);
    assert_near(after_nested_call, above, 0.0);
    assert_near(outside, below, 0.0);
}

TEST(the_library_keeps_subnormals_and_traps_nothing_whatever_the_game_set) {
#ifdef HAS_SSE
    const unsigned flush_results = 0x8000, flush_inputs = 0x40, mask_zero_divide = 0x200;
    const unsigned sticky_flags = 0x3f;
    unsigned normal = _mm_getcsr() & ~sticky_flags;
    unsigned games = (normal | flush_results | flush_inputs) & ~mask_zero_divide;
    _mm_setcsr(games);
    kw_float_mode earlier = kw_float_mode_enter();
    float tiny = quotient(quotient(FLT_MIN, 2.0f), 2.0f);
    float infinite = quotient(1.0f, 0.0f);
    kw_float_mode_leave(earlier);
    unsigned after = _mm_getcsr() & ~sticky_flags;
    _mm_setcsr(normal);

    assert_near(tiny, 0x1p-128, 0.0);
    assert_true(infinite > FLT_MAX);
    assert_int_equal(after, games);
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_rounds_to_nearest_and_the_game_gets_its_rounding_back),
        cmocka_unit_test(the_library_keeps_subnormals_and_traps_nothing_whatever_the_game_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
