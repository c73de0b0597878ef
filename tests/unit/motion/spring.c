#include "support/check.h"

#include "kartwheel/spring.h"

// The offset at `time` of an underdamped spring let go from 1.
static double ringing(double frequency, double ratio, double time) {
    double omega = KW_TAU_DOUBLE * frequency;
    double damped = omega * sqrt(1.0 - ratio * ratio);
    return exp(-ratio * omega * time) *
           (cos(damped * time) + ratio * omega / damped * sin(damped * time));
}

TEST(a_force_acts_for_one_step_and_an_anchor_ignores_it) {
    kw_particle particles[] = {{.force = {8, 0, 0}, .mass = 2},
                               {.velocity = {0, 0, 1}, .force = {8, 0, 0}}};
    for (int i = 0; i < 2; i++) {
        assert_ok(kw_particles_step(particles, 2, NULL, 0, kw_v3(0, -10, 0), 0.5f, &error));
    }
    assert_near3(particles[0].velocity, kw_v3(2, -10, 0), 0.0);
    assert_near3(kw_offset((kw_point){0}, particles[0].position), kw_v3(2, -7.5f, 0), 0.0);
    assert_near3(kw_offset((kw_point){0}, particles[1].position), kw_v3(0, 0, 1), 0.0);
}

TEST(a_tuned_spring_rings_as_asked_whatever_the_masses) {
    static const float masses[] = {0.0f, 0.01f, 1.0f, 500.0f};
    for (size_t i = 0; i < KW_COUNT_OF(masses); i++) {
        kw_particle ends[] = {{.mass = masses[i]}, {.position = {3, 0, 0}, .mass = 3}};
        kw_spring spring = {.a = 0, .b = 1, .rest_length = 2};
        assert_ok(kw_spring_tune(&spring, ends, 2, 2.0f, 0.2f, &error));
        for (int step = 1; step <= 2000; step++) {
            assert_ok(kw_particles_step(ends, 2, &spring, 1, KW_ZERO, 1e-3f, &error));
            assert_near(ends[1].position.x - ends[0].position.x - 2.0,
                        ringing(2.0, 0.2, step * 1e-3), 0.01);
        }
    }
}

TEST(damping_keeps_momentum_and_spin) {
    kw_particle ends[] = {{.position = {-1, 0, 0}, .velocity = {0, -4, 9}, .mass = 1},
                          {.position = {1, 0, 0}, .velocity = {0, 4, 9}, .mass = 1}};
    kw_spring spring = {0, 1, 2.0f, 1e4f, 1e3f};
    for (int step = 0; step < 1200; step++) {
        assert_ok(kw_particles_step(ends, 2, &spring, 1, KW_ZERO, 1.0f / 240.0f, &error));
    }
    kw_vec3 span = kw_offset(ends[0].position, ends[1].position);
    assert_near(kw_cross(span, kw_sub(ends[1].velocity, ends[0].velocity)).z, 16.0, 1e-3);
    assert_near3(kw_add(ends[0].velocity, ends[1].velocity), kw_v3(0, 0, 18), 1e-4);
}

TEST(a_fully_joined_cloud_is_stable_at_any_setting) {
    enum {
        POINTS = 8,
        SPRINGS = POINTS * (POINTS - 1) / 2
    };
    random_source random = {1};
    for (int trial = 0; trial < 60; trial++) {
        kw_particle cloud[POINTS] = {0};
        kw_spring springs[SPRINGS];
        uint32_t count = 0;
        float frequency = powf(10.0f, random_between(&random, 0.0f, 4.0f));
        float ratio = trial % 2 == 0 ? 0.0f : powf(10.0f, random_between(&random, -2.0f, 2.0f));
        float seconds = powf(10.0f, random_between(&random, -3.0f, 0.0f));
        for (uint32_t i = 0; i < POINTS; i++) {
            cloud[i].position = kw_move((kw_point){0}, random_direction(&random));
            cloud[i].mass = powf(10.0f, random_between(&random, -1.0f, 1.0f));
            for (uint32_t j = 0; j < i; j++) {
                float length = kw_length(kw_offset(cloud[i].position, cloud[j].position));
                springs[count] = (kw_spring){i, j, 0.7f * length, 0, 0};
                assert_ok(
                    kw_spring_tune(&springs[count++], cloud, POINTS, frequency, ratio, &error));
            }
        }
        for (int step = 0; step < 500; step++) {
            assert_ok(kw_particles_step(cloud, POINTS, springs, count, KW_ZERO, seconds, &error));
            assert_at_most(kw_length(kw_offset(cloud[0].position, cloud[1].position)), 2.5);
        }
    }
}

TEST(a_follower_keeps_to_the_exact_curve_at_60_hz) {
    kw_follower follower = {6.0f, 0.0f};
    for (int step = 1; step <= 120; step++) {
        assert_ok(kw_follower_step(&follower, 5.0f, 2.0f, 0.3f, 1.0f / 60.0f, &error));
        assert_near(follower.value - 5.0f, ringing(2.0, 0.3, step / 60.0), 0.012);
    }
}

TEST(a_follower_never_gains_energy_nor_overshoots_when_critically_damped) {
    random_source random = {2};
    for (int trial = 0; trial < 2000; trial++) {
        float frequency = powf(10.0f, random_between(&random, -1.0f, 4.0f));
        float seconds = powf(10.0f, random_between(&random, -3.0f, 1.7f));
        float ratio = (float)(trial % 3 == 2 ? 100 : trial % 3);
        kw_follower follower = {1.0f, 0.0f};
        for (int step = 0; step < 20; step++) {
            assert_ok(kw_follower_step(&follower, 0.0f, frequency, ratio, seconds, &error));
            assert_at_most(hypotf(follower.value, follower.rate / (KW_TAU * frequency)), 1.00001);
            assert_at_least(follower.value, ratio >= 1.0f ? 0.0 : -1.00001);
        }
    }
}

TEST(bad_input_is_named_and_changes_nothing) {
    kw_particle ends[] = {{.mass = 1}, {.mass = -1}};
    kw_spring spring = {0, 2, 1, 1, 1};
    assert_refused(kw_particles_step(ends, 2, NULL, 0, KW_UP, 0.1f, &error), KW_ERROR_ARGUMENT,
                   "particle 1: mass is -1");
    ends[1].mass = 1.0f;
    assert_refused(kw_particles_step(ends, 2, &spring, 1, KW_UP, 0.1f, &error), KW_ERROR_ARGUMENT,
                   "spring 0: a and b are 0 and 2");
    assert_near3(ends[0].velocity, KW_ZERO, 0.0);
    kw_follower follower = {0};
    assert_refused(kw_follower_step(&follower, NAN, 1, 1, 1, &error), KW_ERROR_ARGUMENT, "target");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_force_acts_for_one_step_and_an_anchor_ignores_it),
        cmocka_unit_test(a_tuned_spring_rings_as_asked_whatever_the_masses),
        cmocka_unit_test(damping_keeps_momentum_and_spin),
        cmocka_unit_test(a_fully_joined_cloud_is_stable_at_any_setting),
        cmocka_unit_test(a_follower_keeps_to_the_exact_curve_at_60_hz),
        cmocka_unit_test(a_follower_never_gains_energy_nor_overshoots_when_critically_damped),
        cmocka_unit_test(bad_input_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
