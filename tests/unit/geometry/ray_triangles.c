#include "support/relief.h"

typedef struct expected_hit {
    double fraction;
    kw_vec3 normal;
    uint32_t cell;
} expected_hit;

// Meets the plane of every triangle, then asks if that point is inside it.
static expected_hit brute_force(const relief *ground, const kw_placed *target, kw_point origin,
                                const kw_cast *cast) {
    kw_point start = kw_placed_local(target, kw_move(origin, cast->start));
    kw_point travel = kw_dunapply(&target->axes, kw_widen(cast->travel));
    expected_hit best = {.fraction = KW_CAST_MISS};
    for (uint32_t i = 0; i < RELIEF_TRIANGLES; i++) {
        kw_point c[3];
        for (uint32_t k = 0; k < 3; k++) {
            c[k] = kw_dmul(kw_widen(ground->corners[3 * i + k]), kw_widen(target->shape->scale));
        }
        kw_point front = kw_dunit(kw_area_vector(c[0], c[1], c[2]));
        double climb = kw_ddot(front, travel);
        double fraction = kw_ddot(front, kw_dsub(c[0], start)) / climb;
        kw_point at = kw_dadd_scaled(start, travel, fraction);
        kw_vec3 normal = kw_mat3_apply(&target->axes, kw_narrow(front));
        normal = climb > 0.0 ? kw_neg(normal) : normal;
        bool hits = fraction >= 0.0 && fraction <= 1.0 && fraction < best.fraction &&
                    (climb < 0.0 || target->shape->type == KW_SHAPE_MESH) &&
                    kw_dot(normal, cast->facing) >= cast->min_facing;
        for (uint32_t k = 0; hits && k < 3; k++) {
            hits = kw_ddot(front, kw_area_vector(c[k], c[(k + 1) % 3], at)) >= 0.0;
        }
        best = hits ? (expected_hit){fraction, normal, i / 2} : best;
    }
    return best;
}

// Short or long, some along the grid's axes, and some that take only level ground.
static kw_cast random_ray(random_source *random, const kw_placed *target, float spread) {
    static const kw_vec3 masks[] = {{1, 1, 1}, {1, 1, 1}, {0, 1, 0}, {1, 0, 1}, {0, 1, 1}};
    kw_vec3 start = random_within(random, kw_v3(spread, 1.5f, 0.5f * spread));
    kw_vec3 mask = masks[random_below(random, KW_COUNT_OF(masks))];
    float length = random_below(random, 2) == 0 ? 1.5f : 40.0f;
    kw_vec3 travel = kw_mul(kw_scale(random_direction(random), length), mask);
    kw_cast cast = {.start = kw_mat3_apply(&target->axes, kw_mul(start, target->shape->scale)),
                    .travel = kw_mat3_apply(&target->axes, travel)};
    if (random_below(random, 4) == 0) {
        cast.facing = target->axes.y;
        cast.min_facing = 0.85f;
    }
    return cast;
}

static uint32_t check_batch(const relief *ground, const kw_placed *target, random_source *random) {
    kw_cast casts[4];
    kw_cast_hit hits[4];
    float spread = random_between(random, 0.1f, 16.0f);
    for (int i = 0; i < 4; i++) {
        casts[i] = random_ray(random, target, spread);
        hits[i] = (kw_cast_hit){.fraction = i == 3 ? 0.3f : KW_CAST_MISS};
    }
    uint32_t replaced = kw_cast_against(target, target->origin, casts, 4, hits), count = 0;
    for (uint32_t i = 0; i < 4; i++) {
        expected_hit expected = brute_force(ground, target, target->origin, &casts[i]);
        bool nearer = expected.fraction < (i == 3 ? 0.3 : 2.0);
        assert_int_equal((replaced >> i) & 1U, nearer);
        if (nearer) {
            kw_vec3 point = kw_add_scaled(casts[i].start, casts[i].travel, hits[i].fraction);
            assert_near(hits[i].fraction, expected.fraction, 1e-6);
            assert_near3(hits[i].point, point, 2e-5);
            assert_near3(hits[i].normal, expected.normal, 1e-6);
            assert_int_equal(hits[i].surface, expected.cell + target->shape->surface);
            count++;
        }
    }
    return count;
}

