// Chains the ops of a function whose order matters, so that no later pass and
// no delegate can swap them:
//
//   assign(%v, %x)            %c     = tfl.control_node controls assign(%v, %x)
//   %y = add(%x, %x)    =>    %y     = add(%x, %x)
//   %z = read(%v)             %z, %d = tfl.control_node(%c) controls read(%v)
//
// An op in a region is not pinned itself; the op around it is.

#include "holm/analyses/effects.h"
#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tfl.h"

static bool touches_handle(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (holm_tf_is_handle(holm_op_operand(op, i))) return true;
  }
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (holm_tf_is_handle(holm_op_result(op, i))) return true;
  }
  return false;
}

// TensorFlow pins these whatever they do, and so does Holm.
static bool is_pinned_by_convention(HolmOp *op) {
  HOLM_WALK_PRE (inner, op) {
    if (touches_handle(inner) || holm_op_is(inner, HOLM_TF_IF) ||
        holm_op_is(inner, HOLM_TFL_IF) || holm_op_is(inner, HOLM_TFL_WHILE) ||
        holm_op_is(inner, HOLM_TFL_CALL_ONCE))
      return true;
  }
  return false;
}

// An op without a definition that ends a block may be its terminator.
static bool must_be_pinned(const HolmEffects *effects, HolmOp *op) {
  return holm_op_next(op) &&
         (holm_effects_is_ordered(effects, op) || is_pinned_by_convention(op));
}

static bool check_can_be_pinned(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    const HolmType *type = holm_op_result_type(op, i);
    if (holm_type_is_tensor(type)) continue;
    return holm_op_error(op,
                         "must keep its place, but cannot be pinned: a control "
                         "node gives only tensors, and result #%zu is %s",
                         i, holm_type_text(type));
  }
  return true;
}

// Wraps `op` in a node that waits for `previous`, if that is not NULL. Returns
// the node's token.
static HolmValue *pin(HolmOp *op, HolmValue *previous,
                      const HolmType *token_type) {
  HolmWrapper node = {.name = HOLM_TFL_CONTROL_NODE,
                      .terminator = HOLM_TFL_YIELD,
                      .loc = holm_op_loc(op),
                      .operands = {&previous, previous != NULL, 0},
                      .token_type = token_type,
                      .returns_all = true};
  return holm_op_result(holm_ops_wrap((HolmOpList){&op, 1, 0}, op, &node),
                        holm_op_num_results(op));
}

static bool pin_block(HolmPass *pass, const HolmEffects *effects,
                      HolmBlock *block, const HolmType *token_type) {
  HolmValue *token = NULL;
  uint64_t count = 0;
  HOLM_FOR_OPS (op, block) {
    if (!must_be_pinned(effects, op)) continue;
    if (!check_can_be_pinned(op)) return false;
    token = pin(op, token, token_type);
    count++;
  }
  holm_pass_count(pass, "ops-pinned", count);
  return true;
}

static bool is_pinned_already(const HolmOp *func) {
  HOLM_FOR_BLOCKS (block, holm_op_region(func, 0)) {
    HOLM_FOR_OPS (op, block) {
      if (holm_op_is(op, HOLM_TFL_CONTROL_NODE)) return true;
    }
  }
  return false;
}

static bool run(HolmPass *pass, HolmOp *func) {
  if (is_pinned_already(func))
    return holm_op_error(
        func, "holds control nodes already, so it cannot be pinned again");
  const HolmEffects *effects = holm_effects_get(pass);
  const HolmType *token_type = holm_type_dialect(
      holm_op_context(func), holm_str(HOLM_TFL_CONTROL), (HolmAttrList){0});
  if (!effects || !token_type) return false;
  HOLM_FOR_BLOCKS (block, holm_op_region(func, 0)) {
    if (!pin_block(pass, effects, block, token_type)) return false;
  }
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {"ops-pinned", "Ops that were put in a control node"},
};

HOLM_PASS_PLUGIN(
        .name = "tfl-pin-ops-with-side-effects",
        .summary = "Chain ops with side effects through tfl.control_node",
        .anchor = HOLM_FUNC, .needs = "dialect:tfl analysis:" HOLM_EFFECTS,
        .run = run, .statistics = HOLM_ROWS(STATISTICS));
