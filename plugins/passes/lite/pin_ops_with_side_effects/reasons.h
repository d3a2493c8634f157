// Saying why each op is pinned. The ops must not be wrapped yet.

#ifndef HOLM_PIN_OPS_WITH_SIDE_EFFECTS_REASONS_H_
#define HOLM_PIN_OPS_WITH_SIDE_EFFECTS_REASONS_H_

#include "holm/sdk/describe.h"
#include "plugins/passes/lite/lib/precedence.h"

// Explains an op of a chain. `suspect` is the op itself or one inside it that
// is pinned by convention, or NULL.
void explain_link(const HolmPass *pass, HolmDescriber *phrases,
                  const HolmEffects *effects, const HolmOp *op,
                  const HolmOp *suspect);

// Explains each edge between ops that conflict, whether it is needed or not.
void explain_edges(const HolmPass *pass, HolmDescriber *phrases,
                   const Precedence *precedence, const bool *is_needed);

#endif  // HOLM_PIN_OPS_WITH_SIDE_EFFECTS_REASONS_H_
