#include "support/check.h"

#include "base/codec.h"

#include <string.h>

// One record, as two versions of a program might have it.
typedef struct old_record {
    float speed;
    int32_t gear;
    uint32_t not_described;
    float boost;
} old_record;

typedef struct new_record {
    int32_t gear;
    double fuel;
    float speed;
} new_record;

#define KW_DEF old_record
static const kw_field old_fields[] = {KW_STATE(speed), KW_INT(gear, -1, 6, ""), KW_STATE(boost)};
static const kw_field_table old_table = KW_TABLE("car", old_fields, NULL);
#undef KW_DEF

#define KW_DEF new_record
static const kw_field new_fields[] = {KW_INT(gear, -1, 4, ""), KW_PLACE(fuel), KW_STATE(speed)};
static const kw_field_table new_table = KW_TABLE("car", new_fields, NULL);

enum {
    ROOM = 256,
    VERSION = 2,
    KIND = KW_TAG('T', 'E', 'S', 'T'),
    TIME = KW_TAG('T', 'I', 'M', 'E'),
    CARS = KW_TAG('C', 'A', 'R', 'S')
};

static const uint64_t tick = UINT64_C(0x0807060504030201);
static const old_record cars[] = {{12.5f, 3, 0xdead, 0.5f}, {-2.0f, 6, 0xbeef, 1.0f}};

static kw_status save(void *buffer, size_t capacity, size_t *size, kw_error *error) {
    kw_writer writer = kw_writer_start(buffer, capacity, KIND, VERSION);
    kw_write_section(&writer, TIME);
    kw_write_u64(&writer, tick);
    kw_write_section(&writer, CARS);
    kw_write_layout(&writer, &old_table);
    kw_write_u32(&writer, KW_COUNT_OF(cars));
    kw_write_record(&writer, &old_table, &cars[0]);
    kw_write_record(&writer, &old_table, &cars[1]);
    return kw_writer_finish(&writer, size, error);
}

static kw_reader open_section(unsigned char bytes[ROOM], uint32_t tag) {
    size_t size;
    kw_reader sections;
    assert_ok(save(bytes, ROOM, &size, &error));
    assert_ok(kw_reader_start(&sections, bytes, ROOM, KIND, VERSION, &error));
    return kw_read_section(&sections, tag);
}

TEST(the_bytes_are_laid_out_as_the_format_says) {
    // The header; two sections' tags and lengths; the tick; a layout of three fields; the count;
    // two records; the checksum.
    const size_t length = 16 + 2 * 12 + 8 + (4 + 3 * 8) + 4 + 2 * 12 + 8;
    unsigned char bytes[ROOM];
    size_t size;
    assert_ok(save(bytes, sizeof bytes, &size, &error));
    assert_int_equal(size, length);
    assert_memory_equal(bytes, "TEST\2\0\0\0\x70\0\0\0\0\0\0\0", 16);
    assert_memory_equal(bytes + 16, "TIME\10\0\0\0\0\0\0\0\1\2\3\4\5\6\7\10CARS", 24);
}

TEST(a_short_buffer_is_refused_with_the_size_needed_and_never_overrun) {
    size_t needed;
    assert_ok(save(NULL, 0, &needed, &error));
    for (size_t capacity = 0; capacity < needed; capacity++) {
        unsigned char bytes[ROOM], untouched[ROOM];
        memset(bytes, 0xa5, ROOM);
        memset(untouched, 0xa5, ROOM);
        size_t size = 0;
        assert_refused(save(bytes, capacity, &size, &error), KW_ERROR_CAPACITY, "needs 112");
        assert_int_equal(size, needed);
        assert_memory_equal(bytes + capacity, untouched, ROOM - capacity);
    }
}

TEST(records_come_back_whole_and_leave_other_members_alone) {
    unsigned char bytes[ROOM];
    kw_reader reader = open_section(bytes, CARS);
    kw_layout layout;
    kw_read_layout(&reader, &old_table, &layout);
    assert_int_equal(kw_read_count(&reader, 12), 2);
    for (size_t i = 0; i < 2; i++) {
        old_record car = {.not_described = 7}, expected = cars[i];
        expected.not_described = 7;
        assert_ok(kw_read_record(&reader, &layout, &car, &error));
        assert_memory_equal(&car, &expected, sizeof car);
    }
    assert_refused(kw_read_record(&reader, &layout, &(old_record){0}, &error), KW_ERROR_FORMAT,
                   "its car data");
}

TEST(a_later_version_reads_records_whose_fields_moved_came_and_went) {
    unsigned char bytes[ROOM];
    kw_reader reader = open_section(bytes, CARS);
    kw_layout layout;
    kw_read_layout(&reader, &new_table, &layout);
    assert_int_equal(kw_read_u32(&reader), 2);
    new_record car = {.fuel = 40.0};
    assert_ok(kw_read_record(&reader, &layout, &car, &error));
    assert_true(car.speed == 12.5f && car.gear == 3 && car.fuel == 40.0);
    assert_refused(kw_read_record(&reader, &layout, &car, &error), KW_ERROR_FORMAT, "gear is 6");
}

TEST(a_field_that_changed_size_is_refused) {
    kw_field wider = new_fields[1];
    wider.path = "speed";
    const kw_field_table table = {"car", &wider, 1, sizeof(new_record), NULL};
    unsigned char bytes[ROOM];
    kw_reader reader = open_section(bytes, CARS);
    kw_layout layout;
    kw_read_layout(&reader, &table, &layout);
    assert_refused(kw_read_record(&reader, &layout, &(new_record){0}, &error), KW_ERROR_FORMAT,
                   "damaged");
}

