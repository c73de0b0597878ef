// Rays, bounds, mass and drawing of solid shapes, against signed distances written out here.
#include "support/relief.h"

#include "geometry/store.h"

enum {
    SOLIDS = 6
};

// The hull is the pyramid |x| + |z| <= 1 - y over y = 0.
static const kw_vec3 pyramid[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}};

typedef struct gallery {
    kw_geometry *compound;
    kw_part parts[3];
    kw_shape shapes[SOLIDS];
} gallery;

static gallery open_gallery(void) {
    random_source random = {1};
    kw_geometry *hull = kw_hull_create(pyramid, KW_COUNT_OF(pyramid), NULL, NULL);
    gallery g = {.shapes = {kw_shape_box(kw_v3(1.0f, 2.0f, 0.6f)), kw_shape_sphere(0.8f),
                            kw_shape_capsule(0.5f, 1.2f), kw_shape_cylinder(0.7f, 0.9f),
                            kw_shape_geometry(hull)}};
    g.shapes[4].scale = kw_v3(1.2f, 1.5f, 0.7f);
    for (uint32_t i = 0; i < 3; i++) {
        g.parts[i] = (kw_part){g.shapes[2 * i],
                               {2.8f * (float)i - 2.0f, 0.3f * (float)i, 0.2f},
                               random_rotation(&random)};
        g.parts[i].shape.surface = i;
    }
    g.compound = kw_compound_create(g.parts, 3, NULL, NULL);
    // The compound keeps it alive.
    kw_geometry_release(hull);
    g.shapes[5] = kw_shape_geometry(g.compound);
    g.shapes[5].scale = kw_splat(0.5f);
    return g;
}

// Negative inside, and never more than the distance outside.
static float convex_gap(const kw_shape *shape, kw_vec3 p) {
    kw_vec3 a = kw_abs3(p), s = shape->scale;
    float across = kw_length(kw_v3(p.x, 0.0f, p.z)), along = a.y - 0.5f * shape->length;
    if (shape->type == KW_SHAPE_BOX) {
        kw_vec3 beyond = kw_add_scaled(a, shape->box, -0.5f);
        return kw_max(beyond.x, kw_max(beyond.y, beyond.z));
    }
    if (shape->type == KW_SHAPE_CYLINDER) {
        return kw_max(across - shape->radius, along);
    }
    if (shape->type == KW_SHAPE_HULL) {
        kw_vec3 slope = kw_v3(1.0f / s.x, 1.0f / s.y, 1.0f / s.z);
        return kw_max(-p.y, (kw_dot(slope, kw_v3(a.x, p.y, a.z)) - 1.0f) / kw_length(slope));
    }
    return kw_length(kw_v3(across, kw_max(along, 0.0f), 0.0f)) - shape->radius;
}

static float gap(const gallery *g, const kw_shape *shape, kw_vec3 p) {
    if (shape->type != KW_SHAPE_COMPOUND) {
        return convex_gap(shape, p);
    }
    float least = FLT_MAX, scale = shape->scale.x;
    for (const kw_part *part = g->parts; part < g->parts + 3; part++) {
        kw_vec3 local = kw_unrotate(part->rotation, kw_sub(kw_scale(p, 1 / scale), part->offset));
        least = kw_min(least, scale * convex_gap(&part->shape, local));
    }
    return least;
}

// Returns whether it hit.
static bool check_ray(const gallery *g, const kw_placed *target, kw_vec3 start, kw_vec3 travel) {
    kw_cast_hit hit = cast_once(target, (kw_cast){.start = kw_mat3_apply(&target->axes, start),
                                                  .travel = kw_mat3_apply(&target->axes, travel)});
    for (int step = 0; step <= 100; step++) {
        float fraction = kw_min(hit.fraction, 1.0f) * 0.01f * (float)step;
        assert_at_least(gap(g, target->shape, kw_add_scaled(start, travel, fraction)), -1e-5);
    }
    if (hit.fraction > 1.0f) {
        return false;
    }
    kw_vec3 point = kw_mat3_unapply(&target->axes, hit.point);
    kw_vec3 normal = kw_mat3_unapply(&target->axes, hit.normal);
    assert_near3(point, kw_add_scaled(start, travel, hit.fraction), 1e-5);
    assert_near(gap(g, target->shape, point), 0.0, 1e-5);
    // The gap grows at the full rate only along the true normal.
    assert_near(gap(g, target->shape, kw_add_scaled(point, normal, 0.02f)), 0.02, 1e-5);
    return true;
}

