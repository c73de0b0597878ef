// Predictive landing in a world: real vehicles, casts and contacts.
#include "support/rig.h"

typedef struct flight {
    kw_world *world;
    kw_body floor;
    kw_vehicle car;
    kw_vehicle_state state;
} flight;

// A buggy in the air over a floor at height 0. It does not right itself.
static flight launch(double height, kw_vec3 velocity, kw_vec3 spin, int32_t enabled) {
    kw_world_def world_def = kw_world_defaults();
    flight f = {.world = rig_world_from(&world_def)};
    f.floor = rig_box(f.world, KW_MOTION_KINEMATIC, kw_v3(600.0f, 2.0f, 600.0f),
                      kw_pose_at(0.0, -1.0, 0.0, 0.0f));
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_BUGGY);
    def.righting.enabled = 0;
    def.landing.enabled = enabled;
    f.car = rig_vehicle(f.world, &def, kw_pose_at(0.0, height, 0.0, 0.0f));
    rig_launch(f.world, f.car, velocity, spin);
    return f;
}

static void run(flight *f, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(kw_world_step(f->world, &error));
    }
    assert_ok(kw_vehicle_read(f->world, f->car, &f->state, &error));
}

static kw_event land(flight *f) {
    kw_event event = {0};
    for (int i = 0; i < 1200; i++) {
        run(f, 1);
        while (kw_world_poll_events(f->world, &event, 1) == 1) {
            if (event.type == KW_EVENT_LANDING) {
                return event;
            }
        }
    }
    fail_msg("it never landed");
    return event;
}

static float tilt(const flight *f, kw_vec3 normal) {
    return kw_angle_between(kw_rotate(f->state.pose.rotation, KW_UP), normal) / DEGREES;
}

static kw_vec3 tilt_floor(flight *f, float degrees) {
    kw_pose pose = {{0.0, -1.0, 0.0}, kw_quat_exp(kw_v3(0.0f, 0.0f, degrees * DEGREES))};
    assert_ok(kw_body_teleport(f->world, f->floor, &pose, &error));
    return kw_rotate(pose.rotation, KW_UP);
}

static kw_point center_of_mass(const flight *f) {
    return rig_read_body(f->world, f->state.body).center_of_mass;
}

TEST(the_arc_is_the_same_to_the_bit_with_landing_on_and_off) {
    flight on = launch(5.0, kw_v3(3.0f, 12.0f, 20.0f), kw_v3(2.0f, 3.0f, 1.0f), 1);
    flight off = launch(5.0, kw_v3(3.0f, 12.0f, 20.0f), kw_v3(2.0f, 3.0f, 1.0f), 0);
    run(&on, 150);
    run(&off, 150);
    assert_near3(kw_offset(center_of_mass(&off), center_of_mass(&on)), KW_ZERO, 0.0);
    assert_at_least(kw_length(kw_sub(on.state.angular_velocity, off.state.angular_velocity)), 1.0);
    kw_world_destroy(on.world);
    kw_world_destroy(off.world);
}

TEST(the_game_can_read_where_and_when_it_will_land) {
    flight f = launch(3.0, kw_v3(0.0f, 12.0f, 20.0f), kw_v3(3.0f, 0.0f, 0.0f), 1);
    run(&f, 15);
    kw_landing_prediction early = f.state.landing;
    assert_int_equal(early.type, KW_LANDING_GROUND);
    kw_event event = land(&f);
    const double tick = 1.0 / 60.0;
    assert_between((double)(event.tick - 15) * tick - early.time, -1e-3, tick + 1e-3);
    assert_between(f.state.pose.position.z - early.pose.position.z, -0.02, 20.0 * tick + 0.02);
    assert_near(event.speed, -early.velocity.y, 9.81 * tick);
    run(&f, 2);
    assert_int_equal(f.state.landing.type, KW_LANDING_UNKNOWN);
    kw_world_destroy(f.world);
}

