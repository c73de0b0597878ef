// The rally car as one of a world's vehicles.
#include "scenarios/rally_rig.h"

#include "common/float_rally.h"

#include <stdlib.h>

static kw_world *level_world(float tick_hz) {
    kw_world *world = rig_world(tick_hz);
    rig_floor(world);
    return world;
}

TEST(it_drives_as_it_does_with_no_world) {
    kw_rally_def def = kw_rally_defaults();
    uint64_t memory[KW_FLOAT_RALLY_WORDS(1)];
    kw_float_rally *alone = kw_float_rally_init(memory, KW_COUNT_OF(memory),
                                                &(kw_float_course){.gravity = 9.81f}, NULL);
    assert_ok(kw_float_rally_add(alone, &def,
                                 &(kw_float_rally_start){.position = {0, REST_HEIGHT, 0}}, &error));
    kw_world *world = level_world(KW_RALLY_TICK_HZ);
    kw_vehicle car = rally_parked(world, &def);
    for (int tick = 0; tick < 10 * KW_RALLY_TICK_HZ; tick++) {
        float steer = 0.6f * sinf((float)tick / 50.0f);
        rig_input(world, car, (kw_input){.throttle = 0.7f, .steer = steer});
        assert_ok(
            kw_float_rally_set_input(alone, 0, &(kw_float_rally_input){0.7f, steer, 0, 0}, &error));
        rig_step(world);
        kw_float_rally_step(alone);
    }
    kw_float_rally_state expected;
    assert_ok(kw_float_rally_read(alone, 0, &expected, &error));
    assert_at_least(rig_distance(expected.position, (kw_point){0, 0, 0}), 100);
    assert_at_most(rig_distance(expected.position, rig_read(world, car).pose.position), 0.05);
    kw_world_destroy(world);
}

TEST(it_keeps_its_numbers_at_any_tick_rate_and_any_stiffness) {
    const float rates[] = {10, 30, 60, 240};
    for (size_t i = 0; i < 2 * KW_COUNT_OF(rates); i++) {
        kw_rally_def def = kw_rally_defaults();
        if (i == 3 || i == 5) {
            def.chassis.frequency = 40.0f;
            def.chassis.damping = 1.0f;
        } else if (i % 2 == 1) {
            def.mass = 20.0f;
        }
        kw_world *world = level_world(rates[i / 2]);
        kw_vehicle car = rally_parked(world, &def);
        rig_run(world, 1);
        assert_near(rig_read(world, car).pose.position.y, REST_HEIGHT, 0.003);
        rig_input(world, car, (kw_input){.throttle = 1});
        rig_run(world, 0.95f * def.drive.time_to_top_speed);
        assert_between(rig_read(world, car).speed / def.drive.top_speed, 0.95, 0.99);
        rig_run(world, 1);
        assert_near(rig_read(world, car).speed / def.drive.top_speed, 1, 0.002);
        assert_int_equal(rig_read(world, car).gear, def.gearbox.gears);
        assert_int_equal(rally_read(world, car).shape_repairs, 0);
        kw_world_destroy(world);
    }
}

TEST(its_state_tells_its_loads_its_move_and_its_turn_radius) {
    kw_rally_def def = kw_rally_defaults();
    kw_world *world = level_world(60);
    kw_vehicle car = rally_parked(world, &def);
    assert_int_equal(rig_read(world, car).gear, 1);
    rig_run(world, 2);
    kw_vehicle_state state = rig_read(world, car);
    assert_int_equal(state.move, KW_MOVE_IDLE);
    assert_near(state.limits.turn_radius, def.steering.turn_radius, 0.01);
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        assert_near(state.wheels[i].load, def.mass * 9.81 / 4, 5);
        assert_near(state.wheels[i].contact.y, 0, 0.005);
    }
    rig_input(world, car, (kw_input){.throttle = 1});
    rig_run(world, 1);
    assert_int_equal(rig_read(world, car).move, KW_MOVE_ACCELERATING);
    rig_input(world, car, (kw_input){.throttle = 0.25f, .steer = 0.6f});
    rig_run(world, 2);
    state = rig_read(world, car);
    assert_int_equal(state.move, KW_MOVE_TURNING);
    assert_at_least(state.steer_angle, 0.1);
    assert_at_least(state.wheels[KW_WHEEL_FRONT_LEFT].load,
                    1.5f * state.wheels[KW_WHEEL_FRONT_RIGHT].load);
    kw_world_destroy(world);
}

