// Storing equal weights once, even if they are in different functions.

#ifndef HOLM_CSE_WEIGHTS_H_
#define HOLM_CSE_WEIGHTS_H_

#include "holm/sdk/significant_attrs.h"

// Gives each constant of a TFLite model the buffer of the first equal one.
void share_buffers(HolmArena *arena, HolmSignificance *significance,
                   HolmOp *root);

#endif  // HOLM_CSE_WEIGHTS_H_
