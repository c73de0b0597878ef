// Keeping the box a box.
//
// A box that has turned inside out strains no spring, so it would stay that way. Its upper points
// are then below its lower ones in its own frame, which pull_springs sees as a crushed shock; a
// face that folds shows as a strained crossbar. Either way the box is rebuilt here.
#ifndef KW_RALLY_KERNEL_GUARD_H
#define KW_RALLY_KERNEL_GUARD_H

#include "rally/kernel/car.h"

// The rigid box that is nearest to the points.
typedef struct rigid_box {
    vec middle;
    axes frame;
    vec half_size;
} rigid_box;

// The up axis follows from the other two, so a mirrored box is fitted with a proper one.
static inline rigid_box fit_box(const car_tuning *tuning, const car_state *car) {
    vec along = add(along_face(car->position), along_face(car->position + UPPER));
    vec across = add(across_face(car->position), across_face(car->position + UPPER));
    return (rigid_box){mean_of(car->position, POINTS), axes_toward(along, across),
                       tuning->half_size};
}

// The angular velocity of a rigid box with the points' angular momentum.
static inline vec spin_of(const car_state *car, const rigid_box *box) {
    vec drift = mean_of(car->velocity, POINTS);
    vec momenta[POINTS];
    for (int32_t i = 0; i < POINTS; i++) {
        momenta[i] = cross(sub(drift, car->velocity[i]), sub(car->position[i], box->middle));
    }
    vec momentum = into_axes(&box->frame, mean_of(momenta, POINTS));
    vec half = box->half_size;
    vec square = {mul(half.x, half.x), mul(half.y, half.y), mul(half.z, half.z)};
    return out_of_axes(&box->frame, (vec){over(momentum.x, square.y + square.z),
                                          over(momentum.y, square.z + square.x),
                                          over(momentum.z, square.x + square.y)});
}

// Makes the points move as one rigid thing. Momentum is kept, and so is angular momentum unless
// that would gain energy.
static inline void stiffen(car_state *car, const rigid_box *box, vec spin) {
    vec drift = mean_of(car->velocity, POINTS);
    vec swirl[POINTS];
    // The roots of the sums of the squares of the points' speeds about the middle.
    real before = 0, after = 0;
    for (int32_t i = 0; i < POINTS; i++) {
        swirl[i] = cross(spin, sub(car->position[i], box->middle));
        before = length_of((vec){before, length_of(sub(car->velocity[i], drift)), 0});
        after = length_of((vec){after, length_of(swirl[i]), 0});
    }
    fine kept = share_of(before, after);
    for (int32_t i = 0; i < POINTS; i++) {
        car->velocity[i] = add_scaled(drift, swirl[i], kept);
    }
}

// Puts every point at its corner of the fitted box. What was in the springs is lost, as in a dent.
static inline void repair_shape(const car_tuning *tuning, car_state *car) {
    rigid_box box = fit_box(tuning, car);
    vec spin = spin_of(car, &box);
    for (int32_t i = 0; i < POINTS; i++) {
        car->position[i] = add(box.middle, out_of_axes(&box.frame, corner_of(box.half_size, i)));
    }
    stiffen(car, &box, spin);
    car->shape_repairs++;
}

// Whether it needs no help to drive: nearly upright, or square on a slope with three wheels down.
// Wedged between a wall and the ground, it has its wheels down but none of them square.
static inline bool is_standing(const car_state *car, fine upright) {
    return upright > (car->footholds >= 3 ? FINE(1, 2) : FINE(9, 10));
}

// A car that has lain off its wheels for long enough is lightened and rolled back over.
static inline void right_car(const car_tuning *tuning, const car_pace *pace, car_state *car,
                             const axes *frame) {
    const fine patience = FINE(4, 1);
    const real slow = REAL(2, 1), roll_rate = REAL(3, 1), roll_gain = REAL(40, 1);
    fine upright = dot(frame->up, pace->sky);
    bool begun = car->upset > tuning->righting_delay;
    if (!tuning->righting || pace->weight == 0 || is_standing(car, upright) ||
        car->upset > tuning->righting_delay + patience) {
        car->upset = 0;
        return;
    }
    if (!begun) {
        bool lying = length_of(velocity_over_ground(pace, car)) < slow;
        car->upset = lying ? car->upset + pace->seconds : 0;
        return;
    }
    car->upset += pace->seconds;
    rigid_box box = fit_box(tuning, car);
    // From its roof it rolls sideways, the short way over.
    vec axis = cross(frame->up, pace->sky);
    if (upright < -ONE / 2) {
        axis = dot(axis, frame->forward) < 0 ? negate(frame->forward) : frame->forward;
    }
    axis = direction_of(axis, frame->forward);
    real wanted = mul(roll_rate, lesser(ONE, FINE(3, 2) - upright));
    real change = cap(wanted - dot(spin_of(car, &box), axis), mul(roll_gain, pace->seconds));
    spin_all(car, scale(axis, change), box.middle);
    push_all(car, scale(pace->fall, -FINE(1, 2)));
}

#endif
