// What the driver can do with a real vehicle.
#include "support/races.h"
#include "support/rig.h"

#include "../../examples/common/circuit.h"

#include <stdlib.h>

static void begin_on_circuit(race *r, int32_t preset, uint32_t count) {
    kw_track_def def = circuit_def();
    race_begin(r, kw_track_create(&def, NULL, NULL), preset, count);
}

TEST(each_step_of_skill_makes_a_quicker_lap_and_none_hits_a_wall) {
    double slower = DBL_MAX;
    for (int step = 0; step <= 4; step++) {
        race r;
        begin_on_circuit(&r, KW_PRESET_KART, 1);
        r.racers.drivers[0].def.skill = (float)step / 4.0f;
        double lap = race_one_lap(&r);
        assert_at_most(lap, 0.98 * slower);
        assert_int_equal(r.wall_hits, 0);
        slower = lap;
        race_end(&r);
    }
}

TEST(the_racing_line_beats_the_middle_of_the_road_and_drifting_beats_both) {
    double slower = DBL_MAX;
    for (int step = 0; step <= 2; step++) {
        race r;
        begin_on_circuit(&r, KW_PRESET_KART, 1);
        r.racers.drivers[0].def.line = step >= 1 ? 1.0f : 0.0f;
        r.racers.drivers[0].def.drifting = step >= 2 ? 1.0f : 0.0f;
        double lap = race_one_lap(&r);
        assert_at_most(lap, 0.97 * slower);
        assert_int_equal(r.boosts > 0, step >= 2);
        assert_int_equal(r.wall_hits, 0);
        slower = lap;
        race_end(&r);
    }
}

TEST(an_expert_comes_from_the_back_to_beat_seven_novices) {
    race r;
    begin_on_circuit(&r, KW_PRESET_KART, MAX_RACERS);
    for (int i = 0; i < MAX_RACERS - 1; i++) {
        r.racers.drivers[i].def.skill = 0.3f;
    }
    race_one_lap(&r);
    for (int i = 0; i < MAX_RACERS - 1; i++) {
        assert_at_most(r.racers.progress[MAX_RACERS - 1].last_lap, r.racers.progress[i].last_lap);
    }
    assert_int_equal(r.wall_hits, 0);
    race_end(&r);
}

TEST(it_goes_through_a_goal_that_is_worth_the_way) {
    for (int worth = 0; worth <= 5; worth += 5) {
        race r;
        race_begin(&r, make_track(sketch_straight(400.0, 7.0f)), KW_PRESET_KART, 1);
        r.racers.drivers[0].goal.distance = 250.0;
        r.racers.drivers[0].goal.offset = -4.5f;
        r.racers.drivers[0].goal.worth = (float)worth;
        while (rig_read(r.world, r.vehicles[0]).pose.position.z < 250.0) {
            rig_step(r.world);
        }
        assert_near(rig_read(r.world, r.vehicles[0]).pose.position.x, worth > 0 ? -4.5 : 0.0, 0.5);
        race_end(&r);
    }
}

TEST(it_finds_its_way_round_a_barrier_that_it_cannot_see) {
    static const double middles[] = {0.0, 2.0, -2.0};
    for (int32_t preset = KW_PRESET_KART; preset <= KW_PRESET_BUGGY; preset++) {
        for (size_t i = 0; i < KW_COUNT_OF(middles); i++) {
            race r;
            race_begin(&r, make_track(sketch_straight(240.0, 6.0f)), preset, 1);
            float width = i == 0 ? 3.0f : 8.0f;
            rig_box(r.world, KW_MOTION_STATIC, kw_v3(width, 3.0f, 2.0f),
                    kw_pose_at(middles[i], 1.5, 100.0, 0.0f));
            race_one_lap(&r);
            assert_at_least(r.wall_hits, 1);
            race_end(&r);
        }
    }
}

TEST(it_gets_round_a_parked_vehicle_from_right_behind_it) {
    for (int32_t preset = KW_PRESET_KART; preset <= KW_PRESET_TRUCK; preset++) {
        race r;
        race_begin(&r, make_track(sketch_straight(240.0, 6.0f)), preset, 2);
        kw_vehicle_def def = kw_vehicle_preset(preset);
        kw_pose pose = rig_read(r.world, r.vehicles[1]).pose;
        pose.position.z += 1.1 * def.chassis.size.z;
        assert_ok(kw_vehicle_reset(r.world, r.vehicles[0], &pose, &error));
        r.racers.drivers[0].def.pace = 0.0f;
        rig_run(r.world, 18.0f);
        assert_at_least(r.racers.progress[1].distance, 15.0);
        assert_int_equal(rig_count_events(r.world, KW_EVENT_COLLISION), 0);
        race_end(&r);
    }
}

