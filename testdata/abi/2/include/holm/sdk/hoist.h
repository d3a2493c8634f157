// Finding the loop-invariant ops of any loop, and moving them in front of it.
//
//   while (%i, %w) {                    %t = transpose(%w)
//     %t = transpose(%w)        =>      while (%i, %w) {
//     yield f(%i, %t), %w                 yield f(%i, %t), %w
//   }                                   }
//
// A loop whose bodies are functions, or see nothing from outside, carries the
// values in. It first gets its own copy of each function that it shares.

#ifndef HOLM_SDK_HOIST_H_
#define HOLM_SDK_HOIST_H_

#include "holm/analyses/calls.h"
#include "holm/analyses/effects.h"
#include "holm/interfaces/control_flow.h"

HOLM_BEGIN_DECLS

// What a pass needs in order to hoist.
#define HOLM_HOISTER_NEEDS "analysis:" HOLM_CALLS " analysis:" HOLM_EFFECTS

// What is known of the loops in the op that a pass runs on.
typedef struct HolmHoister HolmHoister;

// Returns one, or NULL after a diagnostic. Call it before changing anything.
// Unless `root` is a module, loops with functions are left alone.
HolmHoister *holm_hoister_create(HolmPass *pass, HolmOp *root);

// Makes it also take ops that only read named resources which the loop does not
// write.
void holm_hoister_include_reads(HolmHoister *hoister);

// Whether `op` cannot fail, so that it may run where it would not have: it is a
// constant, or has a kernel that takes any operands of such types.
bool holm_op_is_speculatable(const HolmOp *op);

// Hoists the ops of `loop` that give the same in each round, and returns how
// many went. They have no other effects, regions or callees, but may fail, and
// once hoisted they run even if the loop has no round. To leave an op inside,
// with all that uses it, give an `accepts` that refuses it. This may replace
// `loop` with a new op just before it, so HOLM_WALK can go on.
size_t holm_hoist(HolmHoister *hoister, HolmOp *loop,
                  bool (*accepts)(const HolmOp *op));

HOLM_END_DECLS

#endif  // HOLM_SDK_HOIST_H_
