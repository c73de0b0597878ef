// Crates in a world's water.
#include "support/sea.h"

#include <stdlib.h>

static kw_world *calm_world(float tick_hz, int32_t substeps, int32_t sleeping) {
    kw_world_def def = kw_world_defaults();
    def.tick_hz = tick_hz;
    def.substeps = substeps;
    def.sleeping = sleeping;
    kw_world *world = rig_world_from(&def);
    (void)sea_add(world, kw_water_defaults());
    return world;
}

static double height_of(const kw_world *world, kw_body body) {
    return rig_read_body(world, body).pose.position.y;
}

TEST(it_rests_at_its_rest_height_whatever_the_mass_and_the_clock) {
    static const float shares[] = {0.005f, 0.05f, 0.5f, 0.99f, 1.0f};
    for (int i = 0; i < 15; i++) {
        kw_world *world = calm_world(i % 3 == 0 ? 30.0f : 60.0f, i % 3 == 1 ? 1 : 4, 1);
        kw_buoyancy_def def = kw_buoyancy_defaults();
        def.rest_height = shares[i / 3];
        kw_body crate = sea_crate(world, &def, ldexpf(1.0f, i), sea_at(i % 2 ? 4.0 : -3.0));
        rig_run(world, 20.0f);
        assert_near(height_of(world, crate), 0.5f - def.rest_height, 2e-4);
        assert_true(rig_read_body(world, crate).asleep);
        kw_world_destroy(world);
    }
}

// Against the exact motion of a damped spring, by its period and by the fall from peak to peak.
static void check_bob(kw_world *world, kw_buoyancy_def def) {
    static const double nudge = 0.02;
    double rest = 0.5 - (double)def.rest_height, tick = 1.0 / rig_ticks(world, 1.0f);
    kw_body crate = sea_crate(world, &def, 50.0f, sea_at(rest + nudge));
    double before = nudge, now = nudge, times[3], peaks[3];
    for (int found = 0, i = 0; found < 3; i++) {
        assert_at_most(i, 10000);
        rig_step(world);
        double after = height_of(world, crate) - rest;
        if (now > before && now >= after) {
            double shift = 0.5 * (before - after) / (before - 2.0 * now + after);
            times[found] = (i + shift) * tick;
            peaks[found++] = now - 0.25 * (before - after) * shift;
        }
        before = now;
        now = after;
    }
    double period = 0.5 * (times[2] - times[0]), decay = 0.5 * log(peaks[0] / peaks[2]);
    double natural = hypot(KW_TAU_DOUBLE, decay);
    assert_near(natural / (KW_TAU_DOUBLE * period), def.frequency, 0.005f * def.frequency);
    assert_near(decay / natural, def.damping, 0.005);
    kw_world_destroy(world);
}

TEST(frequency_and_damping_are_as_asked_at_any_rest_height_and_clock) {
    kw_buoyancy_def def = kw_buoyancy_defaults();
    for (int i = 0; i < 24; i++) {
        def.frequency = i % 2 ? 2.0f : 0.5f;
        def.damping = i / 2 % 2 ? 0.15f : 0.0f;
        def.rest_height = i / 4 % 2 ? 0.85f : 0.1f;
        check_bob(calm_world(i / 8 == 0 ? 30.0f : 60.0f, i / 8 == 1 ? 1 : 4, 0), def);
    }
}

TEST(nothing_leaps_out_when_released_deep) {
    static const float shares[] = {0.01f, 0.1f, 0.5f, 1.0f};
    for (int i = 0; i < 32; i++) {
        kw_world *world = calm_world(60.0f, i / 16 ? 1 : 4, 0);
        kw_buoyancy_def def = kw_buoyancy_defaults();
        def.rest_height = shares[i % 4];
        def.damping = i / 4 % 2 ? 0.3f : 0.0f;
        def.frequency = i / 8 % 2 ? 3.0f : 0.5f;
        kw_body crate = sea_crate(world, &def, 5.0f, sea_at(-5.0));
        double highest_keel = -DBL_MAX;
        for (int tick = 0; tick < 480; tick++) {
            rig_step(world);
            highest_keel = fmax(highest_keel, height_of(world, crate) - 0.5);
        }
        assert_between(highest_keel, -def.rest_height - 0.001f, 0.005);
        kw_world_destroy(world);
    }
}

