#include <stdlib.h>

#include "plugins/passes/shapes/shape_inference/steps.h"

// Reads sizes up to the next colon.
static bool take_shape(HolmArena *arena, const char **text, HolmShape *shape) {
  HOLM_LIST(int64_t) dims = {0};
  while (**text && **text != ':') {
    char *end = (char *)*text + 1;
    int64_t size = **text == '?' ? -1 : strtoll(*text, &end, 10);
    if (end == *text || size < -1 || !strchr(",:", *end)) return false;
    HOLM_PUSH(arena, &dims, size < 0 ? HOLM_DYNAMIC : size);
    *text = end + (*end == ',');
  }
  *shape = (HolmShape){dims.data, dims.size, false};
  return true;
}

bool specialize_arguments(HolmArena *arena, HolmOp *module, HolmStr text) {
  HolmOp *main = holm_symbols_lookup(
      holm_symbols_create(arena), module,
      holm_attr_string(holm_op_context(module), holm_str("main")));
  if (!holm_op_is(main, HOLM_FUNC) || !holm_func_body(main))
    return holm_op_error(module,
                         "has no function @main to take 'input-arg-shapes'");
  const HolmBlock *body = holm_func_body(main);
  const char *rest = holm_arena_copy(arena, text);
  size_t count = 0;
  do {
    HolmShape shape;
    if (!take_shape(arena, &rest, &shape))
      return holm_op_error(
          main, "needs a ranked shape such as 1,?,3 for argument #%zu", count);
    if (count++ >= holm_block_num_args(body)) continue;
    HolmValue *arg = holm_block_arg(body, count - 1);
    const HolmType *type = holm_value_type(arg);
    if (!holm_type_is_tensor(type) ||
        !holm_shape_is_compatible(holm_type_shape(type), shape))
      return holm_op_error(
          main,
          "takes a %s as argument #%zu, which cannot have the given shape",
          holm_type_text(type), count - 1);
    holm_value_set_type(
        arg, type_meet(arena, type,
                       holm_type_tensor(holm_type_element(type), shape)));
  } while (*rest++);
  return count == holm_block_num_args(body) ||
         holm_op_error(main, "has %zu arguments, but is given %zu shapes",
                       holm_block_num_args(body), count);
}
