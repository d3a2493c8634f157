// Which unused ops the clean-up passes erase.

#ifndef HOLM_PLUGINS_LIB_DEAD_OPS_H_
#define HOLM_PLUGINS_LIB_DEAD_OPS_H_

#include "holm/analyses/effects.h"

// Returns a rewriter that erases dead ops. An op can be dead only
// if its dialect defines it with its effects, and the analysis, which also
// knows what the op calls, lets it go.
HolmRewriter *dead_ops_rewriter(HolmArena *arena, const HolmEffects *effects);

#endif  // HOLM_PLUGINS_LIB_DEAD_OPS_H_