TEST(braked_on_a_slope_far_from_the_origin_it_neither_creeps_nor_stays_awake) {
    for (int32_t sleeping = 0; sleeping < 2; sleeping++) {
        kw_world_def def = kw_world_defaults();
        def.sleeping = sleeping;
        kw_world *world = rig_world_from(&def);
        kw_pose slope = {{1e5, 0, -1e5}, kw_quat_exp(kw_v3(0.3f, 0.7f, 0.1f))};
        rig_floor_at(world, slope);
        kw_pose above = kw_pose_at(0, REST_HEIGHT, 0, 1);
        kw_vehicle car = rally_car(world, NULL, kw_pose_compose(&slope, &above));
        rig_input(world, car, (kw_input){.brake = 1, .steer = 0.3f});
        rig_run(world, 5);
        kw_vehicle_state parked = rig_read(world, car);
        rig_run(world, 20);
        assert_at_most(rig_distance(parked.pose.position, rig_read(world, car).pose.position),
                       0.001);
        assert_int_equal(rig_read_body(world, parked.body).asleep, sleeping);
        kw_world_destroy(world);
    }
}

TEST(braked_it_rides_a_platform_that_slides_lifts_or_turns) {
    const kw_vec3 motions[][2] = {
        {{3, 0, 4}, {0, 0, 0}}, {{0, 2, 0}, {0, 0, 0}}, {{0, 0, 0}, {0, 0.5f, 0}}};
    for (size_t i = 0; i < KW_COUNT_OF(motions); i++) {
        kw_world *world = rig_world(60);
        kw_body deck =
            rig_box(world, KW_MOTION_KINEMATIC, kw_v3(40, 1, 40), kw_pose_at(-6, -0.5, 0, 0));
        assert_ok(kw_body_set_velocity(world, deck, motions[i][0], motions[i][1], &error));
        kw_vehicle car = rally_parked(world, NULL);
        rig_input(world, car, (kw_input){.brake = 1});
        kw_vec3 spots[2];
        for (int k = 0; k < 2; k++) {
            rig_run(world, 5);
            kw_pose pose = rig_read_body(world, deck).pose;
            spots[k] = kw_unrotate(pose.rotation,
                                   kw_offset(pose.position, rig_read(world, car).pose.position));
        }
        assert_near3(spots[1], spots[0], 0.01);
        assert_near(spots[1].y, 0.5 + REST_HEIGHT, 0.01);
        assert_near(rig_read(world, car).speed, 0, 0.05);
        kw_world_destroy(world);
    }
}

TEST(the_games_forces_impulses_and_teleports_move_all_of_it) {
    kw_world_def weightless = kw_world_defaults();
    weightless.gravity = KW_ZERO;
    kw_world *world = rig_world_from(&weightless);
    kw_rally_def def = kw_rally_defaults();
    kw_vehicle car = rally_parked(world, &def);
    kw_body body = rig_read(world, car).body;
    for (int tick = 0; tick < 60; tick++) {
        assert_ok(kw_body_add_force(world, body, kw_v3(2 * def.mass, 0, 0), KW_ZERO, NULL, &error));
        rig_step(world);
    }
    assert_ok(kw_body_add_impulse(world, body, kw_v3(0, 0, 5 * def.mass), KW_ZERO, NULL, &error));
    kw_pose there = kw_pose_at(500, 20, 0, 2);
    assert_ok(kw_body_teleport(world, body, &there, &error));
    rig_run(world, 1);
    kw_vehicle_state state = rig_read(world, car);
    assert_near3(state.velocity, kw_v3(2, 0, 5), 0.001);
    assert_near3(kw_offset(there.position, state.pose.position), kw_v3(2, 0, 5), 0.001);
    assert_int_equal(rally_read(world, car).shape_repairs, 0);
    kw_world_destroy(world);
}

TEST(its_tyres_hold_it_against_a_steady_push) {
    kw_world *world = level_world(60);
    kw_rally_def def = kw_rally_defaults();
    kw_vehicle car = rally_parked(world, &def);
    kw_point spots[2];
    for (int k = 0; k < 2; k++) {
        for (int tick = 0; tick < 240; tick++) {
            assert_ok(kw_body_add_force(world, rig_read(world, car).body, kw_v3(4 * def.mass, 0, 0),
                                        KW_ZERO, NULL, &error));
            rig_step(world);
        }
        spots[k] = rig_read(world, car).pose.position;
    }
    assert_at_most(rig_distance(spots[0], spots[1]), 0.001);
    kw_world_destroy(world);
}

