// The limit on what replication may add to a function. A few bytes of text can
// ask for more copies than any memory holds.

#ifndef HOLM_PLUGINS_PASSES_LOWERING_REPLICATE_TO_ISLAND_GROWTH_H_
#define HOLM_PLUGINS_PASSES_LOWERING_REPLICATE_TO_ISLAND_GROWTH_H_

#include "holm/plugin.h"

// Whether the replicas of the replicates in `func` that are alone in an island
// stay within the limit. Returns false after an error.
bool growth_check(HolmArena *arena, HolmOp *func);

#endif  // HOLM_PLUGINS_PASSES_LOWERING_REPLICATE_TO_ISLAND_GROWTH_H_
