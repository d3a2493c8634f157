#include "plugins/lib/ir/type_checks.h"

#include "holm/dialects/func.h"

bool report_counts_differ(const HolmOp *op, Types a, Types b) {
  return holm_op_error(op, "needs as many %s (%zu) as %s (%zu)", a.label,
                       a.size, b.label, b.size);
}

bool report_types_differ(const HolmOp *op, Types a, Types b, size_t index) {
  return holm_op_error(op, "has %s and %s that disagree at #%zu: %s and %s",
                       a.label, b.label, index,
                       holm_type_text(types_at(a, index)),
                       holm_type_text(types_at(b, index)));
}

bool report_wrong_type(const HolmOp *op, Types types, size_t index,
                       const char *name) {
  return holm_op_error(op, "needs !%s at #%zu of its %s, not %s", name,
                       types.first + index, types.label,
                       holm_type_text(types_at(types, index)));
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
