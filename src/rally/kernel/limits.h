// What a def may hold. The including file supplies KW_TRY and check_range(value, low, high, name,
// error), whose numbers are coordinates.
#ifndef KW_RALLY_KERNEL_LIMITS_H
#define KW_RALLY_KERNEL_LIMITS_H

#include "rally/kernel/tuning.h"

// NUMBER(member, unit, least, most, help), with the range in hundredths.
// clang-format off
#define RALLY_NUMBERS(NUMBER)                                                                      \
    NUMBER(mass, "kg", 100, 10000000, "Decides who wins a collision, and nothing else.")           \
    NUMBER(chassis.frequency, "Hz", 400, 4000, "Of each of its springs. Lower flexes more.")       \
    NUMBER(chassis.damping, "", 5, 100, "Of each of its springs. At 1 one just fails to swing.")   \
    NUMBER(suspension.ride_height, "m", 10, 200, "From level ground to the chassis, at rest.")     \
    NUMBER(suspension.travel, "m", 2, 200, "From full droop to the bump stop.")                    \
    NUMBER(suspension.frequency, "Hz", 50, 600, "Of the bounce.")                                  \
    NUMBER(suspension.damping, "", 5, 200, "While compressing. At 1 the bounce is just gone.")     \
    NUMBER(suspension.rebound_damping, "", 5, 200, "While extending.")                             \
    NUMBER(suspension.wheel_radius, "m", 5, 200, "Of each wheel.")                                 \
    NUMBER(contact.frequency, "Hz", 500, 4000, "Of a point on the spring that pushes it out.")     \
    NUMBER(contact.damping, "", 5, 200, "Of that spring.")                                         \
    NUMBER(contact.viscous_friction, "1/s", 0, 6000, "Share of its speed that a scrape takes.")    \
    NUMBER(contact.static_friction, "", 0, 400, "Of all but a rolling tyre, at rest.")             \
    NUMBER(contact.kinetic_friction, "", 0, 400, "Of all but a rolling tyre, while sliding.")      \
    NUMBER(drive.top_speed, "m/s", 100, 15000, "At full throttle on level ground.")                \
    NUMBER(drive.time_to_top_speed, "s", 50, 10000, "From rest, while the tyres hold.")            \
    NUMBER(drive.reverse_speed, "m/s", 0, 15000, "Top speed backwards.")                           \
    NUMBER(drive.time_to_stop, "s", 50, 10000, "From top speed under full brake.")                 \
    NUMBER(drive.coasting, "m/s^2", 0, 5000, "Speed lost each second with the throttle lifted.")   \
    NUMBER(gearbox.first_gear, "", 10, 100, "Share of top speed at first gear's red line.")        \
    NUMBER(gearbox.shift_time, "s", 0, 200, "With no drive, at each change of gear.")              \
    NUMBER(axles.front_share, "", 0, 100, "Share of the torque that goes to the front axle.")      \
    NUMBER(axles.lock, "", 0, 100, "0 gives an axle's wheels equal torque; 1 shares it by load.")  \
    NUMBER(steering.turn_radius, "m", 20, 100000, "Of the centre's path at full lock.")            \
    NUMBER(steering.max_pull, "g", 10, 10000, "At speed, full lock asks for no more than this.")  \
    NUMBER(steering.time_to_full_turn, "s", 1, 1000, "From straight to full lock.")                \
    NUMBER(tires.grip, "g", 0, 400, "The pull that the tyres hold.")                               \
    NUMBER(tires.sliding_grip, "g", 0, 400, "What is left of it while they spin or slide.")        \
    NUMBER(tires.rear_grip, "", 25, 200, "The rear tyres' grip, as a share of those.")             \
    NUMBER(tires.peak_slip, "", 1, 100, "Slip tyres: the slip at which they let go.")              \
    NUMBER(tires.side_friction, "1/s", 100, 20000, "Viscous tyres: share of side speed lost.")     \
    NUMBER(righting.delay, "s", 0, 6000, "How long it lies off its wheels first.")
// clang-format on

// The ranges of the chassis's sizes and of the torque curve, in hundredths.
enum {
    LEAST_SIZE = 20,
    MOST_SIZE = 800,
    LEAST_TORQUE = 5,
    MOST_TORQUE = 100
};

// For a def whose fields are each in range.
static inline kw_status check_proportions(const car_def *def, kw_error *error) {
    vec size = def->chassis.size;
    real height = size.y + def->suspension.ride_height;
    KW_TRY(check_range(
        (coordinate)height, 0, (coordinate)(2 * lesser(size.x, size.z)),
        "chassis.size.y + suspension.ride_height (at most twice the width or length)", error));
    KW_TRY(check_range((coordinate)def->suspension.travel, 0, (coordinate)height,
                       "suspension.travel (at most the height from ground to roof)", error));
    KW_TRY(check_range((coordinate)def->steering.turn_radius, (coordinate)size.z,
                       (coordinate)REAL(1000, 1),
                       "steering.turn_radius (at least the car's length)", error));
    return check_range(
        (coordinate)time_spent_shifting(def), 0, (coordinate)(def->drive.time_to_top_speed / 2),
        "gearbox.shift_time over all gears (at most half of drive.time_to_top_speed)", error);
}

#endif
