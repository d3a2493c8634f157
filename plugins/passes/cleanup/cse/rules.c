#include "plugins/passes/cleanup/cse/rules.h"

#include "holm/dialects/tfl.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/declared_effects.h"

// The nodes of a graph are told apart by more than their operands.
static bool is_graph_part(const HolmOp *op) {
  return holm_str_is(holm_op_dialect(op), "tf_executor") ||
         holm_flow_has(op, HOLM_FLOW_NODE | HOLM_FLOW_GRAPH);
}

static bool names_symbol(HolmArena *arena, const HolmOp *op) {
  HolmAttrList refs = {0};
  holm_symbol_collect_refs(arena, holm_op_attrs(op), &refs);
  return refs.size > 0;
}

static bool reads_variable_tensor(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    const HolmOp *source = holm_value_op(holm_op_operand(op, i));
    if (source && holm_op_attr(source, HOLM_TFL_IS_VARIABLE_ATTR)) return true;
  }
  return false;
}

Repeatability repeatability_of(HolmArena *arena, const HolmEffects *effects,
                               const HolmOp *op) {
  // Each variable tensor has contents of its own.
  if (holm_op_attr(op, HOLM_TFL_IS_VARIABLE_ATTR)) return REPEATS_NEVER;
  bool has_regions = holm_op_num_regions(op) > 0;
  bool is_structure = has_regions &&
                      holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT) &&
                      !is_graph_part(op);
  if (!holm_op_is_defined(op) ||
      !(is_structure || holm_op_declares_only_reads(op)) ||
      !holm_effects_is_removable(effects, op))
    return REPEATS_NEVER;
  if (holm_effects_of(effects, op).level == HOLM_ACCESS_NONE &&
      !reads_variable_tensor(op))
    return REPEATS_ALWAYS;
  // Regions and callees that could be erased might still make a new resource.
  return has_regions || names_symbol(arena, op) ? REPEATS_NEVER
                                                : REPEATS_UNTIL_WRITE;
}

// Some ops decide where their contents run, a graph's nodes whether they
// do, and TensorFlow Lite makes a subgraph of each region.
bool is_porous(const HolmOp *op) {
  HolmStr dialect = holm_op_dialect(op);
  return holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT) &&
         !holm_flow_is_isolated(op) && !holm_flow_has(op, HOLM_FLOW_PLACES) &&
         !holm_str_is(dialect, "tfl") && !is_graph_part(op);
}
