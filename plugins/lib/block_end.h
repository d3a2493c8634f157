// Telling the op that ends a block from those that a pass may move or wrap.

#ifndef HOLM_PLUGINS_LIB_BLOCK_END_H_
#define HOLM_PLUGINS_LIB_BLOCK_END_H_

#include "holm/plugin.h"

// Whether `op` is a terminator, or has no definition and stands where its block
// needs one. The verifier takes it for one then.
static inline bool is_block_end(const HolmOp *op) {
  if (holm_op_next(op)) return false;
  return holm_op_is_defined(op)
             ? holm_op_has_trait(op, HOLM_TRAIT_TERMINATOR)
             : !holm_op_has_trait(holm_op_parent(op), HOLM_TRAIT_NO_TERMINATOR);
}

#endif  // HOLM_PLUGINS_LIB_BLOCK_END_H_
