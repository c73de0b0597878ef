/// @file
/// How calls fail. Every function that can fail takes a nullable kw_error last, fills it on
/// failure and leaves it alone on success. A refused call changes nothing.
#ifndef KARTWHEEL_ERROR_H
#define KARTWHEEL_ERROR_H

#include "kartwheel/types.h"

/// KW_OK, or one of the KW_ERROR_ values.
typedef int32_t kw_status;

enum {
    KW_OK = 0,
    KW_ERROR_ARGUMENT = 1, ///< A value is missing, not finite or out of its range.
    KW_ERROR_HANDLE = 2,   ///< A handle is null, stale or of the wrong kind.
    KW_ERROR_MEMORY = 3,   ///< The allocator returned NULL.
    KW_ERROR_STATE = 4,    ///< The call is not allowed now, such as a step from inside a step.
    KW_ERROR_CAPACITY = 5, ///< A stated limit, or the caller's buffer, is too small.
    KW_ERROR_FORMAT = 6,   ///< A file or a snapshot is damaged, or is not of its kind.
    KW_ERROR_IO = 7        ///< A file could not be read or written.
};

#define KW_MESSAGE_SIZE 508

typedef struct kw_error {
    kw_status status;
    /// Names the field, its value and what is allowed. UTF-8, one line.
    char message[KW_MESSAGE_SIZE];
} kw_error;

#endif
