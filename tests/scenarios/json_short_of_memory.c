// As short_of_memory.c, for what the JSON readers and writers take through Jansson.
#include "support/dice.h"
#include "support/fair.h"

#include "base/hash.h"

#include "kartwheel/scene.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static struct {
    size_t allocations, blocks;
    // The allocation with this number, counted from 1, is refused.
    size_t fail_at;
} heap;

static void *allocate(size_t size) {
    if (++heap.allocations == heap.fail_at) {
        return NULL;
    }
    heap.blocks++;
    return malloc(size);
}

static void release(void *block) {
    heap.blocks -= block != NULL;
    free(block);
}

// Refuses each allocation in turn, or if there are more than `most`, that many spread evenly.
static void assert_survives_refusals(uint64_t (*run)(void), size_t most) {
    heap.allocations = heap.blocks = heap.fail_at = 0;
    uint64_t expected = run();
    size_t count = heap.allocations;
    assert_at_least(count, 10);
    for (size_t i = 1; i <= count; i += 1 + (count - 1) / most) {
        heap.allocations = 0;
        heap.fail_at = i;
        if (run() != expected || heap.blocks != 0) {
            fail_msg("refusing allocation %zu of %zu changed the result, or leaked %zu blocks", i,
                     count, heap.blocks);
        }
    }
}

static char text[1 << 20];
static size_t size;

static uint64_t hash_of_text(void) {
    return kw_hash_bytes(text, size);
}

static uint64_t read_and_write_a_def(void) {
    static const char tuning[] =
        "{\"mass\": 123.456789012345678, \"drive\": {\"time_to_reverse_speed\": 2, "
        "\"curve\": [[0, 0], [0.5, 0.8], [1, 1]]}, \"suspension\": {\"probe\": \"axle\", "
        "\"mounts\": [null, [-0.4, 0.6]]}, \"user_data\": \"18446744073709551615\"}";
    const kw_vehicle_def base = kw_vehicle_preset(KW_PRESET_KART);
    kw_vehicle_def def = base;
    if (kw_def_from_json(kw_vehicle_fields(), &def, tuning, strlen(tuning), NULL) != KW_OK) {
        assert_memory_equal(&def, &base, sizeof def);
    }
    insist(kw_def_from_json(kw_vehicle_fields(), &def, tuning, strlen(tuning), &error));
    insist(kw_def_to_json(kw_vehicle_fields(), &def, &base, text, sizeof text, &size, &error));
    return hash_of_text();
}

static uint64_t read_and_write_a_vehicle(void) {
    kw_tuning *tuning = NULL;
    insist(tuning = kw_tuning_load(KW_SOURCE_DIR "/examples/scenes/dragster.vehicle.json", NULL,
                                   &error));
    insist(kw_tuning_save(tuning, KW_SAVE_WHOLE, text, sizeof text, &size, &error));
    kw_tuning_destroy(tuning);
    return hash_of_text();
}

TEST(defs_and_vehicle_files_survive) {
    assert_survives_refusals(read_and_write_a_def, SIZE_MAX);
    assert_survives_refusals(read_and_write_a_vehicle, SIZE_MAX);
}

static uint64_t write_and_read_rules(void) {
    kw_rule rule = kw_rule_defaults();
    memcpy(rule.name, "springy walls", sizeof "springy walls");
    rule.then.bounce = 0.9f;
    kw_rule_set set = {sizeof set, KW_SCOPE_GLOBAL, .name = "default", .rules = &rule, .count = 1};
    insist(kw_rules_to_json(&set, KW_SAVE_OVERRIDES, text, sizeof text, &size, &error));

    kw_world *world = rig_world(60.0f);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    rig_floor(world);
    rig_box(world, KW_MOTION_STATIC, kw_splat(4.0f), kw_pose_at(0.0, 0.0, 4.0, 0.0f));
    rig_launch(world, rig_parked(world, &def), kw_v3(0.0f, 0.0f, 20.0f), KW_ZERO);
    uint64_t before = kw_world_hash(world);
    if (kw_rules_from_json(world, (kw_body){0}, text, size - 1, NULL) != KW_OK) {
        assert_int_equal(kw_world_hash(world), before);
    }
    insist(kw_rules_from_json(world, (kw_body){0}, text, size - 1, &error));
    rig_run(world, 0.2f);
    uint64_t hash = kw_world_hash(world);
    kw_world_destroy(world);
    return hash + hash_of_text();
}

TEST(rules_survive_and_so_does_their_world) {
    assert_survives_refusals(write_and_read_rules, SIZE_MAX);
}

TEST(a_name_that_is_not_utf8_is_not_taken_for_a_lack_of_memory) {
    kw_rule rule = kw_rule_defaults();
    rule.name[0] = '\xFF';
    kw_rule_set set = {sizeof set, KW_SCOPE_GLOBAL, .name = "default", .rules = &rule, .count = 1};
    heap.fail_at = 0;
    assert_refused(kw_rules_to_json(&set, KW_SAVE_OVERRIDES, NULL, 0, &size, &error),
                   KW_ERROR_ARGUMENT, "must be UTF-8");
}

static const char *scene_path;

static uint64_t load_and_save_a_scene(void) {
    kw_scene *scene = NULL;
    insist(scene = kw_scene_load(scene_path, NULL, &error));
    insist(kw_scene_save(scene, KW_SAVE_PACKED, NULL, text, sizeof text, &size, &error));
    uint64_t hash = hash_of_text();
    insist(kw_scene_save(scene, KW_SAVE_OVERRIDES, "..", text, sizeof text, &size, &error));
    kw_scene_info info;
    assert_ok(kw_scene_read(scene, &info, &error));
    rig_step(info.world);
    hash += hash_of_text() + kw_world_hash(info.world) + kw_jelly_hash(info.jelly);
    kw_scene_destroy(scene);
    return hash;
}

TEST(scenes_survive) {
    static const char *const paths[] = {KW_SOURCE_DIR "/examples/scenes/crates.json",
                                        KW_SOURCE_DIR "/examples/scenes/items.json",
                                        KW_SOURCE_DIR "/examples/scenes/jelly.json",
                                        KW_SOURCE_DIR "/examples/scenes/jump.json",
                                        KW_SOURCE_DIR "/examples/scenes/regatta.json",
                                        KW_SOURCE_DIR "/tests/fuzz/seeds/race.json",
                                        KW_SOURCE_DIR "/tests/fuzz/seeds/models.json",
                                        KW_SOURCE_DIR "/tests/fuzz/seeds/shapes.json"};
    for (size_t i = 0; i < KW_COUNT_OF(paths); i++) {
        scene_path = paths[i];
        assert_survives_refusals(load_and_save_a_scene, case_count(150));
    }
}

static uint64_t write_the_schema(void) {
    insist(kw_json_schema(text, sizeof text, &size, &error));
    return hash_of_text();
}

static uint64_t write_the_reference(void) {
    insist(kw_json_reference(text, sizeof text, &size, &error));
    return hash_of_text();
}

TEST(the_schema_and_the_reference_survive) {
    assert_survives_refusals(write_the_schema, case_count(20));
    assert_survives_refusals(write_the_reference, case_count(20));
}

int main(void) {
    json_set_alloc_funcs(allocate, release);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defs_and_vehicle_files_survive),
        cmocka_unit_test(rules_survive_and_so_does_their_world),
        cmocka_unit_test(a_name_that_is_not_utf8_is_not_taken_for_a_lack_of_memory),
        cmocka_unit_test(scenes_survive),
        cmocka_unit_test(the_schema_and_the_reference_survive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
