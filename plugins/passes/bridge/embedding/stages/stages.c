// Cuts each round of a training loop into stages: the host's work, the lookups
// of embeddings, the dense model, and the updates of the tables. Each of the
// last three becomes a TPU program. They run in sequence, or in a pipeline, so
// that SparseCore works on other rounds while TensorCore runs the dense model.

#include "plugins/passes/bridge/embedding/stages/stages.h"

// The stages of several rounds share a variable only through one packed input.
static bool check_variables(HolmArena *arena, HolmOp *func) {
  HolmOpList inputs = holm_ops_named(arena, func, TPU_REPLICATED_INPUT);
  for (size_t i = 0; i < inputs.size; i++) {
    const HolmOp *op = inputs.data[i];
    if (holm_op_num_operands(op) != 1) continue;
    const HolmValue *handle = holm_op_operand(op, 0);
    if (!holm_tf_is_handle(handle) || holm_value_op(handle) ||
        holm_block_parent(holm_value_block(handle)) != func ||
        !holm_func_arg_attr(func, holm_value_index(handle),
                            "tf._composite_device"))
      continue;
    if (!has_flag(op, "is_packed"))
      return holm_op_error(
          op, "takes a variable of all replicas, so it must be packed");
    HOLM_FOR_USES (use, handle) {
      if (holm_use_op(use) != op &&
          holm_op_is(holm_use_op(use), TPU_REPLICATED_INPUT))
        return holm_op_error(
            op, "must be the only replicated input of its variable");
    }
  }
  return true;
}

static bool cut_all(HolmPass *pass, HolmOp *module, bool overlaps) {
  static const char *const NAMES[2][NUM_STAGES] = {
      {"_func_non_tpu", "_func_sc_forward", "_func_core_tpu",
       "_func_sc_backward"},
      {"non_tpu", "start_step_0", "core_tpu", "finish_step_nm2"}};
  HolmArena *arena = holm_pass_arena(pass);
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (!has_stages(func)) continue;
    Step step;
    if ((overlaps && !check_variables(arena, func)) ||
        !step_read(pass, holm_symbols_create(arena), func, &step))
      return false;
    step_cut(&step, NAMES[overlaps]);
    if (!overlaps) continue;
    const char *why = pipelining_obstacle(&step);
    if (why) {
      holm_pass_explain(pass, holm_op_loc(step.loop),
                        "runs its stages in sequence: %s", why);
      continue;
    }
    step_pipeline(&step);
    if (!holm_symbol_is_public(func)) holm_op_erase(func);
  }
  return true;
}

static bool pipeline(HolmPass *pass, HolmOp *module) {
  return cut_all(pass, module, true);
}

static bool sequence(HolmPass *pass, HolmOp *module) {
  return cut_all(pass, module, false);
}

static const HolmPassDef PASSES[] = {
    {.name = "tf-embedding-pipelining",
     .summary =
         "Overlap a loop's embedding lookups and updates with its dense model",
     .anchor = HOLM_MODULE,
     .needs = BRIDGE_NEEDS,
     .run = pipeline,
     .liberties = HOLM_LIBERTY_REWRITES_EFFECTS},
    {.name = "tf-embedding-sequencing",
     .summary = "Make them separate programs that run in sequence",
     .anchor = HOLM_MODULE,
     .needs = BRIDGE_NEEDS,
     .run = sequence,
     .liberties = HOLM_LIBERTY_REWRITES_EFFECTS},
};

HOLM_PLUGIN(.passes = HOLM_ROWS(PASSES));
