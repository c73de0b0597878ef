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
    KW_FLOAT(line, "", 0, 1, "How far it leaves its lane for the track's smooth line."),
    KW_FLOAT(look_ahead, "s", 0.05, 5, "It steers for where it will be in this long."),
    KW_FLOAT(clearance, "m", 0, 100, "The room that it leaves to edges and to rivals."),
    KW_FLOAT(vehicle.width, "m", 0.05, 100, "Of its vehicle, and of its rivals."),
    KW_FLOAT(vehicle.length, "m", 0.05, 100, "Of its vehicle, and of its rivals."),
    KW_FLOAT(vehicle.acceleration, "m/s^2", 0.01, 10000, "Its usual gain in speed."),
    KW_FLOAT(vehicle.steering_time, "s", 0, 10, "From straight to the full rate of turn."),
    KW_CURVE(vehicle.turn_radius, "m", 0.1, 100000, "At full lock, over speed in m/s."),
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
                         .vehicle = {1.5f, 2.5f, 6.0f, 0.1f, kw_curve_constant(8.0f)}};
    if (vehicle != NULL) {
        kw_float_mode mode = kw_float_mode_enter();
        def.look_ahead = kw_min(0.3f + 0.5f * vehicle->steering.time_to_full_turn, 5.0f);
        def.vehicle.acceleration =
            kw_clamp(vehicle->drive.top_speed / vehicle->drive.time_to_top_speed, 0.01f, 10000.0f);
        def.clearance = kw_min(0.55f * vehicle->chassis.size.x, 100.0f);
        kw_float_mode_leave(mode);
        def.vehicle.steering_time = vehicle->steering.time_to_full_turn;
        def.vehicle.width = vehicle->chassis.size.x;
        def.vehicle.length = vehicle->chassis.size.z;
        def.vehicle.turn_radius = vehicle->steering.turn_radius;
    }
    return def;
}
