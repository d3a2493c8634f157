// The options are a FlexBuffer: for the Flex delegate the op's name and its
// node, and otherwise a map of its attributes.

#include "plugins/formats/tflite/custom_ops.h"

#include <stdlib.h>

#include "holm/dialects/tfl.h"
#include "holm/sdk/signature.h"
#include "plugins/formats/tflite/node.h"
#include "plugins/formats/tflite/tensors.h"
#include "third_party/flatbuffers/shim.h"

static const float DEFAULT_TOLERANCE = 0.1F;

typedef HOLM_LIST(FlexItem) FlexItems;

static FlexItem text_item(FlexKind kind, HolmStr text) {
  return (FlexItem){.kind = kind, .text = text.data, .size = text.size};
}

static bool finish(const Scope *scope, const HolmOp *op, Name code,
                   const FlexItem *items, size_t count, Operator *result) {
  size_t size = 0;
  uint8_t *bytes = flex_encode(items, count, &size);
  if (!bytes) return holm_op_error(op, "cannot be written: out of memory");
  holm_arena_defer(scope->arena, free, bytes);
  *result = (Operator){
      .code = BUILTIN_CUSTOM,
      .custom_code = holm_attr_string(scope->context, holm_str(code)),
      .record = record_of(scope->arena, TABLE_OPERATOR),
      .inputs = holm_op_operands(scope->arena, op)};
  result->record->cells[OPERATOR_CUSTOM_OPTIONS] = cell_of(bytes, size);
  return true;
}

static bool describe_numeric_verify(const Scope *scope, const HolmOp *op,
                                    Operator *result) {
  const HolmAttr *tolerance = holm_op_attr(op, "tolerance");
  FlexItem items[] = {
      {.kind = FLEX_MAP},
      text_item(FLEX_KEY, holm_str("tolerance")),
      {.kind = FLEX_FLOAT,
       .real = tolerance ? (float)holm_attr_as_double(tolerance)
                         : DEFAULT_TOLERANCE},
      text_item(FLEX_KEY, holm_str("log_if_failed")),
      {.kind = FLEX_BOOL,
       .integer = holm_attr_is_true(holm_op_attr(op, "log_if_failed"))},
      {.kind = FLEX_END},
  };
  return finish(scope, op, "NumericVerify", items, HOLM_COUNT(items), result);
}

static bool describe_flex(const Scope *scope, const HolmOp *op,
                          Operator *result) {
  HolmStr node;
  if (!node_encode(scope, op, &node)) return false;
  FlexItem items[] = {{.kind = FLEX_VECTOR},
                      text_item(FLEX_STRING, node_type(op)),
                      text_item(FLEX_STRING, node),
                      {.kind = FLEX_END}};
  return finish(scope, op,
                holm_arena_format(scope->arena, "Flex%s", node_type(op).data),
                items, HOLM_COUNT(items), result);
}

// Its kind is FLEX_END if the value is no string, number or type of a tensor.
static FlexItem item_of(const HolmAttr *value) {
  const HolmType *type = holm_attr_type(value);
  switch (holm_attr_kind(value)) {
    case HOLM_ATTR_STRING:
      return text_item(FLEX_STRING, holm_attr_as_str(value));
    case HOLM_ATTR_INTEGER:
      return (FlexItem){
          .kind = holm_type_is_integer(type, 1) ? FLEX_BOOL : FLEX_INT,
          .integer = holm_attr_as_int(value)};
    case HOLM_ATTR_FLOAT:
      return (FlexItem){.kind = FLEX_FLOAT,
                        .real = (float)holm_attr_as_double(value)};
    case HOLM_ATTR_TYPE: {
      int code = tensor_code_of_element(holm_type_element(type));
      return (FlexItem){.kind = code < 0 ? FLEX_END : FLEX_INT,
                        .integer = code};
    }
    default:
      return (FlexItem){.kind = FLEX_END};
  }
}

// Kernels expect lists only of strings, of integers or of floats.
static bool add_list(HolmArena *arena, FlexItems *items, HolmAttrList list) {
  FlexKind kind = list.size ? item_of(list.data[0]).kind : FLEX_END;
  if (kind == FLEX_END || kind == FLEX_BOOL) return false;
  HOLM_PUSH(arena, items, (FlexItem){.kind = FLEX_TYPED_VECTOR});
  for (size_t i = 0; i < list.size; i++) {
    FlexItem item = item_of(list.data[i]);
    if (item.kind != kind || holm_attr_kind(list.data[i]) == HOLM_ATTR_TYPE)
      return false;
    HOLM_PUSH(arena, items, item);
  }
  HOLM_PUSH(arena, items, (FlexItem){.kind = FLEX_END});
  return true;
}

static bool add_value(HolmArena *arena, FlexItems *items,
                      const HolmAttr *value) {
  if (holm_attr_kind(value) == HOLM_ATTR_ARRAY)
    return add_list(arena, items, holm_attr_items(value));
  HOLM_PUSH(arena, items, item_of(value));
  return item_of(value).kind != FLEX_END;
}

static bool describe_custom(const Scope *scope, const HolmOp *op,
                            Operator *result) {
  const HolmAttr *attrs = node_attrs(scope, op);
  FlexItems items = {0};
  HOLM_PUSH(scope->arena, &items, (FlexItem){.kind = FLEX_MAP});
  for (size_t i = 0; i < holm_dict_size(attrs); i++) {
    HolmNamedAttr attr = holm_dict_entry(attrs, i);
    HolmStr key = holm_attr_as_str(attr.name);
    size_t size_before = items.size;
    HOLM_PUSH(scope->arena, &items, text_item(FLEX_KEY, key));
    if (strlen(key.data) == key.size &&
        add_value(scope->arena, &items, attr.value))
      continue;
    items.size = size_before;
    holm_report(
        scope->context, HOLM_SEVERITY_WARNING, holm_op_loc(op),
        "the options of a custom operator cannot hold '%s', so it is left out",
        key.data);
  }
  HOLM_PUSH(scope->arena, &items, (FlexItem){.kind = FLEX_END});
  return finish(scope, op, node_type(op).data, items.data, items.size, result);
}

static const char *suggestion(const Scope *scope, const HolmOp *op) {
  if (holm_op_is_defined(op) || holm_tf_signature(op)) return "";
  const char *similar =
      holm_tf_similar_op(scope->arena, scope->context, holm_op_name(op));
  return similar
             ? holm_arena_format(scope->arena, "; did you mean '%s'?", similar)
             : "";
}

bool custom_op_describe(const Scope *scope, const HolmOp *op,
                        CustomOpRules rules, Operator *result) {
  if (holm_op_is(op, HOLM_TFL_NUMERIC_VERIFY))
    return describe_numeric_verify(scope, op, result);
  if (!holm_str_starts_with(holm_op_name(op), "tf.") || holm_op_num_regions(op))
    return holm_op_error(op, "has no operator in a TFLite model");
  if (rules.allows_flex_ops && node_suits_flex(op))
    return describe_flex(scope, op, result);
  if (rules.allows_custom_ops) return describe_custom(scope, op, result);
  if (!rules.has_flags)
    return holm_op_error(
        op,
        "is no builtin operator, and the Flex delegate has no kernel for it%s",
        suggestion(scope, op));
  return holm_op_error(
      op, "is no builtin operator; it can be written with %s%s",
      node_suits_flex(op) ? "--emit-select-tf-ops, for the Flex delegate"
                          : "--emit-custom-ops, for a kernel of your own",
      suggestion(scope, op));
}
