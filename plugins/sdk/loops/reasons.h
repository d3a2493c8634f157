// Saying why each value of a loop stays or goes.

#ifndef HOLM_PLUGINS_SDK_LOOPS_REASONS_H_
#define HOLM_PLUGINS_SDK_LOOPS_REASONS_H_

#include "holm/analyses/effects.h"
#include "holm/sdk/liveness.h"

// Explains each value of `loops`, before any is erased. `liveness` must have
// kept its chains.
void holm_explain_loops(const HolmPass *pass, const HolmEffects *effects,
                        HolmLiveness *liveness, HolmOpList loops,
                        HolmValueList invariants);

#endif  // HOLM_PLUGINS_SDK_LOOPS_REASONS_H_
