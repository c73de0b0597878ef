// A busy scene for tests of the whole world: vehicles of each land preset, crates, a turntable and
// a trigger, crowded between walls on bumpy ground.
#ifndef KW_TESTS_MELEE_H
#define KW_TESTS_MELEE_H

#include "support/rig.h"

// The caller releases it.
kw_geometry *melee_ground(void);

// Stops at the first call that fails, and returns its status. The vehicles have handles (i, 1).
kw_status melee_build(kw_world *world, const kw_geometry *ground, uint32_t vehicles,
                      kw_error *error);

// Sets the inputs that belong to the next tick, and runs it.
kw_status melee_step(kw_world *world, kw_error *error);

void melee_run(kw_world *world, int ticks);

#endif
