#include "plugins/passes/shipping/cut/block.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/sdk/declared_effects.h"
#include "holm/sdk/fetches.h"
#include "holm/sdk/sharing.h"
#include "holm/sdk/text_buffer.h"
#include "plugins/passes/shipping/lib/tensor_names.h"

// The arguments or the results of the function.
typedef struct Side {
  HolmAttrList names;
  HolmAttrList dicts;
} Side;

static Side side_of(HolmArena *arena, const HolmOp *func, const char *attr,
                    const char *list, size_t count) {
  return (Side){entry_names(arena, func, list, count),
                holm_func_dicts(arena, func, attr, count)};
}

static void add_end(HolmArena *arena, const HolmOp *func, Side *side,
                    const HolmAttr *name) {
  HolmContext *context = holm_op_context(func);
  HolmNamedAttr key =
      holm_named_attr(context, INDEX_PATH_ATTR,
                      holm_attr_array(context, (HolmAttrList){&name, 1, 0}));
  bool has_keys = holm_op_attr(func, "tf_saved_model.exported_names") != NULL;
  HOLM_PUSH(arena, &side->names, name);
  HOLM_PUSH(arena, &side->dicts, holm_attr_dict(context, &key, has_keys));
}

static void set_side(HolmArena *arena, HolmOp *func, const char *attr,
                     const char *list, Side side) {
  holm_func_set_dicts(func, attr, side.dicts);
  const HolmAttr *entry = holm_op_attr(func, HOLM_TF_ENTRY_FUNCTION_ATTR);
  if (holm_attr_kind(entry) != HOLM_ATTR_DICT) return;
  HolmTextBuffer text = {.arena = arena};
  for (size_t i = 0; i < side.names.size; i++) {
    if (i) holm_text_add_char(&text, ',');
    holm_text_add_bytes(&text, holm_attr_as_str(side.names.data[i]));
  }
  holm_op_set_attr(func, HOLM_TF_ENTRY_FUNCTION_ATTR,
                   holm_dict_with(entry, holm_str(list),
                                  holm_attr_string(holm_op_context(func),
                                                   holm_text_view(&text))));
}

static bool set_outputs(const TensorNames *names, HolmOp *func,
                        HolmAttrList wanted) {
  HolmValueList values = {0};
  Side side = {0};
  for (size_t i = 0; i < wanted.size; i++) {
    HolmValue *value =
        tensor_names_require(names, holm_attr_as_str(wanted.data[i]));
    if (!value) return false;
    HOLM_PUSH(names->arena, &values, value);
    add_end(names->arena, func, &side, wanted.data[i]);
  }
  holm_op_set_operands(holm_block_last(holm_func_body(func)), values);
  set_side(names->arena, func, HOLM_FUNC_RESULT_ATTRS, "outputs", side);
  return true;
}

static bool add_inputs(const TensorNames *names, HolmOp *func,
                       HolmAttrList wanted, Side *side, HolmMap *is_input) {
  for (size_t i = 0; i < wanted.size; i++) {
    HolmValue *value =
        tensor_names_require(names, holm_attr_as_str(wanted.data[i]));
    if (!value) return false;
    if (holm_value_op(value) && !holm_map_get(is_input, value)) {
      HolmValue *argument = holm_block_add_arg(
          holm_func_body(func), holm_value_type(value), holm_value_loc(value));
      holm_value_replace_uses(value, argument);
      holm_map_set(is_input, argument, argument);
      add_end(names->arena, func, side, wanted.data[i]);
    }
    holm_map_set(is_input, value, value);
  }
  return true;
}

// The values of the block of `op` that it, or an op in it, takes.
static HolmValueList inputs_of(HolmArena *arena, HolmOp *op) {
  HolmValueList inputs = {0};
  HOLM_WALK (user, op) {
    for (size_t i = 0; i < holm_op_num_operands(user); i++) {
      if (holm_value_block(holm_op_operand(user, i)) == holm_op_block(op))
        HOLM_PUSH(arena, &inputs, holm_op_operand(user, i));
    }
  }
  return inputs;
}