TEST(damping_is_against_the_water_so_a_stiff_float_rides_the_swell) {
    kw_world *world = sea_world(sea_of(1.0f, 20.0f, 0.0f));
    kw_buoyancy_def def = kw_buoyancy_defaults();
    def.frequency = 2.0f;
    def.damping = 1.0f;
    kw_body crate = sea_crate(world, &def, 5.0f, sea_at(1.0));
    rig_run(world, 2.0f);
    for (int tick = 0; tick < 300; tick++) {
        rig_step(world);
        kw_pose pose = rig_read_body(world, crate).pose;
        assert_near(sea_sample(world, pose.position).depth, 0.0, 0.03);
    }
    kw_world_destroy(world);
}

static double drift_with(float wave_push) {
    kw_world *world = sea_world(sea_of(0.8f, 20.0f, 0.0f));
    kw_buoyancy_def def = kw_buoyancy_defaults();
    def.wave_push = wave_push;
    kw_body crate = sea_crate(world, &def, 5.0f, sea_at(0.8));
    rig_run(world, 30.0f);
    double drift = rig_read_body(world, crate).pose.position.z;
    kw_world_destroy(world);
    return drift;
}

TEST(waves_push_only_as_much_as_they_are_allowed) {
    assert_near(drift_with(0.0f), 0.0, 1e-3);
    assert_at_least(drift_with(1.0f), 3.0 * fabs(drift_with(0.25f)) + 1.0);
}

TEST(a_capsized_crate_rights_itself_and_drifts_with_the_current) {
    kw_water_def river = kw_water_defaults();
    river.current = (kw_vec2){1.0f, -2.0f};
    kw_world *world = sea_world(river);
    kw_buoyancy_def def = kw_buoyancy_defaults();
    kw_body crate = sea_crate(world, &def, 5.0f, (kw_pose){{0, 0, 0}, {0, 0, 1, 0}});
    rig_run(world, 10.0f);
    kw_body_state state = rig_read_body(world, crate);
    assert_at_most(rig_tilt(state.pose), 0.1f * DEGREES);
    assert_near3(state.velocity, kw_v3(1.0f, 0.0f, -2.0f), 0.001);
    kw_world_destroy(world);
}

TEST(it_floats_under_a_sideways_gravity) {
    kw_world_def world_def = kw_world_defaults();
    world_def.gravity = kw_v3(4.0f, 0.0f, 0.0f);
    kw_world *world = rig_world_from(&world_def);
    kw_water_def wall = kw_water_defaults();
    wall.rotation = kw_quat_exp(kw_scale(KW_FORWARD, 90 * DEGREES));
    wall.level = 2.0;
    (void)sea_add(world, wall);
    kw_buoyancy_def def = kw_buoyancy_defaults();
    def.rest_height = 0.2f;
    kw_body crate = sea_crate(world, &def, 5.0f, sea_at(0.0));
    rig_run(world, 15.0f);
    assert_near(rig_read_body(world, crate).pose.position.x, -2.3, 0.001);
    kw_world_destroy(world);
}

TEST(a_pool_on_a_hill_holds_what_is_in_it_and_nothing_under_it) {
    kw_world *world = calm_world(60.0f, 4, 0);
    kw_water_def pool = kw_water_defaults();
    pool.level = 20.0;
    pool.width = pool.length = 10.0f;
    pool.depth = 4.0f;
    (void)sea_add(world, pool);
    kw_buoyancy_def def = kw_buoyancy_defaults();
    kw_body in = sea_crate(world, &def, 5.0f, sea_at(18.0));
    kw_body under = sea_crate(world, &def, 5.0f, sea_at(10.0));
    kw_body beside = sea_crate(world, &def, 5.0f, kw_pose_at(8.0, 20.0, 0.0, 0.0f));
    rig_run(world, 15.0f);
    assert_near(height_of(world, in), 20.0, 0.001);
    assert_near(height_of(world, under), 0.0, 0.001);
    assert_near(height_of(world, beside), 0.0, 0.001);
    kw_world_destroy(world);
}

