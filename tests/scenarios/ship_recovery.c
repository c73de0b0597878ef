#include "support/dice.h"
#include "support/ships.h"

#include <math.h>
#include <stdlib.h>

static void throw_ship(flight f, kw_pose pose, kw_vec3 velocity, kw_vec3 spin) {
    assert_ok(kw_vehicle_reset(f.world, f.ship, &pose, &error));
    rig_launch(f.world, f.ship, velocity, spin);
}

// Runs until it has been in control for a second, and returns the seconds until that began.
static float recover(flight f, float *peak) {
    kw_vec3 spin = flight_read(f).angular_velocity;
    int tick = 0;
    for (int calm = 0; calm < 60 && tick < 600; tick++) {
        kw_vec3 next = flight_step(f).angular_velocity;
        *peak = kw_max(*peak, kw_length(kw_sub(next, spin)) / SHIP_TICK);
        spin = next;
        calm = flight_state(f).phase == KW_SHIP_PHASE_IN_CONTROL ? calm + 1 : 0;
    }
    return (float)(tick - 60) * SHIP_TICK;
}

// Until it has been in control, upright, steady and clear of the ground for a quarter of a second.
static float time_to_settle(flight f) {
    int tick = 0;
    for (int calm = 0; calm < 15 && tick < 600; tick++) {
        kw_vehicle_state now = flight_step(f);
        bool settled = flight_state(f).phase == KW_SHIP_PHASE_IN_CONTROL &&
                       now.pose.position.y > 0.7 && rig_tilt(now.pose) < 2.0f * DEGREES &&
                       kw_length(now.angular_velocity) < 0.1f;
        calm = settled ? calm + 1 : 0;
    }
    return (float)tick * SHIP_TICK;
}

// From any rotation, with up to 20 rad/s, from 1.5 m to 30 m up. Every other one is hit as well.
TEST(a_thousand_tumbles_are_all_recovered) {
    random_source random = {2024};
    flight flights[2];
    for (int i = 0; i < 2; i++) {
        kw_ship_def def = kw_ship_preset(i);
        def.starts_flying = 0;
        flights[i] = flight_hovering(&def);
    }
    for (uint32_t i = 0, count = case_count(1000); i < count; i++) {
        flight f = flights[i / 2 % 2];
        kw_pose pose = {{0.0, (double)random_between(&random, 1.5f, 30.0f), 0.0}, KW_NO_ROTATION};
        pose.rotation = random_rotation(&random);
        kw_vec3 way = random_direction(&random), axis = random_direction(&random);
        kw_vec3 velocity =
            kw_scale(kw_mul(way, kw_v3(1.0f, 0.3f, 1.0f)), random_between(&random, 0.0f, 40.0f));
        throw_ship(f, pose, velocity, kw_scale(axis, random_between(&random, 0.0f, 20.0f)));
        if (i % 2 == 1) {
            flight_hit(f, kw_v3(0.0f, 0.0f, 21.0f), random_direction(&random));
        }
        assert_at_most(time_to_settle(f), 4.0);
    }
    kw_world_destroy(flights[0].world);
    kw_world_destroy(flights[1].world);
}

// A roll of `rate` from `angle`, high up. Returns how far it rolls in all.
static float rolled_from(float angle, float rate, float *peak) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    flight f = flight_at(&def, 500.0);
    throw_ship(f, (kw_pose){{0.0, 500.0, 0.0}, kw_quat_from_axis_angle(KW_FORWARD, angle)}, KW_ZERO,
               kw_scale(KW_FORWARD, rate));
    float rolled = 0.0f;
    for (int i = 0; i < 120; i++) {
        float next = flight_step(f).angular_velocity.z;
        rolled += 0.5f * (rate + next) * SHIP_TICK;
        *peak = kw_max(*peak, fabsf(next - rate) / SHIP_TICK);
        rate = next;
    }
    kw_world_destroy(f.world);
    return rolled;
}

