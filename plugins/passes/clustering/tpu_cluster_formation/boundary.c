// Taking the boundary ops out from between a value and its users.

#include "plugins/passes/clustering/tpu_cluster_formation/boundary.h"

#include "holm/sdk/casts.h"

void boundary_set_operand(HolmOp *user, size_t index, HolmValue *value) {
  if (!holm_cast_is_needless(user, index, holm_value_type(value)))
    value = holm_cast_to(user, value, holm_op_operand_type(user, index));
  holm_op_set_operand(user, index, value);
}

void boundary_replace_uses(HolmValue *old, HolmValue *value) {
  HOLM_FOR_USES (use, old)
    boundary_set_operand(holm_use_op(use), holm_use_index(use), value);
}

void boundary_bypass(HolmOp *op) {
  boundary_replace_uses(holm_op_result(op, 0), holm_op_operand(op, 0));
  holm_op_erase(op);
}

static const HolmUse *any_use(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    const HolmUse *use = holm_value_first_use(holm_op_result(op, i));
    if (use) return use;
  }
  return NULL;
}

static bool passes_one_value(const HolmOp *op) {
  return holm_op_num_operands(op) == 1 && holm_op_num_results(op) == 1 &&
         holm_op_operand(op, 0) != holm_op_result(op, 0);
}

bool boundary_erase_all(HolmArena *arena, HolmOp *func) {
  HolmOpList rest = {0};
  HOLM_WALK (op, func) {
    if (!holm_op_is(op, REPLICATED_INPUT) && !holm_op_is(op, REPLICATED_OUTPUT))
      continue;
    if (passes_one_value(op)) {
      boundary_bypass(op);
    } else {
      HOLM_PUSH(arena, &rest, op);
    }
  }

  // Users first, as one may be all that keeps another.
  while (rest.size) {
    HolmOp *op = HOLM_POP(&rest);
    const HolmUse *use = any_use(op);
    if (use) {
      return holm_op_error(op,
                           "is still operand #%zu of '%s'; it may only stand "
                           "at the boundary of a replicated cluster",
                           holm_use_index(use),
                           holm_op_name(holm_use_op(use)).data);
    }
    holm_op_erase(op);
  }
  return true;
}
