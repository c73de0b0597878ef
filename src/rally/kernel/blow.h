// A push on the box somewhere other than at a point. The points share it as they would share the
// weight of something that hung there, which keeps both its force and its torque.
#ifndef KW_RALLY_KERNEL_BLOW_H
#define KW_RALLY_KERNEL_BLOW_H

#include "rally/kernel/contact.h"
#include "rally/kernel/guard.h"

typedef struct blow {
    fine shares[POINTS];
    // The change of velocity there for a unit impulse.
    fine give;
} blow;

static inline blow aim_blow(const rigid_box *box, vec at) {
    vec local = into_axes(&box->frame, sub(at, box->middle));
    vec half = box->half_size;
    fine left = share_of(greater(local.x + half.x, 0), 2 * half.x);
    fine upper = share_of(greater(local.y + half.y, 0), 2 * half.y);
    fine front = share_of(greater(local.z + half.z, 0), 2 * half.z);
    blow aim = {.give = 0};
    for (int32_t i = 0; i < POINTS; i++) {
        fine share = mul((i & RIGHT) ? ONE - left : left, (i & REAR) ? ONE - front : front);
        aim.shares[i] = mul(share, (i & UPPER) ? upper : ONE - upper);
        aim.give += mul(aim.shares[i], aim.shares[i]);
    }
    return aim;
}

static inline vec velocity_at(const car_state *car, const blow *aim) {
    vec velocity = NOUGHT;
    for (int32_t i = 0; i < POINTS; i++) {
        velocity = add_scaled(velocity, car->velocity[i], aim->shares[i]);
    }
    return velocity;
}

static inline void strike(car_state *car, const blow *aim, vec impulse) {
    for (int32_t i = 0; i < POINTS; i++) {
        car->velocity[i] = add_scaled(car->velocity[i], impulse, aim->shares[i]);
    }
}

// The parting speed that an overlap of this depth adds: the ground's spring, and then its stop.
static inline real overlap_push(const car_pace *pace, spring_gains gains, fine depth,
                                real parting) {
    real push = contact_push(gains, SKIN - depth, parting);
    return push + contact_stop(pace, SKIN - depth, parting + push);
}

// How far a box reaches from its middle along a unit vector.
static inline fine reach_along(const rigid_box *box, vec direction) {
    vec local = into_axes(&box->frame, direction);
    return dot((vec){magnitude(local.x), magnitude(local.y), magnitude(local.z)}, box->half_size);
}

#endif
