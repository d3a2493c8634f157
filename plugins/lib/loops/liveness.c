// Live from the start are the functions, the loops and the ops that cannot be
// removed. A live op keeps the op around it, the ends of its blocks, and its
// operands. But an operand that goes into a lane is kept only by that lane.

#include "plugins/lib/loops/liveness.h"

#include "holm/dialects/tf.h"
#include "plugins/lib/lanes.h"

struct Liveness {
  HolmArena *arena;
  const HolmOp *root;
  HolmTable *is_live;
  HolmOpList new_ops;  // Live, and not followed yet.
  HolmValueList used_values;
};

bool liveness_has_op(Liveness *liveness, const HolmOp *op) {
  return *(bool *)holm_table_op(liveness->is_live, op);
}

bool liveness_has_lane(Liveness *liveness, const HolmValue *lane) {
  return *(bool *)holm_table_value(liveness->is_live, lane);
}

static void keep_op(Liveness *liveness, HolmOp *op) {
  bool *is_live = holm_table_op(liveness->is_live, op);
  if (*is_live) return;
  *is_live = true;
  HOLM_PUSH(liveness->arena, &liveness->new_ops, op);
}

static void follow_value(Liveness *liveness, HolmValue *value) {
  if (holm_value_op(value)) keep_op(liveness, holm_value_op(value));
  const HolmValue *lane = lane_of_value(value);
  if (!lane || liveness_has_lane(liveness, lane)) return;
  *(bool *)holm_table_value(liveness->is_live, lane) = true;
  lane_collect_inputs(liveness->arena, lane, &liveness->used_values);
}

static void follow_op(Liveness *liveness, const HolmOp *op) {
  if (op != liveness->root) keep_op(liveness, holm_op_parent(op));
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i)) {
      if (holm_block_last(block)) keep_op(liveness, holm_block_last(block));
    }
  }
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (!lane_of_operand(op, i)) follow_value(liveness, holm_op_operand(op, i));
  }
}

static void follow_all(Liveness *liveness) {
  while (liveness->new_ops.size || liveness->used_values.size) {
    if (liveness->new_ops.size) {
      follow_op(liveness, HOLM_POP(&liveness->new_ops));
    } else {
      follow_value(liveness, HOLM_POP(&liveness->used_values));
    }
  }
}

Liveness *liveness_compute(HolmArena *arena, const HolmEffects *effects,
                           HolmOp *root) {
  Liveness *liveness = HOLM_NEW(arena, Liveness, 1);
  liveness->arena = arena;
  liveness->root = root;
  liveness->is_live = holm_table_create(arena, sizeof(bool));
  HOLM_WALK_PRE (op, root) {
    if (liveness_has_op(liveness, op)) continue;
    if (op == root || holm_op_has_trait(op, HOLM_TRAIT_ISOLATED) ||
        holm_op_is(op, HOLM_TF_WHILE_REGION) ||
        !holm_effects_is_removable(effects, op)) {
      keep_op(liveness, op);
      follow_all(liveness);
    }
  }
  return liveness;
}