TEST(going_in_and_coming_out_are_each_reported_once_with_the_speed) {
    kw_water_def sea = kw_water_defaults();
    sea.user_data = 77;
    sea.surface = 5;
    kw_world *world = sea_world(sea);
    kw_buoyancy_def def = kw_buoyancy_defaults();
    kw_body crate = sea_crate(world, &def, 5.0f, sea_at(5.5));
    rig_run(world, 10.0f);
    kw_event events[4];
    assert_int_equal(kw_world_poll_events(world, events, 4), 1);
    assert_string_equal(kw_event_name(events[0].type), "water_enter");
    assert_near(events[0].speed, sqrtf(2.0f * 9.81f * 5.0f), 9.81f / 60.0f);
    assert_int_equal(events[0].target.user_data, 77);
    assert_int_equal(events[0].surface, 5);

    assert_ok(kw_body_set_velocity(world, crate, kw_v3(0.0f, 10.0f, 0.0f), KW_ZERO, &error));
    rig_run(world, 0.5f);
    assert_int_equal(kw_world_poll_events(world, events, 4), 1);
    assert_int_equal(events[0].type, KW_EVENT_WATER_EXIT);
    assert_near(events[0].speed, sqrtf(100.0f - 2.0f * 9.81f * 0.55f), 0.2);
    kw_world_destroy(world);
}

TEST(a_kart_drives_on_no_water_but_reports_the_splash) {
    kw_world *world = sea_world(kw_water_defaults());
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_vehicle kart = rig_vehicle(world, &def, sea_at(1.0));
    rig_run(world, 2.0f);
    assert_near(rig_read(world, kart).velocity.y, -2.0f * 9.81f, 0.01);
    assert_int_equal(rig_count_events(world, KW_EVENT_WATER_ENTER), 1);
    kw_world_destroy(world);
}

TEST(a_tide_lifts_a_sleeping_crate_and_draining_drops_it) {
    kw_world_def world_def = kw_world_defaults();
    kw_world *world = rig_world_from(&world_def);
    (void)rig_floor(world);
    kw_water_def tide = kw_water_defaults();
    tide.level = -10.0;
    kw_water water = sea_add(world, tide);
    kw_buoyancy_def def = kw_buoyancy_defaults();
    kw_body crate = sea_crate(world, &def, 5.0f, sea_at(0.5));
    rig_run(world, 2.0f);
    assert_true(rig_read_body(world, crate).asleep);
    tide.level = 3.0;
    assert_ok(kw_water_set_def(world, water, &tide, &error));
    rig_run(world, 12.0f);
    assert_near(height_of(world, crate), 3.0, 0.001);
    assert_ok(kw_water_destroy(world, water, &error));
    rig_run(world, 2.0f);
    assert_near(height_of(world, crate), 0.5, 0.01);
    assert_int_equal(rig_count_events(world, KW_EVENT_WATER_EXIT), 1);
    assert_refused(kw_water_get_def(world, water, &tide, &error), KW_ERROR_HANDLE, "water");
    kw_world_destroy(world);
}

TEST(a_new_body_does_not_inherit_the_buoyancy_of_its_slot) {
    kw_world *world = calm_world(60.0f, 4, 0);
    kw_buoyancy_def def = kw_buoyancy_defaults();
    kw_body crate = sea_crate(world, &def, 5.0f, sea_at(0.0));
    def.rest_height = 2.0f;
    assert_refused(kw_body_set_buoyancy(world, crate, &def, &error), KW_ERROR_ARGUMENT,
                   "rest_height");
    assert_ok(kw_body_get_buoyancy(world, crate, &def, &error));
    assert_near(def.rest_height, 0.5, 0.0);
    assert_ok(kw_body_destroy(world, crate, &error));
    kw_body rock = rig_box(world, KW_MOTION_DYNAMIC, kw_splat(1.0f), sea_at(0.0));
    assert_int_equal(rock.index, crate.index);
    assert_refused(kw_body_get_buoyancy(world, rock, &def, &error), KW_ERROR_STATE, "no buoyancy");
    kw_world_destroy(world);
}

