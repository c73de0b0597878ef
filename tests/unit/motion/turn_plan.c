#include "support/check.h"

#include <string.h>

#include "motion/turn.h"

static const kw_attitude level = {{0.0f, 0.0f, 0.0f, 1.0f}, {0.0f, 0.0f, 0.0f}};

static float angle_apart(kw_quat a, kw_quat b) {
    return kw_length(kw_turn_between(a, b));
}

static kw_attitude random_attitude(random_source *random, float most_spin) {
    kw_quat rotation = random_rotation(random);
    kw_vec3 axis = random_direction(random);
    return (kw_attitude){rotation, kw_scale(axis, random_between(random, 0.0f, most_spin))};
}

static kw_attitude pitched(float angle, float rate) {
    return (kw_attitude){kw_quat_exp(kw_v3(angle, 0.0f, 0.0f)), {rate, 0.0f, 0.0f}};
}

static kw_turn_plan planned(int32_t style, kw_attitude from, kw_attitude to, float seconds) {
    kw_turn_plan plan;
    assert_ok(kw_turn_plan_start(&plan, style, &from, &to, seconds, &error));
    return plan;
}

static kw_attitude sampled(const kw_turn_plan *plan, float ahead) {
    kw_attitude at;
    assert_ok(kw_turn_plan_sample(plan, ahead, &at, &error));
    return at;
}

// The integral of the plan's spin.
static kw_vec3 swept(const kw_turn_plan *plan, float seconds) {
    const int steps = 400;
    float step = seconds / (float)steps;
    kw_vec3 sum = KW_ZERO;
    for (int i = 0; i < steps; i++) {
        sum = kw_add_scaled(sum, sampled(plan, ((float)i + 0.5f) * step).angular_velocity, step);
    }
    return sum;
}

// A game's own rigid body. Unequal inertias make it wobble.
typedef struct body {
    kw_attitude now;
    kw_vec3 inertia;
    float drag, tick;
    int substeps;
} body;

static void follow(body *b, kw_turn_plan *plan, float limit, float seconds) {
    float h = b->tick / (float)b->substeps;
    for (int tick = 0; tick < (int)ceilf(seconds / b->tick); tick++) {
        kw_vec3 acceleration;
        assert_ok(kw_turn_plan_track(plan, &b->now, limit, b->tick, &acceleration, &error));
        assert_at_most(kw_length(acceleration), limit * 1.000001f);
        for (int i = 0; i < b->substeps; i++) {
            kw_vec3 own = kw_unrotate(b->now.rotation, b->now.angular_velocity);
            kw_vec3 torque = kw_cross(kw_mul(b->inertia, own), own);
            kw_vec3 wobble = {torque.x / b->inertia.x, torque.y / b->inertia.y,
                              torque.z / b->inertia.z};
            kw_vec3 total = kw_add(acceleration, kw_rotate(b->now.rotation, wobble));
            b->now.angular_velocity =
                kw_add_scaled(kw_scale(b->now.angular_velocity, 1.0f - b->drag * h), total, h);
            b->now.rotation = kw_quat_turn(b->now.rotation, kw_scale(b->now.angular_velocity, h));
        }
    }
}

static body plain_body(kw_attitude now) {
    return (body){now, {1.0f, 1.0f, 1.0f}, 0.0f, 1.0f / 60.0f, 4};
}

TEST(every_style_joins_the_two_attitudes) {
    random_source random = {1};
    for (int i = 0; i < 1500; i++) {
        int32_t style = i % 3;
        kw_attitude from = random_attitude(&random, 15.0f);
        kw_attitude to = random_attitude(&random, 1.0f);
        float seconds = random_between(&random, 0.3f, 3.0f);
        kw_turn_plan plan = planned(style, from, to, seconds);
        assert_at_most(angle_apart(sampled(&plan, 0.0f).rotation, from.rotation), 1e-6);
        assert_at_most(angle_apart(sampled(&plan, seconds).rotation, to.rotation), 1e-5);
        assert_near3(sampled(&plan, seconds).angular_velocity, to.angular_velocity, 1e-5);
        if (style != KW_TURN_SINGLE_AXIS) {
            assert_near3(sampled(&plan, 0.0f).angular_velocity, from.angular_velocity, 1e-5);
        }
    }
}

