// Running a pipeline.

#include "core/pass/pass.h"
#include "holm/dialect.h"
#include "holm/ir.h"
#include "holm/verify.h"

static bool matches(const HolmOp *op, const HolmAnchor *anchor) {
  return strcmp(anchor->op_name, HOLM_ANY_ANCHOR) == 0
             ? holm_op_has_trait(op, HOLM_TRAIT_ISOLATED)
             : holm_op_is(op, anchor->op_name);
}

static HolmOpList find_targets(HolmArena *arena, HolmOp *module,
                               const HolmAnchor *anchor) {
  HolmOpList targets = {0};
  if (!anchor) {
    HOLM_PUSH(arena, &targets, module);
    return targets;
  }
  HolmOpList parents = find_targets(arena, module, anchor->outer);
  for (size_t i = 0; i < parents.size; i++) {
    for (size_t j = 0; j < holm_op_num_regions(parents.data[i]); j++) {
      HOLM_FOR_BLOCKS (block, holm_op_region(parents.data[i], j)) {
        HOLM_FOR_OPS (op, block) {
          if (matches(op, anchor)) HOLM_PUSH(arena, &targets, op);
        }
      }
    }
  }
  return targets;
}

static bool run_on(HolmPass *pass, HolmOp *op) {
  HolmContext *context = pass->pipeline->context;
  uint64_t errors_before = context->num_errors;
  if (!holm_instruments_notify(pass, HOLM_PASS_BEFORE_OP, op)) return false;
  bool ok = pass->def->run(pass, op);
  holm_arena_reset(pass->pipeline->scratch);
  if (ok) return holm_instruments_notify(pass, HOLM_PASS_AFTER_OP, op);
  if (context->num_errors == errors_before) {
    holm_op_error(op, "made the pass '%s' fail, which gave no reason",
                  pass->def->name);
  }
  return false;
}

// A failure on one op does not stop the others, so that one run shows all.
static bool run_pass(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_arena_create();
  HolmOpList targets = find_targets(arena, module, pass->anchor);
  bool ok = true;
  for (size_t i = 0; i < targets.size; i++) ok &= run_on(pass, targets.data[i]);
  holm_arena_destroy(arena);
  return ok && holm_instruments_notify(pass, HOLM_PASS_FINISHED, module);
}

static bool verify_after(const HolmPass *pass, const HolmOp *module) {
  if (holm_verify(module)) return true;
  holm_report(pass->pipeline->context, HOLM_SEVERITY_NOTE, holm_loc_unknown(),
              "the IR was invalid after the pass '%s'", pass->def->name);
  return false;
}

bool holm_pipeline_run(HolmPipeline *pipeline, HolmOp *module) {
  const HolmContext *context = pipeline->context;
  pipeline->analyses.module = module;
  uint64_t verified_epoch = context->epoch;
  bool ok = holm_instruments_start(pipeline, module);
  for (size_t i = 0; ok && i < pipeline->passes.size; i++) {
    HolmPass *pass = pipeline->passes.data[i];
    pass->first_epoch = context->epoch;
    ok = holm_instruments_notify(pass, HOLM_PASS_STARTED, module) &&
         run_pass(pass, module);
    if (holm_pass_has_changed_ir(pass))
      holm_analyses_clear(&pipeline->analyses);

    bool is_due = pipeline->verifies_each || pipeline->instruments.size ||
                  i + 1 == pipeline->passes.size;
    if (ok && is_due && context->epoch != verified_epoch) {
      ok = verify_after(pass, module);
      verified_epoch = context->epoch;
    }
    ok = ok && holm_instruments_notify(pass, HOLM_PASS_VERIFIED, module);
    if (!ok) holm_instruments_notify(pass, HOLM_PASS_FAILED, module);
  }
  ok = holm_instruments_finish(pipeline, module, ok);
  holm_analyses_clear(&pipeline->analyses);
  return ok;
}
