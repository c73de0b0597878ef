#include "support/check.h"

#include "data/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int significant_digits(const char *text) {
    int count = 0, zeros = 0;
    for (; *text != '\0' && *text != 'e'; text++) {
        if (*text > '0' && *text <= '9') {
            count += zeros + 1;
            zeros = 0;
        }
        zeros += *text == '0' && count > 0;
    }
    return count;
}

// The C library is the judge: the text reads back, and with a digit less it would not.
static void check_printing(double value, bool single) {
    char text[KW_NUMBER_SIZE], shorter[64];
    uint32_t length = single ? kw_print_float((float)value, text) : kw_print_double(value, text);
    assert_int_equal(length, strlen(text));
    assert_true((single ? (double)strtof(text, NULL) : strtod(text, NULL)) == value);
    double back = 0.0;
    assert_true(kw_parse_number(kw_string_span(text), '.', &back));
    assert_true((single ? (double)(float)back : back) == value);
    int digits = significant_digits(text);
    if (digits > 1 && fabs(value) >= (single ? (double)FLT_MIN : DBL_MIN)) {
        (void)snprintf(shorter, sizeof shorter, "%.*e", digits - 2, value);
        assert_true((single ? (double)strtof(shorter, NULL) : strtod(shorter, NULL)) != value);
    }
}

TEST(printed_numbers_are_exact_and_shortest) {
    random_source source = {1};
    for (int i = 0; i < 40000; i++) {
        double high = random_below(&source, 1U << 26);
        double mantissa = 1.0 + (high + random_below(&source, 1U << 26) / 0x1p26) / 0x1p26;
        int power = (int)random_below(&source, 100) - 50;
        check_printing(ldexp(mantissa, i % 8 == 0 ? 20 * power : power), false);
        check_printing((double)(float)ldexp(-mantissa, i % 8 == 0 ? 2 * power : power), true);
    }
    for (int power = -149; power < 128; power++) {
        check_printing(ldexp(1.0, power), true);
        check_printing(ldexp(1.0, power), false);
    }
    check_printing(DBL_MAX, false);
    check_printing((double)FLT_MAX, true);
}

TEST(numbers_print_as_people_write_them) {
    static const struct {
        float value;
        const char *text;
    } cases[] = {{0.0f, "0"},        {-9.81f, "-9.81"},   {0.1f, "0.1"},   {200.0f, "200"},
                 {1e-5f, "0.00001"}, {1.5e-7f, "1.5e-7"}, {1e20f, "1e20"}, {-INFINITY, "-inf"}};
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        char text[KW_NUMBER_SIZE];
        (void)kw_print_float(cases[i].value, text);
        assert_string_equal(text, cases[i].text);
    }
}

TEST(reading_agrees_with_the_c_library) {
    char tie[1000] = "9007199254740993.";
    memset(tie + 17, '0', 900);
    tie[917] = '1'; // It breaks the tie, from far beyond the digits that are kept.
    const char *const texts[] = {
        "12",       "-.5",    "+1.5E-3",          "5.", "007",          "1e23",
        "4.9e-324", "1e-999", "9007199254740993", tie,  "0e99999999999"};
    for (size_t i = 0; i < KW_COUNT_OF(texts); i++) {
        double value = 1.0;
        assert_true(kw_parse_number(kw_string_span(texts[i]), '.', &value));
        assert_true(value == strtod(texts[i], NULL));
    }
    double value = 0.0;
    assert_true(kw_parse_number(kw_string_span("-2,5"), ',', &value) && value == -2.5);
}

TEST(what_is_not_wholly_a_finite_number_is_refused) {
    const char *const texts[] = {"", "-", ".", "1e", "1.2.3", "1,5", "nan", "1e999", "0x10", "+-1"};
    for (size_t i = 0; i < KW_COUNT_OF(texts); i++) {
        double value = 0.0;
        assert_false(kw_parse_number(kw_string_span(texts[i]), '.', &value));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(printed_numbers_are_exact_and_shortest),
        cmocka_unit_test(numbers_print_as_people_write_them),
        cmocka_unit_test(reading_agrees_with_the_c_library),
        cmocka_unit_test(what_is_not_wholly_a_finite_number_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