TEST(the_sampled_spin_is_the_rate_of_the_sampled_rotation) {
    const float step = 0.002f;
    random_source random = {2};
    for (int i = 0; i < 600; i++) {
        kw_attitude from = random_attitude(&random, 8.0f);
        kw_turn_plan plan = planned(i % 3, from, random_attitude(&random, 2.0f), 2.0f);
        assert_ok(kw_turn_plan_add_turns(&plan, (kw_turns){1, -1, i % 2}, 1.8f, &error));
        float time = random_between(&random, step, 2.5f);
        kw_vec3 turn = kw_turn_between(sampled(&plan, time - step).rotation,
                                       sampled(&plan, time + step).rotation);
        assert_near3(sampled(&plan, time).angular_velocity, kw_scale(turn, 0.5f / step), 0.02);
    }
}

TEST(a_single_axis_turn_adds_the_nearest_whole_revolutions) {
    // 7 rad/s for 2 s, less the easing, is 11.9 rad. The goal is 0.5 rad back, so 4 pi - 0.5.
    kw_turn_plan plan = planned(KW_TURN_SINGLE_AXIS, pitched(0.5f, 7.0f), level, 2.0f);
    assert_near3(swept(&plan, 2.0f), kw_v3(2.0f * KW_TAU - 0.5f, 0.0f, 0.0f), 1e-3);

    kw_attitude askew = {pitched(0.5f, 0.0f).rotation, {1.0f, 6.0f, -3.0f}};
    plan = planned(KW_TURN_SINGLE_AXIS, askew, level, 2.0f);
    for (int i = 0; i < 10; i++) {
        kw_vec3 spin = sampled(&plan, 0.2f * (float)i).angular_velocity;
        assert_at_most(kw_angle_between(spin, KW_LEFT), 1e-4);
    }
}

TEST(a_single_axis_turn_keeps_its_direction_across_a_half_turn_and_at_none) {
    const float starts[] = {179.9f * DEGREES, 180.1f * DEGREES, 0.0f, 0.001f};
    for (size_t i = 0; i < KW_COUNT_OF(starts); i++) {
        kw_turn_plan plan = planned(KW_TURN_SINGLE_AXIS, pitched(starts[i], 5.0f), level, 2.0f);
        float expected = (i < 2 ? 2.0f * KW_TAU : KW_TAU) - starts[i];
        assert_near3(swept(&plan, 2.0f), kw_v3(expected, 0.0f, 0.0f), 1e-3);
    }
}

TEST(a_smooth_turn_keeps_the_tumble_to_within_half_a_turn) {
    for (int rate = -12; rate <= 12; rate++) {
        kw_turn_plan plan = planned(KW_TURN_SMOOTH, pitched(0.0f, (float)rate), level, 3.0f);
        float turns = roundf(0.85f * 3.0f * (float)rate / KW_TAU);
        assert_near(swept(&plan, 3.0f).x, KW_TAU * turns, 2e-3);
    }
}

// Of the cubic that covers `angle` in a second, from `rate` to rest.
static float cubic_peak(float angle, float rate) {
    return fmaxf(fabsf(6.0f * angle - 4.0f * rate), fabsf(6.0f * angle - 2.0f * rate));
}

TEST(a_recovery_goes_the_way_round_with_the_smaller_peak) {
    random_source random = {3};
    int long_ways = 0;
    for (int i = 0; i < 300; i++) {
        float start = random_between(&random, -3.0f, 3.0f);
        float rate = random_between(&random, -15.0f, 15.0f);
        kw_turn_plan plan = planned(KW_TURN_RECOVERY, pitched(start, rate), level, 1.0f);
        float best = FLT_MAX;
        for (int turns = -3; turns <= 3; turns++) {
            best = fminf(best, cubic_peak(KW_TAU * (float)turns - start, rate));
        }
        float covered = swept(&plan, 1.0f).x;
        assert_at_most(cubic_peak(covered, rate), 1.05f * best);
        assert_between(kw_turn_peak(&plan), 0.93f * best, 1.05f * best);
        long_ways += kw_length(plan.correction) > KW_PI;
    }
    assert_at_least(long_ways, 30);
}

