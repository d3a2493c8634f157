// The back edges of loops are handled by assuming that each loop is regular,
// and checking that afterward. In a regular loop all variables go round
// together, until the LoopCond says no. So each loop Merge is live in every
// iteration, and each Exit is live at the end. If the check fails, each of them
// gets a variable of its own instead.

#include "plugins/lib/flow/liveness.h"

#include "plugins/lib/flow/timing.h"

static bool sinks_agree(Liveness *liveness) {
  for (NodeId node = 1; node <= liveness->graph->fetch; node++) {
    if (liveness->graph->nodes[node].kind != NODE_SINK) continue;
    State state = liveness->original.runs[node];
    Frame *frame = &liveness->frames.data[state.frame];
    if (frame->has_sink && frame->repeats != state.condition) return false;
    frame->has_sink = true;
    frame->repeats = state.condition;
  }
  return true;
}

// Whether the back edge of `merge` is live whenever its frame repeats, which it
// does only if the loop was entered here.
static bool is_regular_merge(Liveness *liveness, NodeId merge) {
  const Graph *graph = liveness->graph;
  LoopHead head = loop_head(graph, merge);
  if (!head.enter) return true;
  const HolmOp *sink = holm_tf_executor_sink_of(graph->nodes[head.source].op);
  if (holm_op_block(sink) != graph->body) return false;
  State back =
      liveness->original.runs[*(NodeId *)holm_table_op(graph->ids, sink)];
  State own = liveness->original.gives[merge];
  return back.frame == own.frame &&
         condition_and(liveness->conditions, back.condition, own.condition) ==
             back.condition;
}

// Whether the loop of `exit` can end only through it.
static bool is_regular_exit(Liveness *liveness, NodeId exit) {
  NodeId tail = loop_tail(liveness, &liveness->original, exit);
  if (!tail) return true;
  State goes_on = timing_of_output(liveness, &liveness->original, tail, 1);
  const Frame *frame = &liveness->frames.data[goes_on.frame];
  return frame->has_sink && frame->repeats == goes_on.condition;
}

static bool check_loops(Liveness *liveness) {
  if (!sinks_agree(liveness)) return false;
  for (NodeId node = 1; node <= liveness->graph->fetch; node++) {
    NodeKind kind = liveness->graph->nodes[node].kind;
    if ((kind == NODE_MERGE && !is_regular_merge(liveness, node)) ||
        (kind == NODE_EXIT && !is_regular_exit(liveness, node)))
      return false;
  }
  return true;
}

Liveness *liveness_compute(const Graph *graph) {
  Liveness *liveness = HOLM_NEW(graph->arena, Liveness, 1);
  *liveness =
      (Liveness){.graph = graph,
                 .conditions = conditions_create(graph->arena),
                 .choices = holm_table_create(graph->arena, sizeof(Choice)),
                 .constants = NEW_BY_NODE(graph, Constants),
                 .loops_are_regular = true};
  HOLM_PUSH(graph->arena, &liveness->frames, (Frame){0});
  const Membership *apart = groups_apart(graph);
  liveness->original = timing_evaluate(liveness, apart);
  if (!check_loops(liveness)) {
    liveness->loops_are_regular = false;
    liveness->original = timing_evaluate(liveness, apart);
  }
  return liveness;
}

MergeClass liveness_class(const Liveness *liveness, NodeId node) {
  State state = node == liveness->graph->fetch ? (State){.condition = ALWAYS}
                                               : liveness->original.runs[node];
  MergeClass place = (MergeClass)state.frame * 2 + state.is_partial;
  return (place << 32 | state.condition) + 1;
}
