#include "support/ships.h"

#include <math.h>

static const kw_input full_throttle = {.throttle = 1.0f};

static float parameter(flight f, int index) {
    return flight_state(f).shared.parameters[index];
}

TEST(a_starfighter_holds_its_height_and_loops_at_its_pitch_rate) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_STARFIGHTER);
    flight f = flight_at(&def, 500.0);
    kw_vehicle_state level = flight_run(f, full_throttle, 6.0f);
    assert_near(level.pose.position.y, 500.0, 0.001);
    assert_near(level.speed, 1.5f * def.drive.top_speed, 0.01);

    flight_run(f, (kw_input){.throttle = 1.0f, .pitch = 1.0f}, KW_TAU / 1.2f);
    kw_vehicle_state end = flight_run(f, full_throttle, 1.0f);
    assert_near3(nose_of(end), KW_FORWARD, 0.02);
    assert_near3(roof_of(end), KW_UP, 0.02);
    assert_int_equal(rig_count_events(f.world, KW_EVENT_RECOVERY), 0);
    kw_world_destroy(f.world);
}

TEST(wings_level_to_the_horizon_in_the_air_and_to_the_ecliptic_in_space) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_STARFIGHTER);
    def.planet.ecliptic = kw_v3(0.6f, 0.8f, 0.0f);
    for (int space = 0; space < 2; space++) {
        flight f = flight_at(&def, space ? 20000.0 : 500.0);
        assert_at_most(roof_of(flight_run(f, (kw_input){.roll = 1.0f}, 1.0f)).y, -0.3);
        assert_near3(roof_of(flight_run(f, (kw_input){0}, 15.0f)),
                     space ? def.planet.ecliptic : KW_UP, 0.002);
        assert_near(parameter(f, KW_SHIP_PARAM_SPACE), space, 0.0);
        kw_world_destroy(f.world);
    }
}

// What one tick changed.
typedef struct strain {
    kw_vec3 velocity, spin, acceleration;
    float most_acceleration, most_angular, most_jerk;
} strain;

static void fly_and_measure(flight f, kw_input input, float seconds, strain *s) {
    rig_input(f.world, f.ship, input);
    for (int i = rig_ticks(f.world, seconds); i > 0; i--) {
        kw_vehicle_state now = flight_step(f);
        kw_vec3 acceleration = kw_scale(kw_sub(now.velocity, s->velocity), 1.0f / SHIP_TICK);
        s->most_acceleration = kw_max(s->most_acceleration, kw_length(acceleration));
        s->most_angular =
            kw_max(s->most_angular, kw_length(kw_sub(now.angular_velocity, s->spin)) / SHIP_TICK);
        s->most_jerk = kw_max(s->most_jerk, kw_length(kw_sub(acceleration, s->acceleration)));
        s->velocity = now.velocity;
        s->spin = now.angular_velocity;
        s->acceleration = acceleration;
    }
}

static void move_space(flight f, bool here) {
    kw_ship_def def;
    assert_ok(kw_ship_get_def(f.world, f.ship, &def, &error));
    def.planet.center.y = here ? -1e5 : 0.0;
    assert_ok(kw_ship_set_def(f.world, f.ship, &def, &error));
}

// Modes are 0 for skimming, 1 for flight and 2 for space.
static kw_input ask_for(flight f, int mode) {
    move_space(f, mode == 2);
    return (kw_input){.throttle = 1.0f,
                      .steer = 0.2f,
                      .buttons = mode == 1 ? KW_SHIP_BUTTON_FLY : KW_SHIP_BUTTON_SKIM};
}

// A switch would change the acceleration by its whole size in one tick. A blend of 0.8 s takes 48.
TEST(no_change_of_mode_makes_velocity_or_even_acceleration_jump) {
    for (int change = 0; change < 9; change++) {
        int from = change / 3, to = change % 3;
        kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
        flight f = flight_cruising(&def);
        strain s = {0};
        fly_and_measure(f, ask_for(f, from), 8.0f, &s);
        s = (strain){.velocity = s.velocity, .spin = s.spin, .acceleration = s.acceleration};
        fly_and_measure(f, ask_for(f, to), to == 2 ? 2.1f : 0.9f, &s);
        assert_at_most(s.most_acceleration * SHIP_TICK, 0.02f * kw_length(s.velocity));
        assert_at_most(s.most_jerk, 0.1f * s.most_acceleration);
        assert_at_most(s.most_angular, 2.0);
        assert_near(parameter(f, KW_SHIP_PARAM_FLIGHT), to > 0, 0.0);
        assert_near(parameter(f, KW_SHIP_PARAM_SPACE), to == 2, 0.0);
        kw_world_destroy(f.world);
    }
}

