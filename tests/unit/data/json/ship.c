#include "support/ships.h"

#include "kartwheel/json.h"

#include <string.h>

static const char sled[] =
    "{\"version\": 1, \"preset\": \"starfighter\", \"tuning\": {"
    " \"repulsor\": {\"height\": 3},"
    " \"tweaks\": [{\"set\": \"low\", \"setting\": \"repulsor.height\", \"value\": 0.5, "
    "\"multiply\": true}],"
    " \"behaviors\": [{\"type\": \"blend\", \"parameter\": \"brake\", \"span\": [0, 1]},"
    "                 {\"depth\": 1, \"type\": \"repulsor\"},"
    "                 {\"depth\": 1, \"type\": \"repulsor\", \"set\": \"low\"}],"
    " \"parts\": [{\"name\": \"sled\", \"mass\": 70, \"turn_deg\": [0, 90, 0],"
    "              \"capsules\": [{\"to\": [0, 0, 2], \"radius\": 0.3}]}]}}";

static kw_tuning *parse(const char *text, size_t size) {
    kw_tuning *tuning = NULL;
    assert_ok((tuning = kw_tuning_parse(text, size, NULL, &error), error.status));
    return tuning;
}

static void assert_flies_as_the_sled(const kw_tuning *tuning) {
    flight f = {rig_world(60.0f), {0}};
    rig_floor(f.world);
    kw_pose pose = kw_pose_at(0.0, 3.5, 0.0, 0.0f);
    assert_ok((f.ship = kw_tuning_spawn(tuning, f.world, &pose, &error), error.status));
    assert_near(flight_state(f).mass, 70.0, 0.0);
    assert_near3(flight_state(f).center_of_mass, KW_LEFT, 1e-5);
    assert_near(flight_run(f, (kw_input){0}, 3.0f).pose.position.y, 3.0, 0.002);
    assert_near(flight_run(f, (kw_input){.brake = 1.0f}, 3.0f).pose.position.y, 1.5, 0.002);
    kw_world_destroy(f.world);
}

TEST(a_file_s_lists_replace_the_preset_s_and_survive_saving) {
    enum {
        ROOM = 1 << 18
    };
    kw_tuning *tuning = parse(sled, strlen(sled));
    assert_flies_as_the_sled(tuning);
    char *text = test_malloc(ROOM);
    for (int32_t style = KW_SAVE_OVERRIDES; style <= KW_SAVE_WHOLE; style++) {
        size_t size = 0;
        assert_ok(kw_tuning_save(tuning, style, text, ROOM, &size, &error));
        kw_tuning *again = parse(text, size);
        assert_flies_as_the_sled(again);
        kw_tuning_destroy(again);
    }
    test_free(text);
    kw_tuning_destroy(tuning);
}

TEST(a_fault_in_a_list_names_its_item) {
    static const char text[] = "{\"version\": 1, \"preset\": \"skimmer\", \"tuning\": "
                               "{\"behaviors\": [{\"type\": \"align\", \"set\": \"flihgt\"}]}}";
    assert_refused(kw_tuning_parse(text, strlen(text), NULL, &error), KW_ERROR_FORMAT,
                   "behaviors[0].set is \"flihgt\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_s_lists_replace_the_preset_s_and_survive_saving),
        cmocka_unit_test(a_fault_in_a_list_names_its_item),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
