#include "plugins/formats/views/roles.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tfl.h"

typedef struct Role {
  const char *op_name;
  ShapeKind box;
  Flow flow;
  const char *region_titles[2];
} Role;

static const Role ROLES[] = {
    {HOLM_FUNC, SHAPE_FUNCTION, FLOW_UNKNOWN, {0}},
    {HOLM_TF_EXECUTOR_ISLAND, SHAPE_ISLAND, FLOW_FORWARDED, {0}},
    {HOLM_TFL_CONTROL_NODE, SHAPE_ISLAND, FLOW_FORWARDED, {0}},
    {HOLM_TF_DEVICE_CLUSTER, SHAPE_CLUSTER, FLOW_FORWARDED, {0}},
    {HOLM_TF_DEVICE_LAUNCH, SHAPE_CLUSTER, FLOW_FORWARDED, {0}},
    {HOLM_TF_DEVICE_PARALLEL_EXECUTE, SHAPE_CLUSTER, FLOW_FORWARDED, {0}},
    {HOLM_TF_DEVICE_REPLICATE, SHAPE_CLUSTER, FLOW_REPLICATED, {0}},
    {HOLM_TF_WHILE_REGION, SHAPE_LOOP, FLOW_CARRIED, {"condition", "body"}},
    {HOLM_TFL_WHILE, SHAPE_LOOP, FLOW_CARRIED, {"condition", "body"}},
    {HOLM_TF_IF_REGION, SHAPE_BOX, FLOW_UNKNOWN, {"then", "else"}},
    {HOLM_TFL_IF, SHAPE_BOX, FLOW_UNKNOWN, {"then", "else"}},
};

static const Role *role_of(const HolmOp *op) {
  static const Role OTHER = {NULL, SHAPE_BOX, FLOW_UNKNOWN, {0}};
  for (size_t i = 0; i < HOLM_COUNT(ROLES); i++) {
    if (holm_op_is(op, ROLES[i].op_name)) return &ROLES[i];
  }
  return &OTHER;
}

// NULL unless the region is one block with a terminator.
static const HolmOp *only_terminator(const HolmOp *op, size_t region) {
  const HolmBlock *block = holm_op_body(op, region);
  return block && !holm_block_next(block) ? holm_block_terminator(block) : NULL;
}

static bool can_forward(const HolmOp *op) {
  size_t num_yielded = 0;
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    if (!only_terminator(op, i)) return false;
    num_yielded += holm_op_num_operands(only_terminator(op, i));
  }
  return num_yielded <= holm_op_num_results(op);
}

static bool can_carry(const HolmOp *op) {
  size_t count = holm_op_num_operands(op);
  return only_terminator(op, 0) && only_terminator(op, 1) &&
         holm_op_num_results(op) == count &&
         holm_block_num_args(holm_op_body(op, 0)) == count &&
         holm_block_num_args(holm_op_body(op, 1)) == count &&
         holm_op_num_operands(only_terminator(op, 1)) == count;
}

Flow role_flow(const HolmOp *op) {
  Flow flow = role_of(op)->flow;
  if (flow == FLOW_FORWARDED && !can_forward(op)) return FLOW_UNKNOWN;
  if (flow == FLOW_CARRIED && !can_carry(op)) return FLOW_UNKNOWN;
  return flow;
}

HolmValue *role_replicated_arg(const HolmOp *op, size_t operand) {
  size_t replicas = holm_tf_device_num_replicas(op);
  size_t replicated = holm_op_operand_group(op, 0).count;
  size_t index = operand < replicated
                     ? operand / replicas
                     : replicated / replicas + (operand - replicated);
  return holm_block_arg(holm_op_body(op, 0), index);
}

ShapeKind role_box_kind(const HolmOp *op) { return role_of(op)->box; }

const char *role_region_title(HolmArena *arena, const HolmRegion *region) {
  const Role *role = role_of(holm_region_parent(region));
  size_t index = holm_region_index(region);
  return index < HOLM_COUNT(role->region_titles) && role->region_titles[index]
             ? role->region_titles[index]
             : holm_arena_format(arena, "region %zu", index);
}

HolmOp *role_wrapped_op(const HolmOp *op) {
  HolmOp *wrapped = holm_tf_executor_wrapped_op(op);
  return wrapped && !holm_op_num_regions(wrapped) ? wrapped : NULL;
}

EdgeKind role_edge_kind(const HolmValue *value) {
  const HolmType *type = holm_value_type(value);
  if (holm_type_is(type, HOLM_TF_EXECUTOR_TOKEN)) return EDGE_NEXT_ITERATION;
  return holm_tf_executor_is_control(value) ||
                 holm_type_is(type, HOLM_TFL_CONTROL)
             ? EDGE_CONTROL
             : EDGE_DATA;
}

const HolmAttr *role_op_device(const HolmOp *op) {
  return holm_op_attr(op, HOLM_TF_DEVICE_ATTR);
}

const HolmAttr *role_arg_device(const HolmValue *arg) {
  const HolmOp *owner = holm_block_parent(holm_value_block(arg));
  if (!holm_op_is(owner, HOLM_FUNC) ||
      holm_func_body(owner) != holm_value_block(arg))
    return NULL;
  return holm_func_arg_attr(owner, holm_value_index(arg),
                            HOLM_TF_VALUE_DEVICE_ATTR);
}
