// Checks that the verifiers of several dialects make. Each reports at `op`.

#ifndef HOLM_PLUGINS_LIB_IR_TYPE_CHECKS_H_
#define HOLM_PLUGINS_LIB_IR_TYPE_CHECKS_H_

#include "plugins/lib/ir/type_views.h"

typedef bool (*TypeRelation)(const HolmType *a, const HolmType *b);

static inline bool types_equal(const HolmType *a, const HolmType *b) {
  return a == b;
}

// The errors of the next two checks. Each returns false.
bool report_counts_differ(const HolmOp *op, Types a, Types b);
bool report_types_differ(const HolmOp *op, Types a, Types b, size_t index);
bool report_wrong_type(const HolmOp *op, Types types, size_t index,
                       const char *name);

// That there are as many of `a` as of `b`, and that each pair is related.
__attribute__((always_inline)) static inline bool check_types(
    const HolmOp *op, Types a, Types b, TypeRelation relation) {
  if (a.size != b.size) return report_counts_differ(op, a, b);
  for (size_t i = 0; i < a.size; i++) {
    const HolmType *ours = types_at(a, i);
    const HolmType *theirs = types_at(b, i);
    if (ours != theirs && !relation(ours, theirs))
      return report_types_differ(op, a, b, i);
  }
  return true;
}

// That all are of the dialect type `name`.
__attribute__((always_inline)) static inline bool check_all_are(
    const HolmOp *op, Types types, const char *name) {
  for (size_t i = 0; i < types.size; i++) {
    if (!holm_type_is(types_at(types, i), name))
      return report_wrong_type(op, types, i, name);
  }
  return true;
}

// That `op` takes only the dialect type `control`, and gives what the `yield`
// that ends its one block takes, and then a `control`.
static inline bool check_node(const HolmOp *op, const char *yield,
                              const char *control) {
  Types results = types_of_results("results", op);
  if (!check_all_are(op, types_of_operands("operands", op), control) ||
      !check_all_are(op, types_slice(results, results.size - 1, 1), control))
    return false;
  const HolmBlock *body = holm_op_body(op, 0);
  if (holm_block_num_args(body))
    return holm_op_error(op, "takes no block arguments");

  const HolmOp *last = holm_block_last(body);
  if (!holm_op_is(last, yield)) {
    return holm_op_error(last, "cannot end a '%s'; that takes a '%s'",
                         holm_op_name(op).data, yield);
  }
  results.label = "data results of the op around it";
  return check_types(last, types_of_operands("operands", last),
                     types_slice(results, 0, results.size - 1), types_equal);
}

bool check_all_are_tensors(const HolmOp *op, Types types);

// That `type`, which a message calls `what`, is a tensor of signless integers
// of `width` bits.
bool check_integer_tensor(const HolmOp *op, const char *what,
                          const HolmType *type, uint32_t width);

// The function that `ref`, an attribute of `op`, names. Returns NULL after
// reporting that there is none.
HolmOp *check_callee(const HolmOp *op, HolmSymbols *symbols,
                     const HolmAttr *ref);

#endif  // HOLM_PLUGINS_LIB_IR_TYPE_CHECKS_H_
