// Removes the values that a tf.WhileRegion carries for nothing, with the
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

#include "holm/analyses/effects.h"
#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "plugins/passes/control_flow/remove_unused_while_results/bypass.h"
#include "plugins/passes/control_flow/remove_unused_while_results/invariants.h"
#include "plugins/passes/control_flow/remove_unused_while_results/liveness.h"
#include "plugins/passes/control_flow/remove_unused_while_results/sweep.h"

static size_t count_carried(HolmOpList loops) {
  size_t count = 0;
  for (size_t i = 0; i < loops.size; i++)
    count += holm_op_num_results(loops.data[i]);
  return count;
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList loops = {0};
  HOLM_WALK (op, func) {
    if (holm_op_is(op, HOLM_TF_WHILE_REGION)) HOLM_PUSH(arena, &loops, op);
  }
  if (!loops.size) return true;
  const HolmEffects *effects = holm_effects_get(pass);
  if (!effects) return false;

  size_t carried_before = count_carried(loops);
  bypass_lanes(arena, find_invariants(arena, func));
  Liveness *liveness = liveness_compute(arena, effects, func);
  holm_pass_count(pass, "ops-erased", sweep_dead_lanes(arena, liveness, loops));
  holm_pass_count(pass, "values-removed",
                  carried_before - count_carried(loops));
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {"values-removed", "Loop-carried values that were removed"},
    {"ops-erased", "Ops that only served them"},
};

HOLM_PASS_PLUGIN(
        .name = "tf-remove-unused-while-results",
        .summary = "Remove dead and unchanging values from tf.WhileRegion",
        .anchor = HOLM_FUNC, .needs = "dialect:tf analysis:" HOLM_EFFECTS,
        .run = run, .statistics = HOLM_ROWS(STATISTICS));
