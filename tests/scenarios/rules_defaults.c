// The default rules keep the player in control.
#include "support/rules.h"

static kw_world *floor_world(float tick_hz) {
    kw_world *world = rig_world(tick_hz);
    (void)rig_floor(world);
    return world;
}

// In the plane x = 0 at the floor, facing -X, and leaning back by `lean` for each metre up.
static void add_wall(kw_world *world, float lean) {
    const kw_vec3 corners[] = {
        {-lean, -1, -300}, {-lean, -1, 300}, {20 * lean, 20, 300}, {20 * lean, 20, -300}};
    (void)rig_quads(world, corners, KW_COUNT_OF(corners));
}

static void add_tiled_wall(kw_world *world) {
    for (int i = -2; i < 20; i++) {
        (void)rig_box(world, KW_MOTION_STATIC, kw_v3(1, 4, 4), kw_pose_at(0.5, 2, 4.0 * i, 0));
    }
}

typedef struct scrape {
    float climb, tilt, turned_away, least_along, heading;
    uint32_t collisions;
} scrape;

static scrape hit_wall(kw_world *world, int32_t preset, float angle, float speed) {
    kw_vehicle_def def = rig_linear(preset, speed, 3.0f);
    kw_vehicle car = rules_roll(world, &def, -5.0, 0.0, angle, speed);
    rig_input(world, car, (kw_input){.throttle = 1.0f});
    scrape worst = {.least_along = speed};
    for (int left = rig_ticks(world, 1.6f); left > 0; left--) {
        rig_step(world);
        kw_vehicle_state state = rig_read(world, car);
        worst.heading = rules_heading(state.pose);
        worst.climb = kw_max(worst.climb, (float)state.pose.position.y - rig_rest_height(&def));
        worst.tilt = kw_max(worst.tilt, rig_tilt(state.pose));
        worst.turned_away = kw_max(worst.turned_away, -worst.heading);
        worst.least_along = kw_min(worst.least_along, state.velocity.z);
    }
    worst.collisions = rules_collisions(world, NULL);
    kw_world_destroy(world);
    return worst;
}

static void assert_guided(scrape result, float angle, float speed) {
    assert_at_most(result.climb, 0.02f);
    assert_at_most(result.tilt, 2 * DEGREES);
    assert_at_most(result.turned_away, 1 * DEGREES);
    assert_at_most(result.heading, 2 * DEGREES);
    assert_at_least(result.least_along, 0.9f * speed * cosf(angle));
    assert_int_equal(result.collisions, 1);
}

TEST(a_glancing_hit_leaves_a_vehicle_running_along_the_wall) {
    static const float rates[] = {30.0f, 60.0f, 144.0f};
    for (int32_t preset = 0; preset < LAND_PRESETS; preset++) {
        for (size_t rate = 0; rate < KW_COUNT_OF(rates); rate++) {
            for (int degrees = 10; degrees <= 55; degrees += 15) {
                kw_world *world = floor_world(rates[rate]);
                add_wall(world, 0.0f);
                float angle = (float)degrees * DEGREES;
                assert_guided(hit_wall(world, preset, angle, 30.0f), angle, 30.0f);
            }
        }
    }
}

TEST(tyres_of_any_grip_let_a_wall_turn_the_vehicle) {
    static const float rates[] = {30.0f, 60.0f, 144.0f};
    for (int i = 0; i < 6; i++) {
        kw_world *world = floor_world(rates[i % 3]);
        add_wall(world, 0.0f);
        float angle = (i < 3 ? 35.0f : 55.0f) * DEGREES, speed = i < 3 ? 15.0f : 40.0f;
        assert_guided(hit_wall(world, KW_PRESET_HOVER_RACER, angle, speed), angle, speed);
    }
}

