#include "holm/sdk/dict_edits.h"

#include "holm/arena.h"

enum { FEW_ENTRIES = 32 };

static bool is_edited(const HolmAttr *name, const HolmNamedAttr *edits,
                      size_t count) {
  while (count && edits[count - 1].name != name) count--;
  return count > 0;
}

const HolmAttr *holm_dict_edited(HolmContext *context, const HolmAttr *dict,
                                 const HolmNamedAttr *edits, size_t count) {
  size_t old_size = holm_dict_size(dict);
  HolmNamedAttr few[FEW_ENTRIES];
  HolmArena *arena =
      old_size + count > FEW_ENTRIES ? holm_arena_create() : NULL;
  HolmNamedAttr *entries =
      arena ? HOLM_NEW(arena, HolmNamedAttr, old_size + count) : few;
  size_t size = 0;
  for (size_t i = 0; i < count; i++) {
    if (edits[i].value) entries[size++] = edits[i];
  }
  bool sets_any = size > 0;
  for (size_t i = 0; i < old_size; i++) {
    entries[size] = holm_dict_entry(dict, i);
    size += !is_edited(entries[size].name, edits, count);
  }
  if (sets_any || size != old_size)
    dict = holm_attr_dict(context, entries, size);
  holm_arena_destroy(arena);
  return dict;
}
