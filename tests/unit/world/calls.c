// The world's public calls: what they refuse, and what they promise besides motion.
#include "support/melee.h"

TEST(bad_input_is_named_and_changes_nothing) {
    kw_world *world = rig_world(60.0f);
    kw_body floor = rig_floor(world);
    kw_vehicle_def good = kw_vehicle_preset(KW_PRESET_KART);
    kw_vehicle car = rig_parked(world, &good);
    kw_body body = kw_vehicle_body(world, car, NULL);
    rig_run(world, 0.2f);
    uint64_t hash = kw_world_hash(world);

    kw_vehicle_def def = good;
    def.mass = -3.0f;
    assert_refused(kw_vehicle_create(world, &def, NULL, &error), KW_ERROR_ARGUMENT, "mass is -3");
    def = good;
    def.drive.top_speed = NAN;
    assert_refused(kw_vehicle_set_def(world, car, &def, &error), KW_ERROR_ARGUMENT,
                   "drive.top_speed");
    def = good;
    def.drive.curve.keys[2].y = 0.1f;
    assert_refused(kw_vehicle_set_def(world, car, &def, &error), KW_ERROR_ARGUMENT, "drive.curve");
    def = good;
    def.chassis.center_of_mass.z = 5.0f;
    assert_refused(kw_vehicle_set_def(world, car, &def, &error), KW_ERROR_ARGUMENT,
                   "center_of_mass");
    def = kw_vehicle_preset(-1);
    assert_refused(kw_vehicle_create(world, &def, NULL, &error), KW_ERROR_ARGUMENT, "size");
    assert_refused(kw_vehicle_create(world, NULL, NULL, &error), KW_ERROR_ARGUMENT, "NULL");

    kw_pose lost = kw_pose_at(0.0, INFINITY, 0.0, 0.0f);
    assert_refused(kw_vehicle_reset(world, car, &lost, &error), KW_ERROR_ARGUMENT, "position");
    assert_refused(kw_body_teleport(world, floor, &(kw_pose){0}, &error), KW_ERROR_ARGUMENT,
                   "rotation");
    assert_refused(kw_vehicle_set_input(world, car, &(kw_input){.steer = NAN}, &error),
                   KW_ERROR_ARGUMENT, "steer");
    assert_refused(kw_body_add_force(world, body, kw_splat(NAN), KW_ZERO, NULL, &error),
                   KW_ERROR_ARGUMENT, "force");
    assert_refused(kw_body_add_impulse(world, floor, KW_UP, KW_ZERO, NULL, &error),
                   KW_ERROR_ARGUMENT, "dynamic");
    assert_refused(kw_body_set_velocity(world, floor, KW_UP, KW_ZERO, &error), KW_ERROR_ARGUMENT,
                   "static");
    assert_refused(kw_body_destroy(world, body, &error), KW_ERROR_HANDLE, "vehicle");
    assert_refused(kw_world_advance(world, -1.0, &error), KW_ERROR_ARGUMENT, "seconds");
    kw_world_def world_def = kw_world_defaults();
    world_def.tick_hz = 0.0f;
    assert_refused(kw_world_set_def(world, &world_def, &error), KW_ERROR_ARGUMENT, "tick_hz");
    assert_refused(kw_world_step(NULL, &error), KW_ERROR_ARGUMENT, "world");

    assert_int_equal(kw_world_hash(world), hash);
    kw_world_destroy(world);
}

TEST(a_handle_is_stale_even_when_its_slot_is_used_again) {
    kw_world *world = rig_world(60.0f);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_vehicle old = rig_parked(world, &def);
    kw_body old_body = kw_vehicle_body(world, old, NULL);
    assert_ok(kw_vehicle_destroy(world, old, &error));
    assert_int_equal(rig_parked(world, &def).index, old.index);
    kw_vehicle_state state;
    assert_refused(kw_vehicle_read(world, old, &state, &error), KW_ERROR_HANDLE, "stale");
    assert_refused(kw_vehicle_destroy(world, (kw_vehicle){0}, &error), KW_ERROR_HANDLE, "null");
    assert_refused(kw_body_set_velocity(world, old_body, KW_UP, KW_ZERO, &error), KW_ERROR_HANDLE,
                   "stale");
    kw_world_destroy(world);
}

