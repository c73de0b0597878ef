#include "support/relief.h"

#include "geometry/store.h"

enum {
    MANY = 20000
};

static bool runs_along(const kw_hull *hull, uint32_t face, uint32_t from, uint32_t to) {
    const uint8_t *loop = &hull->loops[hull->faces[face].first];
    uint32_t count = hull->faces[face].count;
    for (uint32_t k = 0; k < count; k++) {
        if (loop[k] == from && loop[(k + 1) % count] == to) {
            return true;
        }
    }
    return false;
}

// Closed, with flat and convex faces that wind outward.
static void check_sound(const kw_hull *hull, float tolerance) {
    assert_int_equal(hull->vertex_count + hull->face_count, hull->edge_count + 2);
    for (const kw_hull_edge *edge = hull->edges; edge < hull->edges + hull->edge_count; edge++) {
        assert_true(runs_along(hull, edge->faces[0], edge->vertices[0], edge->vertices[1]));
        assert_true(runs_along(hull, edge->faces[1], edge->vertices[1], edge->vertices[0]));
    }
    for (const kw_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        const uint8_t *loop = &hull->loops[face->first];
        assert_near(kw_length(face->normal), 1.0, 1e-6);
        for (uint32_t k = 0; k < face->count; k++) {
            kw_vec3 a = hull->vertices[loop[k]], b = hull->vertices[loop[(k + 1) % face->count]];
            kw_vec3 c = hull->vertices[loop[(k + 2) % face->count]];
            assert_near(kw_dot(face->normal, a), face->offset, tolerance);
            assert_at_least(kw_dot(face->normal, kw_cross(kw_sub(b, a), kw_sub(c, b))), 0.0);
        }
    }
}

static float furthest_outside(const kw_hull *hull, const kw_vec3 *points, uint32_t count) {
    float most = -FLT_MAX;
    for (const kw_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        for (uint32_t i = 0; i < count; i++) {
            most = kw_max(most, kw_dot(face->normal, points[i]) - face->offset);
        }
    }
    return most;
}

static void check_counts(const kw_vec3 *points, uint32_t count, uint32_t vertices, uint32_t faces) {
    kw_geometry *geometry = kw_hull_create(points, count, NULL, NULL);
    assert_non_null(geometry);
    assert_int_equal(geometry->hull->vertex_count, vertices);
    assert_int_equal(geometry->hull->face_count, faces);
    check_sound(geometry->hull, 1e-4f);
    assert_at_most(furthest_outside(geometry->hull, points, count), 1e-4);
    kw_geometry_release(geometry);
}

TEST(a_turned_lattice_of_repeated_points_is_a_box) {
    random_source random = {1};
    for (int trial = 0; trial < 200; trial++) {
        kw_quat turn = trial == 0 ? KW_NO_ROTATION : random_rotation(&random);
        kw_vec3 shift = random_within(&random, kw_splat(50.0f)), points[250];
        for (int i = 0; i < 250; i++) {
            int column = i % 5, row = i / 5 % 5, layer = i / 25 % 5;
            kw_vec3 at = kw_v3((float)column, 0.3f * (float)row, 0.5f * (float)layer);
            points[i] = kw_add(kw_rotate(turn, at), shift);
        }
        check_counts(points, 250, 8, 6);
    }
}

TEST(a_prism_keeps_all_its_corners_and_loses_the_centres_of_its_caps) {
    random_source random = {2};
    for (uint32_t trial = 0; trial < 90; trial++) {
        uint32_t sides = 3 + trial % 30;
        kw_quat turn = trial < 30 ? KW_NO_ROTATION : random_rotation(&random);
        kw_vec3 points[66] = {kw_rotate(turn, KW_UP), kw_rotate(turn, kw_neg(KW_UP))};
        for (uint32_t i = 0; i < 2 * sides; i++) {
            float angle = KW_TAU * (float)(i % sides) / (float)sides;
            points[2 + i] =
                kw_rotate(turn, kw_v3(kw_cos(angle), i < sides ? 1 : -1, kw_sin(angle)));
        }
        check_counts(points, 2 + 2 * sides, 2 * sides, sides + 2);
    }
}

