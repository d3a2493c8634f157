// Sends a tensor that all replicas need from the host to only the first. The
// others get zeros, and the program sums over the replicas:
//
//   replicate {                    replicate([%w, zeros] as %x) {
//     cluster { a(%w) } }     =>     cluster { a(all_reduce(%x)) } }

#include "holm/sdk/tensor.h"
#include "plugins/passes/bridge/lib/devices.h"
#include "plugins/passes/bridge/lib/wrappers.h"

static bool is_summable(const HolmValue *value) {
  HolmElementKind kind = holm_element_kind(holm_value_element(value));
  return holm_type_is_tensor(holm_value_type(value)) &&
         holm_shape_is_static(holm_value_shape(value)) &&
         (kind == HOLM_ELEMENT_BFLOAT ||
          (kind == HOLM_ELEMENT_FLOAT &&
           holm_type_width(holm_value_element(value)) == 32));
}

static HolmValue *marked(HolmValue *value) {
  HolmOp *op = holm_value_op(value);
  holm_op_set_attr(op, BROADCAST_ATTR, bool_attr(op, true));
  return value;
}

static HolmValue *make_zeros(HolmArena *arena, HolmOp *anchor,
                             const HolmType *type) {
  HolmBuilder builder = holm_builder_at(arena, anchor);
  HolmShape shape = holm_type_shape(type);
  HolmValue *zero = marked(
      holm_build_splat(&builder, holm_type_element(type), HOLM_SCALAR, 0));
  HolmValue *dims = marked(make_ints(
      arena, anchor, 64, HOLM_SHAPE((int64_t)shape.rank), shape.dims));
  return marked(
      make_value(anchor, "tf.Fill", HOLM_VALUES(dims, zero), type, NULL));
}

// Returns what the program is to use in place of `value`.
static HolmValue *broadcast(HolmArena *arena, HolmValue *value, HolmOp *cluster,
                            HolmOp *first, HolmValue *groups) {
  HolmOp *replicate = holm_op_parent(cluster);
  const HolmType *type = holm_value_type(value);
  HolmValue *zeros = make_zeros(arena, replicate, type);
  HolmValueList parts = HOLM_VALUES(value);
  while (parts.size < holm_tf_device_num_replicas(replicate))
    HOLM_PUSH(arena, &parts, zeros);
  HolmValue *part = marked(holm_tf_identity_before(
      cluster, replicate_add_input(arena, replicate, parts)));
  HolmOp *on_host = launch_op(holm_value_op(part),
                              device_alias(arena, cluster, HOST_ALIAS, 0));
  const char *mode = int_of(cluster, NUM_CORES_ATTR) > 1
                         ? "CrossReplicaAndPartition"
                         : "CrossReplica";
  return make_value(first, "tf.XlaAllReduce",
                    HOLM_VALUES(marked(holm_op_result(on_host, 0)), groups),
                    type,
                    ATTRS(cluster, {"mode", text_attr(cluster, mode)},
                          {"reduce_op", text_attr(cluster, "Add")}));
}

static void broadcast_inputs(HolmPass *pass, HolmOp *cluster) {
  HolmArena *arena = holm_pass_arena(pass);
  const HolmOp *replicate = holm_op_parent(cluster);
  size_t replicas = holm_tf_device_num_replicas(replicate);
  int64_t *ids = HOLM_NEW(arena, int64_t, replicas);
  for (size_t i = 0; i < replicas; i++) ids[i] = (int64_t)i;
  HolmOp *first = holm_block_first(holm_op_body(cluster, 0));
  HolmValue *groups = NULL;
  HolmMap *sums = holm_map_create(arena);
  HolmOpList users = {0};
  HOLM_WALK_PRE (user, cluster) HOLM_PUSH(arena, &users, user);
  for (size_t i = 0; i < users.size; i++) {
    for (size_t j = 0; j < holm_op_num_operands(users.data[i]); j++) {
      HolmValue *value = holm_op_operand(users.data[i], j);
      if (value_is_inside(value, replicate) || !is_summable(value)) continue;
      if (!groups)
        groups =
            make_ints(arena, first, 32, HOLM_SHAPE(1, (int64_t)replicas), ids);
      if (!holm_map_get(sums, value))
        holm_map_set(sums, value,
                     broadcast(arena, value, cluster, first, groups));
      holm_op_set_operand(users.data[i], j, holm_map_get(sums, value));
    }
  }
  if (groups)
    holm_pass_explain(
        pass, holm_op_loc(cluster),
        "the host sends shared tensors to only the first of %zu replicas",
        replicas);
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList clusters = holm_ops_named(arena, func, HOLM_TF_DEVICE_CLUSTER);
  for (size_t i = 0; i < clusters.size; i++) {
    if (holm_op_is(holm_op_parent(clusters.data[i]), HOLM_TF_DEVICE_REPLICATE))
      broadcast_inputs(pass, clusters.data[i]);
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-xla-broadcast",
                 .summary =
                     "Send shared inputs to one replica, which passes them on",
                 .anchor = HOLM_FUNC, .needs = BRIDGE_NEEDS, .run = run,
                 .liberties = HOLM_LIBERTY_MOVES_EFFECTS);
