#include "holm/sdk/match.h"

#include <math.h>

#include "holm/sdk/nodes.h"
#include "holm/sdk/shape.h"

// As holm_value_producer, but the op may be fed.
static HolmOp *maker_of(const HolmValue *value) {
  HolmOp *op = holm_value_op(value);
  if (!op || !holm_op_num_regions(op)) return op;
  op = holm_node_op(op);
  return holm_value_index(value) < holm_op_num_results(op) ? op : NULL;
}

HolmOp *holm_value_producer(const HolmValue *value) {
  HolmOp *op = maker_of(value);
  return op && !holm_node_is_fed(op) ? op : NULL;
}

HolmOp *holm_value_only_user(const HolmValue *value) {
  const HolmUse *use = holm_value_first_use(value);
  return use && !holm_use_next(use) ? holm_use_op(use) : NULL;
}

// The verifier asks only that the two shapes can be broadcast. TensorFlow takes
// a single element whatever its rank.
static bool fits(const HolmType *held, const HolmType *declared) {
  if (!held || held == declared) return true;
  HolmShape a = holm_type_shape(held), b = holm_type_shape(declared);
  return holm_shape_is_compatible(a, b) ||
         (holm_shape_size(a) == 1 && holm_shape_size(b) == 1);
}

const HolmAttr *holm_value_constant(const HolmValue *value) {
  const HolmOp *op = maker_of(value);
  if (!op || !holm_op_has_trait(op, HOLM_TRAIT_CONSTANT) ||
      holm_node_is_fed(op))
    return NULL;
  const HolmAttr *constant = holm_op_attr(op, "value");
  return fits(holm_attr_type(constant), holm_value_type(value)) ? constant
                                                                : NULL;
}

bool holm_value_tensor(HolmArena *arena, const HolmValue *value,
                       HolmTensor *tensor) {
  return holm_tensor_of_attr(arena, holm_value_constant(value), tensor);
}

// A constant whose elements are all the same stores one.
bool holm_value_is_all(HolmArena *arena, const HolmValue *value,
                       double number) {
  HolmTensor tensor;
  if (!holm_value_tensor(arena, value, &tensor) ||
      tensor.kind >= HOLM_ELEMENT_COMPLEX ||
      holm_tensor_num_stored(&tensor) != 1 || !tensor.count)
    return false;
  double element = holm_tensor_real(&tensor, 0);
  return element == number && (!holm_tensor_is_float(&tensor) ||
                               !signbit(element) == !signbit(number));
}

// A NUL follows `name`. Most names differ soon after their dialect.
static bool is_among(const char *name, const char *names) {
  for (;; names++) {
    const char *rest = name;
    for (; *rest && *rest == *names; rest++) names++;
    if (!*rest && (!*names || *names == ' ')) return true;
    names = strchr(names, ' ');
    if (!names) return false;
  }
}

// With `swaps`, the first two operands change places.
static bool match_operands(const HolmOp *op, const HolmMatcher *matcher,
                           bool swaps) {
  for (size_t i = 0; i < matcher->num_operands; i++) {
    if (!holm_match_value(holm_op_operand(op, i ^ swaps), matcher->operands[i]))
      return false;
  }
  return true;
}

bool holm_match(const HolmOp *op, const HolmMatcher *matcher) {
  return op && matcher->ops &&
         holm_op_num_operands(op) == matcher->num_operands &&
         is_among(holm_op_name(op).data, matcher->ops) &&
         !holm_node_is_fed(op) && !holm_tf_takes_reference(op) &&
         (match_operands(op, matcher, false) ||
          (holm_op_is_commutative(op) && match_operands(op, matcher, true)));
}

bool holm_match_value(HolmValue *value, const HolmMatcher *matcher) {
  if ((matcher->same && *matcher->same != value) ||
      (matcher->is_used_once && !holm_value_only_user(value)) ||
      (matcher->is_constant && !holm_value_constant(value)) ||
      (matcher->ops &&
       (holm_value_index(value) || !holm_match(maker_of(value), matcher))) ||
      (matcher->also && !holm_match_value(value, matcher->also)))
    return false;
  if (matcher->value) *matcher->value = value;
  if (matcher->op) *matcher->op = holm_value_producer(value);
  if (matcher->constant) *matcher->constant = holm_value_constant(value);
  return true;
}
