// Timing the contenders of one scene.
#ifndef KW_BENCH_MEASURE_H
#define KW_BENCH_MEASURE_H

#include "bench/bench.h"

typedef struct bench_result {
    // Medians over the rounds: of the time for one tick, and of that time over the last
    // contender's in the same round. The ratio is 0 if the last did not run.
    double seconds, ratio;
    // The least and the greatest of the rounds' ratios.
    double least_ratio, greatest_ratio;
    // The slowest tick over the median one. Each tick counts with its best time of any round,
    // which leaves out the machine's interruptions.
    double spike;
    double facts[BENCH_MAX_FACTS];
} bench_result;

// Runs each contender that has an engine once to observe it, then all in turn for `rounds` rounds.
void bench_measure(const bench_scene *scene, uint32_t rounds, uint32_t ticks,
                   bench_result results[BENCH_MAX_CONTENDERS]);

#endif
