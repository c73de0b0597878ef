#include "support/tracks.h"

#define SPEED 20.0
// Coarse, so that a lap time that is only as good as a tick shows up.
#define TICK 0.1

typedef struct runner {
    kw_track *track;
    double length, time;
    kw_progress progress;
} runner;

static runner start_at(sketch drawn, double distance, float offset) {
    runner r = {.track = make_track(drawn)};
    r.length = info_of(r.track).length;
    kw_point at = point_at(r.track, distance, offset, 0.5f);
    assert_ok(kw_progress_start(&r.progress, NULL, r.track, at, 0.0, &error));
    return r;
}

static void move_to(runner *r, kw_point point, double seconds) {
    r->time += seconds;
    assert_ok(kw_progress_update(&r->progress, r->track, point, r->time, &error));
}

static void follow_road(runner *r, double from, double to, float offset, double speed) {
    int ticks = (int)ceil(fabs(to - from) / (speed * TICK));
    for (int i = 1; i <= ticks; i++) {
        move_to(r, point_at(r->track, from + (to - from) * i / ticks, offset, 0.5f),
                fabs(to - from) / ticks / speed);
    }
}

static void go_straight_to(runner *r, double distance) {
    kw_point from = r->progress.last.position;
    kw_vec3 way = kw_offset(from, point_at(r->track, distance, 0.0f, 0.5f));
    for (int i = 1; i <= 100; i++) {
        move_to(r, kw_move(from, kw_scale(way, (float)i / 100.0f)), TICK);
    }
}

TEST(laps_are_timed_between_ticks) {
    runner r = start_at(sketch_ring(100.0, 5.0f), -7.0, 2.0f);
    assert_near(r.progress.distance, -7.0, 0.01);
    follow_road(&r, -7.0, r.length + 9.0, 2.0f, SPEED);
    assert_int_equal(r.progress.laps, 1);
    assert_near(r.progress.last_lap, (r.length + 7.0) / SPEED, 1e-4);
    follow_road(&r, r.length + 9.0, 2.0 * r.length + 9.0, 2.0f, SPEED);
    follow_road(&r, 9.0, r.length + 9.0, 2.0f, SPEED / 2.0);
    assert_int_equal(r.progress.laps, 3);
    assert_near(r.progress.best_lap, r.length / SPEED, 1e-4);
    assert_near(r.progress.last_lap, (2.0 * r.length - 9.0) / SPEED, 1e-4);
    kw_track_destroy(r.track);
}

TEST(rocking_over_the_line_makes_no_laps) {
    runner r = start_at(sketch_ring(100.0, 5.0f), -7.0, 0.0f);
    for (uint32_t laps = 0; laps < 2; laps++) {
        for (int i = 0; i < 3; i++) {
            follow_road(&r, -7.0, 7.0, 0.0f, SPEED);
            follow_road(&r, 7.0, -7.0, 0.0f, SPEED);
        }
        assert_int_equal(r.progress.laps, laps);
        follow_road(&r, -7.0, r.length - 7.0, 0.0f, SPEED);
    }
    kw_track_destroy(r.track);
}

TEST(a_lap_driven_backward_has_to_be_made_up) {
    runner r = start_at(sketch_ring(100.0, 5.0f), -7.0, 0.0f);
    follow_road(&r, -7.0, -r.length - 7.0, 0.0f, SPEED);
    assert_true(r.progress.wrong_way);
    follow_road(&r, -7.0, r.length + 7.0, 0.0f, SPEED);
    assert_false(r.progress.wrong_way);
    assert_int_equal(r.progress.laps, 0);
    assert_near(r.progress.distance, 7.0, 0.01);
    kw_track_destroy(r.track);
}

