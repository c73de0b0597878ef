#include "vehicle/steering.h"

float kw_steer_toward(const kw_velocity_curve *curve, float share, float stick, float time) {
    if (share == stick) {
        return stick;
    }
    // The curve is mirrored about zero, so a turn unwinds as it wound up, and on into the other.
    float now = kw_sign(share) * kw_velocity_curve_time(curve, fabsf(share));
    float then = now + kw_sign(stick - share) * time;
    float next = kw_sign(then) * kw_velocity_curve_speed(curve, fabsf(then));
    return kw_clamp(next, kw_min(share, stick), kw_max(share, stick));
}

float kw_full_yaw_rate(const kw_steering_def *def, float speed, float radius, float throttle) {
    // The pivot moves along the nose, so it circles inside the centre, at a right angle to it.
    float rate = speed / sqrtf(radius * radius - def->pivot * def->pivot);
    return fabsf(rate) >= def->spot_turn_rate ? rate : kw_sign(throttle) * def->spot_turn_rate;
}

float kw_limit_drift(float yaw, float speed, float side_speed, float cornering, float drift_angle) {
    // How quickly the angle is eased onto its limit.
    static const float ease_time = 0.15f;
    // Slower than this, in m/s, a path has no direction to drift from.
    static const float least_speed = 1.0f;
    // More than an angle here can lose, in radians.
    static const float rounding = 1e-3f;

    float path_speed = sqrtf(speed * speed + side_speed * side_speed);
    bool holding = fabsf(yaw) * path_speed <= cornering && fabsf(side_speed) < least_speed;
    if (holding || path_speed < least_speed) {
        return yaw;
    }
    // The path lags the nose, so in a left turn the vehicle slides to its right.
    float slip = -kw_sign(yaw) * kw_sign(speed) * side_speed;
    float path_rate = cornering / path_speed;
    // An angle is less than its tangent, so a turn well inside the limit needs no arctangent.
    float spare = drift_angle + (path_rate - fabsf(yaw)) * ease_time;
    if (kw_max(slip, 0.0f) < (spare - rounding) * fabsf(speed)) {
        return yaw;
    }
    float angle = kw_atan2(slip, fabsf(speed));
    float most = kw_max(path_rate + (drift_angle - angle) / ease_time, 0.0f);
    return kw_clamp(yaw, -most, most);
}
