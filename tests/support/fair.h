// A small scene with every model and every feature in it, and a jelly world to match.
#ifndef KW_TESTS_FAIR_H
#define KW_TESTS_FAIR_H

#include "support/any_model.h"

#include "kartwheel/jelly.h"

// Makes a call that takes `&error`, and makes it again if memory ran out. Then it must succeed.
#define insist(call)                                        \
    do {                                                    \
        kw_error error = {0};                               \
        (void)(call);                                       \
        if (error.status == KW_ERROR_MEMORY) {              \
            error.status = KW_OK;                           \
            (void)(call);                                   \
        }                                                   \
        check_ok(error.status, &error, __FILE__, __LINE__); \
    } while (0)

enum {
    FAIR_HILLS,
    FAIR_RAMP,
    FAIR_ROCK,
    FAIR_DUMBBELL,
    FAIR_GEOMETRIES
};

typedef struct fair_geometry {
    const kw_geometry *items[FAIR_GEOMETRIES];
} fair_geometry;

// `allocator` may be NULL.
fair_geometry fair_geometry_create(const kw_allocator *allocator);
void fair_geometry_release(fair_geometry *geometry);

// What there is besides the ground.
enum {
    FAIR_LAND = 1,
    FAIR_SEA_AND_AIR = 2,
    FAIR_SHIP = 4,
    FAIR_RALLY = 8,
    FAIR_PROPS = 16,
    FAIR_RULES = 32,
    FAIR_ITEMS = 64,
    FAIR_ALL = 127
};

void fair_build(kw_world *world, const fair_geometry *geometry, uint32_t parts);

// Gives each vehicle inputs that depend only on the tick, and runs `ticks`.
void fair_run(kw_world *world, int ticks);

// Ground, a lift, a hinged pair, a ball and, if asked for, a car at full throttle.
void fair_build_jelly(kw_jelly *world, bool with_car);

#endif
