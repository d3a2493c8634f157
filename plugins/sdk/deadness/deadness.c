// The back edges of loops are handled by assuming that each loop is regular,
// and checking that afterward. In a regular loop all variables go round
// together, until the LoopCond says no. So each loop Merge is live in every
// iteration, and each Exit is live at the end. If the check fails, each of them
// gets a variable of its own instead.

#include "holm/sdk/deadness.h"

#include "plugins/sdk/deadness/timing.h"

static bool sinks_agree(HolmDeadness *liveness) {
  for (HolmNodeId node = 1; node <= liveness->graph->fetch; node++) {
    if (liveness->graph->nodes[node].kind != HOLM_NODE_SINK) continue;
    HolmRunState state = liveness->original.runs[node];
    Frame *frame = &liveness->frames.data[state.frame];
    if (frame->has_sink && frame->repeats != state.condition) return false;
    frame->has_sink = true;
    frame->repeats = state.condition;
  }
  return true;
}

// Whether the back edge of `merge` is live whenever its frame repeats, which it
// does only if the loop was entered here.
static bool is_regular_merge(HolmDeadness *liveness, HolmNodeId merge) {
  const HolmDataflow *graph = liveness->graph;
  LoopHead head = holm_loop_head(graph, merge);
  if (!head.enter) return true;
  const HolmOp *sink = holm_tf_executor_sink_of(graph->nodes[head.source].op);
  if (holm_op_block(sink) != graph->body) return false;
  HolmRunState back =
      liveness->original.runs[*(HolmNodeId *)holm_table_op(graph->ids, sink)];
  HolmRunState own = liveness->original.gives[merge];
  return back.frame == own.frame &&
         holm_predicate_and(liveness->conditions, back.condition,
                            own.condition) == back.condition;
}

// Whether the loop of `exit` can end only through it.
static bool is_regular_exit(HolmDeadness *liveness, HolmNodeId exit) {
  HolmNodeId tail = holm_loop_tail(liveness, &liveness->original, exit);
  if (!tail) return true;
  HolmRunState goes_on =
      holm_timing_of_output(liveness, &liveness->original, tail, 1);
  const Frame *frame = &liveness->frames.data[goes_on.frame];
  return frame->has_sink && frame->repeats == goes_on.condition;
}

static bool check_loops(HolmDeadness *liveness) {
  if (!sinks_agree(liveness)) return false;
  for (HolmNodeId node = 1; node <= liveness->graph->fetch; node++) {
    HolmNodeKind kind = liveness->graph->nodes[node].kind;
    if ((kind == HOLM_NODE_MERGE && !is_regular_merge(liveness, node)) ||
        (kind == HOLM_NODE_EXIT && !is_regular_exit(liveness, node)))
      return false;
  }
  return true;
}

HolmDeadness *holm_deadness_compute(const HolmDataflow *graph) {
  HolmDeadness *liveness = HOLM_NEW(graph->arena, HolmDeadness, 1);
  *liveness =
      (HolmDeadness){.graph = graph,
                     .conditions = holm_predicates_create(graph->arena),
                     .choices = holm_table_create(graph->arena, sizeof(Choice)),
                     .constants = HOLM_NEW_BY_NODE(graph, Constants),
                     .loops_are_regular = true};
  HOLM_PUSH(graph->arena, &liveness->frames, (Frame){0});
  const HolmNodeGroup *apart = holm_node_groups_apart(graph);
  liveness->original = holm_timing_evaluate(liveness, apart);
  if (!check_loops(liveness)) {
    liveness->loops_are_regular = false;
    liveness->original = holm_timing_evaluate(liveness, apart);
  }
  return liveness;
}

HolmMergeClass holm_deadness_class(const HolmDeadness *liveness,
                                   HolmNodeId node) {
  HolmRunState state = node == liveness->graph->fetch
                           ? (HolmRunState){.condition = HOLM_ALWAYS}
                           : liveness->original.runs[node];
  HolmMergeClass place = (HolmMergeClass)state.frame * 2 + state.is_partial;
  return (place << 32 | state.condition) + 1;
}
