// Which ops may be merged, and across what.

#ifndef HOLM_CSE_RULES_H_
#define HOLM_CSE_RULES_H_

#include "holm/analyses/effects.h"

// When an op gives the same results as an equal one before it.
typedef enum Repeatability {
  REPEATS_NEVER,
  REPEATS_UNTIL_WRITE,
  REPEATS_ALWAYS,
} Repeatability;

Repeatability repeatability_of(HolmArena *arena, const HolmEffects *effects,
                               const HolmOp *op);

// Whether an op inside `op` may be replaced by one outside it.
bool is_porous(const HolmOp *op);

#endif  // HOLM_CSE_RULES_H_
