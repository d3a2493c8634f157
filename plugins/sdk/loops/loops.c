#include "holm/sdk/loops.h"

#include "holm/dialects/tf.h"
#include "plugins/sdk/loops/bypass.h"
#include "plugins/sdk/loops/invariants.h"
#include "plugins/sdk/loops/liveness.h"
#include "plugins/sdk/loops/reasons.h"
#include "plugins/sdk/loops/sweep.h"

HolmOpList holm_loops_collect(HolmArena *arena, HolmOp *root) {
  HolmOpList loops = {0};
  HOLM_WALK (op, root) {
    if (op != root && holm_op_is(op, HOLM_TF_WHILE_REGION))
      HOLM_PUSH(arena, &loops, op);
  }
  return loops;
}

static size_t count_carried(HolmOpList loops) {
  size_t count = 0;
  for (size_t i = 0; i < loops.size; i++)
    count += holm_op_num_results(loops.data[i]);
  return count;
}

HolmLoopSavings holm_loops_prune(HolmArena *arena, const HolmEffects *effects,
                                 HolmOp *root, HolmOpList loops,
                                 const HolmPass *pass) {
  size_t carried_before = count_carried(loops);
  HolmValueList invariants = holm_find_invariants(arena, root);
  holm_bypass_lanes(arena, invariants);
  bool explains = pass && holm_pass_is_explaining(pass);
  Liveness *liveness =
      holm_loop_liveness_compute(arena, effects, root, explains);
  if (explains) holm_explain_lanes(pass, effects, liveness, loops, invariants);
  size_t ops_erased = holm_sweep_dead_lanes(arena, liveness, loops);
  size_t carried = count_carried(loops);
  return (HolmLoopSavings){carried_before - carried, carried, ops_erased};
}
