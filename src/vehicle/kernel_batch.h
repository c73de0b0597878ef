// The rows of several vehicles, in lanes. It follows whichever header has chosen the lanes.
#ifndef KW_VEHICLE_KERNEL_BATCH_H
#define KW_VEHICLE_KERNEL_BATCH_H

#include "vehicle/rows.h"

typedef struct kw_wide_rows {
    KW_ROWS(kw_wide, kw_wide3)
} kw_wide_rows;

typedef struct kw_wide_result {
    KW_ROWS_RESULT(kw_wide, kw_wide3)
} kw_wide_result;

// KW_LANES vehicles, part of the way through a tick.
typedef struct kw_row_batch {
    kw_wide_rows rows;
    kw_wide_result result;
    struct {
        // The normal, arm x normal, and the spin that a unit impulse gives.
        kw_wide3 normal, lever, turn;
    } wheels[KW_WHEEL_COUNT];
} kw_row_batch;

#endif
