// Loop-carried values that never change.

#ifndef HOLM_PLUGINS_SDK_LOOPS_INVARIANTS_H_
#define HOLM_PLUGINS_SDK_LOOPS_INVARIANTS_H_

#include "holm/plugin.h"

// Returns the results of `loops`, which are in `root`, for which the body
// yields what came in, or what the loop started with. They are in the order of
// the text.
HolmValueList holm_find_invariants(HolmArena *arena, HolmOp *root,
                                   HolmOpList loops);

#endif  // HOLM_PLUGINS_SDK_LOOPS_INVARIANTS_H_
