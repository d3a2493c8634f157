#include "holm/interfaces/patterns.h"
#include "holm/sdk/dead_ops.h"
#include "holm/sdk/nodes.h"

static void apply(HolmRewriter *rewriter, HolmOp *op) {
  if (holm_node_is_fed(op)) return;
  const HolmRewriteRule *rule = holm_dead_ops_user(rewriter);
  HolmBuilder builder = holm_builder_at(holm_rewriter_arena(rewriter), op);
  (*rule)(&builder, op);
}

bool holm_rewrite(HolmPass *pass, HolmOp *root, HolmRewriteRule rule) {
  static const HolmPattern PATTERNS[] = {{.rewrite = apply}};
  const HolmEffects *effects = holm_effects_get(holm_pass_analyses(pass));
  if (!effects) return false;
  HolmRewriter *rewriter =
      holm_dead_ops_rewriter(holm_pass_arena(pass), effects, &rule);
  holm_rewriter_add_patterns(rewriter, (HolmRows)HOLM_ROWS(PATTERNS));
  // A rule may look further than the neighbours that a change brings up again,
  // as when it asks whether an operand's operand has other users.
  enum { MAX_SWEEPS = 4 };
  size_t num_erased = SIZE_MAX;
  for (int i = 0; i < MAX_SWEEPS; i++) {
    if (num_erased == holm_rewriter_num_erased(rewriter)) break;
    num_erased = holm_rewriter_num_erased(rewriter);
    if (!holm_rewriter_run(rewriter, root)) return false;
  }
  return true;
}
