// Checks what the clustering half of the bridge leaves for the lowering half.

#include "plugins/passes/bridge/lib/ops.h"

static bool check_mark(const HolmOp *op) {
  return !holm_op_attr(op, HOST_ATTR) ||
         holm_op_error(op, "is still marked for outside compilation");
}

static bool check_marks(HolmPass *pass, HolmOp *func) {
  (void)pass;
  HOLM_WALK (op, func) {
    if (!check_mark(op)) return false;
  }
  return true;
}

static bool check_all(HolmPass *pass, HolmOp *func) {
  (void)pass;
  HOLM_WALK_PRE (op, func) {
    if (!holm_words_contain(holm_str("tf tf_device func builtin arith"),
                            holm_op_dialect(op)))
      return holm_op_error(op, "is of a dialect that the bridge cannot lower");
    if (!check_mark(op)) return false;
  }
  return true;
}

static const HolmPassDef PASSES[] = {
    {.name = "verify-clustering-pass",
     .summary = "Check that clustering has left only ops that can be lowered",
     .anchor = HOLM_FUNC,
     .run = check_all},
    {.name = "verify-no-outside-compilation-markers",
     .summary = "Check that no op is still marked for the host",
     .anchor = HOLM_FUNC,
     .run = check_marks},
};

HOLM_PLUGIN(.passes = HOLM_ROWS(PASSES));
