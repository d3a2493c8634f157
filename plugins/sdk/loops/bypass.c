#include "plugins/sdk/loops/bypass.h"

#include "holm/dialects/tf.h"
#include "holm/sdk/lanes.h"

static HolmValue *start_of(const HolmValue *lane) {
  return holm_op_operand(holm_value_op(lane), holm_value_index(lane));
}

static void replace_uses(const HolmOp *loop, HolmValue *value,
                         HolmValue *replacement) {
  if (holm_value_type(value) != holm_value_type(replacement)) return;
  const HolmOp *cond_yield = holm_block_terminator(holm_tf_while_cond(loop));
  HOLM_FOR_USES (use, value) {
    // A condition that forwards its arguments must go on doing so.
    if (holm_use_op(use) != cond_yield || holm_use_index(use) == 0)
      holm_op_set_operand(holm_use_op(use), holm_use_index(use), replacement);
  }
}

static void bypass(HolmValue *lane) {
  HolmOp *loop = holm_value_op(lane);
  size_t index = holm_value_index(lane);
  HolmValue *start = start_of(lane);
  HolmValue *outputs[] = {holm_block_arg(holm_tf_while_cond(loop), index),
                          holm_block_arg(holm_tf_while_body(loop), index),
                          lane};

  // The regions may see the value under another type than the operand has.
  const HolmType *inside = holm_value_type(outputs[0]);
  HolmValue *cast = start;
  if (inside != holm_value_type(start) &&
      inside == holm_value_type(outputs[1])) {
    cast = holm_tf_cast_before(loop, start, inside);
    holm_op_set_operand(loop, index, cast);
  }
  for (size_t i = 0; i < HOLM_COUNT(outputs); i++) {
    replace_uses(loop, outputs[i],
                 holm_value_type(outputs[i]) == inside ? cast : start);
  }
}

static bool *flag_of(HolmTable *flags, const HolmValue *lane) {
  return holm_table_value(flags, lane);
}

void holm_bypass_lanes(HolmArena *arena, HolmValueList invariants) {
  HolmTable *is_waiting = holm_table_create(arena, sizeof(bool));
  for (size_t i = 0; i < invariants.size; i++)
    *flag_of(is_waiting, invariants.data[i]) = true;

  // A lane goes after the one that it starts from, so that no use moves twice.
  HolmValueList chain = {0};
  for (size_t i = 0; i < invariants.size; i++) {
    for (HolmValue *lane = invariants.data[i];
         lane && *flag_of(is_waiting, lane);
         lane = holm_lane_of_value(start_of(lane))) {
      *flag_of(is_waiting, lane) = false;
      HOLM_PUSH(arena, &chain, lane);
    }
    while (chain.size) bypass(HOLM_POP(&chain));
  }
}
