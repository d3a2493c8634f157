// Hexadecimal digits, which is how text holds large constants.

#ifndef HOLM_CORE_SUPPORT_HEX_H_
#define HOLM_CORE_SUPPORT_HEX_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

// The value of a digit, or -1 if `c` is none.
static inline int holm_hex_digit(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  int letter = (c | 0x20) - 'a';
  return letter >= 0 && letter < 6 ? letter + 10 : -1;
}

// Reads `2 * size` digits into `size` bytes. False if one is not a digit.
bool holm_hex_decode(const char *digits, size_t size, char *bytes);

// Writes `size` bytes as `2 * size` upper-case digits.
void holm_hex_encode(const char *bytes, size_t size, char *digits);

// How many upper-case digits `text` starts with.
size_t holm_hex_count_upper(HolmStr text);

// holm_hex_decode and holm_hex_encode, with only the instructions that every
// processor has.
bool holm_hex_decode_portably(const char *digits, size_t size, char *bytes);
void holm_hex_encode_portably(const char *bytes, size_t size, char *digits);

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_HEX_H_
