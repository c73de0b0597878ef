#include "geometry/sweep.h"

#include "geometry/triangles.h"
#include "support/solids.h"

#ifndef TRIALS
#define TRIALS 5000
#endif

// A face counts as 1 mm wider on each side, so a point at its corner may be this far off.
#define SEAM 2e-3

static const kw_quat axle_along_x = {0.0f, 0.0f, 0.70710678f, 0.70710678f};

static kw_cast_hit cast_at(const kw_placed *target, kw_point origin, kw_cast cast) {
    kw_cast_hit hit = {.fraction = KW_CAST_MISS};
    uint32_t replaced = kw_cast_shapes_against(target, origin, &cast, 1, &hit);
    assert_int_equal(replaced, hit.fraction <= 1.0f);
    return hit;
}

static kw_placed placed_along(kw_point origin, kw_cast cast, float fraction) {
    kw_point at = kw_dadd_scaled(origin, kw_widen(cast.travel), (double)fraction);
    return solid_at(cast.shape, at.x, at.y, at.z, cast.rotation);
}

static void check_shortest_way_out(random_source *random, const kw_placed *a, const kw_placed *b,
                                   kw_vec3 normal) {
    double gap = solid_gap_along(a, b, normal);
    assert_at_most(gap, 1e-5);
    for (uint32_t i = 0; i < 100; i++) {
        kw_vec3 other = kw_add_scaled(normal, random_direction(random), i % 2 == 0 ? 0.1f : 10.0f);
        assert_at_most(solid_gap_along(a, b, kw_direction(other, normal)), gap + SEAM);
    }
}

TEST(a_cast_aimed_at_a_solid_stops_where_the_two_first_touch) {
    random_source random = {1};
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        kw_shape moving = solid_random(&random, (int32_t)(trial % 5));
        kw_shape still = solid_random(&random, (int32_t)(trial / 5 % 5));
        kw_placed target = solid_at(&still, 90000.0, -20.0, 7.0, random_rotation(&random));
        kw_vec3 away = random_direction(&random);
        kw_point origin = kw_move(target.origin, kw_scale(away, random_between(&random, 0, 6)));
        kw_cast cast = {.shape = &moving, .rotation = random_rotation(&random)};
        kw_placed start = placed_along(origin, cast, 0.0f);
        kw_point from = solid_random_point(&random, &start);
        cast.travel = kw_offset(from, solid_random_point(&random, &target));

        kw_cast_hit hit = cast_at(&target, origin, cast);
        assert_between(hit.fraction, 0.0, 1.0);
        assert_true(kw_sweep_touches(&start, cast.travel, &target));
        assert_near(kw_length(hit.normal), 1.0, 1e-5);
        assert_near(solid_outside(&target, kw_move(origin, hit.point)), 0.0, SEAM);
        kw_placed stopped = placed_along(origin, cast, hit.fraction);
        if (hit.fraction > 0.0f) {
            assert_near(solid_gap_along(&stopped, &target, hit.normal), 0.0, 2e-3);
            assert_near(solid_outside(&stopped, kw_move(origin, hit.point)), 0.0, 2e-4);
            assert_at_most(kw_dot(hit.normal, cast.travel), 0.0);
        } else {
            check_shortest_way_out(&random, &stopped, &target, hit.normal);
        }
        solid_release(&moving);
        solid_release(&still);
    }
}

TEST(a_cast_that_a_plane_keeps_clear_misses) {
    random_source random = {2};
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        kw_shape moving = solid_random(&random, (int32_t)(trial % 5));
        kw_shape still = solid_random(&random, (int32_t)(trial / 5 % 5));
        kw_placed target = solid_at(&still, 0.0, 0.0, 0.0, random_rotation(&random));
        kw_cast cast = {.shape = &moving, .rotation = random_rotation(&random)};
        kw_vec3 normal = random_direction(&random);
        kw_placed start = placed_along(target.origin, cast, 0.0f);
        float lift = (float)(2.0 * SEAM - solid_gap_along(&start, &target, normal));
        cast.travel = kw_scale(kw_flatten(random_direction(&random), normal), 8.0f);
        start.origin = kw_widen(kw_add_scaled(kw_scale(normal, lift), cast.travel, -0.5f));
        assert_true(cast_at(&target, start.origin, cast).fraction == KW_CAST_MISS);
        assert_false(kw_sweep_touches(&start, cast.travel, &target));
        solid_release(&moving);
        solid_release(&still);
    }
}

