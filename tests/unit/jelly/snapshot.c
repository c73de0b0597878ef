#include "support/jelly.h"

#include "base/codec.h"

#include <string.h>

enum {
    ROOM = 1 << 15,
    ROLLBACK = 8
};

typedef struct snapshot {
    size_t size;
    unsigned char bytes[ROOM];
} snapshot;

static void save(const kw_jelly *world, snapshot *into) {
    assert_ok(kw_jelly_save(world, into->bytes, ROOM, &into->size, &error));
}

// The script finds its handles from the order of their making, as it is the same in every world.
static const kw_jelly_car car = {0, 1};
static const kw_jelly_body paddle = {1, 1}, doomed = {2, 1};

static void play(void *context, kw_jelly *world, uint64_t tick) {
    (void)context;
    kw_jelly_input input = {.throttle = 1.0f,
                            .lean = 0.3f,
                            .grow = tick > 30 ? -0.5f : 0.5f,
                            .balloon = tick > 50 && tick < 70};
    assert_ok(kw_jelly_car_set_input(world, car, &input, &error));
    if (tick == 20) {
        assert_ok(kw_jelly_body_destroy(world, doomed, &error));
    } else if (tick == 25 || tick == 60) {
        jelly_throw(world, jelly_ring(world, NULL, 0.3f, 10, jelly_at(3.0, 0.5)), -30, -30, 0);
    } else if (tick == 40) {
        jelly_throw(world, paddle, 0.0f, 0.0f, -3.0f);
    }
}

static kw_jelly *scripted_world(test_heap *heap) {
    kw_jelly_def def = kw_jelly_defaults();
    def.on_tick = play;
    def.allocator = heap != NULL ? test_allocator(heap) : def.allocator;
    return kw_jelly_create(&def, NULL);
}

static kw_jelly *busy_world(void) {
    kw_jelly *world = scripted_world(NULL);
    jelly_floor(world);
    kw_jelly_body_def def = jelly_def(KW_MOTION_KINEMATIC);
    jelly_throw(world, jelly_box(world, &def, (kw_vec2){2, 0.2f}, 0, jelly_at(4, 1.2)), 0, 0, 2);
    jelly_ring(world, NULL, 0.4f, 8, jelly_at(2.0, 0.4));
    kw_jelly_shape shape;
    assert_ok(kw_jelly_shape_box(&shape, (kw_vec2){1, 1}, 0.5f, &error));
    shape.springs[shape.spring_count++] = (kw_jelly_spring){0, 4};
    kw_jelly_body box = jelly_add(world, NULL, &shape, jelly_at(2.4, 0.5));
    def = kw_jelly_body_defaults();
    def.gas.frequency = 9.0f;
    def.material = 2;
    kw_jelly_body ball = jelly_ring(world, &def, 0.4f, 12, jelly_at(3.3, 1.0));
    assert_ok((kw_jelly_weld_create(world, box, 4, ball, 6, &error), error.status));
    assert_ok(kw_jelly_set_material_pair(world, 0, 2, 0.2f, 0.5f, &error));
    kw_jelly_car_def preset = kw_jelly_car_defaults();
    assert_ok(
        (kw_jelly_car_create(world, &preset, &(kw_jelly_pose){{0, 0.4}, 0}, &error), error.status));
    return world;
}

TEST(rolling_back_8_ticks_at_every_tick_changes_nothing) {
    kw_jelly *straight = busy_world(), *rolled = busy_world();
    snapshot *history = test_calloc(ROLLBACK, sizeof *history);
    for (int tick = 0; tick < 130; tick++) {
        snapshot *oldest = &history[tick % ROLLBACK];
        if (tick >= ROLLBACK) {
            assert_ok(kw_jelly_restore(rolled, oldest->bytes, oldest->size, &error));
            jelly_run(rolled, ROLLBACK / 60.0f);
        }
        assert_true(kw_jelly_hash(rolled) == kw_jelly_hash(straight));
        save(rolled, oldest);
        assert_ok(kw_jelly_step(straight, &error));
        assert_ok(kw_jelly_step(rolled, &error));
    }
    test_free(history);
    kw_jelly_destroy(straight);
    kw_jelly_destroy(rolled);
}

TEST(another_world_goes_on_with_the_same_bits_and_events) {
    static snapshot saved;
    kw_jelly *first = busy_world(), *second = scripted_world(NULL);
    kw_jelly_body later = {0};
    for (int i = 0; i < 20; i++) {
        later = jelly_ring(second, NULL, 1.0f, 5, jelly_at(i, 0));
    }
    jelly_run(first, 0.45f);
    kw_jelly_event ours, theirs;
    while (kw_jelly_poll_events(first, &ours, 1) == 1) {
    }
    save(first, &saved);
    assert_ok(kw_jelly_restore(second, saved.bytes, saved.size, &error));
    assert_refused(kw_jelly_body_destroy(second, later, &error), KW_ERROR_HANDLE, "jelly body");
    jelly_run(first, 2.0f);
    jelly_run(second, 2.0f);
    assert_true(kw_jelly_hash(first) == kw_jelly_hash(second));
    int events = 0;
    for (; kw_jelly_poll_events(first, &ours, 1) == 1; events++) {
        assert_int_equal(kw_jelly_poll_events(second, &theirs, 1), 1);
        assert_true(ours.tick == theirs.tick && ours.type == theirs.type &&
                    ours.speed == theirs.speed);
    }
    assert_at_least(events, 5);
    kw_jelly_destroy(first);
    kw_jelly_destroy(second);
}

