// Numbers as decimal text.

#ifndef HOLM_CORE_SUPPORT_DECIMAL_H_
#define HOLM_CORE_SUPPORT_DECIMAL_H_

#include "core/support/float_format.h"

HOLM_BEGIN_DECLS

// Room for the text of any number.
enum { HOLM_NUMBER_TEXT_SIZE = 32 };

// Writes the digits of `value`, without a NUL, and returns their end.
char *holm_write_unsigned(char *out, uint64_t value);

// Writes a float as MLIR does, without a NUL, and returns the end: with six
// digits if those read back exactly, else with all that the format needs, else
// (if that has no point, or for a NaN or an infinity) as hexadecimal bits.
char *holm_write_float(char *out, const HolmFloatFormat *format, uint64_t bits);

// Reads `digits[.digits][e[+-]digits]` as the nearest double, and returns the
// end. The text must start with a digit.
const char *holm_read_double(const char *text, double *value);

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_DECIMAL_H_
