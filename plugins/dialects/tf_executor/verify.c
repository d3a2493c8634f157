#include "plugins/dialects/tf_executor/verify.h"

#include "holm/dialects/tf_type.h"
#include "holm/sdk/type_compat.h"
#include "plugins/lib/ir/syntax.h"
#include "plugins/lib/ir/type_checks.h"

// That the operands from `first` on are controls.
static bool check_control_operands(const HolmOp *op, size_t first) {
  Types operands = types_of_operands("operands", op);
  return check_all_are(op, types_slice(operands, first, operands.size - first),
                       HOLM_TF_EXECUTOR_CONTROL);
}

// That `num_data` operands come before the controls, and that the last result
// is a control.
static bool check_controls(const HolmOp *op, size_t num_data) {
  Types results = types_of_results("results", op);
  return check_control_operands(op, num_data) &&
         check_all_are(op, types_slice(results, results.size - 1, 1),
                       HOLM_TF_EXECUTOR_CONTROL);
}

static bool check_fetch(const HolmOp *graph, const HolmOp *fetch) {
  size_t num_data = holm_tf_executor_num_data_operands(fetch);
  return check_control_operands(fetch, num_data) &&
         check_types(fetch,
                     types_slice(types_of_operands("data operands", fetch), 0,
                                 num_data),
                     types_of_results("results of its graph", graph),
                     types_equal);
}

bool executor_verify_node(const HolmOp *node) {
  return (holm_str_is(holm_op_dialect(node), "tf_executor") &&
          !holm_op_is(node, HOLM_TF_EXECUTOR_GRAPH)) ||
         holm_op_error(node,
                       "cannot sit directly in a graph; put it in an island");
}

bool executor_verify_graph(const HolmOp *op) {
  const HolmBlock *body = holm_tf_executor_body(op);
  if (holm_block_num_args(body))
    return holm_op_error(op, "takes no block arguments");
  const HolmOp *last = holm_block_last(body);
  if (holm_op_is(last, HOLM_TF_EXECUTOR_FETCH)) return check_fetch(op, last);
  return executor_verify_node(last) &&
         holm_op_error(
             last,
             "cannot end a graph; that takes a '" HOLM_TF_EXECUTOR_FETCH "'");
}

bool executor_verify_island(const HolmOp *op) {
  if (!check_node(op, HOLM_TF_EXECUTOR_YIELD, HOLM_TF_EXECUTOR_CONTROL))
    return false;
  const HolmOp *yield = holm_block_last(holm_tf_executor_body(op));
  size_t num_data = holm_tf_executor_num_data_operands(yield);
  return num_data == holm_op_num_operands(yield) ||
         holm_op_error(yield, "cannot yield a control, as operand #%zu does",
                       num_data);
}

static bool check_broadcast(const HolmOp *op, size_t operand, size_t result,
                            bool with_subtypes) {
  Types from = types_slice(types_of_operands("operands", op), operand, 1);
  Types to = types_slice(types_of_results("results", op), result, 1);
  return check_all_are_tensors(op, from) && check_all_are_tensors(op, to) &&
         (holm_types_broadcast_compatible(types_at(from, 0), types_at(to, 0),
                                          with_subtypes) ||
          holm_op_error(op, "cannot pass operand #%zu, %s, to result #%zu, %s",
                        operand, holm_type_text(types_at(from, 0)), result,
                        holm_type_text(types_at(to, 0))));
}

// The rule of Merge and _SwitchN, which ignore subtypes and make no reference.
static bool check_routed(const HolmOp *op, size_t operand, size_t result) {
  if (holm_tf_type_is_ref(holm_op_result_type(op, result)) &&
      !holm_tf_type_is_ref(holm_op_operand_type(op, operand)))
    return holm_op_error(op, "gives a reference, so operand #%zu must be one",
                         operand);
  return check_broadcast(op, operand, result, false);
}

bool executor_verify_switch(const HolmOp *op) {
  return check_controls(op, 2) &&
         check_integer_tensor(op, "predicate", holm_op_operand_type(op, 1),
                              1) &&
         check_broadcast(op, 0, 0, true) && check_broadcast(op, 0, 1, true);
}

bool executor_verify_switch_n(const HolmOp *op) {
  size_t count = holm_op_num_results(op) - 1;
  int64_t declared = holm_attr_as_int(holm_op_attr(op, "num_outs"));
  if (!check_controls(op, 2) ||
      !check_integer_tensor(op, "index", holm_op_operand_type(op, 1), 32))
    return false;
  if ((uint64_t)declared != count) {
    return holm_op_error(op, "has %zu outputs, but 'num_outs' says %lld", count,
                         (long long)declared);
  }
  for (size_t i = 0; i < count; i++) {
    if (!check_routed(op, 0, i)) return false;
  }
  return true;
}

bool executor_verify_merge(const HolmOp *op) {
  size_t num_data = holm_tf_executor_num_data_operands(op);
  if (!num_data) return holm_op_error(op, "needs a data operand first");
  if (!check_controls(op, num_data) ||
      !check_integer_tensor(op, "value index", holm_op_result_type(op, 1), 32))
    return false;
  for (size_t i = 0; i < num_data; i++) {
    if (!check_routed(op, i, 0)) return false;
  }
  return true;
}

bool executor_verify_enter_or_exit(const HolmOp *op) {
  return check_controls(op, 1) && check_broadcast(op, 0, 0, true);
}

bool executor_verify_loop_cond(const HolmOp *op) {
  return check_controls(op, 1) &&
         check_integer_tensor(op, "input", holm_op_operand_type(op, 0), 1) &&
         check_integer_tensor(op, "output", holm_op_result_type(op, 0), 1);
}

bool executor_verify_source(const HolmOp *op) {
  if (!check_controls(op, 0) ||
      !check_all_are(op, types_slice(types_of_results("results", op), 1, 1),
                     HOLM_TF_EXECUTOR_TOKEN))
    return false;
  const HolmUse *use = holm_value_first_use(holm_op_result(op, 1));
  return (use && !holm_use_next(use) &&
          holm_op_is(holm_use_op(use), HOLM_TF_EXECUTOR_SINK)) ||
         holm_op_error(
             op, "needs its token to have one use, by a '" HOLM_TF_EXECUTOR_SINK
                 "'");
}

bool executor_verify_sink(const HolmOp *op) {
  const HolmValue *token = holm_op_operand(op, 0);
  const HolmOp *source = holm_value_op(token);
  if (!holm_op_is(source, HOLM_TF_EXECUTOR_SOURCE) ||
      holm_value_index(token) != 1)
    return holm_op_error(op,
                         "needs the token of a '" HOLM_TF_EXECUTOR_SOURCE "'");
  const HolmType *sent = holm_op_operand_type(op, 1);
  const HolmType *received = holm_op_result_type(source, 0);
  return check_control_operands(op, 2) &&
         (sent == received ||
          holm_op_error(op, "cannot send %s to a source of %s",
                        holm_type_text(sent), holm_type_text(received)));
}

bool executor_verify_trigger(const HolmOp *op) { return check_controls(op, 0); }
