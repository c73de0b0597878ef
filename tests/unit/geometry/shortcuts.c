// Each short cut in float and in lanes, against the general method or brute force. Define TRIALS
// for a longer run.
#include "geometry/arrival.h"
#include "geometry/clearance.h"
#include "geometry/facets.h"
#include "geometry/patch.h"
#include "geometry/ray.h"
#include "geometry/ray_lanes.h"
#include "geometry/sweep.h"
#include "geometry/sweep_wheel.h"
#include "support/relief.h"
#include "support/solids.h"

#ifndef TRIALS
#define TRIALS 6000
#endif

#define MARGIN 0.05f
// The general method counts a face as 1 mm wider on each side.
#define SEAM 2e-3
#define FAR 1e5f

static const kw_quat axle_along_x = {0.0f, 0.0f, 0.70710678f, 0.70710678f};

static float rolling(float x, float z) {
    return 0.3f * kw_sin(0.4f * x + 0.3f * z) + 0.03f * kw_sin(2.0f * x * z);
}

static float terraced(float x, float z) {
    return 0.25f * floorf(0.2f * x + 0.15f * z);
}

enum {
    LANDS = 4,
    // A height field, a mesh, and a mesh whose vertices are 100 km from its origin.
    FORMS = 3
};

typedef struct lands {
    relief reliefs[LANDS];
    kw_geometry *far[LANDS];
} lands;

static void lands_start(lands *all) {
    relief_height *const heights[LANDS] = {rolling, relief_rough, terraced, rolling};
    for (int i = 0; i < LANDS; i++) {
        relief *ground = &all->reliefs[i];
        relief_start(ground, heights[i], i == LANDS - 1 ? 0.5f : 0.0f);
        for (int k = 0; k < 3 * RELIEF_TRIANGLES; k++) {
            ground->corners[k] = kw_add(ground->corners[k], kw_v3(FAR, 0.0f, -FAR));
        }
        all->far[i] = loose_mesh(ground->corners, RELIEF_TRIANGLES, NULL, 0.0f);
    }
}

static void lands_end(lands *all) {
    for (int i = 0; i < LANDS; i++) {
        relief_end(&all->reliefs[i]);
        kw_geometry_release(all->far[i]);
    }
}

// Some ground, and a point over it or a little past its border, in its own axes.
typedef struct site {
    kw_shape shape;
    kw_point spot;
} site;

static site site_on(const lands *all, random_source *random, uint32_t trial, float height) {
    uint32_t land = trial % LANDS, form = trial / LANDS % FORMS;
    site s = {.shape =
                  kw_shape_geometry(form < 2 ? all->reliefs[land].forms[form] : all->far[land])};
    s.shape.surface = 1000;
    if (trial % 5 == 0) {
        s.shape.scale = kw_add(kw_splat(1.2f), random_within(random, kw_splat(0.5f)));
    }
    kw_vec3 at = random_within(random, kw_v3(13.0f, 0.0f, 5.5f));
    if (trial % 7 == 0) {
        at.z = RELIEF_SPACING.y * floorf(at.z / RELIEF_SPACING.y);
    }
    relief_height *const heights[LANDS] = {rolling, relief_rough, terraced, rolling};
    at.y = heights[land](at.x, at.z);
    kw_point middle = kw_widen(form == 2 ? kw_v3(FAR, 0.0f, -FAR) : KW_ZERO);
    s.spot = kw_dmul(kw_move(middle, at), kw_widen(s.shape.scale));
    s.spot.y += (double)height;
    return s;
}

// Headed any way or along the grid, and tilted a little or not at all.
static kw_quat upright(random_source *random, uint32_t trial, kw_quat from) {
    float yaw = trial % 11 < 2 ? 0.0f : random_between(random, -KW_PI, KW_PI);
    kw_vec3 tilt = trial % 11 % 3 == 0 ? KW_ZERO : random_within(random, kw_splat(0.25f));
    return kw_quat_turn(kw_quat_turn(from, kw_v3(0.0f, yaw, 0.0f)), tilt);
}

