// Manifolds against ground that is made of many pieces.
#include "geometry/collide.h"

#include "geometry/precise.h"
#include "support/solids.h"

#ifndef TRIALS
#define TRIALS 3000
#endif

#define MARGIN 0.05f
#define SHALLOW 0.02
#define TICK (1.0f / 60.0f)
#define MAX_BODIES 16
#define MAX_FOUND (MAX_BODIES * KW_MAX_MANIFOLDS)

typedef struct level {
    uint32_t count;
    kw_placed bodies[MAX_BODIES];
} level;

typedef struct contacts {
    uint32_t count;
    kw_manifold manifolds[MAX_FOUND];
    const kw_placed *bodies[MAX_FOUND];
} contacts;

static bool is_hidden(const contacts *all, uint32_t index, const bool *barred) {
    for (uint32_t s = 0; s < all->count; s++) {
        if (all->bodies[s] != all->bodies[index] && all->manifolds[s].on_face &&
            (barred == NULL || !barred[s]) &&
            kw_manifold_is_hidden(&all->manifolds[index], all->bodies[index], &all->manifolds[s],
                                  all->bodies[s]->origin)) {
            return true;
        }
    }
    return false;
}

// What a solver would be given.
static const contacts *collide_level(const kw_placed *a, kw_vec3 travel, const level *ground) {
    static contacts all, seen;
    all.count = seen.count = 0;
    for (uint32_t i = 0; i < ground->count; i++) {
        uint32_t count = kw_collide(a, &ground->bodies[i], &(kw_approach_path){travel, MARGIN},
                                    &all.manifolds[all.count]);
        while (count-- > 0) {
            all.bodies[all.count++] = &ground->bodies[i];
        }
    }
    bool suspect[MAX_FOUND] = {false};
    for (uint32_t i = 0; i < all.count; i++) {
        suspect[i] = is_hidden(&all, i, NULL);
    }
    for (uint32_t i = 0; i < all.count; i++) {
        if (!is_hidden(&all, i, suspect)) {
            seen.manifolds[seen.count++] = all.manifolds[i];
        }
    }
    return &seen;
}

static level single(const kw_shape *shape) {
    return (level){1, {solid_at(shape, 0.0, 0.0, 0.0, KW_NO_ROTATION)}};
}

// The least separation among the manifolds that have this normal.
static float separation_along(const contacts *found, kw_vec3 normal) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < found->count; i++) {
        const kw_manifold *manifold = &found->manifolds[i];
        for (uint32_t k = 0; k < manifold->point_count; k++) {
            bool along = kw_length(kw_sub(manifold->normal, normal)) < 1e-3f;
            least = along ? kw_min(least, manifold->points[k].separation) : least;
        }
    }
    return least;
}

static kw_shape random_slider(random_source *random, uint32_t trial) {
    const int32_t types[] = {KW_SHAPE_BOX, KW_SHAPE_SPHERE, KW_SHAPE_CAPSULE, KW_SHAPE_HULL};
    return trial % 7 < 3 ? kw_shape_box(kw_v3(1.8f, 0.7f, 4.0f))
                         : solid_random(random, types[trial % 7 - 3]);
}