TEST(a_vehicle_driven_into_a_corner_comes_to_rest_without_shaking) {
    for (int i = 0; i < 3 * LAND_PRESETS; i++) {
        kw_world *world = floor_world(60.0f);
        add_wall(world, 0.0f);
        (void)rig_box(world, KW_MOTION_STATIC, kw_v3(100, 4, 1), kw_pose_at(0, 2, 10.5, 0));
        kw_vehicle_def def = kw_vehicle_preset(i % LAND_PRESETS);
        int nudge = i / LAND_PRESETS;
        kw_vehicle car = rules_roll(world, &def, -10.0 - 0.5 * nudge, 0.0, 45 * DEGREES, 20.0f);
        (void)rig_hold(world, car, (kw_input){.throttle = 1.0f}, 3.0f);
        for (int tick = 0; tick < 30; tick++) {
            rig_step(world);
            assert_at_most(kw_length(rig_read(world, car).angular_velocity), 0.05f);
        }
        kw_world_destroy(world);
    }
}

TEST(a_low_and_a_tall_vehicle_shove_each_other_and_neither_passes_under) {
    static const float rates[] = {30.0f, 60.0f, 120.0f};
    for (int i = 0; i < 36; i++) {
        kw_world *world = floor_world(rates[i % 3]);
        kw_vehicle_def defs[2] = {
            kw_vehicle_preset(KW_PRESET_KART),
            kw_vehicle_preset(i < 18 ? KW_PRESET_TRUCK : KW_PRESET_HOVER_RACER)};
        int rammer = i / 9 % 2, quarters = i / 3 % 3;
        kw_vehicle cars[2];
        cars[rammer] = rules_roll(world, &defs[rammer], 0.0, -10.0, 0.0f, 24.0f);
        cars[1 - rammer] =
            rules_roll(world, &defs[1 - rammer], 0.0, 0.0, (float)quarters * 0.5f * KW_PI, 0.0f);
        for (int tick = 0; tick < rig_ticks(world, 1.0f); tick++) {
            rig_step(world);
            kw_pose poses[2] = {rig_read(world, cars[0]).pose, rig_read(world, cars[1]).pose};
            assert_at_least(poses[1 - rammer].position.z - poses[rammer].position.z, 1.5);
            for (int k = 0; k < 2; k++) {
                assert_near(poses[k].position.y, rig_rest_height(&defs[k]), 0.05);
            }
        }
        assert_int_equal(rules_collisions(world, NULL), 1);
        kw_world_destroy(world);
    }
}

TEST(a_tank_that_lands_on_a_kart_throws_neither) {
    for (int i = 0; i < 3; i++) {
        kw_world *world = floor_world(30.0f * (float)(1 << i));
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
        kw_vehicle kart = rig_parked(world, &def);
        kw_vehicle_def heavy = kw_vehicle_preset(KW_PRESET_TANK);
        kw_vehicle tank = rig_vehicle(world, &heavy, kw_pose_at(0.0, 5.0, 0.0, 0.0f));
        for (int tick = 0; tick < rig_ticks(world, 2.0f); tick++) {
            rig_step(world);
            assert_between(rig_read(world, kart).pose.position.y, 0.2, 0.6);
            assert_at_most(rig_read(world, tank).velocity.y, 2.5);
        }
        kw_world_destroy(world);
    }
}

TEST(a_wall_of_many_pieces_guides_as_one_does) {
    for (int degrees = 15; degrees <= 55; degrees += 10) {
        kw_world *world = floor_world(60.0f);
        add_tiled_wall(world);
        float angle = (float)degrees * DEGREES;
        assert_guided(hit_wall(world, KW_PRESET_KART, angle, 30.0f), angle, 30.0f);
    }
}

TEST(steering_into_a_wall_of_many_pieces_is_one_steady_scrape) {
    for (int32_t preset = 0; preset < LAND_PRESETS; preset++) {
        kw_world *world = floor_world(60.0f);
        add_tiled_wall(world);
        kw_vehicle_def def = rig_linear(preset, 20.0f, 3.0f);
        kw_vehicle car = rules_roll(world, &def, -3.0, 0.0, 0.0f, 20.0f);
        (void)rig_hold(world, car, (kw_input){.throttle = 1.0f, .steer = -1.0f}, 2.0f);
        assert_between(rules_collisions(world, NULL), 1, 2);
        for (int tick = 0; tick < 90; tick++) {
            rig_step(world);
            assert_near(rules_heading(rig_read(world, car).pose), 0.0f, 2 * DEGREES);
        }
        assert_at_least(rig_read(world, car).speed, 19.5f);
        assert_int_equal(rules_collisions(world, NULL), 0);
        kw_world_destroy(world);
    }
}

