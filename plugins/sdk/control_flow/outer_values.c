// Results that are only a value from outside, which the regions yield.

#include "holm/interfaces/control_flow.h"
#include "holm/sdk/nodes.h"

bool holm_flow_yields_result_of(const HolmOp *op, size_t region,
                                const HolmOp *outer) {
  const HolmOp *yield = holm_block_last(holm_op_body(op, region));
  for (size_t i = 0; i < holm_op_num_operands(yield); i++) {
    if (holm_value_op(holm_op_operand(yield, i)) == outer) return true;
  }
  return false;
}

HolmValue *holm_flow_outer_value(const HolmValue *result) {
  const HolmOp *op = holm_value_op(result);
  size_t index = holm_value_index(result);
  HolmValue *value = holm_flow_yielded(holm_op_body(op, 0), index);
  if (holm_value_block(value) == holm_op_body(op, 0) ||
      holm_value_op(value) == op ||
      holm_value_type(value) != holm_value_type(result))
    return NULL;
  for (size_t i = 1; i < holm_op_num_regions(op); i++) {
    if (holm_flow_yielded(holm_op_body(op, i), index) != value) return NULL;
  }
  return value;
}

void holm_flow_bypass_outer(HolmArena *arena, HolmOp *op,
                            bool (*accepts)(const HolmValue *result)) {
  if (holm_node_is_addressed(op)) return;
  size_t count = holm_flow_num_results(op);
  bool *erase = NULL;
  for (size_t i = 0; i < count; i++) {
    HolmValue *result = holm_op_result(op, i);
    HolmValue *outer = holm_flow_outer_value(result);
    if (!outer || (accepts && !accepts(result))) continue;
    if (!erase) erase = HOLM_NEW(arena, bool, count);
    erase[i] = true;
    holm_value_replace_uses(result, outer);
  }
  if (erase) holm_flow_drop(arena, NULL, op, NULL, erase);
}