TEST(four_rays_in_lanes_find_what_each_finds_in_double) {
    lands all;
    lands_start(&all);
    random_source random = {1};
    uint32_t sure = 0;
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        site s = site_on(&all, &random, trial, 0.5f);
        bool on_mesh = s.shape.type == KW_SHAPE_MESH;
        kw_cast casts[KW_LANES];
        kw_cast_hit hits[KW_LANES];
        for (int i = 0; i < KW_LANES; i++) {
            casts[i] = (kw_cast){.start = random_within(&random, kw_v3(1.5f, 0.5f, (float)i)),
                                 .travel = random_within(&random, kw_splat(0.3f)),
                                 .facing = KW_UP,
                                 .min_facing = trial % 3 == 0 ? 0.9f : -1.0f};
            casts[i].travel.y -= 1.0f;
            hits[i].fraction = trial % 13 == 0 ? 0.5f : KW_CAST_MISS;
        }
        double before = (double)hits[0].fraction;
        kw_settled settled = on_mesh
                                 ? kw_settle_on_mesh(&(kw_placed){.shape = &s.shape}, &s.spot,
                                                     casts, hits, KW_ALL_LANES)
                                 : kw_settle_on_field(&s.shape, &s.spot, casts, hits, KW_ALL_LANES);
        assert_int_equal(settled.replaced & ~settled.sure, 0);
        for (uint32_t left = settled.sure; left != 0; left &= left - 1, sure++) {
            uint32_t i = kw_first_lane(left);
            kw_ray ray = {.start = kw_move(s.spot, casts[i].start),
                          .travel = kw_widen(casts[i].travel),
                          .facing = KW_UP,
                          .min_facing = casts[i].min_facing,
                          .fraction = before};
            (on_mesh ? kw_rays_at_mesh : kw_rays_at_height_field)(&s.shape, &ray, 1);
            assert_int_equal(settled.replaced >> i & 1U, ray.fraction < before);
            assert_near(hits[i].fraction, ray.fraction, 2e-5);
            if (ray.fraction < before) {
                assert_near3(hits[i].normal, ray.normal, 2e-5);
                assert_int_equal(hits[i].surface, s.shape.surface + ray.surface);
            }
        }
    }
    assert_at_least(sure, 0.7 * KW_LANES * TRIALS);
    lands_end(&all);
}

