// Memory and threads.
#include "support/melee.h"

// Gives the items out one at a time, last first.
static void backwards(void *context, kw_task *task, void *job, uint32_t count) {
    *(uint32_t *)context += count > 1;
    for (uint32_t i = count; i > 0; i--) {
        task(job, i - 1, i);
    }
}

TEST(how_the_host_splits_the_work_changes_no_bit) {
    kw_geometry *ground = melee_ground();
    uint32_t splits = 0;
    uint64_t hashes[2];
    for (int split = 0; split < 2; split++) {
        kw_world_def def = kw_world_defaults();
        def.parallel_for = split ? backwards : NULL;
        def.parallel_context = &splits;
        kw_world *world = rig_world_from(&def);
        assert_ok(melee_build(world, ground, 130, &error));
        melee_run(world, 120);
        hashes[split] = kw_world_hash(world);
        kw_world_destroy(world);
    }
    assert_at_least(splits, 120);
    assert_int_equal(hashes[0], hashes[1]);
    kw_geometry_release(ground);
}

TEST(a_tick_within_the_reserved_sizes_allocates_nothing) {
    kw_geometry *ground = melee_ground();
    test_heap heap = {0};
    kw_world_def def = kw_world_defaults();
    def.allocator = test_allocator(&heap);
    def.reserve.bodies = 64;
    def.reserve.vehicles = 24;
    def.reserve.pairs = 256;
    def.reserve.contacts = 512;
    kw_world *world = rig_world_from(&def);
    assert_ok(melee_build(world, ground, 24, &error));
    size_t allocations = heap.allocations;
    melee_run(world, 600);
    assert_int_equal(heap.allocations, allocations);
    kw_world_state state;
    assert_ok(kw_world_read(world, &state, &error));
    assert_int_equal(state.bytes, heap.bytes);
    kw_world_destroy(world);
    assert_int_equal(heap.bytes, 0);
    kw_geometry_release(ground);
}

// Runs the scene with a save and a restore in it, trying again whatever runs out of memory. Returns
// the last hash, or 0 if the scene could not be built.
static uint64_t run_short_of_memory(const kw_geometry *ground, test_heap *heap) {
    static unsigned char snapshot[1 << 17];
    kw_error cause = {0};
    kw_world_def def = kw_world_defaults();
    def.allocator = test_allocator(heap);
    kw_world *world = kw_world_create(&def, &cause);
    uint64_t hash = 0;
    if (world != NULL && melee_build(world, ground, 4, &cause) == KW_OK) {
        for (int tick = 0; tick < 30; tick++) {
            if (melee_step(world, &cause) != KW_OK) {
                assert_ok(melee_step(world, &error));
            }
        }
        size_t size = 0;
        assert_ok(kw_world_save(world, snapshot, sizeof snapshot, &size, &error));
        (void)kw_world_restore(world, snapshot, size, NULL, 0, &cause);
        hash = kw_world_hash(world);
    } else if (world != NULL) {
        melee_run(world, 2);
    }
    assert_true(cause.status == KW_OK || cause.status == KW_ERROR_MEMORY);
    kw_world_destroy(world);
    assert_int_equal(heap->bytes, 0);
    return hash;
}

TEST(whichever_allocation_fails_nothing_leaks_and_the_world_goes_on_unchanged) {
    kw_geometry *ground = melee_ground();
    test_heap plenty = {0};
    uint64_t expected = run_short_of_memory(ground, &plenty);
    size_t finished = 0;
    for (size_t i = 1; i <= plenty.allocations; i++) {
        uint64_t hash = run_short_of_memory(ground, &(test_heap){.fail_at = i});
        assert_true(hash == 0 || hash == expected);
        finished += hash == expected;
    }
    assert_between(finished, 10, plenty.allocations - 10);
    kw_geometry_release(ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(how_the_host_splits_the_work_changes_no_bit),
        cmocka_unit_test(a_tick_within_the_reserved_sizes_allocates_nothing),
        cmocka_unit_test(whichever_allocation_fails_nothing_leaks_and_the_world_goes_on_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
