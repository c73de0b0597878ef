// The calls of a rally with no world, with their checks. The including file names the public types,
// and supplies check_def, check_range, check_whole and refuse.
#ifndef KW_RALLY_KERNEL_CALLS_H
#define KW_RALLY_KERNEL_CALLS_H

#include "rally/kernel/course.h"

static inline kw_status check_reals(real value, real low, real high, const char *name,
                                    kw_error *error) {
    return check_range((coordinate)value, (coordinate)low, (coordinate)high, name, error);
}

static inline kw_status check_vector(vec v, real most, const char *name, kw_error *error) {
    KW_TRY(check_reals(v.x, -most, most, name, error));
    KW_TRY(check_reals(v.y, -most, most, name, error));
    return check_reals(v.z, -most, most, name, error);
}

static inline kw_status check_coordinate(coordinate value, const char *name, kw_error *error) {
    return check_range(value, -COURSE_EXTENT, COURSE_EXTENT, name, error);
}

static inline kw_status check_heights(const course_def *course, kw_error *error) {
    KW_TRY(check_whole(course->columns, 2, 32768, "course.columns", error));
    KW_TRY(check_whole(course->rows, 2, 32768, "course.rows", error));
    KW_TRY(check_reals(course->cell_size, REAL(1, 4), REAL(64, 1), "course.cell_size", error));
    const real cliff = REAL(256, 1);
    const char *step = "a step between neighbours in course.heights";
    const real *height = course->heights;
    for (uint32_t row = 0; row < course->rows; row++) {
        for (uint32_t column = 0; column < course->columns; column++, height++) {
            KW_TRY(check_coordinate((coordinate)*height, "one of course.heights", error));
            real beside = column > 0 ? *(height - 1) : *height;
            real behind = row > 0 ? *(height - course->columns) : *height;
            KW_TRY(check_vector((vec){*height - beside, 0, *height - behind}, cliff, step, error));
        }
    }
    return KW_OK;
}

static inline kw_status check_boundary(const boundary_def *boundary, kw_error *error) {
    const coordinate ends[] = {boundary->from_x, boundary->from_z, boundary->to_x, boundary->to_z};
    for (size_t i = 0; i < KW_COUNT_OF(ends); i++) {
        KW_TRY(check_coordinate(ends[i], "an end of one of course.boundaries", error));
    }
    real span = greater(magnitude((real)(ends[2] - ends[0])), magnitude((real)(ends[3] - ends[1])));
    return check_reals(span, REAL(1, 64), REAL(128, 1), "the span of one of course.boundaries",
                       error);
}

static inline kw_status check_course(const course_def *course, kw_error *error) {
    if (course == NULL) {
        return refuse(KW_ERROR_ARGUMENT, "course is NULL", error);
    }
    KW_TRY(check_reals(course->gravity, 0, REAL(50, 1), "course.gravity", error));
    KW_TRY(check_whole(course->crash, 0, KW_RALLY_CRASH_POINTS, "course.crash", error));
    if (course->boundaries == NULL && course->boundary_count > 0) {
        return refuse(KW_ERROR_ARGUMENT, "course.boundaries is NULL, but its count is not 0",
                      error);
    }
    for (uint32_t i = 0; i < course->boundary_count; i++) {
        KW_TRY(check_boundary(&course->boundaries[i], error));
    }
    return course->heights != NULL ? check_heights(course, error) : KW_OK;
}

static inline race_state *init_rally(uint64_t *memory, size_t words, size_t header_words,
                                     size_t car_words, const course_def *course, kw_error *error) {
    if (memory == NULL) {
        (void)refuse(KW_ERROR_ARGUMENT, "memory is NULL", error);
        return NULL;
    }
    if (words < header_words + car_words) {
        (void)refuse(KW_ERROR_CAPACITY, "memory has too few words for even one car", error);
        return NULL;
    }
    if (check_course(course, error) != KW_OK) {
        return NULL;
    }
    size_t capacity = (words - header_words) / car_words;
    race_state *race = (race_state *)memory;
    *race = (race_state){*course, 0,
                         capacity < KW_RALLY_MAX_CARS ? (uint32_t)capacity : KW_RALLY_MAX_CARS};
    return race;
}

static inline kw_status check_car(const race_state *race, uint32_t car, const void *record,
                                  const char *if_null, kw_error *error) {
    if (race == NULL || record == NULL) {
        return refuse(KW_ERROR_ARGUMENT, race == NULL ? "rally is NULL" : if_null, error);
    }
    return car < race->count
               ? KW_OK
               : refuse(KW_ERROR_HANDLE, "the rally has no car of that number", error);
}

static inline kw_status accept_start(const start_def *start, axes *frame, kw_error *error) {
    KW_TRY(check_coordinate(start->position.x, "start.position.x", error));
    KW_TRY(check_coordinate(start->position.y, "start.position.y", error));
    KW_TRY(check_coordinate(start->position.z, "start.position.z", error));
    KW_TRY(check_vector(start->forward, REAL(250000, 1), "an axis of start.forward", error));
    KW_TRY(check_vector(start->up, REAL(250000, 1), "an axis of start.up", error));
    KW_TRY(check_vector(start->velocity, REAL(200, 1), "an axis of start.velocity", error));
    KW_TRY(check_vector(start->angular_velocity, REAL(30, 1), "an axis of start.angular_velocity",
                        error));
    vec forward, up;
    (void)measure(start->forward, &forward);
    (void)measure(start->up, &up);
    forward = direction_of(forward, (vec){0, 0, ONE});
    vec left = cross(direction_of(up, (vec){0, ONE, 0}), forward);
    if (length_of(left) < FINE(1, 32)) {
        return refuse(KW_ERROR_ARGUMENT, "start.forward and start.up are parallel", error);
    }
    *frame = axes_toward(forward, left);
    return KW_OK;
}

