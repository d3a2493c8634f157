// Text, eight bytes at a time. The first byte is the lowest of its word.

#ifndef HOLM_CORE_SUPPORT_WORDS_H_
#define HOLM_CORE_SUPPORT_WORDS_H_

#include "holm/base.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Holm needs a little-endian machine"
#endif

HOLM_BEGIN_DECLS

enum { HOLM_WORD_SIZE = sizeof(uint64_t) };

// A word with `byte` in each place.
static inline uint64_t holm_word_of(uint8_t byte) {
  return UINT64_MAX / UINT8_MAX * byte;
}

static inline uint64_t holm_word_load(const char *at) {
  uint64_t word = 0;
  memcpy(&word, at, sizeof word);
  return word;
}

// Loads one to seven bytes, and reads no other. The rest of the word is zero.
static inline uint64_t holm_word_load_short(HolmStr bytes) {
  const uint8_t *at = (const uint8_t *)bytes.data;
  size_t last = bytes.size - 1;
  if (bytes.size < 4) {
    return at[0] | (uint64_t)at[last / 2] << last / 2 * 8 |
           (uint64_t)at[last] << last * 8;
  }
  uint32_t head = 0;
  uint32_t tail = 0;
  memcpy(&head, at, sizeof head);
  memcpy(&tail, at + last - 3, sizeof tail);
  return head | (uint64_t)tail << (last - 3) * 8;
}

// How many bytes of `word` come before the first that is not zero.
static inline size_t holm_word_count_zeros(uint64_t word) {
  return word ? (size_t)__builtin_ctzll(word) / 8 : HOLM_WORD_SIZE;
}

// How many bytes of `word` come before the first that is not a decimal digit.
static inline size_t holm_word_count_digits(uint64_t word) {
  // A digit becomes 0 to 9. Only a byte that is none can carry into the next.
  uint64_t values = word ^ holm_word_of('0');
  return holm_word_count_zeros(((values + holm_word_of(0x80 - 10)) | values) &
                               holm_word_of(0x80));
}

// The number that the first `count` bytes of `word` spell, from one to eight.
static inline uint32_t holm_word_read_digits(uint64_t word, size_t count) {
  uint64_t ones = (word & holm_word_of(0x0F)) << (HOLM_WORD_SIZE - count) * 8;
  // Each product adds a field, scaled, to the next.
  uint64_t twos = (ones * (1 + (10 << 8)) >> 8) & 0x00FF00FF00FF00FF;
  uint64_t fours = (twos * (1 + (100 << 16)) >> 16) & 0x0000FFFF0000FFFF;
  return (uint32_t)(fours * (1 + ((uint64_t)10000 << 32)) >> 32);
}

// The eight digits of a number below 10^8, each from 0 to 9.
static inline uint64_t holm_word_split_digits(uint32_t number) {
  // Each step halves all fields at once, dividing by multiplication.
  uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
  uint64_t hundreds = (fours * 5243 >> 19) & 0x0000007F0000007F;
  uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
  uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000F;
  return tens | (twos - tens * 10) << 8;
}

// As holm_str_equal, but without a call for short strings.
static inline bool holm_bytes_equal(HolmStr a, HolmStr b) {
  size_t size = a.size;
  if (size != b.size) return false;
  if (size > 2 * (size_t)HOLM_WORD_SIZE) return !memcmp(a.data, b.data, size);
  if (size < HOLM_WORD_SIZE)
    return !size || holm_word_load_short(a) == holm_word_load_short(b);
  size_t tail = size - HOLM_WORD_SIZE;
  return holm_word_load(a.data) == holm_word_load(b.data) &&
         holm_word_load(a.data + tail) == holm_word_load(b.data + tail);
}

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_WORDS_H_
