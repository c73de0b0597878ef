#include "support/check.h"

#include "kartwheel/kartwheel.h"
#include "kartwheel/scene.h"

#include <stdio.h>
#include <string.h>

#define SCENES KW_SOURCE_DIR "/examples/scenes"

enum {
    TEXT_SIZE = 1 << 18
};

// `keys` follow the version and the seconds, with ' for ".
static const char *scene_text(const char *keys) {
    static char text[4096];
    (void)snprintf(text, sizeof text, "{'version': 1, 'seconds': 1, %s}", keys);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return text;
}

static kw_scene *parse(const char *keys, kw_error *error) {
    const char *text = scene_text(keys);
    return kw_scene_parse(text, strlen(text), SCENES "/test.json", NULL, error);
}

static kw_scene *must_parse(const char *keys) {
    kw_error error = {0};
    kw_scene *scene = parse(keys, &error);
    check_ok(error.status, &error, __FILE__, __LINE__);
    return scene;
}

static kw_scene_info info_of(const kw_scene *scene) {
    kw_scene_info info;
    assert_ok(kw_scene_read(scene, &info, &error));
    return info;
}

static kw_scene_actor actor_of(const kw_scene *scene, uint32_t index) {
    kw_scene_actor actor;
    assert_ok(kw_scene_read_actor(scene, index, &actor, &error));
    return actor;
}

static uint64_t run(kw_scene *scene, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(kw_world_step(info_of(scene).world, &error));
    }
    return kw_world_hash(info_of(scene).world);
}

TEST(a_row_applies_from_the_first_tick_at_or_after_its_time) {
    // In doubles, 4.15 x 60 is just above 249.
    kw_scene *scene = must_parse("'vehicles': [{'inputs': [{'time': 0.01667, 'steer': 1}, "
                                 "{'time': 0.11, 'brake': 1}, {'time': 4.15, 'brake': 0.5}, "
                                 "{'time': 4.15, 'throttle': 1}]}]");
    for (int tick = 0; tick < 252; tick++) {
        (void)run(scene, 1);
        kw_vehicle_state state;
        assert_ok(
            kw_vehicle_read(info_of(scene).world, actor_of(scene, 0).vehicle, &state, &error));
        assert_near(state.input.steer, tick >= 1 && tick < 7, 0.0);
        assert_near(state.input.brake, tick >= 7 && tick < 249, 0.0);
        assert_near(state.input.throttle, tick >= 249, 0.0);
    }
    kw_scene_destroy(scene);
}

static const char shapes[] =
    "'bodies': [{'box': [1, 2, 1], 'surface': 4}, {'sphere': 2, 'position': [10, 0, 0]},"
    "{'capsule': {'radius': 1, 'length': 4}, 'position': [20, 0, 0]},"
    "{'hull': [[-1, 2, -1], [1, 2, -1], [0, 2, 1], [0, 0, 0]], 'scale': [1, 2, 1],"
    " 'position': [30, 0, 0]},"
    "{'compound': [{'sphere': 1}, {'box': [1, 2, 1], 'position': [0, 4, 0], 'surface': 2}],"
    " 'position': [40, 0, 0]},"
    "{'height_field': {'heights': [[4, 4], [8, 8]], 'spacing': [2, 2], 'surfaces': [[9]]},"
    " 'position': [50, 0, 0]},"
    "{'mesh': {'file': 'ramp.obj', 'scale': 0.5, 'surfaces': {'boards': 5}},"
    " 'position': [60, 6.5, -2]}], 'vehicles': [{'position': [0, 9, 99], 'inputs': [{}]}]";

TEST(each_shape_is_where_the_file_puts_it) {
    static const uint32_t surfaces[] = {4, 0, 0, 0, 2, 9, 5};
    kw_scene *scene = must_parse(shapes);
    for (uint32_t i = 0; i < KW_COUNT_OF(surfaces); i++) {
        kw_point above = {10.0 * i, 20.0, 0.0};
        kw_hit hit;
        assert_ok(
            kw_world_cast_ray(info_of(scene).world, above, kw_v3(0, -20, 0), NULL, &hit, &error));
        assert_near(hit.point.y, i + 1, 1e-4);
        assert_int_equal(hit.surface, surfaces[i]);
        assert_string_equal(kw_scene_name(scene, hit.body), actor_of(scene, i).name);
    }
    kw_scene_destroy(scene);
}

TEST(bodies_that_name_one_file_share_its_geometry) {
    kw_scene *scene = must_parse("'bodies': [{'mesh': 'ramp.obj'}, {'mesh': 'ramp.obj'},"
                                 "{'mesh': {'file': 'ramp.obj', 'scale': 2}}]");
    kw_body_def defs[3];
    for (uint32_t i = 0; i < 3; i++) {
        defs[i] = kw_body_defaults();
        assert_ok(kw_body_get_def(info_of(scene).world, actor_of(scene, i).body, &defs[i], &error));
    }
    assert_ptr_equal(defs[0].shape.geometry, defs[1].shape.geometry);
    assert_ptr_not_equal(defs[0].shape.geometry, defs[2].shape.geometry);
    kw_scene_destroy(scene);
}

