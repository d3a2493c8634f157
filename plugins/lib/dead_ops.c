#include "plugins/lib/dead_ops.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tfl.h"

typedef enum Branching { NOT_KNOWN, BRANCHES, DOES_NOT_BRANCH } Branching;

typedef struct Judge {
  const HolmEffects *effects;
  HolmTable *branching;  // Of each graph.
} Judge;

static Branching find_branching(const HolmOp *graph) {
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    if (holm_tf_executor_is_switch(node)) return BRANCHES;
  }
  return DOES_NOT_BRANCH;
}

// An island runs only if all that it uses is on a taken branch. So even a use
// by a dead op can decide whether the rest of the island runs.
static bool may_gate_island(Judge *judge, const HolmValue *operand) {
  const HolmOp *graph = holm_block_parent(holm_value_block(operand));
  if (!holm_op_is(graph, HOLM_TF_EXECUTOR_GRAPH)) return false;
  Branching *branching = holm_table_op(judge->branching, graph);
  if (*branching == NOT_KNOWN) *branching = find_branching(graph);
  return *branching == BRANCHES;
}

// A session runs a node of the graph itself, such as `init`, by its name.
static bool is_target(const HolmOp *op) {
  if (holm_op_num_results(op)) return false;
  HolmStr name = holm_attr_as_str(holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR));
  return name.size && !memchr(name.data, '@', name.size);
}

static bool may_erase(void *user, const HolmOp *op) {
  Judge *judge = user;
  if (!holm_op_is_defined(op) || !holm_op_declared_effects(op).is_known ||
      !holm_effects_is_removable(judge->effects, op) || is_target(op) ||
      holm_tfl_is_referenced(op))
    return false;
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (may_gate_island(judge, holm_op_operand(op, i))) return false;
  }
  return true;
}

HolmRewriter *dead_ops_rewriter(HolmArena *arena, const HolmEffects *effects) {
  Judge *judge = HOLM_NEW(arena, Judge, 1);
  *judge = (Judge){effects, holm_table_create(arena, sizeof(Branching))};
  HolmRewriter *rewriter = holm_rewriter_create(arena, judge);
  holm_rewriter_set_dead_op_test(rewriter, may_erase);
  return rewriter;
}
