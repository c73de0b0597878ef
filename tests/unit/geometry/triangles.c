#include "support/relief.h"

#include "geometry/triangles.h"

typedef struct tally {
    uint8_t visits[RELIEF_TRIANGLES];
    uint32_t count;
    float answer;
} tally;

static float count_visit(void *context, const kw_triangle *triangle) {
    tally *t = context;
    for (int k = 0; k < 3; k++) {
        assert_near(kw_dot(triangle->normal, triangle->corners[k]), triangle->offset, 2e-5);
    }
    t->visits[triangle->index]++;
    t->count++;
    return t->answer;
}

// By separating axes: the swept box has edges along the three axes and along its travel.
static bool meets(const kw_triangle *t, kw_bounds box, kw_vec3 travel) {
    const kw_vec3 *c = t->corners;
    const kw_vec3 edges[] = {
        KW_LEFT,           KW_UP, KW_FORWARD, travel, kw_sub(c[1], c[0]), kw_sub(c[2], c[1]),
        kw_sub(c[0], c[2])};
    for (size_t pair = 0; pair < 49; pair++) {
        kw_vec3 axis = kw_cross(edges[pair / 7], edges[pair % 7]);
        float reach = kw_dot(kw_abs3(axis), kw_bounds_half_size(box)), move = kw_dot(axis, travel);
        float middle = kw_dot(axis, kw_bounds_center(box));
        float a = kw_dot(axis, c[0]), b = kw_dot(axis, c[1]), d = kw_dot(axis, c[2]);
        if (kw_min(a, kw_min(b, d)) > middle + reach + kw_max(move, 0.0f) ||
            kw_max(a, kw_max(b, d)) < middle - reach + kw_min(move, 0.0f)) {
            return false;
        }
    }
    return true;
}

TEST(a_moving_box_visits_each_triangle_that_it_meets_once_and_few_others) {
    relief ground;
    relief_start(&ground, relief_rough, 0.0f);
    random_source random = {1};
    uint32_t met = 0, visited = 0;
    for (int trial = 0; trial < 3000; trial++) {
        kw_shape shape = kw_shape_geometry(ground.forms[trial % 2]);
        shape.scale = kw_add(kw_splat(1.0f), random_within(&random, kw_splat(0.5f)));
        kw_point origin = kw_widen(random_within(&random, kw_v3(14.0f, 1.5f, 6.0f)));
        kw_vec3 center = random_direction(&random);
        kw_bounds box = kw_bounds_around(center, kw_abs3(random_within(&random, kw_splat(2.0f))));
        kw_vec3 travel = random_within(&random, kw_scale(kw_v3(9, 1, 5), (float)(trial % 3)));
        // A visitor that wants only half the travel must still see all of that half.
        tally t = {.answer = trial % 5 == 0 ? 0.5f : 1.0f};
        kw_visit_triangles(&shape, origin, box, travel, count_visit, &t);
        for (uint32_t i = 0; i < RELIEF_TRIANGLES; i++) {
            kw_triangle triangle = kw_triangle_at(&shape, origin, i);
            bool needed = meets(&triangle, box, kw_scale(travel, t.answer));
            assert_in_range(t.visits[i], needed ? 1 : 0, 1);
            met += needed ? 1 : 0;
        }
        visited += t.count;

        tally stopped = {.answer = -1.0f};
        kw_visit_triangles(&shape, origin, box, travel, count_visit, &stopped);
        assert_int_equal(stopped.count, t.count > 0 ? 1 : 0);
    }
    assert_at_least(met, 20000);
    assert_at_most(visited, 1.5 * met);
    relief_end(&ground);
}

// A ridge along x = 0, and valleys along x = -6 and x = 6.
static float zigzag(float x, float z) {
    return 0.0f * z + 0.25f * fabsf(fabsf(x) - 6.0f);
}

static void check_zigzag_edge(const kw_shape *shape, const kw_triangle *t, uint32_t k) {
    kw_vec3 middle = kw_lerp3(t->corners[k], t->corners[(k + 1) % 3], 0.5f), across;
    bool rim = fabsf(middle.x) == 12.0f || fabsf(middle.z) == 4.5f;
    bool ridge = middle.x == 0.0f, valley = fabsf(middle.x) == 6.0f;
    assert_int_equal((t->active_front >> k) & 1U, rim || ridge);
    assert_int_equal((t->active_back >> k) & 1U, rim || valley);
    assert_int_equal(kw_triangle_across(shape, t->index, k, &across), !rim);
    if (!rim) {
        assert_near3(across, kw_mul(t->normal, kw_v3(ridge || valley ? -1 : 1, 1, 1)), 1e-6);
    }
}

