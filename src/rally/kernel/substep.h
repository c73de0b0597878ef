// One substep of one car.
#ifndef KW_RALLY_KERNEL_SUBSTEP_H
#define KW_RALLY_KERNEL_SUBSTEP_H

#include "rally/kernel/contact.h"
#include "rally/kernel/guard.h"
#include "rally/kernel/lattice.h"

// Each pass over the stops halves what is left of a landing's speed.
#define STOP_PASSES 10
// A wheel stands square on a plane whose normal is within 25 degrees of the car's up axis.
#define SQUARE_COSINE FINE(9, 10)

// A repair moves points, so the whole car is then lifted out of whatever it moved them into.
static inline void repair_among(const car_tuning *tuning, car_state *car, const contact *contacts,
                                int32_t count) {
    fine least_gap[MAX_CONTACTS];
    for (int32_t i = 0; i < count; i++) {
        least_gap[i] = lesser(gap_of(car, &contacts[i]), 0);
    }
    repair_shape(tuning, car);
    for (int32_t i = 0; i < count; i++) {
        fine depth = greater(least_gap[i] - gap_of(car, &contacts[i]), 0);
        shift_all(car, scale(contacts[i].normal, depth));
    }
}

static inline void stop_points(const car_pace *pace, car_state *car, contact *contacts,
                               int32_t count) {
    for (contact *touch = contacts; touch < contacts + count; touch++) {
        real parting = dot(sliding_velocity(car, touch), touch->normal);
        real stop = contact_stop(pace, gap_of(car, touch), parting);
        if (stop > 0) {
            push_point(car, touch, stop);
        }
    }
}

static inline void meet_planes(const car_tuning *tuning, const car_pace *pace, car_state *car,
                               contact *contacts, int32_t count, vec up,
                               wheel_demand demands[WHEELS]) {
    for (contact *touch = contacts; touch < contacts + count; touch++) {
        real parting = dot(sliding_velocity(car, touch), touch->normal);
        touch->push = 0;
        touch->drag = NOUGHT;
        push_point(car, touch, contact_push(pace->ground, gap_of(car, touch), parting));
    }
    stop_points(pace, car, contacts, count);
    for (int32_t pass = 0; pass < STOP_PASSES && stop_shocks(tuning, pace, car, up); pass++) {
        stop_points(pace, car, contacts, count);
    }
    for (int32_t wheel = 0; wheel < WHEELS; wheel++) {
        car->load[wheel] = 0;
        car->sliding[wheel] = 0;
    }
    car->footholds = 0;
    for (contact *touch = contacts; touch < contacts + count; touch++) {
        if (touch->push > 0) {
            apply_friction(tuning, pace, car, touch, up, demands);
            car->footholds +=
                touch->point < WHEELS && dot(touch->normal, up) > SQUARE_COSINE ? 1 : 0;
        }
    }
    // Friction on the ground may have turned a point toward a wall.
    stop_points(pace, car, contacts, count);
}

static inline void turn_wheels(const car_tuning *tuning, const car_pace *pace, car_state *car,
                               const wheel_demand demands[WHEELS]) {
    fine turns_per_speed = over(pace->seconds, mul(tuning->wheel_radius, FINE(710, 113)));
    for (int32_t wheel = 0; wheel < WHEELS; wheel++) {
        // A wheel on the ground has spent its brake.
        real tread = car->tread[wheel] - cap(car->tread[wheel], demands[wheel].brake);
        car->tread[wheel] = snap(cap(tread, SPEED_LIMIT));
        fine turns = car->turns[wheel] + times(turns_per_speed, car->tread[wheel]);
        car->turns[wheel] = turns - from_whole(whole_below(turns));
    }
}

static inline quad within_speed_limit(quad speed) {
    return quad_snap(quad_clamp(speed, quad_of(-SPEED_LIMIT), quad_of(SPEED_LIMIT)));
}

static inline void move_points(const car_pace *pace, car_state *car) {
    for (int32_t face = 0; face < POINTS; face += UPPER) {
        vecs v = vecs_load(car->velocity + face);
        v = (vecs){within_speed_limit(v.x), within_speed_limit(v.y), within_speed_limit(v.z)};
        vecs_store(car->velocity + face, v);
        vecs_store(car->position + face,
                   vecs_add(vecs_load(car->position + face), vecs_travel(v, pace->seconds)));
    }
}

// Contacts come last, so that they see every other force and have the final word.
static inline void substep_car(const car_tuning *tuning, const car_pace *pace, car_state *car,
                               const car_input *input, contact *contacts, int32_t count) {
    top_face face = read_top_face(car);
    if (!pull_springs(tuning, pace, car, &face)) {
        repair_among(tuning, car, contacts, count);
        face.frame = top_axes(car);
    }
    wheel_demand demands[WHEELS];
    work_controls(tuning, pace, car, input, &face.frame, demands);
    right_car(tuning, pace, car, &face.frame);
    push_all(car, pace->fall);
    meet_planes(tuning, pace, car, contacts, count, face.frame.up, demands);
    turn_wheels(tuning, pace, car, demands);
    move_points(pace, car);
}

// The centre of the chassis, which hangs from the top face.
static inline vec chassis_centre(const car_tuning *tuning, const car_state *car, vec up) {
    return add_scaled(mean_of(car->position + UPPER, WHEELS), up, -tuning->chassis_drop);
}

// 0 at full droop, 1 against the bump stop.
static inline fine shock_compression(const car_tuning *tuning, const car_state *car, vec up,
                                     int32_t wheel) {
    fine room = 2 * tuning->half_size.y + tuning->droop - shock_length(car, up, wheel);
    return share_of(greater(room, 0), tuning->bump + tuning->droop);
}

// Where a wheel's hub is drawn, from the centre of the chassis and in its axes.
static inline vec hub_at(const car_tuning *tuning, int32_t wheel, fine compression) {
    fine length =
        2 * tuning->half_size.y + tuning->droop - mul(tuning->bump + tuning->droop, compression);
    vec hub = corner_of(tuning->half_size, wheel);
    hub.y = tuning->chassis_drop - length - SKIN + tuning->wheel_radius;
    return hub;
}

#endif