TEST(a_wheel_feels_no_seam_in_any_flat_ground) {
    const kw_shape grounds[] = {
        solid_tiles(8, 8, 2.0f, 2.0f),     solid_tiles(8, 8, 2.0f, 1.999f),
        solid_tiles(8, 8, 2.0f, 2.01f),    solid_tiles(64, 64, 0.25f, 0.25f),
        solid_tiles(1, 1, 8e3f, 8e3f),     solid_terrain(9, 2.0f, NULL),
        kw_shape_box(kw_v3(8e3f, 2, 8e3f))};
    random_source random = {3};
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        const kw_shape *ground = &grounds[trial % KW_COUNT_OF(grounds)];
        double sunk = ground->type == KW_SHAPE_BOX ? -1.0 : 0.0;
        kw_placed target = solid_at(ground, 0.0, sunk, 0.0, KW_NO_ROTATION);
        float radius = random_between(&random, 0.25f, 0.6f);
        kw_shape wheel = kw_shape_cylinder(radius, trial % 2 == 0 ? 0.25f : 2.0f);
        float yaw = trial % 3 == 0 ? 0.0f : random_between(&random, -KW_PI, KW_PI);
        float camber = trial % 5 == 0 ? random_between(&random, -0.2f, 0.2f) : 0.0f;
        kw_quat leaning = kw_quat_turn(axle_along_x, kw_v3(0.0f, 0.0f, camber));
        kw_cast cast = {.shape = &wheel,
                        .rotation = kw_quat_turn(leaning, kw_v3(0.0f, yaw, 0.0f)),
                        .travel = {0.0f, -1.0f, 0.5f}};
        // Half of them land within a millimetre of a seam.
        float spread = trial % 4 < 2 ? 1e-3f : 3.0f;
        double z = (double)random_between(&random, -spread, spread) - 0.5 * (1.0 - (double)radius);
        kw_point origin = {(double)random_between(&random, -3.0f, 3.0f), 1.0, z};
        kw_placed start = placed_along(origin, cast, 0.0f);

        kw_cast_hit hit = cast_at(&target, origin, cast);
        assert_near(hit.fraction, 1.0 - solid_reach(&start, origin, kw_neg(KW_UP)), 1e-6);
        assert_near3(hit.normal, KW_UP, 0.0);
        if (camber == 0.0f) {
            assert_near3(hit.point, kw_v3(0.0f, -1.0f, 0.5f * hit.fraction), 1e-5);
        }
    }
    for (uint32_t i = 0; i < KW_COUNT_OF(grounds); i++) {
        solid_release(&grounds[i]);
    }
}

static float rough(float x, float z) {
    return 0.5f * kw_sin(1.3f * x) * kw_cos(0.9f * z) + 0.2f * kw_sin(2.1f * z + x);
}

// The least that any of a grid of points on the triangles near a solid is outside it.
static double nearest_ground(const kw_shape *ground, const kw_placed *solid) {
    const uint32_t steps = 12;
    double least = DBL_MAX;
    for (uint32_t index = 0; index < 2 * 8 * 8; index++) {
        kw_point c[3];
        kw_triangle_corners(ground, index, c);
        if (kw_dlength(kw_dsub(c[0], solid->origin)) > 4.0) {
            continue;
        }
        for (uint32_t i = 0; i <= steps; i++) {
            kw_point row = kw_dadd_scaled(c[0], kw_dsub(c[1], c[0]), (double)i / steps);
            for (uint32_t j = 0; i + j <= steps; j++) {
                kw_point point = kw_dadd_scaled(row, kw_dsub(c[2], c[0]), (double)j / steps);
                least = fmin(least, solid_outside(solid, point));
            }
        }
    }
    return least;
}

