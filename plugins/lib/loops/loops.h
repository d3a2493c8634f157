// Removing the values that a tf.WhileRegion carries for nothing.

#ifndef HOLM_PLUGINS_LIB_LOOPS_LOOPS_H_
#define HOLM_PLUGINS_LIB_LOOPS_LOOPS_H_

#include "holm/analyses/effects.h"

// The tf.WhileRegion ops in `root`, in post-order.
HolmOpList loops_collect(HolmArena *arena, HolmOp *root);

typedef struct LoopSavings {
  size_t values_removed;
  size_t values_kept;
  size_t ops_erased;  // Those that only served the removed values.
} LoopSavings;

// Replaces each value of `loops`, which are all those in `root`, that never
// changes by what it started as. Then removes each that no effect, predicate or
// returned value depends on. The loops stay, since they might not end.
// Unless `pass` is NULL, each value is explained in its name.
LoopSavings loops_prune(HolmArena *arena, const HolmEffects *effects,
                        HolmOp *root, HolmOpList loops, const HolmPass *pass);

#endif  // HOLM_PLUGINS_LIB_LOOPS_LOOPS_H_
