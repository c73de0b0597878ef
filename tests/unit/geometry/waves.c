// Water's shape, against Gerstner's formula run forwards in double.
#include "support/check.h"

#include "kartwheel/water.h"

static const double ten_hours = 36000.0;

static kw_water_def random_sea(random_source *random, uint32_t count, float steepness) {
    kw_water_def def = kw_water_defaults();
    def.wave_count = count;
    def.level = 3.0;
    for (uint32_t i = 0; i < count; i++) {
        kw_wave *wave = &def.waves[i];
        wave->wavelength = random_between(random, 3.0f, 60.0f);
        wave->amplitude = wave->wavelength * random_between(random, 0.005f, 0.03f);
        wave->heading = random_between(random, -KW_PI, KW_PI);
        wave->phase = random_between(random, -KW_PI, KW_PI);
        wave->steepness = steepness / (float)count;
    }
    return def;
}

// Where the water that rests at (x, z) is.
static kw_point displaced(const kw_water_def *def, double x, double z, double time) {
    kw_point p = {x, def->level, z};
    for (uint32_t i = 0; i < def->wave_count; i++) {
        const kw_wave *wave = &def->waves[i];
        double k = KW_TAU_DOUBLE / (double)wave->wavelength;
        double dx = (double)kw_sin(wave->heading), dz = (double)kw_cos(wave->heading);
        double angle = k * (dx * x + dz * z) - sqrt((double)9.81f * k) * time + (double)wave->phase;
        p.x -= dx * (double)wave->steepness / k * sin(angle);
        p.z -= dz * (double)wave->steepness / k * sin(angle);
        p.y += (double)wave->amplitude * cos(angle);
    }
    return p;
}

static kw_water_sample sample_at(const kw_water_def *def, kw_point point, double time) {
    kw_water_sample sample;
    assert_ok(kw_water_evaluate(def, time, &point, 1, &sample, &error));
    return sample;
}

static void check_heights(uint32_t waves, float steepness, double time, double x0, double most) {
    random_source random = {waves};
    for (int sea = 0; sea < 10; sea++) {
        kw_water_def def = random_sea(&random, waves, steepness);
        for (int i = 0; i < 100; i++) {
            double x = x0 + (double)random_between(&random, -500.0f, 500.0f);
            kw_point p = displaced(&def, x, (double)random_between(&random, -500.0f, 500.0f), time);
            assert_near(sample_at(&def, (kw_point){p.x, 0.0, p.z}, time).point.y, p.y, most);
        }
    }
}

TEST(the_height_is_that_of_the_displaced_surface_after_ten_hours_and_100_km) {
    check_heights(4, 0.7f, 0.0, 0.0, 0.001);
    check_heights(4, 0.7f, ten_hours, 0.0, 0.001);
    check_heights(4, 0.7f, ten_hours, 1e5, 0.001);
}

TEST(the_steepest_seas_are_found_too) {
    for (uint32_t waves = 1; waves <= KW_MAX_WAVES; waves++) {
        check_heights(waves, 0.95f, 7.0, 0.0, 0.001);
    }
}

TEST(normal_and_velocity_are_the_derivatives_of_the_surface) {
    static const double h = 1e-3;
    random_source random = {2};
    kw_water_def def = random_sea(&random, 6, 0.7f);
    for (int i = 0; i < 200; i++) {
        double x = 1.7 * i, z = -0.9 * i, t = ten_hours + 0.3 * i;
        kw_vec3 along_x = kw_offset(displaced(&def, x - h, z, t), displaced(&def, x + h, z, t));
        kw_vec3 along_z = kw_offset(displaced(&def, x, z - h, t), displaced(&def, x, z + h, t));
        kw_vec3 moved = kw_offset(displaced(&def, x, z, t - h), displaced(&def, x, z, t + h));
        kw_water_sample sample = sample_at(&def, displaced(&def, x, z, t), t);
        assert_near3(sample.normal, kw_direction(kw_cross(along_z, along_x), KW_ZERO), 0.002);
        assert_near3(sample.velocity, kw_scale(moved, (float)(0.5 / h)), 0.005);
    }
}

