// A lap with a driver and a camera, and a pilot.
#include "program.h"

static const float tick_seconds = 1.0f / 60;

static kw_track *make_track(void) {
    const kw_point corners[] = {{0, 0, 0}, {40, 0, 40}, {80, 0, 0}, {40, 0, -40}};
    kw_track_point points[4];
    for (int i = 0; i < 4; i++) {
        points[i] = (kw_track_point){.position = corners[i], .left = 7, .right = 7};
    }
    kw_track_def def = kw_track_defaults();
    def.points = points;
    def.point_count = 4;
    return kw_track_create(&def, NULL, &error);
}

static void survey(const kw_track *track) {
    kw_track_info info;
    OK(kw_track_read(track, &info, &error));
    NEAR(info.length, 240, 15);
    kw_track_place place;
    kw_pose pose;
    OK(kw_track_at(track, 30, &place, &error));
    NEAR(place.left, 7, 1e-3);
    OK(kw_track_pose(track, 30, 2, 0, &pose, &error));
    OK(kw_track_locate(track, pose.position, NULL, &place, &error));
    NEAR(place.offset, 2, 0.05);
    uint32_t lines;
    kw_drawer drawer = counting_drawer(&lines);
    OK(kw_track_draw(track, &drawer, &error));
    EXPECT(lines > 0);
    kw_road_def def = kw_road_defaults();
    kw_road *road = kw_road_create(track, &def, &error);
    EXPECT(road != NULL && road->mesh.triangle_count > 0);
    kw_road_destroy(road);
}

static void drive_a_lap(kw_world *world, kw_vehicle kart, const kw_track *track) {
    kw_pose grid;
    OK(kw_track_grid(track, 0, 4, 0.5f, &grid, &error));
    OK(kw_vehicle_reset(world, kart, &grid, &error));
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_driver_def driver_def = kw_driver_defaults(&def);
    kw_progress_def progress_def = kw_progress_defaults();
    progress_def.laps = 1;
    kw_driver driver;
    kw_progress progress;
    OK(kw_driver_start(&driver, &driver_def, track, grid.position, &error));
    OK(kw_progress_start(&progress, &progress_def, track, grid.position, 0, &error));
    for (int tick = 0; tick < 3600 && !progress.finished; tick++) {
        kw_vehicle_state state = read_vehicle(world, kart);
        kw_input input;
        OK(kw_progress_update(&progress, track, state.pose.position, tick / 60.0, &error));
        OK(kw_driver_update(&driver, track, &state, 1, 0, tick_seconds, &input, &error));
        OK(kw_vehicle_set_input(world, kart, &input, &error));
        run(world, 1);
    }
    kw_standing standing;
    OK(kw_race_standings(track, &progress, 1, &standing, &error));
    EXPECT(progress.finished && standing.gap == 0);
}

static void follow(const kw_world *world, kw_vehicle kart) {
    kw_camera_def def = kw_camera_defaults((kw_vec3){1, 1, 2});
    def.distance = 6;
    def.height = 2;
    kw_camera camera;
    kw_camera_view view;
    OK(kw_camera_start(&camera, &def, world, kart, &error));
    OK(kw_camera_update(&camera, world, &error));
    OK(kw_camera_read(&camera, world, &view, &error));
    NEAR(view.distance, 6.3, 1);
}

static void steer_for_a_waypoint(kw_vehicle_state state) {
    kw_waypoint to_the_right = {.position = {-100, 0, 100}, .radius = 5};
    kw_route route = {.waypoints = &to_the_right, .count = 1};
    kw_pilot_def def = kw_pilot_defaults();
    kw_pilot pilot;
    kw_input input;
    OK(kw_pilot_start(&pilot, &def, state.pose.position, &error));
    OK(kw_pilot_update(&pilot, &route, &state, 1, 0, tick_seconds, &input, &error));
    EXPECT(input.throttle > 0 && input.steer > 0);
}

void use_race(void) {
    kw_world *world = flat_world();
    kw_vehicle kart = add_kart(world, 0);
    steer_for_a_waypoint(read_vehicle(world, kart));
    kw_track *track = make_track();
    survey(track);
    drive_a_lap(world, kart, track);
    follow(world, kart);
    kw_track_destroy(track);
    kw_world_destroy(world);
}
