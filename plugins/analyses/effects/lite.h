// What is different when the TensorFlow Lite interpreter runs the ops.
//
// A variable tensor is state without a handle: an ordinary value, which a
// recurrent op updates in place and any other op may read. And an op about
// which nothing is known reaches no variable or table that it is not given.

#ifndef HOLM_PLUGINS_ANALYSES_EFFECTS_LITE_H_
#define HOLM_PLUGINS_ANALYSES_EFFECTS_LITE_H_

#include "plugins/analyses/effects/states.h"

// Notes in `states` the resource of each value that is a variable tensor.
void lite_find_variable_tensors(States *states, HolmOp *module);

// Adds what `op` does to the variable tensors that it takes.
void lite_add_variable_tensors(States *states, const HolmOp *op);

// Whether `op` may run subgraphs that no attribute shows, as a Flex op for a
// call or for a dataset does.
bool lite_may_run_subgraphs(const HolmOp *op);

#endif  // HOLM_PLUGINS_ANALYSES_EFFECTS_LITE_H_
