// Whether two ops compute the same from the same operands.

#ifndef HOLM_CSE_EQUALITY_H_
#define HOLM_CSE_EQUALITY_H_

#include "holm/plugin.h"

// Whether `op` and `original` are alike in all but locations, the order of
// commutative operands, and the values that their regions define. Regions of
// several blocks are never alike. `twins` is scratch, with a HolmValue * for
// each value.
bool ops_are_equal(HolmTable *twins, HolmOp *op, HolmOp *original);

#endif  // HOLM_CSE_EQUALITY_H_
