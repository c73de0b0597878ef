// Manifolds between two solids.
#include "geometry/collide.h"

#include "geometry/precise.h"
#include "geometry/store.h"
#include "support/solids.h"

#ifndef TRIALS
#define TRIALS 8000
#endif

#define MARGIN 0.05f
// A face may be preferred to the true normal by this much overlap.
#define SHALLOW 0.0221
// A face counts as 1 mm wider on each side.
#define SEAM 2e-3

static const int32_t types[] = {KW_SHAPE_BOX, KW_SHAPE_SPHERE, KW_SHAPE_CAPSULE, KW_SHAPE_HULL};

typedef struct encounter {
    kw_shape shape_a, shape_b;
    kw_placed a, b;
} encounter;

static void encounter_start(encounter *e, random_source *random, uint32_t trial) {
    e->shape_a = solid_random(random, types[trial % 4]);
    e->shape_b = solid_random(random, types[trial / 4 % 4]);
    e->a = solid_at(&e->shape_a, -7e4, 3.0, 5e4, random_rotation(random));
    e->b = solid_at(&e->shape_b, -7e4, 3.0, 5e4, random_rotation(random));
}

static void encounter_end(encounter *e) {
    solid_release(&e->shape_a);
    solid_release(&e->shape_b);
}

static kw_manifold only_manifold(const kw_placed *a, const kw_placed *b, kw_vec3 travel) {
    kw_manifold manifolds[KW_MAX_MANIFOLDS];
    assert_int_equal(kw_collide(a, b, &(kw_approach_path){travel, MARGIN}, manifolds), 1);
    assert_between(manifolds[0].point_count, 1, KW_MANIFOLD_POINTS);
    assert_near(kw_length(manifolds[0].normal), 1.0, 1e-5);
    return manifolds[0];
}

static float least_separation(const kw_manifold *manifold) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < manifold->point_count; i++) {
        least = kw_min(least, manifold->points[i].separation);
    }
    return least;
}

// How far widening its faces may move a corner of a shape.
static double corner_slack(const kw_shape *shape) {
    float sharpest = 90.0f * DEGREES;
    const kw_hull *hull = shape->type == KW_SHAPE_HULL ? shape->geometry->hull : NULL;
    for (uint32_t f = 0; hull != NULL && f < hull->face_count; f++) {
        const uint8_t *loop = &hull->loops[hull->faces[f].first];
        for (uint32_t k = 0, n = hull->faces[f].count; k < n; k++) {
            kw_vec3 before = kw_sub(hull->vertices[loop[(k + n - 1) % n]], hull->vertices[loop[k]]);
            kw_vec3 after = kw_sub(hull->vertices[loop[(k + 1) % n]], hull->vertices[loop[k]]);
            sharpest = kw_min(sharpest, kw_angle_between(kw_mul(before, shape->scale),
                                                         kw_mul(after, shape->scale)));
        }
    }
    return SEAM / sin(0.5 * (double)sharpest);
}

// Each point is on its shape, each separation is what lies between them, and holding the least at
// zero keeps the shapes apart.
static void check_points(const kw_manifold *manifold, const kw_placed *a, const kw_placed *b) {
    for (uint32_t i = 0; i < manifold->point_count; i++) {
        kw_point on_a = kw_move(a->origin, manifold->points[i].on_a);
        kw_point on_b = kw_move(b->origin, manifold->points[i].on_b);
        assert_at_most(solid_outside(a, on_a), corner_slack(a->shape));
        assert_at_most(solid_outside(b, on_b), corner_slack(b->shape));
        assert_near(kw_dot(kw_offset(on_b, on_a), manifold->normal), manifold->points[i].separation,
                    SEAM);
    }
    double gap = solid_gap_along(a, b, manifold->normal);
    assert_between(least_separation(manifold), gap - SEAM, gap + SHALLOW);
}

TEST(shapes_on_a_collision_course_get_a_plane_that_parts_them) {
    random_source random = {1};
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        encounter e;
        encounter_start(&e, &random, trial);
        e.a.origin = kw_move(e.b.origin, kw_scale(random_direction(&random), 5.0f));
        kw_point from = solid_random_point(&random, &e.a);
        kw_vec3 travel = kw_offset(from, solid_random_point(&random, &e.b));
        kw_manifold manifold = only_manifold(&e.a, &e.b, travel);
        check_points(&manifold, &e.a, &e.b);
        assert_at_least(least_separation(&manifold), -SHALLOW);
        assert_at_most(least_separation(&manifold) + kw_dot(manifold.normal, travel), SHALLOW);
        encounter_end(&e);
    }
}

