// Filling in a kw_error with no printf, for the freestanding build.
#ifndef KW_RALLY_FIXED_ERROR_H
#define KW_RALLY_FIXED_ERROR_H

#include "base/error.h"
#include "rally/quad_fixed.h"

// Every message here is far shorter than KW_MESSAGE_SIZE. Each of these returns its new end.
static inline char *write_text(char *end, const char *text) {
    while (*text != '\0') {
        *end++ = *text++;
    }
    *end = '\0';
    return end;
}

// value / unit, to four decimal places at most.
static inline char *write_number(char *end, int64_t value, int64_t unit) {
    enum {
        PLACES = 4,
        SCALE = 10000
    };
    int64_t rest = ((value < 0 ? -value : value) * SCALE + unit / 2) / unit;
    char text[24];
    char *start = text + sizeof text;
    *--start = '\0';
    for (int digit = 0; digit <= PLACES || rest > 0; digit++, rest /= 10) {
        if (digit == PLACES && *start != '\0') {
            *--start = '.';
        }
        if (digit >= PLACES || rest % 10 != 0 || *start != '\0') {
            *--start = (char)('0' + rest % 10);
        }
    }
    return write_text(write_text(end, value < 0 ? "-" : ""), start);
}

static inline kw_status refuse(kw_status status, const char *message, kw_error *error) {
    if (error != NULL) {
        error->status = status;
        (void)write_text(error->message, message);
    }
    return status;
}

static inline kw_status check_in_units(int64_t value, int64_t low, int64_t high, int64_t unit,
                                       const char *name, kw_error *error) {
    if (value >= low && value <= high) {
        return KW_OK;
    }
    if (error != NULL) {
        char *end = write_text(write_text(error->message, name), " is ");
        end = write_text(write_number(end, value, unit), ", but must be from ");
        (void)write_number(write_text(write_number(end, low, unit), " to "), high, unit);
        error->status = KW_ERROR_ARGUMENT;
    }
    return KW_ERROR_ARGUMENT;
}

static inline kw_status check_range(real value, real low, real high, const char *name,
                                    kw_error *error) {
    return check_in_units(value, low, high, KW_FIXED_ONE, name, error);
}

static inline kw_status check_whole(int64_t value, int64_t low, int64_t high, const char *name,
                                    kw_error *error) {
    return check_in_units(value, low, high, 1, name, error);
}

#endif