TEST(each_trick_button_makes_one_turn_even_if_released_before_a_tick) {
    const kw_turns expected[] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                 {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};
    const uint32_t buttons[] = {KW_BUTTON_FRONT_FLIP, KW_BUTTON_BACK_FLIP, KW_BUTTON_ROLL_LEFT,
                                KW_BUTTON_ROLL_RIGHT, KW_BUTTON_SPIN_LEFT, KW_BUTTON_SPIN_RIGHT};
    for (size_t i = 0; i < KW_COUNT_OF(buttons); i++) {
        flight f = launch(2.0, kw_v3(0.0f, 12.0f, 20.0f), KW_ZERO, 1);
        run(&f, 1);
        rig_input(f.world, f.car, (kw_input){.buttons = buttons[i]});
        rig_input(f.world, f.car, (kw_input){0});
        kw_event event = land(&f);
        assert_memory_equal(&event.turns, &expected[i], sizeof(kw_turns));
        assert_at_most(tilt(&f, KW_UP), 1.0);
        kw_world_destroy(f.world);
    }
}

TEST(the_sticks_lift_the_nose_dip_the_right_side_and_turn_right) {
    const kw_input inputs[] = {{.pitch = 1.0f}, {.roll = 1.0f}, {.steer = 1.0f}};
    const kw_vec3 spins[] = {{-4.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 4.0f}, {0.0f, -1.5f, 0.0f}};
    for (size_t i = 0; i < KW_COUNT_OF(inputs); i++) {
        flight f = launch(4.0, kw_v3(0.0f, 15.0f, 20.0f), KW_ZERO, 1);
        rig_input(f.world, f.car, inputs[i]);
        run(&f, 50);
        assert_near3(f.state.angular_velocity, spins[i], 0.01);
        (void)land(&f);
        assert_at_most(tilt(&f, KW_UP), 1.0);
        kw_world_destroy(f.world);
    }
}

TEST(a_car_that_strikes_a_wall_or_a_ceiling_still_lands_on_its_wheels) {
    random_source random = {1};
    for (int i = 0; i < 60; i++) {
        kw_vec3 spin = kw_scale(random_direction(&random), 5.0f);
        flight f = launch(8.0, kw_v3(0.0f, 14.0f, 20.0f), spin, 1);
        kw_pose wall = kw_pose_at(0.0, 0.0, 30.0, random_between(&random, -1.3f, 1.3f));
        if (i % 2 == 0) {
            (void)rig_box(f.world, KW_MOTION_STATIC, kw_v3(200.0f, 100.0f, 1.0f), wall);
        } else {
            (void)rig_box(f.world, KW_MOTION_STATIC, kw_v3(200.0f, 1.0f, 200.0f),
                          kw_pose_at(0.0, 16.0, 0.0, 0.0f));
        }
        (void)land(&f);
        assert_at_most(tilt(&f, KW_UP), 3.0);
        kw_world_destroy(f.world);
    }
}

TEST(a_blast_in_the_air_and_ground_that_tilts_are_planned_round) {
    flight f = launch(3.0, kw_v3(0.0f, 15.0f, 10.0f), kw_v3(3.0f, 0.0f, 0.0f), 1);
    run(&f, 80);
    rig_launch(f.world, f.car, kw_v3(-4.0f, 0.0f, 6.0f), kw_v3(-2.0f, 5.0f, 7.0f));
    run(&f, 40);
    kw_vec3 normal = tilt_floor(&f, 20.0f);
    (void)land(&f);
    assert_at_most(tilt(&f, normal), 1.0);
    kw_world_destroy(f.world);
}

TEST(a_car_over_the_void_levels_out_and_lands_when_ground_comes_into_sight) {
    flight f = launch(900.0, KW_ZERO, kw_v3(2.0f, 0.0f, 3.0f), 1);
    kw_vec3 normal = tilt_floor(&f, 15.0f);
    run(&f, 160);
    assert_int_equal(f.state.landing.type, KW_LANDING_VOID);
    assert_at_most(tilt(&f, KW_UP), 0.1);
    (void)land(&f);
    assert_at_most(tilt(&f, normal), 1.0);
    kw_world_destroy(f.world);
}

TEST(a_short_drop_onto_a_slope_goes_as_it_would_with_landing_off) {
    flight both[2];
    for (int32_t enabled = 0; enabled < 2; enabled++) {
        both[enabled] = launch(2.5, KW_ZERO, KW_ZERO, enabled);
        (void)tilt_floor(&both[enabled], 20.0f);
        run(&both[enabled], 120);
        kw_world_destroy(both[enabled].world);
    }
    assert_memory_equal(&both[0].state.pose, &both[1].state.pose, sizeof(kw_pose));
}

