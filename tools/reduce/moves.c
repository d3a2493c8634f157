#include "tools/reduce/moves.h"

#include "holm/dialects/func.h"
#include "holm/sdk/fetches.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/tensor.h"
#include "tools/reduce/signatures.h"

#define STAND_IN "tf.Placeholder"

// Counts one more place, and returns whether it is chosen.
static bool is_next_chosen(size_t *count, HolmSpan chosen) {
  return (*count)++ - chosen.start < chosen.count;
}

// Any op may have the attribute that names one.
static bool is_symbol(const HolmOp *op) {
  return holm_symbol_name(op) && !holm_op_num_results(op) &&
         !holm_op_has_trait(op, HOLM_TRAIT_TERMINATOR);
}

static size_t erase_symbols(HolmArena *arena, HolmOp *module, HolmSpan chosen) {
  HolmTable *is_named = find_named(arena, module);
  size_t count = 0;
  HOLM_WALK (op, module) {
    if (op != module && is_symbol(op) &&
        !*(bool *)holm_table_op(is_named, op) && is_next_chosen(&count, chosen))
      holm_op_erase(op);
  }
  return count;
}

// ## Ops

// A node goes as a whole, and so does a back edge.
static bool is_erasable(const HolmOp *op) {
  const HolmOp *parent = holm_op_parent(op);
  if (!parent || is_symbol(op) ||
      holm_op_has_trait(op, HOLM_TRAIT_TERMINATOR) ||
      holm_op_is(op, HOLM_TF_EXECUTOR_SINK) ||
      holm_tf_executor_wrapped_op(parent) == op ||
      (holm_op_is(parent, HOLM_FUNC) &&
       holm_tf_executor_graph_of(parent) == op))
    return false;
  return !holm_op_is(holm_node_op(op), STAND_IN) ||
         holm_node_is_named(holm_node_op(op)) || !holm_op_is_used(op);
}

static void drop_uses(HolmArena *arena, const HolmValue *value) {
  while (holm_value_is_used(value)) {
    HolmOp *user = holm_use_op(holm_value_first_use(value));
    bool *goes = HOLM_NEW(arena, bool, holm_op_num_operands(user));
    for (size_t i = 0; i < holm_op_num_operands(user); i++)
      goes[i] = holm_op_operand(user, i) == value;
    holm_op_erase_operands(user, goes);
  }
}

// An argument if the function is free to gain one, and otherwise an op.
static HolmValue *stand_in_for(HolmValue *value, HolmOp *free_func) {
  HolmOp *op = holm_value_op(value);
  const HolmType *type = holm_value_type(value);
  if (free_func)
    return holm_block_add_arg(holm_func_body(free_func), type, holm_op_loc(op));
  HolmOp *made = holm_op_create_before(
      op,
      &(HolmOpSpec){STAND_IN, holm_op_loc(op), .result_types = {&type, 1, 0}});
  if (holm_op_is(holm_op_parent(op), HOLM_TF_EXECUTOR_GRAPH))
    made = holm_island_wrap(made, op, (HolmValueList){0});
  return holm_op_result(made, 0);
}

static HolmTable *mark_all(HolmArena *arena, HolmOpList ops) {
  HolmTable *marks = holm_table_create(arena, sizeof(bool));
  for (size_t i = 0; i < ops.size; i++)
    *(bool *)holm_table_op(marks, ops.data[i]) = true;
  return marks;
}

static bool is_marked(HolmTable *marks, const HolmOp *op) {
  return op && *(bool *)holm_table_op(marks, op);
}

static HolmOpList unmarked(HolmOpList ops, HolmTable *marks) {
  size_t count = 0;
  for (size_t i = 0; i < ops.size; i++) {
    if (!is_marked(marks, ops.data[i])) ops.data[count++] = ops.data[i];
  }
  ops.size = count;
  return ops;
}

static void erase_all(HolmArena *arena, HolmOpList ops, HolmTable *is_free) {
  for (size_t i = 0; i < ops.size; i++) holm_op_drop_operands(ops.data[i]);
  for (size_t i = 0; i < ops.size; i++) {
    HolmOp *op = ops.data[i];
    HolmOp *func = holm_func_around(op);
    for (size_t j = 0; j < holm_op_num_results(op); j++) {
      HolmValue *result = holm_op_result(op, j);
      if (holm_tf_executor_is_control(result)) drop_uses(arena, result);
      if (holm_value_is_used(result))
        holm_value_replace_uses(
            result,
            stand_in_for(result, is_marked(is_free, func) ? func : NULL));
    }
    holm_op_erase(op);
  }
}

