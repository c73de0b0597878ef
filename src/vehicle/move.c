#include "vehicle/move.h"

int32_t kw_move_of(const kw_input *input, kw_gait gait, const kw_footing *footing) {
    // In m/s, m/s^2 and shares of full lock: less than these is too little to show.
    static const float walking_speed = 0.3f;
    static const float sliding_speed = 1.5f;
    static const float least_gain = 0.2f;
    static const float least_steer = 0.25f;
    static const float drift_slope = 0.15f;

    bool moving = fabsf(gait.speed) > walking_speed;
    if (footing->air_time >= KW_SHORTEST_JUMP) {
        return KW_MOVE_AIRBORNE;
    }
    if (footing->landing_time > 0.0f) {
        return KW_MOVE_LANDING;
    }
    if (fabsf(gait.side_speed) > kw_max(sliding_speed, drift_slope * fabsf(gait.speed))) {
        return KW_MOVE_DRIFTING;
    }
    if (moving && (input->brake > 0.0f || input->throttle * gait.speed < 0.0f)) {
        return KW_MOVE_BRAKING;
    }
    if (gait.speed < -walking_speed) {
        return KW_MOVE_REVERSING;
    }
    if (fabsf(input->steer) > least_steer && (moving || fabsf(gait.full_yaw_rate) > least_steer)) {
        return KW_MOVE_TURNING;
    }
    if (input->throttle > 0.0f && gait.gain > least_gain) {
        return KW_MOVE_ACCELERATING;
    }
    return moving ? KW_MOVE_CRUISING : KW_MOVE_IDLE;
}
