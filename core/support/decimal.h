// Numbers as decimal text.

#ifndef HOLM_CORE_SUPPORT_DECIMAL_H_
#define HOLM_CORE_SUPPORT_DECIMAL_H_

#include "core/support/float_format.h"
#include "core/support/words.h"

HOLM_BEGIN_DECLS

// Room for the text of any number.
enum { HOLM_NUMBER_TEXT_SIZE = 40 };

// The first number that has more than eight digits.
enum { HOLM_EIGHT_DIGITS = 100000000 };

char *holm_write_long_unsigned(char *out, uint64_t value);

// Writes the digits of `value`, without a NUL, and returns their end. It may
// overwrite seven bytes after that.
static inline char *holm_write_unsigned(char *out, uint64_t value) {
  if (value >= HOLM_EIGHT_DIGITS) return holm_write_long_unsigned(out, value);
  uint64_t digits = holm_word_split_digits((uint32_t)value);
  // The last digit stays even if it is a zero.
  size_t zeros = holm_word_count_zeros(digits | (uint64_t)1 << 56);
  uint64_t text = (digits | holm_word_of('0')) >> zeros * 8;
  memcpy(out, &text, sizeof text);
  return out + sizeof text - zeros;
}

// Writes a float as MLIR does, without a NUL, and returns the end: with six
// digits if those read back exactly, else with all that the format needs, else
// (if that has no point, or for a NaN or an infinity) as hexadecimal bits.
char *holm_write_float(char *out, const HolmFloatFormat *format, uint64_t bits);

// Reads `digits[.digits][e[+-]digits]` as the nearest double, and returns the
// end. The text must start with a digit.
const char *holm_read_double(const char *text, double *value);

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_DECIMAL_H_