TEST(a_shape_dropped_on_rough_ground_touches_it_and_is_nowhere_in_it) {
    kw_shape ground = solid_terrain(9, 1.0f, rough);
    kw_placed target = solid_at(&ground, 0.0, 0.0, 0.0, KW_NO_ROTATION);
    random_source random = {4};
    for (uint32_t trial = 0; trial < TRIALS / 10; trial++) {
        kw_shape moving = solid_random(&random, (int32_t)(trial % 5));
        kw_cast cast = {.shape = &moving, .rotation = random_rotation(&random)};
        cast.travel = kw_add(kw_v3(0.0f, -6.0f, 0.0f), random_direction(&random));
        kw_point origin = kw_move((kw_point){0.0, 4.0, 0.0}, random_direction(&random));
        kw_cast_hit hit = cast_at(&target, origin, cast);
        assert_between(hit.fraction, 0.01, 1.0);
        kw_placed stopped = placed_along(origin, cast, hit.fraction);
        assert_near(solid_outside(&stopped, kw_move(origin, hit.point)), 0.0, 2e-4);
        assert_at_least(nearest_ground(&ground, &stopped), -1e-4);
        kw_placed short_of_it = placed_along(origin, cast, hit.fraction - 1e-3f);
        assert_false(kw_sweep_touches(&short_of_it, KW_ZERO, &target));
        assert_true(kw_sweep_touches(&short_of_it, kw_scale(cast.travel, 3e-3f), &target));
        solid_release(&moving);
    }
    solid_release(&ground);
}

TEST(a_wheel_rolls_up_the_edge_of_a_kerb) {
    const float radius = 0.5f, kerb = 0.2f;
    const kw_vec2 profile[] = {{-5.0f, 0.0f}, {0.0f, 0.0f}, {0.0f, kerb}, {5.0f, kerb}};
    const kw_shape grounds[] = {solid_strip(profile, 4, 6.0f), kw_shape_box(kw_v3(6, 2 * kerb, 5))};
    kw_shape wheel = kw_shape_cylinder(radius, 0.3f);
    for (uint32_t trial = 0; trial < 40; trial++) {
        kw_placed target = solid_at(&grounds[trial % 2], 0, 0, 2.5 * (trial % 2), KW_NO_ROTATION);
        float short_by = 0.009f * (float)(trial + 1);
        float rise = sqrtf(radius * radius - short_by * short_by);
        kw_cast cast = {.shape = &wheel, .rotation = axle_along_x, .travel = {0, -1, 0}};
        kw_cast_hit hit = cast_at(&target, (kw_point){0.4, 1.0, (double)-short_by}, cast);
        assert_near(1.0f - hit.fraction, kerb + rise, 1e-6);
        assert_near3(hit.normal, kw_v3(0.0f, rise / radius, -short_by / radius), 1e-3);
    }
    solid_release(&grounds[0]);
}

TEST(a_wheel_that_ignores_a_wall_finds_no_foothold_on_its_inner_edges) {
    const kw_vec2 profile[] = {{-5, 0}, {0, 0}, {0, 0.4f}, {0, 0.8f}, {0, 1.2f}, {0, 4}};
    kw_shape ground = solid_strip(profile, KW_COUNT_OF(profile), 6.0f);
    kw_placed target = solid_at(&ground, 0.0, 0.0, 0.0, KW_NO_ROTATION);
    kw_shape wheel = kw_shape_cylinder(0.4f, 0.3f);
    random_source random = {5};
    for (uint32_t trial = 0; trial < TRIALS / 10; trial++) {
        kw_vec3 yaw = {0.0f, random_between(&random, -KW_PI, KW_PI), 0.0f};
        kw_cast cast = {.shape = &wheel,
                        .rotation = kw_quat_turn(axle_along_x, yaw),
                        .travel = {0.0f, -2.0f, 0.3f},
                        .facing = KW_UP,
                        .min_facing = 0.5f};
        kw_point origin = {0.0, 2.0, (double)random_between(&random, -0.8f, -0.3f)};
        kw_cast_hit hit = cast_at(&target, origin, cast);
        assert_near(hit.fraction, 0.8, 1e-6);
        assert_near3(hit.normal, KW_UP, 0.0);
    }
    solid_release(&ground);
}

TEST(a_mesh_stops_a_shape_from_below_and_a_height_field_does_not) {
    const kw_shape mesh = solid_tiles(4, 4, 1.0f, 1.0f), field = solid_terrain(5, 1.0f, NULL);
    kw_shape ball = kw_shape_sphere(0.5f);
    kw_cast cast = {.shape = &ball, .rotation = KW_NO_ROTATION, .travel = {0.0f, 2.0f, 0.0f}};
    kw_placed target = solid_at(&mesh, 0.0, 0.0, 0.0, KW_NO_ROTATION);
    kw_cast_hit hit = cast_at(&target, (kw_point){0.1, -1.5, 0.2}, cast);
    assert_near(hit.fraction, 0.5, 1e-6);
    assert_near3(hit.normal, kw_neg(KW_UP), 0.0);
    target.shape = &field;
    assert_true(cast_at(&target, (kw_point){0.1, -1.5, 0.2}, cast).fraction == KW_CAST_MISS);
    hit = cast_at(&target, (kw_point){0.1, -0.3, 0.2}, cast);
    assert_near(hit.fraction, 0.0, 0.0);
    assert_near3(hit.normal, KW_UP, 0.0);
    solid_release(&mesh);
    solid_release(&field);
}

