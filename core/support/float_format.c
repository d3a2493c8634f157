#include "core/support/float_format.h"

#include <float.h>

static const HolmFloatFormat FORMATS[] = {
    {"f64", 64, 52, 1023, HOLM_SPECIALS_IEEE},
    {"f32", 32, 23, 127, HOLM_SPECIALS_IEEE},
    {"f16", 16, 10, 15, HOLM_SPECIALS_IEEE},
    {"bf16", 16, 7, 127, HOLM_SPECIALS_IEEE},
    {"f8E5M2", 8, 2, 15, HOLM_SPECIALS_IEEE},
    {"f8E4M3", 8, 3, 7, HOLM_SPECIALS_IEEE},
    {"f8E3M4", 8, 4, 3, HOLM_SPECIALS_IEEE},
    {"f8E4M3FN", 8, 3, 7, HOLM_SPECIALS_NAN_ONES},
    {"f8E5M2FNUZ", 8, 2, 16, HOLM_SPECIALS_NAN_MINUS_0},
    {"f8E4M3FNUZ", 8, 3, 8, HOLM_SPECIALS_NAN_MINUS_0},
    {"f8E4M3B11FNUZ", 8, 3, 11, HOLM_SPECIALS_NAN_MINUS_0},
    {"f6E2M3FN", 6, 3, 1, HOLM_SPECIALS_NONE},
    {"f6E3M2FN", 6, 2, 3, HOLM_SPECIALS_NONE},
    {"f4E2M1FN", 4, 1, 1, HOLM_SPECIALS_NONE},
    {"f8E8M0FNU", 8, 0, 127, HOLM_SPECIALS_UNSUPPORTED},
    {"tf32", 19, 10, 127, HOLM_SPECIALS_UNSUPPORTED},
    {"f80", 80, 63, 16383, HOLM_SPECIALS_UNSUPPORTED},
    {"f128", 128, 112, 16383, HOLM_SPECIALS_UNSUPPORTED},
};

const HolmFloatFormat *holm_float_format_find(HolmStr name) {
  for (size_t i = 0; i < HOLM_COUNT(FORMATS); i++) {
    if (holm_str_is(name, FORMATS[i].name)) return &FORMATS[i];
  }
  return NULL;
}

const HolmFloatFormat *holm_float_format_f64(void) { return &FORMATS[0]; }

static uint64_t bit(int position) { return (uint64_t)1 << position; }

static uint64_t sign_bit(const HolmFloatFormat *format) {
  return bit(format->width - 1);
}

// The bits of an infinity in a format that has them.
static uint64_t top_exponent(const HolmFloatFormat *format) {
  return sign_bit(format) - bit(format->fraction_bits);
}

// The exponent of the lowest bit of a subnormal number.
static int lowest_exponent(const HolmFloatFormat *format) {
  return 1 - format->bias - format->fraction_bits;
}

HolmFloatParts holm_float_split(const HolmFloatFormat *format, uint64_t bits) {
  uint64_t magnitude = bits & (sign_bit(format) - 1);
  uint64_t hidden_bit = bit(format->fraction_bits);
  int biased = (int)(magnitude >> format->fraction_bits);
  HolmFloatParts parts = {
      .negative = (bits & sign_bit(format)) != 0,
      .significand = (magnitude & (hidden_bit - 1)) | (biased ? hidden_bit : 0),
      .exponent = lowest_exponent(format) + (biased ? biased - 1 : 0),
  };
  if (format->specials == HOLM_SPECIALS_IEEE) {
    parts.is_infinite = magnitude == top_exponent(format);
    parts.is_nan = magnitude > top_exponent(format);
  } else if (format->specials == HOLM_SPECIALS_NAN_ONES) {
    parts.is_nan = magnitude == sign_bit(format) - 1;
  } else if (format->specials == HOLM_SPECIALS_NAN_MINUS_0) {
    parts.is_nan = parts.negative && magnitude == 0;
  }
  return parts;
}

static uint64_t nan_bits(const HolmFloatFormat *format, uint64_t sign) {
  if (format->specials == HOLM_SPECIALS_IEEE)
    return sign | top_exponent(format) | bit(format->fraction_bits - 1);
  if (format->specials == HOLM_SPECIALS_NAN_MINUS_0) return sign_bit(format);
  return sign | (sign_bit(format) - 1);
}

// What a number becomes that is too large for the format.
static uint64_t overflow_bits(const HolmFloatFormat *format, uint64_t sign) {
  return format->specials == HOLM_SPECIALS_IEEE ? sign | top_exponent(format)
                                                : nan_bits(format, sign);
}

static uint64_t largest_magnitude(const HolmFloatFormat *format) {
  if (format->specials == HOLM_SPECIALS_IEEE) return top_exponent(format) - 1;
  return sign_bit(format) - 1 - (format->specials == HOLM_SPECIALS_NAN_ONES);
}

static uint64_t shift_right_to_even(uint64_t value, int shift) {
  if (shift <= 0) return value << -shift;
  if (shift > 62) return 0;
  return (value + bit(shift - 1) - 1 + (value >> shift & 1)) >> shift;
}

// Returns the bits, without sign, of the finite number nearest to `parts`. They
// exceed largest_magnitude if the number is too large.
static uint64_t round_magnitude(const HolmFloatFormat *format,
                                HolmFloatParts parts) {
  if (!parts.significand) return 0;
  int top = parts.exponent + 63 - __builtin_clzll(parts.significand);
  int exponent = top - format->fraction_bits;
  if (exponent < lowest_exponent(format)) exponent = lowest_exponent(format);
  // The hidden bit adds one to the exponent field, as does a carry out of it.
  uint64_t field = (uint64_t)(exponent - lowest_exponent(format));
  return (field << format->fraction_bits) +
         shift_right_to_even(parts.significand, exponent - parts.exponent);
}

static uint64_t convert(const HolmFloatFormat *from, uint64_t bits,
                        const HolmFloatFormat *to) {
  if (from == to) return bits;
  HolmFloatParts parts = holm_float_split(from, bits);
  uint64_t sign = parts.negative ? sign_bit(to) : 0;
  if (parts.is_nan) return nan_bits(to, sign);
  uint64_t magnitude = round_magnitude(to, parts);
  if (parts.is_infinite || magnitude > largest_magnitude(to))
    return overflow_bits(to, sign);
  if (!magnitude && to->specials == HOLM_SPECIALS_NAN_MINUS_0) return 0;
  return sign | magnitude;
}

double holm_float_to_double(const HolmFloatFormat *format, uint64_t bits) {
  uint64_t wide = convert(format, bits, holm_float_format_f64());
  double value = 0;
  memcpy(&value, &wide, sizeof value);
  return value;
}

// Most weights are ordinary f32, which the processor rounds in one step.
static bool is_ordinary_f32(const HolmFloatFormat *format, double value) {
  double size = value < 0 ? -value : value;
  return format->width == 32 && format->fraction_bits == FLT_MANT_DIG - 1 &&
         size >= FLT_MIN && size <= FLT_MAX;
}

uint64_t holm_float_from_double(const HolmFloatFormat *format, double value) {
  if (is_ordinary_f32(format, value)) {
    float narrow = (float)value;
    uint32_t bits = 0;
    memcpy(&bits, &narrow, sizeof bits);
    return bits;
  }
  uint64_t wide = 0;
  memcpy(&wide, &value, sizeof wide);
  return convert(holm_float_format_f64(), wide, format);
}
