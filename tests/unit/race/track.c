#include "support/tracks.h"

#include "kartwheel/draw.h"

static kw_track_place locate(const kw_track *track, kw_point point, const double *hint) {
    kw_track_place place;
    assert_ok(kw_track_locate(track, point, hint, &place, &error));
    return place;
}

static float apart(kw_point a, kw_point b) {
    return kw_length(kw_offset(a, b));
}

TEST(a_ring_has_the_length_curvature_and_directions_of_its_circle) {
    kw_track *track = make_track(sketch_ring(50.0, 5.0f));
    assert_near(info_of(track).length, KW_TAU_DOUBLE * 50.0, 0.02);
    assert_near(info_of(track).upper.x, 55.0, 0.02);
    for (int step = -40; step < 80; step++) {
        double angle = step / 5.0;
        kw_track_place place = place_at(track, 50.0 * angle);
        kw_vec3 outward = kw_v3((float)cos(angle), 0.0f, (float)sin(angle));
        assert_near(place.curvature, 1.0 / 50.0, 2e-4);
        assert_near3(kw_rotate(place.center.rotation, KW_LEFT), outward, 2e-3);
        assert_near3(kw_offset((kw_point){0}, point_at(track, 50.0 * angle, 3.0f, 1.0f)),
                     kw_add_scaled(KW_UP, outward, 53.0f), 0.05);
    }
    kw_track_destroy(track);
}

TEST(positive_banking_lifts_the_left_edge) {
    sketch ring = sketch_ring(50.0, 5.0f);
    for (uint32_t i = 0; i < ring.count; i++) {
        ring.points[i].banking = 0.3f;
    }
    kw_track *track = make_track(ring);
    assert_near(point_at(track, 20.0, 5.0f, 0.0f).y, 5.0 * sin(0.3), 1e-3);
    assert_near(place_at(track, 20.0).curvature, cos(0.3) / 50.0, 2e-4);
    kw_track_destroy(track);
}

TEST(locating_a_pose_gives_back_its_distance_offset_and_height_100_km_out) {
    random_source random = {1};
    sketch ring = sketch_ring(80.0, 6.0f);
    for (uint32_t i = 0; i < ring.count; i++) {
        kw_point *at = &ring.points[i].position;
        ring.points[i].banking = (float)at->z / 300.0f;
        *at = (kw_point){at->x + 1e5, at->x / 8.0, at->z - 1e5};
    }
    kw_track *track = make_track(ring);
    for (int i = 0; i < 1000; i++) {
        double distance = random_between(&random, 1.0f, 500.0f);
        double hint = distance + random_between(&random, -30.0f, 30.0f);
        float offset = random_between(&random, -6.0f, 6.0f);
        kw_point point = point_at(track, distance, offset, 1.0f);
        kw_track_place place = locate(track, point, i % 2 == 0 ? &hint : NULL);
        assert_near(place.distance, distance, 0.005);
        assert_near(place.offset, offset, 0.005);
        assert_near(place.height, 1.0, 0.005);
    }
    kw_track_destroy(track);
}

TEST(the_search_finds_what_trying_every_distance_finds) {
    random_source random = {2};
    for (int round = 0; round < 4; round++) {
        kw_track *track = make_track(sketch_random(&random, 5.0f));
        int tries = (int)(info_of(track).length * 2.0);
        for (int i = 0; i < 50; i++) {
            kw_point point = kw_move((kw_point){0}, kw_scale(random_direction(&random), 200.0f));
            point.y /= 20.0;
            float least = FLT_MAX;
            for (int k = 0; k < tries; k++) {
                least = kw_min(least, apart(point, point_at(track, k / 2.0, 0.0f, 0.0f)));
            }
            // Places slide evenly along a piece of 2 m, which is askew by half its bend. The tries
            // miss by up to 0.25 m along the line.
            kw_track_place place = locate(track, point, NULL);
            double skew = 2.0 * (2.0 * fabsf(place.curvature)) / 2.0;
            assert_between(apart(point, place.center.position), least - 0.25, least + skew + 0.01);
        }
        kw_track_destroy(track);
    }
}

