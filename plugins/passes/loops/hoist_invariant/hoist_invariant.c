// Loop-invariant code motion that also takes the reads of variables which the
// loop does not write:
//
//   while (%i) { %w = Read(%v); %t = Neg(%w); ... }
//     =>   %w = Read(%v); %t = Neg(%w); while (%i) { ... }

#include "holm/dialects/tf_type.h"
#include "holm/sdk/hoist.h"
#include "holm/sdk/nodes.h"

static bool takes_handle(const HolmOp *func) {
  HolmTypeList inputs = holm_type_inputs(holm_func_type(func));
  for (size_t i = 0; i < inputs.size; i++) {
    if (holm_tf_type_is_resource(inputs.data[i])) return true;
  }
  return false;
}

// A model may leave a variable without a value when the loop has no round.
static bool accepts(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_READ_VARIABLE) ? !holm_node_is_named(op)
                                               : holm_op_is_speculatable(op);
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmHoister *hoister = holm_hoister_create(pass, func);
  if (!hoister) return false;
  // A caller that holds a handle may write while the loop runs.
  if (!takes_handle(func)) holm_hoister_include_reads(hoister);
  HOLM_WALK (op, func) {
    holm_pass_add_statistic(pass, "ops-hoisted",
                            holm_hoist(hoister, op, accepts));
  }
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {"ops-hoisted", "Ops that moved out of a loop"},
};

HOLM_PASS_PLUGIN(
        .name = "tf-hoist-loop-invariant",
        .summary = "Move invariant ops and reads out of loops with regions",
        .anchor = HOLM_FUNC, .needs = "dialect:func " HOLM_HOISTER_NEEDS,
        .liberties = HOLM_LIBERTY_REWRITES_ACCESSES, .run = run,
        .statistics = HOLM_ROWS(STATISTICS));
