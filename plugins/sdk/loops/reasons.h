// Saying why each value of a loop stays or goes.

#ifndef HOLM_PLUGINS_SDK_LOOPS_REASONS_H_
#define HOLM_PLUGINS_SDK_LOOPS_REASONS_H_

#include "plugins/sdk/loops/liveness.h"

// Explains each lane of `loops`, before any is erased. `liveness` must have
// kept its chains.
void holm_explain_lanes(const HolmPass *pass, const HolmEffects *effects,
                        Liveness *liveness, HolmOpList loops,
                        HolmValueList invariants);

#endif  // HOLM_PLUGINS_SDK_LOOPS_REASONS_H_
