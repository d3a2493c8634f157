// Binary floating-point formats, and conversion between them and double.

#ifndef HOLM_CORE_SUPPORT_FLOAT_FORMAT_H_
#define HOLM_CORE_SUPPORT_FLOAT_FORMAT_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

// Which bit patterns of a format are not numbers.
typedef enum HolmFloatSpecials {
  HOLM_SPECIALS_IEEE,         // The top exponent: infinities and NaNs.
  HOLM_SPECIALS_NAN_ONES,     // All ones is NaN.
  HOLM_SPECIALS_NAN_MINUS_0,  // Negative zero is NaN.
  HOLM_SPECIALS_NONE,
  HOLM_SPECIALS_UNSUPPORTED,  // Holm has the type, but no constants of it.
} HolmFloatSpecials;

typedef struct HolmFloatFormat {
  char name[16];
  uint8_t width;
  uint8_t fraction_bits;
  uint16_t bias;
  HolmFloatSpecials specials;
} HolmFloatFormat;

// A float taken apart. A finite one is `significand * 2^exponent`.
typedef struct HolmFloatParts {
  bool negative;
  bool is_infinite;
  bool is_nan;
  uint64_t significand;
  int exponent;
} HolmFloatParts;

// The format that is spelled `name`, or NULL.
const HolmFloatFormat *holm_float_format_find(HolmStr name);

const HolmFloatFormat *holm_float_format_f64(void);

HolmFloatParts holm_float_split(const HolmFloatFormat *format, uint64_t bits);

double holm_float_to_double(const HolmFloatFormat *format, uint64_t bits);

// Rounds to the nearest value, and to even on a tie.
uint64_t holm_float_from_double(const HolmFloatFormat *format, double value);

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_FLOAT_FORMAT_H_
