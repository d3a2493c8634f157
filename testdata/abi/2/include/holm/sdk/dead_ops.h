// Which unused ops the clean-up passes erase.

#ifndef HOLM_SDK_DEAD_OPS_H_
#define HOLM_SDK_DEAD_OPS_H_

#include "holm/analyses/effects.h"

HOLM_BEGIN_DECLS

// Returns a rewriter that erases dead ops. An op can be dead only
// if its dialect defines it with its effects, and the analysis, which also
// knows what the op calls, lets it go.
HolmRewriter *holm_dead_ops_rewriter(HolmArena *arena,
                                     const HolmEffects *effects, void *user);

// The `user` of such a rewriter, for its patterns.
void *holm_dead_ops_user(const HolmRewriter *rewriter);

HOLM_END_DECLS

#endif  // HOLM_SDK_DEAD_OPS_H_
