// Ties Abseil's hash tables to the lifetime of an arena.

#include "core/support/map.h"

#include "core/support/check.h"
#include "core/support/hash.h"
#include "holm/strings.h"

enum { LONG_KEY = 1024 };

struct HolmKeySet {
  AbslSet *records;
  uint64_t secret;
};

static void destroy_map(void *map) { absl_map_destroy(map); }

static void destroy_key_set(void *set) { absl_set_destroy(set); }

HolmMap *holm_map_create(HolmArena *arena) {
  AbslMap *map = absl_map_create();
  if (!map) holm_out_of_memory();
  holm_arena_defer(arena, destroy_map, map);
  return (HolmMap *)map;
}

void *holm_map_get(const HolmMap *map, const void *key) {
  return absl_map_get((const AbslMap *)map, key);
}

void holm_map_set(HolmMap *map, const void *key, void *value) {
  if (!absl_map_set((AbslMap *)map, key, value)) holm_out_of_memory();
}

HolmKeySet *holm_key_set_create(HolmArena *arena) {
  HolmKeySet *set = HOLM_NEW(arena, HolmKeySet, 1);
  set->records = absl_set_create();
  if (!set->records) holm_out_of_memory();
  holm_arena_defer(arena, destroy_key_set, set->records);
  // Addresses change from run to run, so no input can aim at one slot.
  set->secret = holm_hash_fold((uintptr_t)set, HOLM_HASH_SPREAD);
  return set;
}

// Each step of a hash waits for the last. So the pairs of words in a long key
// go to several hashes in turn, which the processor works on at once.
static uint64_t hash_stripes(uint64_t state, uint64_t secret, HolmStr *bytes) {
  enum { NUM_LANES = 4, PAIR = 2 * HOLM_WORD_SIZE, READ_AHEAD = 2048 };
  uint64_t lanes[NUM_LANES] = {state, state, state, state};
  HolmStr rest = *bytes;
  while (rest.size >= (size_t)NUM_LANES * PAIR) {
    __builtin_prefetch((const void *)((uintptr_t)rest.data + READ_AHEAD));
#pragma GCC unroll 4
    for (size_t i = 0; i < NUM_LANES; i++, rest = holm_str_skip(rest, PAIR))
      lanes[i] = holm_hash_words(lanes[i], secret, holm_word_load(rest.data),
                                 holm_word_load(rest.data + HOLM_WORD_SIZE));
  }
  *bytes = rest;
  return holm_hash_bytes(state, secret,
                         (HolmStr){(const char *)lanes, sizeof lanes});
}

static uint64_t hash_key(const HolmKey *key, uint64_t secret) {
  uint64_t state = holm_hash_words(secret * HOLM_HASH_SPREAD, secret,
                                   key->tag ^ (uintptr_t)key->second << 8,
                                   (uintptr_t)key->first);
  HolmStr bytes = holm_key_bytes(key);
  if (bytes.size >= LONG_KEY) state = hash_stripes(state, secret, &bytes);
  return holm_hash_bytes(state, secret, bytes);
}

void holm_key_set_hash(const HolmKeySet *set, HolmKey *probe) {
  probe->hash = (uint32_t)hash_key(probe, set->secret);
}

void *holm_key_set_find_matching(const HolmKeySet *set, const HolmKey *probe,
                                 AbslMatch *match) {
  return absl_set_find(set->records, probe->hash, match, probe);
}

static bool starts_with_key(const void *record, const void *probe) {
  return holm_key_equal(record, probe);
}

void *holm_key_set_find_hashed(const HolmKeySet *set, const HolmKey *probe) {
  return holm_key_set_find_matching(set, probe, starts_with_key);
}

void *holm_key_set_find(const HolmKeySet *set, HolmKey *probe) {
  holm_key_set_hash(set, probe);
  return holm_key_set_find_hashed(set, probe);
}

void holm_key_set_add(HolmKeySet *set, const HolmKey *probe, void *record) {
  if (!absl_set_add(set->records, probe->hash, record)) holm_out_of_memory();
}

void *holm_key_set_add_new(HolmKeySet *set, HolmArena *arena,
                           const HolmKey *probe, size_t size) {
  HolmKey *key = holm_arena_alloc(arena, 1, size);
  *key = *probe;
  key->data = holm_arena_copy(arena, holm_key_bytes(probe));
  holm_key_set_add(set, probe, key);
  return key;
}
