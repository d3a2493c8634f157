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
  table->owner = table;
  resize_cache(table, FIRST_CACHE_SIZE);
  return table;
}

HolmTable *holm_table_view(HolmArena *arena, HolmTable *table) {
  HolmTable *view = HOLM_NEW(arena, HolmTable, 1);
  view->arena = arena;
  view->entry_size = table->entry_size;
  view->owner = table;
  resize_cache(view, FIRST_CACHE_SIZE);
  return view;
}

static char *page_of(HolmTable *table, uint64_t key) {
  const void *map_key = (const void *)(uintptr_t)key;
  char *entries = holm_map_get(table->pages, map_key);
  if (entries) return entries;
  entries = holm_arena_alloc(table->arena, HOLM_TABLE_PAGE, table->entry_size);
  holm_map_set(table->pages, map_key, entries);
  table->num_pages++;
  return entries;
}

void *holm_table_load(HolmTable *table, uint64_t key, uint32_t id) {
  HolmTable *owner = table->owner;
  holm_spin_lock(&owner->lock);
  char *entries = page_of(owner, key);
  // Pages of one kind can use only every second slot.
  bool is_crowded = owner->num_pages * 2 > table->recent_mask + 1;
  holm_spin_unlock(&owner->lock);
  if (is_crowded) resize_cache(table, (table->recent_mask + 1) * 4);
  table->recent[key & table->recent_mask] = (HolmTablePage){key, entries};
  return entries + id % HOLM_TABLE_PAGE * table->entry_size;
}