// Slides and lands shapes on ground whose top is the plane through zero with the axes of `turn`.
static void check_glides(const level *ground, kw_quat turn, uint64_t seed) {
    random_source random = {seed};
    kw_vec3 up = kw_rotate(turn, KW_UP);
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        kw_shape shape = random_slider(&random, trial);
        float yaw = trial % 2 == 0 ? 0.0f : random_between(&random, -KW_PI, KW_PI);
        kw_quat own = trial % 5 == 0 ? random_rotation(&random) : kw_quat_exp(kw_v3(0, yaw, 0));
        kw_placed a = solid_at(&shape, 0.0, 0.0, 0.0, kw_quat_mul(turn, own));
        bool landing = trial % 3 == 0;
        float speed = trial % 4 < 2 ? 0.5f : random_between(&random, 0.5f, 40.0f);
        kw_vec3 travel = kw_scale(kw_v3(0.0f, landing ? -5.0f : -0.16f, speed), TICK);
        float height = random_between(&random, -0.005f, landing ? 0.08f : 0.002f);
        float x = random_between(&random, -2.0f, 2.0f);
        float z = random_between(&random, -2.5f, 2.5f);
        if (trial % 11 < 5) {
            // Its nose is about to cross the seam at z = 0.
            kw_vec3 forward = kw_rotate(turn, KW_FORWARD);
            z = 0.01f * z - (float)solid_reach(&a, a.origin, forward);
        }
        float y = height + (float)solid_reach(&a, a.origin, kw_neg(up));
        a.origin = kw_widen(kw_rotate(turn, kw_v3(x, y, z)));

        const contacts *found = collide_level(&a, kw_rotate(turn, travel), ground);
        for (uint32_t i = 0; i < found->count; i++) {
            assert_near3(found->manifolds[i].normal, up, 1e-5);
        }
        // A corner that lands just past a seam may be held by the tile before, a little higher up.
        assert_between(separation_along(found, up) - height, -1e-5, SHALLOW);
        solid_release(&shape);
    }
}

static const float tile_widths[] = {4.0f, 3.999f, 4.01f};

TEST(nothing_catches_on_the_seams_inside_a_mesh_or_a_height_field) {
    const kw_shape grounds[] = {solid_tiles(4, 4, 4.0f, tile_widths[0]),
                                solid_tiles(4, 4, 4.0f, tile_widths[1]),
                                solid_tiles(4, 4, 4.0f, tile_widths[2]),
                                solid_tiles(16, 16, 1.0f, 0.999f), solid_terrain(17, 1.0f, NULL)};
    for (uint32_t i = 0; i < KW_COUNT_OF(grounds); i++) {
        level ground = single(&grounds[i]);
        check_glides(&ground, KW_NO_ROTATION, i);
        solid_release(&grounds[i]);
    }
}

TEST(nothing_catches_on_the_seams_between_bodies_of_a_floor_or_a_wall) {
    for (uint32_t trial = 0; trial < 6; trial++) {
        float width = tile_widths[trial % 3];
        bool boxes = trial < 3;
        kw_shape tile = boxes ? kw_shape_box(kw_v3(width, 1, width)) : solid_tiles(1, 1, 4, width);
        kw_quat turn = kw_quat_exp(trial % 2 == 0 ? KW_ZERO : kw_v3(0.3f, 0.2f, 1.5f));
        level ground = {.count = 16};
        for (uint32_t i = 0; i < 16; i++) {
            uint32_t column = i % 4, row = i / 4;
            kw_vec3 at = {4.0f * (float)column - 6.0f, boxes ? -0.5f : 0, 4.0f * (float)row - 6.0f};
            ground.bodies[i] =
                (kw_placed){&tile, kw_widen(kw_rotate(turn, at)), kw_mat3_from_quat(turn), NULL};
        }
        check_glides(&ground, turn, 10 + trial);
        solid_release(&tile);
    }
}

