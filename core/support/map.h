// Sets of records that are found by content.

#ifndef HOLM_CORE_SUPPORT_MAP_H_
#define HOLM_CORE_SUPPORT_MAP_H_

#include "core/support/words.h"
#include "holm/arena.h"
#include "third_party/abseil/shim.h"

HOLM_BEGIN_DECLS

// Three words and a run of bytes. A record in a set usually starts with its
// key.
typedef struct HolmKey {
  uint64_t tag;
  const void *first;
  const void *second;
  const void *data;
  size_t size;
  uint32_t hash;  // Of all the above.
} HolmKey;

typedef struct HolmKeySet HolmKeySet;

static inline HolmKey holm_key(uint64_t tag, HolmStr bytes) {
  HolmKey key = {tag, NULL, NULL, bytes.data, bytes.size, 0};
  return key;
}

static inline HolmStr holm_key_bytes(const HolmKey *key) {
  HolmStr bytes = {(const char *)key->data, key->size};
  return bytes;
}

// Whether two keys have the same content.
static inline bool holm_key_equal(const HolmKey *a, const HolmKey *b) {
  return a->tag == b->tag && a->first == b->first && a->second == b->second &&
         holm_bytes_equal(holm_key_bytes(a), holm_key_bytes(b));
}

// Returns an empty set that is freed with `arena`.
HolmKeySet *holm_key_set_create(HolmArena *arena);

// Returns the record that matches `probe`, or NULL. Sets the probe's hash.
void *holm_key_set_find(const HolmKeySet *set, HolmKey *probe);

// The two halves of that.
void holm_key_set_hash(const HolmKeySet *set, HolmKey *probe);
void *holm_key_set_find_hashed(const HolmKeySet *set, const HolmKey *probe);

// The same for records that keep their keys in another form.
void *holm_key_set_find_matching(const HolmKeySet *set, const HolmKey *probe,
                                 AbslMatch *match);

// Adds such a record, for a probe that was not found.
void holm_key_set_add(HolmKeySet *set, const HolmKey *probe, void *record);

// Adds and returns a zeroed record of `size` bytes for a probe that was not
// found. The key's bytes are copied, and a NUL follows them.
void *holm_key_set_add_new(HolmKeySet *set, HolmArena *arena,
                           const HolmKey *probe, size_t size);

// Records that one thread has lately found in sets that it shares. Most
// searches are for one of these, and then need no lock.
typedef struct HolmKeyCache {
  HolmKey **recent;
  size_t mask;
} HolmKeyCache;

// `size` is a power of two.
static inline void holm_key_cache_init(HolmKeyCache *cache, HolmArena *arena,
                                       size_t size) {
  cache->recent = HOLM_NEW(arena, HolmKey *, size);
  cache->mask = size - 1;
}

// The probe must have its hash.
static inline void *holm_key_cache_find(const HolmKeyCache *cache,
                                        const HolmKey *probe) {
  HolmKey *key = cache->recent[probe->hash & cache->mask];
  return key && key->hash == probe->hash && holm_key_equal(key, probe) ? key
                                                                       : NULL;
}

static inline void holm_key_cache_add(HolmKeyCache *cache, HolmKey *key) {
  cache->recent[key->hash & cache->mask] = key;
}

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_MAP_H_
