// Words for ops and their effects, from which passes build what they tell
// holm_pass_explain. Each is short, and is worked out once for an op.

#ifndef HOLM_PLUGINS_LIB_PHRASES_H_
#define HOLM_PLUGINS_LIB_PHRASES_H_

#include "holm/analyses/effects.h"

typedef struct Phrases Phrases;

// Returns NULL if nobody listens to the pass. `effects` may be NULL if only
// phrase_op is called. All lasts as long as the pass's arena.
Phrases *phrases_create(const HolmPass *pass, const HolmEffects *effects);

// As in: 'tf.Mul' at model.mlir:3:8, or 'tf.Mul' named "dense/mul", or @main
const char *phrase_op(Phrases *phrases, const HolmOp *op);

// As in: writes the resource "v", among others
const char *phrase_effects(Phrases *phrases, const HolmOp *op);

// What `other` does that conflicts with `op`, or NULL if nothing does. As in:
// writes the resource "v", while this op reads it
const char *phrase_conflict(Phrases *phrases, const HolmOp *other,
                            const HolmOp *op);

// Returns "" for 1, and otherwise "s".
static inline const char *plural(size_t count) { return count == 1 ? "" : "s"; }

#endif  // HOLM_PLUGINS_LIB_PHRASES_H_
