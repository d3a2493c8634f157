#include "plugins/formats/views/roles.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tfl.h"

HolmFlowKind role_flow(const HolmOp *op) {
  return holm_flow_is_regular(NULL, op) ? holm_flow_kind(op) : HOLM_FLOW_NONE;
}

HolmValue *role_replicated_arg(const HolmOp *op, size_t operand) {
  size_t replicas = holm_tf_device_num_replicas(op);
  size_t replicated = holm_op_operand_group(op, 0).count;
  size_t index = operand < replicated
                     ? operand / replicas
                     : replicated / replicas + (operand - replicated);
  return holm_block_arg(holm_op_body(op, 0), index);
}

ShapeKind role_box_kind(const HolmOp *op) {
  if (holm_op_is(op, HOLM_FUNC)) return SHAPE_FUNCTION;
  if (holm_flow_is_loop(op)) return SHAPE_LOOP;
  if (holm_flow_has(op, HOLM_FLOW_NODE)) return SHAPE_ISLAND;
  return holm_flow_has(op, HOLM_FLOW_PLACES) && !holm_flow_is_isolated(op)
             ? SHAPE_CLUSTER
             : SHAPE_BOX;
}

const char *role_region_title(HolmArena *arena, const HolmRegion *region) {
  const HolmOp *op = holm_region_parent(region);
  size_t index = holm_region_index(region);
  if (holm_flow_is_loop(op))
    return holm_flow_is_condition(op, index) ? "condition" : "body";
  if (holm_flow_kind(op) == HOLM_FLOW_BRANCH &&
      !holm_flow_has(op, HOLM_FLOW_BY_INDEX))
    return index ? "else" : "then";
  return holm_arena_format(arena, "region %zu", index);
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
