// The func dialect: functions, calls and returns.

#ifndef HOLM_DIALECTS_FUNC_H_
#define HOLM_DIALECTS_FUNC_H_

#include "holm/plugin.h"

// The names of its ops.
#define HOLM_FUNC "func.func"
#define HOLM_FUNC_CALL "func.call"
#define HOLM_FUNC_CALL_INDIRECT "func.call_indirect"
#define HOLM_FUNC_CONSTANT "func.constant"
#define HOLM_FUNC_RETURN "func.return"

// The function type of a function.
static inline const HolmType *holm_func_type(const HolmOp *func) {
  return holm_attr_type(holm_op_attr(func, "function_type"));
}

// The entry block of a function, or NULL if it is only declared.
static inline HolmBlock *holm_func_body(const HolmOp *func) {
  return holm_op_body(func, 0);
}

// One attribute of one argument of a function, or NULL.
static inline const HolmAttr *holm_func_arg_attr(const HolmOp *func,
                                                 size_t index,
                                                 const char *name) {
  HolmAttrList dicts = holm_attr_items(holm_op_attr(func, "arg_attrs"));
  return index < dicts.size ? holm_dict_get(dicts.data[index], holm_str(name))
                            : NULL;
}

// The function that the reference `ref` means when `user` holds it, or NULL.
static inline HolmOp *holm_func_resolve(HolmSymbols *symbols,
                                        const HolmOp *user,
                                        const HolmAttr *ref) {
  HolmOp *symbol = holm_symbols_resolve(symbols, user, ref);
  return holm_op_is(symbol, HOLM_FUNC) ? symbol : NULL;
}

// Creates a function without a body at the end of `block`. `name` is a string
// attribute, and `visibility` is "private", "nested" or NULL. Returns NULL
// after a diagnostic.
static inline HolmOp *holm_func_add(HolmBlock *block, HolmLoc loc,
                                    const HolmAttr *name, const HolmType *type,
                                    const char *visibility) {
  HolmContext *context = holm_type_context(type);
  HolmNamedAttr attrs[] = {
      holm_named_attr(context, "function_type", holm_attr_of_type(type)),
      holm_named_attr(context, HOLM_SYMBOL_NAME, name),
      holm_named_attr(
          context, HOLM_SYMBOL_VISIBILITY,
          holm_attr_string(context, holm_str(visibility ? visibility : ""))),
  };
  HolmOpSpec spec = holm_op_spec(HOLM_FUNC, loc);
  spec.attrs = holm_attr_dict(context, attrs, visibility ? 3 : 2);
  spec.num_regions = 1;
  return holm_block_add_op(block, &spec);
}

#endif  // HOLM_DIALECTS_FUNC_H_
