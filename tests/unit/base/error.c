#include "support/check.h"

#include "base/error.h"

#include <string.h>

TEST(a_failure_gives_its_status_with_or_without_an_error_to_fill) {
    assert_int_equal(kw_fail(NULL, KW_ERROR_IO, "lost"), KW_ERROR_IO);
    kw_error_prefix(NULL, "lost");

    kw_error error;
    assert_int_equal(kw_fail(&error, KW_ERROR_FORMAT, "100%% of %s", "%s"), KW_ERROR_FORMAT);
    kw_error_prefix(&error, "%s:%d: ", "track.csv", 7);
    assert_int_equal(error.status, KW_ERROR_FORMAT);
    assert_string_equal(error.message, "track.csv:7: 100% of %s");
}

TEST(a_message_that_is_too_long_is_cut_between_characters) {
    static const char euro[] = "\xe2\x82\xac";
    char euros[3 * KW_MESSAGE_SIZE + 1] = "";
    for (size_t i = 0; i < KW_MESSAGE_SIZE; i++) {
        memcpy(euros + 3 * i, euro, sizeof euro);
    }
    for (int lead = 0; lead < 3; lead++) {
        kw_error error;
        kw_error_set(&error, KW_ERROR_IO, "%.*s%s", lead, "ab", euros);
        assert_between(strlen(error.message), KW_MESSAGE_SIZE - 4, KW_MESSAGE_SIZE - 1);
        assert_int_equal((strlen(error.message) - (size_t)lead) % 3, 0);
    }
}

TEST(a_number_is_refused_with_its_name_its_value_and_its_range) {
    assert_ok(kw_check_number(1.0, 1.0, 2.0, "mass", &error));
    assert_ok(kw_check_number(2.0, 1.0, 2.0, "mass", &error));
    assert_refused(kw_check_number(2.5, 1.0, 2.0, "mass", &error), KW_ERROR_ARGUMENT,
                   "mass is 2.5, but must be from 1 to 2");
    assert_refused(kw_require(NULL, "world", &error), KW_ERROR_ARGUMENT, "world is NULL");
}

TEST(every_check_refuses_what_is_not_finite_in_any_place) {
    const float wild[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < 3 * KW_COUNT_OF(wild); i++) {
        float n[3] = {1.0f, 1.0f, 1.0f};
        n[i % 3] = wild[i / 3];
        assert_refused(kw_check_number(n[i % 3], -DBL_MAX, DBL_MAX, "n", &error), KW_ERROR_ARGUMENT,
                       "n is");
        assert_refused(kw_check_vector(kw_v3(n[0], n[1], n[2]), FLT_MAX, "v", &error),
                       KW_ERROR_ARGUMENT, "v is");
        assert_refused(kw_check_point((kw_point){n[0], n[1], n[2]}, "p", &error), KW_ERROR_ARGUMENT,
                       "p is");
        assert_refused(kw_check_rotation((kw_quat){n[0], n[1], 0.0f, n[2]}, "q", &error),
                       KW_ERROR_ARGUMENT, "q is");
    }
}

TEST(a_pose_comes_in_with_a_unit_rotation_or_not_at_all) {
    kw_pose clean;
    assert_ok(kw_accept_pose(NULL, &clean, &error));
    assert_near(clean.rotation.w, 1.0, 0.0);

    assert_ok(kw_accept_pose(&(kw_pose){{1, 2, KW_MAX_COORDINATE}, {0, 3, 0, 4}}, &clean, &error));
    assert_refused(kw_accept_pose(&(kw_pose){{0, 0, 0}, {0, 0, 0, 0}}, &clean, &error),
                   KW_ERROR_ARGUMENT, "pose.rotation");
    assert_refused(kw_accept_pose(&(kw_pose){{0, 2e7, 0}, {0, 0, 0, 1}}, &clean, &error),
                   KW_ERROR_ARGUMENT, "pose.position");
    assert_near(clean.position.y, 2.0, 0.0);
    assert_near(clean.rotation.y, 0.6, 1e-7);
    assert_near(clean.rotation.w, 0.8, 1e-7);
}

TEST(edit_distance_counts_each_kind_of_slip_once) {
    static const struct {
        const char *a, *b;
        uint32_t distance;
    } cases[] = {{"", "", 0},         {"grip", "grip", 0},      {"grip", "", 4},
                 {"grip", "gip", 1},  {"grip", "grap", 1},      {"grip", "girp", 1},
                 {"grip", "rgpi", 2}, {"kitten", "sitting", 3}, {"mass", "pivot", 5}};
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        assert_int_equal(kw_edit_distance(cases[i].a, cases[i].b), cases[i].distance);
        assert_int_equal(kw_edit_distance(cases[i].b, cases[i].a), cases[i].distance);
    }
    char long_word[1000] = "";
    memset(long_word, 'x', sizeof long_word - 1);
    assert_int_equal(kw_edit_distance(long_word, "x"), 62);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_gives_its_status_with_or_without_an_error_to_fill),
        cmocka_unit_test(a_message_that_is_too_long_is_cut_between_characters),
        cmocka_unit_test(a_number_is_refused_with_its_name_its_value_and_its_range),
        cmocka_unit_test(every_check_refuses_what_is_not_finite_in_any_place),
        cmocka_unit_test(a_pose_comes_in_with_a_unit_rotation_or_not_at_all),
        cmocka_unit_test(edit_distance_counts_each_kind_of_slip_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
