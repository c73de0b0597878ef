// The two builds with no world: how closely they agree, what they refuse, and their memory.
#include "unit/rally/twin.h"

#include "support/dice.h"
#include "unit/rally/random_def.h"
static twin rallies[2];

// The farthest that the two builds' cars get from each other in ten seconds of weaving.
static float farthest_apart(float roughness, uint64_t seed, float *driven) {
    static float heights[TWIN_GRID * TWIN_GRID];
    random_source random = {seed};
    kw_float_course course = rough_ground(heights, roughness, &random);
    kw_rally_def def = kw_rally_defaults();
    def.tires.model = (int32_t)(seed % 2);
    for (int fixed = 0; fixed < 2; fixed++) {
        twin_init(&rallies[fixed], fixed, course);
        twin_add(&rallies[fixed], &def, (car_start){.position = {128, 1.25, 64}});
    }
    float farthest = 0;
    *driven = 0;
    for (int tick = 0; tick < 10 * TICKS; tick++) {
        if (tick % TICKS == 0) {
            kw_float_rally_input input = {0};
            input.throttle = to_float(to_fixed(random_between(&random, 0.3f, 0.7f)));
            input.steer = to_float(to_fixed(random_between(&random, -0.5f, 0.5f)));
            twin_input(&rallies[0], 0, input);
            twin_input(&rallies[1], 0, input);
        }
        twin_run(&rallies[0], 1);
        twin_run(&rallies[1], 1);
        car_view car = twin_read(&rallies[0], 0);
        *driven += kw_length(car.velocity) / TICKS;
        farthest = kw_max(farthest,
                          kw_length(kw_offset(car.position, twin_read(&rallies[1], 0).position)));
    }
    return farthest;
}

// The tolerance that docs/rally.md states. A run that strays further has a tyre at its limit, or a
// gear that one build changed and the other just did not.
TEST(fixed_point_tracks_float_within_a_share_of_the_distance_driven) {
    int runs = (int)case_count(20), strays = 0;
    for (int run = 0; run < runs; run++) {
        float driven;
        float apart = farthest_apart(run % 4 < 2 ? 0.0f : 0.1f, (uint64_t)run, &driven);
        assert_at_least(driven, 100);
        assert_at_most(apart / driven, 0.04);
        strays += apart / driven > 0.005f ? 1 : 0;
    }
    assert_at_most(20 * strays, runs);
}

TWIN_TEST(it_drives_the_same_200_km_from_the_origin) {
    kw_rally_def def = kw_rally_defaults();
    kw_vec3 ways[2];
    for (int i = 0; i < 2; i++) {
        kw_point start = {-200000.0 * i, 1, 200000.0 * i};
        twin_init(&rallies[i], fixed, LEVEL_GROUND);
        twin_add(&rallies[i], &def, (car_start){.position = start});
        twin_input(&rallies[i], 0, (kw_float_rally_input){1, 0.25f, 0, 0});
        twin_run(&rallies[i], 5 * TICKS);
        ways[i] = kw_offset(start, twin_read(&rallies[i], 0).position);
    }
    assert_at_least(kw_length(ways[0]), 30);
    assert_near3(ways[1], ways[0], 0.001);
}

TWIN_TEST(a_copy_of_its_memory_is_a_snapshot) {
    static uint64_t saved[KW_COUNT_OF(rallies[0].memory)];
    twin *rally = &rallies[0];
    kw_rally_def def = kw_rally_defaults();
    twin_start(rally, fixed, &def, 30);
    twin_add(rally, &def, (car_start){.position = {1, 1, 20}});
    twin_run(rally, TICKS / 2);
    memcpy(saved, rally->memory, sizeof saved);
    uint64_t hashes[3];
    for (int i = 0; i < 3; i++) {
        memcpy(rally->memory, saved, sizeof saved);
        twin_run(rally, TICKS + i / 2);
        hashes[i] =
            fixed ? kw_fixed_rally_hash(rally->fixed) : kw_float_rally_hash(rally->floating);
    }
    assert_int_equal(hashes[0], hashes[1]);
    assert_int_not_equal(hashes[0], hashes[2]);
}

