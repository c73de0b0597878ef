// That a loose build fails the check is shown by .ci/determinism, which makes one.
#include "support/check.h"

#include "kartwheel/self_check.h"

#include <fenv.h>

TEST(this_build_passes) {
    assert_ok(kw_self_check(&error));
}

TEST(the_games_rounding_neither_fails_it_nor_is_changed) {
    assert_int_equal(fesetround(FE_UPWARD), 0);
    kw_status status = kw_self_check(NULL);
    int rounding = fegetround();
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_int_equal(status, KW_OK);
    assert_int_equal(rounding, FE_UPWARD);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(this_build_passes),
        cmocka_unit_test(the_games_rounding_neither_fails_it_nor_is_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
