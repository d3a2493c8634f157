// Changing the signature of a function.

#ifndef HOLM_SDK_FUNCTIONS_H_
#define HOLM_SDK_FUNCTIONS_H_

#include "holm/dialects/func.h"

HOLM_BEGIN_DECLS

// Brings the type and the attributes of a function of one block up to date,
// after arguments or returned values were appended.
void holm_func_extend(HolmArena *arena, HolmOp *func);

// The same after any function stopped returning the results whose flags are
// set. This also erases the arguments whose flags are. Either array may be
// NULL.
void holm_func_narrow(HolmArena *arena, HolmOp *func, const bool *arguments,
                      const bool *results);

HOLM_END_DECLS

#endif  // HOLM_SDK_FUNCTIONS_H_