TEST(a_def_reads_back_and_retunes_without_disturbing_the_motion) {
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    kw_vehicle_def def = rig_linear(KW_PRESET_BUGGY, 10.0f, 1.0f);
    def.user_data = 77;
    kw_vehicle car = rig_parked(world, &def);
    rig_input(world, car, (kw_input){.throttle = 1.0f});
    rig_run(world, 2.0f);
    kw_vehicle_state before = rig_read(world, car);
    kw_vehicle_def copy;
    assert_ok(kw_vehicle_get_def(world, car, &copy, &error));
    assert_int_equal(copy.user_data, 77);
    copy.drive.top_speed *= 2.0f;
    assert_ok(kw_vehicle_set_def(world, car, &copy, &error));
    kw_vehicle_state after = rig_read(world, car);
    assert_memory_equal(&before.pose, &after.pose, sizeof(kw_pose));
    assert_near3(after.velocity, before.velocity, 0.0f);
    rig_run(world, 1.0f);
    assert_near(rig_read(world, car).speed, 20.0f, 0.01f);
    kw_world_destroy(world);
}

TEST(inputs_are_set_in_bulk_all_or_none) {
    kw_world *world = rig_world(60.0f);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_vehicle cars[2] = {rig_parked(world, &def), rig_parked(world, &def)};
    kw_input inputs[2] = {{.throttle = 7.0f}, {.handbrake = INFINITY}};
    assert_refused(kw_vehicle_set_inputs(world, cars, inputs, 2, &error), KW_ERROR_ARGUMENT,
                   "item 1: handbrake");
    assert_near(rig_read(world, cars[0]).input.throttle, 0.0f, 0.0f);
    inputs[1].handbrake = 0.5f;
    assert_ok(kw_vehicle_set_inputs(world, cars, inputs, 2, &error));
    assert_near(rig_read(world, cars[0]).input.throttle, 1.0f, 0.0f);
    assert_near(rig_read(world, cars[1]).input.handbrake, 0.5f, 0.0f);
    kw_world_destroy(world);
}

TEST(less_detail_drives_the_same_and_only_unseen_vehicles_pass_each_other) {
    for (int32_t detail = KW_DETAIL_FULL; detail <= KW_DETAIL_UNSEEN; detail++) {
        kw_world *world = rig_world(60.0f);
        rig_floor(world);
        kw_vehicle_def def = rig_linear(KW_PRESET_TRUCK, 20.0f, 2.0f);
        kw_vehicle car = rig_parked(world, &def);
        kw_vehicle other = rig_vehicle(world, &def, kw_pose_at(0, rig_rest_height(&def), 30, 0));
        rig_hold(world, car, (kw_input){.throttle = 1.0f}, 0.5f);
        assert_ok(kw_vehicle_set_detail(world, car, detail, &error));
        assert_ok(kw_vehicle_set_detail(world, other, detail, &error));
        kw_vehicle_state state = rig_hold(world, car, (kw_input){.throttle = 1.0f}, 1.0f);
        assert_near(state.speed, 15.0f, 0.01f);
        assert_near(state.pose.position.y, rig_rest_height(&def), 1e-4f);
        rig_run(world, 2.0f);
        assert_int_equal(rig_count_events(world, KW_EVENT_COLLISION), detail != KW_DETAIL_UNSEEN);
        assert_refused(kw_vehicle_set_detail(world, car, 3, &error), KW_ERROR_ARGUMENT, "detail");
        kw_world_destroy(world);
    }
}

TEST(events_outlive_their_bodies_and_overflow_is_counted) {
    kw_world_def world_def = kw_world_defaults();
    world_def.max_events = 3;
    kw_world *world = rig_world_from(&world_def);
    kw_body_def def = kw_body_defaults();
    def.shape = kw_shape_sphere(50.0f);
    def.trigger = 1;
    def.user_data = 9;
    kw_body zone = rig_body(world, &def, kw_pose_at(0.0, 0.0, 0.0, 0.0f));
    for (int i = 0; i < 2; i++) {
        rig_box(world, KW_MOTION_DYNAMIC, kw_splat(1.0f), kw_pose_at(5.0 * i, 0.0, 0.0, 0.0f));
    }
    rig_run(world, 0.1f);
    assert_ok(kw_body_destroy(world, zone, &error));
    rig_step(world);

    kw_event events[8];
    assert_int_equal(kw_world_poll_events(world, events, 8), 3);
    assert_string_equal(kw_event_name(events[1].type), "enter");
    assert_int_equal(events[1].tick, 1);
    assert_string_equal(kw_event_name(events[2].type), "exit");
    assert_int_equal(events[2].tick, 7);
    assert_int_equal(events[2].target.user_data, 9);
    kw_world_state state;
    assert_ok(kw_world_read(world, &state, &error));
    assert_int_equal(state.dropped_events, 1);
    kw_world_destroy(world);
}

