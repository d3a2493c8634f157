#include "plugins/passes/ordering/break_up_islands/guard.h"

#include "holm/dialects/tf.h"
#include "holm/sdk/islands.h"

Guard guard_create(HolmArena *arena) {
  return (Guard){.arena = arena,
                 .visits = holm_table_create(arena, sizeof(size_t))};
}

// A node's control edge is live just when its outputs are, except for a Switch.
static HolmValue *gate_of(HolmValue *input) {
  const HolmOp *node = holm_value_op(input);
  return holm_tf_executor_is_switch(node) ? input
                                          : holm_tf_executor_control(node);
}

// Appends the gates of what `op` and the ops in it take from other nodes.
static void find_gates(Guard *guard, HolmOp *op, HolmValueList *gates) {
  HOLM_WALK (user, op) {
    for (size_t i = 0; i < holm_op_num_operands(user); i++) {
      HolmValue *input = holm_op_operand(user, i);
      if (!holm_value_op(input) ||
          holm_value_block(input) != holm_op_block(guard->island))
        continue;
      size_t *visit = holm_table_value(guard->visits, gate_of(input));
      if (*visit != guard->num_searches)
        HOLM_PUSH(guard->arena, gates, gate_of(input));
      *visit = guard->num_searches;
    }
  }
}

void guard_island(Guard *guard, HolmOp *island) {
  guard->island = island;
  guard->edge = NULL;
  guard->gates.size = 0;
  guard->num_searches++;
  const HolmBlock *body = holm_tf_executor_body(island);
  HOLM_FOR_OPS (op, body) find_gates(guard, op, &guard->gates);
  if (!guard->gates.size && !holm_op_num_operands(island)) return;

  HolmOp *yield = holm_block_last(body);
  for (size_t i = 0; i < holm_op_num_operands(yield); i++) {
    HolmValue *value = holm_op_operand(yield, i);
    if (holm_value_block(value) == body) continue;
    value = holm_tf_identity_before(yield, value);
    holm_op_set_loc(holm_value_op(value), holm_op_loc(island));
    holm_op_set_operand(yield, i, value);
  }
}

HolmValue *guard_edge_for(Guard *guard, HolmOp *op) {
  if (!guard->gates.size) return NULL;
  HolmValueList own = {0};
  guard->num_searches++;
  find_gates(guard, op, &own);
  // The regions of an op can use islands that its neighbours have become.
  bool has_all = own.size == guard->gates.size && !holm_op_num_regions(op);
  if (has_all || guard->edge) return has_all ? NULL : guard->edge;

  HolmValueList edges = {0};
  for (size_t i = 0; i < guard->gates.size; i++) {
    HOLM_PUSH(guard->arena, &edges,
              holm_island_control_for(guard->gates.data[i], guard->island));
  }
  guard->edge = holm_island_join(guard->island, edges);
  return guard->edge;
}