TEST(only_rims_and_ridges_are_active_though_no_vertex_is_shared) {
    relief ground;
    relief_start(&ground, zigzag, 0.0f);
    for (uint32_t i = 0; i < 2 * RELIEF_TRIANGLES; i++) {
        kw_shape shape = kw_shape_geometry(ground.forms[i % 2]);
        kw_triangle triangle = kw_triangle_at(&shape, (kw_point){0}, i / 2);
        for (uint32_t k = 0; k < 3; k++) {
            check_zigzag_edge(&shape, &triangle, k);
        }
    }
    relief_end(&ground);
}

static float faint_zigzag(float x, float z) {
    return zigzag(x, z) / 1024.0f;
}

TEST(stretching_a_height_field_makes_its_ridges_active) {
    relief ground;
    relief_start(&ground, faint_zigzag, 0.0f);
    kw_shape shape = kw_shape_geometry(ground.forms[0]);
    shape.scale.y = 1024.0f;
    for (uint32_t i = 0; i < 3 * RELIEF_TRIANGLES; i++) {
        kw_triangle triangle = kw_triangle_at(&shape, (kw_point){0}, i / 3);
        check_zigzag_edge(&shape, &triangle, i % 3);
    }
    relief_end(&ground);
}

TEST(a_floor_stays_whole_under_a_wall_and_with_a_reversed_copy_of_itself) {
    // Edge 0 of each is the same line. The surfaces tell floor from wall.
    const kw_vec3 a = {0, 0, -1}, b = {-0.0f, 0, 1}, left = {1, 0, 0}, right = {-1, 0, 0};
    const kw_vec3 corners[] = {a, b, left, a, b, KW_UP, b, a, left, b, a, right, a, b, right};
    const uint16_t surfaces[] = {0, 1, 0, 0, 0};
    kw_geometry *mesh = loose_mesh(corners, 5, surfaces, 0.0f);
    kw_shape shape = kw_shape_geometry(mesh);
    for (uint32_t i = 0; i < 5; i++) {
        kw_triangle triangle = kw_triangle_at(&shape, (kw_point){0}, i);
        kw_vec3 across;
        assert_int_equal(triangle.active_front, 6);
        assert_int_equal(triangle.active_back, 6);
        assert_true(kw_triangle_across(&shape, i, 0, &across));
        assert_near(kw_dot(across, triangle.normal), triangle.surface == 0 ? 1.0 : 0.0, 1e-6);
    }
    kw_geometry_release(mesh);
}

TEST(the_normal_at_a_point_is_the_one_that_a_ray_finds_there) {
    relief ground;
    relief_start(&ground, relief_rough, 0.6f);
    for (uint32_t i = 0; i < 2 * RELIEF_TRIANGLES; i++) {
        kw_shape shape = kw_shape_geometry(ground.forms[i % 2]);
        shape.scale = kw_v3(1.0f, 2.0f, 1.5f);
        kw_triangle t = kw_triangle_at(&shape, (kw_point){0}, i / 2);
        kw_vec3 at = kw_lerp3(kw_lerp3(t.corners[0], t.corners[1], 0.3f), t.corners[2], 0.2f);
        kw_cast cast = {.start = kw_add(at, KW_UP), .travel = {0, -2, 0}};
        // A height field and a mesh smooth alike.
        kw_shape other = shape;
        other.geometry = ground.forms[1 - i % 2];
        other.type = kw_shape_geometry(other.geometry).type;
        kw_placed target = placed_plainly(&other);
        assert_near3(kw_triangle_normal(&shape, t.index, (kw_point){0}, at),
                     cast_once(&target, cast).normal, 1e-5);
    }
    relief_end(&ground);
}

static void count_line(void *context, kw_point from, kw_point to, uint32_t color) {
    (void)color;
    *(double *)context += hypot(to.x - from.x, to.z - from.z);
}

TEST(each_edge_is_drawn_once) {
    relief ground;
    relief_start(&ground, relief_rough, 0.0f);
    double expected = RELIEF_ROWS * 24.0 + RELIEF_COLUMNS * 9.0 +
                      0.5 * RELIEF_TRIANGLES * hypot(RELIEF_SPACING.x, RELIEF_SPACING.y);
    for (int form = 0; form < 2; form++) {
        kw_shape shape = kw_shape_geometry(ground.forms[form]);
        kw_placed placed = placed_plainly(&shape);
        double length = 0.0;
        kw_shape_draw(&placed, &(kw_drawer){.line = count_line, .context = &length}, 0);
        assert_near(length, expected, 1e-6);
    }
    relief_end(&ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moving_box_visits_each_triangle_that_it_meets_once_and_few_others),
        cmocka_unit_test(only_rims_and_ridges_are_active_though_no_vertex_is_shared),
        cmocka_unit_test(stretching_a_height_field_makes_its_ridges_active),
        cmocka_unit_test(a_floor_stays_whole_under_a_wall_and_with_a_reversed_copy_of_itself),
        cmocka_unit_test(the_normal_at_a_point_is_the_one_that_a_ray_finds_there),
        cmocka_unit_test(each_edge_is_drawn_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
