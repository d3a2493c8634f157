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

// Why the types of a module are checked, which decides what is reported.
typedef enum HolmTypeCheck {
  HOLM_CHECK_QUIETLY,    // Nothing.
  HOLM_CHECK_INPUT,      // Warnings, also of what is only doubtful.
  HOLM_CHECK_STRICTLY,   // Errors.
  HOLM_CHECK_FOR_MODEL,  // Errors, but for what a runtime would still load.
} HolmTypeCheck;

// Has each dialect check the types of an op that verifies and of all in it, and
// returns whether they fit. Reading a module, running a pipeline and writing a
// format other than text call this.
HOLM_API bool holm_check_types(const HolmOp *module, HolmTypeCheck purpose);

HOLM_END_DECLS

#endif  // HOLM_VERIFY_H_
