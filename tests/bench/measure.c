// NOLINTNEXTLINE(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#define _POSIX_C_SOURCE 200809L

#include "bench/measure.h"

#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

static double wall_seconds(void) {
    LARGE_INTEGER now, frequency;
    (void)QueryPerformanceCounter(&now);
    (void)QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}

// Windows counts a thread's time in steps of 16 ms, which is longer than some runs.
static double thread_seconds(void) {
    return wall_seconds();
}
#else
#include <time.h>

static double read_clock(clockid_t clock) {
    struct timespec now;
    (void)clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double wall_seconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

static double thread_seconds(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}
#endif

static int compare(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

// Leaves the values sorted.
static double median(double *values, uint32_t count) {
    qsort(values, count, sizeof *values, compare);
    return (values[(count - 1) / 2] + values[count / 2]) / 2.0;
}

static void observe(const bench_contender *contender, uint32_t ticks, double *facts) {
    void *run = contender->engine->start(contender->setup);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        contender->engine->tick(run, tick);
        contender->engine->observe(run, tick + 1, facts);
    }
    contender->engine->stop(run);
}

// The mean time of a tick. Single ticks go by the wall clock, which unlike the thread's can be read
// without a system call.
static double time_run(const bench_contender *contender, double (*clock)(void), uint32_t ticks,
                       double *best_ticks) {
    void *run = contender->engine->start(contender->setup);
    double started = clock();
    double before = wall_seconds();
    for (uint32_t tick = 0; tick < ticks; tick++) {
        contender->engine->tick(run, tick);
        double after = wall_seconds();
        if (best_ticks[tick] == 0.0 || after - before < best_ticks[tick]) {
            best_ticks[tick] = after - before;
        }
        before = after;
    }
    double seconds = clock() - started;
    contender->engine->stop(run);
    return seconds / ticks;
}

enum {
    SETTLING_TICKS = 60
};

typedef struct samples {
    // One for each round.
    double *seconds;
    // One for each tick.
    double *best_ticks;
} samples;

// Sorts the contender's own samples, so the baseline must come last.
static void summarise(const samples *own, const samples *baseline, uint32_t rounds, uint32_t ticks,
                      bench_result *result) {
    if (baseline->seconds != NULL) {
        double *ratios = bench_allocate(rounds, sizeof *ratios);
        for (uint32_t round = 0; round < rounds; round++) {
            ratios[round] = own->seconds[round] / baseline->seconds[round];
        }
        result->ratio = median(ratios, rounds);
        result->least_ratio = ratios[0];
        result->greatest_ratio = ratios[rounds - 1];
        free(ratios);
    }
    result->seconds = median(own->seconds, rounds);
    // The first second grows the buffers, and drops every car at once.
    uint32_t skipped = ticks > 2 * SETTLING_TICKS ? SETTLING_TICKS : 0;
    double median_tick = median(own->best_ticks + skipped, ticks - skipped);
    result->spike = own->best_ticks[ticks - 1] / median_tick;
}

void bench_measure(const bench_scene *scene, uint32_t rounds, uint32_t ticks,
                   bench_result results[BENCH_MAX_CONTENDERS]) {
    samples taken[BENCH_MAX_CONTENDERS] = {{0}};
    const samples *baseline = taken;
    for (size_t i = 0; i < BENCH_MAX_CONTENDERS && scene->contenders[i].name != NULL; i++) {
        results[i] = (bench_result){0};
        baseline = &taken[i];
        if (scene->contenders[i].engine != NULL) {
            observe(&scene->contenders[i], ticks, results[i].facts);
            taken[i].seconds = bench_allocate(rounds, sizeof(double));
            taken[i].best_ticks = bench_allocate(ticks, sizeof(double));
        }
    }
    double (*clock)(void) = scene->wall_time ? wall_seconds : thread_seconds;
    for (uint32_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < BENCH_MAX_CONTENDERS; i++) {
            if (taken[i].seconds != NULL) {
                const bench_contender *contender = &scene->contenders[i];
                double share = scene->counts[i] > 0 ? (double)scene->count / scene->counts[i] : 1.0;
                taken[i].seconds[round] =
                    share * time_run(contender, clock, ticks, taken[i].best_ticks);
            }
        }
    }
    for (size_t i = 0; i < BENCH_MAX_CONTENDERS; i++) {
        if (taken[i].seconds != NULL) {
            summarise(&taken[i], baseline, rounds, ticks, &results[i]);
        }
        free(taken[i].seconds);
        free(taken[i].best_ticks);
    }
}