TEST(a_point_has_the_same_sample_alone_and_among_others) {
    enum {
        POINTS = 39
    };
    random_source random = {4};
    kw_water_def def = random_sea(&random, 5, 0.95f);
    kw_point points[POINTS];
    for (int i = 0; i < POINTS; i++) {
        points[i] = (kw_point){random_between(&random, -100.0f, 100.0f), 0.0, 7.0 * i};
    }
    kw_water_sample samples[POINTS];
    assert_ok(kw_water_evaluate(&def, 3.0, points, POINTS, samples, &error));
    for (int i = 0; i < POINTS; i++) {
        kw_water_sample alone = sample_at(&def, points[i], 3.0);
        assert_near(samples[i].depth, alone.depth, 0.0);
        assert_near3(samples[i].normal, alone.normal, 0.0);
        assert_near3(samples[i].velocity, alone.velocity, 0.0);
    }
}

TEST(a_wave_travels_along_its_heading_at_the_speed_given) {
    kw_water_def def = kw_water_defaults();
    def.wave_count = 1;
    def.waves[0] = (kw_wave){.amplitude = 1, .wavelength = 20, .heading = 90 * DEGREES, .speed = 3};
    assert_near(sample_at(&def, (kw_point){6.0, 0.0, 55.0}, 2.0).point.y, 1.0, 1e-5);
    assert_near(sample_at(&def, (kw_point){16.0, 0.0, 55.0}, 2.0).point.y, -1.0, 1e-5);
}

// The function of docs/water.md, line for line.
static kw_vec3 shader(const kw_wave_uniform waves[KW_MAX_WAVES], kw_vec2 rest, kw_vec3 *normal) {
    kw_vec3 point = {rest.x, 0.0f, rest.y}, along_x = KW_LEFT, along_z = KW_FORWARD;
    for (int i = 0; i < KW_MAX_WAVES; i++) {
        kw_wave_uniform w = waves[i];
        kw_vec3 way = {w.direction.x, 0.0f, w.direction.y};
        float angle = w.wavenumber * (way.x * rest.x + way.z * rest.y) + w.phase;
        kw_vec3 lift = {0.0f, w.amplitude, 0.0f}, sway = kw_scale(way, w.sway);
        point = kw_add(point, kw_sub(kw_scale(lift, cosf(angle)), kw_scale(sway, sinf(angle))));
        kw_vec3 bend = kw_scale(kw_add(kw_scale(lift, sinf(angle)), kw_scale(sway, cosf(angle))),
                                w.wavenumber);
        along_x = kw_add_scaled(along_x, bend, -way.x);
        along_z = kw_add_scaled(along_z, bend, -way.z);
    }
    *normal = kw_direction(kw_cross(along_z, along_x), KW_ZERO);
    return point;
}

TEST(what_a_float_shader_draws_is_what_is_felt) {
    random_source random = {3};
    kw_water_def def = random_sea(&random, 4, 0.7f);
    kw_point camera = {1e5, def.level, -4e4};
    for (int hours = 0; hours <= 10; hours += 10) {
        kw_wave_uniform waves[KW_MAX_WAVES];
        assert_ok(kw_water_uniforms(&def, 3600.0 * hours, camera, waves, &error));
        for (int i = 0; i < 1000; i++) {
            kw_vec2 rest = {random_between(&random, -200.0f, 200.0f), 0.4f * (float)(i - 500)};
            kw_vec3 normal;
            kw_point drawn = kw_move(camera, shader(waves, rest, &normal));
            kw_water_sample felt = sample_at(&def, drawn, 3600.0 * hours);
            assert_near(felt.depth, 0.0, 0.001);
            assert_near3(felt.normal, normal, 0.005);
        }
    }
}

