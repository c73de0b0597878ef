// What a vehicle on wheels is doing, for an animator.
#ifndef KW_VEHICLE_MOVE_H
#define KW_VEHICLE_MOVE_H

#include "vehicle/footing.h"

// How it goes over the ground.
typedef struct kw_gait {
    // Along the nose and toward the left, in m/s.
    float speed, side_speed;
    // Of `speed`, in m/s^2.
    float gain;
    // What full lock would give, in rad/s.
    float full_yaw_rate;
} kw_gait;

// A KW_MOVE_ value.
int32_t kw_move_of(const kw_input *input, kw_gait gait, const kw_footing *footing);

#endif
