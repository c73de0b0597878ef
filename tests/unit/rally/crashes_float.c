#include "unit/rally/crashes.h"

TEST(a_thousand_crashes_leave_no_car_inverted_or_stuck) {
    crash_a_thousand_times(false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_crashes_leave_no_car_inverted_or_stuck),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
