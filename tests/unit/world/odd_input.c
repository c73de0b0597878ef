// Corners that only a fuzzer is likely to visit.
#include "support/health.h"

#include "dynamics/advance.h"
#include "world/world.h"

TEST(a_world_whose_bodies_have_all_gone_restores_and_steps) {
    kw_world *world = rig_world(60.0f);
    assert_ok(kw_body_destroy(world, rig_floor(world), &error));
    assert_restorable(world);
    rig_step(world);
    assert_int_equal(rig_floor(world).generation, 3);
    kw_world_destroy(world);
}

TEST(a_message_is_one_line_of_utf8_whatever_it_quotes) {
    kw_world *world = rig_world(60.0f);
    // A line break, a lone lead byte, a surrogate and an overlong slash, then a good letter.
    assert_refused(kw_world_set_mode(world, "a\nb\xc3-\xed\xa0\x80-\xc0\xaf-\xc3\xa9", &error),
                   KW_ERROR_ARGUMENT, "a?b?-\?\?\?-\?\?-\xc3\xa9");
    kw_world_destroy(world);
}

TEST(motion_that_is_not_finite_stops_a_body_where_it_is) {
    kw_world *world = rig_world(60.0f);
    kw_body crate = rig_box(world, KW_MOTION_DYNAMIC, kw_splat(1.0f), kw_pose_at(1, 2, 3, 0));
    kw_rigid *body = kw_world_rigid(world, crate.index);
    const kw_motion wild = {.velocity = KW_UP, .moved = KW_UP, .turned = {NAN, 0.0f, 0.0f}};
    kw_rigids_move((kw_rigid *[]){body, body, body, body},
                   (const kw_motion *[]){&wild, &wild, &wild, &wild}, 1);
    kw_body_state state = rig_read_body(world, crate);
    assert_near(state.pose.position.y, 2.0, 0.0);
    assert_near3(state.velocity, KW_ZERO, 0.0);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_whose_bodies_have_all_gone_restores_and_steps),
        cmocka_unit_test(a_message_is_one_line_of_utf8_whatever_it_quotes),
        cmocka_unit_test(motion_that_is_not_finite_stops_a_body_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
