// The limit on what replication may add to a module. A few bytes of text can
// ask for more copies than any memory holds.

#ifndef HOLM_PLUGINS_PASSES_LOWERING_REPLICATE_TO_ISLAND_GROWTH_H_
#define HOLM_PLUGINS_PASSES_LOWERING_REPLICATE_TO_ISLAND_GROWTH_H_

#include "holm/plugin.h"

// The limit is on all functions together, and the pass sees one at a time. So
// they are added up by an analysis, which is for this pass alone.
#define GROWTH_ANALYSIS "replicate-growth.v1"
const void *growth_analyze(HolmAnalyses *analyses, HolmArena *arena,
                           HolmOp *module);

// Whether the replicates in `func` that are alone in an island may be expanded.
// Returns false after an error.
bool growth_check(HolmPass *pass, HolmOp *func);

#endif  // HOLM_PLUGINS_PASSES_LOWERING_REPLICATE_TO_ISLAND_GROWTH_H_