TEST(a_jump_makes_one_take_off_and_one_landing) {
    kw_world *world = level_world(60);
    rig_strip(world, (kw_vec2[]){{20, 0}, {30, 2}}, 2, 10);
    kw_vehicle car = rally_parked(world, NULL);
    rig_launch(world, car, kw_v3(0, 0, 19), KW_ZERO);
    rig_input(world, car, (kw_input){.throttle = 0.5f});
    rig_run(world, 5);
    kw_event events[8];
    assert_int_equal(kw_world_poll_events(world, events, 8), 2);
    assert_int_equal(events[0].type, KW_EVENT_TAKEOFF);
    assert_int_equal(events[1].type, KW_EVENT_LANDING);
    // Thrown from 2 m at the ramp's slope, a point would fly for 1.1 s.
    assert_near(events[1].air_time, 1.1, 0.2);
    assert_at_most(rig_tilt(rig_read(world, car).pose), 2 * DEGREES);
    kw_world_destroy(world);
}

TEST(the_gear_buttons_work_a_manual_gearbox) {
    kw_rally_def def = kw_rally_defaults();
    def.gearbox.automatic = 0;
    kw_world *world = level_world(60);
    kw_vehicle car = rally_parked(world, &def);
    const uint32_t presses[] = {KW_BUTTON_GEAR_DOWN, KW_BUTTON_GEAR_UP, KW_BUTTON_GEAR_UP,
                                KW_BUTTON_GEAR_DOWN};
    const int32_t gears[] = {1, 2, 3, 2};
    for (size_t i = 0; i < KW_COUNT_OF(presses); i++) {
        rig_input(world, car, (kw_input){.buttons = presses[i]});
        rig_input(world, car, (kw_input){.throttle = 1});
        rig_run(world, 2);
        assert_int_equal(rig_read(world, car).gear, gears[i]);
    }
    kw_world_destroy(world);
}

TEST(retuned_as_it_drives_it_keeps_its_speed_and_takes_its_new_height) {
    kw_world *world = level_world(60);
    kw_vehicle car = rally_parked(world, NULL);
    rig_launch(world, car, kw_v3(0, 0, 38), KW_ZERO);
    rig_input(world, car, (kw_input){.throttle = 1});
    rig_run(world, 1);
    kw_rally_def def;
    assert_ok(kw_rally_get_def(world, car, &def, &error));
    def.gearbox.gears = 2;
    def.suspension.ride_height += 0.15f;
    assert_ok(kw_rally_set_def(world, car, &def, &error));
    assert_int_equal(rig_read(world, car).gear, 2);
    for (int tick = 0; tick < 120; tick++) {
        rig_step(world);
        assert_near(rig_read(world, car).speed, 38, 0.3);
    }
    assert_near(rig_read(world, car).pose.position.y, REST_HEIGHT + 0.15, 0.005);
    kw_world_destroy(world);
}

TEST(a_snapshot_in_a_crash_goes_on_to_the_same_bits_in_another_world) {
    kw_world *world = level_world(60);
    kw_vehicle car = rally_parked(world, NULL);
    rally_car(world, NULL, kw_pose_at(1, REST_HEIGHT, 8, 1));
    rig_launch(world, car, kw_v3(0, 0, 30), KW_ZERO);
    rig_input(world, car, (kw_input){.throttle = 1, .steer = 0.4f});
    rig_run(world, 0.2f);
    assert_int_equal(rig_count_events(world, KW_EVENT_COLLISION), 1);
    size_t size = 0;
    assert_ok(kw_world_save(world, NULL, 0, &size, &error));
    void *snapshot = malloc(size);
    assert_ok(kw_world_save(world, snapshot, size, &size, &error));

    kw_world *other = rig_world(60);
    assert_refused(kw_world_restore(other, snapshot, size, NULL, 0, &error), KW_ERROR_ARGUMENT,
                   "kw_rally_enable");
    assert_ok(kw_rally_enable(other, &error));
    assert_ok(kw_world_restore(other, snapshot, size, NULL, 0, &error));
    rig_run(world, 3);
    rig_run(other, 3);
    assert_int_equal(kw_world_hash(world), kw_world_hash(other));
    free(snapshot);
    kw_world_destroy(world);
    kw_world_destroy(other);
}

TEST(a_kart_moves_the_same_with_a_rally_car_in_its_batch) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_pose ends[2];
    for (int mixed = 0; mixed < 2; mixed++) {
        kw_world *world = level_world(60);
        kw_vehicle kart = rig_parked(world, &def);
        if (mixed) {
            rally_car(world, NULL, kw_pose_at(500, 2, 0, 0));
        }
        rig_input(world, kart, (kw_input){.throttle = 1, .steer = 0.5f});
        rig_run(world, 3);
        ends[mixed] = rig_read(world, kart).pose;
        kw_world_destroy(world);
    }
    assert_memory_equal(&ends[0], &ends[1], sizeof ends[0]);
}

// Counts the lines that join two of these points.
typedef struct spring_count {
    kw_point points[KW_RALLY_POINTS];
    int springs;
} spring_count;

