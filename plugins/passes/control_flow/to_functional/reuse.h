// Finding the regions that do nothing but call a function. The functional form
// of their op can name that function, and needs no new one.

#ifndef HOLM_PLUGINS_PASSES_CONTROL_FLOW_TO_FUNCTIONAL_REUSE_H_
#define HOLM_PLUGINS_PASSES_CONTROL_FLOW_TO_FUNCTIONAL_REUSE_H_

#include "holm/plugin.h"

typedef struct Reuse Reuse;

Reuse *reuse_create(HolmArena *arena);

// Whether all regions of a conditional only call a function, on the same
// values. If so, gives references to the functions, and those values.
bool reuse_branches(Reuse *reuse, const HolmOp *op, const HolmAttr **callees,
                    HolmValueList *inputs);

// Whether both regions of a tf.WhileRegion only call a function, on their own
// arguments in order. If so, gives references to the two functions.
bool reuse_loop(Reuse *reuse, const HolmOp *loop, const HolmAttr *callees[2]);

// A reference to the function that `block` calls on its own arguments, if it
// does nothing else but yield the results. Otherwise NULL.
const HolmAttr *reuse_block(const HolmBlock *block);

#endif  // HOLM_PLUGINS_PASSES_CONTROL_FLOW_TO_FUNCTIONAL_REUSE_H_
