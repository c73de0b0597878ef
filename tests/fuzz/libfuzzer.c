// Drives a target from libFuzzer. With --seeds=FOLDER it writes the target's seeds there instead.
#include "fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

static bool write_seeds(const char *folder) {
    bool written = true;
    blob seed;
    for (unsigned i = 0; written && (seed = target.seed(i)).bytes != NULL; i++) {
        char path[FILENAME_MAX];
        (void)snprintf(path, sizeof path, "%s/seed-%u", folder, i);
        written = blob_write(seed, path);
        free(seed.bytes);
    }
    return written;
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    static const char option[] = "--seeds=";
    if (*count == 2 && strncmp((*arguments)[1], option, strlen(option)) == 0) {
        exit(write_seeds((*arguments)[1] + strlen(option)) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_run(bytes, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    dice d = dice_from_seed(seed);
    if (!target.words || dice_one_in(&d, 4)) {
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
    mutate_words(&d, bytes, size);
    return size;
}
