#include "plugins/lib/type_checks.h"

#include "holm/dialects/func.h"

static const HolmType *operand_at(const void *op, size_t index) {
  return holm_op_operand_type(op, index);
}

static const HolmType *result_at(const void *op, size_t index) {
  return holm_op_result_type(op, index);
}

static const HolmType *arg_at(const void *block, size_t index) {
  return holm_value_type(holm_block_arg(block, index));
}

static const HolmType *item_at(const void *items, size_t index) {
  return ((const HolmType *const *)items)[index];
}

Types types_of_operands(const char *label, const HolmOp *op) {
  return (Types){label, holm_op_num_operands(op), 0, op, operand_at};
}

Types types_of_results(const char *label, const HolmOp *op) {
  return (Types){label, holm_op_num_results(op), 0, op, result_at};
}

Types types_of_args(const char *label, const HolmBlock *block) {
  return (Types){label, holm_block_num_args(block), 0, block, arg_at};
}

Types types_of_list(const char *label, HolmTypeList list) {
  return (Types){label, list.size, 0, list.data, item_at};
}

Types types_yielded(const char *label, const HolmBlock *block) {
  return types_of_operands(label, holm_block_last(block));
}

bool types_equal(const HolmType *a, const HolmType *b) { return a == b; }

bool check_types(const HolmOp *op, Types a, Types b, TypeRelation relation) {
  if (a.size != b.size) {
    return holm_op_error(op, "needs as many %s (%zu) as %s (%zu)", a.label,
                         a.size, b.label, b.size);
  }
  for (size_t i = 0; i < a.size; i++) {
    const HolmType *ours = types_at(a, i);
    const HolmType *theirs = types_at(b, i);
    if (ours == theirs || relation(ours, theirs)) continue;
    return holm_op_error(op, "has %s and %s that disagree at #%zu: %s and %s",
                         a.label, b.label, i, holm_type_text(ours),
                         holm_type_text(theirs));
  }
  return true;
}

bool check_all_are(const HolmOp *op, Types types, const char *name) {
  for (size_t i = 0; i < types.size; i++) {
    if (holm_type_is(types_at(types, i), name)) continue;
    return holm_op_error(op, "needs !%s at #%zu of its %s, not %s", name,
                         types.first + i, types.label,
                         holm_type_text(types_at(types, i)));
  }
  return true;
}

bool check_all_are_tensors(const HolmOp *op, Types types) {
  for (size_t i = 0; i < types.size; i++) {
    if (holm_type_is_tensor(types_at(types, i))) continue;
    return holm_op_error(op, "needs a tensor at #%zu of its %s, not %s",
                         types.first + i, types.label,
                         holm_type_text(types_at(types, i)));
  }
  return true;
}

bool check_integer_tensor(const HolmOp *op, const char *what,
                          const HolmType *type, uint32_t width) {
  return (holm_type_is_tensor(type) &&
          holm_type_is_integer(holm_type_element(type), width)) ||
         holm_op_error(op, "needs its %s to be a tensor of i%u, not %s", what,
                       width, holm_type_text(type));
}

HolmOp *check_callee(const HolmOp *op, HolmSymbols *symbols,
                     const HolmAttr *ref) {
  HolmOp *callee = holm_func_resolve(symbols, op, ref);
  if (!callee) {
    holm_op_error(op, "refers to %s, but its module has no such function",
                  holm_attr_text(ref));
  }
  return callee;
}
