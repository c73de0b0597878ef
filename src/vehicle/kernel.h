// The kernel: it takes the rows of KW_LANES vehicles through a tick's substeps.
#ifndef KW_VEHICLE_KERNEL_H
#define KW_VEHICLE_KERNEL_H

#include "base/lanes.h"
#include "vehicle/kernel_batch.h"

void kw_kernel_start(kw_row_batch *batch, const kw_rows rows[KW_LANES]);

// Changes the velocities for one substep, the first being 0. The caller moves the bodies on.
void kw_kernel_substep(kw_row_batch *batch, kw_motion *const motions[KW_LANES], const kw_tick *tick,
                       int32_t number);

void kw_kernel_finish(kw_row_batch *batch, kw_motion *const motions[KW_LANES], const kw_tick *tick,
                      kw_rows_result results[KW_LANES]);

// All of that, moving included, for bodies that nothing else touches.
void kw_kernel_run(const kw_rows rows[KW_LANES], kw_motion *const motions[KW_LANES],
                   const kw_tick *tick, kw_rows_result results[KW_LANES]);

#endif
