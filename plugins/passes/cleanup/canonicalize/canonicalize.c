// Brings ops into the canonical forms that their dialects give, and clears away
// what that leaves:
//
//   graph { island {                        %c = const 2
//     %c = const 2; %d = const 2     =>     %y = add %x, %c
//     %y = add %d, %x; sin %y } }
//
// The rewriter does all that concerns one op. Blocks, constants and the values
// of loops are each a matter of the whole function, and take turns with it.

#include "holm/interfaces/patterns.h"
#include "holm/sdk/constants.h"
#include "holm/sdk/dead_ops.h"
#include "holm/sdk/folding.h"
#include "holm/sdk/hash.h"
#include "holm/sdk/loops.h"
#include "holm/sdk/nodes.h"

static bool is_constant(const HolmValue *value) {
  const HolmOp *op = holm_value_op(value);
  return op && holm_op_has_trait(op, HOLM_TRAIT_CONSTANT);
}

static void put_constant_last(HolmRewriter *rewriter, HolmOp *op) {
  (void)rewriter;
  if (!holm_op_is_commutative(op)) return;
  HolmValue *swapped[] = {holm_op_operand(op, 1), holm_op_operand(op, 0)};
  if (!is_constant(swapped[0]) && is_constant(swapped[1]))
    holm_op_set_operands(op, (HolmValueList){swapped, HOLM_COUNT(swapped), 0});
}

static void fold(HolmRewriter *rewriter, HolmOp *op) {
  HolmArena *arena = holm_rewriter_arena(rewriter);
  const HolmTensor *results = holm_fold_small(arena, op);
  if (!results) return;
  HolmBuilder builder = holm_builder_at(arena, op);
  holm_replace_with_tensors(&builder, results);
}

static void apply_rules(HolmRewriter *rewriter, HolmOp *op) {
  const HolmPatternSet *set = holm_op_interface(op, HOLM_PATTERNS);
  if (!set || holm_node_is_fed(op)) return;
  HolmBuilder builder = holm_builder_at(holm_rewriter_arena(rewriter), op);
  for (size_t i = 0;
       i < HOLM_COUNT(set->rules) && set->rules[i] && builder.anchor; i++)
    set->rules[i](&builder, op);
}

static const HolmPattern PATTERNS[] = {{.rewrite = fold},
                                       {.rewrite = put_constant_last},
                                       {.rewrite = apply_rules}};

static size_t erase_unreachable_blocks(HolmOp *root) {
  size_t count = 0;
  HOLM_WALK_PRE (op, root) {
    // In any other op, branches might not be the only way into a block.
    if (!holm_op_num_regions(op) || !holm_op_is_defined(op) ||
        holm_op_has_trait(op, HOLM_TRAIT_UNORDERED))
      continue;
    for (size_t i = 0; i < holm_op_num_regions(op); i++)
      count += holm_region_erase_unreachable_blocks(holm_op_region(op, i));
  }
  return count;
}

static bool is_either(HolmStr text, const char *a, const char *b) {
  return holm_str_is(text, a) || holm_str_is(text, b);
}

static bool simplifies_regions(const HolmPass *pass) {
  return is_either(holm_pass_string(pass, "region-simplify"), "normal", "true");
}

// Why the options cannot be honoured, or NULL.
static const char *find_objection(const HolmPass *pass) {
  int64_t max_iterations = holm_pass_int(pass, "max-iterations");
  if (max_iterations < 1 && max_iterations != -1)
    return "'max-iterations' must be at least 1, or -1 for no limit";
  if (!simplifies_regions(pass) &&
      !is_either(holm_pass_string(pass, "region-simplify"), "disabled",
                 "false"))
    return "'region-simplify' must be normal or disabled; blocks are never "
           "merged";
  if (holm_pass_int(pass, "max-num-rewrites") != -1)
    return "rewrites cannot be limited in number; leave out 'max-num-rewrites'";
  if (holm_pass_list(pass, "disable-patterns").size ||
      holm_pass_list(pass, "enable-patterns").size)
    return "canonical forms have no names; leave out 'disable-patterns' and "
           "'enable-patterns'";
  return NULL;
}

typedef struct Canonicalizer {
  HolmPass *pass;
  HolmOp *root;
  const HolmEffects *effects;
  HolmRewriter *rewriter;
  size_t num_loop_values;  // That were removed.
  size_t num_blocks;       // Likewise.
} Canonicalizer;

// Grows with each change that can give a later iteration something to do.
static size_t progress_of(const Canonicalizer *self) {
  return holm_rewriter_num_rewrites(self->rewriter) + self->num_loop_values;
}

