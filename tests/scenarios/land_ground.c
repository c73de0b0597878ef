// Slopes, seams, decks, loops, loose props and far places, at any tick rate.
#include "support/rig.h"

static const kw_input full_throttle = {.throttle = 1.0f};
static const kw_input full_brake = {.brake = 1.0f};

// Parks at 8 headings, and returns how far the worst has crept in `seconds` after settling.
static float creep(int32_t preset, float slope, float grip, float seconds) {
    kw_vehicle_def def = kw_vehicle_preset(preset);
    def.tires.grip = grip;
    kw_world *world = rig_world(60.0f);
    kw_pose ground = {.rotation = kw_quat_exp(kw_scale(KW_LEFT, slope))};
    rig_floor_at(world, ground);
    kw_vehicle cars[8];
    kw_point starts[8];
    for (int i = 0; i < 8; i++) {
        kw_pose place = kw_pose_at(10.0 * i, 0.0, 0.0, (float)i * 45.0f * DEGREES);
        cars[i] = rig_vehicle(world, &def, rig_standing(&def, kw_pose_compose(&ground, &place)));
        rig_input(world, cars[i], full_brake);
    }
    rig_run(world, 2.0f);
    for (int i = 0; i < 8; i++) {
        starts[i] = rig_read(world, cars[i]).pose.position;
    }
    rig_run(world, seconds);
    float farthest = 0.0f;
    for (int i = 0; i < 8; i++) {
        kw_vehicle_state state = rig_read(world, cars[i]);
        farthest = fmaxf(farthest, rig_distance(starts[i], state.pose.position));
        farthest = fmaxf(farthest, kw_length(state.velocity));
    }
    kw_world_destroy(world);
    return farthest;
}

TEST(a_braked_vehicle_does_not_creep_on_a_slope_that_its_tyres_hold) {
    static const float slopes[] = {0.0f, 5.0f, 15.0f, 30.0f};
    for (int i = 0; i < 4 * LAND_PRESETS; i++) {
        assert_at_most(creep(i / 4, slopes[i % 4] * DEGREES, 1.0f, 60.0f), 0.001f);
    }
    assert_at_least(creep(KW_PRESET_KART, 30.0f * DEGREES, 0.1f, 2.0f), 10.0f);
}

typedef enum rubbing {
    WHEELS,
    BELLY,
    WALL
} rubbing;

// Runs along 500 m of road in `tiles` pieces, each `gap` short of the next. Returns the end speed.
static float cross_tiles(int32_t probe, rubbing part, int tiles, float gap) {
    kw_vehicle_def def = rig_linear(KW_PRESET_KART, 40.0f, 4.0f);
    def.suspension.probe = probe;
    def.chassis.friction = 0.02f;
    def.righting.enabled = 0;
    kw_world *world = rig_world(60.0f);
    float length = 520.0f / (float)tiles;
    for (int i = 0; i < tiles; i++) {
        float near = length * (float)i - 10.0f;
        float far = near + length - gap;
        rig_strip(world, (kw_vec2[]){{near, 0.0f}, {far, 0.0f}}, 2, 40.0f);
        kw_pose panel = kw_pose_at(1.151, 1.0, 0.5 * (double)(near + far), 0.0f);
        if (part == WALL) {
            rig_box(world, KW_MOTION_STATIC, kw_v3(1.0f, 2.0f, far - near), panel);
        }
    }
    kw_pose pose = kw_pose_at(0.0, rig_rest_height(&def), 0.0, 0.0f);
    if (part == BELLY) {
        // On its roof, the box slides as a belly would.
        pose = (kw_pose){{0.0, 0.2, 0.0}, kw_quat_exp(kw_scale(KW_FORWARD, KW_PI))};
    }
    kw_vehicle car = rig_vehicle(world, &def, pose);
    rig_launch(world, car, kw_v3(0.0f, 0.0f, 40.0f), KW_ZERO);
    rig_input(world, car, full_throttle);
    kw_vec3 shove = kw_v3(part == WALL ? 30.0f * def.mass : 0.0f, 0.0f, 0.0f);
    kw_vehicle_state state = rig_read(world, car);
    for (int tick = 0; tick < 720; tick++) {
        assert_ok(kw_body_add_force(world, state.body, shove, KW_ZERO, NULL, &error));
        rig_step(world);
        state = rig_read(world, car);
        uint32_t crashes = rig_count_events(world, KW_EVENT_COLLISION);
        if (tick > 10) {
            assert_near(state.velocity.y, 0.0f, 0.05f);
            assert_near(state.velocity.x, 0.0f, 0.05f);
            assert_int_equal(crashes, 0);
        }
    }
    kw_world_destroy(world);
    return state.velocity.z;
}

