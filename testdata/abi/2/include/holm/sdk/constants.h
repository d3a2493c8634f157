// Gathering constants.

#ifndef HOLM_SDK_CONSTANTS_H_
#define HOLM_SDK_CONSTANTS_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// Moves the constants in `root` to the start of their function or island, and
// merges equal ones. Returns the number that were merged away.
size_t holm_gather_constants(HolmArena *arena, HolmOp *root);

HOLM_END_DECLS

#endif  // HOLM_SDK_CONSTANTS_H_
