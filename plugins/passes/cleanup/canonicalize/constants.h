// Gathering constants.

#ifndef HOLM_CANONICALIZE_CONSTANTS_H_
#define HOLM_CANONICALIZE_CONSTANTS_H_

#include "holm/plugin.h"

// Moves the constants in `root` to the start of their function or island, and
// merges equal ones. Returns the number that were merged away.
size_t gather_constants(HolmArena *arena, HolmOp *root);

#endif  // HOLM_CANONICALIZE_CONSTANTS_H_
