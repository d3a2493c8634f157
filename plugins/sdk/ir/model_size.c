#include "holm/sdk/model_size.h"

#include "holm/computed.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/dtypes.h"
#include "holm/sdk/tensor.h"

bool holm_op_is_node(const HolmOp *op) {
  if (!holm_op_block(op) || !holm_op_next(op) ||
      holm_op_is(op, HOLM_TF_EXECUTOR_SOURCE))
    return false;
  return !holm_op_num_regions(op) ||
         !(holm_symbol_name(op) || holm_op_is(op, HOLM_MODULE) ||
           holm_str_is(holm_op_dialect(op), "tf_executor"));
}

static HolmWeights weights_of_variable(const HolmOp *op) {
  const HolmType *type = holm_op_result_type(op, 0);
  HolmAttrList subtypes = holm_type_params(holm_type_element(type));
  if (subtypes.size == 1 && holm_attr_type(subtypes.data[0]))
    type = holm_attr_type(subtypes.data[0]);
  const HolmDtypes *dtypes = holm_dtypes(holm_op_context(op));
  const HolmType *element =
      dtypes ? dtypes->plain[holm_dtype_of(dtypes, type)] : NULL;
  HolmTensor tensor;
  if (!element ||
      !holm_tensor_describe(element, holm_type_shape(type), &tensor))
    return (HolmWeights){.is_variable = true};
  return (HolmWeights){
      tensor.count,
      tensor.kind == HOLM_ELEMENT_STRING ? 0 : holm_tensor_num_bytes(&tensor),
      true};
}

HolmWeights holm_op_weights(const HolmOp *op) {
  if (holm_op_num_operands(op) || holm_op_num_results(op) != 1)
    return (HolmWeights){0};
  if (holm_op_is(op, HOLM_TF_VAR_HANDLE) || holm_op_is(op, "tf.VariableV2") ||
      holm_op_is(op, "tf.Variable"))
    return weights_of_variable(op);
  const HolmAttr *value = holm_op_attr(op, "value");
  HolmWeights weights = {holm_attr_num_elements(value),
                         holm_attr_num_bytes(value), false};
  HolmAttrList strings = holm_attr_kind(value) == HOLM_ATTR_DENSE_STRINGS
                             ? holm_attr_items(value)
                             : (HolmAttrList){0};
  for (size_t i = 0; i < strings.size; i++)
    weights.num_bytes += holm_attr_as_str(strings.data[i]).size;
  return weights;
}

const char *holm_bytes_text(HolmArena *arena, uint64_t num_bytes) {
  static const char *const UNITS[] = {"kB", "MB", "GB", "TB"};
  enum { STEP = 1000 };
  if (num_bytes < STEP)
    return holm_arena_format(arena, "%d byte%s", (int)num_bytes,
                             num_bytes == 1 ? "" : "s");
  double size = (double)num_bytes / STEP;
  size_t unit = 0;
  while (size >= STEP && unit + 1 < HOLM_COUNT(UNITS)) {
    size /= STEP;
    unit++;
  }
  return holm_arena_format(arena, "%.1f %s", size, UNITS[unit]);
}

const char *holm_size_text(HolmArena *arena, HolmOp *root) {
  size_t num_nodes = 0;
  uint64_t num_bytes = 0;
  HOLM_WALK (op, root) {
    num_nodes += holm_op_is_node(op);
    num_bytes += holm_op_weights(op).num_bytes;
  }
  return holm_arena_format(arena, "%zu node%s and %s of weights", num_nodes,
                           num_nodes == 1 ? "" : "s",
                           holm_bytes_text(arena, num_bytes));
}