// The outputs that stay, and the values that only the ops which go have used.
// So what stays is no dead code.
static HolmValueList outputs_without(HolmArena *arena, const HolmOp *func,
                                     HolmTable *goes) {
  HolmValueList old = outputs_of(arena, func);
  HolmValueList outputs = {0};
  for (size_t i = 0; i < old.size; i++) {
    if (!is_marked(goes, holm_value_op(old.data[i])))
      HOLM_PUSH(arena, &outputs, old.data[i]);
  }
  const HolmBlock *block = work_block(func);
  HOLM_FOR_OPS (op, block) {
    for (size_t i = 0; !is_marked(goes, op) && i < holm_op_num_results(op);
         i++) {
      HolmValue *result = holm_op_result(op, i);
      bool is_orphan = holm_value_is_used(result);
      HOLM_FOR_USES (use, result)
        is_orphan &=
            is_marked(goes, holm_op_ancestor_in(holm_use_op(use), block));
      if (is_orphan) HOLM_PUSH(arena, &outputs, result);
    }
  }
  return outputs;
}

static size_t erase_ops(HolmArena *arena, HolmOp *module, HolmSpan chosen) {
  HolmTable *goes = holm_table_create(arena, sizeof(bool));
  HolmOpList ops = {0};
  size_t count = 0;
  HOLM_WALK_PRE (op, module) {
    bool is_inside = is_marked(goes, holm_op_parent(op));
    bool is_chosen = is_erasable(op) && is_next_chosen(&count, chosen);
    if (holm_op_is(op, HOLM_TF_EXECUTOR_SINK))
      is_chosen = is_marked(goes, holm_tf_executor_source_of(op));
    *(bool *)holm_table_op(goes, op) = is_inside || is_chosen;
    if (is_chosen && !is_inside) HOLM_PUSH(arena, &ops, op);
  }
  if (!ops.size) return count;
  HolmOpList funcs = unmarked(free_functions(arena, module), goes);
  for (size_t i = 0; i < funcs.size; i++)
    set_outputs(arena, funcs.data[i],
                outputs_without(arena, funcs.data[i], goes));
  erase_all(arena, ops, mark_all(arena, funcs));
  for (size_t i = 0; i < funcs.size; i++) {
    HolmOp *func = funcs.data[i];
    holm_func_set_type(func,
                       holm_func_type_of_body(arena, holm_func_body(func)));
    holm_nodes_forget_lost_colocations(arena, func);
  }
  return count;
}

// ## Signatures

static size_t drop_outputs(HolmArena *arena, HolmOp *module, HolmSpan chosen) {
  HolmOpList funcs = free_functions(arena, module);
  size_t count = 0;
  for (size_t i = 0; i < funcs.size; i++) {
    HolmValueList old = outputs_of(arena, funcs.data[i]);
    HolmValueList kept = {0};
    for (size_t j = 0; j < old.size; j++) {
      if (!is_next_chosen(&count, chosen)) HOLM_PUSH(arena, &kept, old.data[j]);
    }
    if (kept.size < old.size) set_outputs(arena, funcs.data[i], kept);
  }
  return count;
}

static size_t drop_arguments(HolmArena *arena, HolmOp *module,
                             HolmSpan chosen) {
  HolmOpList funcs = free_functions(arena, module);
  size_t count = 0;
  for (size_t i = 0; i < funcs.size; i++) {
    HolmBlock *body = holm_func_body(funcs.data[i]);
    size_t num_args = holm_block_num_args(body);
    bool *goes = HOLM_NEW(arena, bool, num_args);
    for (size_t j = 0; j < num_args; j++)
      goes[j] = !holm_value_is_used(holm_block_arg(body, j)) &&
                is_next_chosen(&count, chosen);
    holm_block_erase_args(body, goes);
    if (holm_block_num_args(body) < num_args)
      set_outputs(arena, funcs.data[i], outputs_of(arena, funcs.data[i]));
  }
  return count;
}

// ## Attributes

static size_t drop_hints(HolmArena *arena, HolmOp *module, HolmSpan chosen) {
  (void)arena;
  size_t count = 0;
  HOLM_WALK (op, module) {
    const HolmAttr *attrs = holm_op_attrs(op);
    for (size_t i = 0; i < holm_dict_size(attrs); i++) {
      const char *name = holm_attr_as_str(holm_dict_entry(attrs, i).name).data;
      if ((name[0] == '_' || !strcmp(name, HOLM_TF_DEVICE_ATTR)) &&
          is_next_chosen(&count, chosen))
        holm_op_set_attr(op, name, NULL);
    }
  }
  return count;
}

static size_t make_splats(HolmArena *arena, HolmOp *module, HolmSpan chosen) {
  enum { FEW = 16 };
  size_t count = 0;
  HOLM_WALK (op, module) {
    HolmTensor tensor;
    if (!holm_op_has_trait(op, HOLM_TRAIT_CONSTANT) ||
        !holm_tensor_of_attr(arena, holm_op_attr(op, "value"), &tensor) ||
        holm_tensor_num_stored(&tensor) <= FEW ||
        !is_next_chosen(&count, chosen))
      continue;
    tensor.is_splat = true;
    holm_op_set_attr(op, "value", holm_tensor_to_attr(&tensor));
  }
  return count;
}

const Move MOVES[] = {erase_symbols, erase_ops,   drop_outputs, drop_arguments,
                      drop_hints,    make_splats, NULL};
