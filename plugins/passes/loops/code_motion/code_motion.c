// Moves what a loop computes in every round alike to before it:
//
//   while (%i) { %t = Transpose(%w); ... }   =>   %t = Transpose(%w)
//                                                 while (%i) { ... }
//
// The loop may have no round, so an op that can fail stays inside.

#include "holm/interfaces/control_flow.h"
#include "holm/sdk/hoist.h"

static bool run(HolmPass *pass, HolmOp *root) {
  HolmHoister *hoister = holm_hoister_create(pass, root);
  if (!hoister) return false;
  HOLM_WALK (op, root) {
    bool has_callees = holm_flow_has_callees(op);
    size_t count = holm_hoist(hoister, op, holm_op_is_speculatable);
    holm_pass_add_statistic(pass, "ops-hoisted", count);
    // The loop around this one may be in a function that came earlier.
    if (count && has_callees) holm_pass_repeat(pass);
  }
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {"ops-hoisted", "Ops that moved out of a loop"},
};

HOLM_PASS_PLUGIN(
        .name = "loop-invariant-code-motion",
        .summary = "Move what each round of a loop repeats to before it",
        .needs = HOLM_HOISTER_NEEDS, .liberties = HOLM_LIBERTY_REPLACES_VALUES,
        .run = run, .statistics = HOLM_ROWS(STATISTICS));
