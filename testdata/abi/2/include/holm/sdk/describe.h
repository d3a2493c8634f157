// Words for ops and their effects, from which passes build what they tell
// holm_pass_explain. Each is short, and is worked out once for an op.

#ifndef HOLM_SDK_DESCRIBE_H_
#define HOLM_SDK_DESCRIBE_H_

#include "holm/analyses/effects.h"

HOLM_BEGIN_DECLS

// Remembers what it has said of each op.
typedef struct HolmDescriber HolmDescriber;

// Returns NULL if nobody listens to the pass. `effects` may be NULL if only
// holm_describe_op is called. All lasts as long as the pass's arena.
HolmDescriber *holm_describer_create(const HolmPass *pass,
                                     const HolmEffects *effects);

// As in: 'tf.Mul' at model.mlir:3:8, or 'tf.Mul' named "dense/mul", or @main
const char *holm_describe_op(HolmDescriber *phrases, const HolmOp *op);

// As in: writes the resource "v", among others
const char *holm_describe_effects(HolmDescriber *phrases, const HolmOp *op);

// What `other` does that conflicts with `op`, or NULL if nothing does. As in:
// writes the resource "v", while this op reads it
const char *holm_describe_conflict(HolmDescriber *phrases, const HolmOp *other,
                                   const HolmOp *op);

// Returns "" for 1, and otherwise "s".
static inline const char *holm_plural(size_t count) {
  return count == 1 ? "" : "s";
}

HOLM_END_DECLS

#endif  // HOLM_SDK_DESCRIBE_H_
