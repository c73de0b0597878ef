#include "base/jobs.h"

#include "base/float_mode.h"
#include "base/scalar.h"

typedef struct split_job {
    kw_task *task;
    void *job;
    uint32_t count, grain;
} split_job;

static void run_grains(void *job, uint32_t begin, uint32_t end) {
    const split_job *split = job;
    kw_float_mode mode = kw_float_mode_enter();
    split->task(split->job, begin * split->grain, kw_min_u32(end * split->grain, split->count));
    kw_float_mode_leave(mode);
}

void kw_run_job(const kw_workers *workers, kw_task *task, void *job, uint32_t count,
                uint32_t grain) {
    if (workers->parallel_for == NULL || count <= grain) {
        task(job, 0, count);
        return;
    }
    split_job split = {task, job, count, grain};
    workers->parallel_for(workers->context, run_grains, &split, (count + grain - 1) / grain);
}
