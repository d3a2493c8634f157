// How large a model is: its nodes, and its weights.

#ifndef HOLM_SDK_MODEL_SIZE_H_
#define HOLM_SDK_MODEL_SIZE_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// Whether a file would have a node, an operator or a constant for `op`. It
// would not for a function, an island or a terminator.
bool holm_op_is_node(const HolmOp *op);

// What a constant or a variable holds.
typedef struct HolmWeights {
  uint64_t count;      // Of its elements.
  uint64_t num_bytes;  // As they are stored. One element may stand for all.
  bool is_variable;
} HolmWeights;

// Those of `op`. All is zero for any other op, or if the size is not known.
HolmWeights holm_op_weights(const HolmOp *op);

// Words for a size, as in "12 bytes" or "3.4 MB".
const char *holm_bytes_text(HolmArena *arena, uint64_t num_bytes);

// As in "12 nodes and 3.4 MB of weights".
const char *holm_size_text(HolmArena *arena, HolmOp *root);

// The attribute of a module that holds those words for what it once was.
#define HOLM_EARLIER_SIZE_ATTR "holm.earlier_size"

HOLM_END_DECLS

#endif  // HOLM_SDK_MODEL_SIZE_H_
