// Finds the symbols of a nested module that are mere copies. Outlining makes
// such a twin of each function that both host and TPU code call.

#ifndef HOLM_PLUGINS_PASSES_TPU_ISLAND_INLINING_TWINS_H_
#define HOLM_PLUGINS_PASSES_TPU_ISLAND_INLINING_TWINS_H_

#include "holm/plugin.h"

// Returns the set of those symbols in `nested` that mean the same as their
// namesake in the module around it. The two are equal but for locations and
// visibility, and refer to no name that means different things to them.
HolmMap *find_twins(HolmArena *arena, HolmSymbols *symbols,
                    const HolmOp *nested);

#endif  // HOLM_PLUGINS_PASSES_TPU_ISLAND_INLINING_TWINS_H_