static void spawn_and_try_to_step(void *context, kw_world *world, uint64_t tick) {
    assert_int_equal(tick, (*(uint64_t *)context)++);
    rig_box(world, KW_MOTION_DYNAMIC, kw_splat(1.0f), kw_pose_at(3.0 * (double)tick, 0, 0, 0));
    assert_refused(kw_world_step(world, &error), KW_ERROR_STATE, "callback");
}

TEST(on_tick_runs_before_each_tick_and_may_do_anything_but_step) {
    uint64_t calls = 0;
    kw_world_def def = kw_world_defaults();
    def.on_tick = spawn_and_try_to_step;
    def.tick_context = &calls;
    kw_world *world = rig_world_from(&def);
    assert_ok(kw_world_advance(world, 0.09, &error));
    assert_int_equal(calls, 5);
    kw_world_destroy(world);
}

TEST(queries_find_the_nearest_body_that_their_filter_allows) {
    kw_world *world = rig_world(60.0f);
    kw_body floor = rig_floor(world);
    kw_body box = rig_box(world, KW_MOTION_DYNAMIC, kw_splat(2.0f), kw_pose_at(0, 3, 0, 0));
    kw_body_def def = kw_body_defaults();
    def.trigger = 1;
    kw_body gate = rig_body(world, &def, kw_pose_at(0.0, 7.0, 0.0, 0.0f));
    kw_pose above = kw_pose_at(0.0, 10.0, 0.0, 0.0f);
    kw_vec3 down = kw_v3(0.0f, -20.0f, 0.0f);
    const struct {
        kw_query_filter filter;
        kw_body body;
        double height;
    } cases[] = {{{.mask = ~0U}, box, 4.0},
                 {{.mask = ~0U, .triggers = 1}, gate, 7.5},
                 {{.mask = ~0U, .ignore = box}, floor, 0.0}};
    const kw_shape shapes[] = {kw_shape_sphere(0.25f), kw_shape_cylinder(0.3f, 0.5f)};
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        kw_hit hit;
        assert_ok(kw_world_cast_ray(world, above.position, down, &cases[i].filter, &hit, &error));
        assert_int_equal(hit.body.index, cases[i].body.index);
        assert_near(hit.point.y, cases[i].height, 1e-5);
        assert_near3(hit.normal, KW_UP, 1e-6f);
        for (size_t k = 0; k < KW_COUNT_OF(shapes); k++) {
            assert_ok(kw_world_cast_shape(world, &shapes[k], &above, down, &cases[i].filter, &hit,
                                          &error));
            assert_near(10.0 - 20.0 * (double)hit.fraction, cases[i].height + 0.25, 1e-4);
        }
    }
    kw_hit miss;
    assert_ok(kw_world_cast_ray(world, above.position, KW_UP, NULL, &miss, &error));
    assert_int_equal(miss.body.generation, 0);

    kw_shape big = kw_shape_sphere(10.5f);
    kw_body first;
    uint32_t count = 0;
    assert_ok(kw_world_overlap(world, &big, &above, NULL, &first, 1, &count, &error));
    assert_int_equal(count, 2);
    assert_int_equal(first.index, floor.index);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_input_is_named_and_changes_nothing),
        cmocka_unit_test(a_handle_is_stale_even_when_its_slot_is_used_again),
        cmocka_unit_test(a_def_reads_back_and_retunes_without_disturbing_the_motion),
        cmocka_unit_test(inputs_are_set_in_bulk_all_or_none),
        cmocka_unit_test(less_detail_drives_the_same_and_only_unseen_vehicles_pass_each_other),
        cmocka_unit_test(events_outlive_their_bodies_and_overflow_is_counted),
        cmocka_unit_test(on_tick_runs_before_each_tick_and_may_do_anything_but_step),
        cmocka_unit_test(queries_find_the_nearest_body_that_their_filter_allows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
