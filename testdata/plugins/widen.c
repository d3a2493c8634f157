// --widen gives the op marked `_wide` its function's first argument as one more
// input, which comes out again as one more result. With `undo` it then drops
// both.

#include "holm/dialects/func.h"
#include "holm/interfaces/control_flow.h"

static HolmOp *pass_through(HolmArena *arena, HolmSymbols *symbols, HolmOp *op,
                            HolmValue *value) {
  size_t input = holm_flow_inputs(op).count;
  op = holm_flow_add_inputs(arena, symbols, op, (HolmValueList){&value, 1, 0});
  if (holm_flow_is_loop(op)) return op;
  HolmValueList yielded = {0};
  for (size_t i = 0; i < holm_flow_num_bodies(op); i++)
    HOLM_PUSH(arena, &yielded,
              holm_flow_arg(op, holm_flow_block(symbols, op, i), input));
  return holm_flow_add_results(arena, symbols, op, yielded);
}

static const bool *last_of(HolmArena *arena, size_t count) {
  bool *flags = HOLM_NEW(arena, bool, count);
  flags[count - 1] = true;
  return flags;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmSymbols *symbols = holm_symbols_create(arena);
  HOLM_WALK (op, module) {
    if (!holm_op_attr(op, "_wide") || !holm_flow_is_editable(symbols, op))
      continue;
    HolmOp *wide =
        pass_through(arena, symbols, op, holm_block_arg(holm_op_block(op), 0));
    if (holm_pass_bool(pass, "undo"))
      holm_flow_drop(arena, symbols, wide,
                     last_of(arena, holm_flow_inputs(wide).count),
                     last_of(arena, holm_flow_num_results(wide)));
  }
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {"undo", HOLM_OPTION_BOOL, NULL, "Drop the new values again"}};

HOLM_PASS_PLUGIN(.name = "widen", .summary = "Pass a value through an op",
                 .anchor = HOLM_MODULE, .run = run,
                 .options = HOLM_ROWS(OPTIONS));
