#include "support/rig.h"

#include "base/error.h"

#include "kartwheel/scene.h"

#include <stdio.h>
#include <string.h>

#define SCENES KW_SOURCE_DIR "/examples/scenes"
#define FLOOR "{'box': [900, 1, 900], 'position': [0, -0.5, 0]}"

// `keys` follow the version and the seconds, with ' for ".
static kw_scene *parse(const char *keys, kw_error *error) {
    char text[2048];
    (void)snprintf(text, sizeof text, "{'version': 1, 'seconds': 1, %s}", keys);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return kw_scene_parse(text, strlen(text), SCENES "/test.json", NULL, error);
}

static kw_world *world_of(const kw_scene *scene) {
    kw_scene_info info;
    assert_ok(kw_scene_read(scene, &info, &error));
    return info.world;
}

static kw_scene *must_parse(const char *keys) {
    kw_scene *scene = NULL;
    assert_ok((scene = parse(keys, &error), error.status));
    return scene;
}

static const kw_vehicle kart = {0, 1};

static uint32_t surface_under(const kw_world *world, double x) {
    kw_hit hit;
    assert_ok(
        kw_world_cast_ray(world, (kw_point){x, 9.0, 4.0}, kw_v3(0, -20, 0), NULL, &hit, &error));
    return hit.surface;
}

TEST(a_surface_goes_by_id_or_by_material_unless_the_mesh_has_its_own) {
    kw_scene *scene = must_parse(
        "'surfaces': [{'grip': 0.25}, {'id': 40, 'material': 'boards', 'magnetic': true}],"
        "'bodies': [{'mesh': 'ramp.obj'}, {'position': [20, 0, 0], "
        "'mesh': {'file': 'ramp.obj', 'surfaces': {'boards': 7}}}]");
    kw_surface_def def;
    assert_ok(kw_world_get_surface(world_of(scene), 1, &def, &error));
    assert_near(def.grip, 0.25, 0.0);
    assert_ok(kw_world_get_surface(world_of(scene), 40, &def, &error));
    assert_int_equal(def.magnetic, 1);
    assert_int_equal(surface_under(world_of(scene), 0.0), 40);
    assert_int_equal(surface_under(world_of(scene), 20.0), 7);
    kw_scene_destroy(scene);
}

TEST(buttons_go_by_name_or_by_number) {
    kw_scene *scene = must_parse("'vehicles': [{'inputs': [{'buttons': ['drift', 'gear_down']}, "
                                 "{'time': 0.5, 'buttons': 64}]}]");
    rig_run(world_of(scene), 0.25f);
    assert_int_equal(rig_read(world_of(scene), kart).input.buttons,
                     KW_BUTTON_DRIFT | KW_BUTTON_GEAR_DOWN);
    rig_run(world_of(scene), 0.5f);
    assert_int_equal(rig_read(world_of(scene), kart).input.buttons, KW_BUTTON_GEAR_UP);
    kw_scene_destroy(scene);
}

static kw_status call_by_hand(kw_world *world, int tick, kw_error *error) {
    kw_blast_def blast = kw_blast_defaults();
    blast.radius = 500.0f;
    kw_input input = {.throttle = 1.0f};
    switch (tick) {
    case 30:
        return kw_vehicle_boost(world, kart, 2.0f, error);
    case 60:
        return kw_vehicle_add_modifier(world, kart, &(kw_modifier){4, 3.0f, 0.5f, 1.0f, 1.0f},
                                       error);
    case 90:
        KW_TRY(kw_vehicle_spin_out(world, kart, 1.0f, -2, error));
        return kw_vehicle_knock_up(world, kart, 2.0f, error);
    case 120:
        return kw_vehicle_set_gravity(world, kart, &(kw_vec3){0.0f, -3.0f, 0.0f}, error);
    case 150:
        return kw_vehicle_set_gravity(world, kart, NULL, error);
    case 180:
        KW_TRY(kw_vehicle_respawn(world, kart, error));
        return kw_vehicle_set_input(world, kart, &input, error);
    case 210:
        return kw_world_blast(world, &blast, (kw_point){5.0, 0.0, 0.0}, NULL, 0, NULL, error);
    default:
        return KW_OK;
    }
}

#define KART \
    "'bodies': [" FLOOR "], 'vehicles': [{'position': [0, 0.5, 0], 'inputs': [{'throttle': 1}]"