TEST(a_wheel_in_lanes_stops_where_the_general_sweep_does) {
    lands all;
    lands_start(&all);
    random_source random = {2};
    uint32_t easy = 0, on_edges = 0, unlike = 0;
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        site s = site_on(&all, &random, trial, random_between(&random, 0.4f, 1.6f));
        kw_quat turn = trial % 17 == 0 ? random_rotation(&random) : KW_NO_ROTATION;
        kw_placed target = solid_at(&s.shape, 1e5, -30.0, 7.0, turn);
        kw_mat3 back = kw_mat3_transpose(&target.axes);
        kw_point origin = kw_dadd(target.origin, kw_dunapply(&back, s.spot));
        if (trial % 17 == 0 && fabs(s.spot.x) > 1e3) {
            continue;
        }
        float radius = random_between(&random, 0.2f, 0.5f);
        kw_shape wheel = kw_shape_cylinder(radius, random_between(&random, 0.0f, 1.2f));
        kw_quat rotation = upright(&random, trial, axle_along_x);
        kw_vec3 travel = random_within(&random, kw_splat(trial % 11 == 0 ? 0.0f : 0.5f));
        travel.y -= 1.2f;
        kw_cast cast = {&wheel,        kw_quat_mul(turn, rotation),
                        KW_ZERO,       kw_rotate(turn, travel),
                        target.axes.y, trial % 3 == 0 ? 0.9f : 0.5f};
        kw_cast_hit quick = {.fraction = KW_CAST_MISS}, general = quick;
        uint32_t replaced = kw_cast_against(&target, origin, &cast, 1, &quick);
        assert_int_equal(replaced, quick.fraction <= 1.0f);
        (void)kw_cast_pieces(&target, origin, &cast, &general);

        kw_mat3 axes = kw_mat3_from_quat(rotation);
        kw_mover mover = {s.spot, &axes, {wheel.radius, 0.5f * wheel.length, wheel.radius}, travel};
        kw_wheel_hit found;
        easy += kw_sweep_wheel(&s.shape, &mover, &found);
        if (fabsf(quick.fraction - general.fraction) > 2e-5f ||
            (replaced != 0 && (kw_length(kw_sub(quick.normal, general.normal)) > 0.021f ||
                               quick.on_edge != general.on_edge))) {
            // Within a millimetre of an edge, the general sweep takes the face.
            unlike++;
        }
        if (replaced != 0 && general.fraction <= 1.0f && quick.fraction > 0.0f) {
            assert_near(quick.fraction, general.fraction, SEAM);
            kw_point at = kw_dadd_scaled(origin, kw_widen(cast.travel), (double)quick.fraction);
            kw_placed stopped = solid_at(&wheel, at.x, at.y, at.z, cast.rotation);
            assert_near(solid_outside(&stopped, kw_move(origin, quick.point)), 0.0, 2e-4);
            assert_int_equal(quick.surface / 1000, 1);
            on_edges += quick.on_edge;
        }
    }
    assert_at_least(easy, 0.5 * TRIALS);
    assert_at_least(on_edges, 0.1 * TRIALS);
    assert_at_most(unlike, 0.003 * TRIALS);
    lands_end(&all);
}

// As kw_arrival::lateness, by the exact method. It is above 1 if they never touch.
static double true_lateness(const site *s, uint32_t index, const kw_convex *piece,
                            kw_point travel) {
    kw_triangle triangle = kw_triangle_at(&s->shape, s->spot, index);
    kw_convex target;
    kw_convex_from_triangle(&target, &triangle, false);
    kw_touch touch;
    if (kw_dlength(target.center) > 7.0 || !kw_touch_first(piece, &target, travel, 1.0, &touch)) {
        return 2.0;
    }
    return touch.fraction > 0.0 ? touch.fraction : kw_touch_at_start(piece, &target).gap;
}

TEST(every_triangle_that_a_piece_touches_is_listed_and_no_later_than_it_is_touched) {
    lands all;
    lands_start(&all);
    random_source random = {3};
    uint32_t touched = 0, listed = 0;
    for (uint32_t trial = 0; trial < TRIALS / 10; trial++) {
        site s = site_on(&all, &random, trial, random_between(&random, 0.0f, 2.0f));
        kw_shape solid = solid_random(&random, (int32_t)(trial / 12 % 5));
        kw_mat3 axes = kw_mat3_from_quat(upright(&random, trial, KW_NO_ROTATION));
        kw_point travel = kw_widen(random_within(&random, kw_splat(trial % 9 == 0 ? 0.0f : 1.0f)));
        kw_convex piece;
        kw_convex_from_piece(&piece, &solid, 0, kw_widen(KW_ZERO), &axes);
        kw_arrival arrivals[KW_MAX_ARRIVALS];
        uint32_t count = kw_list_arrivals(&s.shape, s.spot, &piece, travel, 2e-4, arrivals);
        for (uint32_t index = 0; count != KW_NONE && index < RELIEF_TRIANGLES; index++) {
            double truth = true_lateness(&s, index, &piece, travel), bound = 2.0;
            for (uint32_t i = 0; i < count; i++) {
                bound = arrivals[i].triangle == index ? (double)arrivals[i].lateness : bound;
            }
            assert_at_most(bound, truth);
            if (solid.type <= KW_SHAPE_SPHERE) {
                touched += truth <= 1.0;
                listed += bound <= 1.0;
            }
        }
        solid_release(&solid);
    }
    assert_at_least(touched, 0.05 * TRIALS);
    assert_at_most(listed, 1.05 * touched);
    lands_end(&all);
}

