// What a car is: its tuning, which a tick only reads, and its state.
#ifndef KW_RALLY_KERNEL_CAR_H
#define KW_RALLY_KERNEL_CAR_H

#include "rally/kernel/vector.h"

// The bits of a point's number say which corner it is. Two points differ by a pattern of them.
enum {
    RIGHT = 1,
    REAR = 2,
    UPPER = 4,
    POINTS = KW_RALLY_POINTS,
    WHEELS = KW_RALLY_WHEELS
};

// A point begins to be pushed this far from a surface, and is stopped dead at the surface itself.
#define SKIN FINE(1, 20)
// No point moves faster along any axis, which bounds every sum and product in fixed point.
#define SPEED_LIMIT REAL(400, 1)
#define STANDARD_GRAVITY REAL(981, 100)
// What a wheel's turning adds to the mass that the engine must move, as a share of one point's.
#define TREAD_MASS FINE(1, 4)

typedef struct spring_rates {
    real stiffness, damping;
} spring_rates;

typedef struct car_tuning {
    // Of the box of points at rest.
    vec half_size;
    // Between two points, by the pattern of bits in which they differ.
    fine rest_length[POINTS];
    // From the top face down to the centre of the chassis.
    fine chassis_drop;
    // The shocks' limits, either side of their rest length.
    fine bump, droop;
    // How far a spring may stretch or a wheel stray before the box counts as out of shape.
    fine leash;
    fine wheel_radius;
    real mass;
    spring_rates body, shock, ground;
    real rebound_damping;
    real viscous_friction;
    fine static_friction, kinetic_friction;

    real top_speed, reverse_speed;
    // Of the whole car, in m/s^2. The engine's is at full torque in top gear.
    real engine, braking, coasting;
    fine torque[KW_RALLY_TORQUE_SAMPLES];
    // The share of top speed at the red line, in each gear from the first.
    fine gear_top[KW_RALLY_MAX_GEARS];
    fine shift_time;
    int32_t gears, automatic;
    fine front_share, axle_lock;

    // Of the rear axle's path at full lock, and the most sideways acceleration that it asks for.
    fine curvature;
    real max_pull;
    // Of full lock, a second.
    real steer_rate;
    int32_t tire_model;
    // Front and rear.
    fine grip[2], sliding_grip[2];
    fine peak_slip;
    real side_friction;

    int32_t righting;
    fine righting_delay;
} car_tuning;

// What depends on the length of a substep, or on the surroundings.
typedef struct car_pace {
    fine seconds;
    real per_second;
    // What gravity adds to a velocity in a substep, its size, and the unit vector against it.
    vec fall;
    real weight;
    vec sky;
    // Of the ground that speeds are taken over.
    vec ground_velocity;
    spring_gains body, bump, rebound, ground;
} car_pace;

typedef struct car_input {
    fine throttle, steer, brake;
    // The gear that the driver asks for, or 0.
    int32_t gear;
    fine handbrake;
} car_input;

// Members of 32 bits and nothing else, so that its bytes can be hashed.
typedef struct car_state {
    // From an origin that the caller keeps near the car.
    vec position[POINTS];
    vec velocity[POINTS];
    // The speed of each wheel's tread, and its angle in turns.
    real tread[WHEELS];
    fine turns[WHEELS];
    // The ground's push on each wheel in the last substep.
    real load[WHEELS];
    int32_t sliding[WHEELS];
    // How many planes that lie nearly flat under the car pushed on its wheels then.
    int32_t footholds;
    // The steering wheel, -1 to 1.
    fine steer;
    // The forward gear, from 1. It is kept while `reversing`.
    int32_t gear, reversing;
    // Seconds left of a change of gear, and seconds spent off its wheels.
    fine shifting, upset;
    uint32_t shape_repairs, boundary_repairs;
} car_state;

// Where a point rests, from the middle of the box and in its axes.
static inline vec corner_of(vec half_size, int32_t point) {
    return (vec){(point & RIGHT) ? -half_size.x : half_size.x,
                 (point & UPPER) ? half_size.y : -half_size.y,
                 (point & REAR) ? -half_size.z : half_size.z};
}

// The mean of the left side of a face less that of its right, and of its front less its rear.
static inline vec across_face(const vec *face) {
    return halve(add(sub(face[0], face[RIGHT]), sub(face[REAR], face[REAR | RIGHT])));
}

static inline vec along_face(const vec *face) {
    return halve(add(sub(face[0], face[REAR]), sub(face[RIGHT], face[REAR | RIGHT])));
}

// The display axes: those of the top face.
static inline axes top_axes(const car_state *car) {
    return axes_toward(along_face(car->position + UPPER), across_face(car->position + UPPER));
}

static inline fine shock_length(const car_state *car, vec up, int32_t wheel) {
    return dot(sub(car->position[wheel | UPPER], car->position[wheel]), up);
}

static inline void push_all(car_state *car, vec impulse) {
    for (int32_t i = 0; i < POINTS; i++) {
        car->velocity[i] = add(car->velocity[i], impulse);
    }
}

static inline void shift_all(car_state *car, vec offset) {
    for (int32_t i = 0; i < POINTS; i++) {
        car->position[i] = add(car->position[i], offset);
    }
}

static inline void spin_all(car_state *car, vec spin, vec about) {
    for (int32_t i = 0; i < POINTS; i++) {
        car->velocity[i] = add(car->velocity[i], cross(spin, sub(car->position[i], about)));
    }
}

static inline vec velocity_over_ground(const car_pace *pace, const car_state *car) {
    return sub(mean_of(car->velocity, POINTS), pace->ground_velocity);
}

// Sets the wheels and the gear to suit a speed.
static inline void start_rolling(const car_tuning *tuning, car_state *car, real speed) {
    for (int32_t wheel = 0; wheel < WHEELS; wheel++) {
        car->tread[wheel] = speed;
    }
    car->gear = 1;
    while (car->gear < tuning->gears &&
           speed > mul(tuning->top_speed, tuning->gear_top[car->gear - 1])) {
        car->gear++;
    }
}

// A new car with the centre of its chassis at the origin, its centre of mass moving at `velocity`
// and its wheels rolling to match.
static inline void place_car(const car_tuning *tuning, car_state *car, const axes *frame,
                             vec velocity, vec spin) {
    *car = (car_state){.gear = 1};
    vec middle = scale(frame->up, tuning->chassis_drop - tuning->half_size.y);
    for (int32_t i = 0; i < POINTS; i++) {
        car->position[i] = add(middle, out_of_axes(frame, corner_of(tuning->half_size, i)));
        car->velocity[i] = velocity;
    }
    spin_all(car, spin, middle);
    start_rolling(tuning, car, dot(velocity, frame->forward));
}

#endif
