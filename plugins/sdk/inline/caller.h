// The names and the edges of a function that calls are inlined into.

#ifndef HOLM_PLUGINS_SDK_INLINE_CALLER_H_
#define HOLM_PLUGINS_SDK_INLINE_CALLER_H_

#include "holm/plugin.h"

typedef struct Caller Caller;

// Reads them, and first lists the edges if `func` is a model's graph.
Caller *holm_caller_read(HolmArena *arena, HolmOp *func);

// Gives the ops of `callee`, which are about to replace `call`, names of their
// own in the caller, and adds their edges. Its body must be a plain block.
// Returns whether the users of the call then have something to wait for.
bool holm_caller_adopt(Caller *function, const HolmOp *call, HolmOp *callee);

// Puts the lists of edges back that have changed.
void holm_caller_write(Caller *caller);

#endif  // HOLM_PLUGINS_SDK_INLINE_CALLER_H_
