// Drives a target as a test, under any compiler. The arguments are inputs that once found a fault.
#include "fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SEEDS = 64
};

static char **paths;
// What the target is running, until it has passed.
static blob running;

static void run(blob input) {
    running = input;
    fuzz_run(input.bytes, input.size);
    free(input.bytes);
    running = (blob){0};
}

static int keep_what_failed(void **state) {
    (void)state;
    if (running.bytes != NULL && blob_write(running, "failed-input")) {
        print_error("The input is in the file failed-input.\n");
    }
    free(running.bytes);
    running = (blob){0};
    return 0;
}

TEST(inputs_that_once_found_a_fault_find_none) {
    for (; *paths != NULL; paths++) {
        blob input = blob_of_file(*paths);
        assert_non_null(input.bytes);
        run(input);
    }
}

// Copying bytes about within an input keeps to its alphabet.
static void mutate_bytes(dice *d, blob *input) {
    for (uint32_t left = 1 + dice_below(d, 3); left > 0; left--) {
        size_t from = dice_below(d, (uint32_t)input->size);
        size_t to = dice_below(d, (uint32_t)input->size);
        size_t room = input->size - (from > to ? from : to);
        memmove(input->bytes + to, input->bytes + from, dice_one_in(d, 4) && room > 8 ? 8 : 1);
    }
    input->size = dice_one_in(d, 16) ? dice_below(d, (uint32_t)input->size) : input->size;
}

TEST(seeds_and_their_mutations_find_no_fault) {
    static blob seeds[MOST_SEEDS];
    uint32_t count = 0;
    for (; count < MOST_SEEDS && (seeds[count] = target.seed(count)).bytes != NULL; count++) {
        run(blob_copy(seeds[count].bytes, seeds[count].size));
    }
    assert_at_least(count, 1);
    for (uint32_t i = 0; count > 0 && i < case_count(target.mutations); i++) {
        dice d = dice_from_seed(i);
        blob input = blob_copy(seeds[i % count].bytes, seeds[i % count].size);
        if (target.words) {
            mutate_words(&d, input.bytes, input.size);
        } else {
            mutate_bytes(&d, &input);
        }
        run(input);
    }
}

int main(int count, char **arguments) {
    (void)count;
    paths = arguments + 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(inputs_that_once_found_a_fault_find_none, keep_what_failed),
        cmocka_unit_test_teardown(seeds_and_their_mutations_find_no_fault, keep_what_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
