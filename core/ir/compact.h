// A pass that erases most of a module leaves the rest thinly spread, over
// memory and over the numbers that index side tables. Each later walk then
// waits for the cache at every op, which costs more than one copy of them all.

#ifndef HOLM_CORE_IR_COMPACT_H_
#define HOLM_CORE_IR_COMPACT_H_

#include "holm/ir.h"

HOLM_BEGIN_DECLS

// Whether enough ops have been erased since the last compaction for another to
// pay. The work of all compactions is thus linear in that of the erasures.
bool holm_context_is_sparse(const HolmContext *context);

// Replaces each op in `module` that is not isolated with an equal one, so that
// they lie in the order of a walk. Uses keep their order.
void holm_module_compact(HolmOp *module);

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_COMPACT_H_
