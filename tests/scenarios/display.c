// What is drawn and animated: display poses, wheels, lean, moves and debug lines.
#include "support/rig.h"

static kw_pose shown_pose(const kw_world *world, kw_body body) {
    kw_pose pose;
    assert_ok(kw_body_display_poses(world, &body, 1, &pose, &error));
    return pose;
}

static kw_wheel_pose shown_wheel(const kw_world *world, kw_vehicle car, kw_visual_wheel wheel) {
    kw_wheel_pose pose;
    assert_ok(kw_vehicle_wheel_poses(world, car, &wheel, 1, &pose, &error));
    return pose;
}

TEST(display_poses_move_evenly_through_uneven_frames) {
    for (int32_t mode = KW_CLOCK_WHOLE_TICK; mode <= KW_CLOCK_NEAREST_TICK; mode++) {
        kw_world_def def = kw_world_defaults();
        def.clock_mode = mode;
        kw_world *world = rig_world_from(&def);
        kw_body body = rig_box(world, KW_MOTION_KINEMATIC, kw_splat(1.0f), kw_pose_at(0, 0, 0, 0));
        assert_ok(kw_body_set_velocity(world, body, kw_v3(7, 0, 0), kw_v3(0, 2, 0), &error));
        rig_step(world);
        // Interpolation shows the world one tick ago, and prediction shows it now.
        double time = mode == KW_CLOCK_WHOLE_TICK ? 0.0 : 1.0 / 60.0;
        random_source random = {3};
        for (int frame = 0; frame < 200; frame++) {
            double seconds = random_between(&random, 0.001f, 0.05f);
            assert_ok(kw_world_advance(world, seconds, &error));
            time += seconds;
            kw_pose pose = shown_pose(world, body);
            assert_near(pose.position.x, 7.0 * time, 1e-4);
            assert_near(kw_rotate(pose.rotation, KW_FORWARD).x, sin(2.0 * time), 1e-4);
        }
        kw_world_destroy(world);
    }
}

TEST(a_teleport_is_not_drawn_in_between) {
    kw_world *world = rig_world(60.0f);
    kw_body body = rig_box(world, KW_MOTION_DYNAMIC, kw_splat(1.0f), kw_pose_at(0, 0, 0, 0));
    assert_ok(kw_world_advance(world, 0.105, &error));
    kw_pose far = kw_pose_at(500.0, 0.0, 0.0, 0.0f);
    assert_ok(kw_body_teleport(world, body, &far, &error));
    for (int frame = 0; frame < 10; frame++) {
        assert_near(shown_pose(world, body).position.x, 500.0, 1e-6);
        assert_ok(kw_world_advance(world, 0.004, &error));
    }
    kw_world_destroy(world);
}

TEST(a_wheel_at_191_degrees_a_tick_spins_evenly_at_144_frames_a_second_for_an_hour) {
    kw_vehicle_def def = rig_linear(KW_PRESET_KART, 50.0f, 1.0f);
    def.steering.turn_radius = kw_curve_constant(1000.0f);
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    kw_vehicle car = rig_parked(world, &def);
    rig_input(world, car, (kw_input){.throttle = 1.0f, .steer = 1.0f});
    rig_run(world, 2.0f);
    float last = 0.0f;
    for (int frame = 0; frame < 144 * 3600; frame++) {
        kw_wheel_pose wheel;
        assert_ok(kw_world_advance(world, 1.0 / 144.0, &error));
        assert_ok(kw_vehicle_wheel_poses(world, car, NULL, 1, &wheel, &error));
        if (frame > 0) {
            assert_near(fmodf(wheel.spin - last + KW_TAU, KW_TAU), 50.0f / 0.25f / 144.0f, 0.002f);
        }
        last = wheel.spin;
        assert_near(kw_quat_dot(wheel.pose.rotation, wheel.pose.rotation), 1.0f, 1e-5f);
        assert_near(wheel.pose.position.x, def.suspension.mounts[0].x, 0.001f);
        assert_near(wheel.pose.position.z, def.suspension.mounts[0].y, 0.001f);
    }
    kw_world_destroy(world);
}

TEST(an_extra_wheel_blends_its_authored_poses_by_the_springs_beside_it) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_BUGGY);
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    kw_vehicle car = rig_parked(world, &def);
    kw_body body = rig_read(world, car).body;
    rig_input(world, car, (kw_input){.steer = 1.0f});
    for (int tick = 0; tick < 120; tick++) {
        kw_vec3 nose_down = kw_scale(KW_LEFT, 6.0f * def.mass);
        assert_ok(kw_body_add_force(world, body, KW_ZERO, nose_down, NULL, &error));
        rig_step(world);
    }
    kw_vehicle_state state = rig_read(world, car);
    float front = state.wheels[KW_WHEEL_FRONT_LEFT].compression;
    float rear = state.wheels[KW_WHEEL_REAR_LEFT].compression;
    assert_at_least(front, rear + 0.1f);

    // A quarter of the way from the front axle to the rear.
    kw_visual_wheel extra = {kw_pose_at(0.92, 0.0, 0.65, 0.0f), kw_pose_at(0.72, -1.0, 0.65, 0.0f),
                             0.3f, -0.5f};
    kw_wheel_pose pose = shown_wheel(world, car, extra);
    float expected = 0.75f * front + 0.25f * rear;
    assert_near(pose.compression, expected, 1e-4f);
    assert_near(pose.pose.position.y, expected - 1.0f, 1e-4f);
    assert_near(pose.pose.position.x, 0.72f + 0.2f * expected, 1e-4f);
    // The bicycle model: wheelbase over radius.
    assert_near(pose.steer_angle, -0.5f * atanf(2.6f / 6.0f), 1e-3f);
    kw_world_destroy(world);
}

