// Hashes of things that are made of interned parts, for use as keys of a
// HolmMap. Such a hash depends on addresses, so no output may depend on it.

#ifndef HOLM_SDK_HASH_H_
#define HOLM_SDK_HASH_H_

#include <stdint.h>
#include <string.h>

#include "holm/base.h"

HOLM_BEGIN_DECLS

// Returns `hash` with a number mixed in.
static inline uint64_t holm_hash_add(uint64_t hash, uint64_t part) {
  hash = (hash + part + 1) * UINT64_C(0x9e3779b97f4a7c15);
  return hash ^ hash >> 29;
}

// The same for an address.
static inline uint64_t holm_hash_add_pointer(uint64_t hash, const void *part) {
  return holm_hash_add(hash, (uintptr_t)part);
}

// The same for some bytes.
static inline uint64_t holm_hash_add_bytes(uint64_t hash, const char *bytes,
                                           size_t size) {
  uint64_t word = 0;
  for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
    memcpy(&word, bytes, sizeof word);
    hash = holm_hash_add(hash, word);
  }
  while (size--) hash = holm_hash_add(hash, (unsigned char)*bytes++);
  return hash;
}

// A hash as a key.
static inline const void *holm_hash_key(uint64_t hash) {
  return (const void *)(uintptr_t)hash;  // NOLINT(performance-no-int-to-ptr)
}

HOLM_END_DECLS

#endif  // HOLM_SDK_HASH_H_
