#include "support/check.h"

#include "base/codec.h"

#include <string.h>

typedef struct sample {
    double place, time;
    uint64_t tick;
    kw_quat rotation;
    float share, mass, speeds[5], depth, tenth;
    uint32_t not_described, bits, count;
    int32_t gear, on;
} sample;

#define KW_DEF sample
static const kw_field rows[] = {
    KW_PLACE(place),
    KW_DOUBLE(time, "s", 0, 10, ""),
    KW_UINT64(tick, ""),
    KW_ROTATION(rotation, ""),
    KW_FLOAT(share, "", 0, 1, ""),
    KW_POSITIVE(mass, "kg", 10, ""),
    KW_STATE(speeds),
    KW_FLOAT(depth, "m", -10, -1, ""),
    KW_FLOAT(tenth, "", -0.1, 0.1, ""),
    KW_BITS(bits, ""),
    KW_UINT(count, 1, 10, ""),
    KW_INT(gear, -1, 10, ""),
    KW_FLAG(on, ""),
};

static kw_status check(const void *record, kw_error *error) {
    const sample *one = record;
    return one->on && one->gear == 0 ? kw_fail(error, KW_ERROR_ARGUMENT, "no gear") : KW_OK;
}

static const kw_field_table table = KW_TABLE("sample", rows, check);
static const sample usual = {-3.0, 2.0, 7, {0, 0, 0, 1}, 0.0f, 5.0f, {1, -2}, -4.0f, 0.1f,
                             1234, 9,   3, -1,           1};

enum {
    ROOM = 512
};

static size_t write_one(const kw_codebook *book, const sample *one, void *bytes) {
    kw_writer writer = {.buffer = bytes, .capacity = ROOM, .codebook = book};
    kw_write_layout(&writer, &table);
    kw_write_record(&writer, &table, one);
    return writer.size;
}

static kw_status read_one(const kw_codebook *book, const unsigned char *bytes, size_t size,
                          sample *one, kw_error *error) {
    kw_reader reader = {.next = bytes, .left = size, .codebook = book};
    kw_layout layout;
    kw_read_layout(&reader, &table, &layout);
    assert_true((layout.form != NULL) == (book != NULL));
    return kw_read_record(&reader, &layout, one, error);
}

// Gives whether it was refused.
static bool assert_read_alike(const kw_codebook *book, const sample *one) {
    unsigned char plain[ROOM], quick[ROOM];
    size_t size = write_one(NULL, one, plain);
    assert_int_equal(write_one(book, one, quick), size);
    assert_memory_equal(plain, quick, size);
    sample read[2] = {usual, usual};
    kw_error errors[2] = {{0}, {0}};
    kw_status status = read_one(NULL, plain, size, &read[0], &errors[0]);
    assert_int_equal(read_one(book, plain, size, &read[1], &errors[1]), status);
    assert_string_equal(errors[0].message, errors[1].message);
    assert_memory_equal(&read[0], &read[1], offsetof(sample, on) + sizeof(int32_t));
    return status != KW_OK;
}

// Each word takes each limit's bits as a float, as half a double and as an integer, with either
// sign, and their neighbours.
TEST(a_codebook_changes_no_byte_and_no_verdict_at_any_limit) {
    static const double limits[] = {0,    (double)FLT_MIN, 0.1,        1, 10, 1e15,
                                    1e20, HUGE_VAL,        (double)NAN};
    kw_memory memory = {0};
    kw_codebook book = {0};
    assert_ok(kw_codebook_learn(&book, &memory, &table, &error));
    int refused = 0, tried = 0;
    for (size_t i = 0; i < 2 * KW_COUNT_OF(limits); i++) {
        double wide = i % 2 == 0 ? limits[i / 2] : -limits[i / 2];
        float single = (float)wide;
        uint32_t words[4] = {fabs(wide) <= 10.0 ? (uint32_t)(int32_t)wide : 0};
        memcpy(&words[1], &single, sizeof single);
        memcpy(&words[2], &wide, sizeof wide);
        for (size_t at = 0; at <= offsetof(sample, on); at += sizeof(uint32_t)) {
            for (uint32_t k = 0; k < 3 * KW_COUNT_OF(words); k++, tried++) {
                sample one = usual;
                // So that an upper half at its limit is past it.
                one.time = nextafter(one.time, 3.0);
                uint32_t word = words[k / 3] + k % 3 - 1;
                memcpy((char *)&one + at, &word, sizeof word);
                refused += assert_read_alike(&book, &one);
            }
        }
    }
    assert_between(refused, 0.1 * tried, 0.9 * tried);
    kw_codebook_free(&book, &memory);
    assert_int_equal(memory.bytes, 0);
}

TEST(a_usual_record_is_vouched_for_and_only_an_equal_one_is_skipped) {
    kw_memory memory = {0};
    kw_codebook book = {0};
    assert_ok(kw_codebook_learn(&book, &memory, &table, &error));
    unsigned char bytes[ROOM];
    size_t size = write_one(&book, &usual, bytes);
    kw_reader reader = {.next = bytes, .left = size, .codebook = &book};
    kw_layout layout;
    kw_read_layout(&reader, &table, &layout);
    assert_true(kw_form_vouches(layout.form, reader.next, &usual));
    sample other = usual;
    other.on = 0;
    assert_false(kw_skip_same_record(&reader, &layout, &other));
    assert_int_equal(reader.left, layout.size);
    assert_true(kw_skip_same_record(&reader, &layout, &usual));
    assert_int_equal(reader.left, 0);
    assert_false(kw_skip_same_record(&reader, &layout, &usual));
    kw_codebook_free(&book, &memory);
}

TEST(a_full_codebook_finds_what_it_learnt_and_nothing_else) {
    kw_memory memory = {0};
    kw_codebook book = {0};
    kw_field_table tables[KW_CODEBOOK_SLOTS + 8];
    for (size_t i = 0; i < KW_COUNT_OF(tables); i++) {
        tables[i] = table;
        assert_ok(kw_codebook_learn(&book, &memory, &tables[i], &error));
    }
    for (size_t i = 0; i < KW_COUNT_OF(tables); i++) {
        const kw_form *form = kw_codebook_find(&book, &tables[i]);
        assert_true(i + 1 < KW_CODEBOOK_SLOTS ? form->table == &tables[i] : form == NULL);
    }
    kw_codebook_free(&book, &memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_codebook_changes_no_byte_and_no_verdict_at_any_limit),
        cmocka_unit_test(a_usual_record_is_vouched_for_and_only_an_equal_one_is_skipped),
        cmocka_unit_test(a_full_codebook_finds_what_it_learnt_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