static bool iterate(Canonicalizer *self, HolmArena *arena) {
  if (simplifies_regions(self->pass))
    self->num_blocks += erase_unreachable_blocks(self->root);
  holm_pass_add_statistic(self->pass, "rewrites",
                          holm_fold_constants(self->root));
  holm_pass_add_statistic(self->pass, "constants-merged",
                          holm_gather_constants(arena, self->root));
  HolmOpList loops = holm_loops_collect(arena, self->root);
  if (loops.size) {
    HolmLoopSavings savings =
        holm_loops_prune(arena, self->effects, self->root, loops, true, NULL);
    self->num_loop_values += savings.values_removed;
    holm_pass_add_statistic(self->pass, "ops-erased", savings.ops_erased);
  }
  return holm_rewriter_run(self->rewriter, self->root);
}

static bool settle(Canonicalizer *self) {
  int64_t limit = holm_pass_int(self->pass, "max-iterations");
  for (int64_t count = 0; count != limit; count++) {
    size_t progress = progress_of(self);
    HolmArena *arena = holm_arena_create();
    bool ok = iterate(self, arena);
    holm_arena_destroy(arena);
    if (!ok || progress_of(self) == progress) return ok;
  }
  return !holm_pass_bool(self->pass, "test-convergence") ||
         holm_op_error(
             self->root,
             "still changed in iteration %lld; raise 'max-iterations'",
             (long long)limit);
}

// The ops that stay for their effects, and could make a call or a region stay.
// Ops may swap places, so their hashes are only added up.
static uint64_t hash_effects(const HolmEffects *effects, HolmOp *root) {
  uint64_t sum = 0;
  HOLM_WALK (op, root) {
    if (!holm_op_num_regions(op) &&
        !holm_op_has_trait(op, HOLM_TRAIT_TERMINATOR) &&
        !holm_effects_is_removable(effects, op))
      sum +=
          holm_hash_add_bytes(0, holm_op_name(op).data, holm_op_name(op).size);
  }
  return sum;
}

static bool run(HolmPass *pass, HolmOp *root) {
  const char *objection = find_objection(pass);
  if (objection)
    return holm_op_error(root, "cannot be canonicalized: %s", objection);
  const HolmEffects *effects = holm_effects_get(holm_pass_analyses(pass));
  if (!effects) return false;
  HolmRewriter *rewriter =
      holm_dead_ops_rewriter(holm_pass_arena(pass), effects, NULL);
  holm_rewriter_add_canonical_forms(rewriter);
  holm_rewriter_add_patterns(rewriter, (HolmRows)HOLM_ROWS(PATTERNS));

  Canonicalizer self = {pass, root, effects, rewriter, 0, 0};
  uint64_t before = hash_effects(effects, root);
  if (!settle(&self)) return false;
  if ((progress_of(&self) || self.num_blocks) &&
      hash_effects(effects, root) != before)
    holm_pass_repeat(pass);
  holm_pass_add_statistic(pass, "rewrites",
                          holm_rewriter_num_rewrites(rewriter));
  holm_pass_add_statistic(pass, "ops-erased",
                          holm_rewriter_num_erased(rewriter));
  holm_pass_add_statistic(pass, "blocks-erased", self.num_blocks);
  holm_pass_add_statistic(pass, "loop-values-removed", self.num_loop_values);
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {"max-iterations", HOLM_OPTION_INT, "10",
     "How often to go over everything, or -1 for no limit"},
    {"test-convergence", HOLM_OPTION_BOOL, "false",
     "Fail if the last iteration still made a change"},
    {"region-simplify", HOLM_OPTION_STRING, "normal",
     "normal erases unreachable blocks, and disabled does not"},
    {"top-down", HOLM_OPTION_BOOL, "true",
     "Has no effect: either order gives the same forms"},
    {"max-num-rewrites", HOLM_OPTION_INT, "-1", "Must be -1, for no limit"},
    {"disable-patterns", HOLM_OPTION_LIST, NULL, "Must be empty"},
    {"enable-patterns", HOLM_OPTION_LIST, NULL, "Must be empty"},
};

static const HolmStatisticDef STATISTICS[] = {
    {"rewrites", "Steps towards a canonical form"},
    {"ops-erased", "Dead ops that were erased"},
    {"blocks-erased", "Unreachable blocks that were erased"},
    {"constants-merged", "Constants that were replaced by an equal one"},
    {"loop-values-removed", "Loop-carried values that were removed"},
};

HOLM_PASS_PLUGIN(.name = "canonicalize",
                 .summary =
                     "Simplify graphs and control flow, and erase dead ops",
                 .needs = "analysis:" HOLM_EFFECTS,
                 .liberties = HOLM_LIBERTY_REPLACES_VALUES |
                              HOLM_LIBERTY_DROPS_ASSERTIONS,
                 .run = run, .options = HOLM_ROWS(OPTIONS),
                 .statistics = HOLM_ROWS(STATISTICS));
