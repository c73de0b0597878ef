#include "support/jelly.h"

TEST(a_landing_is_one_touch_and_a_lift_off_is_one_parting) {
    kw_jelly *world = jelly_world(10.0f);
    kw_jelly_body floor = jelly_floor(world);
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.user_data = 42;
    def.matching.damping = 2.0f;
    kw_jelly_body box = jelly_box(world, &def, (kw_vec2){1, 1}, 0.0f, jelly_at(3.0, 0.71));
    jelly_run(world, 2.0f);
    kw_jelly_event events[4];
    assert_int_equal(kw_jelly_poll_events(world, events, 4), 1);
    assert_int_equal(events[0].type, KW_JELLY_EVENT_TOUCH);
    assert_int_equal(events[0].bodies[0].index, floor.index);
    assert_int_equal(events[0].user_data[1], 42);
    // It falls 0.2 m.
    assert_near(events[0].tick, 12, 1);
    assert_near(events[0].speed, 2.0, 0.05);
    assert_near(events[0].normal.y, 1.0, 1e-6);
    assert_near(events[0].position.x, 3.0, 0.51);
    assert_int_equal(jelly_read(world, box).touching, 1);

    jelly_throw(world, box, 0.0f, 10.0f, 0.0f);
    jelly_run(world, 0.5f);
    assert_int_equal(kw_jelly_poll_events(world, events, 4), 1);
    assert_int_equal(events[0].type, KW_JELLY_EVENT_PART);
    assert_near(events[0].tick, 120 + 6, 1);
    assert_int_equal(jelly_read(world, box).touching, 0);
    kw_jelly_destroy(world);
}

TEST(destroying_a_body_parts_it_and_its_events_stay_readable) {
    kw_jelly *world = jelly_world(10.0f);
    jelly_floor(world);
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.user_data = 7;
    kw_jelly_body box = jelly_box(world, &def, (kw_vec2){1, 1}, 0.0f, jelly_at(0.0, 0.51));
    jelly_run(world, 0.5f);
    assert_ok(kw_jelly_body_destroy(world, box, &error));
    kw_jelly_event events[4];
    assert_int_equal(kw_jelly_poll_events(world, events, 4), 2);
    assert_int_equal(events[1].type, KW_JELLY_EVENT_PART);
    assert_int_equal(events[1].bodies[1].generation, box.generation);
    assert_int_equal(events[1].user_data[1], 7);
    kw_jelly_destroy(world);
}

TEST(events_past_the_limit_are_counted) {
    kw_jelly_def def = kw_jelly_defaults();
    def.max_events = 2;
    kw_jelly *world = kw_jelly_create(&def, NULL);
    jelly_floor(world);
    for (int i = 0; i < 5; i++) {
        jelly_box(world, NULL, (kw_vec2){1, 1}, 0.0f, jelly_at(2.0 * i, 0.51));
    }
    jelly_run(world, 0.5f);
    kw_jelly_state state;
    kw_jelly_event events[8];
    assert_ok(kw_jelly_read(world, &state, &error));
    assert_int_equal(state.dropped_events, 3);
    assert_int_equal(state.touching_pairs, 5);
    assert_int_equal(kw_jelly_poll_events(world, events, 8), 2);
    kw_jelly_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_landing_is_one_touch_and_a_lift_off_is_one_parting),
        cmocka_unit_test(destroying_a_body_parts_it_and_its_events_stay_readable),
        cmocka_unit_test(events_past_the_limit_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
