// The early out for a chassis that rides clear of the ground, as nearly all do in every tick.
#ifndef KW_GEOMETRY_CLEARANCE_H
#define KW_GEOMETRY_CLEARANCE_H

#include "geometry/collide.h"

// True only if the box round the solid `a` keeps its margin from `ground`, a mesh or a height
// field, all along the path. It is false if that is not plain to see, or if the ground is turned.
bool kw_stays_clear(const kw_placed *a, const kw_placed *ground, const kw_approach_path *path);

// Asks for the ground under `place` to be brought into the cache, if that is cheap to find.
void kw_prefetch_ground(const kw_shape *ground, kw_vec3 place);

#endif
