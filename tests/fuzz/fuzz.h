// What a fuzz target gives its two drivers, and what targets share. See docs/testing.md.
#ifndef KW_TESTS_FUZZ_H
#define KW_TESTS_FUZZ_H

#include "support/dice.h"
#include "support/health.h"

typedef struct fuzz_target {
    // Fails as a test does. Whatever it takes from `allocator` it must give back.
    void (*run)(const uint8_t *bytes, size_t size, const kw_allocator *allocator);
    // The input to start from with this number, or no bytes past the last.
    blob (*seed)(uint32_t number);
    // The input is made of 32-bit words, so most mutations should change one and move nothing.
    bool words;
    // How many mutations of its seeds ctest tries.
    uint32_t mutations;
} fuzz_target;

// Each file in targets/ defines it.
extern const fuzz_target target;

// Runs the target under a cap on memory, and checks that nothing leaked.
void fuzz_run(const uint8_t *bytes, size_t size);

// Overwrites a word or two with values that readers and formulas tend to get wrong.
void mutate_words(dice *d, uint8_t *bytes, size_t size);

blob blob_copy(const void *bytes, size_t size);
blob blob_of_text(const char *text);
// No bytes if it cannot be read.
blob blob_of_file(const char *path);
blob blob_of_noise(uint64_t seed, size_t size);
bool blob_write(blob content, const char *path);

// A copy of a snapshot or a recording with the length and the checksum that its content needs, and
// the same for each snapshot inside it. Without that, no mutation would get past the first check.
blob resealed(const uint8_t *bytes, size_t size);

// A refusal has a status, and a message of one line.
void assert_explained(const kw_error *error);

#endif
