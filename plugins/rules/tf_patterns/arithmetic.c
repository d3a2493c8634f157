// Algebra that holds for every float.

#include <float.h>
#include <math.h>

#include "holm/dialects/tf.h"
#include "holm/sdk/device_name.h"
#include "holm/sdk/folding.h"
#include "plugins/rules/tf_patterns/rules.h"

// f(f(x)) => f(x)
void idempotent(HolmBuilder *b, HolmOp *op) {
  HolmValue *inner = holm_op_operand(op, 0);
  if (holm_match_value(inner, HOLM_OP(holm_op_name(op).data, HOLM_ANY(NULL))))
    forward(b, inner);
}

// f(f(x)) => x
void involution(HolmBuilder *b, HolmOp *op) {
  HolmValue *x;
  if (holm_match_value(holm_op_operand(op, 0),
                       HOLM_OP(holm_op_name(op).data, HOLM_ANY(&x))))
    forward(b, x);
}

// f(x, x) => x
void same_operands(HolmBuilder *b, HolmOp *op) {
  if (holm_op_operand(op, 0) == holm_op_operand(op, 1))
    forward(b, holm_op_operand(op, 0));
}

// Whether `constant` is all `value`, and `x` has its own shape beside it.
static bool is_mere(HolmBuilder *b, const HolmValue *constant, double value,
                    const HolmValue *x) {
  return holm_value_is_all(b->arena, constant, value) &&
         holm_shape_broadcasts_to(holm_value_shape(constant),
                                  holm_value_shape(x));
}

// x + -0, x - 0, x * 1, x / 1, x ^ 1 => x
void neutral_operand(HolmBuilder *b, HolmOp *op) {
  double neutral = holm_op_is(op, "tf.Sub") ? 0 : 1;
  if (holm_op_is(op, "tf.Add") || holm_op_is(op, "tf.AddV2")) neutral = -0.0;
  bool commutes = holm_op_is_commutative(op) || holm_op_is(op, "tf.Add");
  for (size_t i = 0; i <= commutes && b->anchor; i++) {
    HolmValue *x = holm_op_operand(op, i);
    if (is_mere(b, holm_op_operand(op, 1 - i), neutral, x)) forward(b, x);
  }
}

// x + -y => x - y, and x - -y => x + y
void negated_operand(HolmBuilder *b, HolmOp *op) {
  bool subtracts = holm_op_is(op, "tf.Sub");
  for (size_t i = 0; i <= !subtracts && b->anchor; i++) {
    HolmValue *x = holm_op_operand(op, i);
    HolmValue *y;
    if (holm_match_value(holm_op_operand(op, 1 - i),
                         HOLM_OP("tf.Neg", HOLM_ANY(&y))))
      holm_replace(
          b, subtracts ? HOLM_TF(b, "AddV2", x, y) : HOLM_TF(b, "Sub", x, y));
  }
}

// x + -0 + -0 => x
void sum_of_one(HolmBuilder *b, HolmOp *op) {
  HolmValue *term = NULL;
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    HolmValue *operand = holm_op_operand(op, i);
    if (holm_value_is_all(b->arena, operand, -0.0)) continue;
    if (term) return;
    term = operand;
  }
  if (term) forward(b, term);
}

// (x - y) ^ 2 => squared_difference(x, y), which conjugates complex ones
void square_of_difference(HolmBuilder *b, HolmOp *op) {
  HolmValue *x;
  HolmValue *y;
  if (holm_match(op, HOLM_OP("tf.Square",
                             HOLM_OP("tf.Sub", HOLM_ANY(&x), HOLM_ANY(&y)))) &&
      kind_of(x) != HOLM_ELEMENT_COMPLEX && takes(b, "tf.SquaredDifference", x))
    holm_replace(b, HOLM_TF(b, "SquaredDifference", x, y));
}

// x / sqrt(y) => x * rsqrt(y)
void divide_by_root(HolmBuilder *b, HolmOp *op) {
  HolmValue *x = holm_op_operand(op, 0);
  HolmValue *y;
  if (!is_float(x) || !holm_match_value(holm_op_operand(op, 1),
                                        HOLM_OP("tf.Sqrt", HOLM_ANY(&y))))
    return;
  HolmValue *factor = HOLM_TF(b, "Rsqrt", y);
  holm_replace(b, holm_op_is(op, "tf.Xdivy") ? HOLM_TF(b, "MulNoNan", factor, x)
                                             : HOLM_TF(b, "Mul", x, factor));
}

