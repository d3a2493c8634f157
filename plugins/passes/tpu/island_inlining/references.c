#include "plugins/passes/tpu/island_inlining/references.h"

static const HolmAttr *rename_symbol(void *user, const HolmAttr *ref) {
  const Renaming *renaming = user;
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

const HolmAttr *rename_references(Renaming *renaming, const HolmAttr *attr) {
  return holm_symbol_replace_refs(renaming->arena, attr, rename_symbol,
                                  renaming);
}