TEST(a_ray_stops_at_the_first_point_of_the_surface) {
    gallery g = open_gallery();
    random_source random = {2};
    for (int s = 0; s < SOLIDS; s++) {
        int hit_count = 0;
        for (int trial = 0; trial < 3000; trial++) {
            kw_placed target = placed_plainly(&g.shapes[s]);
            kw_vec3 start = random_within(&random, kw_splat(2.0f));
            kw_vec3 travel = kw_sub(random_within(&random, kw_splat(1.0f)), start);
            if (trial % 2 == 0) {
                target.axes = kw_mat3_from_quat(random_rotation(&random));
            } else if (trial % 3 == 0) {
                travel = kw_mul(travel, trial % 4 == 1 ? KW_UP : KW_LEFT);
            }
            if (gap(&g, &g.shapes[s], start) > 1e-3f) {
                hit_count += check_ray(&g, &target, start, travel) ? 1 : 0;
            }
        }
        assert_between(hit_count, 100, 2500);
    }
    kw_geometry_release(g.compound);
}

TEST(a_ray_passes_out_of_a_solid_that_it_starts_in) {
    gallery g = open_gallery();
    random_source random = {3};
    for (int trial = 0; trial < 20000; trial++) {
        kw_placed target = placed_plainly(&g.shapes[trial % (SOLIDS - 1)]);
        kw_cast cast = {.start = random_within(&random, kw_splat(1.1f))};
        cast.travel = kw_scale(random_direction(&random), 5.0f);
        if (convex_gap(target.shape, cast.start) < -1e-5f) {
            assert_near(cast_once(&target, cast).fraction, KW_CAST_MISS, 0.0);
        }
    }
    kw_geometry_release(g.compound);
}

TEST(a_ray_goes_on_through_a_part_that_faces_the_wrong_way) {
    kw_part parts[] = {{kw_shape_box(kw_v3(0.1f, 4, 4)), {1, 2, 0}, KW_NO_ROTATION},
                       {kw_shape_box(kw_v3(10, 1, 10)), {0, -0.5f, 0}, KW_NO_ROTATION}};
    parts[0].shape.surface = 1;
    parts[1].shape.surface = 2;
    kw_geometry *compound = kw_compound_create(parts, 2, NULL, NULL);
    kw_shape shape = kw_shape_geometry(compound);
    shape.surface = 10;
    kw_placed target = placed_plainly(&shape);
    kw_cast cast = {.start = {0, 2, 0}, .travel = {4, -4, 0}};
    assert_int_equal(cast_once(&target, cast).surface, 11);
    cast.facing = KW_UP;
    cast.min_facing = 0.5f;
    assert_int_equal(cast_once(&target, cast).surface, 12);
    assert_near3(cast_once(&target, cast).point, kw_v3(2, 0, 0), 1e-6);
    kw_geometry_release(compound);
}

TEST(a_box_of_kilometres_gives_heights_to_a_micrometre) {
    kw_shape shape = kw_shape_box(kw_splat(8000.0f));
    kw_placed target = placed_plainly(&shape);
    target.origin = (kw_point){1e5, -4000.0, 0.0};
    kw_cast cast = {.start = {0.9f, 0.1f, 1.5f}, .travel = {0.2f, -1.0f, 0.1f}};
    kw_cast_hit hit = {.fraction = KW_CAST_MISS};
    kw_point origin = {103000.0, 0.4123456, -3500.0};
    assert_int_equal(kw_cast_against(&target, origin, &cast, 1, &hit), 1);
    assert_near(hit.point.y, -origin.y, 1e-7);
    // The same hit is no nearer.
    assert_int_equal(kw_cast_against(&target, origin, &cast, 1, &hit), 0);
}

typedef struct sums {
    double count;
    kw_point first, second[3];
} sums;

// Samples the bounds evenly, with steps that share no measure so that no face lines up with them.
static sums integrate(const gallery *g, const kw_shape *shape, kw_vec3 center, int count) {
    kw_bounds box = kw_shape_bounds(shape);
    sums sum = {0};
    for (int i = 0; i < count; i++) {
        kw_point share = {fmod(i * 0.8191725134, 1), fmod(i * 0.6710436067, 1),
                          fmod(i * 0.5497004779, 1)};
        kw_vec3 p = kw_add(box.lower, kw_mul(kw_sub(box.upper, box.lower), kw_narrow(share)));
        if (gap(g, shape, p) < 0.0f) {
            kw_point r = kw_widen(kw_sub(p, center));
            const kw_point axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
            sum.count++;
            sum.first = kw_dadd(sum.first, r);
            for (int k = 0; k < 3; k++) {
                sum.second[k] = kw_dadd(sum.second[k], kw_dcross(r, kw_dcross(axes[k], r)));
            }
        }
    }
    return sum;
}

