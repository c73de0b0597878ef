#include "support/jelly.h"

typedef struct scene {
    kw_jelly *world;
    kw_jelly_car car;
} scene;

static kw_jelly_car_state read_car(scene here) {
    kw_jelly_car_state state;
    assert_ok(kw_jelly_car_read(here.world, here.car, &state, &error));
    return state;
}

static kw_jelly_car_state drive(scene here, kw_jelly_input input, float seconds) {
    assert_ok(kw_jelly_car_set_input(here.world, here.car, &input, &error));
    jelly_run(here.world, seconds);
    return read_car(here);
}

static scene parked(kw_jelly_car_def def) {
    scene here = {jelly_world(9.81f), {0}};
    jelly_floor(here.world);
    def.user_data = 1;
    kw_jelly_pose pose = jelly_at(0.0, def.tires.radius);
    here.car = kw_jelly_car_create(here.world, &def, &pose, NULL);
    assert_int_equal(drive(here, (kw_jelly_input){.brake = 1.0f}, 2.0f).grounded, 2);
    return here;
}

TEST(it_keeps_to_its_top_speed_and_its_time_whatever_its_mass) {
    static const float masses[] = {1.0f, 10.0f, 2000.0f};
    for (int trial = 0; trial < 6; trial++) {
        kw_jelly_car_def def = kw_jelly_car_defaults();
        def.mass = masses[trial % 3];
        def.drive.top_speed = trial < 3 ? 8.0f : 5.0f;
        def.drive.time_to_top_speed = trial < 3 ? 1.2f : 4.0f;
        float way = trial % 2 == 0 ? 1.0f : -1.0f;
        float top = way * def.drive.top_speed;
        scene here = parked(def);
        kw_jelly_input full = {.throttle = way};
        float half_time = 0.5f * def.drive.time_to_top_speed;
        assert_near(drive(here, full, half_time).velocity.x / top, 0.5, 0.05);
        assert_near(drive(here, full, half_time + 1.0f).velocity.x / top, 1.0, 0.03);
        kw_jelly_input half = {.throttle = 0.5f * way};
        assert_near(drive(here, half, half_time + 1.0f).velocity.x / top, 0.5, 0.03);
        kw_jelly_destroy(here.world);
    }
}

TEST(tyres_that_swell_with_speed_do_not_carry_it_past_its_top_speed) {
    kw_jelly_car_def def = kw_jelly_car_defaults();
    def.drive.top_speed = 36.0f;
    def.drive.time_to_top_speed = 6.0f;
    scene here = parked(def);
    assert_near(drive(here, (kw_jelly_input){.throttle = 1.0f}, 12.0f).velocity.x / 36.0f, 1.0,
                0.03);
    kw_jelly_destroy(here.world);
}

TEST(it_climbs_a_slope_and_the_brake_holds_it_there) {
    scene here = parked(kw_jelly_car_defaults());
    kw_jelly_def def = kw_jelly_defaults();
    def.gravity = (kw_vec2){-9.81f * sinf(25 * DEGREES), -9.81f * cosf(25 * DEGREES)};
    assert_ok(kw_jelly_set_def(here.world, &def, &error));
    assert_at_least(drive(here, (kw_jelly_input){.throttle = 1.0f}, 3.0f).velocity.x, 4.0);
    double held = drive(here, (kw_jelly_input){.brake = 1.0f}, 5.0f).pose.position.x;
    assert_near(drive(here, (kw_jelly_input){.brake = 1.0f}, 20.0f).pose.position.x, held, 0.01);
    kw_jelly_destroy(here.world);
}

TEST(pressed_flat_by_a_heavy_door_it_regains_its_area_and_drives_on) {
    for (int trial = 0; trial < 8; trial++) {
        scene here = parked(kw_jelly_car_defaults());
        kw_jelly_body_def def = kw_jelly_body_defaults();
        def.mass = 5000.0f * (float)(1 + trial);
        def.matching.frequency = 25.0f;
        kw_jelly_body door = jelly_box(here.world, &def, (kw_vec2){6, 2}, 1.0f,
                                       jelly_at(0.1 * trial, 2.5 + 0.5 * trial));
        kw_jelly_car_state state = drive(here, (kw_jelly_input){.throttle = 0.0f}, 3.0f);
        assert_at_most(jelly_fullness(here.world, state.chassis), 0.05);
        for (int tick = 0; tick < 60; tick++) {
            jelly_throw(here.world, door, 0.0f, 4.0f, 0.0f);
            jelly_run(here.world, 1.0f / 60.0f);
        }
        assert_ok(kw_jelly_body_destroy(here.world, door, &error));
        jelly_run(here.world, 0.5f);
        assert_near(jelly_fullness(here.world, state.chassis), 1.0, 0.05);
        assert_near(jelly_fullness(here.world, state.tires[0]), 1.0, 0.05);
        assert_near(jelly_fullness(here.world, state.tires[1]), 1.0, 0.05);
        assert_jelly_clean(here.world);
        assert_near(drive(here, (kw_jelly_input){.throttle = 1.0f}, 2.5f).velocity.x, 8.0, 0.25);
        kw_jelly_destroy(here.world);
    }
}

