#include "support/rig.h"

#include "base/hash.h"
#include "common/carnival.h"

#include "kartwheel/rally.h"
#include "kartwheel/ship.h"

#include <string.h>

typedef struct blob {
    unsigned char *bytes;
    size_t size;
} blob;

typedef kw_status saver(const kw_world *, void *, size_t, size_t *, kw_error *);

static blob take(saver *save, const kw_world *world) {
    blob out;
    assert_ok(save(world, NULL, 0, &out.size, &error));
    out.bytes = test_malloc(out.size);
    assert_ok(save(world, out.bytes, out.size, &out.size, &error));
    return out;
}

static kw_replay open_replay(blob recording) {
    kw_replay replay;
    assert_ok(kw_replay_open(&replay, recording.bytes, recording.size, &error));
    return replay;
}

static const kw_vehicle first = {0, 1}, second = {1, 1};

static kw_world *two_karts_in(const kw_world_def *def) {
    kw_world *world = rig_world_from(def);
    rig_floor(world);
    kw_vehicle_def kart = kw_vehicle_preset(KW_PRESET_KART);
    for (int i = 0; i < 2; i++) {
        kart.user_data = 50U + (uint64_t)i;
        rig_vehicle(world, &kart, rig_standing(&kart, kw_pose_at(30.0 * i, 0.0, 0.0, 0.0f)));
    }
    return world;
}

static kw_world *two_karts(void) {
    kw_world_def def = kw_world_defaults();
    return two_karts_in(&def);
}

static void weave(kw_world *world, int from, int to) {
    for (int tick = from; tick < to; tick++) {
        rig_input(world, second, (kw_input){.throttle = 1.0f, .steer = kw_sin(0.1f * (float)tick)});
        rig_step(world);
    }
}

static void run_script(void *context, kw_world *world, uint64_t tick) {
    (void)context;
    (void)tick;
    assert_ok(carnival_script(world, &error));
}

TEST(a_recording_replays_every_call_of_the_game_in_a_new_world_forward_or_back) {
    enum {
        START = 20,
        TICKS = 500
    };
    kw_world_def def = kw_world_defaults();
    def.on_tick = run_script;
    kw_world *world = rig_world_from(&def);
    assert_ok(carnival_build(world, &error));
    uint64_t hashes[TICKS + 1];
    for (int tick = 1; tick <= TICKS; tick++) {
        rig_step(world);
        hashes[tick] = kw_world_hash(world);
        assert_ok(tick == START ? kw_world_start_recording(world, 100, &error) : KW_OK);
    }
    blob recording = take(kw_world_save_recording, world);
    kw_world_destroy(world);

    // Its on_tick would fire every shell a second time.
    world = rig_world_from(&def);
    assert_ok(kw_ship_enable(world, NULL, 0, &error));
    assert_ok(kw_rally_enable(world, &error));
    kw_replay replay = open_replay(recording);
    assert_int_equal(replay.first_tick, START);
    assert_int_equal(replay.last_tick, TICKS);
    const int stops[] = {START, 21, 333, 332, 120, 119, TICKS, 25};
    for (size_t i = 0; i < KW_COUNT_OF(stops); i++) {
        assert_ok(kw_world_play(world, &replay, stops[i], &error));
        assert_int_equal(kw_world_hash(world), hashes[stops[i]]);
    }
    assert_ok(kw_world_play(world, &replay, -5.0, &error));
    assert_int_equal(kw_world_hash(world), hashes[START]);
    assert_int_equal(replay.difference.found, 0);
    test_free(recording.bytes);
    kw_world_destroy(world);
}

TEST(inputs_cost_only_their_changes_even_a_tap_that_wakes_a_vehicle) {
    kw_world *world = two_karts();
    assert_ok(kw_world_start_recording(world, 0, &error));
    blob empty = take(kw_world_save_recording, world);
    weave(world, 0, 300);
    assert_int_equal(rig_read_body(world, rig_read(world, first).body).asleep, 1);
    rig_input(world, first, (kw_input){.buttons = KW_BUTTON_DRIFT});
    rig_input(world, first, (kw_input){0});
    weave(world, 300, 310);
    assert_at_least(rig_read(world, first).air_time, 0.05);
    blob recording = take(kw_world_save_recording, world);
    // A tick is 8 bytes, a change 8 more and a field 4: steer 309 times, and 4 other fields.
    assert_int_equal(recording.size - empty.size, 310 * 8 + 311 * 8 + (309 + 4) * 4);

    kw_world *ghost = rig_world(60.0f);
    kw_replay replay = open_replay(recording);
    assert_ok(kw_world_play(ghost, &replay, 1e9, &error));
    assert_int_equal(kw_world_hash(ghost), kw_world_hash(world));

    kw_body body = rig_read(ghost, second).body;
    kw_pose poses[3];
    for (int i = 0; i < 3; i++) {
        assert_ok(kw_world_play(ghost, &replay, 100.0 + (i == 1 ? 0.25 : 0.5 * i), &error));
        assert_ok(kw_body_display_poses(ghost, &body, 1, &poses[i], &error));
    }
    assert_near(rig_distance(poses[0].position, poses[1].position),
                0.25f * rig_distance(poses[0].position, poses[2].position), 1e-3);
    test_free(empty.bytes);
    test_free(recording.bytes);
    kw_world_destroy(ghost);
    kw_world_destroy(world);
}

