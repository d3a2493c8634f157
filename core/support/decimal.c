// MLIR's digits are not the correctly rounded ones that printf gives. It scales
// the float to an integer, truncates that to a few more digits than it wants,
// and only then rounds half up. Equal text needs the same two steps.

#include "core/support/decimal.h"

#include "third_party/abseil/shim.h"

typedef unsigned __int128 Wide;

enum {
  SHORT_PRECISION = 6,
  MAX_LEADING_ZEROS = 3,  // As in 0.00123, and likewise for trailing ones.
  MAX_POWER_OF_5 = 27,    // That fits 64 bits.
  MAX_EXACT_POWER_OF_10 = 22,
  BIG_LIMBS = 41,  // Holds 2^53 * 5^1074.
};

// The number `digits * 10^exponent`.
typedef struct Decimal {
  uint64_t digits;
  int exponent;
} Decimal;

static const uint64_t POWERS_OF_5[MAX_POWER_OF_5 + 1] = {1U,
                                                         5U,
                                                         25U,
                                                         125U,
                                                         625U,
                                                         3125U,
                                                         15625U,
                                                         78125U,
                                                         390625U,
                                                         1953125U,
                                                         9765625U,
                                                         48828125U,
                                                         244140625U,
                                                         1220703125U,
                                                         6103515625U,
                                                         30517578125U,
                                                         152587890625U,
                                                         762939453125U,
                                                         3814697265625U,
                                                         19073486328125U,
                                                         95367431640625U,
                                                         476837158203125U,
                                                         2384185791015625U,
                                                         11920928955078125U,
                                                         59604644775390625U,
                                                         298023223876953125U,
                                                         1490116119384765625U,
                                                         7450580596923828125U};

// For an exponent of at most 19.
static uint64_t power_of_10(int exponent) {
  return POWERS_OF_5[exponent] << exponent;
}

static int bit_length(uint64_t value) {
  return value ? 64 - __builtin_clzll(value) : 0;
}

static int count_digits(uint64_t value) {
  int estimate = bit_length(value | 1) * 1233 >> 12;  // Times log10(2).
  return estimate + ((value | 1) >= power_of_10(estimate));
}

// How many digits the first step cuts from an integer of `bits` bits. 196/59 is
// just above log2(10).
static int digits_to_cut(int bits, int precision) {
  int spare_bits = bits - (precision * 196 + 58) / 59;
  return spare_bits > 0 ? spare_bits * 59 / 196 : 0;
}

// An integer of any size that a double can need, lowest limb first.
typedef struct Big {
  uint64_t limbs[BIG_LIMBS];
  int size;
} Big;

static void big_multiply(Big *big, uint64_t factor) {
  uint64_t carry = 0;
  for (int i = 0; i < big->size; i++) {
    Wide product = (Wide)big->limbs[i] * factor + carry;
    big->limbs[i] = (uint64_t)product;
    carry = (uint64_t)(product >> 64);
  }
  if (carry) big->limbs[big->size++] = carry;
}

static void big_divide(Big *big, uint64_t divisor) {
  Wide rest = 0;
  for (int i = big->size - 1; i >= 0; i--) {
    rest = rest << 64 | big->limbs[i];
    big->limbs[i] = (uint64_t)(rest / divisor);
    rest %= divisor;
  }
  if (big->size > 1 && !big->limbs[big->size - 1]) big->size--;
}

static int min_int(int a, int b) { return a < b ? a : b; }

static Decimal truncate_big(uint64_t significand, int exponent, int precision) {
  Big big = {{significand}, 1};
  for (int left = exponent; left > 0; left -= 63)
    big_multiply(&big, (uint64_t)1 << min_int(left, 63));
  for (int left = -exponent; left > 0; left -= MAX_POWER_OF_5)
    big_multiply(&big, POWERS_OF_5[min_int(left, MAX_POWER_OF_5)]);

  int bits = 64 * (big.size - 1) + bit_length(big.limbs[big.size - 1]);
  int cut = digits_to_cut(bits, precision);
  for (int left = cut; left > 0; left -= 19)
    big_divide(&big, power_of_10(min_int(left, 19)));
  return (Decimal){big.limbs[0], min_int(exponent, 0) + cut};
}

static Wide times_power_of_5(uint64_t value, int exponent) {
  int first = min_int(exponent, MAX_POWER_OF_5);
  return (Wide)value * POWERS_OF_5[first] * POWERS_OF_5[exponent - first];
}

// The first step, for `significand * 2^exponent` with an odd significand. A
// fraction is scaled to an integer by 2^-n = 5^n * 10^-n.
static Decimal truncate_digits(uint64_t significand, int exponent,
                               int precision) {
  int fives = -exponent;
  // Most weights fit 128 bits; 7/3 is just above log2(5).
  if (fives > 0 && bit_length(significand) + fives * 7 / 3 < 127) {
    Wide scaled = times_power_of_5(significand, fives);
    uint64_t high = (uint64_t)(scaled >> 64);
    int bits = high ? 64 + bit_length(high) : bit_length((uint64_t)scaled);
    int cut = digits_to_cut(bits, precision);
    if (cut <= fives) {
      Wide kept = times_power_of_5(significand, fives - cut) >> cut;
      return (Decimal){(uint64_t)kept, cut - fives};
    }
  }
  return truncate_big(significand, exponent, precision);
}

