#include "base/atomic.h"
#include "base/scalar.h"

#include "common/worker.h"

#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#include <sched.h>
#endif

enum {
    // Enough that neither thread waits long for the other's last range.
    RANGES_IN_A_JOB = 32
};

struct worker {
#ifdef _WIN32
    HANDLE thread;
#else
    pthread_t thread;
#endif
    // Guards the job. Neither thread holds it during a task.
    kw_counter lock;
    kw_task *task;
    void *job;
    // What is left to hand out is from `front` up to `back`.
    uint32_t count, front, back, done;
    bool stopping;
};

static void yield(void) {
#ifdef _WIN32
    (void)SwitchToThread();
#else
    (void)sched_yield();
#endif
}

static void unlock(worker *second) {
    kw_counter_add(&second->lock, -1);
}

static void lock(worker *second) {
    while (kw_counter_add(&second->lock, 1) != 0) {
        unlock(second);
        yield();
    }
}

// Does one range of the job, or else lets the other thread run. The caller holds the lock. Each
// thread keeps to its own end, as in work stealing, so a body mostly stays in one core's cache.
static void take_turn(worker *second, bool from_back) {
    kw_task *task = second->task;
    void *job = second->job;
    uint32_t length = kw_min_u32(second->count / RANGES_IN_A_JOB + 1, second->back - second->front);
    uint32_t begin = from_back ? second->back - length : second->front;
    second->back -= from_back ? length : 0;
    second->front += from_back ? 0 : length;
    unlock(second);
    if (length > 0) {
        task(job, begin, begin + length);
    } else {
        yield();
    }
    lock(second);
    second->done += length;
}

void worker_parallel_for(void *context, kw_task *task, void *job, uint32_t count) {
    worker *second = context;
    lock(second);
    second->task = task;
    second->job = job;
    second->count = second->back = count;
    second->front = second->done = 0;
    while (second->done < count) {
        take_turn(second, false);
    }
    unlock(second);
}

#ifdef _WIN32
static DWORD WINAPI serve(void *context) {
#else
static void *serve(void *context) {
#endif
    worker *second = context;
    lock(second);
    while (!second->stopping) {
        take_turn(second, true);
    }
    unlock(second);
    return 0;
}

worker *worker_start(void) {
    worker *second = calloc(1, sizeof *second);
    if (second == NULL) {
        return NULL;
    }
#ifdef _WIN32
    second->thread = CreateThread(NULL, 0, serve, second, 0, NULL);
    bool started = second->thread != NULL;
#else
    bool started = pthread_create(&second->thread, NULL, serve, second) == 0;
#endif
    if (!started) {
        free(second);
        return NULL;
    }
    return second;
}

void worker_stop(worker *second) {
    if (second == NULL) {
        return;
    }
    lock(second);
    second->stopping = true;
    unlock(second);
#ifdef _WIN32
    (void)WaitForSingleObject(second->thread, INFINITE);
    (void)CloseHandle(second->thread);
#else
    (void)pthread_join(second->thread, NULL);
#endif
    free(second);
}