TEST(a_rollback_takes_the_recording_back_with_it) {
    kw_world *world = two_karts();
    blob early = take(kw_world_save, world);
    weave(world, 0, 5);
    assert_ok(kw_world_start_recording(world, 0, &error));
    weave(world, 5, 40);
    blob state = take(kw_world_save, world);
    rig_input(world, first, (kw_input){.throttle = -1.0f});
    weave(world, 40, 48);
    assert_ok(kw_world_restore(world, state.bytes, state.size, NULL, 0, &error));
    rig_input(world, first, (kw_input){.throttle = -1.0f});
    weave(world, 140, 160);
    blob recording = take(kw_world_save_recording, world);
    assert_at_most(recording.size, state.size + 2000);
    kw_world *ghost = rig_world(60.0f);
    kw_replay replay = open_replay(recording);
    assert_ok(kw_world_play(ghost, &replay, 1e9, &error));
    assert_int_equal(replay.last_tick, 60);
    assert_int_equal(kw_world_hash(ghost), kw_world_hash(world));
    test_free(recording.bytes);

    assert_ok(kw_world_restore(world, early.bytes, early.size, NULL, 0, &error));
    weave(world, 0, 3);
    recording = take(kw_world_save_recording, world);
    assert_int_equal(open_replay(recording).first_tick, 0);
    assert_int_equal(open_replay(recording).last_tick, 3);
    test_free(recording.bytes);
    test_free(state.bytes);
    test_free(early.bytes);
    kw_world_destroy(ghost);
    kw_world_destroy(world);
}

TEST(a_replay_names_the_first_tick_that_differs_and_the_object_at_its_next_snapshot) {
    const uint32_t intervals[] = {0, 1, 25};
    const char *const texts[] = {"tick 31 is not as it was recorded", "tick 31: vehicle 1: center",
                                 "tick 31 is not as it was recorded; by tick 50: vehicle 1: "};
    for (size_t i = 0; i < 3; i++) {
        kw_world *world = two_karts();
        assert_ok(kw_world_start_recording(world, intervals[i], &error));
        weave(world, 0, 60);
        blob recording = take(kw_world_save_recording, world);
        assert_ok(kw_world_stop_recording(world, &error));
        kw_replay replay = open_replay(recording);
        assert_ok(kw_world_play(world, &replay, 30.0, &error));
        assert_ok(kw_body_add_impulse(world, rig_read(world, second).body, kw_splat(0.01f), KW_ZERO,
                                      NULL, &error));
        assert_ok(kw_world_play(world, &replay, 60.0, &error));
        assert_int_equal(replay.difference.tick, 31);
        assert_memory_equal(replay.difference.text, texts[i], strlen(texts[i]));
        assert_int_equal(replay.difference.user_data, i > 0 ? 51 : 0);
        test_free(recording.bytes);
        kw_world_destroy(world);
    }
}

static kw_status change(kw_world *world, int which, kw_error *error) {
    kw_surface_def surface = kw_surface_defaults();
    kw_identity identity = kw_identity_defaults();
    kw_vehicle_def kart = kw_vehicle_preset(KW_PRESET_KART);
    kw_body floor = {0, 1};
    identity.team = 2;
    kart.mass = 123.0f;
    kart.user_data = 50;
    switch (which) {
    case 0:
        return kw_vehicle_set_input(world, second, &(kw_input){.steer = 0.5f}, error);
    case 1:
        return kw_vehicle_set_def(world, first, &kart, error);
    case 2:
        return kw_vehicle_destroy(world, second, error);
    case 3:
        return kw_body_set_filter(world, floor, (kw_filter){3, UINT32_MAX}, error);
    case 4:
        return kw_body_set_identity(world, floor, &identity, error);
    case 5:
        return kw_world_set_surface(world, 9, &surface, error);
    default:
        return kw_world_step(world, error);
    }
}

