// Which ops of a block waited for which in the graph that it was made of.

#ifndef HOLM_PLUGINS_LIB_NODES_SOURCE_ORDER_H_
#define HOLM_PLUGINS_LIB_NODES_SOURCE_ORDER_H_

#include "holm/analyses/effects.h"

typedef struct SourceOrder SourceOrder;

// Returns NULL if only the text gives the order: if the function of `block`
// lists no edges, or its effects are no longer those in the list.
SourceOrder *source_order_read(HolmArena *arena, const HolmEffects *effects,
                               const HolmBlock *block);

// The earlier ops that `op` waited for. The list lasts until the next call.
HolmOpList source_order_awaited(SourceOrder *order, const HolmOp *op);

#endif  // HOLM_PLUGINS_LIB_NODES_SOURCE_ORDER_H_
