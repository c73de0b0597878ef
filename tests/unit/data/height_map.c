#include "support/check.h"

#include "kartwheel/data.h"

#include <string.h>

static void expect_map(const char *bytes, size_t size, const float heights[6]) {
    kw_error error = {0};
    kw_height_map *map = kw_height_map_parse(bytes, size, NULL, &error);
    check_ok(error.status, &error, __FILE__, __LINE__);
    assert_int_equal(map->columns, 3);
    assert_int_equal(map->rows, 2);
    assert_memory_equal(map->heights, heights, 6 * sizeof *heights);
    kw_height_map_destroy(map);
}

TEST(spreadsheets_spellings_give_the_same_heights) {
    static const char *const spellings[] = {
        "0,1.5,2\n-3,4,5.25",
        "Quarry, 2nd survey\r\n,,\r\na,b,c\r\n0, 1.5, 2,\r\n\r\n\"-3\",4,5.25\r\n",
        "sep=;\n0;1,5;2\n;;\n-3;4;5,25\n",
        "# metres\n0\t1,5\t2\n-3\t4\t5,25\n",
        "```csv\n0,1.5,2\n  # the far side\n-3,4,5.25\n```\n",
        "  0  1.5  2\n -3  4    5.25\n",
    };
    for (size_t i = 0; i < KW_COUNT_OF(spellings); i++) {
        expect_map(spellings[i], strlen(spellings[i]), (float[]){0, 1.5f, 2, -3, 4, 5.25f});
    }
}

TEST(an_image_runs_from_black_at_0_to_white_at_1) {
    static const char bytes[] = "P5\n# hills\n3 2\n40\n\n\0\x28\x14\x1E\n";
    static const char words[] = "P5 3 2 1024\n\1\0\0\0\4\0\2\0\3\0\1\0";
    static const float heights[] = {0.25f, 0, 1, 0.5f, 0.75f, 0.25f};
    expect_map(bytes, sizeof bytes - 1, heights);
    expect_map(words, sizeof words - 1, heights);
}

TEST(a_bad_map_is_refused_with_its_line) {
    static const char *const cases[][2] = {
        {"1,2,3\n4,5\n", "line 2: expected 3 heights"},
        {"1,2,3\n4,,6\n", "line 2: expected a height within 1e6 m of 0 in column 2"},
        {"l,2,3\n4,5,6\n7,8,9\n", "line 1"},
        {"1,2,3\n#DIV/0!,5,6\n7,8,9\n", "line 2: expected a height"},
        {"#N/A,#N/A\n4,5\n7,8\n", "line 1: expected a height"},
        {"1,2,3\n", "3 by 1"},
        {"P5 3 2 255\nabc", "cut short"},
        {"P5 99999 99999 255\n", "2 to 8193"},
    };
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        assert_refused(kw_height_map_parse(cases[i][0], strlen(cases[i][0]), NULL, &error),
                       KW_ERROR_FORMAT, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spreadsheets_spellings_give_the_same_heights),
        cmocka_unit_test(an_image_runs_from_black_at_0_to_white_at_1),
        cmocka_unit_test(a_bad_map_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
