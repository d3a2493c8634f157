// The verifier.

#ifndef HOLM_VERIFY_H_
#define HOLM_VERIFY_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

// Checks `op` and all that is in it, in linear time: each op against its
// definition and hooks, terminators, dominance, isolation and symbol uses.
// Reports the first error in each isolated op, and returns whether there was
// none.
HOLM_API bool holm_verify(const HolmOp *op);

HOLM_END_DECLS

#endif  // HOLM_VERIFY_H_
