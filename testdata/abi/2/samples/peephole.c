// A pass of patterns, and a dialect with a canonical form:
//
//   --peephole       neg(neg(x)) => x
//   --canonicalize   peephole.copy(x) => x

#include "holm/analyses/effects.h"

static void replace_with(HolmOp *op, HolmValue *value) {
  if (holm_value_type(value) == holm_op_result_type(op, 0))
    holm_op_replace(op, (HolmValueList){&value, 1, 0});
}

static void cancel_negations(HolmRewriter *rewriter, HolmOp *op) {
  (void)rewriter;
  const HolmOp *inner = holm_value_op(holm_op_operand(op, 0));
  if (holm_op_is(inner, "tf.Neg")) replace_with(op, holm_op_operand(inner, 0));
}

static const HolmPattern PATTERNS[] = {{"tf.Neg", cancel_negations}};

static bool may_erase(void *effects, const HolmOp *op) {
  return holm_effects_is_removable(effects, op);
}

static bool run(HolmPass *pass, HolmOp *func) {
  const HolmEffects *effects = holm_effects_get(holm_pass_analyses(pass));
  if (!effects) return false;
  HolmRewriter *rewriter =
      holm_rewriter_create(holm_pass_arena(pass), (void *)effects);
  holm_rewriter_add_patterns(rewriter, (HolmRows)HOLM_ROWS(PATTERNS));
  holm_rewriter_set_dead_op_test(rewriter, may_erase);
  return holm_rewriter_run(rewriter, func);
}

static const HolmPassDef PASSES[] = {{.name = "peephole",
                                      .summary = "Cancel double negations",
                                      .anchor = "func.func",
                                      .needs = "analysis:" HOLM_EFFECTS,
                                      .run = run}};

static void canonicalize_copy(HolmRewriter *rewriter, HolmOp *op) {
  (void)rewriter;
  replace_with(op, holm_op_operand(op, 0));
}

static const HolmOpDef OPS[] = {
    {.name = "peephole.copy", .operands = "input", .results = "output"}};

static const HolmOpHooks HOOKS[] = {
    {.name = "peephole.copy", .canonicalize = canonicalize_copy}};

static const HolmDialectDef DIALECTS[] = {
    {.name = "peephole", .ops = HOLM_ROWS(OPS), .hooks = HOLM_ROWS(HOOKS)}};

HOLM_PLUGIN(.passes = HOLM_ROWS(PASSES), .dialects = HOLM_ROWS(DIALECTS));