TEST(a_wall_that_leans_back_lifts_a_vehicle_only_without_the_rules) {
    const float lean = tanf(20 * DEGREES), angle = 40 * DEGREES;
    kw_world *world = floor_world(60.0f);
    add_wall(world, lean);
    assert_guided(hit_wall(world, KW_PRESET_KART, angle, 30.0f), angle, 30.0f);

    world = floor_world(60.0f);
    add_wall(world, lean);
    rules_add(world, KW_SCOPE_GLOBAL, "default", NULL, NULL, 0);
    assert_at_least(hit_wall(world, KW_PRESET_KART, angle, 30.0f).climb, 0.3f);
}

TEST(a_hit_nearly_head_on_stops_a_vehicle_without_turning_it) {
    for (int32_t preset = 0; preset < LAND_PRESETS; preset++) {
        kw_world *world = floor_world(60.0f);
        add_wall(world, 0.0f);
        scrape result = hit_wall(world, preset, 80 * DEGREES, 30.0f);
        assert_near(result.heading, 80 * DEGREES, 1 * DEGREES);
        assert_at_most(result.climb, 0.02f);
        assert_at_most(result.tilt, 2 * DEGREES);
        assert_int_equal(result.collisions, 1);
    }
}

TEST(a_fall_onto_a_leaning_wall_neither_passes_through_nor_bounces_up) {
    const float lean = tanf(25 * DEGREES);
    for (int i = 0; i < 9; i++) {
        kw_world *world = rig_world(60.0f);
        add_wall(world, lean);
        kw_vehicle_def def = rules_kart();
        def.landing.enabled = 0;
        kw_vehicle car = rig_vehicle(world, &def, kw_pose_at(6.0, 19.0, 0.0, 0.5f * KW_PI));
        int across = i % 3, down = i / 3;
        rig_launch(world, car, kw_v3(15.0f * (float)across, -4 - 28.0f * (float)down, 0), KW_ZERO);
        for (int tick = 0; tick < 14; tick++) {
            rig_step(world);
            kw_vehicle_state state = rig_read(world, car);
            assert_at_most(state.pose.position.x, state.pose.position.y * (double)lean - 0.3);
            assert_at_most(state.velocity.y, 0.0f);
        }
        kw_world_destroy(world);
    }
}

TEST(a_driver_can_steer_off_a_wall_at_once) {
    for (int32_t preset = 0; preset < LAND_PRESETS; preset++) {
        for (int fast = 0; fast < 2; fast++) {
            float speed = fast ? 20.0f : 5.0f;
            float headings[2];
            for (int walled = 0; walled < 2; walled++) {
                kw_world *world = floor_world(60.0f);
                if (walled) {
                    add_wall(world, 0.0f);
                }
                kw_vehicle_def def = rig_linear(preset, speed, 3.0f);
                kw_vehicle car = rules_roll(world, &def, -0.5f * def.chassis.size.x, 0, 0, speed);
                rig_input(world, car, (kw_input){.throttle = 1.0f, .steer = 1.0f});
                rig_run(world, 1.0f);
                headings[walled] = rules_heading(rig_read(world, car).pose);
                assert_int_equal(rules_collisions(world, NULL), 0);
                kw_world_destroy(world);
            }
            assert_between(headings[1] / headings[0], 0.85f, 1.15f);
        }
    }
}

