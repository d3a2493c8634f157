// Lets every function be inlined:
//
//   func @f() attributes {tf._noinline = true}    =>    func @f()

#include "holm/dialects/func.h"

static bool run(HolmPass *pass, HolmOp *func) {
  (void)pass;
  holm_op_set_attr(func, "tf._noinline", NULL);
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-strip-noinline-attribute",
                 .summary =
                     "Remove the mark that keeps a function from being inlined",
                 .anchor = HOLM_FUNC, .needs = "dialect:func", .run = run);
