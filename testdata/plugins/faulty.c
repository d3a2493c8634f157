// Passes that go wrong, for the pass manager to catch.

#include "holm/dialects/func.h"
#include "holm/plugin.h"

static bool drop_return(HolmPass *pass, HolmOp *func) {
  (void)pass;
  holm_op_erase(holm_block_terminator(holm_func_body(func)));
  return true;
}

static bool add_return(HolmPass *pass, HolmOp *func) {
  (void)pass;
  HolmOpSpec spec = holm_op_spec(HOLM_FUNC_RETURN, holm_op_loc(func));
  return holm_block_add_op(holm_func_body(func), &spec) != NULL;
}

static bool fail_silently(HolmPass *pass, HolmOp *func) {
  (void)pass;
  (void)func;
  return false;
}

static bool ask_in_vain(HolmPass *pass, HolmOp *module) {
  (void)module;
  return holm_analyses_get(holm_pass_analyses(pass), "absent.v1") != NULL;
}

static const HolmPassDef PASSES[] = {
    {.name = "drop-return", .anchor = HOLM_FUNC, .run = drop_return},
    {.name = "add-return", .anchor = HOLM_FUNC, .run = add_return},
    {.name = "fail-silently", .anchor = HOLM_FUNC, .run = fail_silently},
    {.name = "ask-in-vain", .run = ask_in_vain},
};

HOLM_PLUGIN(.name = "faulty", .passes = HOLM_ROWS(PASSES));