TEST(steering_hard_in_an_alley_never_pushes_a_corner_into_its_walls) {
    kw_world *world = floor_world(60.0f);
    kw_vehicle_def def = rules_kart();
    const float half_width = 0.75f;
    for (int side = -1; side <= 1; side += 2) {
        (void)rig_box(world, KW_MOTION_STATIC, kw_v3(2, 4, 400),
                      kw_pose_at(side * (1.0 + (double)half_width), 2, 0, 0));
    }
    kw_vehicle car = rules_roll(world, &def, 0, 0, 0, 8.0f);
    for (int tick = 0; tick < 180; tick++) {
        rig_input(world, car, (kw_input){.throttle = 0.4f, .steer = tick < 90 ? 1.0f : -1.0f});
        rig_step(world);
        kw_pose pose = rig_read(world, car).pose;
        float heading = fabsf(rules_heading(pose));
        float reach =
            0.5f * (def.chassis.size.x * cosf(heading) + def.chassis.size.z * sinf(heading));
        assert_at_most(fabsf((float)pose.position.x) + reach, half_width + 0.02f);
    }
    assert_at_least(rig_read(world, car).speed, 7.0f);
    kw_world_destroy(world);
}

TEST(a_wall_gives_a_spinning_vehicle_no_energy) {
    for (int i = 0; i < 12; i++) {
        kw_world_def world_def = kw_world_defaults();
        world_def.gravity = KW_ZERO;
        kw_world *world = rig_world_from(&world_def);
        add_wall(world, 0.0f);
        kw_vehicle_def def = rules_kart();
        def.landing.enabled = 0;
        kw_vehicle car = rig_vehicle(world, &def, kw_pose_at(-1.5, 5.0, 0.0, 0.3f * (float)i));
        const float spin = 15.0f, speed = 2.0f;
        rig_launch(world, car, kw_v3(speed, 0, 0), kw_v3(0, spin, 0));
        rig_run(world, 0.6f);
        // For each kilogram, of the box round chassis and wheels.
        const float inertia = (1.46f * 1.46f + 2.0f * 2.0f) / 12.0f;
        kw_vehicle_state end = rig_read(world, car);
        assert_at_most(kw_length_squared(end.velocity) +
                           inertia * kw_length_squared(end.angular_velocity),
                       speed * speed + inertia * spin * spin);
        assert_int_equal(rules_collisions(world, NULL), 1);
        kw_world_destroy(world);
    }
}

typedef struct bump {
    float speeds[2], turned;
    uint32_t collisions;
    kw_event event;
} bump;

// A kart at 25 m/s hits the rear quarter of one at 20 m/s. Their user data are 1 and 0.
static bump bump_karts(float angle, float rammer_mass_ratio, int first) {
    static const float speeds[2] = {20.0f, 25.0f};
    static const float meeting_time = 0.4f;
    kw_world *world = floor_world(60.0f);
    const float headings[2] = {0.0f, angle};
    // The rammer's front left corner is aimed at the victim's right flank, 0.6 m behind its middle.
    kw_vec3 corner = kw_rotate(kw_pose_at(0, 0, 0, angle).rotation, kw_v3(0.65f, 0, 1));
    const kw_vec3 places[2] = {KW_ZERO, kw_sub(kw_v3(-0.65f, 0, -0.6f), corner)};
    kw_vehicle karts[2];
    for (int made = 0; made < 2; made++) {
        int i = made ^ first;
        kw_vehicle_def def = rig_linear(KW_PRESET_KART, speeds[i], 3.0f);
        def.mass *= i == 1 ? rammer_mass_ratio : 1.0f;
        def.user_data = (uint64_t)i;
        float run = speeds[i] * meeting_time;
        karts[i] = rules_roll(world, &def, places[i].x - run * sinf(headings[i]),
                              places[i].z - run * cosf(headings[i]), headings[i], speeds[i]);
        rig_input(world, karts[i], (kw_input){.throttle = 1.0f});
    }
    bump result = {.event = rules_await(world, 2.0f * meeting_time), .collisions = 1};
    for (int left = rig_ticks(world, 0.5f); left > 0; left--) {
        rig_step(world);
        for (int i = 0; i < 2; i++) {
            kw_vehicle_state state = rig_read(world, karts[i]);
            result.speeds[i] = kw_length(state.velocity);
            result.turned = kw_max(result.turned, fabsf(rules_heading(state.pose) - headings[i]));
        }
    }
    result.collisions += rules_collisions(world, NULL);
    kw_world_destroy(world);
    return result;
}

