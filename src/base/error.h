// Filling in a kw_error, and the checks that every door makes.
#ifndef KW_BASE_ERROR_H
#define KW_BASE_ERROR_H

#include "base/strict.h"

#include "kartwheel/error.h"

#if defined(__GNUC__) && !defined(__MINGW32__)
#define KW_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define KW_PRINTF(format_at)
#endif

// Returns from the calling function if `call` fails.
#define KW_TRY(call)              \
    do {                          \
        kw_status tried = (call); \
        if (tried != KW_OK) {     \
            return tried;         \
        }                         \
    } while (0)

KW_PRINTF(3) void kw_error_set(kw_error *error, kw_status status, const char *format, ...);

// Fills `error`, if there is one, and gives `status`. A macro, so that compilers and analysers
// see that the result is never KW_OK.
#define kw_fail(error, status, ...) (kw_error_set((error), (status), __VA_ARGS__), (status))

// Puts context, such as a file's name, in front of the message already there.
KW_PRINTF(2) void kw_error_prefix(kw_error *error, const char *format, ...);

static inline kw_status kw_require(const void *pointer, const char *name, kw_error *error) {
    return pointer != NULL ? KW_OK : kw_fail(error, KW_ERROR_ARGUMENT, "%s is NULL", name);
}

// Each of these refuses NaN and infinity too.
kw_status kw_check_number(double value, double min, double max, const char *name, kw_error *error);
kw_status kw_check_vector(kw_vec3 v, double most, const char *name, kw_error *error);
kw_status kw_check_point(kw_point p, const char *name, kw_error *error);
kw_status kw_check_rotation(kw_quat q, const char *name, kw_error *error);

// Checks a pose and copies it to `clean` with a unit rotation. NULL stands for the origin.
kw_status kw_accept_pose(const kw_pose *pose, kw_pose *clean, kw_error *error);

// How many letters must be added, removed, changed or swapped to turn one word into the other:
// for suggesting what a misspelt name meant. Only the first 63 bytes of each count.
uint32_t kw_edit_distance(const char *a, const char *b);

#endif
