// Making a nested module self-contained.

#ifndef HOLM_ISLAND_OUTLINING_CALLEES_H_
#define HOLM_ISLAND_OUTLINING_CALLEES_H_

#include "holm/plugin.h"

// The statistics that this counts.
#define CALLEES_MOVED "callees-moved"
#define CALLEES_COPIED "callees-copied"

// Brings into `nested` each function of the module around it that its functions
// refer to, directly or not, in breadth-first order. A function is moved, or
// copied if it is public or still referred to from outside. Returns false after
// reporting a reference that cannot be followed.
bool bring_callees(HolmPass *pass, HolmSymbols *symbols, HolmOp *nested);

#endif  // HOLM_ISLAND_OUTLINING_CALLEES_H_
