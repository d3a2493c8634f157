// Which ops of a block waited for which in the graph that it was made of.

#ifndef HOLM_SDK_SOURCE_ORDER_H_
#define HOLM_SDK_SOURCE_ORDER_H_

#include "holm/analyses/effects.h"

HOLM_BEGIN_DECLS

// The list of edges, with the op of each entry.
typedef struct HolmSourceOrder HolmSourceOrder;

// Returns NULL if only the text gives the order: if the function of `block`
// lists no edges, or its effects are no longer those in the list.
HolmSourceOrder *holm_source_order_read(HolmArena *arena,
                                        const HolmEffects *effects,
                                        const HolmBlock *block);

// The earlier ops that `op` waited for. The list lasts until the next call.
HolmOpList holm_source_order_awaited(HolmSourceOrder *order, const HolmOp *op);

HOLM_END_DECLS

#endif  // HOLM_SDK_SOURCE_ORDER_H_