TEST(a_real_kerb_wall_or_ramp_is_always_hit) {
    const kw_vec2 tops[] = {{0.0f, 0.03f}, {0.0f, 0.15f}, {0.0f, 3.0f}, {4.0f, 0.5f}, {1.0f, 1.0f}};
    kw_shape car = kw_shape_box(kw_v3(1.8f, 0.7f, 4.0f));
    random_source random = {20};
    for (uint32_t i = 0; i < KW_COUNT_OF(tops); i++) {
        const kw_vec2 profile[] = {{-20, 0}, {0, 0}, tops[i], {20, tops[i].y}};
        kw_shape mesh = solid_strip(profile, 4, 10.0f);
        kw_shape floor = solid_strip(profile, 2, 10.0f), rise = solid_strip(profile + 1, 3, 10.0f);
        level whole = single(&mesh),
              parted = {2, {single(&floor).bodies[0], single(&rise).bodies[0]}};
        kw_vec3 normal = kw_direction(kw_v3(0.0f, tops[i].x, -tops[i].y), KW_UP);
        for (uint32_t trial = 0; trial < TRIALS / 10; trial++) {
            kw_quat yaw = kw_quat_exp(kw_v3(0.0f, random_between(&random, -1.0f, 1.0f), 0.0f));
            kw_placed a = solid_at(&car, 0.0, 0.349, 0.0, yaw);
            kw_vec3 travel = {0.0f, -0.003f, random_between(&random, 0.5f, 300.0f) * TICK};
            double short_by = (double)(travel.z * random_between(&random, 0.0f, 0.99f));
            a.origin.z = -short_by - solid_reach(&a, a.origin, KW_FORWARD);
            const contacts *found = collide_level(&a, travel, trial % 2 == 0 ? &whole : &parted);
            // Its lowest corner may pass under the foot of a ramp, by the 4 mm that it sinks.
            double plane = -solid_reach(&a, kw_widen(KW_ZERO), kw_neg(normal));
            assert_between(separation_along(found, normal), plane - 1e-5, plane + 4e-3);
            assert_near(separation_along(found, KW_UP), -1e-3, 1e-5);
        }
        solid_release(&mesh);
        solid_release(&floor);
        solid_release(&rise);
    }
}

TEST(a_ball_meets_a_low_kerb_at_its_edge_and_not_as_a_wall) {
    const kw_vec2 profile[] = {{-20, 0}, {0, 0}, {0, 0.1f}, {20, 0.1f}};
    kw_shape mesh = solid_strip(profile, 4, 10.0f), ball = kw_shape_sphere(0.5f);
    level ground = single(&mesh);
    for (int32_t x = -4; x <= 4; x++) {
        kw_placed a = solid_at(&ball, x, 0.5, -0.4, KW_NO_ROTATION);
        const contacts *found = collide_level(&a, kw_v3(0.0f, 0.0f, 0.2f), &ground);
        // It touches 0.3 m short of the kerb, as 3, 4, 5.
        assert_near(separation_along(found, kw_v3(0.0f, 0.8f, -0.6f)), 0.6 * 0.1, 1e-4);
        for (uint32_t i = 0; i < found->count; i++) {
            assert_at_least(found->manifolds[i].normal.y, 0.79);
        }
    }
    solid_release(&mesh);
}

TEST(a_box_that_flies_over_a_kerb_or_past_a_ledge_makes_no_contact) {
    const kw_vec2 profile[] = {{0, -20}, {0, 0}, {20, 0}};
    kw_shape mesh = solid_strip(profile, 3, 10.0f), crate = kw_shape_box(kw_splat(1.0f));
    level ground = single(&mesh);
    kw_placed over = solid_at(&crate, 0.0, 0.56, -2.0, KW_NO_ROTATION);
    assert_int_equal(collide_level(&over, kw_v3(0.0f, 0.0f, 5.0f), &ground)->count, 0);
    kw_placed beside = solid_at(&crate, 0.0, 2.0, -0.56, KW_NO_ROTATION);
    assert_int_equal(collide_level(&beside, kw_v3(0.0f, -5.0f, 0.0f), &ground)->count, 0);
    solid_release(&mesh);
}

