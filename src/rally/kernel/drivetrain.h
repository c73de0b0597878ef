// Engine, gearbox, axles, brakes and steering: what the driver asks of each wheel.
#ifndef KW_RALLY_KERNEL_DRIVETRAIN_H
#define KW_RALLY_KERNEL_DRIVETRAIN_H

#include "rally/kernel/tuning.h"

// A wheel may spin this far past the red line.
#define REV_LIMIT FINE(5, 4)
// An automatic changes down below this share of the lower gear's red line.
#define SHIFT_DOWN FINE(4, 5)
// Below this speed the throttle chooses between forward and reverse; above it, it brakes.
#define WALKING_PACE REAL(1, 2)
// What the handbrake could take from the car through each rear wheel: twice what locks it.
#define HANDBRAKE REAL(6, 1)
// The mass that one wheel's impulse would have to move if it alone drove the car.
#define ROLLING_MASS (POINTS * ONE + WHEELS * TREAD_MASS)

typedef struct wheel_demand {
    // The way that it rolls, in the car's top face. Not a unit vector.
    vec heading;
    // The most that the brake can change the tread's speed in this substep.
    real brake;
} wheel_demand;

// The share of top speed at which the engine reaches its red line. Reverse is geared as first.
static inline fine gearing(const car_tuning *tuning, const car_state *car) {
    return tuning->gear_top[car->reversing ? 0 : car->gear - 1];
}

static inline fine engine_revs(const car_tuning *tuning, const car_state *car) {
    real front = car->tread[0] + car->tread[RIGHT];
    real rear = car->tread[REAR] + car->tread[REAR | RIGHT];
    real axle = magnitude(blend(rear, front, tuning->front_share)) / 2;
    real red_line = mul(tuning->top_speed, gearing(tuning, car));
    return over(lesser(axle, mul(red_line, REV_LIMIT)), red_line);
}

// An automatic goes by the speed over the ground, so that wheelspin does not run up the gears.
static inline int32_t gear_wanted(const car_tuning *tuning, const car_state *car,
                                  const car_input *input, real speed) {
    if (!tuning->automatic) {
        return input->gear >= 1 && input->gear <= tuning->gears ? input->gear : car->gear;
    }
    int32_t gear = car->gear;
    if (gear < tuning->gears && speed >= mul(tuning->top_speed, tuning->gear_top[gear - 1])) {
        return gear + 1;
    }
    while (gear > 1 &&
           speed < mul(mul(tuning->top_speed, SHIFT_DOWN), tuning->gear_top[gear - 2])) {
        gear--;
    }
    return gear;
}

static inline void work_gearbox(const car_tuning *tuning, const car_pace *pace, car_state *car,
                                const car_input *input, real speed) {
    car->shifting = greater(car->shifting - pace->seconds, 0);
    if (input->throttle > 0 && speed > -WALKING_PACE) {
        car->reversing = 0;
    } else if (input->throttle < 0 && speed < WALKING_PACE) {
        car->reversing = 1;
    }
    int32_t gear = gear_wanted(tuning, car, input, speed);
    if (gear != car->gear && car->shifting == 0) {
        car->gear = gear;
        car->shifting = tuning->shift_time;
    }
}

// A wheel's share of the load on `count` wheels from `first`. With no load, the shares are equal.
static inline fine load_share(const car_state *car, int32_t wheel, int32_t first, int32_t count) {
    const real trace = REAL(1, 4096);
    real total = 0;
    for (int32_t i = first; i < first + count; i++) {
        total += car->load[i] + trace;
    }
    return over(car->load[wheel] + trace, total);
}

// Spins the treads up by the engine's work, which is `effort` of what it could do.
static inline void drive_treads(const car_tuning *tuning, const car_pace *pace, car_state *car,
                                fine effort) {
    fine gear = gearing(tuning, car);
    fine torque = mul(torque_at(tuning, engine_revs(tuning, car)), effort);
    real pull = mul(over(mul(tuning->engine, torque), gear),
                    mul(pace->seconds, over(ROLLING_MASS, TREAD_MASS)));
    real red_line = car->reversing ? tuning->reverse_speed : mul(tuning->top_speed, gear);
    real limit = mul(red_line, REV_LIMIT);
    for (int32_t wheel = 0; wheel < WHEELS; wheel++) {
        fine axle = (wheel & REAR) ? ONE - tuning->front_share : tuning->front_share;
        fine side = blend(ONE / 2, load_share(car, wheel, wheel & REAR, 2), tuning->axle_lock);
        real onward = car->reversing ? -car->tread[wheel] : car->tread[wheel];
        real gain = clamp(limit - onward, 0, mul(pull, mul(axle, side)));
        car->tread[wheel] += car->reversing ? -gain : gain;
    }
}

