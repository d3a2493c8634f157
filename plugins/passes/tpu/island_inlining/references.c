#include "plugins/passes/tpu/island_inlining/references.h"

static const HolmAttr *rename_symbol(const Renaming *renaming,
                                     const HolmAttr *ref) {
  HolmAttrList path = holm_attr_items(ref);
  size_t start = renaming->through ? 1 : 0;
  if (start && (path.size == 1 || path.data[0] != renaming->through))
    return ref;
  HolmAttrList renamed = {0};
  for (size_t i = start; i < path.size; i++) {
    const HolmAttr *name =
        i == start ? holm_map_get(renaming->new_names, path.data[i]) : NULL;
    HOLM_PUSH(renaming->arena, &renamed, name ? name : path.data[i]);
  }
  return holm_attr_symbol_path(renamed);
}

static const HolmAttr *rename_in_dict(const Renaming *renaming,
                                      const HolmAttr *dict) {
  size_t size = holm_dict_size(dict);
  HolmNamedAttr *entries = HOLM_NEW(renaming->arena, HolmNamedAttr, size);
  for (size_t i = 0; i < size; i++) {
    entries[i] = holm_dict_entry(dict, i);
    entries[i].value = rename_references(renaming, entries[i].value);
  }
  return holm_attr_dict(renaming->context, entries, size);
}

static HolmAttrList rename_in_items(const Renaming *renaming,
                                    const HolmAttr *attr) {
  HolmAttrList items = holm_attr_items(attr);
  HolmAttrList renamed = {0};
  for (size_t i = 0; i < items.size; i++) {
    HOLM_PUSH(renaming->arena, &renamed,
              rename_references(renaming, items.data[i]));
  }
  return renamed;
}

// The parser bounds how deeply attributes nest, and so this recursion.
const HolmAttr *rename_references(const Renaming *renaming,
                                  const HolmAttr *attr) {
  switch (holm_attr_kind(attr)) {
    case HOLM_ATTR_SYMBOL:
      return rename_symbol(renaming, attr);
    case HOLM_ATTR_DICT:
      return rename_in_dict(renaming, attr);
    case HOLM_ATTR_ARRAY:
      return holm_attr_array(renaming->context,
                             rename_in_items(renaming, attr));
    case HOLM_ATTR_DIALECT:
      return holm_attr_dialect(renaming->context, holm_attr_name(attr),
                               rename_in_items(renaming, attr),
                               holm_attr_type(attr));
    default:
      return attr;
  }
}
