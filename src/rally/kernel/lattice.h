// The 28 springs.
//
// Four are the shocks, soft along the top face's up axis and as stiff as the rest across it. Were
// the other 24 tied to the wheels themselves, the diagonals would carry the car and the shocks
// could not be soft. So they are tied to each wheel's anchor: where it would be with its shock at
// rest. The ride and the flex of the body are then tuned apart.
#ifndef KW_RALLY_KERNEL_LATTICE_H
#define KW_RALLY_KERNEL_LATTICE_H

#include "rally/kernel/car.h"

typedef struct top_face {
    axes frame;
    // The duals of the face's two midlines: a slope over the face is its rise across times
    // `per_across`, plus its rise along times `per_along`.
    vec per_across, per_along;
    // The rate of change of frame.up.
    vec tilting;
} top_face;

static inline top_face read_top_face(const car_state *car) {
    vec across = across_face(car->position + UPPER);
    vec along = along_face(car->position + UPPER);
    top_face face = {.frame = axes_toward(along, across)};
    vec up = face.frame.up;
    fine per_area = over(ONE, greater(dot(cross(along, across), up), FINE(1, 128)));
    face.per_across = scale(cross(up, along), per_area);
    face.per_along = scale(cross(across, up), per_area);
    real rise_across = dot(across_face(car->velocity + UPPER), up);
    real rise_along = dot(along_face(car->velocity + UPPER), up);
    face.tilting = add_scaled(scale(face.per_across, -rise_across), face.per_along, -rise_along);
    return face;
}

// From a wheel to the corner above it: along the up axis, and off it.
typedef struct shock {
    fine length;
    real rate;
    vec offset, drift;
} shock;

static inline shock read_shock(const car_state *car, const top_face *face, int32_t wheel) {
    vec span = sub(car->position[wheel | UPPER], car->position[wheel]);
    vec parting = sub(car->velocity[wheel | UPPER], car->velocity[wheel]);
    shock strut = {.length = dot(span, face->frame.up)};
    strut.offset = add_scaled(span, face->frame.up, -strut.length);
    strut.rate = dot(parting, face->frame.up) + dot(face->tilting, strut.offset);
    strut.drift =
        add_scaled(add_scaled(parting, face->frame.up, -strut.rate), face->tilting, -strut.length);
    return strut;
}

// The impulses of the 24 plain springs on their ends. Returns the most that any is stretched or
// squeezed.
static inline fine pull_plain_springs(const car_tuning *tuning, spring_gains gains,
                                      const vec *position, const vec *velocity, vec *impulse) {
    fine worst = 0;
    for (int32_t a = 0; a < POINTS; a++) {
        for (int32_t b = a + 1; b < POINTS; b++) {
            if ((a ^ b) == UPPER) {
                continue;
            }
            vec direction;
            fine stretch =
                measure(sub(position[b], position[a]), &direction) - tuning->rest_length[a ^ b];
            real parting = dot(sub(velocity[b], velocity[a]), direction);
            vec pull = scale(direction, spring_pull(gains, stretch, parting));
            impulse[a] = add(impulse[a], pull);
            impulse[b] = sub(impulse[b], pull);
            worst = greater(worst, magnitude(stretch));
        }
    }
    return worst;
}

// Applies a shock's own springs, and hands on the impulse that its anchor took: to the wheel across
// the up axis, and to the corner above along it. Returns m, where m x up is the torque that this
// leaves unbalanced.
static inline vec pull_shock(const car_tuning *tuning, const car_pace *pace, car_state *car, vec up,
                             int32_t wheel, const shock *strut, vec on_anchor) {
    fine stretch = strut->length - 2 * tuning->half_size.y;
    // Preloaded with the corner's weight, so that it rests at its rest length in any gravity.
    real lift = pace->weight -
                spring_pull(strut->rate > 0 ? pace->rebound : pace->bump, stretch, strut->rate);
    vec centring = {spring_pull(pace->body, strut->offset.x, strut->drift.x),
                    spring_pull(pace->body, strut->offset.y, strut->drift.y),
                    spring_pull(pace->body, strut->offset.z, strut->drift.z)};
    centring = flatten(centring, up);
    real anchor_lift = dot(on_anchor, up);
    vec anchor_side = add_scaled(on_anchor, up, -anchor_lift);

    vec on_wheel = add_scaled(add(anchor_side, centring), up, -lift);
    car->velocity[wheel] = add(car->velocity[wheel], on_wheel);
    car->velocity[wheel | UPPER] = add(car->velocity[wheel | UPPER], sub(on_anchor, on_wheel));

    vec lever = add(scale(strut->offset, lift + anchor_lift), scale(centring, strut->length));
    return add_scaled(lever, anchor_side, stretch);
}

