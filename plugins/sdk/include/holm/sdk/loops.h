// Removing the values that a tf.WhileRegion carries for nothing.

#ifndef HOLM_SDK_LOOPS_H_
#define HOLM_SDK_LOOPS_H_

#include "holm/analyses/effects.h"

HOLM_BEGIN_DECLS

// The tf.WhileRegion ops in `root`, in post-order.
HolmOpList holm_loops_collect(HolmArena *arena, HolmOp *root);

// What pruning did.
typedef struct HolmLoopSavings {
  size_t values_removed;
  size_t values_kept;
  size_t ops_erased;  // Those that only served the removed values.
} HolmLoopSavings;

// Replaces each value of `loops`, which are all those in `root`, that never
// changes by what it started as. Then removes each that no effect, predicate or
// returned value depends on. The loops stay, since they might not end.
// Unless `pass` is NULL, each value is explained in its name.
HolmLoopSavings holm_loops_prune(HolmArena *arena, const HolmEffects *effects,
                                 HolmOp *root, HolmOpList loops,
                                 const HolmPass *pass);

HOLM_END_DECLS

#endif  // HOLM_SDK_LOOPS_H_
