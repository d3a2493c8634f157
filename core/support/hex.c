// The loops work on blocks of a fixed size and have no branches, which lets the
// compiler turn them into vector instructions.

#include "core/support/hex.h"

#include "core/support/hex_avx2.h"

enum { BLOCK = 32 };

static inline uint8_t decode_digit(uint8_t c, uint8_t *invalid) {
  uint8_t is_digit = (uint8_t)(c - '0') < 10;
  uint8_t is_letter = (uint8_t)((c | 0x20) - 'a') < 6;
  *invalid |= (is_digit | is_letter) ^ 1;
  return (uint8_t)((c & 0xF) + (is_letter ? 9 : 0));
}

static inline uint8_t decode(const uint8_t *restrict digits, size_t size,
                             uint8_t *restrict bytes) {
  uint8_t invalid = 0;
  for (size_t i = 0; i < size; i++) {
    uint8_t high = decode_digit(digits[2 * i], &invalid);
    uint8_t low = decode_digit(digits[2 * i + 1], &invalid);
    bytes[i] = (uint8_t)(high * 16 + low);
  }
  return invalid;
}

static inline uint8_t encode_digit(uint8_t value) {
  return (uint8_t)(value + '0' + (value > 9 ? 'A' - '9' - 1 : 0));
}

static inline void encode(const uint8_t *restrict bytes, size_t size,
                          uint8_t *restrict digits) {
  for (size_t i = 0; i < size; i++) {
    digits[2 * i] = encode_digit(bytes[i] >> 4);
    digits[2 * i + 1] = encode_digit(bytes[i] & 0xF);
  }
}

static inline uint8_t is_upper_digit(uint8_t c) {
  return ((uint8_t)(c - '0') < 10) | ((uint8_t)(c - 'A') < 6);
}

size_t holm_hex_count_upper(HolmStr text) {
  enum { LINE = 64, STRIDE = 4 * LINE, READ_AHEAD = 4096 };
  const uint8_t *in = (const uint8_t *)text.data;
  size_t count = 0;
  for (; text.size - count >= STRIDE; count += STRIDE) {
    for (size_t i = 0; i < STRIDE; i += LINE)
      __builtin_prefetch(
          (const void *)((uintptr_t)in + count + i + READ_AHEAD));
    uint8_t invalid = 0;
    for (size_t i = 0; i < STRIDE; i++)
      invalid |= is_upper_digit(in[count + i]) ^ 1;
    if (invalid) break;
  }
  while (count < text.size && is_upper_digit(in[count])) count++;
  return count;
}

bool holm_hex_decode_portably(const char *digits, size_t size, char *bytes) {
  const uint8_t *in = (const uint8_t *)digits;
  uint8_t *out = (uint8_t *)bytes;
  uint8_t invalid = 0;
  size_t done = 0;
  for (; size - done >= BLOCK; done += BLOCK)
    invalid |= decode(in + 2 * done, BLOCK, out + done);
  return !(invalid | decode(in + 2 * done, size - done, out + done));
}

void holm_hex_encode_portably(const char *bytes, size_t size, char *digits) {
  const uint8_t *in = (const uint8_t *)bytes;
  uint8_t *out = (uint8_t *)digits;
  size_t done = 0;
  for (; size - done >= BLOCK; done += BLOCK)
    encode(in + done, BLOCK, out + 2 * done);
  encode(in + done, size - done, out + 2 * done);
}

bool holm_hex_decode(const char *digits, size_t size, char *bytes) {
  size_t done = holm_hex_decode_avx2(digits, size, bytes);
  return holm_hex_decode_portably(digits + 2 * done, size - done, bytes + done);
}

void holm_hex_encode(const char *bytes, size_t size, char *digits) {
  size_t done = holm_hex_encode_avx2(bytes, size, digits);
  holm_hex_encode_portably(bytes + done, size - done, digits + 2 * done);
}
