// A pass that forgets a cast: it gives each tf.Less a result of its operand's
// type.

#include "holm/plugin.h"

static bool run(HolmPass *pass, HolmOp *root) {
  (void)pass;
  HOLM_WALK (op, root) {
    if (holm_op_is(op, "tf.Less"))
      holm_value_set_type(holm_op_result(op, 0), holm_op_operand_type(op, 0));
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "retype", .summary = "Makes tf.Less ill-typed",
                 .run = run);
