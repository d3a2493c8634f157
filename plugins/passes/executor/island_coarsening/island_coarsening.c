// Merges the islands of each graph, so that passes which work on ordinary ops
// see long runs of them:
//
//   %a = island { A }               %b = island {
//   %b = island { B(%a) }    =>       %a = A
//   fetch %b                          yield B(%a)
//                                   }
//                                   fetch %b
//
// The fetch takes part as one more island, which draws together all that
// reaches it through islands alone.
//
// An island runs only if all of its inputs are live, so merging can stop an op
// from running. Islands are first grouped without regard to that. Unless that
// is provably harmless, they are grouped again, only with those that run under
// the same condition.

#include "holm/dialects/func.h"
#include "holm/sdk/deadness.h"
#include "holm/sdk/edges.h"
#include "plugins/passes/executor/island_coarsening/fuse.h"

#define ISLANDS_MERGED "islands-merged"
#define GRAPHS_GUARDED "graphs-guarded"

// Returns the class of each node. Without `liveness`, all islands share one.
static const HolmMergeClass *classify(const HolmDataflow *graph,
                                      const HolmDeadness *liveness) {
  HolmMergeClass *classes = HOLM_NEW_BY_NODE(graph, HolmMergeClass);
  for (HolmNodeId id = 1; id <= graph->fetch; id++) {
    HolmDataflowNode node = graph->nodes[id];
    if (id == graph->fetch ||
        (node.kind == HOLM_NODE_ISLAND && !node.control_is_captured))
      classes[id] =
          liveness ? holm_deadness_class(liveness, id) : HOLM_CLASS_ALONE + 1;
  }
  return classes;
}

// The number of islands that join an earlier one.
static size_t count_merged(const HolmDataflow *graph,
                           const HolmNodeGroup *groups) {
  bool *is_seen = HOLM_NEW_BY_NODE(graph, bool);
  size_t count = 0;
  for (HolmNodeId id = 1; id < graph->fetch; id++) {
    count += is_seen[groups[id].anchor];
    is_seen[groups[id].anchor] = true;
  }
  return count;
}

// Whether the fetch takes just what one island gives, so that to gather its
// operands there would only move that past others.
static bool would_only_move(const HolmOp *fetch) {
  size_t count = holm_op_num_operands(fetch);
  const HolmOp *island =
      count ? holm_value_op(holm_op_operand(fetch, 0)) : NULL;
  if (!holm_op_is(island, HOLM_TF_EXECUTOR_ISLAND) ||
      holm_op_next(island) == fetch || count > holm_op_num_results(island) ||
      count + 1 < holm_op_num_results(island))
    return false;
  for (size_t i = 0; i < count; i++) {
    if (holm_op_operand(fetch, i) != holm_op_result(island, i)) return false;
  }
  return true;
}

static bool coarsen(HolmPass *pass, HolmDataflow graph) {
  HolmNodeGroup *groups = groups_merged(&graph, classify(&graph, NULL));
  Collection collection = COLLECT_ALL;
  if (!holm_tf_executor_has_only_islands(holm_block_parent(graph.body))) {
    const HolmEffects *effects = holm_effects_get(holm_pass_analyses(pass));
    if (!effects) return false;
    HolmDeadness *liveness = holm_deadness_compute(&graph);
    if (!holm_deadness_survives(liveness, groups, effects)) {
      const HolmMergeClass *classes = classify(&graph, liveness);
      groups = groups_merged(&graph, classes);
      groups_pool(&graph, classes, effects, groups);
      groups_leave_fetch(&graph, classes, groups);
      collection = COLLECT_MEMBERS;
      holm_pass_add_statistic(pass, GRAPHS_GUARDED, 1);
    }
  }
  size_t count = count_merged(&graph, groups);
  holm_pass_add_statistic(pass, ISLANDS_MERGED, count);
  if (count || !would_only_move(graph.nodes[graph.fetch].op))
    fuse_groups(&graph, groups, collection);
  return true;
}

static bool run(HolmPass *pass, HolmOp *func) {
  holm_edges_remember(func);
  HOLM_WALK (op, func) {
    if (!holm_op_is(op, HOLM_TF_EXECUTOR_GRAPH)) continue;
    // An arena for each graph, as a function can hold any number of them.
    HolmArena *arena = holm_arena_create();
    bool is_ok = coarsen(pass, holm_dataflow_read(arena, op));
    holm_arena_destroy(arena);
    if (!is_ok) return false;
  }
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {ISLANDS_MERGED, "Islands that became part of another"},
    {GRAPHS_GUARDED, "Graphs in which only islands that run together merged"},
};

HOLM_PASS_PLUGIN(.name = "tf-executor-island-coarsening",
                 .summary = "Merge the islands of a graph where that is safe",
                 .anchor = HOLM_FUNC,
                 .needs =
                     "dialect:func dialect:tf_executor analysis:" HOLM_EFFECTS,
                 .run = run, .statistics = HOLM_ROWS(STATISTICS));
