#include "data/number.h"

#include "base/float_mode.h"
#include "base/scalar.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // No tie between two doubles has more significant digits than 767.
    MOST_DIGITS = 768,
    // A double holds every whole number of 15 digits, and every power of ten up to 22.
    EXACT_DIGITS = 15,
    EXACT_POWER = 22,
    HUGE_EXPONENT = 100000000
};

// The number `digits` x 10^`exponent`, as it is read.
typedef struct long_decimal {
    char digits[MOST_DIGITS + KW_NUMBER_SIZE];
    int32_t count, exponent;
    bool any;
} long_decimal;

static bool at_digit(const kw_span *span) {
    return span->begin < span->end && *span->begin >= '0' && *span->begin <= '9';
}

static bool take(kw_span *span, char wanted) {
    bool there = span->begin < span->end && *span->begin == wanted;
    span->begin += there;
    return there;
}

static bool take_sign(kw_span *span) {
    return !take(span, '+') && take(span, '-');
}

static void take_digits(kw_span *span, bool after_point, long_decimal *number) {
    for (; at_digit(span); span->begin++) {
        char digit = *span->begin;
        number->any = true;
        number->exponent -= after_point;
        if (number->count > MOST_DIGITS) {
            // All that matters of the rest is whether it is zero.
            number->exponent++;
            if (digit != '0') {
                number->digits[MOST_DIGITS] = '1';
            }
        } else if (number->count > 0 || digit != '0') {
            number->digits[number->count++] = digit;
        }
    }
}

static bool take_exponent(kw_span *span, long_decimal *number) {
    if (!take(span, 'e') && !take(span, 'E')) {
        return true;
    }
    bool negative = take_sign(span);
    bool any = at_digit(span);
    int32_t power = 0;
    for (; at_digit(span); span->begin++) {
        power = power < HUGE_EXPONENT ? 10 * power + (*span->begin - '0') : power;
    }
    number->exponent += negative ? -power : power;
    return any;
}

static double nearest_double(long_decimal *number) {
    if (number->count > EXACT_DIGITS || abs(number->exponent) > EXACT_POWER) {
        // Written with no decimal mark, the number means the same in every locale.
        (void)snprintf(number->digits + number->count, KW_NUMBER_SIZE - 1, "0e%ld",
                       (long)number->exponent - 1);
        return strtod(number->digits, NULL);
    }
    // Both factors are exact, so the result is rounded only once.
    double whole = 0.0, power = 1.0;
    for (int32_t i = 0; i < number->count; i++) {
        whole = 10.0 * whole + (number->digits[i] - '0');
    }
    for (int32_t i = 0; i < abs(number->exponent); i++) {
        power *= 10.0;
    }
    return number->exponent < 0 ? whole / power : whole * power;
}

bool kw_parse_number(kw_span span, char point, double *value) {
    long_decimal number;
    number.count = number.exponent = 0;
    number.any = false;
    bool negative = take_sign(&span);
    take_digits(&span, false, &number);
    if (take(&span, point)) {
        take_digits(&span, true, &number);
    }
    if (!number.any || !take_exponent(&span, &number) || span.begin != span.end) {
        return false;
    }
    double size = nearest_double(&number);
    *value = negative ? -size : size;
    return kw_is_finite(size);
}

// The number `digits` x 10^`exponent`, as it is printed.
typedef struct decimal {
    uint64_t digits;
    int32_t exponent;
} decimal;

