#include "support/jelly.h"

#include "kartwheel/scene.h"

#include <stdio.h>
#include <string.h>

// `keys` are those of "jelly", with ' for ".
static kw_scene *parse(const char *keys, kw_error *error) {
    char text[2048];
    (void)snprintf(text, sizeof text, "{'version': 1, 'seconds': 1, 'jelly': {%s}}", keys);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return kw_scene_parse(text, strlen(text), NULL, NULL, error);
}

static kw_jelly *run(kw_scene *scene, int ticks) {
    kw_scene_info info;
    assert_ok(kw_scene_read(scene, &info, &error));
    for (int i = 0; i < ticks; i++) {
        assert_ok(kw_world_step(info.world, &error));
    }
    return info.jelly;
}

static kw_scene_actor actor_of(const kw_scene *scene, uint32_t index) {
    kw_scene_actor actor;
    assert_ok(kw_scene_read_actor(scene, index, &actor, &error));
    return actor;
}

static const char every_key[] =
    "'gravity': [0, -5], 'materials': [{'a': 0, 'b': 1, 'friction': 0.25, 'bounce': 0.5}],"
    "'bodies': [{'name': 'flag', 'box': [2, 1], 'position': [3, 4], 'angle': 0.5, 'pinned': [3],"
    "            'frames': [[0, 1, 2], [2, 3]], 'struts': [[0, 2]], 'material': 1},"
    "           {'name': 'ball', 'ring': 0.5, 'points': 9, 'position': [4, 4], 'spin': 2,"
    "            'gas': {'frequency': 6}, 'moves': [{'time': 0.5, 'velocity': [1, 2]}]}],"
    "'cars': [{'name': 'car', 'tuning': {'mass': 30}, 'inputs': [{'time': 0.5, 'lean': 1}]}],"
    "'joints': [{'a': {'body': 'flag', 'points': [1, 2], 'weights': [1, 3]},"
    "            'b': {'body': 'ball'}}]";

static kw_jelly *run_by_hand(void) {
    kw_jelly *world = jelly_world(5.0f);
    assert_ok(kw_jelly_set_material_pair(world, 0, 1, 0.25f, 0.5f, &error));
    kw_jelly_shape shape;
    assert_ok(kw_jelly_shape_box(&shape, (kw_vec2){2, 1}, 0.0f, &error));
    shape.points[3].pinned = 1;
    shape.points[2].frames = 3;
    shape.points[3].frames = 2;
    shape.springs[shape.spring_count++] = (kw_jelly_spring){0, 2};
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.material = 1;
    kw_jelly_anchor a = {
        jelly_add(world, &def, &shape, jelly_turned(3, 4, 0.5f)), 2, {1, 2}, {1, 3}};
    def = kw_jelly_body_defaults();
    def.gas.frequency = 6.0f;
    kw_jelly_anchor b = {.body = jelly_ring(world, &def, 0.5f, 9, jelly_at(4, 4))};
    jelly_throw(world, b.body, 0.0f, 0.0f, 2.0f);
    kw_jelly_car_def tuning = kw_jelly_car_defaults();
    tuning.mass = 30.0f;
    kw_jelly_car car = kw_jelly_car_create(world, &tuning, NULL, NULL);
    (void)kw_jelly_pin_create(world, &a, &b, NULL);
    jelly_run(world, 0.5f);
    jelly_throw(world, b.body, 1.0f, 2.0f, 0.0f);
    assert_ok(kw_jelly_car_set_input(world, car, &(kw_jelly_input){.lean = 1.0f}, &error));
    jelly_run(world, 0.5f);
    return world;
}

TEST(a_file_gives_the_same_bits_as_the_calls_that_it_stands_for) {
    kw_scene *scene = NULL;
    assert_ok((scene = parse(every_key, &error), error.status));
    kw_jelly *world = run_by_hand();
    assert_true(kw_jelly_hash(run(scene, 60)) == kw_jelly_hash(world));
    assert_string_equal(actor_of(scene, 2).name, "car");
    assert_near(actor_of(scene, 2).velocity.y, -5.0, 1e-3);
    kw_jelly_destroy(world);
    kw_scene_destroy(scene);
}

TEST(a_saved_scene_keeps_live_retuning) {
    static char text[1 << 15];
    for (int32_t whole = 0; whole < 2; whole++) {
        kw_scene *scene = parse(every_key, NULL), *copy = NULL;
        kw_jelly_body_def def;
        assert_ok(
            kw_jelly_body_get_def(run(scene, 0), actor_of(scene, 1).jelly_body, &def, &error));
        def.friction = 0.125f;
        assert_ok(
            kw_jelly_body_set_def(run(scene, 0), actor_of(scene, 1).jelly_body, &def, &error));
        assert_ok(kw_jelly_set_material_pair(run(scene, 0), 9, 3, 0.25f, 0.75f, &error));
        size_t size = 0;
        assert_ok(kw_scene_save(scene, whole ? KW_SAVE_WHOLE : 0, NULL, text, sizeof text, &size,
                                &error));
        assert_ok((copy = kw_scene_parse(text, strlen(text), NULL, NULL, &error), error.status));
        assert_true(kw_jelly_hash(run(scene, 60)) == kw_jelly_hash(run(copy, 60)));
        kw_scene_destroy(scene);
        kw_scene_destroy(copy);
    }
}

TEST(a_fault_is_named_by_its_place_in_the_file) {
    static const char *const cases[][2] = {
        {"'tick_hz': 30", "tick_hz"},
        {"'bodies': [{}]", "exactly one of"},
        {"'bodies': [{'ring': 1, 'spacing': 1}]", "bodies[0].spacing"},
        {"'bodies': [{'box': [1, 1], 'points': 9}]", "bodies[0].points"},
        {"'bodies': [{'polygon': [[0, 0], [2, 2], [2, 0], [0, 1]]}]", "crosses itself"},
        {"'bodies': [{'box': [1, 1], 'pinned': [4]}]", "pinned[0]"},
        {"'bodies': [{'box': [1, 1], 'struts': [[1, 1]]}]", "spring 0"},
        {"'bodies': [{'ring': 1, 'motion': 'static', 'spin': 1}]", "is static"},
        {"'cars': [{'tuning': {'mass': 0}}]", "mass"},
        {"'cars': [{'inputs': [{'time': 2}, {'time': 1}]}]", "inputs[1].time"},
        {"'joints': [{'a': {'body': 'nobody'}}]", "joints[0].a.body"},
        {"'joints': [{}]", "joints[0].a.body"},
        {"'cars': [{'name': 'c'}], 'joints': [{'a': {'body': 'c', 'weights': [1]}}]", "weights"},
    };
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        kw_error error = {0};
        assert_null(parse(cases[i][0], &error));
        check_refused(&error, error.status, cases[i][1], __FILE__, __LINE__);
    }
}

TEST(the_sample_car_rides_the_lift_and_floats_away) {
    kw_scene *scene = NULL;
    assert_ok((scene = kw_scene_load(KW_SOURCE_DIR "/examples/scenes/jelly.json", NULL, &error),
               error.status));
    (void)run(scene, 14 * 60);
    assert_at_least(actor_of(scene, 7).pose.position.x, 35.0);
    assert_at_least(actor_of(scene, 7).pose.position.y, 5.0);
    kw_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_gives_the_same_bits_as_the_calls_that_it_stands_for),
        cmocka_unit_test(a_saved_scene_keeps_live_retuning),
        cmocka_unit_test(a_fault_is_named_by_its_place_in_the_file),
        cmocka_unit_test(the_sample_car_rides_the_lift_and_floats_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
