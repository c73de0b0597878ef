// A second thread, and a kw_parallel_for that shares each job between it and the caller.
#ifndef KW_TESTS_WORKER_H
#define KW_TESTS_WORKER_H

#include "kartwheel/world.h"

typedef struct worker worker;

// NULL if no thread can be started. The thread polls for jobs, and so keeps a core busy.
worker *worker_start(void);
// NULL is ignored.
void worker_stop(worker *second);

// `context` is the worker. Which thread does which range differs from run to run.
void worker_parallel_for(void *context, kw_task *task, void *job, uint32_t count);

#endif
