#include "plugins/analyses/effects/apart.h"

typedef struct Apart {
  HolmAliases interface;  // First, so that the public handle leads here.
  Draft *draft;
  HolmTable *resources;
} Apart;

static HolmResourceSet resources(const HolmAliases *aliases,
                                 const HolmValue *handle) {
  const Apart *apart = (const Apart *)aliases;
  const HolmResource **own = holm_table_value(apart->resources, handle);
  if (!*own) {
    *own = draft_new_resource(apart->draft, HOLM_RESOURCE_ARGUMENT,
                              holm_str(""), holm_value_loc(handle));
  }
  return (HolmResourceSet){own, 1, false};
}

const HolmAliases *apart_create(HolmArena *arena, Draft *draft) {
  Apart *apart = HOLM_NEW(arena, Apart, 1);
  *apart = (Apart){{sizeof(HolmAliases), 0, resources, resources},
                   draft,
                   holm_table_create(arena, sizeof(HolmResource *))};
  return &apart->interface;
}
