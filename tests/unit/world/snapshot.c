#include "support/melee.h"

#include <string.h>

typedef struct saved {
    unsigned char *bytes;
    size_t size;
} saved;

static saved save(const kw_world *world) {
    saved out;
    assert_ok(kw_world_save(world, NULL, 0, &out.size, &error));
    out.bytes = test_malloc(out.size);
    assert_ok(kw_world_save(world, out.bytes, out.size, &out.size, &error));
    return out;
}

static kw_world *melee(const kw_geometry *ground, uint32_t vehicles, int ticks) {
    kw_world_def def = kw_world_defaults();
    kw_world *world = rig_world_from(&def);
    assert_ok(melee_build(world, ground, vehicles, &error));
    melee_run(world, ticks);
    return world;
}

TEST(a_restored_world_goes_on_bit_for_bit_here_or_in_a_new_world) {
    kw_geometry *ground = melee_ground();
    kw_world *world = melee(ground, 24, 0);
    kw_world *other = rig_world(30.0f);
    const kw_geometry *loaded = ground;
    for (int round = 0; round < 12; round++) {
        saved state = save(world);
        uint64_t start = kw_world_hash(world);
        melee_run(world, 37);
        uint64_t end = kw_world_hash(world);
        assert_int_not_equal(start, end);
        kw_world *target = round % 2 == 0 ? world : other;
        assert_ok(kw_world_restore(target, state.bytes, state.size, &loaded, 1, &error));
        assert_int_equal(kw_world_hash(target), start);
        melee_run(target, 37);
        assert_int_equal(kw_world_hash(target), end);
        test_free(state.bytes);
    }
    assert_at_least(rig_count_events(world, KW_EVENT_COLLISION), 20);
    kw_world_destroy(other);
    kw_world_destroy(world);
    kw_geometry_release(ground);
}

TEST(a_restore_brings_back_old_handles_and_voids_new_ones) {
    kw_geometry *ground = melee_ground();
    kw_world *world = melee(ground, 3, 10);
    saved state = save(world);
    kw_vehicle old = {1, 1};
    assert_ok(kw_vehicle_destroy(world, old, &error));
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_vehicle late = rig_parked(world, &def);
    assert_ok(kw_world_restore(world, state.bytes, state.size, NULL, 0, &error));
    assert_int_equal(rig_read(world, old).user_data, 1001);
    assert_refused(kw_vehicle_destroy(world, late, &error), KW_ERROR_HANDLE, "stale");
    test_free(state.bytes);
    kw_world_destroy(world);
    kw_geometry_release(ground);
}

TEST(a_damaged_snapshot_or_one_without_its_geometry_is_refused_and_changes_nothing) {
    kw_geometry *ground = melee_ground();
    kw_world *world = melee(ground, 3, 60);
    saved state = save(world);
    melee_run(world, 5);
    uint64_t hash = kw_world_hash(world);
    for (size_t at = 0; at < state.size; at += 37) {
        assert_refused(kw_world_restore(world, state.bytes, at, NULL, 0, &error), KW_ERROR_FORMAT,
                       "snapshot");
        state.bytes[at] ^= 0x10U;
        assert_refused(kw_world_restore(world, state.bytes, state.size, NULL, 0, &error),
                       KW_ERROR_FORMAT, "snapshot");
        state.bytes[at] ^= 0x10U;
    }
    assert_int_equal(kw_world_hash(world), hash);

    size_t size = 0;
    unsigned char small[64];
    assert_refused(kw_world_save(world, small, sizeof small, &size, &error), KW_ERROR_CAPACITY,
                   "64");
    assert_at_least(size, 1000);

    kw_world *bare = rig_world(60.0f);
    assert_refused(kw_world_restore(bare, state.bytes, state.size, NULL, 0, &error),
                   KW_ERROR_ARGUMENT, "geometry");
    kw_world_destroy(bare);
    test_free(state.bytes);
    kw_world_destroy(world);
    kw_geometry_release(ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_world_goes_on_bit_for_bit_here_or_in_a_new_world),
        cmocka_unit_test(a_restore_brings_back_old_handles_and_voids_new_ones),
        cmocka_unit_test(
            a_damaged_snapshot_or_one_without_its_geometry_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
