// Short ways to set up jelly scenes, and checks on them that use the public API and their own
// geometry. Each fails the test if a call does.
#ifndef KW_TESTS_JELLY_H
#define KW_TESTS_JELLY_H

#include "support/check.h"

#include "kartwheel/jelly.h"
#include "support/dice.h"

// With gravity straight down, in m/s^2.
kw_jelly *jelly_world(float gravity);
void jelly_run(kw_jelly *world, float seconds);

kw_jelly_body_def jelly_def(int32_t motion);

// A NULL def is the default.
kw_jelly_body jelly_add(kw_jelly *world, const kw_jelly_body_def *def, const kw_jelly_shape *shape,
                        kw_jelly_pose pose);
kw_jelly_body jelly_ring(kw_jelly *world, const kw_jelly_body_def *def, float radius,
                         uint32_t count, kw_jelly_pose pose);
kw_jelly_body jelly_box(kw_jelly *world, const kw_jelly_body_def *def, kw_vec2 size, float spacing,
                        kw_jelly_pose pose);
// A static slab 1 km wide, whose top is at y = 0.
kw_jelly_body jelly_floor(kw_jelly *world);

static inline kw_jelly_pose jelly_at(double x, double y) {
    return (kw_jelly_pose){{x, y}, 0.0f};
}

static inline kw_jelly_pose jelly_turned(double x, double y, float angle) {
    return (kw_jelly_pose){{x, y}, angle};
}

kw_jelly_body_state jelly_read(const kw_jelly *world, kw_jelly_body body);
void jelly_throw(kw_jelly *world, kw_jelly_body body, float x, float y, float spin);

// Area over rest area.
float jelly_fullness(const kw_jelly *world, kw_jelly_body body);

// Points that are inside another body, and pairs of edges that cross, within or between bodies. The
// parts of one car, which overlap by design, are those that share a user_data other than 0.
typedef struct jelly_faults {
    uint32_t inside, crossings;
} jelly_faults;

jelly_faults jelly_find_faults(const kw_jelly *world);

#define assert_jelly_clean(world)                       \
    do {                                                \
        jelly_faults faults = jelly_find_faults(world); \
        assert_int_equal(faults.inside, 0);             \
        assert_int_equal(faults.crossings, 0);          \
    } while (0)

#endif