TEST(a_short_buffer_is_told_the_size) {
    static snapshot saved;
    kw_jelly *world = busy_world();
    size_t needed = 0;
    assert_ok(kw_jelly_save(world, NULL, 0, &needed, &error));
    assert_int_equal(kw_jelly_save(world, saved.bytes, needed - 1, &saved.size, NULL),
                     KW_ERROR_CAPACITY);
    assert_int_equal(saved.size, needed);
    kw_jelly_destroy(world);
}

TEST(a_cut_or_damaged_snapshot_is_refused_and_changes_nothing) {
    static snapshot saved;
    kw_jelly *world = busy_world();
    save(world, &saved);
    jelly_run(world, 0.1f);
    uint64_t before = kw_jelly_hash(world);
    for (size_t at = 0; at < saved.size; at += 13) {
        assert_int_not_equal(kw_jelly_restore(world, saved.bytes, at, NULL), KW_OK);
        saved.bytes[at] ^= 0x10U;
        assert_int_not_equal(kw_jelly_restore(world, saved.bytes, saved.size, NULL), KW_OK);
        saved.bytes[at] ^= 0x10U;
    }
    assert_true(kw_jelly_hash(world) == before);
    kw_jelly_destroy(world);
}

// Gives damaged bytes a checksum that fits them.
static void reseal(snapshot *damaged) {
    uint64_t sum = kw_checksum(damaged->bytes, damaged->size - sizeof(uint64_t));
    memcpy(damaged->bytes + damaged->size - sizeof sum, &sum, sizeof sum);
}

TEST(damage_behind_a_good_checksum_is_refused_or_harmless) {
    static snapshot saved, damaged;
    kw_jelly *source = busy_world(), *world = jelly_world(0.0f);
    jelly_run(source, 0.5f);
    save(source, &saved);
    random_source random = {1};
    int trials = (int)case_count(600), accepted = 0;
    for (int trial = 0; trial < trials; trial++) {
        damaged = saved;
        uint32_t at = random_below(&random, (uint32_t)saved.size);
        damaged.bytes[at] = (unsigned char)random_below(&random, 256);
        reseal(&damaged);
        if (kw_jelly_restore(world, damaged.bytes, damaged.size, NULL) == KW_OK) {
            accepted++;
            assert_ok(kw_jelly_step(world, &error));
            assert_ok(kw_jelly_step(world, &error));
            (void)jelly_find_faults(world);
        }
    }
    assert_between(accepted, 0.1 * trials, 0.9 * trials);
    kw_jelly_destroy(source);
    kw_jelly_destroy(world);
}

TEST(a_setting_that_an_older_snapshot_lacks_takes_its_default_and_not_the_worlds) {
    static snapshot saved;
    kw_jelly_def def = kw_jelly_defaults();
    const int32_t usual = def.substeps++;
    kw_jelly *world = kw_jelly_create(&def, NULL);
    save(world, &saved);
    const uint32_t name = kw_path_hash(kw_field_find(kw_jelly_fields(), "substeps", NULL));
    for (size_t at = 0; at + sizeof name <= saved.size; at++) {
        saved.bytes[at] ^= memcmp(&saved.bytes[at], &name, sizeof name) == 0;
    }
    reseal(&saved);
    assert_ok(kw_jelly_restore(world, saved.bytes, saved.size, &error));
    assert_ok(kw_jelly_get_def(world, &def, &error));
    assert_int_equal(def.substeps, usual);
    kw_jelly_destroy(world);
}

TEST(a_restore_that_runs_out_of_memory_leaves_the_world_whole) {
    static snapshot saved;
    kw_jelly *source = busy_world();
    save(source, &saved);
    test_heap heap = {0};
    kw_jelly *world = scripted_world(&heap);
    jelly_floor(world);
    uint64_t before = kw_jelly_hash(world);
    kw_status status = KW_ERROR_MEMORY;
    size_t attempt = 0;
    while (status == KW_ERROR_MEMORY) {
        assert_true(kw_jelly_hash(world) == before);
        heap.fail_at = heap.allocations + ++attempt;
        status = kw_jelly_restore(world, saved.bytes, saved.size, NULL);
    }
    assert_at_least(attempt, 10);
    assert_true(kw_jelly_hash(world) == kw_jelly_hash(source));
    kw_jelly_destroy(source);
    kw_jelly_destroy(world);
    assert_int_equal(heap.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rolling_back_8_ticks_at_every_tick_changes_nothing),
        cmocka_unit_test(another_world_goes_on_with_the_same_bits_and_events),
        cmocka_unit_test(a_short_buffer_is_told_the_size),
        cmocka_unit_test(a_cut_or_damaged_snapshot_is_refused_and_changes_nothing),
        cmocka_unit_test(damage_behind_a_good_checksum_is_refused_or_harmless),
        cmocka_unit_test(
            a_setting_that_an_older_snapshot_lacks_takes_its_default_and_not_the_worlds),
        cmocka_unit_test(a_restore_that_runs_out_of_memory_leaves_the_world_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
