// Running a pipeline.

#include "core/ir/compact.h"
#include "core/ir/handles.h"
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

bool holm_pass_call(HolmPass *pass, HolmOp *op) {
  HolmWorker *worker = holm_worker(pass->pipeline->context);
  const char *name = pass->def->name;
  uint64_t errors_before = worker->num_errors;
  const HolmBlock *home = HOLM_AT(op->block);
  const HolmOp *outer_anchor = worker->anchor;
  const HolmPass *outer_pass = worker->pass;
  worker->anchor = op;
  worker->pass = pass;
  bool ok = pass->def->run(pass, op);
  worker->anchor = outer_anchor;
  worker->pass = outer_pass;
  holm_arena_reset(holm_pass_arena(pass));

  if (worker->num_errors != errors_before) return false;
  if (HOLM_AT(op->block) != home)
    return holm_op_error(op, "was moved by the pass '%s', which ran on it",
                         name);
  return ok || holm_op_error(
                   op, "made the pass '%s' fail, which gave no reason", name);
}

const HolmOp *holm_context_anchor(HolmContext *context) {
  return holm_worker(context)->anchor;
}

static bool run_on(HolmPass *pass, HolmOp *op) {
  return holm_instruments_notify(pass, HOLM_PASS_BEFORE_OP, op) &&
         holm_pass_call(pass, op) &&
         holm_instruments_notify(pass, HOLM_PASS_AFTER_OP, op);
}

// A pass with nothing to run on may have the wrong anchor.
static bool check_idle_pass(HolmArena *arena, const HolmPass *pass,
                            HolmOp *module) {
  HolmContext *context = pass->pipeline->context;
  const char *name = pass->def->name;
  const char *user = holm_arena_format(arena, "the pass '%s' runs on", name);
  for (const HolmAnchor *step = pass->anchor; step; step = step->outer) {
    if (strcmp(step->op_name, HOLM_ANY_ANCHOR) != 0 &&
        !holm_context_check_op_name(context, step->op_name, user))
      return false;
  }
  // To pass over the functions of a nested module is no mistake.
  if (!pass->anchor || pass->anchor->outer) return true;
  HOLM_WALK_PRE (op, module) {
    if (matches(op, pass->anchor) &&
        !holm_op_has_trait(op, HOLM_TRAIT_ISOLATED))
      return holm_op_error(op,
                           "is the anchor of the pass '%s', which runs only on "
                           "ops that are directly in the module; anchor it on "
                           "a function, and walk that",
                           name);
  }
  return true;
}

// A failure on one op does not stop the others, so that one run shows all.
static bool run_in_turn(HolmArena *arena, HolmPass *pass, HolmOpList targets) {
  uint32_t *ids = HOLM_NEW(arena, uint32_t, targets.size);
  for (size_t i = 0; i < targets.size; i++) ids[i] = targets.data[i]->id;
  bool ok = true;
  for (size_t i = 0; i < targets.size; i++) {
    HOLM_CHECK_IN(pass->def->name, targets.data[i]->id == ids[i],
                  "a pass may not erase an op outside the one that it runs on");
    // A pass on a module may erase the functions that an analysis knows.
    if (i && holm_op_is(targets.data[i], HOLM_MODULE) &&
        holm_pass_has_changed_ir(pass))
      holm_analyses_clear(&pass->pipeline->analyses);
    ok &= run_on(pass, targets.data[i]);
  }
  return ok;
}

static bool run_once(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_arena_create();
  HolmOpList targets = find_targets(arena, module, pass->anchor);
  bool ok = !targets.size ? check_idle_pass(arena, pass, module)
            : holm_pass_can_fork(pass, targets)
                ? holm_pass_run_forked(pass, targets)
                : run_in_turn(arena, pass, targets);
  holm_arena_destroy(arena);
  return ok;
}

void holm_pass_repeat(HolmPass *pass) {
  __atomic_store_n(&pass->repeats, true, __ATOMIC_RELAXED);
}

