// From the designer's words to rates and lengths.
#ifndef KW_RALLY_KERNEL_TUNING_H
#define KW_RALLY_KERNEL_TUNING_H

#include "rally/kernel/car.h"

static inline void fill_preset(car_def *def) {
    def->size = (uint32_t)sizeof *def;
    def->mass = REAL(1100, 1);
    def->chassis.size = (vec){REAL(18, 10), REAL(8, 10), REAL(34, 10)};
    def->chassis.frequency = REAL(9, 1);
    def->chassis.damping = REAL(4, 10);
    def->suspension.ride_height = REAL(35, 100);
    def->suspension.travel = REAL(4, 10);
    def->suspension.frequency = REAL(17, 10);
    def->suspension.damping = REAL(35, 100);
    def->suspension.rebound_damping = REAL(6, 10);
    def->suspension.wheel_radius = REAL(34, 100);
    def->contact.frequency = REAL(12, 1);
    def->contact.damping = REAL(7, 10);
    def->contact.viscous_friction = REAL(1, 2);
    def->contact.static_friction = REAL(6, 10);
    def->contact.kinetic_friction = REAL(4, 10);
    def->drive.top_speed = REAL(38, 1);
    def->drive.time_to_top_speed = REAL(10, 1);
    def->drive.reverse_speed = REAL(10, 1);
    def->drive.time_to_stop = REAL(45, 10);
    def->drive.coasting = REAL(1, 1);
    // A parabola that peaks at five eighths of the red line.
    for (int32_t i = 0; i < KW_RALLY_TORQUE_SAMPLES; i++) {
        set_torque_sample(def, i, REAL(320 - (i - 10) * (i - 10), 320));
    }
    def->gearbox.gears = 5;
    def->gearbox.first_gear = REAL(36, 100);
    def->gearbox.shift_time = REAL(15, 100);
    def->gearbox.automatic = 1;
    def->axles.front_share = REAL(4, 10);
    def->axles.lock = REAL(8, 10);
    def->steering.turn_radius = REAL(7, 1);
    def->steering.max_pull = REAL(13, 10);
    def->steering.time_to_full_turn = REAL(2, 10);
    def->tires.model = KW_RALLY_TIRES_SLIP;
    def->tires.grip = REAL(1, 1);
    def->tires.sliding_grip = REAL(9, 10);
    def->tires.rear_grip = REAL(115, 100);
    def->tires.peak_slip = REAL(6, 100);
    def->tires.side_friction = REAL(20, 1);
    def->righting.enabled = 1;
    def->righting.delay = REAL(1, 1);
}

static inline spring_rates rates_of(real frequency, real damping_ratio) {
    return (spring_rates){spring_stiffness(frequency), spring_damping(frequency, damping_ratio)};
}

static inline void tune_springs(const car_def *def, car_tuning *tuning) {
    // Between two free points a spring feels half the mass of one.
    spring_rates body = rates_of(def->chassis.frequency, def->chassis.damping);
    tuning->body = (spring_rates){body.stiffness / 2, body.damping / 2};
    tuning->shock = rates_of(def->suspension.frequency, def->suspension.damping);
    tuning->rebound_damping =
        spring_damping(def->suspension.frequency, def->suspension.rebound_damping);
    tuning->ground = rates_of(def->contact.frequency, def->contact.damping);
    tuning->viscous_friction = def->contact.viscous_friction;
    tuning->static_friction = refine(def->contact.static_friction);
    tuning->kinetic_friction = refine(def->contact.kinetic_friction);
}

static inline void tune_box(const car_def *def, car_tuning *tuning) {
    // Each lower point carries two points' weight, and rests that deep in its skin.
    fine rest_gap = SKIN - over(2 * STANDARD_GRAVITY, tuning->ground.stiffness);
    fine ride_height = refine(def->suspension.ride_height);
    vec size = {refine(def->chassis.size.x), refine(def->chassis.size.y) + ride_height - rest_gap,
                refine(def->chassis.size.z)};
    tuning->half_size = halve(size);
    for (int32_t bits = 0; bits < POINTS; bits++) {
        tuning->rest_length[bits] = length_of((vec){
            (bits & RIGHT) ? size.x : 0, (bits & UPPER) ? size.y : 0, (bits & REAR) ? size.z : 0});
    }
    tuning->chassis_drop = refine(def->chassis.size.y) / 2;
    fine stroke = refine(def->suspension.travel);
    tuning->bump = lesser(stroke / 2, mul(ride_height - SKIN, FINE(3, 4)));
    tuning->droop = stroke - tuning->bump;
    tuning->leash = lesser(size.y, lesser(size.x, size.z)) / 4;
    tuning->wheel_radius = refine(def->suspension.wheel_radius);
}

static inline fine torque_at(const car_tuning *tuning, fine revs) {
    fine along = clamp(revs, 0, ONE) * (KW_RALLY_TORQUE_SAMPLES - 1);
    int32_t below = whole_below(along);
    if (below == KW_RALLY_TORQUE_SAMPLES - 1) {
        return tuning->torque[below];
    }
    return blend(tuning->torque[below], tuning->torque[below + 1], along - from_whole(below));
}

