// Dictionaries: entries sorted by name.

#include <stdlib.h>

#include "core/ir/node.h"
#include "core/support/check.h"
#include "core/support/words.h"
#include "holm/strings.h"

// Up to this size a search compares lengths, which rules most names out faster
// than ordering them would.
enum { SMALL_DICT = 12 };

static HolmStr name_of(const HolmNamedAttr *entry) {
  return holm_node_bytes(&entry->name->node);
}

static int compare_names(HolmStr a, HolmStr b) {
  // A NUL follows each name, so even an empty one has a first byte.
  int order = (uint8_t)a.data[0] - (uint8_t)b.data[0];
  return order ? order : holm_str_compare(a, b);
}

static int compare_entries(const void *a, const void *b) {
  return compare_names(name_of(a), name_of(b));
}

static void sort_entries(HolmNamedAttr *entries, size_t count) {
  if (count > SMALL_DICT) {
    qsort(entries, count, sizeof *entries, compare_entries);
    return;
  }
  for (size_t i = 1; i < count; i++) {
    HolmNamedAttr entry = entries[i];
    size_t at = i;
    for (; at && compare_entries(&entries[at - 1], &entry) > 0; at--)
      entries[at] = entries[at - 1];
    entries[at] = entry;
  }
}

static bool is_strictly_sorted(const HolmNamedAttr *entries, size_t count) {
  for (size_t i = 1; i < count; i++) {
    if (compare_entries(&entries[i - 1], &entries[i]) >= 0) return false;
  }
  return true;
}

// Most searches are for a name that is not there. So a dictionary's tag has a
// bit for each of its names, which are not empty.
static uint64_t bit_of(HolmStr name) {
  size_t hash = name.size * 5 + (uint8_t)name.data[name.size - 1];
  return UINT64_C(1) << 32 << hash % 32;
}

static HolmKey dict_key(const HolmNamedAttr *entries, size_t count) {
  uint64_t names = 0;
  for (size_t i = 0; i < count; i++) names |= bit_of(name_of(&entries[i]));
  return (HolmKey){.tag = HOLM_ATTR_DICT | HOLM_NODE_HOLDS_NODES | names,
                   .data = entries,
                   .size = count * sizeof(HolmNamedAttr)};
}

static bool is_name(const HolmAttr *attr) {
  return attr && attr->node.tag == HOLM_ATTR_STRING && attr->node.size;
}

const HolmAttr *holm_attr_dict(HolmContext *context, HolmNamedAttr *entries,
                               size_t count) {
  for (size_t i = 0; i < count; i++) {
    HOLM_CHECK(is_name(entries[i].name),
               "each name must be a string attribute that is not empty");
    HOLM_CHECK(entries[i].value, "the value of an entry is NULL");
  }
  if (!is_strictly_sorted(entries, count)) {
    sort_entries(entries, count);
    if (!is_strictly_sorted(entries, count)) return NULL;
  }
  return holm_node_intern(context, dict_key(entries, count));
}

size_t holm_dict_size(const HolmAttr *dict) {
  if (!dict || (dict->node.tag & HOLM_NODE_KIND_MASK) != HOLM_ATTR_DICT)
    return 0;
  return dict->node.size / sizeof(HolmNamedAttr);
}

HolmNamedAttr holm_dict_entry(const HolmAttr *dict, size_t index) {
  HOLM_CHECK(index < holm_dict_size(dict), "the dictionary has no such entry");
  return holm_dict_entries(dict)[index];
}

// The position of the first entry whose name is not below `name`.
static size_t lower_bound(const HolmAttr *dict, HolmStr name) {
  size_t low = 0;
  size_t high = holm_dict_size(dict);
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (holm_str_compare(name_of(&holm_dict_entries(dict)[middle]), name) < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

__attribute__((noinline)) static const HolmAttr *search(const HolmAttr *dict,
                                                        HolmStr name) {
  size_t at = lower_bound(dict, name);
  const HolmNamedAttr *entry = &holm_dict_entries(dict)[at];
  return at < holm_dict_size(dict) && holm_str_equal(name_of(entry), name)
             ? entry->value
             : NULL;
}

__attribute__((noinline)) static const HolmAttr *scan(const HolmAttr *dict,
                                                      HolmStr name) {
  size_t size = holm_dict_size(dict);
  if (size > SMALL_DICT) return search(dict, name);
  for (size_t i = 0; i < size; i++) {
    const HolmNamedAttr *entry = &holm_dict_entries(dict)[i];
    if (holm_bytes_equal(name_of(entry), name)) return entry->value;
  }
  return NULL;
}

const HolmAttr *holm_dict_get(const HolmAttr *dict, HolmStr name) {
  return dict && name.size && dict->node.tag & bit_of(name) ? scan(dict, name)
                                                            : NULL;
}

const HolmAttr *holm_dict_find(const HolmAttr *dict, const HolmAttr *name) {
  size_t size = holm_dict_size(dict);
  if (size > SMALL_DICT) return search(dict, holm_node_bytes(&name->node));
  for (size_t i = 0; i < size; i++) {
    const HolmNamedAttr *entry = &holm_dict_entries(dict)[i];
    if (entry->name == name) return entry->value;
  }
  return NULL;
}

const HolmAttr *holm_dict_with(const HolmAttr *dict, HolmStr name,
                               const HolmAttr *value) {
  HOLM_CHECK(holm_attr_kind(dict) == HOLM_ATTR_DICT, "this needs a dictionary");
  const HolmAttr *old_value = holm_dict_get(dict, name);
  if (old_value == value) return dict;
  HOLM_CHECK(name.size, "the name of an attribute cannot be empty");

  HolmContext *context = holm_node_context(&dict->node);
  HolmNamedAttr entry = {value ? holm_attr_string(context, name) : NULL, value};
  const HolmNamedAttr *old = holm_dict_entries(dict);
  size_t before = lower_bound(dict, name);
  size_t skipped = before + (old_value != NULL);
  size_t after = holm_dict_size(dict) - skipped;
  size_t count = before + (value != NULL) + after;

  HolmNamedAttr *entries =
      (HolmNamedAttr *)holm_node_begin(context, count * sizeof entry);
  memcpy(entries, old, before * sizeof entry);
  if (value) entries[before] = entry;
  memcpy(entries + count - after, old + skipped, after * sizeof entry);
  return holm_node_finish(context, dict_key(entries, count),
                          count * sizeof entry);
}
