// Compares when nodes run before and after each group becomes one island.

#include "plugins/lib/flow/timing.h"

// Whether each fetched value is live just when the island that collects it is,
// and that island stays within one frame.
static bool results_survive(Liveness *liveness, const Timing *merged) {
  const Graph *graph = liveness->graph;
  State collected = merged->runs[graph->fetch];
  size_t num_from_outside = holm_op_num_results(holm_block_parent(graph->body));
  FOR_INPUTS (edge, graph, graph->fetch) {
    State fetched = timing_of_edge(liveness, &liveness->original, edge);
    if (edge->is_control ? fetched.frame != collected.frame
                         : !state_equal(fetched, collected))
      return false;
    num_from_outside -= !edge->is_control;
  }
  return !num_from_outside ||
         state_equal(collected, (State){.condition = ALWAYS});
}

static bool inputs_survive(Liveness *liveness, const Timing *merged,
                           NodeId node) {
  FOR_INPUTS (edge, liveness->graph, node) {
    if (!state_equal(timing_of_edge(liveness, &liveness->original, edge),
                     timing_of_edge(liveness, merged, edge)))
      return false;
  }
  return true;
}

// Most nodes pass a dead input on, to where the change would show. These do
// not.
static bool keeps_its_role(Liveness *liveness, const Timing *merged,
                           NodeId node) {
  switch (liveness->graph->nodes[node].kind) {
    case NODE_MERGE:
    case NODE_EXIT:
      return inputs_survive(liveness, merged, node);
    case NODE_TRIGGER:
      return !merged->gives[node].is_partial ||
             inputs_survive(liveness, merged, node);
    default:
      return true;
  }
}

bool liveness_survives(Liveness *liveness, const Membership *groups,
                       const HolmEffects *effects) {
  const Graph *graph = liveness->graph;
  Timing merged = timing_evaluate(liveness, groups);
  if (!results_survive(liveness, &merged)) return false;

  bool *matters = NEW_BY_NODE(graph, bool);
  FOR_INPUTS (edge, graph, graph->fetch)
    matters[edge->producer] |= !edge->is_control;
  for (NodeId node = graph->fetch - 1; node; node--) {
    bool is_observed = graph->nodes[node].kind == NODE_SINK ||
                       graph_node_has_effects(graph, effects, node);
    if (!is_observed && !matters[node]) continue;
    FOR_INPUTS (edge, graph, node) matters[edge->producer] = true;

    if (is_observed &&
        !state_equal(liveness->original.runs[node], merged.runs[node]))
      return false;
    if (!keeps_its_role(liveness, &merged, node)) return false;
  }
  return true;
}
