// Walks both ops in step. Each value that the first defines inside itself is
// paired with its twin in the second.

#include "plugins/passes/cleanup/cse/equality.h"

static bool pair_values(HolmTable *twins, const HolmValue *value,
                        const HolmValue *twin) {
  *(const HolmValue **)holm_table_value(twins, value) = twin;
  return holm_value_type(value) == holm_value_type(twin);
}

static bool operand_is(HolmTable *twins, const HolmOp *op, size_t index,
                       const HolmValue *expected) {
  const HolmValue *operand = holm_op_operand(op, index);
  return operand == expected ||
         *(const HolmValue **)holm_table_value(twins, operand) == expected;
}

static bool operands_match(HolmTable *twins, const HolmOp *a, const HolmOp *b) {
  if (holm_op_num_operands(a) != holm_op_num_operands(b)) return false;
  if (holm_op_is_commutative(a) &&
      operand_is(twins, a, 0, holm_op_operand(b, 1)) &&
      operand_is(twins, a, 1, holm_op_operand(b, 0)))
    return true;
  for (size_t i = 0; i < holm_op_num_operands(a); i++) {
    if (!operand_is(twins, a, i, holm_op_operand(b, i))) return false;
  }
  return true;
}

static bool pair_bodies(HolmTable *twins, const HolmBlock *a,
                        const HolmBlock *b) {
  if (!a || !b) return a == b;
  if (holm_block_next(a) || holm_block_next(b) ||
      !holm_block_first(a) != !holm_block_first(b) ||
      holm_block_num_args(a) != holm_block_num_args(b))
    return false;
  for (size_t i = 0; i < holm_block_num_args(a); i++) {
    if (!pair_values(twins, holm_block_arg(a, i), holm_block_arg(b, i)))
      return false;
  }
  return true;
}

// Compares all but the ops inside.
static bool shells_match(HolmTable *twins, const HolmOp *a, const HolmOp *b) {
  if (!holm_str_equal(holm_op_name(a), holm_op_name(b)) ||
      holm_op_attrs(a) != holm_op_attrs(b) || !operands_match(twins, a, b) ||
      holm_op_num_results(a) != holm_op_num_results(b) ||
      holm_op_num_regions(a) != holm_op_num_regions(b))
    return false;
  for (size_t i = 0; i < holm_op_num_results(a); i++) {
    if (holm_op_result_type(a, i) != holm_op_result_type(b, i)) return false;
  }
  for (size_t i = 0; i < holm_op_num_regions(a); i++) {
    if (!pair_bodies(twins, holm_op_body(a, i), holm_op_body(b, i)))
      return false;
  }
  return true;
}

bool ops_are_equal(HolmTable *twins, HolmOp *op, HolmOp *original) {
  const HolmOp *twin = original;
  HOLM_WALK_PRE (inner, op) {
    if (!shells_match(twins, inner, twin)) return false;
    if (inner != op) {
      if (!holm_op_next(inner) != !holm_op_next(twin)) return false;
      for (size_t i = 0; i < holm_op_num_results(inner); i++)
        pair_values(twins, holm_op_result(inner, i), holm_op_result(twin, i));
    }
    twin = holm_walk_pre_next(twin, original);
  }
  return true;
}
