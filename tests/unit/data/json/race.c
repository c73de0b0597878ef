#include "support/check.h"

#include "kartwheel/scene_race.h"

#include <stdio.h>
#include <string.h>

#define STAGE "'track': {'closed': false, 'points': [[0, 0, 0, 6, 6], [0, 0, 400, 6, 6]]"

// `keys` follow the version and the seconds, with ' for ".
static kw_scene *parse(const char *keys, kw_error *error) {
    char text[1024];
    (void)snprintf(text, sizeof text, "{'version': 1, 'seconds': 1, %s}", keys);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return kw_scene_parse(text, strlen(text), NULL, NULL, error);
}

TEST(a_scene_times_its_vehicles_bends_its_line_and_keeps_a_camera_behind_one) {
    kw_scene *scene = NULL;
    assert_ok(
        (scene = parse(
             STAGE
             ", 'checkpoints': [[0, 0, 200]], 'line': [[-3, 0, 220]]}, 'race': {},"
             "'vehicles': [{'name': 'slow', 'preset': 'kart', 'grid': 0, 'driver': {'skill': 0}},"
             "{'name': 'quick', 'preset': 'kart', 'grid': 1, 'driver': {}, 'camera': {'distance': "
             "9}}]",
             &error),
         error.status));
    kw_scene_info info;
    kw_scene_racer first, second;
    kw_scene_actor quick;
    assert_ok(kw_scene_read(scene, &info, &error));
    assert_ok(kw_scene_read_racer(scene, 1, &second, &error));
    assert_string_equal(second.name, "quick");
    uint32_t actor = second.standing.racer;
    do {
        assert_ok(kw_world_step(info.world, &error));
        assert_ok(kw_scene_read_actor(scene, actor, &quick, &error));
    } while (quick.pose.position.z < 220.0);
    assert_near(quick.pose.position.x, -3.0, 0.3);
    kw_camera_view view;
    assert_ok(kw_camera_read(kw_scene_camera(scene, quick.vehicle), info.world, &view, &error));
    assert_near(quick.pose.position.z - view.pose.position.z, 9.0, 0.2);

    for (int tick = 0; tick < 600; tick++) {
        assert_ok(kw_world_step(info.world, &error));
    }
    assert_ok(kw_scene_read_racer(scene, 0, &first, &error));
    assert_ok(kw_scene_read_racer(scene, 1, &second, &error));
    assert_string_equal(first.name, "quick");
    assert_true(second.progress.finished);
    assert_near(first.progress.last_lap - first.progress.splits[0], (340.0 - 200.0) / 26.0, 0.05);
    assert_near(second.standing.gap, second.progress.last_lap - first.progress.last_lap, 1e-9);
    assert_refused(kw_scene_read_racer(scene, 2, &first, &error), KW_ERROR_ARGUMENT, "2 racers");
    assert_null(kw_scene_camera(scene, (kw_vehicle){0}));
    kw_scene_destroy(scene);
}

TEST(faults_in_a_race_are_named) {
    static const char *const cases[][2] = {
        {"'race': {}", "needs a \"track\""},
        {STAGE "}, 'race': {'laps': -1}", "laps"},
        {STAGE ", 'checkpoints': [[50, 0, 200]]}", "checkpoints[0] is 44 m off the road"},
        {STAGE ", 'ups': [[0, 1, 0]]}", "ups"},
        {STAGE ", 'ups': [[0, 0, 1], [0, 0, 1]]}", "ups[0] lies along the road"},
        {"'vehicles': [{'preset': 'kart', 'camera': {'mode': 'drone'}}]", "horizon"},
    };
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        kw_error error = {0};
        assert_null(parse(cases[i][0], &error));
        assert_non_null(strstr(error.message, cases[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_times_its_vehicles_bends_its_line_and_keeps_a_camera_behind_one),
        cmocka_unit_test(faults_in_a_race_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