TEST(the_field_gets_going_again_after_spin_outs_and_knocks) {
    random_source random = {5};
    race r;
    begin_on_circuit(&r, KW_PRESET_KART, MAX_RACERS);
    for (int blow = 0; blow < 30; blow++) {
        rig_run(r.world, 1.0f);
        kw_vehicle victim = r.vehicles[random_below(&random, MAX_RACERS)];
        kw_vec3 velocity = kw_flatten(kw_scale(random_direction(&random), 12.0f), KW_UP);
        if (blow % 2 == 0) {
            assert_ok(kw_vehicle_spin_out(r.world, victim, 1.2f, 1, &error));
        } else {
            rig_launch(r.world, victim, velocity, kw_scale(KW_UP, 12.0f));
        }
    }
    race_one_lap(&r);
    race_end(&r);
}

TEST(bikes_and_tanks_race_too) {
    static const int32_t presets[] = {KW_PRESET_BIKE, KW_PRESET_TANK};
    for (size_t i = 0; i < KW_COUNT_OF(presets); i++) {
        race r;
        begin_on_circuit(&r, presets[i], 2);
        double flat_out = info_of(r.track).length / kw_vehicle_preset(presets[i]).drive.top_speed;
        assert_at_most(race_one_lap(&r), 1.4 * flat_out);
        assert_int_equal(r.wall_hits, 0);
        race_end(&r);
    }
}

TEST(hover_racers_lap_a_figure_of_eight_at_over_100_metres_a_second) {
    sketch eight = sketch_eight(700.0, 14.0f);
    eight.bridge_clearance = 6.0f;
    race r;
    race_begin(&r, make_track(eight), KW_PRESET_HOVER_RACER, 4);
    kw_surface_def magnet = kw_surface_defaults();
    magnet.magnetic = 1;
    assert_ok(kw_world_set_surface(r.world, 0, &magnet, &error));
    assert_at_most(race_one_lap(&r), info_of(r.track).length / 100.0);
    assert_int_equal(r.wall_hits, 0);
    race_end(&r);
}

TEST(a_lap_is_counted_through_a_loop) {
    race r;
    race_begin(&r, make_track(sketch_loop(10.0, 12.0, 5.0f)), KW_PRESET_KART, 2);
    kw_surface_def magnet = kw_surface_defaults();
    magnet.magnetic = 1;
    assert_ok(kw_world_set_surface(r.world, 0, &magnet, &error));
    kw_track_info info = info_of(r.track);
    assert_at_most(race_one_lap(&r), 1.3 * (info.finish - info.start) / 26.0);
    race_end(&r);
}

enum {
    DEPTH = 8,
    SNAPSHOT_SIZE = 1 << 16
};

typedef struct moment {
    unsigned char world[SNAPSHOT_SIZE];
    size_t size;
    racers racers;
} moment;

TEST(rolling_a_race_back_8_ticks_at_every_tick_changes_no_bit) {
    int ticks = races_run_long() ? 3600 : 420;
    race straight, rolled;
    begin_on_circuit(&straight, KW_PRESET_KART, MAX_RACERS);
    begin_on_circuit(&rolled, KW_PRESET_KART, MAX_RACERS);
    moment *past = calloc(DEPTH, sizeof *past);
    bool has_drifted = false;
    for (int tick = 0; tick < ticks; tick++) {
        moment *m = &past[tick % DEPTH];
        if (tick >= DEPTH) {
            assert_ok(kw_world_restore(rolled.world, m->world, m->size, NULL, 0, &error));
            rolled.racers = m->racers;
            rig_run(rolled.world, DEPTH / 60.0f);
        }
        assert_ok(kw_world_save(rolled.world, m->world, sizeof m->world, &m->size, &error));
        m->racers = rolled.racers;
        rig_step(rolled.world);
        rig_step(straight.world);
        assert_int_equal(kw_world_hash(rolled.world), kw_world_hash(straight.world));
        assert_memory_equal(&rolled.racers, &straight.racers, sizeof rolled.racers);
        has_drifted |= rig_read(rolled.world, rolled.vehicles[0]).drift.side != 0;
    }
    assert_true(has_drifted);
    free(past);
    race_end(&straight);
    race_end(&rolled);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_of_skill_makes_a_quicker_lap_and_none_hits_a_wall),
        cmocka_unit_test(the_racing_line_beats_the_middle_of_the_road_and_drifting_beats_both),
        cmocka_unit_test(an_expert_comes_from_the_back_to_beat_seven_novices),
        cmocka_unit_test(it_goes_through_a_goal_that_is_worth_the_way),
        cmocka_unit_test(it_finds_its_way_round_a_barrier_that_it_cannot_see),
        cmocka_unit_test(it_gets_round_a_parked_vehicle_from_right_behind_it),
        cmocka_unit_test(the_field_gets_going_again_after_spin_outs_and_knocks),
        cmocka_unit_test(bikes_and_tanks_race_too),
        cmocka_unit_test(hover_racers_lap_a_figure_of_eight_at_over_100_metres_a_second),
        cmocka_unit_test(a_lap_is_counted_through_a_loop),
        cmocka_unit_test(rolling_a_race_back_8_ticks_at_every_tick_changes_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
