// Boxes over a mesh or a height field that stands still and is not turned: most pairs in a race.
// Nearly all of them have no contacts, which is found for KW_LANES at a time.
#ifndef KW_DYNAMICS_RIDERS_H
#define KW_DYNAMICS_RIDERS_H

#include "base/lanes.h"
#include "dynamics/pairs.h"

bool kw_is_land(const kw_rigid *body);

// A bit for each of `count` pairs, 1 to KW_LANES, that is sure to have no contacts. Each has a box
// as its `a`, and all have the same land as their `b`.
uint32_t kw_riders_stay_clear(const kw_nearness *near, const kw_bodies *bodies,
                              kw_pair *const pairs[KW_LANES], uint32_t count, const kw_tick *tick);

#endif
