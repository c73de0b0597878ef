#include "support/tracks.h"

enum {
    ROAD = 3,
    WALL = 9
};

static kw_road *make_road(const kw_track *track) {
    kw_road_def def = kw_road_defaults();
    def.road_surface = ROAD;
    def.wall_surface = WALL;
    kw_road *road = kw_road_create(track, &def, NULL);
    assert_non_null(road);
    return road;
}

static kw_vec3 corner_of(const kw_road *road, uint32_t triangle, uint32_t corner) {
    uint32_t index = road->mesh.indices[3 * triangle + corner];
    assert_true(index < road->mesh.vertex_count);
    return road->mesh.vertices[index];
}

// Its length is twice the area.
static kw_vec3 normal_of(const kw_road *road, uint32_t triangle) {
    kw_vec3 first = corner_of(road, triangle, 0);
    return kw_cross(kw_sub(corner_of(road, triangle, 1), first),
                    kw_sub(corner_of(road, triangle, 2), first));
}

static double area_of(const kw_road *road, uint16_t surface) {
    double area = 0.0;
    for (uint32_t i = 0; i < road->mesh.triangle_count; i++) {
        area += road->mesh.surfaces[i] == surface ? kw_length(normal_of(road, i)) / 2.0 : 0.0;
    }
    return area;
}

// Whether the line between two points passes through a triangle of this surface.
static bool meets(const kw_road *road, uint16_t surface, kw_point from, kw_point to) {
    kw_vec3 start = kw_offset(road->pose.position, from), way = kw_offset(from, to);
    for (uint32_t i = 0; i < road->mesh.triangle_count; i++) {
        const uint32_t *indices = &road->mesh.indices[3 * i];
        kw_vec3 a = kw_sub(road->mesh.vertices[indices[0]], start);
        if (road->mesh.surfaces[i] != surface || kw_length_squared(a) > 900.0f) {
            continue;
        }
        kw_vec3 b = kw_sub(road->mesh.vertices[indices[1]], start);
        kw_vec3 c = kw_sub(road->mesh.vertices[indices[2]], start);
        kw_vec3 normal = kw_cross(kw_sub(b, a), kw_sub(c, a));
        float facing = kw_dot(normal, way);
        kw_vec3 weights = kw_v3(kw_dot(kw_cross(b, c), way), kw_dot(kw_cross(c, a), way),
                                kw_dot(kw_cross(a, b), way));
        weights = kw_scale(weights, 1.0f / facing);
        float share = kw_dot(normal, a) / facing;
        if (share >= 0.0f && share <= 1.0f && weights.x > -1e-4f && weights.y > -1e-4f &&
            weights.z > -1e-4f) {
            return true;
        }
    }
    return false;
}

// Three lanes have road under them and no wall across them, all the way.
static void assert_drivable(const kw_track *track, const kw_road *road, float lane, float bump) {
    int metres = (int)info_of(track).length;
    for (int at = 1; at + 3 < metres; at += 2) {
        for (int side = -1; side <= 1; side++) {
            float offset = lane * (float)side;
            kw_point here = point_at(track, at, offset, 0.5f);
            assert_false(meets(road, WALL, here, point_at(track, at + 2, offset, 0.5f)));
            assert_true(meets(road, ROAD, point_at(track, at, offset, bump),
                              point_at(track, at, offset, -bump)));
        }
    }
}

TEST(a_ring_road_has_the_areas_of_its_circles_and_faces_the_driver) {
    kw_track *track = make_track(sketch_ring(50.0, 5.0f));
    kw_road *road = make_road(track);
    kw_track_destroy(track);
    assert_near(area_of(road, ROAD), KW_PI * (55.0 * 55.0 - 45.0 * 45.0), 2.0);
    assert_near(area_of(road, WALL), 1.5 * KW_TAU * (55.0 + 45.0), 0.5);
    for (uint32_t i = 0; i < road->mesh.triangle_count; i++) {
        kw_vec3 at = kw_flatten(corner_of(road, i, 0), KW_UP);
        kw_vec3 to_road = kw_scale(kw_direction(at, KW_UP), kw_sign(50.0f - kw_length(at)));
        assert_near3(kw_direction(normal_of(road, i), KW_ZERO),
                     road->mesh.surfaces[i] == ROAD ? KW_UP : to_road, 0.03);
    }
    kw_road_destroy(road);
}

TEST(an_open_road_is_walled_at_its_ends_unless_it_has_no_walls) {
    kw_track *track = make_track(sketch_straight(100.0, 4.0f));
    kw_road *road = make_road(track);
    assert_near(area_of(road, WALL), 1.5 * 2.0 * (100.0 + 8.0), 0.01);
    kw_road_destroy(road);
    kw_road_def def = kw_road_defaults();
    def.wall_height = 0.0f;
    road = kw_road_create(track, &def, NULL);
    assert_near(area_of(road, 1), 0.0, 0.0);
    assert_near(area_of(road, 0), 800.0, 0.01);
    kw_road_destroy(road);
    kw_track_destroy(track);
}

