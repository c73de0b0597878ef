// What write.c put in the stored snapshots and recordings. Handles are in order of creation.
#ifndef KW_TESTS_V1_STORED_H
#define KW_TESTS_V1_STORED_H

#include "program.h"

enum {
    KART,
    BOAT,
    PLANE,
    SHIP,
    RALLY,
    VEHICLES
};
enum {
    FLOOR,
    RAMP,
    SHELL,
    CRATE
};

// Snapshots are of this tick. Recordings start there, and last as long again.
#define STORED_TICKS 30
// Every vehicle has this top speed and full throttle. Half way through a recording they brake.
#define STORED_TOP_SPEED 23

// The level's mesh, which a snapshot names by its hash.
kw_geometry *stored_ramp(void);

#endif