TEST(a_change_that_is_interrupted_carries_on_from_its_mix) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    flight f = flight_cruising(&def);
    rig_step(f.world);
    flight_run(f, ask_for(f, 1), 0.4f);
    assert_near(parameter(f, KW_SHIP_PARAM_FLIGHT), 0.5, 1e-4);
    flight_run(f, ask_for(f, 2), 0.5f);
    assert_near(parameter(f, KW_SHIP_PARAM_SPACE), 0.25, 1e-4);
    assert_near(parameter(f, KW_SHIP_PARAM_FLIGHT), 0.25 + 0.75 * 0.5, 1e-4);
    kw_world_destroy(f.world);
}

static flight on_planet(double altitude) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    def.planet = (kw_ship_planet_def){{5000.0, -200.0, 70.0}, 300.0f, 12.0f, 1000.0f, KW_UP};
    flight f = {rig_world(60.0f), {0}};
    kw_body_def ball = kw_body_defaults();
    ball.shape = kw_shape_sphere(300.0f);
    rig_body(f.world, &ball, (kw_pose){def.planet.center, KW_NO_ROTATION});
    f.ship = ship_add(f.world, &def, kw_pose_at(5000.0, 100.0 + altitude, 70.0, 0.0f));
    return f;
}

TEST(gravity_falls_with_the_square_of_the_distance_from_a_planet) {
    flight f = on_planet(600.0);
    assert_near3(flight_run(f, (kw_input){0}, 0.5f).velocity,
                 kw_v3(0.0f, -0.5f * 12.0f / 9.0f, 0.0f), 0.001);
    kw_world_destroy(f.world);
}

TEST(it_skims_all_the_way_round_a_planet) {
    flight f = on_planet(1.6);
    flight_run(f, full_throttle, 4.0f);
    float lowest = 1.0f;
    for (int i = 0; i < 35 * 60; i++) {
        kw_vehicle_state now = flight_step(f);
        kw_vec3 out = kw_offset((kw_point){5000.0, -200.0, 70.0}, now.pose.position);
        assert_near(kw_length(out), 301.6, 0.3);
        assert_at_most(kw_angle_between(roof_of(now), out), 3.0f * DEGREES);
        lowest = kw_min(lowest, roof_of(now).y);
    }
    assert_at_most(lowest, -0.99);
    assert_near(flight_read(f).speed, 55.0, 0.2);
    kw_world_destroy(f.world);
}

TEST(a_status_changes_settings_in_every_mode_and_wears_off) {
    for (int preset = 0; preset < 2; preset++) {
        kw_ship_def def = kw_ship_preset(preset);
        flight f = flight_hovering(&def);
        float top_speed = flight_run(f, full_throttle, 5.0f).speed;
        assert_ok(kw_ship_set_status(f.world, f.ship, "frozen", 6.0f, &error));
        assert_near(flight_run(f, full_throttle, 5.9f).speed, 0.3f * top_speed, 0.01);
        assert_near(flight_run(f, full_throttle, 5.0f).speed, top_speed, 0.01);
        kw_world_destroy(f.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_starfighter_holds_its_height_and_loops_at_its_pitch_rate),
        cmocka_unit_test(wings_level_to_the_horizon_in_the_air_and_to_the_ecliptic_in_space),
        cmocka_unit_test(no_change_of_mode_makes_velocity_or_even_acceleration_jump),
        cmocka_unit_test(a_change_that_is_interrupted_carries_on_from_its_mix),
        cmocka_unit_test(gravity_falls_with_the_square_of_the_distance_from_a_planet),
        cmocka_unit_test(it_skims_all_the_way_round_a_planet),
        cmocka_unit_test(a_status_changes_settings_in_every_mode_and_wears_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
