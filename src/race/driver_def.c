#include "base/fields.h"
#include "base/float_mode.h"
#include "base/scalar.h"

#include "kartwheel/race.h"

#define KW_DEF kw_driver_def
static const kw_field fields[] = {
    KW_FLOAT(skill, "", 0, 1, "Below 1 it is slower, brakes earlier, strays and sees gaps late."),
    KW_BITS(seed, "Drivers with different seeds stray in different places."),
    KW_FLOAT(pace, "", 0, 1, "Share of top speed that it uses."),
    KW_FLOAT(daring, "", 0.1, 1, "Share of the vehicle's cornering and braking that it counts on."),
    KW_FLOAT(lane, "", -1, 1, "Where it keeps, from -1 at the right edge to 1 at the left."),
    KW_FLOAT(line, "", 0, 1, "How far it leaves its lane for the track's racing line."),
    KW_FLOAT(look_ahead, "s", 0.05, 5, "It steers for where it will be in this long."),
    KW_FLOAT(clearance, "m", 0, 100, "The room that it leaves to edges and to rivals."),
    KW_FLOAT(drifting, "", 0, 1,
             "How keen it is to drift. At 1 it does wherever that earns a boost."),
    KW_FLOAT(vehicle.width, "m", 0.05, 100, "Of its vehicle, and of its rivals."),
    KW_FLOAT(vehicle.length, "m", 0.05, 100, "Of its vehicle, and of its rivals."),
    KW_FLOAT(vehicle.acceleration, "m/s^2", 0.01, 10000, "Its usual gain in speed."),
    KW_FLOAT(vehicle.steering_time, "s", 0, 10, "From straight to the full rate of turn."),
    KW_CURVE(vehicle.turn_radius, "m", 0.1, 100000, "At full lock, over speed in m/s."),
    KW_FLOAT(vehicle.spot_turn_rate, "rad/s", 0, 20, "The least rate of turn at full lock."),
    KW_FLOAT(vehicle.drift.hop_height, "m", 0, 10, "Of the hop that begins a drift."),
    KW_FLOAT(vehicle.drift.min_speed, "m/s", 0, 1000, "The least at which a drift begins."),
    KW_FLOAT(vehicle.drift.tight_radius, "m", 0, 100000, "Of its tightest drift. 0 cannot drift."),
    KW_FLOAT(vehicle.drift.wide_radius, "m", 1, 100000, "Of its widest drift."),
    KW_FLOAT(vehicle.drift.charge, "s", 0, 60, "The shortest drift that earns a boost."),
};
static const kw_field_table table = KW_TABLE("driver", fields, NULL);

const kw_field_table *kw_driver_fields(void) {
    return &table;
}

kw_driver_def kw_driver_defaults(const kw_vehicle_def *vehicle) {
    kw_driver_def def = {.size = sizeof def,
                         .skill = 1.0f,
                         .pace = 1.0f,
                         .daring = 0.8f,
                         .line = 1.0f,
                         .look_ahead = 0.4f,
                         .clearance = 0.8f,
                         .drifting = 1.0f,
                         .vehicle = {.width = 1.5f,
                                     .length = 2.5f,
                                     .acceleration = 6.0f,
                                     .steering_time = 0.1f,
                                     .turn_radius = kw_curve_constant(8.0f),
                                     .drift = {.wide_radius = 1.0f}}};
    if (vehicle != NULL) {
        kw_float_mode mode = kw_float_mode_enter();
        def.look_ahead = kw_min(0.3f + 0.5f * vehicle->steering.time_to_full_turn, 5.0f);
        def.vehicle.acceleration =
            kw_clamp(vehicle->drive.top_speed / vehicle->drive.time_to_top_speed, 0.01f, 10000.0f);
        // Half its width or so, and more if it covers that much ground in a tick.
        def.clearance = kw_min(
            kw_max(0.55f * vehicle->chassis.size.x, 0.02f * vehicle->drive.top_speed), 100.0f);
        kw_float_mode_leave(mode);
        def.vehicle.steering_time = vehicle->steering.time_to_full_turn;
        def.vehicle.width = vehicle->chassis.size.x;
        def.vehicle.length = vehicle->chassis.size.z;
        def.vehicle.turn_radius = vehicle->steering.turn_radius;
        def.vehicle.spot_turn_rate = vehicle->steering.spot_turn_rate;
    }
    if (vehicle != NULL && vehicle->drift.enabled) {
        def.vehicle.drift.hop_height = vehicle->drift.hop_height;
        def.vehicle.drift.min_speed = vehicle->drift.min_speed;
        def.vehicle.drift.tight_radius = vehicle->drift.tight_radius;
        def.vehicle.drift.wide_radius = vehicle->drift.wide_radius;
        def.vehicle.drift.charge = vehicle->drift.tiers[0].charge;
    }
    return def;
}
