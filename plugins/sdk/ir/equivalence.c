// Walks both ops in step, twice. The first walk pairs up what they define. Uses
// come second, because one may precede its definition.

#include "holm/sdk/equivalence.h"

typedef bool (*Match)(const HolmEquivalence *equivalence, const HolmOp *a,
                      const HolmOp *b);

HolmEquivalence holm_equivalence_create(HolmArena *arena) {
  return (HolmEquivalence){.twins = holm_table_create(arena, sizeof(void *))};
}

static const HolmValue **twin_of_value(const HolmEquivalence *equivalence,
                                       const HolmValue *value) {
  return (const HolmValue **)holm_table_value(equivalence->twins, value);
}

// A block is known by its first op.
static const HolmBlock **twin_of_block(const HolmEquivalence *equivalence,
                                       const HolmBlock *block) {
  return (const HolmBlock **)holm_table_op(equivalence->twins,
                                           holm_block_first(block));
}

static bool pair_blocks(const HolmEquivalence *equivalence, const HolmBlock *a,
                        const HolmBlock *b) {
  if (holm_block_num_args(a) != holm_block_num_args(b)) return false;
  for (size_t i = 0; i < holm_block_num_args(a); i++) {
    const HolmValue *arg = holm_block_arg(a, i);
    if (holm_value_type(arg) != holm_value_type(holm_block_arg(b, i)))
      return false;
    *twin_of_value(equivalence, arg) = holm_block_arg(b, i);
  }
  if (holm_block_first(a)) *twin_of_block(equivalence, a) = b;

  const HolmOp *op = holm_block_first(a);
  const HolmOp *twin = holm_block_first(b);
  for (; op && twin; op = holm_op_next(op), twin = holm_op_next(twin)) {
    if (holm_op_num_results(op) != holm_op_num_results(twin)) return false;
    for (size_t i = 0; i < holm_op_num_results(op); i++)
      *twin_of_value(equivalence, holm_op_result(op, i)) =
          holm_op_result(twin, i);
  }
  return !op && !twin;
}

static bool pair_regions(const HolmEquivalence *equivalence, const HolmOp *a,
                         const HolmOp *b) {
  if (holm_op_num_regions(a) != holm_op_num_regions(b)) return false;
  for (size_t i = 0; i < holm_op_num_regions(a); i++) {
    const HolmBlock *block = holm_op_body(a, i);
    const HolmBlock *twin = holm_op_body(b, i);
    for (; block && twin;
         block = holm_block_next(block), twin = holm_block_next(twin)) {
      if (!pair_blocks(equivalence, block, twin)) return false;
    }
    if (block || twin) return false;
  }
  return true;
}

static bool attrs_match(const HolmEquivalence *equivalence, const HolmAttr *a,
                        const HolmAttr *b) {
  return a == b || (equivalence->attrs_agree &&
                    equivalence->attrs_agree(equivalence->user, a, b));
}

static bool definitions_match(const HolmEquivalence *equivalence,
                              const HolmOp *a, const HolmOp *b) {
  if (!holm_str_equal(holm_op_name(a), holm_op_name(b)) ||
      holm_op_num_results(a) != holm_op_num_results(b) ||
      !attrs_match(equivalence, holm_op_attrs(a), holm_op_attrs(b)))
    return false;
  for (size_t i = 0; i < holm_op_num_results(a); i++) {
    if (holm_op_result_type(a, i) != holm_op_result_type(b, i)) return false;
  }
  return pair_regions(equivalence, a, b);
}

static bool operand_is(const HolmEquivalence *equivalence, const HolmOp *op,
                       size_t index, const HolmValue *expected) {
  const HolmValue *operand = holm_op_operand(op, index);
  return operand == expected ||
         *twin_of_value(equivalence, operand) == expected;
}

static bool operands_match(const HolmEquivalence *equivalence, const HolmOp *a,
                           const HolmOp *b) {
  if (holm_op_num_operands(a) != holm_op_num_operands(b)) return false;
  if (equivalence->allows_swaps && holm_op_is_commutative(a) &&
      operand_is(equivalence, a, 0, holm_op_operand(b, 1)) &&
      operand_is(equivalence, a, 1, holm_op_operand(b, 0)))
    return true;
  for (size_t i = 0; i < holm_op_num_operands(a); i++) {
    if (!operand_is(equivalence, a, i, holm_op_operand(b, i))) return false;
  }
  return true;
}

static bool uses_match(const HolmEquivalence *equivalence, const HolmOp *a,
                       const HolmOp *b) {
  if (holm_op_num_successors(a) != holm_op_num_successors(b)) return false;
  for (size_t i = 0; i < holm_op_num_successors(a); i++) {
    const HolmBlock *successor = holm_op_successor(a, i);
    if (!holm_block_first(successor) ||
        *twin_of_block(equivalence, successor) != holm_op_successor(b, i))
      return false;
  }
  return operands_match(equivalence, a, b);
}

// An op's regions have been found to be of one size before the walk enters.
static bool all_match(const HolmEquivalence *equivalence, const HolmOp *a,
                      const HolmOp *b, Match match) {
  for (const HolmOp *op = a, *twin = b; op;
       op = holm_walk_pre_next(op, a), twin = holm_walk_pre_next(twin, b)) {
    if (!match(equivalence, op, twin)) return false;
  }
  return true;
}

bool holm_ops_are_equivalent(const HolmEquivalence *equivalence,
                             const HolmOp *a, const HolmOp *b) {
  return all_match(equivalence, a, b, definitions_match) &&
         all_match(equivalence, a, b, uses_match);
}
