// Replaces each value that is always the same small constant, also where that
// comes through calls, branches and loops:
//
//   %n = call @f(%two)                   %n = call @f(%two)
//   @f(%x) { return Mul(%x, %x) }   =>   @f(%x) { return 4 }
//
// Ops that are left dead are erased.

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/builder.h"
#include "holm/sdk/dead_ops.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/match.h"
#include "holm/sdk/model_size.h"
#include "plugins/passes/shapes/lib/propagation.h"

#define VALUES_REPLACED "values-replaced"

static bool is_computed(const HolmOp *op) {
  return holm_str_is(holm_op_dialect(op), "tf") && holm_op_num_operands(op) &&
         holm_op_num_results(op) && !holm_flow_has_callees(op) &&
         !holm_op_num_regions(op);
}

static bool takes_only_constants(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (!holm_value_constant(holm_op_operand(op, i))) return false;
  }
  return true;
}

// It is what would stand for any other node with several constants.
static bool gathers_constants(const HolmOp *op) {
  return holm_op_is(op, "tf.IdentityN") && takes_only_constants(op) &&
         holm_tf_executor_wrapped_op(holm_op_parent(op)) == op;
}

// It is what would be left to keep the edge from its input.
static bool only_waits(const HolmOp *op) {
  const HolmOp *node = holm_op_parent(op);
  return holm_op_is(op, "tf.Identity") && !takes_only_constants(op) &&
         holm_tf_executor_wrapped_op(node) == op &&
         !holm_value_is_used(holm_op_result(node, 0));
}

// In a graph, a value that enters or leaves a function may be all that orders
// the effects inside and outside, even if it is always the same.
static bool values_carry_order(const HolmEffects *effects, HolmOp *module) {
  bool has_graph = false;
  bool has_effects = false;
  HOLM_WALK (op, module) {
    has_graph |= holm_op_is(op, HOLM_TF_EXECUTOR_GRAPH) ||
                 (holm_op_is(op, HOLM_FUNC) && holm_edges_are_remembered(op));
    has_effects |=
        holm_op_is_node(op) && !holm_effects_is_removable(effects, op);
  }
  return has_graph && has_effects;
}

// A pure op is replaced as a whole, so that its edges and its name live on.
static bool replace_op(HolmArena *arena, const Propagation *known,
                       const HolmEffects *effects, HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (!state_of(known, holm_op_result(op, i)).constant) return false;
  }
  if (holm_effects_of(effects, op).level != HOLM_ACCESS_NONE ||
      !holm_effects_is_removable(effects, op) || gathers_constants(op) ||
      only_waits(op))
    return false;
  HolmBuilder builder = holm_builder_at(arena, op);
  HolmValueList constants = {0};
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    HOLM_PUSH(arena, &constants,
              holm_build_constant(
                  &builder, state_of(known, holm_op_result(op, i)).constant));
  holm_replace_all(&builder, constants);
  return true;
}

// In a graph a value is also an edge, and a constant would need an island.
static bool may_bypass(const HolmValue *value) {
  const HolmOp *owner = holm_block_parent(holm_value_block(value));
  return holm_value_is_used(value) &&
         !holm_op_is(owner, HOLM_TF_EXECUTOR_GRAPH) &&
         !holm_tf_executor_wrapped_op(owner) &&
         !holm_tf_executor_graph_of(owner) &&
         !holm_op_attr(owner, HOLM_TF_EDGES_ATTR);
}

// Gives the users of an argument, or of the result of control flow, a constant.
static bool bypass(const Propagation *known, HolmValue *value, HolmOp *anchor) {
  const HolmAttr *constant = state_of(known, value).constant;
  if (!constant || holm_attr_type(constant) != holm_value_type(value) ||
      !may_bypass(value))
    return false;
  HolmValue *replacement = NULL;
  HOLM_FOR_USES (use, value) {
    // What a body passes on unchanged must go on looking so.
    if (!holm_value_op(value) &&
        holm_op_has_trait(holm_use_op(use), HOLM_TRAIT_TERMINATOR))
      continue;
    if (!replacement) replacement = holm_tf_const_before(anchor, constant);
    holm_op_set_operand(holm_use_op(use), holm_use_index(use), replacement);
  }
  return replacement != NULL;
}

static size_t bypass_values(const Propagation *known, HolmOp *op) {
  size_t count = 0;
  for (size_t i = 0; holm_flow_kind(op) && i < holm_op_num_results(op); i++)
    count += bypass(known, holm_op_result(op, i), op);
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    const HolmBlock *body = holm_op_body(op, i);
    for (size_t j = 0; body && j < holm_block_num_args(body); j++)
      count += bypass(known, holm_block_arg(body, j), holm_block_first(body));
  }
  return count;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  const HolmCalls *calls = holm_calls_get(holm_pass_analyses(pass));
  const HolmEffects *effects = holm_effects_get(holm_pass_analyses(pass));
  if (!calls || !effects) return false;
  const Propagation *known = propagate(arena, links_find(arena, calls, module));
  HolmOpList computed = {0};
  bool minds_order = values_carry_order(effects, module);
  HOLM_WALK (op, module) {
    if (is_computed(op)) {
      HOLM_PUSH(arena, &computed, op);
    } else if (!minds_order) {
      holm_pass_add_statistic(pass, VALUES_REPLACED, bypass_values(known, op));
    }
  }
  for (size_t i = 0; i < computed.size; i++) {
    if (minds_order && !takes_only_constants(computed.data[i])) continue;
    holm_pass_add_statistic(
        pass, VALUES_REPLACED,
        replace_op(arena, known, effects, computed.data[i]));
  }
  HolmRewriter *rewriter = holm_dead_ops_rewriter(arena, effects, NULL);
  bool ok = holm_rewriter_run(rewriter, module);
  // An island may now hold just a constant.
  if (minds_order && holm_rewriter_num_erased(rewriter)) holm_pass_repeat(pass);
  return ok;
}

static const HolmStatisticDef STATISTICS[] = {
    {VALUES_REPLACED, "Ops, arguments and results that constants replaced"},
};

HOLM_PASS_PLUGIN(.name = "sccp",
                 .summary =
                     "Propagate constants through calls, branches and loops",
                 .anchor = HOLM_MODULE,
                 .needs = "dialect:func dialect:tf analysis:" HOLM_CALLS
                          " analysis:" HOLM_EFFECTS,
                 .liberties = HOLM_LIBERTY_REPLACES_VALUES, .run = run,
                 .statistics = HOLM_ROWS(STATISTICS));
