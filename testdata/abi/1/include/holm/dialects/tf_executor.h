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

// The block of a graph or an island.
static inline HolmBlock *holm_tf_executor_body(const HolmOp *op) {
  return holm_op_body(op, 0);
}

// The control result of a node, which is its last.
static inline HolmValue *holm_tf_executor_control(const HolmOp *op) {
  return holm_op_result(op, holm_op_num_results(op) - 1);
}

#endif  // HOLM_DIALECTS_TF_EXECUTOR_H_