TEST(rays_agree_with_brute_force_at_any_pose_and_scale) {
    relief ground;
    relief_start(&ground, relief_rough, 0.0f);
    random_source random = {1};
    uint32_t hit_count = 0;
    for (int trial = 0; trial < 6000; trial++) {
        kw_shape shape = kw_shape_geometry(ground.forms[trial % 2]);
        kw_placed target = placed_plainly(&shape);
        if (trial % 4 >= 2) {
            shape.scale = kw_add(kw_splat(1.5f), random_within(&random, kw_splat(1.0f)));
            shape.surface = 1000;
            target.origin = kw_widen(random_within(&random, kw_splat(1e5f)));
            target.axes = kw_mat3_from_quat(random_rotation(&random));
        }
        hit_count += check_batch(&ground, &target, &random);
    }
    assert_at_least(hit_count, 4000);
    relief_end(&ground);
}

static float hills(float x, float z) {
    return 900.0f + 0.5f * relief_rough(x, z);
}

TEST(wheel_rays_give_the_same_bits_in_any_batch_and_agree_with_brute_force) {
    relief ground;
    relief_start(&ground, hills, 0.0f);
    random_source random = {6};
    uint32_t hit_count = 0;
    for (uint32_t trial = 0; trial < 1280; trial++) {
        kw_shape shape = kw_shape_geometry(ground.forms[trial % 2]);
        shape.scale = kw_add(kw_splat(1.5f), random_within(&random, kw_splat(0.5f)));
        kw_placed target = placed_plainly(&shape);
        kw_point origin = kw_widen(random_within(&random, kw_v3(16.0f, 0.5f, 6.0f)));
        origin.y += 900.4 * shape.scale.y;
        uint32_t count = 1 + trial / 2 % KW_MAX_CASTS;
        kw_cast casts[KW_MAX_CASTS];
        kw_cast_hit hits[KW_MAX_CASTS];
        for (uint32_t i = 0; i < count; i++) {
            casts[i] = (kw_cast){.start = random_within(&random, kw_v3(2.0f, 0.3f, 2.0f))};
            casts[i].travel = kw_sub(random_within(&random, kw_splat(0.6f)), KW_UP);
            hits[i] = (kw_cast_hit){.fraction = KW_CAST_MISS};
        }
        uint32_t replaced = kw_cast_against(&target, origin, casts, count, hits);
        for (uint32_t i = 0; i < count; i++) {
            kw_cast_hit alone = {.fraction = KW_CAST_MISS};
            uint32_t hit = kw_cast_against(&target, origin, &casts[i], 1, &alone);
            expected_hit expected = brute_force(&ground, &target, origin, &casts[i]);
            assert_int_equal((replaced >> i) & 1U, hit);
            assert_memory_equal(&alone, &hits[i], sizeof alone);
            // As a distance from the ground, since a grazing ray's fraction is ill-defined.
            float closing = hit != 0 ? -kw_dot(casts[i].travel, expected.normal) : 1.0f;
            assert_near((alone.fraction - expected.fraction) * closing, 0.0, 1e-6);
            assert_int_equal(alone.surface, expected.cell);
            hit_count += hit;
        }
    }
    assert_between(hit_count, 5000, 18000);
    relief_end(&ground);
}

TEST(a_ray_in_the_plane_of_a_triangle_does_not_hit_beside_it) {
    random_source random = {7};
    // In the plane x + y + z = 0, where a ray with a start and a travel like these stays.
    const kw_vec3 corners[] = {{0, 0, 0}, {7, -7, 0}, {0, -5, 5}};
    kw_geometry *mesh = loose_mesh(corners, 1, NULL, 0.0f);
    kw_shape shape = kw_shape_geometry(mesh);
    kw_placed target = placed_plainly(&shape);
    for (int trial = 0; trial < 100000; trial++) {
        kw_vec3 a = random_within(&random, kw_splat(20)), b = random_within(&random, kw_splat(40));
        kw_cast cast = {.start = {roundf(a.x), -roundf(a.x) - roundf(a.z), roundf(a.z)},
                        .travel = {roundf(b.x), -roundf(b.x) - roundf(b.z), roundf(b.z)}};
        kw_cast_hit hit = cast_once(&target, cast);
        if (hit.fraction <= 1.0f) {
            assert_at_least(kw_min(hit.point.x, hit.point.z), -1e-4);
            assert_at_most(hit.point.x / 7.0f + hit.point.z / 5.0f, 1.0001);
        }
    }
    kw_geometry_release(mesh);
}

