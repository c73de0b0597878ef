// The instruction set is chosen here, so that the sources need no flag.
#include "vehicle/kernel_avx.h"

#if KW_BUILDS_AVX

#include "base/rotation.h"

#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx"))), apply_to = function)
#else
#pragma GCC target("avx")
#endif

#include "base/lanes_avx.h"
#include "vehicle/kernel_steps.h"

void kw_kernel_run_avx(const kw_rows rows[KW_AVX_LANES], kw_motion *const motions[KW_AVX_LANES],
                       const kw_tick *tick, kw_rows_result results[KW_AVX_LANES]) {
    run_tick(rows, motions, tick, results);
    // Or the SSE2 code that follows is slowed on some processors.
    _mm256_zeroupper();
}

#ifdef __clang__
#pragma clang attribute pop
#endif

#endif
