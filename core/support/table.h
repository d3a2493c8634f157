// A sparse array, for side tables that are indexed by the numbers of objects.
//
// Objects made together have nearby numbers, so entries come in pages. A table
// over one function of a large module then costs no more than that function.

#ifndef HOLM_CORE_SUPPORT_TABLE_H_
#define HOLM_CORE_SUPPORT_TABLE_H_

#include "core/support/lock.h"
#include "holm/arena.h"

HOLM_BEGIN_DECLS

// Objects of each kind are numbered separately. A table of nodes has no others.
typedef enum HolmIdKind {
  HOLM_ID_OP,
  HOLM_ID_VALUE,
  HOLM_ID_NODE = 0
} HolmIdKind;

enum { HOLM_TABLE_PAGE = 256 };

typedef struct HolmTablePage {
  uint64_t key;  // Never 0, which marks an empty slot.
  char *entries;
} HolmTablePage;

struct HolmTable {
  HolmArena *arena;
  size_t entry_size;
  HolmTablePage *recent;  // A direct-mapped cache of `pages`.
  size_t recent_mask;
  HolmMap *pages;
  size_t num_pages;
  HolmTable *owner;  // Of the pages: this table, unless it is a view.
  HolmSpinLock lock;
};

// Returns a table with the same entries, for another thread. While views are in
// use, nothing else may use the arena of `table`.
HolmTable *holm_table_view(HolmArena *arena, HolmTable *table);

// The entry of `id`, whose page is not among the recent ones. That is found or
// made.
void *holm_table_load(HolmTable *table, uint64_t key, uint32_t id);

// For a caller that knows the size of an entry when it is compiled.
static inline void *holm_table_at_sized(HolmTable *table, HolmIdKind kind,
                                        uint32_t id, size_t entry_size) {
  uint64_t key = ((uint64_t)id / HOLM_TABLE_PAGE + 1) * 2 + kind;
  const HolmTablePage *page = &table->recent[key & table->recent_mask];
  if (__builtin_expect(page->key != key, false))
    return holm_table_load(table, key, id);
  return page->entries + id % HOLM_TABLE_PAGE * entry_size;
}

static inline void *holm_table_at(HolmTable *table, HolmIdKind kind,
                                  uint32_t id) {
  return holm_table_at_sized(table, kind, id, table->entry_size);
}

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_TABLE_H_