TEST(no_ray_slips_through_an_edge_or_a_vertex) {
    relief ground;
    relief_start(&ground, relief_rough, 0.0f);
    random_source random = {2};
    for (int trial = 0; trial < 200000; trial++) {
        kw_shape shape = kw_shape_geometry(ground.forms[trial % 2]);
        shape.scale = trial % 4 < 2 ? kw_splat(1.0f) : kw_v3(1.1f, 0.7f, 1.3f);
        kw_placed target = placed_plainly(&shape);
        const kw_vec3 *c = &ground.corners[3 * random_below(&random, RELIEF_TRIANGLES)];
        uint32_t k = random_below(&random, 3);
        kw_point from = kw_widen(c[k]), edge = kw_dsub(kw_widen(c[(k + 1) % 3]), from);
        kw_point aim = kw_dadd_scaled(from, edge, random_below(&random, 3) / 3.0);
        // A slanted ray that is aimed at the rim may pass outside it.
        bool inner = fabs(aim.x) < 11.9 && fabs(aim.z) < 4.4;
        if (!inner && trial % 4 >= 2) {
            continue;
        }
        kw_vec3 back = random_within(&random, kw_splat(inner && trial % 3 != 0 ? 0.4f : 0.0f));
        back.y = 1.0f;
        kw_cast cast = {.start = back, .travel = kw_scale(back, -2.0f)};
        kw_cast_hit hit = {.fraction = KW_CAST_MISS};
        kw_cast_against(&target, kw_dmul(aim, kw_widen(shape.scale)), &cast, 1, &hit);
        assert_near(hit.fraction, 0.5, 1e-6);
    }
    relief_end(&ground);
}

static float level(float x, float z) {
    return 0.0f * x * z + 0.25f;
}

TEST(level_ground_is_hit_by_every_ray_that_crosses_it_or_ends_on_it) {
    relief ground;
    relief_start(&ground, level, 0.0f);
    random_source random = {3};
    for (int trial = 0; trial < 40000; trial++) {
        kw_shape shape = kw_shape_geometry(ground.forms[trial % 2]);
        kw_placed target = placed_plainly(&shape);
        kw_cast cast = {.start = random_within(&random, kw_splat(2.0f))};
        cast.travel = random_within(&random, kw_splat(2.0f));
        cast.start.y = 1.25f;
        cast.travel.y = trial % 4 == 0 ? -1.0f : -kw_exp(random_between(&random, 0.01f, 12.0f));
        assert_near(cast_once(&target, cast).fraction, -1.0 / cast.travel.y, 1e-7);
        cast.travel = KW_ZERO;
        assert_near(cast_once(&target, cast).fraction, KW_CAST_MISS, 0.0);
    }
    relief_end(&ground);
}

TEST(a_tilted_triangle_of_kilometres_gives_heights_to_a_micrometre) {
    // The plane y = x / 4 + z / 8.
    const kw_vec3 corners[] = {{-4000, -1500, -4000}, {0, 500, 4000}, {4000, 500, -4000}};
    kw_geometry *mesh = loose_mesh(corners, 1, NULL, 0.0f);
    kw_shape shape = kw_shape_geometry(mesh);
    kw_placed target = placed_plainly(&shape);
    for (int i = 0; i < 1000; i++) {
        double x = 700.0 + 0.0137 * i, z = -900.0 + 0.0071 * i, height = 0.3 + 1e-4 * i;
        kw_cast cast = {.travel = kw_neg(KW_UP)};
        kw_cast_hit hit = {.fraction = KW_CAST_MISS};
        kw_cast_against(&target, (kw_point){x, x / 4 + z / 8 + height, z}, &cast, 1, &hit);
        assert_near(hit.point.y, -height, 1e-7);
    }
    kw_geometry_release(mesh);
}

static kw_vec3 normal_under(const kw_shape *shape, float x, float z) {
    kw_placed target = placed_plainly(shape);
    return cast_once(&target, (kw_cast){.start = {x, 50, z}, .travel = {0, -100, 0}}).normal;
}

static float dome(float x, float z) {
    return sqrtf(400.0f - x * x - z * z) - 20.0f;
}

TEST(smoothing_gives_the_normal_of_the_round_surface_at_any_scale) {
    relief smooth, faceted;
    relief_start(&smooth, dome, 0.5f);
    relief_start(&faceted, dome, 0.0f);
    random_source random = {4};
    float worst_facet = 0.0f;
    for (int trial = 0; trial < 2000; trial++) {
        kw_shape shape = kw_shape_geometry(smooth.forms[trial % 2]);
        shape.scale = trial % 4 < 2 ? kw_splat(1.0f) : kw_v3(2.0f, 0.5f, 1.0f);
        kw_vec3 at = random_within(&random, kw_v3(10.0f, 0.0f, 3.5f)), s = shape.scale;
        kw_vec3 truth =
            kw_direction(kw_v3(at.x / s.x, (dome(at.x, at.z) + 20.0f) / s.y, at.z / s.z), KW_ZERO);
        assert_near3(normal_under(&shape, at.x * s.x, at.z * s.z), truth, 0.005);
        shape.geometry = faceted.forms[trial % 2];
        kw_vec3 facet = normal_under(&shape, at.x * s.x, at.z * s.z);
        worst_facet = kw_max(worst_facet, kw_angle_between(facet, truth));
    }
    assert_at_least(worst_facet, 0.03);
    relief_end(&smooth);
    relief_end(&faceted);
}

