// A point against a plane: the spring that pushes it out, the stop that it cannot pass, friction,
// and tyres. The ground, boundaries and a world's meshes all come here as planes.
#ifndef KW_RALLY_KERNEL_CONTACT_H
#define KW_RALLY_KERNEL_CONTACT_H

#include "rally/kernel/drivetrain.h"

// A wheel rolls on a plane whose normal is within 60 degrees of the car's up axis.
#define ROLLING_COSINE FINE(1, 2)

// The most that a car is given at once.
enum {
    MAX_CONTACTS = 32
};

typedef struct contact {
    int32_t point;
    // The point's gap is normal . position - level.
    vec normal;
    fine level;
    // Of the surface, and how well it grips: 1 for all that the car's own numbers say.
    vec velocity;
    fine grip;
    // What the last substep gave the point: along the normal, and along the surface.
    real push;
    vec drag;
} contact;

static inline fine gap_of(const car_state *car, const contact *touch) {
    return dot(car->position[touch->point], touch->normal) - touch->level;
}

// Adds a contact if there is room, unless its point already has that plane: a seam between two
// flush pieces must not push twice.
static inline bool add_contact(contact *contacts, int32_t *count, contact touch) {
    for (const contact *other = contacts; other < contacts + *count; other++) {
        if (other->point == touch.point && dot(other->normal, touch.normal) > ONE - FINE(1, 8192) &&
            magnitude(other->level - touch.level) < SKIN / 8) {
            return false;
        }
    }
    if (*count == MAX_CONTACTS) {
        return false;
    }
    contacts[(*count)++] = touch;
    return true;
}

static inline vec sliding_velocity(const car_state *car, const contact *touch) {
    return sub(car->velocity[touch->point], touch->velocity);
}

static inline void push_point(car_state *car, contact *touch, real push) {
    car->velocity[touch->point] = add_scaled(car->velocity[touch->point], touch->normal, push);
    touch->push += push;
}

// The damped spring, which only pushes. Its depth is capped so that a buried point rises gently.
static inline real contact_push(spring_gains gains, fine gap, real parting) {
    return gap < SKIN ? greater(spring_pull(gains, lesser(SKIN - gap, SKIN), -parting), 0) : 0;
}

// What more it takes for a gap not to close past nothing in this substep.
static inline real contact_stop(const car_pace *pace, fine gap, real parting) {
    return greater(-mul(pace->per_second, greater(gap, 0)) - parting, 0);
}

// The change that friction makes to a sliding velocity. The stop test comes first: if static
// friction could end the slide in this substep then it does, exactly, and nothing creeps.
static inline vec rub(const car_tuning *tuning, const car_pace *pace, vec sliding, real push) {
    vec direction;
    real speed = measure(sliding, &direction);
    if (speed <= mul(push, tuning->static_friction)) {
        return negate(sliding);
    }
    real viscous = mul(speed, times(pace->seconds, tuning->viscous_friction));
    return scale(direction, -lesser(speed, viscous + mul(push, tuning->kinetic_friction)));
}

// The shares of its slip that a tyre which holds takes out in a substep: x along it, z across. Both
// reach 1 as it comes to rest, which is the stop test again.
static inline vec tire_stiffness(const car_tuning *tuning, const car_pace *pace, real hold,
                                 real rolling) {
    if (tuning->tire_model == KW_RALLY_TIRES_VISCOUS) {
        fine viscous = lesser(times(pace->seconds, tuning->side_friction), ONE);
        fine slow = share_of(WALKING_PACE, magnitude(rolling));
        return (vec){ONE, 0, greater(viscous, mul(slow, slow))};
    }
    // The push rises in proportion to slip / rolling speed, and is `hold` at the peak.
    fine share = share_of(hold, mul(magnitude(rolling), tuning->peak_slip));
    return (vec){share, 0, share};
}

// The impulse of a tyre that has let go: against its slip, and no more than would end it. A slip
// tyre's grip fades from its peak; a viscous one's drops at once.
static inline vec tire_slide(const car_tuning *tuning, vec slip, vec stop, real hold, real slide,
                             real asked) {
    if (tuning->tire_model == KW_RALLY_TIRES_SLIP) {
        slide = blend(slide, hold, over(hold, asked));
    }
    vec direction;
    (void)measure(slip, &direction);
    vec pull = scale(direction, slide);
    return (vec){cap(pull.x, magnitude(stop.x)), 0, cap(pull.z, magnitude(stop.z))};
}

// The change that a tyre makes to its point's velocity. Its tread takes the reaction.
static inline vec roll(const car_tuning *tuning, const car_pace *pace, car_state *car,
                       const contact *touch, real push, wheel_demand *demand) {
    int32_t wheel = touch->point;
    vec along = direction_of(flatten(demand->heading, touch->normal), NOUGHT);
    vec across = cross(touch->normal, along);
    vec velocity = sliding_velocity(car, touch);
    real rolling = dot(velocity, along);
    real tread = car->tread[wheel];

    // With perfect grip, point and tread would end at one speed, less what the brake takes.
    const fine tread_share = over(TREAD_MASS, ONE + TREAD_MASS);
    real joined = blend(rolling, tread, tread_share);
    joined -= cap(joined, mul(demand->brake, tread_share));
    vec stop = {joined - rolling, 0, -dot(velocity, across)};
    vec slip = {tread - cap(tread, demand->brake) - rolling, 0, stop.z};

    int32_t axle = (wheel & REAR) ? 1 : 0;
    real hold = mul(push, tuning->grip[axle]);
    vec stiffness = tire_stiffness(tuning, pace, hold, rolling);
    vec pull = {stiffness.x == ONE ? stop.x : cap(mul(slip.x, stiffness.x), magnitude(stop.x)), 0,
                mul(slip.z, stiffness.z)};
    // The sum is no less than the length, and cheaper.
    real asked = magnitude(pull.x) + magnitude(pull.z);
    asked = asked > hold ? length_of(pull) : asked;
    if (asked > hold) {
        pull = tire_slide(tuning, slip, stop, hold, mul(push, tuning->sliding_grip[axle]), asked);
        car->sliding[wheel] = 1;
    }
    tread -= over(pull.x, TREAD_MASS);
    car->tread[wheel] = tread - cap(tread, demand->brake);
    car->load[wheel] += touch->push;
    demand->brake = 0;
    // Taken apart and put together, a held point would keep a rounding error, and creep by it.
    bool held = asked <= hold && joined == 0 && stiffness.z == ONE;
    return held ? negate(flatten(velocity, touch->normal))
                : add(scale(along, pull.x), scale(across, pull.z));
}

static inline void apply_friction(const car_tuning *tuning, const car_pace *pace, car_state *car,
                                  contact *touch, vec up, wheel_demand demands[WHEELS]) {
    real push = mul(touch->push, touch->grip);
    if (touch->point < WHEELS && dot(touch->normal, up) > ROLLING_COSINE) {
        touch->drag = roll(tuning, pace, car, touch, push, &demands[touch->point]);
    } else {
        touch->drag = rub(tuning, pace, flatten(sliding_velocity(car, touch), touch->normal), push);
    }
    car->velocity[touch->point] = add(car->velocity[touch->point], touch->drag);
}

#endif
