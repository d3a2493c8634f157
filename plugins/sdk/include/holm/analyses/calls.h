// The call graph: which functions each op names, and an order in which callees
// come before their callers.

#ifndef HOLM_ANALYSES_CALLS_H_
#define HOLM_ANALYSES_CALLS_H_

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tfl.h"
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
} HolmCalls;

// Returns the call graph of the module, or NULL after a diagnostic.
static inline const HolmCalls *holm_calls_get(HolmAnalyses *analyses) {
  return (const HolmCalls *)holm_analyses_get(analyses, HOLM_CALLS);
}

// Whether the attributes of an op can name a callee.
static inline bool holm_may_call(const HolmOp *op) {
  if (holm_op_has_symbol_refs(op)) return !holm_op_is(op, HOLM_FUNC);
  return !holm_op_num_results(op) && holm_op_is(op, HOLM_TFL_CALL_ONCE);
}

// The operands that a call, a loop or a conditional hands to each of its
// callees, as their first arguments. Empty for any other op.
static inline HolmSpan holm_call_arguments(const HolmOp *op) {
  HolmSpan span = {0, 0};
  if (holm_op_is(op, HOLM_TF_TPU_PARTITIONED_CALL))
    return holm_op_operand_group(op, 0);
  if (!holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT) || holm_op_num_regions(op))
    return span;
  span.start = holm_op_is(op, HOLM_TF_IF) || holm_op_is(op, HOLM_TF_CASE);
  span.count = holm_op_num_operands(op) - span.start;
  return span;
}

#endif  // HOLM_ANALYSES_CALLS_H_
