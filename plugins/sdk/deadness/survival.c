// Compares when nodes run before and after each group becomes one island.

#include "plugins/sdk/deadness/timing.h"

// Whether each fetched value is live just when the island that collects it is,
// and that island stays within one frame.
static bool results_survive(HolmDeadness *liveness, const Timing *merged) {
  const HolmDataflow *graph = liveness->graph;
  HolmRunState collected = merged->runs[graph->fetch];
  size_t num_from_outside = holm_op_num_results(holm_block_parent(graph->body));
  HOLM_FOR_INPUTS(edge, graph, graph->fetch) {
    HolmRunState fetched =
        holm_timing_of_edge(liveness, &liveness->original, edge);
    if (edge->is_control ? fetched.frame != collected.frame
                         : !holm_run_state_equal(fetched, collected))
      return false;
    num_from_outside -= !edge->is_control;
  }
  return !num_from_outside ||
         holm_run_state_equal(collected,
                              (HolmRunState){.condition = HOLM_ALWAYS});
}

static bool inputs_survive(HolmDeadness *liveness, const Timing *merged,
                           HolmNodeId node) {
  HOLM_FOR_INPUTS(edge, liveness->graph, node) {
    if (!holm_run_state_equal(
            holm_timing_of_edge(liveness, &liveness->original, edge),
            holm_timing_of_edge(liveness, merged, edge)))
      return false;
  }
  return true;
}

// Most nodes pass a dead input on, to where the change would show. These do
// not.
static bool keeps_its_role(HolmDeadness *liveness, const Timing *merged,
                           HolmNodeId node) {
  switch (liveness->graph->nodes[node].kind) {
    case HOLM_NODE_MERGE:
    case HOLM_NODE_EXIT:
      return inputs_survive(liveness, merged, node);
    case HOLM_NODE_TRIGGER:
      return !merged->gives[node].is_partial ||
             inputs_survive(liveness, merged, node);
    default:
      return true;
  }
}

bool holm_deadness_survives(HolmDeadness *liveness, const HolmNodeGroup *groups,
                            const HolmEffects *effects) {
  const HolmDataflow *graph = liveness->graph;
  Timing merged = holm_timing_evaluate(liveness, groups);
  if (!results_survive(liveness, &merged)) return false;

  bool *matters = HOLM_NEW_BY_NODE(graph, bool);
  HOLM_FOR_INPUTS(edge, graph, graph->fetch)
  matters[edge->producer] |= !edge->is_control;
  for (HolmNodeId node = graph->fetch - 1; node; node--) {
    bool is_observed = graph->nodes[node].kind == HOLM_NODE_SINK ||
                       holm_dataflow_has_effects(graph, effects, node);
    if (!is_observed && !matters[node]) continue;
    HOLM_FOR_INPUTS(edge, graph, node) matters[edge->producer] = true;

    if (is_observed &&
        !holm_run_state_equal(liveness->original.runs[node], merged.runs[node]))
      return false;
    if (!keeps_its_role(liveness, &merged, node)) return false;
  }
  return true;
}
