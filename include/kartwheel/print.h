/// @file
/// kartwheel::data: numbers as text, for tools that write files, whatever the locale. Any thread
/// may call these.
#ifndef KARTWHEEL_PRINT_H
#define KARTWHEEL_PRINT_H

#include "kartwheel/types.h"

/// Room for a printed number, with its terminating zero.
#define KW_NUMBER_SIZE 32

/// Prints the fewest digits that read back as exactly `value`, and returns the text's length.
/// What is not finite prints as "nan", "inf" or "-inf".
KW_API uint32_t kw_print_float(float value, char text[KW_NUMBER_SIZE]);
KW_API uint32_t kw_print_double(double value, char text[KW_NUMBER_SIZE]);

#endif
