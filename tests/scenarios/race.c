#include "support/races.h"

#include "../../examples/common/circuit.h"

#include <stdlib.h>

static kw_track *built_in_track(void) {
    kw_track_def def = circuit_def();
    return kw_track_create(&def, NULL, NULL);
}

TEST(eight_of_each_preset_lap_the_built_in_circuit_briskly_and_hit_no_wall) {
    for (int32_t preset = KW_PRESET_KART; preset <= KW_PRESET_TRUCK; preset++) {
        race r;
        race_begin(&r, built_in_track(), preset, MAX_RACERS);
        double flat_out = info_of(r.track).length / kw_vehicle_preset(preset).drive.top_speed;
        assert_between(race_one_lap(&r), flat_out, 2.0 * flat_out);
        assert_int_equal(r.wall_hits, 0);
        race_end(&r);
    }
}

TEST(eight_karts_lap_circuits_that_cross_themselves_with_bridges_or_without) {
    random_source random = {1};
    for (int i = 0; i < (races_run_long() ? 8 : 2); i++) {
        sketch drawn = i < 2 ? sketch_eight(100.0, 5.0f) : sketch_random(&random, 6.0f);
        drawn.bridge_clearance = i % 2 == 0 ? 5.0f : 0.0f;
        race r;
        race_begin(&r, make_track(drawn), KW_PRESET_KART, MAX_RACERS);
        race_one_lap(&r);
        race_end(&r);
    }
}

TEST(each_preset_gets_round_a_hairpin_tighter_than_the_road_is_wide) {
    for (int32_t preset = KW_PRESET_KART; preset <= KW_PRESET_TRUCK; preset++) {
        race r;
        race_begin(&r, make_track(sketch_corner(3.0, 150.0f * DEGREES, 6.0f)), preset, MAX_RACERS);
        race_one_lap(&r);
        race_end(&r);
    }
}

TEST(a_driver_put_against_the_wall_at_any_heading_gets_going_again) {
    for (int32_t preset = KW_PRESET_KART; preset <= KW_PRESET_TRUCK; preset++) {
        for (int degrees = 45; degrees < 360; degrees += 45) {
            race r;
            race_begin(&r, make_track(sketch_straight(160.0, 5.0f)), preset, 1);
            kw_vehicle_def def = kw_vehicle_preset(preset);
            kw_vec3 size = def.chassis.size;
            kw_pose pose = kw_pose_at(5.0f - hypotf(size.x, size.z) / 2.0f,
                                      def.suspension.ride_height + size.y / 2.0f, 36.0,
                                      (float)degrees * DEGREES);
            assert_ok(kw_vehicle_reset(r.world, r.vehicles[0], &pose, &error));
            assert_at_most(race_one_lap(&r), 25.0);
            race_end(&r);
        }
    }
}

enum {
    WATCHED_TICK = 900
};

static void run_to_watched_tick(race *r, double frames_a_second) {
    r->watched_tick = WATCHED_TICK;
    for (r->watched_hash = 0; r->watched_hash == 0;) {
        assert_ok(kw_world_advance(r->world, 1.0 / frames_a_second, &error));
    }
}

TEST(a_race_is_the_same_at_18_30_and_144_frames_a_second) {
    static const double rates[] = {18.0, 30.0, 144.0};
    uint64_t hashes[KW_COUNT_OF(rates)];
    for (size_t i = 0; i < KW_COUNT_OF(rates); i++) {
        race r;
        race_begin(&r, built_in_track(), KW_PRESET_KART, MAX_RACERS);
        run_to_watched_tick(&r, rates[i]);
        assert_at_least(r.racers.progress[0].distance, 100.0);
        hashes[i] = r.watched_hash;
        assert_int_equal(hashes[i], hashes[0]);
        race_end(&r);
    }
}

TEST(a_snapshot_and_a_copy_of_the_racers_restore_a_race_in_any_world) {
    race first, second;
    race_begin(&first, built_in_track(), KW_PRESET_KART, MAX_RACERS);
    race_begin(&second, built_in_track(), KW_PRESET_KART, MAX_RACERS);
    for (int tick = 0; tick < 400; tick++) {
        assert_ok(kw_world_step(first.world, &error));
    }
    size_t size = 0;
    assert_ok(kw_world_save(first.world, NULL, 0, &size, &error));
    void *snapshot = malloc(size);
    assert_ok(kw_world_save(first.world, snapshot, size, &size, &error));
    racers saved = first.racers;
    run_to_watched_tick(&first, 60.0);
    uint64_t expected = first.watched_hash;
    double lap = race_one_lap(&first);

    race *worlds[] = {&first, &second};
    for (size_t i = 0; i < KW_COUNT_OF(worlds); i++) {
        assert_ok(kw_world_restore(worlds[i]->world, snapshot, size, NULL, 0, &error));
        worlds[i]->racers = saved;
        run_to_watched_tick(worlds[i], 144.0);
        assert_int_equal(worlds[i]->watched_hash, expected);
        assert_near(race_one_lap(worlds[i]), lap, 0.0);
        race_end(worlds[i]);
    }
    free(snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_of_each_preset_lap_the_built_in_circuit_briskly_and_hit_no_wall),
        cmocka_unit_test(eight_karts_lap_circuits_that_cross_themselves_with_bridges_or_without),
        cmocka_unit_test(each_preset_gets_round_a_hairpin_tighter_than_the_road_is_wide),
        cmocka_unit_test(a_driver_put_against_the_wall_at_any_heading_gets_going_again),
        cmocka_unit_test(a_race_is_the_same_at_18_30_and_144_frames_a_second),
        cmocka_unit_test(a_snapshot_and_a_copy_of_the_racers_restore_a_race_in_any_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
