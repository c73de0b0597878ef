/// @file
/// Whether this build of the library gives the same bits as every other.
#ifndef KARTWHEEL_SELF_CHECK_H
#define KARTWHEEL_SELF_CHECK_H

#include "kartwheel/error.h"

/// Runs the library's arithmetic on a fixed problem, and gives KW_ERROR_STATE unless every bit of
/// the answer is as it should be. Call it at start-up if your own build system compiles the
/// sources, all with the same flags. It allocates nothing, and any thread may call it.
KW_API kw_status kw_self_check(kw_error *error);

#endif
