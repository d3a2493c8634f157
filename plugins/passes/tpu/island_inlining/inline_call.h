// Replaces one call with the body of its callee.

#ifndef HOLM_PLUGINS_PASSES_TPU_ISLAND_INLINING_INLINE_CALL_H_
#define HOLM_PLUGINS_PASSES_TPU_ISLAND_INLINING_INLINE_CALL_H_

#include "holm/plugin.h"

// Puts the ops of `callee` in place of `call`, at call-site locations and on
// the call's device. With `consume` they are moved and the callee is erased,
// and otherwise they are copied. Returns false after an error.
bool inline_call(HolmArena *arena, HolmOp *call, HolmOp *callee, bool consume);

#endif  // HOLM_PLUGINS_PASSES_TPU_ISLAND_INLINING_INLINE_CALL_H_
