// Each parameter changes one thing. Every number of a def is changed in turn, and each effect in a
// list is measured again.
#ifndef KW_TESTS_INDEPENDENCE_H
#define KW_TESTS_INDEPENDENCE_H

#include "support/dice.h"

typedef struct effect {
    // The parameter that stands for it. This must move it, or the measure would prove nothing.
    const char *path;
    float (*measure)(const void *def);
    // The other parameters that the docs say it depends on, with a space after each. NULL is none.
    const char *depends_on;
} effect;

// First moves each effect's parameter a little from `def`. Then no number but an effect's own, and
// those that it depends on, may move it by more than 2%. Lists and switches stay as they are.
void assert_independent(dice *d, const kw_field_table *table, const void *def,
                        const effect *effects, size_t count);

// Of a damped swing about zero: the undamped frequency in hertz, and the damping ratio.
typedef struct swing {
    float frequency, damping;
} swing;

// From four heights, `seconds` apart.
swing swing_through(const double heights[4], double seconds);

#endif
