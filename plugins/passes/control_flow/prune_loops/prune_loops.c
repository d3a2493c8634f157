// Removes the values that loops carry for nothing, in whatever form the module
// holds them, and leaves it in that form:
//
//   %r:3 = While(%i, %x, %sum) @cond @body      %r:2 = While(%i, %x) @cond
//   @body return %r#1                                 return %r#1
//                                         =>
//   @body(%i, %x, %sum):                        @body(%i, %x):
//     return %i + 1, tanh(%x), %sum + %x          return %i + 1, tanh(%x)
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
} Loss;

static bool has_loops(HolmOp *module) {
  HOLM_WALK (op, module) {
    if (is_loop(op) || holm_op_is(op, HOLM_TF_EXECUTOR_LOOP_COND)) return true;
  }
  return false;
}

static HolmTable *record_losses(const Pruner *pruner) {
  HolmTable *losses = holm_table_create(pruner->arena, sizeof(Loss));
  for (size_t i = 0; i < pruner->loops.size; i++) {
    const HolmOp *loop = pruner->loops.data[i];
    if (!fate_of(pruner, loop)->erased_outputs) continue;
    *(Loss *)holm_table_op(losses, loop) =
        (Loss){describe_loss(pruner, loop), holm_op_num_results(loop)};
  }
  return losses;
}

static void report(const Pruner *pruner, HolmTable *losses) {
  HOLM_WALK_PRE (op, pruner->module) {
    const Loss *loss = is_loop(op) ? holm_table_op(losses, op) : NULL;
    if (loss && loss->remark) {
      holm_report(holm_op_context(op), HOLM_SEVERITY_REMARK, holm_op_loc(op),
                  "%s", loss->remark);
      holm_pass_add_statistic(
          pruner->pass, VALUES_REMOVED,
          loss->num_values_before - holm_op_num_results(op));
    }
    explain_kept_values(pruner, op);
  }
}

static bool run(HolmPass *pass, HolmOp *module) {
  if (!has_loops(module)) return true;
  HolmArena *arena = holm_pass_arena(pass);
  Pruner pruner = {.pass = pass,
                   .arena = arena,
                   .module = module,
                   .effects = holm_effects_get(holm_pass_analyses(pass)),
                   .functions = functions_index(arena, module),
                   .fates = holm_table_create(arena, sizeof(Fate))};
  if (!pruner.effects) return false;
  functions_unshare(pruner.functions);
  pruner.routes = routes_find(arena, pruner.functions, module);
  pruner.needs = needs_create(arena, pruner.routes, module);
  if (!keep_roots(&pruner)) return false;

  condemn_dead_routes(&pruner);
  HolmTable *losses = record_losses(&pruner);
  preserve_order(&pruner);
  erase_condemned(&pruner);
  holm_pass_add_statistic(pass, FUNCTIONS_COPIED,
                          functions_merge_copies(pruner.functions));
  report(&pruner, losses);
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
                     "analysis:" HOLM_EFFECTS,
                 .run = run, .options = HOLM_ROWS(OPTIONS),
                 .statistics = HOLM_ROWS(STATISTICS));
