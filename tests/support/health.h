// What must hold of any world, whatever has been done to it.
#ifndef KW_TESTS_HEALTH_H
#define KW_TESTS_HEALTH_H

#include "support/rig.h"

#include "kartwheel/jelly.h"

// The handle that a slot has now, which is stale if the slot is free. Slots wrap round.
kw_body body_in_slot(const kw_world *world, uint32_t slot);
kw_vehicle vehicle_in_slot(const kw_world *world, uint32_t slot);

// Every number that can be read of its bodies and vehicles, and of its events, which it polls, is
// finite.
void assert_finite_world(kw_world *world);
// The same for the motion of its bodies alone.
void assert_finite_bodies(const kw_world *world);
void assert_finite_jelly(kw_jelly *world);

// Its snapshot is accepted, and gives an equal world. A restore checks every number of the state
// against its range, so this sees what no read does.
void assert_restorable(kw_world *world);
void assert_jelly_restorable(kw_jelly *world);

// Bytes from malloc, for the caller to free.
typedef struct blob {
    uint8_t *bytes;
    size_t size;
} blob;

blob snapshot_of(const kw_world *world);
blob jelly_snapshot_of(const kw_jelly *world);

// Fails the test on a line whose ends are not finite.
kw_drawer finite_drawer(void);

// Refuses what would take it past `cap` bytes.
typedef struct capped_heap {
    size_t cap;
    size_t bytes, peak;
} capped_heap;

kw_allocator capped_allocator(capped_heap *heap);

#endif
