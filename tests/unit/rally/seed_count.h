// How many seeds a test tries: `usual`, or else KW_RALLY_SEEDS from the environment.
#ifndef KW_TESTS_RALLY_SEED_COUNT_H
#define KW_TESTS_RALLY_SEED_COUNT_H

#include <stdlib.h>

static inline int seed_count(int usual) {
    const char *text = getenv("KW_RALLY_SEEDS"); // NOLINT(concurrency-mt-unsafe)
    long count = text != NULL ? strtol(text, NULL, 10) : 0;
    return count > usual && count <= 1000000 ? (int)count : usual;
}

#endif
