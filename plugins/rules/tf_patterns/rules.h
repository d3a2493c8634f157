// The rules, and what several of them share.

#ifndef HOLM_TF_PATTERNS_RULES_H_
#define HOLM_TF_PATTERNS_RULES_H_

#include "holm/interfaces/patterns.h"
#include "holm/sdk/signature.h"

typedef void Rule(HolmBuilder *b, HolmOp *op);

// arithmetic.c
Rule idempotent, involution, same_operands, neutral_operand, negated_operand,
    sum_of_one, square_of_difference, divide_by_root, exact_reciprocal,
    constant_guard, zeroth_power, unit_slope, maximum_with_zero,
    relu_of_minimum;

// logic.c
Rule not_of_comparison, and_false, known_to_broadcast, known_truth, assert_true;

// shapes.c
Rule known_sizes, empty_to_zeros, split_shape_n, same_type, same_static_type,
    bitcast_of_bitcast, reshape_to_own_shape, reshape_of_reshape,
    ensured_already, reduces_nothing, tiles_once, needless_tile,
    transposes_nothing, pack_of_sizes, pack_of_one, read_through_cast,
    item_of_tensor, nameless_default;

// hoisting.c
Rule unary_after_concat, binary_after_concat, unary_before_unpack;

// successors.c
Rule add_to_v2, unbatched_mat_mul, batch_mat_mul_to_v2, batch_to_space_to_nd,
    concat_to_v2, gather_to_v2, matrix_diag_to_v3, matrix_set_diag_to_v3,
    table_to_v2, xla_reduce_to_v2, to_successor;

static inline HolmShape result_shape(const HolmOp *op) {
  return holm_value_shape(holm_op_result(op, 0));
}

static inline HolmShape operand_shape(const HolmOp *op, size_t index) {
  return holm_value_shape(holm_op_operand(op, index));
}

static inline HolmElementKind kind_of(const HolmValue *value) {
  return holm_element_kind(holm_value_element(value));
}

static inline bool is_integer(const HolmValue *value) {
  return kind_of(value) == HOLM_ELEMENT_SIGNED ||
         kind_of(value) == HOLM_ELEMENT_UNSIGNED;
}

static inline bool is_float(const HolmValue *value) {
  return kind_of(value) >= HOLM_ELEMENT_FLOAT &&
         kind_of(value) <= HOLM_ELEMENT_BFLOAT;
}

// Whether the attribute `T` of an op allows the elements of `value`.
static inline bool takes(const HolmBuilder *b, const char *name,
                         const HolmValue *value) {
  const HolmTfSignature *signature =
      holm_tf_signature_named(b->context, holm_str(name));
  const HolmTfAttrDef *type = holm_tf_attr_def(signature, holm_str("T"));
  return type && type->allowed_types >> holm_dtype_of(signature->dtypes,
                                                      holm_value_type(value)) &
                     1;
}

// Replaces the anchor with a value that is there already, if that has its type.
static inline void forward(HolmBuilder *b, HolmValue *value) {
  if (holm_value_type(value) == holm_op_result_type(b->anchor, 0))
    holm_replace(b, value);
}

// Replaces the anchor with a constant, if its shape is known.
static inline void replace_with_splat(HolmBuilder *b, double value) {
  const HolmValue *result = holm_op_result(b->anchor, 0);
  HolmTensor tensor;
  if (holm_tensor_describe(holm_value_element(result), holm_value_shape(result),
                           &tensor) &&
      tensor.kind != HOLM_ELEMENT_STRING)
    holm_replace(b, holm_build_splat(b, tensor.element, tensor.shape, value));
}

// A scalar of 32 bits.
static inline HolmValue *build_int(HolmBuilder *b, int64_t value) {
  return holm_build_ints(b, 32, HOLM_SCALAR, &value);
}

#endif  // HOLM_TF_PATTERNS_RULES_H_
