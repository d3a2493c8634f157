// Where every replica ends by assigning one shared variable, assigns it once,
// with the value of the first:
//
//   replicate { assign(%v, a()) }   =>   %r:2 = replicate { return a() }
//                                        assign(%v, %r#0)

#include "plugins/passes/bridge/lib/order.h"
#include "plugins/passes/bridge/lib/wrappers.h"

// The variables that are assigned right after a replicate.
static HolmMap *assigned_after(HolmArena *arena, const HolmOp *replicate) {
  HolmMap *handles = holm_map_create(arena);
  for (HolmOp *op = holm_op_next(replicate);
       holm_op_is(op, HOLM_TF_ASSIGN_VARIABLE); op = holm_op_next(op))
    holm_map_set(handles, holm_op_operand(op, 0), op);
  return handles;
}

static void hoist(HolmPass *pass, const Order *order, HolmOp *replicate) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList writes = {0};
  HolmValueList values = {0};
  const HolmMap *overwritten = assigned_after(arena, replicate);
  order_add_block(order, holm_op_body(replicate, 0));
  HOLM_FOR_OPS (op, holm_op_body(replicate, 0)) {
    if (!holm_op_is(op, HOLM_TF_ASSIGN_VARIABLE) ||
        value_is_inside(holm_op_operand(op, 0), replicate))
      continue;
    if (place_of(order, op)->after.size ||
        holm_map_get(overwritten, holm_op_operand(op, 0))) {
      holm_pass_explain(pass, holm_op_loc(op),
                        "stays in each replica, where a later op waits for it");
      continue;
    }
    HOLM_PUSH(arena, &writes, op);
    HOLM_PUSH(arena, &values, holm_op_operand(op, 1));
  }
  if (!writes.size) return;
  replicate = replicate_add_results(arena, replicate, values);
  for (size_t i = writes.size; i--;) {
    holm_op_set_operand(writes.data[i], 1, values.data[i]);
    holm_op_move_after(writes.data[i], replicate);
  }
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmOpList replicates =
      holm_ops_named(holm_pass_arena(pass), func, HOLM_TF_DEVICE_REPLICATE);
  if (!replicates.size) return true;
  Order order;
  if (!order_init(&order, pass, ORDER_ACTUAL)) return false;
  for (size_t i = 0; i < replicates.size; i++)
    hoist(pass, &order, replicates.data[i]);
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-hoist-replicate-invariant-resource-writes",
                 .summary = "Assign a shared variable once, after the replicas",
                 .anchor = HOLM_FUNC, .needs = ORDER_NEEDS, .run = run,
                 .liberties = HOLM_LIBERTY_REWRITES_ACCESSES);
