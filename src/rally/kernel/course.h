// A tick of cars on a course with no world.
#ifndef KW_RALLY_KERNEL_COURSE_H
#define KW_RALLY_KERNEL_COURSE_H

#include "rally/kernel/boundaries.h"
#include "rally/kernel/crash.h"
#include "rally/kernel/terrain.h"

#define SUBSTEPS 4
#define SUBSTEP_SECONDS FINE(1, KW_RALLY_TICK_HZ *SUBSTEPS)
// Everything stays this near to zero, so that the difference of two coordinates fits.
#define COURSE_EXTENT ((coordinate)REAL(250000, 1))

enum {
    MAX_NEAR = 32
};

typedef struct racer {
    car_tuning tuning;
    car_pace pace;
    car_input input;
    car_state car;
    place origin;
    // For this tick: how far the car might reach, whether another might be within that, and which
    // boundaries are. If there are more than the list holds, all are tried.
    real range;
    int32_t crowded;
    uint32_t near_count;
    uint32_t near[MAX_NEAR];
} racer;

typedef struct race_state {
    course_def course;
    uint32_t count, capacity;
} race_state;

// The cars follow the rally in memory.
static inline racer *racers_of(const race_state *race) {
    return (racer *)(race + 1);
}

static inline vec offset_between(place from, place to) {
    return (vec){offset_along(from.x, to.x), offset_along(from.y, to.y),
                 offset_along(from.z, to.z)};
}

static inline coordinate along_course(coordinate from, real step) {
    coordinate to = from + (coordinate)step;
    return to > COURSE_EXTENT ? COURSE_EXTENT : (to < -COURSE_EXTENT ? -COURSE_EXTENT : to);
}

static inline place move_place(place from, vec offset) {
    return (place){along_course(from.x, coarsen(offset.x)), along_course(from.y, coarsen(offset.y)),
                   along_course(from.z, coarsen(offset.z))};
}

// Whether a span of one axis comes within `range` of a coordinate.
static inline bool is_within(coordinate a, coordinate b, coordinate at, real range) {
    coordinate low = at - (coordinate)range, high = at + (coordinate)range;
    return (a >= low || b >= low) && (a <= high || b <= high);
}

// Moves the origin to the car, by an amount that a coordinate can hold exactly.
static inline void follow_car(racer *self) {
    vec middle = mean_of(self->car.position, POINTS);
    self->origin = move_place(self->origin, middle);
    shift_all(&self->car, (vec){-refine(coarsen(middle.x)), -refine(coarsen(middle.y)),
                                -refine(coarsen(middle.z))});
}

static inline void find_neighbours(const race_state *race, uint32_t index) {
    // For what a crash may add to the car's travel in this tick.
    const fine surprise = FINE(3, 2);
    racer *self = &racers_of(race)[index];
    self->range = coarsen(car_radius(&self->tuning) + surprise +
                          SUBSTEPS * contact_reach(&self->pace, &self->car));
    self->crowded = 0;
    for (racer *other = racers_of(race); other < self; other++) {
        real range = self->range + other->range;
        if (is_within(other->origin.x, other->origin.x, self->origin.x, range) &&
            is_within(other->origin.z, other->origin.z, self->origin.z, range)) {
            self->crowded = other->crowded = 1;
        }
    }
    self->near_count = 0;
    for (uint32_t i = 0; i < race->course.boundary_count; i++) {
        const boundary_def *boundary = &race->course.boundaries[i];
        if (is_within(boundary->from_x, boundary->to_x, self->origin.x, self->range) &&
            is_within(boundary->from_z, boundary->to_z, self->origin.z, self->range)) {
            self->near[self->near_count++ % MAX_NEAR] = i;
        }
    }
}

static inline int32_t read_walls(const course_def *course, const racer *self, fine reach,
                                 wall walls[MAX_WALLS]) {
    bool listed = self->near_count <= MAX_NEAR;
    uint32_t candidates = listed ? self->near_count : course->boundary_count;
    vec middle = mean_of(self->car.position, POINTS);
    fine radius = car_radius(&self->tuning) + reach;
    int32_t count = 0;
    for (uint32_t i = 0; i < candidates && count < MAX_WALLS; i++) {
        const boundary_def *boundary = &course->boundaries[listed ? self->near[i] : i];
        count +=
            read_wall(boundary, self->origin, &self->car, middle, radius, &walls[count]) ? 1 : 0;
    }
    return count;
}

static inline void substep_racer(const course_def *course, racer *self) {
    contact contacts[MAX_CONTACTS];
    wall walls[MAX_WALLS];
    fine reach = contact_reach(&self->pace, &self->car);
    int32_t count = touch_ground(course, self->origin, &self->pace, &self->car, reach, contacts);
    int32_t wall_count = self->near_count > 0 ? read_walls(course, self, reach, walls) : 0;
    if (wall_count > 0) {
        touch_walls(&self->tuning, &self->pace, &self->car, walls, wall_count, reach, contacts,
                    &count);
    }
    substep_car(&self->tuning, &self->pace, &self->car, &self->input, contacts, count);
}

static inline void crash_racers(const race_state *race) {
    racer *end = racers_of(race) + race->count;
    for (racer *a = racers_of(race); a < end; a++) {
        for (racer *b = a + 1; a->crowded && b < end; b++) {
            real range = a->range + b->range;
            if (b->crowded && is_within(b->origin.x, b->origin.x, a->origin.x, range) &&
                is_within(b->origin.z, b->origin.z, a->origin.z, range)) {
                crash_cars((crasher){.tuning = &a->tuning, .pace = &a->pace, .car = &a->car},
                           (crasher){.tuning = &b->tuning, .pace = &b->pace, .car = &b->car},
                           offset_between(a->origin, b->origin), race->course.crash);
            }
        }
    }
}

static inline void step_rally(race_state *race) {
    for (uint32_t i = 0; i < race->count; i++) {
        find_neighbours(race, i);
    }
    for (int32_t substep = 0; substep < SUBSTEPS; substep++) {
        crash_racers(race);
        for (uint32_t i = 0; i < race->count; i++) {
            substep_racer(&race->course, &racers_of(race)[i]);
        }
    }
    for (uint32_t i = 0; i < race->count; i++) {
        follow_car(&racers_of(race)[i]);
    }
}

#endif