static float roof(float x, float z) {
    return 0.0f * z - 0.5f * fabsf(x);
}

TEST(an_edge_is_smoothed_only_if_it_bends_by_less_than_the_smooth_angle) {
    // The ridge bends by 2 atan(1/2) = 0.927.
    relief sharp, round;
    relief_start(&sharp, roof, 0.92f);
    relief_start(&round, roof, 0.93f);
    for (int form = 0; form < 2; form++) {
        kw_shape shape = kw_shape_geometry(sharp.forms[form]);
        assert_near3(normal_under(&shape, 1e-4f, 0.3f), kw_direction(kw_v3(1, 2, 0), KW_UP), 1e-6);
        shape = kw_shape_geometry(round.forms[form]);
        assert_near3(normal_under(&shape, 1e-4f, 0.3f), KW_UP, 1e-4);
    }
    relief_end(&sharp);
    relief_end(&round);
}

TEST(smoothing_ignores_winding_and_serves_both_sides) {
    relief ground;
    relief_start(&ground, dome, 0.5f);
    random_source random = {5};
    for (int i = 0; i < RELIEF_TRIANGLES; i++) {
        kw_vec3 *c = &ground.corners[3 * i], first = c[0];
        uint32_t other = random_below(&random, 3);
        c[0] = c[other];
        c[other] = first;
    }
    kw_geometry *mixed = loose_mesh(ground.corners, RELIEF_TRIANGLES, NULL, 0.5f);
    kw_shape tidy = kw_shape_geometry(ground.forms[0]), shape = kw_shape_geometry(mixed);
    kw_placed target = placed_plainly(&shape);
    for (int trial = 0; trial < 1000; trial++) {
        kw_vec3 at = random_within(&random, kw_v3(12.0f, 0.0f, 4.5f));
        kw_vec3 normal = normal_under(&tidy, at.x, at.z);
        kw_cast rising = {.start = {at.x, -50, at.z}, .travel = {0, 100, 0}};
        assert_near3(normal_under(&shape, at.x, at.z), normal, 1e-6);
        assert_near3(cast_once(&target, rising).normal, kw_neg(normal), 1e-6);
    }
    kw_geometry_release(mixed);
    relief_end(&ground);
}

TEST(triangles_that_coincide_or_differ_vastly_in_size_are_all_found) {
    enum {
        COUNT = 3000
    };
    static kw_vec3 corners[3 * COUNT];
    for (int i = 0; i < COUNT; i++) {
        // Each is a fixed share smaller than the last, which unbalances a tree most, until the
        // last thousand, which are equal.
        float size = 1e6f * kw_exp(-0.015f * (float)(i < 2000 ? i : 2000));
        corners[3 * i] = kw_v3(size, 0.0f, 0.0f);
        corners[3 * i + 1] = kw_v3(0.99f * size, 0.0f, size);
        corners[3 * i + 2] = kw_v3(0.99f * size, 0.0f, -size);
    }
    kw_geometry *mesh = loose_mesh(corners, COUNT, NULL, 0.3f);
    kw_shape shape = kw_shape_geometry(mesh);
    for (int i = 0; i < COUNT; i += 7) {
        assert_near3(normal_under(&shape, 0.995f * corners[3 * i].x, 0.0f), KW_UP, 1e-6);
    }
    kw_geometry_release(mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_agree_with_brute_force_at_any_pose_and_scale),
        cmocka_unit_test(wheel_rays_give_the_same_bits_in_any_batch_and_agree_with_brute_force),
        cmocka_unit_test(a_ray_in_the_plane_of_a_triangle_does_not_hit_beside_it),
        cmocka_unit_test(no_ray_slips_through_an_edge_or_a_vertex),
        cmocka_unit_test(level_ground_is_hit_by_every_ray_that_crosses_it_or_ends_on_it),
        cmocka_unit_test(a_tilted_triangle_of_kilometres_gives_heights_to_a_micrometre),
        cmocka_unit_test(smoothing_gives_the_normal_of_the_round_surface_at_any_scale),
        cmocka_unit_test(an_edge_is_smoothed_only_if_it_bends_by_less_than_the_smooth_angle),
        cmocka_unit_test(smoothing_ignores_winding_and_serves_both_sides),
        cmocka_unit_test(triangles_that_coincide_or_differ_vastly_in_size_are_all_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
