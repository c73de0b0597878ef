#include "support/races.h"

#include <stdlib.h>

#define TICK_HZ 60.0

bool races_run_long(void) {
    return getenv("KARTWHEEL_LONG") != NULL; // NOLINT(concurrency-mt-unsafe)
}

static void on_tick(void *context, kw_world *world, uint64_t tick) {
    race *r = context;
    if (tick == r->watched_tick) {
        r->watched_hash = kw_world_hash(world);
    }
    kw_error error = {0};
    kw_vehicle_state field[MAX_RACERS];
    for (uint32_t i = 0; i < r->count; i++) {
        kw_vehicle_read(world, r->vehicles[i], &field[i], &error);
    }
    for (uint32_t i = 0; i < r->count; i++) {
        kw_driver *driver = &r->racers.drivers[i];
        kw_progress *progress = &r->racers.progress[i];
        kw_input input = {0};
        kw_progress_update(progress, r->track, field[i].pose.position, (double)tick / TICK_HZ,
                           &error);
        kw_driver_update(driver, r->track, field, r->count, i, (float)(1.0 / TICK_HZ), &input,
                         &error);
        kw_vehicle_set_input(world, r->vehicles[i], &input, &error);
        r->longest_lost = kw_max(r->longest_lost, progress->laps == 0 ? driver->lost_time : 0.0f);
    }
    check_ok(error.status, &error, __FILE__, __LINE__);
}

void add_road(kw_world *world, const kw_track *track) {
    kw_road_def road_def = kw_road_defaults();
    kw_road *road = kw_road_create(track, &road_def, NULL);
    assert_non_null(road);
    kw_geometry *mesh = kw_mesh_create(&road->mesh, NULL, NULL);
    kw_body_def body = kw_body_defaults();
    body.shape = kw_shape_geometry(mesh);
    assert_ok((kw_body_create(world, &body, &road->pose, &error), error.status));
    kw_geometry_release(mesh);
    kw_road_destroy(road);
}

// The quicker start behind, so that there is passing to do.
static void add_racer(race *r, int32_t preset, uint32_t slot) {
    kw_vehicle_def def = kw_vehicle_preset(preset);
    float resting_height = def.suspension.ride_height + def.chassis.size.y / 2.0f;
    kw_pose pose;
    assert_ok(kw_track_grid(r->track, slot, def.chassis.size.z, resting_height, &pose, &error));
    assert_ok((r->vehicles[slot] = kw_vehicle_create(r->world, &def, &pose, &error), error.status));
    kw_driver_def driver = kw_driver_defaults(&def);
    driver.seed = slot;
    driver.pace = 1.0f - 0.02f * (float)(r->count - 1 - slot);
    assert_ok(kw_driver_start(&r->racers.drivers[slot], &driver, r->track, pose.position, &error));
    assert_ok(
        kw_progress_start(&r->racers.progress[slot], NULL, r->track, pose.position, 0.0, &error));
}

void race_begin(race *r, kw_track *track, int32_t preset, uint32_t count) {
    *r = (race){.track = track, .count = count};
    kw_world_def def = kw_world_defaults();
    def.on_tick = on_tick;
    def.tick_context = r;
    r->world = kw_world_create(&def, NULL);
    add_road(r->world, track);
    for (uint32_t slot = 0; slot < count; slot++) {
        add_racer(r, preset, slot);
    }
}

void race_retune(race *r, uint32_t racer, const kw_vehicle_def *def) {
    assert_ok(kw_vehicle_set_def(r->world, r->vehicles[racer], def, &error));
    r->racers.drivers[racer].def = kw_driver_defaults(def);
}

void race_end(race *r) {
    kw_world_destroy(r->world);
    kw_track_destroy(r->track);
}

static void count_hits(race *r) {
    for (kw_event event; kw_world_poll_events(r->world, &event, 1) == 1;) {
        r->boosts += event.type == KW_EVENT_BOOST;
        if (event.type == KW_EVENT_COLLISION) {
            ++*(event.target.vehicle.generation != 0 ? &r->rival_hits : &r->wall_hits);
        }
    }
}

double race_one_lap(race *r) {
    double slowest = 0.0;
    for (uint32_t i = 0; i < r->count; i++) {
        const kw_progress *progress = &r->racers.progress[i];
        while (progress->laps == 0) {
            assert_ok(kw_world_step(r->world, &error));
            count_hits(r);
            assert_at_most(r->longest_lost, 20.0);
        }
        slowest = fmax(slowest, progress->last_lap);
    }
    return slowest;
}