TEST(tricks_add_whole_turns_about_the_bodys_own_axes) {
    const kw_attitude facing_x = {kw_quat_exp(kw_v3(0.0f, 0.5f * KW_PI, 0.0f)), KW_ZERO};
    const kw_turns tricks[] = {{1, 0, 0}, {0, 2, 0}, {0, 0, -1}};
    const kw_vec3 turned[] = {
        {0.0f, 0.0f, KW_TAU}, {2.0f * KW_TAU, 0.0f, 0.0f}, {0.0f, KW_TAU, 0.0f}};
    for (size_t i = 0; i < KW_COUNT_OF(tricks); i++) {
        kw_turn_plan plan = planned(KW_TURN_SMOOTH, facing_x, facing_x, 2.0f);
        assert_ok(kw_turn_plan_add_turns(&plan, tricks[i], 1.5f, &error));
        assert_near3(sampled(&plan, 0.0f).angular_velocity, KW_ZERO, 1e-5);
        assert_near3(swept(&plan, 2.0f), turned[i], 1e-3);
        assert_at_most(angle_apart(sampled(&plan, 1.5f).rotation, facing_x.rotation), 1e-6);
    }
}

TEST(a_revision_keeps_the_spin_and_finishes_the_trick) {
    body b = plain_body(level);
    kw_turn_plan plan = planned(KW_TURN_SMOOTH, level, level, 2.0f);
    assert_ok(kw_turn_plan_add_turns(&plan, (kw_turns){.flips = -2}, 2.0f, &error));
    follow(&b, &plan, 200.0f, 0.495f);
    kw_attitude goal = pitched(0.3f, 0.0f);
    assert_ok(kw_turn_plan_revise(&plan, &b.now, &goal, 1.2f, &error));
    assert_near3(sampled(&plan, 0.0f).angular_velocity, b.now.angular_velocity, 1e-4);
    // A quarter of the way through, an ease at both ends has covered 5/32.
    assert_near(swept(&plan, 1.2f).x, 2.0f * KW_TAU * 27.0f / 32.0f + 0.3f, 0.01);
}

TEST(tracking_arrives_in_spite_of_drag_wobble_and_the_integrator) {
    random_source random = {4};
    for (int i = 0; i < 180; i++) {
        body b = {random_attitude(&random, 10.0f), {17.4f, 20.0f, 5.4f}, 0.05f, 1.0f / 60.0f, 4};
        b.tick = i % 2 == 0 ? 1.0f / 30.0f : 1.0f / 120.0f;
        b.substeps = 1 + (int)random_below(&random, 8);
        kw_attitude to = random_attitude(&random, 0.0f);
        float seconds = random_between(&random, 0.8f, 3.0f);
        kw_turn_plan plan = planned(i % 3, b.now, to, seconds);
        follow(&b, &plan, 200.0f, seconds + 0.2f);
        assert_at_most(angle_apart(b.now.rotation, to.rotation), 0.1f * DEGREES);
        assert_at_most(kw_length(b.now.angular_velocity), 0.05);
    }
}

TEST(a_body_far_from_its_plan_closes_on_it_without_overshoot) {
    body b = plain_body(pitched(3.0f, 0.0f));
    kw_turn_plan plan = planned(KW_TURN_SMOOTH, level, level, 0.1f);
    for (int i = 0; i < 90; i++) {
        follow(&b, &plan, 20.0f, b.tick);
        assert_at_least(kw_quat_log(b.now.rotation).x, -1e-4);
    }
    assert_at_most(angle_apart(b.now.rotation, level.rotation), 1e-5);
}

TEST(a_recovery_chosen_again_each_tick_still_arrives) {
    random_source random = {5};
    for (int i = 0; i < 100; i++) {
        body b = plain_body(random_attitude(&random, 15.0f));
        for (int left = 60; left > 0; left--) {
            kw_turn_plan plan = planned(KW_TURN_RECOVERY, b.now, level, (float)left * b.tick);
            follow(&b, &plan, 120.0f, b.tick);
        }
        // The integrator turns a body a h dt / 2 further in a tick than the exact motion would,
        // and the last tick has no successor to take that back.
        float last_tick_error = 0.5f * 120.0f * b.tick * b.tick / (float)b.substeps;
        assert_at_most(angle_apart(b.now.rotation, level.rotation), last_tick_error);
    }
}

