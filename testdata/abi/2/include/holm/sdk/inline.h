// Replacing a call with the body of its callee.
//
//   %r = call @f(%x) {device = D}     =>     %a = A(%x) {device = D}
//   @f(%y) { return B(A(%y)) }               %r = B(%a) {device = D}
//
// Either function may be a block or a graph. In a model, the callee's nodes are
// named "call/node" and keep their control edges. They wait for what the call
// did, and what waited for the call waits for their effects. An identity takes
// the call's name if it has such edges to hold, or a session can ask for it.

#ifndef HOLM_SDK_INLINE_H_
#define HOLM_SDK_INLINE_H_

#include "holm/interfaces/control_flow.h"

HOLM_BEGIN_DECLS

// What is known of the functions that calls are inlined into.
typedef struct HolmInliner HolmInliner;

// Returns one that lives as long as `arena`.
HolmInliner *holm_inliner_create(HolmArena *arena);

// Why `call` cannot be replaced with the body of `callee`, or NULL if it can.
const char *holm_inliner_obstacle(HolmInliner *inliner, const HolmOp *call,
                                  const HolmOp *callee);

// Replaces it. With `consume` the ops are moved and the callee is erased, and
// otherwise they are copied. Returns false after an error if there is an
// obstacle.
bool holm_inline_call(HolmInliner *inliner, HolmOp *call, HolmOp *callee,
                      bool consume);

// Lists the new edges on the functions that have changed. Call it before
// anything but the inliner erases, copies or reorders one of those.
void holm_inliner_finish(HolmInliner *inliner);

HOLM_END_DECLS

#endif  // HOLM_SDK_INLINE_H_
