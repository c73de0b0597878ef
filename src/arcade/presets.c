#include "arcade/craft.h"
#include "dynamics/body_def.h"
#include "vehicle/landing.h"

#include "vehicle/conditions.h"

#include "kartwheel/arcade.h"

static kw_drift_def usual_drift(float tight_radius) {
    return (kw_drift_def){.enabled = 1,
                          .hop_height = 0.2f,
                          .min_speed = 10.0f,
                          .tight_radius = tight_radius,
                          .wide_radius = 5.0f * tight_radius,
                          .angle = 0.5f,
                          .tiers = {{0.8f, 0.5f}, {1.8f, 1.0f}, {3.0f, 1.6f}}};
}

static kw_vehicle_def kart(void) {
    return (kw_vehicle_def){
        .mass = 180.0f,
        .chassis = {.size = {1.3f, 0.4f, 2.0f}, .center_of_mass = {0, -0.1f, 0}, .friction = 0.2f},
        .drive = {.top_speed = 26.0f,
                  .time_to_top_speed = 3.5f,
                  .curve = {4, {{0.0f, 0.0f}, {0.2f, 0.45f}, {0.55f, 0.82f}, {1.0f, 1.0f}}},
                  .reverse_speed = 8.0f,
                  .time_to_reverse_speed = 1.5f,
                  .time_to_stop = 1.4f,
                  .coasting = 2.5f,
                  .overspeed_time = 1.5f,
                  .hill_effect = 0.5f},
        .steering = {.turn_radius = {3, {{0.0f, 4.0f}, {10.0f, 6.0f}, {26.0f, 27.0f}}},
                     .time_to_full_turn = 0.15f,
                     .curve = {3, {{0.0f, 0.0f}, {0.4f, 0.65f}, {1.0f, 1.0f}}},
                     .pivot = -0.3f},
        .tires = {.grip = 2.3f, .drift_angle = 0.2f},
        .drift = usual_drift(16.0f),
        .engine = {.gears = 1, .idle_rpm = 2000.0f, .max_rpm = 11000.0f},
        .suspension =
            {.mounts = {{0.62f, 0.72f}, {-0.62f, 0.72f}, {0.62f, -0.72f}, {-0.62f, -0.72f}},
             .wheel_radius = 0.25f,
             .wheel_width = 0.22f,
             .ride_height = 0.22f,
             .travel = 0.26f,
             .frequency = 2.5f,
             .damping = 0.6f,
             .rebound_damping = 1.0f,
             .probe = KW_PROBE_RAY},
        .righting = {.enabled = 1, .delay = 0.3f, .time = 0.6f},
        .visual = {.lean = 0.03f, .squat = 0.025f, .frequency = 3.5f},
    };
}

static kw_vehicle_def buggy(void) {
    return (kw_vehicle_def){
        .mass = 900.0f,
        .chassis = {.size = {1.8f, 0.7f, 3.4f}, .center_of_mass = {0, -0.2f, 0}, .friction = 0.2f},
        .drive = {.top_speed = 34.0f,
                  .time_to_top_speed = 5.0f,
                  .curve = {3, {{0.0f, 0.0f}, {0.5f, 0.66f}, {1.0f, 1.0f}}},
                  .reverse_speed = 10.0f,
                  .time_to_reverse_speed = 2.0f,
                  .time_to_stop = 2.4f,
                  .coasting = 2.0f,
                  .overspeed_time = 2.5f,
                  .hill_effect = 0.7f},
        .steering = {.turn_radius = {3, {{0.0f, 6.0f}, {12.0f, 9.0f}, {34.0f, 48.0f}}},
                     .time_to_full_turn = 0.25f,
                     .curve = {2, {{0.0f, 0.0f}, {1.0f, 1.0f}}},
                     .pivot = 0.5f},
        .tires = {.grip = 1.5f, .drift_angle = 0.55f},
        .suspension = {.mounts = {{0.92f, 1.3f}, {-0.92f, 1.3f}, {0.92f, -1.3f}, {-0.92f, -1.3f}},
                       .wheel_radius = 0.42f,
                       .wheel_width = 0.34f,
                       .ride_height = 0.45f,
                       .travel = 0.56f,
                       .frequency = 1.4f,
                       .damping = 0.5f,
                       .rebound_damping = 0.9f,
                       .probe = KW_PROBE_CYLINDER},
        .righting = {.enabled = 1, .delay = 0.4f, .time = 0.8f},
        .visual = {.lean = 0.08f, .squat = 0.06f, .frequency = 2.0f},
    };
}

