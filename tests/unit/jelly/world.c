#include "support/jelly.h"

TEST(bad_input_is_refused_by_name_and_changes_nothing) {
    kw_jelly *world = jelly_world(9.81f);
    kw_jelly_body floor = jelly_floor(world),
                  ring = jelly_ring(world, NULL, 0.5f, 4, jelly_at(0, 1));
    kw_jelly_car_def car_def = kw_jelly_car_defaults();
    kw_jelly_car car = kw_jelly_car_create(world, &car_def, NULL, NULL);
    kw_jelly_car_state parts;
    assert_ok(kw_jelly_car_read(world, car, &parts, &error));
    uint64_t before = kw_jelly_hash(world);
    const kw_status bad = KW_ERROR_ARGUMENT;

    kw_jelly_def def = kw_jelly_defaults();
    def.gravity.y = NAN;
    assert_refused(kw_jelly_create(&def, &error), bad, "gravity");
    assert_refused(kw_jelly_set_def(world, &def, &error), bad, "gravity");
    assert_refused(kw_jelly_advance(world, -1.0, &error), bad, "seconds");
    assert_refused(kw_jelly_set_material_pair(world, 0, 16, 1, 0, &error), bad, "material");
    assert_refused(kw_jelly_step(NULL, &error), bad, "world");

    kw_jelly_body_def body = kw_jelly_body_defaults();
    body.mass = 0.0f;
    assert_refused(kw_jelly_body_set_def(world, ring, &body, &error), bad, "mass");
    body = kw_jelly_body_defaults();
    assert_refused(kw_jelly_body_set_def(world, floor, &body, &error), bad, "motion");
    body.size--;
    assert_refused(kw_jelly_body_set_def(world, ring, &body, &error), bad, "size");
    kw_jelly_pose nowhere = jelly_at(INFINITY, 0);
    kw_point2 points[4] = {{0, 0}, {1, 0}, {1, 1}, {NAN, 1}};
    kw_jelly_hit hit;
    assert_refused(kw_jelly_body_teleport(world, ring, &nowhere, &error), bad, "position");
    assert_refused(kw_jelly_body_set_points(world, ring, points, NULL, 4, &error), bad, "point 3");
    assert_refused(kw_jelly_body_get_points(world, ring, points, NULL, 3, &error), bad, "has 4");
    assert_refused(kw_jelly_cast_ray(world, points[0], (kw_vec2){NAN, 1}, 1, &hit, &error), bad,
                   "travel is");
    assert_refused(kw_jelly_body_set_velocity(world, ring, (kw_vec2){501, 0}, 0, &error), bad,
                   "velocity");
    assert_refused(kw_jelly_body_add_impulse(world, ring, (kw_vec2){0, 0}, NAN, &error), bad,
                   "angular_impulse");
    assert_refused(kw_jelly_body_set_velocity(world, floor, (kw_vec2){1, 0}, 0, &error),
                   KW_ERROR_STATE, "static");

    car_def.tires.radius = 1.0f;
    assert_refused(kw_jelly_car_set_def(world, car, &car_def, &error), bad, "tires.radius");
    assert_refused(kw_jelly_car_set_input(world, car, &(kw_jelly_input){.lean = NAN}, &error), bad,
                   "lean");
    assert_refused(kw_jelly_body_teleport(world, ring, NULL, &error), bad, "pose is NULL");
    assert_refused(kw_jelly_car_reset(world, car, NULL, &error), bad, "pose is NULL");
    assert_refused(kw_jelly_car_reset(world, car, &nowhere, &error), bad, "position");
    assert_refused(kw_jelly_body_destroy(world, parts.tires[0], &error), KW_ERROR_HANDLE,
                   "part of a car");
    assert_true(kw_jelly_hash(world) == before);
    kw_jelly_destroy(world);
}

TEST(stale_handles_are_refused_even_when_their_slots_are_used_again) {
    kw_jelly *world = jelly_world(9.81f);
    kw_jelly_car_def def = kw_jelly_car_defaults();
    kw_jelly_car car = kw_jelly_car_create(world, &def, NULL, NULL);
    kw_jelly_car_state parts;
    assert_ok(kw_jelly_car_read(world, car, &parts, &error));
    assert_ok(kw_jelly_car_destroy(world, car, &error));
    assert_int_equal(kw_jelly_car_create(world, &def, NULL, NULL).index, car.index);
    assert_refused(kw_jelly_car_read(world, car, &parts, &error), KW_ERROR_HANDLE, "jelly car");
    assert_refused(kw_jelly_car_destroy(world, car, &error), KW_ERROR_HANDLE, "jelly car");
    const kw_jelly_body bodies[] = {parts.chassis, {0, 0}, {99, 1}};
    for (size_t i = 0; i < KW_COUNT_OF(bodies); i++) {
        kw_jelly_body_state state;
        assert_refused(kw_jelly_body_read(world, bodies[i], &state, &error), KW_ERROR_HANDLE,
                       "jelly body");
        assert_refused(kw_jelly_body_destroy(world, bodies[i], &error), KW_ERROR_HANDLE,
                       "jelly body");
    }
    kw_jelly_destroy(world);
}