TEST(the_slopes_of_a_ridge_do_not_hide_each_other) {
    random_source random = {21};
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        float drop = 0.005f * kw_exp(random_between(&random, 0.0f, 8.0f));
        const kw_vec2 profile[] = {{-5, -drop}, {0, 0}, {5, -drop}};
        kw_shape mesh = solid_strip(profile, 3, 10.0f), shape = random_slider(&random, trial);
        level ground = single(&mesh);
        kw_placed a = solid_at(&shape, 0.0, 3.0, 0.0, random_rotation(&random));
        kw_vec3 travel = {0.0f, -5.0f, 0.0f};
        const contacts *found = collide_level(&a, travel, &ground);
        float stop = 1.0f;
        for (uint32_t i = 0; i < found->count; i++) {
            float closing = -kw_dot(found->manifolds[i].normal, travel);
            float separation = separation_along(found, found->manifolds[i].normal);
            assert_at_least(separation, -SHALLOW);
            stop = closing > 0.0f ? kw_min(stop, separation / closing) : stop;
        }
        // It is stopped, neither in the air nor in the ridge.
        a.origin.y += (double)(travel.y * stop);
        found = collide_level(&a, KW_ZERO, &ground);
        float least = FLT_MAX;
        for (uint32_t i = 0; i < found->count; i++) {
            least = kw_min(least, separation_along(found, found->manifolds[i].normal));
        }
        assert_near(least, 0.0, 0.025);
        solid_release(&mesh);
        solid_release(&shape);
    }
}

TEST(a_box_over_many_small_triangles_stands_on_its_four_corners) {
    kw_shape mesh = solid_tiles(32, 32, 0.25f, 0.25f), car = kw_shape_box(kw_v3(1.8f, 0.7f, 4.0f));
    level ground = single(&mesh);
    for (uint32_t degrees = 0; degrees < 180; degrees += 7) {
        kw_placed a =
            solid_at(&car, 0.1, 0.35, 0.2, kw_quat_exp(kw_v3(0, (float)degrees * DEGREES, 0)));
        const contacts *found = collide_level(&a, KW_ZERO, &ground);
        assert_int_equal(found->count, 1);
        assert_int_equal(found->manifolds[0].point_count, 4);
        kw_vec3 sum = KW_ZERO;
        for (uint32_t i = 0; i < 4; i++) {
            kw_vec3 corner = kw_mat3_unapply(&a.axes, found->manifolds[0].points[i].on_a);
            assert_near3(kw_abs3(corner), kw_scale(car.box, 0.5f), 1e-4);
            sum = kw_add(sum, corner);
        }
        assert_near3(sum, kw_v3(0.0f, -4.0f * 0.35f, 0.0f), 1e-3);
    }
    solid_release(&mesh);
}

TEST(a_sunken_shape_leaves_a_mesh_by_its_nearer_side_and_a_height_field_upward) {
    const kw_shape grounds[] = {solid_tiles(16, 16, 0.5f, 0.5f), solid_terrain(17, 0.5f, NULL)};
    kw_shape post = kw_shape_box(kw_v3(0.3f, 2.0f, 0.3f));
    for (uint32_t trial = 0; trial < 4; trial++) {
        double y = trial < 2 ? 0.25 : -0.25;
        bool downward = trial == 2;
        level ground = single(&grounds[trial % 2]);
        kw_placed a = solid_at(&post, 0.1, y, 0.45, KW_NO_ROTATION);
        const contacts *found = collide_level(&a, KW_ZERO, &ground);
        assert_int_equal(found->count, 1);
        assert_near(separation_along(found, downward ? kw_neg(KW_UP) : KW_UP),
                    (downward ? -y : y) - 1.0, 1e-5);
    }
    solid_release(&grounds[0]);
    solid_release(&grounds[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_catches_on_the_seams_inside_a_mesh_or_a_height_field),
        cmocka_unit_test(nothing_catches_on_the_seams_between_bodies_of_a_floor_or_a_wall),
        cmocka_unit_test(a_real_kerb_wall_or_ramp_is_always_hit),
        cmocka_unit_test(a_ball_meets_a_low_kerb_at_its_edge_and_not_as_a_wall),
        cmocka_unit_test(a_box_that_flies_over_a_kerb_or_past_a_ledge_makes_no_contact),
        cmocka_unit_test(the_slopes_of_a_ridge_do_not_hide_each_other),
        cmocka_unit_test(a_box_over_many_small_triangles_stands_on_its_four_corners),
        cmocka_unit_test(a_sunken_shape_leaves_a_mesh_by_its_nearer_side_and_a_height_field_upward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
