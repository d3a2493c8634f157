#include "plugins/passes/bridge/lib/wrappers.h"

#include "holm/sdk/casts.h"

static HolmOp *launch(HolmOpList ops, HolmOp *anchor, const HolmAttr *device,
                      bool returns_all) {
  HolmWrapper wrapper = holm_tf_device_launch_wrapper(
      holm_op_context(anchor), holm_op_loc(anchor), device);
  wrapper.returns_all = returns_all;
  return holm_ops_wrap(ops, anchor, &wrapper);
}

HolmOp *launch_ops(HolmOpList ops, HolmOp *anchor, const HolmAttr *device) {
  return launch(ops, anchor, device, false);
}

HolmOp *launch_op(HolmOp *op, const HolmAttr *device) {
  return launch(ONE_OP(op), op, device, true);
}

HolmOp *launched_op(const HolmOp *launch) {
  if (!holm_op_is(launch, HOLM_TF_DEVICE_LAUNCH)) return NULL;
  const HolmOp *end = end_of(launch, 0);
  HolmOp *op = holm_op_prev(end);
  if (!op || holm_op_prev(op) ||
      holm_op_num_results(op) != holm_op_num_operands(end))
    return NULL;
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (holm_op_operand(end, i) != holm_op_result(op, i)) return NULL;
  }
  return op;
}

bool wrapper_conform(HolmOp *wrapper) {
  HolmOp *end = end_of(wrapper, 0);
  if (holm_op_num_operands(end) != holm_op_num_results(wrapper))
    return holm_op_error(wrapper, "must return a value for each result");
  for (size_t i = 0; i < holm_op_num_operands(end); i++) {
    HolmValue *value = holm_op_operand(end, i);
    HolmValue *result = holm_op_result(wrapper, i);
    if (holm_value_type(value) == holm_value_type(result)) continue;
    if (!holm_cast_check(wrapper, result, holm_value_type(value))) return false;
    value = holm_cast_for(result, value, end);
    holm_op_set_operand(end, i, value);
    holm_value_set_type(result, holm_value_type(value));
  }
  return true;
}

HolmValueList wrapper_open(HolmArena *arena, HolmOp *wrapper) {
  HolmValueList values = holm_op_operands(arena, end_of(wrapper, 0));
  for (size_t i = 0; i < values.size; i++)
    holm_value_replace_uses(holm_op_result(wrapper, i), values.data[i]);
  holm_op_set_operands(end_of(wrapper, 0), NO_VALUES);
  return values;
}

HolmOp *wrapper_close(HolmArena *arena, HolmOp *wrapper, HolmValueList values) {
  HolmOp *closed =
      holm_op_recreate(wrapper, NO_VALUES, holm_value_types(arena, values));
  holm_op_erase(wrapper);
  for (size_t i = 0; i < values.size; i++) {
    if (!value_is_inside(values.data[i], closed)) continue;
    HOLM_FOR_USES (use, values.data[i]) {
      if (!op_is_inside(holm_use_op(use), closed))
        holm_op_set_operand(holm_use_op(use), holm_use_index(use),
                            holm_op_result(closed, i));
    }
  }
  holm_op_set_operands(end_of(closed, 0), values);
  return closed;
}

HolmValue *beyond_parallel(HolmValue *value) {
  const HolmOp *end = holm_value_only_user(value);
  if (!holm_op_is(end, HOLM_TF_DEVICE_RETURN)) return value;
  const HolmOp *parallel = holm_op_parent(end);
  if (!holm_op_is(parallel, HOLM_TF_DEVICE_PARALLEL_EXECUTE)) return value;
  size_t index = holm_use_index(holm_value_first_use(value));
  for (size_t i = 0; end_of(parallel, i) != end; i++)
    index += holm_op_num_operands(end_of(parallel, i));
  return holm_op_result(parallel, index);
}

