#include "support/jelly.h"

enum {
    BODIES = 200,
    COLUMNS = 20
};

static kw_jelly_body add_oddment(kw_jelly *world, random_source *random, kw_jelly_pose pose) {
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.mass = random_between(random, 0.5f, 2.0f);
    switch (random_below(random, 4)) {
    case 0:
        return jelly_box(world, &def, (kw_vec2){0.7f, 0.7f}, 0.25f, pose);
    case 1:
        return jelly_box(world, &def, (kw_vec2){1.0f, 0.3f}, 0.25f, pose);
    case 2:
        def.gas.frequency = 10.0f;
        return jelly_ring(world, &def, 0.5f, 16, pose);
    default:
        return jelly_ring(world, &def, random_between(random, 0.3f, 0.5f), 12, pose);
    }
}

static void settle_pile(bool mixed) {
    static const float pitch = 1.3f;
    const float half = 0.5f * pitch * COLUMNS;
    kw_jelly *world = jelly_world(9.81f);
    const kw_vec2 bin[] = {{-half - 1, -1}, {half + 1, -1}, {half + 1, 30}, {half, 30},
                           {half, 0},       {-half, 0},     {-half, 30},    {-half - 1, 30}};
    kw_jelly_shape shape;
    assert_ok(kw_jelly_shape_polygon(&shape, bin, KW_COUNT_OF(bin), 0.0f, &error));
    kw_jelly_body_def fixed = jelly_def(KW_MOTION_STATIC);
    jelly_add(world, &fixed, &shape, jelly_at(0.0, 0.0));

    random_source random = {1};
    kw_jelly_body bodies[BODIES];
    for (int i = 0; i < BODIES; i++) {
        int row = i / COLUMNS;
        double x = (i % COLUMNS + 0.5) * pitch - half + random_between(&random, -0.1f, 0.1f);
        kw_jelly_pose pose = jelly_turned(x, (row + 0.5) * pitch, random_between(&random, 0, 6));
        bodies[i] =
            mixed ? add_oddment(world, &random, pose) : jelly_ring(world, NULL, 0.5f, 16, pose);
    }
    float fastest = INFINITY;
    for (int second = 0; second < 20 && fastest > 0.05f; second++) {
        jelly_run(world, 1.0f);
        fastest = 0.0f;
        for (int i = 0; i < BODIES; i++) {
            kw_vec2 velocity = jelly_read(world, bodies[i]).velocity;
            fastest = kw_max(fastest, hypotf(velocity.x, velocity.y));
        }
    }
    assert_at_most(fastest, 0.05);
    assert_jelly_clean(world);
    for (int i = 0; i < BODIES; i++) {
        kw_jelly_body_state state = jelly_read(world, bodies[i]);
        assert_between(state.center.x, -half, half);
        assert_between(state.center.y, 0.0, 10.0);
    }
    kw_jelly_destroy(world);
}

TEST(a_pile_of_200_rings_settles_with_no_point_inside_another) {
    settle_pile(false);
}

TEST(a_pile_of_200_mixed_bodies_settles_with_no_point_inside_another) {
    settle_pile(true);
}

TEST(boxes_stacked_flush_stay_stacked) {
    kw_jelly *world = jelly_world(9.81f);
    jelly_floor(world);
    kw_jelly_body top = {0};
    for (int i = 0; i < 5; i++) {
        top = jelly_box(world, NULL, (kw_vec2){1, 1}, 0.5f, jelly_at(0.0, 0.5 + i));
    }
    jelly_run(world, 20.0f);
    assert_jelly_clean(world);
    assert_near(jelly_read(world, top).center.x, 0.0, 0.05);
    assert_between(jelly_read(world, top).center.y, 4.3, 4.55);
    kw_jelly_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pile_of_200_rings_settles_with_no_point_inside_another),
        cmocka_unit_test(a_pile_of_200_mixed_bodies_settles_with_no_point_inside_another),
        cmocka_unit_test(boxes_stacked_flush_stay_stacked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
