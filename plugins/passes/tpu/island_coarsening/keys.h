// Cluster keys: the names by which ops say which TPU cluster they are in.

#ifndef HOLM_PLUGINS_PASSES_TPU_ISLAND_COARSENING_KEYS_H_
#define HOLM_PLUGINS_PASSES_TPU_ISLAND_COARSENING_KEYS_H_

#include "plugins/passes/tpu/island_coarsening/graph.h"

// The key of an op as a string attribute, or NULL.
const HolmAttr *key_of(const HolmOp *op);

// Remembers which keys occur in the functions of a module.
typedef struct KeyIndex {
  HolmArena *arena;
  HolmSymbols *symbols;
  HolmMap *functions;
} KeyIndex;

// The first cluster of `graph` whose key occurs in a function that `op` names
// in one of its attributes, such as the body of a loop. NULL if there is none.
Cluster *first_cluster_called(KeyIndex *index, const Graph *graph,
                              const HolmOp *op);

#endif  // HOLM_PLUGINS_PASSES_TPU_ISLAND_COARSENING_KEYS_H_
