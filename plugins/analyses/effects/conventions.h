// What TensorFlow takes structured ops to do, beyond what is inside them.
//
// Its graphs are ordered by these conventions, so the passes that write control
// edges keep them. Where one would hide a real effect, Holm keeps the
// effect. The one exception is a call that can do nothing but fail an
// assertion.

#ifndef HOLM_PLUGINS_ANALYSES_EFFECTS_CONVENTIONS_H_
#define HOLM_PLUGINS_ANALYSES_EFFECTS_CONVENTIONS_H_

#include "plugins/analyses/effects/summary.h"

// Adjusts a draft that holds all that is inside a transparent op, or inside the
// functions that it calls.
void apply_conventions(Draft *draft, const HolmOp *op);

// Whether an op waits for all others in its block, without that being an effect
// of the op around it.
bool is_closing_terminator(const HolmOp *op);

#endif  // HOLM_PLUGINS_ANALYSES_EFFECTS_CONVENTIONS_H_
