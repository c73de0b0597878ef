// Choices that come from a seed in a property test, and from the input's bytes in a fuzz target.
// Draw each in a statement of its own: C leaves the order of arguments and initialisers open.
#ifndef KW_TESTS_DICE_H
#define KW_TESTS_DICE_H

#include "support/check.h"

#include "kartwheel/vehicle.h"

typedef struct dice {
    // If this is NULL the choices come from `random`. Bytes that have run out give zeros.
    const uint8_t *bytes;
    size_t left;
    random_source random;
} dice;

dice dice_from_seed(uint64_t seed);

uint32_t dice_below(dice *d, uint32_t limit);
bool dice_one_in(dice *d, uint32_t odds);
float dice_between(dice *d, float low, float high);
// Each part is within `most` of zero.
kw_vec3 dice_vector(dice *d, float most);

// Usually within `usual` of zero. Now and then it is tiny, huge or not finite.
float dice_wild(dice *d, float usual);
kw_vec3 dice_wild_vector(dice *d, float usual);

// Within range, and often at an end of it.
kw_input dice_input(dice *d);

// Gives `changes` fields of a valid def other values, from all over the ranges that its table
// states, ends included. The def stays valid.
void dice_retune(dice *d, const kw_field_table *table, void *def, uint32_t changes);

// Prints the fields in which two defs differ, if a case is being run alone.
void print_changes(const kw_field_table *table, const void *def, const void *base);

// Runs `check` on the seeds from 0 up to case_count(`usual`), or on the one that the environment's
// KARTWHEEL_SEED names. If one fails, the program says which as it ends.
void for_each_seed(uint32_t usual, void (*check)(dice *d));

// How many cases a seeded test tries: `usual`, or with KARTWHEEL_LONG in the environment 20 times
// that, or as many times as it says if that is above 1.
uint32_t case_count(uint32_t usual);

#endif
