// Decides which islands of a graph belong to which cluster. Changes no IR.

#ifndef HOLM_PLUGINS_PASSES_TPU_ISLAND_COARSENING_MEMBERSHIP_H_
#define HOLM_PLUGINS_PASSES_TPU_ISLAND_COARSENING_MEMBERSHIP_H_

#include "plugins/passes/tpu/island_coarsening/graph.h"
#include "plugins/passes/tpu/island_coarsening/keys.h"

// Returns the nodes of a tf_executor.graph, and a cluster for each key.
Graph read_graph(HolmArena *arena, HolmOp *op);

// Gives each cluster its members: the islands with its key, the glue around
// them, and the later calls of functions that have the key. Returns false after
// an error.
bool choose_members(Graph *graph, KeyIndex *keys);

// Gives back the adopted Identities that wait for a control from outside their
// cluster. Returns whether there were any.
bool release_waiting_identities(Graph *graph);

#endif  // HOLM_PLUGINS_PASSES_TPU_ISLAND_COARSENING_MEMBERSHIP_H_
