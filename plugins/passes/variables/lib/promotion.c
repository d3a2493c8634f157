#include "plugins/passes/variables/lib/promotion.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/sdk/casts.h"

bool promotion_check_body(const HolmOp *func) {
  const HolmBlock *body = holm_func_body(func);
  return (body && !holm_block_next(body)) ||
         holm_op_error(
             func,
             "needs a body of one block, to take its variables as arguments");
}

bool promotion_applies_to(const HolmOp *op) {
  const HolmAttr *is_initialized = holm_op_attr(op, "_is_initialized");
  return holm_op_is(op, HOLM_TF_VAR_HANDLE) && !holm_tf_is_anonymous(op) &&
         (!is_initialized || holm_attr_is_true(is_initialized));
}

void promotion_add_arguments(HolmArena *arena, HolmOp *func) {
  HolmContext *context = holm_op_context(func);
  HolmBlock *body = holm_func_body(func);
  HolmAttrList dicts = holm_func_dicts(arena, func, HOLM_FUNC_ARG_ATTRS,
                                       holm_block_num_args(body));
  HolmMap *arguments = holm_map_create(arena);
  HOLM_FOR_OPS (op, body) {
    if (!promotion_applies_to(op)) continue;
    const HolmAttr *parts[] = {
        holm_attr_string(context,
                         holm_attr_as_str(holm_op_attr(op, "container"))),
        holm_attr_string(context,
                         holm_attr_as_str(holm_op_attr(op, "shared_name")))};
    const HolmAttr *key =
        holm_attr_array(context, (HolmAttrList){parts, HOLM_COUNT(parts), 0});
    HolmValue *argument = holm_map_get(arguments, key);
    if (!argument) {
      argument =
          holm_block_add_arg(body, holm_op_result_type(op, 0), holm_op_loc(op));
      holm_map_set(arguments, key, argument);
      HolmNamedAttr name =
          holm_named_attr(context, RESOURCE_NAME_ATTR, parts[1]);
      HOLM_PUSH(arena, &dicts, holm_attr_dict(context, &name, 1));
    }
    argument = holm_cast_for(holm_op_result(op, 0), argument, op);
    holm_op_replace(op, (HolmValueList){&argument, 1, 0});
  }
  HolmTypeList inputs = {0};
  for (size_t i = 0; i < dicts.size; i++)
    HOLM_PUSH(arena, &inputs, holm_value_type(holm_block_arg(body, i)));
  holm_func_set_type(
      func, holm_type_function(context, inputs,
                               holm_type_results(holm_func_type(func))));
  holm_func_set_dicts(func, HOLM_FUNC_ARG_ATTRS, dicts);
}