// Packed inputs come last, so each gets a new argument after the new one.
static HolmValue *insert_arg(HolmArena *arena, HolmBlock *body, size_t index,
                             const HolmType *type, HolmLoc loc) {
  size_t count = holm_block_num_args(body);
  HolmValue *inserted = holm_block_add_arg(body, type, loc);
  if (index == count) return inserted;
  bool *is_old = HOLM_NEW(arena, bool, 2 * count + 1);
  for (size_t i = index; i < count; i++) {
    HolmValue *old = holm_block_arg(body, i);
    holm_value_replace_uses(old, holm_block_add_arg(body, holm_value_type(old),
                                                    holm_value_loc(old)));
    is_old[i] = true;
  }
  holm_block_erase_args(body, is_old);
  return holm_block_arg(body, index);
}

HolmValue *replicate_add_input(HolmArena *arena, HolmOp *replicate,
                               HolmValueList values) {
  HolmSpan packed = holm_op_operand_group(replicate, 1);
  size_t index = packed.start / values.size;
  for (size_t i = 0; i < values.size; i++)
    holm_op_add_operand(replicate, values.data[i]);
  for (size_t i = packed.count; i--;)
    holm_op_set_operand(replicate, packed.start + values.size + i,
                        holm_op_operand(replicate, packed.start + i));
  for (size_t i = 0; i < values.size; i++)
    holm_op_set_operand(replicate, packed.start + i, values.data[i]);
  int32_t sizes[] = {(int32_t)(packed.start + values.size),
                     (int32_t)packed.count};
  holm_op_set_attr(replicate, "operandSegmentSizes",
                   holm_attr_i32_array(holm_op_context(replicate), sizes, 2));

  HolmAttrList old = items_of(replicate, MIRRORED_ATTR);
  HolmAttrList mirrored = {0};
  for (size_t i = 0; packed.count && i < old.size; i++) {
    int64_t arg = holm_attr_as_int(old.data[i]);
    HOLM_PUSH(arena, &mirrored,
              int_attr(replicate, arg + ((uint32_t)arg >= index)));
  }
  if (mirrored.size)
    holm_op_set_attr(replicate, MIRRORED_ATTR, array_attr(replicate, mirrored));
  return insert_arg(arena, holm_op_body(replicate, 0), index,
                    holm_value_type(values.data[0]), holm_op_loc(replicate));
}

HolmOp *replicate_add_results(HolmArena *arena, HolmOp *replicate,
                              HolmValueList values) {
  size_t replicas = holm_tf_device_num_replicas(replicate);
  HolmTypeList types = result_types(arena, replicate);
  size_t first = types.size;
  for (size_t i = 0; i < values.size; i++) {
    HOLM_PUSH_ALL(
        arena, &types,
        repeat_type(arena, holm_value_type(values.data[i]), replicas));
    holm_op_add_operand(end_of(replicate, 0), values.data[i]);
  }
  HolmOp *wider =
      holm_op_recreate(replicate, holm_op_operands(arena, replicate), types);
  holm_op_replace_with(replicate, wider);
  for (size_t i = 0; i < values.size; i++)
    values.data[i] = holm_op_result(wider, first + i * replicas);
  return wider;
}

bool *mirrored_args(HolmArena *arena, const HolmOp *replicate) {
  size_t count = holm_block_num_args(holm_op_body(replicate, 0));
  bool *is_mirrored = HOLM_NEW(arena, bool, count);
  HolmAttrList indices = items_of(replicate, MIRRORED_ATTR);
  for (size_t i = 0; i < indices.size; i++) {
    uint64_t index = (uint64_t)holm_attr_as_int(indices.data[i]);
    if (index < count) is_mirrored[index] = true;
  }
  return is_mirrored;
}

HolmAttrList aliased_devices(const HolmOp *replicate, HolmStr alias) {
  return holm_attr_items(
      holm_dict_get(holm_op_attr(replicate, "devices"), alias));
}
