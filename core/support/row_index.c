#include "core/support/row_index.h"

#include "core/support/arena.h"
#include "core/support/hash.h"
#include "core/support/rows.h"
#include "holm/strings.h"

enum { NUM_CHAINS = 128 };

typedef struct Entry {
  const struct Entry *older;
  const void *row;
  const char *name;
  uint32_t name_size;
  uint32_t row_size;
} Entry;

struct HolmRowIndex {
  HolmArena *arena;
  const Entry *chains[NUM_CHAINS];
};

static size_t chain_of(HolmStr name) {
  return holm_hash_bytes(HOLM_HASH_SPREAD, HOLM_HASH_OPEN_SECRET, name) %
         NUM_CHAINS;
}

HolmRowIndex *holm_row_index_create(HolmArena *arena) {
  HolmRowIndex *index = HOLM_NEW(arena, HolmRowIndex, 1);
  index->arena = arena;
  return index;
}

void holm_row_index_add(HolmRowIndex *index, HolmRows rows) {
  for (size_t i = 0; i < rows.count; i++) {
    for (const char *rest = holm_rows_name(rows, i); rest && *rest;) {
      HolmStr word = holm_str_between(rest, strchrnul(rest, ' '));
      rest += word.size ? word.size : 1;
      if (!word.size) continue;
      const Entry **chain = &index->chains[chain_of(word)];
      Entry *entry = holm_arena_take(index->arena, sizeof *entry);
      *entry = (Entry){*chain, holm_rows_at(rows, i), word.data,
                       (uint32_t)word.size, (uint32_t)rows.row_size};
      *chain = entry;
    }
  }
}

HolmRows holm_row_index_find(const HolmRowIndex *index, HolmStr name) {
  HolmRows found = {0};
  for (const Entry *entry = index->chains[chain_of(name)]; entry;
       entry = entry->older) {
    if (holm_str_equal((HolmStr){entry->name, entry->name_size}, name))
      found = (HolmRows){entry->row, 1, entry->row_size};
  }
  return found;
}
