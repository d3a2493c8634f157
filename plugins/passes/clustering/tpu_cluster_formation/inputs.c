// Inputs are found and replaced from the side of the cluster, never through
// their uses, since any number of clusters may share one.

#include "plugins/passes/clustering/tpu_cluster_formation/inputs.h"

#include "holm/sdk/indices.h"
#include "holm/sdk/type_compat.h"
#include "plugins/passes/clustering/tpu_cluster_formation/boundary.h"

// What is known about an input op.
typedef struct Capture {
  const HolmOp *cluster;   // The last one that was found to read it.
  HolmValue *replacement;  // For that one.
} Capture;

HolmTable *inputs_create_table(HolmArena *arena) {
  return holm_table_create(arena, sizeof(Capture));
}

static Capture *capture_of(const Replication *replication, const HolmOp *op) {
  return holm_table_op(replication->captures, op);
}

// Whether `op` is a `name` outside the cluster that is met for the first time.
static bool capture(const Replication *replication, const HolmOp *op,
                    const char *name) {
  if (!holm_op_is(op, name) ||
      holm_op_ancestor_in(op, holm_op_body(replication->cluster, 0)))
    return false;
  Capture *entry = capture_of(replication, op);
  if (entry->cluster == replication->cluster) return false;
  *entry = (Capture){.cluster = replication->cluster};
  return true;
}

static bool is_packed(const HolmOp *input) {
  return holm_attr_is_true(holm_op_attr(input, "is_packed"));
}

static bool check_replicated(const Replication *replication, const HolmOp *op) {
  size_t expected = is_packed(op) ? 1 : replication->num_replicas;
  if (holm_op_num_operands(op) != expected) {
    return holm_op_error(
        op, "has %zu operands, but needs %zu, %s", holm_op_num_operands(op),
        expected, is_packed(op) ? "as it is packed" : "one for each replica");
  }
  const HolmType *first = holm_op_operand_type(op, 0);
  for (size_t i = 1; i < expected; i++) {
    const HolmType *type = holm_op_operand_type(op, i);
    if (holm_types_shape_compatible(type, first)) continue;
    return holm_op_error(op,
                         "needs like types for all replicas, but has %s and %s",
                         holm_type_text(first), holm_type_text(type));
  }
  return true;
}

static bool add_if_replicated(const Replication *replication, HolmOp *op,
                              Inputs *inputs) {
  if (!capture(replication, op, REPLICATED_INPUT)) return true;
  HOLM_PUSH(replication->arena, &inputs->replicated, op);
  return check_replicated(replication, op);
}

static bool add_if_partitioned(const Replication *replication, HolmOp *op,
                               Inputs *inputs) {
  if (!capture(replication, op, PARTITIONED_INPUT)) return true;
  size_t count = holm_op_num_operands(op);
  if ((int64_t)count != replication->num_cores) {
    return holm_op_error(
        op, "has %zu operands, but needs %lld, one for each core of a replica",
        count, (long long)replication->num_cores);
  }
  bool is_replicated = false;
  for (size_t i = 0; i < count; i++) {
    HolmOp *source = holm_value_op(holm_op_operand(op, i));
    is_replicated |= holm_op_is(source, REPLICATED_INPUT);
    if (!add_if_replicated(replication, source, inputs)) return false;
  }
  if (is_replicated) HOLM_PUSH(replication->arena, &inputs->partitioned, op);
  return true;
}

static void put_packed_last(HolmArena *arena, Inputs *inputs) {
  HolmOpList all = inputs->replicated;
  HolmOpList packed = {0};
  inputs->replicated.size = 0;
  for (size_t i = 0; i < all.size; i++) {
    HolmOpList *list = is_packed(all.data[i]) ? &packed : &inputs->replicated;
    HOLM_PUSH(arena, list, all.data[i]);
  }
  HOLM_PUSH_ALL(arena, &inputs->replicated, packed);
  inputs->num_packed = packed.size;
}

bool inputs_find(const Replication *replication, Inputs *inputs) {
  *inputs = (Inputs){0};
  HOLM_WALK (user, replication->cluster) {
    for (size_t i = 0; i < holm_op_num_operands(user); i++) {
      HolmOp *source = holm_value_op(holm_op_operand(user, i));
      if (!add_if_replicated(replication, source, inputs) ||
          !add_if_partitioned(replication, source, inputs))
        return false;
    }
  }
  put_packed_last(replication->arena, inputs);
  return true;
}

// What stands for `value` in the replicate op, or NULL.
static HolmValue *replacement_of(const Replication *replication,
                                 const HolmValue *value) {
  const HolmOp *op = holm_value_op(value);
  if (!holm_op_is(op, REPLICATED_INPUT) && !holm_op_is(op, PARTITIONED_INPUT))
    return NULL;
  const Capture *entry = capture_of(replication, op);
  return entry->cluster == replication->cluster ? entry->replacement : NULL;
}

static void rebind(const Replication *replication, HolmOp *root) {
  HOLM_WALK (user, root) {
    for (size_t i = 0; i < holm_op_num_operands(user); i++) {
      HolmValue *replacement =
          replacement_of(replication, holm_op_operand(user, i));
      if (replacement) boundary_set_operand(user, i, replacement);
    }
  }
}

static size_t first_argument_of(const Replication *replication,
                                const HolmOp *partitioned) {
  size_t first = SIZE_MAX;
  for (size_t i = 0; i < holm_op_num_operands(partitioned); i++) {
    const HolmValue *argument =
        replacement_of(replication, holm_op_operand(partitioned, i));
    if (argument && holm_value_index(argument) < first)
      first = holm_value_index(argument);
  }
  return first;
}

// The copies go in the order of the first arguments that they read.
static void copy_partitioned(const Replication *replication, HolmOpList ops,
                             HolmBlock *body) {
  HolmArena *arena = replication->arena;
  uint64_t *first_arguments = HOLM_NEW(arena, uint64_t, ops.size);
  HolmIndices order = {0};
  for (uint32_t i = 0; i < ops.size; i++) {
    first_arguments[i] = first_argument_of(replication, ops.data[i]);
    HOLM_PUSH(arena, &order, i);
  }
  holm_indices_sort_by_key(arena, order, first_arguments);
  for (size_t i = 0; i < order.size; i++) {
    const HolmOp *original = ops.data[order.data[i]];
    HolmOp *copy = holm_op_clone(original, NULL);
    holm_block_append(body, copy);
    rebind(replication, copy);
    capture_of(replication, original)->replacement = holm_op_result(copy, 0);
  }
}

void inputs_bind(const Replication *replication, const Inputs *inputs,
                 HolmBlock *body) {
  for (size_t i = 0; i < inputs->replicated.size; i++) {
    const HolmOp *input = inputs->replicated.data[i];
    capture_of(replication, input)->replacement =
        holm_block_add_arg(body, holm_op_operand_type(input, 0),
                           holm_op_loc(replication->cluster));
  }
  copy_partitioned(replication, inputs->partitioned, body);
  rebind(replication, replication->cluster);
  for (size_t i = 0; i < inputs->partitioned.size; i++) {
    HolmOp *original = inputs->partitioned.data[i];
    if (!holm_value_is_used(holm_op_result(original, 0)))
      holm_op_erase(original);
  }
}
