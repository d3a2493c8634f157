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

#include "holm/dialects/func.h"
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

#define QUESTION "tf.VarIsInitializedOp"

static size_t count_ops(HolmOp *module, const char *name) {
  size_t count = 0;
  HOLM_WALK (op, module) count += holm_op_is(op, name);
  return count;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmStr name = holm_pass_string(pass, "function");
  HolmOp *entry =
      holm_symbols_lookup(holm_symbols_create(holm_pass_arena(pass)), module,
                          holm_attr_string(holm_op_context(module), name));
  if (name.size && (!holm_op_is(entry, HOLM_FUNC) || !holm_func_body(entry) ||
                    holm_block_next(holm_func_body(entry))))
    return holm_op_error(module, "has no function @%s of one block", name.data);
  if (!name.size && !count_ops(module, HOLM_TF_DEVICE_CLUSTER)) return true;
  size_t num_questions = count_ops(module, QUESTION);
  Program *program = program_create(pass);
  if (program && name.size) program->entry = entry;
  if (!program || !clean_up(program, module) ||
      !traverse(program, module, lift))
    return false;
  // One that is answered may have been the last use of a handle.
  if (num_questions && count_ops(module, QUESTION) < num_questions)
    holm_pass_repeat(pass);
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {"function", HOLM_OPTION_STRING, "",
     "Lift them into this function from what it runs, and leave the clusters"}};

HOLM_PASS_PLUGIN(.name = "tf-resource-op-lifting",
                 .summary =
                     "Move variable reads and assignments out of "
                     "device clusters",
                 .anchor = HOLM_MODULE,
                 .needs = "dialect:tf dialect:tf_device analysis:" HOLM_CALLS
                          " analysis:" HOLM_ALIASES,
                 .liberties = HOLM_LIBERTY_REWRITES_ACCESSES, .run = run,
                 .options = HOLM_ROWS(OPTIONS));