static void count_spring(void *context, kw_point from, kw_point to, uint32_t color) {
    (void)color;
    spring_count *count = context;
    int ends = 0;
    for (int i = 0; i < KW_RALLY_POINTS; i++) {
        ends += rig_distance(count->points[i], from) < 1e-4f;
        ends += rig_distance(count->points[i], to) < 1e-4f;
    }
    count->springs += ends == 2;
}

TEST(debug_drawing_shows_its_28_springs) {
    kw_world *world = level_world(60);
    kw_vehicle car = rally_car(world, NULL, kw_pose_at(3, 1.5, 4, 1));
    rig_run(world, 0.6f);
    spring_count count = {.springs = 0};
    rally_points(world, car, count.points);
    assert_ok(kw_world_draw(world, &(kw_drawer){count_spring, &count, KW_DRAW_VEHICLES}, &error));
    assert_int_equal(count.springs, 28);
    kw_world_destroy(world);
}

TEST(its_calls_refuse_a_bad_def_and_another_models_vehicle) {
    kw_world *world = level_world(60);
    kw_rally_def def = kw_rally_defaults();
    kw_vehicle_def kart_def = kw_vehicle_preset(KW_PRESET_KART);
    kw_vehicle kart = rig_parked(world, &kart_def);
    kw_vehicle car = rally_car(world, &def, kw_pose_at(9, 1, 0, 0));
    uint64_t hash = kw_world_hash(world);
    kw_rally_state state;
    assert_refused(kw_rally_read(world, kart, &state, &error), KW_ERROR_HANDLE, "arcade");
    assert_refused(kw_rally_read(world, car, NULL, &error), KW_ERROR_ARGUMENT, "state");
    assert_refused(kw_vehicle_get_def(world, car, &kart_def, &error), KW_ERROR_HANDLE, "rally");
    assert_refused(kw_rally_enable(NULL, &error), KW_ERROR_ARGUMENT, "world");
    def.chassis.frequency = NAN;
    assert_refused(kw_rally_set_def(world, car, &def, &error), KW_ERROR_ARGUMENT,
                   "chassis.frequency");
    def = kw_rally_defaults();
    def.steering.turn_radius = 2;
    assert_refused(kw_rally_create(world, &def, NULL, &error), KW_ERROR_ARGUMENT,
                   "steering.turn_radius");
    assert_int_equal(kw_world_hash(world), hash);
    kw_world_destroy(world);
}

TEST(it_turns_in_its_radius_while_its_tyres_slip) {
    const float radii[] = {5, 7, 12, 30};
    for (size_t i = 0; i < KW_COUNT_OF(radii); i++) {
        kw_rally_def def = kw_rally_defaults();
        def.steering.turn_radius = radii[i];
        // More than this is understeer that the designer has asked for.
        def.tires.rear_grip = 1;
        kw_world *world = level_world(60);
        kw_vehicle car = rally_parked(world, &def);
        float half_grip_speed = sqrtf(0.5f * 9.81f * radii[i]);
        kw_input input = {.throttle = half_grip_speed / def.drive.top_speed, .steer = 1};
        kw_vehicle_state state = rig_hold(world, car, input, 8);
        assert_near(kw_length(state.velocity) / -state.angular_velocity.y / radii[i], 1, 0.02);
        kw_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_drives_as_it_does_with_no_world),
        cmocka_unit_test(it_keeps_its_numbers_at_any_tick_rate_and_any_stiffness),
        cmocka_unit_test(its_state_tells_its_loads_its_move_and_its_turn_radius),
        cmocka_unit_test(braked_on_a_slope_far_from_the_origin_it_neither_creeps_nor_stays_awake),
        cmocka_unit_test(braked_it_rides_a_platform_that_slides_lifts_or_turns),
        cmocka_unit_test(the_games_forces_impulses_and_teleports_move_all_of_it),
        cmocka_unit_test(its_tyres_hold_it_against_a_steady_push),
        cmocka_unit_test(a_jump_makes_one_take_off_and_one_landing),
        cmocka_unit_test(the_gear_buttons_work_a_manual_gearbox),
        cmocka_unit_test(retuned_as_it_drives_it_keeps_its_speed_and_takes_its_new_height),
        cmocka_unit_test(a_snapshot_in_a_crash_goes_on_to_the_same_bits_in_another_world),
        cmocka_unit_test(a_kart_moves_the_same_with_a_rally_car_in_its_batch),
        cmocka_unit_test(debug_drawing_shows_its_28_springs),
        cmocka_unit_test(its_calls_refuse_a_bad_def_and_another_models_vehicle),
        cmocka_unit_test(it_turns_in_its_radius_while_its_tyres_slip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
