// Rewrites the symbol references in an attribute.

#ifndef HOLM_PLUGINS_PASSES_TPU_ISLAND_INLINING_REFERENCES_H_
#define HOLM_PLUGINS_PASSES_TPU_ISLAND_INLINING_REFERENCES_H_

#include "holm/plugin.h"

// How references change when a nested module's symbols move out of it.
typedef struct Renaming {
  HolmArena *arena;
  // The nested module's name, for references from outside it: only those that
  // start with it change, and they lose it. NULL for references from inside.
  const HolmAttr *through;
  // From the old name of a symbol to the new, where they differ.
  const HolmMap *new_names;
} Renaming;

// Returns `attr` with each reference in it, at any depth, rewritten.
const HolmAttr *rename_references(Renaming *renaming, const HolmAttr *attr);

#endif  // HOLM_PLUGINS_PASSES_TPU_ISLAND_INLINING_REFERENCES_H_