TEST(a_cut_across_the_infield_loses_the_lap) {
    runner r = start_at(sketch_ring(100.0, 5.0f), -7.0, 0.0f);
    follow_road(&r, -7.0, 100.0, 0.0f, SPEED);
    go_straight_to(&r, 380.0);
    assert_true(r.progress.cutting);
    assert_between(r.progress.distance, 100.0, 105.0);
    follow_road(&r, 380.0, r.length + 200.0, 0.0f, SPEED);
    assert_int_equal(r.progress.laps, 0);
    assert_false(r.progress.cutting);
    assert_near(r.progress.distance, 200.0, 0.01);
    kw_track_destroy(r.track);
}

TEST(running_wide_costs_only_the_time) {
    runner r = start_at(sketch_ring(100.0, 5.0f), -7.0, 0.0f);
    follow_road(&r, -7.0, 100.0, 0.0f, SPEED);
    follow_road(&r, 100.0, 300.0, 15.0f, SPEED);
    assert_true(r.progress.off_road);
    follow_road(&r, 300.0, r.length + 1.0, 0.0f, SPEED);
    assert_int_equal(r.progress.laps, 1);
    kw_track_destroy(r.track);
}

TEST(progress_runs_straight_through_a_level_crossing) {
    runner r = start_at(sketch_eight(100.0, 5.0f), -7.0, 4.0f);
    for (int at = -7; at < (int)(2.0 * r.length) + 3; at++) {
        move_to(&r, point_at(r.track, at, 4.0f, 0.5f), TICK);
        assert_near(r.progress.distance, at, 0.02);
    }
    assert_int_equal(r.progress.laps, 2);
    kw_track_destroy(r.track);
}

TEST(turning_off_at_a_crossing_makes_no_lap) {
    runner r = start_at(sketch_eight(100.0, 5.0f), -7.0, 0.0f);
    for (int i = 0; i < 4; i++) {
        follow_road(&r, -7.0, 0.25 * r.length, 0.0f, SPEED);
        follow_road(&r, 0.75 * r.length, r.length - 7.0, 0.0f, SPEED);
    }
    follow_road(&r, -7.0, 20.0, 0.0f, SPEED);
    assert_int_equal(r.progress.laps, 0);
    kw_track_destroy(r.track);
}

TEST(an_open_track_is_one_lap_from_start_to_finish) {
    runner r = start_at(sketch_straight(400.0, 5.0f), 55.0, 0.0f);
    follow_road(&r, 55.0, 399.0, 0.0f, SPEED);
    follow_road(&r, 399.0, 300.0, 0.0f, SPEED);
    follow_road(&r, 300.0, 399.0, 0.0f, SPEED);
    assert_int_equal(r.progress.laps, 1);
    assert_near(r.progress.last_lap, (340.0 - 55.0) / SPEED, 1e-4);
    kw_track_destroy(r.track);
}

TEST(the_wrong_way_is_told_after_its_distance_and_ends_after_a_quarter_of_that) {
    runner r = start_at(sketch_ring(100.0, 5.0f), -7.0, 0.0f);
    static const struct {
        double to;
        int32_t wrong_way;
    } legs[] = {{100, 0}, {89, 0}, {95, 0}, {87, 1}, {50, 1}, {52.5, 1}, {54, 0}, {43, 0}};
    for (size_t i = 0; i < KW_COUNT_OF(legs); i++) {
        follow_road(&r, i > 0 ? legs[i - 1].to : -7.0, legs[i].to, 0.0f, SPEED);
        assert_int_equal(r.progress.wrong_way, legs[i].wrong_way);
    }
    kw_track_destroy(r.track);
}

// Gates at a quarter and at three quarters of the lap, and any short cut allowed between them.
static runner start_with_gates(void) {
    sketch ring = sketch_ring(100.0, 5.0f);
    ring.checkpoints[ring.checkpoint_count++] = (kw_point){0.0, 0.0, 100.0};
    ring.checkpoints[ring.checkpoint_count++] = (kw_point){0.0, 0.0, -100.0};
    runner r = start_at(ring, -7.0, 0.0f);
    r.progress.def.max_shortcut = 1000.0f;
    return r;
}