TEST(a_saved_scene_runs_to_the_same_bits_from_another_folder) {
    static const char *const paths[] = {SCENES "/jump.json", SCENES "/dunes.json",
                                        SCENES "/race.json", SCENES "/turntable.json",
                                        SCENES "/regatta.json"};
    static char text[TEXT_SIZE], again[TEXT_SIZE];
    for (size_t i = 0; i < 2 * KW_COUNT_OF(paths); i++) {
        int32_t style = i % 2 == 0 ? KW_SAVE_OVERRIDES : KW_SAVE_WHOLE;
        kw_scene *scene = kw_scene_load(paths[i / 2], NULL, NULL);
        assert_ok(kw_scene_save(scene, style, SCENES, text, sizeof text, NULL, &error));
        kw_scene *copy = kw_scene_parse(text, strlen(text), "elsewhere/copy.json", NULL, NULL);
        assert_ok(kw_scene_save(copy, style, NULL, again, sizeof again, NULL, &error));
        assert_string_equal(again, text);
        assert_true(run(scene, 120) == run(copy, 120));
        kw_scene_destroy(scene);
        kw_scene_destroy(copy);
    }
}

TEST(a_packed_scene_reads_no_file) {
    static char text[TEXT_SIZE];
    kw_scene *scene = must_parse(shapes);
    assert_string_equal(kw_scene_file(scene, 0), SCENES "/ramp.obj");
    assert_null(kw_scene_file(scene, 1));
    assert_ok(kw_scene_save(scene, KW_SAVE_PACKED, SCENES, text, sizeof text, NULL, &error));
    kw_scene *copy = kw_scene_parse(text, strlen(text), NULL, NULL, NULL);
    assert_non_null(copy);
    assert_null(kw_scene_file(copy, 0));
    assert_true(run(scene, 10) == run(copy, 10));
    kw_scene_destroy(scene);
    kw_scene_destroy(copy);
}

TEST(saving_keeps_what_the_game_has_retuned) {
    kw_scene *scene = must_parse("'bodies': [{'box': [1, 1, 1]}], 'vehicles': [{}]");
    kw_world *world = info_of(scene).world;
    kw_vehicle_def kart = kw_vehicle_preset(KW_PRESET_KART);
    kw_body_def box = kw_body_defaults();
    kart.drive.top_speed = 31.5f;
    box.bounce = 0.125f;
    assert_ok(kw_vehicle_set_def(world, actor_of(scene, 1).vehicle, &kart, &error));
    assert_ok(kw_body_set_def(world, actor_of(scene, 0).body, &box, &error));
    char text[1024];
    assert_ok(kw_scene_save(scene, KW_SAVE_OVERRIDES, NULL, text, sizeof text, NULL, &error));
    assert_non_null(strstr(text, "\"tuning\": {\"drive\": {\"top_speed\": 31.5}}"));
    assert_non_null(strstr(text, "{\"box\": [1, 1, 1], \"bounce\": 0.125}"));
    kw_scene_destroy(scene);
}

TEST(a_driver_leaves_the_grid_along_the_track) {
    kw_scene *scene = must_parse("'track': {'points': [[0, 0, 0, 5, 5], [400, 0, 0, 5, 5]], "
                                 "'closed': false}, 'vehicles': [{'grid': 1, 'driver': {}}]");
    double start = actor_of(scene, 1).pose.position.x;
    (void)run(scene, 300);
    assert_string_equal(actor_of(scene, 0).name, "track.road");
    assert_at_least(actor_of(scene, 1).pose.position.x - start, 40.0);
    assert_near(actor_of(scene, 1).pose.position.z, 0.0, 5.0);
    assert_int_equal(actor_of(scene, 1).grounded, 4);
    kw_scene_destroy(scene);
}

