#include "holm/sdk/functions.h"

#include "plugins/sdk/control_flow/attributes.h"

#define PER_ARGUMENT HOLM_FUNC_ARG_ATTRS " tf._input_shapes"

void holm_func_extend(HolmArena *arena, HolmOp *func) {
  const HolmType *old = holm_func_type(func);
  const HolmType *type = holm_func_type_of_body(arena, holm_func_body(func));
  size_t count = holm_type_inputs(old).size;
  holm_attrs_extend_lists(arena, func, PER_ARGUMENT, count,
                          holm_type_inputs(type).size - count);
  count = holm_type_results(old).size;
  holm_attrs_extend_lists(arena, func, HOLM_FUNC_RESULT_ATTRS, count,
                          holm_type_results(type).size - count);
  holm_func_set_type(func, type);
}

static HolmTypeList kept_results(HolmArena *arena, const HolmOp *func,
                                 const bool *dropped) {
  HolmTypeList all = holm_type_results(holm_func_type(func));
  HolmTypeList kept = {0};
  for (size_t i = 0; i < all.size; i++) {
    if (!dropped || !dropped[i]) HOLM_PUSH(arena, &kept, all.data[i]);
  }
  return kept;
}

void holm_func_narrow(HolmArena *arena, HolmOp *func, const bool *arguments,
                      const bool *results) {
  HolmBlock *body = holm_func_body(func);
  if (arguments) {
    holm_attrs_filter_lists(arena, func, PER_ARGUMENT, arguments,
                            holm_block_num_args(body));
    holm_block_erase_args(body, arguments);
  }
  if (results) {
    holm_attrs_filter_lists(arena, func, HOLM_FUNC_RESULT_ATTRS, results,
                            holm_type_results(holm_func_type(func)).size);
  }
  const HolmType *type = holm_func_type_of_body(arena, body);
  if (holm_block_next(body))
    type = holm_type_function(holm_op_context(func), holm_type_inputs(type),
                              kept_results(arena, func, results));
  holm_func_set_type(func, type);
}
