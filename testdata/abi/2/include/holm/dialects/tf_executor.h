// The tf_executor dialect: graphs, in which only data and control edges order
// the nodes.

#ifndef HOLM_DIALECTS_TF_EXECUTOR_H_
#define HOLM_DIALECTS_TF_EXECUTOR_H_

#include "holm/plugin.h"

// The names of its ops.
#define HOLM_TF_EXECUTOR_CONTROL_TRIGGER "tf_executor.ControlTrigger"
#define HOLM_TF_EXECUTOR_ENTER "tf_executor.Enter"
#define HOLM_TF_EXECUTOR_EXIT "tf_executor.Exit"
#define HOLM_TF_EXECUTOR_FETCH "tf_executor.fetch"
#define HOLM_TF_EXECUTOR_GRAPH "tf_executor.graph"
#define HOLM_TF_EXECUTOR_ISLAND "tf_executor.island"
#define HOLM_TF_EXECUTOR_LOOP_COND "tf_executor.LoopCond"
#define HOLM_TF_EXECUTOR_MERGE "tf_executor.Merge"
#define HOLM_TF_EXECUTOR_SINK "tf_executor.NextIteration.Sink"
#define HOLM_TF_EXECUTOR_SOURCE "tf_executor.NextIteration.Source"
#define HOLM_TF_EXECUTOR_SWITCH "tf_executor.Switch"
#define HOLM_TF_EXECUTOR_SWITCH_N "tf_executor._SwitchN"
#define HOLM_TF_EXECUTOR_YIELD "tf_executor.yield"

// The names of its types.
#define HOLM_TF_EXECUTOR_CONTROL "tf_executor.control"
#define HOLM_TF_EXECUTOR_TOKEN "tf_executor.token"

// Whether a value is a control edge.
static inline bool holm_tf_executor_is_control(const HolmValue *value) {
  return holm_type_is(holm_value_type(value), HOLM_TF_EXECUTOR_CONTROL);
}

// How many operands of a node come before its control operands.
static inline size_t holm_tf_executor_num_data_operands(const HolmOp *op) {
  size_t count = 0;
  while (count < holm_op_num_operands(op) &&
         !holm_tf_executor_is_control(holm_op_operand(op, count)))
    count++;
  return count;
}

// Those operands, in a new list.
static inline HolmValueList holm_tf_executor_data_operands(HolmArena *arena,
                                                           const HolmOp *op) {
  HolmValueList operands = holm_op_operands(arena, op);
  operands.size = holm_tf_executor_num_data_operands(op);
  return operands;
}

// Whether `op`, which may be NULL, is a Switch or a _SwitchN.
static inline bool holm_tf_executor_is_switch(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_EXECUTOR_SWITCH) ||
         holm_op_is(op, HOLM_TF_EXECUTOR_SWITCH_N);
}

// The NextIteration.Sink that feeds a NextIteration.Source.
static inline HolmOp *holm_tf_executor_sink_of(const HolmOp *source) {
  return holm_use_op(holm_value_first_use(holm_op_result(source, 1)));
}

// The NextIteration.Source that a NextIteration.Sink feeds.
static inline HolmOp *holm_tf_executor_source_of(const HolmOp *sink) {
  return holm_value_op(holm_op_operand(sink, 0));
}

// The block of a graph or an island.
static inline HolmBlock *holm_tf_executor_body(const HolmOp *op) {
  return holm_op_body(op, 0);
}

// The fetch of a graph, or the yield of an island.
static inline HolmOp *holm_tf_executor_terminator(const HolmOp *op) {
  return holm_block_last(holm_tf_executor_body(op));
}

// The control result of a node, which is its last.
static inline HolmValue *holm_tf_executor_control(const HolmOp *op) {
  return holm_op_result(op, holm_op_num_results(op) - 1);
}

// The op in an island that holds nothing else and yields exactly its results.
// NULL for any other island, and for any other op.
static inline HolmOp *holm_tf_executor_wrapped_op(const HolmOp *island) {
  if (!holm_op_is(island, HOLM_TF_EXECUTOR_ISLAND)) return NULL;
  HolmOp *op = holm_block_first(holm_tf_executor_body(island));
  const HolmOp *yield = holm_op_next(op);
  if (!yield || holm_op_next(yield) ||
      holm_op_num_operands(yield) != holm_op_num_results(op))
    return NULL;
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (holm_op_operand(yield, i) != holm_op_result(op, i)) return NULL;
  }
  return op;
}

// The graph that is all of a function's body but the terminator, or NULL.
static inline HolmOp *holm_tf_executor_graph_of(const HolmOp *func) {
  const HolmBlock *body = holm_op_body(func, 0);
  HolmOp *graph =
      body && !holm_block_next(body) ? holm_block_first(body) : NULL;
  return holm_op_is(graph, HOLM_TF_EXECUTOR_GRAPH) &&
                 holm_op_next(graph) == holm_block_last(body)
             ? graph
             : NULL;
}

// Whether a graph is free of TensorFlow 1 control flow.
static inline bool holm_tf_executor_has_only_islands(const HolmOp *graph) {
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    if (holm_op_next(node) && !holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND))
      return false;
  }
  return true;
}

// Returns the type of control edges, or NULL after a diagnostic.
static inline const HolmType *holm_tf_executor_control_type(
    HolmContext *context) {
  HolmAttrList no_params = {NULL, 0, 0};
  return holm_type_dialect(context, holm_str(HOLM_TF_EXECUTOR_CONTROL),
                           no_params);
}

#endif  // HOLM_DIALECTS_TF_EXECUTOR_H_
