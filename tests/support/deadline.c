// NOLINTNEXTLINE(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#define _XOPEN_SOURCE 700

#include "support/deadline.h"

#ifdef _WIN32
void deadline_set(unsigned cpu_seconds, const char *what) {
    (void)cpu_seconds;
    (void)what;
}

void deadline_lift(void) {}
#else
#include "support/check.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static char message[256];
static size_t message_length;

static void give_up(int signal_number) {
    (void)signal_number;
    _exit(write(STDERR_FILENO, message, message_length) < 0 ? 2 : 1);
}

static void limit_cpu(rlim_t seconds) {
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_CPU, &limit), 0);
    limit.rlim_cur = seconds < limit.rlim_max ? seconds : limit.rlim_max;
    assert_int_equal(setrlimit(RLIMIT_CPU, &limit), 0);
}

void deadline_set(unsigned cpu_seconds, const char *what) {
    message_length = (size_t)snprintf(message, sizeof message, "still running after %u s: %.200s\n",
                                      cpu_seconds, what);
    (void)signal(SIGXCPU, give_up);
    limit_cpu((rlim_t)(clock() / CLOCKS_PER_SEC) + 1 + cpu_seconds);
}

void deadline_lift(void) {
    limit_cpu(RLIM_INFINITY);
}
#endif
