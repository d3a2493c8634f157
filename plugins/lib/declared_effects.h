// What the definition of an op says that it does, without the effect analysis.

#ifndef HOLM_PLUGINS_LIB_DECLARED_EFFECTS_H_
#define HOLM_PLUGINS_LIB_DECLARED_EFFECTS_H_

#include "holm/plugin.h"

// Whether the effects of `op` are known, and none is more than a read.
static inline bool declares_only_reads(const HolmOp *op) {
  HolmEffectList effects = holm_op_declared_effects(op);
  for (size_t i = 0; i < effects.size; i++) {
    if (effects.data[i].action != HOLM_ACTION_READ) return false;
  }
  return effects.is_known;
}

#endif  // HOLM_PLUGINS_LIB_DECLARED_EFFECTS_H_
