// Runs once, before a replicate op, what all its replicas would do alike. That
// includes compiling their program:
//
//   replicate([%a, %b] as %x) {          %key = compile(shape(%a))
//     execute(compile(shape(%x)))   =>   replicate([%a, %b] as %x) {
//   }                                      execute(%key) }
//
// Replicas run one program, so their inputs are taken to have one shape.

#include "plugins/passes/bridge/lib/order.h"
#include "plugins/passes/bridge/lib/wrappers.h"

#define OPS_HOISTED "ops-hoisted"

static bool is_on_alias(const HolmOp *op, const HolmOp *replicate) {
  return aliased_devices(replicate, holm_tf_device_of(op)).size > 0;
}

static HolmValue *first_operand(const HolmOp *replicate, const HolmValue *arg) {
  return holm_op_operand(
      replicate,
      holm_tf_device_arg_operands(replicate, holm_value_index(arg)).start);
}

static void use_first_replica(HolmArena *arena, HolmOp *shape,
                              const HolmOp *replicate) {
  for (const HolmOp *op = shape; op != replicate; op = holm_op_parent(op)) {
    if (is_on_alias(op, replicate)) return;
  }
  HolmValue *input = holm_op_operand(shape, 0);
  const HolmOp *read = producer_named(input, HOLM_TF_READ_VARIABLE);
  if (is_replicate_arg(input, replicate)) {
    holm_op_set_operand(shape, 0, first_operand(replicate, input));
  } else if (read && is_replicate_arg(holm_op_operand(read, 0), replicate)) {
    HolmValue *handle = first_operand(replicate, holm_op_operand(read, 0));
    holm_op_replace_with(shape,
                         make_op(shape, "tf.VariableShape", HOLM_VALUES(handle),
                                 result_types(arena, shape), NULL));
  }
}

// Why `op` has to stay, or NULL.
static const char *obstacle(HolmArena *arena, HolmOp *op,
                            const HolmOp *replicate, bool is_first_in_order) {
  HOLM_WALK (inner, op) {
    if (is_on_alias(inner, replicate)) return "it runs on a replica's device";
    if (op_is_any(inner, TPU_DEVICE_ORDINAL " " HOLM_TF_DEVICE_CLUSTER
                                            " " HOLM_TF_DEVICE_CLUSTER_FUNC))
      return "it depends on which replica runs it";
  }
  HolmValueList inputs = op_inputs(arena, op);
  for (size_t i = 0; i < inputs.size; i++) {
    if (value_is_inside(inputs.data[i], replicate))
      return "it uses a value of the replica";
    if (!is_first_in_order && holm_tf_is_handle(inputs.data[i]))
      return "it waits for an access that stays";
  }
  return NULL;
}

static void hoist(HolmPass *pass, const Order *order, HolmOp *replicate) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList shapes = holm_ops_named(arena, replicate, "tf.Shape");
  for (size_t i = 0; i < shapes.size; i++)
    use_first_replica(arena, shapes.data[i], replicate);
  order_add_block(order, holm_op_body(replicate, 0));
  HolmMap *hoisted = holm_map_create(arena);
  HOLM_FOR_OPS (op, holm_op_body(replicate, 0)) {
    if (!holm_op_next(op)) break;
    const char *why = obstacle(arena, op, replicate,
                               all_in(place_of(order, op)->before, hoisted));
    if (why) {
      holm_pass_explain(pass, holm_op_loc(op), "stays in each replica: %s",
                        why);
      continue;
    }
    holm_op_move_before(op, replicate);
    holm_map_set(hoisted, op, op);
    holm_pass_add_statistic(pass, OPS_HOISTED, 1);
  }
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmOpList replicates =
      holm_ops_named(holm_pass_arena(pass), func, HOLM_TF_DEVICE_REPLICATE);
  if (!replicates.size) return true;
  Order order;
  if (!order_init(&order, pass, ORDER_HANDLES)) return false;
  for (size_t i = 0; i < replicates.size; i++)
    hoist(pass, &order, replicates.data[i]);
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {OPS_HOISTED, "Ops that now run once for all replicas"},
};

HOLM_PASS_PLUGIN(.name = "tf-replicate-invariant-op-hoisting",
                 .summary = "Run once what all replicas would do alike",
                 .anchor = HOLM_FUNC, .needs = BRIDGE_NEEDS ORDER_NEEDS,
                 .run = run, .statistics = HOLM_ROWS(STATISTICS),
                 .liberties = HOLM_LIBERTY_MOVES_EFFECTS |
                              HOLM_LIBERTY_REWRITES_ACCESSES);