// Whether the reciprocal is a normal number of any float type, exactly.
static bool is_modest_power_of_two(double value) {
  int exponent;
  return fabs(frexp(value, &exponent)) == 0.5 && exponent > -14 &&
         exponent <= 15;
}

// x / 4 => x * 0.25
void exact_reciprocal(HolmBuilder *b, HolmOp *op) {
  HolmValue *y = holm_op_operand(op, 1);
  HolmTensor divisor;
  if (!holm_op_is(op, "tf.RealDiv") || !is_float(y) ||
      !holm_value_tensor(b->arena, y, &divisor) ||
      holm_tensor_num_bytes(&divisor) > HOLM_FOLD_FREE_BYTES)
    return;
  for (size_t i = 0; i < holm_tensor_num_stored(&divisor); i++) {
    if (!is_modest_power_of_two(holm_tensor_real(&divisor, i))) return;
  }
  holm_replace(b, HOLM_TF(b, "Mul", holm_op_operand(op, 0),
                          HOLM_TF(b, "Reciprocal", y)));
}

// div_no_nan(x, 2) => x / 2, and div_no_nan(x, 0) => 0
void constant_guard(HolmBuilder *b, HolmOp *op) {
  HolmValue *x = holm_op_operand(op, 0);
  HolmValue *y = holm_op_operand(op, 1);
  HolmTensor guard;
  if (!holm_value_tensor(b->arena, y, &guard)) return;
  size_t count = holm_tensor_num_stored(&guard);
  size_t num_zeros = 0;
  size_t num_tiny = 0;  // Which a device may take for zeros.
  for (size_t i = 0; i < count; i++) {
    double size =
        fabs(holm_tensor_real(&guard, i)) + fabs(holm_tensor_imag(&guard, i));
    num_zeros += size == 0;
    num_tiny += size < sqrtf(FLT_MIN);
  }
  if (!num_tiny) {
    holm_replace(b, holm_op_is(op, "tf.DivNoNan") ? HOLM_TF(b, "Div", x, y)
                                                  : HOLM_TF(b, "Mul", x, y));
  } else if (num_zeros == count && holm_shape_is_static(result_shape(op))) {
    if (holm_value_is_all(b->arena, y, 0)) forward(b, y);
    if (b->anchor) replace_with_splat(b, 0);
  }
}

// x ^ 0 => 1
void zeroth_power(HolmBuilder *b, HolmOp *op) {
  if (holm_value_is_all(b->arena, holm_op_operand(op, 1), 0))
    replace_with_splat(b, 1);
}

// leaky_relu(x, 1) => x
void unit_slope(HolmBuilder *b, HolmOp *op) {
  if (holm_attr_as_double(holm_tf_attr(op, "alpha")) == 1)
    forward(b, holm_op_operand(op, 0));
}

// max(x, 0) => relu(x), which a GPU has for no 32-bit integers
void maximum_with_zero(HolmBuilder *b, HolmOp *op) {
  HolmValue *x = holm_op_operand(op, 0);
  HolmStr device = holm_attr_as_str(holm_op_attr(op, HOLM_TF_DEVICE_ATTR));
  if (is_mere(b, holm_op_operand(op, 1), 0, x) && takes(b, "tf.Relu", x) &&
      !(holm_type_is_integer(holm_value_element(x), 32) &&
        holm_device_name_has_type(device, "GPU")))
    holm_replace(b, HOLM_TF(b, "Relu", x));
}

// relu(min(x, 6)) => relu6(x)
void relu_of_minimum(HolmBuilder *b, HolmOp *op) {
  HolmValue *x;
  HolmValue *limit;
  if (holm_match(op, HOLM_OP("tf.Relu", HOLM_OP("tf.Minimum", HOLM_ANY(&x),
                                                HOLM_ANY(&limit)))) &&
      is_mere(b, limit, 6, x))
    holm_replace(b, HOLM_TF(b, "Relu6", x));
}