TEST(past_its_end_a_plan_keeps_its_last_spin) {
    body b = plain_body(level);
    kw_turn_plan plan = planned(KW_TURN_RECOVERY, level, pitched(1.0f, 0.5f), 1.0f);
    follow(&b, &plan, 100.0f, 4.995f);
    assert_at_most(angle_apart(b.now.rotation, pitched(3.0f, 0.0f).rotation), 1e-3);
    assert_near3(b.now.angular_velocity, kw_v3(0.5f, 0.0f, 0.0f), 1e-3);
}

#define KW_DEF kw_turn_plan
#define BARE_PATH(at, member) member

TEST(the_rows_that_snapshots_use_cover_every_byte_of_a_plan) {
    static const kw_field rows[] = {KW_TURN_PLAN_ROWS_BY(BARE_PATH, none)};
    size_t bytes = 0;
    for (size_t i = 0; i < KW_COUNT_OF(rows); i++) {
        assert_int_equal(rows[i].offset, bytes);
        bytes += sizeof(float) * rows[i].count;
    }
    assert_int_equal(bytes, sizeof(kw_turn_plan));
}

TEST(bad_arguments_are_named_and_change_nothing) {
    kw_turn_plan plan = planned(KW_TURN_SMOOTH, pitched(1.0f, 2.0f), level, 1.0f);
    const kw_turn_plan before = plan;
    kw_attitude wild = pitched(0.0f, NAN), unturned = {0};
    kw_vec3 out;
    assert_refused(kw_turn_plan_start(&plan, 3, &level, &level, 1.0f, &error), KW_ERROR_ARGUMENT,
                   "style");
    assert_refused(kw_turn_plan_start(&plan, 0, &wild, &level, 1.0f, &error), KW_ERROR_ARGUMENT,
                   "from.angular_velocity");
    assert_refused(kw_turn_plan_revise(&plan, &level, &unturned, 1.0f, &error), KW_ERROR_ARGUMENT,
                   "to.rotation");
    assert_refused(kw_turn_plan_revise(&plan, &level, &level, 0.0f, &error), KW_ERROR_ARGUMENT,
                   "seconds");
    assert_refused(kw_turn_plan_add_turns(&plan, (kw_turns){.rolls = 99}, 1.0f, &error),
                   KW_ERROR_ARGUMENT, "turns.rolls");
    assert_refused(kw_turn_plan_track(&plan, &level, -1.0f, 0.01f, &out, &error), KW_ERROR_ARGUMENT,
                   "max_acceleration");
    assert_memory_equal(&plan, &before, sizeof plan);

    memset(&plan, 0, sizeof plan);
    assert_refused(kw_turn_plan_sample(&plan, 0.0f, &wild, &error), KW_ERROR_STATE,
                   "not been started");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_style_joins_the_two_attitudes),
        cmocka_unit_test(the_sampled_spin_is_the_rate_of_the_sampled_rotation),
        cmocka_unit_test(a_single_axis_turn_adds_the_nearest_whole_revolutions),
        cmocka_unit_test(a_single_axis_turn_keeps_its_direction_across_a_half_turn_and_at_none),
        cmocka_unit_test(a_smooth_turn_keeps_the_tumble_to_within_half_a_turn),
        cmocka_unit_test(a_recovery_goes_the_way_round_with_the_smaller_peak),
        cmocka_unit_test(tricks_add_whole_turns_about_the_bodys_own_axes),
        cmocka_unit_test(a_revision_keeps_the_spin_and_finishes_the_trick),
        cmocka_unit_test(tracking_arrives_in_spite_of_drag_wobble_and_the_integrator),
        cmocka_unit_test(a_body_far_from_its_plan_closes_on_it_without_overshoot),
        cmocka_unit_test(a_recovery_chosen_again_each_tick_still_arrives),
        cmocka_unit_test(past_its_end_a_plan_keeps_its_last_spin),
        cmocka_unit_test(the_rows_that_snapshots_use_cover_every_byte_of_a_plan),
        cmocka_unit_test(bad_arguments_are_named_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
