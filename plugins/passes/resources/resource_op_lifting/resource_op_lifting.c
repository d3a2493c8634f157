// Turns the variable accesses in each tf_device.cluster into reads before it
// and assignments after it:
//
//   cluster {                     x = read v
//     x = read v                  y = cluster {
//     assign v, f(x)        =>      return f(x)
//   }                             }
//                                 assign v, y
//
// Accesses move out one op at a time, from the innermost loop, conditional or
// callee to the cluster. A first traversal cleans up, so that a variable goes
// by one handle wherever that can be arranged.

#include "holm/dialects/tf_device.h"
#include "plugins/passes/resources/resource_op_lifting/cleanup.h"
#include "plugins/passes/resources/resource_op_lifting/forwarding.h"
#include "plugins/passes/resources/resource_op_lifting/functional.h"
#include "plugins/passes/resources/resource_op_lifting/regions.h"
#include "plugins/passes/resources/resource_op_lifting/summaries.h"
#include "plugins/passes/resources/resource_op_lifting/traversal.h"

static void simplify_blocks(Program *program, const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    forward_assignments(program, holm_op_body(op, i));
    erase_dead_variables(program, holm_op_body(op, i));
  }
}

static bool lift(Program *program, HolmOp *op, Reach reach) {
  if (!holm_op_num_regions(op))
    return reach != REACH_LIFTED || lift_from_callees(program, op);

  Function *function = function_of(program, op);
  if (reach == REACH_LIFTED) {
    simplify_blocks(program, op);
    if (!function) op = lift_from_regions(program, op);
  }
  if (function) {
    summarize_function(program, function);
  } else {
    summarize_regions(program, op);
  }
  return true;
}

static bool holds_cluster(HolmOp *module) {
  HOLM_WALK_PRE (op, module) {
    if (holm_op_is(op, HOLM_TF_DEVICE_CLUSTER)) return true;
  }
  return false;
}

static bool run(HolmPass *pass, HolmOp *module) {
  if (!holds_cluster(module)) return true;
  Program *program = program_create(pass);
  return program && clean_up(program, module) &&
         traverse(program, module, lift);
}

HOLM_PASS_PLUGIN(.name = "tf-resource-op-lifting",
                 .summary =
                     "Move variable reads and assignments out of "
                     "device clusters",
                 .anchor = HOLM_MODULE,
                 .needs = "dialect:tf dialect:tf_device analysis:" HOLM_CALLS
                          " analysis:" HOLM_ALIASES,
                 .liberties = HOLM_LIBERTY_REWRITES_ACCESSES, .run = run);
