// A hash that is inlined into its callers. Keys here are a few dozen bytes, and
// for those a call into a library costs more than the hashing.

#ifndef HOLM_CORE_SUPPORT_HASH_H_
#define HOLM_CORE_SUPPORT_HASH_H_

#include "core/support/words.h"

HOLM_BEGIN_DECLS

// 2^64 divided by the golden ratio.
#define HOLM_HASH_SPREAD UINT64_C(0x9E3779B97F4A7C15)

// A secret for a cache, where a collision costs only a miss: the fraction of e.
#define HOLM_HASH_OPEN_SECRET UINT64_C(0xB7E151628AED2A6B)

// Multiplies two words, and folds the upper half of the product onto the lower.
static inline uint64_t holm_hash_fold(uint64_t a, uint64_t b) {
  __extension__ unsigned __int128 product = (unsigned __int128)a * b;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

// The slot of two addresses in a cache of `size` entries, a power of two.
static inline size_t holm_hash_slot(const void *a, const void *b, size_t size) {
  return holm_hash_fold((uintptr_t)a * 3 + (uintptr_t)b, HOLM_HASH_SPREAD) &
         (size - 1);
}

// Adds two words to `state`. A word that cancels `secret` would wipe the state
// out, so a table whose keys come from input needs one that is hard to guess.
static inline uint64_t holm_hash_words(uint64_t state, uint64_t secret,
                                       uint64_t a, uint64_t b) {
  return holm_hash_fold(a ^ secret, b ^ state);
}

// Adds bytes to `state`.
static inline uint64_t holm_hash_bytes(uint64_t state, uint64_t secret,
                                       HolmStr bytes) {
  const char *at = bytes.data;
  size_t size = bytes.size;
  uint64_t a = 0;
  uint64_t b = 0;
  // The last two loads overlap, and so leave no odd bytes to loop over.
  if (size >= 8) {
    const char *end = at + size;
    for (; end - at > 16; at += 16) {
      state = holm_hash_words(state, secret, holm_word_load(at),
                              holm_word_load(at + 8));
    }
    a = holm_word_load(size > 16 ? end - 16 : at);
    b = holm_word_load(end - 8);
  } else if (size) {
    a = holm_word_load_short(bytes);
  }
  return holm_hash_fold(holm_hash_words(state, secret, a, b) + size,
                        HOLM_HASH_SPREAD);
}

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_HASH_H_