// The shocks are held square to the top face, so it takes their torque, as a couple along its up
// axis. Without this the springs would spin the car up by themselves.
static inline void balance_shocks(car_state *car, const top_face *face, vec lever) {
    real on_left = -dot(lever, face->per_across);
    real on_front = -dot(lever, face->per_along);
    // Opposite corners take opposite impulses.
    for (int32_t corner = 0; corner <= RIGHT; corner++) {
        vec lift =
            scale(face->frame.up, (corner == RIGHT ? on_front - on_left : on_front + on_left) / 2);
        int32_t opposite = corner ^ (REAR | RIGHT);
        car->velocity[UPPER | corner] = add(car->velocity[UPPER | corner], lift);
        car->velocity[UPPER | opposite] = sub(car->velocity[UPPER | opposite], lift);
    }
}

// One substep of all 28. If the box is out of shape it changes nothing and returns false.
static inline bool pull_springs(const car_tuning *tuning, const car_pace *pace, car_state *car,
                                const top_face *face) {
    vec up = face->frame.up;
    vec position[POINTS], velocity[POINTS], impulse[POINTS];
    shock struts[WHEELS];
    fine worst = 0;
    for (int32_t wheel = 0; wheel < WHEELS; wheel++) {
        shock strut = struts[wheel] = read_shock(car, face, wheel);
        fine stretch = strut.length - 2 * tuning->half_size.y;
        position[wheel] = add_scaled(car->position[wheel], up, stretch);
        velocity[wheel] =
            add_scaled(add_scaled(car->velocity[wheel], up, strut.rate), face->tilting, stretch);
        position[wheel | UPPER] = car->position[wheel | UPPER];
        velocity[wheel | UPPER] = car->velocity[wheel | UPPER];
        impulse[wheel] = impulse[wheel | UPPER] = NOUGHT;
        fine stray =
            magnitude(strut.offset.x) + magnitude(strut.offset.y) + magnitude(strut.offset.z);
        // Past its bump stop by half of what is left, or past its droop by the leash.
        fine crush = -stretch - (tuning->half_size.y + tuning->bump / 2);
        worst = greater(greater(worst, stray / 2),
                        greater(stretch - tuning->droop, crush + tuning->leash));
    }
    if (worst > tuning->leash ||
        pull_plain_springs(tuning, pace->body, position, velocity, impulse) > tuning->leash) {
        return false;
    }
    vec lever = NOUGHT;
    for (int32_t wheel = 0; wheel < WHEELS; wheel++) {
        car->velocity[wheel | UPPER] = add(car->velocity[wheel | UPPER], impulse[wheel | UPPER]);
        lever =
            add(lever, pull_shock(tuning, pace, car, up, wheel, &struts[wheel], impulse[wheel]));
    }
    balance_shocks(car, face, lever);
    return true;
}

// Stops each shock from passing either end of its travel in this substep, with no bounce. Returns
// whether any needed it.
static inline bool stop_shocks(const car_tuning *tuning, const car_pace *pace, car_state *car,
                               vec up) {
    bool stopped = false;
    for (int32_t wheel = 0; wheel < WHEELS; wheel++) {
        fine stretch = shock_length(car, up, wheel) - 2 * tuning->half_size.y;
        real slowest = -mul(pace->per_second, greater(stretch + tuning->bump, 0));
        real fastest = mul(pace->per_second, greater(tuning->droop - stretch, 0));
        real rate = dot(sub(car->velocity[wheel | UPPER], car->velocity[wheel]), up);
        real change = clamp(rate, slowest, fastest) - rate;
        if (magnitude(change) > REAL(1, 512)) {
            vec lift = scale(up, change / 2);
            car->velocity[wheel | UPPER] = add(car->velocity[wheel | UPPER], lift);
            car->velocity[wheel] = sub(car->velocity[wheel], lift);
            stopped = true;
        }
    }
    return stopped;
}

#endif