TEST(seams_between_tiles_are_not_felt) {
    static const float gaps[] = {0.0f, 0.001f, -0.01f};
    static const struct {
        int32_t probe;
        rubbing part;
    } ways[] = {{KW_PROBE_RAY, WHEELS},
                {KW_PROBE_CYLINDER, WHEELS},
                {KW_PROBE_AXLE, WHEELS},
                {KW_PROBE_RAY, BELLY},
                {KW_PROBE_RAY, WALL}};
    for (size_t i = 0; i < KW_COUNT_OF(ways); i++) {
        float whole = cross_tiles(ways[i].probe, ways[i].part, 1, 0.0f);
        assert_at_least(whole, 20.0f);
        for (size_t k = 0; k < KW_COUNT_OF(gaps); k++) {
            assert_near(cross_tiles(ways[i].probe, ways[i].part, 52, gaps[k]), whole,
                        0.005f * whole);
        }
    }
}

typedef struct road_test {
    float sprint, coast, stop, radius, height;
} road_test;

static road_test test_at(const kw_vehicle_def *def, float tick_hz) {
    kw_world *world = rig_world(tick_hz);
    rig_floor(world);
    kw_vehicle car = rig_parked(world, def);
    road_test result;
    result.sprint = (float)rig_hold(world, car, full_throttle, 4.0f).pose.position.z;
    result.coast = (float)rig_hold(world, car, (kw_input){0}, 5.0f).pose.position.z - result.sprint;
    result.stop = (float)rig_hold(world, car, full_brake, 3.0f).pose.position.z - result.sprint -
                  result.coast;
    kw_vehicle_state state =
        rig_hold(world, car, (kw_input){.throttle = 0.3f, .steer = 1.0f}, 5.0f);
    result.radius = kw_length(state.velocity) / fabsf(state.angular_velocity.y);

    kw_pose lifted = kw_pose_at(0.0, rig_rest_height(def) + 1.0f, 0.0, 0.0f);
    assert_ok(kw_vehicle_reset(world, car, &lifted, &error));
    state = rig_hold(world, car, full_brake, 5.0f);
    assert_at_most(kw_length(state.velocity) + kw_length(state.angular_velocity), 0.001f);
    result.height = (float)state.pose.position.y;
    kw_world_destroy(world);
    return result;
}

TEST(the_tick_rate_barely_matters_even_to_the_stiffest_spring) {
    for (int i = 0; i < 2 * LAND_PRESETS; i++) {
        kw_vehicle_def def = rig_linear(i % LAND_PRESETS, 25.0f, 4.0f);
        if (i >= LAND_PRESETS) {
            def.suspension.frequency = 10.0f;
            def.suspension.damping = def.suspension.rebound_damping = 2.0f;
        }
        road_test usual = test_at(&def, 60.0f);
        for (int doublings = 0; doublings < 4; doublings++) {
            road_test other = test_at(&def, 30.0f * (float)(1 << doublings));
            assert_near(other.sprint, 0.5f * 25.0f * 4.0f, 0.02f * 50.0f);
            assert_near(other.coast, usual.coast, 0.02f * usual.coast);
            assert_near(other.stop, usual.stop, 0.02f * usual.stop);
            assert_near(other.radius, usual.radius, 0.02f * usual.radius);
            assert_near(other.height, rig_rest_height(&def), 0.002f);
        }
    }
}

TEST(wheels_feel_neither_a_trigger_nor_their_own_vehicle) {
    kw_pose ends[2];
    for (uint32_t triggers = 0; triggers < 2; triggers++) {
        kw_vehicle_def def = rig_linear(KW_PRESET_KART, 20.0f, 1.0f);
        def.chassis.size.x = 2.0f;
        kw_world *world = rig_world(60.0f);
        kw_body floor = rig_floor(world);
        kw_vehicle car = rig_parked(world, &def);
        if (triggers > 0) {
            kw_body_def pad = kw_body_defaults();
            pad.shape = kw_shape_box(kw_v3(10.0f, 0.2f, 5.0f));
            pad.trigger = 1;
            rig_body(world, &pad, kw_pose_at(0.0, 0.1, 30.0, 0.0f));
        }
        uint32_t counts[2] = {0, 0};
        for (int tick = 0; tick < 180; tick++) {
            kw_vehicle_state state = rig_hold(world, car, full_throttle, 1.0f / 60.0f);
            for (int i = 0; i < KW_WHEEL_COUNT; i++) {
                assert_int_equal(state.wheels[i].ground.index, floor.index);
            }
            for (kw_event event; kw_world_poll_events(world, &event, 1) > 0;) {
                counts[0] += event.type == KW_EVENT_ENTER;
                counts[1] += event.type == KW_EVENT_EXIT;
            }
            ends[triggers] = state.pose;
        }
        assert_int_equal(counts[0], triggers);
        assert_int_equal(counts[1], triggers);
        kw_world_destroy(world);
    }
    assert_memory_equal(&ends[0], &ends[1], sizeof(kw_pose));
}

