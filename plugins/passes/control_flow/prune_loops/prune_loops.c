// Removes the values that loops carry for nothing, in whatever form the module
// holds them, and leaves it in that form:
//
//   %r:3 = While(%i, %x, %sum) @cond @body    %r:2 = While(%i, %x) @cond @body
//   return %r#1                               return %r#1
//                                         =>
//   @body(%i, %x, %sum):                      @body(%i, %x):
//     return %i + 1, tanh(%x), %sum + %x        return %i + 1, tanh(%x)
//
// The whole module is judged at once, so that a value is followed through
// nested loops, branches and calls. A loop first gets its own copy of each
// function that it shares. Copies that turn out alike are merged again.

#include "holm/dialects/tf_executor.h"
#include "plugins/passes/control_flow/prune_loops/pruner.h"

#define VALUES_REMOVED "values-removed"
#define FUNCTIONS_COPIED "functions-copied"

typedef struct Loss {
  const char *remark;
  size_t num_values_before;
  HolmNameList reasons;
} Loss;

static bool has_loops(HolmOp *module) {
  HOLM_WALK (op, module) {
    if (holm_flow_is_loop(op) || holm_op_is(op, HOLM_TF_EXECUTOR_LOOP_COND))
      return true;
  }
  return false;
}

// An island that wraps an op must go on yielding exactly that op's results.
static void add_island(HolmWebs *webs, const HolmOp *island, const HolmOp *op) {
  HolmOp *yield = holm_tf_executor_terminator(island);
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    HolmValue *inner = holm_op_result(op, i);
    if (!holm_web_of_value(webs, inner)) continue;
    holm_webs_add_edge(webs, (HolmFlowEdge){yield, i, inner});
    holm_webs_add_edge(webs,
                       (HolmFlowEdge){yield, i, holm_op_result(island, i)});
  }
}

// What such a function returns goes nowhere, and so is a web by itself.
static void add_whole_graph(HolmWebs *webs, const HolmOp *func) {
  HolmOp *end = holm_block_last(holm_func_body(func));
  if (!holm_op_is(end, HOLM_FUNC_RETURN)) return;
  for (size_t i = 0; i < holm_op_num_operands(end); i++)
    holm_webs_add_edge(webs, (HolmFlowEdge){end, i, NULL});
}

static HolmWebs *find_webs(const Pruner *pruner) {
  HolmWebs *webs = holm_webs_create(pruner->arena, 0);
  HOLM_WALK (op, pruner->module) {
    const HolmOp *wrapped = holm_tf_executor_wrapped_op(op);
    if (wrapped) {
      add_island(webs, op, wrapped);
    } else if (holm_flow_is_editable(pruner->symbols, op)) {
      holm_webs_add_op(webs, pruner->symbols, op);
    } else if (holm_op_is(op, HOLM_FUNC) && holm_tf_executor_graph_of(op) &&
               holm_op_attr(op, HOLM_TF_WHOLE_GRAPH_ATTR)) {
      add_whole_graph(webs, op);
    }
  }
  return webs;
}

static HolmTable *record_losses(const Pruner *pruner) {
  HolmTable *losses = holm_table_create(pruner->arena, sizeof(Loss));
  for (size_t i = 0; i < pruner->loops.size; i++) {
    const HolmOp *loop = pruner->loops.data[i];
    Loss *loss = holm_table_op(losses, loop);
    loss->num_values_before = holm_op_num_results(loop);
    if (fate_of(pruner, loop)->erased_results)
      loss->remark = describe_loss(pruner, loop);
    if (holm_pass_is_explaining(pruner->pass))
      loss->reasons = explain_values(pruner, loop);
  }
  return losses;
}

// A function that loses its last caller is judged anew.
static bool erases_calls(const HolmSweep *sweep) {
  for (size_t i = 0; i < sweep->erased_ops.size; i++) {
    HOLM_WALK (op, sweep->erased_ops.data[i]) {
      if (holm_op_has_symbol_refs(op)) return true;
    }
  }
  return false;
}

static void report(const Pruner *pruner, HolmTable *losses, bool is_final) {
  HOLM_WALK_PRE (op, pruner->module) {
    const Loss *loss = holm_flow_is_loop(op) ? holm_table_op(losses, op) : NULL;
    if (loss && loss->remark) {
      holm_report(holm_op_context(op), HOLM_SEVERITY_REMARK, holm_op_loc(op),
                  "%s", loss->remark);
      holm_pass_add_statistic(
          pruner->pass, VALUES_REMOVED,
          loss->num_values_before - holm_op_num_results(op));
    }
    for (size_t i = 0; loss && i < loss->reasons.size; i++)
      holm_pass_explain(pruner->pass, holm_op_loc(op), "%s",
                        loss->reasons.data[i]);
    if (is_final) explain_kept_values(pruner, op);
  }
}

static bool run(HolmPass *pass, HolmOp *module) {
  if (!has_loops(module)) {
    holm_pass_explain(pass, holm_op_loc(module), "there is no loop");
    return true;
  }
  const HolmCalls *calls = holm_calls_get(holm_pass_analyses(pass));
  const HolmEffects *effects =
      calls ? holm_effects_get(holm_pass_analyses(pass)) : NULL;
  if (!effects) return false;
  HolmArena *arena = holm_pass_arena(pass);
  Pruner pruner = {.pass = pass,
                   .arena = arena,
                   .module = module,
                   .effects = effects,
                   .symbols = calls->symbols,
                   .sharing = holm_sharing_create(arena, calls, module)};
  copy_shared_functions(&pruner);
  pruner.webs = find_webs(&pruner);
  pruner.liveness =
      holm_liveness_create(pruner.webs, module, HOLM_LIVENESS_IGNORES_ORDER);
  if (!keep_roots(&pruner)) return false;

  pruner.sweep = holm_sweep_plan(pruner.liveness, pruner.loops);
  HolmTable *losses = record_losses(&pruner);
  note_losses_of_copies(&pruner);
  preserve_order(&pruner);
  bool repeats = erases_calls(&pruner.sweep);
  if (repeats) holm_pass_repeat(pass);
  holm_sweep_apply(&pruner.sweep);
  holm_pass_add_statistic(pass, FUNCTIONS_COPIED, merge_copies(&pruner));
  report(&pruner, losses, !repeats);
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {FETCH_OPTION, HOLM_OPTION_LIST, NULL,
     "The only nodes that callers fetch, besides those that the model names"},
    {SIGNATURES_ONLY_OPTION, HOLM_OPTION_BOOL, NULL,
     "Callers fetch only the nodes that the model names"},
    {GRADIENTS_OPTION, HOLM_OPTION_BOOL, "true",
     "Keep the counter and the limit that the gradient of a loop reads"},
};

static const HolmStatisticDef STATISTICS[] = {
    {VALUES_REMOVED, "Loop-carried values that were removed"},
    {FUNCTIONS_COPIED, "Shared functions that a loop got its own copy of"},
};

HOLM_PASS_PLUGIN(.name = "prune-loops",
                 .summary = "Remove dead values from loops of any form",
                 .anchor = HOLM_MODULE,
                 .needs =
                     "dialect:func dialect:tf dialect:tf_executor "
                     "analysis:" HOLM_CALLS " analysis:" HOLM_EFFECTS,
                 .run = run, .options = HOLM_ROWS(OPTIONS),
                 .statistics = HOLM_ROWS(STATISTICS));
