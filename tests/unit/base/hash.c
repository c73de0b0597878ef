#include "support/check.h"

#include "base/hash.h"

enum {
    LENGTH = 43
};

static void fill(uint8_t bytes[LENGTH], random_source *random) {
    for (size_t i = 0; i < LENGTH; i++) {
        bytes[i] = (uint8_t)random_below(random, 256);
    }
}

TEST(a_stream_has_one_hash_however_it_is_cut) {
    uint8_t bytes[LENGTH];
    fill(bytes, &(random_source){1});
    for (size_t first = 0; first <= LENGTH; first++) {
        for (size_t second = first; second <= LENGTH; second++) {
            kw_hasher hasher = {0};
            kw_hash_add(&hasher, bytes, first);
            kw_hash_add(&hasher, bytes + first, second - first);
            kw_hash_add(&hasher, bytes + second, LENGTH - second);
            assert_int_equal(kw_hash_value(&hasher), kw_hash_bytes(bytes, LENGTH));
        }
    }
}

TEST(runs_of_zeros_are_told_apart_by_their_length) {
    const uint8_t zeros[LENGTH] = {0};
    for (size_t longer = 0; longer <= LENGTH; longer++) {
        assert_int_not_equal(kw_hash_bytes(zeros, longer), 0);
        for (size_t shorter = 0; shorter < longer; shorter++) {
            assert_int_not_equal(kw_hash_bytes(zeros, shorter), kw_hash_bytes(zeros, longer));
        }
    }
}

static void flip(uint8_t *bytes, unsigned bit) {
    bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
}

// Two worlds that diverge often differ in just a few bits, such as the signs of two zeros.
TEST(no_change_of_up_to_three_bits_goes_unseen) {
    uint8_t bytes[LENGTH];
    fill(bytes, &(random_source){2});
    const uint64_t original = kw_hash_bytes(bytes, LENGTH);
    const unsigned bits = 8 * 24;
    for (unsigned a = 0; a < bits; a++) {
        flip(bytes, a);
        assert_true(kw_hash_bytes(bytes, LENGTH) != original);
        for (unsigned b = 0; b < a; b++) {
            flip(bytes, b);
            assert_true(kw_hash_bytes(bytes, LENGTH) != original);
            for (unsigned c = 0; c < b; c++) {
                flip(bytes, c);
                if (kw_hash_bytes(bytes, LENGTH) == original) {
                    fail_msg("bits %u, %u and %u cancel", c, b, a);
                }
                flip(bytes, c);
            }
            flip(bytes, b);
        }
        flip(bytes, a);
    }
}

TEST(the_checksum_sees_any_two_changed_bits_and_any_added_zeros) {
    // Three rounds of the lanes, and a rest.
    uint8_t bytes[107] = {0};
    const uint64_t of_zeros = kw_checksum(bytes, sizeof bytes);
    for (size_t shorter = 0; shorter < sizeof bytes; shorter++) {
        assert_true(kw_checksum(bytes, shorter) != of_zeros);
    }
    fill(bytes, &(random_source){4});
    const uint64_t original = kw_checksum(bytes, sizeof bytes);
    for (unsigned a = 0; a < 8 * sizeof bytes; a++) {
        flip(bytes, a);
        assert_true(kw_checksum(bytes, sizeof bytes) != original);
        for (unsigned b = 0; b < a; b++) {
            flip(bytes, b);
            assert_true(kw_checksum(bytes, sizeof bytes) != original);
            flip(bytes, b);
        }
        flip(bytes, a);
    }
}

TEST(one_changed_bit_changes_each_bit_of_the_hash_half_the_time) {
    const int trials = 4000;
    int changes[64] = {0};
    random_source random = {3};
    for (int trial = 0; trial < trials; trial++) {
        uint8_t bytes[LENGTH];
        fill(bytes, &random);
        uint64_t before = kw_hash_bytes(bytes, LENGTH);
        flip(bytes, random_below(&random, 8 * LENGTH));
        uint64_t difference = before ^ kw_hash_bytes(bytes, LENGTH);
        for (unsigned bit = 0; bit < 64; bit++) {
            changes[bit] += (int)(difference >> bit & 1U);
        }
    }
    // Five standard deviations of a fair coin.
    for (unsigned bit = 0; bit < 64; bit++) {
        assert_near(changes[bit], trials / 2.0, 5.0 * sqrt(trials) / 2.0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_has_one_hash_however_it_is_cut),
        cmocka_unit_test(runs_of_zeros_are_told_apart_by_their_length),
        cmocka_unit_test(no_change_of_up_to_three_bits_goes_unseen),
        cmocka_unit_test(the_checksum_sees_any_two_changed_bits_and_any_added_zeros),
        cmocka_unit_test(one_changed_bit_changes_each_bit_of_the_hash_half_the_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
