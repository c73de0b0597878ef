// The kernel on eight lanes.
#ifndef KW_VEHICLE_KERNEL_AVX_H
#define KW_VEHICLE_KERNEL_AVX_H

#include "base/processor.h"
#include "vehicle/rows.h"

#define KW_AVX_LANES 8

// As kw_kernel_run. It exists only if KW_BUILDS_AVX, and may run only if kw_has_avx.
void kw_kernel_run_avx(const kw_rows rows[KW_AVX_LANES], kw_motion *const motions[KW_AVX_LANES],
                       const kw_tick *tick, kw_rows_result results[KW_AVX_LANES]);

#endif
