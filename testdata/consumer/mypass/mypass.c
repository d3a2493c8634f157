// Notes on each function how many ops it has, itself included.

#include "holm/dialects/func.h"
#include "holm/plugin.h"

static bool run(HolmPass *pass, HolmOp *func) {
  (void)pass;
  int64_t count = 0;
  HOLM_WALK (op, func) count++;
  holm_op_set_attr(func, "mypass.num_ops",
                   holm_attr_i64(holm_op_context(func), count));
  return true;
}

HOLM_PASS_PLUGIN(.name = "mypass", .summary = "Count each function's ops",
                 .anchor = HOLM_FUNC, .needs = "dialect:func", .run = run);
