// The moves of the `calls` target. Each makes one call that may change the world, with arguments
// from the dice, and leaves any refusal in `error`.
#ifndef KW_TESTS_FUZZ_CALLS_H
#define KW_TESTS_FUZZ_CALLS_H

#include "fuzz/fuzz.h"
#include "support/fair.h"

typedef struct session {
    dice dice;
    kw_world *world;
    const fair_geometry *geometry;
    const kw_allocator *allocator;
    blob saved;
    kw_error error;
} session;

typedef void move(session *s);

// Each picks one move of its kind.
move move_on_world, move_on_body, move_on_vehicle, move_on_host;
// These must change nothing.
move look;

// Usually live, and sometimes null or stale.
kw_body some_body(session *s);
kw_vehicle some_vehicle(session *s);
// Usually near the origin, where things meet.
kw_point some_point(session *s);
kw_pose some_pose(session *s);
kw_shape some_shape(session *s);

// Changes a few fields within their ranges, and now and then one to anything at all.
void edit(session *s, const kw_field_table *table, void *def);

#endif
