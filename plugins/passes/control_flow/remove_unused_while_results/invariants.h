// Loop-carried values that never change.

#ifndef HOLM_WHILE_RESULTS_INVARIANTS_H_
#define HOLM_WHILE_RESULTS_INVARIANTS_H_

#include "holm/plugin.h"

// Makes the users of each such value use the loop's operand instead, where the
// types allow. `loops` and `identities` are all of those in one function, in
// post-order.
void replace_invariants(HolmArena *arena, HolmOpList loops,
                        HolmOpList identities);

#endif  // HOLM_WHILE_RESULTS_INVARIANTS_H_
