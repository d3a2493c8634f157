// Removes the values that a loop with regions carries for nothing, with the
// computations that only served them:
//
//   %r:3 = while (%i, %sum, %step)          %r = while (%i)
//     cond: %i < 10                   =>      cond: %i < 10
//     body: %i + %step, tanh(%sum), %step     body: %i + %step
//   return %r#0                             return %r
//
// First each value that never changes, like %step, is replaced by what it
// started as. Then all that no effect, predicate or returned value depends on
// is dead. The loop itself always stays, since it might not end.

#include "holm/dialects/func.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/loops.h"

static void explain_other_loops(const HolmPass *pass, HolmOp *func) {
  HOLM_WALK_PRE (op, func) {
    if (!holm_flow_is_loop(op) || !holm_flow_has_callees(op)) continue;
    holm_pass_explain(pass, holm_op_loc(op),
                      "this loop is left alone: it has functions instead of "
                      "regions, which --prune-loops handles");
  }
}

static bool run(HolmPass *pass, HolmOp *func) {
  if (holm_pass_is_explaining(pass)) explain_other_loops(pass, func);
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList loops = holm_loops_collect(arena, func);
  if (!loops.size) return true;
  const HolmEffects *effects = holm_effects_get(holm_pass_analyses(pass));
  if (!effects) return false;

  HolmLoopSavings savings =
      holm_loops_prune(arena, effects, func, loops, false, pass);
  holm_pass_add_statistic(pass, "values-removed", savings.values_removed);
  holm_pass_add_statistic(pass, "ops-erased", savings.ops_erased);
  holm_pass_add_statistic(pass, "values-kept", savings.values_kept);
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {"values-removed", "Loop-carried values that were removed"},
    {"ops-erased", "Ops that only served them"},
    {"values-kept", "Loop-carried values that stay"},
};

HOLM_PASS_PLUGIN(
        .name = "tf-remove-unused-while-results",
        .summary = "Remove dead and unchanging values from tf.WhileRegion",
        .anchor = HOLM_FUNC, .needs = "dialect:tf analysis:" HOLM_EFFECTS,
        .run = run, .statistics = HOLM_ROWS(STATISTICS));
