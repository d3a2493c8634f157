#include "plugins/formats/graphdef/message/registry.h"

#include <stdlib.h>

#include "plugins/formats/graphdef/message/entries.h"

#define LIST(type, ...) \
  { (const type[]){__VA_ARGS__}, HOLM_COUNT(((const type[]){__VA_ARGS__})) }

// Sorted by name.
static const NodeType TYPES[] = {
#include "plugins/formats/graphdef/message/registry.inc"
};

static int compare_to_type(const void *name, const void *type) {
  return compare_bytes(*(const HolmStr *)name,
                       holm_str(((const NodeType *)type)->name));
}

const NodeType *registry_find(HolmStr name) {
  return bsearch(&name, TYPES, HOLM_COUNT(TYPES), sizeof TYPES[0],
                 compare_to_type);
}

const Recipe *registry_recipe(const NodeType *type, HolmStr attr) {
  for (size_t i = 0; type && i < type->recipes.size; i++) {
    if (holm_str_is(attr, type->recipes.data[i].name))
      return &type->recipes.data[i];
  }
  return NULL;
}