TEST(a_car_on_its_roof_or_its_side_is_left_to_self_righting) {
    for (int quarters = 1; quarters <= 2; quarters++) {
        flight f = launch(0.0, KW_ZERO, KW_ZERO, 1);
        kw_pose pose = {{0.0, 1.5, 0.0},
                        kw_quat_exp(kw_v3(0.0f, 0.0f, 0.5f * KW_PI * (float)quarters))};
        assert_ok(kw_vehicle_reset(f.world, f.car, &pose, &error));
        run(&f, 240);
        assert_near(tilt(&f, KW_UP), 90.0 * quarters, 1.0);
        kw_world_destroy(f.world);
    }
}

TEST(a_teleport_in_mid_flight_starts_a_new_flight) {
    flight f = launch(3.0, kw_v3(0.0f, 15.0f, 20.0f), kw_v3(5.0f, 0.0f, 0.0f), 1);
    run(&f, 30);
    kw_pose pose = {{50.0, 1.5, -100.0}, KW_NO_ROTATION};
    assert_ok(kw_body_teleport(f.world, f.state.body, &pose, &error));
    run(&f, 15);
    assert_near(f.state.landing.point.x, 50.0, 0.01);
    (void)land(&f);
    assert_at_most(tilt(&f, KW_UP), 1.0);
    kw_world_destroy(f.world);
}

TEST(a_snapshot_from_any_moment_of_a_trick_goes_on_the_same) {
    static unsigned char bytes[1 << 16];
    flight f = launch(2.0, kw_v3(1.0f, 10.0f, 20.0f), kw_v3(1.0f, 2.0f, 0.0f), 1);
    flight copy = launch(0.0, KW_ZERO, KW_ZERO, 0);
    rig_input(f.world, f.car, (kw_input){.buttons = KW_BUTTON_ROLL_LEFT});
    for (int i = 0; i < 50; i++) {
        size_t size;
        assert_ok(kw_world_save(f.world, bytes, sizeof bytes, &size, &error));
        assert_ok(kw_world_restore(copy.world, bytes, size, NULL, 0, &error));
        run(&f, 3);
        run(&copy, 3);
        assert_int_equal(kw_world_hash(copy.world), kw_world_hash(f.world));
    }
    kw_world_destroy(f.world);
    kw_world_destroy(copy.world);
}

static void note_furthest(void *context, kw_point from, kw_point to, uint32_t color) {
    double *furthest = context;
    (void)color;
    *furthest = fmax(*furthest, fmax(from.z, to.z));
}

TEST(debug_drawing_reaches_the_landing_place) {
    flight f = launch(3.0, kw_v3(0.0f, 12.0f, 20.0f), KW_ZERO, 1);
    run(&f, 15);
    double furthest = 0.0;
    assert_ok(
        kw_world_draw(f.world, &(kw_drawer){note_furthest, &furthest, KW_DRAW_VEHICLES}, &error));
    assert_between(furthest - f.state.landing.point.z, 1.0, 4.0);
    kw_world_destroy(f.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arc_is_the_same_to_the_bit_with_landing_on_and_off),
        cmocka_unit_test(the_game_can_read_where_and_when_it_will_land),
        cmocka_unit_test(each_trick_button_makes_one_turn_even_if_released_before_a_tick),
        cmocka_unit_test(the_sticks_lift_the_nose_dip_the_right_side_and_turn_right),
        cmocka_unit_test(a_car_that_strikes_a_wall_or_a_ceiling_still_lands_on_its_wheels),
        cmocka_unit_test(a_blast_in_the_air_and_ground_that_tilts_are_planned_round),
        cmocka_unit_test(a_car_over_the_void_levels_out_and_lands_when_ground_comes_into_sight),
        cmocka_unit_test(a_short_drop_onto_a_slope_goes_as_it_would_with_landing_off),
        cmocka_unit_test(a_car_on_its_roof_or_its_side_is_left_to_self_righting),
        cmocka_unit_test(a_teleport_in_mid_flight_starts_a_new_flight),
        cmocka_unit_test(a_snapshot_from_any_moment_of_a_trick_goes_on_the_same),
        cmocka_unit_test(debug_drawing_reaches_the_landing_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
