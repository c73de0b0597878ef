/// @file
/// The constants that every build of the rally car shares.
#ifndef KARTWHEEL_RALLY_TYPES_H
#define KARTWHEEL_RALLY_TYPES_H

#include "kartwheel/error.h"

/// Points 0 to 3 are the bottoms of the wheels: front left, front right, rear left, rear right.
/// Points 4 to 7 are the corners of the roof above them.
#define KW_RALLY_POINTS 8
#define KW_RALLY_WHEELS 4
#define KW_RALLY_MAX_GEARS 8
/// The torque curve is read at this many evenly spaced engine speeds.
#define KW_RALLY_TORQUE_SAMPLES 17
/// Ticks a second on a course with no world. Each has four substeps.
#define KW_RALLY_TICK_HZ 64
/// Cars on one course with no world.
#define KW_RALLY_MAX_CARS 256

/// How a tyre pushes sideways while it holds.
enum {
    KW_RALLY_TIRES_SLIP = 0,   ///< With the angle of its slip, and its load. Drive slips too.
    KW_RALLY_TIRES_VISCOUS = 1 ///< With the speed of its slip. Drive either grips or spins.
};

/// How two cars find where they touch, on a course with no world.
enum {
    KW_RALLY_CRASH_VOLUME = 0, ///< At the centre of the volume that their boxes share.
    KW_RALLY_CRASH_POINTS = 1  ///< Where edges pass through a box, or else corners are in it.
};

#endif