TEST(timed_effects_and_blasts_do_what_the_calls_do) {
    kw_scene *plain = must_parse(KART "}]");
    kw_scene *timed =
        must_parse(KART ", 'effects': [{'time': 0.5, 'boost': 2},"
                        "{'time': 1, 'modifier': {'id': 4, 'seconds': 3, 'top_speed': 0.5}},"
                        "{'time': 1.5, 'spin_out': {'turns': -2}, 'knock_up': 2},"
                        "{'time': 2, 'gravity': [0, -3, 0]}, {'time': 2.5, 'gravity': null},"
                        "{'time': 3, 'respawn': true}]}],"
                        "'blasts': [{'time': 3.5, 'position': [5, 0, 0], 'radius': 500}]");
    for (int tick = 0; tick < 240; tick++) {
        assert_ok(call_by_hand(world_of(plain), tick, &error));
        rig_step(world_of(plain));
        rig_step(world_of(timed));
        assert_int_equal(kw_world_hash(world_of(timed)), kw_world_hash(world_of(plain)));
    }
    kw_scene_destroy(plain);
    kw_scene_destroy(timed);
}

TEST(the_example_names_its_shells_owner_and_target_and_saves_to_the_same_run) {
    static char text[1 << 18];
    kw_scene *scene = NULL;
    assert_ok((scene = kw_scene_load(SCENES "/items.json", NULL, &error), error.status));
    kw_scene_actor shell;
    kw_item_def item;
    assert_ok(kw_scene_read_actor(scene, 4, &shell, &error));
    assert_ok(kw_body_get_item(world_of(scene), shell.body, &item, &error));
    assert_string_equal(kw_scene_name(scene, item.owner), "rival");
    assert_string_equal(kw_scene_name(scene, item.target), "kart");
    rig_run(world_of(scene), 0.25f);
    for (int32_t style = KW_SAVE_OVERRIDES; style <= KW_SAVE_WHOLE; style++) {
        size_t size = 0;
        assert_ok(kw_scene_save(scene, style, NULL, text, sizeof text, &size, &error));
        kw_scene *copy = NULL;
        assert_ok((copy = kw_scene_parse(text, strlen(text), SCENES "/copy.json", NULL, &error),
                   error.status));
        rig_run(world_of(copy), 0.25f);
        assert_int_equal(kw_world_hash(world_of(copy)), kw_world_hash(world_of(scene)));
        kw_scene_destroy(copy);
    }
    // The kart enters the pad, and later the shell.
    rig_run(world_of(scene), 8.6f);
    assert_int_equal(rig_count_events(world_of(scene), KW_EVENT_ENTER), 2);
    kw_scene_destroy(scene);
}

TEST(mistakes_are_refused_by_their_path) {
    static const char *const cases[][2] = {
        {"'surfaces': [{'id': 2}, {}]", "surfaces[1] has the id 2"},
        {"'surfaces': [{'grip': 11}]", "surfaces[0].grip"},
        {"'surfaces': [{}, {'material': 'bords'}], 'bodies': [{'mesh': 'ramp.obj'}]",
         "surfaces[1].material"},
        {"'surfaces': [{'material': 'a'}, {'material': 'a'}]", "no other surface"},
        {"'vehicles': [{'inputs': [{'buttons': ['drif']}]}]", "buttons[0]"},
        {"'vehicles': [{'inputs': [{'buttons': -1}]}]", "buttons"},
        {"'vehicles': [{'effects': [{'spin_out': {'turns': 5}}]}]", "spin_out.turns is 5"},
        {"'vehicles': [{'effects': [{'gravity': [0, 1e9, 0]}]}]", "effects[0].gravity"},
        {"'vehicles': [{'effects': [{'time': 2}, {'time': 1}]}]", "effects[1].time"},
        {"'vehicles': [{'effects': [{'bost': 2}]}]", "the nearest is \"boost\""},
        {"'bodies': [{'sphere': 1, 'item': {'owner': 'nobody'}}]", "bodies[0].item.owner"},
        {"'blasts': [{'radius': 0}]", "blasts[0].radius"},
    };
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        assert_refused(parse(cases[i][0], &error), KW_ERROR_FORMAT, cases[i][1]);
    }
    assert_refused(parse("'bodies': [{'sphere': 1, 'item': {'hug': {'height': 1}}}]", &error),
                   KW_ERROR_ARGUMENT, "bodies[0].item: hug.height");
    assert_refused(parse("'blasts': [{'position': [1e9, 0, 0]}]", &error), KW_ERROR_ARGUMENT,
                   "blasts[0].position");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_surface_goes_by_id_or_by_material_unless_the_mesh_has_its_own),
        cmocka_unit_test(buttons_go_by_name_or_by_number),
        cmocka_unit_test(timed_effects_and_blasts_do_what_the_calls_do),
        cmocka_unit_test(the_example_names_its_shells_owner_and_target_and_saves_to_the_same_run),
        cmocka_unit_test(mistakes_are_refused_by_their_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
