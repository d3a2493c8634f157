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

// The attributes of a function or a call that hold a dictionary for each of its
// arguments, and for each of its results.
#define HOLM_FUNC_ARG_ATTRS "arg_attrs"
#define HOLM_FUNC_RESULT_ATTRS "res_attrs"

// The function type of a function.
static inline const HolmType *holm_func_type(const HolmOp *func) {
  return holm_attr_type(holm_op_attr(func, "function_type"));
}

// Sets the function type of a function. Its body is left as it is.
static inline void holm_func_set_type(HolmOp *func, const HolmType *type) {
  holm_op_set_attr(func, "function_type", holm_attr_of_type(type));
}

// Returns the type of a function that takes the arguments of `body`, and
// returns the operands of the op that ends it. If `body` is in a function and
// ends in no return, the results are that function's.
static inline const HolmType *holm_func_type_of_body(HolmArena *arena,
                                                     const HolmBlock *body) {
  HolmTypeList inputs = {NULL, 0, 0};
  for (size_t i = 0; i < holm_block_num_args(body); i++)
    HOLM_PUSH(arena, &inputs, holm_value_type(holm_block_arg(body, i)));
  const HolmOp *end = holm_block_last(body);
  const HolmOp *func = holm_block_parent(body);
  return holm_type_function(
      holm_op_context(end), inputs,
      holm_op_is(func, HOLM_FUNC) && !holm_op_is(end, HOLM_FUNC_RETURN)
          ? holm_type_results(holm_func_type(func))
          : holm_value_types(arena, holm_op_operands(arena, end)));
}

// The entry block of a function, or NULL if it is only declared.
static inline HolmBlock *holm_func_body(const HolmOp *func) {
  return holm_op_body(func, 0);
}

// The function that holds `op` at any depth, or NULL.
static inline HolmOp *holm_func_around(const HolmOp *op) {
  HolmOp *func = holm_op_parent(op);
  while (func && !holm_op_is(func, HOLM_FUNC)) func = holm_op_parent(func);
  return func;
}

// One attribute of one argument of a function, or NULL.
static inline const HolmAttr *holm_func_arg_attr(const HolmOp *func,
                                                 size_t index,
                                                 const char *name) {
  HolmAttrList dicts = holm_attr_items(holm_op_attr(func, HOLM_FUNC_ARG_ATTRS));
  return index < dicts.size ? holm_dict_get(dicts.data[index], holm_str(name))
                            : NULL;
}

// The first `count` dictionaries of `side`, which is HOLM_FUNC_ARG_ATTRS or
// HOLM_FUNC_RESULT_ATTRS, in a new list. Those that `op` lacks are empty.
static inline HolmAttrList holm_func_dicts(HolmArena *arena, const HolmOp *op,
                                           const char *side, size_t count) {
  HolmAttrList held = holm_attr_items(holm_op_attr(op, side));
  const HolmAttr *empty = holm_attr_dict(holm_op_context(op), NULL, 0);
  HolmAttrList dicts = {NULL, 0, 0};
  for (size_t i = 0; i < count; i++)
    HOLM_PUSH(arena, &dicts, i < held.size ? held.data[i] : empty);
  return dicts;
}

// Sets all dictionaries of `side`, or removes that attribute if all are empty.
static inline void holm_func_set_dicts(HolmOp *op, const char *side,
                                       HolmAttrList dicts) {
  bool has_entry = false;
  for (size_t i = 0; i < dicts.size && !has_entry; i++)
    has_entry = holm_dict_size(dicts.data[i]) != 0;
  holm_op_set_attr(
      op, side, has_entry ? holm_attr_array(holm_op_context(op), dicts) : NULL);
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
