// Real circuits, which are not part of the project: KARTWHEEL_CIRCUITS names their folder.
#include "support/races.h"

#include "kartwheel/centerline.h"

#include <stdio.h>
#include <stdlib.h>

static const char *folder;

static void assert_eight_karts_lap(const char *name, uint32_t bridges) {
    char path[4096];
    assert_in_range(snprintf(path, sizeof path, "%s/%s.csv", folder, name), 1, sizeof path - 1);
    kw_centerline *line = NULL;
    assert_ok((line = kw_centerline_load(path, NULL, &error), error.status));
    assert_true(line->track.closed);
    line->track.bridge_clearance = 5.0f;
    race r;
    race_begin(&r, kw_track_create(&line->track, NULL, NULL), KW_PRESET_KART, MAX_RACERS);
    kw_centerline_destroy(line);
    assert_int_equal(info_of(r.track).bridges, bridges);
    double flat_out = info_of(r.track).length / kw_vehicle_preset(KW_PRESET_KART).drive.top_speed;
    assert_between(race_one_lap(&r), flat_out, 1.5 * flat_out);
    assert_int_equal(r.wall_hits, 0);
    race_end(&r);
}

TEST(eight_karts_lap_monza) {
    assert_eight_karts_lap("Monza", 0);
}

TEST(eight_karts_lap_the_norisring) {
    assert_eight_karts_lap("Norisring", 0);
}

TEST(eight_karts_lap_spa) {
    assert_eight_karts_lap("Spa", 0);
}

TEST(eight_karts_lap_suzuka_over_a_bridge) {
    assert_eight_karts_lap("Suzuka", 1);
}

int main(void) {
    folder = getenv("KARTWHEEL_CIRCUITS");
    if (folder == NULL) {
        puts("Skipped: set KARTWHEEL_CIRCUITS to a folder of centre lines.");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_karts_lap_monza),
        cmocka_unit_test(eight_karts_lap_the_norisring),
        cmocka_unit_test(eight_karts_lap_spa),
        cmocka_unit_test(eight_karts_lap_suzuka_over_a_bridge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