// In a gear whose red line is at the share g of top speed, the car gains speed at engine * torque /
// g. So a run from rest takes top_speed / engine times the integral of g / torque over the share of
// top speed, which this sums by the midpoint rule.
static inline fine run_up_integral(const car_tuning *tuning) {
    enum {
        SLICES = 32
    };
    fine integral = 0;
    fine from = 0;
    for (int32_t gear = 0; gear < tuning->gears; gear++) {
        fine top = tuning->gear_top[gear];
        for (int32_t slice = 0; slice < SLICES; slice++) {
            fine speed = blend(from, top, from_whole(2 * slice + 1) / (2 * SLICES));
            integral += over(mul(top - from, top), torque_at(tuning, over(speed, top))) / SLICES;
        }
        from = top;
    }
    return integral;
}

static inline real time_spent_shifting(const car_def *def) {
    return def->gearbox.shift_time * (real)(def->gearbox.gears - 1);
}

static inline void tune_drive(const car_def *def, car_tuning *tuning) {
    tuning->top_speed = def->drive.top_speed;
    tuning->reverse_speed = def->drive.reverse_speed;
    tuning->braking = divide(def->drive.top_speed, def->drive.time_to_stop);
    tuning->coasting = def->drive.coasting;
    for (int32_t i = 0; i < KW_RALLY_TORQUE_SAMPLES; i++) {
        tuning->torque[i] = refine(torque_sample(def, i));
    }
    tuning->gears = def->gearbox.gears;
    tuning->automatic = def->gearbox.automatic;
    tuning->shift_time = refine(def->gearbox.shift_time);
    for (int32_t gear = 0; gear < tuning->gears - 1; gear++) {
        fine along = from_whole(gear) / (fine)(tuning->gears - 1);
        tuning->gear_top[gear] = blend(refine(def->gearbox.first_gear), ONE, along);
    }
    tuning->gear_top[tuning->gears - 1] = ONE;
    real driving_time = def->drive.time_to_top_speed - time_spent_shifting(def);
    tuning->engine = divide(mul(tuning->top_speed, run_up_integral(tuning)), driving_time);
    tuning->front_share = refine(def->axles.front_share);
    tuning->axle_lock = refine(def->axles.lock);
}

static inline void tune_tires(const car_def *def, car_tuning *tuning) {
    // The rear axle's path is a leg of the right triangle whose other leg is half the wheelbase and
    // whose hypotenuse is the centre's turn radius: curvature = 1 / (radius sqrt(1 - sine^2)).
    fine radius = refine(def->steering.turn_radius);
    fine sine = over(tuning->half_size.z, radius);
    fine square = ONE - mul(sine, sine);
    fine cosine = ONE;
    for (int32_t step = 0; step < 3; step++) {
        cosine = (cosine + over(square, cosine)) / 2;
    }
    tuning->curvature = over(ONE, mul(radius, cosine));
    tuning->max_pull = times(def->steering.max_pull, STANDARD_GRAVITY);
    tuning->steer_rate = divide(REAL(1, 1), def->steering.time_to_full_turn);
    tuning->tire_model = def->tires.model;
    tuning->grip[0] = refine(def->tires.grip);
    tuning->grip[1] = times(tuning->grip[0], def->tires.rear_grip);
    tuning->sliding_grip[0] = lesser(refine(def->tires.sliding_grip), tuning->grip[0]);
    tuning->sliding_grip[1] = times(tuning->sliding_grip[0], def->tires.rear_grip);
    tuning->peak_slip = refine(def->tires.peak_slip);
    tuning->side_friction = def->tires.side_friction;
}

// For a def whose fields are in range and fit together.
static inline void tune_car(const car_def *def, car_tuning *tuning) {
    *tuning = (car_tuning){.mass = def->mass,
                           .righting = def->righting.enabled,
                           .righting_delay = refine(def->righting.delay)};
    tune_springs(def, tuning);
    tune_box(def, tuning);
    tune_drive(def, tuning);
    tune_tires(def, tuning);
}

static inline car_pace pace_car(const car_tuning *tuning, fine seconds, vec gravity) {
    car_pace pace = {.seconds = seconds, .per_second = over(REAL(1, 1), seconds)};
    pace.fall = scale(gravity, seconds);
    pace.weight = measure(negate(pace.fall), &pace.sky);
    pace.body = spring_prepare(tuning->body.stiffness, tuning->body.damping, 2 * ONE, seconds);
    pace.ground = spring_prepare(tuning->ground.stiffness, tuning->ground.damping, ONE, seconds);
    // The shocks are soft enough to take as they are, which keeps their frequency true.
    pace.bump = spring_prepare(tuning->shock.stiffness, tuning->shock.damping, 0, seconds);
    pace.rebound = spring_prepare(tuning->shock.stiffness, tuning->rebound_damping, 0, seconds);
    return pace;
}

// K + 2 C, where K = k h^2 / m and C = c h / m.
static inline fine spring_strain(spring_gains gains, fine seconds) {
    return times(seconds, gains.per_stretch) + 2 * gains.per_speed;
}

// All springs act at once, so that the car has no handedness. A mode that feels one spring n times
// over is then stable while n (K + 2 C) < 4. Eight points joined each to each have n <= 8. A shock
// adds to it by levering on the top face, by (2 length / width)^2 when it is longest, and the
// shock's own spring has n = 2.
static inline bool is_stable(const car_tuning *tuning, const car_pace *pace) {
    fine longest = 2 * tuning->half_size.y + tuning->droop;
    fine lever = over(longest, lesser(tuning->half_size.x, tuning->half_size.z));
    fine body = mul(spring_strain(pace->body, pace->seconds), 8 * ONE + mul(lever, lever));
    fine shock = greater(spring_strain(pace->bump, pace->seconds),
                         spring_strain(pace->rebound, pace->seconds));
    return body + 2 * shock < FINE(36, 10);
}

#endif
