#include "plugins/passes/resources/resource_op_lifting/edits.h"

#include "holm/dialects/tf_device.h"
#include "holm/sdk/casts.h"
#include "holm/sdk/type_compat.h"

// Outside the tf dialect, only what a cluster returns may change its type.
static bool accepts(const HolmUse *use, const HolmType *type) {
  const HolmOp *user = holm_use_op(use);
  if (holm_op_is(user, HOLM_TF_DEVICE_RETURN))
    return holm_op_is(holm_op_parent(user), HOLM_TF_DEVICE_CLUSTER);
  return holm_str_is(holm_op_dialect(user), "tf") &&
         holm_cast_is_needless(user, holm_use_index(use), type);
}

void replace_where_accepted(HolmValue *value, HolmValue *replacement) {
  const HolmType *type = holm_value_type(value);
  if (type == holm_value_type(replacement)) {
    holm_value_replace_uses(value, replacement);
    return;
  }
  if (!holm_types_cast_compatible(type, holm_value_type(replacement))) return;
  HOLM_FOR_USES (use, value) {
    if (accepts(use, holm_value_type(replacement)))
      holm_op_set_operand(holm_use_op(use), holm_use_index(use), replacement);
  }
}

void replace_with_cast(Program *program, HolmValue *value,
                       HolmValue *replacement, HolmOp *anchor) {
  replace_where_accepted(value, replacement);
  if (!holm_value_is_used(value)) return;
  HolmValue *cast =
      holm_tf_cast_before(anchor, replacement, holm_value_type(value));
  handles_note_copy(&program->handles, value, cast);
  holm_value_replace_uses(value, cast);
}

void replace_read(Program *program, HolmOp *read, HolmValue *value) {
  replace_with_cast(program, holm_op_result(read, 0), value, read);
  holm_op_erase(read);
}

static const HolmAttr *attrs_like(const HolmOp *model) {
  return model ? holm_dict_with(holm_op_attrs(model),
                                holm_str(HOLM_TF_DEVICE_ATTR), NULL)
               : NULL;
}

HolmValue *add_read(HolmOp *anchor, HolmValue *handle, const HolmType *type,
                    const HolmOp *model) {
  HolmOpSpec spec = {.name = HOLM_TF_READ_VARIABLE,
                     .loc = holm_op_loc(anchor),
                     .operands = {&handle, 1, 0},
                     .result_types = {&type, 1, 0},
                     .attrs = attrs_like(model)};
  return holm_op_result(holm_op_create_before(anchor, &spec), 0);
}

void add_assignment(HolmOp *anchor, HolmValue *handle, HolmValue *value,
                    const HolmOp *model) {
  HolmValue *operands[] = {handle, value};
  HolmOpSpec spec = {.name = HOLM_TF_ASSIGN_VARIABLE,
                     .loc = holm_op_loc(anchor),
                     .operands = {operands, HOLM_COUNT(operands), 0},
                     .attrs = attrs_like(model)};
  HolmOp *assignment = holm_op_create_before(anchor, &spec);
  // TensorFlow spells the default out only where it copies attributes.
  if (model && !holm_op_attr(assignment, "validate_shape"))
    holm_op_set_attr(assignment, "validate_shape",
                     holm_attr_bool(holm_op_context(anchor), false));
}

HolmOp *add_successor(Program *program, HolmOp *op, HolmValueList operands,
                      HolmTypeList result_types) {
  HolmOp *successor = holm_op_recreate(op, operands, result_types);
  site_move(program, op, successor);
  return successor;
}
