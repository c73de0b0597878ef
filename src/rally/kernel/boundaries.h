// Track boundaries: segments of endless height. The including file names their type `boundary_def`.
//
// Tested point by point, a thin wall traps a car that gets astride it: each side's points are
// behind the far face, and the two faces pull the car apart for ever. So a wall is judged by the
// lines from the middle of the box to its points. Where faces that those lines cross oppose each
// other, only the one that the middle is nearest to being in front of is kept.
#ifndef KW_RALLY_KERNEL_BOUNDARIES_H
#define KW_RALLY_KERNEL_BOUNDARIES_H

#include "rally/kernel/blow.h"
#include "rally/kernel/substep.h"

// The most boundaries that one car touches at once.
enum {
    MAX_WALLS = 16
};

// A boundary, from a car's origin.
typedef struct wall {
    vec from, to, along, normal;
    fine length;
    // Of the middle of the box: in front of the wall, and along it.
    fine middle_gap, middle_along;
    // A line from the middle to a point passes through it.
    bool crossed;
} wall;

static inline fine gap_from(const wall *face, vec point) {
    return dot(sub(point, face->from), face->normal);
}

static inline fine distance_along(const wall *face, vec point) {
    return dot(sub(point, face->from), face->along);
}

// A point that has only just come through from behind does not count: it may be resting on the
// other face of a fence.
static inline bool is_crossed(const wall *face, vec point) {
    fine gap = gap_from(face, point);
    if (face->middle_gap >= 0 ? gap >= 0 : gap <= SKIN) {
        return false;
    }
    fine share = over(face->middle_gap, face->middle_gap - gap);
    fine along = blend(face->middle_along, distance_along(face, point), share);
    return along >= 0 && along <= face->length;
}

// Returns whether the boundary is within `radius` of the middle of the box.
static inline bool read_wall(const boundary_def *boundary, place origin, const car_state *car,
                             vec middle, fine radius, wall *face) {
    face->from = (vec){offset_along(origin.x, boundary->from_x), 0,
                       offset_along(origin.z, boundary->from_z)};
    face->to =
        (vec){offset_along(origin.x, boundary->to_x), 0, offset_along(origin.z, boundary->to_z)};
    face->length = measure(sub(face->to, face->from), &face->along);
    face->normal = (vec){face->along.z, 0, -face->along.x};
    face->middle_gap = gap_from(face, middle);
    face->middle_along = distance_along(face, middle);
    if (magnitude(face->middle_gap) > radius || face->middle_along < -radius ||
        face->middle_along > face->length + radius) {
        return false;
    }
    face->crossed = false;
    for (int32_t i = 0; i < POINTS && !face->crossed; i++) {
        face->crossed = is_crossed(face, car->position[i]);
    }
    return true;
}

// Whether a wall that the middle is behind gives way to one that faces the other way.
static inline bool is_overruled(const wall *walls, int32_t count, int32_t index) {
    const wall *face = &walls[index];
    for (int32_t i = 0; i < count && face->middle_gap <= 0; i++) {
        const wall *other = &walls[i];
        bool nearer = other->middle_gap > face->middle_gap ||
                      (other->middle_gap == face->middle_gap && i < index);
        if (other->crossed && nearer && dot(other->normal, face->normal) < 0) {
            return true;
        }
    }
    return false;
}

// Adds a contact for each point that is at the wall, or behind it. Returns the least of their gaps.
static inline fine touch_wall(const wall *face, const car_pace *pace, const car_state *car,
                              fine reach, contact *contacts, int32_t *count) {
    fine least = 0;
    for (int32_t i = 0; i < POINTS; i++) {
        fine gap = gap_from(face, car->position[i]);
        if (gap >= reach || (gap < -SKIN && !face->crossed)) {
            continue;
        }
        fine now = distance_along(face, car->position[i]);
        fine next = now + times(pace->seconds, dot(car->velocity[i], face->along));
        if (greater(now, next) >= -SKIN && lesser(now, next) <= face->length + SKIN) {
            fine level = dot(face->from, face->normal);
            (void)add_contact(
                contacts, count,
                (contact){.point = i, .normal = face->normal, .level = level, .grip = ONE});
            least = lesser(least, gap);
        }
    }
    return least;
}

// The end of a wall can poke in between two points. Seen from above a box has sides along its three
// axes, and the end leaves by the nearest, unless that would push the car out of bounds.
static inline void meet_wall_end(const wall *face, vec end, const car_pace *pace, car_state *car,
                                 const rigid_box *box) {
    end.y = box->middle.y;
    vec away = sub(box->middle, end);
    const vec edges[] = {box->frame.left, box->frame.up, box->frame.forward};
    vec normal = NOUGHT;
    fine depth = from_whole(1000);
    for (size_t i = 0; i < KW_COUNT_OF(edges); i++) {
        vec side;
        if (measure((vec){edges[i].z, 0, -edges[i].x}, &side) < FINE(1, 16)) {
            continue;
        }
        side = dot(away, side) < 0 ? negate(side) : side;
        fine overlap = reach_along(box, side) - dot(away, side);
        if (overlap < depth) {
            depth = overlap;
            normal = side;
        }
    }
    if (depth > 0 && dot(normal, face->normal) > -FINE(1, 16)) {
        blow aim = aim_blow(box, end);
        real push = overlap_push(pace, pace->ground, depth, dot(velocity_at(car, &aim), normal));
        strike(car, &aim, scale(normal, over(push, aim.give)));
    }
}

// Adds the contacts with these walls, and pushes the car off their ends.
static inline void touch_walls(const car_tuning *tuning, const car_pace *pace, car_state *car,
                               const wall *walls, int32_t wall_count, fine reach, contact *contacts,
                               int32_t *count) {
    rigid_box box = fit_box(tuning, car);
    fine least = 0;
    for (int32_t i = 0; i < wall_count; i++) {
        const wall *face = &walls[i];
        if (face->middle_gap >= 0 || face->crossed) {
            if (is_overruled(walls, wall_count, i)) {
                continue;
            }
            least = lesser(least, touch_wall(face, pace, car, reach, contacts, count));
        }
        meet_wall_end(face, face->from, pace, car, &box);
        meet_wall_end(face, face->to, pace, car, &box);
    }
    car->boundary_repairs += least < -2 * SKIN ? 1U : 0U;
}

#endif
