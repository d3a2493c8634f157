// The attributes that an op does not hold: defaults, and what its types imply.

#include "holm/dialects/tf_type.h"
#include "plugins/sdk/signature/groups.h"

const HolmTfAttrDef *holm_tf_attr_def(const HolmTfSignature *signature,
                                      HolmStr name) {
  for (size_t i = 0; signature && i < signature->attrs.size; i++) {
    if (holm_str_is(name, signature->attrs.data[i].name))
      return &signature->attrs.data[i];
  }
  return NULL;
}

const HolmAttr *holm_tf_attr(const HolmOp *op, const char *name) {
  const HolmAttr *own = holm_op_attr(op, name);
  if (own) return own;
  const HolmTfAttrDef *def =
      holm_tf_attr_def(holm_tf_signature(op), holm_str(name));
  return def ? def->default_value : NULL;
}

const HolmAttr *holm_tf_with_defaults(HolmContext *context, HolmStr op_name,
                                      const HolmAttr *attrs) {
  const HolmTfSignature *signature = holm_tf_signature_named(context, op_name);
  if (!attrs) attrs = holm_attr_dict(context, NULL, 0);
  for (size_t i = 0; signature && i < signature->attrs.size; i++) {
    const HolmTfAttrDef *def = &signature->attrs.data[i];
    if (def->default_value && !def->derivation && !def->describes_values &&
        !holm_dict_get(attrs, holm_str(def->name)))
      attrs = holm_dict_with(attrs, holm_str(def->name), def->default_value);
  }
  return attrs;
}

static const HolmAttr *implied_by_type(const HolmDtypes *dtypes,
                                       HolmTfDerivation how,
                                       const HolmType *type) {
  if (how == HOLM_TF_DERIVE_SUBTYPE_ELEMENT_TYPE ||
      how == HOLM_TF_DERIVE_SUBTYPE_SHAPE) {
    HolmAttrList subtypes = holm_type_params(holm_type_element(type));
    type = subtypes.size ? holm_attr_type(subtypes.data[0]) : NULL;
    if (!type) return NULL;
  }
  if (how == HOLM_TF_DERIVE_SHAPE || how == HOLM_TF_DERIVE_SHAPES ||
      how == HOLM_TF_DERIVE_SUBTYPE_SHAPE)
    return holm_tf_shape_attr(holm_type_context(type), holm_type_shape(type));
  return holm_attr_of_type(holm_tf_type_is_ref(type)
                               ? dtypes->plain[holm_dtype_of(dtypes, type)]
                               : holm_type_element(type));
}

static const HolmAttr *implied_by_group(HolmArena *arena, const HolmOp *op,
                                        HolmTfDerivation how, bool of_results,
                                        size_t group) {
  const HolmTfSignature *signature = holm_tf_signature(op);
  HolmTfGroups groups;
  if (!holm_tf_divide_op(signature, op, of_results, &groups)) return NULL;
  size_t start = groups.starts[group];
  size_t end = groups.starts[group + 1];
  if (how == HOLM_TF_DERIVE_COUNT)
    return holm_attr_i64(holm_op_context(op), (int64_t)(end - start));
  HolmAttrList items = {0};
  for (size_t i = start; i < end; i++) {
    const HolmType *type =
        of_results ? holm_op_result_type(op, i) : holm_op_operand_type(op, i);
    HOLM_PUSH(arena, &items, implied_by_type(signature->dtypes, how, type));
  }
  if (how == HOLM_TF_DERIVE_ELEMENT_TYPES || how == HOLM_TF_DERIVE_SHAPES)
    return holm_attr_array(holm_op_context(op), items);
  return items.size ? items.data[0] : NULL;
}

static const HolmAttr *implied_by_args(HolmArena *arena, const HolmOp *op,
                                       const HolmTfAttrDef *attr,
                                       HolmTfArgs args, bool of_results) {
  const HolmAttr *value = NULL;
  for (size_t i = 0; i < args.size && !value; i++) {
    const HolmTfArg *arg = &args.data[i];
    HolmTfDerivation how = attr == arg->count   ? HOLM_TF_DERIVE_COUNT
                           : attr == arg->type  ? HOLM_TF_DERIVE_ELEMENT_TYPE
                           : attr == arg->types ? HOLM_TF_DERIVE_ELEMENT_TYPES
                                                : HOLM_TF_NOT_DERIVED;
    if (how) value = implied_by_group(arena, op, how, of_results, i);
  }
  return value;
}

const HolmAttr *holm_tf_implied_attr(HolmArena *arena, const HolmOp *op,
                                     const HolmTfAttrDef *attr) {
  if (attr->derivation) {
    return implied_by_group(arena, op, attr->derivation, attr->is_from_results,
                            attr->group);
  }
  const HolmTfSignature *signature = holm_tf_signature(op);
  const HolmAttr *value =
      implied_by_args(arena, op, attr, signature->inputs, false);
  return value ? value
               : implied_by_args(arena, op, attr, signature->outputs, true);
}