TEST(a_bump_on_the_rear_quarter_spins_neither_kart_whichever_was_made_first) {
    static const float angles[] = {30 * DEGREES, 60 * DEGREES, 80 * DEGREES};
    static const float mass_ratios[] = {1.0f, 4.0f, 0.25f};
    for (size_t i = 0; i < KW_COUNT_OF(angles); i++) {
        for (size_t k = 0; k < KW_COUNT_OF(mass_ratios); k++) {
            bump results[2];
            for (int first = 0; first < 2; first++) {
                results[first] = bump_karts(angles[i], mass_ratios[k], first);
                assert_at_most(results[first].turned, 5 * DEGREES);
                assert_int_equal(results[first].collisions, 1);
                assert_string_equal(results[first].event.rule, "shove");
                assert_int_equal(results[first].event.source.user_data, 1);
                assert_near(results[first].event.speed, 25.0f * sinf(angles[i]), 0.1f);
            }
            assert_near(results[0].speeds[0] / results[1].speeds[0], 1.0f, 0.01f);
            assert_near(results[0].speeds[1] / results[1].speeds[1], 1.0f, 0.01f);
        }
    }
}

TEST(an_aircraft_glances_off_the_ground) {
    kw_world *world = floor_world(60.0f);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_PLANE);
    // Upside down, so that its hull and not its wheels meets the ground.
    kw_quat attitude = kw_quat_mul(kw_quat_from_axis_angle(KW_LEFT, 25 * DEGREES),
                                   kw_quat_from_axis_angle(KW_FORWARD, KW_PI));
    kw_vehicle plane = rig_vehicle(world, &def, (kw_pose){{0.0, 4.0, 0.0}, attitude});
    rig_launch(world, plane, kw_scale(kw_rotate(attitude, KW_FORWARD), 40.0f), KW_ZERO);
    rig_input(world, plane, (kw_input){.throttle = 1.0f});
    assert_string_equal(rules_await(world, 0.5f).rule, "skim");
    rig_run(world, 0.4f);
    kw_vehicle_state state = rig_read(world, plane);
    assert_at_least(kw_rotate(state.pose.rotation, KW_FORWARD).y, -sinf(5 * DEGREES));
    assert_at_least(state.velocity.z, 0.9f * 40.0f * cosf(25 * DEGREES));
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_glancing_hit_leaves_a_vehicle_running_along_the_wall),
        cmocka_unit_test(tyres_of_any_grip_let_a_wall_turn_the_vehicle),
        cmocka_unit_test(a_vehicle_driven_into_a_corner_comes_to_rest_without_shaking),
        cmocka_unit_test(a_low_and_a_tall_vehicle_shove_each_other_and_neither_passes_under),
        cmocka_unit_test(a_tank_that_lands_on_a_kart_throws_neither),
        cmocka_unit_test(a_wall_of_many_pieces_guides_as_one_does),
        cmocka_unit_test(steering_into_a_wall_of_many_pieces_is_one_steady_scrape),
        cmocka_unit_test(a_wall_that_leans_back_lifts_a_vehicle_only_without_the_rules),
        cmocka_unit_test(a_hit_nearly_head_on_stops_a_vehicle_without_turning_it),
        cmocka_unit_test(a_fall_onto_a_leaning_wall_neither_passes_through_nor_bounces_up),
        cmocka_unit_test(a_driver_can_steer_off_a_wall_at_once),
        cmocka_unit_test(steering_hard_in_an_alley_never_pushes_a_corner_into_its_walls),
        cmocka_unit_test(a_wall_gives_a_spinning_vehicle_no_energy),
        cmocka_unit_test(a_bump_on_the_rear_quarter_spins_neither_kart_whichever_was_made_first),
        cmocka_unit_test(an_aircraft_glances_off_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
