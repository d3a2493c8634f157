// A result of the cluster becomes one result of the replicate op for each
// replica. A partitioned one is split first, and each piece is such a result:
//
//   %c = cluster                      %r:4 = replicate {
//   %o:2 = ReplicatedOutput(%c)         %c = cluster
//   PartitionedOutput(%o#0)      =>     %p:2 = PartitionedOutput(%c)
//   PartitionedOutput(%o#1)             return %p#0, %p#1
//                                     }

#include "plugins/passes/clustering/tpu_cluster_formation/replication.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/sdk/match.h"
#include "plugins/passes/clustering/tpu_cluster_formation/boundary.h"

// Where one result of the cluster goes.
typedef struct Output {
  HolmValue *result;
  // If it is partitioned: its tf.TPUReplicatedOutput, and for each replica a
  // tf.TPUPartitionedOutputV2.
  HolmOp *fan_out;
  HolmOpList partitions;
} Output;

typedef HOLM_LIST(Output) Outputs;

// The op `name` that is all that `value` leads to, past identities, or NULL.
static HolmOp *only_destination(const HolmValue *value, const char *name) {
  HolmOp *user = holm_value_only_user(value);
  while (holm_op_is(user, HOLM_TF_IDENTITY))
    user = holm_value_only_user(holm_op_result(user, 0));
  return holm_op_is(user, name) ? user : NULL;
}

static void bypass_identities(const HolmValue *value) {
  while (holm_op_is(holm_value_only_user(value), HOLM_TF_IDENTITY))
    boundary_bypass(holm_value_only_user(value));
}

static Output trace_output(HolmArena *arena, HolmValue *result) {
  Output output = {.result = result};
  HolmOp *fan_out = only_destination(result, REPLICATED_OUTPUT);
  for (size_t i = 0; fan_out && i < holm_op_num_results(fan_out); i++) {
    HolmOp *partition =
        only_destination(holm_op_result(fan_out, i), PARTITIONED_OUTPUT);
    if (partition) HOLM_PUSH(arena, &output.partitions, partition);
  }
  if (output.partitions.size) output.fan_out = fan_out;
  return output;
}

static bool check_fan_out(const HolmOp *op, size_t num_replicas) {
  return holm_op_num_results(op) == num_replicas ||
         holm_op_error(op,
                       "has %zu results, but needs %zu, one for each replica",
                       holm_op_num_results(op), num_replicas);
}

static bool check_partitions(HolmOpList partitions, size_t num_replicas) {
  const HolmOp *first = partitions.data[0];
  if (partitions.size != num_replicas) {
    return holm_op_error(first,
                         "partitions an output for %zu of %zu replicas; do so "
                         "for all or for none",
                         partitions.size, num_replicas);
  }
  for (size_t i = 1; i < partitions.size; i++) {
    const HolmOp *other = partitions.data[i];
    if (holm_op_num_results(other) == holm_op_num_results(first)) continue;
    return holm_op_error(
        other, "gives %zu pieces, but the first replica has %zu",
        holm_op_num_results(other), holm_op_num_results(first));
  }
  return true;
}

static bool check_output(const Output *output, size_t num_replicas) {
  if (output->fan_out) {
    return check_partitions(output->partitions, num_replicas) &&
           check_fan_out(output->fan_out, num_replicas);
  }
  HOLM_FOR_USES (use, output->result) {
    const HolmOp *user = holm_use_op(use);
    if (num_replicas > 1 && holm_op_is(user, REPLICATED_OUTPUT) &&
        !check_fan_out(user, num_replicas))
      return false;
  }
  return true;
}

static bool find_outputs(const Replication *replication, Outputs *outputs) {
  for (size_t i = 0; i < holm_op_num_results(replication->cluster); i++) {
    Output output = trace_output(replication->arena,
                                 holm_op_result(replication->cluster, i));
    if (!check_output(&output, replication->num_replicas)) return false;
    HOLM_PUSH(replication->arena, outputs, output);
  }
  return true;
}

// The values whose types a replica returns for an output.
static HolmValueList pieces_of(HolmArena *arena, Output *output) {
  return output->fan_out ? holm_op_results(arena, output->partitions.data[0])
                         : (HolmValueList){&output->result, 1, 0};
}

static HolmTypeList result_types(const Replication *replication,
                                 Outputs outputs) {
  HolmTypeList types = {0};
  for (size_t i = 0; i < outputs.size; i++) {
    HolmValueList pieces = pieces_of(replication->arena, &outputs.data[i]);
    for (size_t j = 0; j < pieces.size * replication->num_replicas; j++) {
      HOLM_PUSH(replication->arena, &types,
                holm_value_type(pieces.data[j / replication->num_replicas]));
    }
  }
  return types;
}

static const HolmAttr *mirrored_indices(const Replication *replication,
                                        HolmOpList inputs) {
  HolmContext *context = holm_op_context(replication->cluster);
  HolmAttrList indices = {0};
  for (size_t i = 0; i < inputs.size; i++) {
    if (!holm_attr_is_true(
            holm_op_attr(inputs.data[i], "is_mirrored_variable")))
      continue;
    HOLM_PUSH(replication->arena, &indices, holm_attr_i64(context, (int64_t)i));
  }
  return indices.size ? holm_attr_array(context, indices) : NULL;
}