static kw_pose pose_on(const kw_world *world, kw_body deck, kw_vehicle car) {
    kw_pose frame = rig_read_body(world, deck).pose;
    kw_pose pose = rig_read(world, car).pose;
    kw_quat inverse = kw_quat_inverse(frame.rotation);
    kw_vec3 place = kw_rotate(inverse, kw_offset(frame.position, pose.position));
    return (kw_pose){kw_move((kw_point){0, 0, 0}, place), kw_quat_mul(inverse, pose.rotation)};
}

TEST(a_parked_vehicle_goes_with_a_deck_a_turntable_and_a_lift_and_keeps_that_in_a_jump) {
    static const kw_vec3 velocities[] = {{3, 0, 4}, {0, 0, 0}, {0, 2, 0}};
    for (int i = 0; i < 3 * LAND_PRESETS; i++) {
        kw_vehicle_def def = kw_vehicle_preset(i / 3);
        kw_world *world = rig_world(60.0f);
        kw_body deck = rig_box(world, KW_MOTION_KINEMATIC, kw_v3(20.0f, 1.0f, 20.0f),
                               kw_pose_at(-3.0, -0.5, 0.0, 0.0f));
        kw_vehicle car = rig_parked(world, &def);
        kw_vec3 spin = kw_v3(0.0f, i % 3 == 1 ? 0.5f : 0.0f, 0.0f);
        for (int tick = 1; tick <= 1200; tick++) {
            float share = fminf((float)tick / 180.0f, 1.0f);
            assert_ok(kw_body_set_velocity(world, deck, kw_scale(velocities[i % 3], share),
                                           kw_scale(spin, share), &error));
            rig_hold(world, car, full_brake, 1.0f / 60.0f);
        }
        kw_pose end = pose_on(world, deck, car);
        assert_at_most(hypot(end.position.x - 3.0, end.position.z), 0.02);
        assert_near3(kw_rotate(end.rotation, KW_FORWARD), KW_FORWARD, 0.005f);
        kw_wheel_pose wheel;
        assert_ok(kw_vehicle_wheel_poses(world, car, NULL, 1, &wheel, &error));
        assert_near(sinf(0.5f * wheel.spin), 0.0f, 0.02f);

        kw_vehicle_state before = rig_read(world, car);
        kw_vec3 jump = kw_scale(KW_UP, 8.0f * def.mass);
        assert_ok(kw_body_add_impulse(world, before.body, jump, KW_ZERO, NULL, &error));
        kw_vehicle_state flying = rig_hold(world, car, full_brake, 0.5f);
        assert_int_equal(flying.grounded, 0);
        assert_near3(kw_flatten(flying.velocity, KW_UP), kw_flatten(before.velocity, KW_UP), 0.05f);
        kw_world_destroy(world);
    }
}

TEST(it_coasts_round_a_loop_of_facets_at_24_g) {
    enum {
        FACETS = 64
    };
    for (int preset = 0; preset < LAND_PRESETS; preset++) {
        kw_vehicle_def def = rig_linear(preset, 100.0f, 5.0f);
        def.drive.coasting = 0.0f;
        kw_vec2 profile[FACETS + 3] = {{-100.0f, 0.0f}};
        for (int i = 0; i <= FACETS; i++) {
            float angle = 2.0f * KW_PI * (float)i / FACETS;
            profile[i + 1] = (kw_vec2){15.0f * sinf(angle), 15.0f * (1.0f - cosf(angle))};
        }
        profile[FACETS + 2] = (kw_vec2){200.0f, 0.0f};
        // A flat loop crosses its own road, so each half is there only while it is needed.
        kw_world *world = rig_world(60.0f);
        kw_body first = rig_strip(world, profile, 3 * FACETS / 4, 20.0f);
        kw_vehicle car = rig_vehicle(world, &def, kw_pose_at(0, rig_rest_height(&def), -30, 0));
        rig_launch(world, car, kw_v3(0.0f, 0.0f, 60.0f), KW_ZERO);
        kw_vehicle_state state = rig_hold(world, car, (kw_input){0}, 1.3f);
        assert_at_least(state.pose.position.y, 25.0);
        assert_ok(kw_body_destroy(world, first, &error));
        rig_strip(world, &profile[FACETS / 4 + 3], 3 * FACETS / 4, 20.0f);
        state = rig_hold(world, car, (kw_input){0}, 2.0f);
        assert_at_least(state.pose.position.z, 20.0);
        assert_between(state.speed, 0.9f * 60.0f, 60.0f);
        assert_int_equal(rig_count_events(world, KW_EVENT_COLLISION), 0);
        kw_world_destroy(world);
    }
}

