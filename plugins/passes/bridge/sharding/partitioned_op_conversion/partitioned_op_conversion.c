// Replaces the older ops for partitioned inputs and outputs, which cut along
// one dimension, with those that give a count for each:
//
//   TPUPartitionedInput(%a, %b) {partition_dim = 1}
//     =>   TPUPartitionedInputV2(%a, %b) {partition_dims = [1, 2]}

#include "plugins/passes/bridge/lib/ops.h"

static bool convert(HolmArena *arena, HolmOp *op, const char *name,
                    size_t num_parts) {
  if (!holm_op_num_operands(op)) return holm_op_error(op, "needs an operand");
  const HolmValue *first = holm_op_operand(op, 0);
  const HolmType *type =
      holm_tf_is_handle(first) ? variable_type(first) : holm_value_type(first);
  int64_t axis = int_of(op, "partition_dim");
  HolmAttrList counts = {0};
  if (axis >= 0) {
    if (!type || holm_type_shape(type).is_unranked)
      return holm_op_error(op, "cuts a tensor whose rank is not known");
    size_t rank = holm_type_shape(type).rank;
    if ((size_t)axis >= rank)
      return holm_op_error(op, "cuts along dimension %lld, but the rank is %zu",
                           (long long)axis, rank);
    for (size_t i = 0; i < rank; i++)
      HOLM_PUSH(arena, &counts,
                int_attr(op, i == (size_t)axis ? (int64_t)num_parts : 1));
  }
  HolmBuilder builder = holm_builder_at(arena, op);
  holm_replace_with_op(
      &builder,
      holm_build_typed(&builder, name, holm_op_operands(arena, op),
                       ATTRS(op, {"partition_dims", array_attr(op, counts)},
                             {SHARDING_ATTR, holm_op_attr(op, SHARDING_ATTR)}),
                       result_types(arena, op)));
  return true;
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  bool ok = true;
  HOLM_WALK (op, func) {
    if (!op_is_any(op, "tf.TPUPartitionedInput tf.TPUPartitionedOutput"))
      continue;
    holm_pass_explain(pass, holm_op_loc(op), "'%s' becomes its V2 form",
                      holm_op_name(op).data);
    if (holm_op_is(op, "tf.TPUPartitionedInput")) {
      ok &= convert(arena, op, TPU_PARTITIONED_INPUT, holm_op_num_operands(op));
    } else {
      ok &= convert(arena, op, TPU_PARTITIONED_OUTPUT, holm_op_num_results(op));
    }
  }
  return ok;
}

HOLM_PASS_PLUGIN(.name = "tf-tpu-partitioned-op-conversion",
                 .summary = "Update the older partitioned inputs and outputs",
                 .anchor = HOLM_FUNC, .needs = BRIDGE_NEEDS, .run = run,
                 .liberties = HOLM_LIBERTY_REPLACES_VALUES);