static kw_vehicle_def truck(void) {
    return (kw_vehicle_def){
        .mass = 5000.0f,
        .chassis = {.size = {2.4f, 1.5f, 5.4f}, .center_of_mass = {0, -0.4f, 0}, .friction = 0.2f},
        .drive = {.top_speed = 24.0f,
                  .time_to_top_speed = 7.0f,
                  .curve = {4, {{0.0f, 0.0f}, {0.25f, 0.17f}, {0.7f, 0.76f}, {1.0f, 1.0f}}},
                  .reverse_speed = 7.0f,
                  .time_to_reverse_speed = 2.5f,
                  .time_to_stop = 2.8f,
                  .coasting = 1.2f,
                  .overspeed_time = 4.0f,
                  .hill_effect = 0.3f},
        .steering = {.turn_radius = {3, {{0.0f, 8.0f}, {9.0f, 10.0f}, {24.0f, 50.0f}}},
                     .time_to_full_turn = 0.45f,
                     .curve = {3, {{0.0f, 0.0f}, {0.5f, 0.4f}, {1.0f, 1.0f}}},
                     .pivot = -1.2f},
        .tires = {.grip = 1.15f, .drift_angle = 0.12f},
        .suspension = {.mounts = {{1.1f, 2.0f}, {-1.1f, 2.0f}, {1.1f, -2.0f}, {-1.1f, -2.0f}},
                       .wheel_radius = 0.6f,
                       .wheel_width = 0.45f,
                       .ride_height = 0.62f,
                       .travel = 0.6f,
                       .frequency = 1.2f,
                       .damping = 0.4f,
                       .rebound_damping = 0.8f,
                       .probe = KW_PROBE_AXLE},
        .righting = {.enabled = 1, .delay = 0.4f, .time = 1.0f},
        .visual = {.lean = 0.13f, .squat = 0.05f, .frequency = 1.2f},
    };
}

static kw_vehicle_def bike(void) {
    kw_vehicle_def def = kart();
    def.mass = 160.0f;
    def.chassis = (kw_chassis_def){{0.6f, 0.7f, 2.0f}, {0.0f, -0.25f, 0.0f}, .friction = 0.2f};
    def.drive.top_speed = 32.0f;
    def.drive.time_to_top_speed = 3.2f;
    def.drive.time_to_stop = 2.0f;
    def.steering.turn_radius = (kw_curve){3, {{0.0f, 3.0f}, {9.0f, 6.0f}, {32.0f, 62.0f}}};
    def.steering.time_to_full_turn = 0.35f;
    def.steering.pivot = -0.6f;
    def.tires = (kw_tires_def){.grip = 1.7f, .drift_angle = 0.1f};
    def.drift = usual_drift(22.0f);
    def.drift.angle = 0.25f;
    // It stands on four points like any other. Draw two wheels between them.
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        def.suspension.mounts[i].x = kw_sign(def.suspension.mounts[i].x) * 0.35f;
    }
    def.suspension.wheel_radius = 0.32f;
    def.suspension.wheel_width = 0.12f;
    def.suspension.ride_height = 0.28f;
    def.suspension.travel = 0.34f;
    def.visual = (kw_visual_def){.lean = -0.55f, .squat = 0.08f, .frequency = 2.5f};
    def.engine = (kw_engine_def){.gears = 6, .idle_rpm = 1400.0f, .max_rpm = 13000.0f};
    return def;
}

static kw_vehicle_def tank(void) {
    kw_vehicle_def def = truck();
    def.mass = 30000.0f;
    def.chassis.size = (kw_vec3){3.2f, 1.5f, 5.4f};
    def.drive.top_speed = 14.0f;
    def.drive.time_to_top_speed = 4.0f;
    def.drive.time_to_stop = 1.3f;
    def.drive.coasting = 5.0f;
    def.drive.hill_effect = 0.15f;
    def.steering.turn_radius = kw_curve_constant(14.0f);
    def.steering.pivot = 0.0f;
    def.steering.spot_turn_rate = 1.1f;
    def.tires = (kw_tires_def){.grip = 2.0f, .drift_angle = 0.05f};
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        def.suspension.mounts[i].x = kw_sign(def.suspension.mounts[i].x) * 1.4f;
    }
    def.suspension.ride_height = 0.5f;
    def.suspension.travel = 0.4f;
    def.suspension.frequency = 1.8f;
    def.visual = (kw_visual_def){.lean = 0.02f, .squat = 0.07f, .frequency = 1.5f};
    def.engine = (kw_engine_def){.gears = 3, .idle_rpm = 600.0f, .max_rpm = 2400.0f};
    return def;
}

