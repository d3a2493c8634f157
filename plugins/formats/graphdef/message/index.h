// Finding things by their bytes, without interning those in the context, where
// they would stay for good.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_INDEX_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_INDEX_H_

#include "holm/plugin.h"

// A set of items, each of which starts with a HolmStr that is its key. With
// only its arena set, it is empty.
typedef struct Index {
  HolmArena *arena;
  HolmStr **items;
  uint32_t *hashes;  // 0 where there is no item.
  size_t size;
  size_t num_slots;
} Index;

// Makes room for `count` items in all.
void index_reserve(Index *index, size_t count);

// The item that has `key`, or NULL.
void *index_find(const Index *index, HolmStr key);

// Adds an item that will stay where it is. Returns false instead if another has
// its key.
bool index_add(Index *index, HolmStr *item);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_INDEX_H_