// Steele and White's method in 64-bit fixed point: make digits until what is left is less than
// half the gap to a neighbouring number. False if `size` is too large or small for 64 bits.
static bool shortest_in_fixed_point(double size, int bits, decimal *shortest) {
    int power = 0;
    double mantissa = frexp(size, &power);
    // The unit is a quarter of the last place, as the gap below a power of two is half as wide.
    int shift = bits + 2 - power;
    if (shift <= 2 || shift > 60) {
        return false;
    }
    uint64_t units = (uint64_t)(mantissa * (double)(UINT64_C(4) << bits));
    uint64_t one = UINT64_C(1) << shift;
    uint64_t above = 2, below = mantissa == 0.5 ? 1 : 2;
    uint64_t rest = units & (one - 1);
    *shortest = (decimal){units >> shift, 0};
    while (rest >= below && rest + above <= one) {
        above *= 10;
        below *= 10;
        shortest->digits = 10 * shortest->digits + (10 * rest >> shift);
        shortest->exponent--;
        rest = 10 * rest & (one - 1);
    }
    shortest->digits += rest + above > one && (rest >= below || 2 * rest > one);
    return true;
}

static decimal shortest_by_trial(double size, int bits) {
    static const double float_overflow = 0x1.ffffffp127;
    bool single = bits == FLT_MANT_DIG;
    decimal trial = {0, 0};
    for (int count = single ? FLT_DIG : DBL_DIG; count <= DBL_DECIMAL_DIG; count++) {
        char text[2 * KW_NUMBER_SIZE];
        (void)snprintf(text, sizeof text, "%.*e", count - 1, size);
        const char *next = text;
        for (trial.digits = 0; *next != 'e'; next++) {
            if (*next >= '0' && *next <= '9') {
                trial.digits = 10 * trial.digits + (uint64_t)(*next - '0');
            }
        }
        trial.exponent = (int32_t)strtol(next + 1, NULL, 10) - (count - 1);
        (void)snprintf(text, sizeof text, "%llue%ld", (unsigned long long)trial.digits,
                       (long)trial.exponent);
        double back = strtod(text, NULL);
        if (single ? back < float_overflow && (float)back == (float)size : back == size) {
            break;
        }
    }
    return trial;
}

// Plain from 0.00001 to below 1e16, and with an exponent outside that.
static char *lay_out(decimal number, char *out) {
    char reversed[KW_NUMBER_SIZE];
    int32_t count = 0;
    for (; number.digits % 10 == 0 && number.digits > 0; number.digits /= 10) {
        number.exponent++;
    }
    for (; number.digits > 0; number.digits /= 10) {
        reversed[count++] = (char)('0' + number.digits % 10);
    }
    int32_t leading = number.exponent + count - 1;
    bool plain = leading >= -5 && leading < 16;
    int32_t lowest = plain ? number.exponent : 1 - count;
    for (int32_t place = plain && leading > 0 ? leading : 0; place >= 0 || place >= lowest;
         place--) {
        if (place == -1) {
            *out++ = '.';
        }
        *out++ = (char)(place >= lowest && place - lowest < count ? reversed[place - lowest] : '0');
    }
    return plain ? out : out + snprintf(out, sizeof "e-324", "e%d", (int)(leading % 1000));
}

static uint32_t print_number(double value, int bits, char text[KW_NUMBER_SIZE]) {
    char *out = text;
    if (signbit(value) && !isnan(value)) {
        *out++ = '-';
    }
    if (!kw_is_finite(value)) {
        memcpy(out, isnan(value) ? "nan" : "inf", sizeof "nan");
        return (uint32_t)strlen(text);
    }
    decimal shortest = {0, 0};
    if (value != 0.0 && !shortest_in_fixed_point(fabs(value), bits, &shortest)) {
        kw_float_mode mode = kw_float_mode_enter();
        shortest = shortest_by_trial(fabs(value), bits);
        kw_float_mode_leave(mode);
    }
    out = lay_out(shortest, out);
    *out = '\0';
    return (uint32_t)(out - text);
}

uint32_t kw_print_float(float value, char text[KW_NUMBER_SIZE]) {
    return text != NULL ? print_number((double)value, FLT_MANT_DIG, text) : 0;
}

uint32_t kw_print_double(double value, char text[KW_NUMBER_SIZE]) {
    return text != NULL ? print_number(value, DBL_MANT_DIG, text) : 0;
}
