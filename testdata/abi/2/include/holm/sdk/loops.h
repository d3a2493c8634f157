// Removing the values that loops with regions carry for nothing.

#ifndef HOLM_SDK_LOOPS_H_
#define HOLM_SDK_LOOPS_H_

#include "holm/analyses/effects.h"

HOLM_BEGIN_DECLS

// How many of the first values of a loop its gradient reads. One that
// TensorFlow's Python made starts with a counter and its limit.
size_t holm_loop_num_read_by_gradient(const HolmOp *loop);

// The editable loops with regions in `root`, in post-order.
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
// With `keeps_unsettled`, so does a value that two regions take as different
// types. Unless `pass` is NULL, each value is explained in its name.
HolmLoopSavings holm_loops_prune(HolmArena *arena, const HolmEffects *effects,
                                 HolmOp *root, HolmOpList loops,
                                 bool keeps_unsettled, const HolmPass *pass);

HOLM_END_DECLS

#endif  // HOLM_SDK_LOOPS_H_