TEST(a_bad_scene_is_refused_by_file_line_and_key) {
    static const char *const cases[][2] = {
        {"\n'vehicles': [{},\n{'tuning': {'drive': {\n'top_sped': 1}}}]",
         "test.json: line 4: vehicles[1].tuning.drive.top_sped is not a known key; the nearest is "
         "\"top_speed\""},
        {"'vehicles': [{'mass': 9}]", "the nearest is \"tuning.mass\""},
        {"'vehicles': [{'top_speed': 9}]", "the nearest is \"tuning.drive.top_speed\""},
        {"'world': {'tick_hz': .5}", "write numbers as 0.5"},
        {"'vehicle': []", "the nearest is \"vehicles\""},
        {"'world': {'tick_hz': 1}", "world.tick_hz is 1"},
        {"'bodies': [3]", "bodies[0] is 3, but must be an object"},
        {"'bodies': [{}]", "has no shape"},
        {"'bodies': [{'box': [1, 1, 1], 'sphere': 1}]", "a second shape"},
        {"'bodies': [{'sphere': 1, 'scale': [2, 2, 2]}]", "does not apply"},
        {"'bodies': [{'sphere': 1, 'postion': [0, 0, 0]}]", "the nearest is \"position\""},
        {"'bodies': [{'sphere': 1, 'velocity': [1, 0, 0]}]", "is static"},
        {"'bodies': [{'compound': [{'compound': []}]}]", "compound[0] must be a box"},
        {"'bodies': [{'height_field': {'heights': [[0, 0], [0]]}}]", "heights[1] is a list of 1"},
        {"'bodies': [{'mesh': {'file': 'ramp.obj', 'surfaces': {'bords': 1}}}]", "\"boards\""},
        {"'files': {'a.obj': ['v 0 0 0', 7]}", "files.a.obj[1] is 7"},
        {"'files': {'a.obj': ['', 'v 0 x']}, 'bodies': [{'mesh': 'a.obj'}]", "a.obj: line 2"},
        {"'vehicles': [{'name': 'a'}, {'name': 'a'}]", "vehicles[1].name"},
        {"'vehicles': [{'inputs': [{'time': 2}, {'time': 1}]}]", "inputs[1].time"},
        {"'vehicles': [{'inputs': [{'steer': 2}]}]", "inputs[0].steer is 2"},
        {"'vehicles': [{'driver': {}}]", "needs a \"track\""},
    };
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        assert_refused(parse(cases[i][0], &error), KW_ERROR_FORMAT, cases[i][1]);
        assert_null(parse(cases[i][0], NULL));
    }
    assert_refused(parse("'bodies': [{'mesh': 'no.obj'}]", &error), KW_ERROR_IO, "no.obj");
    assert_refused(kw_scene_parse("{}", 2, NULL, NULL, &error), KW_ERROR_FORMAT,
                   "version is missing");
    const char *text = scene_text("'bodies': [{'mesh': 'ramp.obj'}]");
    assert_refused(kw_scene_parse(text, strlen(text), NULL, NULL, &error), KW_ERROR_FORMAT,
                   "may read none");
}

TEST(a_damaged_scene_loads_or_is_refused_and_leaks_nothing) {
    static const char marks[] = "{}[],:\"-0123456789e./ x";
    random_source source = {9};
    int loaded = 0;
    for (int trial = 0; trial < 1500; trial++) {
        char text[4096];
        size_t length = (size_t)snprintf(text, sizeof text, "%s", scene_text(shapes));
        char mark = marks[random_below(&source, sizeof marks - 1)];
        text[random_below(&source, (uint32_t)length)] = mark;
        test_heap heap = {0};
        kw_scene_def def = kw_scene_defaults();
        def.allocator = test_allocator(&heap);
        kw_error error = {0};
        kw_scene *scene = kw_scene_parse(text, length, SCENES "/test.json", &def, &error);
        assert_true(scene != NULL || strstr(error.message, "test.json: line 1: ") != NULL);
        loaded += scene != NULL;
        kw_scene_destroy(scene);
        assert_int_equal(heap.bytes, 0);
    }
    assert_between(loaded, 20, 1000);
}

TEST(running_out_of_memory_leaks_nothing) {
    const char *text = scene_text(shapes);
    bool loaded = false;
    for (size_t fail_at = 1; !loaded; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        kw_scene_def def = kw_scene_defaults();
        def.allocator = test_allocator(&heap);
        kw_error error = {0};
        kw_scene *scene = kw_scene_parse(text, strlen(text), SCENES "/test.json", &def, &error);
        loaded = scene != NULL;
        assert_int_equal(error.status, loaded ? KW_OK : KW_ERROR_MEMORY);
        kw_scene_destroy(scene);
        assert_int_equal(heap.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_row_applies_from_the_first_tick_at_or_after_its_time),
        cmocka_unit_test(each_shape_is_where_the_file_puts_it),
        cmocka_unit_test(bodies_that_name_one_file_share_its_geometry),
        cmocka_unit_test(a_saved_scene_runs_to_the_same_bits_from_another_folder),
        cmocka_unit_test(a_packed_scene_reads_no_file),
        cmocka_unit_test(saving_keeps_what_the_game_has_retuned),
        cmocka_unit_test(a_driver_leaves_the_grid_along_the_track),
        cmocka_unit_test(a_bad_scene_is_refused_by_file_line_and_key),
        cmocka_unit_test(a_damaged_scene_loads_or_is_refused_and_leaks_nothing),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
