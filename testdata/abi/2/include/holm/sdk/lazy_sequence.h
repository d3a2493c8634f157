// A sequence of effects that is made when an op first needs it, as many blocks
// have no effects.

#ifndef HOLM_SDK_LAZY_SEQUENCE_H_
#define HOLM_SDK_LAZY_SEQUENCE_H_

#include "holm/analyses/effects.h"

HOLM_BEGIN_DECLS

// Appends `op` to `*sequence`, which starts as NULL, and returns the ops that
// it waits for.
static inline HolmOpList holm_lazy_sequence_append(const HolmEffects *effects,
                                                   HolmArena *arena,
                                                   HolmOrdering ordering,
                                                   HolmSequence **sequence,
                                                   HolmOp *op) {
  HolmOpList none = {NULL, 0, 0};
  if (!holm_effects_of(effects, op).num_accesses) return none;
  if (!*sequence) *sequence = effects->sequence(effects, arena, ordering);
  return effects->append(*sequence, op);
}

HOLM_END_DECLS

#endif  // HOLM_SDK_LAZY_SEQUENCE_H_
