#include "plugins/formats/graphdef/message/entries.h"

#include <stdlib.h>

// So many are sorted sooner by insertion.
enum { FEW_ENTRIES = 16 };

int compare_bytes(HolmStr a, HolmStr b) {
  size_t common = a.size < b.size ? a.size : b.size;
  if (common && a.data[0] != b.data[0])
    return (uint8_t)a.data[0] - (uint8_t)b.data[0];
  int order = common ? memcmp(a.data, b.data, common) : 0;
  return order ? order : (a.size > b.size) - (a.size < b.size);
}

void entries_add(HolmArena *arena, Entries *entries, HolmStr key,
                 HolmStr value) {
  HOLM_PUSH(arena, entries, (Entry){.key = key, .value = value});
}

void entries_remove(HolmArena *arena, Entries *entries, const char *key) {
  entries_add(arena, entries, holm_str(key), (HolmStr){NULL, 0});
}

void entries_read(HolmArena *arena, Entries *entries, HolmStr message,
                  uint32_t number) {
  WIRE_FOR_EACH (entry, message, number) {
    entries_add(arena, entries, wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_KEY),
                wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_VALUE));
  }
}

static int compare_keys(const void *a, const void *b) {
  return compare_bytes(((const Entry *)a)->key, ((const Entry *)b)->key);
}

static int compare_entries(const void *a, const void *b) {
  int order = compare_keys(a, b);
  if (order) return order;
  return ((const Entry *)a)->age < ((const Entry *)b)->age ? -1 : 1;
}

static bool is_settled(Entries entries) {
  for (size_t i = 0; i < entries.size; i++) {
    if (!entries.data[i].value.data ||
        (i && compare_keys(&entries.data[i - 1], &entries.data[i]) >= 0))
      return false;
  }
  return true;
}

static void sort(Entry *all, size_t count) {
  if (count > FEW_ENTRIES) {
    for (size_t i = 0; i < count; i++) all[i].age = (uint32_t)i;
    qsort(all, count, sizeof *all, compare_entries);
    return;
  }
  for (size_t i = 1; i < count; i++) {
    Entry entry = all[i];
    size_t at = i;
    for (; at && compare_keys(&all[at - 1], &entry) > 0; at--)
      all[at] = all[at - 1];
    all[at] = entry;
  }
}

void entries_settle(Entries *entries) {
  if (is_settled(*entries)) return;
  Entry *all = entries->data;
  sort(all, entries->size);
  size_t count = 0;
  for (size_t i = 0; i < entries->size; i++) {
    bool is_replaced =
        i + 1 < entries->size && holm_str_equal(all[i].key, all[i + 1].key);
    if (!is_replaced && all[i].value.data) all[count++] = all[i];
  }
  entries->size = count;
}

const Entry *entries_find(Entries entries, HolmStr key) {
  Entry probe = {.key = key};
  return entries.size ? bsearch(&probe, entries.data, entries.size,
                                sizeof probe, compare_keys)
                      : NULL;
}

HolmStr entries_get(Entries entries, const char *key) {
  const Entry *entry = entries_find(entries, holm_str(key));
  return entry ? entry->value : holm_str("");
}

void entries_write(HolmWireWriter *writer, uint32_t number, Entries entries) {
  for (size_t i = 0; i < entries.size; i++)
    holm_wire_put_entry(writer, number, entries.data[i].key,
                        entries.data[i].value);
}
