// In a graph, any edge can be what makes an effect run, or run in time:
//
//   %write -> %dead -> %later     =>     %write -> %later
//
// So a node that loses an edge waits instead for the nodes behind it, as far as
// they have effects or come after some. A node that goes, and stands for
// several of those, becomes a tf.NoOp. That keeps the number of edges from
// growing.

#include "holm/dialects/tf_executor.h"
#include "holm/sdk/islands.h"
#include "plugins/passes/control_flow/prune_loops/pruner.h"

typedef struct Node {
  // What to wait for in place of this node. NULL if no effect is behind it.
  HolmValue *stand_in;
  const HolmOp *awaited_by;  // The last node that was seen to wait for it.
  bool is_fetched;           // By way of edges that stay.
} Node;

typedef struct Order {
  Pruner *pruner;
  HolmTable *nodes;
  HolmOpList kept;  // The nodes that the current one has edges from.
  HolmOpList lost;
  HolmValueList controls;
  HolmOpList joins;
} Order;

static Node *node_of(Order *order, const HolmOp *op) {
  return holm_table_op(order->nodes, op);
}

static bool is_lost(const Pruner *pruner, const HolmOp *op, size_t index) {
  const HolmFate *fate = fate_of(pruner, op);
  return fate->is_erased ||
         (fate->erased_operands && fate->erased_operands[index]) ||
         fate_of(pruner, holm_value_op(holm_op_operand(op, index)))->is_erased;
}

static void sort_edges(Order *order, HolmOp *node) {
  order->kept.size = order->lost.size = 0;
  HOLM_WALK (op, node) {
    for (size_t i = 0; i < holm_op_num_operands(op); i++) {
      HolmOp *producer = holm_value_op(holm_op_operand(op, i));
      if (!producer || holm_op_block(producer) != holm_op_block(node)) continue;
      HolmOpList *edges =
          is_lost(order->pruner, op, i) ? &order->lost : &order->kept;
      HOLM_PUSH(order->pruner->arena, edges, producer);
    }
  }
}

// Finds the stand-ins for the lost edges of `node`, less those that it has.
static void find_controls(Order *order, const HolmOp *node) {
  for (size_t i = 0; i < order->kept.size; i++)
    node_of(order, order->kept.data[i])->awaited_by = node;
  order->controls.size = 0;
  for (size_t i = 0; i < order->lost.size; i++) {
    HolmValue *control = node_of(order, order->lost.data[i])->stand_in;
    Node *source = control ? node_of(order, holm_value_op(control)) : NULL;
    if (!source || source->awaited_by == node ||
        (source->is_fetched && !holm_op_next(node)))
      continue;
    source->awaited_by = node;
    HOLM_PUSH(order->pruner->arena, &order->controls, control);
  }
}

static bool follows_effect(Order *order, const HolmOp *node) {
  const Pruner *pruner = order->pruner;
  const HolmOp *original = original_of(pruner, node);
  if (order->controls.size || !holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND) ||
      holm_effects_is_ordered(pruner->effects, original) ||
      !holm_effects_is_removable(pruner->effects, original))
    return true;
  for (size_t i = 0; i < order->kept.size; i++) {
    if (node_of(order, order->kept.data[i])->stand_in) return true;
  }
  return false;
}

static void replace_node(Order *order, HolmOp *node) {
  if (!order->controls.size) return;
  HolmValue *control = holm_island_join(node, order->controls);
  node_of(order, node)->stand_in = control;
  if (order->controls.size > 1)
    HOLM_PUSH(order->pruner->arena, &order->joins, holm_value_op(control));
}

// Controls come last, so the positions of the other operands stay as they are.
static void rewire_node(Order *order, HolmOp *node) {
  Pruner *pruner = order->pruner;
  HolmValueList operands = {0};
  for (size_t i = 0; i < holm_op_num_operands(node); i++) {
    if (!holm_liveness_ignores(pruner->liveness, node, i) ||
        !is_lost(pruner, node, i))
      HOLM_PUSH(pruner->arena, &operands, holm_op_operand(node, i));
  }
  size_t num_data = holm_tf_executor_num_data_operands(node);
  for (size_t i = 0; i < order->controls.size; i++)
    HOLM_PUSH(pruner->arena, &operands, order->controls.data[i]);
  holm_op_set_operands(node, operands);

  HolmFate *fate = fate_of(pruner, node);
  if (!fate->erased_operands) return;
  bool *flags = HOLM_NEW(pruner->arena, bool, operands.size);
  memcpy(flags, fate->erased_operands, num_data * sizeof *flags);
  fate->erased_operands = flags;
}

// The fetch need not wait for what it reaches anyway.
static void mark_fetched(Order *order, HolmOp *fetch) {
  node_of(order, fetch)->is_fetched = true;
  for (HolmOp *node = fetch; node; node = holm_op_prev(node)) {
    if (!node_of(order, node)->is_fetched) continue;
    // A Merge does not wait for all of its inputs.
    if (node != fetch && !holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND)) continue;
    sort_edges(order, node);
    for (size_t i = 0; i < order->kept.size; i++)
      node_of(order, order->kept.data[i])->is_fetched = true;
  }
}

static void preserve_in_graph(Order *order, const HolmOp *graph) {
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    if (!holm_op_next(node)) mark_fetched(order, node);
    sort_edges(order, node);
    find_controls(order, node);
    if (fate_of(order->pruner, node)->is_erased) {
      replace_node(order, node);
      continue;
    }
    if (order->lost.size) rewire_node(order, node);
    if (holm_op_num_results(node) && follows_effect(order, node))
      node_of(order, node)->stand_in = holm_tf_executor_control(node);
  }
  // Backward, since only later joins wait for one.
  while (order->joins.size) {
    HolmOp *join = HOLM_POP(&order->joins);
    if (!holm_value_is_used(holm_tf_executor_control(join)))
      holm_op_erase(join);
  }
}

void preserve_order(Pruner *pruner) {
  if (!pruner->sweep.narrowed_ops.size) return;
  Order order = {.pruner = pruner,
                 .nodes = holm_table_create(pruner->arena, sizeof(Node))};
  HOLM_WALK (op, pruner->module) {
    if (holm_op_is(op, HOLM_TF_EXECUTOR_GRAPH)) preserve_in_graph(&order, op);
  }
}