TEST(clouds_with_noise_of_any_size_give_sound_hulls_that_hold_them) {
    random_source random = {3};
    for (int trial = 0; trial < 400; trial++) {
        float noise = kw_exp(random_between(&random, -18.0f, 0.0f));
        kw_vec3 points[60];
        for (int i = 0; i < 60; i++) {
            kw_vec3 at = random_within(&random, kw_splat(1.5f));
            at = kw_v3(roundf(at.x), roundf(at.y), roundf(at.z));
            points[i] = kw_add(at, random_within(&random, kw_splat(noise)));
        }
        kw_geometry *geometry = kw_hull_create(points, 60, NULL, NULL);
        check_sound(geometry->hull, 2e-4f);
        assert_at_most(furthest_outside(geometry->hull, points, 60), 2e-4);
        kw_geometry_release(geometry);
    }
}

TEST(a_ball_of_many_points_keeps_those_that_add_most) {
    static kw_vec3 points[MANY];
    random_source random = {4};
    for (int i = 0; i < MANY; i++) {
        points[i] = random_direction(&random);
    }
    points[MANY / 2] = kw_v3(0.0f, 1.2f, 0.0f);
    kw_geometry *geometry = kw_hull_create(points, MANY, NULL, NULL);
    assert_int_equal(geometry->count, KW_MAX_HULL_VERTICES);
    check_sound(geometry->hull, 1e-4f);
    assert_near(geometry->bounds.upper.y, 1.2f, 0.0);
    // 124 even triangles would each lie 0.04 under the sphere.
    assert_between(furthest_outside(geometry->hull, points, MANY), 0.04, 0.1);
    kw_geometry_release(geometry);
}

TEST(a_slab_may_be_kilometres_wide_and_a_centimetre_thick) {
    kw_vec3 points[8];
    for (int i = 0; i < 8; i++) {
        points[i] =
            kw_v3(i % 2 == 0 ? -1e3f : 1e3f, i < 4 ? 0.0f : 0.01f, i % 4 < 2 ? -1e3f : 1e3f);
    }
    check_counts(points, 8, 8, 6);
}

TEST(points_with_no_volume_are_refused) {
    random_source random = {5};
    kw_quat turn = random_rotation(&random);
    const kw_vec3 spreads[] = {{1, 0, 1}, {1, 0, 0}, {0, 0, 0}};
    kw_vec3 points[30];
    for (size_t s = 0; s < KW_COUNT_OF(spreads); s++) {
        for (int i = 0; i < 30; i++) {
            points[i] = kw_add(kw_rotate(turn, random_within(&random, spreads[s])), kw_splat(300));
        }
        assert_refused(kw_hull_create(points, 30, NULL, &error), KW_ERROR_ARGUMENT,
                       kw_is_zero(spreads[s]) ? "span 0 m" : "one plane");
    }
    assert_refused(kw_hull_create(points, 3, NULL, &error), KW_ERROR_ARGUMENT, "count is 3");
    assert_refused(kw_hull_create(NULL, 4, NULL, &error), KW_ERROR_ARGUMENT, "points is NULL");
    points[17].y = NAN;
    assert_refused(kw_hull_create(points, 30, NULL, &error), KW_ERROR_ARGUMENT, "points[17] is");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turned_lattice_of_repeated_points_is_a_box),
        cmocka_unit_test(a_prism_keeps_all_its_corners_and_loses_the_centres_of_its_caps),
        cmocka_unit_test(clouds_with_noise_of_any_size_give_sound_hulls_that_hold_them),
        cmocka_unit_test(a_ball_of_many_points_keeps_those_that_add_most),
        cmocka_unit_test(a_slab_may_be_kilometres_wide_and_a_centimetre_thick),
        cmocka_unit_test(points_with_no_volume_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
