// Orders a graph as it will be once each cluster is one node. Changes no IR.
//
// A cluster takes the place of its root. Each node keeps its place unless it
// needs something that now comes later, and then follows that as soon as it
// can. Of several that can, the earliest goes first.

#ifndef HOLM_PLUGINS_PASSES_TPU_ISLAND_COARSENING_SCHEDULE_H_
#define HOLM_PLUGINS_PASSES_TPU_ISLAND_COARSENING_SCHEDULE_H_

#include "plugins/passes/tpu/island_coarsening/graph.h"

typedef struct Schedule {
  // The leaders (see graph_leader) in their new order, without the fetch.
  NodeList order;
  // If there is no such order: a cluster that would need its own results, and
  // the next leader on that cycle.
  const Cluster *cyclic;
  const Node *detour;
} Schedule;

Schedule schedule_graph(const Graph *graph);

#endif  // HOLM_PLUGINS_PASSES_TPU_ISLAND_COARSENING_SCHEDULE_H_