static Decimal to_decimal(HolmFloatParts parts, int precision) {
  if (!parts.significand) return (Decimal){0, 0};
  int zeros = __builtin_ctzll(parts.significand);
  Decimal number = truncate_digits(parts.significand >> zeros,
                                   parts.exponent + zeros, precision);
  int excess = count_digits(number.digits) - precision;
  if (excess > 0) {
    for (int i = 1; i < excess; i++) number.digits /= 10;
    number.digits = (number.digits + 5) / 10;
    number.exponent += excess;
  }
  for (; number.digits % 10 == 0; number.digits /= 10) number.exponent++;
  return number;
}

// One multiplication or division rounds correctly if both sides are exact.
static bool to_double_exactly(Decimal number, double *value) {
  static const double POWERS[MAX_EXACT_POWER_OF_10 + 1] = {
      1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
      1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  if (number.digits >> 53 || number.exponent > MAX_EXACT_POWER_OF_10 ||
      number.exponent < -MAX_EXACT_POWER_OF_10)
    return false;
  double digits = (double)(int64_t)number.digits;
  *value = number.exponent < 0 ? digits / POWERS[-number.exponent]
                               : digits * POWERS[number.exponent];
  return true;
}

char *holm_write_long_unsigned(char *out, uint64_t value) {
  out = holm_write_unsigned(out, value / HOLM_EIGHT_DIGITS);
  uint64_t text =
      holm_word_split_digits(value % HOLM_EIGHT_DIGITS) | holm_word_of('0');
  memcpy(out, &text, sizeof text);
  return out + sizeof text;
}

static char *write_zeros(char *out, int count) {
  for (; count > 0; count--) *out++ = '0';
  return out;
}

// Writes `digits` with a point after the first `whole` of them.
static char *write_with_point(char *out, uint64_t digits, int whole) {
  char *end = holm_write_unsigned(out + 1, digits);
  for (int i = 0; i < whole; i++) out[i] = out[i + 1];
  out[whole] = '.';
  return end;
}

// The short form is 1.500000e+00, and the long one 1.5E+0.
static char *write_scientific(char *out, Decimal number, bool is_short) {
  int fraction_digits = count_digits(number.digits) - 1;
  int exponent = number.exponent + fraction_digits;
  out = write_with_point(out, number.digits, 1);
  out = write_zeros(out, (is_short ? SHORT_PRECISION : 1) - fraction_digits);
  *out++ = is_short ? 'e' : 'E';
  *out++ = exponent < 0 ? '-' : '+';
  uint64_t size = (uint64_t)(exponent < 0 ? -exponent : exponent);
  return holm_write_unsigned(write_zeros(out, is_short && size < 10), size);
}

// Returns NULL for a number that would be written without a point.
static char *write_long(char *out, Decimal number, int precision) {
  int whole = count_digits(number.digits) + number.exponent;
  if (number.exponent >= 0) {
    bool is_plain = number.exponent <= MAX_LEADING_ZEROS && whole <= precision;
    return is_plain ? NULL : write_scientific(out, number, false);
  }
  if (whole > 0) return write_with_point(out, number.digits, whole);
  if (1 - whole > MAX_LEADING_ZEROS)
    return write_scientific(out, number, false);
  *out++ = '0';
  *out++ = '.';
  return holm_write_unsigned(write_zeros(out, -whole), number.digits);
}

static char *write_bits(char *out, uint64_t bits) {
  *out++ = '0';
  *out++ = 'x';
  for (int shift = (bit_length(bits | 1) - 1) / 4 * 4; shift >= 0; shift -= 4)
    *out++ = "0123456789ABCDEF"[bits >> shift & 0xF];
  return out;
}

static double to_double(Decimal number) {
  double value = 0;
  if (to_double_exactly(number, &value)) return value;
  char text[HOLM_NUMBER_TEXT_SIZE];
  return absl_decimal_to_double(text, write_scientific(text, number, true));
}

char *holm_write_float(char *out, const HolmFloatFormat *format,
                       uint64_t bits) {
  HolmFloatParts parts = holm_float_split(format, bits);
  if (parts.is_nan || parts.is_infinite) return write_bits(out, bits);
  *out = '-';
  char *digits = out + parts.negative;

  Decimal brief = to_decimal(parts, SHORT_PRECISION);
  double read_back = parts.negative ? -to_double(brief) : to_double(brief);
  if (holm_float_from_double(format, read_back) == bits)
    return write_scientific(digits, brief, true);

  int precision = 2 + (format->fraction_bits + 1) * 59 / 196;
  char *end = write_long(digits, to_decimal(parts, precision), precision);
  return end ? end : write_bits(out, bits);
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Appends digits to `*value`, which may wrap, and returns their end.
static const char *read_digits(const char *text, uint64_t *value) {
  for (; is_digit(*text); text++)
    *value = *value * 10 + (uint64_t)(*text - '0');
  return text;
}

const char *holm_read_double(const char *text, double *value) {
  uint64_t digits = 0;
  const char *end = read_digits(text, &digits);
  ptrdiff_t fraction_digits = 0;
  if (*end == '.') {
    const char *fraction = end + 1;
    end = read_digits(fraction, &digits);
    fraction_digits = end - fraction;
  }
  bool is_small = end - text <= 19;

  uint64_t power = 0;
  bool power_is_negative = false;
  if ((*end | 0x20) == 'e') {
    power_is_negative = end[1] == '-';
    const char *first = end + 1 + (power_is_negative || end[1] == '+');
    if (is_digit(*first)) end = read_digits(first, &power);
    is_small = is_small && end - first <= 4;
  }

  if (is_small) {
    int exponent = power_is_negative ? -(int)power : (int)power;
    Decimal number = {digits, exponent - (int)fraction_digits};
    if (to_double_exactly(number, value)) return end;
  }
  *value = absl_decimal_to_double(text, end);
  return end;
}
