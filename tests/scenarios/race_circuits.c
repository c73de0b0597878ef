// Real circuits, from a folder that is not part of the project.
#include "support/races.h"

#include "kartwheel/centerline.h"

#include <stdio.h>

#define CIRCUIT(name) KW_TRACKS_DIR "/circuits/" name ".csv"

static void assert_eight_karts_lap(const char *path, uint32_t bridges) {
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

static void skip_unless_long(void) {
    if (!races_run_long()) {
        skip();
    }
}

TEST(eight_karts_lap_monza) {
    skip_unless_long();
    assert_eight_karts_lap(CIRCUIT("Monza"), 0);
}

TEST(eight_karts_lap_the_norisring) {
    assert_eight_karts_lap(CIRCUIT("Norisring"), 0);
}

TEST(eight_karts_lap_spa) {
    skip_unless_long();
    assert_eight_karts_lap(CIRCUIT("Spa"), 0);
}

TEST(eight_karts_lap_suzuka_over_a_bridge) {
    skip_unless_long();
    assert_eight_karts_lap(CIRCUIT("Suzuka"), 1);
}

int main(void) {
    FILE *probe = fopen(CIRCUIT("Monza"), "rb");
    if (probe == NULL) {
        puts("Skipped: there are no circuits in " KW_TRACKS_DIR);
        return EXIT_SKIPPED;
    }
    (void)fclose(probe);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_karts_lap_monza),
        cmocka_unit_test(eight_karts_lap_the_norisring),
        cmocka_unit_test(eight_karts_lap_spa),
        cmocka_unit_test(eight_karts_lap_suzuka_over_a_bridge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
