#include "support/check.h"

#include "kartwheel/pose.h"
#include "kartwheel/smoother.h"

// Far from the origin, where a float would lose the gap.
static const double far = 90000.0;

static kw_pose shown(kw_smoother *smoother, float seconds, kw_pose pose) {
    assert_ok(kw_smoother_apply(smoother, seconds, &pose, &error));
    return pose;
}

TEST(corrections_make_no_jump_however_they_pile_up) {
    random_source random = {3};
    kw_smoother smoother = kw_smoother_defaults();
    kw_pose truth = kw_pose_at(far, 0.0, 0.0, 0.0f);
    for (int frame = 0; frame < 100; frame++) {
        kw_pose drawn = shown(&smoother, 1.0f / 60.0f, truth);
        kw_pose after = {kw_move(truth.position, kw_scale(random_direction(&random), 0.5f)),
                         random_rotation(&random)};
        assert_ok(kw_smoother_correct(&smoother, &truth, &after, &error));
        truth = after;
        kw_pose again = shown(&smoother, 0.0f, truth);
        assert_near3(kw_offset(drawn.position, again.position), KW_ZERO, 1e-6);
        assert_near3(kw_turn_between(drawn.rotation, again.rotation), KW_ZERO, 1e-5);
    }
}

TEST(a_twentieth_of_the_gap_is_left_after_its_time_at_any_frame_rate_and_then_none) {
    const int frame_counts[] = {1, 6, 48};
    for (size_t i = 0; i < KW_COUNT_OF(frame_counts); i++) {
        kw_smoother smoother = kw_smoother_defaults();
        kw_pose before = kw_pose_at(far + 2.0, 0.0, 0.0, 1.0f), after = kw_pose_at(far, 0, 0, 0);
        assert_ok(kw_smoother_correct(&smoother, &before, &after, &error));
        kw_pose drawn = before;
        for (int frame = 0; frame < frame_counts[i]; frame++) {
            double was = drawn.position.x;
            drawn = shown(&smoother, smoother.time / (float)frame_counts[i], after);
            assert_between(drawn.position.x, far, was);
        }
        assert_near(drawn.position.x, far + 2.0 / 20.0, 1e-5);
        assert_near3(kw_quat_log(drawn.rotation), kw_v3(0.0f, 1.0f / 20.0f, 0.0f), 1e-5);
        drawn = shown(&smoother, 1e6f, after);
        assert_memory_equal(&drawn, &after, sizeof drawn);
    }
}

TEST(a_gap_too_large_to_hide_is_a_cut) {
    kw_smoother smoother = kw_smoother_defaults();
    kw_pose before = kw_pose_at(5.1, 0.0, 0.0, 2.0f), after = kw_pose_at(0.0, 0.0, 0.0, 0.0f);
    assert_ok(kw_smoother_correct(&smoother, &before, &after, &error));
    kw_pose drawn = shown(&smoother, 0.0f, after);
    assert_memory_equal(&drawn, &after, sizeof drawn);
}

TEST(bad_values_are_refused_by_name) {
    kw_smoother smoother = kw_smoother_defaults();
    kw_pose pose = kw_pose_at(0.0, 0.0, 0.0, 0.0f);
    assert_refused(kw_smoother_apply(&smoother, -1.0f, &pose, &error), KW_ERROR_ARGUMENT,
                   "seconds");
    assert_refused(kw_smoother_correct(&smoother, &pose, NULL, &error), KW_ERROR_ARGUMENT, "after");
    smoother.time = 0.0f;
    assert_refused(kw_smoother_apply(&smoother, 0.1f, &pose, &error), KW_ERROR_ARGUMENT, "time");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corrections_make_no_jump_however_they_pile_up),
        cmocka_unit_test(
            a_twentieth_of_the_gap_is_left_after_its_time_at_any_frame_rate_and_then_none),
        cmocka_unit_test(a_gap_too_large_to_hide_is_a_cut),
        cmocka_unit_test(bad_values_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
