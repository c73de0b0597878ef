// The 28 springs.
//
// Four are the shocks, soft along the top face's up axis and as stiff as the rest across it. Were
// the other 24 tied to the wheels themselves, the diagonals would carry the car and the shocks
// could not be soft. So they are tied to each wheel's anchor: where it would be with its shock at
// rest. The ride and the flex of the body are then tuned apart.
#ifndef KW_RALLY_KERNEL_LATTICE_H
#define KW_RALLY_KERNEL_LATTICE_H

#include "rally/kernel/car.h"
#include "rally/kernel/vectors.h"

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

// A vector for each of the eight points.
typedef struct both_faces {
    vecs lower, upper;
} both_faces;

LANEWISE both_faces load_faces(const vec points[POINTS]) {
    return (both_faces){vecs_load(points), vecs_load(points + UPPER)};
}

// From each wheel to the corner above it: along the up axis, and off it.
typedef struct shocks {
    quad length, stretch, rate;
    vecs offset, drift;
} shocks;

LANEWISE shocks read_shocks(const car_tuning *tuning, const top_face *face,
                            const both_faces *position, const both_faces *velocity) {
    vecs up = vecs_of(face->frame.up), tilting = vecs_of(face->tilting);
    vecs span = vecs_sub(position->upper, position->lower);
    vecs parting = vecs_sub(velocity->upper, velocity->lower);
    shocks struts;
    struts.length = vecs_dot(span, up);
    struts.stretch = quad_sub(struts.length, quad_of(2 * tuning->half_size.y));
    struts.offset = vecs_sub_scaled(span, up, struts.length);
    struts.rate = quad_add(vecs_dot(parting, up), vecs_dot(tilting, struts.offset));
    struts.drift =
        vecs_sub_scaled(vecs_sub_scaled(parting, up, struts.rate), tilting, struts.length);
    return struts;
}

// To be held to the leash: half of how far a wheel is from under its corner, how far it is past its
// droop, and whether it is past its bump stop by half of what is left.
static inline quad strain_of_shocks(const car_tuning *tuning, const shocks *struts) {
    quad stray =
        quad_add(quad_add(quad_magnitude(struts->offset.x), quad_magnitude(struts->offset.y)),
                 quad_magnitude(struts->offset.z));
    fine crushed = tuning->leash - (tuning->half_size.y + tuning->bump / 2);
    return quad_greater(quad_mul(stray, quad_of(ONE / 2)),
                        quad_greater(quad_sub(struts->stretch, quad_of(tuning->droop)),
                                     quad_sub(quad_of(crushed), struts->stretch)));
}

// The 24 plain springs, between the anchors and the top face. They are taken four at a time: those
// whose ends differ by one pattern of bits.
typedef struct web {
    const car_tuning *tuning;
    spring_gains gains;
    both_faces position, velocity, impulse;
    // The most that any is stretched or squeezed.
    quad strain;
} web;

// The impulses on the near ends of four springs, given how their far ends lie and move from those.
static inline vecs pull_four(web *w, int pattern, vecs span, vecs parting) {
    vecs direction;
    quad stretch =
        quad_sub(vecs_measure(span, &direction), quad_of(w->tuning->rest_length[pattern]));
    w->strain = quad_greater(w->strain, quad_magnitude(stretch));
    return vecs_scale(direction, quad_spring_pull(w->gains, stretch, vecs_dot(parting, direction)));
}

// Each face has two, from its corners 0 and `second`.
LANEWISE vecs spans_within(const both_faces *f, int pattern, int second) {
    return vecs_sub(vecs_pick(f->lower, f->upper, pattern, second ^ pattern, UPPER | pattern,
                              UPPER | (second ^ pattern)),
                    vecs_pick(f->lower, f->upper, 0, second, UPPER, UPPER | second));
}

static inline void pull_within_faces(web *w) {
    vecs across = pull_four(w, RIGHT, spans_within(&w->position, RIGHT, REAR),
                            spans_within(&w->velocity, RIGHT, REAR));
    vecs along = pull_four(w, REAR, spans_within(&w->position, REAR, RIGHT),
                           spans_within(&w->velocity, REAR, RIGHT));
    vecs slant = pull_four(w, REAR | RIGHT, spans_within(&w->position, REAR | RIGHT, RIGHT),
                           spans_within(&w->velocity, REAR | RIGHT, RIGHT));
    // The front corners of both faces, then the rear ones, each from left to right.
    vecs none = vecs_of(NOUGHT), back = vecs_sub(none, across);
    vecs front = vecs_add(vecs_pick(across, back, 0, 4, 2, 6), vecs_add(along, slant));
    vecs rear =
        vecs_sub(vecs_pick(across, back, 1, 5, 3, 7), vecs_add(along, vecs_swap(slant, RIGHT)));
    w->impulse =
        (both_faces){vecs_pick(front, rear, 0, 1, 4, 5), vecs_pick(front, rear, 2, 3, 6, 7)};
}

LANEWISE void pull_between_faces(web *w, int pattern) {
    vecs pull = pull_four(w, UPPER | pattern,
                          vecs_sub(vecs_swap(w->position.upper, pattern), w->position.lower),
                          vecs_sub(vecs_swap(w->velocity.upper, pattern), w->velocity.lower));
    w->impulse.lower = vecs_add(w->impulse.lower, pull);
    w->impulse.upper = vecs_sub(w->impulse.upper, vecs_swap(pull, pattern));
}

