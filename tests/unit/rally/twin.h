// Either build of the rally with no world, behind the float build's types, so that one test runs
// on both.
#ifndef KW_TESTS_RALLY_TWIN_H
#define KW_TESTS_RALLY_TWIN_H

#include "support/check.h"

#include <string.h>

#include "common/float_rally.h"
#include "kartwheel/rally_fixed.h"

enum {
    TWIN_CARS = 4,
    TWIN_GRID = 64,
    TWIN_BOUNDARIES = 256,
    TICKS = KW_RALLY_TICK_HZ
};

// One of the first two is NULL.
typedef struct twin {
    kw_fixed_rally *fixed;
    kw_float_rally *floating;
    uint64_t memory[KW_FLOAT_RALLY_WORDS(TWIN_CARS)];
    kw_fixed heights[TWIN_GRID * TWIN_GRID];
    kw_fixed_boundary boundaries[TWIN_BOUNDARIES];
} twin;

typedef kw_float_rally_state car_view;
typedef kw_float_rally_start car_start;

// A test whose body is run with `fixed` false, then true.
#define TWIN_TEST(name)                \
    static void name##_on(bool fixed); \
    TEST(name) {                       \
        name##_on(false);              \
        name##_on(true);               \
    }                                  \
    static void name##_on(bool fixed)

#define LEVEL_GROUND ((kw_float_course){.gravity = KW_STANDARD_GRAVITY})

static inline kw_fixed to_fixed(double value) {
    return (kw_fixed)lround(value * KW_FIXED_ONE);
}

static inline float to_float(kw_fixed value) {
    return (float)value / KW_FIXED_ONE;
}

static inline kw_fixed_vec3 to_fixed3(kw_vec3 v) {
    return (kw_fixed_vec3){to_fixed(v.x), to_fixed(v.y), to_fixed(v.z)};
}

static inline kw_vec3 to_float3(kw_fixed_vec3 v) {
    return kw_v3(to_float(v.x), to_float(v.y), to_float(v.z));
}

static inline kw_point to_point(kw_fixed_vec3 v) {
    const double one = KW_FIXED_ONE;
    return (kw_point){v.x / one, v.y / one, v.z / one};
}

// The two defs have their members in one order, and differ only in their engines.
static inline kw_fixed_rally_def to_fixed_def(const kw_rally_def *def) {
    kw_fixed_rally_def fixed = kw_fixed_rally_defaults();
    const kw_field_table *table = kw_rally_fields();
    for (const kw_field *field = table->fields; field < table->fields + table->count; field++) {
        if (strncmp(field->path, "engine.", strlen("engine.")) == 0 ||
            field->offset >= offsetof(kw_rally_def, boost)) {
            continue;
        }
        size_t offset = field->offset;
        if (offset > offsetof(kw_rally_def, engine)) {
            offset -= sizeof def->engine - sizeof fixed.engine;
        }
        double numbers[KW_MAX_FIELD_NUMBERS];
        uint32_t count = kw_field_get(field, def, numbers);
        for (uint32_t i = 0; i < count; i++) {
            int32_t value =
                field->type == KW_FIELD_FLOAT ? to_fixed(numbers[i]) : (int32_t)numbers[i];
            memcpy((char *)&fixed + offset + i * sizeof value, &value, sizeof value);
        }
    }
    for (int i = 0; i < KW_RALLY_TORQUE_SAMPLES; i++) {
        float revs = (float)i / (KW_RALLY_TORQUE_SAMPLES - 1);
        fixed.engine.torque[i] = to_fixed(kw_curve_evaluate(&def->engine.torque, revs));
    }
    return fixed;
}

static inline void twin_init(twin *rally, bool fixed, kw_float_course course) {
    size_t words = KW_COUNT_OF(rally->memory);
    rally->fixed = NULL;
    rally->floating = NULL;
    if (!fixed) {
        rally->floating = kw_float_rally_init(rally->memory, words, &course, NULL);
        assert_non_null(rally->floating);
        return;
    }
    for (uint32_t i = 0; i < course.columns * course.rows; i++) {
        rally->heights[i] = to_fixed(course.heights[i]);
    }
    for (uint32_t i = 0; i < course.boundary_count; i++) {
        const kw_float_boundary *wall = &course.boundaries[i];
        rally->boundaries[i] = (kw_fixed_boundary){to_fixed(wall->from_x), to_fixed(wall->from_z),
                                                   to_fixed(wall->to_x), to_fixed(wall->to_z)};
    }
    kw_fixed_course same = {.heights = course.heights != NULL ? rally->heights : NULL,
                            .boundaries = rally->boundaries,
                            .columns = course.columns,
                            .rows = course.rows,
                            .boundary_count = course.boundary_count,
                            .cell_size = to_fixed(course.cell_size),
                            .gravity = to_fixed(course.gravity),
                            .crash = course.crash};
    rally->fixed = kw_fixed_rally_init(rally->memory, words, &same, NULL);
    assert_non_null(rally->fixed);
}