TEST(a_shape_is_called_clear_of_the_ground_only_if_it_makes_no_contact) {
    lands all;
    lands_start(&all);
    random_source random = {4};
    uint32_t clear = 0;
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        site s = site_on(&all, &random, trial, random_between(&random, 0.2f, 2.0f));
        kw_shape solid = solid_random(&random, trial % 13 < 10 ? KW_SHAPE_BOX : KW_SHAPE_HULL);
        kw_quat rolled = trial % 19 == 0 ? random_rotation(&random) : KW_NO_ROTATION;
        kw_placed ground = solid_at(&s.shape, -1e5, 500.0, 1e5, KW_NO_ROTATION);
        kw_point at = kw_dadd(ground.origin, s.spot);
        kw_placed a = solid_at(&solid, at.x, at.y, at.z, upright(&random, trial, rolled));
        kw_approach_path path = {random_within(&random, kw_splat(0.4f)), MARGIN};
        kw_manifold manifolds[KW_MAX_MANIFOLDS];
        uint32_t count = kw_collide_pieces(&a, &ground, path, manifolds);
        assert_int_equal(kw_collide(&a, &ground, &path, manifolds), count);
        if (kw_stays_clear(&a, &ground, &path)) {
            clear++;
            assert_false(kw_sweep_touches(&a, path.travel, &ground));
        }
        solid_release(&solid);
    }
    assert_at_least(clear, 0.2 * TRIALS);
    lands_end(&all);
}

TEST(a_height_field_stores_the_active_edges_that_each_triangle_finds_alone) {
    lands all;
    lands_start(&all);
    for (uint32_t trial = 0; trial < LANDS * RELIEF_TRIANGLES; trial++) {
        const kw_geometry *field = all.reliefs[trial % LANDS].forms[0];
        assert_int_equal(field->height_field->active[trial / LANDS],
                         kw_facet_active(field, trial / LANDS, (kw_point){1.0, 1.0, 1.0}));
    }
    lands_end(&all);
}

static bool has_point(const kw_manifold *manifold, const kw_manifold_point *point) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < manifold->point_count; i++) {
        const kw_manifold_point *own = &manifold->points[i];
        least = kw_min(least, kw_length(kw_sub(own->on_a, point->on_a)) +
                                  kw_length(kw_sub(own->on_b, point->on_b)) +
                                  fabsf(own->separation - point->separation));
    }
    return least < 1e-3f;
}