TEST(compounds_are_cast_and_hit_by_their_parts) {
    kw_part parts[] = {{kw_shape_sphere(0.5f), {-2.0f, 0.0f, 0.0f}, KW_NO_ROTATION},
                       {kw_shape_box(kw_splat(1.0f)), {2.0f, 1.0f, 0.0f}, KW_NO_ROTATION}};
    parts[1].shape.surface = 7;
    kw_shape pair = kw_shape_geometry(kw_compound_create(parts, 2, NULL, NULL));
    kw_shape doubled = pair;
    doubled.scale = kw_splat(2.0f);
    kw_placed target = solid_at(&doubled, 0.0, 0.0, 0.0, KW_NO_ROTATION);
    kw_cast cast = {.shape = &pair, .rotation = KW_NO_ROTATION, .travel = {0.0f, -10.0f, 0.0f}};
    // The small ball lands on the large box, whose top is at 3.
    kw_cast_hit hit = cast_at(&target, (kw_point){6.0, 10.0, 0.0}, cast);
    assert_near(hit.fraction, 0.65, 1e-6);
    assert_int_equal(hit.surface, 7);
    assert_true(cast_at(&target, (kw_point){0.0, 10.0, 0.0}, cast).fraction == KW_CAST_MISS);
    solid_release(&pair);
}

TEST(a_shape_wholly_inside_a_solid_overlaps_it) {
    kw_shape room = kw_shape_box(kw_splat(1e6f)), speck = kw_shape_cylinder(1e-3f, 0.0f);
    kw_placed outer = solid_at(&room, 0.0, 0.0, 0.0, KW_NO_ROTATION);
    kw_placed inner = solid_at(&speck, 1e5, 2e5, -3e5, axle_along_x);
    assert_true(kw_sweep_touches(&inner, KW_ZERO, &outer));
    assert_true(kw_sweep_touches(&outer, KW_ZERO, &inner));
    inner.origin.x = 5e5 + 0.01;
    assert_false(kw_sweep_touches(&inner, KW_ZERO, &outer));
}

TEST(a_hit_is_replaced_only_by_a_nearer_one) {
    kw_shape floor = kw_shape_box(kw_splat(2.0f)), ball = kw_shape_sphere(0.5f);
    kw_placed target = solid_at(&floor, 0.0, -1.0, 0.0, KW_NO_ROTATION);
    kw_cast cast = {.shape = &ball, .rotation = KW_NO_ROTATION, .travel = {0.0f, -1.0f, 0.0f}};
    const kw_cast casts[] = {cast, cast, {.travel = cast.travel}, cast};
    kw_cast_hit hits[] = {
        {.fraction = 0.4f}, {.fraction = 0.5f}, {.fraction = KW_CAST_MISS}, {.fraction = 0.6f}};
    assert_int_equal(kw_cast_shapes_against(&target, (kw_point){0, 1, 0}, casts, 4, hits),
                     1U << 3U);
    assert_near(hits[3].fraction, 0.5, 0.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cast_aimed_at_a_solid_stops_where_the_two_first_touch),
        cmocka_unit_test(a_cast_that_a_plane_keeps_clear_misses),
        cmocka_unit_test(a_wheel_feels_no_seam_in_any_flat_ground),
        cmocka_unit_test(a_shape_dropped_on_rough_ground_touches_it_and_is_nowhere_in_it),
        cmocka_unit_test(a_wheel_rolls_up_the_edge_of_a_kerb),
        cmocka_unit_test(a_wheel_that_ignores_a_wall_finds_no_foothold_on_its_inner_edges),
        cmocka_unit_test(a_mesh_stops_a_shape_from_below_and_a_height_field_does_not),
        cmocka_unit_test(compounds_are_cast_and_hit_by_their_parts),
        cmocka_unit_test(a_shape_wholly_inside_a_solid_overlaps_it),
        cmocka_unit_test(a_hit_is_replaced_only_by_a_nearer_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