TEST(checkpoints_give_splits_and_the_best_lap_keeps_its_own) {
    runner r = start_with_gates();
    follow_road(&r, -7.0, r.length, 0.0f, SPEED);
    follow_road(&r, 0.0, 0.5 * r.length, 0.0f, SPEED / 2.0);
    assert_int_equal(r.progress.checkpoints, 1);
    assert_near(r.progress.splits[0], 0.5 * r.length / SPEED, 1e-3);
    follow_road(&r, 0.5 * r.length, r.length + 1.0, 0.0f, SPEED);
    assert_int_equal(r.progress.laps, 2);
    assert_int_equal(r.progress.checkpoints, 0);
    assert_near(r.progress.best_splits[0], (0.25 * r.length + 7.0) / SPEED, 1e-3);
    assert_near(r.progress.best_splits[1], (0.75 * r.length + 7.0) / SPEED, 1e-3);
    kw_track_destroy(r.track);
}

TEST(a_short_cut_between_checkpoints_counts_and_one_round_a_checkpoint_does_not) {
    runner r = start_with_gates();
    follow_road(&r, -7.0, 180.0, 0.0f, SPEED);
    go_straight_to(&r, 440.0);
    assert_near(r.progress.distance, 440.0, 0.01);
    follow_road(&r, 440.0, 500.0, 12.0f, SPEED);
    follow_road(&r, 500.0, r.length + 20.0, 0.0f, SPEED);
    assert_true(r.progress.missed_checkpoint);
    assert_int_equal(r.progress.laps, 0);
    assert_near(r.progress.distance, 440.0, 0.01);

    follow_road(&r, r.length + 20.0, 465.0, 0.0f, SPEED);
    assert_false(r.progress.missed_checkpoint || r.progress.wrong_way);
    follow_road(&r, 465.0, r.length + 1.0, 0.0f, SPEED);
    assert_int_equal(r.progress.laps, 1);
    kw_track_destroy(r.track);
}

TEST(a_refused_update_changes_nothing) {
    runner r = start_at(sketch_ring(100.0, 5.0f), -7.0, 0.0f);
    follow_road(&r, -7.0, 50.0, 0.0f, SPEED);
    kw_progress before = r.progress, blank = {0};
    kw_point here = r.progress.last.position;
    assert_refused(kw_progress_update(&r.progress, r.track, (kw_point){NAN, 0, 0}, 9.0, &error),
                   KW_ERROR_ARGUMENT, "position");
    assert_refused(kw_progress_update(&r.progress, r.track, here, 1.0, &error), KW_ERROR_ARGUMENT,
                   "time is 1");
    assert_refused(kw_progress_update(&blank, r.track, here, 9.0, &error), KW_ERROR_STATE,
                   "kw_progress_start");
    assert_memory_equal(&r.progress.last, &before.last, sizeof before.last);
    kw_track_destroy(r.track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(laps_are_timed_between_ticks),
        cmocka_unit_test(rocking_over_the_line_makes_no_laps),
        cmocka_unit_test(a_lap_driven_backward_has_to_be_made_up),
        cmocka_unit_test(a_cut_across_the_infield_loses_the_lap),
        cmocka_unit_test(running_wide_costs_only_the_time),
        cmocka_unit_test(progress_runs_straight_through_a_level_crossing),
        cmocka_unit_test(turning_off_at_a_crossing_makes_no_lap),
        cmocka_unit_test(an_open_track_is_one_lap_from_start_to_finish),
        cmocka_unit_test(the_wrong_way_is_told_after_its_distance_and_ends_after_a_quarter_of_that),
        cmocka_unit_test(checkpoints_give_splits_and_the_best_lap_keeps_its_own),
        cmocka_unit_test(
            a_short_cut_between_checkpoints_counts_and_one_round_a_checkpoint_does_not),
        cmocka_unit_test(a_refused_update_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