TEST(lean_turns_it_in_the_air_only_and_leaves_its_flight_alone) {
    scene here = parked(kw_jelly_car_defaults());
    assert_near(drive(here, (kw_jelly_input){.lean = 1.0f}, 1.0f).pose.angle, 0.0, 0.02);
    kw_jelly_pose high = jelly_at(0.0, 100.0);
    assert_ok(kw_jelly_car_reset(here.world, here.car, &high, &error));
    kw_jelly_car_state state = drive(here, (kw_jelly_input){.lean = -0.5f}, 1.0f);
    assert_near(jelly_read(here.world, state.chassis).angular_velocity,
                -0.5f * kw_jelly_car_defaults().lean.spin, 0.05);
    assert_near(state.velocity.x, 0.0, 1e-3);
    assert_near(state.velocity.y, -9.81, 1e-3);
    kw_jelly_destroy(here.world);
}

TEST(lean_gets_it_off_its_roof) {
    scene here = parked(kw_jelly_car_defaults());
    kw_jelly_pose upturned = jelly_turned(0.0, 1.1, KW_PI);
    assert_ok(kw_jelly_car_reset(here.world, here.car, &upturned, &error));
    kw_jelly_car_state state = drive(here, (kw_jelly_input){.lean = 0.0f}, 2.0f);
    assert_int_equal(state.grounded, 0);
    for (int tick = 0; tick < 240; tick++) {
        kw_jelly_input level = {.lean = kw_clamp(-state.pose.angle, -1.0f, 1.0f)};
        state = drive(here, level, 1.0f / 60.0f);
    }
    assert_near(state.pose.angle, 0.0, 0.05);
    kw_jelly_destroy(here.world);
}

TEST(it_grows_and_shrinks_while_driving) {
    kw_jelly_car_def def = kw_jelly_car_defaults();
    scene here = parked(def);
    float area = jelly_read(here.world, read_car(here).chassis).area;
    const float scales[] = {def.growth.largest, def.growth.smallest, 1.0f};
    const float grows[] = {1.0f, -1.0f, 0.0f};
    for (int i = 0; i < 3; i++) {
        kw_jelly_car_state state =
            drive(here, (kw_jelly_input){.throttle = 1.0f, .grow = grows[i]}, 4.0f);
        assert_near(state.scale, scales[i], 1e-6);
        assert_near(jelly_read(here.world, state.chassis).area / area / scales[i] / scales[i], 1.0,
                    0.05);
        assert_near(state.velocity.x / def.drive.top_speed, 1.0, 0.03);
        assert_jelly_clean(here.world);
    }
    kw_jelly_destroy(here.world);
}

TEST(the_balloon_lifts_it_at_its_speed_and_is_gone_when_stowed) {
    kw_jelly_car_def def = kw_jelly_car_defaults();
    scene here = parked(def);
    (void)drive(here, (kw_jelly_input){.throttle = 1.0f}, 0.5f);
    (void)drive(here, (kw_jelly_input){.brake = 1.0f}, 1.0f);
    kw_jelly_car_state state = drive(here, (kw_jelly_input){.balloon = 1}, 0.1f);
    assert_at_least(jelly_read(here.world, state.balloon).center.y - state.pose.position.y,
                    0.41f * def.chassis.length);
    state = drive(here, (kw_jelly_input){.balloon = 1}, 5.0f);
    assert_near(state.inflation, 1.0, 0.0);
    assert_near(state.velocity.y, def.balloon.rise_speed, 0.1);
    assert_near(state.pose.angle, 0.0, 0.2);
    kw_jelly_hit hit;
    kw_point2 below = state.pose.position, above = {below.x, below.y + 10.0};
    assert_ok(kw_jelly_cast_ray(here.world, above, (kw_vec2){0.0f, -10.0f}, 1, &hit, &error));
    assert_int_equal(hit.body.index, state.balloon.index);

    state = drive(here, (kw_jelly_input){.balloon = 0}, 0.8f);
    assert_near(state.inflation, 0.0, 0.0);
    kw_vec2 down = {(float)(state.pose.position.x - above.x),
                    (float)(state.pose.position.y - above.y)};
    assert_ok(kw_jelly_cast_ray(here.world, above, down, 1, &hit, &error));
    assert_int_equal(hit.body.index, state.chassis.index);
    kw_jelly_destroy(here.world);
}