// Runs the engine, and returns the deceleration that is asked of the brakes. The throttle is the
// share of top speed to drive at: the engine pulls up to that speed, and eases off just past it.
static inline real work_pedals(const car_tuning *tuning, const car_pace *pace, car_state *car,
                               const car_input *input, real speed) {
    fine throttle = car->reversing ? -input->throttle : input->throttle;
    fine brake = greater(input->brake, -throttle);
    real top = car->reversing ? tuning->reverse_speed : tuning->top_speed;
    real wanted = mul(top, greater(throttle, 0));
    real easing = wanted / 1024;
    real room = wanted + easing - (car->reversing ? -speed : speed);
    if (wanted == 0 || room <= 0) {
        return greater(mul(tuning->braking, brake), tuning->coasting);
    }
    if (car->shifting == 0 && brake < ONE) {
        drive_treads(tuning, pace, car, mul(share_of(room, easing), ONE - brake));
    }
    return mul(tuning->braking, brake);
}

// The curvature of the rear axle's path at full lock and this speed.
static inline fine lock_curvature(const car_tuning *tuning, real speed) {
    real square = times(speed, speed);
    return mul(square, tuning->curvature) > tuning->max_pull ? over(tuning->max_pull, square)
                                                             : tuning->curvature;
}

static inline real forward_speed(const car_pace *pace, const car_state *car, const axes *frame) {
    return cap(dot(velocity_over_ground(pace, car), frame->forward), SPEED_LIMIT);
}

// Of the rear axle's path, positive to the right.
static inline fine steered_curvature(const car_tuning *tuning, const car_state *car, real speed) {
    return mul(lock_curvature(tuning, speed), car->steer);
}

// A steered tyre pushes across the car at a slant, so it slips more than a rear one: by the factor
// (1 + slope^2)^(3/2), with the slope of its steering angle. This much more lock makes up for that.
static inline fine with_scrub(const car_tuning *tuning, const car_pace *pace, fine curvature,
                              real pull) {
    if (tuning->tire_model != KW_RALLY_TIRES_SLIP) {
        return curvature;
    }
    fine effort = share_of(pull, mul(times(pace->weight, pace->per_second), tuning->grip[0]));
    fine slope = 2 * mul(magnitude(curvature), tuning->half_size.z);
    fine extra = mul(mul(slope, FINE(3, 2)), mul(tuning->peak_slip, effort));
    return curvature + mul(curvature, extra);
}

static inline void work_controls(const car_tuning *tuning, const car_pace *pace, car_state *car,
                                 const car_input *input, const axes *frame,
                                 wheel_demand demands[WHEELS]) {
    real speed = forward_speed(pace, car, frame);
    work_gearbox(tuning, pace, car, input, speed);
    // From a deceleration of the car to a change in the speed of one tread.
    fine leverage = mul(pace->seconds, over(ROLLING_MASS, TREAD_MASS));
    real braking = mul(work_pedals(tuning, pace, car, input, speed), leverage);
    car->steer += cap(input->steer - car->steer, times(pace->seconds, tuning->steer_rate));
    fine curvature = steered_curvature(tuning, car, speed);
    // A tyre that brakes with all of its grip cannot steer, so a hard turn eases the brakes by
    // half.
    real pull = mul(times(speed, speed), magnitude(curvature));
    braking = mul(braking, ONE - share_of(pull, tuning->max_pull) / 2);
    curvature = with_scrub(tuning, pace, curvature, pull);
    for (int32_t wheel = 0; wheel < WHEELS; wheel++) {
        // Shared by load, so that a light wheel does not lock first.
        demands[wheel].brake = braking > 0 ? mul(braking, load_share(car, wheel, 0, WHEELS)) : 0;
        demands[wheel].heading = frame->forward;
        if (wheel & REAR) {
            demands[wheel].brake += mul(mul(HANDBRAKE, input->handbrake), leverage);
        } else {
            // Square to the line from the wheel to the middle of the turn.
            vec corner = corner_of(tuning->half_size, wheel);
            demands[wheel].heading = add(scale(frame->forward, ONE + mul(curvature, corner.x)),
                                         scale(frame->left, -2 * mul(curvature, corner.z)));
        }
    }
}

#endif
