// What a game's effects, its surfaces and the handbrake do to a rally car.
#include "scenarios/rally_rig.h"

#include "kartwheel/effects.h"
#include "kartwheel/surface.h"

static kw_world *world;
static kw_vehicle car;

// On ground of this kind, or plain road, at `speed` along +Z.
static void start(const kw_surface_def *surface, float speed, kw_input input) {
    kw_world_destroy(world);
    world = rig_world(60);
    rig_floor(world);
    if (surface != NULL) {
        assert_ok(kw_world_set_surface(world, 0, surface, &error));
    }
    car = rally_parked(world, NULL);
    rig_launch(world, car, kw_v3(0, 0, speed), KW_ZERO);
    rig_input(world, car, input);
}

static float speed_after(float seconds) {
    rig_run(world, seconds);
    return rig_read(world, car).speed;
}

TEST(a_boost_drives_it_past_top_speed_and_then_fades) {
    start(NULL, 20, (kw_input){0});
    rig_run(world, 0.1f);
    assert_ok(kw_vehicle_boost(world, car, 3, &error));
    assert_near(speed_after(1), 20 + 20, 3);
    assert_near(speed_after(1.9f), 38 * 1.35, 0.2);
    assert_at_most(rig_tilt(rig_read(world, car).pose), 3 * DEGREES);
    rig_input(world, car, (kw_input){.throttle = 1});
    assert_near(speed_after(6), 38, 0.2);
}

TEST(modifiers_scale_its_top_speed_and_its_acceleration_apart) {
    const float factors[][2] = {{1, 1}, {1, 0.5f}, {0.5f, 0.5f}, {0, 1}};
    float early[KW_COUNT_OF(factors)];
    for (size_t i = 0; i < KW_COUNT_OF(factors); i++) {
        start(NULL, 0, (kw_input){.throttle = 1});
        kw_modifier modifier = {0, 100, factors[i][0], factors[i][1], 1};
        assert_ok(kw_vehicle_add_modifier(world, car, &modifier, &error));
        early[i] = speed_after(1 / factors[i][1]) / 38;
        assert_near(speed_after(20), 38 * factors[i][0], 0.1);
    }
    assert_near(early[1] / early[0], 1, 0.03);
}

TEST(ice_lengthens_its_stop_and_mud_shortens_its_coast) {
    kw_surface_def surface = kw_surface_defaults();
    surface.grip = 0.2f;
    start(&surface, 20, (kw_input){.brake = 1});
    // Locked, the front tyres pull 0.9 g and the rear 1.035 g, times the surface's grip.
    float before = speed_after(1);
    assert_near(before - speed_after(2), 2 * 0.2 * 0.965 * 9.81, 0.15);
    assert_near(rig_read(world, car).wheels[KW_WHEEL_FRONT_LEFT].slip, rig_read(world, car).speed,
                0.1);
    surface = kw_surface_defaults();
    surface.drag = 3;
    start(&surface, 20, (kw_input){0});
    assert_near(speed_after(2), 20 - 2 * (3 + kw_rally_defaults().drive.coasting), 0.15);
}

TEST(a_rough_surface_works_its_shocks) {
    kw_surface_def surface = kw_surface_defaults();
    surface.roughness = 0.1f;
    start(&surface, 8, (kw_input){.throttle = 0.2f});
    float least = 1, most = 0;
    for (int tick = 0; tick < 180; tick++) {
        rig_step(world);
        least = kw_min(least, rig_read(world, car).wheels[0].compression);
        most = kw_max(most, rig_read(world, car).wheels[0].compression);
    }
    float stroke = (most - least) * kw_rally_defaults().suspension.travel;
    assert_between(stroke, 0.5f * surface.roughness, 2 * surface.roughness);
}

TEST(the_handbrake_locks_the_rear_wheels_and_swings_the_tail_out) {
    for (int pulled = 0; pulled < 2; pulled++) {
        start(NULL, 20, (kw_input){.steer = 0.5f, .handbrake = (float)pulled});
        rig_run(world, 1);
        kw_vehicle_state state = rig_read(world, car);
        assert_int_equal(state.move, pulled ? KW_MOVE_DRIFTING : KW_MOVE_TURNING);
        assert_int_equal(state.wheels[KW_WHEEL_REAR_LEFT].slip > 10, pulled);
    }
}

TEST(its_rpm_follows_its_speed_in_each_gear) {
    kw_rally_def def = kw_rally_defaults();
    start(NULL, 0, (kw_input){0});
    assert_near(rig_read(world, car).rpm, def.engine.idle_rpm, 1);
    rig_input(world, car, (kw_input){.throttle = def.gearbox.first_gear / 2});
    rig_run(world, 4);
    assert_int_equal(rig_read(world, car).gear, 1);
    assert_near(rig_read(world, car).rpm, (def.engine.idle_rpm + def.engine.max_rpm) / 2, 20);
    rig_input(world, car, (kw_input){.throttle = -1});
    rig_run(world, 3);
    assert_int_equal(rig_read(world, car).gear, -1);
}

TEST(with_its_own_gravity_it_parks_on_a_ceiling) {
    start(NULL, 0, (kw_input){0});
    rig_box(world, KW_MOTION_STATIC, kw_v3(50, 2, 50), kw_pose_at(0, 6, 0, 0));
    assert_ok(kw_vehicle_set_gravity(world, car, &(kw_vec3){0, 9.81f, 0}, &error));
    rig_run(world, 8);
    assert_int_equal(rig_read(world, car).grounded, 4);
    assert_near(rig_read(world, car).pose.position.y, 5 - REST_HEIGHT, 0.005);
}

TEST(a_boost_goes_by_the_cars_own_def) {
    start(NULL, 38, (kw_input){.throttle = 1});
    kw_rally_def def = kw_rally_defaults();
    def.boost.top_speed = 1.8f;
    assert_ok(kw_rally_set_def(world, car, &def, &error));
    assert_ok(kw_vehicle_boost(world, car, 10, &error));
    assert_near(speed_after(5), 1.8f * 38, 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_boost_drives_it_past_top_speed_and_then_fades),
        cmocka_unit_test(modifiers_scale_its_top_speed_and_its_acceleration_apart),
        cmocka_unit_test(ice_lengthens_its_stop_and_mud_shortens_its_coast),
        cmocka_unit_test(a_rough_surface_works_its_shocks),
        cmocka_unit_test(the_handbrake_locks_the_rear_wheels_and_swings_the_tail_out),
        cmocka_unit_test(its_rpm_follows_its_speed_in_each_gear),
        cmocka_unit_test(with_its_own_gravity_it_parks_on_a_ceiling),
        cmocka_unit_test(a_boost_goes_by_the_cars_own_def),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
