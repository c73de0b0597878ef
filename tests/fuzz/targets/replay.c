// Recordings of both kinds of world, played forward and wound back, and snapshots to compare with.
#include "fuzz/fuzz.h"

#include "support/fair.h"

#include "kartwheel/jelly_replay.h"

#include <stdlib.h>

enum {
    TICKS = 6,
    SNAPSHOT_INTERVAL = 4
};

static const double stops[] = {2.5, TICKS, 1.0};

static kw_world *create_world(const kw_allocator *allocator) {
    kw_world_def def = kw_world_defaults();
    def.allocator = *allocator;
    def.max_events = 8;
    def.substeps = 1;
    return rig_world_from(&def);
}

static kw_jelly *create_jelly(const kw_allocator *allocator) {
    kw_jelly_def def = kw_jelly_defaults();
    def.allocator = *allocator;
    def.max_events = 8;
    def.substeps = 1;
    return kw_jelly_create(&def, NULL);
}

static kw_vehicle build(kw_world *world) {
    rig_floor(world);
    kw_vehicle_def kart = kw_vehicle_preset(KW_PRESET_KART);
    return rig_parked(world, &kart);
}

static void play(blob recording, kw_world *world, kw_jelly *jelly) {
    kw_replay replay, jelly_replay;
    kw_error error = {0};
    if (kw_replay_open(&replay, recording.bytes, recording.size, &error) != KW_OK) {
        assert_explained(&error);
        return;
    }
    jelly_replay = replay;
    for (size_t i = 0; i < KW_COUNT_OF(stops); i++) {
        double tick = (double)replay.first_tick + stops[i];
        if (kw_world_play(world, &replay, tick, &error) != KW_OK) {
            assert_explained(&error);
        }
        if (kw_jelly_play(jelly, &jelly_replay, tick, &error) != KW_OK) {
            assert_explained(&error);
        }
    }
}

static void run(const uint8_t *bytes, size_t size, const kw_allocator *allocator) {
    kw_world *world = create_world(allocator);
    kw_jelly *jelly = create_jelly(allocator);
    build(world);
    blob forged = resealed(bytes, size);
    kw_difference difference;
    (void)kw_world_compare(world, forged.bytes, forged.size, &difference, NULL);
    (void)kw_jelly_compare(jelly, forged.bytes, forged.size, &difference, NULL);
    play(forged, world, jelly);
    assert_finite_bodies(world);
    assert_finite_jelly(jelly);
    free(forged.bytes);
    kw_world_destroy(world);
    kw_jelly_destroy(jelly);
}

static uint8_t room[1 << 18];

static blob record_kart(bool only_a_snapshot) {
    kw_world *world = create_world(&(kw_allocator){0});
    kw_vehicle kart = build(world);
    assert_ok(kw_world_start_recording(world, SNAPSHOT_INTERVAL, &error));
    for (int i = 0; i < TICKS; i++) {
        rig_input(world, kart, (kw_input){.throttle = 1.0f, .steer = 0.1f * (float)i});
        if (i == 1) {
            assert_ok(kw_vehicle_boost(world, kart, 1.0f, &error));
        }
        rig_step(world);
    }
    size_t size = 0;
    assert_ok((only_a_snapshot ? kw_world_save : kw_world_save_recording)(world, room, sizeof room,
                                                                          &size, &error));
    kw_world_destroy(world);
    return blob_copy(room, size);
}

static blob record_jelly(bool only_a_snapshot) {
    kw_jelly *world = create_jelly(&(kw_allocator){0});
    kw_jelly_car_def def = kw_jelly_car_defaults();
    kw_jelly_car car = kw_jelly_car_create(world, &def, NULL, NULL);
    assert_ok(kw_jelly_start_recording(world, SNAPSHOT_INTERVAL, &error));
    for (int i = 0; i < TICKS; i++) {
        kw_jelly_input input = {.throttle = 0.1f * (float)i};
        assert_ok(kw_jelly_car_set_input(world, car, &input, &error));
        assert_ok(kw_jelly_step(world, &error));
    }
    size_t size = 0;
    assert_ok((only_a_snapshot ? kw_jelly_save : kw_jelly_save_recording)(world, room, sizeof room,
                                                                          &size, &error));
    kw_jelly_destroy(world);
    return blob_copy(room, size);
}

static blob seed(uint32_t number) {
    if (number >= 4) {
        return (blob){0};
    }
    return number % 2 == 0 ? record_kart(number >= 2) : record_jelly(number >= 2);
}

const fuzz_target target = {run, seed, .words = true, .mutations = 500};
