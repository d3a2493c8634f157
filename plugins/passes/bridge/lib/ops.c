#include "plugins/passes/bridge/lib/ops.h"

#include "holm/sdk/edges.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/tensor.h"

// ## Finding

bool op_is_any(const HolmOp *op, const char *names) {
  return op && holm_words_contain(holm_str(names), holm_op_name(op));
}

HolmOp *op_around(const HolmOp *op, const char *name) {
  HolmOp *parent = holm_op_parent(op);
  while (parent && !holm_op_is(parent, name)) parent = holm_op_parent(parent);
  return parent;
}

bool op_is_inside(const HolmOp *op, const HolmOp *outer) {
  do op = holm_op_parent(op);
  while (op && op != outer);
  return op != NULL;
}

bool value_is_inside(const HolmValue *value, const HolmOp *outer) {
  const HolmOp *owner = holm_block_parent(holm_value_block(value));
  return owner == outer || op_is_inside(owner, outer);
}

HolmValueList op_inputs(HolmArena *arena, HolmOp *op) {
  HolmValueList inputs = {0};
  HOLM_WALK (user, op) {
    for (size_t i = 0; i < holm_op_num_operands(user); i++) {
      HolmValue *value = holm_op_operand(user, i);
      if (user == op || !value_is_inside(value, op))
        HOLM_PUSH(arena, &inputs, value);
    }
  }
  return inputs;
}

HolmValueList unique_values(HolmArena *arena, HolmValueList values) {
  if (values.size < 2) return values;
  HolmMap *seen = holm_map_create(arena);
  HolmValueList unique = {0};
  for (size_t i = 0; i < values.size; i++) {
    if (holm_map_get(seen, values.data[i])) continue;
    holm_map_set(seen, values.data[i], values.data[i]);
    HOLM_PUSH(arena, &unique, values.data[i]);
  }
  return unique;
}

HolmOp *producer_named(const HolmValue *value, const char *name) {
  HolmOp *op = holm_value_op(value);
  return holm_op_is(op, name) ? op : NULL;
}

// Where the order of ops is free, identities can form a cycle.
HolmValue *skip_identities(HolmValue *value) {
  for (HolmOp *op; (op = holm_value_op(value)) && holm_tf_is_identity(op);) {
    value = holm_op_operand(op, holm_value_index(value));
    const HolmOp *next = holm_value_op(value);
    if (next && holm_op_block(next) == holm_op_block(op) &&
        !holm_op_is_before(next, op))
      break;
  }
  return value;
}

HolmStr value_device(const HolmValue *value) {
  if (holm_value_op(value)) return holm_tf_device_of(holm_value_op(value));
  const HolmOp *func = holm_block_parent(holm_value_block(value));
  if (!holm_op_is(func, HOLM_FUNC)) return holm_str("");
  return holm_attr_as_str(holm_func_arg_attr(func, holm_value_index(value),
                                             HOLM_TF_VALUE_DEVICE_ATTR));
}

const HolmType *variable_type(const HolmValue *handle) {
  HolmAttrList subtypes = holm_type_params(holm_value_element(handle));
  return holm_tf_is_handle(handle) && subtypes.size == 1
             ? holm_attr_type(subtypes.data[0])
             : NULL;
}

const HolmAttr *required_attr(const HolmOp *op, const char *name,
                              HolmAttrKind kind) {
  const HolmAttr *attr = holm_op_attr(op, name);
  if (holm_attr_kind(attr) == kind) return attr;
  holm_op_error(op, "needs %s as its attribute '%s'",
                kind == HOLM_ATTR_STRING    ? "a string"
                : kind == HOLM_ATTR_INTEGER ? "an integer"
                : kind == HOLM_ATTR_ARRAY   ? "an array"
                                            : "a dictionary",
                name);
  return NULL;
}

// ## Attributes and types

const HolmAttr *text_attr(const HolmOp *near, const char *text) {
  return holm_attr_string(holm_op_context(near), holm_str(text));
}

const HolmAttr *int_attr(const HolmOp *near, int64_t value) {
  return holm_attr_i64(holm_op_context(near), value);
}

const HolmAttr *bool_attr(const HolmOp *near, bool value) {
  return holm_attr_bool(holm_op_context(near), value);
}

const HolmAttr *array_attr(const HolmOp *near, HolmAttrList items) {
  return holm_attr_array(holm_op_context(near), items);
}

