#include "plugins/formats/tflite/node.h"

#include "holm/dialects/quant.h"
#include "holm/sdk/signature.h"
#include "plugins/lib/proto/attr_value.h"

HolmStr node_type(const HolmOp *op) {
  return holm_str(holm_op_name(op).data + strlen("tf."));
}

bool node_suits_flex(const HolmOp *op) {
  const HolmTfSignature *signature = holm_tf_signature(op);
  return signature && signature->def->has_flex_kernel;
}

static const HolmAttr *attrs_of_custom_op(const HolmOp *op) {
  static const char *const NOT_OPTIONS[] = {"device", "name", KEPT_OPERATOR,
                                            KEPT_TENSORS};
  const HolmAttr *dict = holm_op_attrs(op);
  for (size_t i = 0; i < HOLM_COUNT(NOT_OPTIONS); i++)
    dict = holm_dict_with(dict, holm_str(NOT_OPTIONS[i]), NULL);
  return dict;
}

// Neither a node here nor the options of a custom operator can hold a tensor,
// so that default is left to the kernel.
static const HolmAttr *value_of(HolmArena *arena, const HolmOp *op,
                                const HolmTfAttrDef *def) {
  const HolmAttr *own = holm_op_attr(op, def->name);
  const HolmAttr *implied =
      own && !def->derivation ? NULL : holm_tf_implied_attr(arena, op, def);
  if (implied || own) return implied ? implied : own;
  return def->kind == HOLM_TF_ATTR_TENSOR ? NULL : def->default_value;
}

const HolmAttr *node_attrs(const Scope *scope, const HolmOp *op) {
  const HolmTfSignature *signature = holm_tf_signature(op);
  if (!signature) return attrs_of_custom_op(op);
  HOLM_LIST(HolmNamedAttr) entries = {0};
  for (size_t i = 0; i < signature->attrs.size; i++) {
    const HolmTfAttrDef *def = &signature->attrs.data[i];
    const HolmAttr *value = value_of(scope->arena, op, def);
    if (value)
      HOLM_PUSH(scope->arena, &entries,
                holm_named_attr(scope->context, def->name, value));
  }
  return holm_attr_dict(scope->context, entries.data, entries.size);
}

// `value` with each quantized type replaced by what its tensors hold.
static const HolmAttr *as_stored(const Scope *scope, const HolmAttr *value) {
  if (holm_attr_kind(value) == HOLM_ATTR_ARRAY) {
    HolmAttrList items = {0};
    HOLM_PUSH_ALL(scope->arena, &items, holm_attr_items(value));
    for (size_t i = 0; i < items.size; i++)
      items.data[i] = as_stored(scope, items.data[i]);
    return holm_attr_array(scope->context, items);
  }
  if (holm_attr_kind(value) != HOLM_ATTR_TYPE) return value;
  const HolmType *element = holm_type_element(holm_attr_type(value));
  if (holm_type_is(element, HOLM_QUANT_UNIFORM))
    return holm_quant_param(element, HOLM_QUANT_STORAGE);
  return holm_type_is(element, HOLM_QUANT_CALIBRATED)
             ? holm_quant_param(element, HOLM_QUANT_EXPRESSED)
             : value;
}

bool node_encode(const Scope *scope, const HolmOp *op, HolmStr *message) {
  HolmWireWriter node = {.arena = scope->arena};
  holm_wire_put_bytes(&node, NODE_OP, node_type(op));
  for (size_t i = 0; i < holm_op_num_operands(op); i++)
    holm_wire_put_bytes(&node, NODE_INPUT, holm_str(""));
  holm_wire_put_nonempty(&node, NODE_DEVICE,
                         holm_attr_as_str(holm_op_attr(op, "device")));
  const HolmAttr *attrs = node_attrs(scope, op);
  for (size_t i = 0; i < holm_dict_size(attrs); i++) {
    HolmNamedAttr attr = holm_dict_entry(attrs, i);
    HolmWireWriter value = {.arena = scope->arena};
    if (!attr_value_put(&value, as_stored(scope, attr.value))) {
      return holm_op_error(
          op,
          "needs '%s' to be a string, a number, a type, a shape or a "
          "list of one of those, to become a Flex op",
          holm_attr_as_str(attr.name).data);
    }
    holm_wire_put_entry(&node, NODE_ATTR, holm_attr_as_str(attr.name),
                        holm_wire_written(&value));
  }
  holm_wire_put_bytes(&node, NODE_EXPERIMENTAL_DEBUG_INFO, holm_str(""));
  *message = holm_wire_written(&node);
  return true;
}