static inline kw_status twin_try_add(twin *rally, const kw_rally_def *def, car_start start,
                                     kw_error *error) {
    if (rally->floating != NULL) {
        return kw_float_rally_add(rally->floating, def, &start, error);
    }
    kw_fixed_rally_def fixed = to_fixed_def(def);
    kw_fixed_rally_start same = {
        {to_fixed(start.position.x), to_fixed(start.position.y), to_fixed(start.position.z)},
        to_fixed3(start.forward),
        to_fixed3(start.up),
        to_fixed3(start.velocity),
        to_fixed3(start.angular_velocity)};
    return kw_fixed_rally_add(rally->fixed, &fixed, &same, error);
}

static inline void twin_add(twin *rally, const kw_rally_def *def, car_start start) {
    assert_ok(twin_try_add(rally, def, start, &error));
}

static inline void twin_input(twin *rally, uint32_t car, kw_float_rally_input input) {
    if (rally->floating != NULL) {
        assert_ok(kw_float_rally_set_input(rally->floating, car, &input, &error));
        return;
    }
    kw_fixed_rally_input same = {to_fixed(input.throttle), to_fixed(input.steer),
                                 to_fixed(input.brake), input.gear};
    assert_ok(kw_fixed_rally_set_input(rally->fixed, car, &same, &error));
}

static inline void twin_run(twin *rally, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        kw_fixed_rally_step(rally->fixed);
        kw_float_rally_step(rally->floating);
    }
}

static inline car_view twin_read(const twin *rally, uint32_t car) {
    car_view view;
    if (rally->floating != NULL) {
        assert_int_equal(kw_float_rally_read(rally->floating, car, &view, NULL), KW_OK);
        return view;
    }
    kw_fixed_rally_state state;
    assert_int_equal(kw_fixed_rally_read(rally->fixed, car, &state, NULL), KW_OK);
    view = (car_view){.position = to_point(state.position),
                      .left = to_float3(state.left),
                      .up = to_float3(state.up),
                      .forward = to_float3(state.forward),
                      .velocity = to_float3(state.velocity),
                      .steer = to_float(state.steer),
                      .revs = to_float(state.revs),
                      .gear = state.gear,
                      .shape_repairs = state.shape_repairs,
                      .boundary_repairs = state.boundary_repairs};
    for (int i = 0; i < KW_RALLY_POINTS; i++) {
        view.points[i] = to_point(state.points[i]);
    }
    for (int i = 0; i < KW_RALLY_WHEELS; i++) {
        view.wheels[i].hub = to_float3(state.wheels[i].hub);
        view.wheels[i].compression = to_float(state.wheels[i].compression);
        view.wheels[i].turns = to_float(state.wheels[i].turns);
        view.wheels[i].grounded = state.wheels[i].grounded;
        view.wheels[i].sliding = state.wheels[i].sliding;
    }
    return view;
}

static inline double twin_ground(const twin *rally, double x, double z) {
    if (rally->floating != NULL) {
        return kw_float_rally_ground(rally->floating, x, z, NULL);
    }
    return to_float(kw_fixed_rally_ground(rally->fixed, to_fixed(x), to_fixed(z), NULL));
}

// Of the centre of the chassis above level ground.
static inline double rest_height(const kw_rally_def *def) {
    return def->suspension.ride_height + def->chassis.size.y / 2.0f;
}

// One car at rest on level ground at the origin, or rolling along +Z.
static inline void twin_start(twin *rally, bool fixed, const kw_rally_def *def, float speed) {
    twin_init(rally, fixed, LEVEL_GROUND);
    twin_add(rally, def,
             (car_start){.position = {0, rest_height(def), 0}, .velocity = {0, 0, speed}});
}

// The least, over the corners, of the volume that a corner's three edges span. It is negative if
// any corner is inside out.
static inline float least_corner_volume(const car_view *car) {
    float least = FLT_MAX;
    for (int i = 0; i < KW_RALLY_POINTS; i++) {
        kw_vec3 left = kw_offset(car->points[i | 1], car->points[i & ~1]);
        kw_vec3 forward = kw_offset(car->points[i | 2], car->points[i & ~2]);
        kw_vec3 up = kw_offset(car->points[i & ~4], car->points[i | 4]);
        least = kw_min(least, kw_dot(kw_cross(left, up), forward));
    }
    return least;
}

// Rolling hills of random heights, within `height` of zero, on 4 m cells.
static inline kw_float_course rough_ground(float heights[TWIN_GRID * TWIN_GRID], float height,
                                           random_source *random) {
    for (int i = 0; i < TWIN_GRID * TWIN_GRID; i++) {
        heights[i] = to_float(to_fixed(random_between(random, -height, height)));
    }
    return (kw_float_course){.heights = heights,
                             .columns = TWIN_GRID,
                             .rows = TWIN_GRID,
                             .cell_size = 4.0f,
                             .gravity = KW_STANDARD_GRAVITY};
}

#endif
