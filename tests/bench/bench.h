// The benchmark harness. A program defines bench_main, which hands each of its scenes to bench_run.
// The harness reads the command line, alternates the scene's contenders and prints a table.
#ifndef KW_BENCH_BENCH_H
#define KW_BENCH_BENCH_H

#include "kartwheel/error.h"

#ifdef __cplusplus
extern "C" {
#else
#include <stdbool.h>
#endif

enum {
    BENCH_MAX_CONTENDERS = 6,
    BENCH_MAX_FACTS = 6
};

// Only `tick` is timed. Every run of one set-up must do the same work.
typedef struct bench_engine {
    void *(*start)(const void *setup);
    // Sets the inputs and steps once. Ticks count from 0.
    void (*tick)(void *run, uint32_t tick);
    // Brings the scene's facts, which start at zero, up to date after `ticks` ticks. It is called
    // after each tick of one extra run that is not timed.
    void (*observe)(void *run, uint32_t ticks, double facts[BENCH_MAX_FACTS]);
    void (*stop)(void *run);
} bench_engine;

typedef struct bench_contender {
    const char *name;
    // NULL for a peer that is not built.
    const bench_engine *engine;
    const void *setup;
} bench_contender;

typedef struct bench_scene {
    const char *name;
    // Cost is given for each of `count` things in one tick: 256 and "car".
    uint32_t count;
    const char *thing;
    // For a scene with threads. Otherwise the time is the calling thread's CPU time.
    bool wall_time;
    // Headings of what the engines observe, so that a stalled scene cannot pass as a fast one.
    const char *facts[BENCH_MAX_FACTS];
    // Ratios are to the last.
    bench_contender contenders[BENCH_MAX_CONTENDERS];
    // Any that is not 0 stands for `count`, for that contender.
    uint32_t counts[BENCH_MAX_CONTENDERS];
} bench_scene;

typedef struct bench_options bench_options;

void bench_main(bench_options *options);

// Does nothing if the command line leaves the scene out.
void bench_run(bench_options *options, const bench_scene *scene);

// These end the program if they fail. The memory is zeroed, and goes back with free.
void bench_require(bool succeeded, const kw_error *error);
void *bench_allocate(size_t count, size_t size);

#ifdef __cplusplus
}
#endif

#endif
