// Telling the op that ends a block from those that a pass may move or wrap.

#ifndef HOLM_SDK_BLOCK_END_H_
#define HOLM_SDK_BLOCK_END_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// Whether `op` is a terminator, or has no definition and stands where its block
// needs one. The verifier takes it for one then.
static inline bool holm_op_ends_block(const HolmOp *op) {
  if (holm_op_next(op)) return false;
  return holm_op_is_defined(op)
             ? holm_op_has_trait(op, HOLM_TRAIT_TERMINATOR)
             : !holm_op_has_trait(holm_op_parent(op), HOLM_TRAIT_NO_TERMINATOR);
}

HOLM_END_DECLS

#endif  // HOLM_SDK_BLOCK_END_H_
