// Four drivers, each with a camera, on a banked figure of eight, with a bridge raised where it
// crosses.
#include "determinism/scene.h"

#include "kartwheel/camera.h"
#include "kartwheel/kartwheel.h"
#include "kartwheel/race.h"

enum {
    POINTS = 24,
    RACERS = 4,
    TICKS = 600
};

typedef struct racer {
    kw_vehicle vehicle;
    kw_driver driver;
    kw_progress progress;
    kw_camera camera;
} racer;

static kw_track *make_track(kw_error *error) {
    kw_track_point points[POINTS];
    for (int i = 0; i < POINTS; i++) {
        float angle = KW_TAU * (float)i / POINTS;
        kw_point at = {70.0f * kw_cos(angle), 0.0, 35.0f * kw_sin(2.0f * angle)};
        points[i] = (kw_track_point){at, 5.0f, 6.0f, 0.1f * kw_cos(angle)};
    }
    kw_track_def def = kw_track_defaults();
    def.points = points;
    def.point_count = POINTS;
    def.bridge_clearance = 4.0f;
    return kw_track_create(&def, NULL, error);
}

static kw_status add_road(kw_world *world, const kw_track *track, kw_error *error) {
    kw_road_def def = kw_road_defaults();
    kw_road *road = kw_road_create(track, &def, error);
    kw_geometry *mesh = road != NULL ? kw_mesh_create(&road->mesh, NULL, error) : NULL;
    kw_body_def body = kw_body_defaults();
    body.shape = kw_shape_geometry(mesh);
    bool made = mesh != NULL && kw_body_create(world, &body, &road->pose, error).generation != 0;
    kw_geometry_release(mesh);
    kw_road_destroy(road);
    return made ? KW_OK : error->status;
}

static kw_status add_racer(kw_world *world, const kw_track *track, uint32_t slot, racer *it,
                           kw_error *error) {
    kw_vehicle_def def = kw_vehicle_preset(slot == 0 ? KW_PRESET_BUGGY : KW_PRESET_KART);
    kw_driver_def driver = kw_driver_defaults(&def);
    kw_pose pose;
    KW_TRY(kw_track_grid(track, slot, 4.0f, 1.0f, &pose, error));
    it->vehicle = kw_vehicle_create(world, &def, &pose, error);
    driver.seed = slot;
    driver.skill = 1.0f - 0.1f * (float)(RACERS - 1 - slot);
    kw_camera_def camera = kw_camera_defaults(def.chassis.size);
    KW_TRY(kw_camera_start(&it->camera, &camera, world, it->vehicle, error));
    KW_TRY(kw_driver_start(&it->driver, &driver, track, pose.position, error));
    return kw_progress_start(&it->progress, NULL, track, pose.position, 0.0, error);
}

static kw_status run_tick(kw_world *world, const kw_track *track, racer *racers, int tick,
                          kw_error *error) {
    kw_vehicle_state field[RACERS];
    for (uint32_t i = 0; i < RACERS; i++) {
        KW_TRY(kw_vehicle_read(world, racers[i].vehicle, &field[i], error));
    }
    for (uint32_t i = 0; i < RACERS; i++) {
        racer *it = &racers[i];
        kw_input input;
        KW_TRY(kw_camera_update(&it->camera, world, error));
        KW_TRY(
            kw_progress_update(&it->progress, track, field[i].pose.position, tick / 60.0, error));
        KW_TRY(kw_driver_update(&it->driver, track, field, RACERS, i, 1.0f / 60.0f, &input, error));
        KW_TRY(kw_vehicle_set_input(world, it->vehicle, &input, error));
    }
    return kw_world_step(world, error);
}

static kw_status race(kw_world *world, const kw_track *track, kw_hasher *hasher, kw_error *error) {
    racer racers[RACERS];
    KW_TRY(add_road(world, track, error));
    for (uint32_t slot = 0; slot < RACERS; slot++) {
        KW_TRY(add_racer(world, track, slot, &racers[slot], error));
    }
    for (int tick = 0; tick < TICKS; tick++) {
        KW_TRY(run_tick(world, track, racers, tick, error));
        kw_hash_add(hasher, &racers[tick % RACERS].progress.distance, sizeof(double));
        kw_hash_add(hasher, &racers[tick % RACERS].camera.last.now, sizeof(kw_camera_rig));
    }
    uint64_t hash = kw_world_hash(world);
    kw_hash_add(hasher, &hash, sizeof hash);
    return KW_OK;
}

kw_status play_scene(const scene_host *host, kw_hasher *hasher, kw_error *error) {
    kw_world *world = scene_create_world(host, error);
    kw_track *track = make_track(error);
    kw_status status =
        world != NULL && track != NULL ? race(world, track, hasher, error) : error->status;
    kw_track_destroy(track);
    kw_world_destroy(world);
    return status;
}