TEST(a_crawl_is_as_smooth_100_km_out_as_at_the_origin) {
    static const double places[] = {0.0, 1e4, 1e5};
    for (size_t i = 0; i < KW_COUNT_OF(places); i++) {
        kw_vehicle_def def = rig_linear(KW_PRESET_KART, 20.0f, 2.0f);
        kw_pose ground = kw_pose_at(places[i], 0.0, -places[i], 0.5f);
        kw_world *world = rig_world(60.0f);
        rig_floor_at(world, ground);
        kw_vehicle car = rig_vehicle(world, &def, rig_standing(&def, ground));
        kw_point parked = rig_hold(world, car, full_brake, 1.0f).pose.position;
        assert_at_most(rig_distance(parked, rig_hold(world, car, full_brake, 2.0f).pose.position),
                       1e-5);
        kw_input crawl = {.throttle = 0.01f};
        kw_point last = rig_hold(world, car, crawl, 1.0f).pose.position;
        for (int tick = 0; tick < 120; tick++) {
            kw_point next = rig_hold(world, car, crawl, 1.0f / 60.0f).pose.position;
            assert_near(60.0f * rig_distance(last, next), 0.2f, 0.002f);
            last = next;
        }
        kw_world_destroy(world);
    }
}

TEST(a_wheel_does_not_fire_a_light_plank_away) {
    for (int i = 0; i < 3 * LAND_PRESETS; i++) {
        kw_vehicle_def def = rig_linear(i % LAND_PRESETS, 10.0f, 1.0f);
        def.suspension.probe = i / 3;
        kw_world *world = rig_world(60.0f);
        rig_floor(world);
        kw_body_def wood = kw_body_defaults();
        wood.motion = KW_MOTION_DYNAMIC;
        wood.shape = kw_shape_box(kw_v3(2.0f, 0.05f, 0.4f));
        wood.mass = 1.0f;
        kw_body plank = rig_body(world, &wood, kw_pose_at(0.5, 0.025, 15.0, 0.2f));
        kw_vehicle car = rig_parked(world, &def);
        int ticks_on_plank = 0;
        for (int tick = 0; tick < 240; tick++) {
            kw_vehicle_state state = rig_hold(world, car, full_throttle, 1.0f / 60.0f);
            ticks_on_plank += state.wheels[KW_WHEEL_FRONT_LEFT].ground.index == plank.index;
            assert_at_most(kw_length(rig_read_body(world, plank).velocity), 10.0f);
            assert_at_most(rig_tilt(state.pose), 10.0f * DEGREES);
        }
        assert_at_least(ticks_on_plank, 1);
        kw_world_destroy(world);
    }
}

TEST(its_weight_tips_a_seesaw) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_world *world = rig_world(60.0f);
    rig_floor(world);
    rig_box(world, KW_MOTION_STATIC, kw_v3(6.0f, 1.0f, 0.4f), kw_pose_at(0.0, 0.5, 0.0, 0.0f));
    kw_body_def board = kw_body_defaults();
    board.motion = KW_MOTION_DYNAMIC;
    board.shape = kw_shape_box(kw_v3(4.0f, 0.2f, 12.0f));
    board.mass = 400.0f;
    kw_body seesaw = rig_body(world, &board, kw_pose_at(0.0, 1.1, 0.0, 0.0f));
    kw_vehicle car = rig_vehicle(world, &def, kw_pose_at(0, rig_rest_height(&def) + 1.2f, 3, 0));
    kw_vehicle_state state = rig_hold(world, car, full_brake, 8.0f);
    assert_near(rig_tilt(rig_read_body(world, seesaw).pose), asinf(1.0f / 5.8f), 0.01f);
    assert_int_equal(state.grounded, 4);
    assert_at_most(kw_length(state.velocity), 0.01f);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_braked_vehicle_does_not_creep_on_a_slope_that_its_tyres_hold),
        cmocka_unit_test(seams_between_tiles_are_not_felt),
        cmocka_unit_test(the_tick_rate_barely_matters_even_to_the_stiffest_spring),
        cmocka_unit_test(wheels_feel_neither_a_trigger_nor_their_own_vehicle),
        cmocka_unit_test(
            a_parked_vehicle_goes_with_a_deck_a_turntable_and_a_lift_and_keeps_that_in_a_jump),
        cmocka_unit_test(it_coasts_round_a_loop_of_facets_at_24_g),
        cmocka_unit_test(a_crawl_is_as_smooth_100_km_out_as_at_the_origin),
        cmocka_unit_test(a_wheel_does_not_fire_a_light_plank_away),
        cmocka_unit_test(its_weight_tips_a_seesaw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