// Applies the shocks' own springs, and hands on the impulse that each anchor took: to the wheel
// across the up axis, and to the corner above along it. Returns m, where m x up is the torque that
// this leaves unbalanced.
static inline vec pull_shocks(const car_pace *pace, vecs up, const shocks *struts, vecs on_anchors,
                              both_faces *velocity) {
    quad pull = quad_if_positive(struts->rate,
                                 quad_spring_pull(pace->rebound, struts->stretch, struts->rate),
                                 quad_spring_pull(pace->bump, struts->stretch, struts->rate));
    // Preloaded with the corner's weight, so that it rests at its rest length in any gravity.
    quad lift = quad_sub(quad_of(pace->weight), pull);
    vecs centring = {quad_spring_pull(pace->body, struts->offset.x, struts->drift.x),
                     quad_spring_pull(pace->body, struts->offset.y, struts->drift.y),
                     quad_spring_pull(pace->body, struts->offset.z, struts->drift.z)};
    centring = vecs_sub_scaled(centring, up, vecs_dot(centring, up));
    quad anchor_lift = vecs_dot(on_anchors, up);
    vecs anchor_side = vecs_sub_scaled(on_anchors, up, anchor_lift);

    vecs on_wheels = vecs_sub_scaled(vecs_add(anchor_side, centring), up, lift);
    velocity->lower = vecs_add(velocity->lower, on_wheels);
    velocity->upper = vecs_add(velocity->upper, vecs_sub(on_anchors, on_wheels));

    vecs lever = vecs_add_scaled(vecs_scale(struts->offset, quad_add(lift, anchor_lift)), centring,
                                 struts->length);
    return vecs_sum(vecs_add_scaled(lever, anchor_side, struts->stretch));
}

// The shocks are held square to the top face, so it takes their torque, as a couple along its up
// axis. Without this the springs would spin the car up by themselves. Opposite corners take
// opposite impulses.
static inline quad balancing_lifts(const top_face *face, vec lever) {
    real on_left = -dot(lever, face->per_across);
    real on_front = -dot(lever, face->per_along);
    real left = (on_front + on_left) / 2, right = (on_front - on_left) / 2;
    return quad_of4(left, right, -right, -left);
}

// One substep of all 28. If the box is out of shape it changes nothing and returns false.
static inline bool pull_springs(const car_tuning *tuning, const car_pace *pace, car_state *car,
                                const top_face *face) {
    vecs up = vecs_of(face->frame.up);
    both_faces position = load_faces(car->position), velocity = load_faces(car->velocity);
    shocks struts = read_shocks(tuning, face, &position, &velocity);
    web w = {.tuning = tuning, .gains = pace->body, .position = position, .velocity = velocity};
    w.strain = strain_of_shocks(tuning, &struts);
    if (quad_largest(w.strain) > tuning->leash) {
        return false;
    }
    w.position.lower = vecs_add_scaled(position.lower, up, struts.stretch);
    w.velocity.lower = vecs_add_scaled(vecs_add_scaled(velocity.lower, up, struts.rate),
                                       vecs_of(face->tilting), struts.stretch);
    pull_within_faces(&w);
    pull_between_faces(&w, RIGHT);
    pull_between_faces(&w, REAR);
    pull_between_faces(&w, REAR | RIGHT);
    if (quad_largest(w.strain) > tuning->leash) {
        return false;
    }
    velocity.upper = vecs_add(velocity.upper, w.impulse.upper);
    vec lever = pull_shocks(pace, up, &struts, w.impulse.lower, &velocity);
    vecs_store(car->velocity, velocity.lower);
    vecs_store(car->velocity + UPPER,
               vecs_add_scaled(velocity.upper, up, balancing_lifts(face, lever)));
    return true;
}

// Stops each shock from passing either end of its travel in this substep, with no bounce. Returns
// whether any needed it.
static inline bool stop_shocks(const car_tuning *tuning, const car_pace *pace, car_state *car,
                               vec up) {
    vecs ups = vecs_of(up);
    both_faces position = load_faces(car->position), velocity = load_faces(car->velocity);
    quad stretch = quad_sub(vecs_dot(vecs_sub(position.upper, position.lower), ups),
                            quad_of(2 * tuning->half_size.y));
    quad to_bump = quad_greater(quad_add(stretch, quad_of(tuning->bump)), quad_of(0));
    quad to_droop = quad_greater(quad_sub(quad_of(tuning->droop), stretch), quad_of(0));
    quad rate = vecs_dot(vecs_sub(velocity.upper, velocity.lower), ups);
    quad change = quad_sub(quad_clamp(rate, quad_mul(quad_of(-pace->per_second), to_bump),
                                      quad_mul(quad_of(pace->per_second), to_droop)),
                           rate);
    if (quad_largest(quad_magnitude(change)) <= REAL(1, 512)) {
        return false;
    }
    vecs lift = vecs_scale(ups, quad_mul(change, quad_of(ONE / 2)));
    vecs_store(car->velocity, vecs_sub(velocity.lower, lift));
    vecs_store(car->velocity + UPPER, vecs_add(velocity.upper, lift));
    return true;
}

#endif