// At right angles, each of the four walls loses the other road's width.
TEST(walls_are_open_at_a_level_crossing_and_whole_at_a_bridge) {
    for (int bridged = 0; bridged <= 1; bridged++) {
        sketch eight = sketch_eight(150.0, 5.0f);
        eight.bridge_clearance = bridged ? 5.0f : 0.0f;
        kw_track *track = make_track(eight);
        kw_road *road = make_road(track);
        assert_drivable(track, road, 4.7f, 0.01f);
        assert_near(area_of(road, WALL) / 1.5, 2.0 * info_of(track).length - (bridged ? 0.0 : 40.0),
                    0.5);
        kw_road_destroy(road);
        kw_track_destroy(track);
    }
}

TEST(a_bend_tighter_than_the_road_is_wide_keeps_its_walls_off_the_road_and_unbroken) {
    for (int degrees = 60; degrees <= 150; degrees += 30) {
        double angle = degrees * (double)DEGREES;
        kw_track *track = make_track(sketch_corner(3.0, angle, 7.0f));
        kw_road *road = make_road(track);
        assert_drivable(track, road, 6.0f, 0.01f);
        // The inner walls meet short of the bend, and the outer one goes round it.
        double inner = 2.0 * (150.0 - (7.0 - 3.0) * tan(angle / 2.0));
        double outer = 300.0 + (7.0 + 3.0) * angle;
        assert_near(area_of(road, WALL) / 1.5, inner + outer + 2.0 * 14.0, 1.0);
        kw_road_destroy(road);
        kw_track_destroy(track);
    }
}

TEST(legs_that_lie_over_each_other_have_no_wall_between) {
    kw_track *track = make_track(sketch_corner(5.0, KW_TAU_DOUBLE / 2.0, 7.0f));
    kw_road *road = make_road(track);
    assert_drivable(track, road, 6.0f, 0.01f);
    kw_road_destroy(road);
    kw_track_destroy(track);
}

TEST(random_circuits_are_drivable_with_bridges_and_without) {
    random_source random = {1};
    for (int i = 0; i < 8; i++) {
        sketch drawn = sketch_random(&random, 5.0f);
        drawn.bridge_clearance = i % 2 == 0 ? 5.0f : 0.0f;
        kw_track *track = make_track(drawn);
        kw_road *road = make_road(track);
        assert_drivable(track, road, 4.0f, 0.2f);
        kw_road_destroy(road);
        kw_track_destroy(track);
    }
}

TEST(a_twisting_road_lies_where_the_track_says) {
    sketch ring = sketch_ring(60.0, 7.0f);
    for (uint32_t i = 0; i < ring.count; i++) {
        ring.points[i].banking = (float)ring.points[i].position.x / 200.0f;
        ring.points[i].position.y = ring.points[i].position.z / 10.0;
    }
    kw_track *track = make_track(ring);
    kw_road *road = make_road(track);
    assert_drivable(track, road, 5.5f, 0.004f);
    kw_road_destroy(road);
    kw_track_destroy(track);
}

TEST(running_out_of_memory_at_any_point_leaks_nothing) {
    sketch eight = sketch_eight(100.0, 5.0f);
    eight.bridge_clearance = 5.0f;
    kw_track_def def = sketch_def(&eight);
    kw_road_def road_def = kw_road_defaults();
    bool built = false;
    for (size_t fail_at = 1; !built; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        kw_allocator allocator = test_allocator(&heap);
        kw_error error = {0};
        kw_track *track = kw_track_create(&def, &allocator, &error);
        kw_road *road = track != NULL ? kw_road_create(track, &road_def, &error) : NULL;
        built = road != NULL;
        assert_int_equal(error.status, built ? KW_OK : KW_ERROR_MEMORY);
        kw_track_destroy(track);
        kw_road_destroy(road);
        assert_int_equal(heap.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_road_has_the_areas_of_its_circles_and_faces_the_driver),
        cmocka_unit_test(an_open_road_is_walled_at_its_ends_unless_it_has_no_walls),
        cmocka_unit_test(walls_are_open_at_a_level_crossing_and_whole_at_a_bridge),
        cmocka_unit_test(
            a_bend_tighter_than_the_road_is_wide_keeps_its_walls_off_the_road_and_unbroken),
        cmocka_unit_test(legs_that_lie_over_each_other_have_no_wall_between),
        cmocka_unit_test(random_circuits_are_drivable_with_bridges_and_without),
        cmocka_unit_test(a_twisting_road_lies_where_the_track_says),
        cmocka_unit_test(running_out_of_memory_at_any_point_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
