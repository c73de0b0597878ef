// How a vehicle's wheels stand: the part of its state that every model has.
#ifndef KW_VEHICLE_FOOTING_H
#define KW_VEHICLE_FOOTING_H

#include "dynamics/rigid.h"

#include "kartwheel/vehicle.h"

// All zero is a new vehicle.
typedef struct kw_footing {
    // How far each wheel has rolled, in metres, so that a drawn wheel of any size has an angle.
    double rolled[KW_WHEEL_COUNT];

    // The model sets these in each tick. `grounds` is null for a wheel that does not touch.
    kw_body grounds[KW_WHEEL_COUNT];
    uint32_t surfaces[KW_WHEEL_COUNT];
    kw_vec3 normals[KW_WHEEL_COUNT];
    // 0 at full droop, 1 on the bump stop.
    float compressions[KW_WHEEL_COUNT];
    // The ground's push on each wheel and the tyres' pull along it, in m/s^2.
    float loads[KW_WHEEL_COUNT];
    kw_vec3 traction;
    // Of the tread, in m/s.
    float roll_speeds[KW_WHEEL_COUNT];
    // The tangent of the front wheels' angle, positive to the right.
    float steer_slope;
    // Of the ground that it last stood on.
    kw_vec3 ground_velocity;
    // 1 while water holds it up, which ends a jump as a wheel does.
    int32_t afloat;

    // The world keeps these.
    float last_compressions[KW_WHEEL_COUNT];
    float air_time;
    // Of the last jump, and how much longer the vehicle counts as landing from it.
    float last_air_time, landing_time;
    // 1 once a wheel has ever touched.
    int32_t has_touched;
} kw_footing;

// A shorter time off the ground is a bump, and makes no events.
#define KW_SHORTEST_JUMP 0.1f

const kw_field_table *kw_footing_fields(void);

static inline bool kw_footing_touches(const kw_footing *footing, int wheel) {
    return footing->grounds[wheel].generation != 0;
}

#define KW_ALL_WHEELS ((1U << KW_WHEEL_COUNT) - 1U)

static inline bool kw_all_present(const kw_body *bodies) {
    return bodies[0].generation != 0 && bodies[1].generation != 0 && bodies[2].generation != 0 &&
           bodies[3].generation != 0;
}

// A bit for each of the first KW_WHEEL_COUNT handles that is not null.
static inline uint32_t kw_bodies_present(const kw_body *bodies) {
    if (kw_all_present(bodies)) {
        return KW_ALL_WHEELS;
    }
    return (bodies[0].generation != 0 ? 1U : 0U) | (bodies[1].generation != 0 ? 2U : 0U) |
           (bodies[2].generation != 0 ? 4U : 0U) | (bodies[3].generation != 0 ? 8U : 0U);
}

static inline int32_t kw_count_wheels(uint32_t bits) {
    static const uint8_t counts[KW_ALL_WHEELS + 1] = {0, 1, 1, 2, 1, 2, 2, 3,
                                                      1, 2, 2, 3, 2, 3, 3, 4};
    return counts[bits];
}

static inline int32_t kw_footing_count(const kw_footing *footing) {
    return kw_count_wheels(kw_bodies_present(footing->grounds));
}

// Takes every wheel off the ground, so that the next tick finds it afresh.
void kw_footing_lift(kw_footing *footing);

// Before the model acts.
static inline void kw_footing_begin(kw_footing *footing) {
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        footing->last_compressions[i] = footing->compressions[i];
    }
}

// After the model has settled: rolls the wheels on and times the jump. Returns the bits, 1 << type,
// of a take-off or a landing.
uint32_t kw_footing_end(kw_footing *footing, const kw_tick *tick);

// The lowest point of one of the vehicle's own wheels, in the chassis's frame.
kw_vec3 kw_footing_contact(const kw_footing *footing, const kw_visual_wheel own[KW_WHEEL_COUNT],
                           int wheel);

// How to draw `wheel` at `lag` ticks of `seconds` before the last tick.
kw_wheel_pose kw_footing_wheel_pose(const kw_footing *footing,
                                    const kw_visual_wheel own[KW_WHEEL_COUNT],
                                    const kw_visual_wheel *wheel, float lag, float seconds);

#endif
