// Leading values around the loops that do not change them.

#ifndef HOLM_PLUGINS_SDK_LOOPS_BYPASS_H_
#define HOLM_PLUGINS_SDK_LOOPS_BYPASS_H_

#include "holm/plugin.h"

// For each of these results of loops, makes the users of the value that it ends
// use the loop's input instead, where the types allow.
void holm_bypass_invariants(HolmArena *arena, HolmValueList invariants);

#endif  // HOLM_PLUGINS_SDK_LOOPS_BYPASS_H_
