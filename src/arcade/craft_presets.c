// The presets that float or fly.
#include "arcade/craft.h"

kw_boat_def kw_boat_default_def(void) {
    return (kw_boat_def){.rest_height = 0.4f,
                         .frequency = 0.7f,
                         .damping = 0.55f,
                         .wave_push = 0.5f,
                         .tilt_frequency = 1.3f,
                         .tilt_damping = 0.8f,
                         .speed_share = 1.0f,
                         .grip = 4.0f,
                         .skip_height = 1.8f,
                         .lean = 0.3f,
                         .trim = 0.06f,
                         .dive = {.speed = 3.0f, .pitch = 0.25f}};
}

kw_aircraft_def kw_aircraft_default_def(void) {
    return (kw_aircraft_def){.takeoff_speed = 18.0f,
                             .pitch_radius = kw_curve_constant(45.0f),
                             .grip = 6.0f,
                             .roll_rate = 3.0f,
                             .roll_level_time = 0.4f,
                             .pitch_level_time = 2.0f,
                             .bank = 0.9f,
                             .ceiling = (float)KW_MAX_COORDINATE};
}

// Wheels that suit a chassis of this size.
static kw_suspension_def wheels_for(kw_vec3 size, float radius) {
    float x = 0.5f * size.x, z = 0.36f * size.z;
    return (kw_suspension_def){.mounts = {{x, z}, {-x, z}, {x, -z}, {-x, -z}},
                               .wheel_radius = radius,
                               .wheel_width = 0.7f * radius,
                               .ride_height = radius,
                               .travel = 1.1f * radius,
                               .frequency = 1.8f,
                               .damping = 0.6f,
                               .rebound_damping = 1.0f,
                               .probe = KW_PROBE_RAY};
}

kw_vehicle_def kw_speedboat_preset(void) {
    kw_vehicle_def def = {
        .mass = 700.0f,
        .chassis = {.size = {1.9f, 0.8f, 4.6f}, .friction = 0.3f},
        .drive = {.top_speed = 28.0f,
                  .time_to_top_speed = 4.5f,
                  .curve = {3, {{0.0f, 0.0f}, {0.4f, 0.58f}, {1.0f, 1.0f}}},
                  .reverse_speed = 6.0f,
                  .time_to_reverse_speed = 2.0f,
                  .time_to_stop = 2.5f,
                  .coasting = 4.0f,
                  .overspeed_time = 1.5f,
                  .hill_effect = 0.6f},
        .steering = {.turn_radius = {3, {{0.0f, 6.0f}, {10.0f, 10.0f}, {28.0f, 28.0f}}},
                     .time_to_full_turn = 0.3f,
                     .curve = {2, {{0.0f, 0.0f}, {1.0f, 1.0f}}},
                     .spot_turn_rate = 0.6f},
        .tires = {.grip = 1.5f, .drift_angle = 0.3f},
        .boat = kw_boat_default_def(),
        .righting = {.enabled = 1, .delay = 0.4f, .time = 0.9f},
        .visual = {.frequency = 2.0f},
    };
    def.suspension = wheels_for(def.chassis.size, 0.35f);
    def.suspension.retracted = 1;
    def.boat.enabled = 1;
    def.boat.rest_height = 0.3f;
    def.boat.dive.max_depth = 1.5f;
    def.boat.dive.speed = 4.0f;
    return def;
}

kw_vehicle_def kw_submarine_preset(void) {
    kw_vehicle_def def = kw_speedboat_preset();
    def.mass = 4000.0f;
    def.chassis.size = kw_v3(1.8f, 1.6f, 6.0f);
    def.drive.top_speed = 16.0f;
    def.drive.time_to_top_speed = 5.0f;
    def.drive.coasting = 2.0f;
    def.steering.turn_radius = (kw_curve){2, {{0.0f, 8.0f}, {16.0f, 20.0f}}};
    def.steering.time_to_full_turn = 0.5f;
    def.suspension = wheels_for(def.chassis.size, 0.45f);
    def.suspension.retracted = 1;
    def.boat.rest_height = 0.75f;
    def.boat.frequency = 0.5f;
    def.boat.damping = 0.6f;
    def.boat.wave_push = 0.2f;
    def.boat.tilt_frequency = 0.7f;
    def.boat.lean = 0.15f;
    def.boat.trim = 0.0f;
    def.boat.dive.max_depth = 50.0f;
    def.boat.dive.holds = 1;
    return def;
}

kw_vehicle_def kw_amphibian_preset(void) {
    kw_vehicle_def def = {
        .mass = 1200.0f,
        .chassis = {.size = {1.9f, 0.9f, 3.8f}, .center_of_mass = {0, -0.2f, 0}, .friction = 0.2f},
        .drive = {.top_speed = 26.0f,
                  .time_to_top_speed = 4.5f,
                  .curve = {3, {{0.0f, 0.0f}, {0.45f, 0.62f}, {1.0f, 1.0f}}},
                  .reverse_speed = 8.0f,
                  .time_to_reverse_speed = 2.0f,
                  .time_to_stop = 2.2f,
                  .coasting = 2.5f,
                  .overspeed_time = 1.2f,
                  .hill_effect = 0.4f},
        .steering = {.turn_radius = {3, {{0.0f, 6.0f}, {10.0f, 8.5f}, {26.0f, 42.0f}}},
                     .time_to_full_turn = 0.25f,
                     .curve = {2, {{0.0f, 0.0f}, {1.0f, 1.0f}}}},
        .tires = {.grip = 1.7f, .drift_angle = 0.3f},
        .boat = kw_boat_default_def(),
        .righting = {.enabled = 1, .delay = 0.4f, .time = 0.8f},
        .visual = {.lean = 0.07f, .squat = 0.05f, .frequency = 2.0f},
    };
    def.suspension = wheels_for(def.chassis.size, 0.4f);
    def.boat.enabled = 1;
    def.boat.rest_height = 0.5f;
    def.boat.speed_share = 0.6f;
    def.boat.lean = 0.15f;
    return def;
}

kw_vehicle_def kw_plane_preset(void) {
    kw_vehicle_def def = {
        .mass = 600.0f,
        .chassis = {.size = {3.6f, 0.9f, 4.4f}, .center_of_mass = {0, -0.1f, 0}, .friction = 0.1f},
        .drive = {.top_speed = 60.0f,
                  .time_to_top_speed = 6.0f,
                  .curve = {3, {{0.0f, 0.0f}, {0.5f, 0.6f}, {1.0f, 1.0f}}},
                  .reverse_speed = 4.0f,
                  .time_to_reverse_speed = 2.0f,
                  .time_to_stop = 4.0f,
                  .coasting = 4.0f,
                  .overspeed_time = 2.0f,
                  .hill_effect = 0.35f},
        .steering = {.turn_radius = {3, {{0.0f, 8.0f}, {20.0f, 24.0f}, {60.0f, 60.0f}}},
                     .time_to_full_turn = 0.3f,
                     .curve = {2, {{0.0f, 0.0f}, {1.0f, 1.0f}}}},
        .tires = {.grip = 1.8f, .drift_angle = 0.15f},
        .aircraft = kw_aircraft_default_def(),
        .righting = {.enabled = 1, .delay = 0.4f, .time = 0.9f},
        .visual = {.lean = 0.02f, .squat = 0.02f, .frequency = 1.5f},
    };
    def.suspension = wheels_for(kw_v3(2.6f, 0.0f, 4.4f), 0.3f);
    def.suspension.ride_height = 0.55f;
    def.suspension.travel = 0.5f;
    def.aircraft.enabled = 1;
    return def;
}
