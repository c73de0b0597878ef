// Boats, a submarine, an amphibian and planes with pilots, among crates on steep waves, far from
// the origin.
#include "determinism/scene.h"

#include "kartwheel/pilot.h"

enum {
    CRAFT = 8,
    PRESETS = 4,
    CRATES = 16,
    TICKS = 360
};

static const double far = 50000.0;

typedef struct fleet {
    kw_vehicle vehicles[CRAFT];
    kw_pilot pilots[CRAFT];
} fleet;

static kw_status add_sea(kw_world *world, kw_error *error) {
    kw_water_def def = kw_water_defaults();
    def.current = (kw_vec2){0.4f, -0.2f};
    def.wave_count = 5;
    for (uint32_t i = 0; i < def.wave_count; i++) {
        float n = (float)(i + 1);
        def.waves[i] = (kw_wave){0.9f / n, 35.0f / n, 2.2f * n, 0.17f, 0.0f, n};
    }
    return kw_water_create(world, &def, error).generation != 0 ? KW_OK : error->status;
}

static kw_status build(kw_world *world, void *context, kw_error *error) {
    fleet *f = context;
    KW_TRY(add_sea(world, error));
    kw_body_def crate = kw_body_defaults();
    crate.motion = KW_MOTION_DYNAMIC;
    kw_buoyancy_def buoyancy = kw_buoyancy_defaults();
    for (int i = 0; i < CRATES; i++) {
        kw_body body;
        buoyancy.rest_height = (float)(i + 1) / CRATES;
        KW_TRY(scene_add_body(world, &crate, kw_pose_at(far + 3.0 * i, i % 5 - 2, 15.0, (float)i),
                              &body, error));
        KW_TRY(kw_body_set_buoyancy(world, body, &buoyancy, error));
    }
    for (int i = 0; i < CRAFT; i++) {
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_SPEEDBOAT + i % PRESETS);
        kw_pose pose = kw_pose_at(far + 6.0 * i, def.aircraft.enabled ? 40.0 : 1.0 + i, 0.0, 0.0f);
        f->vehicles[i] = kw_vehicle_create(world, &def, &pose, error);
        KW_TRY(kw_body_set_velocity(world, kw_vehicle_body(world, f->vehicles[i], error),
                                    kw_v3(0.0f, 0.0f, 12.0f), kw_v3(1.0f, 0.5f, (float)i), error));
        KW_TRY(kw_pilot_start(&f->pilots[i], NULL, pose.position, error));
    }
    return KW_OK;
}

static kw_status steer(kw_world *world, void *context, uint32_t tick, kw_error *error) {
    // The waypoints' height for each preset.
    static const double heights[PRESETS] = {0.0, -9.0, 0.0, 60.0};
    (void)tick;
    fleet *f = context;
    kw_vehicle_state field[CRAFT];
    for (int i = 0; i < CRAFT; i++) {
        KW_TRY(kw_vehicle_read(world, f->vehicles[i], &field[i], error));
    }
    for (uint32_t i = 0; i < CRAFT; i++) {
        double y = heights[i % PRESETS];
        const kw_waypoint waypoints[] = {{{far + 20.0, y, 60.0}, 6.0f},
                                         {{far - 40.0, y, 20.0}, 6.0f}};
        kw_input input;
        KW_TRY(kw_pilot_update(&f->pilots[i], &(kw_route){waypoints, 2, 1}, field, CRAFT, i,
                               1.0f / 60.0f, &input, error));
        KW_TRY(kw_vehicle_set_input(world, f->vehicles[i], &input, error));
    }
    return KW_OK;
}

kw_status play_scene(const scene_host *host, kw_hasher *hasher, kw_error *error) {
    fleet f;
    return play_world(host, &(world_scene){build, steer, &f, TICKS}, hasher, error);
}
