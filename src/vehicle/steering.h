// Steering, by the same method as the drive: find the present rate of turn on the designer's
// curve, and step along it.
#ifndef KW_VEHICLE_STEERING_H
#define KW_VEHICLE_STEERING_H

#include "base/scalar.h"

#include "kartwheel/arcade.h"

// Takes a share of the full rate of turn, -1 to 1, toward the share that the stick asks for.
// `time` is a share of the time to full turn.
float kw_steer_toward(const kw_velocity_curve *curve, float share, float stick, float time);

// The yaw rate at full left lock. It is negative in reverse, as a car's is.
float kw_full_yaw_rate(const kw_steering_def *def, float speed, float radius, float throttle);

// Holds a yaw rate to what keeps the nose within `drift_angle` of the path. `side_speed` is toward
// the left, and `cornering` is the most that the path can be bent, in m/s^2.
float kw_limit_drift(float yaw, float speed, float side_speed, float cornering, float drift_angle);

#endif
