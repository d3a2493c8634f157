#include "core/support/hex_avx2.h"

#ifdef __x86_64__

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

enum {
  BLOCK = sizeof(__m256i),
  READ_AHEAD = 2048,
  // Packing and unpacking work in each half of a vector by itself. This order
  // of its quarters makes up for that.
  SWAP_MIDDLE = _MM_SHUFFLE(3, 1, 2, 0),
};

AVX2 static __m256i load(const char *at) {
  __builtin_prefetch((const void *)((uintptr_t)at + READ_AHEAD));
  return _mm256_loadu_si256((const __m256i *)at);
}

AVX2 static void store(char *at, __m256i vector) {
  _mm256_storeu_si256((__m256i *)at, vector);
}

AVX2 static __m256i is_at_most(__m256i bytes, char most) {
  return _mm256_cmpeq_epi8(_mm256_min_epu8(bytes, _mm256_set1_epi8(most)),
                           bytes);
}

// Gives a 16-bit value for each pair of digits, and clears the bytes of `valid`
// where a character is no digit.
AVX2 static __m256i decode_pairs(__m256i text, __m256i *valid) {
  __m256i digit = _mm256_sub_epi8(text, _mm256_set1_epi8('0'));
  __m256i letter = _mm256_sub_epi8(
      _mm256_or_si256(text, _mm256_set1_epi8(0x20)), _mm256_set1_epi8('a'));
  __m256i is_letter = is_at_most(letter, 5);
  *valid = _mm256_and_si256(*valid,
                            _mm256_or_si256(is_letter, is_at_most(digit, 9)));
  __m256i values = _mm256_blendv_epi8(
      digit, _mm256_add_epi8(letter, _mm256_set1_epi8(10)), is_letter);
  return _mm256_maddubs_epi16(values, _mm256_set1_epi16(1 << 8 | 16));
}

AVX2 static size_t decode(const char *digits, size_t size, char *bytes) {
  size_t done = 0;
  for (; size - done >= BLOCK; done += BLOCK) {
    __m256i valid = _mm256_set1_epi8(-1);
    __m256i first = decode_pairs(load(digits + 2 * done), &valid);
    __m256i second = decode_pairs(load(digits + 2 * done + BLOCK), &valid);
    if (_mm256_movemask_epi8(valid) != -1) break;
    __m256i packed = _mm256_packus_epi16(first, second);
    store(bytes + done, _mm256_permute4x64_epi64(packed, SWAP_MIDDLE));
  }
  return done;
}

// The digit for the lower half of each byte.
AVX2 static __m256i low_digits(__m256i bytes) {
  __m128i digits = _mm_loadu_si128((const __m128i *)"0123456789ABCDEF");
  return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(digits),
                             _mm256_and_si256(bytes, _mm256_set1_epi8(0xF)));
}

AVX2 static size_t encode(const char *bytes, size_t size, char *digits) {
  size_t done = 0;
  for (; size - done >= BLOCK; done += BLOCK) {
    __m256i block = _mm256_permute4x64_epi64(load(bytes + done), SWAP_MIDDLE);
    __m256i high = low_digits(_mm256_srli_epi16(block, 4));
    __m256i low = low_digits(block);
    store(digits + 2 * done, _mm256_unpacklo_epi8(high, low));
    store(digits + 2 * done + BLOCK, _mm256_unpackhi_epi8(high, low));
  }
  return done;
}

size_t holm_hex_decode_avx2(const char *digits, size_t size, char *bytes) {
  return __builtin_cpu_supports("avx2") ? decode(digits, size, bytes) : 0;
}

size_t holm_hex_encode_avx2(const char *bytes, size_t size, char *digits) {
  return __builtin_cpu_supports("avx2") ? encode(bytes, size, digits) : 0;
}

#else

size_t holm_hex_decode_avx2(const char *digits, size_t size, char *bytes) {
  (void)digits;
  (void)size;
  (void)bytes;
  return 0;
}

size_t holm_hex_encode_avx2(const char *bytes, size_t size, char *digits) {
  (void)bytes;
  (void)size;
  (void)digits;
  return 0;
}

#endif
