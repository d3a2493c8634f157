// Checks that clustering for XLA can start at the entry functions: none calls
// another, and none is to be compiled as a whole.

#include "plugins/passes/bridge/lib/programs.h"

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmSymbols *symbols = holm_symbols_create(arena);
  HolmMap *seen = holm_map_create(arena);
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (!is_entry_function(func)) continue;
    if (holm_op_attr(func, HOLM_TF_COMPILE_DEVICE_TYPE_ATTR))
      return holm_op_error(func,
                           "is an entry, so only a call in it can be compiled");
    HolmOpList callees = {0};
    collect_callees(arena, symbols, func, seen, &callees);
    for (size_t i = 0; i < callees.size; i++) {
      if (is_entry_function(callees.data[i]))
        return holm_op_error(
            func, "calls @%s, which is an entry too",
            holm_attr_as_str(holm_symbol_name(callees.data[i])).data);
    }
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-xla-validate-inputs",
                 .summary =
                     "Check the entry functions before clustering for XLA",
                 .anchor = HOLM_MODULE, .run = run);
