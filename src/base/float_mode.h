// Games often run with subnormals flushed, or another rounding. Every tick, worker task and call
// that derives lasting numbers sets the IEEE default first, and restores the game's mode after.
#ifndef KW_BASE_FLOAT_MODE_H
#define KW_BASE_FLOAT_MODE_H

#include "base/strict.h"

typedef uint64_t kw_float_mode;

// Rounds to nearest, keeps subnormals and traps nothing. Returns the mode from before.
kw_float_mode kw_float_mode_enter(void);
void kw_float_mode_leave(kw_float_mode earlier);

#endif
