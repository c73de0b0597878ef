// The awkward flights, each seeded over the land presets, the styles and three tick rates.
#include "support/rig.h"

enum {
    TRIALS = 54,
    STYLES = 3
};

typedef struct trial {
    random_source random;
    kw_world *world;
    kw_vehicle_def def;
} trial;

static trial start(int number) {
    static const float rates[] = {60.0f, 30.0f, 120.0f};
    trial t = {.random = {(uint64_t)number + 1},
               .world = rig_world(rates[number / (LAND_PRESETS * STYLES) % 3]),
               .def = kw_vehicle_preset(number % LAND_PRESETS)};
    t.def.landing.style = number / LAND_PRESETS % STYLES;
    t.def.righting.enabled = 0;
    return t;
}

static kw_vehicle tumble(trial *t, kw_pose pose, kw_vec3 velocity) {
    kw_vehicle car = rig_vehicle(t->world, &t->def, pose);
    float rate = random_between(&t->random, 1.0f, 6.0f);
    rig_launch(t->world, car, velocity, kw_scale(random_direction(&t->random), rate));
    return car;
}

typedef struct touchdown {
    kw_vehicle_state state;
    // From the normal of the ground that it met, in degrees.
    float tilt;
    uint32_t collisions;
} touchdown;

// The car as its wheels first touch `ground`.
static touchdown land_on(const trial *t, kw_vehicle car, kw_body ground) {
    touchdown down = {0};
    for (int tick = 0; tick < rig_ticks(t->world, 15.0f); tick++) {
        rig_step(t->world);
        down.state = rig_read(t->world, car);
        for (int i = 0; i < KW_WHEEL_COUNT; i++) {
            kw_body under = down.state.wheels[i].ground;
            if (under.generation != 0 && under.index == ground.index) {
                kw_vec3 normal = kw_rotate(rig_read_body(t->world, ground).pose.rotation, KW_UP);
                kw_vec3 up = kw_rotate(down.state.pose.rotation, KW_UP);
                down.tilt = kw_angle_between(up, normal) / DEGREES;
                return down;
            }
        }
        down.collisions += rig_count_events(t->world, KW_EVENT_COLLISION);
    }
    fail_msg("it never landed");
    return down;
}

static float degrees_off(const touchdown *down, kw_pose heading) {
    kw_vec3 nose = kw_rotate(down->state.pose.rotation, KW_FORWARD);
    return kw_angle_between(nose, kw_rotate(heading.rotation, KW_FORWARD)) / DEGREES;
}

TEST(a_tumbling_jump_in_reverse_lands_in_reverse) {
    for (int i = 0; i < TRIALS; i++) {
        trial t = start(i);
        kw_body floor = rig_floor(t.world);
        kw_pose pose = kw_pose_at(0.0, 5.0, 0.0, random_between(&t.random, 0.0f, KW_TAU));
        kw_vec3 velocity = {0.0f, 9.0f, random_between(&t.random, -25.0f, -5.0f)};
        touchdown down = land_on(&t, tumble(&t, pose, kw_rotate(pose.rotation, velocity)), floor);
        assert_at_most(down.tilt, 1.0);
        assert_at_most(degrees_off(&down, pose), 1.0);
        kw_world_destroy(t.world);
    }
}

TEST(a_tumbling_vertical_drop_lands_facing_as_it_began) {
    for (int i = 0; i < TRIALS; i++) {
        trial t = start(i);
        kw_body floor = rig_floor(t.world);
        float height = random_between(&t.random, 6.0f, 40.0f);
        kw_pose pose = kw_pose_at(0.0, height, 0.0, random_between(&t.random, 0.0f, KW_TAU));
        touchdown down = land_on(&t, tumble(&t, pose, KW_ZERO), floor);
        assert_at_most(down.tilt, 1.0);
        assert_at_most(degrees_off(&down, pose), 1.0);
        kw_world_destroy(t.world);
    }
}

TEST(a_wheel_that_brushes_something_in_mid_air_does_not_end_the_flight) {
    kw_world *world = rig_world(60.0f);
    (void)rig_floor(world);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_vehicle car = rig_vehicle(world, &def, kw_pose_at(0.0, 8.0, 0.0, 0.0f));
    rig_launch(world, car, kw_v3(0.0f, 5.0f, 20.0f), KW_ZERO);
    rig_run(world, 0.45f);
    // Loose, so that the look ahead passes through it, and under the left wheels only.
    kw_pose at = rig_read(world, car).pose;
    at.position = kw_move(at.position, kw_v3(0.62f, -0.55f, 1.5f));
    (void)rig_box(world, KW_MOTION_DYNAMIC, kw_v3(0.3f, 0.2f, 0.8f), at);
    int touches = 0;
    for (int tick = 0; tick < 30; tick++) {
        rig_step(world);
        kw_vehicle_state state = rig_read(world, car);
        touches += state.grounded > 0;
        assert_int_equal(state.landing.type, KW_LANDING_GROUND);
    }
    assert_between(touches, 1, 9);
    kw_world_destroy(world);
}

