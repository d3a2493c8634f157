// The steps that a fused op takes after its product.

#ifndef HOLM_TF_KERNELS_FUSED_H_
#define HOLM_TF_KERNELS_FUSED_H_

#include "holm/interfaces/fold.h"

// Applies the op's `fused_ops` to its result, whose channels are last. Returns
// false if it has one that is not known here.
bool apply_fused_ops(HolmFolding *fold);

#endif  // HOLM_TF_KERNELS_FUSED_H_
