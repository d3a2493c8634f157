// The tf_type dialect: TensorFlow's element types and attributes.

#ifndef HOLM_DIALECTS_TF_TYPE_H_
#define HOLM_DIALECTS_TF_TYPE_H_

#include "holm/plugin.h"

// Types. The parameters of a resource or a variant are its subtypes, as type
// attributes.
#define HOLM_TF_TYPE_RESOURCE "tf_type.resource"
#define HOLM_TF_TYPE_STRING "tf_type.string"
#define HOLM_TF_TYPE_VARIANT "tf_type.variant"

// Attributes. The parameters of a func are a symbol (or an empty string) and a
// dictionary. A shape has an array<i64> of dimensions, or nothing if unranked.
#define HOLM_TF_TYPE_FUNC "tf_type.func"
#define HOLM_TF_TYPE_SHAPE "tf_type.shape"

// Returns the attribute for a shape, or NULL after a diagnostic.
static inline const HolmAttr *holm_tf_shape_attr(HolmContext *context,
                                                 HolmShape shape) {
  const HolmAttr *dims = holm_attr_i64_array(context, shape.dims, shape.rank);
  HolmAttrList params = {&dims, shape.is_unranked ? 0U : 1U, 0};
  return holm_attr_dialect(context, holm_str(HOLM_TF_TYPE_SHAPE), params, NULL);
}

// Whether `type` is a tensor of handles to resources, such as variables.
static inline bool holm_tf_type_is_resource(const HolmType *type) {
  return holm_type_is(holm_type_element(type), HOLM_TF_TYPE_RESOURCE);
}

// Whether `value` is such a tensor.
static inline bool holm_tf_is_handle(const HolmValue *value) {
  return holm_tf_type_is_resource(holm_value_type(value));
}

// Whether `type` is a reference type or a tensor of one. Such a tensor is the
// buffer of a TensorFlow 1 variable, and can change under its user.
static inline bool holm_tf_type_is_ref(const HolmType *type) {
  HolmStr name = holm_type_name(holm_type_element(type));
  return holm_str_starts_with(name, "tf_type.") &&
         memcmp(name.data + name.size - 3, "ref", 3) == 0;
}

// Whether an operand is a reference, so that what the op reads depends on when
// it runs.
static inline bool holm_tf_takes_reference(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (holm_tf_type_is_ref(holm_op_operand_type(op, i))) return true;
  }
  return false;
}

#endif  // HOLM_DIALECTS_TF_TYPE_H_
