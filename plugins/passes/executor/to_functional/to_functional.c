// Replaces each graph with the ops of its islands:
//
//   %r = graph {
//     %a, %done = island { A }            A
//     %b = island(%done) { B }     =>     %b = B
//     fetch %b                            return %b
//   }
//   return %r
//
// Every edge of such a graph points down the text, so the order of the ops
// takes over from the control edges. Those of a model are also listed on the
// function, so that its graph can be made again.

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/nodes.h"

static bool is_island_or_fetch(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND) ||
         holm_op_is(op, HOLM_TF_EXECUTOR_FETCH);
}

static bool check_nodes(const HolmOp *graph) {
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    if (!is_island_or_fetch(node))
      return holm_op_error(node,
                           "has no functional form; only a graph of islands "
                           "can be converted");
  }
  return true;
}

static bool check_controls(const HolmOp *graph) {
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    if (!holm_op_next(node)) break;
    HOLM_FOR_USES (use, holm_tf_executor_control(node)) {
      if (!is_island_or_fetch(holm_use_op(use)))
        return holm_op_error(holm_use_op(use),
                             "takes the control of an island as operand #%zu, "
                             "which has no functional form",
                             holm_use_index(use));
    }
  }
  return true;
}

static void bypass(HolmOp *op) {
  const HolmOp *terminator = holm_tf_executor_terminator(op);
  for (size_t i = 0; i < holm_op_num_operands(terminator); i++)
    holm_value_replace_uses(holm_op_result(op, i),
                            holm_op_operand(terminator, i));
}

// Leaves the results of a graph and of its islands unused.
static void bypass_graph(HolmArena *arena, HolmOp *graph) {
  const HolmBlock *body = holm_tf_executor_body(graph);
  HOLM_FOR_OPS (node, body) holm_node_drop_controls(arena, node);
  HOLM_FOR_OPS (node, body) {
    if (holm_op_next(node)) bypass(node);
  }
  bypass(graph);
}

static void dissolve_graph(HolmOp *graph) {
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    if (holm_op_next(node)) holm_op_dissolve(node, 0);
  }
  holm_op_dissolve(graph, 0);
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList graphs = {0};
  HOLM_WALK (op, func) {
    if (!holm_op_is(op, HOLM_TF_EXECUTOR_GRAPH)) continue;
    if (!check_nodes(op) || !check_controls(op)) return false;
    HOLM_PUSH(arena, &graphs, op);
  }
  holm_edges_remember(func);
  // Uses are handed over from the inside out, and ops moved from the outside
  // in, so that neither happens again for each graph around them.
  for (size_t i = 0; i < graphs.size; i++) bypass_graph(arena, graphs.data[i]);
  for (size_t i = graphs.size; i--;) dissolve_graph(graphs.data[i]);
  if (!holm_func_has_named_nodes(func)) holm_edges_forget(func);
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-executor-to-functional-conversion",
                 .summary = "Replace graphs with the ops of their islands",
                 .anchor = HOLM_FUNC, .is_thread_safe = true,
                 .needs = "dialect:func dialect:tf_executor", .run = run);
