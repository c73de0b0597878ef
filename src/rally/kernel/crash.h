// Car against car.
#ifndef KW_RALLY_KERNEL_CRASH_H
#define KW_RALLY_KERNEL_CRASH_H

#include "rally/kernel/blow.h"
#include "rally/kernel/overlap.h"

typedef struct crasher {
    const car_tuning *tuning;
    const car_pace *pace;
    car_state *car;
    // From an origin that both cars share.
    rigid_box box;
} crasher;

// The spring and the friction at one place. `normal` pushes `a` off `b`. Returns the parting
// speed that it adds.
static inline real push_once(const crasher *a, const crasher *b, vec at, vec normal, fine depth) {
    blow on_a = aim_blow(&a->box, at);
    blow on_b = aim_blow(&b->box, at);
    vec parting = sub(velocity_at(a->car, &on_a), velocity_at(b->car, &on_b));
    spring_gains gains = {(a->pace->ground.per_stretch + b->pace->ground.per_stretch) / 2,
                          (a->pace->ground.per_speed + b->pace->ground.per_speed) / 2};
    real push = overlap_push(a->pace, gains, depth, dot(parting, normal));
    if (push <= 0) {
        return 0;
    }
    const crasher *slicker = a->tuning->kinetic_friction < b->tuning->kinetic_friction ? a : b;
    vec drag = rub(slicker->tuning, slicker->pace, flatten(parting, normal), push);
    vec change = add_scaled(drag, normal, push);
    // Each car takes the change in inverse proportion to its mass.
    fine a_part = over(b->tuning->mass, a->tuning->mass + b->tuning->mass);
    fine give = mul(on_a.give, a_part) + mul(on_b.give, ONE - a_part);
    strike(a->car, &on_a, scale(change, over(a_part, give)));
    strike(b->car, &on_b, scale(change, -over(ONE - a_part, give)));
    return push;
}

// A push stops only the points near it. In a violent crash the rest would carry one box through the
// other before the springs could tell them, so the push is shared out at once, and made again.
static inline void push_apart(const crasher *a, const crasher *b, vec at, vec normal, fine depth) {
    const real violent = REAL(30, 1);
    const crasher *both[] = {a, b};
    for (int32_t pass = 0; pass < 4 && push_once(a, b, at, normal, depth) > violent; pass++) {
        for (size_t i = 0; i < KW_COUNT_OF(both); i++) {
            rigid_box box = fit_box(both[i]->tuning, both[i]->car);
            stiffen(both[i]->car, &box, spin_of(both[i]->car, &box));
        }
    }
}

// The least overlap along any of the six faces' normals, and that normal, toward `a`. If it is not
// above zero the boxes are apart.
static inline fine least_overlap(const rigid_box *a, const rigid_box *b, vec *normal) {
    const vec normals[] = {a->frame.left,    a->frame.forward, b->frame.left,
                           b->frame.forward, a->frame.up,      b->frame.up};
    vec apart = sub(a->middle, b->middle);
    fine least = 0;
    for (size_t i = 0; i < KW_COUNT_OF(normals); i++) {
        fine distance = dot(apart, normals[i]);
        fine depth = reach_along(a, normals[i]) + reach_along(b, normals[i]) - magnitude(distance);
        if (i == 0 || depth < least) {
            least = depth;
            *normal = distance < 0 ? negate(normals[i]) : normals[i];
        }
    }
    return least;
}

// Whether a ray in a box's frame goes in at one face and out at another, and its middle within.
static inline bool passes_through(vec from, vec to, vec half_size, vec *middle) {
    fine in = 0, out = ONE;
    for (int32_t face = 0; face < 6; face++) {
        fine from_out = outside_face(from, half_size, face);
        fine to_out = outside_face(to, half_size, face);
        if (from_out > 0 && to_out > 0) {
            return false;
        }
        if (from_out > 0) {
            in = greater(in, over(from_out, from_out - to_out));
        } else if (to_out > 0) {
            out = lesser(out, over(from_out, from_out - to_out));
        }
    }
    *middle = add_scaled(from, sub(to, from), (in + out) / 2);
    return in > 0 && out < ONE && in < out;
}

