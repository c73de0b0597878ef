// JSON, read as a scene, a vehicle file and a set of rules. What is accepted is run and saved.
#include "fuzz/fuzz.h"

#include "kartwheel/scene.h"

#include <stdio.h>
#include <stdlib.h>

static uint64_t hash_of(const kw_scene *scene) {
    kw_scene_info info = {0};
    (void)kw_scene_read(scene, &info, NULL);
    return kw_world_hash(info.world) ^ kw_jelly_hash(info.jelly);
}

static void assert_saved_as_it_is(const kw_scene *scene, const kw_scene_def *def) {
    static char text[1 << 20];
    size_t size = 0;
    if (kw_scene_save(scene, KW_SAVE_OVERRIDES, NULL, text, sizeof text, &size, NULL) != KW_OK) {
        return;
    }
    kw_error error = {0};
    kw_scene *again = kw_scene_parse(text, size - 1, NULL, def, &error);
    if (error.status != KW_ERROR_MEMORY) {
        check_ok(error.status, &error, __FILE__, __LINE__);
        assert_int_equal(hash_of(again), hash_of(scene));
    }
    kw_scene_destroy(again);
}

static void run_scene(kw_scene *scene) {
    enum {
        TICKS = 3
    };
    kw_scene_info info;
    assert_ok(kw_scene_read(scene, &info, &error));
    for (int i = 0; i < TICKS; i++) {
        (void)kw_world_step(info.world, NULL);
    }
    assert_finite_world(info.world);
    if (info.jelly != NULL) {
        assert_finite_jelly(info.jelly);
    }
    for (uint32_t i = 0; i < info.actors; i++) {
        kw_scene_actor actor;
        if (kw_scene_read_actor(scene, i, &actor, NULL) == KW_OK) {
            assert_non_null(actor.name);
        }
    }
}

static void read_as_parts(const uint8_t *bytes, size_t size, const kw_allocator *allocator) {
    kw_world_def def = kw_world_defaults();
    def.allocator = *allocator;
    def.max_events = 4;
    kw_world *world = rig_world_from(&def);
    kw_error refusal = {0};
    if (kw_rules_from_json(world, (kw_body){0}, bytes, size, &refusal) != KW_OK) {
        assert_explained(&refusal);
    }
    kw_tuning *tuning = kw_tuning_parse(bytes, size, allocator, &refusal);
    if (tuning != NULL) {
        assert_ok(kw_def_validate(tuning->fields, tuning->def, &error));
    } else {
        assert_explained(&refusal);
    }
    kw_tuning_destroy(tuning);
    kw_world_destroy(world);
}

static void run(const uint8_t *bytes, size_t size, const kw_allocator *allocator) {
    kw_scene_def def = kw_scene_defaults();
    def.allocator = *allocator;
    kw_error error = {0};
    // With no path it reads no file.
    kw_scene *scene = kw_scene_parse(bytes, size, NULL, &def, &error);
    if (scene == NULL) {
        assert_explained(&error);
        read_as_parts(bytes, size, allocator);
        return;
    }
    assert_saved_as_it_is(scene, &def);
    run_scene(scene);
    kw_scene_destroy(scene);
}

// The examples, and what they leave out.
static blob seed(uint32_t number) {
    static const char *const files[] = {
        "examples/scenes/crates.json",    "examples/scenes/dragster.vehicle.json",
        "examples/scenes/jelly.json",     "tests/fuzz/seeds/race.json",
        "examples/scenes/regatta.json",   "examples/scenes/tricks.json",
        "examples/scenes/turntable.json", "tests/fuzz/seeds/models.json",
        "tests/fuzz/seeds/rules.json",    "tests/fuzz/seeds/shapes.json"};
    if (number >= KW_COUNT_OF(files)) {
        return (blob){0};
    }
    char path[FILENAME_MAX];
    (void)snprintf(path, sizeof path, "%s/%s", KW_SOURCE_DIR, files[number]);
    blob text = blob_of_file(path);
    assert_non_null(text.bytes);
    return text;
}

const fuzz_target target = {run, seed, .mutations = 200};
