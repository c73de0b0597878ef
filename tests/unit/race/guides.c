#include "support/tracks.h"

static kw_track *with_line(sketch drawn, const kw_point *line, uint32_t count, kw_error *error) {
    kw_track_def def = sketch_def(&drawn);
    def.line = line;
    def.line_count = count;
    return kw_track_create(&def, NULL, error);
}

TEST(one_place_bends_the_line_near_it_and_nowhere_else) {
    kw_track *track =
        with_line(sketch_straight(400.0, 6.0f), &(kw_point){4.0, 0.0, 200.0}, 1, NULL);
    assert_near(place_at(track, 200.0).line, 4.0, 0.01);
    assert_near(place_at(track, 175.0).line, 2.0, 0.01);
    assert_near(place_at(track, 225.0).line, 2.0, 0.01);
    assert_near(place_at(track, 140.0).line, 0.0, 1e-4);
    assert_near(place_at(track, 260.0).line, 0.0, 1e-4);
    kw_track_destroy(track);
}

static float recorded_offset(double share) {
    return 3.0f * sinf(5.0f * KW_TAU * (float)share);
}

TEST(a_recorded_lap_becomes_the_line_from_wherever_it_began_and_through_a_crossing) {
    static const uint32_t counts[] = {60, 2000};
    static kw_point lap[2000];
    kw_track *plain = make_track(sketch_eight(100.0, 5.0f));
    double length = info_of(plain).length;
    for (size_t k = 0; k < KW_COUNT_OF(counts); k++) {
        for (uint32_t i = 0; i < counts[k]; i++) {
            double share = 0.4 + (double)i / counts[k];
            lap[i] = point_at(plain, share * length, recorded_offset(share), 0.4f);
        }
        kw_track *track = NULL;
        assert_ok(
            (track = with_line(sketch_eight(100.0, 5.0f), lap, counts[k], &error), error.status));
        for (int at = 0; at < (int)length; at++) {
            assert_near(place_at(track, at).line, recorded_offset(at / length), 0.1);
        }
        kw_track_destroy(track);
    }
    kw_track_destroy(plain);
}

TEST(a_loop_faces_its_centre_all_the_way_round_and_can_be_followed) {
    kw_track *track = make_track(sketch_loop(15.0, 12.0, 4.0f));
    double hint = 0.0;
    for (int at = 0; at < (int)info_of(track).length; at++) {
        kw_track_place place;
        assert_ok(kw_track_locate(track, point_at(track, at, 3.0f, 0.5f), &hint, &place, &error));
        assert_near(place.distance, at, 0.1);
        hint = place.distance;
        kw_point center = place.center.position;
        if (center.y > 0.5) {
            kw_vec3 inward = kw_offset(center, (kw_point){center.x, 15.0, 0.0});
            assert_near3(kw_rotate(place.center.rotation, KW_UP), kw_scale(inward, 1.0f / 15.0f),
                         0.01);
        }
    }
    kw_track_destroy(track);
}

TEST(checkpoints_are_measured_along_the_track) {
    sketch ring = sketch_ring(100.0, 5.0f);
    ring.checkpoints[ring.checkpoint_count++] = (kw_point){0.0, 0.0, 103.0};
    ring.checkpoints[ring.checkpoint_count++] = (kw_point){0.0, 2.0, -97.0};
    kw_track *track = make_track(ring);
    assert_int_equal(info_of(track).checkpoint_count, 2);
    assert_near(info_of(track).checkpoints[0], 50.0 * KW_PI, 0.05);
    assert_near(info_of(track).checkpoints[1], 150.0 * KW_PI, 0.05);
    kw_track_destroy(track);
}

TEST(bad_guides_are_refused_by_name) {
    sketch ring = sketch_ring(100.0, 5.0f);
    const kw_point backward[] = {{100.0, 0.0, 0.0}, {0.0, 0.0, -100.0}, {0.0, 0.0, 100.0}};
    assert_refused(with_line(ring, backward, 3, &error), KW_ERROR_ARGUMENT,
                   "line[2] is out of order");
    assert_refused(with_line(ring, &(kw_point){NAN, 0.0, 0.0}, 1, &error), KW_ERROR_ARGUMENT,
                   "line[0]");
    assert_refused(with_line(ring, NULL, 1, &error), KW_ERROR_ARGUMENT, "line is NULL");

    kw_track_def def = sketch_def(&ring);
    def.checkpoints = &backward[1];
    def.checkpoint_count = 2;
    assert_refused(kw_track_create(&def, NULL, &error), KW_ERROR_ARGUMENT, "after the one before");
    def.checkpoint_count = KW_MAX_CHECKPOINTS + 1;
    assert_refused(kw_track_create(&def, NULL, &error), KW_ERROR_ARGUMENT, "checkpoint_count");

    sketch loop = sketch_loop(15.0, 12.0, 4.0f);
    def = sketch_def(&loop);
    loop.ups[7].x = NAN;
    assert_refused(kw_track_create(&def, NULL, &error), KW_ERROR_ARGUMENT, "ups[7]");
    def.bridge_clearance = 5.0f;
    assert_refused(kw_track_create(&def, NULL, &error), KW_ERROR_ARGUMENT, "bridge_clearance");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_place_bends_the_line_near_it_and_nowhere_else),
        cmocka_unit_test(
            a_recorded_lap_becomes_the_line_from_wherever_it_began_and_through_a_crossing),
        cmocka_unit_test(a_loop_faces_its_centre_all_the_way_round_and_can_be_followed),
        cmocka_unit_test(checkpoints_are_measured_along_the_track),
        cmocka_unit_test(bad_guides_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
