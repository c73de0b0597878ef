#include "support/jelly.h"

static kw_point2 point_of(const kw_jelly *world, kw_jelly_body body, uint32_t point) {
    kw_point2 points[KW_JELLY_MAX_POINTS];
    assert_ok(kw_jelly_body_get_points(world, body, points, NULL,
                                       jelly_read(world, body).point_count, &error));
    return points[point];
}

static double distance(kw_point2 a, kw_point2 b) {
    return hypot(a.x - b.x, a.y - b.y);
}

TEST(a_chain_of_welds_holds_until_one_is_destroyed) {
    enum {
        LINKS = 8
    };
    kw_jelly *world = jelly_world(9.81f);
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.filter.mask = 0;
    kw_jelly_body links[LINKS];
    kw_jelly_joint joints[LINKS];
    for (int i = 0; i < LINKS; i++) {
        links[i] = jelly_ring(world, &def, 0.25f, 4, jelly_at(0.25 + 0.5 * i, 0.0));
        joints[i] = kw_jelly_weld_create(world, i > 0 ? links[i - 1] : (kw_jelly_body){0}, 0,
                                         links[i], 2, NULL);
    }
    for (int tick = 0; tick < 300; tick++) {
        assert_ok(kw_jelly_step(world, &error));
        for (int i = 0; i < LINKS; i++) {
            kw_point2 above = i > 0 ? point_of(world, links[i - 1], 0) : (kw_point2){0, 0};
            assert_at_most(distance(above, point_of(world, links[i], 2)), 1e-3);
        }
    }
    assert_ok(kw_jelly_joint_destroy(world, joints[4], &error));
    jelly_run(world, 3.0f);
    assert_at_least(jelly_read(world, links[3]).center.y, -2.5);
    assert_at_most(jelly_read(world, links[4]).center.y, -20.0);
    kw_jelly_destroy(world);
}

TEST(a_pin_brings_weighted_anchors_together_and_keeps_momentum) {
    kw_jelly *world = jelly_world(0.0f);
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.mass = 3.0f;
    kw_jelly_body box = jelly_box(world, &def, (kw_vec2){2, 1}, 0.0f, jelly_at(0, 0));
    kw_jelly_body wheel = jelly_ring(world, NULL, 0.4f, 12, jelly_at(1, -1));
    kw_jelly_anchor axle = {box, 2, {0, 1}, {1.0f, 3.0f}}, hub = {.body = wheel};
    assert_ok((kw_jelly_pin_create(world, &axle, &hub, &error), error.status));
    jelly_throw(world, wheel, 4.0f, 0.0f, 5.0f);
    jelly_run(world, 2.0f);
    kw_point2 a = point_of(world, box, 0), b = point_of(world, box, 1);
    kw_jelly_body_state state = jelly_read(world, wheel);
    assert_at_most(
        distance(state.center, (kw_point2){0.25 * a.x + 0.75 * b.x, 0.25 * a.y + 0.75 * b.y}),
        1e-3);
    assert_near(state.velocity.x + 3.0f * jelly_read(world, box).velocity.x, 4.0, 1e-3);
    assert_near(state.angular_velocity, 5.0, 0.1);
    kw_jelly_destroy(world);
}

TEST(joined_bodies_pass_through_each_other_until_they_are_parted) {
    kw_jelly *world = jelly_world(0.0f);
    kw_jelly_anchor a = {.body = jelly_ring(world, NULL, 0.5f, 16, jelly_at(0, 0))};
    kw_jelly_anchor b = {.body = jelly_ring(world, NULL, 0.3f, 16, jelly_at(0, 0))};
    kw_jelly_joint joint = kw_jelly_pin_create(world, &a, &b, NULL);
    jelly_run(world, 1.0f);
    assert_int_equal(jelly_find_faults(world).inside, 16);
    assert_ok(kw_jelly_joint_destroy(world, joint, &error));
    jelly_run(world, 1.0f);
    assert_jelly_clean(world);
    kw_jelly_destroy(world);
}

TEST(bad_anchors_are_refused_and_a_joint_goes_with_its_body) {
    kw_jelly *world = jelly_world(0.0f);
    kw_jelly_body a = jelly_ring(world, NULL, 0.5f, 8, jelly_at(0, 0));
    kw_jelly_body b = jelly_ring(world, NULL, 0.5f, 8, jelly_at(1, 0));
    const kw_jelly_anchor none = {0}, twice = {a, 2, {1, 1}, {1, 1}}, light = {a, 1, {1}, {0}};
    const kw_jelly_anchor many = {a, KW_JELLY_MAX_ANCHOR_POINTS + 1, {0}, {0}};
    assert_refused(kw_jelly_weld_create(world, a, 8, b, 0, &error), KW_ERROR_ARGUMENT, "point");
    assert_refused(kw_jelly_weld_create(world, a, 0, a, 1, &error), KW_ERROR_ARGUMENT, "same body");
    assert_refused(kw_jelly_pin_create(world, &twice, &none, &error), KW_ERROR_ARGUMENT, "twice");
    assert_refused(kw_jelly_pin_create(world, &light, &none, &error), KW_ERROR_ARGUMENT, "weight");
    assert_refused(kw_jelly_pin_create(world, &many, &none, &error), KW_ERROR_ARGUMENT, "count");
    assert_refused(kw_jelly_pin_create(world, &none, &none, &error), KW_ERROR_HANDLE, "null");
    kw_jelly_joint joint = kw_jelly_weld_create(world, a, 0, b, 4, NULL);
    assert_ok(kw_jelly_body_destroy(world, b, &error));
    assert_refused(kw_jelly_joint_destroy(world, joint, &error), KW_ERROR_HANDLE, "jelly joint");
    jelly_run(world, 0.1f);
    kw_jelly_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_of_welds_holds_until_one_is_destroyed),
        cmocka_unit_test(a_pin_brings_weighted_anchors_together_and_keeps_momentum),
        cmocka_unit_test(joined_bodies_pass_through_each_other_until_they_are_parted),
        cmocka_unit_test(bad_anchors_are_refused_and_a_joint_goes_with_its_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