TEST(it_drives_the_same_100_km_out_and_at_any_tick_rate) {
    static const float rates[] = {30.0f, 60.0f, 120.0f, 240.0f};
    for (size_t i = 0; i < KW_COUNT_OF(rates); i++) {
        kw_jelly_def def = kw_jelly_defaults();
        def.tick_hz = rates[i];
        scene here = {kw_jelly_create(&def, NULL), {0}};
        kw_jelly_body_def fixed = jelly_def(KW_MOTION_STATIC);
        jelly_box(here.world, &fixed, (kw_vec2){200, 2}, 0.0f, jelly_at(1e5, -1.0));
        kw_jelly_car_def car = kw_jelly_car_defaults();
        kw_jelly_pose pose = jelly_at(1e5, car.tires.radius);
        here.car = kw_jelly_car_create(here.world, &car, &pose, NULL);
        // An even rise to top speed loses half its time.
        double distance = car.drive.top_speed * (5.0 - 0.5 * car.drive.time_to_top_speed);
        assert_near(drive(here, (kw_jelly_input){.throttle = 1.0f}, 5.0f).pose.position.x - 1e5,
                    distance, 0.03 * distance);
        kw_jelly_destroy(here.world);
    }
}

TEST(its_tyres_keep_their_size_at_speed) {
    kw_jelly_car_def def = kw_jelly_car_defaults();
    def.drive.top_speed = 20.0f;
    def.drive.time_to_top_speed = 4.0f;
    scene here = parked(def);
    kw_jelly_car_state state = drive(here, (kw_jelly_input){.throttle = 1.0f}, 6.0f);
    assert_near(state.velocity.x, 20.0, 0.4);
    assert_near(jelly_fullness(here.world, state.tires[0]), 1.0, 0.06);
    kw_jelly_destroy(here.world);
}

TEST(a_car_made_inside_another_parts_from_it_and_both_stay_upright) {
    for (int step = -6; step <= 6; step++) {
        kw_jelly_car_def def = kw_jelly_car_defaults();
        scene first = parked(def), second = first;
        def.user_data = 2;
        kw_jelly_pose pose = read_car(first).pose;
        pose.position = (kw_point2){pose.position.x + 0.3 * step, def.tires.radius};
        second.car = kw_jelly_car_create(first.world, &def, &pose, NULL);
        drive(first, (kw_jelly_input){0}, 5.0f);
        assert_jelly_clean(first.world);
        assert_near(read_car(first).pose.angle, 0.0, 0.1);
        assert_near(read_car(second).pose.angle, 0.0, 0.1);
        kw_jelly_destroy(first.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_to_its_top_speed_and_its_time_whatever_its_mass),
        cmocka_unit_test(tyres_that_swell_with_speed_do_not_carry_it_past_its_top_speed),
        cmocka_unit_test(it_climbs_a_slope_and_the_brake_holds_it_there),
        cmocka_unit_test(pressed_flat_by_a_heavy_door_it_regains_its_area_and_drives_on),
        cmocka_unit_test(lean_turns_it_in_the_air_only_and_leaves_its_flight_alone),
        cmocka_unit_test(lean_gets_it_off_its_roof),
        cmocka_unit_test(it_grows_and_shrinks_while_driving),
        cmocka_unit_test(the_balloon_lifts_it_at_its_speed_and_is_gone_when_stowed),
        cmocka_unit_test(it_drives_the_same_100_km_out_and_at_any_tick_rate),
        cmocka_unit_test(its_tyres_keep_their_size_at_speed),
        cmocka_unit_test(a_car_made_inside_another_parts_from_it_and_both_stay_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
