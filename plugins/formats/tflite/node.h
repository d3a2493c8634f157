// An op of the tf dialect as a node of a TensorFlow graph, which is how the
// Flex delegate takes it.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_NODE_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_NODE_H_

#include "plugins/formats/tflite/kept.h"

// The name of the op without its dialect. A NUL follows it.
HolmStr node_type(const HolmOp *op);

// Whether the Flex delegate has a kernel for the op.
bool node_suits_flex(const HolmOp *op);

// A dictionary with those attributes that TensorFlow's registry lists for the
// op, or all if it does not know the op, with those that its types imply, and
// with the defaults of the rest.
const HolmAttr *node_attrs(const Scope *scope, const HolmOp *op);

// Gives a NodeDef message without names. Returns false after an error.
bool node_encode(const Scope *scope, const HolmOp *op, HolmStr *message);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_NODE_H_
