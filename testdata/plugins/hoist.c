// --hoist moves what is the same in each round out of every loop, of any
// dialect and in any form.

#include "holm/sdk/hoist.h"

// A lookup with a bad index fails, so it must not run if the loop does not.
static bool cannot_fail(const HolmOp *op) {
  return !holm_op_is(op, "tf.GatherV2");
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmHoister *hoister = holm_hoister_create(pass, module);
  if (!hoister) return false;
  HOLM_WALK (op, module) holm_hoist(hoister, op, cannot_fail);
  return true;
}

HOLM_PASS_PLUGIN(.name = "hoist", .summary = "Hoist loop-invariant ops",
                 .anchor = HOLM_MODULE, .needs = HOLM_HOISTER_NEEDS,
                 .run = run);
