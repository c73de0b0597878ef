// How many seeded crashes a test runs: `usual`, or else KW_RALLY_CRASHES from the environment.
#ifndef KW_TESTS_RALLY_CRASH_COUNT_H
#define KW_TESTS_RALLY_CRASH_COUNT_H

#include <stdlib.h>

static inline int crash_count(int usual) {
    const char *text = getenv("KW_RALLY_CRASHES"); // NOLINT(concurrency-mt-unsafe)
    long count = text != NULL ? strtol(text, NULL, 10) : 0;
    return count > usual && count <= 1000000 ? (int)count : usual;
}

#endif