TEST(a_hint_keeps_to_its_own_leg_of_a_crossing) {
    kw_track *track = make_track(sketch_eight(100.0, 5.0f));
    double length = info_of(track).length;
    for (int quarter = 1; quarter <= 3; quarter += 2) {
        double hint = length * quarter / 4.0 - 3.0;
        assert_near(locate(track, (kw_point){0}, &hint).distance, length * quarter / 4.0, 0.05);
    }
    kw_track_destroy(track);
}

TEST(an_open_track_clamps_distances_and_leaves_room_at_each_end) {
    kw_track *track = make_track(sketch_straight(400.0, 4.0f));
    assert_near(info_of(track).start, 60.0, 0.0);
    assert_near(info_of(track).finish, 340.0, 1e-3);
    assert_near(place_at(track, -5.0).center.position.z, 0.0, 0.0);
    assert_near(place_at(track, 1e6).center.position.z, 400.0, 1e-4);
    assert_near(locate(track, (kw_point){1.0, 0.0, 450.0}, NULL).distance, 400.0, 1e-3);
    kw_track_destroy(track);
}

TEST(grid_slots_are_staggered_on_the_road_behind_the_line) {
    kw_track *track = make_track(sketch_straight(400.0, 4.0f));
    kw_pose pose;
    for (uint32_t slot = 0; slot < 8; slot++) {
        assert_ok(kw_track_grid(track, slot, 3.0f, 0.5f, &pose, &error));
        assert_near(pose.position.z, 57.0 - 3.0 * slot, 1e-3);
        assert_near(pose.position.y, 0.5, 1e-6);
        assert_between(slot % 2 == 0 ? pose.position.x : -pose.position.x, 1.0, 3.0);
    }
    assert_refused(kw_track_grid(track, 30, 3.0f, 0.5f, &pose, &error), KW_ERROR_CAPACITY,
                   "slot 30");
    kw_track_destroy(track);
}

TEST(repeated_points_change_nothing) {
    sketch ring = sketch_ring(50.0, 5.0f), doubled = {0};
    for (uint32_t i = 0; i <= 2 * ring.count; i++) {
        doubled.points[doubled.count++] = ring.points[i / 2 % ring.count];
    }
    kw_track *plain = make_track(ring), *repeated = make_track(doubled);
    assert_near(info_of(repeated).length, info_of(plain).length, 0.0);
    kw_track_destroy(plain);
    kw_track_destroy(repeated);
}

TEST(a_bridge_clears_the_whole_road_below_on_gentle_ramps) {
    sketch eight = sketch_eight(150.0, 6.0f);
    eight.bridge_clearance = 5.0f;
    kw_track *track = make_track(eight);
    double length = info_of(track).length;
    assert_int_equal(info_of(track).bridges, 1);
    for (int along = -6; along <= 6; along++) {
        assert_near(point_at(track, 0.25 * length + along, 0.0f, 0.0f).y, 0.0, 1e-3);
        assert_near(point_at(track, 0.75 * length + along, 0.0f, 0.0f).y, 5.0, 1e-3);
    }
    for (int at = 0; at < (int)length; at++) {
        assert_near(kw_rotate(place_at(track, at).center.rotation, KW_FORWARD).y, 0.0, 0.061);
    }
    kw_track_destroy(track);
}

TEST(a_crossing_with_room_already_is_left_alone) {
    sketch eight = sketch_eight(150.0, 6.0f);
    eight.bridge_clearance = 5.0f;
    for (uint32_t i = 0; i < eight.count; i++) {
        eight.points[i].position.y = 4.0 * sin(KW_TAU_DOUBLE * i / eight.count);
    }
    kw_track *track = make_track(eight);
    assert_int_equal(info_of(track).bridges, 0);
    kw_track_destroy(track);
}

