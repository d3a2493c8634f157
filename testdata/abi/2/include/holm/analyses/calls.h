// The call graph: which functions each op names, and an order in which callees
// come before their callers.

#ifndef HOLM_ANALYSES_CALLS_H_
#define HOLM_ANALYSES_CALLS_H_

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tfl.h"
#include "holm/interfaces/control_flow.h"
#include "holm/plugin.h"

// The name of the analysis.
#define HOLM_CALLS "calls.v1"

// Members of a module that all call each other, or one member by itself. A
// member is an op directly in a module at any depth, other than a module.
typedef struct HolmCallGroup {
  HolmOpList members;
  bool is_recursive;
} HolmCallGroup;

// The result of the analysis.
typedef struct HolmCalls {
  size_t size;
  // Each group comes after all others that it calls.
  const HolmCallGroup *groups;
  size_t num_groups;
  // The functions that the attributes of an op name, in printed order. The
  // entry is NULL where a name is not that of a member that is a function. An
  // op that was made after the analysis has none.
  HolmOpList (*callees)(const struct HolmCalls *calls, const HolmOp *op);
  // Whether any op names a function.
  bool (*is_called)(const struct HolmCalls *calls, const HolmOp *func);
  // How often ops other than functions name it.
  size_t (*num_references)(const struct HolmCalls *calls, const HolmOp *func);
  // The index that it found the callees with, for holm_flow_block and its kin.
  HolmSymbols *symbols;
} HolmCalls;

// Returns the call graph of the module, or NULL after a diagnostic.
static inline const HolmCalls *holm_calls_get(HolmAnalyses *analyses) {
  return (const HolmCalls *)holm_analyses_get(analyses, HOLM_CALLS);
}

// Whether the attributes of an op can name a callee.
static inline bool holm_may_call(const HolmOp *op) {
  if (holm_op_has_symbol_refs(op)) return !holm_op_is(op, HOLM_FUNC);
  return holm_flow_has_callees(op);
}

// The operands that an op hands to each of its callees. For a transparent op
// that control-flow.v1 does not describe, those are all. Empty for any other.
static inline HolmSpan holm_call_arguments(const HolmOp *op) {
  HolmSpan span = {0, 0};
  if (holm_flow_has_callees(op)) return holm_flow_inputs(op);
  if (holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT) && !holm_op_num_regions(op))
    span.count = holm_op_num_operands(op);
  return span;
}

#endif  // HOLM_ANALYSES_CALLS_H_
