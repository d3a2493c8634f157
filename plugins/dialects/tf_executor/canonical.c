// A *barrier* is an empty island without data results: it only joins control
// edges. It is its users that lead their edges around it, so that a fetch of
// many barriers is rebuilt once, and not once for each.

#include "plugins/dialects/tf_executor/canonical.h"

#include "holm/dialects/tf_executor.h"
#include "holm/interfaces/control_flow.h"

static bool is_empty(const HolmOp *op) {
  return !holm_op_prev(holm_tf_executor_terminator(op));
}

static bool is_barrier(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND) &&
         holm_op_num_results(op) == 1 && is_empty(op);
}

// Whether `user` should wait for the operands of the node that gives `control`,
// and not for that node. It never makes the graph larger.
static bool can_bypass(const HolmOp *user, const HolmValue *control) {
  const HolmOp *node = holm_value_op(control);
  if (holm_op_is(node, HOLM_TF_EXECUTOR_CONTROL_TRIGGER))
    return !holm_op_num_operands(node);
  if (!is_barrier(node)) return false;
  // A chain of barriers is left for its last user, to copy each edge only once.
  return !holm_op_num_operands(node) ||
         (!holm_use_next(holm_value_first_use(control)) && !is_barrier(user));
}

static bool has_bypass(const HolmOp *user) {
  for (size_t i = holm_tf_executor_num_data_operands(user);
       i < holm_op_num_operands(user); i++) {
    if (can_bypass(user, holm_op_operand(user, i))) return true;
  }
  return false;
}

static void push_operands(HolmArena *arena, HolmValueList *stack,
                          const HolmOp *op) {
  for (size_t i = holm_op_num_operands(op); i > 0; i--)
    HOLM_PUSH(arena, stack, holm_op_operand(op, i - 1));
}

void executor_canonicalize_node(HolmRewriter *rewriter, HolmOp *node) {
  if (!has_bypass(node)) return;
  HolmArena *arena = holm_rewriter_arena(rewriter);
  HolmValueList operands = {0};
  HolmValueList pending = {0};
  push_operands(arena, &pending, node);
  while (pending.size) {
    HolmValue *operand = HOLM_POP(&pending);
    if (can_bypass(node, operand)) {
      push_operands(arena, &pending, holm_value_op(operand));
    } else {
      HOLM_PUSH(arena, &operands, operand);
    }
  }
  holm_op_set_operands(node, operands);
}

// What decides whether a value is on a taken branch, and in which loop frame:
// NULL if it comes from outside the graph, and otherwise a value of the graph.
static const HolmValue *origin_of(const HolmValue *value,
                                  const HolmBlock *graph) {
  if (holm_value_block(value) != graph) return NULL;
  const HolmOp *node = holm_value_op(value);
  return holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND)
             ? holm_tf_executor_control(node)
             : value;
}

// An empty island holds each value back until all have come. That is nothing to
// preserve only if they all come together anyway.
static bool only_renames(const HolmOp *island) {
  if (holm_op_num_operands(island)) return false;
  const HolmOp *yield = holm_tf_executor_terminator(island);
  const HolmBlock *graph = holm_op_block(island);
  for (size_t i = 1; i < holm_op_num_operands(yield); i++) {
    if (origin_of(holm_op_operand(yield, i), graph) !=
        origin_of(holm_op_operand(yield, 0), graph))
      return false;
  }
  return true;
}

void executor_canonicalize_island(HolmRewriter *rewriter, HolmOp *island) {
  executor_canonicalize_node(rewriter, island);
  if (!is_empty(island)) return;
  HolmValue *control = holm_tf_executor_control(island);
  if (is_barrier(island) && holm_op_num_operands(island) == 1)
    holm_value_replace_uses(control, holm_op_operand(island, 0));
  if (!holm_value_is_used(control) &&
      (is_barrier(island) || only_renames(island)))
    holm_op_dissolve(island, 0);
}

void executor_canonicalize_trigger(HolmRewriter *rewriter, HolmOp *trigger) {
  executor_canonicalize_node(rewriter, trigger);
  if (!holm_op_num_operands(trigger) &&
      !holm_value_is_used(holm_tf_executor_control(trigger)))
    holm_op_erase(trigger);
}

void executor_canonicalize_graph(HolmRewriter *rewriter, HolmOp *graph) {
  HolmOp *fetch = holm_tf_executor_terminator(graph);
  HolmOp *node = holm_op_prev(fetch);
  if (node) {
    if (holm_op_prev(node) || !holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND) ||
        holm_op_num_operands(node) ||
        holm_flow_yields_result_of(node, 0, graph))
      return;
  }
  if (holm_flow_yields_result_of(graph, 0, graph)) return;

  holm_op_set_operands(fetch, holm_tf_executor_data_operands(
                                  holm_rewriter_arena(rewriter), fetch));
  if (node) {
    holm_op_move_before(node, graph);  // So that its ops move only once.
    holm_op_dissolve(node, 0);
  }
  holm_op_dissolve(graph, 0);
}
