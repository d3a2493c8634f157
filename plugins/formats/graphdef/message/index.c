// Open addressing with linear probing. A search reads only the hashes until one
// is equal, and those are small enough to stay in the cache.

#include "plugins/formats/graphdef/message/index.h"

#include <limits.h>

#include "holm/sdk/hash.h"

enum { LEAST_SLOTS = 8 };

static uint64_t word_at(const char *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

static uint64_t fold(uint64_t a, uint64_t b) {
  __extension__ unsigned __int128 product = (unsigned __int128)a * b;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

// Addresses change from run to run, so no input can aim at one slot. The last
// pair of words may overlap the one before it.
static uint32_t hash_of(const Index *index, HolmStr key) {
  enum { WORD = sizeof(uint64_t), PAIR = 2 * WORD };
  uint64_t secret = holm_hash_add_pointer(0, index->arena);
  uint64_t hash = holm_hash_add(secret, key.size);
  if (key.size < WORD) {
    uint64_t word = 0;
    for (size_t i = 0; i < key.size; i++)
      word = word << CHAR_BIT | (uint8_t)key.data[i];
    hash = fold(word ^ secret, hash);
  } else {
    size_t last = key.size < PAIR ? 0 : key.size - PAIR;
    for (size_t at = 0; at < last; at += PAIR)
      hash = fold(word_at(key.data + at) ^ secret,
                  word_at(key.data + at + WORD) ^ hash);
    hash = fold(word_at(key.data + last) ^ secret,
                word_at(key.data + key.size - WORD) ^ hash);
  }
  return (uint32_t)(holm_hash_add(hash, 0) >> 32) | UINT32_C(1) << 31;
}

// The slot that has `key`, or the free one where it would go.
static inline size_t slot_for(const Index *index, HolmStr key, uint32_t hash) {
  size_t mask = index->num_slots - 1;
  size_t slot = hash & mask;
  while (index->hashes[slot] && (index->hashes[slot] != hash ||
                                 !holm_str_equal(*index->items[slot], key)))
    slot = (slot + 1) & mask;
  return slot;
}

static bool has_room(size_t num_slots, size_t count) {
  return count <= num_slots - num_slots / 4;
}

void index_reserve(Index *index, size_t count) {
  if (has_room(index->num_slots, count)) return;
  Index old = *index;
  size_t size = LEAST_SLOTS;
  while (!has_room(size, count)) size *= 2;
  index->num_slots = size;
  index->items = HOLM_NEW(index->arena, HolmStr *, size);
  index->hashes = HOLM_NEW(index->arena, uint32_t, size);
  for (size_t i = 0; i < old.num_slots; i++) {
    if (!old.hashes[i]) continue;
    size_t slot = old.hashes[i] & (size - 1);
    while (index->hashes[slot]) slot = (slot + 1) & (size - 1);
    index->hashes[slot] = old.hashes[i];
    index->items[slot] = old.items[i];
  }
}

void *index_find(const Index *index, HolmStr key) {
  return index->size ? index->items[slot_for(index, key, hash_of(index, key))]
                     : NULL;
}

bool index_add(Index *index, HolmStr *item) {
  index_reserve(index, index->size + 1);
  uint32_t hash = hash_of(index, *item);
  size_t slot = slot_for(index, *item, hash);
  if (index->hashes[slot]) return false;
  index->hashes[slot] = hash;
  index->items[slot] = item;
  index->size++;
  return true;
}
