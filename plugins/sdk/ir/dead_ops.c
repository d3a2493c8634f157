#include "holm/sdk/dead_ops.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tfl.h"
#include "holm/sdk/nodes.h"

typedef enum Branching { NOT_KNOWN, BRANCHES, DOES_NOT_BRANCH } Branching;

typedef struct Judge {
  const HolmEffects *effects;
  HolmTable *branching;  // Of each graph.
  void *user;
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

// A session runs a node such as `init` by its name.
static bool is_target(const HolmOp *op) {
  return holm_node_is_addressed(op) ||
         (!holm_op_num_results(op) && holm_node_is_in_session_graph(op));
}

static bool is_needless(const Judge *judge, const HolmOp *op) {
  return holm_op_is_defined(op) && holm_op_declared_effects(op).is_known &&
         holm_effects_is_removable(judge->effects, op) && !is_target(op) &&
         !holm_tfl_is_referenced(op);
}

static bool may_erase(void *user, const HolmOp *op) {
  Judge *judge = user;
  // A model's node goes as a whole, or not at all.
  const HolmOp *wrapped = holm_tf_executor_wrapped_op(op);
  if (wrapped && holm_node_is_named(wrapped))
    return is_needless(judge, wrapped);
  if (holm_node_is_named(op) && holm_tf_executor_wrapped_op(holm_op_parent(op)))
    return false;
  if (!is_needless(judge, op)) return false;
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (may_gate_island(judge, holm_op_operand(op, i))) return false;
  }
  return true;
}

HolmRewriter *holm_dead_ops_rewriter(HolmArena *arena,
                                     const HolmEffects *effects, void *user) {
  Judge *judge = HOLM_NEW(arena, Judge, 1);
  *judge = (Judge){effects, holm_table_create(arena, sizeof(Branching)), user};
  HolmRewriter *rewriter = holm_rewriter_create(arena, judge);
  holm_rewriter_set_dead_op_test(rewriter, may_erase);
  return rewriter;
}

void *holm_dead_ops_user(const HolmRewriter *rewriter) {
  return ((const Judge *)holm_rewriter_user(rewriter))->user;
}