TEST(a_river_ends_at_its_banks_and_flows_along_itself) {
    kw_water_def def = kw_water_defaults();
    def.position = (kw_point){100.0, 5.0, 0.0};
    def.rotation = kw_quat_exp(kw_scale(KW_UP, 90 * DEGREES));
    def.width = 10.0f;
    def.length = 80.0f;
    def.depth = 2.0f;
    def.current.y = 3.0f;
    kw_water_sample inside = sample_at(&def, (kw_point){139.0, 4.0, 4.9}, 0.0);
    assert_near(inside.depth, 1.0, 1e-4);
    assert_near3(inside.velocity, kw_v3(3.0f, 0.0f, 0.0f), 1e-5);
    assert_false(sample_at(&def, (kw_point){141.0, 4.0, 0.0}, 0.0).found);
    assert_false(sample_at(&def, (kw_point){100.0, 4.0, 5.1}, 0.0).found);
    assert_false(sample_at(&def, (kw_point){100.0, 2.9, 0.0}, 0.0).found);
}

static void rising_ramp(void *context, const kw_water_spot *spots, uint32_t count, float *heights) {
    ++*(int *)context;
    for (uint32_t i = 0; i < count; i++) {
        heights[i] = spots[i].x < 0.0
                         ? NAN
                         : (float)(0.2 * spots[i].x - 0.1 * spots[i].z + 0.5 * spots[i].time);
    }
}

TEST(the_games_own_heights_come_in_batches_and_give_normal_and_velocity) {
    int calls = 0;
    kw_water_def def = kw_water_defaults();
    def.heights = rising_ramp;
    def.heights_context = &calls;
    kw_point points[20];
    kw_water_sample samples[20];
    for (int i = 0; i < 20; i++) {
        points[i] = (kw_point){i - 1.0, 0.0, 10.0};
    }
    assert_ok(kw_water_evaluate(&def, 4.0, points, 20, samples, &error));
    assert_int_equal(calls, 1);
    assert_near(samples[11].point.y, 3.0, 1e-6);
    assert_near3(samples[11].normal, kw_direction(kw_v3(-0.2f, 1.0f, 0.1f), KW_ZERO), 1e-4);
    assert_near(samples[11].velocity.y, 0.5, 1e-3);
    assert_near3(samples[0].normal, KW_UP, 0.0);
}

TEST(bad_water_and_bad_queries_are_refused) {
    random_source random = {4};
    kw_water_def def = random_sea(&random, 4, 1.2f);
    kw_point points[2] = {{0.0, 0.0, 0.0}, {0.0, (double)NAN, 0.0}};
    kw_water_sample samples[2];
    assert_refused(kw_water_evaluate(&def, 0.0, points, 1, samples, &error), KW_ERROR_ARGUMENT,
                   "adds up to 1.2");
    def.wave_count = 2;
    assert_refused(kw_water_evaluate(&def, 0.0, points, 2, samples, &error), KW_ERROR_ARGUMENT,
                   "points[1]");
    assert_refused(kw_water_evaluate(&def, (double)NAN, points, 1, samples, &error),
                   KW_ERROR_ARGUMENT, "time");
    def.waves[1].wavelength = 0.0f;
    assert_refused(kw_water_evaluate(&def, 0.0, points, 1, samples, &error), KW_ERROR_ARGUMENT,
                   "waves[1].wavelength");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_height_is_that_of_the_displaced_surface_after_ten_hours_and_100_km),
        cmocka_unit_test(the_steepest_seas_are_found_too),
        cmocka_unit_test(normal_and_velocity_are_the_derivatives_of_the_surface),
        cmocka_unit_test(a_point_has_the_same_sample_alone_and_among_others),
        cmocka_unit_test(a_wave_travels_along_its_heading_at_the_speed_given),
        cmocka_unit_test(what_a_float_shader_draws_is_what_is_felt),
        cmocka_unit_test(a_river_ends_at_its_banks_and_flows_along_itself),
        cmocka_unit_test(the_games_own_heights_come_in_batches_and_give_normal_and_velocity),
        cmocka_unit_test(bad_water_and_bad_queries_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
