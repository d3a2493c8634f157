// Picks each replica's part first, and joins the parts after that, so that the
// joining can move into the replicate op:
//
//   replicated(partitioned(%a0, %a1), partitioned(%b0, %b1))
//     =>   partitioned(replicated(%a0, %b0), replicated(%a1, %b1))

#include "plugins/passes/bridge/lib/ops.h"

static bool has_partitioned_input(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (producer_named(holm_op_operand(op, i), TPU_PARTITIONED_INPUT))
      return true;
  }
  return false;
}

// `num_cores` is 0 if no metadata says.
static bool check_parts(const HolmOp *replicated, size_t *num_cores) {
  const HolmOp *first = holm_value_op(holm_op_operand(replicated, 0));
  for (size_t i = 0; i < holm_op_num_operands(replicated); i++) {
    const HolmOp *op =
        producer_named(holm_op_operand(replicated, i), TPU_PARTITIONED_INPUT);
    if (!op)
      return holm_op_error(
          replicated, "has a partitioned input, so all must be partitioned");
    if (has_partitioned_input(op))
      return holm_op_error(op, "has a part that is partitioned again");
    bool is_packed = has_flag(op, "is_packed");
    if (is_packed != has_flag(first, "is_packed"))
      return holm_op_error(op,
                           "must be packed just if the other replicas' are");
    if (is_packed && !*num_cores)
      return holm_op_error(op, "is packed, but no metadata counts the cores");
    if (!*num_cores) *num_cores = holm_op_num_operands(op);
    size_t expected = is_packed || !*num_cores ? 1 : *num_cores;
    if (holm_op_num_operands(op) != expected)
      return holm_op_error(op, "needs %zu operands, but has %zu", expected,
                           holm_op_num_operands(op));
    if (holm_op_attr(op, "partition_dims") !=
        holm_op_attr(first, "partition_dims"))
      return holm_op_error(op, "must be cut as the other replicas' inputs are");
    if (holm_op_attr(op, SHARDING_ATTR) != holm_op_attr(first, SHARDING_ATTR))
      return holm_op_error(replicated, "needs inputs of one sharding");
  }
  return true;
}

static void reorder(HolmArena *arena, HolmOp *replicated, size_t num_cores) {
  HolmValueList wholes =
      unique_values(arena, holm_op_operands(arena, replicated));
  const HolmOp *first = holm_value_op(wholes.data[0]);
  bool is_packed = has_flag(first, "is_packed");
  HolmValueList joined = {0};
  for (size_t core = 0; core < num_cores; core++) {
    HolmValueList parts = holm_op_operands(arena, replicated);
    for (size_t i = 0; i < parts.size; i++)
      parts.data[i] =
          holm_op_operand(holm_value_op(parts.data[i]), is_packed ? 0 : core);
    bool is_shared = is_packed && unique_values(arena, parts).size == 1;
    if (is_shared) parts.size = 1;
    HolmValue *part =
        make_value(replicated, TPU_REPLICATED_INPUT, parts,
                   holm_value_type(parts.data[0]), holm_op_attrs(replicated));
    forget_node(holm_value_op(part));
    if (is_packed)
      holm_op_set_attr(holm_value_op(part), "is_packed",
                       bool_attr(first, is_shared));
    HOLM_PUSH(arena, &joined, part);
  }
  HolmOp *whole =
      make_op(replicated, TPU_PARTITIONED_INPUT, joined,
              result_types(arena, replicated), holm_op_attrs(first));
  forget_node(whole);
  holm_op_set_attr(whole, "is_packed", bool_attr(whole, false));
  holm_op_replace_with(replicated, whole);
  for (size_t i = 0; i < wholes.size; i++)
    erase_if_unused(holm_value_op(wholes.data[i]));
}

// The number of cores on which all metadata in `func` agree, or 0.
static size_t count_cores(HolmArena *arena, HolmOp *func) {
  enum { MAX_CORES = 1 << 16 };
  HolmOpList all = holm_ops_named(arena, func, HOLM_TF_TPU_REPLICATE_METADATA);
  int64_t count = all.size ? int_of(all.data[0], NUM_CORES_ATTR) : 0;
  for (size_t i = 1; i < all.size; i++) {
    if (int_of(all.data[i], NUM_CORES_ATTR) != count) return 0;
  }
  return count > 0 && count <= MAX_CORES ? (size_t)count : 0;
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList inputs = holm_ops_named(arena, func, TPU_REPLICATED_INPUT);
  size_t known_cores = inputs.size ? count_cores(arena, func) : 0;
  for (size_t i = 0; i < inputs.size; i++) {
    if (!has_partitioned_input(inputs.data[i])) continue;
    size_t num_cores = known_cores;
    if (!check_parts(inputs.data[i], &num_cores)) return false;
    holm_pass_explain(pass, holm_op_loc(inputs.data[i]),
                      "becomes an input for each of %zu cores", num_cores);
    reorder(arena, inputs.data[i], num_cores);
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-tpu-reorder-replicate-partitioned-inputs",
                 .summary =
                     "Replicate the parts of an input, and then join them",
                 .anchor = HOLM_FUNC, .needs = BRIDGE_NEEDS, .run = run,
                 .liberties = HOLM_LIBERTY_REPLACES_VALUES);
