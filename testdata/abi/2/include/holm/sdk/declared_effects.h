// What the definition of an op says that it does, without the effect analysis.

#ifndef HOLM_SDK_DECLARED_EFFECTS_H_
#define HOLM_SDK_DECLARED_EFFECTS_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// Whether a definition says that there are no effects.
static inline bool holm_declares_no_effects(HolmEffectList effects) {
  return effects.is_known && !effects.size;
}

// Whether `op` has a true `is_stateless`.
static inline bool holm_op_is_marked_stateless(const HolmOp *op) {
  return holm_attr_is_true(holm_op_attr(op, "is_stateless"));
}

// Whether the definition of `op`, or its `is_stateless`, says that it has no
// effects. TensorFlow then looks no further.
static inline bool holm_op_claims_to_be_pure(const HolmOp *op) {
  return holm_declares_no_effects(holm_op_declared_effects(op)) ||
         holm_op_is_marked_stateless(op);
}

// Whether the effects of `op` are known, and none is more than a read.
static inline bool holm_op_declares_only_reads(const HolmOp *op) {
  HolmEffectList effects = holm_op_declared_effects(op);
  for (size_t i = 0; i < effects.size; i++) {
    if (effects.data[i].action != HOLM_ACTION_READ) return false;
  }
  return effects.is_known;
}

HOLM_END_DECLS

#endif  // HOLM_SDK_DECLARED_EFFECTS_H_
