// A sequence of effects that is made when an op first needs it, as many blocks
// have no effects.

#ifndef HOLM_PLUGINS_LIB_LAZY_SEQUENCE_H_
#define HOLM_PLUGINS_LIB_LAZY_SEQUENCE_H_

#include "holm/analyses/effects.h"

// Appends `op` to `*sequence`, which starts as NULL, and returns the ops that
// it waits for.
static inline HolmOpList lazy_sequence_append(const HolmEffects *effects,
                                              HolmArena *arena,
                                              HolmOrdering ordering,
                                              HolmSequence **sequence,
                                              HolmOp *op) {
  if (!holm_effects_of(effects, op).num_accesses) return (HolmOpList){0};
  if (!*sequence) *sequence = effects->sequence(effects, arena, ordering);
  return effects->append(*sequence, op);
}

#endif  // HOLM_PLUGINS_LIB_LAZY_SEQUENCE_H_
