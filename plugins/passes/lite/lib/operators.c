#include "plugins/passes/lite/lib/operators.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tfl.h"

const HolmOp *lite_unwrap(const HolmOp *op) {
  while (holm_op_is(op, HOLM_TFL_CONTROL_NODE) ||
         holm_op_is(op, HOLM_TFL_CUSTOM_TF))
    op = holm_block_first(holm_op_body(op, 0));
  return op;
}

bool lite_is_operator(const HolmOp *op) {
  return !holm_tfl_is_constant(op) && !holm_op_is(op, HOLM_TFL_STATISTICS);
}

bool lite_is_delegated(const HolmOp *op) {
  op = lite_unwrap(op);
  if (holm_str_is(holm_op_dialect(op), "tf"))
    return !holm_op_is(op, HOLM_TF_IF);
  return holm_tfl_flex_op_name(op).size > 0;
}

bool lite_is_suspected_of_effects(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (holm_tf_is_handle(holm_op_operand(op, i))) return true;
  }
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (holm_tf_is_handle(holm_op_result(op, i))) return true;
  }
  return holm_op_is(op, HOLM_TF_IF) || holm_op_is(op, HOLM_TFL_IF) ||
         holm_op_is(op, HOLM_TFL_WHILE) || holm_op_is(op, HOLM_TFL_CALL_ONCE);
}