TEST(a_shape_that_flies_past_another_is_not_hindered) {
    random_source random = {2};
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        encounter e;
        encounter_start(&e, &random, trial);
        kw_vec3 normal = random_direction(&random);
        float clear = random_between(&random, 0.1f * MARGIN, 1.5f * MARGIN);
        float lift = clear - (float)solid_gap_along(&e.a, &e.b, normal);
        kw_vec3 travel = kw_scale(kw_flatten(random_direction(&random), normal), 5.0f);
        e.a.origin = kw_move(e.b.origin, kw_add_scaled(kw_scale(normal, lift), travel, -0.5f));
        kw_manifold manifolds[KW_MAX_MANIFOLDS];
        uint32_t count = kw_collide(&e.a, &e.b, &(kw_approach_path){travel, MARGIN}, manifolds);
        if (count > 0) {
            assert_at_most(clear, MARGIN + 1e-3f);
            check_points(&manifolds[0], &e.a, &e.b);
            float closing = kw_max(-kw_dot(manifolds[0].normal, travel), 0.0f);
            assert_at_least(least_separation(&manifolds[0]) - closing, 0.0);
        }
        encounter_end(&e);
    }
}

TEST(an_overlap_gives_the_shortest_way_out_from_either_side) {
    random_source random = {3};
    for (uint32_t trial = 0; trial < TRIALS / 4; trial++) {
        encounter e;
        encounter_start(&e, &random, trial);
        kw_point from = solid_random_point(&random, &e.a);
        kw_vec3 into = kw_offset(from, solid_random_point(&random, &e.b));
        e.a.origin = kw_move(e.a.origin, trial % 7 == 0 ? KW_ZERO : into);
        kw_manifold manifold = only_manifold(&e.a, &e.b, KW_ZERO);
        kw_manifold swapped = only_manifold(&e.b, &e.a, KW_ZERO);
        double gap = solid_gap_along(&e.a, &e.b, manifold.normal);
        assert_between(least_separation(&manifold), gap - SEAM, gap + SHALLOW);
        assert_near(least_separation(&swapped), least_separation(&manifold), SHALLOW);
        for (uint32_t i = 0; i < 100; i++) {
            assert_at_most(solid_gap_along(&e.a, &e.b, random_direction(&random)), gap + SHALLOW);
        }
        encounter_end(&e);
    }
}

TEST(a_box_and_the_hull_of_its_corners_touch_alike) {
    random_source random = {4};
    for (uint32_t trial = 0; trial < TRIALS / 4; trial++) {
        encounter e;
        encounter_start(&e, &random, 0);
        kw_vec3 away = random_direction(&random);
        e.a.origin = kw_move(e.b.origin, kw_scale(away, random_between(&random, 1.5f, 4.0f)));
        kw_approach_path path = {kw_scale(kw_sub(random_direction(&random), away), 2.0f), MARGIN};
        kw_shape hull = solid_box_hull(e.shape_a.box);
        kw_placed as_hull = {&hull, e.a.origin, e.a.axes, NULL};
        kw_manifold of_box[KW_MAX_MANIFOLDS], of_hull[KW_MAX_MANIFOLDS];
        uint32_t count = kw_collide(&e.a, &e.b, &path, of_box);
        assert_int_equal(kw_collide(&as_hull, &e.b, &path, of_hull), count);
        if (count > 0) {
            assert_near3(of_hull[0].normal, of_box[0].normal, 1e-3);
            assert_near(least_separation(&of_hull[0]), least_separation(&of_box[0]), 1e-3);
        }
        solid_release(&hull);
    }
}

TEST(a_crate_on_a_crate_keeps_its_four_points_as_it_trembles) {
    kw_shape crate = kw_shape_box(kw_splat(1.0f));
    kw_placed below = solid_at(&crate, 0.0, 0.0, 0.0, KW_NO_ROTATION);
    random_source random = {5};
    for (uint32_t degrees = 0; degrees < 90; degrees += 15) {
        kw_quat twist = kw_quat_exp(kw_v3(0.0f, (float)degrees * DEGREES, 0.0f));
        kw_placed above = solid_at(&crate, 0.0, 0.999, 0.0, twist);
        kw_manifold calm = only_manifold(&above, &below, KW_ZERO);
        for (uint32_t trial = 0; trial < 100; trial++) {
            kw_vec3 shift = kw_scale(random_direction(&random), 2e-4f);
            kw_quat tilt = kw_quat_turn(twist, kw_scale(random_direction(&random), 2e-4f));
            above = solid_at(&crate, (double)shift.x, 0.999, (double)shift.z, tilt);
            kw_manifold manifold = only_manifold(&above, &below, kw_v3(0.0f, -0.003f, 0.0f));
            assert_true(manifold.on_face);
            assert_near3(manifold.normal, KW_UP, 0.0);
            assert_int_equal(manifold.point_count, 4);
            for (uint32_t i = 0; i < 4; i++) {
                assert_near3(manifold.points[i].on_a, calm.points[i].on_a, 2e-3);
            }
        }
    }
}

TEST(a_corner_hit_brings_the_rest_of_its_face) {
    kw_shape crate = kw_shape_box(kw_splat(1.0f)), floor = kw_shape_box(kw_v3(8e3f, 2.0f, 8e3f));
    kw_placed ground = solid_at(&floor, 0.0, -1.0, 0.0, KW_NO_ROTATION);
    kw_placed falling = solid_at(&crate, 3e3, 3.0, 0.0, kw_quat_exp(kw_v3(0.3f, 0.0f, 0.2f)));
    kw_manifold manifold = only_manifold(&falling, &ground, kw_v3(0.0f, -5.0f, 0.0f));
    assert_int_equal(manifold.point_count, 4);
    for (uint32_t i = 0; i < 4; i++) {
        kw_vec3 corner = kw_abs3(kw_mat3_unapply(&falling.axes, manifold.points[i].on_a));
        assert_near3(corner, kw_splat(0.5f), 1e-5);
        assert_near(manifold.points[i].separation, 3.0f + manifold.points[i].on_a.y, 1e-5);
    }
}

