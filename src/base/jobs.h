// Work spread over the host's threads.
#ifndef KW_BASE_JOBS_H
#define KW_BASE_JOBS_H

#include "base/strict.h"

#include "kartwheel/world.h"

typedef struct kw_workers {
    // NULL does all work on the calling thread.
    kw_parallel_for *parallel_for;
    void *context;
} kw_workers;

// Calls `task` on ranges that cover `count` items. Ranges start at multiples of `grain`, which is
// as many items as are worth a hand-over. Each runs in the library's floating-point mode.
void kw_run_job(const kw_workers *workers, kw_task *task, void *job, uint32_t count,
                uint32_t grain);

#endif
