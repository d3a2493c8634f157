// Makes each function take the variables that it opens as arguments:
//
//   @f() { %h = VarHandleOp "x" }    =>    @f(%h {tf.resource_name = "x"})

#include "holm/dialects/func.h"
#include "plugins/passes/variables/lib/globals.h"
#include "plugins/passes/variables/lib/promotion.h"

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  const HolmMap *is_called = globals_find_called(arena, module);
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (!holm_op_is(func, HOLM_FUNC) || !holm_func_body(func)) continue;
    if (!promotion_check_body(func)) return false;
    // Its callers would have nothing to pass.
    if (!holm_map_get(is_called, func)) promotion_add_arguments(arena, func);
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-promote-var-handles-to-args",
                 .summary =
                     "Make arguments of the variables that functions open",
                 .anchor = HOLM_MODULE, .needs = "dialect:func dialect:tf",
                 .liberties = HOLM_LIBERTY_REWRITES_EFFECTS, .run = run);
