// What the ops of a function are to the TensorFlow Lite interpreter.

#ifndef HOLM_PLUGINS_PASSES_LITE_LIB_OPERATORS_H_
#define HOLM_PLUGINS_PASSES_LITE_LIB_OPERATORS_H_

#include "holm/plugin.h"

// The op that control nodes and tfl.custom_tf wrap, or else `op` itself.
const HolmOp *lite_unwrap(const HolmOp *op);

// Whether `op` is an operator in a .tflite file. Constants and statistics are
// only parts of tensors there.
bool lite_is_operator(const HolmOp *op);

// Whether `op`, once unwrapped, is one for the Flex delegate.
bool lite_is_delegated(const HolmOp *op);

// Whether the interpreter suspects `op` of side effects: it takes or gives a
// handle, or is a conditional, a loop or an initializer.
bool lite_is_suspected_of_effects(const HolmOp *op);

#endif  // HOLM_PLUGINS_PASSES_LITE_LIB_OPERATORS_H_