static kw_vehicle_def hover_racer(void) {
    kw_vehicle_def def = kart();
    def.mass = 600.0f;
    def.chassis = (kw_chassis_def){.size = {2.4f, 0.7f, 4.6f}, .friction = 0.02f};
    def.drive.top_speed = 150.0f;
    def.drive.time_to_top_speed = 6.0f;
    def.drive.time_to_stop = 2.5f;
    def.drive.coasting = 8.0f;
    def.drive.hill_effect = 0.1f;
    def.steering.turn_radius = (kw_curve){3, {{0.0f, 8.0f}, {40.0f, 32.0f}, {150.0f, 125.0f}}};
    def.steering.time_to_full_turn = 0.25f;
    def.steering.pivot = 1.0f;
    def.tires = (kw_tires_def){.grip = 8.0f, .drift_angle = 0.3f, .downforce = 1.5f};
    def.drift = usual_drift(85.0f);
    def.drift.hop_height = 0.0f;
    def.drift.min_speed = 50.0f;
    def.boost = (kw_boost_def){.top_speed = 1.25f, .acceleration = 80.0f};
    // Its "wheels" are the pads that it floats on.
    def.suspension =
        (kw_suspension_def){.mounts = {{1.0f, 1.9f}, {-1.0f, 1.9f}, {1.0f, -1.9f}, {-1.0f, -1.9f}},
                            .wheel_radius = 0.2f,
                            .wheel_width = 0.4f,
                            .ride_height = 1.0f,
                            .travel = 1.5f,
                            .frequency = 4.0f,
                            .damping = 0.8f,
                            .rebound_damping = 1.0f,
                            .magnet = 80.0f};
    def.visual = (kw_visual_def){.lean = -0.3f, .squat = 0.03f, .frequency = 2.0f};
    return def;
}

// What a preset leaves at zero is as on any vehicle.
static void fill_in_handling(kw_vehicle_def *def) {
    def->tires.lurch = 0.5f;
    def->handbrake = (kw_handbrake_def){.grip = 0.5f, .brake = 0.4f, .turn = 2.0f};
    def->slipstream = (kw_slipstream_def){.width = 3.0f, .time = 1.0f, .top_speed = 1.12f};
    if (!def->drift.enabled) {
        def->drift = usual_drift(25.0f);
        def->drift.enabled = 0;
    }
    if (def->boost.top_speed == 0.0f) {
        def->boost = KW_USUAL_BOOST;
    }
    if (def->suspension.magnet == 0.0f) {
        def->suspension.magnet = 5.0f;
    }
    if (def->engine.gears == 0) {
        def->engine = (kw_engine_def){.gears = 5, .idle_rpm = 900.0f, .max_rpm = 6500.0f};
    }
}

static const struct {
    const char *name;
    kw_vehicle_def (*make)(void);
} presets[] = {
    [KW_PRESET_KART] = {"kart", kart},
    [KW_PRESET_BUGGY] = {"buggy", buggy},
    [KW_PRESET_TRUCK] = {"truck", truck},
    [KW_PRESET_SPEEDBOAT] = {"speedboat", kw_speedboat_preset},
    [KW_PRESET_SUBMARINE] = {"submarine", kw_submarine_preset},
    [KW_PRESET_AMPHIBIAN] = {"amphibian", kw_amphibian_preset},
    [KW_PRESET_PLANE] = {"plane", kw_plane_preset},
    [KW_PRESET_BIKE] = {"bike", bike},
    [KW_PRESET_TANK] = {"tank", tank},
    [KW_PRESET_HOVER_RACER] = {"hover_racer", hover_racer},
};

const char *kw_vehicle_preset_name(int32_t preset) {
    return preset >= 0 && (size_t)preset < KW_COUNT_OF(presets) ? presets[preset].name : NULL;
}

kw_vehicle_def kw_vehicle_preset(int32_t preset) {
    if (kw_vehicle_preset_name(preset) == NULL) {
        return (kw_vehicle_def){0};
    }
    kw_vehicle_def def = presets[preset].make();
    def.size = sizeof def;
    fill_in_handling(&def);
    if (!def.boat.enabled) {
        def.boat = kw_boat_default_def();
    }
    if (!def.aircraft.enabled) {
        def.aircraft = kw_aircraft_default_def();
    }
    def.landing = kw_landing_default_def();
    def.filter = KW_MEETS_EVERYTHING;
    return def;
}