// The mean of some places.
typedef struct place_sum {
    vec sum;
    int32_t count;
} place_sum;

static inline void find_edges_through(const rigid_box *box, const rigid_box *other,
                                      place_sum *found) {
    vec corners[POINTS];
    corners_within(box, other, corners);
    for (int32_t from = 0; from < POINTS; from++) {
        for (int32_t bit = RIGHT; bit <= UPPER; bit *= 2) {
            vec middle;
            if ((from & bit) == 0 &&
                passes_through(corners[from], corners[from | bit], other->half_size, &middle)) {
                found->sum = add(found->sum, out_of_box(other, middle));
                found->count++;
            }
        }
    }
}

static inline void find_corners_in(const rigid_box *box, const rigid_box *other, place_sum *found) {
    vec corners[POINTS];
    corners_within(box, other, corners);
    vec half = other->half_size;
    for (const vec *at = corners; at < corners + POINTS; at++) {
        if (magnitude(at->x) <= half.x && magnitude(at->y) <= half.y &&
            magnitude(at->z) <= half.z) {
            found->sum = add(found->sum, out_of_box(other, *at));
            found->count++;
        }
    }
}

// Rays along the edges first, since two boxes can cross with no corner of either in the other.
static inline void crash_by_points(const crasher *a, const crasher *b, vec normal, fine depth) {
    place_sum found = {NOUGHT, 0};
    find_edges_through(&a->box, &b->box, &found);
    find_edges_through(&b->box, &a->box, &found);
    if (found.count == 0) {
        find_corners_in(&a->box, &b->box, &found);
        find_corners_in(&b->box, &a->box, &found);
    }
    if (found.count > 0) {
        push_apart(a, b, scale(found.sum, ONE / (fine)found.count), normal, depth);
    }
}

// The depth is the volume over the area that it shows along the normal. That is only trusted where
// it agrees with the way out that the faces give: deep in a car, the volume shrinks fastest upward.
static inline void crash_by_volume(const crasher *a, const crasher *b, vec way_out, fine deepest) {
    overlap solid = overlap_boxes(&a->box, &b->box);
    if (solid.volume <= 0) {
        return;
    }
    vec normal;
    fine area = measure(negate(solid.area), &normal);
    if (dot(normal, way_out) > FINE(7, 8) && solid.volume < mul(area, deepest)) {
        push_apart(a, b, solid.centre, normal, over(solid.volume, area));
    } else {
        push_apart(a, b, solid.centre, way_out, deepest);
    }
}

// Of the sphere round a car, with room for its skin and its flex.
static inline fine car_radius(const car_tuning *tuning) {
    return tuning->rest_length[POINTS - 1] / 2 + tuning->droop + 2 * SKIN;
}

static inline rigid_box skin_box(const car_tuning *tuning, const car_state *car, vec origin,
                                 fine skin) {
    rigid_box box = fit_box(tuning, car);
    box.middle = add(box.middle, origin);
    box.half_size = add(box.half_size, (vec){skin, skin, skin});
    return box;
}

// `offset` leads from the origin of `a` to that of `b`.
static inline void crash_cars(crasher a, crasher b, vec offset, int32_t method) {
    vec apart =
        sub(add(offset, mean_of(b.car->position, POINTS)), mean_of(a.car->position, POINTS));
    if (length_of(apart) > car_radius(a.tuning) + car_radius(b.tuning)) {
        return;
    }
    // The skins differ by a hair, so that like cars on level ground have no face in common.
    a.box = skin_box(a.tuning, a.car, NOUGHT, SKIN / 2);
    b.box = skin_box(b.tuning, b.car, offset, SKIN / 2 + FINE(1, 1024));
    vec normal;
    fine depth = least_overlap(&a.box, &b.box, &normal);
    if (depth <= 0) {
        return;
    }
    if (method == KW_RALLY_CRASH_VOLUME) {
        crash_by_volume(&a, &b, normal, depth);
    } else {
        crash_by_points(&a, &b, normal, depth);
    }
}

#endif
