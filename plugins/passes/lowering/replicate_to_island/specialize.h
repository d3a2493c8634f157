// What differs from one replica's copy of an op to the next: the device of a
// launch, a device's ordinal, and the replica of an embedding op.

#ifndef HOLM_PLUGINS_PASSES_LOWERING_REPLICATE_TO_ISLAND_SPECIALIZE_H_
#define HOLM_PLUGINS_PASSES_LOWERING_REPLICATE_TO_ISLAND_SPECIALIZE_H_

#include "holm/plugin.h"

// Whether the `devices` of a replicate give all that its ops ask for. Returns
// false after an error.
bool specialize_check(HolmOp *replicate);

// Fits the ops in `island`, which are copies from a replicate that passed that
// check, to one replica.
void specialize(HolmOp *island, const HolmOp *replicate, size_t replica);

#endif  // HOLM_PLUGINS_PASSES_LOWERING_REPLICATE_TO_ISLAND_SPECIALIZE_H_
