// Comparisons and booleans.

#include "plugins/rules/tf_patterns/rules.h"

// Each op of a pair is the negation of the other. Of those that order their
// operands, that is so only without NaN.
static const struct {
  const char *ops[2];
  bool orders;
} OPPOSITES[] = {{{"tf.Equal", "tf.NotEqual"}, false},
                 {{"tf.Less", "tf.GreaterEqual"}, true},
                 {{"tf.Greater", "tf.LessEqual"}, true}};

// !(x == y) => x != y
void not_of_comparison(HolmBuilder *b, HolmOp *op) {
  for (size_t i = 0; i < 2 * HOLM_COUNT(OPPOSITES) && b->anchor; i++) {
    const char *const *pair = OPPOSITES[i / 2].ops;
    HolmOp *test;
    HolmValue *x;
    HolmValue *y;
    if (holm_match_value(holm_op_operand(op, 0),
                         HOLM_BIND(&test, HOLM_OP(pair[i % 2], HOLM_ANY(&x),
                                                  HOLM_ANY(&y)))) &&
        (!OPPOSITES[i / 2].orders || is_integer(x)))
      holm_replace(
          b, holm_build_value(
                 b, pair[1 - i % 2], HOLM_VALUES(x, y),
                 holm_attrs_from(NULL, test, "incompatible_shape_error")));
  }
}

// x && false => false
void and_false(HolmBuilder *b, HolmOp *op) {
  for (size_t i = 0; i < 2 && b->anchor; i++) {
    if (holm_value_is_all(b->arena, holm_op_operand(op, i), 0) &&
        holm_op_operand_type(op, i) == holm_op_result_type(op, 0))
      replace_with_splat(b, 0);
  }
}

static bool always_broadcast(HolmShape a, HolmShape b) {
  for (int64_t i = 1; (size_t)i <= a.rank && (size_t)i <= b.rank; i++) {
    int64_t x = holm_shape_dim(a, -i);
    int64_t y = holm_shape_dim(b, -i);
    if (x != 1 && y != 1 && (x != y || !holm_is_known(x))) return false;
  }
  return !a.is_unranked && !b.is_unranked;
}

// Where the shapes cannot clash, the op gets the form that says so.
void known_to_broadcast(HolmBuilder *b, HolmOp *op) {
  if (!holm_attr_is_true(holm_tf_attr(op, "incompatible_shape_error")) &&
      always_broadcast(operand_shape(op, 0), operand_shape(op, 1)))
    holm_replace_with_op(b, holm_build(b, holm_op_name(op).data,
                                       holm_op_operands(b->arena, op), NULL));
}

static HolmValue *build_zero(HolmBuilder *b, const HolmType *element) {
  HolmTensor zero;
  holm_tensor_describe(element, HOLM_SCALAR, &zero);
  holm_tensor_allocate(b->arena, &zero);
  return holm_build_constant(b, holm_tensor_to_attr(&zero));
}

// A scalar is true unless it is zero or empty, and any other tensor unless it
// has no elements.
void known_truth(HolmBuilder *b, HolmOp *op) {
  HolmValue *x = holm_op_operand(op, 0);
  HolmShape shape = holm_value_shape(x);
  if (!holm_shape_is_static(shape)) return;
  if (shape.rank) {
    holm_replace(b, holm_build_ints(b, 1, HOLM_SCALAR,
                                    (int64_t[]){holm_shape_size(shape) != 0}));
  } else if (kind_of(x) == HOLM_ELEMENT_BOOL) {
    forward(b, x);
  } else if (kind_of(x) != HOLM_ELEMENT_OTHER) {
    holm_replace(
        b, HOLM_TF(b, "NotEqual", x, build_zero(b, holm_value_element(x))));
  }
}

void assert_true(HolmBuilder *b, HolmOp *op) {
  if (holm_value_is_all(b->arena, holm_op_operand(op, 0), 1) &&
      holm_shape_has_rank(operand_shape(op, 0), 0))
    holm_replace_all(b, (HolmValueList){0});
}
