// Which ops cannot fail.

#include "holm/interfaces/fold.h"
#include "holm/sdk/hoist.h"
#include "holm/sdk/match.h"
#include "holm/strings.h"

static bool divides(const HolmOp *op) {
  return holm_words_contain(
      holm_str("tf.Div tf.FloorDiv tf.FloorMod tf.Mod tf.Pow tf.RealDiv "
               "tf.TruncateDiv tf.TruncateMod"),
      holm_op_name(op));
}

// An integer may be a size, an index or a divisor.
static bool is_harmless(HolmArena *arena, const HolmOp *op, size_t index,
                        const HolmKernel *kernel) {
  const HolmValue *value = holm_op_operand(op, index);
  HolmElementKind kind = holm_element_kind(holm_value_element(value));
  if (kind != HOLM_ELEMENT_SIGNED && kind != HOLM_ELEMENT_UNSIGNED)
    return kind != HOLM_ELEMENT_OTHER;
  if (kernel->is_elementwise && !(index && divides(op))) return true;
  HolmTensor constant;
  if (!holm_value_tensor(arena, value, &constant)) return false;
  return !kernel->is_elementwise || (holm_tensor_num_stored(&constant) == 1 &&
                                     holm_tensor_int(&constant, 0) > 0);
}

// A shape rule does not look at each index.
static bool takes_indices(const HolmOp *op) {
  const char *name = holm_op_name(op).data;
  return strstr(name, "Gather") || strstr(name, "Scatter") ||
         strstr(name, "Segment") || strstr(name, "Sparse");
}

static bool cannot_fail(HolmArena *arena, const HolmOp *op,
                        const HolmKernel *kernel) {
  size_t num_shaped = 0;
  bool are_static = true;
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    HolmShape shape = holm_value_shape(holm_op_operand(op, i));
    if (!is_harmless(arena, op, i, kernel)) return false;
    num_shaped += !holm_shape_has_rank(shape, 0);
    are_static &= holm_shape_is_static(shape);
  }
  return (are_static || (kernel->is_elementwise && num_shaped == 1 &&
                         holm_op_num_operands(op) <= 2)) &&
         !takes_indices(op) && !holm_infer(arena, op, NULL).problem;
}

bool holm_op_is_speculatable(const HolmOp *op) {
  if (holm_op_has_trait(op, HOLM_TRAIT_CONSTANT) || holm_tf_is_identity(op))
    return true;
  const HolmKernel *kernel = holm_op_interface(op, HOLM_FOLD);
  if (!kernel) return false;
  HolmArena *arena = holm_arena_create();
  bool is_safe = cannot_fail(arena, op, kernel);
  holm_arena_destroy(arena);
  return is_safe;
}