static HolmOp *create_replicate(const Replication *replication,
                                const Inputs *inputs, Outputs outputs) {
  HolmContext *context = holm_op_context(replication->cluster);
  HolmOpSpec spec = {.name = HOLM_TF_DEVICE_REPLICATE,
                     .loc = holm_op_loc(replication->cluster),
                     .result_types = result_types(replication, outputs),
                     .num_regions = 1};
  for (size_t i = 0; i < inputs->replicated.size; i++) {
    HOLM_PUSH_ALL(
        replication->arena, &spec.operands,
        holm_op_operands(replication->arena, inputs->replicated.data[i]));
  }
  int32_t segments[] = {(int32_t)(spec.operands.size - inputs->num_packed),
                        (int32_t)inputs->num_packed};
  const HolmType *i32 = holm_type_integer(context, 32, HOLM_SIGNLESS);
  const HolmAttr *mirrored = mirrored_indices(replication, inputs->replicated);
  HolmNamedAttr attrs[] = {
      holm_named_attr(
          context, "n",
          holm_attr_integer(i32, (int64_t)replication->num_replicas)),
      holm_named_attr(context, HOLM_OPERAND_SEGMENTS,
                      holm_attr_i32_array(context, segments, 2)),
      holm_named_attr(context, "_mirrored_variable_indices", mirrored),
  };
  spec.attrs = holm_attr_dict(context, attrs, mirrored ? 3 : 2);
  return holm_op_create_before(replication->cluster, &spec);
}

// `first` is the result of the replicate op for replica 0. The others follow.
static void take_replicas(const HolmOp *replicate, size_t first,
                          HolmValue *result) {
  HOLM_FOR_USES (use, result) {
    HolmOp *user = holm_use_op(use);
    if (!holm_op_is(user, REPLICATED_OUTPUT)) continue;
    for (size_t i = 0; i < holm_op_num_results(user); i++) {
      boundary_replace_uses(holm_op_result(user, i),
                            holm_op_result(replicate, first + i));
    }
  }
  holm_value_replace_uses(result, holm_op_result(replicate, first));
}

static void take_pieces(const HolmOp *replicate, size_t first,
                        const Output *output) {
  size_t num_replicas = output->partitions.size;
  for (size_t replica = 0; replica < num_replicas; replica++) {
    HolmOp *partition = output->partitions.data[replica];
    for (size_t i = 0; i < holm_op_num_results(partition); i++) {
      boundary_replace_uses(
          holm_op_result(partition, i),
          holm_op_result(replicate, first + i * num_replicas + replica));
    }
    holm_op_erase(partition);
  }
  holm_op_erase(output->fan_out);
}

// Partitions an output at the end of `body`, as its first replica does.
static HolmOp *add_partition(HolmArena *arena, HolmBlock *body,
                             Output *output) {
  static const char *const KEPT[] = {"partition_dims", "_XlaSharding",
                                     "_XlaShardingV2"};
  const HolmOp *model = output->partitions.data[0];
  HolmOp *partition = holm_block_add_op(
      body, &(HolmOpSpec){.name = PARTITIONED_OUTPUT,
                          .loc = holm_value_loc(output->result),
                          .operands = {&output->result, 1, 0},
                          .result_types = holm_value_types(
                              arena, holm_op_results(arena, model))});
  for (size_t i = 0; i < HOLM_COUNT(KEPT); i++)
    holm_op_set_attr(partition, KEPT[i], holm_op_attr(model, KEPT[i]));
  return partition;
}

// Hands the users of the cluster to the replicate op, and ends its body.
static void bind_outputs(const Replication *replication, Outputs outputs,
                         const HolmOp *replicate) {
  HolmArena *arena = replication->arena;
  HolmBlock *body = holm_op_body(replicate, 0);
  HolmOpSpec terminator =
      holm_op_spec(HOLM_TF_DEVICE_RETURN, holm_op_loc(replicate));
  for (size_t i = 0; i < outputs.size; i++) {
    Output *output = &outputs.data[i];
    size_t first = terminator.operands.size * replication->num_replicas;
    if (!output->fan_out) {
      take_replicas(replicate, first, output->result);
      HOLM_PUSH(arena, &terminator.operands, output->result);
      continue;
    }
    bypass_identities(output->result);
    HolmOp *partition = add_partition(arena, body, output);
    take_pieces(replicate, first, output);
    HOLM_PUSH_ALL(arena, &terminator.operands,
                  holm_op_results(arena, partition));
  }
  holm_block_add_op(body, &terminator);
}

bool replicate_cluster(const Replication *replication) {
  Outputs outputs = {0};
  if (!find_outputs(replication, &outputs)) return false;
  for (size_t i = 0; i < outputs.size; i++) {
    const HolmOp *fan_out = outputs.data[i].fan_out;
    for (size_t j = 0; fan_out && j < holm_op_num_results(fan_out); j++)
      bypass_identities(holm_op_result(fan_out, j));
  }
  if (replication->num_replicas == 1) return true;

  Inputs inputs;
  if (!inputs_find(replication, &inputs)) return false;
  HolmOp *replicate = create_replicate(replication, &inputs, outputs);
  if (!replicate) return false;
  HolmBlock *body = holm_region_add_block(holm_op_region(replicate, 0));
  inputs_bind(replication, &inputs, body);
  holm_block_append(body, replication->cluster);
  bind_outputs(replication, outputs, replicate);
  return true;
}
