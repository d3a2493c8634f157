// Keeps an unplaced tf.Split with the op that feeds it, so that the parts cross
// between devices and the whole does not:
//
//   %x = island wraps Input {_class = c}        %x = ...
//   island wraps Split(%axis, %x)          =>   island wraps Split {_class = c}

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"

#define COLOCATION "_class"
#define SPLITS_COLOCATED "splits-colocated"

// Accepts NULL.
static const HolmAttr *colocation_of(const HolmOp *op) {
  const HolmAttr *groups = op ? holm_op_attr(op, COLOCATION) : NULL;
  return holm_attr_kind(groups) == HOLM_ATTR_ARRAY ? groups : NULL;
}

// The op that defines what an island gives as `value`, or NULL.
static const HolmOp *op_behind(const HolmValue *value) {
  const HolmOp *island = holm_value_op(value);
  if (!holm_op_is(island, HOLM_TF_EXECUTOR_ISLAND) ||
      holm_tf_executor_is_control(value))
    return NULL;
  const HolmOp *yield = holm_tf_executor_terminator(island);
  return holm_value_op(holm_op_operand(yield, holm_value_index(value)));
}

static bool is_unplaced_split(const HolmOp *op) {
  return holm_op_is(op, "tf.Split") && !holm_tf_device_of(op).size &&
         !colocation_of(op);
}

static bool run(HolmPass *pass, HolmOp *func) {
  // In program order, so that a Split can inherit from an earlier one.
  HOLM_WALK (op, func) {
    if (!is_unplaced_split(op)) continue;
    const HolmAttr *groups = NULL;
    for (size_t i = 0; !groups && i < holm_op_num_operands(op); i++)
      groups = colocation_of(op_behind(holm_op_operand(op, i)));
    if (!groups) continue;
    holm_op_set_attr(op, COLOCATION, groups);
    holm_pass_add_statistic(pass, SPLITS_COLOCATED, 1);
  }
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {SPLITS_COLOCATED, "Splits that took the colocation of a producer"},
};

HOLM_PASS_PLUGIN(.name = "tf-tpu-colocate-splits",
                 .summary = "Colocate each unplaced tf.Split with its producer",
                 .anchor = HOLM_FUNC, .is_thread_safe = true,
                 .needs = "dialect:func dialect:tf dialect:tf_executor",
                 .run = run, .statistics = HOLM_ROWS(STATISTICS));