typedef struct lists {
    float loads[4];
    char name[8];
    kw_curve curve;
} lists;

#undef KW_DEF
#define KW_DEF lists
static const kw_field list_fields[] = {KW_STATE(loads), KW_TEXT(name, ""),
                                       KW_CURVE(curve, "", 0, 9, "")};

// Stores the first `size` bytes of one field, as a version with a lower limit would have.
static kw_status read_front(uint32_t row, uint32_t size, lists *into, kw_error *error) {
    static const lists stored[2] = {{{1, 2, 3, 4}, "old", {2, {{0, 5}, {1, 6}}}}};
    static const kw_field_table table = KW_TABLE("lists", list_fields, NULL);
    unsigned char bytes[2 * sizeof(lists)];
    kw_writer writer = {.buffer = bytes, .capacity = sizeof bytes};
    kw_write_u32(&writer, 1);
    kw_write_u32(&writer, kw_path_hash(&list_fields[row]));
    kw_write_u32(&writer, size);
    kw_write_bytes(&writer, (const char *)stored + list_fields[row].offset, size);
    kw_reader reader = {.next = bytes, .left = writer.size};
    kw_layout layout;
    kw_read_layout(&reader, &table, &layout);
    return kw_read_record(&reader, &layout, into, error);
}

TEST(an_array_a_text_and_a_curve_may_have_been_shorter_but_not_longer) {
    lists read = {.loads = {9, 9, 9, 9}, .curve.count = 1};
    assert_ok(read_front(0, sizeof(float[2]), &read, &error));
    assert_ok(read_front(1, 4, &read, &error));
    assert_ok(read_front(2, sizeof(uint32_t) + sizeof(kw_vec2[2]), &read, &error));
    assert_true(read.loads[1] == 2.0f && read.loads[2] == 9.0f);
    assert_string_equal(read.name, "old");
    assert_true(read.curve.count == 2 && read.curve.keys[1].y == 6.0f);
    assert_refused(read_front(0, sizeof(float[5]), &read, &error), KW_ERROR_FORMAT, "damaged");
    assert_refused(read_front(0, 6, &read, &error), KW_ERROR_FORMAT, "damaged");
    assert_refused(read_front(2, 16, &read, &error), KW_ERROR_FORMAT, "damaged");
}

TEST(reading_never_leaves_its_section) {
    unsigned char bytes[ROOM];
    kw_reader reader = open_section(bytes, TIME);
    assert_int_equal(kw_read_u64(&reader), tick);
    assert_ok(kw_reader_status(&reader, "time", &error));
    assert_int_equal(kw_read_u32(&reader), 0);
    assert_refused(kw_reader_status(&reader, "time", &error), KW_ERROR_FORMAT, "its time data");

    reader = open_section(bytes, TIME);
    assert_int_equal(kw_read_count(&reader, 1), 0);
    assert_true(reader.failed);
    assert_true(open_section(bytes, KW_TAG('N', 'O', 'N', 'E')).failed);
}

TEST(any_flipped_bit_any_cut_another_kind_and_a_newer_version_are_refused) {
    unsigned char bytes[ROOM];
    size_t size;
    kw_reader reader;
    assert_ok(save(bytes, sizeof bytes, &size, &error));
    for (size_t bit = 0; bit < 8 * size; bit++) {
        assert_refused(kw_reader_start(&reader, bytes, bit / 8, KIND, VERSION, &error),
                       KW_ERROR_FORMAT, "snapshot");
        bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
        assert_refused(kw_reader_start(&reader, bytes, size, KIND, VERSION + 1, &error),
                       KW_ERROR_FORMAT, "snapshot");
        bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
    }
    assert_refused(kw_reader_start(&reader, bytes, size, CARS, VERSION, &error), KW_ERROR_FORMAT,
                   "this kind");
    assert_refused(kw_reader_start(&reader, bytes, size, KIND, 1, &error), KW_ERROR_FORMAT,
                   "has version 2");
    assert_ok(kw_reader_start(&reader, bytes, size, KIND, VERSION + 1, &error));
}

TEST(a_hash_takes_the_described_values_and_nothing_else) {
    kw_hasher hasher = {0};
    kw_writer writer = {.hasher = &hasher};
    kw_write_layout(&writer, &old_table);
    kw_write_record(&writer, &old_table, &cars[0]);
    const struct {
        float speed;
        int32_t gear;
        float boost;
    } packed = {12.5f, 3, 0.5f};
    assert_int_equal(kw_hash_value(&hasher), kw_hash_bytes(&packed, sizeof packed));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_are_laid_out_as_the_format_says),
        cmocka_unit_test(a_short_buffer_is_refused_with_the_size_needed_and_never_overrun),
        cmocka_unit_test(records_come_back_whole_and_leave_other_members_alone),
        cmocka_unit_test(a_later_version_reads_records_whose_fields_moved_came_and_went),
        cmocka_unit_test(a_field_that_changed_size_is_refused),
        cmocka_unit_test(an_array_a_text_and_a_curve_may_have_been_shorter_but_not_longer),
        cmocka_unit_test(reading_never_leaves_its_section),
        cmocka_unit_test(any_flipped_bit_any_cut_another_kind_and_a_newer_version_are_refused),
        cmocka_unit_test(a_hash_takes_the_described_values_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