// The cubic that covers an angle a from a rate w in 1 s peaks at |6a - 4w| or |6a - 2w|.
TEST(it_goes_the_way_round_that_needs_less_acceleration) {
    for (int i = 0; i < 40; i++) {
        float angle = 0.3f + 0.7f * (float)(i % 8), rate = 5.5f + 2.0f * floorf((float)i / 8.0f);
        float least = FLT_MAX;
        for (int turns = 0; turns <= 2; turns++) {
            float way = KW_TAU * (float)turns - angle;
            least = kw_min(
                least, kw_max(fabsf(6.0f * way - 4.0f * rate), fabsf(6.0f * way - 2.0f * rate)));
        }
        float peak = 0.0f;
        float turns = (angle + rolled_from(angle, rate, &peak)) / KW_TAU;
        assert_near(turns, roundf(turns), 0.01);
        assert_between(peak, 0.85f * least, 1.1f * least);
    }
}

TEST(it_chooses_again_when_it_is_knocked_on_the_way) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    flight f = flight_at(&def, 500.0);
    throw_ship(f, (kw_pose){{0.0, 500.0, 0.0}, kw_quat_from_axis_angle(KW_FORWARD, 2.5f)}, KW_ZERO,
               KW_ZERO);
    kw_vehicle_state early = flight_run(f, (kw_input){0}, 0.2f);
    assert_at_most(early.angular_velocity.z, -1.0);
    rig_launch(f.world, f.ship, early.velocity, kw_v3(0.0f, 0.0f, 10.0f));
    for (int i = 0; i < 90; i++) {
        assert_at_least(flight_step(f).angular_velocity.z, -0.3);
    }
    assert_at_most(rig_tilt(flight_read(f).pose), 0.5f * DEGREES);
    kw_world_destroy(f.world);
}

// With no repulsor to catch it, and a recovery that would take three seconds if left to itself.
TEST(it_finishes_square_to_the_ground_before_that_arrives) {
    random_source random = {77};
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    def.repulsor.power = 0.0f;
    def.recovery.time = 3.0f;
    def.reactions.tumble_time = 3.0f;
    flight f = flight_at(&def, 20.0);
    kw_quat tilt = kw_quat_from_axis_angle(KW_LEFT, 20.0f * DEGREES);
    kw_vec3 normal = kw_rotate(tilt, KW_UP);
    rig_floor_at(f.world, (kw_pose){.rotation = tilt});
    for (int i = 0; i < 60; i++) {
        kw_pose pose = {{0.0, (double)random_between(&random, 12.0f, 25.0f), 0.0}, KW_NO_ROTATION};
        pose.rotation = random_rotation(&random);
        throw_ship(f, pose, KW_ZERO, kw_scale(random_direction(&random), 10.0f));
        if (i % 2 == 1) {
            flight_hit(f, kw_v3(21.0f, 0.0f, 0.0f), KW_ZERO);
        }
        kw_vehicle_state now = flight_read(f);
        while (kw_dot(kw_offset((kw_point){0}, now.pose.position), normal) > 2.0f) {
            now = flight_step(f);
        }
        assert_int_equal(flight_state(f).phase, KW_SHIP_PHASE_IN_CONTROL);
        assert_at_most(kw_angle_between(roof_of(now), normal), 3.0f * DEGREES);
    }
    kw_world_destroy(f.world);
}

TEST(in_space_it_comes_back_to_the_course_that_it_had) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_STARFIGHTER);
    def.ecliptic = (kw_ship_level_def){0};
    flight f = flight_at(&def, 50000.0);
    flight_run(f, (kw_input){.steer = 1.0f, .pitch = 0.7f, .roll = 0.4f}, 1.5f);
    kw_quat course = flight_run(f, (kw_input){0}, 3.0f).pose.rotation;
    flight_hit(f, kw_v3(20.0f, 15.0f, 0.0f), kw_v3(0.5f, 0.0f, 2.0f));
    float peak = 0.0f;
    assert_near(kw_length(flight_step(f).angular_velocity), def.reactions.max_spin, 0.01);
    assert_near(recover(f, &peak), def.reactions.tumble_time + def.recovery.time, 3.0f * SHIP_TICK);
    assert_at_most(peak, def.recovery.max_acceleration);
    assert_at_most(kw_length(kw_turn_between(course, flight_read(f).pose.rotation)), 0.001);
    kw_world_destroy(f.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_tumbles_are_all_recovered),
        cmocka_unit_test(it_goes_the_way_round_that_needs_less_acceleration),
        cmocka_unit_test(it_chooses_again_when_it_is_knocked_on_the_way),
        cmocka_unit_test(it_finishes_square_to_the_ground_before_that_arrives),
        cmocka_unit_test(in_space_it_comes_back_to_the_course_that_it_had),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