static void ripples(void *context, const kw_water_spot *spots, uint32_t count, float *heights) {
    (void)context;
    for (uint32_t i = 0; i < count; i++) {
        heights[i] = 0.2f * kw_sin((float)(spots[i].x - spots[i].time));
    }
}

TEST(a_snapshot_carries_on_bit_for_bit_and_asks_for_a_missing_callback) {
    kw_water_def sea = sea_of(0.6f, 25.0f, 3.0f);
    sea.heights = ripples;
    kw_world *world = sea_world(sea);
    kw_buoyancy_def def = kw_buoyancy_defaults();
    (void)sea_crate(world, &def, 5.0f, sea_at(2.0));
    for (int32_t preset = KW_PRESET_SPEEDBOAT; preset <= KW_PRESET_PLANE; preset++) {
        kw_vehicle_def craft = kw_vehicle_preset(preset);
        kw_vehicle vehicle = rig_vehicle(world, &craft, kw_pose_at(10.0 * preset, 1.0, 0.0, 0.0f));
        rig_input(world, vehicle, (kw_input){.throttle = 1.0f, .steer = 0.2f, .pitch = -0.3f});
    }
    rig_run(world, 2.0f);
    size_t size = 0;
    assert_ok(kw_world_save(world, NULL, 0, &size, &error));
    void *snapshot = malloc(size);
    assert_ok(kw_world_save(world, snapshot, size, &size, &error));
    rig_run(world, 2.0f);

    kw_world *other = rig_world(60.0f);
    assert_refused(kw_world_restore(other, snapshot, size, NULL, 0, &error), KW_ERROR_ARGUMENT,
                   "callback");
    sea.level = 9.0;
    (void)sea_add(other, sea);
    assert_ok(kw_world_restore(other, snapshot, size, NULL, 0, &error));
    rig_run(other, 2.0f);
    assert_int_equal(kw_world_hash(other), kw_world_hash(world));
    free(snapshot);
    kw_world_destroy(other);
    kw_world_destroy(world);
}

static void check_on_surface(void *context, kw_point from, kw_point to, uint32_t color) {
    (void)color;
    double wave_from = 0.5 * cos(KW_TAU_DOUBLE * from.z / 20.0);
    double wave_to = 0.5 * cos(KW_TAU_DOUBLE * to.z / 20.0);
    *(int *)context += fabs(from.y - wave_from) + fabs(to.y - wave_to) < 1e-4;
}

TEST(the_surface_is_drawn_round_a_floating_body) {
    kw_world *world = sea_world(sea_of(0.5f, 20.0f, 0.0f));
    kw_buoyancy_def def = kw_buoyancy_defaults();
    (void)sea_crate(world, &def, 5.0f, sea_at(0.3));
    int lines = 0;
    assert_ok(kw_world_draw(world, &(kw_drawer){check_on_surface, &lines, KW_DRAW_WATER}, &error));
    assert_at_least(lines, 100);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_rests_at_its_rest_height_whatever_the_mass_and_the_clock),
        cmocka_unit_test(frequency_and_damping_are_as_asked_at_any_rest_height_and_clock),
        cmocka_unit_test(nothing_leaps_out_when_released_deep),
        cmocka_unit_test(damping_is_against_the_water_so_a_stiff_float_rides_the_swell),
        cmocka_unit_test(waves_push_only_as_much_as_they_are_allowed),
        cmocka_unit_test(a_capsized_crate_rights_itself_and_drifts_with_the_current),
        cmocka_unit_test(it_floats_under_a_sideways_gravity),
        cmocka_unit_test(a_pool_on_a_hill_holds_what_is_in_it_and_nothing_under_it),
        cmocka_unit_test(going_in_and_coming_out_are_each_reported_once_with_the_speed),
        cmocka_unit_test(a_kart_drives_on_no_water_but_reports_the_splash),
        cmocka_unit_test(a_tide_lifts_a_sleeping_crate_and_draining_drops_it),
        cmocka_unit_test(a_new_body_does_not_inherit_the_buoyancy_of_its_slot),
        cmocka_unit_test(a_snapshot_carries_on_bit_for_bit_and_asks_for_a_missing_callback),
        cmocka_unit_test(the_surface_is_drawn_round_a_floating_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