TEST(mass_properties_agree_with_numerical_integration) {
    const int samples = 400000;
    gallery g = open_gallery();
    for (const kw_shape *shape = g.shapes; shape < g.shapes + SOLIDS; shape++) {
        kw_mass_properties mass = kw_shape_mass(shape);
        sums sum = integrate(&g, shape, mass.center, samples);
        kw_vec3 half = kw_bounds_half_size(kw_shape_bounds(shape));
        double tolerance = 0.004 * mass.inertia.z.z, weight = 1.0 / sum.count;
        assert_near(8.0 * half.x * half.y * half.z * sum.count / samples / mass.volume, 1.0, 0.004);
        assert_near3(kw_narrow(kw_dscale(sum.first, weight)), KW_ZERO, 0.004);
        assert_near3(mass.inertia.x, kw_narrow(kw_dscale(sum.second[0], weight)), tolerance);
        assert_near3(mass.inertia.y, kw_narrow(kw_dscale(sum.second[1], weight)), tolerance);
        assert_near3(mass.inertia.z, kw_narrow(kw_dscale(sum.second[2], weight)), tolerance);
    }
    assert_near(kw_shape_mass(&g.shapes[5]).inner_radius, 0.5 * 0.3, 1e-6);
    kw_geometry_release(g.compound);
}

TEST(a_stretched_cube_far_from_its_origin_has_the_mass_of_that_box) {
    kw_vec3 points[8];
    for (int i = 0; i < 8; i++) {
        points[i] = kw_v3(i % 2 == 0 ? 1000 : 1001, i < 4 ? 0 : 1, i % 4 < 2 ? 0 : 1);
    }
    kw_geometry *hull = kw_hull_create(points, 8, NULL, NULL);
    kw_shape shape = kw_shape_geometry(hull);
    shape.scale = kw_v3(2.0f, 0.5f, 3.0f);
    kw_mass_properties mass = kw_shape_mass(&shape);
    assert_near(mass.volume, 3.0, 1e-6);
    assert_near(mass.inner_radius, 0.25, 1e-6);
    assert_near3(mass.center, kw_v3(2001.0f, 0.25f, 1.5f), 1e-6);
    assert_near3(mass.inertia.x, kw_v3((0.25f + 9.0f) / 12.0f, 0, 0), 1e-6);
    assert_near3(mass.inertia.y, kw_v3(0, (4.0f + 9.0f) / 12.0f, 0), 1e-6);
    kw_geometry_release(hull);
}

typedef struct sketch {
    const gallery *gallery;
    const kw_placed *placed;
    kw_bounds bounds;
    int lines;
} sketch;

static void trace_line(void *context, kw_point from, kw_point to, uint32_t color) {
    sketch *s = context;
    const kw_point ends[] = {from, to};
    assert_int_equal(color, 0x123456);
    for (int i = 0; i < 2; i++) {
        kw_vec3 local = kw_narrow(kw_placed_local(s->placed, ends[i]));
        assert_near(gap(s->gallery, s->placed->shape, local), 0.0, 1e-5);
        s->bounds = kw_bounds_include(s->bounds, kw_offset(s->placed->origin, ends[i]));
    }
    s->lines++;
}

TEST(a_wire_frame_lies_on_the_surface_and_within_the_bounds_of_a_cast) {
    // Circles have 24 lines.
    const int lines[SOLIDS] = {12, 3 * 24, 4 * 24 + 4, 2 * 24 + 4, 8, 12 + 4 * 24 + 4 + 8};
    gallery g = open_gallery();
    random_source random = {4};
    for (int trial = 0; trial < 20 * SOLIDS; trial++) {
        kw_cast cast = {.shape = &g.shapes[trial % SOLIDS], .rotation = random_rotation(&random)};
        kw_placed placed = {cast.shape, {1e5, 2.0, 3.0}, kw_mat3_from_quat(cast.rotation), NULL};
        sketch s = {&g, &placed, KW_NO_BOUNDS, 0};
        kw_shape_draw(&placed, &(kw_drawer){.line = trace_line, .context = &s}, 0x123456);
        assert_int_equal(s.lines, lines[trial % SOLIDS]);

        cast.travel = random_direction(&random);
        kw_bounds drawn = kw_bounds_sweep(s.bounds, cast.travel);
        kw_bounds bounds = kw_bounds_grow(kw_cast_bounds(&cast), 1e-5f);
        // Between its three circles, the sphere stands out by 1 - sqrt(2/3) cos(7.5 degrees).
        kw_bounds loose = kw_bounds_grow(drawn, 0.191f * g.shapes[1].radius);
        assert_true(kw_bounds_contain(&bounds, &drawn));
        assert_true(kw_shape_uses_geometry(cast.shape) || kw_bounds_contain(&loose, &bounds));
    }
    kw_geometry_release(g.compound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_stops_at_the_first_point_of_the_surface),
        cmocka_unit_test(a_ray_passes_out_of_a_solid_that_it_starts_in),
        cmocka_unit_test(a_ray_goes_on_through_a_part_that_faces_the_wrong_way),
        cmocka_unit_test(a_box_of_kilometres_gives_heights_to_a_micrometre),
        cmocka_unit_test(mass_properties_agree_with_numerical_integration),
        cmocka_unit_test(a_stretched_cube_far_from_its_origin_has_the_mass_of_that_box),
        cmocka_unit_test(a_wire_frame_lies_on_the_surface_and_within_the_bounds_of_a_cast),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