TEST(a_comparison_names_the_cause_before_its_effects) {
    static const char *const texts[] = {
        "tick 6: vehicle 1: steer of its input is 0.5 here, but 0 there",
        "tick 6: vehicle 0: mass is 123 here",
        "tick 6: body 2: it was made or destroyed in one run only",
        "tick 6: body 0: filter.category is 3 here, but 1 there",
        "tick 6: rules: ",
        "tick 6: effects: the snapshot has none",
        "tick 7: world: next_tick is 8 here, but 7 there"};
    for (int which = 0; which < (int)KW_COUNT_OF(texts); which++) {
        kw_world *here = two_karts();
        kw_world *there = two_karts();
        rig_run(here, 5.0f / 60.0f);
        rig_run(there, 5.0f / 60.0f);
        blob state = take(kw_world_save, there);
        kw_difference difference;
        assert_ok(kw_world_compare(here, state.bytes, state.size, &difference, &error));
        assert_int_equal(difference.found, 0);
        test_free(state.bytes);

        assert_ok(change(here, which, &error));
        rig_step(here);
        rig_step(there);
        state = take(kw_world_save, there);
        assert_ok(kw_world_compare(here, state.bytes, state.size, &difference, &error));
        if (strstr(difference.text, texts[which]) == NULL) {
            fail_msg("\"%s\" lacks \"%s\"", difference.text, texts[which]);
        }
        test_free(state.bytes);
        state = take(kw_world_save, here);
        assert_ok(kw_world_compare(there, state.bytes, state.size, &difference, &error));
        assert_int_equal(difference.found, 1);
        test_free(state.bytes);
        kw_world_destroy(here);
        kw_world_destroy(there);
    }
}

TEST(a_damaged_recording_is_refused_and_one_with_a_good_checksum_is_refused_or_harmless) {
    kw_world *world = two_karts();
    assert_refused(kw_world_save_recording(world, NULL, 0, &(size_t){0}, &error), KW_ERROR_STATE,
                   "not being recorded");
    assert_ok(kw_world_start_recording(world, 0, &error));
    weave(world, 0, 10);
    blob recording = take(kw_world_save_recording, world);
    assert_ok(kw_world_stop_recording(world, &error));
    kw_replay replay = {0};
    assert_refused(kw_world_play(world, &replay, 1.0, &error), KW_ERROR_ARGUMENT, "kw_replay_open");
    size_t content = recording.size - sizeof(uint64_t);
    uint32_t refusals = 0;
    // The heading and the ticks lie at either end, with a snapshot between them.
    for (size_t at = 0; at < content; at = at == 200 ? content - 240 : at + 1) {
        assert_refused(kw_replay_open(&replay, recording.bytes, at, &error), KW_ERROR_FORMAT,
                       "recording");
        uint64_t checksums[2] = {kw_checksum(recording.bytes, content)};
        recording.bytes[at] ^= 0x40U;
        assert_refused(kw_replay_open(&replay, recording.bytes, recording.size, &error),
                       KW_ERROR_FORMAT, "recording");
        checksums[1] = kw_checksum(recording.bytes, content);
        memcpy(&recording.bytes[content], &checksums[1], sizeof(uint64_t));
        refusals += kw_replay_open(&replay, recording.bytes, recording.size, NULL) != KW_OK ||
                    kw_world_play(world, &replay, 1e18, NULL) != KW_OK;
        assert_between(rig_read(world, second).input.steer, -1.0, 1.0);
        recording.bytes[at] ^= 0x40U;
        memcpy(&recording.bytes[content], &checksums[0], sizeof(uint64_t));
    }
    assert_at_least(refusals, 100);
    replay = open_replay(recording);
    assert_refused(kw_world_play(world, &replay, NAN, &error), KW_ERROR_ARGUMENT, "tick");
    test_free(recording.bytes);
    kw_world_destroy(world);
}

TEST(running_out_of_memory_spoils_the_recording_and_not_the_run) {
    test_heap heap = {0};
    kw_world_def def = kw_world_defaults();
    def.allocator = test_allocator(&heap);
    kw_world *world = two_karts_in(&def);
    kw_world *twin = two_karts();
    weave(world, 0, 20);
    heap.fail_at = heap.allocations + 2;
    assert_refused(kw_world_start_recording(world, 1, &error), KW_ERROR_MEMORY, "recording");
    assert_ok(kw_world_start_recording(world, 1, &error));
    heap.fail_at = heap.allocations + 1;
    weave(world, 20, 40);
    weave(twin, 0, 40);
    assert_int_equal(kw_world_hash(world), kw_world_hash(twin));
    assert_refused(kw_world_save_recording(world, NULL, 0, &(size_t){0}, &error), KW_ERROR_MEMORY,
                   "recording");
    kw_world_destroy(twin);
    kw_world_destroy(world);
    assert_int_equal(heap.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_replays_every_call_of_the_game_in_a_new_world_forward_or_back),
        cmocka_unit_test(inputs_cost_only_their_changes_even_a_tap_that_wakes_a_vehicle),
        cmocka_unit_test(a_rollback_takes_the_recording_back_with_it),
        cmocka_unit_test(
            a_replay_names_the_first_tick_that_differs_and_the_object_at_its_next_snapshot),
        cmocka_unit_test(a_comparison_names_the_cause_before_its_effects),
        cmocka_unit_test(
            a_damaged_recording_is_refused_and_one_with_a_good_checksum_is_refused_or_harmless),
        cmocka_unit_test(running_out_of_memory_spoils_the_recording_and_not_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