TEST(two_boxes_in_lanes_get_the_manifold_that_the_general_method_gives) {
    random_source random = {5};
    uint32_t patches = 0, ties = 0;
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        kw_shape box_a = solid_random(&random, KW_SHAPE_BOX);
        kw_shape box_b = solid_random(&random, KW_SHAPE_BOX);
        box_a.surface = 3;
        box_b.surface = 4;
        kw_quat turn = trial % 2 == 0 ? KW_NO_ROTATION : random_rotation(&random);
        kw_placed b = solid_at(&box_b, -1e5, 3.0, 1e5, turn);
        kw_placed a = solid_at(&box_a, -1e5, 3.0, 1e5,
                               kw_quat_mul(turn, upright(&random, trial, KW_NO_ROTATION)));
        const kw_vec3 normals[] = {b.axes.x, kw_neg(b.axes.y), a.axes.z, kw_neg(a.axes.x)};
        kw_vec3 normal = normals[trial / 2 % 4];
        a.origin = kw_move(a.origin, random_within(&random, kw_splat(0.7f)));
        float lift =
            random_between(&random, -0.03f, 0.08f) - (float)solid_gap_along(&a, &b, normal);
        a.origin = kw_move(a.origin, kw_scale(normal, lift));
        kw_approach_path path = {random_within(&random, kw_splat(0.03f)), MARGIN};

        kw_manifold quick[KW_MAX_MANIFOLDS], general[KW_MAX_MANIFOLDS];
        uint32_t count = kw_collide(&a, &b, &path, quick);
        assert_int_equal(kw_collide_pieces(&a, &b, path, general), count);
        kw_patch patch = {0};
        patches += kw_patch_boxes(&patch, &a, &b, &path, 0.02f) == KW_SHORTCUT_PATCH;
        if (count == 0) {
            continue;
        }
        assert_int_equal(quick->surface_a, general->surface_a);
        assert_int_equal(quick->surface_b, general->surface_b);
        assert_near(quick->shallow, general->shallow, 0.0);
        bool alike = kw_length(kw_sub(quick->normal, general->normal)) < 1e-5f &&
                     quick->on_face == general->on_face;
        // Which four of more corners are kept depends on the axes that they are given in.
        if (trial % 2 == 0 || patch.count <= KW_MANIFOLD_POINTS) {
            alike = alike && quick->point_count == general->point_count;
            for (uint32_t i = 0; i < general->point_count; i++) {
                alike = alike && has_point(quick, &general->points[i]);
            }
        }
        ties += !alike;
    }
    // Rounding decides between two faces, or two corners, that are equally good.
    assert_at_most(ties, 2e-4 * TRIALS);
    assert_at_least(patches, 0.2 * TRIALS);
}

static void a_memo_finds_the_leaves_that_a_search_from_the_root_does_in_their_order(void **state) {
    (void)state;
    lands all;
    lands_start(&all);
    random_source random = {1};
    kw_bvh_memo memo = {0};
    kw_vec3 centre = kw_v3(FAR, 0.0f, -FAR);
    uint32_t leaves = 0, kept = 0;
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        // A box that wanders, changes its size now and then, and moves from one mesh to another.
        const kw_geometry *ground = all.far[trial / 100 % LANDS];
        centre = random_within(&random, kw_splat(0.2f)).x > 0.19f ? kw_v3(FAR, 0.0f, -FAR) : centre;
        centre = kw_add(centre, random_within(&random, kw_v3(0.05f, 0.02f, 0.05f)));
        kw_bounds box = kw_bounds_grow((kw_bounds){centre, centre}, trial % 100 < 90 ? 0.7f : 4.0f);
        uint32_t expected[KW_BVH_FEW], found[KW_BVH_FEW];
        uint32_t count = kw_bvh_gather(ground->mesh->nodes, 0, &box, expected);
        kept += memo.count != KW_NONE && kw_bounds_contain(&memo.roomy, &box);
        assert_int_equal(kw_bvh_recall(ground->mesh->nodes, ground->hash, &box, &memo, found),
                         count);
        if (count != KW_NONE) {
            assert_memory_equal(found, expected, count * sizeof *found);
            leaves += count;
        }
    }
    assert_at_least(leaves, TRIALS);
    assert_at_least(kept, 0.5 * TRIALS);
    lands_end(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_rays_in_lanes_find_what_each_finds_in_double),
        cmocka_unit_test(a_wheel_in_lanes_stops_where_the_general_sweep_does),
        cmocka_unit_test(
            every_triangle_that_a_piece_touches_is_listed_and_no_later_than_it_is_touched),
        cmocka_unit_test(a_shape_is_called_clear_of_the_ground_only_if_it_makes_no_contact),
        cmocka_unit_test(a_height_field_stores_the_active_edges_that_each_triangle_finds_alone),
        cmocka_unit_test(two_boxes_in_lanes_get_the_manifold_that_the_general_method_gives),
        cmocka_unit_test(a_memo_finds_the_leaves_that_a_search_from_the_root_does_in_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