static bool run_pass(HolmPass *pass, HolmOp *module) {
  enum { MOST_ROUNDS = 8 };
  for (size_t round = 1;; round++) {
    pass->repeats = false;
    if (!run_once(pass, module)) return false;
    if (!pass->repeats || round == MOST_ROUNDS) break;
    holm_analyses_clear(&pass->pipeline->analyses);
  }
  return holm_instruments_notify(pass, HOLM_PASS_FINISHED, module);
}

static bool verify_after(const HolmPass *pass, const HolmOp *module) {
  if (holm_verify(module)) return true;
  holm_report(pass->pipeline->context, HOLM_SEVERITY_NOTE, holm_loc_unknown(),
              "the IR was invalid after the pass '%s'", pass->def->name);
  return false;
}

// The IR was well typed before the pass `first`.
static bool check_types_after(const HolmPass *first, const HolmPass *last,
                              const HolmOp *module) {
  if (holm_check_types(module, HOLM_CHECK_STRICTLY)) return true;
  HolmContext *context = last->pipeline->context;
  if (first == last) {
    holm_report(context, HOLM_SEVERITY_NOTE, holm_loc_unknown(),
                "the IR was ill-typed after the pass '%s'", last->def->name);
  } else {
    holm_report(context, HOLM_SEVERITY_NOTE, holm_loc_unknown(),
                "the IR was ill-typed after the passes from '%s' to '%s'",
                first->def->name, last->def->name);
  }
  return false;
}

// An instrument may know ops from one pass to the next, or through a pass that
// runs a pipeline of its own. So may the caller, but not through a named
// pipeline, which is free to replace any.
static bool should_compact_after(const HolmPass *pass, size_t num_left) {
  enum { LEAST_PASSES_LEFT = 3 };  // Fewer would not repay it.
  return pass->is_inner && num_left >= LEAST_PASSES_LEFT &&
         !pass->pipeline->instruments.size &&
         !holm_context_anchor(pass->pipeline->context) &&
         holm_context_is_sparse(pass->pipeline->context);
}

bool holm_pipeline_run(HolmPipeline *pipeline, HolmOp *module) {
  HOLM_CHECK_HANDLE(module);
  const HolmWorker *worker = holm_worker(pipeline->context);
  pipeline->analyses.module = module;
  uint64_t verified_epoch = worker->epoch;
  const HolmPass *first_unchecked = NULL;
  // Only a pass that was given well-typed IR is to blame for ill-typed IR.
  bool was_well_typed =
      pipeline->passes.size && holm_check_types(module, HOLM_CHECK_QUIETLY);
  bool ok = holm_instruments_start(pipeline, module);
  for (size_t i = 0; ok && i < pipeline->passes.size; i++) {
    HolmPass *pass = pipeline->passes.data[i];
    pass->first_epoch = worker->epoch;
    ok = holm_instruments_notify(pass, HOLM_PASS_STARTED, module) &&
         run_pass(pass, module);
    if (holm_pass_has_changed_ir(pass))
      holm_analyses_clear(&pipeline->analyses);

    bool is_due = pipeline->verifies_each || pipeline->instruments.size ||
                  i + 1 == pipeline->passes.size;
    if (ok && is_due && worker->epoch != verified_epoch) {
      ok = verify_after(pass, module);
      verified_epoch = worker->epoch;
      if (!first_unchecked && was_well_typed) first_unchecked = pass;
    }
    // Passes can bear ill-typed IR, so a named pipeline is checked as a whole.
    if (ok && first_unchecked &&
        (!pass->is_inner || pipeline->instruments.size)) {
      ok = check_types_after(first_unchecked, pass, module);
      first_unchecked = NULL;
    }
    ok = ok && holm_instruments_notify(pass, HOLM_PASS_VERIFIED, module);
    if (!ok) holm_instruments_notify(pass, HOLM_PASS_FAILED, module);
    if (ok && should_compact_after(pass, pipeline->passes.size - i - 1)) {
      holm_analyses_clear(&pipeline->analyses);
      holm_module_compact(module);
      if (is_due) verified_epoch = worker->epoch;
    }
  }
  ok = holm_instruments_finish(pipeline, module, ok);
  holm_analyses_clear(&pipeline->analyses);
  return ok;
}