TEST(a_lying_capsule_has_a_point_at_each_end_unless_it_crosses_another) {
    kw_shape log = kw_shape_capsule(0.25f, 2.0f), floor = kw_shape_box(kw_v3(9.0f, 0.5f, 9.0f));
    kw_quat lying = kw_quat_exp(kw_v3(0.0f, 0.0f, 90.0f * DEGREES));
    kw_placed above = solid_at(&log, 0.0, 0.5, 0.0, lying);
    const kw_placed beds[] = {solid_at(&floor, 0.0, 0.0, 0.0, KW_NO_ROTATION),
                              solid_at(&log, 0.0, 0.0, 0.0, lying)};
    for (uint32_t i = 0; i < 4; i++) {
        kw_manifold manifold = i < 2 ? only_manifold(&above, &beds[i], KW_ZERO)
                                     : only_manifold(&beds[i - 2], &above, KW_ZERO);
        assert_int_equal(manifold.point_count, 2);
        assert_near(fabsf(manifold.points[0].on_a.x - manifold.points[1].on_a.x), 2.0, 1e-5);
        assert_near(least_separation(&manifold), 0.0, 1e-6);
    }
    above.axes = kw_mat3_from_quat(kw_quat_turn(lying, kw_v3(0.0f, 0.5f, 0.0f)));
    assert_int_equal(only_manifold(&above, &beds[1], KW_ZERO).point_count, 1);
}

TEST(a_crate_that_falls_flush_beside_another_is_not_caught_by_its_top) {
    kw_shape crate = kw_shape_box(kw_splat(1.0f));
    kw_placed still = solid_at(&crate, 0.0, 0.0, 0.0, KW_NO_ROTATION);
    for (int32_t millimetres = -5; millimetres < 40; millimetres++) {
        kw_placed falling = solid_at(&crate, 1.0 + 1e-3 * millimetres, 1.1, 0.0, KW_NO_ROTATION);
        assert_near3(only_manifold(&falling, &still, kw_v3(0, -0.5f, 0)).normal, KW_LEFT, 1e-6);
    }
}

TEST(coincident_huge_and_tiny_shapes_give_finite_contacts) {
    const float sizes[] = {1e-3f, 1.0f, 1e6f};
    random_source random = {6};
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        kw_shape shapes[2];
        float largest = 0.0f;
        for (uint32_t i = 0; i < 2; i++) {
            float wide = sizes[random_below(&random, 3)];
            float tall = sizes[random_below(&random, 3)];
            largest = kw_max(largest, kw_max(wide, tall));
            const kw_shape choices[] = {kw_shape_box(kw_v3(wide, tall, wide)),
                                        kw_shape_sphere(wide), kw_shape_capsule(wide, tall),
                                        kw_shape_capsule(wide, 0.0f)};
            shapes[i] = choices[random_below(&random, 4)];
        }
        kw_quat turn = trial % 2 == 0 ? KW_NO_ROTATION : random_rotation(&random);
        kw_placed a = solid_at(&shapes[0], 1.0, 2.0, 3.0, turn);
        kw_placed b = solid_at(&shapes[1], 1.0, 2.0, 3.0, trial % 4 < 2 ? turn : KW_NO_ROTATION);
        kw_vec3 travel = kw_scale(random_direction(&random), (float)(trial % 3));
        kw_manifold manifold = only_manifold(&a, &b, travel);
        for (uint32_t i = 0; i < manifold.point_count; i++) {
            assert_at_most(kw_length(manifold.points[i].on_a), 1e7);
            assert_at_most(kw_length(manifold.points[i].on_b), 1e7);
            assert_between(manifold.points[i].separation, -1e7, 1e7);
        }
        // The axes of a shape are floats.
        assert_at_most(least_separation(&manifold), largest * FLT_EPSILON);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_on_a_collision_course_get_a_plane_that_parts_them),
        cmocka_unit_test(a_shape_that_flies_past_another_is_not_hindered),
        cmocka_unit_test(an_overlap_gives_the_shortest_way_out_from_either_side),
        cmocka_unit_test(a_box_and_the_hull_of_its_corners_touch_alike),
        cmocka_unit_test(a_crate_on_a_crate_keeps_its_four_points_as_it_trembles),
        cmocka_unit_test(a_corner_hit_brings_the_rest_of_its_face),
        cmocka_unit_test(a_lying_capsule_has_a_point_at_each_end_unless_it_crosses_another),
        cmocka_unit_test(a_crate_that_falls_flush_beside_another_is_not_caught_by_its_top),
        cmocka_unit_test(coincident_huge_and_tiny_shapes_give_finite_contacts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
