#include "vehicle/kernel.h"

#include "vehicle/kernel_steps.h"

void kw_kernel_start(kw_row_batch *batch, const kw_rows rows[KW_LANES]) {
    start(batch, rows);
}

void kw_kernel_substep(kw_row_batch *batch, kw_motion *const motions[KW_LANES], const kw_tick *tick,
                       int32_t number) {
    wide_motion body = gather(motions);
    substep(batch, &body, tick, number);
    scatter(&body, motions);
}

void kw_kernel_finish(kw_row_batch *batch, kw_motion *const motions[KW_LANES], const kw_tick *tick,
                      kw_rows_result results[KW_LANES]) {
    wide_motion body = gather(motions);
    finish(batch, &body, tick, results);
}

void kw_kernel_run(const kw_rows rows[KW_LANES], kw_motion *const motions[KW_LANES],
                   const kw_tick *tick, kw_rows_result results[KW_LANES]) {
    run_tick(rows, motions, tick, results);
}
