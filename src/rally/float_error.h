// The checks that the kernel asks for, over the library's own errors.
#ifndef KW_RALLY_FLOAT_ERROR_H
#define KW_RALLY_FLOAT_ERROR_H

#include "base/error.h"
#include "rally/quad_float.h"

static inline kw_status refuse(kw_status status, const char *message, kw_error *error) {
    return kw_fail(error, status, "%s", message);
}

static inline kw_status check_range(double value, double low, double high, const char *name,
                                    kw_error *error) {
    return kw_check_number(value, low, high, name, error);
}

static inline kw_status check_whole(int64_t value, int64_t low, int64_t high, const char *name,
                                    kw_error *error) {
    return kw_check_number((double)value, (double)low, (double)high, name, error);
}

#endif