TEST(lean_and_squat_are_as_stated_for_each_g_and_move_nothing) {
    kw_pose ends[2];
    for (int shown = 0; shown < 2; shown++) {
        kw_vehicle_def def = rig_linear(KW_PRESET_KART, 2.0f * KW_STANDARD_GRAVITY, 2.0f);
        def.steering.turn_radius = kw_curve_constant(4.0f * KW_STANDARD_GRAVITY);
        def.visual.lean = 0.2f * (float)shown;
        def.visual.squat = 0.1f * (float)shown;
        kw_world *world = rig_world(60.0f);
        rig_floor(world);
        kw_vehicle car = rig_parked(world, &def);
        rig_input(world, car, (kw_input){.throttle = 1.0f});
        rig_run(world, 1.5f);
        assert_near(rig_read(world, car).squat, def.visual.squat, 0.002f);
        rig_input(world, car, (kw_input){.throttle = 1.0f, .steer = -1.0f});
        rig_run(world, 4.0f);
        assert_near(rig_read(world, car).lean, def.visual.lean, 0.004f);
        ends[shown] = rig_read(world, car).pose;
        kw_world_destroy(world);
    }
    assert_memory_equal(&ends[0], &ends[1], sizeof(kw_pose));
}

TEST(the_move_tells_an_animator_what_is_happening) {
    static const struct {
        kw_input input;
        float seconds;
        int32_t move;
    } script[] = {
        {{.throttle = 0}, 0.5f, KW_MOVE_IDLE},
        {{.throttle = 1}, 1.0f, KW_MOVE_ACCELERATING},
        {{.throttle = 1}, 4.0f, KW_MOVE_CRUISING},
        {{.throttle = 1, .steer = 0.5f}, 1.0f, KW_MOVE_TURNING},
        {{.brake = 1}, 0.5f, KW_MOVE_BRAKING},
        {{.throttle = -1}, 3.0f, KW_MOVE_REVERSING},
        {{.brake = 1}, 2.0f, KW_MOVE_IDLE},
    };
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    kw_vehicle car = rig_parked(world, &def);
    for (size_t i = 0; i < KW_COUNT_OF(script); i++) {
        rig_input(world, car, script[i].input);
        rig_run(world, script[i].seconds);
        assert_int_equal(rig_read(world, car).move, script[i].move);
    }
    rig_launch(world, car, kw_scale(KW_UP, 0.5f * KW_STANDARD_GRAVITY), KW_ZERO);
    rig_run(world, 0.5f);
    assert_int_equal(rig_read(world, car).move, KW_MOVE_AIRBORNE);
    assert_int_equal(rig_count_events(world, KW_EVENT_TAKEOFF), 1);
    rig_run(world, 0.6f);
    assert_int_equal(rig_read(world, car).move, KW_MOVE_LANDING);
    assert_int_equal(rig_count_events(world, KW_EVENT_LANDING), 1);
    kw_world_destroy(world);
}

static void count_line(void *context, kw_point from, kw_point to, uint32_t color) {
    assert_at_most(rig_distance(from, to), 2e4f);
    assert_at_most(color, 0xffffff);
    ++*(uint32_t *)context;
}

static uint32_t lines_in(const kw_world *world, uint32_t layers) {
    uint32_t count = 0;
    assert_ok(kw_world_draw(world, &(kw_drawer){count_line, &count, layers}, &error));
    return count;
}

TEST(each_debug_layer_draws_its_own_lines) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    rig_parked(world, &def);
    rig_box(world, KW_MOTION_DYNAMIC, kw_splat(1.0f), kw_pose_at(5.0, 0.5, 0.0, 0.0f));
    rig_run(world, 0.5f);
    assert_int_equal(lines_in(world, 0), 0);
    assert_int_equal(lines_in(world, KW_DRAW_STATIC), 12);
    assert_int_equal(lines_in(world, KW_DRAW_MOVING), 2 * 12);
    assert_int_equal(lines_in(world, KW_DRAW_BOUNDS), 3 * 12);
    assert_int_equal(lines_in(world, KW_DRAW_CASTS), KW_WHEEL_COUNT);
    assert_at_least(lines_in(world, KW_DRAW_CONTACTS), 4);
    assert_at_least(lines_in(world, KW_DRAW_VEHICLES), KW_WHEEL_COUNT);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(display_poses_move_evenly_through_uneven_frames),
        cmocka_unit_test(a_teleport_is_not_drawn_in_between),
        cmocka_unit_test(
            a_wheel_at_191_degrees_a_tick_spins_evenly_at_144_frames_a_second_for_an_hour),
        cmocka_unit_test(an_extra_wheel_blends_its_authored_poses_by_the_springs_beside_it),
        cmocka_unit_test(lean_and_squat_are_as_stated_for_each_g_and_move_nothing),
        cmocka_unit_test(the_move_tells_an_animator_what_is_happening),
        cmocka_unit_test(each_debug_layer_draws_its_own_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
