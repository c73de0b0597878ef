// Water, buoyancy and pilots in scene files.
#include "support/check.h"

#include "kartwheel/kartwheel.h"
#include "kartwheel/scene.h"

#include <stdio.h>
#include <string.h>

// `keys` follow the version and the seconds, with ' for ".
static kw_scene *parse(const char *keys, kw_error *error) {
    char text[1024];
    (void)snprintf(text, sizeof text, "{'version': 1, 'seconds': 1, %s}", keys);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return kw_scene_parse(text, strlen(text), NULL, NULL, error);
}

TEST(a_list_of_waters_is_loaded_and_saved_as_the_game_has_left_it) {
    kw_scene *scene = parse("'water': [{}, {'level': 7, 'width': 4, 'length': 4}]", NULL);
    kw_scene_info info;
    assert_ok(kw_scene_read(scene, &info, &error));
    kw_water_sample pool;
    assert_ok(kw_world_sample_water(info.world, 0.0, &(kw_point){1, 0, 1}, 1, &pool, &error));
    assert_near(pool.point.y, 7.0, 0.0);

    kw_water_def def;
    assert_ok(kw_water_get_def(info.world, pool.water, &def, &error));
    def.level = 2.5;
    assert_ok(kw_water_set_def(info.world, pool.water, &def, &error));
    char text[1024];
    assert_ok(kw_scene_save(scene, KW_SAVE_OVERRIDES, NULL, text, sizeof text, NULL, &error));
    assert_non_null(strstr(text, "\"level\": 2.5"));
    kw_scene_destroy(scene);
}

TEST(faults_are_refused_by_key) {
    static const char *const faults[][2] = {
        {"'water': {'waves': [{'wavelength': 0}]}", "water.waves[0].wavelength"},
        {"'water': [{}, {'waves': [{'steepness': 0.6}, {'steepness': 0.6}]}]", "adds up to 1.2"},
        {"'bodies': [{'box': [1, 1, 1], 'buoyancy': {'rest_height': 2}}]", "buoyancy.rest_height"},
        {"'vehicles': [{'pilot': {}}]", "needs a \"route\""},
        {"'route': {'waypoints': [[0, 0, 0]]}", "route.waypoints"},
        {"'route': {'waypoints': [[0, 0, 0], [1, 2]]}", "route.waypoints[1]"},
    };
    for (size_t i = 0; i < KW_COUNT_OF(faults); i++) {
        assert_refused(parse(faults[i][0], &error), KW_ERROR_FORMAT, faults[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_of_waters_is_loaded_and_saved_as_the_game_has_left_it),
        cmocka_unit_test(faults_are_refused_by_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
