// A game in what C and C++ have in common: a driver takes a kart round one lap. However Kartwheel
// was built and linked, it prints the same line.
#include <kartwheel/kartwheel.h>
#include <kartwheel/race.h>

#ifdef GAME_READS_FILES
#include <kartwheel/centerline.h>
#endif

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TICK_HZ = 60,
    MOST_TICKS = 60 * TICK_HZ
};

static kw_error error;

static void require(int holds) {
    if (!holds) {
        (void)fprintf(stderr, "game: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static kw_track *make_track(void) {
    static const kw_track_point points[] = {{{40, 0, 0}, 6, 6, 0},
                                            {{0, 0, 30}, 6, 6, 0},
                                            {{-40, 0, 0}, 6, 6, 0},
                                            {{0, 0, -30}, 6, 6, 0}};
    kw_track_def def = kw_track_defaults();
    def.points = points;
    def.point_count = sizeof points / sizeof points[0];
    return kw_track_create(&def, NULL, &error);
}

#ifdef GAME_READS_FILES
static void read_a_file(void) {
    static const char text[] = "x,y,width\n40,0,12\n0,30,12\n-40,0,12\n0,-30,12\n";
    kw_centerline *line = kw_centerline_parse(text, sizeof text - 1, NULL, &error);
    require(line != NULL && line->track.point_count == 4);
    kw_centerline_destroy(line);
}
#endif

static void add_road(kw_world *world, const kw_track *track) {
    kw_road_def def = kw_road_defaults();
    kw_road *road = kw_road_create(track, &def, &error);
    require(road != NULL);
    kw_geometry *mesh = kw_mesh_create(&road->mesh, NULL, &error);
    require(mesh != NULL);
    kw_body_def body = kw_body_defaults();
    body.shape = kw_shape_geometry(mesh);
    require(kw_body_create(world, &body, &road->pose, &error).generation != 0);
    kw_geometry_release(mesh);
    kw_road_destroy(road);
}

// Returns the ticks that the lap took, or MOST_TICKS.
static int drive_a_lap(kw_world *world, const kw_track *track) {
    kw_pose start;
    require(kw_track_grid(track, 0, 4.0f, 1.0f, &start, &error) == KW_OK);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_vehicle kart = kw_vehicle_create(world, &def, &start, &error);
    require(kart.generation != 0);

    kw_driver_def driver_def = kw_driver_defaults(&def);
    kw_driver driver;
    kw_progress progress;
    require(kw_driver_start(&driver, &driver_def, track, start.position, &error) == KW_OK);
    require(kw_progress_start(&progress, NULL, track, start.position, 0.0, &error) == KW_OK);

    int tick = 0;
    for (; tick < MOST_TICKS && progress.laps == 0; tick++) {
        kw_vehicle_state state;
        kw_input input;
        double time = (double)tick / TICK_HZ;
        require(kw_vehicle_read(world, kart, &state, &error) == KW_OK);
        require(kw_progress_update(&progress, track, state.pose.position, time, &error) == KW_OK);
        require(kw_driver_update(&driver, track, &state, 1, 0, 1.0f / TICK_HZ, &input, &error) ==
                KW_OK);
        require(kw_vehicle_set_input(world, kart, &input, &error) == KW_OK);
        require(kw_world_step(world, &error) == KW_OK);
    }
    return tick;
}

int main(void) {
    require(kw_self_check(&error) == KW_OK);
#ifdef GAME_READS_FILES
    read_a_file();
#endif
    kw_world_def def = kw_world_defaults();
    def.tick_hz = TICK_HZ;
    kw_world *world = kw_world_create(&def, &error);
    require(world != NULL);
    kw_track *track = make_track();
    require(track != NULL);
    add_road(world, track);

    int ticks = drive_a_lap(world, track);
    printf("A lap in %d ticks, to the state %016" PRIx64 "\n", ticks, kw_world_hash(world));
    kw_track_destroy(track);
    kw_world_destroy(world);
    return ticks < MOST_TICKS ? EXIT_SUCCESS : EXIT_FAILURE;
}
