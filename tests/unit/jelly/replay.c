#include "support/jelly.h"

#include "kartwheel/world.h"

enum {
    TICKS = 120,
    ROOM = 1 << 18
};

static kw_jelly_car add_car(kw_jelly *world) {
    kw_jelly_car_def def = kw_jelly_car_defaults();
    kw_jelly_pose pose = jelly_at(0.0, 1.0);
    jelly_floor(world);
    return kw_jelly_car_create(world, &def, &pose, NULL);
}

TEST(a_jelly_run_replays_with_its_growth_and_what_was_added_on_the_way) {
    kw_jelly *world = jelly_world(9.81f);
    kw_jelly_car car = add_car(world);
    assert_ok(kw_jelly_start_recording(world, 0, &error));
    uint64_t hashes[TICKS + 1];
    for (int tick = 0; tick < TICKS; tick++) {
        kw_jelly_input input = {
            .throttle = 1.0f, .grow = kw_sin(0.05f * (float)tick), .balloon = tick > 80};
        assert_ok(kw_jelly_car_set_input(world, car, &input, &error));
        if (tick == 30) {
            jelly_ring(world, NULL, 0.5f, 8, jelly_at(5.0, 1.0));
        }
        assert_ok(kw_jelly_step(world, &error));
        hashes[tick + 1] = kw_jelly_hash(world);
    }
    unsigned char *bytes = test_malloc(ROOM);
    size_t size = 0, snapshot_size = 0;
    assert_ok(kw_jelly_save(world, NULL, 0, &snapshot_size, &error));
    assert_ok(kw_jelly_save_recording(world, bytes, ROOM, &size, &error));
    // One snapshot at the start and one for the ring. Growing is an input, and costs none.
    assert_at_most(size, 2 * snapshot_size + (size_t)TICKS * 48);
    assert_ok(kw_jelly_stop_recording(world, &error));

    kw_jelly *ghost = jelly_world(0.0f);
    kw_replay replay;
    assert_ok(kw_replay_open(&replay, bytes, size, &error));
    const int stops[] = {29, TICKS, 60};
    for (size_t i = 0; i < KW_COUNT_OF(stops); i++) {
        assert_ok(kw_jelly_play(ghost, &replay, stops[i], &error));
        assert_int_equal(kw_jelly_hash(ghost), hashes[stops[i]]);
    }
    assert_int_equal(replay.difference.found, 0);

    kw_world_def def = kw_world_defaults();
    kw_world *solid = kw_world_create(&def, NULL);
    assert_refused(kw_world_play(solid, &replay, 1.0, &error), KW_ERROR_FORMAT, "another kind");
    kw_world_destroy(solid);
    test_free(bytes);
    kw_jelly_destroy(ghost);
    kw_jelly_destroy(world);
}

TEST(a_comparison_names_a_cars_input) {
    kw_jelly *worlds[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = jelly_world(9.81f);
        kw_jelly_input input = {.throttle = (float)i};
        assert_ok(kw_jelly_car_set_input(worlds[i], add_car(worlds[i]), &input, &error));
        jelly_run(worlds[i], 0.5f);
    }
    unsigned char *bytes = test_malloc(ROOM);
    size_t size = 0;
    kw_difference difference;
    assert_ok(kw_jelly_save(worlds[0], bytes, ROOM, &size, &error));
    assert_ok(kw_jelly_compare(worlds[0], bytes, size, &difference, &error));
    assert_int_equal(difference.found, 0);
    assert_ok(kw_jelly_compare(worlds[1], bytes, size, &difference, &error));
    assert_string_equal(difference.object, "car");
    assert_string_equal(difference.field, "throttle");
    test_free(bytes);
    kw_jelly_destroy(worlds[0]);
    kw_jelly_destroy(worlds[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jelly_run_replays_with_its_growth_and_what_was_added_on_the_way),
        cmocka_unit_test(a_comparison_names_a_cars_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
