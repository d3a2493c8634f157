// Leading values around the loops that do not change them.

#ifndef HOLM_PLUGINS_SDK_LOOPS_BYPASS_H_
#define HOLM_PLUGINS_SDK_LOOPS_BYPASS_H_

#include "holm/plugin.h"

// Makes the users of each invariant lane use the loop's operand instead, where
// the types allow.
void holm_bypass_lanes(HolmArena *arena, HolmValueList invariants);

#endif  // HOLM_PLUGINS_SDK_LOOPS_BYPASS_H_