static inline kw_status start_racer(racer *self, const start_def *start, kw_error *error) {
    axes frame;
    KW_TRY(accept_start(start, &frame, error));
    place_car(&self->tuning, &self->car, &frame, start->velocity, start->angular_velocity);
    self->origin = start->position;
    self->input = (car_input){.gear = 0};
    return KW_OK;
}

static inline kw_status add_car(race_state *race, const car_def *def, const start_def *start,
                                kw_error *error) {
    if (race == NULL || start == NULL) {
        return refuse(KW_ERROR_ARGUMENT, race == NULL ? "rally is NULL" : "start is NULL", error);
    }
    KW_TRY(check_def(def, error));
    _Static_assert(KW_RALLY_MAX_CARS == 256, "the message gives the limit");
    if (race->count == KW_RALLY_MAX_CARS) {
        return refuse(KW_ERROR_CAPACITY, "the rally has 256 cars, which is the limit", error);
    }
    if (race->count == race->capacity) {
        return refuse(KW_ERROR_CAPACITY, "the rally's memory has no room for another car", error);
    }
    racer added = {.range = 0};
    tune_car(def, &added.tuning);
    added.pace = pace_car(&added.tuning, SUBSTEP_SECONDS, (vec){0, -race->course.gravity, 0});
    if (!is_stable(&added.tuning, &added.pace)) {
        return refuse(KW_ERROR_ARGUMENT,
                      "the springs would be unstable at 256 substeps a second: lower "
                      "chassis.frequency or chassis.damping, or make the car wider or lower",
                      error);
    }
    KW_TRY(start_racer(&added, start, error));
    racers_of(race)[race->count++] = added;
    return KW_OK;
}

static inline kw_status reset_car(race_state *race, uint32_t car, const start_def *start,
                                  kw_error *error) {
    KW_TRY(check_car(race, car, start, "start is NULL", error));
    return start_racer(&racers_of(race)[car], start, error);
}

static inline kw_status set_car_input(race_state *race, uint32_t car, const input_def *input,
                                      kw_error *error) {
    KW_TRY(check_car(race, car, input, "input is NULL", error));
    racer *self = &racers_of(race)[car];
    KW_TRY(check_whole(input->gear, 0, self->tuning.gears, "input.gear", error));
    const real full = REAL(1, 1);
    self->input = (car_input){refine(cap(input->throttle, full)), refine(cap(input->steer, full)),
                              refine(clamp(input->brake, 0, full)), input->gear, 0};
    return KW_OK;
}

static inline vec coarsen_vector(vec v) {
    return (vec){coarsen(v.x), coarsen(v.y), coarsen(v.z)};
}

static inline kw_status read_car(const race_state *race, uint32_t index, state_def *state,
                                 kw_error *error) {
    KW_TRY(check_car(race, index, state, "state is NULL", error));
    const racer *self = &racers_of(race)[index];
    const car_tuning *tuning = &self->tuning;
    const car_state *car = &self->car;
    axes frame = top_axes(car);
    state->position = move_place(self->origin, chassis_centre(tuning, car, frame.up));
    state->left = coarsen_vector(frame.left);
    state->up = coarsen_vector(frame.up);
    state->forward = coarsen_vector(frame.forward);
    state->velocity = mean_of(car->velocity, POINTS);
    for (int32_t i = 0; i < POINTS; i++) {
        state->points[i] = move_place(self->origin, car->position[i]);
    }
    for (int32_t wheel = 0; wheel < WHEELS; wheel++) {
        fine compression = shock_compression(tuning, car, frame.up, wheel);
        state->wheels[wheel].hub = coarsen_vector(hub_at(tuning, wheel, compression));
        state->wheels[wheel].compression = coarsen(compression);
        state->wheels[wheel].turns = coarsen(car->turns[wheel]);
        state->wheels[wheel].grounded = car->load[wheel] > 0 ? 1 : 0;
        state->wheels[wheel].sliding = car->sliding[wheel];
    }
    fine curvature = steered_curvature(tuning, car, forward_speed(&self->pace, car, &frame));
    state->steer = coarsen(2 * mul(curvature, tuning->half_size.z));
    state->revs = coarsen(engine_revs(tuning, car));
    state->gear = car->reversing ? -1 : car->gear;
    state->shape_repairs = car->shape_repairs;
    state->boundary_repairs = car->boundary_repairs;
    return KW_OK;
}

static inline coordinate ground_at(const race_state *race, coordinate x, coordinate z,
                                   vec *normal) {
    ground_sample ground = {0, 0, {0, ONE, 0}};
    if (race != NULL && check_coordinate(x, "", NULL) == KW_OK &&
        check_coordinate(z, "", NULL) == KW_OK) {
        terrain_view view = view_terrain(&race->course, (place){x, 0, z});
        ground_cell cell = cell_under(&view, NOUGHT);
        ground = sample_cell(&race->course, &cell);
    }
    if (normal != NULL) {
        *normal = coarsen_vector(ground.normal);
    }
    return ground.base + (coordinate)coarsen(ground.rise);
}

// FNV-1a, which needs nothing from the rest of the library.
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

static inline uint64_t hash_rally(const race_state *race) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (uint32_t i = 0; race != NULL && i < race->count; i++) {
        const racer *self = &racers_of(race)[i];
        hash = hash_bytes(hash, &self->origin, sizeof self->origin);
        hash = hash_bytes(hash, &self->car, sizeof self->car);
    }
    return hash;
}

#endif