TWIN_TEST(bad_defs_starts_and_unstable_springs_are_refused) {
    twin *rally = &rallies[0];
    twin_init(rally, fixed, LEVEL_GROUND);
    const car_start start = {.position = {0, 1, 0}};
    kw_rally_def def = kw_rally_defaults();
    def.suspension.frequency = 7.5f;
    assert_refused(twin_try_add(rally, &def, start, &error), KW_ERROR_ARGUMENT,
                   "suspension.frequency is 7.5");
    def = kw_rally_defaults();
    def.chassis.frequency = 40;
    assert_refused(twin_try_add(rally, &def, start, &error), KW_ERROR_ARGUMENT, "unstable");
    def = kw_rally_defaults();
    assert_refused(twin_try_add(rally, &def, (car_start){.forward = KW_UP}, &error),
                   KW_ERROR_ARGUMENT, "parallel");
    assert_refused(twin_try_add(rally, &def, (car_start){.velocity = {0, 0, 300}}, &error),
                   KW_ERROR_ARGUMENT, "start.velocity");
    for (int i = 0; i < TWIN_CARS; i++) {
        twin_add(rally, &def, start);
    }
    assert_refused(twin_try_add(rally, &def, start, &error), KW_ERROR_CAPACITY, "no room");
}

TEST(a_bad_course_car_or_gear_is_refused_in_fixed_point) {
    uint64_t memory[KW_FIXED_RALLY_WORDS(1)];
    const size_t words = KW_COUNT_OF(memory);
    kw_fixed_course course = {.gravity = KW_FIXED(-1.25)};
    assert_refused(kw_fixed_rally_init(memory, words, &course, &error), KW_ERROR_ARGUMENT,
                   "course.gravity is -1.25, but must be from 0 to 50");
    course = (kw_fixed_course){.boundaries = &(kw_fixed_boundary){0, 0, KW_FIXED(200), 0},
                               .boundary_count = 1};
    assert_refused(kw_fixed_rally_init(memory, words, &course, &error), KW_ERROR_ARGUMENT, "span");
    course.boundary_count = 0;
    assert_refused(kw_fixed_rally_init(memory, words - 1, &course, &error), KW_ERROR_CAPACITY,
                   "too few");
    kw_fixed_rally *rally = kw_fixed_rally_init(memory, words, &course, NULL);
    kw_fixed_rally_def def = kw_fixed_rally_defaults();
    kw_fixed_rally_input input = {.gear = 6};
    assert_refused(kw_fixed_rally_set_input(rally, 0, &input, &error), KW_ERROR_HANDLE, "no car");
    assert_ok(
        kw_fixed_rally_add(rally, &def, &(kw_fixed_rally_start){.position = {0, 0, 0}}, &error));
    assert_refused(kw_fixed_rally_set_input(rally, 0, &input, &error), KW_ERROR_ARGUMENT,
                   "input.gear is 6");
}

// Under a sanitizer this is also the test that no def overflows the fixed-point build.
TWIN_TEST(any_def_that_is_accepted_comes_through_a_crash_in_shape) {
    twin *rally = &rallies[0];
    int accepted = 0;
    for (uint64_t seed = 0; seed < case_count(150); seed++) {
        random_source random = {seed};
        kw_rally_def def = random_def(&random);
        def.righting.enabled = 0;
        twin_init(rally, fixed, LEVEL_GROUND);
        car_start start = {
            .position = {0, 8, 0}, .velocity = {30, -30, 0}, .angular_velocity = {3, 2, 1}};
        if (twin_try_add(rally, &def, start, NULL) != KW_OK) {
            continue;
        }
        accepted++;
        start.position.x = 14;
        start.velocity.x = -30;
        twin_add(rally, &def, start);
        twin_run(rally, 2 * TICKS);
        car_view car = twin_read(rally, 0);
        assert_at_most(kw_length(car.velocity), 60);
        assert_at_least(car.position.y, 0);
        assert_at_least(least_corner_volume(&car), 0);
        twin_input(rally, 0, (kw_float_rally_input){1, 1, 0, 0});
        twin_run(rally, TICKS);
    }
    assert_at_least(accepted, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fixed_point_tracks_float_within_a_share_of_the_distance_driven),
        cmocka_unit_test(it_drives_the_same_200_km_from_the_origin),
        cmocka_unit_test(a_copy_of_its_memory_is_a_snapshot),
        cmocka_unit_test(bad_defs_starts_and_unstable_springs_are_refused),
        cmocka_unit_test(a_bad_course_car_or_gear_is_refused_in_fixed_point),
        cmocka_unit_test(any_def_that_is_accepted_comes_through_a_crash_in_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
