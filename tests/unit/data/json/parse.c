// Jansson's own reader is the independent method.
#include "data/json/document.h"

#include "support/dice.h"

#include <string.h>

static const char sample[] =
    "{\"a\": [0, -0, 12, -9223372036854775808, 9223372036854775807, 0.5, -1.25e-3, 1E+2, 1e308],\n"
    "\t\"\": {\"b\": true, \"c\": false, \"d\": null, \"e\": {}, \"f\": [[], [\"\"]]},\n"
    " \"\\u00e9\\uD83D\\ude97\": \"\\\"\\\\\\/\\b\\f\\n\\r\\t \\u20AC and \\u0001\"}";

static uint32_t accepted, refused;

static void assert_read_alike(const char *text) {
    kw_memory memory = {0};
    kw_error error = {0};
    json_t *expected = json_loads(text, JSON_REJECT_DUPLICATES, NULL), *value = NULL;
    const char *next = text;
    kw_status status = kw_json_parse(&next, &memory, &value, &error);
    if (expected != NULL ? !json_equal(value, expected) : status != KW_ERROR_FORMAT) {
        fail_msg("%s\nis read otherwise: %s", text, error.message);
    }
    assert_between(next - text, 0, strlen(text));
    assert_int_equal(memory.bytes, 0);
    accepted += expected != NULL;
    refused += expected == NULL;
    json_decref(expected);
    json_decref(value);
}

static void check_damage(dice *d) {
    static const char marks[] = "{}[]\",:\\u/ \n\t-+.eE0189aDtn";
    char text[sizeof sample];
    memcpy(text, sample, sizeof sample);
    for (uint32_t edits = dice_below(d, 3); edits > 0; edits--) {
        char *place = &text[dice_below(d, (uint32_t)strlen(text))];
        if (dice_one_in(d, 3)) {
            memmove(place, place + 1, strlen(place));
        } else {
            *place = marks[dice_below(d, sizeof marks - 1)];
        }
    }
    assert_read_alike(text);
}

TEST(a_damaged_text_is_read_or_refused_as_jansson_would) {
    for_each_seed(20000, check_damage);
    assert_at_least(accepted, 0.2 * (accepted + refused));
    assert_at_least(refused, 0.2 * (accepted + refused));
}

TEST(a_text_that_is_cut_short_is_refused) {
    for (size_t length = 0; length < strlen(sample); length++) {
        char *text = test_calloc(length + 1, 1);
        assert_read_alike(memcpy(text, sample, length));
        test_free(text);
    }
}

TEST(a_refusal_says_what_to_do) {
    static const char *const cases[][2] = {{"{\"a\": 1 \"b\": 2}", "is a comma missing?"},
                                           {"{'a': 1}", "use double quotes"},
                                           {"{a: 1}", "keys go in double quotes"},
                                           {"{\xE2\x80\x9Cz\xE2\x80\x9D: 1}", "straight quotes"},
                                           {"[\xE2\x88\x92 1]", "plain minus sign"},
                                           {"[\"C:\\maps\"]", "a path with /"},
                                           {"[\"open\n]", "breaks off near '\"open'"},
                                           {"[[1]", "closing bracket or quote missing"},
                                           {"[1]]", "bracket too many"},
                                           {"[9223372036854775808]", "in quotes"},
                                           {"v 0 0 0", "must start with {"}};
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        const char *text = cases[i][0];
        json_t *value = NULL;
        assert_refused(kw_json_parse(&text, &(kw_memory){0}, &value, &error), KW_ERROR_FORMAT,
                       cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_text_is_read_or_refused_as_jansson_would),
        cmocka_unit_test(a_text_that_is_cut_short_is_refused),
        cmocka_unit_test(a_refusal_says_what_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
