// Running a pipeline.

#include "core/pass/pass.h"
#include "holm/dialect.h"
#include "holm/ir.h"
#include "holm/verify.h"

static void notify(const HolmPass *pass, HolmPassEvent event,
                   const HolmOp *op) {
  const HolmPipeline *pipeline = pass->pipeline;
  for (size_t i = 0; i < pipeline->observers.size; i++) {
    const HolmObserver *observer = &pipeline->observers.data[i];
    observer->notify(observer->user, event, pass, op);
  }
}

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
  notify(pass, HOLM_PASS_BEFORE_OP, op);
  bool ok = pass->def->run(pass, op);
  holm_arena_reset(pass->pipeline->scratch);
  if (ok) {
    notify(pass, HOLM_PASS_AFTER_OP, op);
  } else if (context->num_errors == errors_before) {
    holm_op_error(op, "made the pass '%s' fail, which gave no reason",
                  pass->def->name);
  }
  return ok;
}

// A failure on one op does not stop the others, so that one run shows all.
static bool run_pass(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_arena_create();
  HolmOpList targets = find_targets(arena, module, pass->anchor);
  notify(pass, HOLM_PASS_STARTED, module);
  bool ok = true;
  for (size_t i = 0; i < targets.size; i++) ok &= run_on(pass, targets.data[i]);
  if (ok) notify(pass, HOLM_PASS_FINISHED, module);
  holm_arena_destroy(arena);
  return ok;
}

static bool verify_after(const HolmPass *pass, const HolmOp *module) {
  if (holm_verify(module)) return true;
  holm_report(pass->pipeline->context, HOLM_NOTE, holm_loc_unknown(),
              "the IR was invalid after the pass '%s'", pass->def->name);
  return false;
}

bool holm_pipeline_run(HolmPipeline *pipeline, HolmOp *module) {
  const HolmContext *context = pipeline->context;
  pipeline->analyses.module = module;
  uint64_t verified_epoch = context->epoch;
  bool ok = true;
  for (size_t i = 0; ok && i < pipeline->passes.size; i++) {
    HolmPass *pass = pipeline->passes.data[i];
    uint64_t epoch_before = context->epoch;
    ok = run_pass(pass, module);
    if (context->epoch != epoch_before)
      holm_analyses_clear(&pipeline->analyses);

    bool is_due = pipeline->verifies_each || i + 1 == pipeline->passes.size;
    if (ok && is_due && context->epoch != verified_epoch) {
      ok = verify_after(pass, module);
      verified_epoch = context->epoch;
    }
    if (ok) notify(pass, HOLM_PASS_VERIFIED, module);
  }
  holm_analyses_clear(&pipeline->analyses);
  return ok;
}