// An effect stays if it needs no argument that the outputs do not.
static HolmOpList find_roots(HolmArena *arena, const HolmBlock *body,
                             HolmMap *is_input) {
  HolmOpList roots = {0};
  HOLM_PUSH(arena, &roots, holm_block_last(body));
  HolmTable *needed = holm_nodes_needed_by(arena, roots);
  HOLM_FOR_OPS (op, body) {
    if (!*(bool *)holm_table_op(needed, op)) continue;
    HolmValueList inputs = inputs_of(arena, op);
    for (size_t i = 0; i < inputs.size; i++) {
      HolmValue *input = inputs.data[i];
      if (!holm_value_op(input)) holm_map_set(is_input, input, input);
    }
  }
  HolmTable *is_cut_off = holm_table_create(arena, sizeof(bool));
  HOLM_FOR_OPS (op, body) {
    bool *own = holm_table_op(is_cut_off, op);
    HolmValueList inputs = inputs_of(arena, op);
    for (size_t i = 0; i < inputs.size; i++) {
      HolmValue *input = inputs.data[i];
      *own |= holm_value_op(input)
                  ? *(bool *)holm_table_op(is_cut_off, holm_value_op(input))
                  : !holm_map_get(is_input, input);
    }
    if (!*own && !holm_op_num_results(op) && !holm_op_declares_only_reads(op))
      HOLM_PUSH(arena, &roots, op);
  }
  return roots;
}

static void erase_the_rest(HolmArena *arena, HolmOp *func, Side inputs,
                           HolmMap *is_input) {
  HolmBlock *body = holm_func_body(func);
  HolmTable *needed =
      holm_nodes_needed_by(arena, find_roots(arena, body, is_input));
  HolmOpList others = {0};
  HOLM_FOR_OPS (op, body) {
    if (!*(bool *)holm_table_op(needed, op)) HOLM_PUSH(arena, &others, op);
  }
  holm_nodes_erase(others);
  bool *is_dropped = HOLM_NEW(arena, bool, inputs.names.size);
  Side kept = {0};
  for (size_t i = 0; i < inputs.names.size; i++) {
    is_dropped[i] = !holm_map_get(is_input, holm_block_arg(body, i));
    if (is_dropped[i]) continue;
    HOLM_PUSH(arena, &kept.names, inputs.names.data[i]);
    HOLM_PUSH(arena, &kept.dicts, inputs.dicts.data[i]);
  }
  holm_block_erase_args(body, is_dropped);
  set_side(arena, func, HOLM_FUNC_ARG_ATTRS, "inputs", kept);
  holm_func_set_type(func, holm_func_type_of_body(arena, body));
}

static bool check_uncalled(HolmArena *arena, const HolmOp *func) {
  HolmSymbols *symbols = holm_symbols_create(arena);
  HOLM_WALK (op, holm_op_parent(func)) {
    HolmAttrList refs =
        holm_op_parent(op) ? holm_op_references(arena, op) : (HolmAttrList){0};
    for (size_t i = 0; i < refs.size; i++) {
      if (holm_symbols_resolve(symbols, op, refs.data[i]) == func)
        return holm_op_error(op, "names the function that is to be cut");
    }
  }
  return true;
}

bool block_cut(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  const HolmBlock *body = holm_func_body(func);
  if (holm_block_next(body) ||
      !holm_op_is(holm_block_last(body), HOLM_FUNC_RETURN))
    return holm_op_error(func,
                         "needs a body of one block that returns, to be cut");
  TensorNames names = tensor_names_read(arena, func);
  HolmAttrList outputs = holm_pass_list(pass, "outputs");
  Side inputs = side_of(arena, func, HOLM_FUNC_ARG_ATTRS, "inputs",
                        holm_block_num_args(body));
  HolmMap *is_input = holm_map_create(arena);
  if (!check_uncalled(arena, func) ||
      (outputs.size && !set_outputs(&names, func, outputs)) ||
      !add_inputs(&names, func, holm_pass_list(pass, "inputs"), &inputs,
                  is_input))
    return false;
  erase_the_rest(arena, func, inputs, is_input);
  return true;
}
