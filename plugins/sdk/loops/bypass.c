#include "plugins/sdk/loops/bypass.h"

#include "holm/interfaces/control_flow.h"

static HolmValue *start_of(const HolmValue *result) {
  return holm_flow_input(holm_value_op(result), holm_value_index(result));
}

static void replace_uses(const HolmOp *loop, HolmValue *value,
                         HolmValue *replacement) {
  if (holm_value_type(value) != holm_value_type(replacement)) return;
  const HolmOp *cond_yield = holm_flow_is_condition(loop, 0)
                                 ? holm_block_last(holm_op_body(loop, 0))
                                 : NULL;
  HOLM_FOR_USES (use, value) {
    // A condition that forwards its arguments must go on doing so.
    if (holm_use_op(use) != cond_yield || holm_use_index(use) == 0)
      holm_op_set_operand(holm_use_op(use), holm_use_index(use), replacement);
  }
}

static void bypass(HolmValue *result) {
  HolmOp *loop = holm_value_op(result);
  size_t index = holm_value_index(result);
  HolmValue *start = start_of(result);
  if (holm_flow_is_isolated(loop)) {
    replace_uses(loop, result, start);
    return;
  }
  const HolmBlock *last = holm_op_body(loop, holm_op_num_regions(loop) - 1);
  HolmValue *outputs[] = {holm_flow_arg(loop, holm_op_body(loop, 0), index),
                          holm_flow_arg(loop, last, index), result};

  // The regions may see the value under another type than the operand has.
  const HolmType *inside = holm_value_type(outputs[0]);
  const HolmControlFlow *flow = holm_flow_of(loop);
  HolmValue *cast = start;
  if (inside != holm_value_type(start) &&
      inside == holm_value_type(outputs[1]) && flow->cast) {
    cast = flow->cast(loop, start, inside);
    holm_op_set_operand(loop, holm_flow_inputs(loop).start + index, cast);
  }
  for (size_t i = 0; i < HOLM_COUNT(outputs); i++) {
    replace_uses(loop, outputs[i],
                 holm_value_type(outputs[i]) == inside ? cast : start);
  }
}

// The result that an argument of a loop ends as. Any other value is itself.
static HolmValue *as_result(HolmValue *value) {
  if (holm_value_op(value)) return value;
  const HolmOp *loop = holm_block_parent(holm_value_block(value));
  size_t index = holm_value_index(value) - holm_flow_of(loop)->num_own_args;
  return holm_flow_is_loop(loop) && index < holm_op_num_results(loop)
             ? holm_op_result(loop, index)
             : value;
}

static bool *flag_of(HolmTable *flags, const HolmValue *result) {
  return holm_table_value(flags, result);
}

void holm_bypass_invariants(HolmArena *arena, HolmValueList invariants) {
  HolmTable *is_waiting = holm_table_create(arena, sizeof(bool));
  for (size_t i = 0; i < invariants.size; i++)
    *flag_of(is_waiting, invariants.data[i]) = true;

  // Each goes after the one that it starts from, so that no use moves twice.
  HolmValueList chain = {0};
  for (size_t i = 0; i < invariants.size; i++) {
    for (HolmValue *result = invariants.data[i]; *flag_of(is_waiting, result);
         result = as_result(start_of(result))) {
      *flag_of(is_waiting, result) = false;
      HOLM_PUSH(arena, &chain, result);
    }
    while (chain.size) bypass(HOLM_POP(&chain));
  }
}
