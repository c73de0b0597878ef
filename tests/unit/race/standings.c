// Racers at steady speeds round a ring, whose order and gaps follow from those.
#include "support/tracks.h"

enum {
    RACERS = 4
};

#define TICK 0.1

static const double speeds[RACERS] = {20.0, 25.0, 8.0, 20.0};

typedef struct field {
    kw_track *track;
    double length;
    int ticks;
    kw_progress progress[RACERS];
    kw_standing standings[RACERS];
} field;

static void start(field *f, uint32_t laps) {
    *f = (field){.track = make_track(sketch_ring(100.0, 5.0f))};
    f->length = info_of(f->track).length;
    kw_progress_def def = kw_progress_defaults();
    def.laps = laps;
    for (int i = 0; i < RACERS; i++) {
        kw_point at = point_at(f->track, -5.0, 0.0f, 0.0f);
        assert_ok(kw_progress_start(&f->progress[i], &def, f->track, at, 0.0, &error));
    }
}

static void run_until(field *f, double time) {
    while (f->ticks * TICK < time) {
        double now = ++f->ticks * TICK;
        for (int i = 0; i < RACERS; i++) {
            kw_point at = point_at(f->track, speeds[i] * now - 5.0, 0.0f, 0.0f);
            assert_ok(kw_progress_update(&f->progress[i], f->track, at, now, &error));
        }
    }
    assert_ok(kw_race_standings(f->track, f->progress, RACERS, f->standings, &error));
}

static void assert_order(const field *f, const uint32_t order[RACERS]) {
    for (int place = 0; place < RACERS; place++) {
        assert_int_equal(f->standings[place].racer, order[place]);
    }
}

// Between two racers, at the last timing line that the one behind has crossed.
static double expected_gap(const field *f, int front, int back) {
    double spacing = f->length / KW_TIMING_LINES;
    double driven = floor(f->progress[back].distance / spacing) * spacing + 5.0;
    return driven / speeds[back] - driven / speeds[front];
}

TEST(racers_are_ranked_by_distance_with_gaps_in_seconds_or_laps) {
    field f;
    start(&f, 0);
    run_until(&f, 0.0);
    assert_order(&f, (uint32_t[]){0, 1, 2, 3});
    run_until(&f, 20.0);
    assert_order(&f, (uint32_t[]){1, 0, 3, 2});
    assert_near(f.standings[1].gap, expected_gap(&f, 1, 0), 1e-3);
    assert_near(f.standings[2].interval, 0.0, 0.0);
    assert_near(f.standings[3].gap, expected_gap(&f, 1, 2), 1e-3);
    assert_near(f.standings[3].interval, expected_gap(&f, 3, 2), 1e-3);
    run_until(&f, 80.0);
    assert_near(f.standings[1].gap, expected_gap(&f, 1, 0), 1e-3);
    assert_int_equal(f.standings[1].laps_behind, 0);
    assert_int_equal(f.standings[3].laps_behind, 2);
    assert_near(f.standings[3].gap, -1.0, 0.0);
    kw_track_destroy(f.track);
}

TEST(those_who_finish_keep_their_places_and_times) {
    field f;
    start(&f, 2);
    run_until(&f, 200.0);
    double driven = 2.0 * f.length + 5.0;
    assert_order(&f, (uint32_t[]){1, 0, 3, 2});
    for (int place = 0; place < RACERS; place++) {
        uint32_t racer = f.standings[place].racer;
        assert_true(f.progress[racer].finished);
        assert_int_equal(f.progress[racer].laps, 2);
        assert_near(f.progress[racer].lap_start, driven / speeds[racer], 1e-3);
        assert_near(f.standings[place].gap, driven / speeds[racer] - driven / speeds[1], 1e-3);
    }
    f.progress[2].checkpoints = 9;
    assert_refused(kw_race_standings(f.track, f.progress, RACERS, f.standings, &error),
                   KW_ERROR_ARGUMENT, "racers[2]: progress checkpoints is 9");
    kw_track_destroy(f.track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(racers_are_ranked_by_distance_with_gaps_in_seconds_or_laps),
        cmocka_unit_test(those_who_finish_keep_their_places_and_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
