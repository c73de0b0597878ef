#include "support/check.h"

#include "data/text.h"

#include <string.h>

// "aé", a line break and U+1F3CE, a racing car.
static const char clean[] = "a\xC3\xA9\n\xF0\x9F\x8F\x8E";

static void expect_text(const char *bytes, size_t size, const char *expected) {
    kw_memory memory;
    assert_ok(kw_memory_start(&memory, NULL, &error));
    kw_text text = {.memory = &memory};
    assert_ok(kw_text_decode(&text, bytes, size, &error));
    assert_string_equal(text.chars, expected);
    kw_text_free(&text);
    assert_int_equal(memory.bytes, 0);
}

#define EXPECT(bytes, expected) expect_text(bytes, sizeof(bytes) - 1, expected)

TEST(every_encoding_gives_the_same_text) {
    EXPECT("\xEF\xBB\xBF\x61\xC3\xA9\n\xF0\x9F\x8F\x8E", clean);
    EXPECT("\xFF\xFE\x61\0\xE9\0\r\0\n\0\x3C\xD8\xCE\xDF", clean);
    EXPECT("\xFE\xFF\0a\0\xE9\0\n\xD8\x3C\xDF\xCE", clean);
    EXPECT("a\0\xE9\0\n\0\x3C\xD8\xCE\xDF", clean);
    EXPECT("\0a\0\xE9\0\n\xD8\x3C\xDF\xCE", clean);
    EXPECT("\xFF\xFE\0\0a\0\0\0\xE9\0\0\0\n\0\0\0\xCE\xF3\x01\0", clean);
    EXPECT("\0\0\0a\0\0\0\xE9\0\0\0\n\0\x01\xF3\xCE", clean);
    EXPECT("caf\xE9 \x80", "caf\xC3\xA9 \xE2\x82\xAC");
    EXPECT("", "");
}

TEST(every_line_ending_is_one_line_break) {
    EXPECT("a\r\nb\rc\n\r\r\nd\x1A", "a\nb\nc\n\n\nd");
}

TEST(binary_data_is_refused_with_its_line) {
    kw_memory memory;
    assert_ok(kw_memory_start(&memory, NULL, &error));
    kw_text text = {.memory = &memory};
    assert_refused(kw_text_decode(&text, "ab\ncd\0ef", 8, &error), KW_ERROR_FORMAT, "line 2");
    kw_text_free(&text);
    assert_refused(kw_text_decode(&text, "a\0\x3C\xD8\x61\0", 6, &error), KW_ERROR_FORMAT,
                   "binary");
    kw_text_free(&text);
}

TEST(a_file_is_read_up_to_its_limit_exactly) {
    static const char path[] = KW_SOURCE_DIR "/LICENSE";
    kw_memory memory;
    assert_ok(kw_memory_start(&memory, NULL, &error));
    kw_text text = {.memory = &memory};
    assert_ok(kw_text_read_bytes(&text, path, 100000, &error));
    size_t size = text.length;
    kw_text_free(&text);
    assert_ok(kw_text_read_file(&text, path, size, &error));
    assert_non_null(strstr(text.chars, "MIT"));
    kw_text_free(&text);
    assert_refused(kw_text_read_file(&text, path, size - 1, &error), KW_ERROR_CAPACITY, "LICENSE");
    assert_refused(kw_text_read_file(&text, "absent.txt", 9, &error), KW_ERROR_IO, "absent.txt");
    assert_refused(kw_text_read_file(&text, KW_SOURCE_DIR, 9, &error), KW_ERROR_IO, "cannot be");
    assert_int_equal(memory.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_text),
        cmocka_unit_test(every_line_ending_is_one_line_break),
        cmocka_unit_test(binary_data_is_refused_with_its_line),
        cmocka_unit_test(a_file_is_read_up_to_its_limit_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