TEST(a_deck_that_rises_slides_and_rolls_is_met_square) {
    for (int i = 0; i < TRIALS; i++) {
        trial t = start(i);
        kw_body deck = rig_box(t.world, KW_MOTION_KINEMATIC, kw_v3(200.0f, 2.0f, 200.0f),
                               kw_pose_at(0.0, -1.0, 0.0, 0.0f));
        kw_vec3 velocity = kw_scale(random_direction(&t.random), 5.0f);
        kw_vec3 roll = {0.0f, 0.0f, random_between(&t.random, -0.15f, 0.15f)};
        assert_ok(kw_body_set_velocity(t.world, deck, velocity, roll, &error));
        kw_vehicle car = tumble(&t, kw_pose_at(0.0, 6.0, 0.0, 0.0f), kw_v3(0.0f, 10.0f, 15.0f));
        touchdown down = land_on(&t, car, deck);
        assert_at_most(down.tilt, 3.0);
        assert_int_equal(down.collisions, 0);
        kw_world_destroy(t.world);
    }
}

TEST(a_banked_platform_that_slides_under_the_jump_is_met_square) {
    for (int i = 0; i < TRIALS; i++) {
        trial t = start(i);
        (void)rig_floor(t.world);
        // It is 3 s to the platform, whose edge crosses the car's path after 2 s.
        kw_pose pose = {{-30.0, 3.0, 45.0}, kw_quat_exp(kw_v3(-20.0f * DEGREES, 0.0f, 0.0f))};
        kw_body platform = rig_box(t.world, KW_MOTION_KINEMATIC, kw_v3(20.0f, 1.0f, 16.0f), pose);
        assert_ok(
            kw_body_set_velocity(t.world, platform, kw_v3(10.0f, 0.0f, 0.0f), KW_ZERO, &error));
        kw_vehicle car = tumble(&t, kw_pose_at(0.0, 5.0, 0.0, 0.0f), kw_v3(0.0f, 14.5f, 15.0f));
        assert_at_most(land_on(&t, car, platform).tilt, 3.0);
        kw_world_destroy(t.world);
    }
}

TEST(a_car_rammed_in_the_air_by_another_lands_on_its_wheels) {
    for (int i = 0; i < TRIALS; i++) {
        trial t = start(i);
        kw_body floor = rig_floor(t.world);
        // Their centres would pass within half a metre, after a second.
        kw_vehicle car = tumble(&t, kw_pose_at(0.0, 5.0, -15.0, 0.0f), kw_v3(0.0f, 12.0f, 15.0f));
        float miss = random_between(&t.random, -0.5f, 0.5f);
        kw_vehicle rammer =
            tumble(&t, kw_pose_at(-15.0, 5.0, miss, 0.5f * KW_PI), kw_v3(15.0f, 12.0f, 0.0f));
        rig_run(t.world, 1.8f);
        assert_at_least(fabsf(rig_read(t.world, car).velocity.x), 0.1);
        // The two now fly together, and one could come down on top of the other.
        assert_ok(kw_vehicle_destroy(t.world, rammer, &error));
        assert_at_most(land_on(&t, car, floor).tilt, 1.0);
        kw_world_destroy(t.world);
    }
}

// Up at 1 m/s, it is back in 0.2 s.
static kw_pose after_a_hop(int number, int32_t enabled) {
    trial t = start(number);
    t.def.landing.enabled = enabled;
    (void)rig_floor(t.world);
    // A spring of frequency w sags by g / w^2, so the drooping wheels start just off the ground.
    float rate = KW_TAU * t.def.suspension.frequency;
    kw_pose pose = rig_standing(&t.def, kw_pose_at(0.0, 9.81f / (rate * rate) + 0.01f, 0.0, 0.0f));
    kw_vehicle car = rig_vehicle(t.world, &t.def, pose);
    rig_launch(t.world, car, kw_v3(0.0f, 1.0f, 20.0f), kw_v3(0.0f, 0.5f, 0.0f));
    rig_run(t.world, 0.1f);
    assert_int_equal(rig_read(t.world, car).grounded, 0);
    rig_run(t.world, 0.9f);
    pose = rig_read(t.world, car).pose;
    kw_world_destroy(t.world);
    return pose;
}

TEST(a_tiny_hop_goes_to_the_bit_as_it_would_with_landing_off) {
    for (int i = 0; i < TRIALS; i++) {
        kw_pose on = after_a_hop(i, 1), off = after_a_hop(i, 0);
        assert_memory_equal(&on, &off, sizeof on);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tumbling_jump_in_reverse_lands_in_reverse),
        cmocka_unit_test(a_tumbling_vertical_drop_lands_facing_as_it_began),
        cmocka_unit_test(a_wheel_that_brushes_something_in_mid_air_does_not_end_the_flight),
        cmocka_unit_test(a_deck_that_rises_slides_and_rolls_is_met_square),
        cmocka_unit_test(a_banked_platform_that_slides_under_the_jump_is_met_square),
        cmocka_unit_test(a_car_rammed_in_the_air_by_another_lands_on_its_wheels),
        cmocka_unit_test(a_tiny_hop_goes_to_the_bit_as_it_would_with_landing_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
