// Buoyancy as a plain function, in a game's own integrator.
#include "support/check.h"

#include "kartwheel/buoyancy.h"

static const kw_water_sample calm = {.normal = {0.0f, 1.0f, 0.0f}, .found = 1};

static kw_buoyancy_result buoy(const kw_buoyancy_def *def, const kw_floating_body *body,
                               float seconds) {
    kw_buoyancy_result push;
    assert_ok(kw_buoyancy_evaluate(def, body, &calm, seconds, &push, &error));
    return push;
}

static kw_floating_body body_at(double height, kw_quat rotation) {
    return (kw_floating_body){.pose = {{0.0, height, 0.0}, rotation}, .gravity = {0, -9.81f, 0}};
}

static double counted_share(kw_vec3 box, kw_pose pose) {
    enum {
        CELLS = 32
    };
    int wet = 0;
    for (int i = 0; i < CELLS * CELLS * CELLS; i++) {
        int x = i % CELLS, y = i / CELLS % CELLS, z = i / CELLS / CELLS;
        kw_vec3 cell = kw_add_scaled(kw_splat(0.5f / CELLS - 0.5f),
                                     kw_v3((float)x, (float)y, (float)z), 1.0f / CELLS);
        wet += (double)kw_rotate(pose.rotation, kw_mul(cell, box)).y + pose.position.y < 0.0;
    }
    return (double)wet / (CELLS * CELLS * CELLS);
}

TEST(the_submerged_share_of_a_tilted_box_is_its_volume) {
    random_source random = {1};
    kw_buoyancy_def def = kw_buoyancy_defaults();
    def.box = kw_v3(2.0f, 0.7f, 3.0f);
    for (int i = 0; i < 60; i++) {
        kw_quat rotation = random_rotation(&random);
        kw_floating_body body = body_at((double)random_between(&random, -1.8f, 1.8f), rotation);
        assert_near(buoy(&def, &body, 0.01f).submerged, counted_share(def.box, body.pose), 0.002);
    }
}

TEST(the_share_stays_exact_as_the_box_comes_level) {
    kw_buoyancy_def def = kw_buoyancy_defaults();
    def.box = kw_v3(2.0f, 1.0f, 3.0f);
    for (int i = 3; i < 40; i++) {
        kw_floating_body body =
            body_at(0.2, kw_quat_exp(kw_scale(kw_v3(1, 0, 0.3f), ldexpf(1.0f, -i - 6))));
        assert_near(buoy(&def, &body, 0.01f).submerged, 0.3, 2e-6);
    }
}

TEST(at_full_wave_push_the_force_is_along_the_normal) {
    kw_buoyancy_def def = kw_buoyancy_defaults();
    def.box = kw_splat(1.0f);
    def.wave_push = 1.0f;
    kw_water_sample slope = calm;
    slope.normal = kw_direction(kw_v3(0.3f, 1.0f, -0.1f), KW_UP);
    kw_floating_body body = body_at(0.0, KW_NO_ROTATION);
    kw_buoyancy_result push;
    assert_ok(kw_buoyancy_evaluate(&def, &body, &slope, 0.01f, &push, &error));
    assert_near3(push.acceleration, kw_scale(kw_v3(0.3f, 1.0f, -0.1f), 9.81f), 1e-4);
    assert_near3(kw_direction(push.angular_acceleration, KW_ZERO),
                 kw_direction(kw_cross(KW_UP, slope.normal), KW_ZERO), 1e-5);
}

TEST(a_games_own_body_comes_to_the_rest_height) {
    static const float step = 1.0f / 50.0f;
    kw_buoyancy_def def = kw_buoyancy_defaults();
    def.box = kw_splat(2.0f);
    def.center.y = 1.0f;
    def.rest_height = 0.3f;
    kw_floating_body body = body_at(3.0, KW_NO_ROTATION);
    for (int i = 0; i < 600; i++) {
        kw_vec3 acceleration = kw_add(buoy(&def, &body, step).acceleration, body.gravity);
        body.velocity = kw_add_scaled(body.velocity, acceleration, step);
        body.pose.position = kw_move(body.pose.position, kw_scale(body.velocity, step));
    }
    assert_near(body.pose.position.y, -0.6, 1e-4);
}

TEST(a_def_with_no_box_and_a_step_of_nothing_are_refused) {
    kw_buoyancy_def def = kw_buoyancy_defaults();
    kw_floating_body body = body_at(0.0, KW_NO_ROTATION);
    kw_buoyancy_result push;
    assert_refused(kw_buoyancy_evaluate(&def, &body, &calm, 0.01f, &push, &error),
                   KW_ERROR_ARGUMENT, "box is (0, 0, 0)");
    def.box = kw_splat(1.0f);
    assert_refused(kw_buoyancy_evaluate(&def, &body, &calm, 0.0f, &push, &error), KW_ERROR_ARGUMENT,
                   "seconds");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_submerged_share_of_a_tilted_box_is_its_volume),
        cmocka_unit_test(the_share_stays_exact_as_the_box_comes_level),
        cmocka_unit_test(at_full_wave_push_the_force_is_along_the_normal),
        cmocka_unit_test(a_games_own_body_comes_to_the_rest_height),
        cmocka_unit_test(a_def_with_no_box_and_a_step_of_nothing_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
