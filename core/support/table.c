#include "core/support/table.h"

enum { FIRST_CACHE_SIZE = 8 };

static void resize_cache(HolmTable *table, size_t size) {
  table->recent = HOLM_NEW(table->arena, HolmTablePage, size);
  table->recent_mask = size - 1;
}

HolmTable *holm_table_create(HolmArena *arena, size_t entry_size) {
  HolmTable *table = HOLM_NEW(arena, HolmTable, 1);
  table->arena = arena;
  table->entry_size = entry_size;
  table->pages = holm_map_create(arena);
  resize_cache(table, FIRST_CACHE_SIZE);
  return table;
}

void *holm_table_load(HolmTable *table, uint64_t key, uint32_t id) {
  const void *map_key = (const void *)(uintptr_t)key;
  char *entries = holm_map_get(table->pages, map_key);
  if (!entries) {
    entries =
        holm_arena_alloc(table->arena, HOLM_TABLE_PAGE, table->entry_size);
    holm_map_set(table->pages, map_key, entries);
    // Pages of one kind can use only every second slot.
    if (++table->num_pages * 2 > table->recent_mask + 1)
      resize_cache(table, (table->recent_mask + 1) * 4);
  }
  table->recent[key & table->recent_mask] = (HolmTablePage){key, entries};
  return entries + id % HOLM_TABLE_PAGE * table->entry_size;
}