// The widest circle through a right angle of centre radius r, with room w each side, has the
// radius r + w (sqrt(2) + 1) / (sqrt(2) - 1). The line eases in and out, so it peaks above that.
TEST(the_smooth_line_opens_out_a_corner_and_stays_on_the_road) {
    kw_track *track = make_track(sketch_corner(15.0, KW_TAU_DOUBLE / 4.0, 6.0f));
    double widest = 15.0 + 4.0 * (sqrt(2.0) + 1.0) / (sqrt(2.0) - 1.0);
    float sharpest = 0.0f;
    for (int at = 10; at < 310; at++) {
        kw_point p[3];
        for (int k = 0; k < 3; k++) {
            p[k] = point_at(track, at + 6.0 * (k - 1), place_at(track, at + 6.0 * (k - 1)).line, 0);
        }
        float turn = kw_angle_between(kw_offset(p[0], p[1]), kw_offset(p[1], p[2]));
        sharpest = kw_max(sharpest, 2.0f * turn / apart(p[0], p[2]));
        assert_between(place_at(track, at).line, -4.001, 4.001);
    }
    assert_between(1.0 / sharpest, 0.6 * widest, widest);
    kw_track_destroy(track);
}

static void measure_line(void *context, kw_point from, kw_point to, uint32_t color) {
    (void)color;
    *(double *)context += apart(from, to);
}

TEST(drawing_shows_four_lines_along_the_road_and_two_across) {
    kw_track *track = make_track(sketch_straight(400.0, 4.0f));
    double drawn = 0.0;
    assert_ok(kw_track_draw(track, &(kw_drawer){measure_line, &drawn, 0}, &error));
    assert_near(drawn, 4 * 400.0 + 2 * 8.0, 0.01);
    kw_track_destroy(track);
}

static void assert_sketch_refused(const sketch *drawn, kw_status status, const char *words) {
    kw_track_def def = sketch_def(drawn);
    assert_refused(kw_track_create(&def, NULL, &error), status, words);
}

TEST(bad_points_are_refused_by_name) {
    const sketch ring = sketch_ring(50.0, 5.0f);
    sketch bad = ring;
    bad.points[7].position.x = NAN;
    assert_sketch_refused(&bad, KW_ERROR_ARGUMENT, "points[7]: position");
    bad = ring;
    bad.points[3].right = -1.0f;
    assert_sketch_refused(&bad, KW_ERROR_ARGUMENT, "points[3]: right is -1");
    bad = ring;
    bad.points[5] = bad.points[3];
    assert_sketch_refused(&bad, KW_ERROR_ARGUMENT, "points[5]: the way to it turns straight back");
    bad = ring;
    bad.points[9].position.y = 100.0;
    assert_sketch_refused(&bad, KW_ERROR_ARGUMENT, "steeper");
    bad = sketch_straight(9e6, 5.0f);
    assert_sketch_refused(&bad, KW_ERROR_CAPACITY, "9000 km");
    bad.open = false;
    assert_sketch_refused(&bad, KW_ERROR_ARGUMENT, "at least 3");
}

TEST(bad_queries_are_refused) {
    kw_track *track = make_track(sketch_ring(50.0, 5.0f));
    kw_track_place place;
    double hint = INFINITY;
    assert_refused(kw_track_at(track, NAN, &place, &error), KW_ERROR_ARGUMENT, "distance");
    assert_refused(kw_track_at(NULL, 0.0, &place, &error), KW_ERROR_ARGUMENT, "track");
    assert_refused(kw_track_locate(track, (kw_point){0}, &hint, &place, &error), KW_ERROR_ARGUMENT,
                   "hint");
    kw_track_destroy(track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_has_the_length_curvature_and_directions_of_its_circle),
        cmocka_unit_test(positive_banking_lifts_the_left_edge),
        cmocka_unit_test(locating_a_pose_gives_back_its_distance_offset_and_height_100_km_out),
        cmocka_unit_test(the_search_finds_what_trying_every_distance_finds),
        cmocka_unit_test(a_hint_keeps_to_its_own_leg_of_a_crossing),
        cmocka_unit_test(an_open_track_clamps_distances_and_leaves_room_at_each_end),
        cmocka_unit_test(grid_slots_are_staggered_on_the_road_behind_the_line),
        cmocka_unit_test(repeated_points_change_nothing),
        cmocka_unit_test(a_bridge_clears_the_whole_road_below_on_gentle_ramps),
        cmocka_unit_test(a_crossing_with_room_already_is_left_alone),
        cmocka_unit_test(the_smooth_line_opens_out_a_corner_and_stays_on_the_road),
        cmocka_unit_test(drawing_shows_four_lines_along_the_road_and_two_across),
        cmocka_unit_test(bad_points_are_refused_by_name),
        cmocka_unit_test(bad_queries_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
