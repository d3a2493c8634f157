// That each operand of an op is defined where the op may use it.

#ifndef HOLM_CORE_VERIFY_USES_H_
#define HOLM_CORE_VERIFY_USES_H_

#include "core/verify/verifier.h"

HOLM_BEGIN_DECLS

// Checks any one operand, and reports what is wrong.
bool holm_verify_use(HolmVerifier *verifier, const HolmOp *op, size_t index);

// Whether a value of the block that `op` is in is defined before it.
static inline bool holm_value_precedes(const HolmValue *value,
                                       const HolmOp *op) {
  return value->is_arg || holm_result_owner(value)->order < op->order;
}

// The op in the block of the frame at `depth` that is `op` or holds it.
static inline const HolmOp *holm_verifier_holder(const HolmVerifier *verifier,
                                                 const HolmOp *op,
                                                 size_t depth) {
  return depth < verifier->frames.size ? verifier->frames.data[depth].op : op;
}

// Most values are defined earlier in a block around their use.
static inline bool holm_is_plain_use(HolmVerifier *verifier, const HolmOp *op,
                                     const HolmValue *value) {
  const HolmBlock *home = value ? holm_value_home(value) : NULL;
  if (!home) return false;
  if (home == HOLM_AT(op->block)) return holm_value_precedes(value, op);
  size_t depth = holm_verifier_depth(verifier, HOLM_AT(home->region));
  if (!depth || depth < holm_verifier_top(verifier)->isolation) return false;
  const HolmOp *holder = holm_verifier_holder(verifier, op, depth);
  return HOLM_AT(holder->block) == home && holm_value_precedes(value, holder);
}

static inline bool holm_verify_uses(HolmVerifier *verifier, const HolmOp *op) {
  for (size_t i = 0; i < op->num_operands; i++) {
    if (!holm_is_plain_use(verifier, op, holm_op_operand_at(op, i)) &&
        !holm_verify_use(verifier, op, i))
      return false;
  }
  return true;
}

HOLM_END_DECLS

#endif  // HOLM_CORE_VERIFY_USES_H_