// Stops at the first call that fails, which must have left the world as it was.
static kw_status furnish(kw_jelly *world, kw_error *error) {
    kw_jelly_shape shape;
    kw_jelly_body_def def = kw_jelly_body_defaults();
    kw_jelly_car_def car = kw_jelly_car_defaults();
    assert_int_equal(kw_jelly_shape_ring(&shape, 0.5f, 20, NULL), KW_OK);
    shape.springs[shape.spring_count++] = (kw_jelly_spring){0, 10};
    kw_jelly_body ring = {0};
    for (int call = 0; call < 12; call++) {
        uint64_t before = kw_jelly_hash(world);
        kw_jelly_pose pose = jelly_at(0.4 * call, 0.0);
        if (call % 3 == 0) {
            ring = kw_jelly_body_create(world, &def, &shape, &pose, error);
        } else if (call % 3 == 1) {
            (void)kw_jelly_weld_create(world, ring, 0, (kw_jelly_body){0}, 0, error);
        } else {
            (void)kw_jelly_car_create(world, &car, &pose, error);
        }
        if (error->status != KW_OK) {
            assert_true(kw_jelly_hash(world) == before);
            break;
        }
    }
    return error->status;
}

TEST(any_allocation_may_fail_and_a_tick_makes_none) {
    for (size_t fail_at = 1;; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        kw_jelly_def def = kw_jelly_defaults();
        def.allocator = test_allocator(&heap);
        kw_error failure = {0};
        kw_jelly *world = kw_jelly_create(&def, &failure);
        if (world != NULL) {
            (void)furnish(world, &failure);
            size_t allocations = heap.allocations;
            jelly_run(world, 0.05f);
            assert_int_equal(heap.allocations, allocations);
        }
        kw_jelly_destroy(world);
        assert_int_equal(heap.bytes, 0);
        if (heap.allocations < fail_at) {
            assert_int_equal(failure.status, KW_OK);
            assert_at_least(fail_at, 16);
            break;
        }
        assert_int_equal(failure.status, KW_ERROR_MEMORY);
    }
}

static void play(void *context, kw_jelly *world, uint64_t tick) {
    assert_refused(kw_jelly_step(world, &error), KW_ERROR_STATE, "on_tick");
    if (tick % 20 == 0 && tick < 60) {
        jelly_ring(world, NULL, 0.5f, 12, jelly_at(0.01 * (double)tick, 1.0));
    }
    if (tick == 90) {
        *(uint64_t *)context = kw_jelly_hash(world);
    }
}

TEST(the_frame_rate_does_not_change_the_result) {
    static const double frames[] = {1.0 / 60.0, 1.0 / 144.0, 0.047};
    uint64_t hashes[KW_COUNT_OF(frames)] = {0};
    for (size_t i = 0; i < KW_COUNT_OF(frames); i++) {
        kw_jelly_def def = kw_jelly_defaults();
        def.on_tick = play;
        def.tick_context = &hashes[i];
        kw_jelly *world = kw_jelly_create(&def, NULL);
        jelly_floor(world);
        while (hashes[i] == 0) {
            assert_ok(kw_jelly_advance(world, frames[i], &error));
        }
        assert_true(hashes[i] == hashes[0]);
        kw_jelly_destroy(world);
    }
}

TEST(sticks_that_overshoot_are_clamped) {
    kw_jelly_def def = kw_jelly_defaults();
    kw_jelly *world = kw_jelly_create(&def, NULL);
    kw_jelly_car_def car_def = kw_jelly_car_defaults();
    kw_jelly_car car = kw_jelly_car_create(world, &car_def, NULL, NULL);
    kw_jelly_input wild = {.throttle = 1.2f, .brake = -0.1f, .lean = -3.0f, .grow = 0.5f};
    kw_jelly_input held = {.throttle = 1.0f, .lean = -1.0f, .grow = 0.5f};
    kw_jelly_car_state state;
    assert_ok(kw_jelly_car_set_input(world, car, &wild, &error));
    assert_ok(kw_jelly_car_read(world, car, &state, &error));
    assert_memory_equal(&state.input, &held, sizeof held);
    kw_jelly_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_input_is_refused_by_name_and_changes_nothing),
        cmocka_unit_test(stale_handles_are_refused_even_when_their_slots_are_used_again),
        cmocka_unit_test(any_allocation_may_fail_and_a_tick_makes_none),
        cmocka_unit_test(the_frame_rate_does_not_change_the_result),
        cmocka_unit_test(sticks_that_overshoot_are_clamped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
