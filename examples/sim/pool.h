// A small thread pool, as a game's job system would be behind kw_parallel_for.
#ifndef KARTWHEEL_SIM_POOL_H
#define KARTWHEEL_SIM_POOL_H

#include "sim.h"

typedef struct pool pool;

// `threads` counts the caller's. NULL if they cannot be started.
pool *pool_start(uint32_t threads);
// NULL is ignored.
void pool_stop(pool *crew);

// `context` is the pool.
void pool_parallel_for(void *context, kw_task *task, void *job, uint32_t count);

#endif
