#include "plugins/lib/lite/operators.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tfl.h"

// Those whose definitions do not have the trait of a constant.
static const char *const OTHER_CONSTANTS[] = {
    "tfl.external_const", "tfl.pseudo_qconst", "tfl.pseudo_sparse_const",
    "tfl.pseudo_sparse_qconst"};

const HolmOp *lite_unwrap(const HolmOp *op) {
  while (holm_op_is(op, HOLM_TFL_CONTROL_NODE) ||
         holm_op_is(op, HOLM_TFL_CUSTOM_TF))
    op = holm_block_first(holm_op_body(op, 0));
  return op;
}

bool lite_is_operator(const HolmOp *op) {
  if (holm_op_num_operands(op)) return !holm_op_is(op, HOLM_TFL_STATISTICS);
  for (size_t i = 0; i < HOLM_COUNT(OTHER_CONSTANTS); i++) {
    if (holm_op_is(op, OTHER_CONSTANTS[i])) return false;
  }
  return !holm_op_has_trait(op, HOLM_TRAIT_CONSTANT);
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
