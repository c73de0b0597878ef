#include "pool.h"

#ifdef _WIN32
typedef HANDLE thread;
typedef SRWLOCK lock;
typedef CONDITION_VARIABLE condition;
#define LOCK_READY SRWLOCK_INIT
#define CONDITION_READY CONDITION_VARIABLE_INIT
#define THREAD_RESULT DWORD WINAPI
#define thread_start(made, body, data) ((*(made) = CreateThread(NULL, 0, body, data, 0, NULL)) != 0)
#define thread_join(one) (WaitForSingleObject(one, INFINITE), CloseHandle(one))
#define lock_take AcquireSRWLockExclusive
#define lock_give ReleaseSRWLockExclusive
#define condition_wait(on, held) SleepConditionVariableSRW(on, held, INFINITE, 0)
#define condition_wake WakeAllConditionVariable
#else
#include <pthread.h>
typedef pthread_t thread;
typedef pthread_mutex_t lock;
typedef pthread_cond_t condition;
#define LOCK_READY PTHREAD_MUTEX_INITIALIZER
#define CONDITION_READY PTHREAD_COND_INITIALIZER
#define THREAD_RESULT void *
#define thread_start(made, body, data) (pthread_create(made, NULL, body, data) == 0)
#define thread_join(one) pthread_join(one, NULL)
#define lock_take pthread_mutex_lock
#define lock_give pthread_mutex_unlock
#define condition_wait pthread_cond_wait
#define condition_wake pthread_cond_broadcast
#endif

enum {
    // More ranges than threads, so that one slow range does not hold up the rest.
    RANGES_PER_THREAD = 4
};

struct pool {
    // Guards all but `helpers` and `threads`, which only the pool's owner touches.
    lock guard;
    condition posted, finished;
    kw_task *task;
    void *job;
    // Items in the job, in a range, handed out and done.
    uint32_t count, range, next, done;
    bool stopping;
    uint32_t helpers;
    thread threads[];
};

// Called with the lock held, which it lets go during each range.
static void do_ranges(pool *crew) {
    while (crew->next < crew->count) {
        uint32_t begin = crew->next;
        uint32_t end = crew->count - begin > crew->range ? begin + crew->range : crew->count;
        kw_task *task = crew->task;
        void *job = crew->job;
        crew->next = end;
        lock_give(&crew->guard);
        task(job, begin, end);
        lock_take(&crew->guard);
        crew->done += end - begin;
        if (crew->done == crew->count) {
            condition_wake(&crew->finished);
        }
    }
}

static THREAD_RESULT help(void *context) {
    pool *crew = context;
    lock_take(&crew->guard);
    for (do_ranges(crew); !crew->stopping; do_ranges(crew)) {
        condition_wait(&crew->posted, &crew->guard);
    }
    lock_give(&crew->guard);
    return 0;
}

void pool_parallel_for(void *context, kw_task *task, void *job, uint32_t count) {
    pool *crew = context;
    lock_take(&crew->guard);
    crew->task = task;
    crew->job = job;
    crew->count = count;
    crew->range = count / (RANGES_PER_THREAD * (crew->helpers + 1)) + 1;
    crew->next = crew->done = 0;
    if (count > crew->range) {
        condition_wake(&crew->posted);
    }
    do_ranges(crew);
    while (crew->done < count) {
        condition_wait(&crew->finished, &crew->guard);
    }
    lock_give(&crew->guard);
}

pool *pool_start(uint32_t threads) {
    pool *crew = malloc(sizeof *crew + threads * sizeof(thread));
    if (crew == NULL) {
        return NULL;
    }
    *crew = (pool){.guard = LOCK_READY, .posted = CONDITION_READY, .finished = CONDITION_READY};
    for (; crew->helpers + 1 < threads; crew->helpers++) {
        if (!thread_start(&crew->threads[crew->helpers], help, crew)) {
            pool_stop(crew);
            return NULL;
        }
    }
    return crew;
}

void pool_stop(pool *crew) {
    if (crew == NULL) {
        return;
    }
    lock_take(&crew->guard);
    crew->stopping = true;
    condition_wake(&crew->posted);
    lock_give(&crew->guard);
    for (uint32_t i = 0; i < crew->helpers; i++) {
        (void)thread_join(crew->threads[i]);
    }
    free(crew);
}
