// Replacing ops whose operands are constants with the constants that they give.

#ifndef HOLM_SDK_FOLDING_H_
#define HOLM_SDK_FOLDING_H_

#include "holm/sdk/builder.h"

HOLM_BEGIN_DECLS

// A fold may always make this many bytes. It makes more only in place of as
// many that nothing else needs, so that it never blows a model up.
#define HOLM_FOLD_FREE_BYTES 8192

// For a costly kernel, a splat counts in full up to this many bytes.
#define HOLM_FOLD_COSTLY_BYTES (2 << 20)

// The results of `op`, if it has a kernel, its operands are constants or its
// result is empty, and they take no more than HOLM_FOLD_FREE_BYTES. Otherwise
// NULL.
const HolmTensor *holm_fold_small(HolmArena *arena, const HolmOp *op);

// Replaces the anchor of `builder` with constants that hold `results`.
void holm_replace_with_tensors(HolmBuilder *builder, const HolmTensor *results);

// Folds the ops in `root`, of any size, and returns how many. Along a chain
// only the last result becomes a constant, and the memory of each other is
// freed once it has been used. The ops that computed those are left dead.
size_t holm_fold_constants(HolmOp *root);

HOLM_END_DECLS

#endif  // HOLM_SDK_FOLDING_H_
