#include "holm/sdk/functions.h"

#include "holm/dialects/tf.h"
#include "plugins/sdk/control_flow/attributes.h"

#define PER_ARGUMENT HOLM_FUNC_ARG_ATTRS " tf._input_shapes"

// The attributes that make a function known outside, or tie it to another with
// a matching signature.
static const char *const TIES[] = {HOLM_TF_WHOLE_GRAPH_ATTR,
                                   HOLM_TF_NODE_NAME_ATTR,
                                   HOLM_TF_ENTRY_FUNCTION_ATTR,
                                   "tf_saved_model.exported_names",
                                   "tf.gradient",
                                   "tf.api_implements",
                                   "tf._implements",
                                   "tf.forward_function_name",
                                   "tf.backward_function_name"};

static void add_if_fixed(HolmMap *fixed, HolmSymbols *symbols, HolmOp *func) {
  if (holm_symbol_is_public(func)) holm_map_set(fixed, func, func);
  for (size_t i = 0; i < HOLM_COUNT(TIES); i++) {
    const HolmAttr *tie = holm_op_attr(func, TIES[i]);
    if (tie) holm_map_set(fixed, func, func);
    if (holm_attr_kind(tie) != HOLM_ATTR_STRING) continue;
    HolmOp *other =
        holm_symbols_lookup(symbols, holm_symbol_table_around(func), tie);
    if (other) holm_map_set(fixed, other, other);
  }
}

// What the attributes of a function or a module name. Those of a module may
// mean a symbol inside it.
static void add_named(HolmArena *arena, HolmMap *fixed, HolmSymbols *symbols,
                      const HolmOp *op) {
  HolmAttrList refs = {0};
  holm_symbol_collect_refs(arena, holm_op_attrs(op), &refs);
  for (size_t i = 0; i < refs.size; i++) {
    const HolmAttr *first = holm_attr_items(refs.data[i]).data[0];
    HolmOp *outer = holm_symbols_resolve(symbols, op, refs.data[i]);
    HolmOp *inner = holm_symbols_lookup(symbols, op, first);
    if (outer) holm_map_set(fixed, outer, outer);
    if (inner) holm_map_set(fixed, inner, inner);
  }
}

HolmMap *holm_funcs_with_fixed_signature(HolmArena *arena, HolmSymbols *symbols,
                                         HolmOp *module) {
  HolmMap *fixed = holm_map_create(arena);
  HOLM_WALK (op, module) {
    bool is_func = holm_op_is(op, HOLM_FUNC);
    if (is_func) add_if_fixed(fixed, symbols, op);
    if (is_func || holm_op_is(op, HOLM_MODULE))
      add_named(arena, fixed, symbols, op);
  }
  return fixed;
}

HolmOp *holm_func_add_private_copy(HolmSymbols *symbols, HolmOp *func,
                                   HolmStr name) {
  HolmOp *copy = holm_symbols_add_clone(symbols, func, name);
  holm_op_move_after(copy, func);
  holm_op_set_attr(copy, "tf._original_func_name", NULL);
  for (size_t i = 0; i < HOLM_COUNT(TIES); i++)
    holm_op_set_attr(copy, TIES[i], NULL);
  return copy;
}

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
  holm_func_set_type(func, holm_func_type_of_body(arena, body));
}