const HolmType *int_type(const HolmOp *near, uint32_t width) {
  return holm_type_integer(holm_op_context(near), width, HOLM_SIGNLESS);
}

const HolmType *tensor_of(const HolmOp *near, const char *element,
                          HolmShape shape) {
  return holm_type_tensor(
      holm_type_dialect(holm_op_context(near), holm_str(element),
                        (HolmAttrList){0}),
      shape);
}

const HolmType *program_key_type(const HolmOp *near) {
  return tensor_of(near, HOLM_TF_TYPE_STRING, HOLM_SHAPE(3));
}

const HolmAttr *dict_attr(const HolmOp *near, const Attr *attrs, size_t count) {
  const HolmAttr *dict = holm_attr_dict(holm_op_context(near), NULL, 0);
  for (size_t i = 0; i < count; i++)
    dict = holm_dict_with(dict, holm_str(attrs[i].name), attrs[i].value);
  return dict;
}

void forget_node(HolmOp *op) {
  static const char *const NAMES[] = {
      HOLM_TF_NODE_NAME_ATTR,    HOLM_TF_PINNED_ATTR,
      HOLM_EDGES_KEY_ATTR,       "graphdef.after",
      "graphdef.control_output", HOLM_TF_COLOCATION_ATTR};
  for (size_t i = 0; i < HOLM_COUNT(NAMES); i++) {
    if (holm_op_attr(op, NAMES[i])) holm_op_set_attr(op, NAMES[i], NULL);
  }
}

// ## Making

HolmTypeList repeat_type(HolmArena *arena, const HolmType *type, size_t count) {
  HolmTypeList types = {0};
  while (types.size < count) HOLM_PUSH(arena, &types, type);
  return types;
}

HolmTypeList result_types(HolmArena *arena, const HolmOp *op) {
  return holm_value_types(arena, holm_op_results(arena, op));
}

HolmOp *make_op(HolmOp *anchor, const char *name, HolmValueList operands,
                HolmTypeList types, const HolmAttr *attrs) {
  return holm_op_create_before(anchor, &(HolmOpSpec){.name = name,
                                                     .loc = holm_op_loc(anchor),
                                                     .operands = operands,
                                                     .result_types = types,
                                                     .attrs = attrs});
}

HolmValue *make_value(HolmOp *anchor, const char *name, HolmValueList operands,
                      const HolmType *type, const HolmAttr *attrs) {
  return holm_op_result(make_op(anchor, name, operands, ONE_TYPE(type), attrs),
                        0);
}

HolmValue *make_ints(HolmArena *arena, HolmOp *anchor, uint32_t width,
                     HolmShape shape, const int64_t *values) {
  HolmTensor tensor;
  holm_tensor_describe(int_type(anchor, width), shape, &tensor);
  holm_tensor_allocate(arena, &tensor);
  for (size_t i = 0; i < tensor.count; i++)
    holm_tensor_set_int(&tensor, i, values[i]);
  return holm_tf_const_before(anchor, holm_tensor_to_attr(&tensor));
}

HolmValue *make_strings(HolmOp *anchor, HolmShape shape, const char *text) {
  const HolmAttr *string = text_attr(anchor, text);
  return holm_tf_const_before(
      anchor,
      holm_attr_dense_strings(tensor_of(anchor, HOLM_TF_TYPE_STRING, shape),
                              (HolmAttrList){&string, 1, 0}));
}

HolmOp *make_op_with_regions(HolmOp *anchor, HolmOpSpec spec,
                             const char *terminator) {
  spec.loc = holm_op_loc(anchor);
  HolmOp *op = holm_op_create_before(anchor, &spec);
  for (size_t i = 0; i < spec.num_regions; i++)
    holm_block_add_op(holm_region_add_block(holm_op_region(op, i)),
                      &(HolmOpSpec){.name = terminator, .loc = spec.loc});
  return op;
}

HolmOp *make_call(HolmOp *anchor, const HolmOp *func, HolmValueList operands) {
  const HolmAttr *empty = text_attr(anchor, "");
  return make_op(anchor, HOLM_TF_STATEFUL_PARTITIONED_CALL, operands,
                 holm_type_results(holm_func_type(func)),
                 ATTRS(anchor, {"f", holm_attr_symbol(holm_symbol_name(func))},
                       {"config", empty}, {"config_proto", empty},
                       {"executor_type", empty}));
}

void erase_if_unused(HolmOp *op) {
  if (!holm_op_is_used(op) && !holm_node_is_addressed(op)) holm_op_erase(op);
}
