// The ways to make a module smaller.

#ifndef HOLM_TOOLS_REDUCE_MOVES_H_
#define HOLM_TOOLS_REDUCE_MOVES_H_

#include "holm/holm.h"

// A move numbers the places in a module where it can be made, and is made at
// those in `chosen`. It returns how many there were. The result need not
// verify.
typedef size_t (*Move)(HolmArena *arena, HolmOp *module, HolmSpan chosen);

// In the order to try them in. The list ends in NULL.
extern const Move MOVES[];

#endif  // HOLM_TOOLS_REDUCE_MOVES_H_
