// Changing the signature of a function, or of a private copy of it.

#ifndef HOLM_SDK_FUNCTIONS_H_
#define HOLM_SDK_FUNCTIONS_H_

#include "holm/dialects/func.h"

HOLM_BEGIN_DECLS

// The functions in `module` whose signatures are known to more than the ops
// that name them, each mapped to itself: those that are public, are an entry
// of a model, or have to match another, as a gradient does.
HolmMap *holm_funcs_with_fixed_signature(HolmArena *arena, HolmSymbols *symbols,
                                         HolmOp *module);

// Adds a copy of `func` just after it that is none of these, under the name
// that holm_symbols_fresh_name gives for `name`, and returns it.
HolmOp *holm_func_add_private_copy(HolmSymbols *symbols, HolmOp *func,
                                   HolmStr name);

// Brings the type and the attributes of a function of one block up to date,
// after arguments or returned values were appended.
void holm_func_extend(HolmArena *arena, HolmOp *func);

// The same after it stopped returning the results whose flags are set. This
// also erases the arguments whose flags are. Either array may be NULL.
void holm_func_narrow(HolmArena *arena, HolmOp *func, const bool *arguments,
                      const bool *results);

HOLM_END_DECLS

#endif  // HOLM_SDK_FUNCTIONS_H_
