// Takes bodies from one tick to the next, KW_LANES at a time. A body may fill several lanes.
#ifndef KW_DYNAMICS_ADVANCE_H
#define KW_DYNAMICS_ADVANCE_H

#include "base/lanes.h"
#include "dynamics/rigid.h"

// Ends a tick: each takes on its motion, and forgets the forces. Only the first `count` move; the
// other lanes must repeat the last of those.
void kw_rigids_move(kw_rigid *const bodies[KW_LANES], const kw_motion *const motions[KW_LANES],
                    uint32_t count);

// Derives the axes, travel and swing from the state, and gives the world boxes that hold each body
// and its reach through the next tick.
void kw_rigids_look_ahead(kw_rigid *const bodies[KW_LANES], const kw_tick *tick,
                          kw_bounds *const boxes[KW_LANES]);

#endif
